//! Reads a script piece by piece, nests the blocks, and goes on after each mistake.

mod header;
mod recovery;

use super::marks::{self, Mark};
use crate::syntax::tokens::Flaw;
use std::borrow::Cow;
use std::sync::Arc;

use pest::Parser;

use crate::base::budget::{Budget, Meter};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::{Source, Span};
use crate::syntax::ast::{Block, Branch, Declaration, For, Name, Statement, StatementKind, Table, While};
use crate::syntax::grammar::{Grammar, Parsed, Reader, Rule, next};
use crate::syntax::mistakes;
use crate::syntax::scan::{self, Ending, Piece};
use header::Header;

/// Gives the statements, with [`StatementKind::Broken`] for those that do not parse, and every syntax error.
pub fn parse(source: &Source, budget: &Budget) -> (Vec<Statement>, Vec<Diagnostic>) {
    parse_with_marks(source, budget, None)
}

/// Also adds to `marks`, in order. A plain line of passages gets none for its arrows.
pub(crate) fn parse_with_marks<'a>(
    source: &'a Source,
    budget: &'a Budget,
    marks: Option<&'a mut Vec<Mark>>,
) -> (Vec<Statement>, Vec<Diagnostic>) {
    let mut script = Script {
        source,
        at: 0,
        errors: Vec::new(),
        meter: budget.meter(),
        depth: 0,
        abandoned: false,
        within: Within::default(),
        marks,
    };
    let statements = script.block(Rule::script_piece, None);
    script.errors.sort_by_key(|error| error.0.span);
    (statements, script.errors)
}

/// Whether the text stops inside a block, bracket or picture, or after a comma or an arrow.
pub(crate) fn is_unfinished(text: &str) -> bool {
    let (mut at, mut depth) = (0, 0usize);
    loop {
        let piece = scan::piece(text, at);
        match piece.ending {
            _ if piece.cut_short => return true,
            Ending::EndOfText => return depth > 0,
            Ending::OpenBrace => depth += 1,
            Ending::CloseBrace => depth = depth.saturating_sub(1),
            Ending::Line | Ending::Semicolon => {}
        }
        at = piece.next;
    }
}

struct Script<'a> {
    source: &'a Source,
    at: usize,
    errors: Vec<Diagnostic>,
    meter: Meter<'a>,
    depth: usize,
    /// Set when the rest of the text is skipped, after which open blocks are no mistake of their own.
    abandoned: bool,
    within: Within,
    marks: Option<&'a mut Vec<Mark>>,
}

/// What the statements being read are inside.
#[derive(Clone, Copy, Default)]
struct Within {
    function: bool,
    /// A loop or a function that can be left from here: one with no declaration in between.
    own_loop: bool,
    own_function: bool,
}

impl<'a> Script<'a> {
    /// Reads pieces by `rule` up to the `}` that closes `brace`, or with no brace to the end of the text.
    fn block(&mut self, rule: Rule, brace: Option<Span>) -> Vec<Statement> {
        let (mut statements, mut may_be_unclosed) = (Vec::new(), true);
        loop {
            let resume = self.at;
            if rule == Rule::body_piece
                && let Some((statement, next)) = super::plain_line::read(self.source, resume)
                && !(may_be_unclosed && self.is_dedented(&self.source.range(statement.span), &statements, brace))
            {
                self.at = next;
                self.push(statement, &mut statements);
                continue;
            }
            let piece = self.next_piece();
            let is_outside =
                rule != Rule::script_piece && self.is_script_statement(&piece) && self.closing(resume).is_none();
            let is_dedented = may_be_unclosed && self.is_dedented(&piece.range, &statements, brace);
            may_be_unclosed &= !is_dedented;
            if is_outside
                || is_dedented && self.errors.len() < limits::DIAGNOSTICS_SHOWN && self.is_never_closed(resume)
            {
                self.at = resume;
                return self.unclosed(statements, brace);
            }
            let is_doubled = piece.range.is_empty()
                && piece.ending == Ending::OpenBrace
                && brace.is_some_and(|brace| self.source.range(brace).end == resume);
            if is_doubled && !self.has_spare_brace(piece.next) {
                self.errors.push(mistakes::doubled_brace(self.ending_span(&piece)));
                continue;
            }
            if !piece.range.is_empty() || piece.flaw.is_some() || piece.ending == Ending::OpenBrace {
                let kind = self.statement(rule, &piece);
                self.push(Statement { kind, span: self.source.span(piece.range.clone()) }, &mut statements);
            }
            match (piece.ending, brace) {
                (Ending::CloseBrace, Some(_)) => return statements,
                (Ending::CloseBrace, None) => self.errors.push(mistakes::stray_brace(self.ending_span(&piece))),
                (Ending::EndOfText, _) => return self.unclosed(statements, brace),
                _ => {}
            }
        }
    }

    fn push(&mut self, statement: Statement, statements: &mut Vec<Statement>) {
        match self.meter.budget.grow(statements, 1).and_then(|()| self.meter.tick(100)) {
            Ok(()) => statements.push(statement),
            Err(halt) => self.abandon(halt.into_diagnostic().at(statement.span)),
        }
    }

    fn unclosed(&mut self, mut statements: Vec<Statement>, brace: Option<Span>) -> Vec<Statement> {
        if let Some(span) = brace {
            if !self.abandoned {
                self.errors.push(mistakes::unclosed_block(span));
            }
            statements.push(Statement { kind: StatementKind::Broken(Box::default()), span });
        }
        statements
    }

    fn next_piece(&mut self) -> Piece {
        let piece = scan::piece(&self.source.text, self.at);
        self.at = piece.next;
        self.abandoned |= matches!(piece.flaw, Some(Flaw::UnclosedRawString(_)));
        piece
    }

    fn abandon(&mut self, error: Diagnostic) {
        if !std::mem::replace(&mut self.abandoned, true) {
            self.errors.push(error);
        }
        self.at = self.source.text.len();
    }

    fn code(&self, piece: &Piece) -> Cow<'a, str> {
        piece.code(&self.source.text)
    }

    fn ending_span(&self, piece: &Piece) -> Span {
        self.source.span(piece.next - 1..piece.next)
    }

    fn statement(&mut self, rule: Rule, piece: &Piece) -> StatementKind {
        let opens = piece.ending == Ending::OpenBrace;
        let declared = Within { function: self.within.function, ..Within::default() };
        let in_loop = Within { own_loop: true, ..self.within };
        match self.header(rule, piece) {
            Ok(Header::Complete(kind)) => kind,
            Ok(Header::For { pattern, items }) => {
                let block = self.inner_within(in_loop, rule, piece);
                StatementKind::For(Box::new(For { pattern, items, block }))
            }
            Ok(Header::While(condition)) => {
                let block = self.inner_within(in_loop, rule, piece);
                StatementKind::While(Box::new(While { condition, block }))
            }
            Ok(Header::Function(mut definition)) => {
                let within = Within { function: true, own_loop: false, own_function: true };
                definition.body = self.inner_within(within, Rule::script_piece, piece);
                StatementKind::Function(Box::new(definition))
            }
            Ok(Header::If(condition)) => {
                let first = Branch { condition: Some(condition), block: self.inner(rule, piece) };
                self.branches(rule, vec![first])
            }
            Ok(Header::Else(_)) => unreachable!("only `branches` asks for an `else`"),
            Ok(Header::Declare(mut declaration)) => {
                if opens {
                    let rule = if declaration.is_puzzle { Rule::puzzle_piece } else { Rule::body_piece };
                    declaration.body = self.inner_within(declared, rule, piece);
                }
                if declaration.is_puzzle {
                    self.errors.extend(super::puzzle::mistakes(&declaration));
                }
                StatementKind::Declare(Arc::new(declaration))
            }
            Ok(Header::Table(name)) => {
                let body = self.inner_within(declared, Rule::table_piece, piece);
                StatementKind::Table(Box::new(Table { name, body }))
            }
            Ok(Header::Party(mut declaration)) => {
                if opens {
                    declaration.body = self.inner_within(declared, Rule::party_piece, piece);
                }
                StatementKind::Party(Arc::new(declaration))
            }
            Err(error) => {
                let lacks_maze = mistakes::lacks_maze(&error);
                // The lines of a maze that has no header are one mistake.
                if !(lacks_maze && self.errors.last().is_some_and(mistakes::lacks_maze)) {
                    self.errors.push(error);
                }
                let (span, opens_block) = (self.source.span(piece.range.clone()), self.skip_broken(rule, piece));
                let mut broken = mistakes::intent(&self.code(piece), span, rule != Rule::script_piece, opens_block);
                if lacks_maze && rule == Rule::script_piece {
                    broken.declared.get_or_insert(Name { text: "".into(), span });
                }
                StatementKind::Broken(Box::new(broken))
            }
        }
    }

    /// The block that `header` opens.
    fn inner(&mut self, rule: Rule, header: &Piece) -> Block {
        let brace = self.ending_span(header);
        if self.depth == limits::NESTING {
            self.abandon(mistakes::too_deep().at(brace));
            return Block::default();
        }
        self.depth += 1;
        let block = self.block(rule, Some(brace));
        self.depth -= 1;
        Block::new(block)
    }

    fn inner_within(&mut self, within: Within, rule: Rule, header: &Piece) -> Block {
        let outer = std::mem::replace(&mut self.within, within);
        let block = self.inner(rule, header);
        self.within = outer;
        block
    }

    /// The `else` that follows a `}`: on its line, or else as the header of a block on a later one.
    fn else_ahead(&self) -> Option<Piece> {
        let mut piece = scan::piece(&self.source.text, self.at);
        while piece.range.is_empty() && piece.flaw.is_none() && piece.ending == Ending::Line {
            piece = scan::piece(&self.source.text, piece.next);
        }
        let is_on_line = !self.source.text[self.at..piece.range.start].contains('\n');
        let is_else = mistakes::first_word(&self.code(&piece)).eq_ignore_ascii_case("else");
        (is_else && (is_on_line || piece.ending == Ending::OpenBrace)).then_some(piece)
    }

    /// Adds each `else` that follows to the branches of an `if`.
    fn branches(&mut self, rule: Rule, mut branches: Vec<Branch>) -> StatementKind {
        while branches.last().is_none_or(|last| last.condition.is_some()) {
            let Some(piece) = self.else_ahead() else { break };
            self.at = piece.next;
            match self.header(Rule::else_piece, &piece) {
                Ok(Header::Else(condition)) => branches.push(Branch { condition, block: self.inner(rule, &piece) }),
                outcome => {
                    self.errors.extend(outcome.err());
                    if piece.ending == Ending::OpenBrace {
                        self.inner(rule, &piece);
                    } else if piece.ending == Ending::CloseBrace {
                        self.at -= 1;
                    }
                    branches.clear();
                }
            }
        }
        if branches.is_empty() { StatementKind::Broken(Box::default()) } else { StatementKind::If(branches) }
    }

    fn header(&mut self, rule: Rule, piece: &Piece) -> Parsed<Header> {
        if let Some(flaw) = piece.flaw {
            return Err(mistakes::flaw(self.source, flaw));
        }
        let text = &*self.code(piece);
        let span = self.source.span(piece.range.clone());
        if text.is_empty() {
            return Err(mistakes::headless_block(self.ending_span(piece)));
        }
        let opens = piece.ending == Ending::OpenBrace;
        let mut pairs = Grammar::parse(rule, text).map_err(|error| mistakes::explain(text, span, rule, &error))?;
        if let Some(marks) = &mut self.marks {
            marks.extend(marks::of(pairs.clone(), piece.range.start));
        }
        let reader = Reader { text, base: span.start, depth: 0 };
        let header = reader.header(next(&mut pairs))?;
        if let Header::Complete(kind) = &header {
            self.within.admit(kind).map_err(|error| error.at(span))?;
        }
        match (&header, opens) {
            (Header::Complete(_), true) => Err(mistakes::needless_block(text, span, self.ending_span(piece))),
            (Header::Complete(_) | Header::Declare(Declaration { base: Some(_), is_puzzle: false, .. }), _)
            | (Header::Party(Declaration { base: Some(_), .. }), _)
            | (_, true) => Ok(header),
            (_, false) => Err(Diagnostic::new(Code::Syntax, "a `{` is missing here")
                .at(Span { start: span.end, end: span.end })
                .with_help("a block's `{` stays on the line of its header")),
        }
    }
}

impl Within {
    fn admit(self, statement: &StatementKind) -> Parsed<()> {
        let (message, help) = match statement {
            StatementKind::Jump(_) if !self.own_loop => {
                ("there is no loop here to leave", "`break` and `continue` go inside `for` or `while`")
            }
            StatementKind::Return(_) if !self.own_function => {
                let help =
                    "declare one, as in `let f(x) { return x }`; or put the lines that may be skipped inside an `if`";
                ("there is no function here to return from", help)
            }
            StatementKind::Print(_) | StatementKind::Draw(_) | StatementKind::Save(_) if self.function => {
                ("a function cannot print, draw or save", "`return` the value, and do that where it is called")
            }
            StatementKind::Show(_) if self.function => ("a function cannot show a value", "put `return` before it"),
            StatementKind::Import(_) if self.function => ("a function cannot import", "put the `import` before it"),
            _ => return Ok(()),
        };
        Err(Diagnostic::new(Code::Syntax, message).with_help(help))
    }
}

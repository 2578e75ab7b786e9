//! Scripts in one style. It changes spaces, blank lines and a word processor's signs, and moves nothing to another
//! line.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use super::marks::{Mark, Role};
use super::tokens::{TokenKind, is_quote, tokens_from};
use crate::base::budget::Budget;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Source;

const INDENT: &str = "  ";

/// A token as the parser saw it, in its plain spelling.
struct Atom<'a> {
    text: Cow<'a, str>,
    kind: TokenKind,
    role: Option<Role>,
    had_space: bool,
}

#[derive(Default)]
struct Line<'a> {
    code: String,
    comment: &'a str,
}

/// The error is every mistake of syntax.
pub(crate) fn formatted(source: &Source, budget: &Budget) -> Result<String, Vec<Diagnostic>> {
    let mut marks = Vec::new();
    let (_, errors) = super::parse_with_marks(source, budget, Some(&mut marks));
    if !errors.is_empty() {
        return Err(errors);
    }
    let (mut layout, mut marks, mut at) = (Layout::default(), &marks[..], 0);
    while at < source.text.len() {
        let (atoms, comment) = next_line(&source.text, &mut at, &mut marks);
        layout.add(&atoms, comment);
    }
    Ok(layout.finish())
}

fn next_line<'a>(text: &'a str, at: &mut usize, marks: &mut &[Mark]) -> (Vec<Atom<'a>>, &'a str) {
    let (mut atoms, mut comment, mut had_space) = (Vec::<Atom>::new(), "", false);
    while let Some(token) = tokens_from(text, *at).next() {
        *marks = &marks[marks.iter().take_while(|mark| mark.range.start < *at).count()..];
        let ends_line = || {
            tokens_from(text, token.range.end)
                .find(|next| next.kind != TokenKind::Space)
                .is_none_or(|next| !next.is_significant())
        };
        // A dash that is a minus carries a statement on to the next line, as a `-` would not.
        let is_needed = |mark: &&Mark| mark.role != Role::Arrow && token.kind == TokenKind::Arrow && ends_line();
        let mark = marks.first().filter(|mark| mark.range.start == *at);
        let (role, range) = mark
            .filter(|mark| !is_needed(mark))
            .map_or((None, token.range.clone()), |mark| (Some(mark.role), mark.range.clone()));
        *at = range.end;
        match token.kind {
            TokenKind::LineEnd => break,
            TokenKind::Comment => comment = token.text.trim_end(),
            TokenKind::Space => {}
            _ if token.text == ";" && atoms.last().is_none_or(|last| ["{", ";"].contains(&&*last.text)) => {}
            kind => {
                atoms.pop_if(|last| last.text == ";" && token.text == "}");
                let kind = if kind == TokenKind::Arrow && role.is_some_and(|role| role != Role::Arrow) {
                    TokenKind::Sign
                } else {
                    kind
                };
                atoms.push(Atom { text: plain(&text[range], kind, role), kind, role, had_space });
            }
        }
        had_space = token.kind == TokenKind::Space;
    }
    atoms.pop_if(|last| last.text == ";");
    (atoms, comment)
}

fn plain(text: &str, kind: TokenKind, role: Option<Role>) -> Cow<'_, str> {
    match (role, text) {
        (Some(Role::Arrow), _) if text.starts_with(['<', '←']) => "<-".into(),
        (Some(Role::Arrow), _) if text.ends_with(['>', '→']) => "->".into(),
        (Some(Role::Arrow), _) => "--".into(),
        (Some(Role::Between | Role::Before), "–" | "−") => "-".into(),
        _ if kind == TokenKind::Text && !text.starts_with('"') => {
            let quotes = if text.chars().take_while(|&c| is_quote(c)).count() >= 3 { 3 } else { 1 };
            let inside: String = text.chars().skip(quotes).take(text.chars().count() - 2 * quotes).collect();
            format!("{0}{inside}{0}", "\"".repeat(quotes)).into()
        }
        _ => text.into(),
    }
}

fn has_space_between(left: &Atom, right: &Atom) -> bool {
    match (&*left.text, &*right.text) {
        _ if matches!(right.role, Some(Role::Attached | Role::After)) => false,
        _ if left.role == Some(Role::Before) => right.role == Some(Role::Before),
        ("(" | "[" | "." | "..", _) | (_, ")" | "]" | "," | ";" | ":" | "." | "..") | ("{", "}") => false,
        // `f(x)` is a call, and `f (x)` is not.
        (_, "(") if left.kind == TokenKind::Word && left.role.is_none() => right.had_space,
        _ => true,
    }
}

#[derive(Default)]
struct Layout<'a> {
    lines: Vec<Line<'a>>,
    /// For each bracket or brace that is open, whether it is a brace, and the depth of the line that will close it.
    open: Vec<(bool, usize)>,
    /// The depth at which the statement began, if the last line left it unfinished with no bracket open.
    continued: Option<usize>,
    statement_depth: usize,
    is_after_blank: bool,
    is_after_opening: bool,
}

impl<'a> Layout<'a> {
    fn add(&mut self, atoms: &[Atom], comment: &'a str) {
        if atoms.is_empty() && comment.is_empty() {
            self.is_after_blank = !self.lines.is_empty();
            return;
        }
        let closes = atoms.first().is_some_and(|first| [")", "]", "}"].contains(&&*first.text));
        if std::mem::take(&mut self.is_after_blank) && !self.is_after_opening && !closes {
            self.lines.push(Line::default());
        }
        let inside = self.open.last().map_or(0, |&(_, depth)| depth + usize::from(!closes));
        let is_in_brackets = |open: &[(bool, usize)]| open.last().is_some_and(|&(is_brace, _)| !is_brace);
        let depth = self.continued.map_or(inside, |depth| depth + 1);
        if self.continued.is_none() && !is_in_brackets(&self.open) {
            self.statement_depth = depth;
        }
        let mut code = INDENT.repeat(depth);
        for (index, atom) in atoms.iter().enumerate() {
            if index > 0 && has_space_between(&atoms[index - 1], atom) {
                code.push(' ');
            }
            code += &atom.text;
            match &*atom.text {
                "(" | "[" => self.open.push((false, depth)),
                "{" => self.open.push((true, self.statement_depth)),
                "}" => self.statement_depth = self.open.pop().map_or(0, |(_, depth)| depth),
                ")" | "]" => _ = self.open.pop(),
                _ => {}
            }
        }
        if let Some(last) = atoms.last() {
            let goes_on = (last.kind == TokenKind::Arrow || last.text == ",") && !is_in_brackets(&self.open);
            self.continued = goes_on.then_some(self.statement_depth);
        }
        self.is_after_opening = atoms.last().is_some_and(|last| ["(", "[", "{"].contains(&&*last.text));
        self.lines.push(Line { code, comment });
    }

    /// The comments after the code of neighbouring lines begin in one column.
    fn finish(self) -> String {
        let has_both = |line: &Line| !line.comment.is_empty() && !line.code.trim_start().is_empty();
        let width = |line: &Line| line.code.rsplit('\n').next().unwrap_or_default().width();
        let mut text = String::new();
        for run in self.lines.chunk_by(|a, b| has_both(a) && has_both(b)) {
            let column = run.iter().map(width).max().unwrap_or(0) + 2;
            for line in run {
                let gap = if has_both(line) { column - width(line) } else { 0 };
                text.extend([&line.code, &" ".repeat(gap), line.comment, "\n"]);
            }
        }
        text
    }
}

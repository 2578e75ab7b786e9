//! The lines of a puzzle, and the order that they must come in.

use super::ast::{Change, Declaration, Move, Name, Promise, Statement, StatementKind, Variable};
use super::grammar::{Pair, Parsed, Reader, Rule, distinct, last, next};
use super::slicing::Names;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::base::wording::quoted_series;

impl Reader<'_> {
    pub fn start(&self, pair: Pair) -> Parsed<StatementKind> {
        let variable = |pair: Pair| {
            let mut parts = pair.into_inner();
            let name = self.declared_name(&next(&mut parts))?;
            let takes_each = next(&mut parts).as_rule() == Rule::kw_in;
            Ok(Variable { name, takes_each, value: self.expression(next(&mut parts))? })
        };
        let variables = pair.into_inner().skip(1).map(variable).collect::<Parsed<Vec<Variable>>>()?;
        distinct(variables.iter().map(|variable| &variable.name))?;
        Ok(StatementKind::Start(variables))
    }

    pub fn move_line(&self, pair: Pair) -> Parsed<StatementKind> {
        let mut line = Move { name: None, changes: Vec::new(), length: None, condition: None };
        let mut parts = pair.into_inner();
        while let Some(part) = parts.next() {
            match part.as_rule() {
                Rule::move_name => line.name = Some(self.expression(next(&mut part.into_inner()))?),
                Rule::change => line.changes.push(self.change(part)?),
                Rule::kw_length => line.length = Some(self.expression(next(&mut parts))?),
                Rule::kw_if => line.condition = Some(self.expression(next(&mut parts))?),
                _ => {}
            }
        }
        Ok(StatementKind::Move(Box::new(line)))
    }

    pub fn promise(&self, pair: Pair) -> Parsed<Promise> {
        let mut parts = pair.into_inner();
        Ok(match next(&mut parts).as_rule() {
            Rule::kw_estimate => Promise::Estimate(self.expression(next(&mut parts))?),
            Rule::kw_alike => Promise::Alike(self.expression(next(&mut parts))?),
            Rule::kw_reversible => Promise::Reversible,
            _ => {
                let endings = parts.map(|ending| self.change(ending)).collect::<Parsed<Vec<Change>>>()?;
                distinct(endings.iter().map(|ending| &ending.variable))?;
                Promise::Goal(endings)
            }
        })
    }

    /// `xs[i] = value`, in a move or after `let`.
    pub fn change(&self, pair: Pair) -> Parsed<Change> {
        let mut parts = pair.clone().into_inner().filter(|part| part.as_rule() != Rule::kw_let);
        let first = parts.next().expect("a change begins with a name");
        if first.as_rule() != Rule::word {
            return Err(Diagnostic::new(Code::Syntax, "an index goes after one name")
                .with_help("as in `let xs[2] = 0`")
                .at(self.span(&first)));
        }
        let indexes: Vec<Pair> = parts.filter(|part| part.as_rule() == Rule::index).collect();
        let span = self.span(&first).to(self.span(indexes.last().unwrap_or(&first)));
        let indexes =
            indexes.into_iter().map(|index| self.expression(next(&mut index.into_inner()))).collect::<Parsed<_>>()?;
        Ok(Change { variable: self.declared_name(&first)?, indexes, value: self.expression(last(pair))?, span })
    }
}

/// The lines of a puzzle, as its `start` divides them.
#[derive(Clone, Copy)]
pub(crate) struct PuzzleParts<'a> {
    pub before: &'a [Statement],
    pub start: Span,
    pub variables: &'a [Variable],
    pub rules: &'a [Statement],
}

impl Declaration {
    /// `None` unless it is a puzzle with a `start`.
    pub fn parts(&self) -> Option<PuzzleParts<'_>> {
        self.body.iter().enumerate().find_map(|(index, line)| match &line.kind {
            StatementKind::Start(variables) => Some(PuzzleParts {
                before: &self.body[..index],
                start: line.span,
                variables,
                rules: &self.body[index + 1..],
            }),
            _ => None,
        })
    }
}

impl Promise {
    pub fn word(&self) -> &'static str {
        match self {
            Promise::Estimate(_) => "estimate",
            Promise::Alike(_) => "alike",
            Promise::Reversible => "reversible",
            Promise::Goal(_) => "goal",
        }
    }
}

impl StatementKind {
    /// The variables of a puzzle that this line gives values to.
    pub fn changes(&self) -> &[Change] {
        match self {
            StatementKind::Move(line) => &line.changes,
            StatementKind::Promise(promise) if let Promise::Goal(endings) = &**promise => endings,
            _ => &[],
        }
    }
}

impl<'a> PuzzleParts<'a> {
    /// Each with its number among the rules.
    pub fn promises(&self) -> impl Iterator<Item = (usize, &'a Promise)> + use<'a> {
        self.rules.iter().enumerate().filter_map(|(index, line)| match &line.kind {
            StatementKind::Promise(promise) => Some((index, &**promise)),
            _ => None,
        })
    }

    fn check_promises(&self, found: &mut Vec<Diagnostic>) {
        let syntax = |message: String, help: &str| Diagnostic::new(Code::Syntax, message).with_help(help);
        let is_goal = |kind: &StatementKind| matches!(kind, StatementKind::Goal(_));
        for (index, promise) in self.promises() {
            let (word, span) = (promise.word(), self.rules[index].span);
            let is_repeated = self.promises().any(|(earlier, other)| earlier < index && other.word() == word);
            let error = match promise {
                Promise::Goal(_) if is_repeated || self.rules.iter().any(|line| line.holds(&is_goal)) => {
                    syntax("this says what the only goal is, and there is another `goal`".into(), "write `goal if …`")
                }
                Promise::Goal(endings) => {
                    let mut names = self.variables.iter().map(|variable| &variable.name.text);
                    let read = Names::needed_for(self.rules, |line| line == index).read;
                    match names.clone().find(|name| endings.iter().all(|ending| ending.variable.text != **name)) {
                        Some(name) => syntax(
                            format!("this goal does not say what `{name}` is"),
                            "name every variable; or if some may be anything, write `goal if …`",
                        ),
                        None if let Some(name) = names.find(|name| read.contains(name.as_str())) => syntax(
                            format!("this goal is one position, so it cannot depend on `{name}`"),
                            "write `goal if …`",
                        ),
                        None => continue,
                    }
                }
                Promise::Estimate(_) if is_repeated => {
                    syntax("a puzzle has only one `estimate`".into(), "for the better of two, write `max(a, b)`")
                }
                _ if is_repeated => syntax(format!("a puzzle has only one `{word}`"), "take one of them out"),
                _ => continue,
            };
            found.push(error.at(span));
        }
    }
}

pub(super) fn mistakes(puzzle: &Declaration) -> Vec<Diagnostic> {
    let Some(parts @ PuzzleParts { before, variables, rules, .. }) = puzzle.parts() else {
        let error = Diagnostic::new(Code::Syntax, "this puzzle has no `start`")
            .with_help("begin it with a line that names its variables, outside any block: `start n = 0`");
        let is_broken = puzzle.body.iter().any(|line| matches!(line.kind, StatementKind::Broken(_)));
        return Vec::from_iter((!is_broken).then(|| error.at(puzzle.name.span)));
    };
    let is_early = |line: &&Statement| {
        use StatementKind::{Broken, Change, Function, Let};
        !matches!(line.kind, Let(_) | Change(_) | Function(_) | Broken(_))
    };
    let early = before.iter().filter(is_early).map(|line| {
        Diagnostic::new(Code::Syntax, "only `let` can come before a puzzle's `start`")
            .with_help("move this line after it")
            .at(line.span)
    });
    let mut found = early.collect();
    check_rules(rules, variables, &mut found);
    parts.check_promises(&mut found);
    found
}

fn check_rules(rules: &[Statement], variables: &[Variable], found: &mut Vec<Diagnostic>) {
    let names = || variables.iter().map(|variable| variable.name.text.as_str());
    let is_own = |name: &Name| names().any(|own| own == name.text);
    for line in rules {
        let assigned = match &line.kind {
            StatementKind::Let(assignment) => assignment.pattern.names(),
            StatementKind::For(each) => each.pattern.names(),
            StatementKind::Change(change) => vec![&change.variable],
            StatementKind::Function(definition) => vec![&definition.name],
            _ => Vec::new(),
        };
        found.extend(assigned.into_iter().filter(|name| is_own(name)).map(|name| {
            Diagnostic::new(
                Code::Syntax,
                format!("`{}` is a variable of the puzzle, which only a `move` can change", name.text),
            )
            .with_help(format!("write `move {} = …`, or choose another name", name.text))
            .at(name.span)
        }));
        let changed = line.kind.changes().iter().map(|change| &change.variable);
        found.extend(changed.filter(|name| !is_own(name)).map(|name| {
            Diagnostic::new(Code::UnknownName, format!("`{}` is not a variable of the puzzle", name.text))
                .with_help(format!("a position has only what `start` names: {}", quoted_series(names(), "and")))
                .suggesting(&name.text, names())
                .at(name.span)
        }));
        if let StatementKind::Start(_) = line.kind {
            found.push(
                Diagnostic::new(Code::Syntax, "a puzzle has only one `start`")
                    .with_help("name all its variables on one line; for several starts, write `start n in [1, 2]`")
                    .at(line.span),
            );
        }
        for block in line.kind.blocks() {
            check_rules(block, variables, found);
            found.extend(block.iter().filter(|inner| matches!(inner.kind, StatementKind::Promise(_))).map(|inner| {
                Diagnostic::new(Code::Syntax, "this line is about the whole puzzle, so it cannot be in a block")
                    .with_help("move it out; a value may have a condition of its own: `a if CONDITION else b`")
                    .at(inner.span)
            }));
        }
    }
}

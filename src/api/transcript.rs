//! The statements that succeeded at the prompt: to undo them, and to save them as a script that gives the same answers.

use crate::base::host::Host;
use std::ops::Range;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::base::source::{Source, Span};
use crate::base::wording::as_string;
use crate::runtime::functions::{self, Takes};
use crate::runtime::resolve::Resolution;
use crate::runtime::{LAST_VALUE, Scope};
use crate::syntax::ast::{Block, Expr, ExprKind, Statement, StatementKind};
use crate::syntax::visit::Visitor;

/// The values from before so many entries are kept.
const MOST_UNDONE: usize = 100;

#[derive(Clone)]
pub(crate) struct Entry {
    pub source: Arc<Source>,
    pub script: Block,
    /// How many of its statements succeeded.
    pub done: usize,
    pub before: Option<Arc<Scope>>,
}

#[derive(Clone, Default)]
pub(crate) struct Transcript(Vec<Entry>);

impl Entry {
    /// The bytes of one statement with its block, and with the comments after it.
    fn range(&self, index: usize) -> Range<usize> {
        let start = |statement: &Statement| self.source.range(statement.span).start;
        start(&self.script[index])..self.script.get(index + 1).map_or(self.source.text.len(), start)
    }
}

/// What one statement does that would not be the same in a file elsewhere.
#[derive(Default)]
struct Needs {
    uses_last_value: bool,
    /// Each path, and its text if it is written out.
    paths: Vec<(Span, Option<String>)>,
}

impl<'a> Visitor<'a> for Needs {
    fn statement(&mut self, statement: &'a Statement) {
        match &statement.kind {
            StatementKind::Import(path) => self.add_path(path),
            StatementKind::Save(save) => self.add_path(&save.file),
            _ => {}
        }
        statement.visit_parts(self);
    }

    fn expression(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Name(name) => self.uses_last_value |= name.text == LAST_VALUE,
            ExprKind::Call { name, arguments } if let Some(function) = functions::named(&name.text) => {
                for (index, argument) in arguments.iter().enumerate().filter(|(_, argument)| argument.name.is_none()) {
                    match (function.parameter(index, None).map(|parameter| parameter.takes), &argument.value.kind) {
                        (Some(Takes::File), _) | (Some(Takes::FileOrBoard), ExprKind::Text(_)) => {
                            self.add_path(&argument.value)
                        }
                        _ => {}
                    }
                }
            }
            _ => {}
        }
        expr.visit_parts(self);
    }
}

impl Needs {
    fn add_path(&mut self, path: &Expr) {
        self.paths.push((path.span, path.as_plain_text().map(String::from)));
    }
}

fn declares_last_value(statement: &Statement) -> bool {
    let names = Resolution::of_script(std::slice::from_ref(statement), &mut |_| None);
    names.declared().any(|symbol| names.symbols[symbol].name == LAST_VALUE)
}

/// The way from one folder to another.
fn way_between(from: &Path, to: &Path, host: &dyn Host) -> PathBuf {
    let [from, to] = [from, to].map(|folder| host.identity(folder));
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    if shared <= 1 { to } else { up.chain(to.components().skip(shared)).collect() }
}

impl Transcript {
    pub fn record(&mut self, entry: Entry) {
        if entry.done > 0 {
            self.0.push(entry);
            if let Some(old) = self.0.iter_mut().rev().nth(MOST_UNDONE) {
                old.before = None;
            }
        }
    }

    /// Gives the names as they were before the last entry, and that entry's text.
    pub fn undo(&mut self) -> Option<(Scope, String)> {
        let entry = self.0.pop_if(|entry| entry.before.is_some())?;
        let text = entry.source.text[entry.range(0).start..entry.range(entry.done - 1).end].trim().into();
        Some((Arc::unwrap_or_clone(entry.before?), text))
    }

    /// The script to be kept in `folder`, and the number of its statements.
    pub fn script(&self, folder: &Path, host: &dyn Host) -> (String, usize) {
        let mut lines: Vec<String> = Vec::new();
        // The line that gave the last value, until it is found to be needed; and whether the user has taken its name.
        let (mut last_value, mut is_taken) = (None::<(usize, usize)>, false);
        for entry in &self.0 {
            let way = way_between(folder, &entry.source.folder, host);
            let comments_above = entry.source.text[..entry.range(0).start].trim();
            lines.extend((!comments_above.is_empty()).then(|| comments_above.into()));
            for (index, statement) in entry.script[..entry.done].iter().enumerate() {
                let mut needs = Needs::default();
                needs.statement(statement);
                if let Some((line, end)) = last_value.take_if(|_| needs.uses_last_value) {
                    lines[line] =
                        format!("let {LAST_VALUE} = {}; {LAST_VALUE}{}", &lines[line][..end], &lines[line][end..]);
                }
                let range = entry.range(index);
                let mut text = entry.source.text[range.clone()].trim_end().to_owned();
                let (written, after) = (text.len(), text.len() + range.start - entry.source.range(statement.span).end);
                needs.paths.sort_by_key(|&(span, _)| std::cmp::Reverse(span));
                for (span, path) in needs.paths.into_iter().filter(|_| !way.as_os_str().is_empty()) {
                    let Range { start, end } = entry.source.range(span);
                    let computed = || {
                        format!(
                            "{}{{{}}}\"",
                            as_string(&way.join("").to_string_lossy()).trim_end_matches('"'),
                            &entry.source.text[start..end]
                        )
                    };
                    let moved = path.map_or_else(computed, |path| as_string(&way.join(path).to_string_lossy()));
                    text.replace_range(start - range.start..(end - range.start).min(written.max(text.len())), &moved);
                }
                is_taken |= declares_last_value(statement);
                if matches!(statement.kind, StatementKind::Show(_)) && !is_taken {
                    last_value = Some((lines.len(), text.len() - after));
                }
                lines.push(text);
            }
        }
        let script = lines.iter().flat_map(|line| [line.strip_suffix(';').unwrap_or(line), "\n"]).collect();
        (script, self.0.iter().map(|entry| entry.done).sum())
    }
}

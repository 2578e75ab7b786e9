//! The statements that succeeded at the prompt: to undo them, and to save them as a script that gives the same answers.

use crate::base::host::Host;
use std::ops::Range;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::base::source::{Source, Span};
use crate::base::wording::as_string;
use crate::runtime::{LAST_VALUE, Scope};
use crate::syntax::ast::{Block, Expr, ExprKind, Name, Place, Statement, StatementKind, TextPart};
use crate::syntax::visit::{Visitor, visit_block};

/// The values from before so many entries are kept.
const MOST_UNDONE: usize = 100;

#[derive(Clone)]
pub(crate) struct Entry {
    pub source: Arc<Source>,
    pub script: Arc<Block>,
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
    declares_last_value: bool,
    /// Each path, and its text if it is written out.
    paths: Vec<(Span, Option<String>)>,
}

impl Visitor for Needs {
    fn expression(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Name(name) => self.uses_last_value |= name == LAST_VALUE,
            ExprKind::Call(name, arguments) if ["load", "read", "rows"].contains(&name.text.as_str()) => {
                arguments.iter().take(1).for_each(|path| self.file(&path.value))
            }
            ExprKind::Call(name, arguments) if name.text == "cut" => {
                let masks = arguments
                    .iter()
                    .skip(1)
                    .filter(|mask| mask.name.is_none() && matches!(mask.value.kind, ExprKind::Text(_)));
                masks.for_each(|path| self.file(&path.value))
            }
            _ => {}
        }
        expr.visit_parts(self);
    }

    fn place(&mut self, place: &Place) {
        place.visit_parts(self);
    }

    fn assigned(&mut self, name: &Name) {
        self.declares_last_value |= name.text == LAST_VALUE;
    }

    fn file(&mut self, path: &Expr) {
        let written = match &path.kind {
            ExprKind::Text(parts) if let [TextPart::Literal(text)] = &parts[..] => Some(text.clone()),
            _ => None,
        };
        self.paths.push((path.span, written));
    }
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
                visit_block(std::slice::from_ref(statement), &mut needs);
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
                is_taken |= needs.declares_last_value;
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

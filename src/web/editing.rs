//! What the page's editor asks.

use std::ops::Range;
use std::time::Duration;

use super::protocol::{self, Check, Completions, Cursor, Declared, Fix, Mistake, Text, Typing};
use super::{Outcome, Playground, SCRIPT, alone, needs_whole, problem, refused};
use crate::base::budget::Budget;
use crate::base::diagnostic::Diagnostic;
use crate::base::host::Host;
use crate::base::source::Contents;
use crate::ide::analysis::Analysis;
use crate::ide::hover::{self, Note};
use crate::ide::outline::{self, Heading};
use crate::ide::symbols::{Index, Kind};
use crate::ide::{colours, complete, offset_of};
use crate::syntax;

/// A longer check would hold up the colours, and the run reports the same errors.
const CHECK_TIME: Duration = Duration::from_secs(1);
const MOST_MISTAKES: usize = 200;

fn units(text: &str, offset: usize) -> usize {
    text[..text.floor_char_boundary(offset)].encode_utf16().count()
}

fn ends(text: &str, range: Range<usize>) -> [usize; 2] {
    [range.start, range.end].map(|offset| units(text, offset))
}

impl Playground {
    fn analysed(&mut self, text: &str, timeout: Option<Duration>) -> Outcome<&Analysis> {
        let mut session = self.browser.fork().session();
        session.set_timeout(timeout);
        let known = self.analysis.take().filter(|analysis| analysis.source.text == text);
        let source = session.add(SCRIPT.as_ref(), Contents::Text(text.into())).map_err(alone)?;
        let analysis = known.unwrap_or_else(|| Analysis::of_source(session, source, true));
        if analysis.diagnostics.iter().any(needs_whole) {
            return Err(analysis.diagnostics);
        }
        Ok(self.analysis.insert(analysis))
    }

    fn index(&self, text: &str) -> Outcome<Index> {
        Index::of(&self.browser, SCRIPT.as_ref(), text, &Budget::default())
            .ok_or_else(|| refused("the script is too long"))
    }

    pub(super) fn check(&mut self, Check { text, is_patient }: Check) -> Outcome<Vec<Mistake>> {
        let analysis = self.analysed(&text, (is_patient != Some(true)).then_some(CHECK_TIME))?;
        let mistake = |diagnostic: &Diagnostic, place| {
            let fix = diagnostic.0.fix.as_ref().filter(|fix| analysis.source.contains(fix.span));
            let fix = fix
                .map(|fix| Fix { range: ends(&text, analysis.source.range(fix.span)), text: fix.replacement.clone() });
            Mistake { problem: problem(diagnostic), range: ends(&text, place), fix }
        };
        let shown = analysis.diagnostics.iter().filter(|diagnostic| !diagnostic.is_fatal());
        let places = shown.flat_map(|own| analysis.places_of(own).into_iter().map(move |place| (own, place)));
        Ok(places.take(MOST_MISTAKES).map(|(own, place)| mistake(own, place)).collect())
    }

    pub(super) fn colours(&mut self, Text { text }: Text) -> Outcome<Vec<(usize, usize, &'static str)>> {
        let mut bytes = 0;
        let mut counted = 0;
        let mut advance = |offset: usize| {
            counted += text[std::mem::replace(&mut bytes, offset)..offset].encode_utf16().count();
            counted
        };
        let pieces = colours::of(&self.index(&text)?).into_iter();
        Ok(pieces.map(|(range, class)| (advance(range.start), advance(range.end), class)).collect())
    }

    /// In a script, the last check will do.
    pub(super) fn complete(&mut self, Typing { before, typed }: Typing) -> Outcome<Completions> {
        if let Some(before) = &before {
            self.analysed(before, Some(CHECK_TIME))?;
        }
        let before = before.map_or(String::new(), |before| before + "\n");
        let text = format!("{before}{typed}");
        let scope = self.analysis.as_ref().map(|analysis| analysis.scope_at(text.len())).unwrap_or_default();
        let (start, words) = complete::at_end_of(&text, &scope, &|folder| self.browser.list(folder.as_ref()));
        Ok(Completions { from: units(&typed, start.saturating_sub(before.len())), words })
    }

    pub(super) fn hover(&mut self, Cursor { text, at }: Cursor) -> Outcome<Option<protocol::Note>> {
        let index = self.index(&text)?;
        let found = hover::at(&index, Some(self.analysed(&text, Some(CHECK_TIME))?), offset_of(&text, at));
        Ok(found.map(|(range, note)| {
            let range = ends(&text, range);
            match note {
                Note::Section(section) => protocol::Note { range, text: section.prose().into(), is_prose: true },
                Note::Plain(text) => protocol::Note { range, text, is_prose: false },
            }
        }))
    }

    pub(super) fn format(&mut self, Text { text }: Text) -> Outcome<String> {
        syntax::formatted(&self.index(&text)?.source, &Budget::default())
    }

    pub(super) fn mazes(&mut self, Text { text }: Text) -> Outcome<Vec<Declared>> {
        let index = self.index(&text)?;
        let analysis = self.analysed(&text, Some(CHECK_TIME))?;
        let is_maze = |heading: &Heading| {
            let value = analysis.value_declared(SCRIPT, heading.name.start);
            let is_declared = || heading.kind == Kind::Maze && !text[heading.name.end..].starts_with('(');
            value.map_or_else(is_declared, |value| value.type_name() == "maze")
        };
        // One that is declared in a block is gone at its end.
        let is_outermost = |heading: &Heading| {
            let start = index.source.span(heading.whole.clone()).start;
            index.script.binary_search_by_key(&start, |statement| statement.span.start).is_ok()
        };
        let declared = |heading: Heading| Declared {
            name: text[heading.name].into(),
            range: ends(&text, heading.whole),
            has_body: heading.kind == Kind::Maze,
        };
        Ok(outline::headings(&index).into_iter().filter(is_maze).filter(is_outermost).map(declared).collect())
    }
}

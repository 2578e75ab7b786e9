//! Rules that cannot all hold, in words and as labels.

use std::sync::Arc;

use indexmap::IndexMap;

use crate::base::budget::{Budget, Halt};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::{Sources, Span};
use crate::base::wording::{abridged, series};
use crate::engine::rules::conflict;
use crate::model::clues::{BLANK, Clues};
use crate::model::query::{Kind, Query};
use crate::model::rules::{Occasion, Rule};
use crate::runtime::{clue_text, library};

/// With more labels than this, their words would hide the board.
const MOST_NAMED: usize = 8;

pub(crate) struct Conflict {
    rules: Vec<Rule>,
    is_minimal: bool,
}

/// The clue of a rule, as in "the 3 at (2, 1)"; or else its comment or its text.
pub(crate) fn named(rule: &Rule) -> String {
    match &rule.occasion {
        Occasion::Clue(clues, square) => {
            let [row, column] = clues.cell(*square);
            format!("the {} at ({row}, {column})", abridged(&clues.words[*square]))
        }
        Occasion::Variables(variables) if variables.is_empty() || library::is_its(&rule.source) => gist(rule),
        Occasion::Variables(variables) => format!("{} with {variables}", gist(rule)),
    }
}

/// The library says in a comment above each rule what it is for.
pub(crate) fn gist(rule: &Rule) -> String {
    let source = &rule.source;
    let bytes = source.range(rule.span);
    let above = source.text[..bytes.start].trim_end().lines().next_back().unwrap_or_default();
    match above.trim().strip_prefix("# ").filter(|_| library::is_its(source)) {
        Some(comment) => format!("the rule \"{}\"", comment.trim_end_matches('.')),
        None => format!("`{}`", abridged(&source.text[bytes])),
    }
}

impl Conflict {
    /// For a question with no answer, and its rules. `None` if they are not the cause.
    pub fn find(query: &Query, rules: &[&Rule], budget: &Budget) -> Result<Option<Conflict>, Halt> {
        // The clues are what a setter can change, so it is they that are made as few as can be.
        let mut order = Vec::from_iter(0..rules.len());
        order.sort_by_key(|&number| !matches!(rules[number].occasion, Occasion::Clue(..)));
        let found = conflict::find(query, &order, super::RATION, budget)?;
        let rules = Vec::from_iter(found.rules.iter().map(|&number| rules[number].clone()));
        Ok((!rules.is_empty()).then_some(Conflict { rules, is_minimal: found.is_minimal }))
    }

    /// Of the clues that are in it, each once.
    fn clues(&self) -> IndexMap<usize, (&Arc<Clues>, &Rule)> {
        let with_clue = self.rules.iter().filter_map(|rule| match &rule.occasion {
            Occasion::Clue(clues, square) => Some((*square, (clues, rule))),
            Occasion::Variables(_) => None,
        });
        with_clue.collect()
    }

    /// The other rules, by the line that made them.
    fn others(&self) -> IndexMap<Span, Vec<&Rule>> {
        let mut lines: IndexMap<Span, Vec<&Rule>> = IndexMap::new();
        for rule in self.rules.iter().filter(|rule| matches!(rule.occasion, Occasion::Variables(_))) {
            lines.entry(rule.span).or_default().push(rule);
        }
        lines
    }

    pub fn in_words(&self) -> String {
        let others = self.others().into_values().map(|alike| match alike[..] {
            [only] if !library::is_its(&only.source) => named(only),
            _ => gist(alike[0]),
        });
        let names = Vec::from_iter(self.clues().values().map(|(_, rule)| named(rule)).chain(others));
        let ending = match names.len() {
            1 if self.rules.len() > 1 => "cannot hold everywhere",
            1 => "cannot hold",
            2 => "cannot both hold",
            _ => "cannot all hold",
        };
        format!("{} {ending}", series(names, "and"))
    }

    /// `anchor` is where the puzzle was made.
    pub(super) fn finding(&self, kind: Kind, anchor: Span, sources: &Sources) -> Diagnostic {
        let mut finding = Diagnostic::new(Code::NoSolution, format!("this puzzle has no answer: {}", self.in_words()));
        let clues = self.clues();
        let mut located: Option<(&Arc<Clues>, Option<Vec<Span>>)> = None;
        let mut is_all_shown = true;
        for rule in &self.rules {
            let Occasion::Clue(board, square) = &rule.occasion else { continue };
            located.take_if(|(last, _)| !Arc::ptr_eq(last, board));
            let (_, spans) = located.get_or_insert_with(|| (board, clue_text::locate(board, anchor, sources)));
            let [row, column] = board.cell(*square);
            let words = if clues.len() > MOST_NAMED { String::new() } else { format!("({row}, {column})") };
            match spans.as_ref().map(|spans| spans[*square]) {
                Some(span) if finding.0.labels.iter().any(|(other, _)| *other == span) => {}
                Some(span) => finding = finding.at(span).with_label(span, words),
                None => is_all_shown = false,
            }
        }
        for (span, alike) in self.others().into_iter().filter(|(_, alike)| !library::is_its(&alike[0].source)) {
            let values = alike.iter().filter_map(|rule| match &rule.occasion {
                Occasion::Variables(variables) if !variables.is_empty() => Some(format!("with {variables}")),
                _ => None,
            });
            let words = Some(series(values, "and")).filter(|words: &String| !words.is_empty());
            finding = finding.at(span).with_label(span, words.unwrap_or("this rule".into()));
        }
        if let Some((board, _)) = clues.values().next().filter(|_| !is_all_shown || clues.len() > 1) {
            let word =
                |square: usize| if clues.contains_key(&square) { board.words[square].clone() } else { BLANK.into() };
            let alone = Clues { words: (0..board.words.len()).map(word).collect(), ..Clues::clone(board) };
            finding = finding.with_figure(format!("Where they are on the board:\n{alone}"));
        }
        let noun = kind.noun();
        finding.with_help(match (self.is_minimal, self.rules.len()) {
            (false, _) => "the check ran out of steps, so some of these may be innocent".into(),
            (true, 1) => format!("no single {noun} keeps it, so change it"),
            (true, _) => format!("no single {noun} keeps them all, though one keeps any fewer; change one of them"),
        })
    }
}

//! `require` and `where`: from a condition to a rule that knows what it is there for.

use std::sync::Arc;

use compact_str::CompactString;
use rustc_hash::FxHashSet;

use super::site::Site;
use super::value::{Board, Value};
use super::{Outcome, Placed};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::base::wording::abridged;
use crate::model::clauses::Clauses;
use crate::model::clues::{BLANK, Clues};
use crate::model::maze::{Directory, Maze, Selection};
use crate::model::rules::formula::Formula;
use crate::model::rules::{Occasion, Rule};
use crate::syntax::ast::{Expr, Name};

/// A `for` round a `require`. The callback has an input for each of these names.
#[derive(Clone)]
pub(super) struct Loop {
    pub variables: Vec<Name>,
    /// Those that its items are worked out from, one of which may be a board.
    pub sources: Vec<Name>,
}

/// The rules of a maze that is being written.
#[derive(Default)]
pub(super) struct Written {
    pub rules: Vec<Rule>,
    /// The last board that a loop went through, so that its rules share one copy.
    board: Option<(Arc<Board>, Arc<Clues>)>,
}

pub(super) fn rule(site: &Site, condition: Formula, span: Span, occasion: Occasion) -> Rule {
    Rule { condition, source: site.world.sources.holding(span).clone(), span, occasion }
}

impl Written {
    pub fn require(&mut self, site: &mut Site, condition: &Expr, loops: &[Loop], span: Span) -> Outcome<()> {
        let value = site.value(condition)?;
        if matches!(value, Value::Boolean(true)) {
            return Ok(());
        }
        let condition = value.into_condition().at(condition.span)?;
        let values = |loops: &[Loop]| -> Vec<(CompactString, Value)> {
            let names = loops.iter().flat_map(|each| &each.variables);
            names.filter_map(|name| Some((name.text.clone(), site.input_at_hand(name.span)?.clone()))).collect()
        };
        let clue = (0..loops.len()).find_map(|first| {
            let clues = loops[first].sources.iter().find_map(|name| self.as_clues(site.input_at_hand(name.span)?))?;
            let cell = match &values(&loops[first..])[..] {
                [(_, Value::Pair(cell)), ..] => *cell,
                [(_, row), (_, column), ..] => [row.as_small()?, column.as_small()?],
                _ => return None,
            };
            let square = clues.square(cell).filter(|&square| clues.words[square] != BLANK)?;
            Some(Occasion::Clue(clues, square))
        });
        let occasion = clue.unwrap_or_else(|| {
            let each = values(loops).into_iter().map(|(name, value)| format!("{name} = {}", value.abridged()));
            Occasion::Variables(Vec::from_iter(each).join(", "))
        });
        site.world.budget.grow(&mut self.rules, 1)?;
        self.rules.push(rule(site, condition, span, occasion));
        Ok(())
    }

    fn as_clues(&mut self, value: &Value) -> Option<Arc<Clues>> {
        match value {
            Value::Clues(clues) => Some(clues.clone()),
            Value::Board(board) => {
                self.board.take_if(|(last, _)| !Arc::ptr_eq(last, board));
                Some(self.board.get_or_insert_with(|| (board.clone(), Clues::from(&**board).into())).1.clone())
            }
            _ => None,
        }
    }
}

/// Refuses a name in them that the maze has not.
pub(super) fn admit<'f>(conditions: impl IntoIterator<Item = &'f Formula>, maze: &Maze) -> Result<(), Diagnostic> {
    let mut seen = FxHashSet::default();
    conditions.into_iter().try_for_each(|condition| maze.admit_formula(condition, false, &mut seen))
}

/// Refuses a copy in which the rules that it inherits would mean something else.
pub(super) fn admit_inherited(maze: &Maze) -> Result<(), Diagnostic> {
    let rules = maze.rules.iter().chain(maze.asked.iter().flat_map(|asked| &asked.clauses.rules));
    let of_marks = maze.marks.iter().filter_map(|mark| mark.condition.as_ref());
    let mut seen = FxHashSet::default();
    rules.map(|rule| &rule.condition).chain(of_marks).try_for_each(|each| maze.admit_formula(each, true, &mut seen))
}

/// The same of its own question, whose clauses were `before`.
pub(super) fn admit_inherited_ask(before: &Clauses, maze: &Maze) -> Result<(), Diagnostic> {
    let now = maze.own_question().clauses;
    let refused = |what: String| {
        let message = format!("the `ask` of the maze that is copied names {what}");
        Err(Diagnostic::bad_value(message, "give this copy an `ask` of its own, with its kind"))
    };
    let needed = |own: &Clauses| [own.via.named.len(), own.over.named.len(), own.joining.as_ref().map_or(0, Vec::len)];
    if needed(before) != needed(&now) {
        return refused("something that is removed here".into());
    }
    for named in [&now.over.named, &now.avoided_passages] {
        let named = FxHashSet::from_iter(named);
        for text in named.iter().map(|&&id| maze.passage_name(id)) {
            if let Ok(Selection::Passages(alike)) = maze.called(&text)
                && !alike.iter().all(|id| named.contains(id))
            {
                return refused(format!("`{}`, and there are now more of those", abridged(&text)));
            }
        }
    }
    Ok(())
}

/// Whether work that looks only at its passages and its ends would miss the point of a maze. The bound in a DIMACS file
/// is for counting.
pub(super) fn is_a_puzzle(maze: &Maze) -> bool {
    maze.has_rules() || maze.asked.is_some() && maze.origin.as_ref().is_none_or(|origin| origin.format != "dimacs")
}

/// For work that looks only at places and passages, and so would pass over a rule.
pub(super) fn refuse(maze: &Maze, work: &str) -> Result<(), Diagnostic> {
    if is_a_puzzle(maze) {
        let message = format!("`{work}` cannot heed the rules or the `ask` of this maze");
        return Err(Diagnostic::bad_value(message, format!("use `{work}` first, and add those in a copy of that")));
    }
    Ok(())
}

/// For work that makes another maze, of which its own question would mean something else.
pub(super) fn without_question(maze: &Maze, work: &str) -> Result<Maze, Diagnostic> {
    refuse(maze, work).map(|()| Maze { asked: None, pencil: None, ..maze.clone() })
}

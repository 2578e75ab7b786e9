//! Each clause of a question about walks, declared once: what it goes with, and what it does to the [`Clauses`].

use std::sync::Arc;

use super::lookup::{listed_places, needed_passage, pairs_to_join, selections};
use super::{bounds, guided};
use crate::base::diagnostic::Diagnostic;
use crate::base::number::Number;
use crate::base::source::Span;
use crate::model::clauses::{Clauses, OwnQuestion};
use crate::model::guided::Guide;
use crate::model::maze::{Maze, Selection};
use crate::model::query::{ANY_STEPS, Extreme, Kind};
use crate::model::rules::Occasion;
use crate::model::spelling;
use crate::runtime::puzzle::search::Caveats;
use crate::runtime::question::bad_question;
use crate::runtime::question::clause::{Objection, Read, Row, only_a_count_has_a_remainder};
use crate::runtime::site::Site;
use crate::runtime::value::{MazeValue, Value};
use crate::runtime::{Outcome, Placed, Stop, rules};
use crate::syntax::ast::{Comparison, Expr, Operand, Place, Question, Selector, Verb};

/// The clauses so far, and what they are about.
pub struct Reading {
    pub(super) clauses: Clauses,
    /// In a rehearsal it may be unknown. The clauses are then checked as far as they can be.
    pub(super) subject: Option<Arc<MazeValue>>,
    pub(super) kind: Option<Kind>,
    pub(super) extreme: Option<Extreme>,
    pub(super) is_unique: bool,
    pub(super) caveats: Option<Caveats>,
    /// Of the clause being read.
    pub(super) span: Span,
}

impl Reading {
    /// A question that names no kind begins as the maze's own.
    pub(super) fn new(question: &Question, subject: Option<Arc<MazeValue>>, span: Span) -> Reading {
        let has = |word| question.clauses.iter().any(|clause| clause.word == word);
        let own = subject.as_ref().map(|subject| subject.maze.own_question());
        let own = own.filter(|_| question.kind.is_none() && guide(question).is_none());
        let has_ask = subject.as_ref().is_some_and(|subject| subject.maze.asked.is_some());
        // Among `bridges`, `joining` says that routes are meant.
        let Some(mut own) = own.filter(|_| has_ask || !has("joining")) else {
            let Question { kind, extreme, .. } = *question;
            return Reading { clauses: Clauses::none(), subject, kind, extreme, is_unique: false, caveats: None, span };
        };
        own.clauses.from.take_if(|_| has("from") || has("joining"));
        own.clauses.to.take_if(|_| has("to") || has("joining"));
        own.clauses.joining.take_if(|_| has("from") || has("to"));
        let extreme = question.extreme.or(own.extreme);
        let OwnQuestion { clauses, kind, is_unique, .. } = own;
        Reading { clauses, subject, kind: Some(kind), extreme, is_unique, caveats: None, span }
    }

    pub(super) fn into_asked(self) -> OwnQuestion {
        let Reading { clauses, kind, extreme, is_unique, .. } = self;
        OwnQuestion { is_unique, extreme, kind: kind.unwrap_or(Kind::Routes), clauses }
    }

    pub(super) fn maze(&self) -> Option<&Maze> {
        self.subject.as_ref().map(|subject| &subject.maze)
    }
}

pub const ROWS: &[Row<Reading>] = &[
    Row::once("from", Read::Places(from)),
    Row::once("to", Read::Places(to)),
    Row::repeating("via", Read::Places(via)),
    Row::repeating("over", Read::Selectors(over)),
    Row::repeating("avoiding", Read::Selectors(avoiding)),
    Row::repeating("steps", Read::Bound(steps)),
    Row::repeating("length", Read::Bound(length)),
    Row::once("modulo", Read::Value(modulo)).unless(only_a_count_has_a_remainder),
    Row::once("seed", Read::Value(seed)).unless(nothing_is_random),
    Row::once("spelling", Read::Value(spell)),
    Row::once("by", Read::Words(by)).unless(by_suits_the_verb),
    Row::repeating("turns", Read::Bound(turns)),
    Row::once("with", Read::Words(with)),
    Row::once("joining", Read::Selectors(joining)).unless(pairs_have_their_own_ends),
    Row::once("effort", Read::Value(|_, _| Ok(()))).unless(|_| Some(("`effort` goes only with a party", "remove it"))),
    Row::repeating("where", Read::Expression(condition)),
];

fn guide(question: &Question) -> Option<Guide> {
    question
        .clauses
        .iter()
        .find_map(|clause| if let Operand::Guide(guide) = clause.operand { Some(guide) } else { None })
}

pub(super) fn a_guide_takes_few_clauses(question: &Question, word: &str) -> Objection {
    let is_guided = guide(question).is_some() && a_guide_makes_one_walk(question).is_none();
    (is_guided && !["from", "to", "seed", "by"].contains(&word)).then_some((
        "this clause does not go with `by`",
        "`by` takes only `from`, `to` and `seed`; to close a way, `remove` it in a copy of the maze",
    ))
}

fn from(site: &mut Site, places: &[Place], reading: &mut Reading) -> Outcome<()> {
    let listed = site.each(places, |site, place| listed_places(site, place, reading.maze(), "any", true))?;
    let from = reading.clauses.from.get_or_insert_default();
    from.extend(listed);
    if reading.kind == Some(Kind::Cycles) && from.named.len() + usize::from(from.everything) > 1 {
        return Err(
            bad_question("`cycles from` takes one place", "for the cycles through several, write `via A, B`").into()
        );
    }
    Ok(())
}

fn to(site: &mut Site, places: &[Place], reading: &mut Reading) -> Outcome<()> {
    let listed = site.each(places, |site, place| listed_places(site, place, reading.maze(), "any", true))?;
    reading.clauses.to.get_or_insert_default().extend(listed);
    Ok(())
}

fn via(site: &mut Site, places: &[Place], reading: &mut Reading) -> Outcome<()> {
    let listed = site.each(places, |site, place| listed_places(site, place, reading.maze(), "all", false))?;
    reading.clauses.via.extend(listed);
    Ok(())
}

fn over(site: &mut Site, selectors: &[Selector], reading: &mut Reading) -> Outcome<()> {
    let listed = site.each(selectors, |site, selector| needed_passage(site, selector, reading.maze()))?;
    reading.clauses.over.extend(listed);
    Ok(())
}

fn avoiding(site: &mut Site, selectors: &[Selector], reading: &mut Reading) -> Outcome<()> {
    let selected = site.each(selectors, |site, selector| selections(site, selector, reading.maze()))?;
    for selection in selected.into_iter().flatten() {
        match selection {
            Selection::Places(places) => reading.clauses.avoided_places.extend(places),
            Selection::Passages(passages) => reading.clauses.avoided_passages.extend(passages),
        }
    }
    Ok(())
}

fn steps(comparison: Comparison, bound: &Number, reading: &mut Reading) -> Result<(), Diagnostic> {
    reading.clauses.steps = reading.clauses.steps.and(bounds::on_steps(comparison, bound, reading.kind)?);
    Ok(())
}

fn length(comparison: Comparison, bound: &Number, reading: &mut Reading) -> Result<(), Diagnostic> {
    reading.clauses.length = reading.clauses.length.and(bounds::on_length(comparison, bound, reading.kind)?);
    Ok(())
}

fn modulo(modulus: &Value, reading: &mut Reading) -> Result<(), Diagnostic> {
    reading.clauses.modulus = Some(modulus.as_at_least(1, "a modulus")?);
    Ok(())
}

fn seed(seed: &Value, reading: &mut Reading) -> Result<(), Diagnostic> {
    reading.clauses.seed = Some(seed.as_seed()?);
    Ok(())
}

fn nothing_is_random(question: &Question) -> Objection {
    match (guide(question), &question.verb) {
        (Some(Guide::Wall(_)), _) => Some(("a hand on the wall leaves nothing to chance", "remove the `seed`")),
        (Some(Guide::Tremaux), _) | (None, Verb::Sample(_)) => None,
        (None, _) => Some(("nothing in this question is random", "`seed` goes with `sample` and `by tremaux`")),
    }
}

fn spell(word: &Value, reading: &mut Reading) -> Result<(), Diagnostic> {
    let letters = spelling::letters(word.as_text()?);
    if letters.is_empty() {
        return Err(bad_question("there is nothing to spell", "give a word with at least one letter or digit"));
    }
    if reading.maze().is_some_and(|maze| spelling::lettered_places(maze).is_empty()) {
        let help = "write letters in its picture, or `label \"E\": A, B`";
        return Err(bad_question("no place of this maze has a letter", help).at(reading.span));
    }
    reading.clauses.spelling = Some(letters);
    Ok(())
}

fn by(words: &Operand, reading: &mut Reading) -> Result<(), Diagnostic> {
    match *words {
        Operand::Guide(guide) => {
            reading.clauses.guide = Some(guide);
            return reading.maze().map_or(Ok(()), |maze| guided::check_maze(guide, maze));
        }
        Operand::By(by) => reading.clauses.by = Some(by),
        _ => {}
    }
    Ok(())
}

fn a_guide_makes_one_walk(question: &Question) -> Objection {
    if !matches!(question.verb, Verb::Solve) {
        return Some(("`by` goes only with `solve`", "it makes one walk; write `solve … by …`"));
    }
    (question.extreme.is_some() || question.is_any || question.kind.is_some_and(|kind| kind != Kind::Walks))
        .then_some(("with `by`, the rules alone decide the walk", "leave out `shortest`, `longest` and the kind"))
}

fn by_suits_the_verb(question: &Question) -> Objection {
    match guide(question) {
        Some(_) => a_guide_makes_one_walk(question),
        None => (!matches!(question.verb, Verb::Count)).then_some((
            "only `count` can go by this",
            "write `count … by …`; an answer has its own `.steps`, `.length` and `.turns`",
        )),
    }
}

fn turns(comparison: Comparison, bound: &Number, reading: &mut Reading) -> Result<(), Diagnostic> {
    reading.clauses.turns =
        Some(reading.clauses.turns.unwrap_or(ANY_STEPS).and(bounds::on_steps(comparison, bound, reading.kind)?));
    Ok(())
}

fn with(words: &Operand, reading: &mut Reading) -> Result<(), Diagnostic> {
    if let Operand::Turns(extreme) = *words {
        reading.clauses.best_turns = Some(extreme);
    }
    Ok(())
}

fn joining(site: &mut Site, selectors: &[Selector], reading: &mut Reading) -> Outcome<()> {
    reading.clauses.joining = Some(pairs_to_join(site, selectors, reading.maze())?);
    Ok(())
}

fn condition(site: &mut Site, expr: &Expr, reading: &mut Reading) -> Outcome<()> {
    let condition = site.value(expr)?.into_condition().at(expr.span)?;
    rules::admit([&condition], reading.maze().ok_or(Stop::Unknown)?)?;
    reading.clauses.rules.push(rules::rule(site, condition, reading.span, Occasion::Variables(String::new())));
    Ok(())
}

/// Why a kind rules out the clause with this word.
pub(super) fn kind_objects(kind: Kind, word: &str) -> Objection {
    match (kind, word) {
        (Kind::Cycles, "to") => {
            Some(("`cycles` take no `to`: they end where they begin", "for the cycles through a place, write `via`"))
        }
        (Kind::Cycles, "spelling") => {
            Some(("`cycles` have no first place, so they spell nothing", "ask for `walks from A to A`"))
        }
        (_, "joining") if kind != Kind::Routes => {
            Some(("`joining` is for `routes` only", "they share no place, with one another or with themselves"))
        }
        (Kind::Walks, "where") => Some(("rules do not go with `walks`", "ask for `routes` or `trails`")),
        (_, "from" | "to") if !kind.is_walked() => {
            Some(("networks, trees and sets have no ends", "for those that touch some places, write `via A, B`"))
        }
        (_, "spelling" | "turns" | "with") if !kind.is_walked() => Some((
            "networks, trees and sets have no order, so they neither turn nor spell",
            "ask for `routes` or `cycles`",
        )),
        _ => None,
    }
}

fn pairs_have_their_own_ends(question: &Question) -> Objection {
    let has_ends = question.clauses.iter().any(|clause| ["from", "to"].contains(&clause.word));
    has_ends.then_some((
        "`joining` takes the place of `from` and `to`",
        "each pair names its own ends: `joining A -- B, C -- D`",
    ))
}

//! Each clause, declared once: what it goes with, and what it does to the [`Clauses`].

use super::clauses::{Clauses, bad_question};
use super::lookup::no_bare_cell;
use super::{bounds, guided};
use crate::base::diagnostic::Diagnostic;
use crate::base::number::Number;
use crate::base::source::Span;
use crate::model::guided::Guide;
use crate::model::maze::{Maze, Selection};
use crate::model::query::Kind;
use crate::model::query::{ANY_STEPS, By, Extreme};
use crate::model::spelling;
use crate::runtime::value::Value;
use crate::runtime::{Interpreter, Outcome, Placed};
use crate::syntax::ast::{Clause, Comparison, Operand, Place, Question, Selector, Verb};

pub struct Row {
    pub word: &'static str,
    pub read: Read,
    /// Whether a question may have several, which then all apply.
    repeats: bool,
    /// Whether a walk made `by` a guide can have it.
    goes_with_guide: bool,
    /// Why the rest of the question rules it out, if it does.
    objection: fn(&Question) -> Objection,
}

/// A message and its help.
type Objection = Option<(&'static str, &'static str)>;

/// One for each shape of clause in the grammar.
pub enum Read {
    Places(fn(&mut Interpreter, &[Place], &mut Reading) -> Outcome<()>),
    Selectors(fn(&mut Interpreter, &[Selector], &mut Reading) -> Outcome<()>),
    Bound(fn(Comparison, &Number, &mut Reading) -> Result<(), Diagnostic>),
    Value(fn(&Value, &mut Reading) -> Result<(), Diagnostic>),
    By,
    Turns,
}

/// The clauses so far, and what they are about.
pub struct Reading<'a> {
    clauses: Clauses,
    /// In a rehearsal it may be unknown. The clauses are then checked as far as they can be.
    maze: Option<&'a Maze>,
    kind: Option<Kind>,
    /// Of the clause being read.
    span: Span,
}

const fn once(word: &'static str, read: Read) -> Row {
    Row { word, read, repeats: false, goes_with_guide: false, objection: |_| None }
}

const fn repeating(word: &'static str, read: Read) -> Row {
    Row { repeats: true, ..once(word, read) }
}

pub static ROWS: &[Row] = &[
    Row { goes_with_guide: true, ..once("from", Read::Places(from)) },
    Row { goes_with_guide: true, objection: cycles_have_no_goal, ..once("to", Read::Places(to)) },
    repeating("via", Read::Places(via)),
    repeating("over", Read::Selectors(over)),
    repeating("avoiding", Read::Selectors(avoiding)),
    repeating("steps", Read::Bound(steps)),
    repeating("length", Read::Bound(length)),
    Row { objection: only_a_count_has_a_remainder, ..once("modulo", Read::Value(modulo)) },
    Row { goes_with_guide: true, objection: nothing_is_random, ..once("seed", Read::Value(seed)) },
    Row { objection: cycles_spell_nothing, ..once("spelling", Read::Value(spell)) },
    Row { goes_with_guide: true, objection: by_suits_the_verb, ..once("by", Read::By) },
    repeating("turns", Read::Bound(turns)),
    once("with", Read::Turns),
    Row { objection: only_routes_join, ..once("joining", Read::Selectors(joining)) },
];

fn row(word: &str) -> &'static Row {
    ROWS.iter().find(|row| row.word == word).expect("each clause of the grammar has a row")
}

fn guide(question: &Question) -> Option<Guide> {
    question
        .clauses
        .iter()
        .find_map(|clause| if let Operand::Guide(guide) = clause.operand { Some(guide) } else { None })
}

/// What is wrong whatever the maze.
pub(super) fn check_form(question: &Question) -> Result<(), Diagnostic> {
    let is_guided = guide(question).is_some() && a_guide_makes_one_walk(question).is_none();
    let mut given: Vec<&Clause> = Vec::new();
    for clause in &question.clauses {
        let row = row(clause.word);
        if is_guided && !row.goes_with_guide {
            let help = "`by` takes only `from`, `to` and `seed`; to close a way, `remove` it in a copy of the maze";
            return Err(bad_question("this clause does not go with `by`", help).at(clause.span));
        }
        if let Some((message, help)) = (row.objection)(question) {
            return Err(bad_question(message, help).at(clause.span));
        }
        if let Some(first) = given.iter().find(|earlier| earlier.word == row.word) {
            let help = match row.read {
                Read::Places(_) => format!("list the places in one clause: `{} A, B`", row.word),
                _ => "keep one of them".into(),
            };
            let error = bad_question(format!("`{}` is given twice", row.word), help);
            return Err(error.at(clause.span).with_label(first.span, "first given here"));
        }
        given.extend((!row.repeats).then_some(clause));
    }
    Ok(())
}

impl Interpreter<'_> {
    pub(super) fn clauses(&mut self, written: &[Clause], maze: Option<&Maze>, kind: Option<Kind>) -> Outcome<Clauses> {
        let mut reading = Reading { clauses: Clauses::none(), maze, kind, span: Span::default() };
        self.each(written, |this, clause| this.clause(clause, &mut reading).at(clause.span))?;
        Ok(reading.clauses)
    }

    fn clause(&mut self, clause: &Clause, reading: &mut Reading) -> Outcome<()> {
        reading.span = clause.span;
        reading.maze.map_or(Ok(()), |maze| no_bare_cell(clause, maze))?;
        match (&row(clause.word).read, &clause.operand) {
            (Read::Places(read), Operand::Places(places)) => read(self, places, reading),
            (Read::Selectors(read), Operand::Selectors(selectors)) => read(self, selectors, reading),
            (Read::Bound(read), Operand::Bound(comparison, bound)) => {
                Ok(read(*comparison, &self.number(bound)?, reading)?)
            }
            (Read::Value(read), Operand::Value(value)) => read(&self.value(value)?, reading).at(value.span),
            (Read::By, Operand::Guide(guide)) => Ok(by(*guide, reading)?),
            (Read::By, Operand::By(by)) => counted_by(*by, reading),
            (Read::Turns, Operand::Turns(extreme)) => best_turns(*extreme, reading),
            _ => unreachable!("each row has the shape that the grammar gives its clause"),
        }
    }
}

fn from(this: &mut Interpreter, places: &[Place], reading: &mut Reading) -> Outcome<()> {
    let from = reading.clauses.from.get_or_insert_default();
    from.extend(this.each(places, |this, place| this.listed_places(place, reading.maze, "any", true))?);
    if reading.kind == Some(Kind::Cycles) && from.named.len() + usize::from(from.everything) > 1 {
        return Err(
            bad_question("`cycles from` takes one place", "for the cycles through several, write `via A, B`").into()
        );
    }
    Ok(())
}

fn to(this: &mut Interpreter, places: &[Place], reading: &mut Reading) -> Outcome<()> {
    let listed = this.each(places, |this, place| this.listed_places(place, reading.maze, "any", true))?;
    reading.clauses.to.get_or_insert_default().extend(listed);
    Ok(())
}

fn cycles_have_no_goal(question: &Question) -> Objection {
    (question.kind == Some(Kind::Cycles))
        .then_some(("`cycles` take no `to`: they end where they begin", "for the cycles through a place, write `via`"))
}

fn via(this: &mut Interpreter, places: &[Place], reading: &mut Reading) -> Outcome<()> {
    reading.clauses.via.extend(this.each(places, |this, place| this.listed_places(place, reading.maze, "all", false))?);
    Ok(())
}

fn over(this: &mut Interpreter, selectors: &[Selector], reading: &mut Reading) -> Outcome<()> {
    reading.clauses.over.extend(this.each(selectors, |this, selector| this.needed_passage(selector, reading.maze))?);
    Ok(())
}

fn avoiding(this: &mut Interpreter, selectors: &[Selector], reading: &mut Reading) -> Outcome<()> {
    for selection in
        this.each(selectors, |this, selector| this.selections(selector, reading.maze))?.into_iter().flatten()
    {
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

fn only_a_count_has_a_remainder(question: &Question) -> Objection {
    (!matches!(question.verb, Verb::Count)).then_some(("`modulo` goes only with `count`", "remove it"))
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
    if reading.maze.is_some_and(|maze| spelling::lettered_places(maze).is_empty()) {
        let help = "write letters in its picture, or `label \"E\": A, B`";
        return Err(bad_question("no place of this maze has a letter", help).at(reading.span));
    }
    reading.clauses.spelling = Some(letters);
    Ok(())
}

fn cycles_spell_nothing(question: &Question) -> Objection {
    (question.kind == Some(Kind::Cycles))
        .then_some(("`cycles` have no first place, so they spell nothing", "ask for `walks from A to A`"))
}

fn by(guide: Guide, reading: &mut Reading) -> Result<(), Diagnostic> {
    reading.clauses.guide = Some(guide);
    reading.maze.map_or(Ok(()), |maze| guided::check_maze(guide, maze))
}

fn a_guide_makes_one_walk(question: &Question) -> Objection {
    if !matches!(question.verb, Verb::Solve) {
        return Some(("`by` goes only with `solve`", "it makes one walk; write `solve … by …`"));
    }
    (question.extreme.is_some() || question.kind.is_some_and(|kind| kind != Kind::Walks))
        .then_some(("with `by`, the rules alone decide the walk", "leave out `shortest`, `longest` and the kind"))
}

fn counted_by(by: By, reading: &mut Reading) -> Outcome<()> {
    reading.clauses.by = Some(by);
    Ok(())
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

fn best_turns(extreme: Extreme, reading: &mut Reading) -> Outcome<()> {
    reading.clauses.best_turns = Some(extreme);
    Ok(())
}

fn joining(this: &mut Interpreter, selectors: &[Selector], reading: &mut Reading) -> Outcome<()> {
    reading.clauses.joining = Some(this.pairs_to_join(selectors, reading.maze)?);
    Ok(())
}

fn only_routes_join(question: &Question) -> Objection {
    let has = |words: &[&str]| question.clauses.iter().any(|clause| words.contains(&clause.word));
    match question.kind {
        Some(Kind::Trails | Kind::Walks | Kind::Cycles) => {
            Some(("`joining` is for `routes` only", "they share no place, with one another or with themselves"))
        }
        _ if has(&["from", "to"]) => Some((
            "`joining` takes the place of `from` and `to`",
            "each pair names its own ends: `joining A -- B, C -- D`",
        )),
        _ => has(&["spelling"])
            .then_some(("several routes spell no one word", "leave out `spelling`, or ask about one route")),
    }
}

//! The one driver of `solve`, `count`, `list`, `sample` and `explain`, whatever the [`Subject`].

pub mod clause;
mod plans;
pub mod seatings;
pub mod walks;

use super::site::Site;
use super::value::{Value, admit_items};
use super::{Outcome, Placed, Stop};
use crate::base::budget::Budget;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::help::Help;
use crate::base::source::Span;
use crate::syntax::ast::{Clause, Question, Topic, Verb};
use clause::{Objection, Row};
pub(crate) use walks::own::Own;
pub(super) use walks::own::{plain_solution, read as read_own};
pub(super) use walks::{maze_meant, obstacle::Obstacle};

const LISTED_UNLESS_TOLD: usize = 20;

/// The things that a question is about, once it has been read.
trait Subject<'q>: Sized {
    /// What is known while its clauses are being read.
    type Reading: 'static;

    const PLURAL: &'static str;
    const CLAUSES: &'static [Row<Self::Reading>];

    /// Why the rest of a question rules out the clause with this word, besides what its row says.
    fn objection(_: &Question, _word: &str) -> Objection {
        None
    }

    /// Works out what follows the verb. If a rehearsal cannot, it still gives a reading, for the clauses' sake.
    fn begin(site: &mut Site, question: &Question, span: Span) -> Outcome<Self::Reading>;

    fn before_clause(_: &mut Self::Reading, _: &Clause) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// Fills in the defaults, and refuses what can have no answer.
    fn finish(site: &mut Site, question: &'q Question, span: Span, reading: Self::Reading) -> Outcome<Self>;

    /// As in "count the …".
    fn in_words(&self) -> String;

    /// What `solve` does, as in "… the routes".
    fn solving_in_words(&self) -> &'static str {
        "find one of"
    }

    /// The line under a count.
    fn counted_in_words(&self) -> String {
        self.in_words()
    }

    /// What a reader of any answer should know.
    fn caveat(&self) -> Option<String> {
        None
    }

    /// How the verb would be answered.
    fn method(&self, budget: &Budget) -> Outcome<String>;

    /// Work that every answer needs, and `explain` does not.
    fn prepare(&mut self, _: &Budget) -> Outcome<()> {
        Ok(())
    }

    /// The answer to `count`, which a clause may make a remainder or a table.
    fn count(&self, budget: &Budget) -> Outcome<Value>;

    /// How many there are; or the largest size, for more than any list holds.
    fn total(&self, budget: &Budget) -> Outcome<usize>;

    /// One of them, or a value that says why there is none.
    fn solve(&self, budget: &Budget) -> Outcome<Value>;

    /// The first so many.
    fn list(&self, quantity: usize, budget: &Budget) -> Outcome<Vec<Value>>;

    fn sample(&self, quantity: usize, budget: &Budget) -> Outcome<Vec<Value>>;
}

pub(super) struct Answer {
    pub value: Value,
    /// What was counted, and what the answer rests on.
    pub note: Option<String>,
}

pub(super) fn answer(site: &mut Site, question: &Question, span: Span, wants_note: bool) -> Outcome<Answer> {
    let subject = question.subject.as_ref().map(|expr| site.input_at_hand(expr.span));
    let is_party = matches!(subject, Some(Some(Value::Party(_))));
    let is_unknown = matches!(subject, Some(Some(Value::Unknown)));
    match question.topic {
        Topic::Walks if is_party => drive::<plans::Plans>(site, question, span, wants_note),
        // A rehearsal cannot tell yet whether its `seed` or `effort` is in place.
        Topic::Walks if is_unknown && matches!(question.verb, Verb::Solve) && plans::could_be_asked(question) => {
            Err(Stop::Unknown)
        }
        Topic::Walks => drive::<walks::Walks>(site, question, span, wants_note),
        Topic::Seatings => drive::<seatings::Seatings>(site, question, span, wants_note),
    }
}

fn drive<'q, S: Subject<'q>>(site: &mut Site, question: &'q Question, span: Span, wants_note: bool) -> Outcome<Answer> {
    let form = clause::check_form(question, S::CLAUSES, S::objection).at(span);
    let form = site.attempt(form)?;
    let quantity = quantity(site, &question.verb, S::PLURAL);
    let quantity = site.attempt(quantity)?;
    let mut reading = S::begin(site, question, span)?;
    read_clauses::<S>(site, question, &mut reading)?;
    let quantity = form.and(quantity).ok_or(Stop::Unknown)?;
    let mut subject = S::finish(site, question, span, reading)?;
    site.world.only_in_a_run()?;
    let budget = site.world.budget;
    if question.explain {
        let text = format!("{}\nmethod: {}", request(&subject, &question.verb, quantity), subject.method(budget)?);
        return Ok(Answer { value: Value::text(&text), note: None });
    }
    let value = subject.prepare(budget).and_then(|()| value_of(&subject, &question.verb, quantity, budget));
    budget.announce(String::new());
    let counted = (wants_note && matches!(question.verb, Verb::Count)).then(|| subject.counted_in_words());
    let note = counted.into_iter().chain(subject.caveat()).reduce(|first, second| format!("{first}\n{second}"));
    Ok(Answer { value: value?, note })
}

fn read_clauses<'q, S: Subject<'q>>(site: &mut Site, question: &Question, reading: &mut S::Reading) -> Outcome<()> {
    let read = |site: &mut Site, clause: &Clause| {
        S::before_clause(reading, clause).at(clause.span)?;
        clause::read(site, clause, S::CLAUSES, reading).at(clause.span)
    };
    site.each(&question.clauses, read).map(drop)
}

#[derive(Clone, Copy)]
enum Quantity {
    Some(usize),
    All,
}

fn quantity(site: &mut Site, verb: &Verb, plural: &str) -> Outcome<Quantity> {
    Ok(match verb {
        Verb::Count | Verb::ListAll => Quantity::All,
        Verb::Solve | Verb::Sample(None) => Quantity::Some(1),
        Verb::List(None) => Quantity::Some(LISTED_UNLESS_TOLD),
        Verb::List(Some(expr)) | Verb::Sample(Some(expr)) => match site.value_or_puzzle(expr)? {
            Value::Maze(_) | Value::Puzzle(_) => {
                let help = format!("for a maze, write `in {}`", site.world.quote(expr.span));
                return Err(bad_question("parentheses straight after `list` or `sample` say how many", help))
                    .at(expr.span);
            }
            value => Quantity::Some(value.as_size(0, &format!("the number of {plural}")).at(expr.span)?),
        },
    })
}

fn request<'q>(subject: &impl Subject<'q>, verb: &Verb, quantity: Quantity) -> String {
    let things = subject.in_words();
    match (verb, quantity) {
        (Verb::Solve, _) => format!("{} the {things}", subject.solving_in_words()),
        (Verb::Count, _) => format!("count the {things}"),
        (Verb::Sample(_), Quantity::Some(quantity)) => format!("draw {quantity} at random from the {things}"),
        (_, Quantity::Some(quantity)) => format!("list the first {quantity} of the {things}"),
        (_, Quantity::All) => format!("list all the {things}"),
    }
}

fn value_of<'q>(subject: &impl Subject<'q>, verb: &Verb, quantity: Quantity, budget: &Budget) -> Outcome<Value> {
    let quantity = match (verb, quantity) {
        (Verb::Solve, _) => return subject.solve(budget),
        (Verb::Count, _) => return subject.count(budget),
        (_, Quantity::Some(quantity)) => quantity,
        (_, Quantity::All) => subject.total(budget)?,
    };
    let advice = "`count` says how many there are, and `list 20` or `sample 20` shows some";
    admit_items(quantity).map_err(|error| error.with_help(advice))?;
    let mut found = match verb {
        Verb::Sample(_) => subject.sample(quantity, budget)?,
        Verb::ListAll => subject.list(quantity, budget)?,
        _ => subject.list(quantity + 1, budget)?,
    };
    let has_more = found.len() > quantity;
    found.truncate(quantity);
    Ok(Value::partial_list(found, has_more)?)
}

fn bad_question(message: impl Into<String>, help: impl Into<Help>) -> Diagnostic {
    Diagnostic::new(Code::BadQuestion, message).with_help(help)
}

//! How a subject declares its clauses, and what is checked and read in the same way for all.

use super::bad_question;
use crate::base::diagnostic::Diagnostic;
use crate::base::number::Number;
use crate::runtime::site::Site;
use crate::runtime::value::Value;
use crate::runtime::{Outcome, Placed, Stop};
use crate::syntax::ast::{Clause, Comparison, Expr, Operand, Place, Question, Selector, Verb};

/// One clause, which is read into an `R`.
pub struct Row<R> {
    pub word: &'static str,
    pub read: Read<R>,
    /// Whether a question may have several, which then all apply.
    repeats: bool,
    /// Why the rest of the question rules it out, if it does.
    objection: fn(&Question) -> Objection,
}

/// A message and its help.
pub(super) type Objection = Option<(&'static str, &'static str)>;

/// One for each shape of clause in the grammar.
pub enum Read<R> {
    /// The word is all that there is.
    Flag(fn(&mut R)),
    Places(fn(&mut Site, &[Place], &mut R) -> Outcome<()>),
    Selectors(fn(&mut Site, &[Selector], &mut R) -> Outcome<()>),
    Bound(fn(Comparison, &Number, &mut R) -> Result<(), Diagnostic>),
    Value(fn(&Value, &mut R) -> Result<(), Diagnostic>),
    /// As `Value`, for one that needs to know where it is.
    Expression(fn(&mut Site, &Expr, &mut R) -> Outcome<()>),
    /// More keywords follow it.
    Words(fn(&Operand, &mut R) -> Result<(), Diagnostic>),
}

impl<R> Row<R> {
    pub(super) const fn once(word: &'static str, read: Read<R>) -> Row<R> {
        Row { word, read, repeats: false, objection: |_| None }
    }

    pub(super) const fn repeating(word: &'static str, read: Read<R>) -> Row<R> {
        Row { repeats: true, ..Row::once(word, read) }
    }

    pub(super) const fn unless(self, objection: fn(&Question) -> Objection) -> Row<R> {
        Row { objection, ..self }
    }
}

fn row_of<'r, R>(clause: &Clause, rows: &'r [Row<R>]) -> &'r Row<R> {
    rows.iter().find(|row| row.word == clause.word).expect("each clause of the grammar has a row")
}

pub(super) fn only_a_count_has_a_remainder(question: &Question) -> Objection {
    (!matches!(question.verb, Verb::Count)).then_some(("`modulo` goes only with `count`", "remove it"))
}

/// What is wrong whatever the values. `objection` is the subject's own, to a clause with some word.
pub(super) fn check_form<R>(
    question: &Question,
    rows: &[Row<R>],
    objection: fn(&Question, &str) -> Objection,
) -> Result<(), Diagnostic> {
    let mut given: Vec<&Clause> = Vec::new();
    for clause in &question.clauses {
        let of_its_row = || (row_of(clause, rows).objection)(question);
        if let Some((message, help)) = objection(question, clause.word).or_else(of_its_row) {
            return Err(bad_question(message, help).at(clause.span));
        }
        let row = row_of(clause, rows);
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

pub(super) fn read<R>(site: &mut Site, clause: &Clause, rows: &[Row<R>], reading: &mut R) -> Outcome<()> {
    // A rehearsal goes on after the subject has objected to a clause that it has no row for.
    let row = rows.iter().find(|row| row.word == clause.word).ok_or(Stop::Unknown)?;
    match (&row.read, &clause.operand) {
        (Read::Flag(set), Operand::Nothing) => set(reading),
        (Read::Places(read), Operand::Places(places)) => read(site, places, reading)?,
        (Read::Selectors(read), Operand::Selectors(selectors)) => read(site, selectors, reading)?,
        (Read::Bound(read), Operand::Bound { comparison, bound }) => read(*comparison, &site.number(bound)?, reading)?,
        (Read::Value(read), Operand::Value(value)) => read(&site.value(value)?, reading).at(value.span)?,
        (Read::Expression(read), Operand::Value(value)) => read(site, value, reading)?,
        (Read::Words(read), words) => read(words, reading)?,
        _ => unreachable!("each row has the shape that the grammar gives its clause"),
    }
    Ok(())
}

//! Questions about a party.

use std::sync::Arc;

use dashu_int::UBig;

use super::clause::{Objection, Read, Row, only_a_count_has_a_remainder};
use super::{Subject, bad_question};
use crate::base::budget::Budget;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::Span;
use crate::engine::party::{self, Outcome as Ending};
use crate::model::party::Party;
use crate::runtime::site::Site;
use crate::runtime::value::{Value, plan};
use crate::runtime::{Outcome, Placed};
use crate::syntax::ast::{Question, Verb};

pub(super) struct Plans<'q> {
    verb: &'q Verb,
    asked: Reading,
}

pub(super) struct Reading {
    party: Arc<Party>,
    modulus: Option<UBig>,
    seed: u64,
    effort: u64,
}

const ROWS: &[Row<Reading>] = &[
    Row::once("modulo", Read::Value(modulo)).unless(only_a_count_has_a_remainder),
    Row::once("seed", Read::Value(seed)).unless(only_solve_searches),
    Row::once("effort", Read::Value(effort)).unless(only_solve_searches),
];

fn modulo(modulus: &Value, reading: &mut Reading) -> Result<(), Diagnostic> {
    reading.modulus = Some(modulus.as_at_least(1, "a modulus")?);
    Ok(())
}

fn seed(seed: &Value, reading: &mut Reading) -> Result<(), Diagnostic> {
    reading.seed = seed.as_seed()?;
    Ok(())
}

fn effort(effort: &Value, reading: &mut Reading) -> Result<(), Diagnostic> {
    match effort.as_size(1, "the effort")? {
        effort if effort > limits::EFFORT => {
            return Err(Diagnostic::limit("this is too much effort", limits::EFFORT, ""));
        }
        effort => reading.effort = effort as u64,
    }
    Ok(())
}

fn only_solve_searches(question: &Question) -> Objection {
    (!matches!(question.verb, Verb::Solve)).then_some(("only `solve` searches for a plan", "remove this clause"))
}

/// Whether nothing in it rules out that it is about a party.
pub(super) fn could_be_asked(question: &Question) -> bool {
    let is_ours = |word| ROWS.iter().any(|row| row.word == word);
    question.kind.is_none() && question.extreme.is_none() && question.clauses.iter().all(|clause| is_ours(clause.word))
}

impl<'q> Subject<'q> for Plans<'q> {
    type Reading = Reading;

    const PLURAL: &'static str = "plans";
    const CLAUSES: &'static [Row<Reading>] = ROWS;

    fn objection(_: &Question, word: &str) -> Objection {
        ROWS.iter()
            .all(|row| row.word != word)
            .then_some(("this clause does not go with a party", "write the rule in a copy: `party other = NAME { … }`"))
    }

    fn begin(site: &mut Site, question: &Question, span: Span) -> Outcome<Reading> {
        let expr = question.subject.as_ref().expect("a party is never the default");
        if question.kind.is_some() || question.extreme.is_some() {
            return Err(bad_question(
                "a party has only plans",
                "write the verb and then the party, as in `solve wedding`",
            ))
            .at(span);
        }
        if let Verb::Sample(_) = question.verb {
            return Err(bad_question(
                "plans cannot be drawn uniformly",
                "for another plan, write `solve` with a `seed`",
            ))
            .at(span);
        }
        let party = site.value(expr)?.as_party().at(expr.span)?.clone();
        if party.tables.is_empty() && !party.guests.is_empty() {
            let help = "add them in a copy: `party wedding = load(…) { tables 11 seats 8 }`";
            return Err(bad_question("this party has no tables", help)).at(expr.span);
        }
        Ok(Reading { party, modulus: None, seed: 1, effort: 1 })
    }

    fn finish(_: &mut Site, question: &'q Question, _: Span, asked: Reading) -> Outcome<Self> {
        Ok(Plans { verb: &question.verb, asked })
    }

    fn in_words(&self) -> String {
        let modulus = self.asked.modulus.as_ref().map_or(String::new(), |modulus| format!(", modulo {modulus}"));
        format!("plans for {}{modulus}", plan::size(&self.asked.party))
    }

    fn solving_in_words(&self) -> &'static str {
        "seek the cheapest of"
    }

    fn method(&self, _: &Budget) -> Outcome<String> {
        let method = match self.verb {
            Verb::Solve => "annealing, of groups at tables and then of chairs; and clause learning, for the proofs",
            Verb::Count if self.asked.party.mixes() => {
                "go through the plans of one sitting, and count those that go together"
            }
            Verb::Count => "give the groups their tables in turn, and only count those whom no rule names",
            _ => "give one guest after another a chair; and if that is slow, anneal with one seed after another",
        };
        Ok(method.into())
    }

    fn count(&self, budget: &Budget) -> Outcome<Value> {
        let count = party::count(&self.asked.party, budget)?;
        Ok(Value::integer(if let Some(modulus) = &self.asked.modulus { count % modulus } else { count }))
    }

    fn total(&self, budget: &Budget) -> Outcome<usize> {
        Ok(usize::try_from(party::count(&self.asked.party, budget)?).unwrap_or(usize::MAX))
    }

    fn solve(&self, budget: &Budget) -> Outcome<Value> {
        let Reading { party, seed, effort, .. } = &self.asked;
        match party::solve(party, *seed, *effort, budget)? {
            Ending::Found(found) => Ok(Value::plan(party.clone(), Ok(found))),
            Ending::Impossible(refusal) => Ok(Value::plan(party.clone(), Err(refusal))),
            Ending::Undecided => {
                Err(Diagnostic::new(Code::Limit, "the search found no plan, and no proof that there is none")
                    .with_help(format!("give it an effort of {}; or add a chair, or make a rule a wish", 10 * effort))
                    .into())
            }
        }
    }

    fn list(&self, quantity: usize, budget: &Budget) -> Outcome<Vec<Value>> {
        let party = &self.asked.party;
        Ok(party::list(party, quantity, budget)?
            .into_iter()
            .map(|found| Value::plan(party.clone(), Ok(found)))
            .collect())
    }

    fn sample(&self, _: usize, _: &Budget) -> Outcome<Vec<Value>> {
        unreachable!("`begin` refuses it")
    }
}

//! Questions about `menage`.

use std::sync::Arc;

use dashu_int::UBig;

use super::Subject;
use super::clause::{Objection, Read, Row, only_a_count_has_a_remainder};
use crate::base::budget::Budget;
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::base::number::admit_bits;
use crate::base::source::Span;
use crate::base::wording::counted;
use crate::engine::seating::{self, menage, recurrence};
use crate::model::seating::{Layout, Seating, Table};
use crate::runtime::site::Site;
use crate::runtime::value::Value;
use crate::runtime::{Mode, Outcome, Placed, Stop};
use crate::syntax::ast::{Expr, Question, Verb};

pub(super) struct Seatings<'q> {
    verb: &'q Verb,
    party: Party,
    layout: Layout,
    modulus: Option<UBig>,
    seed: u64,
}

pub struct Reading {
    party: Option<Party>,
    layout: Layout,
    modulus: Option<UBig>,
    seed: u64,
}

struct Party {
    /// A remainder can be had for more couples than a table holds.
    couples: UBig,
    table: Arc<Table>,
    span: Span,
}

pub const ROWS: &[Row<Reading>] = &[
    Row::once("straight", Read::Flag(|reading| reading.layout.is_straight = true)),
    Row::once("freely", Read::Flag(|reading| reading.layout.is_free = true)),
    Row::once("modulo", Read::Value(modulo)).unless(only_a_count_has_a_remainder),
    Row::once("seed", Read::Value(seed)).unless(only_a_sample_is_random),
];

fn modulo(modulus: &Value, reading: &mut Reading) -> Result<(), Diagnostic> {
    reading.modulus = Some(modulus.as_at_least(1, "a modulus")?);
    Ok(())
}

fn seed(seed: &Value, reading: &mut Reading) -> Result<(), Diagnostic> {
    reading.seed = seed.as_seed()?;
    Ok(())
}

fn only_a_sample_is_random(question: &Question) -> Objection {
    (!matches!(question.verb, Verb::Sample(_)))
        .then_some(("nothing in this question is random", "`seed` goes with `sample menage`"))
}

fn party(site: &mut Site, expr: &Expr) -> Outcome<Party> {
    let span = expr.span;
    match site.value(expr)? {
        Value::Table(table) => Ok(Party { couples: table.couples.into(), table, span }),
        // A preview also visits what is never run, and computes nothing.
        Value::Number(_) if site.world.mode == Mode::Preview => Err(Stop::Unknown),
        number @ Value::Number(_) => {
            let couples = number.as_at_least(0, "the number of couples").at(span)?;
            let table = Arc::new(Table::numbered(usize::try_from(&couples).unwrap_or(usize::MAX)));
            Ok(Party { couples, table, span })
        }
        other => Err(other.is_not("a number of couples or a table")).at(span),
    }
}

impl<'q> Subject<'q> for Seatings<'q> {
    type Reading = Reading;

    const PLURAL: &'static str = "seatings";
    const CLAUSES: &'static [Row<Reading>] = ROWS;

    fn begin(site: &mut Site, question: &Question, _: Span) -> Outcome<Reading> {
        let party = party(site, question.subject.as_ref().expect("the grammar puts one after `menage`"));
        let layout = Layout { is_straight: false, is_free: false };
        Ok(Reading { party: site.attempt(party)?, layout, modulus: None, seed: 1 })
    }

    fn finish(_: &mut Site, question: &'q Question, _: Span, reading: Reading) -> Outcome<Self> {
        let Reading { party, layout, modulus, seed } = reading;
        let seatings = Seatings { verb: &question.verb, party: party.ok_or(Stop::Unknown)?, layout, modulus, seed };
        seatings.admit().at(seatings.party.span)?;
        Ok(seatings)
    }

    fn in_words(&self) -> String {
        let Party { couples, table, .. } = &self.party;
        let mut parts = vec![
            format!("seatings of {} {}", counted(couples, "couple"), self.layout.in_words()),
            if self.layout.is_free { "only the first person fixed" } else { "the first of each couple fixed" }.into(),
            "no partners side by side".into(),
        ];
        for (pairs, word) in [(&table.apart, "apart"), (&table.beside, "together")] {
            parts.extend((!pairs.is_empty()).then(|| format!("{} {word}", counted(pairs.len(), "pair"))));
        }
        parts.extend(self.modulus.as_ref().map(|modulus| format!("modulo {modulus}")));
        parts.join(", ")
    }

    fn method(&self, budget: &Budget) -> Outcome<String> {
        let method = match (self.verb, self.layout.is_free) {
            (Verb::Count, _) => match self.plain_modulus() {
                Some(modulus) if !recurrence::prefers_exact(&self.party.couples, self.layout, modulus) => {
                    recurrence::METHOD
                }
                _ => seating::counting_method(&self.party.table, self.layout, budget)?,
            },
            (Verb::Sample(_), _) => {
                "seat everybody at random until no rule is broken; and if that is slow, go by counts"
            }
            (Verb::Solve, false) => "a matching of guests to chairs",
            (Verb::Solve, true) => "a matching of guests to chairs; and if there is none, a search of the other orders",
            (_, false) => "fill one chair after another, with a matching to show that the rest can be filled",
            (_, true) => "a search; and if that is slow, find cycles in the maze of those who may be neighbours",
        };
        Ok(method.into())
    }

    fn count(&self, budget: &Budget) -> Outcome<Value> {
        if let Some(modulus) = self.plain_modulus() {
            return Ok(Value::integer(recurrence::remainder(&self.party.couples, self.layout, modulus, budget)?));
        }
        let count = seating::count(&self.party.table, self.layout, budget)?;
        Ok(Value::integer(if let Some(modulus) = &self.modulus { count % modulus } else { count }))
    }

    fn total(&self, budget: &Budget) -> Outcome<usize> {
        let table = &self.party.table;
        // With no rules, more couples only make more seatings, and twenty make too many for any list.
        if !table.has_rules() && table.couples > 20 {
            return Ok(usize::MAX);
        }
        Ok(usize::try_from(seating::count(table, self.layout, budget)?).unwrap_or(usize::MAX))
    }

    fn solve(&self, budget: &Budget) -> Outcome<Value> {
        let table = &self.party.table;
        Ok(Value::seating(table.clone(), self.layout, seating::solve(table, self.layout, budget)?))
    }

    fn list(&self, quantity: usize, budget: &Budget) -> Outcome<Vec<Value>> {
        self.values(seating::list(&self.party.table, self.layout, quantity, budget)?, budget)
    }

    fn sample(&self, quantity: usize, budget: &Budget) -> Outcome<Vec<Value>> {
        self.values(seating::sample(&self.party.table, self.layout, quantity, self.seed, budget)?, budget)
    }
}

impl Seatings<'_> {
    /// The modulus, if the remainder can be had without the count.
    fn plain_modulus(&self) -> Option<&UBig> {
        self.modulus.as_ref().filter(|_| !self.party.table.has_rules())
    }

    /// Refuses what is too large to try.
    fn admit(&self) -> Result<(), Diagnostic> {
        let Party { couples, table, .. } = &self.party;
        let most_couples = limits::LIST_ITEMS / 2;
        match (self.verb, self.plain_modulus()) {
            (Verb::Count, None) => admit_bits(menage::bits(table.couples as u64, self.layout))
                .map_err(|error| error.with_help("its remainder needs no memory: add `modulo 1000000007`")),
            (Verb::Count, Some(modulus)) if *modulus.min(couples) > recurrence::MOST_STEPS.into() => {
                Err(Diagnostic::limit(
                    "the number of couples and the modulus are both too large",
                    "10^18",
                    "for one of them",
                ))
            }
            (Verb::Count, _) => Ok(()),
            _ if table.couples > most_couples => {
                Err(Diagnostic::limit("there are too many to seat", most_couples, "couples"))
            }
            _ => Ok(()),
        }
    }

    fn values(&self, found: Vec<Seating>, budget: &Budget) -> Outcome<Vec<Value>> {
        let table = &self.party.table;
        // Writing out the names takes more than the seatings themselves.
        budget.reserve(found.len() * (5 + table.couples) * size_of::<Value>())?;
        Ok(found.into_iter().map(|seating| Value::seating(table.clone(), self.layout, Ok(seating))).collect())
    }
}

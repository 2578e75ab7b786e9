//! A party and a plan as values.

use std::fmt;
use std::sync::{Arc, OnceLock};

use compact_str::CompactString;

use super::fields::kept;
use super::{Object, Value};
use crate::base::budget::Budget;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::number::Number;
use crate::base::wording::{counted, series};
use crate::engine::party::{Found, Refusal};
use crate::model::party::{Guest, Party, Rule, Seat, WEIGHT_OF_ONE};

pub(crate) const PARTY_FIELDS: [&str; 2] = ["guests", "tables"];
pub(crate) const PLAN_FIELDS: [&str; 5] = ["found", "cost", "best", "broken", "seats"];
pub(crate) const SEAT_FIELDS: [&str; 4] = ["sitting", "table", "chair", "guest"];

#[derive(Debug)]
pub(crate) struct PlanValue {
    pub party: Arc<Party>,
    pub outcome: Result<Found, Refusal>,
    /// `.seats`, kept once made.
    seats: OnceLock<Value>,
}

/// Why there is no plan, in one sentence.
pub(crate) fn reason(party: &Party, Refusal { rules, words, .. }: &Refusal) -> String {
    let named = || series(rules.iter().map(|rule| format!("`{}`", party.in_words(rule))), "and");
    match (words, rules.len()) {
        (Some(words), 0) => words.clone(),
        (Some(words), _) => format!("{words}; that comes of {}", named()),
        (None, 1) => format!("{} cannot hold at these tables", named()),
        (None, 2) => format!("{} cannot both hold", named()),
        (None, _) => format!("{} cannot all hold", named()),
    }
}

/// With a label on each rule.
pub(crate) fn finding(code: Code, party: &Party, refusal: &Refusal) -> Diagnostic {
    let help = match (refusal.rules.len(), refusal.is_minimal) {
        (0, _) => "add a table, or more seats",
        (_, false) => "the search ran out of steps, so some of these may be innocent",
        (1, true) => "change it, or the tables",
        (_, true) => "without any one of them the others can hold; so change one",
    };
    let mut finding = Diagnostic::new(code, format!("there is no plan: {}", reason(party, refusal))).with_help(help);
    let spans = indexmap::IndexSet::<_>::from_iter(
        refusal.rules.iter().filter_map(|rule| rule.written.as_ref()).map(|(_, span)| *span),
    );
    for span in spans {
        finding = finding.at(span).with_label(span, "");
    }
    finding
}

impl PlanValue {
    pub fn found(&self) -> Result<&Found, Diagnostic> {
        self.outcome.as_ref().map_err(|refusal| finding(Code::NoneFound, &self.party, refusal))
    }

    /// The wishes that it does not meet.
    pub fn broken(&self) -> Vec<&Rule> {
        let Ok(Found { plan, .. }) = &self.outcome else { return Vec::new() };
        self.party.rules.iter().filter(|rule| self.party.breaches(rule, plan) > 0).collect()
    }

    /// A line for each wish that it does not meet, but for those of `keep`.
    pub fn unmet(&self) -> Vec<String> {
        let Ok(Found { plan, .. }) = &self.outcome else { return Vec::new() };
        let line = |rule: &Rule| match rule.demand.is_a_mix() {
            true => {
                format!("{}, by {}", rule.demand.words(), counted(self.party.breaches(rule, plan), "repeated meeting"))
            }
            false => self.party.in_words(rule),
        };
        self.broken().into_iter().filter(|rule| !rule.is_kept).map(line).collect()
    }

    /// A line for each guest who is not at the table that was to be kept.
    pub fn moves(&self) -> Vec<String> {
        let Ok(Found { plan, .. }) = &self.outcome else { return Vec::new() };
        let line = |&Rule { ref guests, table, .. }: &Rule| {
            let [from, to] = [table, plan[0][guests[0]].table].map(|table| self.party.tables[table].title());
            format!("{}, from {from} to {to}", self.party.name(guests[0]))
        };
        self.broken().into_iter().filter(|rule| rule.is_kept).map(line).collect()
    }

    pub fn cost(&self) -> Number {
        let cost = Number::integer(self.outcome.as_ref().map_or(0, |found| found.cost));
        cost.over(&Number::integer(WEIGHT_OF_ONE)).expect("a thousand is not 0")
    }

    /// Each sitting from 0, seat and guest, in that order.
    pub fn seats(&self) -> Vec<(usize, Seat, Guest)> {
        let sittings = self.outcome.iter().flat_map(|found| found.plan.iter().enumerate());
        let mut seats = Vec::from_iter(
            sittings
                .flat_map(|(sitting, seats)| seats.iter().zip(0..).map(move |(&seat, guest)| (sitting, seat, guest))),
        );
        seats.sort_unstable();
        seats
    }

    /// With the other columns of the guest list.
    pub fn records(&self, budget: &Budget) -> Result<Value, Diagnostic> {
        let party = &self.party;
        let names =
            Vec::from_iter(SEAT_FIELDS.map(CompactString::from).into_iter().chain(party.columns.iter().cloned()));
        let record = |(sitting, Seat { table, chair }, guest): (usize, Seat, Guest)| {
            let own = [
                Value::integer(sitting + 1),
                Value::text(&party.tables[table].name),
                Value::integer(chair + 1),
                Value::text(party.name(guest)),
            ];
            let details = party.guests[guest].details.iter().map(|detail| Value::text(detail));
            Value::record(
                names
                    .iter()
                    .cloned()
                    .zip(own.into_iter().chain(details).chain(std::iter::repeat(Value::text(""))))
                    .collect(),
            )
        };
        kept(&self.seats, || {
            budget
                .reserve(100 * names.len() * party.guests.len() * party.sittings)
                .map_err(|halt| halt.into_diagnostic())?;
            Value::list(self.seats().into_iter().map(record).collect::<Result<_, _>>()?)
        })
    }
}

impl Object for PlanValue {
    fn type_name(&self) -> &'static str {
        "plan"
    }

    /// It says no more than has been proved.
    fn write(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Ok(Found { cost, is_best, .. }) = self.outcome else { return f.write_str("no plan") };
        write!(f, "a plan for {}", size(&self.party))?;
        match (cost, is_best) {
            _ if !self.party.rules.iter().any(Rule::is_a_wish) => Ok(()),
            _ if self.party.rules.iter().any(|rule| rule.is_kept) => {
                let proof = if is_best { "" } else { "; one that is better has not been ruled out" };
                write!(f, ", which moves {}{proof}", counted(self.moves().len(), "guest"))
            }
            (0, _) => f.write_str(", at no cost"),
            (_, true) => write!(f, ", at a cost of {}; none costs less", self.cost()),
            (_, false) => write!(f, ", at a cost of {}; one that costs less has not been ruled out", self.cost()),
        }
    }

    fn weight(&self) -> usize {
        self.party.guests.len() * self.party.sittings
    }

    fn field_names(&self) -> &'static [&'static str] {
        &PLAN_FIELDS
    }

    fn field(&self, name: &str, budget: &Budget) -> Result<Value, Diagnostic> {
        if name == "found" {
            return Ok(Value::Boolean(self.outcome.is_ok()));
        }
        let found = self.found()?;
        match name {
            "cost" => Ok(Value::Number(self.cost())),
            "best" => Ok(Value::Boolean(found.is_best)),
            "broken" => {
                Value::list(self.broken().into_iter().map(|rule| Value::text(&self.party.in_words(rule))).collect())
            }
            _ => self.records(budget),
        }
    }

    fn is_drawable(&self) -> bool {
        true
    }
}

impl fmt::Display for PlanValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write(f)
    }
}

/// As in "90 guests at 12 tables".
pub(crate) fn size(party: &Party) -> String {
    let sittings = if party.sittings > 1 { format!(", in {} sittings", party.sittings) } else { String::new() };
    format!("{} at {}{sittings}", counted(party.guests.len(), "guest"), counted(party.tables.len(), "table"))
}

impl Object for Party {
    fn type_name(&self) -> &'static str {
        "party"
    }

    fn write(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rules = self.strict_rules().count();
        let wishes = self.rules.len() - rules;
        write!(
            f,
            "a party of {}, with {} and {wishes} {}",
            size(self),
            counted(rules, "rule"),
            if wishes == 1 { "wish" } else { "wishes" }
        )
    }

    fn weight(&self) -> usize {
        self.guests.len() + self.rules.len()
    }

    fn field_names(&self) -> &'static [&'static str] {
        &PARTY_FIELDS
    }

    fn field(&self, name: &str, budget: &Budget) -> Result<Value, Diagnostic> {
        match name {
            "guests" => super::fields::names(self.guests.len(), self.guests.keys().cloned(), budget),
            _ => super::fields::names(self.tables.len(), self.tables.iter().map(|table| table.name.clone()), budget),
        }
    }
}

impl Value {
    pub fn plan(party: Arc<Party>, outcome: Result<Found, Refusal>) -> Value {
        Value::Plan(Arc::new(PlanValue { party, outcome, seats: OnceLock::new() }))
    }

    pub fn as_party(&self) -> Result<&Arc<Party>, Diagnostic> {
        match self {
            Value::Party(party) => Ok(party),
            _ => Err(self
                .is_not("a party")
                .with_help("for a guest list, write `load(\"guests.csv\", format: \"guests\")`")),
        }
    }
}

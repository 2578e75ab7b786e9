//! Seating a party.
//!
//! A local search finds plans: `tables` puts whole groups at tables, and `chairs` puts each table in order. `schedule`
//! is for sittings that leave no slack. Proofs come from `plain` reasons, and from clause learning in `exact`.

mod chairs;
mod conflict;
mod cost;
mod count;
mod exact;
mod listing;
mod plain;
mod schedule;
mod search;
mod tables;

pub use conflict::Refusal;
pub use count::count;
pub use listing::list;

use crate::base::budget::{Budget, Halt};
use crate::base::random::Dice;
use crate::model::party::{Demand, Party, Plan, Rule, Table};
use exact::Verdict;

pub enum Outcome {
    Found(Found),
    Impossible(Refusal),
    /// The rations ran out with neither a plan nor a proof.
    Undecided,
}

#[derive(Clone, Debug)]
pub struct Found {
    pub plan: Plan,
    pub cost: u128,
    /// Whether it is proved that no plan costs less.
    pub is_best: bool,
}

impl Found {
    /// `None` if the plan breaks a rule. Every plan that is given out has come through here.
    fn checked(party: &Party, plan: Plan) -> Option<Found> {
        party.cost(&plan).map(|cost| Found { plan, cost, is_best: cost == plain::least_cost(party) })
    }
}

/// The rations are `effort` times the usual ones.
pub fn solve(party: &Party, seed: u64, effort: u64, budget: &Budget) -> Result<Outcome, Halt> {
    super::require_whole_build()?;
    if party.sittings > 1 && !party.mixes() {
        let outcome = solve(&Party { sittings: 1, ..party.clone() }, seed, effort, budget)?;
        let Outcome::Found(Found { plan, is_best, .. }) = outcome else { return Ok(outcome) };
        let repeated = Found::checked(party, vec![plan[0].clone(); party.sittings]);
        return Ok(repeated.map_or(Outcome::Undecided, |found| Outcome::Found(Found { is_best, ..found })));
    }
    let dice = &mut Dice::new(seed);
    let granted = party.rules.iter().filter(|rule| rule.weight != Some(0));
    let granted = party.with_rules(granted.map(|rule| Rule { weight: None, ..rule.clone() }).collect());
    let has_wishes = party.rules.iter().any(Rule::is_a_wish);
    if has_wishes
        && plain::objection(&granted).is_none()
        && let Some(plan) = search::keeping_rules(&granted, effort, true, dice, budget)?.plan()
        && let Some(found) = Found::checked(party, plan).filter(|found| found.is_best)
    {
        return Ok(Outcome::Found(found));
    }
    let first = match keeping_rules(party, effort, dice, budget)? {
        Outcome::Found(found) if !found.is_best => found,
        outcome => return Ok(outcome),
    };
    let best = search::least_cost(party, first, effort, dice, budget)?;
    exact::proved_near(party, best, effort * exact::RATION, dice, budget).map(Outcome::Found)
}

/// Why a party has no plan, if that is soon found.
pub fn refusal(party: &Party, budget: &Budget) -> Result<Option<Refusal>, Halt> {
    super::require_whole_build()?;
    let outcome = keeping_rules(party, 1, &mut Dice::new(1), budget)?;
    Ok(if let Outcome::Impossible(refusal) = outcome { Some(refusal) } else { None })
}

/// Why a party that has no tables yet can have no plan, whatever they will be.
pub fn refusal_at_any_tables(party: &Party, budget: &Budget) -> Result<Option<Refusal>, Halt> {
    super::require_whole_build()?;
    let mut party = party.without_wishes();
    let mut names = indexmap::IndexSet::new();
    for rule in party.rules.iter_mut().filter(|rule| rule.demand == Demand::Seat) {
        rule.table = names.insert_full(Table::loose_name(&rule.table_name)).0;
    }
    let table = |name: String| Table { name: name.into(), seats: party.guests.len(), is_straight: false };
    party.tables = Vec::from_iter(names.into_iter().chain([String::new(), String::new()]).map(table)).into();
    plain::objection(&party).map(|_| conflict::narrowed(party, budget)).transpose()
}

/// Any plan, whatever it costs.
fn keeping_rules(party: &Party, effort: u64, dice: &mut Dice, budget: &Budget) -> Result<Outcome, Halt> {
    let strict = party.without_wishes();
    if plain::objection(&strict).is_some() {
        return conflict::narrowed(strict, budget).map(Outcome::Impossible);
    }
    let found = |plan| Found::checked(party, plan).map_or(Outcome::Undecided, Outcome::Found);
    let troubled = match search::keeping_rules(&strict, effort, false, dice, budget)? {
        search::Attempt::Plan(plan) => return Ok(found(plan)),
        search::Attempt::Refuted(part) => return conflict::narrowed(part, budget).map(Outcome::Impossible),
        search::Attempt::Failed(troubled) => troubled,
    };
    Ok(match exact::decide_near(&strict, &troubled, None, effort * exact::RATION, dice, budget)? {
        Verdict::Plan(plan) => found(plan),
        Verdict::None(part) => Outcome::Impossible(conflict::narrowed(part, budget)?),
        Verdict::Unknown if count::is_none(&strict, effort * exact::RATION, budget)? == Some(true) => {
            Outcome::Impossible(conflict::narrowed(strict, budget)?)
        }
        Verdict::Unknown => Outcome::Undecided,
    })
}

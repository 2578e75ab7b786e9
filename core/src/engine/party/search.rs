//! The local searches in turn, each within a ration of steps.

use super::exact::{self, Verdict};
use super::tables::Tables;
use super::{Found, chairs, plain, schedule};
use crate::base::budget::{Budget, Halt, unless_spent};
use crate::base::random::Dice;
use crate::model::party::{Guest, Party, Plan, Rule, pairs};

pub(super) enum Attempt {
    Plan(Plan),
    /// This part of the rules has no plan.
    Refuted(Party),
    /// These had a part in the rules that were still broken.
    Failed(Vec<Guest>),
}

impl Attempt {
    pub fn plan(self) -> Option<Plan> {
        if let Attempt::Plan(plan) = self { Some(plan) } else { None }
    }
}

/// In steps, for each seat: the first try to keep the rules, and all the annealing for wishes.
const FIRST_TRY: u64 = 20_000;
const FOR_WISHES: u64 = 3_000_000;
/// A large room gets no more than one of so many seats.
const MOST_SEATS: u64 = 300;

fn seats(party: &Party) -> u64 {
    (party.guests.len() * party.sittings).max(10) as u64
}

/// For a party with no wishes and no plain objection. Each round begins afresh, with twice the steps. One that
/// `is_a_long_shot` gets fewer rounds.
pub(super) fn keeping_rules(
    party: &Party,
    effort: u64,
    is_a_long_shot: bool,
    dice: &mut Dice,
    budget: &Budget,
) -> Result<Attempt, Halt> {
    const LARGEST_RATION: u64 = 400_000_000;
    budget
        .announce("a search for a plan that keeps the rules\nfewer rules or a spare chair would make it easier".into());
    let mut troubled = Vec::new();
    let mut ration = (FIRST_TRY * seats(party)).min(LARGEST_RATION);
    for _ in 0..effort.next_power_of_two().ilog2() + if is_a_long_shot { 5 } else { 7 } {
        troubled = match unless_spent(attempt(party, ration, dice, budget))? {
            Some(Ok(plan)) => return Ok(Attempt::Plan(plan)),
            Some(Err(troubled)) => troubled,
            None => troubled,
        };
        if let Some(plan) = schedule::find(party, 4 * ration, dice, budget)? {
            return Ok(Attempt::Plan(plan));
        }
        match exact::decide_near(party, &troubled, None, ration / 2, dice, budget)? {
            Verdict::Plan(plan) => return Ok(Attempt::Plan(plan)),
            Verdict::None(part) => return Ok(Attempt::Refuted(part)),
            Verdict::Unknown => ration = (2 * ration).min(LARGEST_RATION.saturating_mul(effort)),
        }
    }
    Ok(Attempt::Failed(troubled))
}

pub(super) fn is_soon_seated(party: &Party, dice: &mut Dice, budget: &Budget) -> Result<bool, Halt> {
    Ok(unless_spent(attempt(party, FIRST_TRY * seats(party), dice, budget))?.is_some_and(|outcome| outcome.is_ok()))
}

fn attempt(party: &Party, ration: u64, dice: &mut Dice, budget: &Budget) -> Result<Result<Plan, Vec<Guest>>, Halt> {
    let mut tables = Tables::new(party, dice, budget)?;
    // The search stops at `ration` from the end, so that it is never cut off in the middle of a move.
    let meter = &mut budget.rationed(2 * ration);
    loop {
        tables.repair(ration, dice, meter)?;
        if tables.cost().rules > 0 {
            return Ok(Err(tables.troubled_guests()));
        }
        let plan = seated(party, &mut tables, dice, budget)?;
        let faults = faults(party, &plan);
        if faults.is_empty() && party.cost(&plan).is_some() {
            return Ok(Ok(plan));
        }
        meter.tick(2000 * seats(party) as usize)?;
        if faults.is_empty() || meter.left() <= ration {
            return Ok(Err(faults.into_iter().flat_map(|(_, pair)| pair).collect()));
        }
        for (sitting, pair) in faults {
            tables.shun_company(sitting, pair, dice);
        }
    }
}

fn seated(party: &Party, tables: &mut Tables, dice: &mut Dice, budget: &Budget) -> Result<Plan, Halt> {
    let meter = &mut budget.meter();
    tables.tidy(dice, meter)?;
    chairs::arrange(party, &tables.of_guests(), dice, meter)
}

/// Each sitting and pair that breaks a `beside` or an `apart`.
fn faults(party: &Party, plan: &Plan) -> Vec<(usize, [Guest; 2])> {
    let mut found = Vec::new();
    for (sitting, seats) in plan.iter().enumerate() {
        for Rule { demand, guests, .. } in party.strict_rules().filter(|rule| rule.demand.is_about_chairs()) {
            let is_broken =
                |pair: &[Guest; 2]| party.meet(*demand, pair.map(|guest| seats[guest])) != demand.attracts();
            found.extend(pairs(guests).filter(is_broken).map(|pair| (sitting, pair)));
        }
    }
    found
}

/// Anneals several times over, briefly at first, and gives the best plan of all.
pub(super) fn least_cost(
    party: &Party,
    mut best: Found,
    effort: u64,
    dice: &mut Dice,
    budget: &Budget,
) -> Result<Found, Halt> {
    /// As fractions of the whole ration.
    const RUNS: [u64; 8] = [64, 16, 8, 8, 8, 8, 4, 4];
    budget.announce("annealing, for the wishes\n`effort` says how long it goes on".into());
    let least = i64::try_from(plain::least_cost(party)).unwrap_or(0);
    let whole = FOR_WISHES * seats(party).min(MOST_SEATS) * seats(party).min(60) / 60;
    // More effort goes half to longer runs, and half to more of them.
    let longer = effort.isqrt();
    for (run, fraction) in RUNS.into_iter().cycle().take(RUNS.len() * effort.div_ceil(longer) as usize).enumerate() {
        let ration = whole / fraction * longer;
        let mut tables = Tables::new(party, dice, budget)?;
        tables.repair(ration, dice, &mut budget.rationed(ration + ration / 4))?;
        unless_spent(tables.grant_wishes(least, dice, &mut budget.rationed(ration)))?;
        if tables.cost().rules == 0
            && let Some(found) = Found::checked(party, seated(party, &mut tables, dice, budget)?)
            && (found.cost < best.cost || found.cost == best.cost && run == 0)
        {
            best = found;
        }
        if run == 0 && !best.is_best {
            best = exact::proved_near(party, best, ration, dice, budget)?;
        }
        if best.is_best {
            break;
        }
    }
    Ok(best)
}

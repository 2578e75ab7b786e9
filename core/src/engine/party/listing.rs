//! The plans one by one.

use indexmap::IndexSet;

use super::{Found, Outcome};
use crate::base::budget::{Budget, Halt, Meter, unless_spent};
use crate::model::party::{Demand, Guest, Party, Plan, Seat};

/// Up to so many different plans, whatever they cost. If going through them in order is slow, the search finds some.
pub fn list(party: &Party, quantity: usize, budget: &Budget) -> Result<Vec<Found>, Halt> {
    crate::engine::require_whole_build()?;
    let strict = party.without_wishes();
    let size = party.guests.len() * party.sittings;
    let mut ration = 5_000_000u64.saturating_add((200 * size as u64).saturating_mul(quantity as u64));
    let mut seeds = 1..;
    let mut plans = IndexSet::<Plan>::new();
    let mut add = |plan: Plan| {
        budget.reserve(4 * size * size_of::<Seat>())?;
        plans.insert(turned_to_the_first(party, plan));
        Ok(plans.len() < quantity)
    };
    'rounds: while unless_spent(each_plan(&strict, &mut budget.rationed(ration), |plan| add(plan.clone())))?.is_none() {
        for seed in seeds.by_ref().take(quantity.min(100)) {
            match super::solve(&strict, seed, 1, budget)? {
                Outcome::Found(found) if add(found.plan.clone())? => {}
                Outcome::Undecided => break,
                _ => break 'rounds,
            }
        }
        ration = ration.saturating_mul(4);
    }
    Ok(plans.into_iter().take(quantity).filter_map(|plan| Found::checked(party, plan)).collect())
}

/// So that plans which differ only in how a round table is turned are equal.
fn turned_to_the_first(party: &Party, mut plan: Plan) -> Plan {
    for seats in &mut plan {
        let mut first_chairs = vec![None; party.tables.len()];
        for seat in seats.iter_mut().filter(|seat| !party.tables[seat.table].is_straight) {
            let seats = party.tables[seat.table].seats;
            seat.chair = (seat.chair + seats - *first_chairs[seat.table].get_or_insert(seat.chair)) % seats;
        }
    }
    plan
}

/// Hands each plan of a party with no wishes to `take`, until that says no. The first guest at a round table has its
/// first chair.
pub(super) fn each_plan(
    party: &Party,
    meter: &mut Meter,
    mut take: impl FnMut(&Plan) -> Result<bool, Halt>,
) -> Result<(), Halt> {
    if super::plain::objection(party).is_some() {
        return Ok(());
    }
    let guests = party.guests.len();
    let chairs = party.seats();
    let mut rules_of = vec![Vec::new(); guests];
    for rule in &party.rules {
        for &guest in &rule.guests {
            rules_of[guest].push(rule);
        }
    }
    let mixes = party.mixes_with_excuses();
    let may_sit = |plan: &Plan, sitting: usize, guest: Guest| {
        let meet =
            |demand, sitting: usize, other: Guest| party.meet(demand, [guest, other].map(|it| plan[sitting][it]));
        let keeps = |rule: &&crate::model::party::Rule| match rule.demand {
            Demand::Seat => plan[sitting][guest].table == rule.table,
            demand => {
                rule.guests.iter().all(|&other| other >= guest || meet(demand, sitting, other) == demand.attracts())
            }
        };
        rules_of[guest].iter().all(keeps)
            && mixes.iter().all(|(mix, is_excused)| {
                let mut met = (0..guest).filter(|&other| meet(*mix, sitting, other) && !is_excused([guest, other]));
                met.all(|other| (0..sitting).all(|earlier| !meet(*mix, earlier, other)))
            })
    };
    let mut plan = vec![vec![Seat::default(); guests]; party.sittings];
    let mut is_taken = vec![vec![false; chairs.len()]; party.sittings];
    // The chair of each guest who has one, sitting after sitting.
    let mut taken: Vec<usize> = Vec::new();
    let mut next = 0;
    loop {
        let is_whole = taken.len() == guests * party.sittings;
        if is_whole && !take(&plan)? {
            return Ok(());
        }
        if is_whole || next == chairs.len() {
            let Some(last) = taken.pop() else { return Ok(()) };
            is_taken[taken.len() / guests][last] = false;
            next = last + 1;
            continue;
        }
        let (sitting, guest) = (taken.len() / guests, taken.len() % guests);
        meter.tick(2 + rules_of[guest].len() + mixes.len() * guest)?;
        let seat = chairs[next];
        plan[sitting][guest] = seat;
        let is_in_turn =
            seat.chair == 0 || party.tables[seat.table].is_straight || is_taken[sitting][next - seat.chair];
        if is_in_turn && !is_taken[sitting][next] && may_sit(&plan, sitting, guest) {
            is_taken[sitting][next] = true;
            taken.push(std::mem::take(&mut next));
        } else {
            next += 1;
        }
    }
}

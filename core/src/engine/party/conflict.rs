//! Rules that leave a party with no plan, of which none can be left out.

use super::plain::{self, Objection};
use super::{count, exact, search};
use crate::base::budget::{Budget, Halt};
use crate::base::random::Dice;
use crate::model::maze::NameMap;
use crate::model::party::{Card, Party, Rule};

#[derive(Clone, Debug)]
pub struct Refusal {
    /// There are none if there are too few chairs.
    pub rules: Vec<Rule>,
    /// What they come to, where that takes some arithmetic.
    pub words: Option<String>,
    /// Whether the rations were enough to prove that none can be left out.
    pub is_minimal: bool,
}

/// For a party that has no plan and no wishes.
pub(super) fn narrowed(party: Party, budget: &Budget) -> Result<Refusal, Halt> {
    /// For all the proofs together.
    const RATION: u64 = 20 * exact::RATION;
    let meter = &mut budget.meter();
    let party = Party { whole: Some(party.clone().into()), ..party };
    let (party, _) = without_the_needless(party, |part| {
        meter.tick(30 * (part.guests.len() + part.rules.len()))?;
        Ok(plain::objection(part).map(|_| true))
    })?;
    let last_step = budget.steps_spent() + RATION;
    let (party, is_minimal) = without_the_needless(party, |part| {
        if budget.steps_spent() > last_step { Ok(None) } else { is_impossible(part, budget) }
    })?;
    let words = if let Some(Objection::Words(words)) = plain::objection(&party) { Some(words) } else { None };
    Ok(Refusal { rules: party.rules, words, is_minimal })
}

fn is_impossible(party: &Party, budget: &Budget) -> Result<Option<bool>, Halt> {
    const RATION: u64 = exact::RATION / 8;
    if plain::objection(party).is_some() {
        return Ok(Some(true));
    }
    let party = &without_bystanders(party);
    if search::is_soon_seated(party, &mut Dice::new(1), budget)? {
        return Ok(Some(false));
    }
    match exact::decide(party, None, RATION, budget)? {
        Some(plan) => Ok(Some(plan.is_none())),
        None => count::is_none(party, RATION, budget),
    }
}

/// Those whom no rule names can take any chairs that are left.
fn without_bystanders(party: &Party) -> Party {
    if party.mixes() {
        return party.clone();
    }
    let mut guests = NameMap::default();
    let mut rules = party.rules.clone();
    for guest in rules.iter_mut().flat_map(|rule| &mut rule.guests) {
        *guest = guests.insert_full(party.name(*guest).into(), Card::default()).0;
    }
    Party { guests: guests.into(), tables: party.tables.clone(), sittings: 1, rules, ..Party::default() }
}

/// Leaves out long runs of rules, and then shorter ones. Also gives whether each that is left is known to be needed.
fn without_the_needless(
    mut party: Party,
    mut is_impossible: impl FnMut(&Party) -> Result<Option<bool>, Halt>,
) -> Result<(Party, bool), Halt> {
    let mut run = party.rules.len();
    loop {
        run = run.div_ceil(2).max(1);
        let mut are_needed = true;
        let mut kept = 0;
        while kept < party.rules.len() {
            let others =
                party.with_rules([&party.rules[..kept], party.rules.get(kept + run..).unwrap_or_default()].concat());
            match is_impossible(&others)? {
                Some(true) => party = others,
                verdict => {
                    are_needed &= verdict.is_some();
                    kept += run;
                }
            }
        }
        if run == 1 {
            return Ok((party, are_needed));
        }
    }
}

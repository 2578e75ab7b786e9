//! The plans of a party whose sittings must mix. It goes through those of one sitting, so it suits only a few guests.

use dashu_int::UBig;
use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use crate::base::budget::{Halt, Meter};
use crate::engine::party::listing::each_plan;
use crate::model::party::Party;

/// The meetings of a sitting that may not come again, and how many sittings have just those.
type Kind = (FixedBitSet, u64);

pub(super) fn count(party: &Party, meter: &mut Meter) -> Result<UBig, Halt> {
    let guests = party.guests.len();
    let budget = meter.budget;
    let mixes = party.mixes_with_excuses();
    let mut kinds = FxHashMap::<FixedBitSet, u64>::default();
    let mut for_meetings = budget.rationed(meter.left());
    each_plan(&Party { sittings: 1, ..party.clone() }, meter, |plan| {
        let mut meetings = FixedBitSet::with_capacity(mixes.len() * guests * guests);
        for_meetings.tick(50 * guests + meetings.len() / 8)?;
        for (index, (mix, is_excused)) in mixes.iter().enumerate() {
            let own = party.meetings(*mix, &plan[0]).into_iter().filter(|&pair| !is_excused(pair));
            meetings.extend(own.map(|[one, other]| (index * guests + one) * guests + other));
        }
        *kinds.entry(meetings).or_default() += 1;
        Ok(true)
    })?;
    // A sitting with no such meetings may come any number of times. Each of the others comes once, in any order.
    let idle = UBig::from(kinds.remove(&FixedBitSet::with_capacity(mixes.len() * guests * guests)).unwrap_or(0));
    let mut by_size = vec![UBig::ZERO; party.sittings + 1];
    let kinds = Vec::from_iter(kinds);
    choose(&Vec::from_iter(&kinds), &UBig::ONE, &mut by_size, idle.is_zero(), meter)?;
    let mut orders = UBig::ONE;
    let mut total = UBig::ZERO;
    for (size, ways) in by_size.iter().enumerate() {
        total += ways * &orders * idle.pow(party.sittings - size);
        orders *= party.sittings - size;
    }
    Ok(total)
}

/// Adds the sets of kinds that share no meeting to `by_size`. If they `must_fill` it, only its last entry is right.
fn choose(kinds: &[&Kind], ways: &UBig, by_size: &mut [UBig], must_fill: bool, meter: &mut Meter) -> Result<(), Halt> {
    let Some((own, larger)) = by_size.split_first_mut() else { return Ok(()) };
    *own += ways;
    if let [last] = larger {
        *last += ways * kinds.iter().map(|(_, sittings)| sittings).sum::<u64>();
    }
    if larger.len() <= 1 || must_fill && kinds.len() < larger.len() {
        return Ok(());
    }
    for (index, (meetings, sittings)) in kinds.iter().enumerate() {
        meter.tick(20 + 2 * index)?;
        let others = Vec::from_iter(kinds[..index].iter().copied().filter(|(own, _)| own.is_disjoint(meetings)));
        choose(&others, &(ways * sittings), larger, must_fill, meter)?;
    }
    Ok(())
}

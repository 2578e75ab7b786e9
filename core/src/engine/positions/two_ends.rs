//! A search from both ends, where every move can be undone.

use super::front::Front;
use super::{Aim, Found, Metric, Space, Store};
use crate::base::number::Length;
use crate::model::maze::PlaceId;

pub(super) fn meet<'t, S: Space>(
    space: &mut S,
    forward: &mut Front<'t>,
    targets: &Store,
    aim: Aim,
) -> Result<Found, S::Error> {
    let Front { task, budget, .. } = *forward;
    let mut backward = Front::new(task, Some(aim), budget);
    backward.begin(space, targets)?;
    let mut fronts = [forward, &mut backward];
    let least_move = if task.metric == Metric::Steps { Length::ONE } else { Length::ZERO };
    let mut best = Length::ENDLESS;
    let mut side = 1;
    let is_cut = loop {
        best = meetings(&fronts, side, fronts[side].improved.iter().copied()).map(|(_, way)| way).fold(best, Ord::min);
        let (Some(one), Some(other)) = (fronts[0].level(), fronts[1].level()) else {
            break fronts.iter().all(|front| front.level().is_some() || front.is_cut);
        };
        // A way on which the two have not met has a move between two places that wait.
        let unmet = one + least_move + other;
        if unmet > best.min(task.most) || unmet == best && aim != Aim::BestWays {
            break true;
        }
        side = usize::from(fronts[1].store.len() < fronts[0].store.len());
        fronts[side].advance(space)?;
    };
    if best == Length::ENDLESS || best > task.most {
        return Ok(if is_cut || best != Length::ENDLESS { Found::TooFar } else { Found::NoWay });
    }
    let best_meetings = meetings(&fronts, 0, 0..fronts[0].store.len() as PlaceId).filter(|&(_, way)| way == best);
    let middles = Vec::from_iter(best_meetings.take(if aim == Aim::BestWays { usize::MAX } else { 1 }));
    let mut positions = Store::default();
    for (side, front) in fronts.iter_mut().enumerate() {
        let mut places = front.ways_to(&Vec::from_iter(middles.iter().map(|(places, _)| places[side])))?;
        positions.copy(&front.store, places.iter().copied(), budget)?;
        // Only expanding a place shows that its last move can be undone.
        places.retain(|&place| !front.expanded[place as usize]);
        front.expand(space, &places)?;
    }
    Ok(Found::Ways { positions, has_all: aim == Aim::BestWays })
}

/// For each of one side's places that the other has too: its numbers on that side and the other, and the length of the
/// way through it.
fn meetings(
    fronts: &[&mut Front; 2],
    side: usize,
    places: impl Iterator<Item = PlaceId>,
) -> impl Iterator<Item = ([PlaceId; 2], Length)> {
    let (own, other) = (&*fronts[side], &*fronts[1 - side]);
    let mut scratch = Vec::new();
    places.filter_map(move |place| {
        let same = other.store.find(own.store.get(place, &mut scratch))?;
        Some(([place, same], own.so_far(place) + other.so_far(same)))
    })
}

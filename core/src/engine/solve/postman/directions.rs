//! The postman where passages are one-way: a cheapest flow says how often to repeat each.
//!
//! A flow can also turn a two-way passage round, but it may then take it as walked half in each direction, which no
//! walker can do. Each such passage is tried both ways, by branch and bound. With no two-way passage, one flow is all.
//! A linear program gives a better bound, and says which directions to try.

use super::cuts::Program;
use crate::base::budget::{Budget, Halt, Meter};
use crate::base::number::Length;
use crate::base::sets::members;
use crate::engine::solve::flow::{Network, UNLIMITED};
use crate::model::maze::{Passage, PassageId, PlaceId};
use crate::model::query::Query;

/// The start, and every crossing as a one-way passage, with the passage that it is of.
type Crossings = (PlaceId, Vec<(PassageId, Passage)>);

/// A flow's answer: for each passage, how often it is crossed forwards and backwards.
struct Relaxed {
    start: PlaceId,
    crossings: Vec<[i64; 2]>,
}

/// Stops as soon as it has a walk as short as `at_least`.
pub(super) fn cheapest(query: &Query, at_least: Length, budget: &Budget) -> Result<Option<Crossings>, Halt> {
    let passages: Vec<(PassageId, Passage)> = query.graph.passages().collect();
    let length_of = |crossings: &[[i64; 2]], if_undecided: u64| {
        let times = |&[forwards, backwards]: &[i64; 2]| {
            Some((forwards + backwards) as u64).filter(|&times| times > 0).unwrap_or(if_undecided)
        };
        passages
            .iter()
            .zip(crossings)
            .map(|((_, passage), crossings)| passage.length.times(times(crossings)))
            .sum::<Length>()
    };
    let (mut meter, mut program) = (budget.meter(), Program::new(query, &passages));
    let mut best: Option<(Length, Relaxed)> = None;
    // Each entry says, for the passages decided so far, whether they must be crossed backwards at least once, or
    // forwards.
    let mut pending: Vec<Vec<(usize, bool)>> = vec![Vec::new()];
    while let Some(decided) = pending.pop().filter(|_| best.as_ref().is_none_or(|&(length, _)| length > at_least)) {
        let Some(relaxed) = relaxed(query, &passages, &decided, &mut meter)? else { continue };
        let (least, real) = (length_of(&relaxed.crossings, 1), length_of(&relaxed.crossings, 2));
        let mut undecided = (0..passages.len())
            .filter(|&index| relaxed.crossings[index] == [0, 0])
            .max_by_key(|&index| passages[index].1.length);
        let mut shortest = keep_better(&mut best, real, relaxed);
        let mut least = least;
        if let Some(program) = program.as_mut().filter(|_| least < shortest)
            && let Some(advice) = program.advise(&decided, shortest, &mut meter)?
        {
            least = least.max(advice.at_least);
            let two_way = (0..passages.len()).filter(|&index| !passages[index].1.one_way);
            let likelier: Vec<_> =
                two_way.map(|index| (index, advice.crossings[index][1] > advice.crossings[index][0])).collect();
            if let Some(walk) = self::relaxed(query, &passages, &likelier, &mut meter)? {
                shortest = keep_better(&mut best, length_of(&walk.crossings, 2), walk);
            }
            let doubt = |index: usize| advice.doubt(index) * (1.0 + passages[index].1.length.0 as f64);
            let doubtful =
                (0..passages.len()).filter(|&index| doubt(index) > 0.0 && decided.iter().all(|done| done.0 != index));
            undecided = doubtful.max_by(|&a, &b| doubt(a).total_cmp(&doubt(b))).or(undecided);
        }
        if let Some(index) = undecided.filter(|_| least < shortest) {
            pending.extend([true, false].map(|backwards| [&decided[..], &[(index, backwards)]].concat()));
        }
    }
    Ok(best.map(|(_, Relaxed { start, crossings })| {
        let each = passages.iter().zip(crossings).flat_map(|(&(id, passage), crossings)| {
            let [forwards, backwards] =
                if crossings == [0, 0] { [1, 1] } else { crossings.map(|times| times as usize) };
            let directed = |from, to| (id, Passage { from, to, one_way: true, ..passage });
            std::iter::repeat_n(directed(passage.from, passage.to), forwards)
                .chain(std::iter::repeat_n(directed(passage.to, passage.from), backwards))
        });
        (start, each.collect())
    }))
}

/// Gives the length of the one that it keeps.
fn keep_better(best: &mut Option<(Length, Relaxed)>, length: Length, found: Relaxed) -> Length {
    best.take_if(|(least, _)| length < *least);
    best.get_or_insert((length, found)).0
}

fn relaxed(
    query: &Query,
    passages: &[(PassageId, Passage)],
    decided: &[(usize, bool)],
    meter: &mut Meter,
) -> Result<Option<Relaxed>, Halt> {
    let (source, sink) = (query.graph.place_count() as u32, query.graph.place_count() as u32 + 1);
    let mut network = Network::new(sink as usize + 1);
    (network.surplus[source as usize], network.surplus[sink as usize]) = (1, -1);
    let starts: Vec<(PlaceId, usize)> =
        members(&query.from).map(|start| (start, network.add(source, start, 1, Length::ZERO))).collect();
    for goal in members(&query.to) {
        network.add(goal, sink, 1, Length::ZERO);
    }
    let mut directions: Vec<Option<bool>> =
        passages.iter().map(|(_, each)| (each.one_way || each.from == each.to).then_some(false)).collect();
    decided.iter().for_each(|&(index, backwards)| directions[index] = Some(backwards));
    let mut arcs = Vec::new();
    for (&(_, Passage { from, to, one_way, length }), &direction) in passages.iter().zip(&directions) {
        let (left, reached) = if direction == Some(true) { (to, from) } else { (from, to) };
        network.surplus[left as usize] -= 1;
        network.surplus[reached as usize] += 1;
        let backwards = (!one_way).then(|| network.add(to, from, UNLIMITED, length));
        let turning = direction.is_none().then(|| network.add(to, from, 2, Length::ZERO));
        arcs.push([Some(network.add(from, to, UNLIMITED, length)), backwards, turning]);
    }
    meter.tick(20 * passages.len())?;
    if !network.balance(meter)? {
        return Ok(None);
    }
    let crossings = arcs.into_iter().zip(directions).map(|(arcs, direction)| {
        let [forwards, backwards, turned] = arcs.map(|arc| arc.map_or(0, |arc| network.flow(arc)));
        let net = 1 + forwards - backwards - turned;
        direction.map_or([net.max(0), (-net).max(0)], |is_back| {
            [forwards + i64::from(!is_back), backwards + i64::from(is_back)]
        })
    });
    let start = starts.iter().find(|&&(_, arc)| network.flow(arc) > 0).map(|&(start, _)| start);
    Ok(start.map(|start| Relaxed { start, crossings: crossings.collect() }))
}

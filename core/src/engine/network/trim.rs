//! Drops from a question whatever no answer can use. The answers stay exactly the same.

use crate::model::needs::needs;
use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::blocks::{Blocks, is_isthmus};
use super::branching::ends_past_the_stops;
use super::needed::beside_needed_passages;
use crate::base::budget::{Budget, Halt};
use crate::base::number::Length;
use crate::base::sets::{members, set_of};
use crate::model::distances::{Direction, Distances, Measure, reachable};
use crate::model::maze::{Graph, Passage, PassageId, PassageList, PlaceId};
use crate::model::query::{ANY_LENGTH, ANY_STEPS, Bounds, Kind, Query};

/// [`trim`], in time for the part of the maze that the bounds allow, and with the bounds drawn in as far as parity
/// shows.
pub fn shrink(query: &Query, budget: &Budget) -> Result<Query, Halt> {
    let near = super::nearby::within_bounds(query, query.graph.place_count() / 16, budget)?;
    let mut query = trim(near.as_ref().unwrap_or(query), budget)?;
    if super::crossing::crossing_pairs(&query, budget)?.is_some() {
        return Ok(query.nothing());
    }
    let given = (query.steps, query.length);
    if query.needs_only(needs![KINDS, USUAL_CLAUSES, SPELLING, TURNS, JOINING, RULES]) {
        super::period::round_bounds(&mut query, budget)?;
    }
    if given == (query.steps, query.length) { Ok(query) } else { trim(&query, budget) }
}

pub fn trim(query: &Query, budget: &Budget) -> Result<Query, Halt> {
    let mut query = query.clone();
    if !query.needs_only(needs![KINDS, USUAL_CLAUSES, SPELLING, TURNS, JOINING, RULES]) {
        return Ok(query);
    }
    for stage in [
        without_plain_rules,
        beside_needed_passages,
        within_reach,
        ends_past_the_stops,
        without_dead_ends,
        within_bounds,
        within_blocks,
    ] {
        tidy_bounds(&mut query);
        if query.is_hopeless() {
            return Ok(query.nothing());
        }
        query = stage(query, budget)?;
    }
    tidy_bounds(&mut query);
    let is_tour = matches!(query.kind, Kind::Routes | Kind::Cycles) && query.is_via_all();
    let is_hopeless = query.is_hopeless() || is_tour && super::colours::forbidding_tour(&query, budget)?.is_some();
    Ok(if is_hopeless { query.nothing() } else { query })
}

pub(super) fn keeping(
    query: Query,
    places: &FixedBitSet,
    passage: impl Fn(PassageId, &Passage) -> bool,
    budget: &Budget,
) -> Result<Query, Halt> {
    if places.is_full() && query.graph.passages().all(|(id, each)| passage(id, &each)) {
        return Ok(query);
    }
    let inside = |each: &Passage| places[each.from as usize] && places[each.to as usize];
    let passages = query.graph.passages().filter(|(id, each)| inside(each) && passage(*id, each));
    query.part(members(places).collect(), passages, budget)
}

/// Where all passages are alike, turns bounds on length into bounds on steps; and drops bounds that always hold.
fn tidy_bounds(query: &mut Query) {
    let graph = &query.graph;
    if let Some(Length(unit @ 1..)) = graph.uniform_length().filter(|_| query.length != ANY_LENGTH) {
        let clamped = |steps: u128| u64::try_from(steps).unwrap_or(u64::MAX - 1);
        let max = if query.length.max == Length::ENDLESS { u64::MAX } else { clamped(query.length.max.0 / unit) };
        query.steps = query.steps.and(Bounds { min: clamped(query.length.min.0.div_ceil(unit)), max });
        query.length = ANY_LENGTH;
    }
    let (places, passages) = (graph.place_count() as u64, graph.passage_count() as u64);
    let (via, over) = (query.via.count_ones(..) as u64, query.over.count_ones(..) as u64);
    let possible = match query.kind {
        // A spelling needs its steps followed, whether or not they could be other.
        _ if query.spelling.is_some() => return,
        Kind::Walks | Kind::Networks | Kind::Trees | Kind::Sets => return,
        Kind::Routes => Bounds { min: via.saturating_sub(1).max(over), max: places.saturating_sub(1) },
        Kind::Cycles => Bounds { min: via.max(over).max(1), max: places },
        Kind::Trails => Bounds { min: via.saturating_sub(1).max(over), max: passages },
    };
    let both = query.steps.and(possible);
    query.steps = match both.is_empty() {
        true => both,
        false => Bounds {
            min: if both.min == possible.min { ANY_STEPS.min } else { both.min },
            max: if both.max == possible.max { ANY_STEPS.max } else { both.max },
        },
    };
    if query.length != ANY_LENGTH {
        let total: Length = graph.passage_ids().map(|id| graph.length(id)).sum();
        query.length.max = if query.length.max >= total && query.length.min <= total {
            Length::ENDLESS
        } else {
            query.length.max.min(total)
        };
    }
}

/// Rules that only need or forbid passages say what `over` and `avoiding` do, which far more methods can take.
fn without_plain_rules(mut query: Query, budget: &Budget) -> Result<Query, Halt> {
    let Some(named) = query.rules.as_ref().and_then(|rules| rules.as_passages()) else { return Ok(query) };
    let own: FxHashMap<_, _> = query.graph.passage_ids().map(|id| (query.passage_in_maze(id), id as usize)).collect();
    let mut forbidden = FixedBitSet::with_capacity(query.graph.passage_slots());
    for (passage, is_needed) in named {
        match (own.get(&passage), is_needed) {
            (Some(&id), true) => query.over.insert(id),
            (Some(&id), false) => forbidden.insert(id),
            (None, true) => return Ok(query.nothing()),
            (None, false) => {}
        }
    }
    query.rules = None;
    let places = set_of(query.graph.place_count(), query.graph.places());
    keeping(query, &places, |id, _| !forbidden[id as usize], budget)
}

pub(super) fn within_reach(query: Query, budget: &Budget) -> Result<Query, Halt> {
    let graph = query.graph.clone();
    if query.kind == Kind::Cycles {
        if !graph.has_one_way() {
            return Ok(query);
        }
        let parts = super::ordering::strong_parts(&graph, budget)?;
        let returns = |_, passage: &Passage| parts[passage.from as usize] == parts[passage.to as usize];
        return keeping(query, &set_of(graph.place_count(), graph.places()), returns, budget);
    }
    let mut places = reachable(&graph, members(&query.from), |link| link.outward, budget)?;
    places.intersect_with(&reachable(&graph, members(&query.to), |link| link.inward, budget)?);
    let allows_self_passages = query.kind != Kind::Routes;
    keeping(query, &places, |_, passage| allows_self_passages || passage.from != passage.to, budget)
}

/// Takes off blind alleys, which only a walk can come back out of. This alone settles most real mazes, in little
/// memory.
fn without_dead_ends(query: Query, budget: &Budget) -> Result<Query, Halt> {
    if query.kind == Kind::Walks {
        return Ok(query);
    }
    let is_end = |place: PlaceId| query.from.contains(place as usize) || query.to.contains(place as usize);
    let places = outside_blind_alleys(&query.graph, is_end, budget)?;
    keeping(query, &places, |_, _| true, budget)
}

/// What is left after taking off, again and again, each place with at most one passage, unless it `stays`.
pub(crate) fn outside_blind_alleys(
    graph: &Graph,
    stays: impl Fn(PlaceId) -> bool,
    budget: &Budget,
) -> Result<FixedBitSet, Halt> {
    let mut meter = budget.meter();
    let mut kept = FixedBitSet::with_capacity(graph.place_count());
    kept.insert_range(..);
    let mut degrees = budget.filled(0u32, graph.place_count())?;
    graph.places().for_each(|place| degrees[place as usize] = graph.degree(place) as u32);
    for first in graph.places() {
        let mut next = Some(first);
        while let Some(place) =
            next.filter(|&place| degrees[place as usize] <= 1 && kept[place as usize] && !stays(place))
        {
            meter.tick(2)?;
            kept.remove(place as usize);
            next = graph.links(place).map(|link| link.other).find(|&other| kept[other as usize]);
            if let Some(other) = next {
                degrees[other as usize] -= 1;
            }
        }
    }
    Ok(kept)
}

fn within_bounds(mut query: Query, budget: &Budget) -> Result<Query, Halt> {
    for measure in [Measure::Steps, Measure::Length] {
        let most = query.most(measure);
        if most == Length::ENDLESS || query.kind == Kind::Cycles {
            continue;
        }
        let graph = query.graph.clone();
        let before = Distances::new(&graph, members(&query.from), Direction::Forward, measure, budget)?;
        let after = Distances::new(&graph, members(&query.to), Direction::Backward, measure, budget)?;
        let places = set_of(graph.place_count(), graph.places().filter(|&place| before[place] + after[place] <= most));
        let fits = |id, passage: &Passage| {
            let through = |from, to| before[from] + measure.of(&graph, id) + after[to] <= most;
            through(passage.from, passage.to) || !passage.one_way && through(passage.to, passage.from)
        };
        query = keeping(query, &places, fits, budget)?;
    }
    Ok(query)
}

/// A route cannot come back through a cut place, nor a trail over an isthmus, so what lies behind one is of no use.
fn within_blocks(query: Query, budget: &Budget) -> Result<Query, Halt> {
    let graph = query.graph.clone();
    let mut usable = FixedBitSet::with_capacity(graph.passage_slots());
    let mut places = query.from.clone();
    places.intersect_with(&query.to);
    match query.kind {
        Kind::Walks | Kind::Networks | Kind::Trees | Kind::Sets => return Ok(query),
        Kind::Cycles => {
            let blocks = Blocks::new(&graph, budget)?;
            usable.extend(blocks.iter().filter(|block| !is_isthmus(&graph, block)).flatten().map(|&id| id as usize));
        }
        Kind::Routes | Kind::Trails => {
            let ids: Vec<PassageId> = graph.passage_ids().collect();
            let kept = passages_with_way_back(&query, budget)?;
            usable.extend(members(&kept).filter_map(|index| ids.get(index as usize)).map(|&id| id as usize));
        }
    }
    places.extend(members(&usable).flat_map(|id| [graph.passage(id).from as usize, graph.passage(id).to as usize]));
    keeping(query, &places, |id, _| usable[id as usize], budget)
}

/// The passages that every walk from a start to a goal must take: the isthmuses that a way back would put in a ring.
pub(crate) fn unavoidable_passages(query: &Query, budget: &Budget) -> Result<FixedBitSet, Halt> {
    let isthmuses = |has_way_back| {
        let graph = with_ends_joined(query, has_way_back, budget)?;
        let blocks = Blocks::new(&graph, budget)?;
        Ok(set_of(graph.passage_slots(), blocks.iter().filter(|block| is_isthmus(&graph, block)).map(|block| block[0])))
    };
    let (without, with) = (isthmuses(false)?, isthmuses(true)?);
    let unavoidable = query.graph.passage_ids().enumerate().filter(|&(index, _)| without[index] && !with[index]);
    Ok(set_of(query.graph.passage_slots(), unavoidable.map(|(_, id)| id)))
}

/// The graph with no directions, its passages numbered without gaps, and two more places: a source that is joined to
/// every start, and a sink to every goal. A way back from the sink to the source is the first passage that is added.
fn with_ends_joined(query: &Query, has_way_back: bool, budget: &Budget) -> Result<Graph, Halt> {
    let (source, sink) = (query.graph.place_count() as PlaceId, query.graph.place_count() as PlaceId + 1);
    budget.reserve(query.graph.passage_count() * PassageList::BYTES_EACH)?;
    let mut passages: PassageList =
        query.graph.passages().map(|(_, each)| Passage::plain(each.from, each.to)).collect();
    if has_way_back {
        passages.push(Passage::plain(sink, source));
    }
    members(&query.from).for_each(|start| passages.push(Passage::plain(source, start)));
    members(&query.to).for_each(|goal| passages.push(Passage::plain(goal, sink)));
    Ok(Graph::new(sink as usize + 1, passages))
}

/// Adds a way back from every goal to every start, which closes each answer into a ring, and finds the passages that
/// can share a ring with it. They are numbered without gaps.
fn passages_with_way_back(query: &Query, budget: &Budget) -> Result<FixedBitSet, Halt> {
    let (source, way_back) = (query.graph.place_count() as PlaceId, query.graph.passage_count() as PassageId);
    let closed = with_ends_joined(query, true, budget)?;
    let blocks = Blocks::new(&closed, budget)?;
    let ids_of = |keep: &dyn Fn(&[PassageId]) -> bool| {
        set_of(closed.passage_slots(), blocks.iter().filter(|block| keep(block)).flatten().copied())
    };
    if query.kind == Kind::Routes {
        return Ok(ids_of(&|block| block.binary_search(&way_back).is_ok()));
    }
    let in_rings = ids_of(&|block| !is_isthmus(&closed, block));
    let joined = reachable(&closed, [source], |link| in_rings[link.passage as usize], budget)?;
    Ok(set_of(closed.passage_slots(), members(&in_rings).filter(|&id| joined[closed.passage(id).from as usize])))
}

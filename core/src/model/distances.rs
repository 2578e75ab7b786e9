//! Distances from a set of places: breadth first where all passages count alike, else by Dijkstra's method.

use crate::base::dijkstra::Dijkstra;
use std::ops::Index;

use crate::base::budget::{Budget, Halt, Meter};
use crate::base::number::Length;
use crate::model::maze::graph::Link;
use crate::model::maze::{Graph, PassageId, PlaceId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    /// From the sources to each place.
    Forward,
    /// From each place to the sources.
    Backward,
    Either,
}

impl Direction {
    pub fn follows(self, link: &Link) -> bool {
        match self {
            Direction::Forward => link.outward,
            Direction::Backward => link.inward,
            Direction::Either => true,
        }
    }
}

/// What a walk is measured by. In steps, each passage counts as `Length(1)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Steps,
    Length,
}

impl Measure {
    pub fn of(self, graph: &Graph, passage: PassageId) -> Length {
        if self == Measure::Steps { Length(1) } else { graph.length(passage) }
    }
}

/// A distance for each place; [`Length::ENDLESS`] where there is no way.
pub struct Distances {
    measure: Measure,
    distances: Vec<Length>,
    reached: Vec<PlaceId>,
    /// Where measuring stopped: every place that was not measured is at least this far.
    horizon: Length,
}

impl Index<PlaceId> for Distances {
    type Output = Length;

    fn index(&self, place: PlaceId) -> &Length {
        (&self.distances[place as usize]).min(&self.horizon)
    }
}

impl Distances {
    pub fn unreached(graph: &Graph, measure: Measure, budget: &Budget) -> Result<Distances, Halt> {
        let distances = budget.filled(Length::ENDLESS, graph.place_count())?;
        Ok(Distances { measure, distances, reached: Vec::new(), horizon: Length::ENDLESS })
    }

    pub fn new(
        graph: &Graph,
        sources: impl IntoIterator<Item = PlaceId>,
        direction: Direction,
        measure: Measure,
        budget: &Budget,
    ) -> Result<Distances, Halt> {
        let mut distances = Distances::unreached(graph, measure, budget)?;
        distances.refill(graph, sources, |link| direction.follows(link), Length::ENDLESS, &mut budget.meter())?;
        Ok(distances)
    }

    /// Measures afresh along the links that `follows` accepts, in time for what lies within `radius`. Every other
    /// place gets a lower bound that is past the radius.
    pub fn refill(
        &mut self,
        graph: &Graph,
        sources: impl IntoIterator<Item = PlaceId>,
        follows: impl Fn(&Link) -> bool,
        radius: Length,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        self.reached.drain(..).for_each(|place| self.distances[place as usize] = Length::ENDLESS);
        self.horizon = Length::ENDLESS;
        self.reached.extend(sources);
        if self.measure == Measure::Steps || graph.uniform_length().is_some() {
            return self.breadth_first(graph, follows, radius, meter);
        }
        let mut search = Dijkstra::new(&mut self.distances[..], self.reached.iter().copied(), Length::ZERO);
        while let Some((place, distance)) = search.nearest() {
            if distance > radius {
                self.horizon = distance;
                break;
            }
            for link in graph.links(place).filter(&follows) {
                meter.tick(1)?;
                if search.offer(link.other, distance + graph.length(link.passage)) == Some(Length::ENDLESS) {
                    self.reached.push(link.other);
                }
            }
        }
        Ok(())
    }

    fn breadth_first(
        &mut self,
        graph: &Graph,
        follows: impl Fn(&Link) -> bool,
        radius: Length,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        self.reached.iter().for_each(|&place| self.distances[place as usize] = Length::ZERO);
        let mut turn = 0;
        while let Some(&place) = self.reached.get(turn) {
            let distance = self.distances[place as usize];
            if distance > radius {
                self.horizon = distance;
                break;
            }
            for link in graph.links(place).filter(&follows) {
                meter.tick(1)?;
                if self.distances[link.other as usize] == Length::ENDLESS {
                    self.distances[link.other as usize] = distance + self.measure.of(graph, link.passage);
                    self.reached.push(link.other);
                }
            }
            turn += 1;
        }
        Ok(())
    }

    pub fn least(&self, places: impl IntoIterator<Item = PlaceId>) -> Length {
        places.into_iter().map(|place| self[place]).min().unwrap_or(Length::ENDLESS)
    }
}

/// The places that the sources lead to along the links that `follows` accepts.
pub fn reachable(
    graph: &Graph,
    sources: impl IntoIterator<Item = PlaceId>,
    follows: impl Fn(&Link) -> bool,
    budget: &Budget,
) -> Result<fixedbitset::FixedBitSet, Halt> {
    let mut meter = budget.meter();
    let mut reached = fixedbitset::FixedBitSet::with_capacity(graph.place_count());
    let mut pending: Vec<PlaceId> = sources.into_iter().filter(|&place| !reached.put(place as usize)).collect();
    while let Some(place) = pending.pop() {
        meter.tick(2)?;
        pending.extend(
            graph.links(place).filter(&follows).map(|link| link.other).filter(|&next| !reached.put(next as usize)),
        );
    }
    Ok(reached)
}

//! Random small mazes of several shapes, and random questions about them.

use std::sync::Arc;

use maze_core::base::number::Length;
use maze_core::base::random::Random;
use maze_core::base::sets::set_of;
use maze_core::model::maze::cells::{Cells, Extent};
use maze_core::model::maze::{Graph, Passage};
use maze_core::model::query::{Extreme, Kind, Query};

pub(super) struct Dice(pub Random);

impl Dice {
    pub fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.0.below(most - least + 1)
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.0.below(odds) == 0
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.below(choices.len())]
    }

    fn some(&mut self, choices: &[u32], most: usize) -> Vec<u32> {
        (0..self.between(1, most)).filter(|_| !choices.is_empty()).map(|_| self.one_of(choices)).collect()
    }
}

/// Any pairs at all: self-passages, parallels and separate parts.
fn scattered(dice: &mut Dice) -> (usize, Vec<(usize, usize)>) {
    let places = dice.between(1, 9);
    (places, (0..dice.between(places - 1, places + 6)).map(|_| (dice.0.below(places), dice.0.below(places))).collect())
}

/// Groups of twins, some joined within and some to each other, and now and then a flaw.
fn twinned(dice: &mut Dice) -> (usize, Vec<(usize, usize)>) {
    let (places, groups) = (dice.between(3, 8), dice.between(1, 3));
    let joined: Vec<bool> =
        (0..groups * groups).map(|index| index % (groups + 1) == 0 && !dice.one_in(4) || dice.one_in(3)).collect();
    let group = |place: usize| place * groups / places;
    let pairs = (0..places).flat_map(|a| (a + 1..places).map(move |b| (a, b)));
    let flaws = dice.one_of(&[6, 12, 1000]);
    (places, pairs.filter(|&(a, b)| joined[group(a) * groups + group(b)] != dice.one_in(flaws)).collect())
}

/// The passages of one walk, so that there is a trail over them all.
fn one_stroke(dice: &mut Dice) -> (usize, Vec<(usize, usize)>) {
    let places = dice.between(1, 6);
    let mut stops: Vec<usize> = (0..places).chain((0..dice.between(0, 5)).map(|_| dice.0.below(places))).collect();
    dice.0.shuffle(&mut stops);
    stops.extend(dice.one_in(2).then_some(stops[0]));
    (places, stops.windows(2).map(|pair| (pair[0], pair[1])).collect())
}

fn with_details(dice: &mut Dice, (places, pairs): (usize, Vec<(usize, usize)>)) -> Graph {
    let halves: &[u128] =
        dice.one_of(&[&[2][..], &[2], &[2], &[5], &[0, 2, 2, 4], &[1, 2, 3, 7], &[0], &[2, 3000, 3001]]);
    let (one_way_odds, goes_forward) = (dice.one_of(&[1000, 1000, 1000, 3, 1]), dice.one_in(4));
    let passage = |(a, b): (usize, usize)| {
        let (from, to) = if goes_forward { (a.min(b), a.max(b)) } else { (a, b) };
        let length = Length(dice.one_of(halves) * Length::ONE.0 / 2);
        Passage { from: from as u32, to: to as u32, one_way: dice.one_in(one_way_odds), length }
    };
    Graph::new(places, pairs.into_iter().map(passage).collect())
}

/// A grid with holes and walls.
pub(super) fn holed_grid(dice: &mut Dice, longest_side: usize) -> (Graph, Arc<Cells>) {
    let extent = Extent::new(dice.between(2, longest_side), dice.between(2, longest_side)).unwrap();
    let odds = dice.one_of(&[6, 12, 1000]);
    let flaws: Vec<bool> = (0..3 * extent.area()).map(|index| index > 0 && dice.one_in(odds)).collect();
    let flaw = |cell, kind: usize| flaws[3 * extent.index(cell).unwrap() + kind];
    let cells = Arc::new(Cells::new(extent, |cell| !flaw(cell, 0)));
    (Graph::lattice(cells.clone(), |cell, next| !flaw(cell, 1 + usize::from(cell.row == next.row))), cells)
}

pub(super) fn random_query(seed: u64) -> Query {
    let dice = &mut Dice(Random::new(seed));
    let shape = dice.0.below(6);
    let (graph, cells) = match [scattered, scattered, scattered, twinned, one_stroke].get(shape) {
        Some(pairs) => {
            let pairs = pairs(dice);
            (with_details(dice, pairs), None)
        }
        None => Some(holed_grid(dice, 4)).map(|(graph, cells)| (graph, dice.one_in(2).then_some(cells))).unwrap(),
    };
    let is_stroke = shape == 4 && !dice.one_in(4);
    let kind = if is_stroke {
        Kind::Trails
    } else {
        dice.one_of(&[Kind::Routes, Kind::Routes, Kind::Trails, Kind::Walks, Kind::Cycles])
    };
    let (places, passages): (Vec<u32>, Vec<u32>) = (graph.places().collect(), graph.passage_ids().collect());
    let mut query = Query::new(Arc::new(graph), kind);
    query.cells = cells;
    for (ends, usual) in
        [(&mut query.from, 0), (&mut query.to, places.len() - 1)].into_iter().filter(|_| kind != Kind::Cycles)
    {
        let chosen = match dice.0.below(6) {
            0 => places.clone(),
            1 => dice.some(&places, 3),
            _ if is_stroke && dice.one_in(2) => places.clone(),
            2 | 3 => dice.some(&places, 1),
            _ => vec![places[usual]],
        };
        *ends = set_of(places.len(), chosen);
    }
    for (stops, choices, is_all) in [(&mut query.via, &places, false), (&mut query.over, &passages, is_stroke)] {
        if is_all || dice.one_in(4) {
            *stops =
                set_of(stops.len(), if is_all || dice.one_in(3) { choices.clone() } else { dice.some(choices, 2) });
        }
    }
    query.extreme = dice.one_of(&[None, None, None, Some(Extreme::Shortest), Some(Extreme::Longest)]);
    let length =
        |dice: &mut Dice| Length(dice.one_of(&[1, 1, 1, 600]) * dice.between(0, 24) as u128 * Length::ONE.0 / 4);
    query.steps.max = if kind == Kind::Walks || dice.one_in(4) { dice.between(0, 8) as u64 } else { u64::MAX };
    query.steps.min = if dice.one_in(6) { dice.between(0, 6) as u64 } else { 0 };
    query.length.max = if dice.one_in(6) { length(dice) } else { Length::ENDLESS };
    query.length.min = if dice.one_in(8) { length(dice).min(Length::ONE.times(5)) } else { Length::ZERO };
    query
}

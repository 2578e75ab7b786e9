//! Word puzzles: which places a walk may be at after each number of steps.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use crate::base::budget::{Budget, Halt};
use crate::base::sets::{members, set_of};
use crate::base::source::normalised;
use crate::model::maze::{Maze, PlaceId};

/// For each letter of the word, the places that bear it and from which the rest of the word can be read.
#[derive(Debug)]
pub struct Spelling(Vec<FixedBitSet>);

/// By way of the capital, which the two Greek sigmas share.
fn lower_case(letter: char) -> char {
    let capital = Some(letter.to_uppercase()).filter(|capital| capital.len() == 1).and_then(|mut one| one.next());
    capital.unwrap_or(letter).to_lowercase().next().unwrap_or(letter)
}

/// The letters and digits of a text, with their case taken off.
pub fn letters(text: &str) -> Vec<char> {
    normalised(text).chars().filter(|c| c.is_alphanumeric()).map(lower_case).collect()
}

/// The places that bear each letter: by a label of one letter, or failing that by their own name.
pub fn lettered_places(maze: &Maze) -> FxHashMap<char, Vec<PlaceId>> {
    let letter = |name: &str| name.parse::<char>().ok().filter(|c| c.is_alphanumeric()).map(lower_case);
    let mut places: FxHashMap<char, Vec<PlaceId>> = FxHashMap::default();
    for (letter, labelled) in maze.labels.at_hand().iter().filter_map(|(label, places)| Some((letter(label)?, places)))
    {
        places.entry(letter).or_default().extend(labelled);
    }
    let is_labelled = set_of(maze.graph.place_count(), places.values().flatten().copied());
    for (name, place) in maze
        .places
        .written
        .iter()
        .rev()
        .zip(maze.graph.places().rev())
        .filter(|&(_, place)| !is_labelled[place as usize])
    {
        if let Some(letter) = letter(name) {
            places.entry(letter).or_default().push(place);
        }
    }
    places
}

impl Spelling {
    /// The word must have a letter.
    pub fn new(word: &[char], maze: &Maze, budget: &Budget) -> Result<Spelling, Halt> {
        let (graph, lettered) = (&maze.graph, lettered_places(maze));
        budget.reserve(word.len() * (graph.place_count() / 8 + size_of::<FixedBitSet>()))?;
        let (mut sets, mut meter) = (Vec::<FixedBitSet>::new(), budget.meter());
        for letter in word.iter().rev() {
            let bearers = lettered.get(letter).map_or(&[][..], Vec::as_slice);
            meter.tick(4 * bearers.len() + 4)?;
            let leads_on = |&place: &PlaceId| {
                sets.last().is_none_or(|next| graph.exits(place).any(|link| next[link.other as usize]))
            };
            sets.push(set_of(graph.place_count(), bearers.iter().copied().filter(leads_on)));
        }
        sets.reverse();
        Ok(Spelling(sets))
    }

    pub fn steps(&self) -> u64 {
        self.0.len() as u64 - 1
    }

    pub fn first_places(&self) -> impl Iterator<Item = PlaceId> {
        members(&self.0[0])
    }

    /// `place` is numbered as in the maze.
    pub fn allows(&self, steps: u64, place: PlaceId) -> bool {
        self.0.get(steps as usize).is_some_and(|places| places[place as usize])
    }
}

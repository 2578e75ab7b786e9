//! Dudeney's Round Table: sittings of n people in which each sits once between every two of the others.

mod projective;
mod search;

use crate::base::budget::{Budget, Halt};

/// Up to here, a search makes up for the sizes that have no construction.
pub const MOST_SEARCHED: usize = 14;
pub const MOST_CONSTRUCTED: usize = 100;

/// People, numbered from 0, in their order round the table.
type Sitting = Vec<usize>;

/// For three people or more.
pub fn has_method(people: usize) -> bool {
    people <= MOST_SEARCHED || people <= MOST_CONSTRUCTED && projective::prime_of(people - 1).is_some()
}

/// In order, and numbered so that the first sitting is. `None` if the method gave nothing that passed the check.
pub fn schedule(people: usize, budget: &Budget) -> Result<Option<Vec<Sitting>>, Halt> {
    let found = match projective::sittings(people) {
        None => search::sittings(people, budget)?,
        constructed => constructed,
    };
    Ok(found.map(tidied).filter(|sittings| is_schedule(sittings, people)))
}

fn tidied(mut sittings: Vec<Sitting>) -> Vec<Sitting> {
    let mut numbers = vec![0; sittings[0].len()];
    sittings[0].iter().enumerate().for_each(|(chair, &person)| numbers[person] = chair);
    for sitting in &mut sittings {
        sitting.iter_mut().for_each(|person| *person = numbers[*person]);
        *sitting = from_first_person(std::mem::take(sitting));
    }
    sittings.sort();
    sittings
}

/// The one way to write a sitting: from person 0, towards the lesser neighbour.
fn from_first_person(mut sitting: Sitting) -> Sitting {
    let first = sitting.iter().position(|&person| person == 0).unwrap_or(0);
    sitting.rotate_left(first);
    if sitting.get(1) > sitting.last() {
        sitting[1..].reverse();
    }
    sitting
}

/// Each person between their two neighbours, the lesser first.
fn threesomes(sitting: &[usize]) -> impl Iterator<Item = [usize; 3]> {
    (0..sitting.len()).map(|chair| {
        let [left, middle, right] = [0, 1, 2].map(|step| sitting[(chair + step) % sitting.len()]);
        [left.min(right), middle, left.max(right)]
    })
}

pub fn is_schedule(sittings: &[Sitting], people: usize) -> bool {
    let has_everybody = |sitting: &Sitting| {
        let mut sorted = sitting.clone();
        sorted.sort_unstable();
        sorted.into_iter().eq(0..people)
    };
    let mut seen = vec![false; people.pow(3)];
    let mut is_new = |[a, b, c]: [usize; 3]| !std::mem::replace(&mut seen[(a * people + b) * people + c], true);
    sittings.len() == (people - 1) * (people - 2) / 2
        && sittings.iter().all(|sitting| has_everybody(sitting) && threesomes(sitting).all(&mut is_new))
}

//! A schedule for an odd number of people, as an exact cover under a group of symmetries.
//!
//! All but two of the people are the corners of a polygon, which may be turned, or reflected so that those two change
//! places. Somebody between two mirror images is in a sitting that is its own mirror image, and there are as many such
//! threesomes as sittings. So only those sittings are tried, each standing for all its turns. Where that gives nothing,
//! as for seven people, the search is made again with no symmetry.

use rustc_hash::FxHashMap;

use super::{Sitting, from_first_person, threesomes};
use crate::base::budget::{Budget, Halt, Meter};

/// A set of orbits of threesomes.
type Orbits = u128;
/// What each person becomes.
type Symmetry = Vec<usize>;

pub(super) fn sittings(people: usize, budget: &Budget) -> Result<Option<Vec<Sitting>>, Halt> {
    let corners = people - 2;
    let mirror = |person: usize| if person < corners { (corners - person) % corners } else { 2 * corners + 1 - person };
    let turned = |person: usize, turn: usize| if person < corners { (person + turn) % corners } else { person };
    let symmetries = |turn| {
        [false, true].map(|flips| (0..people).map(|p| turned(if flips { mirror(p) } else { p }, turn)).collect())
    };
    let group: Vec<Symmetry> = (0..corners).flat_map(symmetries).collect();
    let meter = &mut budget.meter();
    let mut mirrored = beginnings(people, people / 2 + 1, mirror);
    for sitting in &mut mirrored {
        let other_half: Vec<usize> = sitting[1..].iter().rev().map(|&person| mirror(person)).collect();
        sitting.extend(other_half);
    }
    match under(&group, &mirrored, meter)? {
        None if people * (people - 1) * (people - 2) / 2 <= Orbits::BITS as usize => {
            under(&group[..1], &beginnings(people, people, |person| person), meter)
        }
        found => Ok(found),
    }
}

/// Every row of so many people that starts with 0, and has nobody twice or together with their `twin`.
fn beginnings(people: usize, length: usize, twin: impl Fn(usize) -> usize) -> Vec<Sitting> {
    let mut rows = vec![vec![0]];
    for _ in 1..length {
        let longer = |row: &Sitting| {
            let unseated = (0..people).filter(|&person| !row.contains(&person) && !row.contains(&twin(person)));
            unseated.map(|person| [row, &[person][..]].concat()).collect::<Vec<Sitting>>()
        };
        rows = rows.iter().flat_map(longer).collect();
    }
    rows
}

/// A schedule made of some of the `candidates` and their images. Every symmetry that keeps a threesome of a candidate
/// must keep the candidate.
fn under(group: &[Symmetry], candidates: &[Sitting], meter: &mut Meter) -> Result<Option<Vec<Sitting>>, Halt> {
    let images = |sitting: &Sitting| {
        let image = |symmetry: &Symmetry| from_first_person(sitting.iter().map(|&person| symmetry[person]).collect());
        let mut images: Vec<Sitting> = group.iter().map(image).collect();
        images.sort_unstable();
        images.dedup();
        images
    };
    let mut orbits: FxHashMap<[usize; 3], usize> = FxHashMap::default();
    let mut sizes = Vec::new();
    let mut options: Vec<(Orbits, &Sitting)> = Vec::new();
    for sitting in candidates {
        meter.tick(20 * group.len())?;
        let (mut covered, mut size) = (0, 0);
        for threesome in threesomes(sitting) {
            if !orbits.contains_key(&threesome) {
                let before = orbits.len();
                for [left, middle, right] in group.iter().map(|symmetry| threesome.map(|person| symmetry[person])) {
                    orbits.insert([left.min(right), middle, left.max(right)], sizes.len());
                }
                sizes.push(orbits.len() - before);
            }
            let orbit = orbits[&threesome];
            size += if covered >> orbit & 1 == 0 { sizes[orbit] } else { 0 };
            covered |= 1 << orbit;
        }
        // Otherwise its images would repeat a threesome among themselves.
        if size == sitting.len() * images(sitting).len() {
            options.push((covered, sitting));
        }
    }
    let chosen = cover(&options, Orbits::MAX >> (Orbits::BITS as usize - sizes.len()), meter)?;
    Ok(chosen.map(|chosen| chosen.into_iter().flat_map(images).collect()))
}

/// Some options that between them have each of the orbits that are `left` once.
fn cover<T: Copy>(options: &[(Orbits, T)], left: Orbits, meter: &mut Meter) -> Result<Option<Vec<T>>, Halt> {
    let having = |orbit: u32| options.iter().filter(move |(covered, _)| covered >> orbit & 1 == 1);
    let open = (0..Orbits::BITS).filter(|orbit| left >> orbit & 1 == 1);
    let Some(scarcest) = open.min_by_key(|&orbit| having(orbit).count()) else { return Ok(Some(Vec::new())) };
    for &(covered, option) in having(scarcest) {
        meter.tick(10 + options.len())?;
        let rest: Vec<(Orbits, T)> = options.iter().copied().filter(|(other, _)| other & covered == 0).collect();
        if let Some(mut chosen) = cover(&rest, left & !covered, meter)? {
            chosen.push(option);
            return Ok(Some(chosen));
        }
    }
    Ok(None)
}

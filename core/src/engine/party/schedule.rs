//! Sittings in which no two meet twice, where there are no other rules.
//!
//! A tight schedule is far easier to find if it has a symmetry. The guests stand in rings of one length, perhaps with
//! one guest left over, and turning all the rings a step makes the next sitting. Then only the first sittings are
//! sought, by a tabu search, and no two of their meetings may be turns of one another. Rings of length 1 are no
//! symmetry at all.

use crate::base::budget::{Budget, Halt, Meter, unless_spent};
use crate::base::random::Dice;
use crate::model::party::{Demand, Party, Plan, Seat, pairs};

/// Its tables grow as the square of this.
const MOST_CHAIRS: usize = 400;

/// The ration is shared among the symmetries that suit the numbers.
pub(super) fn find(party: &Party, ration: u64, dice: &mut Dice, budget: &Budget) -> Result<Option<Plan>, Halt> {
    if !party.mixes() || party.chairs() > MOST_CHAIRS || !party.rules.iter().all(|rule| rule.demand.is_a_mix()) {
        return Ok(None);
    }
    let guests = party.guests.len();
    // A symmetry that would give many more sittings than are wanted asks for too much.
    let suits = |&ring: &usize| {
        guests % ring <= 1 && party.sittings.next_multiple_of(ring) <= party.sittings + 1 + party.sittings / 4
    };
    let rings = Vec::from_iter((1..=guests).rev().filter(suits));
    for &ring in &rings {
        let meter = &mut budget.rationed(ration / rings.len() as u64);
        let mut search = Search::new(party, ring, dice);
        if unless_spent(search.run(dice, meter))?.is_some() {
            return Ok(Some(search.plan()));
        }
    }
    Ok(None)
}

struct Search<'a> {
    party: &'a Party,
    ring: usize,
    chairs: Vec<Seat>,
    /// For each chair, those whose occupants it meets.
    mates: Vec<Vec<usize>>,
    /// For each two occupants, the class of the pairs that they turn into. Those past the guests are empty chairs, and
    /// have class 0, which may come any number of times.
    classes: Vec<usize>,
    uses: Vec<i32>,
    /// For each of the first sittings, who is in each chair.
    sittings: Vec<Vec<usize>>,
    repeats: i32,
}

/// A swap of two chairs. The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Offer {
    repeats: i32,
    luck: usize,
    sitting: usize,
    chairs: [usize; 2],
    bar: usize,
}

impl<'a> Search<'a> {
    fn new(party: &'a Party, ring: usize, dice: &mut Dice) -> Search<'a> {
        let has_tables = party.rules.iter().any(|rule| rule.demand == Demand::MixTables);
        let mix = if has_tables { Demand::MixTables } else { Demand::MixNeighbours };
        let chairs = party.seats();
        let size = chairs.len();
        let mates_of = |own: usize| {
            (0..size).filter(|&other| other != own && party.meet(mix, [chairs[own], chairs[other]])).collect()
        };
        let mut search = Search {
            party,
            ring,
            mates: (0..size).map(mates_of).collect(),
            chairs,
            classes: vec![0; size * size],
            uses: vec![i32::MIN / 2],
            sittings: Vec::new(),
            repeats: 0,
        };
        for pair in pairs(&Vec::from_iter(0..party.guests.len())) {
            let mut turns = 0;
            while let [one, other] = pair.map(|guest| search.turned(guest, turns))
                && search.classes[one * size + other] == 0
            {
                search.classes[one * size + other] = search.uses.len();
                search.classes[other * size + one] = search.uses.len();
                turns += 1;
            }
            // A pair that comes round again too soon may never meet.
            search.uses.extend((turns > 0).then_some(i32::from(turns < ring)));
        }
        for sitting in 0..party.sittings.div_ceil(ring) {
            let mut occupants = Vec::from_iter(0..size);
            dice.shuffle(&mut occupants);
            search.sittings.push(occupants);
            for chair in 0..size {
                search.count(sitting, chair, 1, |mate| mate < chair);
            }
        }
        search
    }

    fn turned(&self, guest: usize, turns: usize) -> usize {
        let is_left_over = guest >= self.party.guests.len() / self.ring * self.ring;
        if is_left_over { guest } else { guest - guest % self.ring + (guest + turns) % self.ring }
    }

    /// Adds or takes away the meetings of one chair.
    #[inline(always)]
    fn count(&mut self, sitting: usize, chair: usize, change: i32, is_counted: impl Fn(usize) -> bool) {
        let occupants = &self.sittings[sitting];
        let classes = &self.classes[occupants[chair] * occupants.len()..];
        for &mate in self.mates[chair].iter().filter(|&&mate| is_counted(mate)) {
            let uses = &mut self.uses[classes[occupants[mate]]];
            self.repeats += change * i32::from((*uses).max(*uses + change) > 1);
            *uses += change;
        }
    }

    fn swap(&mut self, sitting: usize, [one, other]: [usize; 2]) {
        self.count(sitting, one, -1, |mate| mate != other);
        self.count(sitting, other, -1, |mate| mate != one);
        self.sittings[sitting].swap(one, other);
        self.count(sitting, one, 1, |mate| mate != other);
        self.count(sitting, other, 1, |mate| mate != one);
    }

    fn is_in_a_repeat(&self, sitting: usize, chair: usize) -> bool {
        let occupants = &self.sittings[sitting];
        self.mates[chair]
            .iter()
            .any(|&mate| self.uses[self.classes[occupants[chair] * occupants.len() + occupants[mate]]] > 1)
    }

    /// Each move is the best swap of somebody who is in a repeat, unless those two have lately been swapped.
    fn run(&mut self, dice: &mut Dice, meter: &mut Meter) -> Result<(), Halt> {
        const MOST_CANDIDATES: usize = 12;
        let size = self.chairs.len();
        let mut barred_until = vec![0; self.sittings.len() * size * size];
        let mut fewest = self.repeats;
        for round in 1usize.. {
            let all = (0..self.sittings.len()).flat_map(|sitting| (0..size).map(move |chair| (sitting, chair)));
            let mut candidates = Vec::from_iter(all.filter(|&(sitting, chair)| self.is_in_a_repeat(sitting, chair)));
            if candidates.is_empty() {
                break;
            }
            dice.shuffle(&mut candidates);
            candidates.truncate(MOST_CANDIDATES);
            meter.tick(size * (1 + self.mates[0].len()) * (self.sittings.len() + 4 * candidates.len()))?;
            let mut best: Option<Offer> = None;
            for (sitting, chair) in candidates {
                for other in 0..size {
                    let is_idle = self.chairs[other].table == self.chairs[chair].table
                        && self.mates[chair].len() + 1 == self.party.tables[self.chairs[chair].table].seats
                        && self.mates[chair].len() == self.mates[other].len();
                    if other == chair || is_idle {
                        continue;
                    }
                    let [one, two] = [chair, other].map(|chair| self.sittings[sitting][chair]);
                    let bar = (sitting * size + one.min(two)) * size + one.max(two);
                    self.swap(sitting, [chair, other]);
                    if (barred_until[bar] < round || self.repeats < fewest)
                        && best.is_none_or(|best| self.repeats <= best.repeats)
                    {
                        let luck = dice.below(1 << 20);
                        let offer = Offer { repeats: self.repeats, luck, sitting, chairs: [chair, other], bar };
                        best = Some(best.map_or(offer, |best| offer.min(best)));
                    }
                    self.swap(sitting, [chair, other]);
                }
            }
            let Some(Offer { sitting, chairs, bar, .. }) = best else { continue };
            self.swap(sitting, chairs);
            barred_until[bar] = round + 3 + dice.below(12);
            fewest = fewest.min(self.repeats);
        }
        Ok(())
    }

    fn plan(&self) -> Plan {
        let guests = self.party.guests.len();
        let sitting = |number: usize| {
            let mut seats = vec![Seat::default(); guests];
            for (&occupant, &seat) in self.sittings[number / self.ring].iter().zip(&self.chairs) {
                if occupant < guests {
                    seats[self.turned(occupant, number)] = seat;
                }
            }
            seats
        };
        (0..self.party.sittings).map(sitting).collect()
    }
}

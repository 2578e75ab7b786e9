//! One seating as a matching of guests to chairs, or Hall's reason why there is none.
//!
//! Nearly every guest may take nearly every chair, so a search goes through the chairs that it has not reached and not
//! through each guest's own. It takes time for the chairs and the rules, not for their product.

use super::Board;
use crate::base::budget::{Budget, Halt, Meter};
use crate::model::seating::{Person, Shortage};

const NOBODY: u32 = u32::MAX;

pub(super) struct Matching<'a> {
    board: &'a Board,
    /// By chair.
    guests: Vec<u32>,
    /// By guest.
    chairs: Vec<u32>,
    /// For each chair, the last search that reached it, and the guest who would move there.
    marks: Vec<(u64, u32)>,
    searches: u64,
    /// The guests whom the last search would move.
    moved: Vec<u32>,
}

impl<'a> Matching<'a> {
    /// As many guests as can be seated. With them comes the least group found that has too few chairs, if any has.
    fn largest(board: &'a Board, meter: &mut Meter) -> Result<(Matching<'a>, Vec<u32>), Halt> {
        let (size, budget) = (board.size(), meter.budget);
        let (guests, chairs) = (budget.filled(NOBODY, size)?, budget.filled(NOBODY, size)?);
        let marks = budget.filled((0, NOBODY), size)?;
        let mut matching = Matching { board, guests, chairs, marks, searches: 0, moved: Vec::new() };
        let mut empty: Vec<u32> = (0..size as u32).rev().collect();
        let (mut standing, mut crowd) = (Vec::new(), Vec::new());
        for (row, guest) in board.rows.iter().zip(0..) {
            meter.tick(row.listed.len())?;
            match empty.iter().rev().take(row.listed.len() + 1).position(|&chair| row.allows(chair)) {
                Some(back) => matching.put(guest, empty.remove(empty.len() - 1 - back)),
                None => standing.push(guest),
            }
        }
        for guest in standing {
            if !matching.make_room(guest, 0, NOBODY, meter)? && (crowd.is_empty() || matching.moved.len() < crowd.len())
            {
                crowd.clone_from(&matching.moved);
            }
        }
        Ok((matching, crowd))
    }

    pub fn perfect(board: &'a Board, budget: &Budget) -> Result<Option<Matching<'a>>, Halt> {
        let (matching, crowd) = Matching::largest(board, &mut budget.meter())?;
        Ok(crowd.is_empty().then_some(matching))
    }

    pub fn guests(&self) -> &[u32] {
        &self.guests
    }

    pub fn guest_in(&self, chair: u32) -> u32 {
        self.guests[chair as usize]
    }

    fn put(&mut self, guest: u32, chair: u32) {
        (self.guests[chair as usize], self.chairs[guest as usize]) = (guest, chair);
    }

    /// Whether the last search reached the chair of this guest.
    pub fn has_reached(&self, guest: u32) -> bool {
        self.marks[self.chairs[guest as usize] as usize].0 == self.searches
    }

    /// Gives `chair` to a guest from a later one, if only the guests in later chairs need move.
    pub fn bring(&mut self, guest: u32, chair: u32, meter: &mut Meter) -> Result<bool, Halt> {
        let displaced = self.guest_in(chair);
        let is_done = displaced == guest || self.make_room(displaced, chair + 1, guest, meter)?;
        if is_done {
            self.put(guest, chair);
        }
        Ok(is_done)
    }

    /// Seats `guest` in a chair from `first` on, by moving others along until one takes the chair that `leaving` has.
    fn make_room(&mut self, guest: u32, first: u32, leaving: u32, meter: &mut Meter) -> Result<bool, Halt> {
        let Some(mut chair) = self.search(guest, first, leaving, meter)? else { return Ok(false) };
        loop {
            let mover = self.marks[chair as usize].1;
            let left = self.chairs[mover as usize];
            self.put(mover, chair);
            if mover == guest {
                return Ok(true);
            }
            chair = left;
        }
    }

    /// Breadth first. Gives the chair at the end of the moves, which `marks` leads back from.
    fn search(&mut self, guest: u32, first: u32, leaving: u32, meter: &mut Meter) -> Result<Option<u32>, Halt> {
        let (board, wanted) = (self.board, self.chairs.get(leaving as usize).copied());
        self.searches += 1;
        self.moved.clear();
        // Marks a chair. Gives the end of the moves, if that is the chair or is one move on.
        let reach = |this: &mut Self, chair: u32, mover: u32| {
            if this.marks[chair as usize].0 == this.searches {
                return None;
            }
            this.marks[chair as usize] = (this.searches, mover);
            let sitting = this.guest_in(chair);
            if sitting == leaving {
                return Some(chair);
            }
            this.moved.push(sitting);
            let end = wanted.filter(|&end| board.allows(sitting, end))?;
            this.marks[end as usize].1 = sitting;
            Some(end)
        };
        if let Some(end) = wanted.filter(|&end| board.allows(guest, end)) {
            return Ok(reach(self, end, guest));
        }
        self.moved.push(guest);
        let (mut untried, mut refused, mut next) = (first..board.size() as u32, Vec::new(), 0);
        while let Some(&mover) = self.moved.get(next) {
            next += 1;
            let row = &board.rows[mover as usize];
            meter.tick(1 + row.listed.len())?;
            if row.lists_allowed {
                let mut later = row.listed.iter().filter(|&&chair| chair >= first);
                if let Some(end) = later.find_map(|&chair| reach(self, chair, mover)) {
                    return Ok(Some(end));
                }
                continue;
            }
            for chair in std::mem::take(&mut refused).into_iter().chain(untried.by_ref().rev()) {
                meter.tick(1)?;
                if !row.allows(chair) {
                    refused.push(chair);
                } else if let Some(end) = reach(self, chair, mover) {
                    return Ok(Some(end));
                }
            }
        }
        Ok(None)
    }

    /// An empty chair, the guests who could move to it, their chairs, and so on; unless that comes to `most` chairs.
    fn unfilled(&self, most: usize, meter: &mut Meter) -> Result<Option<Vec<u32>>, Halt> {
        let mut chairs = Vec::from_iter((0..self.board.size() as u32).find(|&chair| self.guest_in(chair) == NOBODY));
        let mut others: Vec<u32> = self.guests.iter().copied().filter(|&guest| guest != NOBODY).collect();
        let mut next = 0;
        while let Some(&chair) = chairs.get(next).filter(|_| chairs.len() < most) {
            next += 1;
            meter.tick(others.len())?;
            let movers = others.extract_if(.., |guest| self.board.allows(*guest, chair));
            chairs.extend(movers.map(|guest| self.chairs[guest as usize]));
        }
        Ok((chairs.len() < most).then_some(chairs))
    }
}

impl Board {
    /// `None` if there is a seating.
    pub fn shortage(&self, budget: &Budget) -> Result<Option<Shortage>, Halt> {
        let meter = &mut budget.meter();
        let (matching, crowd) = Matching::largest(self, meter)?;
        let people = |numbers: &[u32], side: u32| {
            let mut people: Vec<Person> = numbers.iter().map(|number| 2 * number + side).collect();
            people.sort_unstable();
            people
        };
        if crowd.is_empty() {
            return Ok(None);
        }
        // The first of either group is the one that is left over.
        Ok(Some(match matching.unfilled(crowd.len(), meter)? {
            Some(chairs) => {
                let guests: Vec<u32> = chairs[1..].iter().map(|&chair| matching.guest_in(chair)).collect();
                Shortage::OfGuests { guests: people(&guests, 1), chairs: people(&chairs, 0) }
            }
            None => {
                let chairs: Vec<u32> = crowd[1..].iter().map(|&guest| matching.chairs[guest as usize]).collect();
                Shortage::OfChairs { guests: people(&crowd, 1), chairs: people(&chairs, 0) }
            }
        }))
    }
}

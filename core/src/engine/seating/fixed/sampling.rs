//! Exactly uniform seatings: by trial, and where trials seldom succeed, by halving the choices according to their
//! counts.
//!
//! What a seed gives depends on the constants here, but not on how anything is counted.

use dashu_int::UBig;
use rustc_hash::FxHashMap;

use super::matching::Matching;
use super::{Board, Row, seating};
use crate::base::budget::{Budget, Halt, Meter, unless_spent};
use crate::base::number::combinatorics::product;
use crate::base::random::Random;
use crate::engine::seating::{keep, patient};
use crate::model::seating::Seating;

/// Trials are given up once they have placed this many guests in vain, and so many more for each guest there is.
const PATIENCE: (u64, u64) = (1 << 23, 400);
/// With more couples than this, and so many more listed chairs than two each, counts are probably out of reach.
const COUNTABLE: (usize, usize) = (30, 100);
/// Then the patience is so many times as great.
const PERSISTENCE: u64 = 128;
/// Once trials have been given up, choices are made by counting until one trial in so many would succeed.
const ODDS: u32 = 1 << 14;

/// Seats the guests one after another at random, and starts again at the first clash. How many chairs a guest draws
/// from does not depend on the draws before, so every seating is as likely as any other.
struct Trials<'a> {
    board: &'a Board,
    /// The guests, those with the fewest choices first.
    order: Vec<u32>,
    /// Those that are taken come first, in the order of their guests.
    chairs: Vec<u32>,
    /// Where each chair is in `chairs`.
    positions: Vec<u32>,
}

impl<'a> Trials<'a> {
    fn new(board: &'a Board, budget: &Budget) -> Result<Trials<'a>, Halt> {
        budget.reserve(4 * size_of::<u32>() * board.size())?;
        let chairs: Vec<u32> = (0..board.size() as u32).collect();
        let mut order = chairs.clone();
        order.sort_by_key(|&guest| board.rows[guest as usize].choices(board.size()));
        Ok(Trials { board, order, positions: chairs.clone(), chairs })
    }

    /// The chairs that the guest of this turn draws from, unless that is all that are left.
    fn shortlist(&self, turn: usize) -> Option<&'a [u32]> {
        let row = &self.board.rows[self.order[turn] as usize];
        (row.lists_allowed && row.listed.len() < self.order.len() - turn).then_some(&row.listed)
    }

    /// How many equally likely ways a trial can go.
    fn outcomes(&self, budget: &Budget) -> Result<UBig, Halt> {
        let size = self.order.len();
        product((0..size).map(|turn| self.shortlist(turn).map_or(size - turn, <[u32]>::len).into()), budget)
    }

    fn succeed(&mut self, random: &mut Random, meter: &mut Meter) -> Result<Seating, Halt> {
        let (size, mut turn) = (self.order.len(), 0);
        while turn < size {
            meter.tick(1)?;
            let chair = match self.shortlist(turn) {
                Some(chairs) => chairs[random.below(chairs.len())],
                None => self.chairs[turn + random.below(size - turn)],
            };
            let position = self.positions[chair as usize] as usize;
            if position < turn || !self.board.allows(self.order[turn], chair) {
                turn = 0;
                continue;
            }
            self.positions.swap(chair as usize, self.chairs[turn] as usize);
            self.chairs.swap(position, turn);
            turn += 1;
        }
        Ok(seating(&self.positions.iter().map(|&turn| self.order[turn as usize]).collect::<Vec<u32>>()))
    }
}

/// The counts of the narrowed boards, by which half was kept at each turn.
pub type Counts = FxHashMap<Vec<bool>, UBig>;

impl Board {
    pub fn sample(&self, quantity: usize, random: &mut Random, budget: &Budget) -> Result<Vec<Seating>, Halt> {
        let mut found = Vec::new();
        if Matching::perfect(self, budget)?.is_none() {
            return Ok(found);
        }
        let (mut trials, ration) = (Trials::new(self, budget)?, PATIENCE.0 + PATIENCE.1 * self.size() as u64);
        let listed: usize = self.rows.iter().map(|row| row.listed.len()).sum();
        let is_countable = self.size() <= COUNTABLE.0 || listed <= 2 * self.size() + COUNTABLE.1;
        let (mut meter, ration) = (budget.meter(), if is_countable { ration } else { PERSISTENCE * ration });
        while found.len() < quantity
            && let Some(seating) = unless_spent(trials.succeed(random, &mut patient(ration, &found, budget)))?
        {
            meter.tick(100 + 10 * self.size())?;
            keep(&mut found, seating, budget)?;
        }
        let mut counts = Counts::default();
        while found.len() < quantity {
            keep(&mut found, self.narrowed_draw(ODDS, &mut counts, random, &mut meter)?, budget)?;
        }
        Ok(found)
    }

    pub fn narrowed_draw(
        &self,
        odds: u32,
        counts: &mut Counts,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Seating, Halt> {
        let (budget, size) = (meter.budget, self.size());
        let mut count = |board: &Board, halves: &[bool]| {
            let count = counts.get(halves).map_or_else(|| board.count(budget), |known| Ok(known.clone()))?;
            Ok(counts.entry(halves.into()).or_insert(count).clone())
        };
        let (mut board, mut halves) = (self.clone(), Vec::new());
        let mut total = count(&board, &halves)?;
        loop {
            meter.tick(10 * size)?;
            let mut trials = Trials::new(&board, budget)?;
            let is_likely = &total * odds >= trials.outcomes(budget)?;
            let undecided = trials.order.iter().find(|&&guest| board.rows[guest as usize].choices(size) > 1);
            let Some(guest) = undecided.filter(|_| !is_likely).map(|&guest| guest as usize) else {
                return trials.succeed(random, meter);
            };
            let chairs = board.rows[guest].allowed(size);
            let (early, late) = chairs.split_at(chairs.len() / 2);
            board.rows[guest] = Row::only(early);
            let with_early = count(&board, &[&halves[..], &[true]].concat())?;
            let is_early = random.below_big(&total) < with_early;
            halves.push(is_early);
            (board.rows[guest], total) =
                if is_early { (Row::only(early), with_early) } else { (Row::only(late), total - with_early) };
        }
    }
}

//! Seatings with the hosts in their written order. Each is a way to give every guest one of the free chairs.

mod listing;
mod matching;
pub mod permanent;
pub mod rooks;
pub mod sampling;

use dashu_int::UBig;
use smallvec::SmallVec;

use super::{Layout, Person, Seating, Table};
use crate::base::budget::{Budget, Halt};
use rooks::Sweep;

/// Guests and chairs are numbered from 0. Chair i is between host i and the next.
#[derive(Clone)]
pub struct Board {
    rows: Vec<Row>,
}

/// The chairs of one guest: those allowed or those forbidden, whichever are fewer.
#[derive(Clone, Default)]
struct Row {
    /// In order.
    listed: SmallVec<[u32; 4]>,
    lists_allowed: bool,
}

impl Row {
    fn only(chairs: &[u32]) -> Row {
        Row { listed: chairs.into(), lists_allowed: true }
    }

    fn allows(&self, chair: u32) -> bool {
        self.listed.binary_search(&chair).is_ok() == self.lists_allowed
    }

    fn choices(&self, chairs: usize) -> usize {
        if self.lists_allowed { self.listed.len() } else { chairs - self.listed.len() }
    }

    fn allowed(&self, chairs: usize) -> SmallVec<[u32; 4]> {
        if self.lists_allowed { self.listed.clone() } else { (0..chairs as u32).filter(|&c| self.allows(c)).collect() }
    }

    fn shorten(&mut self, chairs: usize) {
        if !self.lists_allowed && 2 * self.listed.len() > chairs {
            *self = Row::only(&self.allowed(chairs));
        }
    }
}

enum Method {
    /// Nobody has a choice.
    Settled,
    Rooks(Sweep),
    Permanent,
}

impl Board {
    pub fn new(table: &Table, layout: Layout, budget: &Budget) -> Result<Board, Halt> {
        let (size, mut meter) = (table.couples, budget.meter());
        let by = |host: Person| {
            let before = (host / 2).checked_sub(1).or((!layout.is_straight).then(|| size as u32 - 1));
            before.into_iter().chain([host / 2])
        };
        let mut rows = budget.filled(Row::default(), size)?;
        table.forbidden().for_each(|[host, guest]| rows[guest as usize / 2].listed.extend(by(host)));
        for row in &mut rows {
            meter.tick(row.listed.len())?;
            row.listed.sort_unstable();
            row.listed.dedup();
            row.shorten(size);
        }
        for &[host, guest] in &table.beside {
            let row = &mut rows[guest as usize / 2];
            *row = Row { listed: by(host).filter(|&chair| row.allows(chair)).collect(), lists_allowed: true };
            row.listed.sort_unstable();
        }
        Ok(Board { rows })
    }

    fn size(&self) -> usize {
        self.rows.len()
    }

    fn allows(&self, guest: u32, chair: u32) -> bool {
        self.rows[guest as usize].allows(chair)
    }

    /// A board with as many seatings, less the guests who have only one chair; `None` if there are no seatings.
    fn reduced(&self, budget: &Budget) -> Result<Option<Board>, Halt> {
        let Some(matching) = matching::Matching::perfect(self, budget)? else { return Ok(None) };
        let is_settled = |guest: u32| self.rows[guest as usize].choices(self.size()) == 1;
        let open: Vec<u32> = (0..self.size() as u32).filter(|&chair| !is_settled(matching.guest_in(chair))).collect();
        let renumbered = |row: &Row| {
            let listed = row.listed.iter().filter_map(|chair| Some(open.binary_search(chair).ok()? as u32)).collect();
            let mut row = Row { listed, ..*row };
            row.shorten(open.len());
            row
        };
        let rows = self.rows.iter().zip(0..).filter(|&(_, guest)| !is_settled(guest)).map(|(row, _)| renumbered(row));
        Ok(Some(Board { rows: rows.collect() }))
    }

    fn method(&self, budget: &Budget) -> Result<Method, Halt> {
        if self.rows.is_empty() {
            return Ok(Method::Settled);
        }
        let rival = permanent::effort(self.size());
        let sweep = Sweep::new(self, rival, budget)?;
        Ok(if sweep.effort > rival { Method::Permanent } else { Method::Rooks(sweep) })
    }

    pub fn count(&self, budget: &Budget) -> Result<UBig, Halt> {
        let Some(board) = self.reduced(budget)? else { return Ok(UBig::ZERO) };
        let count = match board.method(budget)? {
            Method::Settled => Ok(UBig::ONE),
            Method::Rooks(sweep) => sweep.count(&board, budget),
            Method::Permanent => permanent::of(&board, budget),
        };
        budget.report(None);
        count
    }

    pub fn counting_method(&self, budget: &Budget) -> Result<&'static str, Halt> {
        Ok(match self.reduced(budget)?.map(|board| board.method(budget)).transpose()? {
            None => "a matching of guests to chairs, which shows that there are none",
            Some(Method::Settled) => "none: nobody has a choice of chairs",
            Some(Method::Rooks(_)) => "the rook polynomial of the forbidden chairs",
            Some(Method::Permanent) => "the permanent of the allowed chairs, by Glynn's formula",
        })
    }
}

/// Everybody, given the guest in each chair.
fn seating(guests: &[u32]) -> Seating {
    guests.iter().zip(0..).flat_map(|(guest, host)| [2 * host, 2 * guest + 1]).collect()
}

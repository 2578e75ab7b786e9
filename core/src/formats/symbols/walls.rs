//! Which symbol is the wall, where no option says. Its look speaks first, and the whole grid has the last word.

use std::cmp::Reverse;

use super::evidence::{Border, Reading, Verdict, WALLED, verdict};
use super::grid::{Grid, SymbolId};
use super::vocabulary::{End, Look, USUAL_WALLS, is_among, is_digits, is_label, look};
use crate::base::diagnostic::Diagnostic;
use crate::base::help::option;
use crate::formats::Job;

pub(super) struct Choice<'a> {
    pub grid: &'a Grid,
    /// For each symbol.
    pub ends: &'a [Option<End>],
    /// The symbols that could be wall or floor, the commonest first.
    pub main: &'a [SymbolId],
    pub is_matrix: bool,
}

/// A symbol that may be the wall, and the one that would then be the floor.
struct Pair {
    wall: SymbolId,
    floor: Option<SymbolId>,
    border: Border,
}

impl Choice<'_> {
    pub fn walls(&self, job: &mut Job) -> Result<Vec<SymbolId>, Diagnostic> {
        let grid = self.grid;
        let usual: Vec<SymbolId> = grid.used().filter(|&id| is_among(grid.text(id), USUAL_WALLS)).collect();
        if let (&[wall], false) = (&usual[..], self.is_matrix) {
            self.weighed(&self.pair(wall), false, job)?;
        }
        if !usual.is_empty() && !self.is_matrix {
            return Ok(usual);
        }
        // One letter alone is a label, and one sign a slip.
        let may_be_wall = |&id: &SymbolId| match self.look(id) {
            _ if self.is_matrix => is_among(grid.text(id), "01"),
            Look::Floor => false,
            look => grid.count(id) > 1 || look == Look::Wall && !grid.text(id).is_ascii(),
        };
        let likeliest = self.main.iter().copied().filter(may_be_wall).min_by_key(|&id| Reverse(self.look(id)));
        match likeliest.filter(|_| !self.is_word_square(job.is_inline)) {
            Some(wall) => Ok(Vec::from_iter(self.unusual(&self.pair(wall), job)?)),
            None => Ok(Vec::new()),
        }
    }

    /// Among other digits, 1 is only one of them.
    fn look(&self, id: SymbolId) -> Look {
        let is_number = |&other: &SymbolId| is_digits(self.grid.text(other)) && !is_among(self.grid.text(other), "01");
        match self.grid.text(id) {
            "1" if !self.is_matrix && self.main.iter().take(2).any(is_number) => Look::Letter,
            text => look(text),
        }
    }

    fn pair(&self, wall: SymbolId) -> Pair {
        Pair { wall, floor: self.main.iter().copied().find(|&id| id != wall), border: Border::of(self.grid) }
    }

    fn reading(&self, pair: &Pair, wall: SymbolId, job: &mut Job) -> Result<Reading, Diagnostic> {
        Reading::of(self.grid, &pair.border, wall, self.ends, job)
    }

    /// Whether every cell is a letter, as in a puzzle whose words are read along passages. A file may use one letter
    /// for its wall and another for its floor; a script cannot.
    fn is_word_square(&self, is_inline: bool) -> bool {
        let grid = self.grid;
        let written = || grid.used().filter(|&id| grid.text(id) != " ");
        let border = Border::of(grid);
        let is_full = grid.symbol(" ").is_none_or(|blank| 8 * grid.count(blank) < grid.written());
        written().all(|id| grid.text(id).chars().all(char::is_alphabetic))
            && (is_inline && is_full || written().filter(|&id| grid.count(id) > 2).count() > 2)
            && (is_full || !written().any(|id| border.share(id) >= WALLED))
    }

    /// The wall of a grid that has none of the usual ones.
    fn unusual(&self, pair: &Pair, job: &mut Job) -> Result<Option<SymbolId>, Diagnostic> {
        let (grid, &Pair { wall, floor, .. }) = (self.grid, pair);
        let (text, share, floor_look) = (grid.text(wall), pair.border.share(wall), floor.map(|id| self.look(id)));
        let others: usize =
            self.main.iter().filter(|&&id| id != wall && Some(id) != floor).map(|&id| grid.count(id)).sum();
        let has_two_symbols = 7 * others <= grid.written();
        // In a script a letter is a label, since a question can avoid it and no option can say otherwise.
        let may_guess = has_two_symbols && !job.is_inline;
        if self.look(wall) == Look::Wall && (self.is_matrix || may_guess || !text.is_ascii()) {
            return self.weighed(pair, true, job).map(Some);
        }
        let Some(floor) = floor else {
            return Ok((share >= WALLED && grid.count(wall) < grid.written() && !is_digits(text)).then_some(wall));
        };
        if text == "*" && share < WALLED {
            let stars = self.reading(pair, floor, job)?;
            if stars.is_joined == Some(true) && stars.largest == stars.floor {
                return Ok(None);
            }
        }
        if floor_look == Some(Look::Floor) && share > 0.5 {
            return Ok(Some(wall));
        }
        if is_digits(text) && is_digits(grid.text(floor)) && !is_among(grid.text(floor), "01") {
            return Ok(None);
        }
        for candidate in [wall, floor].into_iter().filter(|&id| self.look(id) != Look::Floor) {
            if pair.border.share(candidate) >= WALLED && self.reading(pair, candidate, job)?.is_plausible() {
                return Ok(Some(candidate));
            }
        }
        if !may_guess {
            return Ok(None);
        }
        if is_label(text) {
            if grid.count(wall) > 2
                && (share > 0.5 || floor_look == Some(Look::Floor) && 7 * grid.count(wall) > grid.written())
            {
                let is_plausible = self.reading(pair, wall, job)?.is_plausible();
                let other = is_plausible.then(|| option("wall", text) + " makes it wall; ");
                let help = other.unwrap_or_default() + option("wall", "") + " says that there is no wall";
                let message = format!("`{text}` is read as a label on the floor, but it may be the wall");
                job.doubt(message, help, Some(grid.symbols[wall as usize].first));
            }
            return Ok(None);
        }
        let [first, second] = [self.reading(pair, wall, job)?, self.reading(pair, floor, job)?];
        let is_tie = floor_look == Some(self.look(wall));
        let is_swapped = is_tie && (second.is_plausible(), second.whole()) > (first.is_plausible(), first.whole());
        let (wall, floor, other) = if is_swapped { (floor, wall, first) } else { (wall, floor, second) };
        self.warn(wall, floor, other.is_plausible(), "which is a guess", job);
        Ok(Some(wall))
    }

    /// The wall, once the symbol that looks like one has been weighed against the floor.
    fn weighed(&self, pair: &Pair, may_swap: bool, job: &mut Job) -> Result<SymbolId, Diagnostic> {
        /// Past this size, an outer wall settles it.
        const SMALL: usize = 400;
        let (grid, wall) = (self.grid, pair.wall);
        let Some(floor) = pair.floor.filter(|&id| grid.text(id) != " " && !job.is_inline) else { return Ok(wall) };
        let is_settled = match self.is_matrix {
            true => pair.border.share(wall) >= 0.9 && grid.cells.len() > SMALL,
            false => pair.border.share(floor) < WALLED,
        };
        if is_settled {
            return Ok(wall);
        }
        let (usual, other) = (self.reading(pair, wall, job)?, self.reading(pair, floor, job)?);
        match verdict(&usual, &other, self.is_matrix) {
            Verdict::Usual => {}
            Verdict::Other if may_swap => {
                self.warn(floor, wall, usual.is_plausible(), "since it runs round the border", job);
                return Ok(floor);
            }
            // Dots round a maze are a margin more often than they are a wall.
            _ if !may_swap && other.gates == 0 && other.is_joined.is_none() => {}
            _ => self.warn(wall, floor, true, "as is usual, but the other way round looks likelier", job),
        }
        Ok(wall)
    }

    fn warn(&self, wall: SymbolId, floor: SymbolId, may_be_other: bool, why: &str, job: &mut Job) {
        let first = self.grid.symbols[wall as usize].first;
        let [wall, floor] = [wall, floor].map(|id| self.grid.text(id));
        let mut help = option("wall", wall) + " says so";
        if may_be_other {
            help = help + "; " + option("wall", floor) + " reads it the other way round";
        }
        job.doubt(format!("`{wall}` is read as wall and `{floor}` as floor, {why}"), help, Some(first));
    }
}

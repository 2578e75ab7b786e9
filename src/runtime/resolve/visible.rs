//! The declarations that can be seen, as a pass goes into blocks and out of them.

use compact_str::CompactString;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::SymbolId;

/// The last declaration that could be seen at some point, from which the others are found.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Viewpoint(Option<usize>);

struct Entry {
    name: CompactString,
    symbol: SymbolId,
    /// Inside a function, its own name can be called, and is still any variable that it was.
    hides_values: bool,
    before: Viewpoint,
}

#[derive(Default)]
pub(super) struct Visible {
    /// All that have ever been visible.
    entries: Vec<Entry>,
    now: Viewpoint,
    by_name: FxHashMap<CompactString, SmallVec<[usize; 2]>>,
}

impl Visible {
    pub fn viewpoint(&self) -> Viewpoint {
        self.now
    }

    pub fn add(&mut self, name: &CompactString, symbol: SymbolId, hides_values: bool) {
        let index = self.entries.len();
        self.entries.push(Entry { name: name.clone(), symbol, hides_values, before: self.now });
        self.by_name.entry(name.clone()).or_default().push(index);
        self.now = Viewpoint(Some(index));
    }

    /// Takes away all that has been added since.
    pub fn go_back_to(&mut self, viewpoint: Viewpoint) {
        while self.now != viewpoint
            && let Viewpoint(Some(index)) = self.now
        {
            let entry = &self.entries[index];
            self.by_name.get_mut(&entry.name).and_then(SmallVec::pop);
            self.now = entry.before;
        }
    }

    /// The latest first, each with whether it hides the values of that name.
    pub fn called(&self, name: &str) -> impl Iterator<Item = (SymbolId, bool)> {
        let indexes = self.by_name.get(name).into_iter().flatten().rev();
        indexes.map(|&index| (self.entries[index].symbol, self.entries[index].hides_values))
    }

    /// As [`Visible::called`], for all names.
    pub fn seen_from(&self, viewpoint: Viewpoint) -> impl Iterator<Item = (SymbolId, bool)> {
        let indexes = std::iter::successors(viewpoint.0, |&index| self.entries[index].before.0);
        indexes.map(|index| (self.entries[index].symbol, self.entries[index].hides_values))
    }

    pub fn in_order(&self) -> impl Iterator<Item = SymbolId> + use<> {
        let latest_first = Vec::from_iter(self.seen_from(self.now).map(|(symbol, _)| symbol));
        latest_first.into_iter().rev()
    }

    /// Puts everything out of sight, until [`Visible::show_only`] is given what this returns.
    pub fn hide_all(&mut self) -> Visible {
        let by_name = std::mem::take(&mut self.by_name);
        Visible { entries: Vec::new(), now: std::mem::take(&mut self.now), by_name }
    }

    pub fn show_only(&mut self, hidden: Visible) {
        self.now = hidden.now;
        self.by_name = hidden.by_name;
    }
}

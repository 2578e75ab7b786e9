//! A party: guests, tables and rules; and a plan, which gives each guest a chair in each sitting.

use std::sync::Arc;

use compact_str::CompactString;
use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use super::maze::NameMap;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::{Source, Span};
use crate::base::union_find::UnionFind;
use crate::base::wording::{abridged, series};

pub type Guest = usize;

/// Weights and costs are counted in thousandths.
pub const WEIGHT_OF_ONE: u64 = 1000;

#[derive(Clone, Debug)]
pub struct Table {
    pub name: CompactString,
    pub seats: usize,
    pub is_straight: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Demand {
    Together,
    Separate,
    Beside,
    Apart,
    Seat,
    MixTables,
    MixNeighbours,
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub demand: Demand,
    /// No two are the same.
    pub guests: Vec<Guest>,
    /// For [`Demand::Seat`]: the table as it is written, and its number once [`Party::find_tables`] has run.
    pub table_name: CompactString,
    pub table: usize,
    /// Only a wish has one.
    pub weight: Option<u64>,
    /// Whether it is the wish of `keep`, to stay at a table.
    pub is_kept: bool,
    pub written: Option<(Arc<Source>, Span)>,
}

/// What a guest list says of somebody, besides the rules.
#[derive(Clone, Debug, Default)]
pub struct Card {
    /// Empty unless the list has a column for it.
    pub surname: CompactString,
    /// One for each of the party's `columns`, or none.
    pub details: Vec<CompactString>,
}

#[derive(Clone, Debug, Default)]
pub struct Party {
    pub guests: Arc<NameMap<Card>>,
    pub columns: Vec<CompactString>,
    pub tables: Arc<Vec<Table>>,
    pub sittings: usize,
    pub rules: Vec<Rule>,
    /// Where guests sat in an earlier plan. Among plans of one cost, they keep their chairs.
    pub former_seats: Arc<FxHashMap<Guest, Seat>>,
    /// If it has only some of a party's rules: all of them, which still excuse guests from a `mix`.
    pub whole: Option<Arc<Party>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Seat {
    pub table: usize,
    pub chair: usize,
}

/// For each sitting, the seat of each guest.
pub type Plan = Vec<Vec<Seat>>;

/// Those whom the rules keep at one table.
pub struct Groups {
    pub of: Vec<usize>,
    /// In the order of their first members.
    pub members: Vec<Vec<Guest>>,
}

/// Each two of some items, the earlier first.
pub fn pairs<T: Copy>(items: &[T]) -> impl Iterator<Item = [T; 2]> {
    items.iter().enumerate().flat_map(|(index, &later)| items[..index].iter().map(move |&earlier| [earlier, later]))
}

pub fn pairs_among(guests: usize) -> usize {
    guests * guests.saturating_sub(1) / 2
}

pub fn ordered([one, other]: [Guest; 2]) -> [Guest; 2] {
    [one.min(other), one.max(other)]
}

/// Of a column's name, which has `_` between its words.
pub fn is_private(column: &str) -> bool {
    const WORDS: [&str; 12] = [
        "note",
        "comment",
        "remark",
        "private",
        "email",
        "mail",
        "phone",
        "telephone",
        "mobile",
        "address",
        "rsvp",
        "gift",
    ];
    column.split('_').any(|word| WORDS.contains(&word) || word.strip_suffix('s').is_some_and(|it| WORDS.contains(&it)))
}

impl Table {
    /// Tables of one kind differ only in their names.
    pub fn kind(&self) -> (usize, bool) {
        (self.seats, self.is_straight)
    }

    /// In a guest list, `Table 3` is table 3, `Top table` is Top, and case does not matter.
    pub fn loose_name(name: &str) -> String {
        name.to_lowercase().trim_start_matches("table ").trim_end_matches(" table").to_owned()
    }

    /// As it is headed: a number has "Table" before it.
    pub fn title(&self) -> String {
        if self.name.chars().all(|c| c.is_ascii_digit()) {
            format!("Table {}", self.name)
        } else {
            self.name.to_string()
        }
    }

    /// The fewest pairs among so many guests here who can [`Party::meet`]. Each guest adds no fewer than the last.
    pub fn fewest_meetings(&self, demand: Demand, guests: usize) -> usize {
        match demand.is_about_chairs() {
            true => (2 * guests).saturating_sub(self.seats + usize::from(self.is_straight || self.seats <= 2)),
            false => pairs_among(guests),
        }
    }

    /// Each two chairs that are side by side, once.
    pub fn neighbours(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let round_the_end = (!self.is_straight && self.seats > 2).then(|| [0, self.seats - 1]);
        (1..self.seats).map(|chair| [chair - 1, chair]).chain(round_the_end)
    }
}

impl Demand {
    pub fn words(self) -> &'static str {
        match self {
            Demand::Together => "together",
            Demand::Separate => "separate",
            Demand::Beside => "beside",
            Demand::Apart => "apart",
            Demand::Seat => "seat",
            Demand::MixTables => "mix tables",
            Demand::MixNeighbours => "mix neighbours",
        }
    }

    pub fn is_about_chairs(self) -> bool {
        matches!(self, Demand::Beside | Demand::Apart | Demand::MixNeighbours)
    }

    pub fn is_a_mix(self) -> bool {
        matches!(self, Demand::MixTables | Demand::MixNeighbours)
    }

    /// Whether it wants two to meet, or wants them not to.
    pub fn attracts(self) -> bool {
        matches!(self, Demand::Together | Demand::Beside)
    }
}

impl Rule {
    pub fn new(demand: Demand, guests: Vec<Guest>) -> Rule {
        Rule {
            demand,
            guests,
            table_name: CompactString::default(),
            table: 0,
            weight: None,
            is_kept: false,
            written: None,
        }
    }

    pub fn is_a_wish(&self) -> bool {
        self.weight.is_some()
    }
}

impl Party {
    pub fn name(&self, guest: Guest) -> &str {
        self.guests.get_index(guest).map_or("", |(name, _)| name)
    }

    pub fn chairs(&self) -> usize {
        self.tables.iter().map(|table| table.seats).sum()
    }

    pub fn with_rules(&self, rules: Vec<Rule>) -> Party {
        Party {
            guests: self.guests.clone(),
            columns: Vec::new(),
            tables: self.tables.clone(),
            sittings: self.sittings,
            rules,
            former_seats: self.former_seats.clone(),
            whole: self.whole.clone(),
        }
    }

    /// Every chair, table by table.
    pub fn seats(&self) -> Vec<Seat> {
        let of_table = |table: usize| (0..self.tables[table].seats).map(move |chair| Seat { table, chair });
        (0..self.tables.len()).flat_map(of_table).collect()
    }

    /// The pairs that the rules put side by side, each in order.
    pub fn besides(&self) -> FxHashSet<[Guest; 2]> {
        let rules = self.strict_rules().filter(|rule| rule.demand == Demand::Beside);
        rules.flat_map(|rule| pairs(&rule.guests)).map(ordered).collect()
    }

    /// The columns of the guest list that are printed, by their numbers. Notes and addresses are for the host alone.
    pub fn printed_columns(&self) -> Vec<usize> {
        (0..self.columns.len()).filter(|&column| !is_private(&self.columns[column])).collect()
    }

    /// Those that are no wishes.
    pub fn strict_rules(&self) -> impl Iterator<Item = &Rule> {
        self.rules.iter().filter(|rule| !rule.is_a_wish())
    }

    pub fn without_wishes(&self) -> Party {
        self.with_rules(self.strict_rules().cloned().collect())
    }

    /// Whether one sitting has any bearing on another.
    pub fn mixes(&self) -> bool {
        self.sittings > 1 && self.rules.iter().any(|rule| rule.demand.is_a_mix())
    }

    pub fn groups(&self) -> Groups {
        let mut joined = UnionFind::new(self.guests.len());
        for rule in self.strict_rules().filter(|rule| rule.demand.attracts()) {
            for pair in rule.guests.windows(2) {
                joined.merge(pair[0] as u32, pair[1] as u32);
            }
        }
        let mut members = indexmap::IndexMap::<u32, Vec<Guest>>::new();
        let group_of = |guest: Guest| {
            let group = members.entry(joined.group(guest as u32));
            let number = group.index();
            group.or_default().push(guest);
            number
        };
        let of = (0..self.guests.len()).map(group_of).collect();
        Groups { of, members: members.into_values().collect() }
    }

    /// Tells whether two guests may meet again under a `mix`, since the rules leave them no choice.
    pub fn excuses(&self, mix: Demand) -> impl Fn([Guest; 2]) -> bool + use<> {
        let whole = self.whole.as_deref().unwrap_or(self);
        let groups = whole.groups();
        let besides = whole.besides();
        move |pair| match mix {
            Demand::MixTables => groups.of[pair[0]] == groups.of[pair[1]],
            _ => besides.contains(&ordered(pair)),
        }
    }

    /// Each `mix` that it has, with its [`Party::excuses`].
    pub fn mixes_with_excuses(&self) -> Vec<(Demand, impl Fn([Guest; 2]) -> bool + use<>)> {
        let is_given = |&mix: &Demand| self.rules.iter().any(|rule| rule.demand == mix);
        [Demand::MixTables, Demand::MixNeighbours]
            .into_iter()
            .filter(is_given)
            .map(|mix| (mix, self.excuses(mix)))
            .collect()
    }

    /// Whether two share a table; or for a demand about chairs, whether they are side by side.
    pub fn meet(&self, demand: Demand, [one, other]: [Seat; 2]) -> bool {
        let table = &self.tables[one.table];
        let gap = one.chair.abs_diff(other.chair);
        one.table == other.table
            && (!demand.is_about_chairs() || gap == 1 || !table.is_straight && gap + 1 == table.seats)
    }

    /// For each table, who is in each chair.
    pub fn occupants(&self, seats: &[Seat]) -> Vec<Vec<Option<Guest>>> {
        let mut tables = Vec::from_iter(self.tables.iter().map(|table| vec![None; table.seats]));
        for (guest, seat) in seats.iter().enumerate() {
            tables[seat.table][seat.chair] = Some(guest);
        }
        tables
    }

    /// The pairs who [`Party::meet`] in one sitting, each in order.
    pub fn meetings(&self, demand: Demand, seats: &[Seat]) -> Vec<[Guest; 2]> {
        let mut found = Vec::new();
        for (table, chairs) in self.tables.iter().zip(self.occupants(seats)) {
            if demand.is_about_chairs() {
                found.extend(table.neighbours().filter_map(|[near, far]| Some([chairs[near]?, chairs[far]?])));
            } else {
                found.extend(pairs(&Vec::from_iter(chairs.into_iter().flatten())));
            }
        }
        found.into_iter().map(ordered).collect()
    }

    /// How often a plan breaks a rule or a wish.
    pub fn breaches(&self, rule: &Rule, plan: &Plan) -> u64 {
        let Rule { demand, ref guests, table, .. } = *rule;
        let in_sitting = |seats: &Vec<Seat>| match demand {
            Demand::Seat => guests.iter().filter(|&&guest| seats[guest].table != table).count(),
            _ => pairs(guests).filter(|pair| self.meet(demand, pair.map(|it| seats[it])) != demand.attracts()).count(),
        };
        if !demand.is_a_mix() {
            return plan.iter().map(in_sitting).sum::<usize>() as u64;
        }
        let is_excused = self.excuses(demand);
        let mut met = FxHashSet::default();
        let all = plan.iter().flat_map(|seats| self.meetings(demand, seats));
        all.filter(|&pair| !is_excused(pair) && !met.insert(pair)).count() as u64
    }

    /// `None` unless it gives everybody a chair of their own, and keeps every rule.
    pub fn cost(&self, plan: &Plan) -> Option<u128> {
        let is_a_chair = |seat: &&Seat| self.tables.get(seat.table).is_some_and(|table| seat.chair < table.seats);
        let seats_all =
            |seats: &Vec<Seat>| FxHashSet::from_iter(seats.iter().filter(is_a_chair)).len() == self.guests.len();
        if plan.len() != self.sittings || !plan.iter().all(seats_all) {
            return None;
        }
        let cost = |rule: &Rule| match self.breaches(rule, plan) {
            0 => Some(0),
            breaches => Some(u128::from(breaches) * u128::from(rule.weight?)),
        };
        self.rules.iter().map(cost).sum()
    }

    /// From A to Z, whatever the case and the accents: by surname, if the list has those.
    pub fn alphabetical(&self) -> Vec<Guest> {
        let key = |text: &str| {
            let letters = text
                .to_lowercase()
                .replace('ø', "o")
                .replace('ł', "l")
                .replace('đ', "d")
                .replace('ß', "ss")
                .replace('æ', "ae");
            String::from_iter(letters.nfd().filter(|&c| c.is_alphanumeric() || c == ' '))
        };
        let mut guests = Vec::from_iter(0..self.guests.len());
        guests.sort_by_cached_key(|&guest| {
            let name = self.name(guest);
            let surname = &self.guests[guest].surname;
            (name.parse::<u64>().ok(), key(if surname.is_empty() { name } else { surname }), key(name))
        });
        guests
    }

    /// As in "together Ann and Bob".
    pub fn in_words(&self, rule: &Rule) -> String {
        let names = series(rule.guests.iter().map(|&guest| self.name(guest)), "and");
        match rule.demand {
            Demand::Seat => format!("seat {names} at table {}", rule.table_name),
            demand => format!("{} {names}", demand.words()).trim_end().into(),
        }
    }

    /// Finds a table by its name.
    pub fn table_finder(&self) -> impl Fn(&str) -> Option<usize> + use<> {
        let names = || self.tables.iter().map(|table| table.name.clone()).zip(0..self.tables.len());
        let exact = FxHashMap::from_iter(names());
        let loose = FxHashMap::from_iter(names().rev().map(|(name, number)| (Table::loose_name(&name), number)));
        move |name| exact.get(name).or_else(|| loose.get(&Table::loose_name(name))).copied()
    }

    /// Gives each `seat` the number of its table.
    pub fn find_tables(&mut self) -> Result<(), Diagnostic> {
        let find = self.table_finder();
        let names = || self.tables.iter().map(|table| table.name.as_str());
        for rule in self.rules.iter_mut().filter(|rule| rule.demand == Demand::Seat) {
            rule.table = find(&rule.table_name).ok_or_else(|| {
                let message = format!("there is no table called `{}`", abridged(&rule.table_name));
                let error = Diagnostic::new(Code::UnknownTable, message)
                    .with_help(format!("the tables are {}", series(names(), "and")))
                    .suggesting(&rule.table_name, names());
                rule.written.iter().fold(error, |error, (_, span)| error.at(*span))
            })?;
        }
        Ok(())
    }

    /// Refuses one that is past a limit.
    pub fn admit(&self) -> Result<(), Diagnostic> {
        let in_rule =
            |rule: &Rule| rule.guests.len() * if rule.demand == Demand::Seat { 1 } else { rule.guests.len() / 2 };
        let at_table = |table: &Table| table.seats.min(self.guests.len()).pow(2) / 2;
        let at_tables: usize = self.tables.iter().filter(|_| self.mixes()).map(at_table).sum();
        let pairs = self.rules.iter().map(in_rule).fold(at_tables, usize::saturating_add);
        let sizes = [
            ("there are too many guests", self.guests.len(), limits::GUESTS, "guests"),
            ("there are too many chairs", self.chairs(), limits::CHAIRS, "chairs"),
            (
                "there are too many sittings for so many chairs",
                self.chairs().saturating_mul(self.sittings),
                limits::SEATS,
                "seats in all",
            ),
            (
                "the rules are about too many pairs",
                pairs.saturating_mul(self.sittings),
                limits::PAIRS_OF_GUESTS,
                "in all sittings",
            ),
        ];
        let excess = sizes.into_iter().find(|(_, size, limit, _)| size > limit);
        excess.map_or(Ok(()), |(what, _, limit, unit)| Err(Diagnostic::limit(what, limit, unit)))
    }
}

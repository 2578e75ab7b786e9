//! The order of the chairs at each table, which is a small travelling salesman's problem.

use rustc_hash::FxHashMap;

use super::cost::Cost;
use crate::base::budget::{Halt, Meter};
use crate::base::random::Dice;
use crate::model::party::{Demand, Groups, Guest, Party, Plan, Seat, Table, ordered, pairs};

/// In looks, what is gained if these are neighbours: two who were before; two of a group; two empty chairs.
const AS_BEFORE: i64 = 8;
const OF_A_GROUP: i64 = 3;
const BOTH_EMPTY: i64 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Guest(Guest),
    Empty,
    /// What stands between the two ends of a bench.
    Wall,
}

struct Usher<'a> {
    party: &'a Party,
    groups: Groups,
    /// The change in cost if two are neighbours.
    terms: FxHashMap<[Guest; 2], Cost>,
    /// For each guest, those whom they are to be beside.
    partners: Vec<Vec<Guest>>,
    mixing: Cost,
    /// How often two who are not excused are neighbours, at the tables that are in order.
    met: FxHashMap<[Guest; 2], u32>,
}

/// `tables` has each guest's in each sitting, and none is too full.
pub(super) fn arrange(party: &Party, tables: &[Vec<usize>], dice: &mut Dice, meter: &mut Meter) -> Result<Plan, Halt> {
    const PASSES_WITH_A_MIX: usize = 12;
    let mut usher = Usher::new(party, meter)?;
    let is_excused = party.excuses(Demand::MixNeighbours);
    let mut orders = Vec::from_iter(tables.iter().flat_map(|tables| usher.first_orders(tables)));
    let own_pairs = |order: &[Item]| {
        let sides = (0..order.len()).take(if order.len() > 2 { order.len() } else { 1 });
        let guests = sides.filter_map(|at| match [order[at], order[(at + 1) % order.len()]] {
            [Item::Guest(one), Item::Guest(other)] if one != other => Some(ordered([one, other])),
            _ => None,
        });
        Vec::from_iter(guests.filter(|&pair| !is_excused(pair)))
    };
    for pass in 0..if usher.mixing == Cost::ZERO { 1 } else { PASSES_WITH_A_MIX } {
        for order in &mut orders {
            for pair in own_pairs(order).into_iter().filter(|_| pass > 0) {
                usher.met.entry(pair).and_modify(|times| *times -= 1);
            }
            usher.improve(order, dice, meter)?;
            for pair in own_pairs(order).into_iter().filter(|_| usher.mixing != Cost::ZERO) {
                *usher.met.entry(pair).or_default() += 1;
            }
        }
        if usher.met.values().all(|&times| times <= 1) {
            break;
        }
    }
    let mut plan = vec![vec![Seat::default(); party.guests.len()]; tables.len()];
    for (index, mut order) in orders.into_iter().enumerate() {
        let table = index % party.tables.len();
        let missing = party.tables[table].seats + usize::from(order[0] == Item::Wall) - order.len();
        let gap = order.iter().rposition(|&item| item == Item::Empty).unwrap_or(0);
        order.splice(gap..gap, vec![Item::Empty; missing]);
        meter.tick(order.len() * if party.former_seats.is_empty() { 10 } else { order.len() })?;
        let order = usher.as_before(&order, table).unwrap_or(order);
        for (chair, item) in usher.turned(&order, table).into_iter().enumerate() {
            if let Item::Guest(guest) = item {
                plan[index / party.tables.len()][guest] = Seat { table, chair };
            }
        }
    }
    Ok(plan)
}

impl<'a> Usher<'a> {
    fn new(party: &'a Party, meter: &mut Meter) -> Result<Usher<'a>, Halt> {
        let mut usher = Usher {
            party,
            groups: party.groups(),
            terms: FxHashMap::default(),
            partners: vec![Vec::new(); party.guests.len()],
            mixing: Cost::ZERO,
            met: FxHashMap::default(),
        };
        for rule in &party.rules {
            let change = match rule.demand {
                Demand::MixNeighbours if party.mixes() => {
                    usher.mixing += Cost::of(rule);
                    continue;
                }
                Demand::Beside => -Cost::of(rule),
                Demand::Apart => Cost::of(rule),
                Demand::Together if rule.is_a_wish() => Cost::in_looks(-1),
                _ => continue,
            };
            meter.tick(rule.guests.len().pow(2))?;
            for [one, other] in pairs(&rule.guests) {
                *usher.terms.entry(ordered([one, other])).or_default() += change;
                if rule.demand == Demand::Beside {
                    usher.partners[one].push(other);
                    usher.partners[other].push(one);
                }
            }
        }
        Ok(usher)
    }

    /// Group by group, and along each row of those who are to be beside one another, from one of its ends.
    fn first_orders(&self, tables: &[usize]) -> Vec<Vec<Item>> {
        let with_wall = |table: &Table| Vec::from_iter(table.is_straight.then_some(Item::Wall));
        let mut orders = Vec::from_iter(self.party.tables.iter().map(with_wall));
        let mut guests = Vec::from_iter(0..tables.len());
        guests.sort_by_key(|&guest| (self.groups.of[guest], self.partners[guest].len() > 1));
        let mut is_placed = vec![false; tables.len()];
        for first in guests {
            let mut next = Some(first).filter(|&guest| !is_placed[guest]);
            while let Some(guest) = next {
                is_placed[guest] = true;
                orders[tables[guest]].push(Item::Guest(guest));
                next = self.partners[guest].iter().copied().find(|&it| !is_placed[it] && tables[it] == tables[guest]);
            }
        }
        for (order, table) in orders.iter_mut().zip(self.party.tables.iter()) {
            // More empty chairs than this make no difference until the end.
            let enough = (2 * order.len() + 1).max(32);
            order.resize((table.seats + usize::from(table.is_straight)).min(enough), Item::Empty);
        }
        orders
    }

    fn as_neighbours(&self, one: Item, other: Item) -> Cost {
        let (Item::Guest(one), Item::Guest(other)) = (one, other) else {
            return Cost::in_looks(if (one, other) == (Item::Empty, Item::Empty) { -BOTH_EMPTY } else { 0 });
        };
        let pair = ordered([one, other]);
        let former = |guest| self.party.former_seats.get(&guest).copied();
        let is_as_before =
            former(one).zip(former(other)).is_some_and(|seats| self.party.meet(Demand::Beside, seats.into()));
        let looks =
            AS_BEFORE * i64::from(is_as_before) + OF_A_GROUP * i64::from(self.groups.of[one] == self.groups.of[other]);
        let again = self.mixing * i64::from(self.met.get(&pair).is_some_and(|&times| times > 0));
        self.terms.get(&pair).copied().unwrap_or_default() + again + Cost::in_looks(-looks)
    }

    /// Reverses a stretch or exchanges two, whenever that costs no more; and now and then whatever it costs.
    fn improve(&self, order: &mut Vec<Item>, dice: &mut Dice, meter: &mut Meter) -> Result<(), Halt> {
        const MOST_TRIES: usize = 3_000_000;
        const MOST_TRIES_FOR_LOOKS: usize = 20_000;
        let size = order.len();
        let guests = order.iter().filter(|item| matches!(item, Item::Guest(_))).count();
        if size <= 3 && !order.contains(&Item::Wall) || guests <= 1 {
            return Ok(());
        }
        meter.tick(4 * size * size)?;
        let costs = Vec::from_iter(
            order.iter().flat_map(|&one| order.iter().map(move |&other| self.as_neighbours(one, other))),
        );
        let side = |one: usize, other: usize| costs[one * size + other];
        let gain = |[one, other]: [usize; 2]| Cost { looks: 0, ..side(one, other) }.min(Cost::ZERO);
        let mut tour = Vec::from_iter(0..size);
        let least: Cost = pairs(&tour).map(gain).sum();
        let mut cost: Cost = (0..size).map(|at| side(at, (at + 1) % size)).sum();
        let mut best = (cost, tour.clone());
        let mut tries_left = MOST_TRIES.min(150 * size * size);
        let mut since_gain = 0;
        while tries_left > 0 {
            if (Cost { looks: 0, ..best.0 }) <= least {
                tries_left = tries_left.min(MOST_TRIES_FOR_LOOKS.min(30 * size * size));
            }
            tries_left -= 1;
            meter.tick(8 + size / 16)?;
            let mut cuts = [(); 3].map(|()| 1 + dice.below(size));
            cuts.sort_unstable();
            let [first, middle, end] = cuts;
            let cut = |at: usize| [tour[at - 1], tour[at % size]];
            let [[a, b], [c, d], [e, f]] = cuts.map(cut);
            let exchanges = first < middle && middle < end && dice.toss();
            let change = match exchanges {
                true => side(a, d) + side(e, b) + side(c, f) - side(a, b) - side(c, d) - side(e, f),
                false if first == end => continue,
                false => side(a, e) + side(b, f) - side(a, b) - side(e, f),
            };
            since_gain += 1;
            let is_stuck = since_gain > 3 * size * size;
            if change > Cost::ZERO && !is_stuck {
                continue;
            }
            if exchanges {
                tour[first..end].rotate_left(middle - first)
            } else {
                tour[first..end].reverse()
            }
            cost += change;
            if change < Cost::ZERO || is_stuck && dice.below(3) == 0 {
                since_gain = 0;
            }
            if cost < best.0 {
                best = (cost, tour.clone());
            }
        }
        *order = best.1.into_iter().map(|at| order[at]).collect();
        Ok(())
    }

    /// With everybody in their former chair, and the others in those that are free; unless that would cost more.
    fn as_before(&self, order: &[Item], table: usize) -> Option<Vec<Item>> {
        let walls = usize::from(order[0] == Item::Wall);
        let mut before = vec![Item::Empty; order.len()];
        before[..walls].fill(Item::Wall);
        let mut newcomers = Vec::new();
        for &item in order.iter().rev() {
            let Item::Guest(guest) = item else { continue };
            let former = self.party.former_seats.get(&guest).filter(|seat| seat.table == table);
            match former.and_then(|seat| before.get_mut(seat.chair.saturating_add(walls))) {
                Some(chair @ Item::Empty) => *chair = item,
                _ => newcomers.push(item),
            }
        }
        before.iter().find(|item| matches!(item, Item::Guest(_)))?;
        for chair in before.iter_mut().filter(|chair| **chair == Item::Empty) {
            *chair = newcomers.pop().unwrap_or(Item::Empty);
        }
        let cost = |order: &[Item]| {
            let sides = (0..order.len()).map(|at| self.as_neighbours(order[at], order[(at + 1) % order.len()]));
            Cost { looks: 0, ..sides.sum() }
        };
        (cost(&before) <= cost(order)).then_some(before)
    }

    /// From the first chair to the last. Of the ways to turn or mirror it, this keeps most guests in their former
    /// chairs; and then begins with a whole group, and has the empty chairs last.
    fn turned(&self, order: &[Item], table: usize) -> Vec<Item> {
        let size = order.len();
        let seats = self.party.tables[table].seats;
        let item = |(first, step): (usize, usize), chair: usize| order[(first + step * chair) % size];
        let ways = match order[0] {
            Item::Wall => vec![(1, 1), (size - 1, size - 1)],
            _ => [1, size - 1].into_iter().flat_map(|step| (0..size).map(move |first| (first, step))).collect(),
        };
        let group = |item| if let Item::Guest(guest) = item { Some(self.groups.of[guest]) } else { None };
        let fault = |&way: &(usize, usize)| {
            let is_moved = |&chair: &usize| match item(way, chair) {
                Item::Guest(guest) => {
                    self.party.former_seats.get(&guest).is_some_and(|&seat| seat != Seat { table, chair })
                }
                _ => false,
            };
            let [first, last] = [0, seats - 1].map(|chair| group(item(way, chair)));
            let moved = if self.party.former_seats.is_empty() { 0 } else { (0..seats).filter(is_moved).count() };
            (moved, first.is_none(), last.is_some(), first == last)
        };
        let way = ways.into_iter().min_by_key(fault).unwrap_or((0, 1));
        (0..seats).map(|chair| item(way, chair)).collect()
    }
}

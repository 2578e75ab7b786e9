//! Reasons for there being no plan that need no search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::wording::counted;
use crate::model::party::{Demand, Groups, Guest, Party, Rule, ordered, pairs, pairs_among};

pub(super) enum Objection {
    /// It takes some arithmetic to see.
    Words(String),
    /// The rules speak for themselves.
    Evident,
}

/// Wishes are passed over.
pub(super) fn objection(party: &Party) -> Option<Objection> {
    let groups = party.groups();
    let words = too_few_chairs(party).or_else(|| too_large(party, &groups)).or_else(|| too_many_meetings(party));
    words
        .map(Objection::Words)
        .or_else(|| (tables_clash(party, &groups) || chairs_clash(party)).then_some(Objection::Evident))
}

fn rules_of(party: &Party, demand: Demand) -> impl Iterator<Item = &Rule> {
    party.strict_rules().filter(move |rule| rule.demand == demand)
}

fn too_few_chairs(party: &Party) -> Option<String> {
    let guests = party.guests.len();
    (guests > party.chairs())
        .then(|| format!("{} have only {}", counted(guests, "guest"), counted(party.chairs(), "chair")))
}

fn too_large(party: &Party, groups: &Groups) -> Option<String> {
    let largest = party.tables.iter().map(|table| table.seats).max()?;
    if let Some(family) = groups.members.iter().find(|members| members.len() > largest) {
        return Some(format!(
            "{} guests must share a table, and the largest has {}",
            family.len(),
            counted(largest, "chair")
        ));
    }
    let tables = party.tables.len();
    let repel = |rule: &&Rule| matches!(rule.demand, Demand::Separate | Demand::Apart);
    if let Some(rule) = party.strict_rules().filter(repel).find(|rule| fewest_breaches(party, rule) > 0) {
        let room = if rule.demand == Demand::Apart { "chairs" } else { "tables" };
        return Some(format!("there are too few {room} to keep {} guests from one another", rule.guests.len()));
    }
    let mut seated = vec![0; tables];
    for (group, table) in pins(party, groups).collect::<FxHashSet<_>>() {
        seated[table] += groups.members[group].len();
    }
    let (table, guests) = party.tables.iter().zip(seated).find(|(table, guests)| *guests > table.seats)?;
    Some(format!("{guests} guests must sit at table {}, which has {}", table.name, counted(table.seats, "chair")))
}

/// Each group that has a `seat`, with its table.
fn pins<'a>(party: &'a Party, groups: &'a Groups) -> impl Iterator<Item = (usize, usize)> {
    rules_of(party, Demand::Seat).flat_map(|rule| rule.guests.iter().map(|&guest| (groups.of[guest], rule.table)))
}

fn tables_clash(party: &Party, groups: &Groups) -> bool {
    let pinned = FxHashMap::from_iter(pins(party, groups));
    // Two who come to the same here are at one table.
    let whereabouts = |&guest: &Guest| pinned.get(&groups.of[guest]).ok_or(groups.of[guest]);
    let share_a_table =
        |rule: &Rule| FxHashSet::from_iter(rule.guests.iter().map(whereabouts)).len() < rule.guests.len();
    pins(party, groups).any(|(group, table)| pinned[&group] != table)
        || rules_of(party, Demand::Separate).any(share_a_table)
}

/// Each circle of guests who are to be beside one another, as one of them and their number. It must fill a round table.
pub(super) fn circles(party: &Party) -> Vec<(Guest, usize)> {
    let rows = party.with_rules(rules_of(party, Demand::Beside).cloned().collect()).groups();
    let mut links = vec![0; rows.members.len()];
    for [guest, _] in party.besides() {
        links[rows.of[guest]] += 1;
    }
    let closed = rows.members.iter().zip(links).filter(|(members, links)| *links >= members.len());
    closed.map(|(members, _)| (members[0], members.len())).collect()
}

fn chairs_clash(party: &Party) -> bool {
    let besides = party.besides();
    let mut neighbours = vec![0; party.guests.len()];
    for &guest in besides.iter().flatten() {
        neighbours[guest] += 1;
    }
    let has_table = |size| party.tables.iter().any(|table| table.kind() == (size, false));
    neighbours.into_iter().any(|neighbours| neighbours > 2)
        || rules_of(party, Demand::Apart)
            .flat_map(|rule| pairs(&rule.guests))
            .any(|pair| besides.contains(&ordered(pair)))
        || circles(party).into_iter().any(|(_, size)| !has_table(size))
}

fn too_many_meetings(party: &Party) -> Option<String> {
    party.strict_rules().filter(|rule| rule.demand.is_a_mix()).find_map(|rule| {
        let [meetings, pairs] = meetings_and_pairs(party, rule.demand);
        let sittings = party.sittings;
        (meetings > pairs).then(|| {
            format!("{sittings} sittings make at least {meetings} meetings, and the guests only {pairs} pairs")
        })
    })
}

/// The fewest meetings in all the sittings, and how many pairs there are for them. Neither has excused pairs.
fn meetings_and_pairs(party: &Party, mix: Demand) -> [usize; 2] {
    let whole = party.whole.as_deref().unwrap_or(party);
    let excused = match mix {
        Demand::MixTables => whole.groups().members.iter().map(|members| pairs_among(members.len())).sum(),
        _ => whole.besides().len(),
    };
    let in_a_sitting = fewest_meetings(party, mix, party.guests.len());
    [in_a_sitting.saturating_sub(excused) * party.sittings, pairs_among(party.guests.len()) - excused]
}

/// Among so many guests in one sitting, if each in turn goes where they add the fewest.
fn fewest_meetings(party: &Party, demand: Demand, guests: usize) -> usize {
    if guests <= party.tables.len() {
        return 0;
    }
    let mut offers = BinaryHeap::from_iter((0..party.tables.len()).map(|table| Reverse((0, table, 1))));
    let mut meetings = 0;
    for _ in 0..guests {
        let Some(Reverse((added, number, seated))) = offers.pop() else { break };
        meetings += added;
        let table = &party.tables[number];
        if seated < table.seats {
            let next = table.fewest_meetings(demand, seated + 1) - table.fewest_meetings(demand, seated);
            offers.push(Reverse((next, number, seated + 1)));
        }
    }
    meetings
}

/// Whatever the other rules.
fn fewest_breaches(party: &Party, rule: &Rule) -> usize {
    match rule.demand {
        Demand::Separate | Demand::Apart => fewest_meetings(party, rule.demand, rule.guests.len()) * party.sittings,
        Demand::MixTables | Demand::MixNeighbours => {
            let [meetings, pairs] = meetings_and_pairs(party, rule.demand);
            meetings.saturating_sub(pairs)
        }
        Demand::Together | Demand::Beside | Demand::Seat => 0,
    }
}

/// No plan costs less than this.
pub(super) fn least_cost(party: &Party) -> u128 {
    party.rules.iter().filter_map(|rule| Some(u128::from(rule.weight?) * fewest_breaches(party, rule) as u128)).sum()
}

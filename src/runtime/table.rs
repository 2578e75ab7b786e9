//! Declarations of tables.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::places::{self, Named};
use super::site::{Site, Unfinished};
use super::{Outcome, Placed, Stop};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::base::wording::abridged;
use crate::model::maze::NameMap;
use crate::model::seating::{Person, Table, is_host, partner};
use crate::runtime::value::Value;
use crate::syntax::ast::{Place, Relation};

/// A table being written.
pub(super) struct Guests {
    pub name: Span,
    lines: Vec<Line>,
    /// Whether a rehearsal has skipped a line, and whether it can no longer tell which are run.
    pub has_lost_lines: bool,
    pub is_given_up: bool,
}

impl Guests {
    pub fn new(name: Span) -> Guests {
        Guests { name, lines: Vec::new(), has_lost_lines: false, is_given_up: false }
    }
}

/// A line of a table. Its names are looked up at the end, so a rule may come before the couples.
struct Line {
    relation: Relation,
    people: [Named; 2],
    span: Span,
}

/// Everybody in order, and where each was named.
type GuestList = NameMap<Span>;

pub(super) fn add_line(
    site: &mut Site,
    relation: Relation,
    people: &[Place; 2],
    span: Span,
    guests: &mut Guests,
) -> Outcome<()> {
    let people = site.each(people, places::named)?.try_into().or(Err(Stop::Unknown))?;
    // What a rehearsal meets after that may never be run.
    if !guests.is_given_up {
        site.world.budget.grow(&mut guests.lines, 1)?;
        guests.lines.push(Line { relation, people, span });
    }
    Ok(())
}

pub(super) fn finish(site: &mut Site, unfinished: Unfinished) -> Outcome<Value> {
    let Unfinished::Table(guests) = unfinished else { return Err(Stop::Unknown) };
    let (couples, rules): (Vec<&Line>, Vec<&Line>) =
        guests.lines.iter().partition(|line| line.relation == Relation::Couple);
    site.world.budget.reserve(3 * size_of_val(&guests.lines[..]))?;
    let mut invited = GuestList::default();
    site.each(couples.iter().flat_map(|line| &line.people), |_, named| invite(&mut invited, named))?;
    if guests.is_given_up || guests.has_lost_lines {
        return Err(Stop::Unknown);
    }
    let mut table = Table { names: invited.keys().cloned().collect(), ..Table::numbered(couples.len()) };
    let mut earlier = FxHashMap::default();
    site.each(rules, |site, line| {
        site.world.meter.tick(20)?;
        let people = site.each(&line.people, |_, named| look_up(&invited, named))?;
        let pair = if is_host(people[0]) { [people[0], people[1]] } else { [people[1], people[0]] };
        rule(site, line, pair, &mut earlier, &mut table)
    })?;
    Ok(Value::Table(Arc::new(table)))
}

/// `earlier` has the rules so far, by whether they are `apart`, and by their pair.
fn rule(
    site: &mut Site,
    line: &Line,
    pair: [Person; 2],
    earlier: &mut FxHashMap<(bool, [Person; 2]), Span>,
    table: &mut Table,
) -> Outcome<()> {
    let is_apart = line.relation == Relation::Apart;
    let [one, other] = line.people.each_ref().map(|named| abridged(&named.name));
    let is_same_side = is_host(pair[0]) == is_host(pair[1]);
    let never = match pair {
        [first, second] if first == second => {
            Some(format!("`{one}` is named twice, and nobody is their own neighbour"))
        }
        [first, _] if is_same_side => {
            let side = if is_host(first) { "first" } else { "second" };
            Some(format!("`{one}` and `{other}` each come {side} in their couple, so they are never neighbours"))
        }
        [host, guest] if partner(host) == guest => {
            Some(format!("`{one}` and `{other}` are partners, so they are never neighbours"))
        }
        _ => None,
    };
    let needless = |message| Diagnostic::new(Code::NeedlessApart, message).with_help("this line does nothing");
    let impossible = |message| Diagnostic::new(Code::NoSeating, message);
    let repeated = earlier.get(&(is_apart, pair)).copied();
    let opposed = earlier.get(&(!is_apart, pair)).copied();
    match (never, repeated) {
        (Some(why), _) if is_apart => {
            site.lint(needless(why), line.span);
            return Ok(());
        }
        (Some(why), _) if is_same_side => {
            let help = "the two sides sit alternately; to change somebody's side, swap the names in their `couple`";
            return Err(Diagnostic::new(Code::ImpossibleBeside, why).with_help(help)).at(line.span);
        }
        (Some(why), _) => site.lint(impossible(why).with_help("with this line there is no seating"), line.span),
        (None, Some(first)) if is_apart => {
            let warning = needless(format!("`{one}` and `{other}` are already apart"));
            site.lint(if first == line.span { warning } else { warning.with_label(first, "said here") }, line.span);
        }
        _ => {}
    }
    if let Some(opposed) = opposed {
        let warning = impossible(format!("`{one}` and `{other}` cannot be both apart and beside each other"));
        site.lint(warning.with_label(opposed, "the other rule").with_help("remove one of the two"), line.span);
    }
    if repeated.is_none() {
        earlier.insert((is_apart, pair), line.span);
        if is_apart { &mut table.apart } else { &mut table.beside }.push(pair);
    }
    Ok(())
}

fn invite(invited: &mut GuestList, named: &Named) -> Outcome<()> {
    let Some(first) = invited.insert(named.name.clone(), named.span) else { return Ok(()) };
    let error = Diagnostic::new(Code::DuplicateName, format!("`{}` is at this table twice", abridged(&named.name)))
        .with_help("everybody is in one couple; give namesakes different names, such as `\"Ann B\"`");
    Err(if first == named.span { error } else { error.with_label(first, "first named here") }).at(named.span)
}

fn look_up(invited: &GuestList, named: &Named) -> Outcome<Person> {
    let unknown = || {
        Diagnostic::new(Code::UnknownGuest, format!("there is nobody called `{}` at this table", abridged(&named.name)))
            .with_help("everybody is named in a `couple` line")
            .suggesting(&named.name, invited.keys().map(|name| name.as_str()))
    };
    invited.get_index_of(&named.name).map(|person| person as Person).ok_or_else(unknown).at(named.span)
}

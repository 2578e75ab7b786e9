//! Declarations of parties, and the guest lists that they begin from.

use std::sync::Arc;

use compact_str::{CompactString, ToCompactString};
use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::places::{self, Named};
use super::site::{Site, Unfinished};
use super::value::{Value, plan};
use super::{Mode, Outcome, Placed, Stop, World, verdict, warnings};
use crate::base::budget::Halt;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::number::Number;
use crate::base::source::{Source, Span};
use crate::base::wording::abridged;
use crate::engine::party as engine;
use crate::formats;
use crate::model::party::{Card, Demand, Guest, Party, Rule, Seat, Table, WEIGHT_OF_ONE};
use crate::syntax::ast::{Declaration, Expr, PartyLine, Place};

/// A party being written.
pub(super) struct Draft {
    pub name: Span,
    party: Party,
    /// As [`Table::loose_name`] has them.
    table_names: FxHashSet<String>,
    last_number: usize,
    /// Their names are looked up at the end, so a rule may come before its guests.
    rules: Vec<(Rule, Vec<Named>)>,
    /// The seats of an earlier plan.
    kept: Vec<(Value, Span)>,
    /// Whether a rehearsal has skipped a line.
    pub has_lost_lines: bool,
}

pub(super) fn begin(site: &mut Site, declaration: &Declaration, unfinished: &mut Unfinished) -> Outcome<()> {
    let base = match &declaration.base {
        Some(base) => site.value(base).and_then(|value| Ok(Party::clone(value.as_party()?))).at(base.span),
        None => Ok(Party { sittings: 1, ..Party::default() }),
    };
    let base = site.attempt(base)?;
    let has_lost_lines = base.is_none();
    let party = base.unwrap_or_default();
    let table_names = party.tables.iter().map(|table| Table::loose_name(&table.name)).collect();
    let name = declaration.name.span;
    let draft = Draft { name, party, table_names, last_number: 0, rules: Vec::new(), kept: Vec::new(), has_lost_lines };
    *unfinished = Unfinished::Party(draft.into());
    Ok(())
}

fn size(site: &mut Site, expr: &Expr, least: usize, what: &str, most: usize) -> Outcome<usize> {
    let size = site.value(expr)?.as_size(least, &format!("the number of {what}")).at(expr.span)?;
    if size > most {
        Err(Diagnostic::limit(&format!("there are too many {what}"), most, "")).at(expr.span)
    } else {
        Ok(size)
    }
}

fn names(site: &mut Site, places: &[Place]) -> Outcome<Vec<Named>> {
    Ok(site.each(places, |site, place| places::names(site, place, None))?.into_iter().flatten().collect())
}

/// In thousandths.
fn weight(value: &Value) -> Result<u64, Diagnostic> {
    let exact = value.as_number()?.times(&Number::integer(WEIGHT_OF_ONE))?.as_integer();
    let fitting = exact
        .and_then(|weight| u64::try_from(weight).ok())
        .filter(|&it| it <= limits::WEIGHT_OF_A_WISH * WEIGHT_OF_ONE);
    fitting.ok_or_else(|| {
        let help = "write a number from 0 to a million, with at most three decimals";
        Diagnostic::bad_value(format!("{} cannot be the weight of a wish", value.abridged()), help)
    })
}

impl Draft {
    pub fn add(&mut self, site: &mut Site, line: &PartyLine, span: Span) -> Outcome<()> {
        let seats_of = |site: &mut Site, seats| size(site, seats, 1, "seats at a table", limits::CHAIRS_AT_A_TABLE);
        match *line {
            PartyLine::Table { ref name, ref seats, is_straight } => {
                let Named { name, span } = places::named(site, name)?;
                let seats = seats_of(site, seats)?;
                self.add_table(Table { name, seats, is_straight }).at(span)?;
            }
            PartyLine::Tables { ref quantity, ref seats, is_straight } => {
                let quantity = size(site, quantity, 0, "tables", limits::CHAIRS)?;
                let seats = seats_of(site, seats)?;
                for _ in 0..quantity {
                    let is_free = |number: &usize| !self.table_names.contains(&number.to_string());
                    self.last_number = (self.last_number + 1..).find(is_free).unwrap_or_default();
                    self.add_table(Table { name: self.last_number.to_compact_string(), seats, is_straight })?;
                }
            }
            PartyLine::Guests(ref guests) => {
                let guests = names(site, guests)?;
                site.each(guests, |_, named| self.invite(&named.name).at(named.span))?;
            }
            PartyLine::Sittings(ref sittings) => {
                self.party.sittings = size(site, sittings, 1, "sittings", limits::SITTINGS)?
            }
            PartyLine::Keep(ref seats) => self.kept.push((site.value(seats)?, seats.span)),
            PartyLine::Rule { demand, ref guests, ref table, is_a_wish, weight: ref written } => {
                let guests = names(site, guests)?;
                let given = written.as_ref().map(|expr| weight(&site.value(expr)?).at(expr.span)).transpose()?;
                let table_name = table.as_ref().map(|table| places::named(site, table)).transpose()?;
                let rule = Rule {
                    table_name: table_name.map(|named| named.name).unwrap_or_default(),
                    weight: given.or(is_a_wish.then_some(WEIGHT_OF_ONE)),
                    written: Some((site.world.sources.holding(span).clone(), span)),
                    ..Rule::new(demand, Vec::new())
                };
                if demand == Demand::Beside && guests.len() != 2 {
                    let message = format!("`beside` takes two guests, not {}", guests.len());
                    return Err(Diagnostic::bad_value(message, "write a line for each pair, or use `together`").into());
                }
                site.world.budget.reserve(size_of_val(&guests[..]))?;
                site.world.budget.grow(&mut self.rules, 1)?;
                self.rules.push((rule, guests));
            }
        }
        Ok(())
    }

    fn add_table(&mut self, table: Table) -> Result<(), Diagnostic> {
        if !self.table_names.insert(Table::loose_name(&table.name)) {
            let message = format!("there is already a table called `{}`", abridged(&table.name));
            return Err(Diagnostic::new(Code::DuplicateName, message)
                .with_help("`tables` takes the numbers from 1 that are free, so put it last"));
        }
        if self.table_names.len() > limits::CHAIRS {
            return Err(Diagnostic::limit("there are too many chairs", limits::CHAIRS, "chairs"));
        }
        Arc::make_mut(&mut self.party.tables).push(table);
        Ok(())
    }

    fn invite(&mut self, name: &CompactString) -> Result<(), Diagnostic> {
        let guests = Arc::make_mut(&mut self.party.guests);
        if guests.contains_key(name) {
            return Err(Diagnostic::new(Code::DuplicateName, format!("`{}` is already a guest", abridged(name)))
                .with_help("give namesakes different names, such as `\"Ann B\"`"));
        }
        if guests.len() == limits::GUESTS {
            return Err(Diagnostic::limit("there are too many guests", limits::GUESTS, "guests"));
        }
        guests.insert(name.clone(), Card::default());
        Ok(())
    }
}

fn look_up(party: &Party, named: &Named) -> Outcome<Guest> {
    let unknown = || {
        Diagnostic::new(Code::UnknownGuest, format!("there is nobody called `{}` at this party", abridged(&named.name)))
            .with_help("everybody is named in a `guests` line")
            .suggesting(&named.name, party.guests.keys().map(|name| name.as_str()))
    };
    party.guests.get_index_of(&named.name).ok_or_else(unknown).at(named.span)
}

fn with_guests(site: &mut Site, party: &Party, rule: Rule, names: &[Named]) -> Outcome<Rule> {
    site.world.meter.tick(10 * names.len())?;
    let mut guests = IndexSet::new();
    site.each(names, |_, named| {
        // To be together with oneself asks nothing.
        if !guests.insert(look_up(party, named)?) && !matches!(rule.demand, Demand::Together | Demand::Seat) {
            let message = format!("`{}` is named twice in this rule", abridged(&named.name));
            return Err(Diagnostic::bad_value(message, "leave one out, or name somebody else")).at(named.span);
        }
        Ok(())
    })?;
    Ok(Rule { guests: guests.into_iter().collect(), ..rule })
}

/// Each guest of an earlier plan wishes to stay at their table, more than all the other wishes weigh. Guests and tables
/// that are gone are passed over.
fn keep(site: &Site, party: &mut Party, seats: &Value, span: Span) -> Result<(), Diagnostic> {
    let help = "give it `plan.seats`, or `rows(\"plan.csv\")` for a plan that was saved";
    let wrong = |message: &str| Diagnostic::bad_value(message, help);
    let of_a_wish = |rule: &Rule| {
        rule.weight.unwrap_or(0).saturating_mul((rule.guests.len().pow(2) / 2).max(rule.guests.len().min(1)) as u64)
    };
    let others = party.rules.iter().map(of_a_wish).fold(WEIGHT_OF_ONE, u64::saturating_add);
    let weight = Some(others.min(i64::MAX as u64 / (100 * limits::GUESTS as u64)));
    let find_table = party.table_finder();
    let items = &seats.as_list().map_err(|error| error.with_help(help))?.items;
    let mut known = FxHashSet::default();
    let rules_before = party.rules.len();
    for record in items {
        let field = |name| record.field(name, site.world.budget).ok().map(|value| value.to_string());
        let (name, table) = field("guest")
            .zip(field("table"))
            .ok_or_else(|| wrong("a seat of this plan has no `guest` or no `table`"))?;
        // In a CSV, a text that looks like a formula has a `'` before it.
        let guest = party.guests.get_index_of(&*name).or_else(|| party.guests.get_index_of(name.strip_prefix('\'')?));
        if guest.is_some_and(|guest| !known.insert(guest)) {
            return Err(wrong(&format!("`{}` has two seats in this plan", abridged(&name))));
        }
        let Some((guest, table)) = guest.zip(find_table(&table).or_else(|| find_table(table.strip_prefix('\'')?)))
        else {
            continue;
        };
        let written = Some((site.world.sources.holding(span).clone(), span));
        let table_name = party.tables[table].name.clone();
        party.rules.push(Rule { table_name, weight, is_kept: true, written, ..Rule::new(Demand::Seat, vec![guest]) });
        let chair = field("chair").and_then(|chair| chair.parse::<usize>().ok()?.checked_sub(1));
        Arc::make_mut(&mut party.former_seats).extend(chair.map(|chair| (guest, Seat { table, chair })));
    }
    match (known.is_empty(), party.rules.len() == rules_before && !items.is_empty()) {
        (true, true) => Err(wrong("nobody in this plan is a guest of this party")),
        (false, true) => {
            Err(Diagnostic::bad_value("no table of this plan is one of this party", "give the tables their old names"))
        }
        (_, false) => Ok(()),
    }
}

/// A `mix` that is given again only adds its weight.
fn with_each_mix_once(rules: Vec<Rule>) -> Vec<Rule> {
    let (mixes, mut rules): (Vec<Rule>, Vec<Rule>) = rules.into_iter().partition(|rule| rule.demand.is_a_mix());
    let others = rules.len();
    for mix in mixes {
        match rules[others..].iter_mut().find(|own| own.demand == mix.demand && own.is_a_wish() == mix.is_a_wish()) {
            Some(own) => own.weight = own.weight.zip(mix.weight).map(|(own, more)| own + more),
            None => rules.push(mix),
        }
    }
    rules
}

pub(super) fn finish(site: &mut Site, unfinished: Unfinished, is_family: bool) -> Outcome<Value> {
    let Unfinished::Party(draft) = unfinished else { return Err(Stop::Unknown) };
    let Draft { name, mut party, rules, kept, has_lost_lines: false, .. } = *draft else { return Err(Stop::Unknown) };
    let rules = site.each(rules, |site, (rule, names)| with_guests(site, &party, rule, &names))?;
    party.rules = with_each_mix_once([party.rules, rules].concat());
    for (seats, span) in kept {
        keep(site, &mut party, &seats, span).at(span)?;
    }
    if party.sittings > 1 && party.rules.iter().any(|rule| rule.is_kept) {
        return Err(Diagnostic::bad_value(
            "only a plan of one sitting can be kept",
            "use `seat` for those who must stay",
        )
        .into());
    }
    party.admit()?;
    // One with no tables is waiting for a copy to add them.
    if !party.tables.is_empty() {
        party.find_tables()?;
        if site.world.mode == Mode::Check && !is_family {
            let budget = site.world.budget;
            if let Some(refusal) = budget.within_steps(verdict::RATION, || engine::refusal(&party, budget))?.flatten() {
                warnings::warn(site.world, plan::finding(Code::NoSeating, &party, &refusal).at(name), &[name]);
            }
        }
    }
    Ok(Value::Party(party.into()))
}

/// It has no tables yet.
pub(super) fn guest_list(world: &mut World, source: &Source, within: &[Span]) -> Result<Value, Diagnostic> {
    let source = world.sources.holding(source.span(0..0)).clone();
    let (party, doubts) = formats::guest_list(&source, world.budget).map_err(|mut errors| {
        // So that they can all be mended at once.
        let last = errors.pop().expect("it failed for a reason");
        for error in errors {
            warnings::warn(world, error, &[]);
        }
        last
    })?;
    party.admit()?;
    doubts.into_iter().for_each(|doubt| warnings::warn(world, doubt, within));
    if world.mode != Mode::Run || within.is_empty() {
        let refusal = engine::refusal_at_any_tables(&party, world.budget).map_err(Halt::into_diagnostic)?;
        refusal
            .into_iter()
            .for_each(|refusal| warnings::warn(world, plan::finding(Code::NoSeating, &party, &refusal), within));
    }
    Ok(Value::Party(party.into()))
}

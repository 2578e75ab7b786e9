//! A guest list: a row for each guest, and columns for their rules.

use std::sync::Arc;

use compact_str::{CompactString, format_compact};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::records::{Field, Records};
use super::sheet::field_name;
use crate::base::budget::Budget;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::{Source, Span};
use crate::base::wording::{abridged, counted, series};
use crate::formats::bad_file;
use crate::model::maze::NameMap;
use crate::model::party::{Card, Demand, Guest, Party, Rule, WEIGHT_OF_ONE, is_private};

/// Titles and notes may stand above the header.
const MOST_ROWS_ABOVE: usize = 10;
const MOST_DOUBTS: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Name,
    FirstName,
    LastName,
    Group,
    Table,
    With,
    NotWith,
    /// Whether they are coming.
    Reply,
    /// Those of a plan that was saved, which a new plan has afresh.
    Seat,
    Detail,
}

impl Role {
    fn of(heading: &str) -> Role {
        let word = field_name(heading, 0).replace('_', "");
        let denies =
            ["not", "dont", "donot", "cant", "cannot", "never", "mustnot"].iter().any(|no| word.starts_with(no));
        match word.trim_end_matches("name") {
            "" | "names" | "guest" | "guests" | "full" => Role::Name,
            "first" | "given" | "fore" if word.ends_with("name") => Role::FirstName,
            "last" | "sur" | "family" if word.ends_with("name") => Role::LastName,
            "group" | "party" | "family" | "household" => Role::Group,
            "table" | "tablenumber" | "tableno" => Role::Table,
            "with" | "sitwith" | "seatwith" => Role::With,
            "avoid" | "apartfrom" | "keepapartfrom" | "awayfrom" | "keepawayfrom" | "separatefrom" => Role::NotWith,
            _ if denies && word.ends_with("with") => Role::NotWith,
            "rsvp" | "attending" | "coming" => Role::Reply,
            "sitting" | "chair" => Role::Seat,
            _ => Role::Detail,
        }
    }

    fn names_the_guest(self) -> bool {
        matches!(self, Role::Name | Role::FirstName | Role::LastName)
    }
}

/// The header, and the rows below it.
fn table(source: &Source) -> Option<(Vec<Field<'_>>, Records<'_>)> {
    let with_separator = |separator| {
        let mut rows = Records::new(source, separator);
        let above = Vec::from_iter(rows.clone().take(MOST_ROWS_ABOVE).map(Result::unwrap_or_default));
        let first_with = |is_wanted: &dyn Fn(&[Field], &Field) -> bool| {
            above.iter().position(|row| {
                row.iter().any(|field| Role::of(&field.text).names_the_guest() && is_wanted(row, field))
            })
        };
        // The word `guest` may also be a title, or somebody's part.
        let header = first_with(&|_, field| field.text.to_lowercase().contains("name"))
            .or_else(|| first_with(&|row, _| row.len() > 1))
            .or_else(|| first_with(&|_, _| true))?;
        Some((rows.nth(header)?.ok()?, rows))
    };
    // In a list of one column, a comma may be part of a name.
    [',', ';', '\t'].into_iter().filter_map(with_separator).max_by_key(|(header, _)| header.len())
}

/// Whether it has a column of names; and if it `must_be_clear`, one for a rule too.
pub fn is_guest_list(source: &Source, must_be_clear: bool) -> bool {
    let is_for_a_rule =
        |field: &Field| matches!(Role::of(&field.text), Role::Group | Role::Table | Role::With | Role::NotWith);
    table(source).is_some_and(|(header, _)| !must_be_clear || header.iter().any(is_for_a_rule))
}

/// People write such things for nothing.
fn is_blank(text: &str) -> bool {
    ["", "n/a", "none", "no"].contains(&&*text.trim_matches(['-', '–', '—']).to_lowercase())
}

fn doubt(message: String, help: &str) -> Diagnostic {
    Diagnostic::new(Code::DoubtfulReading, message).with_help(help)
}

fn tidied(text: &str) -> CompactString {
    crate::base::source::normalised(&Vec::from_iter(text.split_whitespace()).join(" "))
}

/// `Lee`, `lee` and `Lee.` are one family.
fn group_key(name: &str) -> String {
    name.nfkc().collect::<String>().trim_end_matches('.').to_lowercase()
}

/// The party, which has no tables, and some warnings. Fails with every mistake that it finds.
pub fn guest_list(source: &Arc<Source>, budget: &Budget) -> Result<(Party, Vec<Diagnostic>), Vec<Diagnostic>> {
    let Some((header, rows)) = table(source) else {
        let help = "its first row names the columns; one of them is `name`, or two are `first name` and `last name`; \
                    of a workbook, the first sheet is read";
        return Err(vec![bad_file("this guest list has no column of names", help).at(source.span(0..0))]);
    };
    let mut reader = Reader::new(source, &header).map_err(|error| vec![error])?;
    let mut meter = budget.meter();
    for row in rows {
        meter.tick(100 * header.len()).map_err(|halt| vec![halt.into_diagnostic()])?;
        match row.and_then(|row| reader.add(&row)) {
            Err(error) if error.0.code == Code::Limit || error.0.code == Code::Unclosed => return Err(vec![error]),
            outcome => reader.errors.extend(outcome.err()),
        }
        if reader.errors.len() >= limits::DIAGNOSTICS_SHOWN {
            break;
        }
    }
    reader.finish()
}

struct Reader<'a> {
    source: &'a Arc<Source>,
    roles: Vec<Role>,
    /// Those of the details, each with where its heading is.
    columns: NameMap<Span>,
    guests: NameMap<Card>,
    /// By a name in small letters: its guest, and where it is written.
    numbers: FxHashMap<String, (Guest, Span)>,
    /// By a column, and a [`group_key`].
    groups: IndexMap<(usize, String), Rule>,
    rules: Vec<Rule>,
    /// The cells that name other guests, who may come further down.
    mentions: Vec<(Guest, Role, CompactString, Span)>,
    /// By a name in small letters, the name as it is shown and the reply.
    declined: IndexMap<String, (String, Span)>,
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

impl<'a> Reader<'a> {
    fn new(source: &'a Arc<Source>, header: &[Field]) -> Result<Reader<'a>, Diagnostic> {
        let mut roles = Vec::from_iter(header.iter().map(|heading| Role::of(&heading.text)));
        // Beside a column of surnames alone, `name` has the first names.
        if roles.contains(&Role::LastName) && !roles.contains(&Role::FirstName) {
            roles.iter_mut().filter(|role| **role == Role::Name).for_each(|role| *role = Role::FirstName);
        }
        let is_a_plan = roles.iter().filter(|role| **role == Role::Seat).count() == 2;
        let mut columns = NameMap::default();
        for (index, heading) in header.iter().enumerate() {
            let mut name = field_name(&heading.text, index + 1);
            // A plan has fields of its own with those names.
            if roles[index] == Role::Seat && !is_a_plan {
                roles[index] = Role::Detail;
                name.insert_str(0, "their_");
            }
            let role = roles[index];
            let is_repeated = match role {
                Role::Detail => columns.contains_key(&name),
                _ => (role.names_the_guest() || role == Role::Table) && roles[..index].contains(&role),
            };
            if is_repeated {
                let message = format!("`{}` says the same as an earlier heading", abridged(&heading.text));
                return Err(bad_file(message, "give one of the two columns another heading").at(heading.span));
            }
            columns.extend((role == Role::Detail).then_some((name, heading.span)));
        }
        Ok(Reader {
            source,
            roles,
            columns,
            guests: NameMap::default(),
            numbers: FxHashMap::default(),
            groups: IndexMap::new(),
            rules: Vec::new(),
            mentions: Vec::new(),
            declined: IndexMap::new(),
            errors: Vec::new(),
            warnings: Vec::new(),
        })
    }

    fn rule(&self, demand: Demand, guests: Vec<Guest>, span: Span) -> Rule {
        Rule { written: Some((self.source.clone(), span)), ..Rule::new(demand, guests) }
    }

    fn add(&mut self, row: &[Field]) -> Result<(), Diagnostic> {
        // A line of dashes or backticks is an ornament; but `?` may be a guest who has no name yet.
        if row.iter().all(|field| field.text.chars().all(|c| c.is_whitespace() || "-–—=_*~`".contains(c))) {
            return Ok(());
        }
        if let Some(surplus) = row.get(self.roles.len()) {
            let message =
                format!("this row has more fields than the {} of the header", counted(self.roles.len(), "column"));
            return Err(bad_file(message, "give every column a heading; a text with the separator in it needs quotes")
                .at(surplus.span));
        }
        let cell = |role| {
            self.roles
                .iter()
                .zip(row)
                .find(|(own, field)| **own == role && !field.text.trim().is_empty())
                .map(|(_, field)| field)
        };
        let has = |whole: &Field, part: &Field| {
            tidied(&whole.text).to_lowercase().contains(&*tidied(&part.text).to_lowercase())
        };
        let parts = match [Role::Name, Role::FirstName, Role::LastName].map(cell) {
            [Some(whole), Some(first), _] if !has(whole, first) => {
                let help =
                    "each guest has a row of their own; if this column is something else, give it another heading";
                return Err(bad_file("this row has two different names", help).at(whole.span));
            }
            [Some(whole), ..] => vec![whole],
            [None, Some(whole), Some(last)] if whole.text.ends_with(&format!(" {}", last.text)) => vec![whole],
            [None, first, last] => first.into_iter().chain(last).collect(),
        };
        let Some(span) = parts.iter().map(|part| part.span).reduce(|one, other| one.min(other).to(one.max(other)))
        else {
            let stray = row.iter().find(|field| !field.text.trim().is_empty()).unwrap_or(&row[0]);
            return Err(bad_file("this row has no name", "give it one, such as `Guest of Ann`, or take the row out")
                .at(stray.span));
        };
        let name = tidied(&Vec::from_iter(parts.iter().map(|part| &*part.text)).join(" "));
        let is_no = |reply: &Field| {
            ["no", "n", "false", "declined", "regrets", "not coming", "not attending"]
                .contains(&&*reply.text.trim().to_lowercase())
        };
        if let Some(reply) = cell(Role::Reply).filter(|reply| is_no(reply)) {
            self.declined.insert(name.to_lowercase().into(), (abridged(&name), reply.span));
            return Ok(());
        }
        let is_odd = |word: &str| ["&", "and", "+", "+1", "total", "total:"].contains(&word);
        if name.to_lowercase().split(' ').any(is_odd) && self.warnings.len() < MOST_DOUBTS {
            let message = format!("`{}` is taken for one guest, with one chair", abridged(&name));
            self.warnings.push(doubt(message, "each guest has a row of their own, and every row is a guest").at(span));
        }
        let guest = self.guests.len();
        if let Some(&(_, first)) = self.numbers.get(&name.to_lowercase().to_string()) {
            return Err(Diagnostic::new(Code::DuplicateName, format!("`{}` is on this list twice", abridged(&name)))
                .with_help("take one of the rows out; or if they are two people, tell them apart, as with an initial")
                .with_label(first, "first named here")
                .at(span));
        }
        if guest == limits::GUESTS {
            return Err(Diagnostic::limit("there are too many guests", limits::GUESTS, "guests").at(span));
        }
        self.numbers.insert(name.to_lowercase().into(), (guest, span));
        let mut card =
            Card { surname: cell(Role::LastName).map(|it| tidied(&it.text)).unwrap_or_default(), details: Vec::new() };
        for (column, role) in self.roles.clone().into_iter().enumerate() {
            let (text, span) =
                row.get(column).map_or((CompactString::default(), span), |it| (tidied(&it.text), it.span));
            match role {
                Role::Detail => card.details.push(text),
                _ if is_blank(&text) => {}
                Role::Group => {
                    let first = self.rule(Demand::Together, Vec::new(), span);
                    self.groups.entry((column, group_key(&text))).or_insert(first).guests.push(guest);
                }
                Role::Table => {
                    let table_name = text.strip_suffix(".0").unwrap_or(&text).into();
                    self.rules.push(Rule { table_name, ..self.rule(Demand::Seat, vec![guest], span) });
                }
                Role::With | Role::NotWith => self.mentions.push((guest, role, text, span)),
                _ => {}
            }
        }
        self.guests.insert(name, card);
        Ok(())
    }

    /// A name may itself have a comma in it.
    fn named_in(&self, cell: &str, span: Span) -> Result<IndexSet<Guest>, Diagnostic> {
        let find = |name: &str| self.numbers.get(&name.trim().to_lowercase()).map(|&(guest, _)| guest);
        let parts =
            cell.split(';').flat_map(|part| if find(part).is_some() { vec![part] } else { part.split(',').collect() });
        let unknown = |name: &str| {
            let names = || self.guests.keys().map(CompactString::as_str);
            let error = Diagnostic::new(
                Code::UnknownGuest,
                format!("there is nobody called `{}` on this list", abridged(name)),
            );
            let opening = format_compact!("{} ", name.to_lowercase());
            match names().find(|whole| whole.to_lowercase().starts_with(&*opening)) {
                Some(whole) => error.with_help(format!("write the whole name, such as `{}`", abridged(whole))),
                None => error
                    .with_help("write names as they are in the list, with `;` between them")
                    .suggesting(name, names()),
            }
        };
        parts
            .map(str::trim)
            .filter(|name| {
                !name.is_empty() && (find(name).is_some() || !self.declined.contains_key(&name.to_lowercase()))
            })
            .map(|name| find(name).ok_or_else(|| unknown(name).at(span)))
            .collect()
    }

    /// A column that names guests was surely meant as a rule; and one for companions, as more guests.
    fn doubt_columns(&mut self) {
        for (index, (column, &span)) in self.columns.iter().enumerate().filter(|(_, (column, _))| !is_private(column)) {
            let cells = || self.guests.values().map(|card| &*card.details[index]).filter(|cell| !is_blank(cell));
            let is_a_name = |part: &str| {
                self.numbers.contains_key(&part.trim().to_lowercase()) && part.contains(char::is_alphabetic)
            };
            let naming = cells().filter(|cell| is_a_name(cell) || cell.split([';', ',']).all(is_a_name)).count();
            if 2 * naming > cells().count() {
                let help = "head it `with` or `not with`; or if it is no rule, add the word `note` to its heading";
                self.errors.push(bad_file("this column names other guests, and it is not clear why", help).at(span));
            } else if column.starts_with("plus_") && cells().next().is_some() {
                self.warnings
                    .push(doubt("those in this column get no chair".into(), "give each a row of their own").at(span));
            }
        }
    }

    fn finish(mut self) -> Result<(Party, Vec<Diagnostic>), Vec<Diagnostic>> {
        self.doubt_columns();
        let mut rules =
            Vec::from_iter(std::mem::take(&mut self.groups).into_values().filter(|rule| rule.guests.len() > 1));
        rules.append(&mut self.rules);
        for (guest, role, cell, span) in std::mem::take(&mut self.mentions) {
            match self.named_in(&cell, span) {
                Ok(others) if others.contains(&guest) => {
                    self.errors
                        .push(bad_file("this cell names the guest of its own row", "take that name out").at(span));
                }
                Ok(others) => rules.extend(others.into_iter().map(|other| match role {
                    Role::With => {
                        Rule { weight: Some(WEIGHT_OF_ONE), ..self.rule(Demand::Together, vec![guest, other], span) }
                    }
                    _ => self.rule(Demand::Separate, vec![guest, other], span),
                })),
                Err(error) => self.errors.push(error),
            }
            if self.errors.len() >= limits::DIAGNOSTICS_SHOWN {
                break;
            }
        }
        if self.guests.is_empty() && self.errors.is_empty() {
            self.errors
                .push(bad_file("this guest list has no guests", "write a row for each").at(self.source.span(0..0)));
        }
        if !self.errors.is_empty() {
            return Err(self.errors);
        }
        if let Some((_, (_, span))) = self.declined.first() {
            let names = series(self.declined.values().map(|(name, _)| name), "and");
            let message = format!("{names} will not come, and will have no chair");
            self.warnings.push(doubt(message, "to seat someone after all, change their reply").at(*span));
        }
        let columns = self.columns.into_keys().collect();
        Ok((Party { guests: self.guests.into(), columns, rules, sittings: 1, ..Party::default() }, self.warnings))
    }
}

//! Adjacency and distance matrices, with or without names: the entry in a row and a column is the passage between them.

use rustc_hash::FxHashMap;

use super::builder::Builder;
use super::lengths::{Lengths, is_number};
use crate::base::diagnostic::Diagnostic;
use crate::base::help::option;
use crate::base::number::Length;
use crate::base::source::normalised;
use crate::base::wording::{abridged, counted};
use crate::formats::lines::{self, Line};
use crate::formats::symbols::fields::Fields;
use crate::formats::{Job, bad_file};
use crate::model::maze::{Maze, Passage, PlaceId};

/// How people write that there is no passage, besides 0.
const NONE: [&str; 13] = ["", "-", "–", ".", "x", "∞", "inf", "infinity", "none", "null", "na", "n/a", "nan"];

fn is_none(text: &str) -> bool {
    NONE.iter().any(|none| text.eq_ignore_ascii_case(none))
}

fn is_entry(field: &Line) -> bool {
    is_none(field.text) || is_number(field.text)
}

fn is_zero(field: &Line) -> bool {
    is_none(field.text) || field.text.replace(',', ".").parse() == Ok(0.0)
}

/// The rows that have something in them, less the empty fields at their ends.
fn each_row<'a>(
    lines: &[Line<'a>],
    mut visit: impl FnMut(Vec<Line<'a>>) -> Result<(), Diagnostic>,
) -> Result<Fields, Diagnostic> {
    let fields = Fields::of(&lines::sample(lines.iter().copied()));
    let mut is_under_way = false;
    fields.rows(lines, |row| {
        let Some(last) = row.iter().rposition(|field| !field.line.text.is_empty()) else { return Ok(()) };
        // One field alone above the table is its title.
        is_under_way |= last > 0;
        if is_under_way { visit(row[..=last].iter().map(|field| field.line).collect()) } else { Ok(()) }
    })?;
    Ok(fields)
}

fn first_rows<'a>(lines: &[Line<'a>]) -> Vec<Vec<Line<'a>>> {
    let mut rows = Vec::new();
    let _ = each_row(&lines::sample(lines.iter().copied()), |row| {
        rows.push(row);
        Ok(())
    });
    rows
}

/// Whether its first row only numbers the columns of a square below it, as pandas does.
fn is_numbered(rows: &[Vec<Line>], lines: &[Line]) -> bool {
    let Some(top) = rows.first() else { return false };
    let counts_from = |first: usize| top.iter().zip(first..).all(|(field, number)| field.text.parse() == Ok(number));
    lines.iter().filter(|line| !line.is_blank()).count() == top.len() + 1 && (counts_from(0) || counts_from(1))
}

/// Where the names stand.
#[derive(Clone, Copy)]
struct Names {
    /// The fields of the first row that come before them, if that row has them.
    above: Option<usize>,
    are_beside: bool,
}

impl Names {
    fn of(rows: &[Vec<Line>]) -> Names {
        let [top, rest @ ..] = rows else { return Names { above: None, are_beside: false } };
        let are_beside =
            !rest.is_empty() && rest.iter().all(|row| !is_entry(&row[0]) || row[0].text.eq_ignore_ascii_case("x"));
        let repeats = |corner: usize| {
            let has = |row: &Vec<Line>| top[corner..].iter().any(|name| name.text == row[0].text);
            let is_in_order = top[corner..].iter().zip(rest).all(|(name, row)| name.text == row[0].text);
            let are_distinct = || top[corner..].windows(2).all(|pair| pair[0].text != pair[1].text);
            rest.len() > 1
                && if are_beside {
                    rest.iter().all(has)
                } else {
                    is_in_order && !is_number(top[0].text) && are_distinct()
                }
        };
        let is_whole = |corner: usize| rest.iter().any(|row| row[0].text == top[corner].text);
        match [0, 1].into_iter().find(|&corner| corner < top.len() && repeats(corner) && is_whole(corner)) {
            Some(corner) => Names { above: Some(corner), are_beside: true },
            None if top[1..].iter().all(is_entry) && !top[0].text.is_empty() || top.iter().all(is_entry) => {
                Names { above: None, are_beside }
            }
            None => Names {
                above: Some(usize::from(are_beside && (top[0].text.is_empty() || top.len() == rest.len() + 1))),
                are_beside,
            },
        }
    }
}

/// Whether the names above its columns are those of its rows; or it has them on one side, and zeros down its diagonal.
pub(in crate::formats) fn has_names(lines: &[Line]) -> bool {
    let rows = first_rows(lines);
    let names = Names::of(&rows);
    let (skipped, left) = (usize::from(names.above.is_some()), usize::from(names.are_beside));
    let [top, _, _, ..] = &rows[..] else { return false };
    let (body, size) = (&rows[skipped..], top.len() - names.above.unwrap_or(left));
    let is_square = body.len() == size || body.len() < size && lines.len() > size;
    let has_entries = body.iter().any(|row| row.len() > left);
    let has_diagonal = || body.iter().enumerate().all(|(at, row)| row.get(left + at).is_none_or(is_zero));
    let is_named_twice =
        || body.iter().all(|row| top.iter().any(|name| name.text == row[0].text)) && !is_number(body[0][0].text);
    let is_full = |row: &Vec<Line>| row.len() <= left + size && row[left..].iter().all(is_entry);
    // With so many names twice, a row or a column that is amiss is a slip in such a table, and its reader says where.
    let begins_well = |row: &&Vec<Line>| row[left..].iter().take(size.min(body.len())).all(is_entry);
    if skipped + left == 2 && size.min(body.len()) > 2 && is_named_twice() {
        return 2 * body.iter().filter(begins_well).count() > body.len() && (is_square || body.len() + 1 == size);
    }
    skipped + left > 0
        && is_square
        && body.iter().all(is_full)
        && (skipped + left == 2 && is_named_twice() || size > 2 && has_entries && has_diagonal())
}

/// Whether it is a square of numbers with zeros down its diagonal, which is its own mirror image or has distances.
pub(in crate::formats) fn resembles(lines: &[Line]) -> bool {
    let rows = first_rows(lines);
    let skipped = usize::from(is_numbered(&rows, lines));
    let rows = &rows[skipped..];
    let size = rows.first().map_or(0, Vec::len);
    let is_square = rows.len() == size || rows.len() < size && lines.len() == skipped + size;
    let is_row = |(at, row): (usize, &Vec<Line>)| row.len() == size && row.iter().all(is_entry) && is_zero(&row[at]);
    if size < 3 || !is_square || !rows.iter().enumerate().all(is_row) {
        return false;
    }
    let is_symmetric = (0..rows.len()).all(|a| (0..a).all(|b| rows[a][b].text == rows[b][a].text));
    let numbers = || rows.iter().flatten().filter_map(|field| field.text.parse::<f64>().ok());
    let (distances, passages) =
        (numbers().filter(|&number| number > 1.0).count(), numbers().filter(|&number| number > 0.0).count());
    let has_distances = distances > 2 && 2 * distances > passages;
    let has_ends = numbers().any(|number| number == 2.0) && numbers().any(|number| number == 3.0) && distances == 2;
    numbers().next().is_some() && (is_symmetric && !has_ends || size > 3 && has_distances)
}

/// The place whose name heads a column, perhaps in other capitals.
fn column_of(name: &Line, builder: &Builder) -> Result<PlaceId, Diagnostic> {
    let wanted = normalised(name.text);
    let in_any_case = || builder.places.iter().position(|own| own.to_lowercase() == wanted.to_lowercase());
    let place = builder.places.get_index_of(&wanted).or_else(in_any_case).map(|place| place as PlaceId);
    place.ok_or_else(|| {
        bad_file(format!("`{}` heads no column", abridged(name.text)), "spell it as above").at(name.span())
    })
}

pub(in crate::formats) fn read(lines: &[Line], job: &mut Job) -> Result<Maze, Diagnostic> {
    let first = first_rows(lines);
    let names =
        if is_numbered(&first, lines) { Names { above: Some(0), are_beside: false } } else { Names::of(&first) };
    let (mut builder, mut lengths, mut entries) = (Builder::default(), Lengths::default(), Vec::new());
    let is_short_allowed = Fields::of(&lines::sample(lines.iter().copied())).separator.is_some();
    lengths.has_decimal_commas = lines.iter().take(5).any(|line| line.text.contains(';'));
    let (mut heading, mut places, mut widest) = (names.above, Vec::<PlaceId>::new(), (0, Default::default()));
    let (mut narrowest, mut has_zeros) = ((usize::MAX, Default::default()), false);
    each_row(lines, |row| {
        job.tick(10 * row.len())?;
        if let Some(corner) = heading.take() {
            return row[corner..].iter().try_for_each(|name| distinct(&mut builder, name.text, name).map(drop));
        }
        let (name, values) = (row[0], &row[usize::from(names.are_beside)..]);
        let from = match (names.above, names.are_beside) {
            (Some(_), true) => column_of(&name, &builder)?,
            (Some(_), false) => places.len() as PlaceId,
            (None, true) => distinct(&mut builder, name.text, &name)?,
            (None, false) => distinct(&mut builder, &(places.len() + 1).to_string(), &name)?,
        };
        places.push(from);
        let extent = (values.len(), row[row.len() - 1].span());
        (widest, narrowest) = (widest.max(extent), narrowest.min(extent));
        for (value, to) in values.iter().zip(0..).filter(|(value, _)| !is_none(value.text)) {
            let length = lengths.read(value.text, value.span(), job)?;
            has_zeros |= length.0 == 0 && from != to;
            entries.extend((length.0 > 0).then_some(Passage { from, to, one_way: true, length }));
        }
        Ok(())
    })?;
    lengths.finish(job)?;
    let (rows, size) = (places.len(), builder.places.len());
    places.sort_unstable();
    places.dedup();
    let is_triangle = entries.iter().all(|entry| entry.to <= entry.from);
    let odd = Some(widest)
        .filter(|row| row.0 > size)
        .or(Some(narrowest).filter(|row| row.0 < size && !is_short_allowed && !is_triangle));
    if let Some((columns, span)) = odd.or((rows != size || places.len() != size).then_some((size, lines[0].span()))) {
        let message = format!(
            "an adjacency matrix is square, and this has {} and {}",
            counted(places.len(), "row"),
            counted(columns, "column")
        );
        return Err(bad_file(message, "give each place one row and one column").at(span));
    }
    let is_half =
        !has_zeros && entries.len() > 1 && (is_triangle || entries.iter().all(|entry| entry.to >= entry.from));
    if is_half && job.options.one_way.is_none() {
        let two_way = option("one_way", false) + " makes them two-way, and ";
        let help = two_way + option("one_way", true) + " says that they are not";
        job.doubt("only half of this table is filled in, so its passages are read as one-way", help, None);
    }
    doubt_longest(&entries, job);
    for passage in passages(entries, job) {
        builder.passage(passage, None, job)?;
    }
    builder.finish(job)
}

/// Warns of a length that recurs and dwarfs all others, as the 99999 does that programs write for no passage.
fn doubt_longest(entries: &[Passage], job: &mut Job) {
    const FAR_LONGER: u128 = 10;
    let lengths = || entries.iter().map(|entry| entry.length);
    let Some(longest) = lengths().max().filter(|&longest| longest >= Length::ONE.times(99)) else { return };
    let Some(next) = lengths().filter(|&length| length < longest).max() else { return };
    if longest.0 / FAR_LONGER >= next.0 && lengths().filter(|&length| length == longest).count() > 2 {
        let message = format!("{longest} is read as a length, but it may stand for no passage");
        job.doubt(message, "if it does, write 0 or `inf` in its place", None);
    }
}

fn distinct(builder: &mut Builder, name: &str, field: &Line) -> Result<PlaceId, Diagnostic> {
    let known = builder.places.len();
    let twice = || bad_file(format!("`{}` is named twice", abridged(name)), "give each place a name of its own");
    Some(builder.place(name, field.span())?)
        .filter(|&place| place as usize == known)
        .ok_or_else(|| twice().at(field.span()))
}

/// The passages that the entries of a matrix stand for: two-way if it is symmetric, and otherwise all one-way.
pub(super) fn passages(mut entries: Vec<Passage>, job: &mut Job) -> Vec<Passage> {
    let mut unmatched = FxHashMap::<(PlaceId, PlaceId, Length), i64>::default();
    let key = |entry: &Passage| (entry.from.min(entry.to), entry.from.max(entry.to), entry.length);
    for entry in &entries {
        *unmatched.entry(key(entry)).or_default() +=
            i64::from(entry.to > entry.from) - i64::from(entry.to < entry.from);
    }
    if job.options.one_way.unwrap_or_else(|| unmatched.values().any(|&surplus| surplus != 0)) {
        job.remarks.push("each entry is a one-way passage from its row to its column".into());
        return entries;
    }
    entries.retain(|entry| entry.from <= entry.to || unmatched[&key(entry)] < 0);
    entries.iter_mut().for_each(|entry| entry.one_way = false);
    entries
}

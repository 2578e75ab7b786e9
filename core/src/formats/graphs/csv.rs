//! CSV and TSV as spreadsheets save them: a row for each passage.

use super::builder::{Builder, doubt_first_passage, doubt_two_way};
use super::edge_list::direction;
use super::headings::{end_columns, is_among, looks_like_headings, plain};
use super::records::{Field, Records};
use super::roles::{Column, Edge, Entry, Layout, Roles, VALUES_LOOKED_AT};
use super::ways::Way;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Source;
use crate::base::wording::counted;
use crate::formats::lines::{self, Line};
use crate::formats::{Job, ambiguous, bad_file};
use crate::model::maze::Maze;

/// A comma comes last, since the others leave it free to be a decimal mark.
const SEPARATORS: [char; 3] = ['\t', ';', ','];
const SAVED_HEADINGS: [&str; 5] = ["from", "to", "length", "name", "one_way"];
/// How far down a header may stand.
const MOST_TITLE_ROWS: usize = 20;
const NAME_THE_COLUMNS: &str = "give the file a header such as `from,to,length`";

/// The header, and the rows below it.
fn header(source: &Source) -> Option<(Vec<Field<'_>>, Records<'_>)> {
    SEPARATORS.into_iter().filter(|&separator| source.text.contains(separator)).find_map(|separator| {
        let mut records = Records::new(source, separator);
        let is_header = |row: &Vec<Field>| end_columns(row.iter().map(|field| &*field.text)).is_some();
        let found = records.by_ref().take(MOST_TITLE_ROWS).flatten().find(is_header);
        found.map(|header| (header, records))
    })
}

pub(in crate::formats) fn has_header(source: &Source) -> bool {
    header(source).is_some()
}

/// Whether most of its first lines have a few short fields. Tabs between single words are left to the edge list.
pub(in crate::formats) fn resembles<'a>(lines: impl Iterator<Item = Line<'a>>) -> bool {
    let lines: Vec<&str> = lines.take(50).map(|line| line.text.trim()).filter(|text| !text.starts_with('#')).collect();
    SEPARATORS.into_iter().any(|separator| {
        let is_short = |field: &str| field.split_whitespace().count() <= 5;
        let is_row = |text: &&&str| {
            text.contains(separator) && text.split(separator).all(is_short) && !text.ends_with(['.', '}'])
        };
        let is_edge = |text: &&str| {
            text.split_whitespace().count() == 3
                && !text.contains(';')
                && text
                    .rsplit(' ')
                    .next()
                    .is_some_and(|last| last.contains(',') && last.starts_with(|c: char| c.is_ascii_digit()))
                && text.matches(',').count() == 1
        };
        2 * lines.iter().filter(is_row).count() > lines.len()
            && if separator == '\t' {
                lines.iter().any(|text| text.contains([' ', '"']) && !text.contains('#'))
            } else {
                !lines.iter().any(is_edge)
            }
    })
}

fn is_number(field: &Field) -> bool {
    field.text.starts_with(|c: char| c.is_ascii_digit() || c == '.' || c == '-')
}

/// What the rows hold under each heading. Where the headings say it all, the first rows will do.
fn columns(header: &[Field], rows: Records) -> Vec<Column> {
    let is_plain = header.iter().skip(2).all(|field| is_among(&plain(&field.text), "length weight distance name"));
    let most_rows = if is_plain { VALUES_LOOKED_AT } else { usize::MAX };
    let mut columns: Vec<Column> = header.iter().map(|field| Column::new(&field.text, field.span)).collect();
    for row in rows.map_while(Result::ok).take(most_rows).filter(|row| !repeats(header, row)) {
        for (column, field) in columns.iter_mut().zip(row).filter(|(_, field)| !field.text.is_empty()) {
            column.note(&field.text);
        }
    }
    columns
}

/// Files that have been joined end to end repeat their header.
fn repeats(header: &[Field], row: &[Field]) -> bool {
    row.iter().map(|field| &field.text).eq(header.iter().map(|field| &field.text))
}

pub(in crate::formats) fn read(source: &Source, job: &mut Job) -> Result<Maze, Diagnostic> {
    let (header, mut rows) = match header(source).or_else(|| other_header(source)) {
        Some(found) => found,
        None => (Vec::new(), without_header(source, job)?),
    };
    let headings = || header.iter().map(|field| &*field.text);
    // What `save` wrote has no comments, and a name in it may begin as one does.
    rows.has_comments = !headings().take(SAVED_HEADINGS.len()).eq(SAVED_HEADINGS);
    let ends = end_columns(headings()).unwrap_or([0, 1]);
    let mut roles = match header.is_empty() {
        true => Roles::without_headings(),
        false => Roles::of(&columns(&header, rows.clone()), Layout::Table(ends), job)?,
    };
    roles.lengths.has_decimal_commas = rows.separator == ';';
    let mut builder = Builder::default();
    let stated = direction(lines::of_file(source));
    let way = Way::forward_if(stated == Some(true));
    let first = rows.clone().next().and_then(Result::ok).unwrap_or_default();
    doubt_hash(rows.clone(), source, job);
    for row in rows {
        let row = row?;
        job.tick(10 * row.len())?;
        let span = row[0].span.to(row[row.len() - 1].span);
        let width = if header.is_empty() { 3 } else { header.len() };
        if let Some(surplus) = row.iter().skip(width).find(|field| !field.text.is_empty()) {
            return Err(too_many_fields(&header).at(surplus.span));
        }
        if repeats(&header, &row) {
            continue;
        }
        let entry = |column: usize| {
            let field = row.get(column).filter(|field| !field.text.is_empty())?;
            Some(Entry { text: revived(&field.text), span: field.span })
        };
        match ends.map(entry) {
            [Some(from), Some(to)] => {
                let ends = [builder.place(from.text, from.span)?, builder.place(to.text, to.span)?];
                let told = roles.way(entry)?.map(|(way, _)| way);
                roles.add(Edge { ends, way, span }, told, entry, &mut builder, job)?;
            }
            // A table that was copied from a page of Markdown ends with its fence.
            [Some(Entry { text: "```", .. }), None] if source.text.trim_start().starts_with("```") => {}
            [Some(lone), None] | [None, Some(lone)] if roles.length.and_then(entry).is_none() => {
                builder.place(lone.text, lone.span)?;
            }
            _ => {
                let help = "name both places, or remove the row";
                return Err(bad_file("this row lacks an end of its passage", help).at(span));
            }
        }
    }
    let is_way_known = stated.is_some() || roles.has_ways();
    roles.lengths.finish(job)?;
    let maze = builder.finish(job)?;
    if !is_way_known {
        doubt_two_way(&maze, job);
    }
    if let ([], [from, to]) = (&header[..], &first[..]) {
        let help = "if it is one, call the columns `from` and `to`; if not, write that above it";
        doubt_first_passage(&maze, from.span.to(to.span), help, job);
    }
    Ok(maze)
}

/// Warns of the odd row that begins with `#` and a letter, which may be a passage that has been struck out.
fn doubt_hash(rows: Records, source: &Source, job: &mut Job) {
    let is_struck = |line: &Line| line.text.strip_prefix('#').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    let Some(first) = rows.clone().flatten().next().filter(|_| rows.has_comments && source.text.contains('#')) else {
        return;
    };
    let below = || lines::of_file(source).filter(|line| line.span().end >= first[0].span.start);
    if let Some(line) = below().find(is_struck).filter(|_| 2 * below().filter(is_struck).count() < below().count()) {
        let help = "a comment has a space after its `#`; a name can be put in quotes";
        job.doubt("this row is read as a passage, but it may be a comment", help, Some(line.span()));
    }
}

/// Cut at the separator that gives the most rows two fields or more.
fn likeliest_rows(source: &Source) -> Records<'_> {
    let rows = |separator| {
        let mut rows = Records::new(source, separator);
        rows.has_comments = true;
        rows
    };
    let pairs = |rows: &Records| rows.clone().take(MOST_TITLE_ROWS).flatten().filter(|row| row.len() > 1).count();
    SEPARATORS.into_iter().rev().map(rows).max_by_key(pairs).unwrap_or_else(|| rows(','))
}

/// A first row that can only be a header, in other words than the usual: its first two columns name the same places
/// below.
fn other_header(source: &Source) -> Option<(Vec<Field<'_>>, Records<'_>)> {
    let mut rows = likeliest_rows(source);
    let first = rows.next()?.ok().filter(|first| first.len() > 1 && !first.iter().any(is_number))?;
    let below = || rows.clone().map_while(Result::ok).filter(|row| row.len() > 1);
    let second = below().next()?;
    let heads_numbers = first.len() > 2 && second.len() > 2 && second[2..].iter().any(is_number);
    let shares_places = || {
        let some: Vec<Vec<Field>> = below().take(100).collect();
        some.iter().any(|row| some.iter().any(|other| row[0].text == other[1].text && !is_number(&other[1])))
    };
    let is_header = looks_like_headings(&first[0].text, &first[1].text) || heads_numbers && shares_places();
    let is_named_again =
        || below().any(|row| row[..2].iter().any(|field| first[..2].iter().any(|own| own.text == field.text)));
    (is_header && !is_named_again()).then_some((first, rows))
}

fn too_many_fields(header: &[Field]) -> Diagnostic {
    if header.is_empty() {
        let help = "give the file a header that names every column, such as `from,to,length,note`";
        return bad_file("with no header, a row is two places and perhaps a length", help);
    }
    bad_file(
        format!("this row has more fields than the {} of the header", counted(header.len(), "column")),
        "a name or a length with the separator in it needs quotes",
    )
}

/// The rows of a file that has no header that is known, unless its first row looks like a title or a header all the
/// same.
fn without_header<'a>(source: &'a Source, job: &mut Job) -> Result<Records<'a>, Diagnostic> {
    if job.options.length.is_some() {
        return Err(bad_file("`length:` names a column, and this file has no header", NAME_THE_COLUMNS));
    }
    let rows = likeliest_rows(source);
    job.remarks.push("with no header".into());
    let mut others = rows.clone().map_while(Result::ok).peekable();
    let (Some(first), Some(second)) = (others.next(), others.peek()) else { return Ok(rows) };
    let span = first[0].span.to(first[first.len() - 1].span);
    if first.len() > 2 && second.len() > 2 && !first[2..].iter().any(is_number) && second[2..].iter().any(is_number) {
        let help = job.offers(&[("format", "adjacency", "reads a table of each place against each other")])
            + "call the columns of the ends `from` and `to`, `source` and `target`, or `node1` and `node2`";
        return Err(bad_file("this header does not say which columns are the ends", help).at(span));
    }
    let is_bracketed = |row: &[Field]| {
        let (opening, closing) = (&row[0].text, &row[row.len() - 1].text);
        opening.starts_with('(') && !opening.contains(')') && closing.trim_end_matches(',').ends_with(')')
    };
    if is_bracketed(&first) {
        return Err(
            bad_file("these brackets would be part of the names", "remove them, so that a row is `A,B`").at(span)
        );
    }
    let is_heading = first.len() == 1
        || looks_like_headings(&first[0].text, &first[1].text)
        || !first.iter().any(is_number) && second.iter().all(is_number);
    let is_named_again =
        |row: Vec<Field>| row.iter().take(2).any(|field| first.iter().take(2).any(|own| own.text == field.text));
    if is_heading && !others.any(is_named_again) {
        let message = "this row could be a title or a header, or else places that no other row names";
        return Err(ambiguous(message, NAME_THE_COLUMNS).at(span));
    }
    Ok(rows)
}

/// Less the `'` that keeps a spreadsheet from taking a name for a formula.
fn revived(text: &str) -> &str {
    let is_guarded = |rest: &&str| rest.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@']);
    text.strip_prefix('\'').filter(is_guarded).unwrap_or(text)
}

//! CSV and TSV as spreadsheets save them: a row for each passage.

use super::builder::Builder;
use super::columns::{Columns, end_columns, looks_like_headings, truth};
use super::edge_list::direction;
use super::lengths::Lengths;
use super::records::{Field, Records};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Source;
use crate::base::wording::counted;
use crate::formats::lines::{self, Line};
use crate::formats::{Job, ambiguous, bad_file};
use crate::model::maze::{Maze, Passage};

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

pub(in crate::formats) fn read(source: &Source, job: &mut Job) -> Result<Maze, Diagnostic> {
    let (columns, rows) = match header(source).or_else(|| other_header(source)) {
        Some((header, mut rows)) => {
            // What `save` wrote has no comments, and a name in it may begin as one does.
            rows.has_comments = !header.iter().map(|field| &*field.text).take(SAVED_HEADINGS.len()).eq(SAVED_HEADINGS);
            (Columns::of(&header, rows.clone(), job)?, rows)
        }
        None => (
            Columns { ends: [0, 1], length: Some(2), name: None, one_way: None, line: None, headings: None },
            without_header(source, job)?,
        ),
    };
    let (mut builder, mut lengths) = (Builder::default(), Lengths::default());
    lengths.has_decimal_commas = rows.separator == ';';
    let one_way = job.options.one_way.or_else(|| direction(lines::of_file(source))).unwrap_or(false);
    let starts_unmeasured = rows.clone().next().is_some_and(|row| row.is_ok_and(|row| row.len() == 2));
    doubt_hash(rows.clone(), source, job);
    for row in rows {
        let row = row?;
        job.tick(10 * row.len())?;
        let whole = row[0].span.to(row[row.len() - 1].span);
        if let Some(surplus) = row
            .get(columns.headings.as_ref().map_or(3, Vec::len)..)
            .and_then(|rest| rest.iter().find(|field| !field.text.is_empty()))
        {
            return Err(too_many_fields(&columns).at(surplus.span));
        }
        // Files that have been joined end to end repeat their header.
        if columns.headings.as_ref().is_some_and(|headings| row.iter().map(|field| &*field.text).eq(headings)) {
            continue;
        }
        let field = |column: Option<usize>| row.get(column?).filter(|field| !field.text.is_empty());
        let mut place = |field: &Field| builder.place(revived(&field.text), field.span);
        let (from, to) = match columns.ends.map(|column| field(Some(column))) {
            [Some(from), Some(to)] => (place(from)?, place(to)?),
            [Some(lone), None] | [None, Some(lone)] if field(columns.length).is_none() => {
                // A table that was copied from a page of Markdown ends with its fence.
                if !(lone.text == "```" && source.text.trim_start().starts_with("```")) {
                    place(lone)?;
                }
                continue;
            }
            _ => {
                return Err(
                    bad_file("this row lacks an end of its passage", "name both places, or remove the row").at(whole)
                );
            }
        };
        let mut passage = Passage { one_way, ..Passage::plain(from, to) };
        if let Some(length) = field(columns.length) {
            passage.length = lengths.read(&length.text, length.span, job)?;
        } else if columns.length.is_some() && columns.headings.is_some() {
            return Err(bad_file("this passage has no length", "fill it in")
                .at(columns.length.and_then(|column| row.get(column)).map_or(whole, |field| field.span)));
        }
        passage.one_way = field(columns.one_way).map_or(Ok(passage.one_way), truth)?;
        builder.passage(passage, field(columns.name).map(|name| (revived(&name.text), name.span)), job)?;
        builder.put_on(field(columns.line).map(|line| revived(&line.text)));
    }
    lengths.finish()?;
    if columns.headings.is_none() && starts_unmeasured {
        builder.doubt_first_passage("if it is one, call the columns `from` and `to`; if not, write that above it", job);
    }
    job.warnings.extend(builder.mistyped_name());
    builder.finish(job)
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

fn too_many_fields(columns: &Columns) -> Diagnostic {
    match columns.headings.as_ref().map(Vec::len) {
        Some(count) => bad_file(
            format!("this row has more fields than the {} of the header", counted(count, "column")),
            "a name or a length with the separator in it needs quotes",
        ),
        None => bad_file("with no header, a row is two places and perhaps a length", NAME_THE_COLUMNS),
    }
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

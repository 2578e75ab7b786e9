//! Any spreadsheet, as rows of texts under its headings.

use std::borrow::Cow;

use compact_str::{CompactString, format_compact};

use super::records::{Field, Records};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::{Source, normalised};
use crate::base::wording::counted;

/// How many rows are looked at to tell the separator and the header.
const SAMPLE: usize = 50;

type Row<'a> = Result<Vec<Cow<'a, str>>, Diagnostic>;

/// The name of each column as a field, and each row below the header, with a text for every column.
pub fn sheet(source: &Source) -> Result<(Vec<CompactString>, impl Iterator<Item = Row<'_>>), Diagnostic> {
    let widths = |rows: &Records| Vec::from_iter(rows.clone().take(SAMPLE).flatten().map(|row| row.len()));
    // A comma comes last among equals, since the others leave it free to be a decimal mark.
    let separated = [',', ';', '\t'].map(|separator| Records::new(source, separator));
    let mut rows = separated
        .into_iter()
        .max_by_key(|rows| widths(rows).iter().filter(|&&width| width > 1).count())
        .expect("there are three");
    let (widths, wrong) = (widths(&rows), |message: String| Diagnostic::new(Code::BadMazeFile, message));
    // A title is a single cell above a table of several columns.
    let titles = widths.iter().position(|&width| width > 1).filter(|&titles| 2 * titles <= widths.len()).unwrap_or(0);
    let empty = || wrong(format!("`{}` has no rows", source.name)).with_help("its first row names the columns");
    let header = rows.nth(titles).ok_or_else(empty)??;
    let margin = header.iter().take_while(|field| field.text.is_empty()).count();
    let is_margin = rows.clone().flatten().all(|row| row.iter().take(margin).all(|field| field.text.is_empty()));
    let margin = if is_margin { margin } else { 0 };
    let mut names = crate::model::maze::NameMap::default();
    for (heading, column) in header.iter().zip(1..).skip(margin) {
        if let Some(first) = names.insert(field_name(&heading.text, column), heading.span) {
            let error = wrong(format!("two columns would be called `{}`", field_name(&heading.text, column)));
            return Err(error.with_help("give each its own heading").with_label(first, "the other").at(heading.span));
        }
    }
    let width = header.len();
    let admit = move |row: &[Field]| match row.get(width) {
        Some(surplus) => {
            Err(wrong(format!("this row has more fields than the {} of the header", counted(width, "column")))
                .with_help("give every column a heading; a text with the separator in it needs quotes")
                .at(surplus.span))
        }
        None => Ok(()),
    };
    let rows = rows.map(move |row| {
        let row = row?;
        admit(&row)?;
        Ok(row
            .into_iter()
            .map(|field| field.text)
            .chain(std::iter::repeat(Cow::from("")))
            .take(width)
            .skip(margin)
            .collect())
    });
    Ok((names.into_keys().collect(), rows))
}

/// `First name` is `first_name`. A field must begin with a letter, so `2024` is `column_2024`.
pub(super) fn field_name(heading: &str, column: usize) -> CompactString {
    let lower = normalised(&heading.to_lowercase());
    let words: Vec<&str> =
        lower.split(|c| !unicode_ident::is_xid_continue(c)).filter(|word| !word.is_empty()).collect();
    match words.join("_") {
        name if name.is_empty() => format_compact!("column_{column}"),
        name if name.starts_with(|c| c == '_' || unicode_ident::is_xid_start(c)) => name.into(),
        name => format_compact!("column_{name}"),
    }
}

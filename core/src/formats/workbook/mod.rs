//! One sheet of an `.xlsx` or `.ods` workbook, as the CSV that a spreadsheet would save of it.

mod ods;
mod xlsx;

use std::io::{self, Cursor, Read};

use calamine::{Data, Reader, SheetVisible};
use zip::ZipArchive;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits::{WORKBOOK_BYTES, WORKBOOK_CELLS};
use crate::base::source::Contents;
use crate::base::wording::{abridged, quoted_series};

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

enum Failure {
    Bytes,
    Cells,
    /// The row and column of a formula that has no result, from 0.
    Formula([u32; 2]),
    /// The names that there are.
    NoSuchSheet(Vec<String>),
    Damaged(String),
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Failure {
        Failure::Damaged(error.to_string())
    }
}

/// The cells that are not empty, each with its row and column.
#[derive(Default)]
struct Sheet {
    cells: Vec<([u32; 2], String)>,
    bytes: usize,
    merged: Vec<Merged>,
    /// Another sheet that has something in it, if this one was not asked for by name.
    other: Option<String>,
}

/// Cells that are shown as one. Only the first has its value.
struct Merged {
    first: [u32; 2],
    last: [u32; 2],
}

/// `None` if the bytes are no workbook.
pub(super) fn sheet(name: &str, bytes: &[u8], wanted: Option<&str>) -> Result<Option<Contents>, Diagnostic> {
    let Some(mut archive) =
        bytes.starts_with(b"PK\x03\x04").then(|| ZipArchive::new(Cursor::new(bytes)).ok()).flatten()
    else {
        return Ok(None);
    };
    let is_xlsx = archive.index_for_name("xl/workbook.xml").is_some();
    if !is_xlsx && archive.index_for_name("content.xml").is_none() {
        return Ok(None);
    }
    let read = if is_xlsx { xlsx::read } else { ods::read };
    let sheet = admit(&mut archive).and_then(|()| read(&mut archive, bytes, wanted));
    let contents = |mut sheet: Sheet| match sheet.other.take() {
        Some(other) => Ok(Contents::FirstSheet { text: sheet.into_csv()?, other }),
        None => sheet.into_csv().map(Contents::Text),
    };
    sheet.and_then(contents).map(Some).map_err(|failure| match failure {
        Failure::Bytes => {
            Diagnostic::limit(&format!("`{name}` is too large once it is unpacked"), WORKBOOK_BYTES >> 20, "MB")
        }
        Failure::Cells => Diagnostic::limit(&format!("`{name}` has too many cells"), WORKBOOK_CELLS, ""),
        Failure::Formula(cell) => {
            let message = format!("in `{name}`, the formula in {} has no stored result", cell_name(cell));
            Diagnostic::new(Code::UnreadableFile, message)
                .with_help("open it in a spreadsheet, have that work out all its formulas, and save it")
        }
        Failure::NoSuchSheet(names) => {
            let wanted = abridged(wanted.unwrap_or_default());
            Diagnostic::new(Code::UnreadableFile, format!("`{name}` has no sheet called `{wanted}`"))
                .with_help(format!("it has {}", quoted_series(names.iter().map(|name| abridged(name)), "and")))
        }
        Failure::Damaged(why) => {
            Diagnostic::new(Code::UnreadableFile, format!("cannot read the workbook `{name}`: {}", abridged(&why)))
                .with_help("the first sheet is read, and only what is written in its cells, not their colours")
        }
    })
}

/// The sizes that an archive states may be false, so it is unpacked once to nowhere.
fn admit(archive: &mut Archive) -> Result<(), Failure> {
    let mut left = WORKBOOK_BYTES as u64;
    if archive.decompressed_size().is_some_and(|stated| stated > left.into()) {
        return Err(Failure::Bytes);
    }
    for index in 0..archive.len() {
        let unpacked = io::copy(&mut archive.by_index(index)?.take(left + 1), &mut io::sink())?;
        left = left.checked_sub(unpacked).ok_or(Failure::Bytes)?;
    }
    Ok(())
}

/// The sheet to read: the one that is wanted, or else the first visible one. Then the other visible ones, if none was
/// wanted.
fn names<'a>(workbook: &impl Reader<Cursor<&'a [u8]>>, wanted: Option<&str>) -> Result<(String, Vec<String>), Failure> {
    if let Some(wanted) = wanted {
        let all = workbook.sheet_names();
        let found = all.iter().find(|name| name.to_lowercase() == wanted.to_lowercase()).cloned();
        return found.map(|name| (name, Vec::new())).ok_or(Failure::NoSuchSheet(all));
    }
    let visible = workbook.sheets_metadata().iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
    let mut names = visible.map(|sheet| sheet.name.clone());
    Ok((names.next().ok_or_else(|| Failure::Damaged("it has no sheet".into()))?, names.collect()))
}

/// Such as `B3`.
fn cell_name([row, column]: [u32; 2]) -> String {
    let places = std::iter::successors(Some(column), |&rest| (rest / 26).checked_sub(1));
    let letters: Vec<char> = places.map(|rest| char::from(b'A' + (rest % 26) as u8)).collect();
    format!("{}{}", String::from_iter(letters.into_iter().rev()), u64::from(row) + 1)
}

impl Sheet {
    fn put(&mut self, position: [u32; 2], value: &Data) -> Result<(), Failure> {
        let text = match value {
            Data::Empty => return Ok(()),
            // A spreadsheet shows 15 digits, so that 0.1 + 0.2 is 0.3.
            Data::Float(number) => format!("{number:.14e}").parse::<f64>()?.to_string(),
            // The number behind a date or a time is no length.
            Data::DateTime(date) => format!("date {date}"),
            _ => value.to_string(),
        };
        self.put_text(position, text)
    }

    fn put_text(&mut self, position: [u32; 2], text: String) -> Result<(), Failure> {
        self.bytes += text.len();
        self.cells.push((position, text));
        match (self.cells.len() > WORKBOOK_CELLS, self.bytes > WORKBOOK_BYTES) {
            (true, _) => Err(Failure::Cells),
            (_, true) => Err(Failure::Bytes),
            _ => Ok(()),
        }
    }

    /// Gives each of some merged cells their value. But words that run across columns are a title, and stand once; and
    /// a row that has nothing of its own only makes the one above it taller.
    fn fill_merged(&mut self) -> Result<(), Failure> {
        self.cells.sort_by_key(|cell| cell.0);
        let written = self.cells.len();
        let mut rows: Vec<u32> = self.cells.iter().map(|cell| cell.0[0]).collect();
        rows.dedup();
        for Merged { first, last } in std::mem::take(&mut self.merged) {
            let Ok(at) = self.cells[..written].binary_search_by_key(&first, |cell| cell.0) else { continue };
            let text = self.cells[at].1.clone();
            let is_words = text.chars().nth(1).is_some() && text.parse::<f64>().is_err();
            let right = if is_words { first[1] } else { last[1] };
            let bottom = if is_words && last[1] > first[1] || last[1] < first[1] { first[0] } else { last[0] };
            let rows = rows[rows.partition_point(|&row| row < first[0])..].iter().take_while(|&&row| row <= bottom);
            for position in rows.flat_map(|&row| (first[1]..=right).map(move |column| [row, column])) {
                if position != first {
                    self.put_text(position, text.clone())?;
                }
            }
        }
        // What is shown comes before a value that is hidden under it.
        self.cells.rotate_left(written);
        Ok(())
    }

    /// From the first row and column that have something in them.
    fn into_csv(mut self) -> Result<String, Failure> {
        self.fill_merged()?;
        self.cells.sort_by_key(|cell| cell.0);
        let along = |axis: usize| {
            let positions = || self.cells.iter().map(move |cell| cell.0[axis]);
            positions().min().zip(positions().max()).ok_or_else(|| Failure::Damaged("its first sheet is empty".into()))
        };
        let ((top, bottom), (left, right)) = (along(0)?, along(1)?);
        if (u128::from(bottom - top) + 1) * (u128::from(right - left) + 1) > WORKBOOK_CELLS as u128 {
            return Err(Failure::Cells);
        }
        self.cells.dedup_by_key(|cell| cell.0);
        let (mut cells, mut writer) = (self.cells.into_iter().peekable(), csv::Writer::from_writer(Vec::new()));
        for row in top..=bottom {
            let field = |column| cells.next_if(|cell| cell.0 == [row, column]).map(|cell| cell.1).unwrap_or_default();
            writer.write_record((left..=right).map(field))?;
        }
        Ok(String::from_utf8(writer.into_inner()?)?)
    }
}

//! The first sheet of an `.xlsx` or `.ods` workbook, as the CSV that a spreadsheet would save of it.

use std::io::{self, BufReader, Cursor, Read};

use calamine::{Data, Ods, Reader, SheetVisible, Xlsx};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits::{WORKBOOK_BYTES, WORKBOOK_CELLS};
use crate::base::wording::abridged;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

enum Failure {
    Bytes,
    Cells,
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
}

/// `None` if the bytes are no workbook.
pub(super) fn first_sheet(name: &str, bytes: &[u8]) -> Result<Option<String>, Diagnostic> {
    let Some(mut archive) =
        bytes.starts_with(b"PK\x03\x04").then(|| ZipArchive::new(Cursor::new(bytes)).ok()).flatten()
    else {
        return Ok(None);
    };
    let is_xlsx = archive.index_for_name("xl/workbook.xml").is_some();
    if !is_xlsx && archive.index_for_name("content.xml").is_none() {
        return Ok(None);
    }
    let sheet = admit(&mut archive).and_then(|()| if is_xlsx { xlsx(bytes) } else { ods(&mut archive, bytes) });
    sheet.and_then(Sheet::into_csv).map(Some).map_err(|failure| match failure {
        Failure::Bytes => {
            Diagnostic::limit(&format!("`{name}` is too large once it is unpacked"), WORKBOOK_BYTES >> 20, "MB")
        }
        Failure::Cells => Diagnostic::limit(&format!("`{name}` has too many cells"), WORKBOOK_CELLS, ""),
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

fn first_name<'a>(workbook: &impl Reader<Cursor<&'a [u8]>>) -> Result<String, Failure> {
    let first = workbook.sheets_metadata().iter().find(|sheet| sheet.visible == SheetVisible::Visible);
    first.map(|sheet| sheet.name.clone()).ok_or_else(|| Failure::Damaged("it has no sheet".into()))
}

/// Cell by cell, since two cells in far corners would make a range of billions.
fn xlsx(bytes: &[u8]) -> Result<Sheet, Failure> {
    let (mut workbook, mut sheet) = (Xlsx::new(Cursor::new(bytes))?, Sheet::default());
    let name = first_name(&workbook)?;
    let mut cells = workbook.worksheet_cells_reader(&name)?;
    while let Some(cell) = cells.next_cell()? {
        sheet.put(cell.get_position().into(), &cell.get_value().clone().into())?;
    }
    Ok(sheet)
}

fn ods(archive: &mut Archive, bytes: &[u8]) -> Result<Sheet, Failure> {
    admit_repeats(archive)?;
    let (mut workbook, mut sheet) = (Ods::new(Cursor::new(bytes))?, Sheet::default());
    let name = first_name(&workbook)?;
    for (row, column, value) in workbook.worksheet_range(&name)?.used_cells() {
        sheet.put([row as u32, column as u32], value)?;
    }
    Ok(sheet)
}

/// In an `.ods`, a few bytes can repeat a cell, a row or a blank millions of times, and the library writes them all
/// out.
fn admit_repeats(archive: &mut Archive) -> Result<(), Failure> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(archive.by_name("content.xml")?));
    reader.config_mut().expand_empty_elements = true;
    let times = |tag: &BytesStart, name: &str| {
        tag.try_get_attribute(name)
            .ok()
            .flatten()
            .and_then(|count| count.value.parse::<f64>().ok())
            .unwrap_or(1.0)
            .max(1.0)
    };
    // Floats do not overflow.
    let [mut rows, mut columns, mut row_times, mut cell_times, mut width, mut height, mut earlier, mut bytes] =
        [0.0_f64; 8];
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) => match tag.local_name().as_ref() {
                "table" => (earlier, rows, width, height) = (earlier + width * height, 0.0, 0.0, 0.0),
                "table-row" => {
                    row_times = times(&tag, "table:number-rows-repeated");
                    (rows, columns) = (rows + row_times, 0.0);
                }
                "table-cell" | "covered-table-cell" => {
                    cell_times = times(&tag, "table:number-columns-repeated");
                    columns += cell_times;
                    if tag.contains("value") || tag.contains("formula") {
                        (width, height) = (width.max(columns), rows);
                        bytes += tag.len() as f64 * cell_times * row_times / 8.0;
                    }
                }
                _ => bytes += times(&tag, "text:c") * cell_times * row_times,
            },
            Event::End(tag) if tag.local_name().as_ref().ends_with("table-cell") => cell_times = 0.0,
            Event::Text(text) => bytes += text.len() as f64 * cell_times * row_times,
            Event::CData(text) => bytes += text.len() as f64 * cell_times * row_times,
            Event::GeneralRef(_) => bytes += 4.0 * cell_times * row_times,
            Event::Eof => return Ok(()),
            _ => {}
        }
        if earlier + width * height > WORKBOOK_CELLS as f64 {
            return Err(Failure::Cells);
        }
        if bytes > WORKBOOK_BYTES as f64 {
            return Err(Failure::Bytes);
        }
    }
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
        self.bytes += text.len();
        self.cells.push((position, text));
        match (self.cells.len() > WORKBOOK_CELLS, self.bytes > WORKBOOK_BYTES) {
            (true, _) => Err(Failure::Cells),
            (_, true) => Err(Failure::Bytes),
            _ => Ok(()),
        }
    }

    /// From the first row and column that have something in them.
    fn into_csv(mut self) -> Result<String, Failure> {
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

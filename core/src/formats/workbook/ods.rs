//! One sheet of an `.ods` file.

use std::io::{BufReader, Cursor};

use calamine::{Ods, Reader};
use quick_xml::events::{BytesStart, Event};

use super::{Archive, Failure, Merged, Sheet, names};
use crate::base::limits::{WORKBOOK_BYTES, WORKBOOK_CELLS};

pub(super) fn read(archive: &mut Archive, bytes: &[u8], wanted: Option<&str>) -> Result<Sheet, Failure> {
    let mut tables = survey(archive)?;
    let mut workbook = Ods::new(Cursor::new(bytes))?;
    let (name, others) = names(&workbook, wanted)?;
    let number = workbook.sheets_metadata().iter().position(|sheet| sheet.name == name);
    let table = number.and_then(|number| tables.get_mut(number)).map(std::mem::take).unwrap_or_default();
    if let Some(cell) = table.bare_formula {
        return Err(Failure::Formula(cell));
    }
    let range = workbook.worksheet_range(&name)?;
    let (top, left) = range.start().unwrap_or_default();
    let other = others.into_iter().find(|other| workbook.worksheet_range(other).is_ok_and(|range| !range.is_empty()));
    let mut sheet = Sheet { merged: table.merged, other, ..Sheet::default() };
    for (row, column, value) in range.used_cells() {
        sheet.put([top + row as u32, left + column as u32], value)?;
    }
    Ok(sheet)
}

/// What the library does not tell of a sheet.
#[derive(Default)]
struct Table {
    merged: Vec<Merged>,
    /// The first cell whose formula has no result.
    bare_formula: Option<[u32; 2]>,
}

/// Sizes are floats, which do not overflow.
#[derive(Default)]
struct Survey {
    tables: Vec<Table>,
    /// How far the reading has come in this table, and how often the open row and cell are repeated.
    rows: f64,
    columns: f64,
    row_times: f64,
    cell_times: f64,
    /// Of the part of this table that has something in it.
    width: f64,
    height: f64,
    earlier_cells: f64,
    bytes: f64,
    /// The open cell, if it has a formula and no result so far.
    open_formula: Option<[u32; 2]>,
}

fn times(tag: &BytesStart, name: &str) -> f64 {
    let count = tag.try_get_attribute(name).ok().flatten().and_then(|count| count.value.parse::<f64>().ok());
    count.unwrap_or(1.0).max(1.0)
}

/// A few bytes can repeat a cell, a row or a blank millions of times, and the library writes them all out. So this
/// looks first, and refuses what is past the limits.
fn survey(archive: &mut Archive) -> Result<Vec<Table>, Failure> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(archive.by_name("content.xml")?));
    reader.config_mut().expand_empty_elements = true;
    let mut survey = Survey::default();
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) => survey.begin(&tag),
            Event::End(tag) if tag.local_name().as_ref().ends_with("table-cell") => survey.end_cell(),
            Event::Text(text) => survey.add_bytes(text.len() as f64),
            Event::CData(text) => survey.add_bytes(text.len() as f64),
            Event::GeneralRef(_) => survey.add_bytes(4.0),
            Event::Eof => return Ok(survey.tables),
            _ => {}
        }
        if survey.earlier_cells + survey.width * survey.height > WORKBOOK_CELLS as f64 {
            return Err(Failure::Cells);
        }
        if survey.bytes > WORKBOOK_BYTES as f64 {
            return Err(Failure::Bytes);
        }
    }
}

impl Survey {
    fn add_bytes(&mut self, bytes: f64) {
        self.bytes += bytes * self.cell_times * self.row_times;
    }

    fn begin(&mut self, tag: &BytesStart) {
        match tag.local_name().as_ref() {
            "table" => {
                self.tables.push(Table::default());
                self.earlier_cells += self.width * self.height;
                [self.rows, self.width, self.height] = [0.0; 3];
            }
            "table-row" => {
                self.row_times = times(tag, "table:number-rows-repeated");
                self.rows += self.row_times;
                self.columns = 0.0;
            }
            "table-cell" | "covered-table-cell" => self.cell(tag),
            // A result that is an empty text has no type, but it has a paragraph.
            "p" => self.open_formula = None,
            _ => self.add_bytes(times(tag, "text:c")),
        }
    }

    fn cell(&mut self, tag: &BytesStart) {
        let first = [self.rows - self.row_times, self.columns];
        self.cell_times = times(tag, "table:number-columns-repeated");
        self.columns += self.cell_times;
        if tag.contains("value") || tag.contains("formula") {
            self.width = self.width.max(self.columns);
            self.height = self.rows;
            self.add_bytes(tag.len() as f64 / 8.0);
        }
        let Some(table) = self.tables.last_mut() else { return };
        let spans = [times(tag, "table:number-rows-spanned"), times(tag, "table:number-columns-spanned")];
        if spans != [1.0; 2] {
            let last = [0, 1].map(|axis| (first[axis] + spans[axis] - 1.0) as u32);
            let bottom = last[0].saturating_add(self.row_times as u32 - 1);
            table.merged.push(Merged { first: first.map(|at| at as u32), last: [bottom, last[1]] });
        }
        let has = |name: &str| tag.try_get_attribute(name).is_ok_and(|found| found.is_some());
        self.open_formula = (has("table:formula") && !has("office:value-type")).then(|| first.map(|at| at as u32));
    }

    fn end_cell(&mut self) {
        self.cell_times = 0.0;
        if let Some(table) = self.tables.last_mut() {
            table.bare_formula = table.bare_formula.or(self.open_formula.take());
        }
    }
}

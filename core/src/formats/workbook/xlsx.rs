//! One sheet of an `.xlsx` file.

use std::io::{BufReader, Cursor};

use calamine::{DataRef, Reader, Xlsx};
use quick_xml::events::Event;

use super::{Archive, Failure, Merged, Sheet, names};

/// Cell by cell, since two cells in far corners would make a range of billions.
pub(super) fn read(archive: &mut Archive, bytes: &[u8], wanted: Option<&str>) -> Result<Sheet, Failure> {
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    let (name, others) = names(&workbook, wanted)?;
    let other = others.into_iter().find(|other| {
        let Ok(mut cells) = workbook.worksheet_cells_reader(other) else { return false };
        std::iter::from_fn(|| cells.next_cell().ok()?).any(|cell| *cell.get_value() != DataRef::Empty)
    });
    let mut sheet = Sheet { other, ..Sheet::default() };
    for region in workbook.merge_cells_by_sheet_name(&name)? {
        sheet.merged.push(Merged { first: region.start.into(), last: region.end.into() });
    }
    let zero_may_stand_in = is_to_be_worked_out(archive)?;
    let mut cells = workbook.worksheet_cells_reader(&name)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata()? {
        let lacks_result = match cell.value {
            DataRef::Empty => true,
            DataRef::Float(number) => zero_may_stand_in && number == 0.0,
            _ => false,
        };
        if cell.formula.is_some() && lacks_result {
            return Err(Failure::Formula(cell.pos.into()));
        }
        sheet.put(cell.pos.into(), &cell.value.into())?;
    }
    Ok(sheet)
}

/// Whether the file asks a spreadsheet to work out its formulas. A program that does so stores 0 for each, or nothing.
fn is_to_be_worked_out(archive: &mut Archive) -> Result<bool, Failure> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(archive.by_name("xl/workbook.xml")?));
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) | Event::Empty(tag) if tag.local_name().as_ref() == "calcPr" => {
                let asked = tag.try_get_attribute("fullCalcOnLoad")?;
                return Ok(asked.is_some_and(|asked| asked.value == "1" || asked.value == "true"));
            }
            Event::Eof => return Ok(false),
            _ => {}
        }
    }
}

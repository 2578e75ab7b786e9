//! CSV.

use super::{Encoded, Failure};
use crate::base::budget::Budget;
use crate::output::footprint::{self, Form};
use crate::output::kinds;
use crate::output::rows::Rows;
use crate::runtime::value::Value;

pub(super) fn encode(value: &Value, budget: &Budget) -> Result<Option<Encoded>, Failure> {
    footprint::admit(value, Form::Fields, budget)?;
    Ok(kinds::of(value).rows().and_then(bytes).map(Encoded::from))
}

fn bytes(rows: Rows) -> Option<Vec<u8>> {
    // Blanks around a field are dropped on reading, unless it is in quotes.
    let has_blanks = rows.iter().flatten().any(|field| field.trim() != field);
    let quotes = if has_blanks { csv::QuoteStyle::NonNumeric } else { csv::QuoteStyle::Necessary };
    // Without a byte order mark, Excel takes UTF-8 for the system's own encoding.
    let mark = if rows.iter().flatten().all(|field| field.is_ascii()) { "" } else { "\u{feff}" };
    let mut writer = csv::WriterBuilder::new().quote_style(quotes).from_writer(Vec::from(mark));
    for row in rows {
        writer.write_record(row).ok()?;
    }
    writer.into_inner().ok()
}

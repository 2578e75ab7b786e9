//! Seating a guest list, written out as a script. These are the flags of `maze seat` and the page's form.

use std::num::NonZeroU32;

use crate::base::diagnostic::Diagnostic;
use crate::base::wording::{abridged, as_string};

#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "playground", derive(serde::Deserialize, ts_rs::TS))]
pub(crate) struct Reception {
    /// A CSV file or a workbook, with a column `name`; and perhaps `group`, `table`, `with` and `not with`
    pub file: String,
    /// Such as 11x8,1x6 for eleven tables of 8 and one of 6. "Top:6 straight" is a bench with a name
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST"))]
    tables: String,
    /// Move everybody so many times, so that as few as may be meet again
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    sittings: Option<u32>,
    /// A plan that was saved as CSV; as few guests as may be are moved from it
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE", conflicts_with = "sittings"))]
    keep: Option<String>,
    /// Another seed gives another plan
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    seed: Option<u32>,
    /// Search so many times as long
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    effort: Option<u32>,
}

/// The line of a party for `11x8`, `11 tables of 8`, `6` or `Top:6 straight`, and whether it has a name.
fn line_for(item: &str) -> Option<(bool, String)> {
    let (name, rest) = item.rsplit_once(':').map_or((None, item), |(name, rest)| (Some(name.trim()), rest));
    let rest = rest.trim().to_lowercase();
    let (sizes, shape) = rest.strip_suffix("straight").map_or((&*rest, ""), |sizes| (sizes, " straight"));
    let numbers = sizes
        .replace("tables", "")
        .replace("table", "")
        .replace("of", "x")
        .split(['x', '×', '*'])
        .map(|it| it.trim().parse().ok())
        .collect::<Option<Vec<NonZeroU32>>>()?;
    match (name, &numbers[..]) {
        (None, [seats]) => Some((false, format!("tables 1 seats {seats}{shape}"))),
        (None, [tables, seats]) => Some((false, format!("tables {tables} seats {seats}{shape}"))),
        (Some(name), [seats] | [NonZeroU32::MIN, seats]) if !name.is_empty() => {
            Some((true, format!("table {} seats {seats}{shape}", as_string(name))))
        }
        _ => None,
    }
}

impl Reception {
    /// The line that declares `plan`.
    pub fn question(&self) -> String {
        let clause =
            |word: &str, number: Option<u32>| number.map_or(String::new(), |number| format!(" {word} {number}"));
        format!("let plan = solve guests{}{}\n", clause("seed", self.seed), clause("effort", self.effort))
    }

    /// It declares `guests`. `options` are those of `load`, and `more` are further lines of the party.
    pub fn party(&self, options: &str, more: &[String]) -> Result<String, Diagnostic> {
        let table = |item: &str| {
            let help =
                "write `11x8` for eleven tables of 8, or `Top:6 straight` for a bench with a name; and commas between";
            line_for(item).ok_or_else(|| {
                Diagnostic::bad_value(format!("`{}` does not say what tables there are", abridged(item.trim())), help)
            })
        };
        let mut tables = self
            .tables
            .trim_end_matches([',', ' '])
            .split([',', ';', '+'])
            .map(table)
            .collect::<Result<Vec<_>, _>>()?;
        // The others then take only the numbers that are free.
        tables.sort_by_key(|&(has_name, _)| !has_name);
        let mut lines = Vec::from_iter(tables.into_iter().map(|(_, line)| line));
        if let Some(sittings) = self.sittings.filter(|&sittings| sittings != 1) {
            lines.extend([format!("sittings {sittings}"), "prefer mix tables".into()]);
        }
        lines.extend(self.keep.iter().map(|file| format!("keep rows({})", as_string(file))));
        let body = String::from_iter(lines.iter().chain(more).map(|line| format!("  {line}\n")));
        let file = as_string(&self.file);
        Ok(format!("party guests = load({file}, format: \"guests\"{options}) {{\n{body}}}\n"))
    }
}

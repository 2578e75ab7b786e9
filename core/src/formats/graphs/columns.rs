//! What the headings of a table of passages mean.

use super::measures::{begins_as_length, is_measure, names_a_key, names_length, passed_over};
use super::records::{Field, Records};
use crate::base::diagnostic::Diagnostic;
use crate::base::wording::{abridged, quoted_series};
use crate::formats::{Job, ambiguous, bad_file};

const ENDS: [[&str; 2]; 3] = [["from", "to"], ["source", "target"], ["node1", "node2"]];

/// A heading less its case, its punctuation, and a unit in brackets.
fn plain(heading: &str) -> String {
    let name = heading.split(['(', '[']).next().unwrap_or_default();
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The columns of the two ends, if these are headings.
pub(super) fn end_columns<'a>(headings: impl Iterator<Item = &'a str>) -> Option<[usize; 2]> {
    let headings: Vec<String> = headings.map(plain).collect();
    let column = |name: &str| headings.iter().position(|heading| heading == name);
    ENDS.iter().find_map(|[from, to]| Some([column(from)?, column(to)?]))
}

/// Whether two names are what people call the columns of the ends, as `start` and `end`, or `City A` and `City B`.
pub(super) fn looks_like_headings(first: &str, second: &str) -> bool {
    const PAIRS: [[&str; 2]; 7] = [
        ["start", "end"],
        ["start", "finish"],
        ["origin", "destination"],
        ["source", "destination"],
        ["src", "dst"],
        ["src", "dest"],
        ["u", "v"],
    ];
    let (first, second) = (plain(first), plain(second));
    let are_numbered = |[one, two]: [char; 2]| {
        first.len() > 3 && first.strip_suffix(one).is_some_and(|stem| second.strip_suffix(two) == Some(stem))
    };
    PAIRS.contains(&[&first, &second])
        || [['1', '2'], ['a', 'b']].into_iter().any(are_numbered)
        || first.contains("from") && second.contains("to")
}

pub(super) struct Columns {
    pub ends: [usize; 2],
    pub length: Option<usize>,
    pub name: Option<usize>,
    pub one_way: Option<usize>,
    pub line: Option<usize>,
    /// `None` without a header, where a row may leave its length out.
    pub headings: Option<Vec<String>>,
}

impl Columns {
    pub fn of(header: &[Field], rows: Records, job: &mut Job) -> Result<Columns, Diagnostic> {
        const ROWS_LOOKED_AT: usize = 100;
        let rows: Vec<Vec<Field>> = rows.map_while(Result::ok).take(ROWS_LOOKED_AT).collect();
        let headings = || header.iter().map(|field| &*field.text);
        let named = |name: &str| headings().position(|heading| plain(heading) == name);
        let (ends, name, one_way) = (end_columns(headings()).unwrap_or([0, 1]), named("name"), named("oneway"));
        let values =
            |column: usize| rows.iter().filter_map(move |row| row.get(column)).filter(|field| !field.text.is_empty());
        let others =
            || (0..header.len()).filter(|column| !ends.contains(column) && ![name, one_way].contains(&Some(*column)));
        let is_numeric = |&column: &usize| {
            2 * values(column).filter(|field| is_measure(&field.text)).count() > values(column).count()
        };
        let mut likely: Vec<usize> = others().filter(|&column| begins_as_length(&header[column].text)).collect();
        if likely.is_empty() {
            likely = others().filter(is_numeric).filter(|&column| names_length(&header[column].text)).collect();
        }
        let length = match (&job.options.length, &likely[..]) {
            (Some(wanted), _) => {
                let found = headings().position(|heading| heading == wanted).or_else(|| named(&plain(wanted)));
                Some(found.ok_or_else(|| {
                    bad_file(
                        format!("there is no column called `{wanted}`"),
                        format!("the columns are {}", quoted_series(headings(), "and")),
                    )
                    .suggesting(wanted, headings())
                    .at(header[0].span.to(header[header.len() - 1].span))
                })?)
            }
            (None, [_, _, ..]) if headings().filter(|heading| plain(heading) == "length").count() == 1 => {
                named("length")
            }
            (None, &[one, other, ..]) => {
                let [one, other] = [&header[one], &header[other]];
                let offers = job
                    .offers(&[("length", &one.text, "takes the first"), ("length", &other.text, "takes the second")]);
                let message = format!("the lengths could be `{}` or `{}`", abridged(&one.text), abridged(&other.text));
                let error = ambiguous(message, offers + "a column that is called `length` is always taken");
                return Err(error.with_label(one.span, "this").with_label(other.span, "or this").at(other.span));
            }
            (None, only) => only.first().copied(),
        };
        job.remarks.push(match length {
            Some(column) => format!("lengths from `{}`", abridged(&header[column].text)),
            None => "every length is 1, unless `length:` names a column".into(),
        });
        let is_direction = |&column: &usize| {
            values(column).any(|field| match plain(&header[column].text).as_str() {
                "type" => plain(&field.text) == "directed",
                "directed" => truth(field).unwrap_or(false),
                _ => false,
            })
        };
        let may_be_length = |column: &usize| {
            is_numeric(column) && !names_a_key(&header[*column].text) && plain(&header[*column].text) != "directed"
        };
        for column in others().filter(may_be_length).filter(|_| length.is_none()).take(3) {
            passed_over(&header[column].text, header[column].span, job);
        }
        if let Some(column) = others().find(is_direction).filter(|_| one_way.is_none() && job.options.one_way.is_none())
        {
            let help = "add a column `one_way` of `true` or `false`, or write `load(\"…\", one_way: true)`";
            let Field { text, span } = &header[column];
            job.doubt(format!("`{text}` is passed over, so every passage is two-way"), help, Some(*span));
        }
        Ok(Columns {
            ends,
            length,
            name,
            one_way,
            line: named("line").filter(|column| !ends.contains(column)),
            headings: Some(headings().map(String::from).collect()),
        })
    }
}

pub(super) fn truth(field: &Field) -> Result<bool, Diagnostic> {
    match field.text.to_lowercase().as_str() {
        "true" | "yes" | "1" => Ok(true),
        "false" | "no" | "0" => Ok(false),
        _ => Err(bad_file(
            format!("`{}` does not say whether the passage is one-way", abridged(&field.text)),
            "write `true` or `false`",
        )
        .at(field.span)),
    }
}

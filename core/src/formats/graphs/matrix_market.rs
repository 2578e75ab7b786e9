//! Matrix Market files, as SciPy and the SuiteSparse collection write them. The places are 1 to N.

use super::adjacency;
use super::lengths::Lengths;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::Source;
use crate::base::wording::abridged;
use crate::formats::lines::{self, Line};
use crate::formats::{Job, bad_file};
use crate::model::maze::origin::Locator;
use crate::model::maze::{Graph, Maze, Passage, PassageList, PlaceId};

pub(in crate::formats) fn recognises(text: &str) -> bool {
    let banner = text.trim_start().strip_prefix('%').map(|rest| rest.trim_start_matches('%'));
    banner.and_then(|banner| banner.get(..12)).is_some_and(|word| word.eq_ignore_ascii_case("MatrixMarket"))
}

/// Whether it lists only the entries that are not 0, and whether it lists only one half of them.
fn banner(line: Line) -> Result<(bool, bool), Diagnostic> {
    match line.text.to_lowercase().split_whitespace().skip(1).take(5).collect::<Vec<&str>>()[..] {
        [
            "matrix",
            layout @ ("coordinate" | "array"),
            "real" | "double" | "integer" | "pattern",
            half @ ("general" | "symmetric"),
        ] => Ok((layout == "coordinate", half == "symmetric")),
        _ => {
            let help = "it is such as `%%MatrixMarket matrix coordinate real general`; \
                        complex and skew matrices hold no lengths";
            Err(bad_file("this is not the first line of a Matrix Market file that can be read", help).at(line.span()))
        }
    }
}

pub(in crate::formats) fn read(source: &Source, job: &mut Job) -> Result<Maze, Diagnostic> {
    let mut written = lines::of_file(source).filter(|line| !line.is_blank());
    let cut_off = || bad_file("this file has no line of sizes", "it may have been cut off");
    let (is_sparse, is_half) = banner(written.next().ok_or_else(cut_off)?)?;
    let mut lines = written.filter(|line| !line.text.trim_start().starts_with('%'));
    let header = lines.next().ok_or_else(cut_off)?;
    let sizes: Option<Vec<usize>> = header.text.split_whitespace().take(4).map(|word| word.parse().ok()).collect();
    let (places, announced) = match (sizes.as_deref(), is_sparse) {
        (Some(&[rows, columns, count]), true) if rows == columns && rows > 0 => (rows, Some(count)),
        (Some(&[rows, columns]), false) if rows == columns && rows > 0 => (rows, None),
        _ => {
            let help = "a graph has a row and a column for each place, as in `4 4 5` for 4 places and 5 entries";
            return Err(bad_file("these are not the sizes of a square matrix", help).at(header.span()));
        }
    };
    if places > limits::PLACES {
        return Err(Diagnostic::limit("this maze has too many places", limits::PLACES, "").at(header.span()));
    }
    job.reserve(places * (Maze::BYTES_PER_NAME + 8))?;
    // A dense matrix is listed column by column.
    let size = places as PlaceId;
    let mut positions =
        (0..size).flat_map(|column| (if is_half { column } else { 0 }..size).map(move |row| [row, column]));
    let (mut lengths, mut entries, mut count) = (Lengths::default(), Vec::new(), 0);
    let mut spans = job.filled(header.span(), places)?;
    for line in lines {
        job.tick(30)?;
        let mut place = |word: &str| {
            let place = word.parse::<PlaceId>().ok().filter(|number| (1..=size).contains(number)).ok_or_else(|| {
                bad_file(format!("`{}` is not a place", abridged(word)), format!("the places are 1 to {places}"))
                    .at(line.span_of(word))
            })? - 1;
            if spans[place as usize] == header.span() {
                spans[place as usize] = line.span_of(word);
            }
            Ok::<_, Diagnostic>(place)
        };
        let ([from, to], value) = match line.text.split_whitespace().take(4).collect::<Vec<&str>>()[..] {
            [row, column, ref value @ ..] if is_sparse && value.len() < 2 => {
                ([place(row)?, place(column)?], value.first().copied())
            }
            [value] if !is_sparse && let Some(position) = positions.next() => (position, Some(value)),
            _ => {
                return Err(bad_file(
                    "this is not an entry of the matrix",
                    "check it against the first line and the sizes",
                )
                .at(line.span()));
            }
        };
        let length = match value {
            Some(value) => lengths.read(value, line.span_of(value), job)?,
            None => lengths.missing(line.span()),
        };
        // A sparse file leaves out what is not there, so a 0 that it does write is a length.
        if length.0 > 0 || is_sparse && from != to {
            entries.push(Passage { from, to, one_way: !is_half, length });
        }
        count += 1;
    }
    lengths.finish(job)?;
    if announced.map_or_else(|| positions.next().is_some(), |announced| announced != count) {
        let warning = Diagnostic::new(
            Code::WrongHeader,
            format!("the file has {count} of the entries that these sizes announce"),
        );
        job.warnings.push(warning.with_help("check that the file is whole").at(header.span()));
    }
    crate::model::maze::admit_passages(entries.len())?;
    job.reserve(entries.len() * 100)?;
    let mut passages = PassageList::default();
    if is_half { entries } else { adjacency::passages(entries, job) }
        .into_iter()
        .for_each(|passage| passages.push(passage));
    job.locator = Some(Locator::listed(spans));
    Ok(Maze::numbered(1, Graph::new(places, passages)))
}

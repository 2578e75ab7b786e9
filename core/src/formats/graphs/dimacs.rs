//! DIMACS graphs: a `p` line, then `e` for two-way passages, `a` for one-way ones and `t` for the ends.

use rustc_hash::FxHashMap;

use super::lengths::Lengths;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::Source;
use crate::base::wording::{abridged, counted};
use crate::formats::lines::{self, Line};
use crate::formats::{Job, bad_file};
use crate::model::clauses::{Clauses, OwnQuestion};
use crate::model::maze::origin::Locator;
use crate::model::maze::{Graph, Maze, Passage, PassageList, PlaceId};
use crate::model::query::{Bounds, Kind};

fn says_something(line: &Line) -> bool {
    line.text.split_whitespace().next().is_some_and(|first| first != "c")
}

pub(in crate::formats) fn recognises<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> bool {
    lines.find(says_something).is_some_and(|line| header(&line).is_some())
}

/// The numbers of places and passages that a `p` line announces.
fn header(line: &Line) -> Option<(usize, usize)> {
    let ["p", _, places, passages] = line.text.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    Some((places.parse().ok()?, passages.parse().ok()?))
}

pub(in crate::formats) fn read(source: &Source, job: &mut Job) -> Result<Maze, Diagnostic> {
    let mut lines = lines::of_file(source).filter(says_something);
    let no_header =
        || bad_file("a DIMACS file starts with a `p` line", "as in `p edge 4 5`, for 4 places and 5 passages");
    let first = lines.next().ok_or_else(no_header)?;
    let (places, announced) = header(&first).ok_or_else(|| no_header().at(first.span()))?;
    if places > limits::PLACES {
        return Err(Diagnostic::limit("this maze has too many places", limits::PLACES, "").at(first.span()));
    }
    job.reserve(places * Maze::BYTES_PER_NAME)?;
    let (mut passages, mut starts, mut goals) = (PassageList::default(), Vec::new(), Vec::new());
    let (mut lengths, mut has_weights) = (Lengths::default(), false);
    let mut asked = None;
    // A place that no line names is declared by the header alone.
    let mut spans = job.filled(first.span(), places)?;
    for line in lines {
        job.tick(20)?;
        let mut place = |word: &str| {
            let number = word.parse::<usize>().ok().filter(|number| (1..=places).contains(number));
            if let Some(span) = number.map(|number| &mut spans[number - 1]).filter(|span| **span == first.span()) {
                *span = line.span_of(word);
            }
            number.map(|number| number as PlaceId - 1).ok_or_else(|| {
                let help = format!("the `p` line says that the places are 1 to {places}");
                bad_file(format!("`{}` is not a place", abridged(word)), help).at(line.span_of(word))
            })
        };
        match line.text.split_whitespace().collect::<Vec<_>>()[..] {
            [kind @ ("e" | "a"), from, to, ref rest @ ..] if rest.len() <= 1 => {
                let length = match rest.first() {
                    Some(word) => lengths.read(word, line.span_of(word), job)?,
                    None => lengths.missing(line.span()),
                };
                passages.push(Passage { from: place(from)?, to: place(to)?, one_way: kind == "a", length });
            }
            // The files of the PACE challenges leave the `e` out.
            [from, to] if from.starts_with(|c: char| c.is_ascii_digit()) => {
                passages.push(Passage::plain(place(from)?, place(to)?))
            }
            ["n", start, "s"] => starts.push(place(start)?),
            ["n", goal, "t"] => goals.push(place(goal)?),
            ["n", weighed, _] => {
                place(weighed)?;
                has_weights = true;
            }
            ["t", start, goal] if starts.is_empty() => (starts, goals) = (vec![place(start)?], vec![place(goal)?]),
            ["l", steps] if let (None, Ok(max)) = (&asked, steps.parse()) => {
                let clauses = Clauses { steps: Bounds { min: 0, max }, ..Clauses::none() };
                asked = Some(OwnQuestion { clauses, ..OwnQuestion::plain(Kind::Routes) }.into());
                job.remarks.push(format!("its own question is `routes steps <= {max}`"));
            }
            _ => {
                let help =
                    "the lines are `e A B`, `a A B LENGTH`, one `t START GOAL`, one `l STEPS`, and `c` for a comment";
                return Err(bad_file("this is not a line of a DIMACS file", help).at(line.span()));
            }
        }
    }
    lengths.finish(job)?;
    job.remarks.extend(has_weights.then(|| "the weights of places are passed over".into()));
    let written = passages.len();
    let passages = without_returns(passages, job)?;
    job.remarks.extend((passages.len() < written).then(|| "a passage that is written both ways is one".into()));
    if ![written, passages.len()].contains(&announced) {
        let message = format!("the header announces {}, and there are {}", counted(announced, "passage"), written);
        let warning = Diagnostic::new(Code::WrongHeader, message).with_help("check that the file is whole");
        job.warnings.push(warning.at(first.span()));
    }
    job.locator = Some(Locator::listed(spans));
    Ok(Maze { starts, goals, asked, ..Maze::numbered(1, Graph::new(places, passages)) })
}

/// Many files write each two-way passage from both its ends. A line that repeats another backwards is then the same
/// passage.
fn without_returns(written: PassageList, job: &mut Job) -> Result<PassageList, Diagnostic> {
    let all = || (0..written.len() as u32).map(|id| written.get(id));
    let runs = |is_upward: bool| all().any(|passage| !passage.one_way && (passage.from < passage.to) == is_upward);
    if !runs(true) || !runs(false) {
        return Ok(written);
    }
    job.reserve(written.len() * 100)?;
    let (mut passages, mut unanswered) = (PassageList::default(), FxHashMap::<_, usize>::default());
    for passage @ Passage { from, to, one_way, length } in all() {
        job.tick(20)?;
        match unanswered.get_mut(&(to, from, length)).filter(|count| **count > 0 && !one_way && from != to) {
            Some(count) => *count -= 1,
            None => {
                *unanswered.entry((from, to, length)).or_default() += usize::from(!one_way);
                passages.push(passage);
            }
        }
    }
    Ok(passages)
}

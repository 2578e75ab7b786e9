//! A grid cut out of a text: which symbol stands in each cell, and where that is written.

use compact_str::{CompactString, ToCompactString};
use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthChar;

use super::survey::{self, Shape};
use super::vocabulary::{characters, only_character, plain};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::base::wording::counted;
use crate::formats::lines::{Line, tab};
use crate::formats::symbols::fields::Fields;
use crate::formats::{Job, bad_file};
use crate::model::maze::cells::Extent;
use crate::model::maze::origin::Locator;

pub(super) type SymbolId = u16;
/// What stands past the end of a line.
pub(super) const NOTHING: SymbolId = 0;

#[derive(Default)]
pub(super) struct Symbol {
    pub text: CompactString,
    pub count: usize,
    pub first: Span,
}

pub(super) struct Grid {
    pub extent: Extent,
    /// In reading order.
    pub cells: Vec<SymbolId>,
    pub symbols: Vec<Symbol>,
    pub spans: Spans,
    /// Whether its cells are parted by separators.
    pub has_fields: bool,
    /// What to say of the first row that is not as long as the others, if they have to be.
    pub ragged: Option<Diagnostic>,
}

pub(super) enum Spans {
    /// Of each row of characters, with the columns from one cell to the next.
    Rows(Vec<Span>, usize),
    Cells(Vec<Span>),
}

impl Spans {
    pub fn locator(self, extent: Extent) -> Locator {
        Locator::new(move |source, maze, place| {
            let cell = maze.cells()?.cell(place)?;
            match &self {
                Spans::Cells(spans) => Some(spans[extent.index(cell)?]),
                Spans::Rows(rows, step) => {
                    let line = Line::of(source, rows[cell.row as usize])?;
                    let found = cells_in(line.text, *step).nth(cell.column as usize);
                    Some(line.part(&line.text[found.map_or(line.text.len(), |(at, _)| at)..]).span_at(0))
                }
            }
        })
    }
}

/// Every character, or with a `step` of 2 those that begin in every other column of the screen.
fn cells_in(text: &str, step: usize) -> impl Iterator<Item = (usize, char)> {
    let mut column = 0;
    characters(text).filter(move |&(_, c)| {
        step == 1 || {
            let before = column;
            column += c.width().unwrap_or(1);
            before % step == 0
        }
    })
}

/// Numbers the symbols as they are met.
struct Alphabet {
    symbols: Vec<Symbol>,
    /// The last character that was met with each low byte, which spares nearly every look-up.
    recent: [(char, SymbolId); 256],
    ids: FxHashMap<CompactString, SymbolId>,
}

impl Alphabet {
    fn new() -> Alphabet {
        Alphabet { symbols: vec![Symbol::default()], recent: [('\n', NOTHING); 256], ids: FxHashMap::default() }
    }

    fn of_text(&mut self, text: &str, first: Span) -> Result<SymbolId, Diagnostic> {
        if let Some(&id) = self.ids.get(text) {
            return Ok(id);
        }
        let too_many = |_| Diagnostic::limit("this grid has too many different symbols", SymbolId::MAX, "").at(first);
        let id = SymbolId::try_from(self.symbols.len()).map_err(too_many)?;
        self.ids.insert(text.into(), id);
        self.symbols.push(Symbol { text: text.into(), count: 0, first });
        Ok(id)
    }

    #[inline]
    fn of_character(&mut self, c: char, span: impl Fn() -> Span) -> Result<SymbolId, Diagnostic> {
        let slot = c as usize % 256;
        if self.recent[slot].0 != c {
            // A keyboard for Chinese or Japanese types wide digits.
            let usual = ('０'..='９').zip('0'..='9').find(|&(wide, _)| wide == c).map_or(c, |(_, digit)| digit);
            self.recent[slot] = (c, self.of_text(&usual.to_compact_string(), span())?);
        }
        Ok(self.recent[slot].1)
    }

    fn of_field(&mut self, field: Line) -> Result<SymbolId, Diagnostic> {
        let text = plain(field.text);
        match only_character(text) {
            Some(c) => self.of_character(c, || field.span()),
            None => self.of_text(text, field.span()),
        }
    }

    fn counted_in(mut self, cells: &[SymbolId]) -> Vec<Symbol> {
        cells.iter().for_each(|&id| self.symbols[id as usize].count += 1);
        self.symbols
    }
}

/// The error for the first row that is not as long as the first. Each row is its length and the span of its end.
fn ragged(mut rows: impl Iterator<Item = (usize, Span)>) -> Option<Diagnostic> {
    let (first, _) = rows.next()?;
    let (length, span) = rows.find(|&(length, _)| length != first)?;
    let message = format!("this row has {}, and the first has {first}", counted(length, "cell"));
    Some(bad_file(message, "every row of a grid is as long as the others").at(span))
}

/// If so, they were left at the ends of the lines, and are no floor.
fn has_blanks_only_past_its_edge(lines: &[Line]) -> bool {
    let mut rows = lines.iter().map(|line| line.text.trim_end());
    let width = rows.clone().next().map_or(0, |row| characters(row).count());
    lines.iter().any(|line| line.text.ends_with(' '))
        && rows.all(|row| !row.contains(' ') && characters(row).count() == width)
}

impl Grid {
    /// In whichever way its first lines show it to be written.
    pub fn cut(lines: &[Line], job: &mut Job) -> Result<Grid, Diagnostic> {
        let mut strings = Vec::new();
        let (mut lines, mut shape) = (lines, survey::shape(lines, job.options));
        if let Shape::Strings(fields) = shape {
            fields.rows(lines, |row| {
                strings.extend(row.iter().map(|field| field.line).filter(|line| !line.text.is_empty()));
                job.tick(10 * row.len())
            })?;
            (lines, shape) = (&strings, survey::shape(&strings, job.options));
        }
        match shape {
            Shape::Fields(fields) => Grid::of_fields(lines, fields, job),
            Shape::Spaced => {
                job.remarks.push("a cell is two columns wide, unless `format: \"blocks\"` is given".into());
                Grid::of_characters(lines, 2, job)
            }
            Shape::Characters | Shape::Strings(_) => Grid::of_characters(lines, 1, job),
        }
    }

    pub fn of_characters(lines: &[Line], step: usize, job: &mut Job) -> Result<Grid, Diagnostic> {
        let is_plain = |text: &str| step == 1 && text.is_ascii() && !text.contains('\\');
        let is_padded = !job.is_inline && has_blanks_only_past_its_edge(lines);
        let mut rows = Vec::with_capacity(lines.len());
        for line in lines {
            // A tab with nothing after it puts nothing out of line, but how much floor it stands for is unknown.
            let text = match line.text.split_once('\t') {
                Some((before, after)) if after.trim().is_empty() => before,
                Some((before, _)) => return Err(tab().at(line.span_at(before.chars().count()))),
                None => line.text,
            };
            let text = if is_padded { text.trim_end() } else { text };
            job.tick(text.len() / 4)?;
            rows.push((line.part(text), if is_plain(text) { text.len() } else { cells_in(text, step).count() }));
        }
        let width = rows.iter().map(|row| row.1).max().unwrap_or(0);
        let (extent, mut alphabet) = (Extent::new(rows.len(), width)?, Alphabet::new());
        let mut cells = job.filled(NOTHING, extent.area())?;
        for ((line, _), row) in rows.iter().zip(cells.chunks_mut(width.max(1))) {
            job.tick(line.text.len())?;
            let mut put = |((at, c), cell): ((usize, char), &mut SymbolId)| {
                alphabet.of_character(c, || line.part(&line.text[at..]).span_at(0)).map(|id| *cell = id)
            };
            match is_plain(line.text) {
                true => line.text.bytes().map(char::from).enumerate().zip(row).try_for_each(&mut put)?,
                false => cells_in(line.text, step).zip(row).try_for_each(&mut put)?,
            }
        }
        let ragged = ragged(rows.iter().map(|(line, length)| (*length, line.span())));
        let spans = Spans::Rows(rows.iter().map(|(line, _)| line.span()).collect(), step);
        Ok(Grid { extent, symbols: alphabet.counted_in(&cells), cells, spans, has_fields: false, ragged })
    }

    fn of_fields(lines: &[Line], fields: Fields, job: &mut Job) -> Result<Grid, Diagnostic> {
        job.reserve(lines.iter().map(|line| 12 * line.text.len()).sum())?;
        let (mut alphabet, mut rows) = (Alphabet::new(), Vec::<Vec<(SymbolId, Span)>>::new());
        fields.rows(lines, |row| {
            let cells = row.iter().map(|field| Ok((alphabet.of_field(field.line)?, field.line.span())));
            rows.push(cells.collect::<Result<_, Diagnostic>>()?);
            job.tick(10 * row.len())
        })?;
        let mut filler = NOTHING;
        if let Some(&empty) = alphabet.ids.get(" ").filter(|_| fields.separator.is_some()) {
            // Where 0 and 1 are both written, an empty field is neither.
            let may_be_floor = !["0", "1"].iter().all(|digit| alphabet.ids.contains_key(*digit));
            filler = if drop_padding(&mut rows, empty, may_be_floor) { empty } else { NOTHING };
        }
        let lengths = rows.iter().filter_map(|row| Some((row.len(), row.last()?.1)));
        let ragged = ragged(lengths).filter(|_| filler == NOTHING);
        let extent = Extent::new(rows.len(), rows.iter().map(Vec::len).max().unwrap_or(0))?;
        let (mut cells, mut spans) = (job.filled(filler, extent.area())?, job.filled(Span::default(), extent.area())?);
        for (row, start) in rows.into_iter().zip((0..).step_by(extent.columns.max(1) as usize)) {
            row.into_iter().zip(start..).for_each(|(cell, index)| (cells[index], spans[index]) = cell);
        }
        let (symbols, spans) = (alphabet.counted_in(&cells), Spans::Cells(spans));
        Ok(Grid { extent, cells, symbols, spans, has_fields: true, ragged })
    }

    pub fn symbol(&self, text: &str) -> Option<SymbolId> {
        self.used().find(|&id| self.text(id) == text)
    }

    /// The symbols that stand in some cell.
    pub fn used(&self) -> impl Iterator<Item = SymbolId> + Clone {
        (1..self.symbols.len()).map(|id| id as SymbolId).filter(|&id| self.count(id) > 0)
    }

    pub fn text(&self, id: SymbolId) -> &str {
        &self.symbols[id as usize].text
    }

    pub fn count(&self, id: SymbolId) -> usize {
        self.symbols[id as usize].count
    }

    /// The cells in which something is written, if only a blank.
    pub fn written(&self) -> usize {
        self.cells.len() - self.count(NOTHING)
    }
}

/// Drops the empty fields that a spreadsheet only pads a grid with. Gives whether the others are floor.
fn drop_padding(rows: &mut Vec<Vec<(SymbolId, Span)>>, empty: SymbolId, may_be_floor: bool) -> bool {
    let filled = |row: &[(SymbolId, Span)]| row.iter().filter(|cell| cell.0 != empty).count();
    let written = || rows.iter().filter(|row| filled(row) > 0);
    let left = written().filter_map(|row| row.iter().position(|cell| cell.0 != empty)).min().unwrap_or(0);
    let right = written().filter_map(|row| row.iter().rposition(|cell| cell.0 != empty)).max().unwrap_or(0) + 1;
    let is_floor = may_be_floor && written().any(|row| filled(row) < right - left && row.len() > filled(row));
    let is_walled =
        [written().next(), written().next_back()].iter().flatten().all(|row| 2 * filled(row) > right - left);
    if !is_floor || is_walled {
        rows.retain(|row| filled(row) > 0);
        for row in rows {
            row.truncate(right);
            row.drain(..left);
            row.retain(|cell| is_floor || cell.0 != empty);
        }
    }
    is_floor
}

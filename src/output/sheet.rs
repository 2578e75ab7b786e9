//! A pencil puzzle as text: its clues on a grid, and its answer in the lines that a solver would draw.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::figure::Figure;
use super::picture::{Glyph, initial, painted};
use super::{Ink, Look, harmless};
use crate::model::maze::cells::{Cell, Cells};
use crate::model::maze::marks::{Sign, Site};
use crate::model::maze::shape::Tiling;
use crate::model::maze::{PassageId, PlaceId, style};

/// With more, it is nothing to fill in with a pencil.
const MOST_CELLS: usize = 250_000;
const WIDEST_WORD: usize = 9;
/// Stands after a character that takes two columns.
const SECOND_HALF: char = '\0';

/// By the sides that lines leave at: 1 up, 2 right, 4 down and 8 left.
const JUNCTIONS: [&str; 2] = ["·╵╶└╷│┌├╴┘─┴┐┤┬┼", "·╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"];

/// A row and a column, in halves of a cell from the first cell.
type Spot = [i32; 2];

fn spot(cell: Cell) -> Spot {
    [2 * cell.row as i32, 2 * cell.column as i32]
}

#[derive(Clone, Copy, Default)]
struct Stroke {
    sides: u8,
    times: u8,
    is_heavy: bool,
    ink: Option<Ink>,
}

pub(super) struct Sheet {
    /// Bare floor, walls and removed cells.
    ground: FxHashMap<Spot, char>,
    strokes: FxHashMap<Spot, Stroke>,
    words: FxHashMap<Spot, (String, Ink)>,
    /// The rows and the columns to show.
    pub window: [RangeInclusive<i32>; 2],
    /// Characters from one column of cells to the next.
    pitch: i32,
}

impl Sheet {
    /// If this is how the figure is shown in a terminal.
    pub fn in_place_of_walls(figure: &Figure, look: Look) -> Option<Sheet> {
        use style::Look::{Bare, Dots, Squares};
        let has_more_to_show = figure.heat.is_some() || figure.shows_islands || figure.has_repeats();
        if figure.maze.asks_for_ends() || has_more_to_show || !matches!(figure.look(), Some(Bare | Dots | Squares)) {
            return None;
        }
        let mut sheet = Sheet::new(figure, &[])?;
        if look.width.is_some_and(|width| sheet.width() + 4 > width) {
            sheet.pitch = (sheet.widest() + 1).next_multiple_of(2) as i32;
        }
        Some(sheet)
    }

    /// The passages in `heavy`, which is sorted, stand out. `None` unless all run along the rows and columns of a grid.
    pub fn new(figure: &Figure, heavy: &[PassageId]) -> Option<Sheet> {
        let maze = figure.maze;
        let cells =
            maze.cells().filter(|cells| cells.tiling == Tiling::Squares && cells.extent.area() <= MOST_CELLS)?;
        let way = |id| {
            let passage = maze.graph.passage(id);
            straight_way(cells, passage.from, passage.to).filter(|_| !passage.one_way)
        };
        if !maze.places.written.is_empty() || maze.graph.passage_ids().any(|id| way(id).is_none()) {
            return None;
        }
        let last = spot(Cell { row: cells.extent.rows - 1, column: cells.extent.columns - 1 });
        let mut sheet = Sheet {
            ground: ground(figure, cells),
            strokes: FxHashMap::default(),
            words: words(figure, cells),
            window: last.map(|last| 0..=last),
            pitch: 0,
        };
        let inks = (1..=6).cycle().map(Ink::Island);
        let of_routes = figure.routes.iter().zip(inks);
        let inks =
            FxHashMap::from_iter(of_routes.flat_map(|((_, own), ink)| own.passages.iter().map(move |id| (id, ink))));
        for id in figure.taken() {
            sheet.draw(&way(id)?, heavy.binary_search(&id).is_ok(), inks.get(&id).copied());
        }
        // Clues may stand outside the grid.
        for at in sheet.words.keys() {
            for (range, &at) in sheet.window.iter_mut().zip(at) {
                *range = at.min(*range.start())..=at.max(*range.end());
            }
        }
        sheet.pitch = (sheet.widest() + 1).next_multiple_of(2).max(4) as i32;
        Some(sheet)
    }

    fn draw(&mut self, way: &[Spot], is_heavy: bool, ink: Option<Ink>) {
        let [onward, back] = if way[0][0] == way[1][0] { [2, 8] } else { [4, 1] };
        for (index, &at) in way.iter().enumerate() {
            let stroke = self.strokes.entry(at).or_default();
            let [is_first, is_last] = [index == 0, index + 1 == way.len()];
            stroke.sides |= if is_last { 0 } else { onward } | if is_first { 0 } else { back };
            stroke.times = stroke.times.saturating_add(u8::from(!is_first && !is_last));
            stroke.is_heavy |= is_heavy;
            stroke.ink = ink;
        }
    }

    fn widest(&self) -> usize {
        self.words.values().map(|(word, _)| word.width()).max().unwrap_or(1)
    }

    /// The column of characters in which a spot has its middle.
    fn offset(&self, column: i32) -> usize {
        (column - self.window[1].start()) as usize * self.pitch as usize / 2 + self.widest_half()
    }

    fn widest_half(&self) -> usize {
        (self.pitch as usize - 1) / 2
    }

    pub fn width(&self) -> usize {
        self.offset(*self.window[1].end()) + self.widest_half() + 1
    }

    fn line(&self, row: i32) -> Vec<Glyph> {
        let mut line = vec![(' ', Ink::Plain); self.width()];
        let spots = || self.window[1].clone().map(|column| ([row, column], self.offset(column)));
        for (at, offset) in spots() {
            line[offset] = (self.ground.get(&at).copied().unwrap_or(' '), Ink::Dim);
            let Some(&stroke) = self.strokes.get(&at) else { continue };
            let ink = stroke.ink.unwrap_or(Ink::Route);
            line[offset] = (stroke.glyph(), ink);
            if at[1] % 2 != 0 && stroke.sides == 10 {
                let reach = self.pitch as usize / 2 - 1;
                let end = (offset + reach).min(line.len() - 1);
                line[offset.saturating_sub(reach)..=end].fill((stroke.glyph(), ink));
            }
        }
        for ((word, ink), offset) in spots().filter_map(|(at, offset)| Some((self.words.get(&at)?, offset))) {
            let halves = |c: char| [c, SECOND_HALF].into_iter().take(c.width().unwrap_or(0));
            let first = offset.saturating_sub(word.width().saturating_sub(1) / 2);
            for (glyph, c) in line[first..].iter_mut().zip(word.chars().flat_map(halves)) {
                *glyph = (c, *ink);
            }
        }
        line.retain(|&(c, _)| c != SECOND_HALF);
        line.truncate(line.iter().rposition(|&(c, _)| c != ' ').map_or(0, |last| last + 1));
        line
    }

    /// With `has_rulers`, the rows and columns are numbered.
    pub fn lines(&self, has_rulers: bool, look: Look) -> Vec<String> {
        let number =
            |halves: i32| if halves >= 0 && halves % 2 == 0 { (halves / 2 + 1).to_string() } else { String::new() };
        let margin = number(self.window[0].end() / 2 * 2).len();
        let line = |label: &str, line: &[Glyph]| {
            let label = if has_rulers { format!("{label:>margin$} ") } else { String::new() };
            format!("{}{}", look.paint(&label, Ink::Dim), painted(line, look)).trim_end().to_owned()
        };
        let mut ruler = String::new();
        for column in self.window[1].clone().filter(|&column| !number(column).is_empty()) {
            if ruler.is_empty() || ruler.len() < self.offset(column) {
                ruler += &(" ".repeat(self.offset(column) - ruler.len()) + &number(column));
            }
        }
        let ruler = has_rulers.then(|| line("", &Vec::from_iter(ruler.chars().map(|c| (c, Ink::Dim)))));
        ruler.into_iter().chain(self.window[0].clone().map(|row| line(&number(row), &self.line(row)))).collect()
    }

    pub fn text(&self, look: Look) -> String {
        self.lines(look.width.is_some(), look).join("\n") + "\n"
    }
}

impl Stroke {
    fn glyph(self) -> char {
        match (self.sides, self.times) {
            (10, 2) => '═',
            (5, 2) => '║',
            (_, times @ 3..) => char::from_digit(times.into(), 10).unwrap_or('#'),
            (sides, _) => JUNCTIONS[usize::from(self.is_heavy)].chars().nth(sides.into()).unwrap_or(' '),
        }
    }
}

/// The spots from the earlier place to the later, if they are in line and no other place is between them.
fn straight_way(cells: &Cells, one: PlaceId, other: PlaceId) -> Option<Vec<Spot>> {
    let [from, to] = [cells.cell(one.min(other))?, cells.cell(one.max(other))?];
    let [down, right] = [to.row as i32 - from.row as i32, to.column as i32 - from.column as i32];
    let length = down + right;
    if (down == 0) == (right == 0) {
        return None;
    }
    let is_clear = (1..length).all(|far| cells.place(from.moved(far * down / length, far * right / length)).is_none());
    let [row, column] = spot(from);
    is_clear.then(|| (0..=2 * length).map(|far| [row + far * down / length, column + far * right / length]).collect())
}

fn ground(figure: &Figure, cells: &Cells) -> FxHashMap<Spot, char> {
    let shows_walls = !matches!(figure.look(), Some(style::Look::Bare | style::Look::Dots));
    let mut ground = FxHashMap::default();
    for cell in cells.extent.cells() {
        let [row, column] = spot(cell);
        let Some(place) = cells.place(cell) else {
            ground.extend(shows_walls.then_some(([row, column], '■')));
            continue;
        };
        ground.insert([row, column], '·');
        for (down, right, wall) in [(0, 1, '╎'), (1, 0, '╌')].into_iter().filter(|_| shows_walls) {
            let is_cut_off = |&next: &PlaceId| figure.maze.graph.links(place).all(|link| link.other != next);
            let cut_off = cells.place(cell.moved(down, right)).filter(is_cut_off);
            ground.extend(cut_off.map(|_| ([row + down, column + right], wall)));
        }
    }
    ground
}

fn words(figure: &Figure, cells: &Cells) -> FxHashMap<Spot, (String, Ink)> {
    let at = |site| match site {
        Site::Place(place) => cells.cell(place).map(spot),
        Site::Point(point) => Some([point.y, point.x].map(|number| (2.0 * (number - 1.0)).round() as i32)),
    };
    let [starts, goals] = figure.ends();
    let ends = starts.into_iter().map(|start| (start, "S")).chain(goals.into_iter().map(|goal| (goal, "G")));
    let of_routes = figure
        .routes
        .iter()
        .flat_map(|(name, route)| [route.first, route.last(&figure.maze.graph)].map(|place| (place, name.as_str())));
    let labels = ends.chain(figure.clues()).chain(of_routes);
    let labels = labels.map(|(place, word)| (Site::Place(place), word.to_owned(), Ink::Mark));
    let marks = figure.marks().into_iter().map(|(mark, site)| match &mark.sign {
        Sign::Shaded => (site, "▓".into(), Ink::Plain),
        Sign::Text(text) | Sign::Disc { text, .. } if !text.is_empty() => (site, text.to_string(), Ink::Mark),
        sign => (site, initial(sign).unwrap_or('◆').into(), Ink::Mark),
    });
    let mut words = FxHashMap::default();
    for (site, word, ink) in labels.chain(marks) {
        let mut word = harmless(&word).replace(['\n', '\t'], " ");
        if word.width() > WIDEST_WORD {
            word = word.chars().take(WIDEST_WORD / 2).chain(['…']).collect();
        }
        // Shading lies under a clue.
        match at(site) {
            Some(at) if ink == Ink::Plain => drop(words.entry(at).or_insert((word, ink))),
            at => words.extend(at.map(|at| (at, (word, ink)))),
        }
    }
    words
}

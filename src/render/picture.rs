//! A maze of cells as text, in blocks or with posts, with a walk drawn on it in stars. It reads back as the same maze.

use fixedbitset::FixedBitSet;
use unicode_width::UnicodeWidthChar;

use super::{Ink, Look};
use crate::maze::cells::{Cell, Cells};
use crate::maze::{Maze, PlaceId, Style, Walk};
use crate::query::set_of;

pub(super) struct Drawn {
    /// Whole lines.
    pub text: String,
    /// Whether the picture alone tells which way the walk goes.
    pub shows_order: bool,
}

/// Past this, a picture is no longer something to look at.
const MOST_CELLS: usize = 4_000_000;

struct Artist<'a> {
    maze: &'a Maze,
    cells: &'a Cells,
    marks: rustc_hash::FxHashMap<PlaceId, char>,
    visited: FixedBitSet,
    walked: FixedBitSet,
}

/// `None` for a maze that has no picture, or one too large to show.
pub(super) fn draw(maze: &Maze, walk: Option<&Walk>, look: Look) -> Option<Drawn> {
    let (cells, graph) = (maze.cells().filter(|cells| cells.extent.area() <= MOST_CELLS)?, &maze.graph);
    let visited = set_of(graph.place_count(), walk.iter().flat_map(|walk| walk.places(graph)));
    let walked = set_of(graph.passage_slots(), walk.iter().flat_map(|walk| walk.passages.iter().copied()));
    let artist = Artist { maze, cells, marks: marks(maze, walk), visited, walked };
    let rows = match maze.style? {
        Style::Blocks => artist.blocks(),
        Style::Posts => artist.posts(),
        Style::Board => return None,
    };
    let mut text = String::new();
    for row in rows {
        for run in row.chunk_by(|a, b| a.1 == b.1) {
            text += &look.paint(&run.iter().map(|&(c, _)| c).collect::<String>(), run[0].1);
        }
        text.push('\n');
    }
    Some(Drawn { text, shows_order: walk.is_none_or(|walk| artist.shows_order(walk)) })
}

/// The picture's own letters; and where it has none but those of its ends, `S` and `G` for the ends now.
fn marks(maze: &Maze, walk: Option<&Walk>) -> rustc_hash::FxHashMap<PlaceId, char> {
    let letter = |label: &str| label.parse::<char>().ok().filter(|c| c.is_alphanumeric() && c.width() == Some(1));
    let letters = maze.labels.iter().filter_map(|(label, places)| Some((letter(label)?, places)));
    let mut marks: rustc_hash::FxHashMap<_, _> =
        letters.flat_map(|(c, places)| places.iter().map(move |&place| (place, c))).collect();
    if marks.is_empty() {
        let (starts, goals) = match walk {
            Some(walk) => (vec![walk.first], Vec::from_iter(walk.places(&maze.graph).last())),
            None => (maze.starts.clone(), maze.goals.clone()),
        };
        marks.extend(goals.into_iter().map(|goal| (goal, 'G')).chain(starts.into_iter().map(|start| (start, 'S'))));
    }
    marks
}

type Glyph = (char, Ink);
const BLANK: Glyph = (' ', Ink::Plain);
const STAR: Glyph = ('*', Ink::Route);

impl Artist<'_> {
    fn floor(&self, place: PlaceId) -> Glyph {
        match (self.marks.get(&place), self.visited[place as usize]) {
            (Some(&mark), true) => (mark, Ink::Route),
            (Some(&mark), false) => (mark, Ink::Mark),
            (None, true) => STAR,
            (None, false) => BLANK,
        }
    }

    fn blocks(&self) -> Vec<Vec<Glyph>> {
        let glyph = |cell: Cell| self.cells.place(cell).map_or(('#', Ink::Plain), |place| self.floor(place));
        let extent = self.cells.extent;
        (0..extent.rows).map(|row| (0..extent.columns).map(|column| glyph(Cell { row, column })).collect()).collect()
    }

    /// What stands between two neighbouring cells: `None` for a wall.
    fn between(&self, a: Cell, b: Cell) -> Option<Glyph> {
        let (Some(from), Some(to)) = (self.cells.place(a), self.cells.place(b)) else {
            let is_outer = self.cells.extent.index(a).and(self.cells.extent.index(b)).is_none();
            return (is_outer && self.maze.openings.iter().any(|&pair| pair == (a, b) || pair == (b, a)))
                .then_some(BLANK);
        };
        let ways = self.maze.graph.links(from).filter(|link| link.other == to);
        ways.map(|link| self.walked[link.passage as usize]).max().map(|is_walked| if is_walked { STAR } else { BLANK })
    }

    fn posts(&self) -> Vec<Vec<Glyph>> {
        let extent = self.cells.extent;
        let plain = |c: char| (c, Ink::Plain);
        let mut rows = Vec::new();
        for row in 0..=extent.rows {
            let (mut walls, mut floors) = (Vec::new(), Vec::new());
            for cell in (0..=extent.columns).map(|column| Cell { row, column }) {
                walls.push(plain('+'));
                floors.push(self.between(cell.moved(0, -1), cell).map_or(plain('|'), |_| BLANK));
                if cell.column < extent.columns {
                    walls.extend(
                        self.between(cell.moved(-1, 0), cell).map_or([plain('-'); 3], |way| [BLANK, way, BLANK]),
                    );
                    floors.extend(
                        self.cells.place(cell).map_or([plain('#'); 3], |place| [BLANK, self.floor(place), BLANK]),
                    );
                }
                if self.between(cell.moved(0, -1), cell) == Some(STAR) {
                    floors[4 * cell.column as usize] = STAR;
                }
            }
            rows.push(walls);
            rows.extend((row < extent.rows).then_some(floors));
        }
        rows
    }

    /// True if the walk keeps to the grid, and never comes next to itself where the drawing could not show a gap.
    fn shows_order(&self, walk: &Walk) -> bool {
        let graph = &self.maze.graph;
        let is_step = |&id: &u32| {
            let ends = self.cells.cell(graph.passage(id).from).zip(self.cells.cell(graph.passage(id).to));
            ends.is_some_and(|(from, to)| {
                from.neighbours().contains(&to)
                    || self.maze.style == Some(Style::Blocks) && graph.length(id) == crate::number::Length::DIAGONAL
            })
        };
        let places = self.visited.count_ones(..);
        let touches = |place: PlaceId| {
            graph.links(place).any(|link| self.visited[link.other as usize] && !self.walked[link.passage as usize])
        };
        let is_simple = places + usize::from(walk.places(graph).last() == Some(walk.first)) > walk.passages.len();
        is_simple
            && walk.passages.iter().all(is_step)
            && (self.maze.style == Some(Style::Posts) || !walk.places(graph).any(touches))
    }
}

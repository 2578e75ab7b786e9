//! A maze of cells as text, in blocks or with posts, with whatever is shown on it.

use unicode_width::UnicodeWidthChar;

use super::figure::Figure;
use super::sheet::Sheet;
use super::unseen::unseen;
use super::{Ink, Look};
use crate::base::budget::Budget;
use crate::base::point::Point;
use crate::base::sets::set_of;
use crate::model::maze::cells::{Cell, Extent};
use crate::model::maze::marks::{Sign, Site};
use crate::model::maze::walls::Walls;
use crate::model::maze::{Maze, PlaceId, Walk};

/// Past this, a picture at full size is no longer something to look at.
const MOST_CELLS: usize = 4_000_000;
/// The columns of a traced image where there is no terminal to fit it to.
const PIPED_WIDTH: usize = 100;

/// From the least to the most important, where a scaled view has room for only one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tile {
    Outside,
    Floor,
    Wall,
    Island(u8),
    Shaded,
    Twice,
    Once,
    /// Its letter is kept apart, so that a tile is two bytes.
    Mark,
}

pub(crate) struct Picture {
    walls: Walls,
    tiles: Vec<Tile>,
    marks: rustc_hash::FxHashMap<Cell, Glyph>,
    /// Whether the tiles are the pixels of an image.
    is_traced: bool,
}

pub(super) type Glyph = (char, Ink);

impl Picture {
    /// `None` for a maze that has no walls.
    pub fn new(figure: &Figure) -> Option<Picture> {
        let maze = figure.maze;
        let walls = Walls::of(figure.maze)?;
        let cells = figure.maze.cells()?;
        let tile = |(index, cell)| {
            if walls.is_wall(cell) {
                Tile::Wall
            } else if maze.geometry.outside().contains(index) {
                Tile::Outside
            } else {
                Tile::Floor
            }
        };
        let mut tiles: Vec<Tile> = walls.extent.cells().enumerate().map(tile).collect();
        let mut raise = |at: Option<Cell>, tile: Tile| {
            if let Some(index) = at.and_then(|at| walls.extent.index(at)) {
                tiles[index] = tiles[index].max(tile);
            }
        };
        let at = |place: PlaceId| cells.cell(place).map(|cell| walls.tile(cell));
        if figure.shows_islands {
            walls
                .islands(&Budget::default(), |tile, island| raise(Some(tile), Tile::Island((island % 26) as u8)))
                .ok()?;
        }
        maze.graph.places().filter(|&place| figure.is_shaded(place)).for_each(|place| raise(at(place), Tile::Shaded));
        for (id, passage) in maze.graph.passages() {
            let between =
                || cells.cell(passage.from).zip(cells.cell(passage.to)).and_then(|(a, b)| walls.tile_between(a, b));
            match figure.times(id) {
                0 if figure.is_shaded(passage.from) || figure.is_shaded(passage.to) => raise(between(), Tile::Shaded),
                0 => {}
                times => [at(passage.from), between(), at(passage.to)]
                    .into_iter()
                    .for_each(|at| raise(at, if times == 1 { Tile::Once } else { Tile::Twice })),
            }
        }
        let as_letter = |(place, clue): (PlaceId, &str)| Some((place, clue.parse().ok()?));
        let mut letters = Vec::from_iter(figure.clues().into_iter().filter_map(as_letter));
        let [starts, goals] = figure.ends();
        if letters.is_empty() {
            letters
                .extend(goals.into_iter().map(|goal| (goal, 'G')).chain(starts.into_iter().map(|start| (start, 'S'))));
        } else if let Some(walk) = figure.walk {
            // Where every cell has a letter, only leaving out the others can show the walk.
            let visited = set_of(maze.graph.place_count(), walk.places(&maze.graph));
            letters.retain(|&(place, _)| visited[place as usize]);
        }
        let mut marks: rustc_hash::FxHashMap<Cell, Glyph> =
            letters.into_iter().filter_map(|(place, c)| Some((at(place)?, (narrow(c), Ink::Mark)))).collect();
        for (mark, site) in figure.marks() {
            let tile = match site {
                Site::Place(place) => at(place),
                Site::Point(point) => tile_at(point, &walls),
            };
            match (tile, initial(&mark.sign)) {
                (Some(tile), Some(initial)) => drop(marks.insert(tile, (initial, Ink::Mark))),
                (Some(tile), None) if mark.sign == Sign::Shaded => raise(Some(tile), Tile::Shaded),
                // The letter of an end says more than the sign for a picture.
                (Some(tile), None) => drop(marks.entry(tile).or_insert(('◆', Ink::Mark))),
                (None, _) => {}
            }
        }
        let ends = |id| Some([cells.cell(maze.graph.passage(id).from)?, cells.cell(maze.graph.passage(id).to)?]);
        let between = |id| ends(id).and_then(|[a, b]| walls.tile_between(a, b));
        // A tile has room for one character.
        let has_letters = figure.routes.iter().all(|(name, _)| name.parse::<char>().is_ok());
        for (((name, route), number), spare) in figure.routes.iter().zip((1..=6).cycle()).zip(('A'..='Z').cycle()) {
            let letter = narrow(name.parse().ok().filter(|_| has_letters).unwrap_or(spare));
            let ink = Ink::Island(number);
            let tiles = route.places(&maze.graph).map(at).chain(route.passages.iter().map(|&id| between(id)));
            marks.extend(
                tiles.flatten().map(|tile| (tile, (narrow(letter.to_lowercase().next().unwrap_or(letter)), ink))),
            );
            marks.extend(
                [route.first, route.last(&maze.graph)].into_iter().filter_map(at).map(|tile| (tile, (letter, ink))),
            );
        }
        for (heat, &(number, share)) in
            figure.heat.iter().flat_map(|heat| heat.shares.iter().map(move |share| (heat, share)))
        {
            let glyph = (char::from(b'0' + (9.0 * share).ceil() as u8), Ink::Heat((4.99 * share) as u8));
            // Between blocks a passage has no room, so a cell shows the busiest of its own.
            let tiles = if heat.is_of_places {
                [at(number), None]
            } else if walls.has_posts {
                [between(number), None]
            } else {
                ends(number).map_or([None; 2], |ends| ends.map(Some))
            };
            for tile in tiles.into_iter().flatten() {
                let mark = marks.entry(tile).or_insert(glyph);
                *mark = if glyph.0 > mark.0 { glyph } else { *mark };
            }
        }
        marks.keys().for_each(|&at| raise(Some(at), Tile::Mark));
        Some(Picture { walls, tiles, marks, is_traced: maze.tracing().is_some() })
    }

    /// About the memory that [`Picture::text`] takes.
    pub fn bytes(maze: &Maze, is_on_terminal: bool) -> usize {
        let cells = maze.cells().map_or(0, |cells| cells.extent.area());
        let tiles = if maze.geometry.is_posts() { 4 * cells } else { cells };
        match is_on_terminal || maze.tracing().is_some() {
            true => (size_of::<Tile>() + 1) * tiles,
            false if cells <= MOST_CELLS => (size_of::<Tile>() + 6) * tiles,
            false => 0,
        }
    }

    fn tile(&self, at: Cell) -> Tile {
        self.walls.extent.index(at).map_or(Tile::Outside, |index| self.tiles[index])
    }

    /// Whole lines. A terminal gets rulers, and a smaller view if it is too narrow. `None` if it is too large for a
    /// pipe.
    pub fn text(figure: &Figure, look: Look) -> Option<String> {
        if let Some(sheet) = Sheet::in_place_of_walls(figure, look) {
            return Some(sheet.text(look));
        }
        let is_small = figure.maze.cells()?.extent.area() <= MOST_CELLS;
        let picture = match look.width.or(figure.maze.tracing().map(|_| PIPED_WIDTH)) {
            Some(width) => Picture::new(figure)?.fitted(width, look),
            None => is_small.then(|| Picture::new(figure))??.plain(look, ' '),
        };
        let note = unseen(figure.maze).map(|unseen| format!("{}\n", look.paint(&unseen, Ink::Dim)));
        Some(picture + &note.unwrap_or_default())
    }

    fn fitted(&self, width: usize, look: Look) -> String {
        let Extent { rows, columns } = self.walls.extent;
        let margin = rows.to_string().len() + 1;
        let room = width.saturating_sub(margin).max(16) as u32;
        let is_wide = self.walls.has_posts && 2 * columns <= room;
        let scale = columns.div_ceil(room);
        let lines = if scale == 1 { self.glyphs(is_wide, ' ', look).collect() } else { self.scaled(scale) };
        let cell = |tile: u32| if self.walls.has_posts { tile.div_ceil(2).max(1) } else { tile + 1 };
        let mut text = " ".repeat(margin) + &look.paint(&self.ruler(scale, is_wide), Ink::Dim) + "\n";
        for (line, number) in lines.iter().zip(0..) {
            let is_numbered = scale > 1 || !self.walls.has_posts || number % 2 == 1;
            let row = if is_numbered {
                cell(if scale == 1 { number } else { 2 * scale * number }).to_string()
            } else {
                String::new()
            };
            text += &look.paint(&format!("{row:>0$} ", margin - 1), Ink::Dim);
            text += &painted(line, look);
        }
        if scale > 1 {
            text += &look.paint(&format!("(shown at 1:{scale}; `save` it as an image to see it whole)\n"), Ink::Dim);
        }
        text
    }

    /// With no rulers, at full size, and with `floor` for bare floor.
    pub fn plain(&self, look: Look, floor: char) -> String {
        self.glyphs(self.walls.has_posts, floor, look).map(|line| painted(&line, look)).collect()
    }

    /// With `is_wide`, a cell between posts is three characters.
    fn glyphs(&self, is_wide: bool, floor: char, look: Look) -> impl Iterator<Item = Vec<Glyph>> {
        let glyphs_of = move |at: Cell| {
            let wall = if self.walls.has_posts {
                [['+', '-'], ['|', '#']][at.row as usize % 2][at.column as usize % 2]
            } else {
                '#'
            };
            let glyph = match self.tile(at) {
                Tile::Outside => (' ', Ink::Plain),
                Tile::Floor => (floor, Ink::Plain),
                Tile::Wall => (wall, Ink::Plain),
                Tile::Island(island) => {
                    (if look.colour { wall } else { char::from(b'a' + island) }, Ink::Island(island))
                }
                tile => self.shown(at, tile),
            };
            let side = if matches!(self.tile(at), Tile::Wall | Tile::Island(_) | Tile::Shaded) {
                glyph
            } else {
                (' ', Ink::Plain)
            };
            [glyph, side, side]
                .into_iter()
                .cycle()
                .skip(2 * usize::from(is_wide && at.column % 2 == 1))
                .take(if is_wide && at.column % 2 == 1 { 3 } else { 1 })
        };
        let Extent { rows, columns } = self.walls.extent;
        (0..rows).map(move |row| (0..columns).flat_map(|column| glyphs_of(Cell { row, column })).collect())
    }

    fn shown(&self, at: Cell, tile: Tile) -> Glyph {
        match tile {
            Tile::Mark => self.marks[&at],
            Tile::Once => ('*', Ink::Route),
            Tile::Twice => ('.', Ink::Repeated),
            _ => ('░', Ink::Dim),
        }
    }

    /// A character stands for `scale` tiles across and twice as many down, and shows the most important of them.
    fn scaled(&self, scale: u32) -> Vec<Vec<Glyph>> {
        let glyph = |row: u32, column: u32| {
            let patch =
                Extent { rows: 2 * scale, columns: scale }.cells().map(|at| at.moved(row as i32, column as i32));
            let (top, at, walls) = patch.fold((Tile::Outside, Cell { row, column }, 0), |(top, top_at, walls), at| {
                let (top, top_at) = (top, top_at).max((self.tile(at), at));
                (top, top_at, walls + u32::from(self.walls.is_wall(at)))
            });
            let density = match self.is_traced {
                true => self.dots(row, column, scale),
                false => [' ', '░', '▒', '▓', '█'][(2 * walls).div_ceil(scale * scale) as usize],
            };
            match top {
                Tile::Mark | Tile::Once | Tile::Twice => self.shown(at, top),
                Tile::Island(island) => (density, Ink::Island(island)),
                Tile::Shaded if self.is_traced => self.shown(at, top),
                Tile::Shaded if patch_is_all_shaded(self, row, column, scale) => ('█', Ink::Dim),
                _ => (density, Ink::Dim),
            }
        };
        let Extent { rows, columns } = self.walls.extent;
        (0..rows)
            .step_by(2 * scale as usize)
            .map(|row| (0..columns).step_by(scale as usize).map(|column| glyph(row, column)).collect())
            .collect()
    }

    /// The walls in a patch as Braille, whose eight dots show thin lines better than a shade of grey does.
    fn dots(&self, row: u32, column: u32, scale: u32) -> char {
        const BITS: [[u32; 2]; 4] = [[1, 8], [2, 16], [4, 32], [64, 128]];
        let mut walls = [[0; 2]; 4];
        for at in (Extent { rows: 2 * scale, columns: scale }).cells() {
            let is_wall = self.walls.is_wall(at.moved(row as i32, column as i32));
            walls[(2 * at.row / scale) as usize][(2 * at.column / scale) as usize] += u32::from(is_wall);
        }
        let dots = walls.iter().flatten().zip(BITS.iter().flatten()).filter(|&(&walls, _)| 10 * walls > scale * scale);
        char::from_u32(0x2800 + dots.map(|(_, bit)| bit).sum::<u32>()).filter(|&c| c != '\u{2800}').unwrap_or(' ')
    }

    /// Column numbers, each starting above its column, at the smallest round interval that has room for them.
    fn ruler(&self, scale: u32, is_wide: bool) -> String {
        let columns = if self.walls.has_posts { self.walls.extent.columns / 2 } else { self.walls.extent.columns };
        let offset = |column: u32| {
            (self.walls.tile(Cell { row: 0, column: column - 1 }).column * (1 + u32::from(is_wide)) / scale) as usize
        };
        let mut intervals =
            std::iter::successors(Some(1u32), |power| power.checked_mul(10)).flat_map(|power| [power, 5 * power]);
        let interval =
            intervals.find(|&interval| offset(1 + interval) - offset(1) > columns.to_string().len()).unwrap_or(columns);
        let mut ruler = String::new();
        for column in (1..=columns).filter(|&column| column == 1 || column % interval == 0) {
            if ruler.is_empty() || ruler.len() < offset(column) {
                ruler += &format!("{}{column}", " ".repeat(offset(column) - ruler.len()));
            }
        }
        ruler
    }
}

/// Whether a patch of a scaled view has no floor that shading left.
fn patch_is_all_shaded(picture: &Picture, row: u32, column: u32, scale: u32) -> bool {
    Extent { rows: 2 * scale, columns: scale }
        .cells()
        .all(|at| picture.tile(at.moved(row as i32, column as i32)) != Tile::Floor)
}

pub(super) fn painted(line: &[Glyph], look: Look) -> String {
    let runs = line.chunk_by(|a, b| a.1 == b.1);
    runs.map(|run| look.paint(&run.iter().map(|&(c, _)| c).collect::<String>(), run[0].1).into_owned())
        .chain(["\n".into()])
        .collect()
}

/// Whether the picture alone tells which way a walk goes: it keeps to the grid, and never comes next to itself where
/// the drawing could not show a gap.
pub(super) fn shows_order(figure: &Figure, walk: &Walk) -> bool {
    let maze = figure.maze;
    let graph = &figure.maze.graph;
    let cell = |place| maze.cells().and_then(|cells| cells.cell(place));
    let is_step = |&id: &u32| {
        let ends = cell(graph.passage(id).from).zip(cell(graph.passage(id).to));
        ends.is_some_and(|(from, to)| from.row.abs_diff(to.row).max(from.column.abs_diff(to.column)) == 1)
    };
    let visited = set_of(graph.place_count(), walk.places(graph));
    let touches =
        |place: PlaceId| graph.links(place).any(|link| visited[link.other as usize] && figure.times(link.passage) == 0);
    let is_simple =
        visited.count_ones(..) + usize::from(walk.places(graph).last() == Some(walk.first)) > walk.passages.len();
    is_simple && maze.tracing().is_some()
        || is_simple
            && walk.passages.iter().all(is_step)
            && (maze.geometry.is_posts() || !walk.places(graph).any(touches))
}

/// The tile at a column and a row, if one is just there. Between posts, those at halves are walls and posts.
fn tile_at(position: Point, walls: &Walls) -> Option<Cell> {
    let Point { x, y } = if walls.has_posts { position * 2.0 } else { position } - Point::both(1.0);
    let tile = Cell { row: y as u32, column: x as u32 };
    (f64::from(tile.row) == y && f64::from(tile.column) == x && walls.extent.index(tile).is_some()).then_some(tile)
}

/// The one character that stands for a mark, if it has words or is a disc.
pub(super) fn initial(sign: &Sign) -> Option<char> {
    match sign {
        Sign::Disc { text, fill } if text.is_empty() => {
            Some(if fill.is_some_and(|fill| super::scene::lightness(fill) < 128) { '●' } else { '○' })
        }
        Sign::Text(text) | Sign::Disc { text, .. } => match Vec::from_iter(text.trim().chars())[..] {
            [] => None,
            [only] => Some(narrow(only)),
            // The first digit of a number would pass for another number.
            [first, ..] => Some(if first.is_alphabetic() { narrow(first) } else { '…' }),
        },
        Sign::Image(_) | Sign::Shaded => None,
    }
}

fn narrow(letter: char) -> char {
    if letter.width() == Some(1) && !super::is_hazard(letter) { letter } else { '*' }
}

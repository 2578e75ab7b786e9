//! Pictures of blocks: each character is a cell, wall or floor.

use compact_str::{CompactString, ToCompactString};

use super::lines::Line;
use super::{Options, bad_file, ends};
use crate::budget::{Budget, Halt};
use crate::diagnostic::Diagnostic;
use crate::maze::cells::{Cell, Cells, Extent};
use crate::maze::{Maze, Style};
use crate::wording::as_string;

const WALLS: &str = "#█%";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tile {
    Wall,
    /// Past the end of its line, or floor that was dropped: wall that nobody wrote.
    Outside,
    Blank,
    /// Floor with a dot, a star or a letter on it.
    Marked,
}

/// Whether the text is surely a picture, whatever its file is called.
pub(super) fn recognises<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> bool {
    let mut written = lines.filter(|line| !line.is_blank());
    written.clone().nth(2).is_some()
        && written.all(|line| {
            let walls = line.text.chars().filter(|&c| WALLS.contains(c)).count();
            walls > 1 && line.text.chars().all(|c| WALLS.contains(c) || " .*SGEAB".contains(c))
        })
}

pub(super) fn read(lines: &[Line], options: &Options, budget: &Budget) -> Result<Maze, Diagnostic> {
    let extent = Extent::new(lines.len(), lines.iter().map(|line| line.text.chars().count()).max().unwrap_or(0))?;
    let tiles = budget.filled(Tile::Outside, extent.area()).map_err(Halt::into_diagnostic)?;
    let mut picture = Picture { extent, tiles };
    let mut letters: Vec<(CompactString, Cell)> = Vec::new();
    let walls = options.wall.as_deref().unwrap_or(WALLS);
    for (line, row) in lines.iter().zip(0..) {
        for (c, column) in line.text.chars().zip(0..) {
            let tile = match c {
                _ if walls.contains(c) => Tile::Wall,
                ' ' | '\u{a0}' => Tile::Blank,
                '.' | '*' => Tile::Marked,
                _ if c.is_alphanumeric() => {
                    letters.push((c.to_compact_string(), Cell { row, column }));
                    Tile::Marked
                }
                _ => return Err(strange(c, lines, walls).at(line.span_at(column as usize))),
            };
            picture.set(Cell { row, column }, tile);
        }
    }
    let is_walled = picture.has_outer_wall();
    let gaps = if is_walled { picture.drop_outside_and_find_gaps(&letters) } else { Vec::new() };
    // Margins, and spaces at the ends of lines, neither widen a walled picture nor move its middle.
    let everything = [Tile::Wall, Tile::Blank, Tile::Marked];
    let (rows, columns) = picture.frame(if is_walled { &[Tile::Wall] } else { &everything });
    let extent = Extent { columns: extent.columns.min(picture.frame(&everything).1.1 + 1), ..extent };
    let cells = Cells::new(extent, |cell| picture.is_floor(cell));
    if cells.len() == 0 {
        return Err(bad_file("this picture has no floor", "walls are `#`, and floor is a space or `.`"));
    }
    let mut maze = Maze::of_cells(cells, Style::Blocks, |_, _| true);
    let is_outside = |&(_, cell): &(u32, Cell)| is_walled && picture.get(cell) == Tile::Outside;
    let outside = (0..).zip(extent.cells()).filter(is_outside).map(|(index, _)| index);
    maze.outside = crate::query::set_of(extent.area(), outside).into();
    let corners = [Cell { row: rows.0, column: columns.0 }, Cell { row: rows.1, column: columns.1 }];
    ends::mark(&mut maze, letters, gaps, corners);
    Ok(maze)
}

fn strange(c: char, lines: &[Line], walls: &str) -> Diagnostic {
    let is_written = |text: &str| lines.iter().any(|line| line.text.contains(text));
    let in_use: String = walls.chars().filter(|wall| is_written(&wall.to_string())).collect();
    let as_wall = format!("`load(\"…\", wall: {})` makes it wall", as_string(&format!("{in_use}{c}")));
    let help = match c {
        '\t' => return bad_file("a tab has no fixed width, so it cannot stand in a picture", "replace it with spaces"),
        _ if !in_use.is_empty() => format!("floor is a space, `.` or a letter; {as_wall}"),
        _ if is_written("+-") || is_written("o--") => {
            "a picture with posts has nothing above its first row of posts".into()
        }
        _ => {
            format!("a maze file is a picture of `#` blocks or of `+--+` posts, a DIMACS graph or a script; {as_wall}")
        }
    };
    bad_file(format!("`{c}` is neither wall nor floor"), help)
}

struct Picture {
    extent: Extent,
    tiles: Vec<Tile>,
}

/// The first and last of some positions along a line.
#[derive(Clone, Copy)]
struct Reach(u32, u32);

impl Reach {
    const NONE: Reach = Reach(u32::MAX, 0);

    fn include(&mut self, position: u32) {
        *self = Reach(self.0.min(position), self.1.max(position));
    }

    fn contains(self, position: u32) -> bool {
        self.0 <= position && position <= self.1
    }
}

impl Picture {
    fn get(&self, cell: Cell) -> Tile {
        self.extent.index(cell).map_or(Tile::Outside, |index| self.tiles[index])
    }

    fn set(&mut self, cell: Cell, tile: Tile) {
        if let Some(index) = self.extent.index(cell) {
            self.tiles[index] = tile;
        }
    }

    fn is_floor(&self, cell: Cell) -> bool {
        matches!(self.get(cell), Tile::Blank | Tile::Marked)
    }

    /// The rows and columns that hold any of these tiles.
    fn frame(&self, tiles: &[Tile]) -> (Reach, Reach) {
        let (mut rows, mut columns) = (Reach::NONE, Reach::NONE);
        for cell in self.extent.cells().filter(|&cell| tiles.contains(&self.get(cell))) {
            rows.include(cell.row);
            columns.include(cell.column);
        }
        (rows, columns)
    }

    /// Whether most of the border is wall, blank margins aside.
    fn has_outer_wall(&self) -> bool {
        let (rows, columns) = self.frame(&[Tile::Wall, Tile::Marked]);
        let on_border = |cell: &Cell| {
            let on_side = [rows.0, rows.1].contains(&cell.row) || [columns.0, columns.1].contains(&cell.column);
            on_side && rows.contains(cell.row) && columns.contains(cell.column)
        };
        let floor_lead: i64 =
            self.extent.cells().filter(on_border).map(|cell| if self.is_floor(cell) { 1 } else { -1 }).sum();
        let (wall_rows, wall_columns) = self.frame(&[Tile::Wall]);
        // A single row or column of wall encloses nothing.
        floor_lead < 0 && wall_rows.0 < wall_rows.1 && wall_columns.0 < wall_columns.1
    }

    fn drop_outside_and_find_gaps(&mut self, letters: &[(CompactString, Cell)]) -> Vec<ends::Gap> {
        let written = self.tiles.clone();
        let (rows, columns) = self.frame(&[Tile::Wall]);
        for cell in self.extent.cells().filter(|cell| !rows.contains(cell.row) || !columns.contains(cell.column)) {
            self.set(cell, Tile::Outside);
        }
        self.drop_corners();
        let is_outside = |cell: Cell| self.get(cell) == Tile::Outside;
        let is_gap = |cell: Cell| self.is_floor(cell) && cell.neighbours().into_iter().any(is_outside);
        let mut gaps = self.regions(is_gap);
        // A letter that stands outside a gap stays, with the floor that leads straight from it to the gap.
        for &(_, letter) in letters {
            let nearest =
                Cell { row: letter.row.clamp(rows.0, rows.1), column: letter.column.clamp(columns.0, columns.1) };
            let between = |a: u32, b: u32| a.min(b)..=a.max(b);
            for (row, column) in between(letter.row, nearest.row)
                .flat_map(|row| between(letter.column, nearest.column).map(move |column| (row, column)))
            {
                let cell = Cell { row, column };
                self.set(cell, self.extent.index(cell).map_or(Tile::Outside, |index| written[index]));
            }
            if nearest != letter {
                gaps.iter_mut().filter(|gap| gap.contains(&nearest)).for_each(|gap| *gap = vec![letter]);
            }
        }
        gaps
    }

    /// Drops the blank corners around an outline that is no rectangle: they have wall on both sides in neither their row
    /// nor their column. A corridor that leaves by a corner has that too, but it is narrow, and it stays.
    fn drop_corners(&mut self) {
        let mut in_row = vec![Reach::NONE; self.extent.rows as usize];
        let mut in_column = vec![Reach::NONE; self.extent.columns as usize];
        for cell in self.extent.cells().filter(|&cell| self.get(cell) == Tile::Wall) {
            in_row[cell.row as usize].include(cell.column);
            in_column[cell.column as usize].include(cell.row);
        }
        let is_exposed = |cell: Cell| {
            self.get(cell) == Tile::Blank
                && !in_row[cell.row as usize].contains(cell.column)
                && !in_column[cell.column as usize].contains(cell.row)
        };
        let is_wide =
            |cell: &Cell| [(0, 1), (1, 0), (1, 1)].iter().all(|&(down, right)| is_exposed(cell.moved(down, right)));
        let leads_in = |cell: &Cell| cell.neighbours().into_iter().any(|next| self.is_floor(next) && !is_exposed(next));
        let mut corners = self.regions(is_exposed);
        corners.retain(|region| region.iter().any(is_wide) || !region.iter().any(leads_in));
        corners.into_iter().flatten().for_each(|cell| self.set(cell, Tile::Outside));
    }

    /// The connected regions of the cells that `belongs` picks, each in reading order.
    fn regions(&self, belongs: impl Fn(Cell) -> bool) -> Vec<Vec<Cell>> {
        let mut seen = fixedbitset::FixedBitSet::with_capacity(self.extent.area());
        let mut claim = |cell: Cell| belongs(cell) && self.extent.index(cell).is_some_and(|index| !seen.put(index));
        let mut regions = Vec::new();
        for first in self.extent.cells() {
            if !claim(first) {
                continue;
            }
            let (mut region, mut visited) = (vec![first], 0);
            while let Some(&cell) = region.get(visited) {
                region.extend(cell.neighbours().into_iter().filter(|&next| claim(next)));
                visited += 1;
            }
            region.sort_unstable();
            regions.push(region);
        }
        regions
    }
}

//! The shapes of cells, and how they lie together: names, neighbours and outlines.
//!
//! Neighbouring cells have their middles about 1 apart.

use compact_str::{CompactString, format_compact};
use smallvec::{SmallVec, smallvec};

use super::cells::{Cell, Extent};
use crate::base::diagnostic::Diagnostic;
use crate::base::point::Point;

const ROOT_3: f64 = 1.732_050_807_568_877_2;
const TRIANGLE_SIDE: f64 = 1.6;
const TRIANGLE_HEIGHT: f64 = TRIANGLE_SIDE * ROOT_3 / 2.0;
/// Between two floors on a page; one more under a floor leaves room for the name of the next.
const AISLE: f64 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tiling {
    Squares,
    Hexagons,
    Honeycomb,
    Triangles,
    Pyramid,
    /// A row is a ring, and the first is the room.
    Circles,
    /// The rows of one floor follow those of the floor before.
    Floors {
        rows: u32,
    },
}

/// Cells are kept in rows, some of which may be shorter than the extent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub tiling: Tiling,
    pub extent: Extent,
}

/// A way out of a cell.
#[derive(Clone, Copy, Debug)]
pub struct Side {
    /// `None` at the edge of the shape.
    pub beyond: Option<Cell>,
    /// The same for all sides that face alike.
    pub heading: [i8; 2],
}

/// A side as it is drawn, going clockwise round its cell.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub from: Point,
    pub to: Point,
    /// Of an arc about the origin: positive if it runs clockwise. 0 for a straight edge.
    pub radius: f64,
}

impl Edge {
    pub fn middle(self) -> Point {
        let of_chord = (self.from + self.to) * 0.5;
        if self.radius == 0.0 { of_chord } else { of_chord.unit() * self.radius.abs() }
    }

    /// Out of the cell.
    pub fn normal(self) -> Point {
        (self.from - self.to).unit().rightwards()
    }
}

/// Six in the first ring, and twice as many wherever a cell would be half as wide again as it is deep.
pub fn cells_in_ring(ring: usize) -> usize {
    if ring == 0 { 1 } else { (ring.saturating_mul(88) / 126 + 1).next_power_of_two().saturating_mul(6) }
}

impl Shape {
    /// A honeycomb, a pyramid or circles, which have one size.
    pub fn sized(tiling: Tiling, size: usize) -> Result<Shape, Diagnostic> {
        let (rows, columns) = match tiling {
            Tiling::Honeycomb => (2 * size - 1, 2 * size - 1),
            Tiling::Pyramid => (size, 2 * size - 1),
            _ => (size + 1, cells_in_ring(size)),
        };
        Ok(Shape { tiling, extent: Extent::new(rows, columns)? })
    }

    /// One of the same kind, which is just large enough for a box of this size.
    pub fn holding(self, size: Point) -> Result<Shape, Diagnostic> {
        let in_rows = |tiling, rows: f64, columns: f64| {
            Ok(Shape { tiling, extent: Extent::new(rows.ceil() as usize, columns.ceil() as usize)? })
        };
        let sized = |size: f64| Shape::sized(self.tiling, size.ceil() as usize);
        match self.tiling {
            Tiling::Squares => in_rows(self.tiling, size.y, size.x),
            Tiling::Floors { .. } => {
                let rows = size.y.ceil();
                in_rows(Tiling::Floors { rows: rows as u32 }, f64::from(self.floor_count()) * rows, size.x)
            }
            Tiling::Hexagons => in_rows(self.tiling, size.y / (ROOT_3 / 2.0), size.x),
            Tiling::Triangles => in_rows(self.tiling, size.y / TRIANGLE_HEIGHT, 2.0 * size.x / TRIANGLE_SIDE),
            Tiling::Honeycomb => sized((size.y / ROOT_3).max(size.x / 2.0 + size.y / (2.0 * ROOT_3)) + 0.5),
            // The box is centred a third of the way up.
            Tiling::Pyramid => sized(1.5 * size.y.max((ROOT_3 * size.x + size.y) / 2.0) / TRIANGLE_HEIGHT),
            Tiling::Circles => sized(size.length() / 2.0),
        }
    }

    pub fn row_length(self, row: u32) -> u32 {
        match self.tiling {
            Tiling::Honeycomb => self.extent.columns - self.indent(row),
            Tiling::Pyramid => 2 * row + 1,
            Tiling::Circles => cells_in_ring(row as usize) as u32,
            _ => self.extent.columns,
        }
    }

    pub fn cell_count(self) -> usize {
        (0..self.extent.rows).map(|row| self.row_length(row) as usize).sum()
    }

    pub fn contains(self, cell: Cell) -> bool {
        cell.row < self.extent.rows && cell.column < self.row_length(cell.row)
    }

    /// In order of rows.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.extent.rows).flat_map(move |row| (0..self.row_length(row)).map(move |column| Cell { row, column }))
    }

    /// The call that makes it.
    pub fn written(self) -> String {
        let Extent { rows, columns } = self.extent;
        match self.tiling {
            Tiling::Squares => format!("grid({rows}, {columns})"),
            Tiling::Hexagons => format!("hexagons({rows}, {columns})"),
            Tiling::Honeycomb => format!("honeycomb({})", rows.div_ceil(2)),
            Tiling::Triangles => format!("triangles({rows}, {columns})"),
            Tiling::Pyramid => format!("pyramid({rows})"),
            Tiling::Circles => format!("circles({})", rows - 1),
            Tiling::Floors { rows: each } => format!("floors({}, {each}, {columns})", rows / each),
        }
    }

    /// The numbers in a cell's name.
    pub fn numbers(self, Cell { row, column }: Cell) -> SmallVec<[u32; 3]> {
        match self.tiling {
            Tiling::Circles => smallvec![row, column + 1],
            Tiling::Floors { rows } => smallvec![row / rows + 1, row % rows + 1, column + 1],
            _ => smallvec![row + 1, column + 1],
        }
    }

    pub fn name(self, cell: Cell) -> CompactString {
        match self.numbers(cell)[..] {
            [floor, row, column] => format_compact!("({floor}, {row}, {column})"),
            ref pair => format_compact!("({}, {})", pair[0], pair[1]),
        }
    }

    /// The cell whose name is spelt exactly so.
    pub fn cell_named(self, name: &str) -> Option<Cell> {
        let numbers = || {
            name.strip_prefix('(')?
                .strip_suffix(')')?
                .split(", ")
                .map(|part| part.parse().ok())
                .collect::<Option<SmallVec<[u32; 3]>>>()
        };
        let cell = match self.tiling {
            Tiling::Circles | Tiling::Floors { .. } => match (self.tiling, &numbers()?[..]) {
                (Tiling::Floors { rows }, &[floor, row, column]) => {
                    Cell { row: floor.wrapping_sub(1).wrapping_mul(rows).wrapping_add(row), column }.moved(-1, -1)
                }
                (_, &[row, column]) => Cell { row, column }.moved(0, -1),
                _ => return None,
            },
            _ => return Cell::parse(name).filter(|&cell| self.contains(cell)),
        };
        (self.contains(cell) && self.name(cell) == name).then_some(cell)
    }

    /// How far a row is set to the right, in half cells.
    fn indent(self, row: u32) -> u32 {
        match self.tiling {
            Tiling::Hexagons => row % 2,
            Tiling::Honeycomb => row.abs_diff(self.extent.rows / 2),
            Tiling::Pyramid => self.extent.rows - 1 - row,
            _ => 0,
        }
    }

    fn points_up(self, cell: Cell) -> bool {
        (cell.column + if self.tiling == Tiling::Pyramid { 0 } else { cell.row }).is_multiple_of(2)
    }

    /// Clockwise, in the order of [`Shape::edges`]. The stairs of a floor come last, and have no edges.
    pub fn sides(self, cell: Cell) -> SmallVec<[Side; 6]> {
        let side = |next: Cell, heading| Side { beyond: self.contains(next).then_some(next), heading };
        // So many rows down, and half cells to the right. A hexagon is two of them from the next, and a triangle one.
        let shifted = |down: i32, halves: i32, pitch: i64, heading| {
            let row = cell.moved(down, 0).row;
            let indent = i64::from(self.indent(row.min(self.extent.rows - 1)));
            let across = i64::from(self.indent(cell.row)) + i64::from(halves) - indent;
            side(cell.moved(down, across.div_euclid(pitch) as i32), heading)
        };
        let square = [[-1, 0], [0, 1], [1, 0], [0, -1]].into_iter().zip(cell.neighbours());
        match self.tiling {
            Tiling::Squares => square.map(|(heading, next)| side(next, heading)).collect(),
            Tiling::Floors { rows } => {
                let walls = square.map(|(heading, next)| Side {
                    beyond: side(next, heading).beyond.filter(|next| next.row / rows == cell.row / rows),
                    heading,
                });
                walls.chain([-1, 1].map(|up| side(cell.moved(i32::from(up) * rows as i32, 0), [0, 2 * up]))).collect()
            }
            Tiling::Hexagons | Tiling::Honeycomb => [(-1, 1), (0, 2), (1, 1), (1, -1), (0, -2), (-1, -1)]
                .into_iter()
                .map(|(down, halves): (i8, i8)| shifted(down.into(), halves.into(), 2, [down, halves.signum()]))
                .collect(),
            Tiling::Triangles | Tiling::Pyramid if self.points_up(cell) => {
                smallvec![shifted(0, 1, 1, [-1, 1]), shifted(1, 0, 1, [1, 0]), shifted(0, -1, 1, [-1, -1])]
            }
            Tiling::Triangles | Tiling::Pyramid => {
                smallvec![shifted(-1, 0, 1, [-1, 0]), shifted(0, 1, 1, [1, 1]), shifted(0, -1, 1, [1, -1])]
            }
            Tiling::Circles => {
                let Cell { row, column } = cell;
                let size = self.row_length(cell.row);
                let outer = self.outer_sides(cell.row);
                let mut sides: SmallVec<_> = (0..outer)
                    .map(|part| side(Cell { row: row + 1, column: column * outer + part }, [-1, 0]))
                    .collect();
                if row > 0 {
                    let round = |by: u32, right| side(Cell { row, column: (column + by) % size }, [0, right]);
                    sides.extend([
                        round(1, 1),
                        side(Cell { row: row - 1, column: column / self.outer_sides(row - 1) }, [1, 0]),
                        round(size - 1, -1),
                    ]);
                }
                sides
            }
        }
    }

    fn outer_sides(self, ring: u32) -> u32 {
        if ring + 1 == self.extent.rows { 1 } else { self.row_length(ring + 1) / self.row_length(ring) }
    }

    /// The neighbours that come after a cell, in order. A shape's passages go to these, from each cell in turn.
    pub fn onward(self, cell: Cell) -> SmallVec<[Cell; 6]> {
        let mut later: SmallVec<[Cell; 6]> =
            self.sides(cell).into_iter().filter_map(|side| side.beyond).filter(|&next| next > cell).collect();
        later.sort_unstable();
        later
    }

    /// The number of the side by which one cell leads to another.
    pub fn side_towards(self, from: Cell, to: Cell) -> Option<usize> {
        self.sides(from).iter().position(|side| side.beyond == Some(to))
    }

    /// So many cells round a ring from the start of its first. The outer ring's first cell is at the top.
    fn round(self, ring: u32, cells: f64) -> Point {
        Point::round_the_clock(cells / f64::from(self.row_length(ring)) - 0.5 / f64::from(self.extent.columns))
    }

    /// The floor that a cell is on, from 0, and the shape and cell that it is on that floor alone.
    pub fn flattened(self, cell: Cell) -> (u32, Shape, Cell) {
        let Tiling::Floors { rows } = self.tiling else { return (0, self, cell) };
        (
            cell.row / rows,
            Shape { tiling: Tiling::Squares, extent: Extent { rows, ..self.extent } },
            Cell { row: cell.row % rows, ..cell },
        )
    }

    /// One floor alone.
    pub fn floor(self) -> Shape {
        self.flattened(Cell { row: 0, column: 0 }).1
    }

    pub fn floor_count(self) -> u32 {
        self.extent.rows / self.floor().extent.rows
    }

    /// How many floors lie side by side, unless a page wants another number.
    pub fn floors_abreast(self) -> u32 {
        let floors = self.floor_count();
        if floors <= 3 { floors } else { (floors - 1).isqrt() + 1 }
    }

    /// Where a floor begins, if so many lie side by side.
    pub fn floor_corner(self, floor: u32, abreast: u32) -> Point {
        let Extent { rows, columns } = self.floor().extent;
        let across = f64::from(floor % abreast) * (f64::from(columns) + AISLE);
        Point::new(across, f64::from(floor / abreast) * (f64::from(rows) + AISLE + 1.0))
    }

    #[inline]
    pub fn centre(self, cell: Cell) -> Point {
        let row = f64::from(cell.row);
        let column = f64::from(cell.column);
        let indent = f64::from(self.indent(cell.row));
        match self.tiling {
            Tiling::Squares => Point::new(column + 0.5, row + 0.5),
            Tiling::Hexagons | Tiling::Honeycomb => Point::new(column + indent / 2.0, row * ROOT_3 / 2.0),
            Tiling::Triangles | Tiling::Pyramid => {
                let thirds = if self.points_up(cell) { 2.0 } else { 1.0 };
                Point::new((column + indent) * TRIANGLE_SIDE / 2.0, (row + thirds / 3.0) * TRIANGLE_HEIGHT)
            }
            Tiling::Circles if cell.row == 0 => Point::default(),
            Tiling::Circles => self.round(cell.row, column + 0.5) * (row + 0.5),
            Tiling::Floors { rows } => {
                let corner = self.floor_corner(cell.row / rows, self.floors_abreast());
                corner + Point::new(column + 0.5, f64::from(cell.row % rows) + 0.5)
            }
        }
    }

    pub fn edges(self, cell: Cell) -> SmallVec<[Edge; 6]> {
        let centre = self.centre(cell);
        let polygon = |corners: &[(f64, f64)], across: f64, down: f64| {
            let corner = |index: usize| {
                centre + Point::new(corners[index % corners.len()].0 * across, corners[index % corners.len()].1 * down)
            };
            (0..corners.len()).map(|index| Edge { from: corner(index), to: corner(index + 1), radius: 0.0 }).collect()
        };
        match self.tiling {
            Tiling::Squares | Tiling::Floors { .. } => {
                polygon(&[(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)], 0.5, 0.5)
            }
            Tiling::Hexagons | Tiling::Honeycomb => polygon(
                &[(0.0, -2.0), (1.0, -1.0), (1.0, 1.0), (0.0, 2.0), (-1.0, 1.0), (-1.0, -1.0)],
                0.5,
                0.5 / ROOT_3,
            ),
            Tiling::Triangles | Tiling::Pyramid => {
                let corners = if self.points_up(cell) {
                    [(0.0, -2.0), (1.0, 1.0), (-1.0, 1.0)]
                } else {
                    [(-1.0, -1.0), (1.0, -1.0), (0.0, 2.0)]
                };
                polygon(&corners, TRIANGLE_SIDE / 2.0, TRIANGLE_HEIGHT / 3.0)
            }
            Tiling::Circles => {
                let inner = f64::from(cell.row);
                let parts = self.outer_sides(cell.row);
                let at = |part: u32, radius: f64| {
                    self.round(cell.row, f64::from(cell.column) + f64::from(part) / f64::from(parts)) * radius
                };
                let outer = inner + 1.0;
                let mut edges: SmallVec<_> = (0..parts)
                    .map(|part| Edge { from: at(part, outer), to: at(part + 1, outer), radius: outer })
                    .collect();
                if cell.row > 0 {
                    edges.extend([
                        Edge { from: at(parts, outer), to: at(parts, inner), radius: 0.0 },
                        Edge { from: at(parts, inner), to: at(0, inner), radius: -inner },
                        Edge { from: at(0, inner), to: at(0, outer), radius: 0.0 },
                    ]);
                }
                edges
            }
        }
    }
}

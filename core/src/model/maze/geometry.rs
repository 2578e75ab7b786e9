//! How a maze lies in the plane: where its places and walls are, and in which direction one place lies from another.

use super::shape::Tiling;
use crate::base::number::Number;
use crate::base::point::Point;
use dashu_base::Gcd;
use std::f64::consts::{FRAC_PI_2, TAU};

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::cells::Cell;
use super::{Maze, PassageId, PlaceId};

/// The position of a cell is rounded to so many parts of 1.
const PARTS: f64 = 1000.0;

/// What the cells of a maze are, and what stands between them.
#[derive(Clone, Debug)]
pub enum Geometry {
    /// A graph with no cells. A place is where `at` put it, or nowhere.
    Free,
    /// Whole cells are wall.
    Blocks {
        /// The cells beyond the outer wall, which are neither wall nor floor; by their index.
        outside: Arc<FixedBitSet>,
        has_diagonals: bool,
    },
    /// Walls stand between cells.
    Posts {
        /// The gaps in the outer wall: a cell inside, and the one outside that it opens on to.
        openings: Vec<(Cell, Cell)>,
        has_diagonals: bool,
        /// Whether it was carved or cut. Missing cells are then blank, and its ends make the gaps.
        is_shaped: bool,
    },
    /// Walls stand between the cells of any shape but a grid.
    Tiled,
    /// The passages are not steps between neighbours, as for a knight, so there are no walls to draw.
    Board,
    /// A board whose opposite edges are joined.
    Torus,
    /// The cells are the pixels of an image, and the places those on the centre lines of its floor.
    Traced,
}

impl Geometry {
    pub fn blocks(outside: FixedBitSet) -> Geometry {
        Geometry::Blocks { outside: outside.into(), has_diagonals: false }
    }

    pub fn posts(openings: Vec<(Cell, Cell)>) -> Geometry {
        Geometry::Posts { openings, has_diagonals: false, is_shaped: false }
    }

    pub fn shaped(tiling: Tiling) -> Geometry {
        match tiling {
            Tiling::Squares => Geometry::Posts { openings: Vec::new(), has_diagonals: false, is_shaped: true },
            _ => Geometry::Tiled,
        }
    }

    pub fn is_shaped(&self) -> bool {
        matches!(self, Geometry::Tiled | Geometry::Posts { is_shaped: true, .. })
    }

    pub fn is_blocks(&self) -> bool {
        matches!(self, Geometry::Blocks { .. })
    }

    pub fn is_posts(&self) -> bool {
        matches!(self, Geometry::Posts { .. })
    }

    pub fn has_diagonals(&self) -> bool {
        matches!(self, Geometry::Blocks { has_diagonals: true, .. } | Geometry::Posts { has_diagonals: true, .. })
    }

    pub fn openings(&self) -> &[(Cell, Cell)] {
        if let Geometry::Posts { openings, .. } = self { openings } else { &[] }
    }

    /// The cells beyond the outer wall of a picture of blocks, by their index.
    pub fn outside(&self) -> &FixedBitSet {
        static NONE: FixedBitSet = FixedBitSet::new();
        if let Geometry::Blocks { outside, .. } = self { outside } else { &NONE }
    }
}

impl Maze {
    /// A row and a column: the one that `at` gave, or else where the place's cell lies.
    pub fn position(&self, place: PlaceId) -> Option<[f64; 2]> {
        let given = self.coordinates.get(&place).map(|position| position.each_ref().map(|number| number.to_f64()));
        given.or_else(|| {
            let Point { x, y } = self.cells()?.shape().centre(self.cells()?.cell(place)?);
            Some([y, x].map(|part| ((part + 0.5) * PARTS).round() / PARTS))
        })
    }

    /// The first place that is no cell and has no `at`.
    pub fn place_without_position(&self) -> Option<PlaceId> {
        let first_written = self.cells().map_or(0, |cells| cells.len());
        self.graph.places().skip(first_written).find(|&place| self.position(place).is_none())
    }

    /// The square of the distance between two places, through the air.
    pub fn crow_flight(&self, places: [PlaceId; 2]) -> Option<f64> {
        let in_space = |place| match self.cells().and_then(|cells| Some(cells.shape().flattened(cells.cell(place)?))) {
            Some((floor, shape, cell)) if !self.coordinates.contains_key(&place) => {
                Some((shape.centre(cell) + Point::new(0.5, 0.5), f64::from(floor)))
            }
            _ => self.position(place).map(|[y, x]| (Point { x, y }, 0.0)),
        };
        let ((a, lower), (b, upper)) = in_space(places[0]).zip(in_space(places[1]))?;
        // Rounding makes equal distances equal.
        Some((((a - b).dot(a - b) + (upper - lower) * (upper - lower)) * 1e6).round())
    }

    pub fn exact_position(&self, place: PlaceId) -> Option<[Number; 2]> {
        self.coordinates.get(&place).cloned().or_else(|| {
            let exact = |part: f64| match part.fract() {
                0.0 => Some(Number::Small(part as i64)),
                _ => Number::Small((part * PARTS).round() as i64).over(&Number::Small(PARTS as i64)).ok(),
            };
            let [row, column] = self.position(place)?.map(exact);
            Some([row?, column?])
        })
    }

    /// The least whole step in the direction from one place to another; `(0, 0)` if they lie together.
    pub fn heading(&self, from: PlaceId, to: PlaceId) -> Option<[Number; 2]> {
        if let (Geometry::Tiled, Some(cells), true) = (&self.geometry, self.cells(), self.coordinates.is_empty())
            && let Some((from, to)) = cells.cell(from).zip(cells.cell(to))
            && let Some(side) = cells.shape().side_towards(from, to)
        {
            return Some(cells.shape().sides(from)[side].heading.map(|part| Number::Small(part.into())));
        }
        let (start, end) = (self.exact_position(from)?, self.exact_position(to)?);
        if let ([Number::Small(a), Number::Small(b)], [Number::Small(c), Number::Small(d)]) = (&start, &end)
            && let Some(mut step) = c.checked_sub(*a).zip(d.checked_sub(*b)).map(<[i64; 2]>::from)
        {
            if let (Geometry::Torus, Some(cells), true) = (&self.geometry, self.cells(), self.coordinates.is_empty()) {
                // A step from one edge to the other goes on round.
                let sizes = [cells.extent.rows, cells.extent.columns];
                step = std::array::from_fn(|axis| {
                    if step[axis].abs() + 1 == i64::from(sizes[axis]) { -step[axis].signum() } else { step[axis] }
                });
            }
            if step.iter().all(|part| part.unsigned_abs() <= 1) {
                return Some(step.map(Number::Small));
            }
            return least_step(step.map(Number::Small));
        }
        least_step([end[0].plus(&start[0].negated()).ok()?, end[1].plus(&start[1].negated()).ok()?])
    }

    /// The angle clockwise from straight up; 0 if either place has no position.
    pub fn bearing(&self, from: PlaceId, to: PlaceId) -> f64 {
        let Some((from, to)) = self.position(from).zip(self.position(to)) else { return 0.0 };
        (to[1] - from[1]).atan2(from[0] - to[0]).rem_euclid(TAU)
    }

    /// If a place is in a gap of the outer wall, the bearing of the way out.
    pub fn entrance_bearing(&self, place: PlaceId) -> Option<f64> {
        let cells = self.cells()?;
        let cell = cells.cell(place)?;
        if let Some(outline) = self.outline() {
            let out = cells.shape().edges(cell)[outline.gap(place)?].normal();
            return Some(out.x.atan2(-out.y).rem_euclid(TAU));
        }
        let leads_out = |&next: &Cell| match &self.geometry {
            Geometry::Blocks { outside, .. } => {
                self.labels.get("gate").is_some()
                    && cells.extent.index(next).is_none_or(|index| outside.contains(index))
            }
            other => other.openings().contains(&(cell, next)),
        };
        cell.neighbours().iter().position(leads_out).map(|side| side as f64 * FRAC_PI_2)
    }

    /// Puts into `passages` those at a place: as written, or in a picture clockwise from up.
    pub fn passages_in_order(&self, place: PlaceId, passages: &mut Vec<PassageId>) {
        passages.clear();
        passages.extend(self.graph.links(place).map(|link| link.passage));
        if !self.graph.is_lattice() && self.has_walls() {
            let bearing = |&id: &PassageId| self.bearing(place, self.graph.passage(id).other_end(place));
            passages.sort_by(|a, b| bearing(a).total_cmp(&bearing(b)));
        }
    }

    /// Whether it can be drawn as a picture in text.
    pub fn has_walls(&self) -> bool {
        matches!(self.geometry, Geometry::Blocks { .. } | Geometry::Posts { .. } | Geometry::Traced)
    }
}

fn least_step(step: [Number; 2]) -> Option<[Number; 2]> {
    let [[down, below_down], [right, below_right]] = step.each_ref().map(Number::parts);
    let (down, right) = (down * below_right, right * below_down);
    if down.is_zero() && right.is_zero() {
        return Some(step);
    }
    let common = dashu_int::IBig::from((&down).gcd(&right));
    Some([down, right].map(|part| Number::integer(part / &common)))
}

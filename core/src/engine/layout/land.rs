//! One land of a map. Its squares are blurred into a hill, and its shore is a contour high up on that. So the shore is
//! smooth, and stands back from that of the next land.

use std::collections::BTreeMap;

use crate::base::point::Point;
use crate::model::maze::PlaceId;
use crate::model::maze::cells::{Cell, Extent};
use crate::model::maze::plane::Plane;

/// Each pass of the blur takes the mean of so many squares on either side.
const BLUR: usize = 3;
/// Three passes come close to a bell curve.
const PASSES: usize = 3;
const SHORE: f32 = 0.8;

/// Where the squares of the ground lie.
#[derive(Clone, Copy)]
pub(super) struct Survey {
    pub corner: Point,
    pub square: f64,
}

pub struct Land {
    /// From 0 to 1, for the squares on and round it.
    heights: Plane<f32>,
    survey: Survey,
}

impl Survey {
    pub fn point(self, cell: Cell) -> Point {
        self.corner + Point::new(cell.column.into(), cell.row.into()) * self.square
    }

    pub fn cell(self, point: Point) -> Cell {
        let Point { x, y } = (point - self.corner) * self.square.recip();
        Cell { row: y.round() as i32 as u32, column: x.round() as i32 as u32 }
    }
}

impl Land {
    /// The squares of water that the blur and the height of the shore leave between two lands.
    pub(super) const CHANNEL: f64 = 5.8;

    pub(super) fn of(owners: &Plane<Option<PlaceId>>, place: PlaceId, survey: Survey) -> Land {
        let own = owners.extent.cells().zip(&owners.items).filter(|(_, owner)| **owner == Some(place));
        let [low, high] = Point::bounds(own.map(|(cell, _)| Point::new(cell.column.into(), cell.row.into())));
        let skirt = (BLUR * PASSES) as u32;
        let first = Cell { row: low.y as u32, column: low.x as u32 }.moved(-(skirt as i32), -(skirt as i32));
        let size = high - low;
        let extent = Extent { rows: size.y as u32 + 2 * skirt + 1, columns: size.x as u32 + 2 * skirt + 1 };
        // Beyond the edge of the map, the ground goes on as it is at the edge.
        let height = |cell: Cell| {
            let Cell { row, column } = first.moved(cell.row as i32, cell.column as i32);
            let within = |at: u32, size: u32| (at as i32).clamp(0, size as i32 - 1) as u32;
            let cell = Cell { row: within(row, owners.extent.rows), column: within(column, owners.extent.columns) };
            f32::from(owners.get(cell) == Some(Some(place)))
        };
        let mut heights = Plane::new(extent, extent.cells().map(height).collect());
        for _ in 0..2 * PASSES {
            heights = blurred_and_flipped(&heights);
        }
        let corner = survey.corner + (low - Point::both(skirt.into())) * survey.square;
        Land { heights, survey: Survey { corner, ..survey } }
    }

    /// Keeps the ground dry round a point, where the land would otherwise be too thin to stand.
    pub(super) fn embank(&mut self, point: Point) {
        /// The bank falls from 1 to nothing over so many squares.
        const SLOPE: f64 = 9.0;
        let centre = self.survey.cell(point);
        for cell in
            (Extent { rows: 7, columns: 7 }).cells().map(|at| centre.moved(at.row as i32 - 3, at.column as i32 - 3))
        {
            if let Some(index) = self.heights.extent.index(cell) {
                let squares = (self.survey.point(cell) - point).length() / self.survey.square;
                self.heights.items[index] = self.heights.items[index].max((1.0 - squares / SLOPE) as f32);
            }
        }
    }

    pub fn holds(&self, point: Point) -> bool {
        self.height(self.survey.cell(point)) >= SHORE
    }

    fn height(&self, cell: Cell) -> f32 {
        self.heights.get(cell).unwrap_or(0.0)
    }

    /// Each is a closed line. That round a lake runs the other way. A bank's reaches beyond the map.
    pub fn shores(&self) -> Vec<Vec<Point>> {
        // The shore passes between a dry square and a wet one, and from there to another such pair.
        let mut onward: BTreeMap<[Cell; 2], [Cell; 2]> = BTreeMap::new();
        let Extent { rows, columns } = self.heights.extent;
        for cell in (Extent { rows: rows + 1, columns: columns + 1 }).cells() {
            let corners = [cell.moved(-1, -1), cell.moved(-1, 0), cell, cell.moved(0, -1)];
            let is_dry = corners.map(|corner| self.height(corner) >= SHORE);
            for side in (0..4).filter(|&side| is_dry[side] && !is_dry[(side + 1) % 4]) {
                let next_dry = (side + 2..side + 5).find(|corner| is_dry[corner % 4]).unwrap_or(side + 4);
                onward.insert(
                    [corners[side], corners[(side + 1) % 4]],
                    [corners[next_dry % 4], corners[(next_dry - 1) % 4]],
                );
            }
        }
        let mut shores = Vec::new();
        while let Some((&first, _)) = onward.first_key_value() {
            let pairs = std::iter::successors(onward.remove(&first), |pair| onward.remove(pair));
            shores.push(pairs.map(|pair| self.crossing(pair)).collect());
        }
        shores
    }

    fn crossing(&self, [dry, wet]: [Cell; 2]) -> Point {
        let share = (self.height(dry) - SHORE) / (self.height(dry) - self.height(wet));
        let way = Point::new(
            f64::from(wet.column.wrapping_sub(dry.column) as i32),
            f64::from(wet.row.wrapping_sub(dry.row) as i32),
        );
        self.survey.point(dry) + way * (f64::from(share) * self.survey.square)
    }
}

/// Blurs along the rows, and makes them the columns.
fn blurred_and_flipped(heights: &Plane<f32>) -> Plane<f32> {
    let extent = Extent { rows: heights.extent.columns, columns: heights.extent.rows };
    let mean = |cell: Cell| {
        let row = heights.row(cell.column as usize);
        let near = &row[(cell.row as usize).saturating_sub(BLUR)..row.len().min(cell.row as usize + BLUR + 1)];
        near.iter().sum::<f32>() / near.len() as f32
    };
    Plane::new(extent, extent.cells().map(mean).collect())
}

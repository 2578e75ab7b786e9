//! The walls of a picture of squares, each straight run as one line.

use super::{CELL, Plan};
use crate::base::budget::Halt;
use crate::base::point::Point;
use crate::model::maze::cells::Cell;
use crate::model::maze::marks::Site;
use crate::model::maze::style::Look;
use crate::model::maze::walls::Walls;
use crate::output::scene::{Cap, Path, Pen, Role, Scene};

/// The first island has the colour of any wall, and the others take so many in turn.
const ISLAND_COLOURS: usize = 7;

#[derive(Clone, Default)]
struct Masonry {
    lines: Path,
    areas: Path,
}

impl Plan<'_> {
    /// With the gaps open. `None` for cells that are not those of one grid.
    pub(super) fn tiles(&self) -> Option<Walls> {
        let mut walls = Walls::of(self.maze)?;
        for (&place, &side) in &self.gaps {
            walls.clear(walls.tile(self.cell(place)).neighbours()[side]);
        }
        // A clue on a cell that was removed would be lost in a solid block, so that is only walled in.
        for &(_, site) in &self.marks.all {
            if let Site::Point(Point { x, y }) = site
                && walls.has_posts
                && [x, y].iter().all(|at| *at >= 1.0 && at.fract() == 0.0)
                && let cell = (Cell { row: y as u32 - 1, column: x as u32 - 1 })
                && self.cells.extent.index(cell).is_some()
            {
                walls.clear(walls.tile(cell));
            }
        }
        Some(walls)
    }

    pub(super) fn runs(&self, scene: &mut Scene, walls: &Walls) -> Result<(), Halt> {
        // On a ruled grid, a block fills its square.
        let are_blocks_whole = self.look == Look::Squares && !walls.has_posts;
        let mut colours = vec![Masonry::default(); 1 + ISLAND_COLOURS];
        let mut draw = |tile: Cell, island: usize| {
            let masonry = &mut colours[if island > 0 { 1 + (island - 1) % ISLAND_COLOURS } else { 0 }];
            // On a ruled grid, a post with no wall at it would pass for a dot.
            let is_lone_post = walls.has_posts && !tile.neighbours().into_iter().any(|next| walls.is_wall(next));
            if self.look != Look::Squares || !is_lone_post {
                masonry.add(walls, tile, !self.is_plain && !are_blocks_whole);
            }
        };
        if self.figure.shows_islands {
            walls.islands(self.brief.budget, draw)?;
        } else {
            // In reading order the numbers repeat, and pack well in a PDF.
            let mut meter = self.brief.budget.meter();
            for tile in walls.extent.cells().filter(|&tile| walls.is_wall(tile)) {
                meter.tick(8)?;
                draw(tile, 0);
            }
        }
        let is_square = self.is_plain || self.look == Look::Squares || self.maze.geometry.is_shaped();
        let pen = Pen {
            cap: if is_square { Cap::Square } else { Cap::Round },
            is_crisp: self.is_plain,
            ..Pen::round(if are_blocks_whole { CELL } else { self.wall })
        };
        for (number, Masonry { lines, areas }) in colours.into_iter().enumerate() {
            let role = number.checked_sub(1).map_or(self.wall_role(), Role::Island);
            scene.fill(areas, role);
            scene.stroke(lines, role, pen);
        }
        if are_blocks_whole {
            let mut frame = Path::default();
            frame.rectangle(self.corners());
            scene.stroke(frame, Role::Wall, Pen::square(self.wall));
        }
        Ok(())
    }
}

impl Masonry {
    /// Each straight run is drawn once, from its first tile.
    fn add(&mut self, walls: &Walls, tile: Cell, joins_corners: bool) {
        let (pitch, inset) = if walls.has_posts { (CELL / 2.0, 0.0) } else { (CELL, 0.5) };
        let centre = |tile: Cell| Point::new(f64::from(tile.column) + inset, f64::from(tile.row) + inset) * pitch;
        let from = centre(tile);
        let is_wall = |down, right| walls.is_wall(tile.moved(down, right));
        for (down, right) in [(0, 1), (1, 0)].into_iter().filter(|&(down, right)| !is_wall(-down, -right)) {
            let tiles = (1..).take_while(|&far| is_wall(far * down, far * right)).count() as i32;
            if tiles > 0 || down == 0 && !is_wall(1, 0) && !is_wall(-1, 0) {
                self.lines.move_to(from);
                self.lines.line_to(centre(tile.moved(tiles * down, tiles * right)));
            }
        }
        for right in [-1, 1] {
            if joins_corners && is_wall(1, right) && !is_wall(1, 0) && !is_wall(0, right) {
                self.lines.move_to(from);
                self.lines.line_to(centre(tile.moved(1, right)));
            }
        }
        if is_wall(0, 1) && is_wall(1, 0) && is_wall(1, 1) {
            self.areas.rectangle([from, from + Point::both(pitch)]);
        }
    }
}

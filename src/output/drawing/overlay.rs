//! A walk, shading or traced lines, to be laid over the image that the maze was read from.

use std::collections::VecDeque;

use super::layers::{self, Stage, Way};
use super::marks::Marks;
use super::{Brief, Drawing, PRINT_PIXELS};
use crate::base::budget::{Budget, Halt};
use crate::base::curve::Curve;
use crate::base::point::Point;
use crate::model::maze::cells::Cells;
use crate::model::maze::origin::{Ground, Layout, Scan, Tracing};
use crate::model::maze::{PassageId, PlaceId, Walk};
use crate::output::figure::Figure;
use crate::output::scene::{Element, Image, Path, Pen, Role, Scene};

struct Overlay<'a> {
    figure: &'a Figure<'a>,
    cells: &'a Cells,
    layout: &'a Layout,
    /// The width of a corridor, in pixels.
    corridor: f64,
}

/// A unit is a pixel of the image.
pub(super) fn draw(figure: &Figure, scan: &Scan, cells: &Cells, brief: Brief) -> Result<Drawing, Halt> {
    let corridor = f64::from(match &scan.layout {
        Layout::Grid { rows, columns } => (rows[1] - rows[0]).min(columns[1] - columns[0]),
        Layout::Traced(tracing) => tracing.corridor,
    });
    let overlay = Overlay { figure, cells, layout: &scan.layout, corridor };
    let size = Point::new(scan.size.columns.into(), scan.size.rows.into());
    let corners = [Point::default(), size];
    // A small image is enlarged by a whole factor, so that a line can be seen between its walls.
    let scale = (12.0 / corridor).min(PRINT_PIXELS / size.x.max(size.y)).floor().max(1.0);
    let width = (corridor / 4.0).max(1.0 / scale);
    let marks = Marks::of(figure);
    let mut scene = Scene::default();
    scene.elements.push(Element::Image { image: Image::Scan(scan.file.clone()), corners });
    scene.fill(overlay.shading(brief.budget)?, Role::Wash);
    marks.draw(&mut scene, &overlay, true, brief);
    match figure.walk {
        Some(walk) => overlay.walk(&mut scene, walk, width),
        None if figure.is_bare() => overlay.lines(&mut scene, width / 2.0),
        None => {}
    }
    layers::heat(&mut scene, figure, &overlay);
    layers::lines(&mut scene, figure, &overlay);
    layers::route_ends(&mut scene, figure, &overlay, 0.0, brief);
    for (places, role) in figure.ends().into_iter().zip([Role::Start, Role::Goal]) {
        for place in places.into_iter().filter(|&place| !marks.replaces_end(place)) {
            scene.disc(overlay.at(place), (0.35 * corridor).max(width / 2.0), role);
        }
    }
    marks.draw(&mut scene, &overlay, false, brief);
    layers::pieces(&mut scene, figure, &overlay, |place| marks.takes(place), brief);
    let drawing = Drawing { is_overlay: true, ..Drawing::new(scene, corners, scale) };
    Ok(layers::finish(drawing, figure, &overlay, brief))
}

impl Stage for Overlay<'_> {
    fn at(&self, place: PlaceId) -> Point {
        let [near, far] = self.corners(place);
        (near + far) * 0.5
    }

    fn way(&self, id: PassageId) -> Way {
        let passage = self.figure.maze.graph.passage(id);
        [Curve::straight(self.at(passage.from), self.at(passage.to))].into_iter().collect()
    }

    fn pitch(&self) -> f64 {
        0.8 * self.corridor
    }

    fn at_position(&self, position: Point) -> Option<Point> {
        let Point { x, y } = position - Point::both(0.5);
        let Layout::Grid { rows, columns } = self.layout else { return Some(Point { x, y }) };
        let between = |lines: &[f32], at: f64| {
            let line = (at as usize).min(lines.len() - 2);
            f64::from(lines[line]) + (at - line as f64) * f64::from(lines[line + 1] - lines[line])
        };
        Some(Point::new(between(columns, x), between(rows, y)))
    }
}

impl Overlay<'_> {
    /// The top left and bottom right corners of a place's cell.
    fn corners(&self, place: PlaceId) -> [Point; 2] {
        let cell = self.cells.cell(place).expect("every place on an image is a cell");
        [0, 1].map(|far| match self.layout {
            Layout::Grid { rows, columns } => {
                Point { x: columns[cell.column as usize + far].into(), y: rows[cell.row as usize + far].into() }
            }
            Layout::Traced(_) => Point { x: f64::from(cell.column) + far as f64, y: f64::from(cell.row) + far as f64 },
        })
    }

    fn shading(&self, budget: &Budget) -> Result<Path, Halt> {
        let mut path = Path::default();
        let mut shaded = self.figure.maze.graph.places().filter(|&place| self.figure.is_shaded(place)).peekable();
        match self.layout {
            _ if shaded.peek().is_none() => {}
            Layout::Grid { .. } => {
                for place in shaded {
                    path.rectangle(self.corners(place));
                }
            }
            Layout::Traced(tracing) => {
                let is_shaded = self.shaded_floor(tracing, budget)?;
                for (row, y) in is_shaded.chunks(tracing.ground.width()).zip(0..) {
                    let mut x = 0.0;
                    for run in row.chunk_by(|a, b| a == b) {
                        let near = Point { x, y: y.into() };
                        x += run.len() as f64;
                        if run[0] == Some(true) {
                            path.rectangle([near, Point { x, y: near.y + 1.0 }]);
                        }
                    }
                }
            }
        }
        Ok(path)
    }

    /// For each pixel of floor, whether the line nearest to it is shaded. The other lines have a start of half a
    /// corridor, so that the shade stops at the mouth of an alley.
    fn shaded_floor(&self, tracing: &Tracing, budget: &Budget) -> Result<Vec<Option<bool>>, Halt> {
        let ground = &tracing.ground;
        let mut meter = budget.meter();
        let mut is_shaded: Vec<Option<bool>> = budget.filled(None, ground.items.len())?;
        let of_kind = |kind: bool| {
            let places = self.figure.maze.graph.places().filter(move |&place| self.figure.is_shaded(place) == kind);
            places.filter_map(|place| self.cells.cell(place)).map(move |cell| (cell, kind))
        };
        let mut front: VecDeque<_> = of_kind(false).collect();
        for steps in 0.. {
            let delay = (self.corridor / 2.0) as usize;
            front.extend(of_kind(true).take(if steps == delay { usize::MAX } else { 0 }));
            if front.is_empty() && steps > delay {
                break;
            }
            for (cell, kind) in std::mem::take(&mut front) {
                meter.tick(4)?;
                let Some(index) = ground.extent.index(cell).filter(|&index| is_shaded[index].is_none()) else {
                    continue;
                };
                is_shaded[index] = matches!(ground[index], Ground::Floor | Ground::Verge).then_some(kind);
                // A verge is coloured, but leads nowhere: it may be a crack in a wall.
                front.extend(
                    cell.around().map(|next| (next, kind)).into_iter().filter(|_| ground[index] == Ground::Floor),
                );
            }
        }
        Ok(is_shaded)
    }

    /// Every passage, to show what was traced.
    fn lines(&self, scene: &mut Scene, width: f64) {
        let mut path = Path::default();
        for (_, passage) in self.figure.maze.graph.passages() {
            path.line(self.at(passage.from), self.at(passage.to));
        }
        scene.stroke(path, Role::Repeated, Pen::round(width));
    }

    fn walk(&self, scene: &mut Scene, walk: &Walk, width: f64) {
        let points: Vec<Point> = walk.places(&self.figure.maze.graph).map(|place| self.at(place)).collect();
        let [mut once, mut repeated, mut arrows] = [(); 3].map(|()| Path::default());
        let mut since_arrow = 0.0;
        for (step, &id) in walk.passages.iter().enumerate() {
            let is_repeated = self.figure.times(id) > 1;
            if is_repeated { &mut repeated } else { &mut once }.line(points[step], points[step + 1]);
            since_arrow += (points[step + 1] - points[step]).length();
            if since_arrow > 8.0 * self.corridor && !is_repeated && self.corridor > 3.0 * width {
                // From one pixel to the next there are only eight directions.
                let reach = if matches!(self.layout, Layout::Traced(_)) { 3 } else { 0 };
                let along = points[(step + 1 + reach).min(points.len() - 1)] - points[step.saturating_sub(reach)];
                arrows.arrowhead((points[step] + points[step + 1]) * 0.5, along, 1.3 * width);
                since_arrow = 0.0;
            }
        }
        scene.stroke(repeated, Role::Repeated, Pen::round(width));
        scene.stroke(once, Role::Answer, Pen::round(width));
        scene.fill(arrows, Role::Answer);
    }
}

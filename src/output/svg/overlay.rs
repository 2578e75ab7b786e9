//! A walk, shading or traced lines, to be laid over the image that the maze was read from.

use super::layers::Stage;
use std::collections::VecDeque;
use std::fmt::Write;

use super::{Canvas, Drawing, GOAL, Point, REPEATED, ROUTE, START, arrowhead};
use crate::base::budget::{Budget, Halt};
use crate::model::maze::cells::Cells;
use crate::model::maze::origin::{Ground, Layout, Scan, Tracing};
use crate::model::maze::{PlaceId, Walk};
use crate::output::figure::Figure;

/// A colour and no grey, so that the result can be read again.
const WASH: &str = "#4c6ef5";

struct Overlay<'a> {
    figure: &'a Figure<'a>,
    cells: &'a Cells,
    layout: &'a Layout,
    /// The width of a corridor, in pixels.
    corridor: f64,
    canvas: Canvas,
}

pub(super) fn draw(figure: &Figure, scan: &Scan, cells: &Cells, budget: &Budget) -> Result<Drawing, Halt> {
    let corridor = match &scan.layout {
        Layout::Grid { rows, columns } => (rows[1] - rows[0]).min(columns[1] - columns[0]),
        Layout::Traced(tracing) => tracing.corridor,
    };
    let mut overlay =
        Overlay { figure, cells, layout: &scan.layout, corridor: corridor.into(), canvas: Canvas::default() };
    let size = Point { x: scan.size.columns.into(), y: scan.size.rows.into() };
    // A small image is enlarged by a whole factor, so that a line can be seen between its walls.
    let scale = (12.0 / overlay.corridor).min(2400.0 / size.x.max(size.y)).floor().max(1.0);
    let width = (overlay.corridor / 4.0).max(1.0 / scale);
    overlay.shading(budget)?;
    match figure.walk {
        Some(walk) => overlay.walk(walk, width),
        None if figure.is_bare() => overlay.lines(width / 2.0),
        None => {}
    }
    let (mut canvas, graph) = (std::mem::take(&mut overlay.canvas), &figure.maze.graph);
    let along = |id| format!("M{}L{}", overlay.at(graph.passage(id).from), overlay.at(graph.passage(id).to));
    let stage =
        Stage { at: &|place| overlay.at(place), along: &along, pitch: 0.8 * overlay.corridor, has_squares: false };
    [Canvas::heat, Canvas::routes, Canvas::handles].iter().for_each(|layer| layer(&mut canvas, figure, &stage));
    overlay.canvas = canvas;
    for (places, colour) in figure.ends().into_iter().zip([START, GOAL]) {
        let radius = (0.35 * overlay.corridor).max(width / 2.0);
        places.into_iter().for_each(|place| overlay.canvas.dot(overlay.at(place), radius, colour));
    }
    Ok(overlay.canvas.over(scan.file.clone(), size, scale))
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

    fn at(&self, place: PlaceId) -> Point {
        let [near, far] = self.corners(place);
        (near + far) * 0.5
    }

    fn shading(&mut self, budget: &Budget) -> Result<(), Halt> {
        let mut path = String::new();
        let mut add = |near: Point, far: Point| {
            let _ = write!(path, "M{near}h{0}v{1}h-{0}Z", far.x - near.x, far.y - near.y);
        };
        let mut shaded = self.figure.maze.graph.places().filter(|&place| self.figure.is_shaded(place)).peekable();
        match self.layout {
            _ if shaded.peek().is_none() => return Ok(()),
            Layout::Grid { .. } => shaded.map(|place| self.corners(place)).for_each(|[near, far]| add(near, far)),
            Layout::Traced(tracing) => {
                let is_shaded = self.shaded_floor(tracing, budget)?;
                for (row, y) in is_shaded.chunks(tracing.ground.width()).zip(0..) {
                    let mut x = 0.0;
                    for run in row.chunk_by(|a, b| a == b) {
                        let near = Point { x, y: y.into() };
                        x += run.len() as f64;
                        if run[0] == Some(true) {
                            add(near, Point { x, y: near.y + 1.0 });
                        }
                    }
                }
            }
        }
        self.canvas.element(format_args!(
            r#"<path d="{path}" fill="{WASH}" fill-opacity="0.35" shape-rendering="crispEdges"/>"#
        ));
        Ok(())
    }

    /// For each pixel of floor, whether the line nearest to it is shaded. The other lines have a start of half a
    /// corridor, so that the shade stops at the mouth of an alley.
    fn shaded_floor(&self, tracing: &Tracing, budget: &Budget) -> Result<Vec<Option<bool>>, Halt> {
        let (ground, mut meter) = (&tracing.ground, budget.meter());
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
    fn lines(&mut self, width: f64) {
        let mut path = String::new();
        for (_, passage) in self.figure.maze.graph.passages() {
            let _ = write!(path, "M{}L{}", self.at(passage.from), self.at(passage.to));
        }
        self.canvas.stroke(&path, REPEATED, width, "");
    }

    fn walk(&mut self, walk: &Walk, width: f64) {
        let points: Vec<Point> = walk.places(&self.figure.maze.graph).map(|place| self.at(place)).collect();
        let (mut paths, mut arrows) = ([String::new(), String::new()], String::new());
        let (mut pen, mut since_arrow) = (None, 0.0);
        for (step, &id) in walk.passages.iter().enumerate() {
            let class = usize::from(self.figure.times(id) > 1);
            if pen.replace(class) != Some(class) {
                let _ = write!(paths[class], "M{}", points[step]);
            }
            let _ = write!(paths[class], "L{}", points[step + 1]);
            since_arrow += (points[step + 1] - points[step]).length();
            if since_arrow > 8.0 * self.corridor && class == 0 && self.corridor > 3.0 * width {
                // From one pixel to the next there are only eight directions.
                let reach = if matches!(self.layout, Layout::Traced(_)) { 3 } else { 0 };
                let along = points[(step + 1 + reach).min(points.len() - 1)] - points[step.saturating_sub(reach)];
                arrows += &arrowhead((points[step] + points[step + 1]) * 0.5, along, 1.3 * width);
                since_arrow = 0.0;
            }
        }
        self.canvas.stroke(&paths[1], REPEATED, width, "");
        self.canvas.stroke(&paths[0], ROUTE, width, "");
        self.canvas.fill(&arrows, ROUTE);
    }
}

//! The last step: signs that an image was meant otherwise than it was read.

use std::f64::consts::PI;

use super::{Drawing, Found};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::help::{Help, option};
use crate::base::union_find::UnionFind;
use crate::engine::solve::shortest;
use crate::formats::{Format, Job, Options};
use crate::model::maze::cells::Cell;
use crate::model::maze::origin::{Ground, Layout, Tracing};
use crate::model::maze::{Maze, PlaceId};

pub(super) const LOOK: &str = "save the route as a PNG to see how the image was read";
const NAME_THE_ENDS: &str = "name the ends with `from` and `to`";
/// A route of fewer corridors' widths is a few steps; a maze of more is large.
const FEW_STEPS: f64 = 5.0;
const LARGE_MAZE: f64 = 200.0;
/// More gates than this are a sign of a wrong reading, whichever ends a question names.
pub(super) const MOST_GATES: usize = 8;

/// Reads the same image with other options, to try them before they are offered. `None` if that fails or is in doubt.
pub(super) type Retry<'a> = &'a dyn Fn(Options) -> Result<Option<Found>, Diagnostic>;

pub(super) fn of_any(found: &Found, are_ends_marked: bool, job: &mut Job) -> Result<(), Diagnostic> {
    let (maze, gates) = (&found.maze, found.gates().len());
    if gates > 2 && !are_ends_marked {
        let message =
            format!("this image has {gates} gates and no marked ends, so each is a start and the centre is the goal");
        if gates <= MOST_GATES {
            doubt_ends(&message, NAME_THE_ENDS, job);
        } else {
            job.doubt(message, format!("{LOOK}; if that is right, mark the start in green and the goal in red"), None);
        }
    }
    // In the lengths of the maze's own passages.
    let step = if found.format == Format::Traced { found.corridor() * found.scale } else { 1.0 };
    let is_near = |&start: &PlaceId| {
        maze.goals
            .iter()
            .any(|&goal| distance(found.position(start), found.position(goal)) < FEW_STEPS * found.corridor())
    };
    if maze.starts.iter().any(is_near)
        && floor_length(found) > LARGE_MAZE * step
        && route(maze, job)?.is_some_and(|route| length(found, &route) < FEW_STEPS * step)
    {
        let message = "the start and the goal are only a few steps apart in this large maze";
        doubt_ends(message, &format!("{LOOK}, or {NAME_THE_ENDS}"), job);
    }
    Ok(())
}

fn doubt_ends(message: &str, help: &str, job: &mut Job) {
    job.warnings.push(Diagnostic::new(Code::DoubtfulReading, message).with_help(help).doubting_ends());
}

/// Ends that a lattice and its gates, or two colours, have not settled.
pub(super) fn of_guessed_ends(found: &Found, drawing: &Drawing, job: &mut Job) -> Result<(), Diagnostic> {
    let maze = &found.maze;
    let help = format!("{LOOK}, or {NAME_THE_ENDS}");
    let is_guessed = found.format == Format::Traced || drawing.patches.lack_one_end();
    if is_guessed && !maze.starts.is_empty() && !maze.goals.is_empty() && route(maze, job)?.is_none() {
        doubt_ends("as this image is read, no way leads from the start to the goal", &help, job);
    } else if drawing.is_photograph && found.gates().len() == 1 && !drawing.patches.were_used() {
        let message = "this photograph has one gate, so the centre is the goal; but a mark may hide a second gate";
        doubt_ends(message, &help, job);
    }
    Ok(())
}

/// Whether so many gates lead into so many separate pieces of floor that wall and floor may have changed places.
pub(super) fn may_be_inside_out(found: &Found) -> bool {
    found.gates().len() > 2 && largest_part(&found.maze) < 0.5
}

pub(super) fn of_traced(
    found: &Found,
    drawing: &Drawing,
    retry: Option<Retry>,
    job: &mut Job,
) -> Result<(), Diagnostic> {
    let Layout::Traced(tracing) = &found.layout else { return Ok(()) };
    let (maze, route) = (&found.maze, route(&found.maze, job)?);
    let doubt_at = |pixel: Cell, message: &str, help: Help| {
        let Cell { row, column } = drawing.window.pixel(pixel);
        let doubt = Diagnostic::new(Code::DoubtfulReading, format!("{message}, at ({}, {})", row + 1, column + 1));
        doubt.with_help(help).at_pixel(row as usize + 1, column as usize + 1)
    };
    let live = live_pixels(found);
    job.tick(16 * live.len())?;
    if let Some((pixel, threshold)) = crossed_ink(found, drawing, tracing, &live) {
        let darker = Options { threshold: Some(threshold), ..Options::default() };
        let tried = retry.filter(|_| !drawing.is_photograph).map(|retry| retry(darker)).transpose()?.flatten();
        let help = match tried.map(|other| self::route(&other.maze, job)).transpose()?.flatten() {
            Some(_) => Help::from("if it is a wall, ") + option("threshold", threshold) + " reads it so",
            None => format!("if it is a wall, draw it darker; {LOOK}").into(),
        };
        job.warnings.push(doubt_at(pixel, "a way crosses faint ink that was taken for paper", help));
    }
    if let Some(place) = route.as_deref().and_then(|route| outside(found, tracing, route)) {
        job.warnings.push(doubt_at(
            found.cell(place),
            "the route runs outside the walls",
            format!("{LOOK}; crop it to the maze").into(),
        ));
    }
    if let Some(place) = walled_off(found, drawing.is_photograph) {
        let message = "some floor cannot be reached, so a shadow or a mark may have been taken for a wall";
        job.warnings.push(doubt_at(found.cell(place), message, LOOK.into()));
    }
    // Beside a line that is the path, the paper has few branches, and a route on it sees little of the picture.
    let floor = floor_length(found);
    let is_plain = 12.0 * found.corridor() * found.scale * (dead_ends(maze) as f64) < floor;
    let walked = route.map_or(0.0, |route| length(found, &route));
    if let Some(retry) = retry.filter(|_| is_plain && walked < floor / 4.0) {
        let other = if drawing.is_inverted { "black" } else { "white" };
        if let Some(line) = retry(Options { wall: Some(other.into()), ..Options::default() })?
            && let Some(way) =
                longest_way(&line).filter(|way| length(&line, way) > 0.5 * floor_length(&line).max(floor))
        {
            let [from, to] = [way[0], way[way.len() - 1]].map(|place| line.cell(place));
            let help = option("wall", other) + format!(" follows the line, which runs from {from} to {to}");
            job.doubt("this picture may be a line that is the path, but the line is read as wall", help, None);
        }
    }
    Ok(())
}

/// Whether two readings of an image have the same ends, and as many loops, parts and dead ends.
pub(super) fn agree(one: &Found, other: &Found) -> bool {
    let shape = |Found { maze, format, .. }: &Found| {
        let parts = parts(maze).into_iter().zip(0..).filter(|(first, place)| first == place).count();
        let loops = maze.graph.passage_count() + parts - maze.graph.place_count();
        (*format, parts, loops, dead_ends(maze), maze.starts.len(), maze.goals.len())
    };
    let ends = |found: &Found| {
        found.maze.starts.iter().chain(&found.maze.goals).map(|&end| found.position(end)).collect::<Vec<_>>()
    };
    shape(one) == shape(other) && ends(one).into_iter().zip(ends(other)).all(|(a, b)| distance(a, b) < one.corridor())
}

fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

fn route(maze: &Maze, job: &Job) -> Result<Option<Vec<PlaceId>>, Diagnostic> {
    let is_goal = |place| maze.goals.contains(&place);
    let walk = shortest::between(&maze.graph, maze.starts.iter().copied(), is_goal, |_| true, job.meter.budget);
    Ok(walk.map_err(|halt| halt.into_diagnostic())?.map(|walk| walk.places(&maze.graph).collect()))
}

fn length(found: &Found, way: &[PlaceId]) -> f64 {
    way.windows(2).map(|step| found.cell(step[0]).distance(found.cell(step[1]))).sum::<f64>() * found.scale
}

pub(super) fn floor_length(found: &Found) -> f64 {
    found.maze.graph.passages().map(|(_, passage)| length(found, &[passage.from, passage.to])).sum()
}

fn dead_ends(maze: &Maze) -> usize {
    maze.graph.places().filter(|&place| maze.graph.degree(place) == 1).count()
}

/// For each place, the first of its connected part.
fn parts(maze: &Maze) -> Vec<PlaceId> {
    let mut parts = UnionFind::with_capacity(maze.graph.place_count());
    for place in maze.graph.places() {
        parts.push();
        maze.graph.earlier_neighbours(place, |other| _ = parts.merge(place, other));
    }
    parts.into_groups()
}

/// The size of each part, with its first place; the largest first.
fn part_sizes(maze: &Maze) -> Vec<(usize, PlaceId)> {
    let mut parts = parts(maze);
    parts.sort_unstable();
    let mut sizes: Vec<_> = parts.chunk_by(|a, b| a == b).map(|part| (part.len(), part[0])).collect();
    sizes.sort_unstable_by(|a, b| b.cmp(a));
    sizes
}

/// The share of the places that hang together.
pub(super) fn largest_part(maze: &Maze) -> f64 {
    part_sizes(maze).first().map_or(0, |part| part.0) as f64 / maze.graph.place_count().max(1) as f64
}

/// A place in the second largest part, if that is more than a hollow. A drawing may have hollow walls and closed
/// rooms, so there it must be that no part has much of the floor.
fn walled_off(found: &Found, is_photograph: bool) -> Option<PlaceId> {
    let [(largest, _), (second, place), ..] = part_sizes(&found.maze)[..] else { return None };
    let is_shattered = 4 * largest < found.maze.graph.place_count();
    (second as f64 > found.corridor() / 2.0 && (is_photograph || is_shattered)).then_some(place)
}

/// The way between two places of the largest part that are far apart.
fn longest_way(found: &Found) -> Option<Vec<PlaceId>> {
    let graph = &found.maze.graph;
    let way_to_farthest = |from: PlaceId| {
        let (mut came_from, mut reached, mut visited) = (vec![None; graph.place_count()], vec![from], 0);
        while let Some(&place) = reached.get(visited) {
            for next in graph.links(place).map(|link| link.other) {
                if next != from && came_from[next as usize].is_none() {
                    came_from[next as usize] = Some(place);
                    reached.push(next);
                }
            }
            visited += 1;
        }
        std::iter::successors(reached.last().copied(), |&place| came_from[place as usize]).collect::<Vec<_>>()
    };
    let (_, first) = *part_sizes(&found.maze).first().filter(|_| found.format == Format::Traced)?;
    Some(way_to_farthest(way_to_farthest(first)[0]))
}

/// The pixels along the lines that are in no blind alley. A wall that was lost has such a pixel on it.
fn live_pixels(found: &Found) -> Vec<Cell> {
    let (maze, graph) = (&found.maze, &found.maze.graph);
    let mut ways: Vec<usize> = graph.places().map(|place| graph.degree(place)).collect();
    maze.starts.iter().chain(&maze.goals).for_each(|&end| ways[end as usize] += 2);
    let mut blind: Vec<PlaceId> = graph.places().filter(|&place| ways[place as usize] == 1).collect();
    while let Some(place) = blind.pop() {
        for next in graph.links(place).map(|link| link.other) {
            ways[next as usize] = ways[next as usize].saturating_sub(1);
            blind.extend((ways[next as usize] == 1).then_some(next));
        }
    }
    let steps = graph.passages().map(|(_, passage)| [passage.from, passage.to]);
    let pixels = |[from, to]: [Cell; 2]| {
        let angle = (f64::from(to.row) - f64::from(from.row)).atan2(f64::from(to.column) - f64::from(from.column));
        std::iter::once(from).chain(ray(from, angle, from.distance(to)))
    };
    let live = steps.filter(|ends| ends.iter().all(|&end| ways[end as usize] > 1));
    let mut live: Vec<Cell> = live.flat_map(|ends| pixels(ends.map(|end| found.cell(end)))).collect();
    live.dedup();
    live
}

/// The pixels along a straight line from one, up to this far.
fn ray(from: Cell, angle: f64, reach: f64) -> impl Iterator<Item = Cell> + Clone {
    let (sine, cosine) = angle.sin_cos();
    let at = move |step: f64| from.moved((step * sine).round() as i32, (step * cosine).round() as i32);
    (1..=reach as u32).map(move |step| at(f64::from(step)))
}

/// A pixel on a thin stain that runs from wall to wall, and the threshold that would make that stain ink.
fn crossed_ink(found: &Found, drawing: &Drawing, tracing: &Tracing, live: &[Cell]) -> Option<(Cell, u8)> {
    const CLEARLY_DARKER: u8 = 12;
    const LONG_STAIN: f64 = 12.0;
    const DIRECTIONS: u32 = 24;
    let mut levels: Vec<u8> = live.iter().filter_map(|&cell| drawing.level(cell)).collect();
    levels.sort_unstable();
    let palest = levels.get(levels.len() / 2)?.checked_sub(CLEARLY_DARKER)?;
    let is_stained = |cell: Cell| drawing.level(cell).is_some_and(|level| level < palest);
    let reaches_wall = |from: Cell, angle: f64| {
        let pixels = ray(from, angle, 1.1 * found.corridor());
        // Where many walls were lost, one may end at no other.
        let long = drawing.is_photograph.then_some((0.5 * found.corridor()).min(LONG_STAIN) as usize);
        let to_wall = pixels.clone().position(|cell| tracing.ground.get(cell) == Some(Ground::Wall));
        let Some(steps) = to_wall.into_iter().chain(long).min() else { return false };
        8 * pixels.take(steps).filter(|&cell| !is_stained(cell)).count() <= steps
    };
    let is_thin = |from: Cell, angle: f64| ray(from, angle, 0.3 * found.corridor()).any(|cell| !is_stained(cell));
    let crosses = |&&cell: &&Cell| {
        // Dots and fringes in a drawing were left out on purpose.
        is_stained(cell)
            && (drawing.is_photograph || drawing.ink.plane.get(cell) == Some(false))
            && (0..DIRECTIONS).map(|turn| f64::from(turn) * PI / f64::from(DIRECTIONS)).any(|angle| {
                [angle, angle + PI].iter().all(|&angle| reaches_wall(cell, angle) && is_thin(cell, angle + PI / 2.0))
            })
    };
    let cell = *live.iter().filter(crosses).min_by_key(|&&cell| drawing.level(cell))?;
    Some((cell, drawing.level(cell)?.midpoint(palest + CLEARLY_DARKER)))
}

/// A place in the middle of a long part of the route from which one looks out of the picture over a wide angle.
fn outside(found: &Found, tracing: &Tracing, route: &[PlaceId]) -> Option<PlaceId> {
    let (ground, spacing) = (&tracing.ground, found.corridor() as usize / 2 + 1);
    let is_exposed = |&&place: &&PlaceId| {
        let escapes = |turn: &u32| {
            let pixels = ray(found.cell(place), f64::from(*turn) * PI / 8.0, (ground.width() + ground.height()) as f64);
            pixels.map_while(|cell| ground.get(cell)).all(|kind| matches!(kind, Ground::Floor | Ground::Outside))
        };
        (0..16).filter(escapes).count() >= 4
    };
    let exposed: Vec<&PlaceId> = route.iter().step_by(spacing).filter(is_exposed).collect();
    (exposed.len() >= 8).then(|| *exposed[exposed.len() / 2])
}

//! The functions that make a maze, and those that look into one.

use super::Arguments;
use crate::base::budget::{Budget, Meter};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::number::Length;
use crate::base::number::Number;
use crate::base::wording::{abridged, as_place};
use crate::engine::count;
use crate::engine::generators;
use crate::engine::network::planarity::is_planar;
use crate::model::distances::{Direction, Distances, Measure};
use crate::model::maze::cells::Extent;
use crate::model::maze::{Directory, Maze, PlaceId};
use crate::runtime::Outcome;
use crate::runtime::places::name_in;
use crate::runtime::value::report::{Chart, Over};
use crate::runtime::value::{Report, Value, admit_items};
use crate::runtime::{Placed, rules};

pub(super) fn extent(given: &Arguments, least: usize) -> Outcome<Extent> {
    let rows = given.read(0, |rows| rows.as_size(least, "the number of rows"))?;
    Ok(Extent::new(rows, given.read(1, |columns| columns.as_size(least, "the number of columns"))?)?)
}

type Generator<Size> = fn(Size, &Budget) -> Result<Maze, Diagnostic>;

pub(super) fn on_cells(
    given: &Arguments,
    meter: &mut Meter,
    least: usize,
    generate: Generator<Extent>,
) -> Outcome<Value> {
    Ok(Value::maze(generate(extent(given, least)?, meter.budget)?))
}

pub(super) fn sized(given: &Arguments, meter: &mut Meter, least: usize, generate: Generator<usize>) -> Outcome<Value> {
    Ok(Value::maze(generate(given.read(0, |size| size.as_size(least, "its size"))?, meter.budget)?))
}

pub(super) fn labyrinth(given: &Arguments, meter: &mut Meter) -> Outcome<Value> {
    let seed = given.setting("seed", Value::as_seed)?;
    let loops = given.setting("loops", |loops| loops.as_size(0, "the number of loops"))?;
    Ok(Value::maze(generators::labyrinth(extent(given, 1)?, seed, loops, meter.budget)?))
}

fn maze_and_place<'a>(given: &'a Arguments) -> Outcome<(&'a Maze, PlaceId)> {
    let maze = &given.read(0, Value::as_maze)?.maze;
    Ok((maze, given.read(1, |place| maze.place_called(&name_in(place, Some(maze))?))?))
}

pub(super) fn degree(given: &Arguments, _: &mut Meter) -> Outcome<Value> {
    let (maze, place) = maze_and_place(given)?;
    Ok(Value::integer(maze.graph.degree(place)))
}

pub(super) fn exits(given: &Arguments, meter: &mut Meter) -> Outcome<Value> {
    let (maze, place) = maze_and_place(given)?;
    let mut links = Vec::from_iter(maze.graph.exits(place));
    meter.tick(40 * links.len())?;
    links.sort_by_key(|link| link.passage);
    let record = |link: crate::model::maze::graph::Link| {
        let mut fields = vec![
            ("to".into(), Value::text(&maze.place_name(link.other))),
            ("length".into(), Value::Number(maze.graph.length(link.passage).into())),
            ("name".into(), Value::text(maze.caption(link.passage).unwrap_or_default())),
        ];
        if let Some(heading) = maze.heading(place, link.other) {
            fields.push(("heading".into(), Value::tuple(heading.map(Value::Number).into())?));
        }
        Value::record(fields)
    };
    Ok(Value::list(links.into_iter().map(record).collect::<Result<_, _>>()?)?)
}

pub(super) fn cell(given: &Arguments, _: &mut Meter) -> Outcome<Value> {
    let (maze, place) = maze_and_place(given)?;
    if let Some(numbers) = maze
        .cells()
        .filter(|_| !maze.coordinates.contains_key(&place))
        .and_then(|cells| Some(cells.shape().numbers(cells.cell(place)?)))
    {
        return Ok(Value::tuple(numbers.into_iter().map(Value::integer).collect())?);
    }
    let position: [Number; 2] = maze.exact_position(place).ok_or_else(|| {
        let name = as_place(&abridged(&maze.place_name(place)));
        Diagnostic::new(Code::BadValue, format!("`{name}` has no position"))
            .with_help(format!("give it one in the maze: `{name} at (1, 2)`"))
    })?;
    Ok(Value::tuple(position.map(Value::Number).into())?)
}

pub(super) fn labels(given: &Arguments, meter: &mut Meter) -> Outcome<Value> {
    let (maze, place) = maze_and_place(given)?;
    meter.tick(maze.labels.values().map(|places| 1 + places.len() / 16).sum())?;
    let own = maze.labels.iter().filter(|(_, places)| places.contains(&place));
    Ok(Value::list(own.map(|(label, _)| Value::text(label)).collect())?)
}

pub(super) fn no_end(end: &str, given: &Arguments) -> Outcome<Value> {
    Err(Diagnostic::new(Code::NoEnd, format!("this maze has no {end}"))
        .with_help(format!("give a copy of it one: `maze m = m {{ {end} A }}`")))
    .at(given.span(0))
}

pub(super) fn distances(given: &Arguments, meter: &mut Meter) -> Outcome<Value> {
    let subject = given.read(0, Value::as_maze)?;
    let (maze, sources) = match given.count() {
        1 if subject.maze.starts.is_empty() => return no_end("start", given),
        1 => (&subject.maze, subject.maze.starts.clone()),
        _ => maze_and_place(given).map(|(maze, place)| (maze, vec![place]))?,
    };
    let distances = Distances::new(&maze.graph, sources, Direction::Forward, Measure::Length, meter.budget)?;
    let places: Vec<PlaceId> = maze.graph.places().filter(|&place| distances[place] != Length::ENDLESS).collect();
    admit_items(3 * places.len())?;
    meter.budget.reserve(places.len() * 10 * size_of::<Value>())?;
    let record = |&place: &PlaceId| {
        meter.tick(30)?;
        Ok(Value::record(vec![
            ("place".into(), Value::text(&maze.place_name(place))),
            ("distance".into(), Value::Number(distances[place].into())),
        ])?)
    };
    let rows = Value::list(places.iter().map(record).collect::<Outcome<_>>()?)?;
    Ok(Report::Chart(Chart { rows, over: Over::Places(subject.clone(), places) }).into())
}

pub(super) fn spanning_trees(given: &Arguments, meter: &mut Meter) -> Outcome<Value> {
    let maze = &given.read(0, Value::as_maze)?.maze;
    rules::refuse(maze, "spanning_trees").map_err(|error| error.with_help("write `count trees in m via all`"))?;
    if let Some((id, _)) = maze.graph.passages().find(|(_, passage)| passage.one_way) {
        let message =
            format!("a spanning tree has no one-way passage, and `{}` is one", abridged(&maze.passage_name(id)));
        return Err(Diagnostic::new(Code::BadValue, message).with_help("write it with `--`")).at(given.span(0));
    }
    Ok(Value::integer(count::spanning::trees(&maze.graph, meter.budget)?))
}

pub(super) fn planar(given: &Arguments, meter: &mut Meter) -> Outcome<Value> {
    Ok(Value::Boolean(is_planar(&given.read(0, Value::as_maze)?.maze.graph, meter.budget)?))
}

pub(super) fn chance(given: &Arguments, meter: &mut Meter) -> Outcome<Value> {
    let maze = &given.read(0, Value::as_maze)?.maze;
    rules::refuse(maze, "chance").map_err(|error| error.with_help("ask it of the maze before they are added"))?;
    let open = given.read(1, |open| open.as_share("a probability"))?;
    if maze.starts.is_empty() || maze.goals.is_empty() {
        return no_end(if maze.starts.is_empty() { "start" } else { "goal" }, given);
    }
    let [open, all] = open.parts().map(dashu_base::UnsignedAbs::unsigned_abs);
    let [ways, cases] = count::chance::of_a_way(maze, &open, &all, meter.budget)?;
    Ok(Value::Number(Number::integer(ways).over(&Number::integer(cases))?))
}

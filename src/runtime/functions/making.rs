//! The shapes, and the functions that cut, carve and measure a maze.

use super::Arguments;
use super::mazes::{extent, no_end};
use crate::base::budget::Meter;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::sets::set_of;
use crate::base::wording::abridged;
use crate::engine::generators;
use crate::engine::making::cut::Stamp;
use crate::engine::making::{self, METHODS, Recipe};
use crate::formats;
use crate::model::maze::cells::{Cells, Extent};
use crate::model::maze::plane::Plane;
use crate::model::maze::shape::{Shape, Tiling};
use crate::model::maze::{Directory, Maze, Walk};
use crate::runtime::value::Value;
use crate::runtime::{Outcome, Placed, World, rules};

fn tiled(tiling: Tiling, extent: Extent, meter: &Meter) -> Outcome<Value> {
    Ok(Value::maze(generators::tiled(Shape { tiling, extent }, meter.budget)?))
}

pub(super) fn in_rows(given: &Arguments, meter: &mut Meter, tiling: Tiling) -> Outcome<Value> {
    tiled(tiling, extent(given, 1)?, meter)
}

pub(super) fn sized(given: &Arguments, meter: &mut Meter, tiling: Tiling) -> Outcome<Value> {
    let n = given.read(0, |size| size.as_size(1, "its size"))?.min(crate::base::limits::PLACES);
    tiled(tiling, Shape::sized(tiling, n)?.extent, meter)
}

pub(super) fn floors(given: &Arguments, meter: &mut Meter) -> Outcome<Value> {
    let size = |index, what| given.read(index, |size| size.as_size(1, what));
    let floors = size(0, "the number of floors")?;
    let rows = size(1, "the number of rows")?;
    let extent = Extent::new(floors.saturating_mul(rows), size(2, "the number of columns")?)?;
    tiled(Tiling::Floors { rows: rows as u32 }, extent, meter)
}

fn as_shape(value: &Value) -> Result<(&Maze, &Cells), Diagnostic> {
    let maze = &value.as_maze()?.maze;
    let cells = maze.cells().filter(|_| maze.tracing().is_none());
    Ok((
        maze,
        cells.ok_or_else(|| {
            Diagnostic::bad_value(
                "this maze has no cells, so it is not a shape",
                "begin with one such as `grid(20, 20)` or `circles(10)`",
            )
        })?,
    ))
}

pub(super) fn walled(given: &Arguments, meter: &mut Meter) -> Outcome<Value> {
    let (whole, cells) = given.read(0, as_shape)?;
    meter.budget.reserve(16 * whole.graph.passage_count())?;
    Ok(Value::maze(given.read(1, |text| formats::walled::read(cells.shape(), text.as_text()?))?))
}

pub(super) fn cut(world: &mut World, given: &Arguments) -> Outcome<Value> {
    let (maze, cells) = given.read(0, as_shape)?;
    let maze = &rules::without_question(maze, "cut").at(given.span(0))?;
    let text = given.index_of("text");
    let is_one_thing = if text.is_some() { given.count() == 1 } else { given.count() == 2 && given.inputs.len() == 2 };
    if !is_one_thing {
        let help = r#"write `cut(shape, "heart.png")`, `cut(shape, a_board)` or `cut(shape, text: "ANN")`"#;
        return Err(Diagnostic::new(Code::WrongArguments, "`cut` takes a shape and one thing to cut it to")
            .with_help(help)
            .into());
    }
    let stamp = match given.value(1) {
        Value::Board(board) if text.is_none() => {
            let squares = board.squares.iter().map(|&square| square == '#').collect();
            Stamp::of(Plane::new(Extent::new(board.rows, board.columns)?, squares))
        }
        _ => drawn_stamp(world, given, cells.shape())?,
    };
    if !stamp.ink.items.contains(&true) {
        return Err(Diagnostic::bad_value(
            "there is no ink to cut the shape to",
            "ink is the dark part of an image, each `#` of a board, or the letters of a text",
        ))
        .at(given.span(text.unwrap_or(1)));
    }
    Ok(Value::maze(making::cut::cut(maze, cells, &stamp, world.budget)?))
}

#[cfg(feature = "images")]
fn drawn_stamp(world: &mut World, given: &Arguments, shape: Shape) -> Outcome<Stamp> {
    let font = super::styling::font(world, given)?;
    if let Some(letters) =
        given.option("text", |text| formats::letters::Letters::new(text.as_text()?, font.as_ref()))?
    {
        return letters.stamp(shape).at(given.span(0));
    }
    if let Value::Sign(sign) = given.value(1)
        && let crate::model::maze::marks::Sign::Image(image) = &**sign
    {
        return formats::mask::of_image(&image.png, world.budget).map(Stamp::of).at(given.span(1));
    }
    let name = given.read(1, |name| name.as_text().map_err(|_| name.is_not("the name of an image, or a board")))?;
    let image = crate::runtime::load::image_file(world, name, given.span(1))?;
    formats::mask::of_image(&image, world.budget).map(Stamp::of).at(given.span(1))
}

#[cfg(not(feature = "images"))]
fn drawn_stamp(_: &mut World, given: &Arguments, _: Shape) -> Outcome<Stamp> {
    Err(Diagnostic::needs_images("cut a shape to an image or to letters")).at(given.span(1))
}

pub(super) fn carve(given: &Arguments, meter: &mut Meter) -> Outcome<Value> {
    let maze = &given.read(0, |value| rules::without_question(&value.as_maze()?.maze, "carve"))?;
    let share = |name: &str| given.setting(name, |share| Ok(share.as_share(&format!("`{name}`"))?.to_f64()));
    let recipe = Recipe {
        method: METHODS[given.choice("method")?],
        seed: given.setting("seed", Value::as_seed)?,
        loops: given.setting("loops", |loops| loops.as_size(0, "the number of loops"))?,
        braid: share("braid")?,
        weave: share("weave")?,
        through: given.option("through", |walk| route_in(maze, walk))?,
        has_farthest_ends: given.option("ends", |ends| given.parameter("ends").choice(ends))?.is_some(),
    };
    if recipe.through.is_some() && recipe.has_farthest_ends {
        return Err(Diagnostic::bad_value("`through:` and `ends:` both give the ends", "leave out one of them").into());
    }
    making::check_whole(maze, meter.budget).at(given.span(0))?;
    Ok(Value::maze(making::carve(maze, &recipe, meter.budget)?))
}

/// The same route in another maze, which may be a second copy of its own.
fn route_in(maze: &Maze, value: &Value) -> Result<Walk, Diagnostic> {
    let Value::Walk(value) = value else {
        return Err(value.is_not("a walk").with_help("`solve` gives one, and so does `(sample …)[1]`"));
    };
    let own = value.maze();
    let help = "ask for a route in the shape that is to be carved";
    let walk = value.outcome.as_ref().map_err(|_| {
        Diagnostic::bad_value("there is no such route to carve through", "ask for one with fewer conditions")
    })?;
    let mut place = maze.place_called(&own.place_name(walk.first)).map_err(|error| error.with_help(help))?;
    let mut route = Walk { first: place, passages: Vec::new() };
    let mut visited = set_of(maze.graph.place_count(), [place]);
    for (&id, next) in walk.passages.iter().zip(walk.places(&own.graph).skip(1)) {
        let next = maze.find_place(&own.place_name(next));
        let links = maze.graph.links(place).filter(|link| Some(link.other) == next);
        let link = links.min_by_key(|link| (maze.given_name(link.passage) != own.given_name(id), link.passage != id));
        let link = link.ok_or_else(|| {
            Diagnostic::bad_value(
                format!("this walk takes `{}`, which the maze lacks", abridged(&own.passage_name(id))),
                help,
            )
        })?;
        place = link.other;
        if visited.put(place as usize) {
            return Err(Diagnostic::bad_value(
                format!("this walk comes twice to `{}`, as no solution can", abridged(&maze.place_name(place))),
                "ask for `routes`",
            ));
        }
        route.passages.push(link.passage);
    }
    Ok(route)
}

pub(super) fn difficulty(given: &Arguments, meter: &mut Meter) -> Outcome<Value> {
    let subject = given.read(0, Value::as_maze)?;
    let maze = &subject.maze;
    if rules::is_a_puzzle(maze) {
        return super::pencil::difficulty(subject, meter.budget).at(given.span(0));
    }
    if maze.starts.is_empty() || maze.goals.is_empty() {
        return no_end(if maze.starts.is_empty() { "start" } else { "goal" }, given);
    }
    let refused = |message: String, help: &str| Err(Diagnostic::bad_value(message, help)).at(given.span(0));
    if let Some(lost) = maze.place_without_position() {
        return refused(
            format!(
                "`difficulty` needs a position for every place, and `{}` has none",
                abridged(&maze.place_name(lost))
            ),
            "give each place one, as in `A at (1, 2)`",
        );
    }
    if maze.graph.has_one_way() {
        return refused(
            "`difficulty` cannot be measured with one-way passages".into(),
            "its `effort` is that of Trémaux's rules, which walk back along passages",
        );
    }
    let Some(measures) = making::difficulty::measure(maze, meter.budget)? else {
        return refused("this maze has no route from its start to its goal".into(), "`solve` says why");
    };
    let route = &measures.route;
    let turns = if maze.lines.is_empty() {
        let headings =
            route.places(&maze.graph).zip(route.places(&maze.graph).skip(1)).map(|(from, to)| maze.heading(from, to));
        Vec::from_iter(headings).windows(2).filter(|pair| pair[0] != pair[1]).count()
    } else {
        subject.headings(meter.budget)?.turns(route, maze, false)
    };
    let fields = [
        ("steps", Value::integer(route.passages.len())),
        ("turns", Value::integer(turns)),
        ("choices", Value::integer(measures.choices)),
        ("deepest", Value::Number(measures.deepest.into())),
        ("effort", Value::integer(measures.effort)),
    ];
    Ok(Value::record(fields.into_iter().map(|(name, value)| (name.into(), value)).collect())?)
}

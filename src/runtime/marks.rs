//! The line `mark X at WHERE` of a maze's body.

use std::cell::LazyCell;
use std::sync::Arc;

use super::functions::as_clue;
use super::site::Site;
use super::value::Value;
use super::{Outcome, Placed, Stop, places};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::number::Number;
use crate::base::point::Point;
use crate::base::source::Span;
use crate::model::maze::marks::{self, Mark, Sign, Spot};
use crate::model::maze::{Directory, Maze};
use crate::syntax::ast::{Expr, Place, PlaceKind};

/// The marks of one line, each with where its spot is written.
pub(super) fn written(
    site: &mut Site,
    sign: Option<&Expr>,
    places: &[Place],
    condition: Option<&Expr>,
    maze: Option<&Maze>,
) -> Outcome<Vec<(Mark, Span)>> {
    let sign = sign.map_or(Ok(Sign::Shaded), |expr| as_sign(&site.value(expr)?).at(expr.span));
    let sign = site.attempt(sign)?;
    let spots = site.each(places, |site, place| spots(site, place, maze))?;
    let sign = sign.ok_or(Stop::Unknown)?;
    let condition = match condition.map(|expr| site.value(expr).map(|value| (value, expr.span))).transpose()? {
        None | Some((Value::Boolean(true), _)) => None,
        Some((Value::Boolean(false), _)) => return Ok(Vec::new()),
        Some((value, span)) => Some(value.into_condition().at(span)?),
    };
    site.world.budget.reserve(spots.iter().map(Vec::len).sum::<usize>() * size_of::<Mark>())?;
    let spots =
        spots.into_iter().zip(places).flat_map(|(spots, place)| spots.into_iter().map(|spot| (spot, place.span)));
    Ok(spots.map(|(spot, span)| (Mark { sign: sign.clone(), spot, condition: condition.clone() }, span)).collect())
}

fn as_sign(value: &Value) -> Result<Sign, Diagnostic> {
    match value {
        Value::Sign(sign) => Ok(Sign::clone(sign)),
        Value::Text(_) | Value::Number(_) => as_clue(value).map(Sign::Text),
        _ => {
            Err(value.is_not("a mark").with_help(r#"a mark is a text, `disc("4")`, `image("mouse.png")` or `shaded`"#))
        }
    }
}

fn as_position(parts: &[Value]) -> Option<Spot> {
    let [row, column] = parts else { return None };
    let numbers: [&Number; 2] = [row.as_number().ok()?, column.as_number().ok()?];
    Some(Spot::Position(numbers.map(Number::clone)))
}

fn spots(site: &mut Site, place: &Place, maze: Option<&Maze>) -> Outcome<Vec<Spot>> {
    let in_tuple = |value: &Value| as_position(&value.as_items().ok().filter(|_| value.type_name() == "tuple")?);
    let positions = match &place.kind {
        PlaceKind::Bare(word) if word.eq_ignore_ascii_case("start") => Some(vec![Spot::Start]),
        PlaceKind::Bare(word) if word.eq_ignore_ascii_case("goal") => Some(vec![Spot::Goal]),
        PlaceKind::Computed(computed) if computed.stem.is_none() => match &site.each(&computed.parts, Site::value)?[..]
        {
            [Value::List(list)] => list.items.iter().map(in_tuple).collect(),
            [one] => in_tuple(one).map(|spot| vec![spot]),
            parts => as_position(parts).map(|spot| vec![spot]),
        },
        _ => None,
    };
    match positions {
        Some(spots) => Ok(spots),
        None => Ok(places::names(site, place, maze)?.into_iter().map(|named| Spot::Named(named.name)).collect()),
    }
}

/// The finished maze with its new marks, each of which must have somewhere to stand.
pub(super) fn added(site: &mut Site, mut maze: Maze, written: Vec<(Mark, Span)>) -> Outcome<Maze> {
    if written.is_empty() {
        return Ok(maze);
    }
    let room = LazyCell::new(|| maze.room_for_marks());
    site.each(&written, |_, (mark, span)| admit(&mark.spot, &maze, || *room).at(*span))?;
    super::rules::admit(written.iter().flat_map(|(mark, _)| &mark.condition), &maze)?;
    Arc::make_mut(&mut maze.marks).extend(written.into_iter().map(|(mark, _)| mark));
    Ok(maze)
}

fn admit(spot: &Spot, maze: &Maze, room: impl Fn() -> Option<[Point; 2]>) -> Result<(), Diagnostic> {
    if let Spot::Named(name) = spot {
        let is_for_goal = ["end", "finish", "exit"].contains(&name.as_str());
        let hint = |error: Diagnostic| if is_for_goal { error.with_help("did you mean `goal`?") } else { error };
        return maze.places_called(name).map(drop).map_err(hint);
    }
    match spot.sites(maze).first() {
        None => Err(Diagnostic::new(Code::NoEnd, format!("this maze has no {spot} to mark"))
            .with_help(format!("give it one with a line such as `{spot} A`"))),
        Some(marks::Site::Place(_)) => Ok(()),
        Some(marks::Site::Point(point)) => match room() {
            Some(room) if point.is_within(room) => Ok(()),
            Some(_) => Err(Diagnostic::new(Code::UnknownPlace, format!("{spot} lies outside this maze"))
                .with_help("a position is (row, column), counted from 1 at the top left")),
            None => Err(Diagnostic::new(
                Code::UnknownPlace,
                format!("this maze has no one set of rows and columns, and so no {spot}"),
            )
            .with_help("mark a place by its name; or give every place a position, as in `A at (1, 2)`")),
        },
    }
}

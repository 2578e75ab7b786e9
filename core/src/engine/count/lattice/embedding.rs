//! Puts the places on a square lattice so that each passage is a step between neighbours, if that can be done simply.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::maze::{Graph, PlaceId};
use crate::model::query::Query;

/// A row and a column.
pub(super) type Point = [i32; 2];

/// The maze's own cells if it has them; else a lattice worked out from its squares. Either is checked before it is
/// given.
pub(super) fn positions(query: &Query) -> Option<Vec<Point>> {
    let graph = &query.graph;
    let own: Option<Vec<Point>> =
        graph.places().map(|place| query.cell(place).map(|cell| [cell.row as i32, cell.column as i32])).collect();
    own.filter(|points| is_embedding(graph, points))
        .or_else(|| from_squares(graph).filter(|points| is_embedding(graph, points)))
}

fn are_neighbours(a: Point, b: Point) -> bool {
    a[0].abs_diff(b[0]) + a[1].abs_diff(b[1]) == 1
}

fn is_embedding(graph: &Graph, points: &[Point]) -> bool {
    let mut pairs = FxHashSet::default();
    points.iter().collect::<FxHashSet<_>>().len() == points.len()
        && graph.passages().all(|(_, passage)| {
            are_neighbours(points[passage.from as usize], points[passage.to as usize])
                && pairs.insert((passage.from.min(passage.to), passage.from.max(passage.to)))
        })
}

/// The other two corners of each square that has the side `a`, `b`: first the one next to `a`.
fn squares_on(graph: &Graph, a: PlaceId, b: PlaceId) -> impl Iterator<Item = (PlaceId, PlaceId)> {
    let next_to = move |place, except| {
        graph.links(place).map(|link| link.other).filter(move |&other| other != except && other != place)
    };
    next_to(a, b)
        .flat_map(move |c| next_to(b, a).filter(move |&d| next_to(c, a).any(|other| other == d)).map(move |d| (c, d)))
}

/// Lays one square, unfolds each square across the side of one already laid, then fits in the places that are left.
fn from_squares(graph: &Graph) -> Option<Vec<Point>> {
    let (first, _) = graph
        .passages()
        .map(|(_, side)| (side, squares_on(graph, side.from, side.to).count()))
        .max_by_key(|&(_, squares)| squares)?;
    let mut points: Vec<Option<Point>> = vec![None; graph.place_count()];
    (points[first.from as usize], points[first.to as usize]) = (Some([0, 0]), Some([0, 1]));
    let (c, d) = squares_on(graph, first.from, first.to).next()?;
    (points[c as usize], points[d as usize]) = (Some([1, 0]), Some([1, 1]));
    // A side of a laid square, and the step outwards from it.
    let mut sides =
        vec![(first.from, first.to, [-1, 0]), (c, d, [1, 0]), (first.from, c, [0, -1]), (first.to, d, [0, 1])];
    let mut crossed = FxHashSet::default();
    while let Some((a, b, out)) = sides.pop() {
        let (at_a, at_b) = (points[a as usize]?, points[b as usize]?);
        let beyond = |point: Point| [point[0] + out[0], point[1] + out[1]];
        let fits = |place: PlaceId, point: Point| points[place as usize].is_none_or(|own| own == beyond(point));
        let square = squares_on(graph, a, b).find(|&(c, d)| fits(c, at_a) && fits(d, at_b));
        if let Some((c, d)) = square.filter(|_| crossed.insert((a.min(b), a.max(b), out))) {
            (points[c as usize], points[d as usize]) = (Some(beyond(at_a)), Some(beyond(at_b)));
            let along = [at_b[0] - at_a[0], at_b[1] - at_a[1]];
            sides.extend([(c, d, out), (b, d, along), (a, c, [-along[0], -along[1]])]);
        }
    }
    fit_in_the_rest(graph, &mut points);
    points.into_iter().collect()
}

/// Gives each remaining place a free point next to all its neighbours that have one, those with least choice first.
fn fit_in_the_rest(graph: &Graph, points: &mut [Option<Point>]) {
    /// With more than so many left over, the maze is not much like a grid.
    const MOST_LEFT: usize = 300;
    let mut taken: FxHashMap<Point, PlaceId> =
        graph.places().filter_map(|place| Some((points[place as usize]?, place))).collect();
    let mut left: Vec<PlaceId> = graph.places().filter(|&place| points[place as usize].is_none()).collect();
    while (1..=MOST_LEFT).contains(&left.len()) {
        let choices = |place: PlaceId| {
            let laid: Vec<Point> = graph.links(place).filter_map(|link| points[link.other as usize]).collect();
            let &[row, column] = laid.first()?;
            let around = [[row - 1, column], [row, column + 1], [row + 1, column], [row, column - 1]].into_iter();
            Some(
                around
                    .filter(|point| {
                        !taken.contains_key(point) && laid.iter().all(|&other| are_neighbours(*point, other))
                    })
                    .collect::<Vec<_>>(),
            )
        };
        let tightest = left
            .iter()
            .enumerate()
            .filter_map(|(index, &place)| Some((index, choices(place)?)))
            .min_by_key(|(_, choices)| choices.len());
        let Some((index, Some(point))) = tightest.map(|(index, choices)| (index, choices.first().copied())) else {
            return;
        };
        let place = left.swap_remove(index);
        points[place as usize] = Some(point);
        taken.insert(point, place);
    }
}

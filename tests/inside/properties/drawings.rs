//! Random planar mazes are drawn with no crossing, as diagrams and as maps.

use maze_core::base::budget::Budget;
use maze_core::base::point::Point;
use maze_core::engine::layout::river::River;
use maze_core::engine::layout::{Layout, Wishes};
use maze_core::model::maze::{Graph, Maze, Passage, PassageList};

use super::cases::Dice;
use super::seeds::seeds;

const WISHES: Wishes = Wishes { spread: 0.4, keeps_positions: true };

/// Triangles that fill the plane: each new place goes into one, and then sides are flipped.
fn triangulation(dice: &mut Dice, places: usize) -> Vec<[usize; 3]> {
    let mut triangles = vec![[0, 1, 2], [0, 2, 1]];
    for new in 3..places {
        let [a, b, c] = triangles.swap_remove(dice.0.below(triangles.len()));
        triangles.extend([[a, b, new], [b, c, new], [c, a, new]]);
    }
    let with_side = |triangles: &[[usize; 3]], from, to| {
        let turn = |own: &[usize; 3]| (0..3).find(|&first| own[first] == from && own[(first + 1) % 3] == to);
        triangles.iter().enumerate().find_map(|(index, own)| Some((index, own[(turn(own)? + 2) % 3])))
    };
    for _ in 0..dice.one_of(&[0, 3 * places]) {
        let one = dice.0.below(triangles.len());
        let [a, b, c] = triangles[one];
        let (other, d) = with_side(&triangles, b, a).unwrap();
        if c != d && with_side(&triangles, c, d).is_none() {
            triangles[one] = [c, a, d];
            triangles[other] = [d, b, c];
        }
    }
    triangles
}

fn maze_of(places: usize, pairs: impl IntoIterator<Item = [usize; 2]>) -> Maze {
    let mut passages = PassageList::default();
    for [from, to] in pairs {
        passages.push(Passage::plain(from as u32, to as u32));
    }
    Maze::numbered(1, Graph::new(places, passages))
}

/// It may be in several pieces, and have parallel passages and loops.
fn planar_maze(dice: &mut Dice, most_places: usize) -> Maze {
    let places = dice.between(3, most_places);
    let sides = triangulation(dice, places).into_iter().flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]);
    let kept = dice.one_of(&[35, 60, 85, 100]);
    let mut pairs = Vec::from_iter(sides.filter(|[a, b]| a < b && dice.0.below(100) < kept));
    for _ in 0..dice.between(0, 4).min(pairs.len()) {
        let [a, b] = dice.one_of(&pairs);
        pairs.push(if dice.one_in(4) { [a, a] } else { [b, a] });
    }
    let shift = dice.0.below(places);
    maze_of(places, pairs.into_iter().map(|pair| pair.map(|place| (place + shift) % places)))
}

fn meet([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    let side = |from: Point, to: Point, point: Point| (to - from).cross(point - from);
    side(a, b, c) * side(a, b, d) < -1e-18 && side(c, d, a) * side(c, d, b) < -1e-18
}

/// Of lines that are each given by points along them.
fn crossings(lines: &[Vec<Point>]) -> usize {
    let pieces = |line: &[Point]| Vec::from_iter(line.windows(2).map(|pair| [pair[0], pair[1]]));
    let pieces = Vec::from_iter(lines.iter().map(|line| pieces(line)));
    let cross = |one: usize, other: usize| pieces[one].iter().any(|&a| pieces[other].iter().any(|&b| meet(a, b)));
    (0..lines.len()).map(|one| (0..one).filter(|&other| cross(one, other)).count()).sum()
}

fn passages_as_drawn(maze: &Maze, layout: &Layout) -> Vec<Vec<Point>> {
    let points = |id| {
        let curve = layout.curve(&maze.graph, id);
        let steps = if curve.is_straight(1e-9) { 1 } else { 23 };
        (0..=steps).map(|step| curve.at(0.001 + 0.998 * f64::from(step) / f64::from(steps))).collect()
    };
    maze.graph.passage_ids().map(points).collect()
}

#[test]
fn a_planar_maze_is_drawn_with_no_crossing() {
    for (seed, random) in seeds(300) {
        let maze = planar_maze(&mut Dice(random), if seed % 100 == 0 { 150 } else { 24 });
        let layout = Layout::of(&maze, WISHES, &Budget::default()).unwrap();
        assert_eq!(crossings(&passages_as_drawn(&maze, &layout)), 0, "seed {seed}");
        for (place, &point) in layout.points.iter().enumerate() {
            for (_, passage) in maze.graph.passages() {
                let ends = [passage.from as usize, passage.to as usize];
                let gap = point.distance_to(ends.map(|end| layout.points[end]));
                assert!(ends.contains(&place) || gap > 0.002, "seed {seed}: {place} is {gap} from {ends:?}");
            }
        }
    }
}

#[test]
fn five_places_that_are_all_joined_do_cross() {
    let maze = maze_of(5, (0..5).flat_map(|a| (0..a).map(move |b| [a, b])));
    let layout = Layout::of(&maze, WISHES, &Budget::default()).unwrap();
    assert_ne!(crossings(&passages_as_drawn(&maze, &layout)), 0);
    assert_eq!(layout.clearance, 0.0);
}

#[test]
fn each_bridge_of_a_map_joins_its_own_two_lands_over_water() {
    for (seed, random) in seeds(80) {
        let maze = planar_maze(&mut Dice(random), if seed % 20 == 0 { 36 } else { 10 });
        let mut layout = Layout::of(&maze, WISHES, &Budget::default()).unwrap();
        let river = River::of(&maze, &mut layout, &Budget::default()).unwrap();
        let holders = |point: Point| {
            Vec::from_iter(maze.graph.places().filter(|&place| river.lands[place as usize].holds(point)))
        };
        for place in maze.graph.places() {
            assert_eq!(holders(layout.points[place as usize]), [place], "seed {seed}");
        }
        for ((_, passage), &[near, far]) in maze.graph.passages().zip(&river.bridges) {
            let along = |from: Point, to: Point| (0..=40).map(move |step| from.towards(to, f64::from(step) / 40.0));
            let [from, to] = [passage.from, passage.to].map(|place| layout.points[place as usize]);
            assert!(along(from, near).all(|point| holders(point) == [passage.from]), "seed {seed}");
            assert!(along(far, to).all(|point| holders(point) == [passage.to]), "seed {seed}");
            assert!(along(near, far).any(|point| river.is_water(point)), "seed {seed}");
            let is_own = |land| land == passage.from || land == passage.to;
            assert!(along(near, far).flat_map(holders).all(is_own), "seed {seed}");
        }
        assert_eq!(crossings(&Vec::from_iter(river.bridges.iter().map(Vec::from))), 0, "seed {seed}");
    }
}

//! The book's methods, and the methods that `solve` has for particular questions.

use super::cases::{self, Dice};
use super::{assert_among, brute, cases as answered_cases};
use maze_core::base::budget::Budget;
use maze_core::base::number::Length;
use maze_core::base::random::Random;
use maze_core::base::sets::{members, set_of};
use maze_core::engine::solve::shortcuts::Shortcut;
use maze_core::engine::solve::{self, hand, tremaux};
use maze_core::engine::{count, simplify};
use maze_core::model::guided::Hand;
use maze_core::model::maze::{Geometry, Graph, Maze, Passage, Walk};
use maze_core::model::query::{Extreme, Kind, Query};
use maze_core::model::spelling::Spelling;

fn maze_of(query: &Query) -> Maze {
    let maze = Maze::numbered(1, Graph::new(query.graph.place_count(), Default::default()));
    Maze {
        graph: query.graph.clone(),
        starts: members(&query.from).collect(),
        goals: members(&query.to).collect(),
        ..maze
    }
}

fn plain_question(maze: &Maze, kind: Kind) -> Query {
    let mut query = Query::new(maze.graph.clone(), kind);
    [query.from, query.to] =
        [&maze.starts, &maze.goals].map(|ends| set_of(maze.graph.place_count(), ends.iter().copied()));
    query
}

fn mazes() -> impl Iterator<Item = (u64, Maze)> {
    (0..4000).map(|seed| (seed, maze_of(&cases::random_query(seed)))).filter(|(_, maze)| !maze.starts.is_empty())
}

#[test]
fn tremaux_walks_nothing_three_times_and_finds_a_goal_if_there_is_a_way() {
    let budget = Budget::default();
    for (seed, mut maze) in mazes().filter(|(_, maze)| !maze.graph.has_one_way()) {
        maze.starts.truncate(1);
        let (mut query, start) = (plain_question(&maze, Kind::Routes), maze.starts[0]);
        let made = tremaux::walk(&maze, start, &query.to, Some(seed).filter(|seed| seed % 2 == 0), &budget).unwrap();
        assert!(brute::canonical(&query, &made.walk).is_some(), "seed {seed}");
        let places: Vec<u32> = made.walk.places(&maze.graph).collect();
        let first_goal = places.iter().position(|&place| query.to[place as usize]);
        assert_eq!(first_goal, made.found.then_some(places.len() - 1), "seed {seed}");
        assert_eq!(made.found, solve::solve(&query, &budget).unwrap().is_some(), "seed {seed}");
        for (id, passage) in maze.graph.passages() {
            let times = made.walk.passages.iter().filter(|&&walked| walked == id).count();
            query.to = set_of(query.to.len(), [passage.from]);
            let is_in_reach = solve::solve(&query, &budget).unwrap().is_some();
            assert!(times <= 2 && (made.found || times == 2 * usize::from(is_in_reach)), "seed {seed}");
        }
    }
}

#[test]
fn either_hand_finds_a_goal_on_the_outer_wall() {
    let (budget, mut solvable) = (Budget::default(), 0);
    for seed in 0..500 {
        let (graph, cells) = cases::holed_grid(&mut Dice(Random::new(seed)), 7);
        let places = maze_core::model::maze::PlaceNames { cells: Some(cells), ..Default::default() };
        let maze = Maze {
            starts: vec![0],
            goals: vec![graph.place_count() as u32 - 1],
            ..Maze::new(graph, places, Geometry::posts(Vec::new()))
        };
        let query = plain_question(&maze, Kind::Routes);
        let has_way = solve::solve(&query, &budget).unwrap().is_some();
        solvable += usize::from(has_way);
        // Facing up at the top left, the left hand is on the outer wall; the right hand is there after turning right.
        for side in [Hand::Left, Hand::Right].into_iter().filter(|&side| side == Hand::Left || maze.graph.degree(0) < 2)
        {
            let made = hand::walk(&maze, 0, &query.to, side, &budget).unwrap();
            assert!(brute::canonical(&query, &made.walk).is_some() && made.found == has_way, "seed {seed}");
        }
    }
    assert!(solvable > 100);
}

#[test]
fn shading_and_reducing_keep_the_number_and_lengths_of_the_routes() {
    let budget = Budget::default();
    let lengths = |maze: &Maze| {
        let mut lengths: Vec<Length> =
            brute::all(&plain_question(maze, Kind::Routes))?.iter().map(|walk| walk.length(&maze.graph)).collect();
        lengths.sort();
        Some(lengths)
    };
    for (seed, maze) in mazes() {
        let Some(expected) = lengths(&maze) else { continue };
        let shaded = simplify::shade(&maze, &simplify::unshaded(&maze, &budget).unwrap(), &budget).unwrap();
        let plan = simplify::reduce(&maze, &budget).unwrap();
        assert_eq!((lengths(&shaded), lengths(&plan)), (Some(expected.clone()), Some(expected)), "seed {seed}");
        let is_end = |place: &u32| shaded.starts.contains(place) || shaded.goals.contains(place);
        assert!(shaded.graph.places().all(|place| is_end(&place) || shaded.graph.degree(place) >= 2), "seed {seed}");
    }
}

/// The least length of a walk that makes every stop, by relaxing every state of place and stops made until none
/// improves.
fn least_walk(query: &Query) -> Option<Length> {
    let bit = |set: &fixedbitset::FixedBitSet, member: u32, first: usize| {
        members(set).position(|other| other == member).map_or(0, |index| 1usize << (first + index))
    };
    let (via, over) = (query.via.count_ones(..), query.over.count_ones(..));
    let mut least = vec![vec![Length::ENDLESS; query.graph.place_count()]; 1 << (via + over)];
    let mut pending: std::collections::VecDeque<_> =
        members(&query.from).map(|start| (bit(&query.via, start, 0), start, Length::ZERO)).collect();
    while let Some((made, place, length)) = pending.pop_front() {
        if length < least[made][place as usize] {
            least[made][place as usize] = length;
            pending.extend(query.graph.exits(place).map(|link| {
                (
                    made | bit(&query.via, link.other, 0) | bit(&query.over, link.passage, via),
                    link.other,
                    length + query.graph.length(link.passage),
                )
            }));
        }
    }
    members(&query.to)
        .map(|goal| least[least.len() - 1][goal as usize])
        .min()
        .filter(|&length| length != Length::ENDLESS)
}

#[test]
fn the_postman_and_the_salesman_agree_with_brute_force() {
    let (budget, mut found) = (Budget::default(), [0; 2]);
    for (seed, maze) in mazes().filter(|(_, maze)| maze.graph.passage_count() <= 10 && maze.graph.place_count() <= 9) {
        let (mut query, dice) = (plain_question(&maze, Kind::Walks), &mut Dice(Random::new(seed)));
        let is_postman = seed % 2 == 0;
        query.over = set_of(query.over.len(), maze.graph.passage_ids().filter(|_| is_postman || dice.one_in(5)));
        query.via = set_of(
            query.via.len(),
            maze.graph.places().filter(|_| dice.one_in(if is_postman { 9 } else { 1 + seed as usize % 3 })),
        );
        let walk = solve::solve(&query, &budget).unwrap();
        assert_eq!(walk.as_ref().map(|walk| walk.length(&maze.graph)), least_walk(&query), "seed {seed}: {query:?}");
        assert!(walk.iter().all(|walk| brute::fits(&query, walk)), "seed {seed}: {query:?}");
        found[usize::from(is_postman)] += usize::from(walk.is_some());
    }
    assert!(found.iter().all(|&found| found > 300), "{found:?}");
}

/// The planner would leave these small ones to the sweep.
#[test]
fn branch_and_bound_finds_the_shortest_tour() {
    let (budget, mut found) = (Budget::default(), 0);
    for seed in 0..400 {
        let dice = &mut Dice(Random::new(seed));
        let places = dice.between(3, 7) as u32;
        let pairs: Vec<(u32, u32)> =
            (0..places).flat_map(|a| (0..places).map(move |b| (a, b))).filter(|_| dice.one_in(2)).collect();
        let passages = pairs.into_iter().map(|(from, to)| Passage {
            from,
            to,
            one_way: dice.one_in(3),
            length: Length::ONE.times(dice.between(0, 20) as u64),
        });
        let maze = Maze {
            starts: vec![0, 1],
            goals: vec![1, 2],
            ..Maze::numbered(1, Graph::new(places as usize, passages.collect()))
        };
        let mut query = if seed % 2 == 0 {
            plain_question(&maze, Kind::Routes)
        } else {
            Query::new(maze.graph.clone(), Kind::Cycles)
        };
        query.extreme = Some(Extreme::Shortest);
        query.via.insert_range(..);
        let Some(all) = brute::all(&query) else { continue };
        let (best, tour) = (brute::extreme(&query, all), Vec::from_iter(solve::stops::tour(&query, &budget).unwrap()));
        assert_eq!(tour.is_empty(), best.is_empty(), "seed {seed}");
        assert_among(&query, &tour, &best, &format!("seed {seed}"));
        found += tour.len();
    }
    assert!(found > 100);
}

#[test]
fn the_random_cases_reach_every_shortcut() {
    let mut shortcuts: Vec<String> = Vec::new();
    for (_, mut query, _) in answered_cases() {
        query.extreme.get_or_insert(Extreme::Shortest);
        shortcuts.extend(Shortcut::for_question(&query).map(|shortcut| format!("{shortcut:?}")));
    }
    shortcuts.sort();
    shortcuts.dedup();
    assert_eq!(
        shortcuts,
        ["Euler", "FewStops", "LongestRoute", "LongestTrail", "Postman", "ShortestTour", "Stops", "Tour", "Tree"]
    );
}

#[test]
fn spelling_keeps_the_walks_that_read_as_the_word() {
    let (budget, mut spelt) = (Budget::default(), 0);
    for (seed, mut query, all) in answered_cases().filter(|(_, query, _)| query.kind != Kind::Cycles) {
        let (mut maze, dice) = (maze_of(&query), &mut Dice(Random::new(seed)));
        let letters: Vec<char> = maze.graph.places().map(|_| if dice.one_in(3) { 'a' } else { 'b' }).collect();
        maze.graph.places().for_each(|place| {
            maze.labels.entry(letters[place as usize].to_uppercase().collect()).or_default().push(place)
        });
        let read = |walk: &Walk| walk.places(&maze.graph).map(|place| letters[place as usize]).collect::<Vec<char>>();
        let word = all.get(dice.between(0, all.len())).map_or(vec!['b', 'a', 'b'], read);
        let fitting = brute::extreme(&query, all.into_iter().filter(|walk| read(walk) == word).collect());
        query.spell(Spelling::new(&word, &maze, &budget).unwrap());
        let context = format!("seed {seed}: {query:?}");
        assert_eq!(count::count(&query, None, &budget), Ok(fitting.len().into()), "{context}");
        let (listed, solved) = (
            solve::list(&query, 5, &query.graph, &budget).unwrap(),
            Vec::from_iter(solve::solve(&query, &budget).unwrap()),
        );
        assert_eq!((listed.len(), solved.len()), (fitting.len().min(5), fitting.len().min(1)), "{context}");
        [listed, solved].iter().for_each(|walks| assert_among(&query, walks, &fitting, &context));
        spelt += usize::from(!fitting.is_empty());
    }
    assert!(spelt > 500);
}

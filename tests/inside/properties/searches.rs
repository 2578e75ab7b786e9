//! Searches of random small puzzles, against the distances that plain relaxation finds, and against the same maze.

use maze_core::base::budget::{Allowance, Budget, Halt};
use maze_core::base::number::Length;
use maze_core::engine::positions::{self, Aim, Breach, Found, Metric, Moves, Promises, Space, Store, Task};
use maze_core::model::maze::positions::hash_of;
use maze_lang::Session;

use super::cases::Dice;
use super::seeds::seeds;

/// Further than any goal that can be reached.
const FAR: usize = 1000;

/// Its positions are numbers.
#[derive(Debug)]
struct Puzzle {
    /// Each is from, to and length.
    moves: Vec<[usize; 3]>,
    starts: Vec<usize>,
    goals: Vec<usize>,
    estimates: Vec<usize>,
    likenesses: Vec<usize>,
    has_lengths: bool,
    promises: Promises,
}

impl Puzzle {
    /// Its promises are true.
    fn random(dice: &mut Dice) -> Puzzle {
        let size = dice.between(2, 14);
        let (has_lengths, reversible) = (dice.one_in(2), dice.one_in(3));
        let mut moves = Vec::new();
        for _ in 0..dice.between(size - 1, if reversible { size + 3 } else { 3 * size }) {
            let [from, to] = [(); 2].map(|()| dice.0.below(size));
            let length = if has_lengths { dice.one_of(&[0, 1, 1, 2, 3, 5]) } else { 1 };
            moves.extend((from != to).then_some([from, to, length]));
            moves.extend((from != to && reversible).then_some([to, from, length]));
        }
        let mut some = |most| Vec::from_iter((0..dice.between(1, most)).map(|_| dice.0.below(size)));
        let (starts, goals) = (some(2), some(if reversible { 1 } else { 2 }));
        let promises = Promises { estimate: dice.one_in(2), alike: dice.one_in(3), reversible };
        let mut puzzle =
            Puzzle { moves, starts, goals, estimates: vec![0; size], likenesses: Vec::new(), has_lengths, promises };
        // With more moves, the distances are a true estimate, and an uneven one.
        let shortcuts = (0..dice.between(0, 3)).map(|_| [dice.0.below(size), dice.0.below(size), dice.between(0, 2)]);
        let easier = Vec::from_iter(puzzle.moves.iter().copied().chain(shortcuts));
        puzzle.estimates = puzzle.distances(&easier, &puzzle.goals, [1, 0]);
        puzzle.likenesses = puzzle.to_goal().into_iter().map(|far| 2 * far + usize::from(dice.one_in(4))).collect();
        puzzle
    }

    /// `along` says which end of a move is nearer the roots, and which is further.
    fn distances(&self, moves: &[[usize; 3]], roots: &[usize], along: [usize; 2]) -> Vec<usize> {
        let mut distances = vec![FAR; self.estimates.len()];
        roots.iter().for_each(|&root| distances[root] = 0);
        for made in std::iter::repeat_n(moves, distances.len()).flatten() {
            distances[made[along[1]]] = distances[made[along[1]]].min(distances[made[along[0]]] + made[2]);
        }
        distances
    }

    fn to_goal(&self) -> Vec<usize> {
        self.distances(&self.moves, &self.goals, [1, 0])
    }

    fn best(&self, moves: &[[usize; 3]]) -> usize {
        let to_goal = self.distances(moves, &self.goals, [1, 0]);
        self.starts.iter().map(|&start| to_goal[start]).min().unwrap()
    }

    /// One of its promises may then be false.
    fn spoil(&mut self, dice: &mut Dice) {
        let place = dice.0.below(self.estimates.len());
        match dice.between(0, 2) {
            0 => self.estimates[place] += dice.between(1, 9),
            1 => self.likenesses[place] = dice.one_of(&self.likenesses),
            _ => self.moves.push([place, (place + 1) % self.estimates.len(), 1]),
        }
    }

    /// With a `tail`, a corridor from the first start makes it too large to be unfolded at once.
    fn script(&self, has_promises: bool, tail: usize) -> String {
        let (first, length) =
            (self.starts[0], |it| if self.has_lengths { format!(" length {it}") } else { String::new() });
        let mut lines = vec![format!("start n in {:?}\nif n >= 100 {{", self.starts)];
        lines.push(format!(
            "move n = n + 1 if n < 100 + {tail}; move n = n - 1 if n > 100; move n = {first} if n == 100"
        ));
        lines.push(format!("}} else {{\nmove n = 100 if n == {first} and {tail} > 0"));
        lines.extend(self.moves.iter().map(|&[from, to, own]| format!("move n = {to}{} if n == {from}", length(own))));
        let Promises { estimate, alike, reversible } = if has_promises { self.promises } else { Promises::default() };
        lines.push(match reversible {
            true => format!("}}\ngoal n = {}", self.goals[0]),
            false => format!("}}\ngoal if n in {:?}", self.goals),
        });
        let estimates = &self.estimates;
        lines.extend(
            estimate.then(|| format!("let far = {estimates:?}[1 + (n if n < 100 else {first})]; estimate far")),
        );
        lines.extend(alike.then(|| format!("alike {:?}[n + 1] if n < 100 else -n", self.likenesses)));
        lines.extend(reversible.then(|| "reversible".into()));
        format!("puzzle p {{\n{}\n}}\n", lines.join("\n"))
    }
}

#[derive(Debug)]
enum Failure {
    Breach,
    Halt(#[expect(dead_code, reason = "it is shown")] Halt),
}

impl From<Halt> for Failure {
    fn from(halt: Halt) -> Failure {
        Failure::Halt(halt)
    }
}

fn length(units: usize) -> Length {
    Length::ONE.times(units as u64)
}

impl Puzzle {
    fn add_moves(&self, place: u32, position: &[u8], moves: &mut Moves) {
        for &[_, to, own] in self.moves.iter().filter(|made| made[0] == usize::from(position[0])) {
            moves.begin_next().push(to as u8);
            moves.finish_next(place, hash_of(&[to as u8]), length(own), &[]);
        }
        moves.goals.extend(self.goals.contains(&position[0].into()).then_some(place));
    }
}

impl Space for &Puzzle {
    type Error = Failure;

    fn expand(
        &mut self,
        store: &mut Store,
        places: &[u32],
        take: &mut impl FnMut(&mut Store, &Moves) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut moves = Moves::default();
        places.iter().for_each(|&place| self.add_moves(place, &store.position(place), &mut moves));
        take(store, &moves)
    }

    fn moves(&mut self, position: &[u8], moves: &mut Moves) -> Result<(), Failure> {
        moves.clear();
        self.add_moves(0, position, moves);
        Ok(())
    }

    fn estimate(&mut self, position: &[u8]) -> Result<Length, Failure> {
        Ok(length(self.estimates[usize::from(position[0])]))
    }

    fn likeness(&mut self, position: &[u8], likeness: &mut Vec<u8>) -> Result<(), Failure> {
        *likeness = self.likenesses[usize::from(position[0])].to_le_bytes().into();
        Ok(())
    }

    fn refusal(&self, _: Breach) -> Failure {
        Failure::Breach
    }

    fn explained(&mut self, failure: Failure, _: &Store) -> Failure {
        failure
    }
}

fn store_of(numbers: &[usize]) -> Store {
    let mut store = Store::default();
    numbers.iter().for_each(|&number| _ = store.insert(&[number as u8], &Budget::default()).unwrap());
    store
}

#[test]
fn each_search_keeps_a_best_way_or_all_of_them() {
    for (seed, random) in seeds(6000) {
        let dice = &mut Dice(random);
        let puzzle = Puzzle::random(dice);
        let aim = dice.one_of(&[Aim::AnyWay, Aim::OneBestWay, Aim::BestWays]);
        let Promises { estimate, alike, reversible } = puzzle.promises;
        let promises = match reversible {
            true => Promises { reversible, ..Promises::default() },
            false => Promises { estimate, alike: alike && aim != Aim::BestWays, reversible },
        };
        let most = if dice.one_in(3) { dice.between(0, 6) } else { FAR - 1 };
        let goals = store_of(&puzzle.goals);
        let task = Task {
            starts: &store_of(&puzzle.starts),
            targets: reversible.then_some(&goals),
            avoided: &Store::default(),
            metric: if puzzle.has_lengths { Metric::Lengths } else { Metric::Steps },
            most: if most == FAR - 1 { Length::ENDLESS } else { length(most) },
            promises,
        };
        // With so little memory, an estimate is followed by iterative deepening.
        let budget = Budget::new(Allowance { max_memory: dice.one_in(2).then_some(1), ..Allowance::default() });
        let best = puzzle.best(&puzzle.moves);
        let context = format!("seed {seed}: {puzzle:?}");
        let (kept, has_all) = match positions::nearest(&mut &puzzle, &task, aim, &budget).expect(&context) {
            Found::Ways { positions, has_all } => (positions, has_all),
            none => {
                assert!(best > most && (best == FAR || matches!(none, Found::TooFar)), "{context}");
                continue;
            }
        };
        let is_kept = |number: usize| kept.find(&[number as u8]).is_some();
        let within = Vec::from_iter(puzzle.moves.iter().copied().filter(|made| is_kept(made[0]) && is_kept(made[1])));
        let found = puzzle.best(&within);
        assert!(found <= most && (found == best || aim == Aim::AnyWay), "{context}");
        assert!(has_all || aim != Aim::BestWays, "{context}");
        let (before, after) = (puzzle.distances(&puzzle.moves, &puzzle.starts, [0, 1]), puzzle.to_goal());
        assert!(!has_all || (0..before.len()).all(|it| before[it] + after[it] > best || is_kept(it)), "{context}");
    }
}

/// A question whose answer is the same for all the best ways.
fn random_question(dice: &mut Dice, puzzle: &Puzzle) -> String {
    let reach = puzzle.distances(&puzzle.moves, &puzzle.starts, [0, 1]);
    let places = Vec::from_iter((0..reach.len()).filter(|&place| reach[place] < FAR));
    let mut clauses = String::new();
    for word in ["from", "to", "via", "avoiding"] {
        if dice.one_in(4) {
            clauses += &format!(" {word} (n: {})", dice.one_of(&places));
        } else if word == "to" && dice.one_in(8) {
            clauses += dice.one_of(&[" to any", " to goal", " to start"]);
        }
    }
    for word in ["steps <=", "steps <=", "length <=", "steps >=", "length =="] {
        if dice.one_in(6) {
            clauses += &format!(" {word} {}", dice.between(0, 6));
        }
    }
    let kind = dice.one_of(&["routes", "routes", "trails", "walks"]);
    match dice.between(0, 4) {
        0 => format!("(solve any {kind} in p{clauses}).found"),
        1 => format!("count shortest {} in p{clauses}", kind.replace("walks", "routes")),
        2 => format!("count {kind} in p{clauses} steps <= {}", dice.between(0, 5)),
        _ => format!("let way = solve {kind} in p{clauses}; way.length if way.found else -1"),
    }
}

#[test]
fn a_question_has_the_answer_that_the_whole_puzzle_gives_or_names_a_broken_promise() {
    let (mut broken, mut all) = (0, 0);
    for (seed, random) in seeds(1200) {
        let dice = &mut Dice(random);
        let mut puzzle = Puzzle::random(dice);
        let is_spoilt = dice.one_in(3);
        if is_spoilt {
            puzzle.spoil(dice);
        }
        let question = random_question(dice, &puzzle);
        let tail = if dice.one_in(4) { 0 } else { 10_100 };
        let answer = |script: String| Session::new().run("", &script).map(|answers| answers[0].to_string());
        let expected =
            answer(format!("{}let whole = p.places; {question}", puzzle.script(false, tail.min(50)))).unwrap();
        let script = puzzle.script(true, tail) + &question;
        match answer(script.clone()) {
            Err(errors) if is_spoilt && errors[0].code() == "maze::broken_promise" => broken += 1,
            found => assert_eq!(found.as_ref().ok(), Some(&expected), "seed {seed}: {script}\n{found:?}"),
        }
        let passes_check = || Session::new().check("", &script).iter().all(|found| !found.is_error());
        assert!(is_spoilt || tail > 0 || passes_check(), "{script}");
        all += 1;
    }
    assert!(50 * broken > all, "only {broken} of {all} promises were found to be broken");
}

#[test]
fn a_store_gives_back_what_it_has_coded() {
    const COUNT: u32 = 1_100_000;
    let budget = Budget::default();
    // Some blocks have rows of two lengths, and stay plain.
    let position = |number: u32| {
        let mixed = number.wrapping_mul(2_654_435_761).to_le_bytes();
        [&[7, (number % 3) as u8], &mixed[..], &[9][..usize::from(number % 10_000 == 5)]].concat()
    };
    let mut store = Store::default();
    (0..COUNT).for_each(|number| assert_eq!(store.insert(&position(number), &budget), Ok(number)));
    for number in (0..COUNT).filter(|number| *number < 60_000 || number % 97 == 0) {
        assert_eq!((store.position(number), store.find(&position(number))), (position(number), Some(number)));
        assert_eq!(store.find(&position(number + COUNT)), None);
    }
}

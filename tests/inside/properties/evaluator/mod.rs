//! The resolver, the compiler and the machine give just what a plain evaluator gives, on random programs.

mod oracle;
mod programs;
mod tree;

use maze_lang::Session;

use super::cases::Dice;
use super::seeds::seeds;
use oracle::{Failure, State};
use programs::Inside;
use tree::{Name, Statement, Value, joined};

/// Compares what a script prints, or that it fails, with what is `expected`. True if it ran to its end.
#[track_caller]
fn agrees(script: &str, expected: Result<Vec<String>, Failure>) -> bool {
    if expected == Err(Failure::TooLarge) {
        return false;
    }
    let run = Session::new().run("", script);
    let printed = run.as_ref().map(|answers| Vec::from_iter(answers.iter().map(ToString::to_string)));
    assert_eq!(printed.or(Err(Failure::Mistake)), expected, "{script}\n{:?}", run.as_ref().err());
    // A check finds a mistake in a script that asks no question, and finds none where there is none.
    let found = Session::new().check("", script);
    assert_eq!(found.iter().any(|found| found.is_error()), expected.is_err(), "{script}\n{found:?}");
    expected.is_ok()
}

#[test]
fn statements_and_functions_mean_what_they_say() {
    let mut finished = 0;
    let mut all = 0;
    for (_, random) in seeds(1500) {
        let dice = &mut Dice(random);
        let mut lines = programs::opening(dice);
        for _ in 0..2 {
            lines.extend(programs::block(Inside { depth: 3, ..Inside::default() }, dice));
        }
        let mut state = State::default();
        let outcome = state.run(&lines);
        let (names, values): (Vec<Name>, Vec<Value>) = state.variables.into_iter().take(7).unzip();
        let script = format!("{}\nprint [{}]", joined(&lines, "\n"), names.join(", "));
        finished += usize::from(agrees(&script, outcome.map(|()| vec![Value::List(values).to_string()])));
        all += 1;
    }
    assert!(2 * finished > all, "only {finished} of {all} scripts ran to their end");
}

const CHANGING: [Name; 5] = ["n", "word", "here", "xs", "rows"];

/// The positions in the order of finding; and then how many moves and goals there are.
fn unfolded<'p>(opening: &'p [Statement], rules: &'p [Statement]) -> Result<Vec<String>, Failure> {
    let mut outer = State::default();
    outer.run(opening)?;
    let position = |variables: &[(Name, Value)]| {
        Vec::from_iter(variables.iter().filter(|(name, _)| CHANGING.contains(name)).cloned())
    };
    let mut found = vec![position(&outer.variables)];
    let mut moves = 0;
    let mut goals = 0;
    let mut done = 0;
    while let Some(here) = found.get(done).cloned() {
        if found.len() > 300 {
            return Err(Failure::TooLarge);
        }
        let mut state = outer.clone();
        state.variables.retain(|(name, _)| !CHANGING.contains(name));
        state.variables.extend(here.clone());
        state.run(rules)?;
        for there in state.moves.iter().map(|after| position(after)).filter(|there| *there != here) {
            moves += 1;
            if !found.contains(&there) {
                found.push(there);
            }
        }
        goals += usize::from(state.is_goal);
        done += 1;
    }
    let name = |position: &Vec<(Name, Value)>| {
        format!("({})", Vec::from_iter(position.iter().map(|(name, value)| format!("{name}: {value}"))).join(", "))
    };
    Ok(found.iter().map(name).chain([format!("{moves} {goals}")]).collect())
}

#[test]
fn a_puzzle_has_the_positions_that_its_rules_lead_to() {
    let mut finished = 0;
    let mut all = 0;
    for (_, random) in seeds(600) {
        let dice = &mut Dice(random);
        let opening = programs::opening(dice);
        let rules = programs::block(Inside { depth: 2, is_puzzle: true, ..Inside::default() }, dice);
        let script = format!(
            "{}\npuzzle p {{\nstart {}\n{}\n}}\nfor at in p.places {{ print at }}\nprint len(p.passages), len(p.goals)",
            joined(&opening, "\n"),
            CHANGING.map(|name| format!("{name} = {name}")).join(", "),
            joined(&rules, "\n"),
        );
        finished += usize::from(agrees(&script, unfolded(&opening, &rules)));
        all += 1;
    }
    assert!(2 * finished > all, "only {finished} of {all} puzzles were unfolded");
}

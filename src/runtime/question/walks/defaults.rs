//! What a question means: its defaults, and whether it can have an answer.

use super::table::kind_objects;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::help::{Help, option};
use crate::base::sets::set_of;
use crate::model::clauses::{Listed, OwnQuestion};
use crate::model::maze::Maze;
use crate::model::query::{Extreme, Kind};
use crate::runtime::question::bad_question;
use crate::runtime::warnings::{could_be_clues, for_clues};

/// Refuses what does not go with the kind, once that is known.
pub(super) fn check_kind(OwnQuestion { kind, clauses, .. }: &OwnQuestion, maze: &Maze) -> Result<(), Diagnostic> {
    let has_rules = !maze.rules.is_empty() || !clauses.rules.is_empty();
    if clauses.guide.is_some() && maze.has_rules() {
        return Err(bad_question("a walk from inside cannot heed rules, and this maze has some", "leave out `by`"));
    }
    if clauses.joining.is_some() && clauses.spelling.is_some() {
        return Err(bad_question("several routes spell no one word", "leave out `spelling`, or ask about one route"));
    }
    let words = [
        ("from", clauses.from.is_some()),
        ("to", clauses.to.is_some()),
        ("spelling", clauses.spelling.is_some()),
        ("joining", clauses.joining.is_some()),
        ("turns", clauses.asks_about_turns()),
        ("where", has_rules),
    ];
    let objection = words.into_iter().find_map(|(word, is_given)| kind_objects(*kind, word).filter(|_| is_given));
    objection.map_or(Ok(()), |(message, help)| Err(bad_question(message, help)))
}

pub(super) fn fill_in_defaults(
    OwnQuestion { kind, clauses, .. }: &mut OwnQuestion,
    maze: &Maze,
) -> Result<(), Diagnostic> {
    if clauses.joining.is_some() || !kind.has_ends() {
        return Ok(());
    }
    if clauses.spelling.is_some() {
        clauses.from.get_or_insert(Listed::EVERYTHING);
        clauses.to.get_or_insert(Listed::EVERYTHING);
    }
    let is_puzzle = maze.positions().is_some();
    let covers_all = clauses.via.everything || clauses.over.everything;
    for (given, ends) in [(&mut clauses.from, &maze.starts), (&mut clauses.to, &maze.goals)] {
        if given.is_none() && (covers_all || !ends.is_empty() || is_puzzle) {
            *given = Some(Listed { named: ends.clone(), everything: ends.is_empty() && covers_all });
        }
    }
    if clauses.from.is_some() && clauses.to.is_some() {
        return Ok(());
    }
    let [first, last] = super::describe::likely_ends(maze);
    let (lacking, clause, line) = match (&clauses.from, &clauses.to) {
        (None, Some(_)) => ("start", format!("from {first}"), "`start`"),
        (Some(_), _) => ("goal", format!("to {last}"), "`goal`"),
        (None, None) => ("start or goal", format!("from {first} to {last}"), "`start` and `goal`"),
    };
    if maze.graph.place_count() == 0 {
        return Err(Diagnostic::new(Code::NoEnd, "this maze has no places")
            .with_help(r#"between braces, `#` starts a comment; a drawn maze is `maze NAME = picture """…"""`"#));
    }
    let usual = format!("add words such as `{clause}` to the question (`any` is any place), or {line} to the maze");
    let help = Help::from(other_cause(maze).unwrap_or_default()) + usual + about_the_file(maze);
    Err(Diagnostic::new(Code::NoEnd, format!("this maze has no {lacking}")).with_help(help))
}

/// What the help for a missing end begins with, if the maze was probably meant otherwise.
fn other_cause(maze: &Maze) -> Option<String> {
    if let Some(letter) = super::describe::likely_wall(maze) {
        return Some(format!("if `{letter}` is wall, write `#` for it; if not, "));
    }
    if maze.cells().is_some() && super::lookup::labelled_pairs(maze).is_ok_and(|pairs| pairs.len() > 1) {
        return Some("for a Numberlink, add `joining all via all` to the question; otherwise, ".into());
    }
    let has_both_letters = ["S", "G"].iter().all(|letter| maze.labels.get(letter).is_some());
    (maze.has_walls() && has_both_letters)
        .then(|| "`S` and `G` are the ends only where no other letter is written; ".into())
}

/// What the help for a missing end goes on to say of the maze's file.
fn about_the_file(maze: &Maze) -> Help {
    match &maze.origin {
        Some(origin) if origin.format == "dimacs" && !maze.graph.has_one_way() => {
            "\nto count the routes between each pair of places once, halve the count `from any to any steps > 0`".into()
        }
        Some(origin) if origin.scan.is_some() => {
            Help::from(format!("\nit was {}\nsaving the maze as a PNG shows that; ", origin.how))
                + (option("threshold", 100) + " leaves out faint lines, ")
                + (option("wall", "white") + " takes the light ones, and ")
                + (option("wall", "black") + " the dark ones")
        }
        Some(_) if could_be_clues(maze) => Help::from("\n") + for_clues(),
        _ => Help::default(),
    }
}

pub(super) fn check_finite(wants_one: bool, asked: &OwnQuestion, maze: &Maze) -> Result<(), Diagnostic> {
    let &OwnQuestion { kind, extreme, ref clauses, .. } = asked;
    let wants_one = wants_one || extreme == Some(Extreme::Shortest);
    if kind != Kind::Walks || wants_one || clauses.spelling.is_some() || clauses.steps.max != u64::MAX {
        return Ok(());
    }
    let infinite = |message: &str| {
        Diagnostic::new(Code::Infinite, message)
            .with_help("add a bound such as `steps <= 10`, or ask for the `shortest`, or for `trails`")
    };
    if clauses.length.max == crate::base::number::Length::ENDLESS {
        return Err(infinite("walks can go round for ever, so they need an upper bound"));
    }
    let graph = &maze.graph;
    let places = set_of(graph.place_count(), clauses.avoided_places.clone());
    let passages = set_of(graph.passage_slots(), clauses.avoided_passages.clone());
    let mut usable = graph
        .passages()
        .filter(|(id, each)| !passages[*id as usize] && !places[each.from as usize] && !places[each.to as usize]);
    if graph.has_zero_length() && usable.any(|(_, passage)| passage.length.0 == 0) {
        return Err(infinite("a passage has length 0, so a bound on `length` does not bound the walks"));
    }
    Ok(())
}

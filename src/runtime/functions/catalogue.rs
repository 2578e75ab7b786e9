//! Every built-in function, with its parameters. `docs/words.md` has a section for each.

use std::cmp::Ordering;

use super::parameter::Takes::{
    Board, Boolean, File, FileOrBoard, Items, Key, List, Maze, Number, Place, Sized, Text, Various,
};
use super::parameter::{Literal, Parameter, Takes, named, needed, optional, rest};
use super::shortcuts::{self, Shortcut};
use super::{
    Apply, Arguments, Function, boards, booklets, lists, making, mazes, numbers, pencil, seatings, styling, texts,
};
use crate::base::budget::Meter;
use crate::engine::generators;
use crate::engine::making::METHODS;
use crate::formats::{OPTIONS, Setter};
use crate::model::maze::shape::Tiling;
use crate::model::maze::style::Look;
use crate::runtime::value::Value;
use crate::runtime::value::booklet::PAPERS;
use crate::runtime::{Outcome, World, library, load, unknowns};

const fn pure(
    name: &'static str,
    parameters: &'static [Parameter],
    apply: fn(&Arguments, &mut Meter) -> Outcome<Value>,
) -> Function {
    Function { name, parameters, gives_maze: false, is_for_print: false, apply: Apply::Pure(apply), shortcut: None }
}

const fn in_world(
    name: &'static str,
    parameters: &'static [Parameter],
    apply: fn(&mut World, &Arguments) -> Outcome<Value>,
) -> Function {
    Function { name, parameters, gives_maze: false, is_for_print: false, apply: Apply::InWorld(apply), shortcut: None }
}

impl Function {
    const fn of_maze(self) -> Function {
        Function { gives_maze: true, ..self }
    }

    const fn for_print(self) -> Function {
        Function { is_for_print: true, ..self }
    }

    const fn or_sooner(self, shortcut: Shortcut) -> Function {
        Function { shortcut: Some(shortcut), ..self }
    }
}

const X: Parameter = needed("x", Number);
const N: Parameter = needed("n", Number);
const TEXT: Parameter = needed("text", Text);
const LIST: Parameter = needed("list", List);
const ITEMS: Parameter = needed("list", Items);
const MAZE: Parameter = needed("maze", Maze);
const SHAPE: Parameter = needed("shape", Maze);
const PLACE: Parameter = needed("place", Place);
const ROWS: Parameter = needed("rows", Number);
const COLUMNS: Parameter = needed("columns", Number);
const SEPARATOR: Parameter = needed("separator", Text);
const CLUES: Parameter = needed("clues", Various);
const BY: Parameter = named("by", Key);
const SEED: Parameter = named("seed", Number).or(Literal::Number(1));
const LOOPS: Parameter = named("loops", Number).or(Literal::Number(0));
const TITLE: Parameter = named("title", Text);
const FONT: Parameter = named("font", File);

const CANDIDATES: &[Parameter] = &[needed("a", Various), optional("b", Various), rest(Various), BY];
const SOUGHT: &[Parameter] = &[needed("list", Various), needed("item", Various)];
const TEXT_FILE: &[Parameter] = &[needed("file", File), named("encoding", Text), named("sheet", Text)];

const CARVE: &[Parameter] = &[
    SHAPE,
    SEED,
    named("method", Takes::OneOf { what: "method", names: || METHODS.map(|method| method.name).into() })
        .or(Literal::Text(METHODS[0].name)),
    LOOPS,
    named("braid", Number).or(Literal::Number(0)),
    named("weave", Number).or(Literal::Number(0)),
    named("through", Various),
    named("ends", Takes::OneOf { what: "choice of ends", names: || vec!["farthest", "furthest"] }),
];

const COMPOSE: &[Parameter] = &[
    needed("kind", Takes::OneOf { what: "kind of puzzle", names: || library::KINDS.map(|kind| kind.name).into() }),
    ROWS,
    COLUMNS,
    SEED,
    named("level", Number),
];

const STYLED: &[Parameter] = &[
    needed("maze", Various),
    TITLE,
    named("caption", Text),
    named("look", Takes::OneOf { what: "look", names: || Look::ALL.map(Look::name).into() }),
    named("width", Number),
    named("wall", Number),
    named("colour", Text),
    FONT,
];

const BOOKLET: &[Parameter] = &[
    needed("items", Various),
    TITLE,
    named("names", List),
    named("per_page", Number).or(Literal::Number(1)),
    named("answers", Boolean).or(Literal::Boolean(true)),
    named("answers_per_page", Number),
    named("paper", Text).or(Literal::Text(PAPERS[0].0)),
    named("margin", Various),
    named("gutter", Various),
    named("bleed", Various),
    named("ink", Takes::OneOf { what: "ink", names: || booklets::INKS.into() }).or(Literal::Text(booklets::INKS[0])),
    named("footer", Text),
    FONT,
];

/// The readers of files declare their own options.
const LOAD: [Parameter; 1 + OPTIONS.len()] = {
    let mut parameters = [needed("file", File); 1 + OPTIONS.len()];
    let mut index = 0;
    while index < OPTIONS.len() {
        let takes = match OPTIONS[index].setter {
            Setter::Text(_) => Text,
            Setter::Truth(_) => Boolean,
            Setter::Number(_) => Number,
        };
        parameters[1 + index] = named(OPTIONS[index].name, takes);
        index += 1;
    }
    parameters
};

pub(super) static FUNCTIONS: &[Function] = &[
    pure("abs", &[X], numbers::abs).or_sooner(shortcuts::abs),
    pure("floor", &[X], numbers::floor),
    pure("round", &[X, optional("decimals", Number).or(Literal::Number(0))], numbers::round),
    pure("min", CANDIDATES, |given, meter| lists::extreme(given, Ordering::Less, meter))
        .or_sooner(|call| shortcuts::of_two(call, i64::min)),
    pure("max", CANDIDATES, |given, meter| lists::extreme(given, Ordering::Greater, meter))
        .or_sooner(|call| shortcuts::of_two(call, i64::max)),
    pure("sum", &[LIST], numbers::sum),
    pure("gcd", &[needed("a", Number), needed("b", Number)], numbers::gcd),
    pure("binomial", &[N, needed("k", Number)], numbers::choose),
    pure("digits", &[N], numbers::digits),
    pure("crt", &[needed("remainders", List), needed("moduli", List)], numbers::crt),
    pure("number", &[TEXT], numbers::number).or_sooner(shortcuts::number),
    // Lists
    pure("len", &[needed("list", Sized)], lists::len).or_sooner(shortcuts::len),
    pure("find", SOUGHT, lists::find).or_sooner(shortcuts::find),
    pure("find_all", SOUGHT, lists::find_all).or_sooner(shortcuts::find_all),
    pure("sorted", &[ITEMS, BY], lists::sorted),
    pure("set", &[ITEMS], lists::set),
    pure("reversed", &[ITEMS], lists::reversed),
    pure("shuffled", &[ITEMS, SEED], lists::shuffled),
    pure("subsets", &[ITEMS, needed("size", Various)], lists::subsets),
    pure("any", &[LIST], |given, meter| lists::truth_of(given, true, meter)),
    pure("all", &[LIST], |given, meter| lists::truth_of(given, false, meter)),
    // Texts
    pure("lower", &[TEXT], |given, meter| texts::recased(given, str::to_lowercase, meter))
        .or_sooner(|call| shortcuts::recased(call, u8::to_ascii_lowercase)),
    pure("upper", &[TEXT], |given, meter| texts::recased(given, str::to_uppercase, meter))
        .or_sooner(|call| shortcuts::recased(call, u8::to_ascii_uppercase)),
    pure("lines", &[TEXT], texts::lines),
    pure("split", &[TEXT, SEPARATOR], texts::split),
    pure("join", &[ITEMS, SEPARATOR], texts::join),
    pure("code", &[needed("character", Various)], texts::code).or_sooner(shortcuts::code),
    in_world("read", TEXT_FILE, texts::read),
    in_world("rows", TEXT_FILE, texts::rows),
    // Boards
    pure("board", &[TEXT], boards::board),
    pure(
        "around",
        &[needed("board", Board), needed("cell", Various), optional("headings", Number).or(Literal::Number(4))],
        boards::around,
    )
    .or_sooner(shortcuts::around),
    pure("distance", &[needed("a", Various), needed("b", Various)], boards::distance).or_sooner(shortcuts::distance),
    pure(
        "flood",
        &[needed("board", Board), needed("cell", Various), needed("through", Text), needed("ink", Text)],
        boards::flood,
    ),
    pure("compass", &[needed("headings", Number)], boards::compass),
    pure("left", &[needed("heading", Various)], |given, _| boards::turned(given, false)),
    pure("right", &[needed("heading", Various)], |given, _| boards::turned(given, true)),
    in_world("sliding", &[needed("start", Various), needed("goal", Various)], library::moving::puzzle).of_maze(),
    in_world("rush_hour", &[needed("board", Various)], library::moving::puzzle).of_maze(),
    in_world("sokoban", &[needed("level", Various)], library::moving::puzzle).of_maze(),
    pure("mistake", &[needed("message", Text), needed("help", Text)], texts::mistake),
    // Looking into a maze
    pure("degree", &[MAZE, PLACE], mazes::degree),
    pure("exits", &[MAZE, PLACE], mazes::exits),
    pure("cell", &[MAZE, PLACE], mazes::cell),
    pure("labels", &[MAZE, PLACE], mazes::labels),
    pure("distances", &[MAZE, optional("place", Place)], mazes::distances),
    pure("spanning_trees", &[MAZE], mazes::spanning_trees),
    pure("chance", &[MAZE, needed("probability", Number)], mazes::chance),
    pure("planar", &[MAZE], mazes::planar),
    pure("difficulty", &[MAZE], making::difficulty),
    // Rules, and pencil puzzles
    pure("uses", &[needed("a", Various), optional("b", Various)], unknowns::uses),
    in_world("unique", &[MAZE], pencil::unique),
    in_world("unsettled", &[MAZE, named("level", Number).or(Literal::Number(1))], pencil::unsettled),
    in_world("clue_board", &[CLUES], library::clue_board),
    in_world("wrong_clue", &[CLUES, needed("cell", Various), needed("help", Text)], library::wrong_clue),
    in_world("hashi", &[CLUES], library::puzzle).of_maze(),
    in_world("slitherlink", &[CLUES], library::puzzle).of_maze(),
    in_world("masyu", &[CLUES], library::puzzle).of_maze(),
    in_world("numberlink", &[CLUES, named("fill", Boolean).or(Literal::Boolean(false))], library::puzzle).of_maze(),
    in_world("yajilin", &[CLUES], library::puzzle).of_maze(),
    in_world("simple_loop", &[CLUES], library::puzzle).of_maze(),
    in_world("compose", COMPOSE, library::compose).of_maze(),
    in_world("address", &[MAZE], library::address),
    // Seatings
    in_world("moreau", &[needed("numbers", Various)], seatings::moreau),
    in_world("roundtable", &[N], seatings::round_table),
    // Making a maze
    pure("grid", &[ROWS, COLUMNS], |given, meter| mazes::on_cells(given, meter, 1, generators::grid)).of_maze(),
    pure("torus", &[ROWS, COLUMNS], |given, meter| mazes::on_cells(given, meter, 3, generators::torus)).of_maze(),
    pure("knight", &[ROWS, COLUMNS], |given, meter| mazes::on_cells(given, meter, 1, generators::knight)).of_maze(),
    pure("king", &[ROWS, COLUMNS], |given, meter| mazes::on_cells(given, meter, 1, generators::king)).of_maze(),
    pure("complete", &[N], |given, meter| mazes::sized(given, meter, 1, generators::complete)).of_maze(),
    pure("ring", &[N], |given, meter| mazes::sized(given, meter, 3, generators::ring)).of_maze(),
    pure("hypercube", &[needed("dimensions", Number)], |given, meter| {
        mazes::sized(given, meter, 0, generators::hypercube)
    })
    .of_maze(),
    pure("labyrinth", &[ROWS, COLUMNS, SEED, LOOPS], mazes::labyrinth).of_maze(),
    pure("hexagons", &[ROWS, COLUMNS], |given, meter| making::in_rows(given, meter, Tiling::Hexagons)).of_maze(),
    pure("honeycomb", &[N], |given, meter| making::sized(given, meter, Tiling::Honeycomb)).of_maze(),
    pure("triangles", &[ROWS, COLUMNS], |given, meter| making::in_rows(given, meter, Tiling::Triangles)).of_maze(),
    pure("pyramid", &[N], |given, meter| making::sized(given, meter, Tiling::Pyramid)).of_maze(),
    pure("circles", &[N], |given, meter| making::sized(given, meter, Tiling::Circles)).of_maze(),
    pure("floors", &[N, ROWS, COLUMNS], making::floors).of_maze(),
    in_world("cut", &[SHAPE, optional("image", FileOrBoard), named("text", Text), FONT], making::cut).of_maze(),
    pure("carve", CARVE, making::carve).of_maze(),
    pure("walled", &[SHAPE, TEXT], making::walled).of_maze(),
    in_world("load", &LOAD, load::load).of_maze(),
    // Printing
    in_world("styled", STYLED, styling::styled).for_print(),
    pure("disc", &[optional("text", Various).or(Literal::Text("")), named("fill", Text)], styling::disc),
    in_world("image", &[needed("file", File)], styling::image),
    in_world(
        "page",
        &[optional("value", Various), TITLE, named("text", Text), named("answer", Various)],
        booklets::page,
    )
    .for_print(),
    in_world("booklet", BOOKLET, booklets::booklet).for_print(),
];

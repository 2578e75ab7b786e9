//! All that passes between the page and the engine. The page's TypeScript is generated from these types.
//!
//! Offsets count UTF-16 units, as the browser's do. A length is a decimal, as text, since it may not fit a float.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::order::Order;
use crate::api::reception::Reception;

macro_rules! from_the_page {
    ($($item:item)*) => { $(#[derive(Deserialize, TS)] #[serde(rename_all = "camelCase")] $item)* };
}

macro_rules! to_the_page {
    ($($item:item)*) => { $(#[derive(Serialize, TS)] #[serde(rename_all = "camelCase")] $item)* };
}

from_the_page! {
    /// A script, or an entry at the prompt under it, that has been run.
    #[derive(Clone, PartialEq)]
    pub struct Step {
        pub text: String,
        /// How many of its statements succeeded.
        pub finished: usize,
    }

    /// With nothing before it the text is a script, and otherwise an entry.
    pub struct Run {
        pub before: Vec<Step>,
        pub text: String,
        /// Whether each answer is only a remark, as the program would print it.
        #[ts(optional)]
        pub is_plain: Option<bool>,
    }

    /// One of the answers that a run gave.
    pub struct Recall {
        pub run: Run,
        pub number: usize,
        /// Which of them, if it is a list of walks.
        pub item: usize,
    }

    /// A maze or a puzzle of a script.
    pub struct Subject {
        /// As far as the end of its declaration.
        pub script: String,
        pub name: String,
    }

    pub struct Moves {
        pub subject: Subject,
        /// Until one has been chosen, the moves on offer are the starts.
        pub start: Option<usize>,
        pub moves: Vec<usize>,
        /// The square of the last stride since then.
        #[ts(optional)]
        pub walked_to: Option<usize>,
    }

    /// The lines that a player has drawn, by their numbers in the layout.
    pub struct Attempt {
        pub subject: Subject,
        pub passages: Vec<usize>,
    }

    pub struct Text {
        pub text: String,
    }

    pub struct Check {
        pub text: String,
        /// Whether it may take any time.
        #[ts(optional)]
        pub is_patient: Option<bool>,
    }

    pub struct Cursor {
        pub text: String,
        pub at: usize,
    }

    pub struct Typing {
        /// What was run before it, if it is an entry at the prompt.
        pub before: Option<String>,
        pub typed: String,
    }

    pub struct Banquet {
        pub reception: Reception,
        /// Those who must sit at a table; and the plan from which as few as may be are to move.
        pub pins: Vec<Sitter>,
        pub kept: Vec<Sitter>,
        /// The width over the height of the place for the drawing.
        pub shape: f64,
    }

    pub struct Sitter {
        pub guest: String,
        pub table: String,
        pub chair: usize,
    }

    pub struct Make {
        pub order: Order,
        /// Where the script is to save what it makes. With none, it shows the maze.
        pub file: Option<String>,
    }
}

to_the_page! {
    #[serde(tag = "kind")]
    pub enum Reply<Result> {
        Done { result: Result },
        Failed { errors: Vec<Problem> },
        /// The same request must go to the whole engine.
        NeedsWhole,
    }

    /// What is told while a request is under way.
    #[serde(tag = "kind")]
    pub enum News {
        Answer { answer: Answer },
        Warning { problem: Problem },
        Remark { text: String },
        Progress { done: Option<f64>, work: String },
        Finished { statements: usize },
    }

    pub struct Problem {
        #[ts(type = "\"error\" | \"warning\"")]
        pub severity: &'static str,
        pub code: &'static str,
        pub message: String,
        pub help: Option<String>,
        /// Lines that must keep their shape.
        pub figure: Option<String>,
        /// In the script.
        pub line: Option<usize>,
        /// Such as `guests.csv, line 4`, if it is in a text that the script reads.
        pub elsewhere: Option<String>,
        /// Those of `load` that the help suggests, each as it is written in a script.
        pub options: Vec<String>,
    }

    pub struct Answer {
        pub number: usize,
        pub line: usize,
        pub is_number: bool,
        /// False if it says that there is no such thing.
        pub is_found: bool,
        pub text: String,
        /// How many characters were left out.
        pub more: usize,
        pub note: Option<String>,
        pub svg: Option<String>,
        pub table: Option<Table>,
        /// How many things in it can be watched.
        pub films: usize,
    }

    pub struct Table {
        pub headings: Vec<String>,
        pub rows: Vec<Vec<String>>,
        /// How many rows were left out.
        pub more: usize,
    }

    /// In the units of a drawing.
    #[derive(Clone, Copy)]
    pub struct Point {
        pub x: f64,
        pub y: f64,
    }

    /// The drawing of a maze, and where its parts are in that.
    pub struct Stage {
        pub svg: String,
        /// Whether its units are the pixels of an image, which can stand for places.
        pub is_traced: bool,
        pub start: Option<Point>,
        pub goal: Option<Point>,
        /// A very large maze has none.
        pub layout: Option<Layout>,
    }

    pub struct Layout {
        /// The room that a place has.
        pub pitch: f64,
        pub places: Vec<Place>,
        pub passages: Vec<Passage>,
        pub starts: Vec<u32>,
        pub goals: Vec<u32>,
        pub is_bridges: bool,
        pub has_walls: bool,
        pub has_squares: bool,
        pub walls: Vec<Wall>,
    }

    pub struct Place {
        pub name: String,
        pub at: Point,
    }

    pub struct Passage {
        pub from: u32,
        pub to: u32,
        pub is_one_way: bool,
        pub name: Option<String>,
        pub length: String,
        /// Its path in the drawing.
        pub way: String,
    }

    /// Where a wall is, or could be.
    pub struct Wall {
        pub at: Point,
        /// How far across or down from there a click still means it.
        pub reach: f64,
        /// The line of a declaration that changes it, and the line that would change it back. An end has none.
        pub lines: Option<[String; 2]>,
    }

    pub struct Way {
        pub first: u32,
        pub passages: Vec<usize>,
    }

    #[serde(tag = "kind")]
    pub enum Film {
        #[serde(rename_all = "camelCase")]
        Walk { stage: Stage, way: Way, is_by_tremaux: bool, choices: Vec<Choice>, ending: String },
        Shading { stage: Stage, shaded: Vec<u32> },
        Puzzle { frames: Vec<Frame>, ending: String },
    }

    /// What Trémaux's rules say after so many steps.
    pub struct Choice {
        pub steps: u32,
        pub rule: u8,
        pub words: String,
    }

    /// A position of a puzzle.
    pub struct Frame {
        pub caption: String,
        pub svg: Option<String>,
        /// The variables that the drawing does not show, each with its value in words.
        pub notes: Vec<[String; 2]>,
    }

    pub struct Position {
        pub frame: Frame,
        /// Of a square of its board.
        pub pitch: f64,
        pub moves: Vec<Move>,
        pub strides: Vec<Stride>,
        /// How many moves were left out.
        pub more: usize,
        pub length: String,
        pub is_goal: bool,
    }

    /// A step of Sokoban's player that pushes nothing, and so is no move.
    pub struct Stride {
        pub square: usize,
        pub heading: Point,
    }

    pub struct Move {
        pub name: Option<String>,
        /// What it changes, in words.
        pub effect: String,
        /// The squares that it changes, and which way it goes, if it does.
        pub squares: Vec<Point>,
        pub heading: Option<Point>,
        /// The squares of what moves, before it does.
        pub piece: Vec<Point>,
    }

    #[serde(tag = "kind")]
    pub enum Opening {
        Maze { stage: Box<Stage> },
        Puzzle { starts: usize },
        /// It is solved by drawing lines, in any order.
        Pencil { stage: Box<Stage>, rules: String },
    }

    /// A plan. Its tables and chairs are those of the first sitting.
    pub struct Room {
        /// It declares `plan`.
        pub script: String,
        pub svg: String,
        pub words: String,
        pub unmet: Vec<String>,
        pub moves: Vec<String>,
        pub tables: Vec<TableSpot>,
        pub chairs: Vec<ChairSpot>,
    }

    pub struct TableSpot {
        pub name: String,
        pub corners: [Point; 2],
    }

    pub struct ChairSpot {
        pub guest: String,
        pub table: String,
        pub chair: usize,
        pub at: Point,
    }

    pub struct Verdict {
        pub svg: String,
        /// Why the lines are not an answer, unless they are.
        pub fault: Option<String>,
    }

    /// One of the library's kinds of puzzle.
    pub struct Kind {
        pub name: &'static str,
        pub title: &'static str,
    }

    #[serde(tag = "kind")]
    pub enum Best {
        /// `finish` is the last position, if it is a puzzle's.
        Found { steps: usize, length: String, way: Way, finish: Option<Frame> },
        /// Of a puzzle that is solved by drawing.
        Lines { passages: Vec<usize> },
        None { why: String },
    }

    pub struct Mistake {
        pub problem: Problem,
        pub range: [usize; 2],
        pub fix: Option<Fix>,
    }

    pub struct Fix {
        pub range: [usize; 2],
        pub text: String,
    }

    pub struct Completions {
        pub from: usize,
        pub words: Vec<String>,
    }

    pub struct Note {
        pub range: [usize; 2],
        pub text: String,
        /// Whether it is from the manual, and not lines to show as they are.
        pub is_prose: bool,
    }

    pub struct Declared {
        pub name: String,
        pub range: [usize; 2],
        /// Whether lines can be added to it.
        pub has_body: bool,
    }
}

impl From<crate::base::point::Point> for Point {
    fn from(crate::base::point::Point { x, y }: crate::base::point::Point) -> Point {
        Point { x, y }
    }
}

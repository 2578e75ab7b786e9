//! The table of formats. A new one needs its file, a row here, and a line in `recognise` if its content shows what it
//! is.

use super::Job;
use super::graphs::{adjacency, arrows, csv, dimacs, dot, edge_list, graphml, matrix_market, mermaid, node_link};
use super::lines::Line;
use super::symbols;
use super::text::{box_drawing, cell_tables, moving_ai, posts, underscores};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Source;
use crate::model::maze::Maze;
use Reader::{Image, Levels, Lines, Picture, Script, Text};

type ReadLines = fn(&[Line], &mut Job) -> Result<Maze, Diagnostic>;

#[derive(Clone, Copy)]
pub(super) enum Reader {
    Text(fn(&Source, &mut Job) -> Result<Maze, Diagnostic>),
    /// It is given the lines from the first that is not blank to the last.
    Lines(ReadLines),
    /// The same, less a title and the like; they may stand in a script.
    Picture(ReadLines),
    /// Only the evaluator can read it.
    Script,
    Levels,
    Image,
}

pub(super) struct Row {
    /// The first is the one that is shown.
    names: &'static [&'static str],
    described: &'static str,
    /// Those that no other kind of file has.
    extensions: &'static [&'static str],
    /// The options of `load` that it heeds, besides those for any file.
    pub options: &'static [&'static str],
}

macro_rules! formats {
    ($($format:ident: $names:expr, $described:literal, $extensions:expr, $options:expr, $reader:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Format { $($format,)* }

        const FORMATS: &[(Format, Row)] = &[$((Format::$format, Row {
            names: &$names, described: $described, extensions: &$extensions, options: $options,
        }),)*];

        // These are tables of their own, so that a build that reads only the pictures in scripts holds no other reader.
        const READERS: &[Reader] = &[$($reader,)*];
        const PICTURE_READERS: &[Option<ReadLines>] =
            &[$(if let Picture(read) = $reader { Some(read) } else { None },)*];
    };
}

const CELLS: &[&str] = &["diagonals"];
const SYMBOLS: &[&str] = &["wall", "floor", "cost", "diagonals"];
const EDGES: &[&str] = &["length", "one_way"];

formats! {
    Blocks: ["blocks"], "a picture of blocks", [], SYMBOLS, Picture(symbols::read_blocks);
    Posts: ["posts"], "a picture with posts", [], CELLS, Picture(posts::read);
    BoxDrawing: ["box", "boxdrawing"], "a box drawing", [], CELLS, Picture(box_drawing::read);
    Underscores: ["underscores"], "a picture of underscores", [], CELLS, Picture(underscores::read);
    Matrix: ["matrix"], "a matrix of walls", [], SYMBOLS, Picture(symbols::read_matrix);
    Pacman: ["pacman"], "a Pacman layout", ["lay"], CELLS, Picture(symbols::read_pacman);
    MovingAi: ["movingai"], "a Moving AI map", [], CELLS, Lines(moving_ai::read);
    Mms: ["mms", "num"], "an mms cell table", ["num"], CELLS, Lines(cell_tables::read_mms);
    Pyamaze: ["pyamaze"], "a pyamaze cell table", [], CELLS, Lines(cell_tables::read_pyamaze);
    Dot: ["dot"], "a DOT graph", ["dot", "gv"], &["length"], Text(dot::read);
    Csv: ["csv", "tsv"], "a table of passages", [], EDGES, Text(csv::read);
    EdgeList: ["edges", "edgelist"], "an edge list", ["edges", "edgelist", "graph"], EDGES, Text(edge_list::read);
    Dimacs: ["dimacs"], "a DIMACS graph", ["col", "gr", "dimacs"], &[], Text(dimacs::read);
    Adjacency: ["adjacency"], "an adjacency matrix", [], &["one_way"], Lines(adjacency::read);
    Arrows: ["arrows"], "a list of arrows", [], &[], Text(arrows::read);
    Mermaid: ["mermaid"], "a Mermaid flowchart", ["mmd", "mermaid"], EDGES, Text(mermaid::read);
    GraphMl: ["graphml"], "a GraphML graph", ["graphml"], EDGES, Text(graphml::read);
    NodeLink: ["nodelink"], "a node-link graph", [], EDGES, Text(node_link::read);
    MatrixMarket: ["matrixmarket", "mtx"], "a Matrix Market graph", ["mtx"], &["one_way"], Text(matrix_market::read);
    Sokoban: ["sokoban", "xsb"], "levels of Sokoban", ["xsb", "sok"], &["level"], Levels;
    Script: ["maze"], "a script", ["maze"], &[], Script;
    Cells: ["cells"], "an image of cells", [], CELLS, Image;
    Traced: ["traced"], "a traced image", [], &[], Image;
}

impl Format {
    /// Case, spaces and hyphens aside.
    pub fn named(name: &str) -> Result<Format, Diagnostic> {
        let plain = name.to_lowercase().replace([' ', '-', '_'], "");
        FORMATS.iter().find(|(_, row)| row.names.contains(&plain.as_str())).map(|entry| entry.0).ok_or_else(|| {
            Diagnostic::new(Code::BadValue, format!("there is no format called `{name}`"))
                .with_help(format!("the formats are {}", Vec::from_iter(Format::names()).join(", ")))
                .suggesting(name, Format::names())
        })
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        FORMATS.iter().map(|(format, _)| format.name())
    }

    /// `extension` is in lower case, and has no dot.
    pub fn of_extension(extension: &str) -> Option<Format> {
        FORMATS.iter().find(|(_, row)| row.extensions.contains(&extension)).map(|entry| entry.0)
    }

    pub(super) fn row(self) -> &'static Row {
        &FORMATS[self as usize].1
    }

    pub(super) fn reader(self) -> Reader {
        READERS[self as usize]
    }

    pub(super) fn picture_reader(self) -> Option<ReadLines> {
        PICTURE_READERS[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.row().names[0]
    }

    /// `Blocks` is a way to read an image too.
    pub(super) fn described(self, is_image: bool) -> &'static str {
        if is_image && self == Format::Blocks { "an image of blocks" } else { self.row().described }
    }
}

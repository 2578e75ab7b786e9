//! Which format a text is in. The content decides; the extension only settles what the content leaves open.

use std::path::Path;

use super::foreign::{self, Foreign};
use super::graphs::{adjacency, arrows, csv, dimacs, dot, edge_list, graphml, matrix_market, mermaid, node_link};
use super::json_grid::JsonGrid;
use super::lines::{self, Line};
use super::margins::Margins;
use super::symbols::survey;
use super::text::{box_drawing, cell_tables, moving_ai, posts, underscores};
use super::{Format, Job, ambiguous, bad_file};
use crate::base::diagnostic::Diagnostic;
use crate::base::help::{Help, option};
use crate::base::source::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recognition {
    /// It could be nothing else, whatever the file is called.
    Sure(Format),
    /// It is read as this when it is offered as a maze, but much that is no maze looks the same.
    Likely(Format),
    Either(Format, Format),
    Foreign(Foreign),
    Unknown,
}

impl Recognition {
    pub fn is_script(self) -> bool {
        matches!(self, Recognition::Sure(Format::Script) | Recognition::Likely(Format::Script))
    }

    /// A picture of `#` would also pass for a script of comments.
    pub fn is_picture(self) -> bool {
        matches!(self, Recognition::Sure(Format::Blocks | Format::Traced))
    }

    pub fn is_foreign(self) -> bool {
        matches!(self, Recognition::Foreign(_))
    }

    pub fn is_surely_a_maze(self) -> bool {
        matches!(self, Recognition::Sure(format) if format != Format::Script)
    }

    /// For what was recognised with some of the file left out.
    fn less_sure(self) -> Recognition {
        if let Recognition::Sure(format) = self { Recognition::Likely(format) } else { self }
    }

    pub(super) fn format(self, file: &str, job: &Job) -> Result<Format, Diagnostic> {
        match self {
            Recognition::Foreign(Foreign { name, help }) => {
                Err(bad_file(format!("`{file}` is {name}, which cannot be read"), help))
            }
            Recognition::Sure(Format::Matrix)
            | Recognition::Likely(Format::Matrix)
            | Recognition::Either(Format::Matrix, _)
                if job.options.has_legend() =>
            {
                Ok(Format::Matrix)
            }
            Recognition::Sure(format @ (Format::Dot | Format::Dimacs | Format::GraphMl | Format::MovingAi)) => {
                Ok(format)
            }
            // These options say that it is a grid of symbols, whatever it looks like.
            _ if job.options.has_legend() => Ok(Format::Blocks),
            Recognition::Sure(format) | Recognition::Likely(format) => Ok(format),
            Recognition::Either(one, other) => {
                let works = |format: &Format| job.tried("format", format.name()).is_some();
                let offer = |format: Format| {
                    option("format", format.name()) + format!(" reads it as {}", format.described(false))
                };
                let offers = [one, other].into_iter().filter(works).map(offer);
                let help = offers.reduce(|first, second| first + ", and " + second);
                let message = format!("this could be {} or {}", one.described(false), other.described(false));
                Err(ambiguous(message, help.unwrap_or_else(|| Help::from("it reads as neither"))))
            }
            Recognition::Unknown => Err(bad_file(
                format!("`{file}` is in an unknown format"),
                "a maze file is a picture in text, a grid of symbols, a table or a list of passages, \
                 an adjacency matrix, DOT, DIMACS, GraphML, Mermaid, node-link JSON, Matrix Market, a workbook, \
                 a script or an image",
            )),
        }
    }
}

/// The style of a picture that is not plain blocks.
pub(super) fn picture<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Option<Format> {
    let written = || lines.clone().filter(|line| !line.is_blank());
    [
        (posts::recognises(written()), Format::Posts),
        (box_drawing::recognises(written()), Format::BoxDrawing),
        (underscores::recognises(written()), Format::Underscores),
        (survey::is_pacman(written()), Format::Pacman),
        (survey::is_matrix(written()), Format::Matrix),
    ]
    .into_iter()
    .find_map(|(is_it, format)| is_it.then_some(format))
}

pub fn recognise(source: &Source) -> Recognition {
    if source.image.is_some() {
        return Recognition::Sure(Format::Traced);
    }
    let extension = Path::new(&source.name).extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if let Some(foreign) = foreign::recognise(source, &extension) {
        return Recognition::Foreign(foreign);
    }
    // Its levels would pass for a picture of blocks.
    if Format::of_extension(&extension) == Some(Format::Sokoban) {
        return Recognition::Sure(Format::Sokoban);
    }
    if let Some(found) = by_header(source, &extension).or_else(|| as_json(source, &extension)) {
        return found;
    }
    let all: Vec<Line> = written_lines(source).collect();
    let margins = Margins::of(&all);
    let text = Text { source, extension: &extension, all: &all, margins };
    text.as_grid().or_else(|| text.by_name_or_words()).unwrap_or_else(|| text.by_resemblance())
}

fn written_lines(source: &Source) -> impl Iterator<Item = Line<'_>> + Clone {
    lines::of_file(source).filter(|line| !line.is_blank())
}

/// The formats that say at their top what they are.
fn by_header(source: &Source, extension: &str) -> Option<Recognition> {
    let lines = || written_lines(source);
    let unless_script = |format| Recognition::Likely(if extension == "maze" { Format::Script } else { format });
    let headers = [
        (dimacs::recognises(lines()), Format::Dimacs),
        (moving_ai::recognises(lines()), Format::MovingAi),
        (dot::recognises(source), Format::Dot),
        (cell_tables::is_pyamaze(lines()), Format::Pyamaze),
        (matrix_market::recognises(&source.text), Format::MatrixMarket),
        (mermaid::recognises(source), Format::Mermaid),
        (graphml::root(&source.text).is_some_and(|root| root == "graphml"), Format::GraphMl),
    ];
    if let Some(&(_, format)) = headers.iter().find(|(is_it, _)| *is_it) {
        // A script that says `graph` for `maze` begins as DOT does, and then goes on.
        let is_whole = format != Format::Dot || source.text.trim_end().trim_end_matches(';').ends_with('}');
        return Some(if is_whole { Recognition::Sure(format) } else { unless_script(format) });
    }
    let is_edge_list = edge_list::has_tuples(lines())
        || edge_list::is_konect(lines())
        || edge_list::direction(lines()).is_some() && edge_list::resembles(lines()) && !csv::resembles(lines());
    is_edge_list.then(|| unless_script(Format::EdgeList))
}

/// A JSON object holds a grid or a graph.
fn as_json(source: &Source, extension: &str) -> Option<Recognition> {
    node_link::object(&source.text).filter(|_| extension != "maze")?;
    let Some(grid) = JsonGrid::find(source) else { return Some(Recognition::Likely(Format::NodeLink)) };
    Some(as_it_stands(&grid.lines, extension).map_or(Recognition::Likely(Format::Blocks), Recognition::less_sure))
}

/// A text that does not say what it is.
struct Text<'a> {
    source: &'a Source,
    /// In lower case.
    extension: &'a str,
    /// Its lines that are not blank.
    all: &'a [Line<'a>],
    margins: Margins<'a, 'a>,
}

impl Text<'_> {
    /// A picture or a matrix, with nothing round it but its size.
    fn as_grid(&self) -> Option<Recognition> {
        let body = self.margins.picture;
        if self.margins.has_size
            && !self.margins.has_words
            && let Some(found) = as_it_stands(body, self.extension).or_else(|| as_blocks(body))
        {
            return Some(found);
        }
        if adjacency::has_names(self.all) && !csv::has_header(self.source) {
            return Some(Recognition::Likely(Format::Adjacency));
        }
        as_it_stands(self.all, self.extension)
    }

    /// By its extension, or by a declaration or headings in it.
    fn by_name_or_words(&self) -> Option<Recognition> {
        use Recognition::{Likely, Sure};
        const KNOWN_BY_EXTENSION: [Format; 5] =
            [Format::Dot, Format::Mms, Format::GraphMl, Format::Mermaid, Format::MatrixMarket];
        let text = &self.source.text;
        if self.extension == "maze" {
            return Some(Likely(Format::Script));
        }
        // Looking for one character is far quicker than looking at each line.
        if (text.contains('{') || text.contains('=')) && self.all.iter().any(declares_a_maze) {
            return Some(Sure(Format::Script));
        }
        if csv::has_header(self.source) {
            return Some(Sure(Format::Csv));
        }
        if let Some(format) = Format::of_extension(self.extension).filter(|it| KNOWN_BY_EXTENSION.contains(it)) {
            return Some(Likely(format));
        }
        let has_inline_picture = self.margins.has_words && text.contains("picture") && text.contains("\"\"\"");
        has_inline_picture.then_some(Likely(Format::Script))
    }

    fn by_resemblance(&self) -> Recognition {
        use Recognition::{Likely, Unknown};
        let text = &self.source.text;
        let body = self.margins.picture;
        let lines = || self.all.iter().copied();
        // Two or three columns under some words are passages under a header.
        if body.len() < self.all.len()
            && (survey::columns(body) > Some(3) || !survey::is_matrix(body.iter().copied()))
            && let Some(found) = as_it_stands(body, self.extension)
        {
            return found.less_sure();
        }
        let is_table = ["csv", "tsv", "xlsx", "ods"].contains(&self.extension) && text.contains([',', ';', '\t']);
        match self.extension {
            _ if survey::is_table_of_symbols(body.iter().copied()) => Likely(Format::Blocks),
            _ if text.trim_start().starts_with(['<', '{', '[']) => Unknown,
            _ if arrows::resembles(lines()) => Likely(Format::Arrows),
            _ if survey::resembles_blocks(body) => Likely(Format::Blocks),
            _ if is_table || csv::resembles(lines()) => Likely(Format::Csv),
            _ if edge_list::resembles(lines()) && !survey::is_drawn(body) => Likely(Format::EdgeList),
            "" if text.contains(['{', '=']) => Likely(Format::Script),
            _ if survey::may_be_blocks(body) => Likely(Format::Blocks),
            _ => Unknown,
        }
    }
}

fn declares_a_maze(line: &Line) -> bool {
    let mut words = line.text.split_whitespace();
    let is_declaration =
        words.next().is_some_and(|first| ["maze", "bridges"].iter().any(|word| first.eq_ignore_ascii_case(word)));
    is_declaration && !words.next().is_some_and(|name| name.starts_with('=')) && line.text.contains(['{', '='])
}

/// What some lines surely are, with none of them left out.
fn as_it_stands(all: &[Line], extension: &str) -> Option<Recognition> {
    use Recognition::{Either, Likely, Sure};
    let lines = || all.iter().copied();
    Some(match (picture(lines()), cell_tables::is_mms(lines())) {
        (None, true) => Sure(Format::Mms),
        (Some(Format::Matrix), _) if extension == "num" => Likely(Format::Mms),
        (Some(Format::Matrix), true) if cell_tables::counts_past_3(lines()) => Sure(Format::Mms),
        (Some(Format::Matrix), true) if cell_tables::has_each_cell_once(lines()) => {
            if all.len() > 5 {
                Sure(Format::Mms)
            } else {
                Either(Format::Matrix, Format::Mms)
            }
        }
        (Some(Format::Matrix), _) if adjacency::resembles(all) => Either(Format::Matrix, Format::Adjacency),
        (Some(Format::Matrix), _) => matrix_or_graph(all, extension),
        (Some(format), _) => Sure(format),
        (None, false) if survey::is_blocks(lines()) => Sure(Format::Blocks),
        (None, false) if adjacency::resembles(all) && extension != "maze" => {
            Either(if survey::columns(all) == Some(3) { passages(all) } else { Format::Blocks }, Format::Adjacency)
        }
        (None, false) => return None,
    })
}

/// For the lines under a size that matches them, unless they could be passages.
fn as_blocks(lines: &[Line]) -> Option<Recognition> {
    let is_table = || survey::is_table_of_symbols(lines.iter().copied());
    let is_it = survey::resembles_blocks(lines) || survey::is_drawn(lines) || is_table();
    is_it.then_some(Recognition::Sure(Format::Blocks))
}

fn passages(lines: &[Line]) -> Format {
    if lines.iter().any(|line| line.text.contains([',', ';'])) { Format::Csv } else { Format::EdgeList }
}

/// Two or three columns of small numbers could also be passages, with or without lengths.
fn matrix_or_graph(lines: &[Line], extension: &str) -> Recognition {
    let narrow = Some(lines).filter(|lines| survey::columns(lines) <= Some(3));
    let Some(rows) = narrow.and_then(survey::plain_numbers) else { return Recognition::Sure(Format::Matrix) };
    let graph = passages(lines);
    if rows.iter().any(|row| !(2..=3).contains(&row.len())) {
        return Recognition::Sure(Format::Matrix);
    }
    let times = |number: u8| rows.iter().flatten().filter(|&&entry| entry == number).count();
    let suits_a_matrix =
        times(2) <= 1 && times(3) <= 1 && times(0) > 0 && rows.iter().all(|row| row.len() == rows[0].len());
    let suits_a_graph = rows.iter().all(|row| row.len() == 2 || row[0] != row[1] && row[2] > 0);
    match (suits_a_matrix, suits_a_graph) {
        _ if Format::of_extension(extension) == Some(Format::EdgeList) => Recognition::Likely(graph),
        (true, false) => Recognition::Likely(Format::Matrix),
        (false, true) => Recognition::Likely(graph),
        _ => Recognition::Either(Format::Matrix, graph),
    }
}

//! `maze make`: the common ways to make a maze, written out as a script and run.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::{COMMAND_LINE, Failable, Program};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::wording::as_string;

#[derive(Args)]
pub(super) struct Order {
    #[arg(long, value_enum, ignore_case = true, default_value_t = Shape::Grid)]
    shape: Shape,
    /// One number, or several such as 15x30 for rows and columns, and 3x8x8 for floors
    #[arg(long, value_name = "N", value_parser = sizes)]
    size: Option<Sizes>,
    /// The same seed gives the same maze
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How to carve it, such as wilson, backtracker or prim
    #[arg(long, value_name = "NAME")]
    method: Option<String>,
    /// Cut the shape to the ink of an image
    #[arg(long, value_name = "FILE")]
    cut: Option<PathBuf>,
    /// Cut the shape to these letters; the size is their height
    #[arg(long, conflicts_with = "cut")]
    text: Option<String>,
    /// Make a booklet of so many, from the easiest to the hardest, with answers
    #[arg(long, value_name = "N", requires = "output")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=limits::BOOKLET_MAZES as u64))]
    copies: Option<u64>,
    /// Put this above the maze, or on the booklet's first page
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Shape {
    #[value(alias = "squares")]
    Grid,
    Hexagons,
    Honeycomb,
    Triangles,
    Pyramid,
    Circles,
    Floors,
}

#[derive(Clone)]
struct Sizes(Vec<u64>);

fn sizes(text: &str) -> Result<Sizes, &'static str> {
    let sizes = text
        .split(['x', 'X', '×', ','])
        .map(|size| size.trim().parse::<u32>().ok().filter(|&size| size > 0).map(u64::from));
    sizes.collect::<Option<_>>().map(Sizes).ok_or("write a whole number such as 20, or rows and columns such as 15x30")
}

impl Order {
    fn shape(&self) -> Result<String, Diagnostic> {
        let name = self.shape.to_possible_value().map_or(String::new(), |value| value.get_name().into());
        let is_cut = self.cut.is_some() || self.text.is_some();
        let usual = match self.shape {
            Shape::Grid | Shape::Hexagons | Shape::Triangles if self.cut.is_none() => 20,
            Shape::Pyramid if !is_cut => 20,
            _ if is_cut => 40,
            _ => 10,
        };
        // Letters are about as wide as they are high.
        let (lines, longest) = self
            .text
            .iter()
            .flat_map(|text| text.lines())
            .fold((0, 1), |(lines, longest), line| (lines + 1, longest.max(line.chars().count() as u64)));
        let lines: u64 = lines.max(1);
        let sizes = match (self.shape, self.size.as_ref().map_or(&[usual][..], |sizes| &sizes.0)) {
            (Shape::Grid | Shape::Hexagons, &[n]) => vec![n * lines, n * longest],
            (Shape::Triangles, &[n]) => vec![n * lines, (n * longest * 7 / 4) | 1],
            (Shape::Floors, &[n]) => vec![3, n, n],
            (Shape::Floors, &[rows, columns]) => vec![3, rows, columns],
            (Shape::Floors, sizes @ [_, _, _])
            | (Shape::Grid | Shape::Hexagons | Shape::Triangles, sizes @ [_, _])
            | (_, sizes @ [_]) => sizes.into(),
            _ => {
                return Err(Diagnostic::new(Code::BadValue, format!("`--size` has too many numbers for `{name}`"))
                    .with_help("write one, such as `--size 12`"));
            }
        };
        let whole = format!("{name}({})", Vec::from_iter(sizes.iter().map(u64::to_string)).join(", "));
        Ok(match (&self.cut, &self.text) {
            (Some(image), _) => format!("cut({whole}, {})", as_string(&image.to_string_lossy())),
            (_, Some(text)) => format!("cut({whole}, text: {})", as_string(text)),
            _ => whole,
        })
    }

    fn script(&self) -> Result<String, Diagnostic> {
        let option = |name: &str, text: &Option<String>| {
            text.as_ref().map_or(String::new(), |text| format!(", {name}: {}", as_string(text)))
        };
        let (shape, method, title, seed) =
            (self.shape()?, option("method", &self.method), option("title", &self.title), self.seed);
        Ok(match self.copies {
            None if self.title.is_none() => format!("carve({shape}{method}, seed: {seed})"),
            None => format!("styled(carve({shape}{method}, seed: {seed}){title})"),
            Some(copies) => format!(
                "let shape = {shape}\nlet effort(m) = difficulty(m).effort\n\
                 let mazes = [carve(shape{method}, seed: ({seed} + k) % 2 ^ 64) for k in 0..{}]\n\
                 booklet(sorted(mazes, by: effort){title})",
                copies - 1
            ),
        })
    }
}

impl Program {
    pub(super) fn make(&mut self, order: &Order) -> Failable {
        if !self.keeps_last_answer
            && order.shape != Shape::Grid
            && self.session.medium != crate::output::footprint::Medium::Json
        {
            let error = Diagnostic::new(Code::CannotSave, "only a maze of squares can be printed as text");
            return Err(vec![
                error.with_help("name a file for it, such as `-o maze.pdf`, `-o maze.svg` or `-o maze.png`"),
            ]);
        }
        self.shows_answers = !self.keeps_last_answer;
        self.run_text(COMMAND_LINE, order.script().map_err(|error| vec![error])?)
    }
}

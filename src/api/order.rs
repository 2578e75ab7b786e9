//! The common ways to make a maze, written out as a script. These are the flags of `maze make` and the page's form.

use std::path::PathBuf;

use crate::base::diagnostic::Diagnostic;
use crate::base::host::Host;
use crate::base::limits;
use crate::base::wording::{abridged, as_string, series};
use crate::runtime::library;
use crate::runtime::value::booklet::PAPERS;

#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "playground", derive(serde::Deserialize, ts_rs::TS))]
pub(crate) struct Order {
    /// Set a pencil puzzle in place of a maze: hashi, slitherlink, masyu, numberlink, yajilin or simple_loop
    #[cfg_attr(feature = "cli", arg(long, conflicts_with_all = ["shape", "method", "weave", "cut", "text"]))]
    kind: Option<String>,
    /// How hard the puzzle is: 1, 2 or 3
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", requires = "kind"))]
    level: Option<u32>,
    #[cfg_attr(feature = "cli", arg(long, value_enum, ignore_case = true, default_value_t = Shape::Grid))]
    pub shape: Shape,
    /// One number, or several such as 15x30 for rows and columns, and 3x8x8 for floors
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = sizes))]
    size: Option<Sizes>,
    /// The same seed gives the same maze
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = 1))]
    seed: u64,
    /// How to carve it, such as wilson, backtracker or prim
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    method: Option<String>,
    /// On squares, the share of corridors that pass under others, such as 0.5
    #[cfg_attr(feature = "cli", arg(long, value_name = "SHARE"))]
    weave: Option<f64>,
    /// Cut the shape to the ink of an image
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    cut: Option<PathBuf>,
    /// Cut the shape to these letters; the size, which may be left out, is their height
    #[cfg_attr(feature = "cli", arg(long, conflicts_with = "cut"))]
    text: Option<String>,
    /// Make a booklet of so many, from the easiest to the hardest, with answers
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", requires = "output"))]
    #[cfg_attr(feature = "cli", arg(value_parser = clap::value_parser!(u64).range(1..=limits::BOOKLET_MAZES as u64)))]
    copies: Option<u64>,
    /// Put this above the maze, or on the booklet's first page
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT"))]
    title: Option<String>,
    /// A font file, such as a .ttf, in place of the built-in font
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    font: Option<String>,
    #[cfg_attr(feature = "cli", command(flatten, next_help_heading = "The pages of a PDF"))]
    pub pages: Pages,
}

/// The options of `booklet`.
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "playground", derive(serde::Deserialize, ts_rs::TS))]
pub(crate) struct Pages {
    /// a4, letter, a5, a3 or legal; or a size such as 6x9 in inches, or 148x210mm
    #[cfg_attr(feature = "cli", arg(long, value_name = "SIZE"))]
    paper: Option<String>,
    /// On each side, such as 0.5in or 12mm
    #[cfg_attr(feature = "cli", arg(long, value_name = "LENGTH"))]
    margin: Option<String>,
    /// More margin, on the side of the binding
    #[cfg_attr(feature = "cli", arg(long, value_name = "LENGTH"))]
    gutter: Option<String>,
    /// What the printer trims from each side
    #[cfg_attr(feature = "cli", arg(long, value_name = "LENGTH"))]
    bleed: Option<String>,
    /// colour, or black for pages that rely on no colour
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    ink: Option<String>,
    /// A line beside the page number
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT"))]
    footer: Option<String>,
    /// 1, 2, 4 or 6 mazes
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", requires = "copies"))]
    per_page: Option<u32>,
    /// 1, 2, 4 or 6; by default, as many as stay legible
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", requires = "copies"))]
    answers_per_page: Option<u32>,
    /// Leave out the answers
    #[cfg_attr(feature = "cli", arg(long, requires = "copies", conflicts_with = "answers_per_page"))]
    no_answers: bool,
}

/// A script, whose last expression the caller may show, name or save.
pub(crate) struct Recipe {
    /// Whole lines.
    pub preamble: String,
    pub value: String,
}

/// More than a booklet has mazes, so that the seeds of two booklets never meet.
const SEEDS_APART: usize = limits::BOOKLET_MAZES + 1;

/// An argument after others, if there is one.
fn option(name: &str, text: &Option<String>) -> String {
    text.as_ref().map_or(String::new(), |text| format!(", {name}: {}", as_string(text)))
}

impl Pages {
    pub fn are_given(&self) -> bool {
        !self.options(false).is_empty()
    }

    /// With `is_wide`, paper that goes by a name lies on its side.
    fn options(&self, is_wide: bool) -> String {
        let paper = match self.paper.as_deref().unwrap_or("a4") {
            name if is_wide && PAPERS.iter().any(|(own, _)| name.eq_ignore_ascii_case(own)) => {
                Some(format!("{name} landscape"))
            }
            _ => self.paper.clone(),
        };
        let number = |name: &str, number: Option<u32>| number.map_or(String::new(), |n| format!(", {name}: {n}"));
        [
            option("paper", &paper),
            option("margin", &self.margin),
            option("gutter", &self.gutter),
            option("bleed", &self.bleed),
            option("ink", &self.ink),
            option("footer", &self.footer),
            number("per_page", self.per_page),
            number("answers_per_page", self.answers_per_page),
            if self.no_answers { ", answers: false" } else { "" }.into(),
        ]
        .concat()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(feature = "playground", derive(serde::Deserialize, ts_rs::TS), serde(rename_all = "lowercase"))]
pub(crate) enum Shape {
    #[cfg_attr(feature = "cli", value(alias = "squares"))]
    Grid,
    Hexagons,
    Honeycomb,
    Triangles,
    Pyramid,
    Circles,
    Floors,
}

#[derive(Clone)]
#[cfg_attr(feature = "playground", derive(serde::Deserialize, ts_rs::TS))]
pub(crate) struct Sizes(Vec<u64>);

#[cfg(feature = "cli")]
fn sizes(text: &str) -> Result<Sizes, &'static str> {
    let sizes = text
        .split(['x', 'X', '×', ','])
        .map(|size| size.trim().parse::<u32>().ok().filter(|&size| size > 0).map(u64::from));
    sizes.collect::<Option<_>>().map(Sizes).ok_or("write a whole number such as 20, or rows and columns such as 15x30")
}

impl Order {
    /// The call that makes the shape, before any cutting.
    fn whole(&self) -> Result<String, Diagnostic> {
        let name = format!("{:?}", self.shape).to_lowercase();
        let usual = match self.shape {
            _ if self.cut.is_some() => 40,
            Shape::Grid | Shape::Hexagons | Shape::Triangles | Shape::Pyramid => 20,
            _ => 10,
        };
        let sizes = match (self.shape, self.size.as_ref().map_or(&[usual][..], |sizes| &sizes.0)) {
            (Shape::Grid | Shape::Hexagons, &[n]) => vec![n, n],
            (Shape::Triangles, &[n]) => vec![n, (n * 7 / 4) | 1],
            (Shape::Floors, &[n]) => vec![3, n, n],
            (Shape::Floors, &[rows, columns]) => vec![3, rows, columns],
            (Shape::Floors, sizes @ [_, _, _])
            | (Shape::Grid | Shape::Hexagons | Shape::Triangles, sizes @ [_, _])
            | (_, sizes @ [_]) => sizes.into(),
            _ => return Err(too_many_sizes(&name)),
        };
        Ok(format!("{name}({})", Vec::from_iter(sizes.iter().map(u64::to_string)).join(", ")))
    }

    /// As [`Order::whole`], in the proportions of some letters. `None` where `--size` settles the shape.
    #[cfg(feature = "images")]
    fn whole_for(&self, text: &str, host: &dyn Host) -> Result<Option<String>, Diagnostic> {
        use crate::formats::{fonts, letters::Letters};
        use crate::model::maze::cells::Extent;
        use crate::model::maze::shape::{self, Tiling};
        let (tiling, has_rows) = match self.shape {
            Shape::Grid => (Tiling::Squares, true),
            Shape::Hexagons => (Tiling::Hexagons, true),
            Shape::Triangles => (Tiling::Triangles, true),
            Shape::Floors => (Tiling::Floors { rows: 1 }, true),
            Shape::Honeycomb => (Tiling::Honeycomb, false),
            Shape::Pyramid => (Tiling::Pyramid, false),
            Shape::Circles => (Tiling::Circles, false),
        };
        let height = match self.size.as_ref().map(|sizes| &sizes.0[..]) {
            None => None,
            Some(&[height]) if has_rows => Some(height as usize),
            Some(_) => return Ok(None),
        };
        let read = |name: &String| fonts::read(name, crate::api::files::bytes(host, name.as_ref())?);
        let letters = Letters::new(text, self.font.as_ref().map(read).transpose()?.as_ref())?;
        let three_floors = shape::Shape { tiling, extent: Extent { rows: 3, columns: 1 } };
        Ok(Some(letters.usual_shape(three_floors, height)?.written()))
    }

    #[cfg(not(feature = "images"))]
    fn whole_for(&self, _: &str, _: &dyn Host) -> Result<Option<String>, Diagnostic> {
        Err(Diagnostic::needs_images("cut a shape to letters"))
    }

    /// The text to cut. Words that would not fit along a page get a line each.
    fn lines(&self) -> Option<String> {
        const LONGEST_LINE: usize = 11;
        let text = self.text.as_ref().filter(|_| self.kind.is_none())?;
        let is_long = self.size.is_none() && !text.contains('\n') && text.chars().count() > LONGEST_LINE;
        Some(if is_long { Vec::from_iter(text.split_whitespace()).join("\n") } else { text.clone() })
    }

    fn shape(&self, host: &dyn Host) -> Result<String, Diagnostic> {
        Ok(match (&self.cut, &self.lines()) {
            (Some(image), _) => format!("cut({}, {})", self.whole()?, as_string(&image.to_string_lossy())),
            (_, Some(text)) => {
                let whole = self.whole_for(text, host)?.map_or_else(|| self.whole(), Ok)?;
                format!("cut({whole}, text: {}{})", as_string(text), option("font", &self.font))
            }
            _ => self.whole()?,
        })
    }

    fn carving(&self, host: &dyn Host) -> Result<Maker, Diagnostic> {
        let weave = self.weave.map_or(String::new(), |share| format!(", weave: {share}"));
        Ok(Maker {
            call: format!("carve({}{}{weave}", self.shape(host)?, option("method", &self.method)),
            measure: "effort",
            has_levels: false,
            rules: None,
        })
    }

    fn setting(&self, name: &str) -> Result<Maker, Diagnostic> {
        const USUAL_SIDE: u64 = 10;
        const LEAST_SIDE_WITH_LEVELS: u64 = 7;
        let kinds = library::KINDS.map(|kind| kind.name);
        let kind = library::kind_named(name).ok_or_else(|| {
            let message = format!("there is no kind of puzzle called `{}`", abridged(name));
            Diagnostic::bad_value(message, format!("write {}", series(kinds, "or"))).suggesting(name, kinds)
        })?;
        let [rows, columns] = match *self.size.as_ref().map_or(&[USUAL_SIDE][..], |sizes| &sizes.0) {
            [side] => [side; 2],
            [rows, columns] => [rows, columns],
            _ => return Err(too_many_sizes(kind.name)),
        };
        let level = self.level.map_or(String::new(), |level| format!(", level: {level}"));
        let call = format!("compose({}, {rows}, {columns}{level}", as_string(kind.name));
        let has_levels = self.level.is_none() && rows.min(columns) >= LEAST_SIDE_WITH_LEVELS;
        Ok(Maker { call, measure: "level", has_levels, rules: Some(kind) })
    }

    pub fn recipe(&self, host: &dyn Host) -> Result<Recipe, Diagnostic> {
        let Maker { call, measure, has_levels, rules } =
            self.kind.as_ref().map_or_else(|| self.carving(host), |kind| self.setting(kind))?;
        let font = option("font", &self.font);
        let style = option("title", &self.title) + &font;
        let is_name =
            self.lines().is_some_and(|text| text.lines().any(|line| line.chars().count() > 2 * text.lines().count()));
        let pages = self.pages.options(is_name);
        let seed = self.seed;
        if let Some(copies) = self.copies {
            let seed = format!("seed: ({seed} * {SEEDS_APART} + k) % 2 ^ 64");
            // Left to chance, most puzzles would be of one level. So a third are of level 1, and a third of level 2.
            let easier =
                format!("{call}, {seed}, level: 1 + floor(3 * (k - 1) / {copies})) if 3 * k <= 2 * {copies} else ");
            let easier = if has_levels { &easier } else { "" };
            let mut preamble = format!(
                "let {measure}(m) = difficulty(m).{measure}\n\
                 let made = [{easier}{call}, {seed}) for k in 1..{copies}]\n\
                 let mazes = sorted(made, by: {measure})\n"
            );
            let Some(kind) = rules else {
                return Ok(Recipe { preamble, value: format!("booklet(mazes{style}{pages})") });
            };
            let [name, title, text] =
                [kind.name, self.title.as_deref().unwrap_or(kind.title()), &kind.rules()].map(as_string);
            preamble += &format!(
                "let rules = page(solve compose({name}, 6, 6), title: {title}, text: {text})\n\
                 let names = [\"\"] + [[\"Easy\", \"Medium\", \"Hard\"][level(m)] for m in mazes]\n"
            );
            return Ok(Recipe { preamble, value: format!("booklet([rules] + mazes, names: names{font}{pages})") });
        }
        let maze = format!("{call}, seed: {seed})");
        let maze = if style.is_empty() { maze } else { format!("styled({maze}{style})") };
        let value =
            if self.pages.are_given() { format!("booklet(page({maze}, answer: \"\"){font}{pages})") } else { maze };
        Ok(Recipe { preamble: String::new(), value })
    }
}

/// How one maze or puzzle is made.
struct Maker {
    /// As far as its seed.
    call: String,
    /// The field of `difficulty` by which a booklet is put in order.
    measure: &'static str,
    /// Whether a booklet chooses the level of each.
    has_levels: bool,
    /// The kind of puzzle whose rules a booklet opens with.
    rules: Option<library::Script>,
}

fn too_many_sizes(name: &str) -> Diagnostic {
    Diagnostic::bad_value(format!("the size has too many numbers for `{name}`"), "write one, such as 12")
}

//! Things to be printed together: a booklet, its pages and its paper, and the signs that are marked on a maze.

use std::fmt;

use super::{Object, Value};
use crate::base::point::Point;
use crate::base::wording::{as_string, counted};
use crate::model::maze::marks::Sign;
use crate::model::maze::style::Font;

/// In points.
pub(crate) const INCH: f64 = 72.0;
pub(crate) const MILLIMETRE: f64 = INCH / 25.4;

/// The first is the default.
pub(crate) const PAPERS: [(&str, Point); 5] = [
    ("a4", Point::new(595.3, 841.9)),
    ("letter", Point::new(612.0, 792.0)),
    ("a5", Point::new(419.5, 595.3)),
    ("a3", Point::new(841.9, 1190.6)),
    ("legal", Point::new(612.0, 1008.0)),
];

/// The columns and rows that a page is divided into.
pub(crate) type Grid = [usize; 2];

pub(crate) const GRIDS: [Grid; 4] = [[1, 1], [1, 2], [2, 2], [2, 3]];

#[derive(Debug)]
#[cfg_attr(not(feature = "images"), expect(dead_code))]
pub(crate) struct Booklet {
    pub title: String,
    pub entries: Vec<Entry>,
    pub grid: Grid,
    /// With none, a page has as many answers as stay legible.
    pub answers_grid: Option<Grid>,
    pub paper: Paper,
    pub is_black: bool,
    pub footer: String,
    pub font: Option<Font>,
}

#[derive(Debug)]
pub(crate) struct Entry {
    /// Only what asks a question has one.
    pub number: Option<usize>,
    pub page: Page,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Page {
    pub value: Option<Value>,
    pub title: String,
    pub text: String,
    pub answer: Option<Value>,
    /// If the value is only the start of a puzzle.
    pub puzzle: Option<std::sync::Arc<crate::runtime::puzzle::Puzzle>>,
}

/// In points.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Paper {
    /// When it has been trimmed.
    pub size: Point,
    pub margin: f64,
    /// More margin, on the side of the binding.
    pub gutter: f64,
    /// What is trimmed from each side.
    pub bleed: f64,
}

impl Paper {
    pub fn of_size(size: Point) -> Paper {
        Paper { size, margin: (size.x.min(size.y) / 14.0).min(INCH), gutter: 0.0, bleed: 0.0 }
    }

    /// The size of what the margins leave.
    pub fn inside(self) -> Point {
        self.size - Point::new(2.0 * self.margin + self.gutter, 2.0 * self.margin)
    }
}

impl Default for Booklet {
    fn default() -> Booklet {
        Booklet {
            title: String::new(),
            entries: Vec::new(),
            grid: GRIDS[0],
            answers_grid: None,
            paper: Paper::of_size(PAPERS[0].1),
            is_black: false,
            footer: String::new(),
            font: None,
        }
    }
}

impl Page {
    /// It goes by the title of its style.
    pub fn of(value: Value) -> Page {
        let title = value.subject().and_then(|maze| maze.style.title.clone()).unwrap_or_default();
        Page { value: Some(value), title, ..Page::default() }
    }
}

impl Object for Booklet {
    fn type_name(&self) -> &'static str {
        "booklet"
    }

    fn write(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let are_mazes = self.entries.iter().all(|entry| matches!(entry.page.value, Some(Value::Maze(_))));
        write!(f, "a booklet of {}", counted(self.entries.len(), if are_mazes { "maze" } else { "item" }))
    }

    fn weight(&self) -> usize {
        self.entries.len()
    }
}

impl Object for Page {
    fn type_name(&self) -> &'static str {
        "page"
    }

    fn write(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.title.is_empty() { f.write_str("a page") } else { write!(f, "the page {}", as_string(&self.title)) }
    }

    fn weight(&self) -> usize {
        self.text.len() / 16
    }
}

impl Object for Sign {
    fn type_name(&self) -> &'static str {
        "mark"
    }

    fn write(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Sign::Image(image) => write!(f, "an image of {} by {} pixels", image.width, image.height),
            other => fmt::Display::fmt(other, f),
        }
    }

    fn weight(&self) -> usize {
        0
    }
}

//! What `mark` draws on a maze, and where.

use std::fmt;
use std::sync::Arc;

use compact_str::{CompactString, format_compact};

use super::shape::Tiling;
use super::style::Colour;
use super::{Directory, Maze, PlaceId};
use crate::base::number::Number;
use crate::base::point::Point;
use crate::base::wording::{as_place, as_string};
use crate::model::rules::formula::Formula;

#[derive(Clone, Debug)]
pub struct Mark {
    pub sign: Sign,
    pub spot: Spot,
    /// If it has one, it is drawn only on an answer of which that is true.
    pub condition: Option<Formula>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sign {
    Text(CompactString),
    Disc { text: CompactString, fill: Option<Colour> },
    Image(Illustration),
    Shaded,
}

/// A picture of the user's. Whatever its file was, it is kept as pixels, so that nothing in it can act.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Illustration {
    pub png: Arc<Vec<u8>>,
    pub width: u32,
    pub height: u32,
}

/// It holds a name and no number, so that it outlasts any change to the maze.
#[derive(Clone, Debug)]
pub enum Spot {
    Start,
    Goal,
    /// A place, or each that has this label.
    Named(CompactString),
    /// A row and a column: the place that has them as its name, or else that point.
    Position([Number; 2]),
}

/// What a spot comes to in some maze.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Site {
    Place(PlaceId),
    /// A column and a row.
    Point(Point),
}

impl Spot {
    pub fn sites(&self, maze: &Maze) -> Vec<Site> {
        let places = match self {
            Spot::Start => maze.starts.clone(),
            Spot::Goal => maze.goals.clone(),
            Spot::Named(name) => maze.find_places(name).unwrap_or_default(),
            Spot::Position([row, column]) => {
                let point = Site::Point(Point::new(column.to_f64(), row.to_f64()));
                return vec![maze.find_place(&format_compact!("({row}, {column})")).map_or(point, Site::Place)];
            }
        };
        places.into_iter().map(Site::Place).collect()
    }
}

impl Maze {
    /// The corners, as columns and rows, within which a mark may stand. `None` if a place has no position, and on
    /// floors, where a row and a column do not say which.
    pub fn room_for_marks(&self) -> Option<[Point; 2]> {
        /// Clues often stand just outside a grid.
        const LEAST_SLACK: f64 = 3.0;
        if self.place_without_position().is_some() || self.graph.place_count() == 0 && self.cells().is_none() {
            return None;
        }
        let tiling = self.cells().map_or(Tiling::Squares, |cells| cells.tiling);
        let extent = self.cells().map(|cells| Point::new(cells.extent.columns.into(), cells.extent.rows.into()));
        let given = self.coordinates.values().map(|[row, column]| Point::new(column.to_f64(), row.to_f64()));
        let [low, high] = Point::bounds(extent.into_iter().flat_map(|far| [Point::both(1.0), far]).chain(given));
        let slack = Point::both(((high - low).x.max((high - low).y) / 4.0).max(LEAST_SLACK));
        match tiling {
            Tiling::Squares => Some([low - slack, high + slack]),
            Tiling::Floors { .. } => None,
            Tiling::Circles => Some([low, high].map(|corner| corner - Point::new(0.0, 1.0))),
            _ => Some([low, high]),
        }
    }

    /// Each mark at each of its sites. A mark goes with its place, if that is removed.
    pub fn placed_marks(&self) -> Vec<(&Mark, Site)> {
        let room = std::cell::LazyCell::new(|| self.room_for_marks());
        let is_in_room = |site: &Site| match site {
            Site::Place(_) => true,
            Site::Point(point) => room.is_some_and(|room| point.is_within(room)),
        };
        let sites = |mark: &Mark| mark.spot.sites(self).into_iter().filter(is_in_room);
        self.marks.iter().flat_map(|mark| sites(mark).map(move |site| (mark, site))).collect()
    }
}

/// It leaves out the pixels, since a large picture may be looked up for each cell of a maze.
impl std::hash::Hash for Illustration {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.png.len(), self.width, self.height).hash(state);
    }
}

impl Illustration {
    pub const ADDRESS_PREFIX: &str = "data:image/png;base64,";

    /// An address that holds the whole picture.
    pub fn address(&self) -> String {
        use base64::Engine;
        Illustration::ADDRESS_PREFIX.to_owned() + &base64::prelude::BASE64_STANDARD.encode(&*self.png)
    }
}

/// As it is written in a script.
impl fmt::Display for Sign {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Sign::Text(text) => f.write_str(&as_string(text)),
            Sign::Disc { text, fill: None } => write!(f, "disc({})", as_string(text)),
            Sign::Disc { text, fill: Some([red, green, blue]) } => {
                write!(f, "disc({}, fill: \"#{red:02x}{green:02x}{blue:02x}\")", as_string(text))
            }
            Sign::Image(image) => write!(f, "image(\"{}\")", image.address()),
            Sign::Shaded => f.write_str("shaded"),
        }
    }
}

/// As it is written in a script.
impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Spot::Start => f.write_str("start"),
            Spot::Goal => f.write_str("goal"),
            Spot::Named(name) if ["start", "goal"].contains(&&*name.to_lowercase()) => f.write_str(&as_string(name)),
            Spot::Named(name) => f.write_str(&as_place(name)),
            Spot::Position([row, column]) => write!(f, "({row}, {column})"),
        }
    }
}

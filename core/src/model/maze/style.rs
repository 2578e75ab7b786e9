//! How a maze is to be drawn.

use std::sync::Arc;

/// Red, green and blue.
pub type Colour = [u8; 3];

#[derive(Clone, Debug, Default)]
pub struct Style {
    pub title: Option<String>,
    pub caption: Option<String>,
    /// With none, the maze has the one that suits it.
    pub look: Option<Look>,
    /// In pixels.
    pub width: Option<u32>,
    /// The wall's share of a cell.
    pub wall: Option<f64>,
    pub wall_colour: Option<Colour>,
    pub route_colour: Option<Colour>,
    pub font: Option<Font>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Walls,
    /// A ruled grid.
    Squares,
    /// A dot for each place.
    Dots,
    /// Only the marks.
    Bare,
    Diagram,
    /// Land, water, and a bridge for each passage.
    Map,
}

impl Look {
    pub const ALL: [Look; 6] = [Look::Walls, Look::Squares, Look::Dots, Look::Bare, Look::Diagram, Look::Map];

    pub fn name(self) -> &'static str {
        match self {
            Look::Walls => "walls",
            Look::Squares => "squares",
            Look::Dots => "dots",
            Look::Bare => "bare",
            Look::Diagram => "diagram",
            Look::Map => "map",
        }
    }
}

/// A user's font, which is known to be sound.
#[derive(Clone, Debug)]
pub struct Font {
    pub file: Arc<Vec<u8>>,
    pub family: Arc<str>,
}

//! How a maze is to be drawn.

#[derive(Clone, Debug, Default)]
pub struct Style {
    pub title: Option<String>,
    /// In pixels.
    pub width: Option<u32>,
    /// The wall's share of a cell.
    pub wall: Option<f64>,
    /// Red, green and blue.
    pub wall_colour: Option<[u8; 3]>,
    pub route_colour: Option<[u8; 3]>,
}

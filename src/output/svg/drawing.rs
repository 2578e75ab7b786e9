//! A finished drawing: the one scene from which SVG, PNG and PDF are made.

use std::sync::Arc;

use super::{Canvas, INK, ROUTE};
use crate::base::point::Point;
use crate::model::maze::style::Style;
use crate::model::maze::walls::Walls;

pub(crate) struct Drawing {
    /// The elements.
    pub body: String,
    pub corner: Point,
    pub extent: Point,
    /// Pixels to a unit.
    pub scale: f64,
    /// The image file that it is to be laid over, with a pixel to each unit.
    pub backdrop: Option<Arc<[u8]>>,
    pub stencil: Option<Stencil>,
}

/// Walls between square cells that are left out of the elements, to be set pixel by pixel. They begin at the origin.
#[cfg_attr(not(feature = "images"), expect(dead_code))]
pub(crate) struct Stencil {
    pub walls: Walls,
    /// In pixels.
    pub cell: usize,
    pub wall: usize,
    pub colour: String,
}

pub(super) fn in_hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

impl Drawing {
    /// In pixels.
    pub fn size(&self) -> [u32; 2] {
        [self.extent.x, self.extent.y].map(|side| (side * self.scale).round().max(1.0) as u32)
    }

    pub fn svg(&self) -> String {
        let (Drawing { body, corner, extent, .. }, [width, height]) = (self, self.size());
        let mut paper = Canvas::default();
        if self.backdrop.is_none() && self.stencil.is_none() {
            paper.paper(*corner, *corner + *extent);
        }
        let head = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{corner} {extent}""#
        );
        let style = concat!(
            r#"font-family="DejaVu Sans, Verdana, sans-serif" text-anchor="middle" "#,
            r#"stroke-linecap="round" stroke-linejoin="round""#
        );
        format!("{head} {style}>\n{}{body}</svg>\n", paper.0)
    }

    pub fn recoloured(mut self, style: &Style) -> Drawing {
        // Text has its quotes escaped, so only attributes match. In capitals, a new colour cannot be taken for the next
        // old one.
        for (old, new) in [(INK, style.wall_colour), (ROUTE, style.route_colour)] {
            if let Some(new) = new {
                self.body = self.body.replace(&format!("\"{old}\""), &format!("\"{}\"", in_hex(new).to_uppercase()));
            }
        }
        self
    }

    pub fn styled(self, style: &Style) -> Drawing {
        let mut drawing = self.recoloured(style);
        drawing.scale = style.width.map_or(drawing.scale, |width| f64::from(width) / drawing.extent.x);
        if let Some(title) = &style.title {
            let Drawing { corner, extent, scale, .. } = drawing;
            let size = extent.x.min(2.0 * extent.y).max(extent.x / 2.0) / 18.0;
            let (mut canvas, height) = (Canvas(drawing.body), Point::new(0.0, (2.0 * size * scale).ceil() / scale));
            canvas.paper(corner - height, corner + Point::new(extent.x, 0.0));
            canvas.caption(corner + Point::new(extent.x / 2.0, -0.8 * size), size, 0.94 * extent.x, title);
            (drawing.body, drawing.corner, drawing.extent) = (canvas.0, corner - height, extent + height);
        }
        drawing
    }
}

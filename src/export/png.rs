//! PNG: the SVG, rasterised with a font that is built in, so that it looks the same on every machine.

use resvg::{tiny_skia, usvg};

use super::cannot_save;
use crate::budget::{Budget, Halt};
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::render::svg::Drawing;

pub(super) fn bytes(drawing: &Drawing, budget: &Budget) -> Result<Vec<u8>, Diagnostic> {
    let [width, height] = drawing.size;
    let pixels = width as usize * height as usize;
    if pixels > limits::IMAGE_PIXELS {
        return Err(Diagnostic::limit("this image is too large", limits::IMAGE_PIXELS, "pixels")
            .with_help("save it as `.svg` or `.txt`"));
    }
    budget.reserve(8 * pixels + 10 * drawing.svg.len()).map_err(Halt::into_diagnostic)?;
    let failed = |why: String| cannot_save(format!("the image could not be made: {why}"), "save it as `.svg`");
    let mut fonts = usvg::fontdb::Database::new();
    fonts.load_font_data(dejavu::sans::regular().into());
    let resolvers = usvg::Resolvers { font: &usvg::FontdbResolver::new(|| fonts), ..usvg::Resolvers::default() };
    let tree = usvg::Tree::from_str(&drawing.svg, &usvg::Options::default(), &resolvers)
        .map_err(|error| failed(error.to_string()))?;
    let mut pixmap = tiny_skia::Pixmap::new(width, height).ok_or_else(|| failed("it is too wide".into()))?;
    pixmap.fill(tiny_skia::Color::WHITE);
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixmap.as_mut());
    pixmap.encode_png().map_err(|error| failed(error.to_string()))
}

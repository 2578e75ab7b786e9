//! The ink of an image, to cut a shape to.

use super::raster;
use crate::base::budget::Budget;
use crate::base::diagnostic::Diagnostic;
use crate::model::maze::plane::Plane;

/// Ink is whatever lies nearer to the strongest colour in the image than to the palest.
pub fn of_image(file: &[u8], budget: &Budget) -> Result<Plane<bool>, Diagnostic> {
    const LEAST_CONTRAST: u8 = 48;
    let paleness = raster::pixels(file, budget, |[red, green, blue]| red.min(green).min(blue))?;
    let (low, high) = paleness.items.iter().fold((u8::MAX, 0), |(low, high), &pale| (low.min(pale), high.max(pale)));
    let threshold = if high.saturating_sub(low) < LEAST_CONTRAST { u8::MAX / 2 } else { low.midpoint(high) };
    Ok(paleness.map(|pale| pale <= threshold))
}

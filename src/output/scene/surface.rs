//! What a format must be able to do to show a scene.

use super::{Element, Image, Paint, Palette, Path, Pen, Placement, Scene, Text};
use crate::base::diagnostic::Diagnostic;
use crate::base::point::Point;

pub(crate) trait Surface {
    fn fill(&mut self, path: &Path, paint: Paint);

    fn stroke(&mut self, path: &Path, paint: Paint, pen: Pen);

    fn disc(&mut self, centre: Point, radius: f64, paint: Paint) {
        let mut circle = Path::default();
        circle.pill(centre, Point::both(radius));
        self.fill(&circle, paint);
    }

    fn text(&mut self, text: &Text, paint: Paint) -> Result<(), Diagnostic>;

    fn image(&mut self, image: &Image, corners: [Point; 2]) -> Result<(), Diagnostic>;

    /// What follows is placed so, until [`Surface::leave`].
    fn enter(&mut self, placement: Placement);

    fn leave(&mut self);
}

impl Scene {
    pub fn show(&self, surface: &mut dyn Surface) -> Result<(), Diagnostic> {
        self.show_in(self.palette, surface)
    }

    fn show_in(&self, palette: Palette, surface: &mut dyn Surface) -> Result<(), Diagnostic> {
        self.elements.iter().try_for_each(|element| element.show(palette, surface))
    }
}

impl Element {
    pub fn show(&self, palette: Palette, surface: &mut dyn Surface) -> Result<(), Diagnostic> {
        match self {
            Element::Fill { path, role } => surface.fill(path, palette.paint(*role)),
            Element::Line { path, role, pen } => surface.stroke(path, palette.paint(*role), palette.pen(*role, *pen)),
            Element::Disc { centre, radius, role } => surface.disc(*centre, *radius, palette.paint(*role)),
            Element::Text { text, role } => surface.text(text, palette.paint(*role))?,
            Element::Image { image, corners } => surface.image(image, *corners)?,
            Element::Placed { scene, placement } => {
                surface.enter(*placement);
                let shown = scene.show_in(scene.palette.within(palette), surface);
                surface.leave();
                shown?;
            }
        }
        Ok(())
    }
}

//! Pictures and fonts from files. Each is read once, however many mazes use it.

use rustc_hash::FxHashMap;

#[cfg(feature = "images")]
pub(super) use reading::{font, illustration};

use crate::model::maze::marks::Illustration;
use crate::model::maze::style::Font;

#[derive(Default)]
#[cfg_attr(not(feature = "images"), expect(dead_code))]
pub(super) struct Artwork {
    /// By the bytes of their files, which a script may have changed between two readings.
    illustrations: FxHashMap<std::sync::Arc<[u8]>, Illustration>,
    fonts: Vec<Font>,
}

#[cfg(feature = "images")]
mod reading {
    use base64::Engine;

    use super::{Font, Illustration};
    use crate::base::diagnostic::{Code, Diagnostic};
    use crate::base::source::Span;
    use crate::formats::{fonts, raster};
    use crate::runtime::{Outcome, Placed, World, load};

    /// `name` may also be an address that holds the picture, as in a saved maze.
    pub(in crate::runtime) fn illustration(world: &mut World, name: &str, span: Span) -> Outcome<Illustration> {
        let file = match name.strip_prefix(Illustration::ADDRESS_PREFIX) {
            Some(data) => {
                let png = base64::prelude::BASE64_STANDARD.decode(data).ok().filter(|png| png.starts_with(b"\x89PNG"));
                png.ok_or_else(|| Diagnostic::new(Code::UnreadableFile, "this address holds no PNG")).at(span)?.into()
            }
            None => load::image_file(world, name, span)?,
        };
        if let Some(known) = world.artwork.illustrations.get(&file) {
            return Ok(known.clone());
        }
        let illustration = raster::illustration::read(&file, world.budget).at(span)?;
        world.artwork.illustrations.insert(file, illustration.clone());
        Ok(illustration)
    }

    pub(in crate::runtime) fn font(world: &mut World, name: &str, span: Span) -> Outcome<Font> {
        let help = "a font is given by the path of its file, such as `fonts/Andika.ttf`, and not by its name";
        let explained = |error: Diagnostic| if name.contains('.') { error } else { error.with_help(help) };
        let file = world.surroundings.bytes(&load::path_from(world, name, span)?).map_err(explained).at(span)?;
        if let Some(known) = world.artwork.fonts.iter().find(|font| *font.file == file) {
            return Ok(known.clone());
        }
        let font = fonts::read(name, file).at(span)?;
        world.artwork.fonts.push(font.clone());
        Ok(font)
    }
}

#[cfg(not(feature = "images"))]
pub(super) use {lacking as font, lacking as illustration};

#[cfg(not(feature = "images"))]
pub(super) fn lacking<T>(_: &mut super::World, _: &str, span: crate::base::source::Span) -> super::Outcome<T> {
    Err(crate::base::diagnostic::Diagnostic::needs_images("read an image or a font").at(span).into())
}

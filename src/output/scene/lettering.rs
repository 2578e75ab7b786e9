//! How wide a text is, and where its lines break.

use crate::base::point::Point;
use crate::model::maze::style::Font;
use crate::output::harmless;

#[derive(Clone)]
pub(crate) struct Lettering {
    /// The length of an em.
    pub size: f64,
    pub is_bold: bool,
    /// With none, it is the built-in one.
    pub font: Option<Font>,
}

/// Users' text, with nothing in it that acts or that XML refuses.
pub(super) fn one_line(text: &str) -> String {
    harmless(text).replace(['\n', '\t'], " ").replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

impl Lettering {
    pub fn bold(self) -> Lettering {
        Lettering { is_bold: true, ..self }
    }

    pub fn sized(&self, size: f64) -> Lettering {
        Lettering { size, ..self.clone() }
    }

    /// From one line to the next.
    pub fn leading(&self) -> f64 {
        1.4 * self.size
    }

    #[cfg(feature = "images")]
    pub fn typeface(&self) -> crate::formats::fonts::Typeface {
        crate::formats::fonts::Typeface::new(self.font.as_ref(), self.is_bold)
    }

    #[cfg(feature = "images")]
    pub fn width(&self, text: &str) -> f64 {
        self.size * self.typeface().width(&one_line(text))
    }

    /// This build has no font to measure, so it allows for the usual letter of the built-in one.
    #[cfg(not(feature = "images"))]
    pub fn width(&self, text: &str) -> f64 {
        let columns = unicode_width::UnicodeWidthStr::width(one_line(text).as_str());
        self.size * columns as f64 * if self.is_bold { 0.68 } else { 0.6 }
    }

    pub fn half_size(&self, text: &str) -> Point {
        Point::new(self.width(text) / 2.0, 0.58 * self.size)
    }

    /// Smaller, if the text would be wider than `room`.
    pub fn fitted(&self, text: &str, room: f64) -> Lettering {
        self.sized(self.size * (room / self.width(text)).min(1.0))
    }

    /// It keeps the line ends that it has. A word that is too long for a line is broken.
    pub fn wrapped(&self, text: &str, room: f64) -> Vec<String> {
        let mut lines = Vec::new();
        for paragraph in text.lines().map(one_line) {
            let mut line = String::new();
            let mut used = 0.0;
            for piece in paragraph.split_inclusive(' ').flat_map(|word| self.pieces(word, room)) {
                let width = self.width(piece.trim_end());
                if width > 0.0 && used > 0.0 && used + width > room {
                    lines.push(line.trim_end().to_owned());
                    line.clear();
                    used = 0.0;
                }
                line += piece;
                used += self.width(piece);
            }
            lines.push(line.trim_end().to_owned());
        }
        lines
    }

    /// A word, or if that does not fit on a line, its letters.
    fn pieces<'t>(&self, word: &'t str, room: f64) -> impl Iterator<Item = &'t str> + use<'t> {
        let is_too_long = self.width(word.trim_end()) > room;
        word.split_inclusive(move |_| is_too_long)
    }
}

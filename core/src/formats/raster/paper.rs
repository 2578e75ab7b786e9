//! What is seen through the transparent parts of an image.

use super::{Rgb, Rgba};

/// What transparency lies on.
#[derive(Clone, Copy)]
pub(super) enum Paper {
    White,
    Black,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cover {
    Clear,
    White,
    Coloured,
    Dark,
}

impl Cover {
    pub fn of([red, green, blue, opacity]: Rgba) -> Cover {
        match (red.min(green).min(blue), red.max(green).max(blue)) {
            _ if opacity < 128 => Cover::Clear,
            (225.., _) => Cover::White,
            (_, ..100) => Cover::Dark,
            _ => Cover::Coloured,
        }
    }
}

impl Paper {
    /// White, unless the walls would not show on it: all that is drawn is white, but for a few marks.
    pub fn under(covers: impl Iterator<Item = Cover>) -> Paper {
        let mut counts = [0usize; 4];
        for cover in covers {
            if cover == Cover::Dark {
                return Paper::White;
            }
            counts[cover as usize] += 1;
        }
        let [clear, white, coloured, _] = counts;
        if white > 2 * coloured && (clear > white || clear > 0 && coloured == 0) { Paper::Black } else { Paper::White }
    }

    #[inline]
    pub fn show(self, [red, green, blue, opacity]: Rgba) -> Rgb {
        let cover = |level: u8| (u16::from(level) * u16::from(opacity) / 255) as u8;
        [red, green, blue].map(|level| match self {
            _ if opacity == 255 => level,
            Paper::White => !cover(!level),
            Paper::Black => cover(level),
        })
    }
}

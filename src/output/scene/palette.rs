//! What each element of a scene is for, and the ink that it gets.

use super::{Cap, Pen};
use crate::model::maze::style::Colour;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Paper,
    /// Also a passage of a diagram, and the edge of anything.
    Wall,
    /// A wall in an image that a program is to read back.
    PlainWall,
    /// A wall beside an answer, which must stand out from it.
    WallBehind,
    Words,
    Clue,
    Label,
    Start,
    Goal,
    Answer,
    /// An answer that is too fine, or has too much on it, to be dashed.
    Track,
    /// The part of an answer that is walked more than once.
    Repeated,
    /// One of several routes, or of several kinds of piece.
    Route(usize),
    /// A line of a railway, with the colour that it is named for.
    Line(usize, Option<Colour>),
    Island(usize),
    /// From 0 to one less than [`HEAT_LEVELS`].
    Heat(usize),
    Faint,
    Shade,
    /// A shade that an image shows through.
    Wash,
    /// The floor of a letter.
    Tint,
    Wood,
    DarkWood,
    Land,
    Water,
    /// A colour that the user chose.
    Own(Colour),
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Palette {
    pub wall: Option<Colour>,
    pub answer: Option<Colour>,
    /// Whether nothing may rely on colour.
    pub is_black: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Paint {
    pub colour: Colour,
    pub opacity: f32,
}

const INK: u32 = 0x1f2a30;
const COLOURS: [u32; 10] =
    [0xe8590c, 0x1c7ed6, 0x2f9e44, 0xae3ec9, 0xc99700, 0x0c8599, 0xd6336c, 0x5f3dc4, 0x795548, 0x74b816];

pub(crate) const HEAT_LEVELS: usize = 12;
/// From pale to dark, so that it also reads in black and white.
const HEAT: [u32; HEAT_LEVELS] = [
    0xfff7d6, 0xfeebb0, 0xfedc8c, 0xfec965, 0xfeb047, 0xfd9539, 0xf9762d, 0xef5524, 0xdc351f, 0xc01a21, 0x9b0a26,
    0x6d0022,
];

/// What tells lines apart where colour does not.
const DASHES: [&[f64]; 5] = [&[], &[3.5, 0.9], &[0.7, 0.7], &[3.0, 0.7, 0.7, 0.7], &[1.6, 1.6]];

fn from_hex(hex: u32) -> Colour {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue]
}

/// As the eye sees it, from 0 for black.
pub(crate) fn lightness([red, green, blue]: Colour) -> u8 {
    ((299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) / 1000) as u8
}

impl Palette {
    /// For a scene that is placed in another.
    pub(super) fn within(self, outer: Palette) -> Palette {
        Palette { wall: self.wall.or(outer.wall), answer: self.answer.or(outer.answer), is_black: outer.is_black }
    }

    pub fn paint(self, role: Role) -> Paint {
        let colour = if self.is_black { [self.grey(role); 3] } else { self.colour(role) };
        Paint { colour, opacity: if role == Role::Wash { 0.35 } else { 1.0 } }
    }

    fn colour(self, role: Role) -> Colour {
        from_hex(match role {
            Role::Wall | Role::PlainWall | Role::WallBehind if let Some(colour) = self.wall => return colour,
            Role::Answer | Role::Track if let Some(colour) = self.answer => return colour,
            Role::Own(colour) | Role::Line(_, Some(colour)) => return colour,
            Role::Paper => 0xffffff,
            Role::Wall | Role::WallBehind | Role::Words | Role::Clue => INK,
            Role::PlainWall => 0,
            Role::Label => 0x1864d8,
            Role::Start => 0x12b033,
            Role::Goal => 0xe81c1c,
            Role::Answer | Role::Track => COLOURS[0],
            Role::Repeated => 0x4dabf7,
            Role::Route(number) | Role::Island(number) => COLOURS[number % COLOURS.len()],
            // The first colour is kept for an answer.
            Role::Line(number, None) => COLOURS[1 + number % (COLOURS.len() - 1)],
            Role::Heat(level) => HEAT[level],
            Role::Faint => 0x9aa3ab,
            Role::Shade => 0xced4da,
            // A colour and no grey, so that the result can be read again.
            Role::Wash => 0x4c6ef5,
            Role::Tint => 0xffe8a3,
            Role::Wood => 0xf8f1e3,
            Role::DarkWood => 0xe3d3b4,
            Role::Land => 0xedf5d8,
            Role::Water => 0x9fd0f0,
        })
    }

    fn grey(self, role: Role) -> u8 {
        match role {
            Role::Wall | Role::PlainWall | Role::Words | Role::Clue | Role::Label => 0,
            Role::Start | Role::Goal | Role::Answer | Role::Track | Role::Route(_) => 0,
            Role::Line(number, _) => [0, 140][number % 2],
            Role::Island(number) => [150, 90, 190][number % 3],
            Role::WallBehind => 125,
            Role::Repeated => 70,
            Role::Tint => 215,
            Role::Land => 255,
            _ => lightness(self.colour(role)),
        }
    }

    pub(super) fn pen(self, role: Role, pen: Pen) -> Pen {
        let dashed = |dashes: &'static [f64]| Pen { dashes, cap: Cap::Flush, ..pen };
        match role {
            Role::Answer if self.is_black => Pen { width: 1.2 * pen.width, ..dashed(&[1.7, 0.9]) },
            Role::Line(number, _) if self.is_black => dashed(DASHES[number / 2 % DASHES.len()]),
            Role::Line(number, None) if number >= COLOURS.len() - 1 => {
                dashed(DASHES[number / (COLOURS.len() - 1) % DASHES.len()])
            }
            _ => pen,
        }
    }
}

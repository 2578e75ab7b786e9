//! The options of `load`. Each is declared once, here; scripts, the command line and completion go by this table.

use encoding_rs::Encoding;

use super::format::{Format, Reader};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::number::Number;
use crate::base::wording::{abridged, quoted_series};
use crate::model::maze::{Draft, Maze};

/// The kind of value that an option takes, and how it is set.
#[derive(Clone, Copy)]
pub enum Setter {
    Text(fn(&mut Options, &str) -> Result<(), Diagnostic>),
    Truth(fn(&mut Options, bool) -> Result<(), Diagnostic>),
    Number(fn(&mut Options, &Number) -> Result<(), Diagnostic>),
}

pub struct LoadOption {
    pub name: &'static str,
    pub setter: Setter,
    /// The files that it goes with, in words.
    is_for: &'static str,
    is_given: fn(&Options) -> bool,
}

macro_rules! options {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $kind:ident($parse:expr), $is_for:expr;)*) => {
        #[derive(Clone, Default)]
        pub struct Options {
            $($(#[$doc])* pub $name: Option<$type>,)*
            /// What `format` says if it is a kind of pencil puzzle, which only the language can read.
            pub pencil: Option<&'static str>,
            /// Whether `format` says `guests`.
            pub has_guests: bool,
        }

        pub const OPTION_NAMES: &[&str] = &[$(stringify!($name),)*];

        pub const OPTIONS: &[LoadOption] = &[$(LoadOption {
            name: stringify!($name),
            setter: Setter::$kind(|options, value| $parse(value).map(|value| options.$name = Some(value))),
            is_for: $is_for,
            is_given: |options| options.$name.is_some(),
        },)*];
    };
}

const ANY_FILE: &str = "any file";
const GRIDS: &str = "grids of symbols";
const IMAGES: &str = "images";

options! {
    format: Format = Text(Format::named), ANY_FILE;
    /// The symbols that are wall; in an image, `black` or `white`.
    wall: String = Text(text), "grids of symbols and images";
    floor: String = Text(text), GRIDS;
    /// Whether each digit is the length of a step onto its cell.
    cost: () = Text(cost), GRIDS;
    /// The column or attribute that holds the lengths.
    length: String = Text(text), "graphs whose passages have columns or attributes";
    one_way: bool = Truth(Ok), "graphs, but for DOT, DIMACS and arrow lists";
    encoding: &'static Encoding = Text(encoding), ANY_FILE;
    /// Of a workbook. Whatever else is given one refuses it as it is decoded.
    sheet: String = Text(text), ANY_FILE;
    level: usize = Number(level), "levels of Sokoban";
    diagonals: bool = Truth(Ok), "grids of cells";
    /// The lightness, out of 255, that parts ink from paper.
    threshold: u8 = Number(threshold), IMAGES;
    /// The size in pixels up to which a piece of ink is no wall.
    speck: usize = Number(speck), IMAGES;
}

fn text(text: &str) -> Result<String, Diagnostic> {
    Ok(text.into())
}

fn cost(kind: &str) -> Result<(), Diagnostic> {
    let unknown = || Diagnostic::new(Code::BadValue, format!("costs cannot be taken from `{}`", abridged(kind)));
    (kind == "digits").then_some(()).ok_or_else(|| unknown().with_help("the one value is `digits`"))
}

fn encoding(label: &str) -> Result<&'static Encoding, Diagnostic> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        Diagnostic::new(Code::BadValue, format!("there is no encoding called `{}`", abridged(label)))
            .with_help("the names are those of the web, such as `windows-1251`, `shift_jis`, `gbk` and `macintosh`")
    })
}

fn bad_number(rule: &str, number: &Number) -> Diagnostic {
    Diagnostic::new(Code::BadValue, format!("{rule}, not {}", abridged(&number.to_string())))
}

fn threshold(number: &Number) -> Result<u8, Diagnostic> {
    number.as_integer().and_then(|level| u8::try_from(level).ok()).filter(|&level| level > 0).ok_or_else(|| {
        bad_number("a threshold is a whole number from 1 to 255", number)
            .with_help("0 is black and 255 white; 128 parts them in the middle")
    })
}

fn level(number: &Number) -> Result<usize, Diagnostic> {
    let level = number.as_integer().and_then(|level| usize::try_from(level).ok()).filter(|&level| level > 0);
    level.ok_or_else(|| bad_number("a level is a whole number from 1", number).with_help("1 is the first in the file"))
}

fn speck(number: &Number) -> Result<usize, Diagnostic> {
    let size = number.as_integer().filter(|size| *size >= 0.into());
    size.map(|size| usize::try_from(size).unwrap_or(usize::MAX)).ok_or_else(|| {
        bad_number("the size of a speck is a whole number, 0 or more", number).with_help("it is counted in pixels")
    })
}

impl Options {
    /// Sets an option from a value that is written without quotes.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Diagnostic> {
        let option = OPTIONS.iter().find(|option| option.name == name).ok_or_else(|| {
            Diagnostic::new(Code::WrongArguments, format!("there is no option called `{}`", abridged(name)))
                .with_help(format!("the options are {}", quoted_series(OPTION_NAMES, "and")))
                .suggesting(name, OPTION_NAMES.iter().copied())
        })?;
        let wrong = |wanted: &str| {
            Diagnostic::new(Code::BadValue, format!("`{name}` cannot be `{}`", abridged(value)))
                .with_help(format!("write {wanted}"))
        };
        match option.setter {
            Setter::Text(set) => set(self, value),
            Setter::Truth(set) => set(self, value.parse().map_err(|_| wrong("`true` or `false`"))?),
            Setter::Number(set) => set(self, &Number::parse(value).ok_or_else(|| wrong("a number"))?),
        }
    }

    /// Whether one of them says what the symbols of a grid mean.
    pub(super) fn has_legend(&self) -> bool {
        self.wall.is_some() || self.floor.is_some() || self.cost.is_some()
    }

    /// Refuses an option that this format would pass over.
    pub(super) fn suit(&self, format: Format, is_image: bool) -> Result<(), Diagnostic> {
        if is_image != matches!(format.reader(), Reader::Image) && format != Format::Blocks {
            return Err(other_medium(format, is_image));
        }
        let suits = |option: &LoadOption| match option.name {
            _ if option.is_for == ANY_FILE => true,
            "diagonals" if self.diagonals == Some(false) => true,
            name if is_image && name != "diagonals" => name == "wall" || option.is_for == IMAGES,
            name => format.row().options.contains(&name),
        };
        OPTIONS.iter().find(|option| (option.is_given)(self) && !suits(option)).map_or(Ok(()), |option| {
            let message = format!("`{}:` does not go with {}", option.name, format.described(is_image));
            let help = format!("it is for {}; leave it out", option.is_for);
            Err(Diagnostic::new(Code::WrongArguments, message).with_help(help))
        })
    }

    /// The same, for what is no maze, such as "a guest list".
    pub fn suit_only_text(&self, what: &str) -> Result<(), Diagnostic> {
        let stray =
            OPTIONS.iter().find(|option| (option.is_given)(self) && !["encoding", "sheet"].contains(&option.name));
        stray.map_or(Ok(()), |option| {
            let message = format!("`{}:` does not go with {what}", option.name);
            Err(Diagnostic::new(Code::WrongArguments, message).with_help("leave it out"))
        })
    }

    pub(super) fn with_diagonals(
        &self,
        maze: Maze,
        format: Format,
        remarks: &mut Vec<String>,
    ) -> Result<Maze, Diagnostic> {
        if !self.diagonals.unwrap_or(format == Format::MovingAi) {
            return Ok(maze);
        }
        remarks.push("with diagonal steps".into());
        let mut draft = Draft::new(maze);
        draft.add_diagonals()?;
        Ok(draft.finish())
    }
}

/// The error for text that is to be read as an image, or the other way round.
pub(super) fn other_medium(format: Format, is_image: bool) -> Diagnostic {
    let (is, help) = match is_image {
        true => ("an image", "an image is read as `cells` or `blocks`, or is `traced`"),
        false => ("text", "`cells` and `traced` are for images"),
    };
    Diagnostic::new(Code::BadValue, format!("this file is {is}, so it cannot be read as `{}`", format.name()))
        .with_help(help)
}

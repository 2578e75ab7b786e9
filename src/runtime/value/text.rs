//! A text: short ones need no memory of their own, and long ones are shared.

use std::borrow::Cow;
use std::ops::Deref;

use super::Shared;
use crate::base::source::composed;

/// So that a text is no larger than a cell.
const SHORT: usize = 14;

#[derive(Clone, Debug)]
pub(crate) enum Text {
    /// One ASCII character, as each square of a board is.
    Byte(u8),
    /// Any other number of them, if they fit.
    Short {
        len: u8,
        bytes: [u8; SHORT],
    },
    Long(Shared<Long>),
}

#[derive(Clone, Debug)]
pub(crate) struct Long {
    string: String,
    spelling: Spelling,
}

/// From the quickest to work with to the slowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Spelling {
    /// A byte is a character.
    Ascii,
    Composed,
    /// It may have an accent that is written apart from its letter.
    Any,
}

impl Spelling {
    fn of(text: &str) -> Spelling {
        match text {
            _ if text.is_ascii() => Spelling::Ascii,
            _ if matches!(composed(text), Cow::Borrowed(_)) => Spelling::Composed,
            _ => Spelling::Any,
        }
    }
}

impl From<&str> for Text {
    #[inline]
    fn from(text: &str) -> Text {
        match text.as_bytes() {
            &[byte] => Text::Byte(byte),
            short if short.len() <= SHORT && short.is_ascii() => {
                let mut bytes = [0; SHORT];
                bytes[..short.len()].copy_from_slice(short);
                Text::Short { len: short.len() as u8, bytes }
            }
            _ => Text::Long(Shared::new(Long { string: text.into(), spelling: Spelling::of(text) })),
        }
    }
}

impl From<char> for Text {
    #[inline(always)]
    fn from(character: char) -> Text {
        if character.is_ascii() {
            Text::Byte(character as u8)
        } else {
            Text::from(&*character.encode_utf8(&mut [0; 4]))
        }
    }
}

impl Deref for Text {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        match self {
            Text::Long(long) => &long.string,
            _ => str::from_utf8(self.as_bytes()).unwrap_or_default(),
        }
    }
}

impl Text {
    #[inline(always)]
    pub fn as_bytes(&self) -> &[u8] {
        match self {
            Text::Byte(byte) => std::slice::from_ref(byte),
            Text::Short { len, bytes } => &bytes[..usize::from(*len)],
            Text::Long(long) => long.string.as_bytes(),
        }
    }

    /// In bytes.
    #[inline]
    pub fn len(&self) -> usize {
        self.as_bytes().len()
    }

    #[inline(always)]
    pub fn is_ascii(&self) -> bool {
        !matches!(self, Text::Long(long) if long.spelling != Spelling::Ascii)
    }

    /// In the form in which texts are compared and counted, so that both ways to type `é` are the same. The text
    /// itself stays as it was written, since it may name a file.
    #[inline]
    pub fn composed(&self) -> Cow<'_, str> {
        match self {
            Text::Long(long) if long.spelling == Spelling::Any => composed(self),
            _ => Cow::Borrowed(self),
        }
    }

    #[inline]
    pub fn is_same_as(&self, other: &Text) -> bool {
        self.as_bytes() == other.as_bytes()
            || !(self.is_ascii() && other.is_ascii()) && self.composed() == other.composed()
    }

    #[inline]
    pub fn characters(&self) -> usize {
        if self.is_ascii() { self.len() } else { self.composed().chars().count() }
    }

    /// Counted from 0.
    pub fn character(&self, index: usize) -> Option<char> {
        if self.is_ascii() {
            self.as_bytes().get(index).map(|&byte| byte.into())
        } else {
            self.composed().chars().nth(index)
        }
    }

    /// The character, if there is just one.
    #[inline]
    pub fn only(&self) -> Option<char> {
        if let Text::Byte(byte) = *self { Some(byte.into()) } else { self.composed().parse().ok() }
    }

    pub fn push(&mut self, more: &Text) {
        match self {
            Text::Long(long) => {
                let long = Shared::make_mut(long);
                // Whether a text is composed shows in each two characters that stand together.
                let last = long.string.char_indices().next_back().map_or(0, |(offset, _)| offset);
                long.string.push_str(more);
                long.spelling = long.spelling.max(Spelling::of(&long.string[last..]));
            }
            _ => *self = Text::from(&*compact_str::CompactString::from_iter([&**self, more])),
        }
    }

    /// `index` counts from 0, and is inside the text.
    pub fn replace(&mut self, index: usize, new: char) {
        match self {
            Text::Short { bytes, .. } if new.is_ascii() => bytes[index] = new as u8,
            Text::Long(long) if long.spelling == Spelling::Ascii && new.is_ascii() => {
                Shared::make_mut(long).string.replace_range(index..=index, new.encode_utf8(&mut [0; 4]));
            }
            _ => {
                let old = self.composed();
                let characters = old.chars().enumerate().map(|(at, own)| if at == index { new } else { own });
                *self = Text::from(&*String::from_iter(characters));
            }
        }
    }
}

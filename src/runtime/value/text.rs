//! A text: short ones need no memory of their own, and long ones are shared.

use std::borrow::Cow;
use std::ops::Deref;

use ecow::EcoString;

use crate::base::source::composed;

#[derive(Clone, Debug)]
pub(crate) struct Text {
    string: EcoString,
    /// If so, a byte is a character, and there is only one way to spell the text.
    is_ascii: bool,
}

impl From<&str> for Text {
    #[inline]
    fn from(text: &str) -> Text {
        Text { string: text.into(), is_ascii: text.is_ascii() }
    }
}

impl From<char> for Text {
    #[inline]
    fn from(character: char) -> Text {
        /// Copying a whole text is faster than putting one together.
        static ASCII: [Text; 128] = {
            let mut all = [const { Text { string: EcoString::new(), is_ascii: true } }; 128];
            let mut code = 0;
            while code < 128 {
                let string = EcoString::inline((code as u8 as char).encode_utf8(&mut [0; 4]));
                std::mem::forget(std::mem::replace(&mut all[code].string, string));
                code += 1;
            }
            all
        };
        ASCII.get(character as usize).cloned().unwrap_or_else(|| Text { string: character.into(), is_ascii: false })
    }
}

impl Deref for Text {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        &self.string
    }
}

impl Text {
    /// In the form in which texts are compared and counted, so that both ways to type `é` are the same. The text
    /// itself stays as it was written, since it may name a file.
    #[inline]
    pub fn composed(&self) -> Cow<'_, str> {
        if self.is_ascii { Cow::Borrowed(self) } else { composed(self) }
    }

    #[inline]
    pub fn is_same_as(&self, other: &Text) -> bool {
        match (self.as_bytes(), other.as_bytes()) {
            ([a], [b]) => a == b,
            (a, b) => a == b || !(self.is_ascii && other.is_ascii) && self.composed() == other.composed(),
        }
    }

    #[inline]
    pub fn characters(&self) -> usize {
        if self.is_ascii { self.len() } else { self.composed().chars().count() }
    }

    /// Counted from 0.
    #[inline]
    pub fn character(&self, index: usize) -> Option<char> {
        if self.is_ascii {
            self.as_bytes().get(index).map(|&byte| byte.into())
        } else {
            self.composed().chars().nth(index)
        }
    }

    #[inline]
    pub fn is_ascii(&self) -> bool {
        self.is_ascii
    }

    /// Whether it is too short to have memory of its own.
    #[inline(always)]
    pub fn is_inline(&self) -> bool {
        self.string.is_inline()
    }

    /// The character, if there is just one and it is ASCII.
    #[inline(always)]
    pub fn only_byte(&self) -> Option<u8> {
        if let [byte] = *self.as_bytes() { Some(byte) } else { None }
    }

    /// The character, if there is just one.
    #[inline]
    pub fn only(&self) -> Option<char> {
        match self.as_bytes() {
            &[byte] => Some(byte.into()),
            _ => self.composed().parse().ok(),
        }
    }

    pub fn push(&mut self, more: &Text) {
        self.string.push_str(more);
        self.is_ascii &= more.is_ascii;
    }

    /// `index` counts from 0, and is inside the text.
    pub fn replace(&mut self, index: usize, new: char) {
        if let Cow::Owned(composed) = self.composed() {
            self.string = composed.into();
        }
        let start = if self.is_ascii { index } else { self.char_indices().nth(index).map_or(0, |(start, _)| start) };
        self.string.remove(start);
        self.string.insert(start, new);
        self.is_ascii &= new.is_ascii();
    }
}

//! What an editor or a prompt asks about a text, as plain functions of that text. Every offset counts bytes.

pub(crate) mod analysis;
pub(crate) mod answers;
pub(crate) mod colours;
pub mod complete;
pub(crate) mod context;
mod fields;
pub(crate) mod hover;
pub mod manual;
pub(crate) mod outline;
mod places;
pub(crate) mod rename;
pub(crate) mod signature;
mod sort;
pub(crate) mod symbols;

/// The byte of a text that so many units of UTF-16 lead to. Inside a character it is before it, and past the end at it.
pub(crate) fn offset_of(text: &str, units: usize) -> usize {
    let mut passed = 0;
    for (offset, character) in text.char_indices() {
        passed += character.len_utf16();
        if passed > units {
            return offset;
        }
    }
    text.len()
}

//! What an editor or a prompt asks about a text, as plain functions of that text. Every offset counts bytes.

pub(crate) mod analysis;
pub(crate) mod answers;
pub(crate) mod colours;
pub mod complete;
pub(crate) mod context;
pub(crate) mod hover;
pub mod manual;
pub(crate) mod outline;
pub(crate) mod rename;
pub(crate) mod signature;
pub(crate) mod symbols;

//! Tests of the library's inner parts. They are here and not beside those parts, so that it is compiled only once.

mod properties;
mod units;

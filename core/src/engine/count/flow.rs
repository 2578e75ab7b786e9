//! The ways in which a strand of a sweep can be walked, as bits. `ALONG` is towards the end that it is seen from.

pub(super) type Flow = u64;
pub(super) const ALONG: Flow = 1;
pub(super) const AGAINST: Flow = 2;
pub(super) const EITHER: Flow = 3;

/// The same thing seen from its other end: `ALONG` and `AGAINST` change places.
pub(super) fn flipped(flow: Flow) -> Flow {
    (flow & ALONG) << 1 | flow >> 1
}

//! Seatings.

//! Which random cases are tried.

use std::ops::Range;

use maze_core::base::random::Random;

/// `MAZE_CASES` is counted against this: twice as many doubles every test's cases.
pub(super) const USUAL_CASES: u64 = 6000;

fn setting(name: &str) -> Option<u64> {
    let text = std::env::var(name).ok()?;
    Some(text.parse().unwrap_or_else(|_| panic!("{name} must be a whole number, and is `{text}`")))
}

/// The seeds of a test that usually tries so many. With `MAZE_FIRST_SEED`, they can be ones that were never tried.
pub(super) fn numbers(usual: u64) -> Range<u64> {
    let first = setting("MAZE_FIRST_SEED").unwrap_or(0);
    first..first + usual * setting("MAZE_CASES").unwrap_or(USUAL_CASES) / USUAL_CASES
}

pub(super) fn seeds(usual: u64) -> impl Iterator<Item = (u64, Random)> {
    numbers(usual).map(|seed| (seed, Random::new(seed)))
}

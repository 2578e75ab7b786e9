//! The table of clauses.

use maze_lang::runtime::question::table::{ROWS, Read};
use maze_lang::syntax::words::{CLAUSE_WORDS, PLACE_CLAUSES, SELECTOR_CLAUSES};

#[test]
fn the_rows_are_the_clauses_of_the_grammar() {
    let words = |wanted: fn(&Read) -> bool| {
        let mut words: Vec<&str> = ROWS.iter().filter(|row| wanted(&row.read)).map(|row| row.word).collect();
        words.sort_unstable();
        words
    };
    assert_eq!(words(|_| true), *CLAUSE_WORDS);
    assert_eq!(words(|read| matches!(read, Read::Places(_))), *PLACE_CLAUSES);
    let mut selectors = words(|read| matches!(read, Read::Selectors(_)));
    // Its keyword is no part of that rule, since a maze may have it as a name.
    selectors.retain(|&word| word != "joining");
    assert_eq!(selectors, *SELECTOR_CLAUSES);
}

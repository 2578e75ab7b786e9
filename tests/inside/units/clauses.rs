//! The table of clauses.

use maze_lang::runtime::question::clause::Read;
use maze_lang::runtime::question::walks::table::{ROWS, Reading};
use maze_lang::syntax::words::{CLAUSE_WORDS, PLACE_CLAUSES, SELECTOR_CLAUSES};

#[test]
fn the_rows_are_the_clauses_of_the_grammar() {
    let words = |wanted: fn(&Read<Reading>) -> bool| {
        let mut words: Vec<&str> = ROWS.iter().filter(|row| wanted(&row.read)).map(|row| row.word).collect();
        words.sort_unstable();
        words
    };
    assert_eq!(words(|_| true), *CLAUSE_WORDS);
    assert_eq!(words(|read| matches!(read, Read::Places(_))), *PLACE_CLAUSES);
    assert_eq!(words(|read| matches!(read, Read::Selectors(_))), *SELECTOR_CLAUSES);
}

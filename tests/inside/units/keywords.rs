//! The list of keywords that editors colour.

use std::collections::BTreeSet;

use maze_lang::syntax::words::{all_keywords, canonical, is_keyword};

#[test]
fn the_editors_grammar_has_the_parsers_keywords() {
    let grammar: serde_json::Value =
        serde_json::from_str(include_str!("../../../grammar/maze.tmLanguage.json")).unwrap();
    let patterns = grammar["repository"]["code"]["patterns"].as_array().unwrap().iter();
    let lists = patterns
        .filter_map(|pattern| pattern["match"].as_str()?.strip_prefix(r"(?i)(?<![\w.])(")?.strip_suffix(r")(?!\w)"));
    let coloured: Vec<&str> = lists.flat_map(|list| list.split('|')).collect();
    assert!(coloured.iter().all(|word| is_keyword(word)));
    let usual: BTreeSet<String> =
        coloured.into_iter().filter(|&word| canonical(word) == word).map(String::from).collect();
    assert_eq!(usual, all_keywords().map(String::from).collect());
}

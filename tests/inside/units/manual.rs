//! The manual has a section for everything.

use maze_core::base::diagnostic::Code;

#[test]
fn every_keyword_and_function_has_help() {
    for word in maze_lang::syntax::words::all_keywords()
        .chain(maze_lang::runtime::functions::all().iter().map(|function| function.name))
    {
        assert!(
            maze_lang::ide::manual::WORDS.section(word).is_some_and(|section| section.plain().contains("\n    ")),
            "{word}"
        );
    }
}

#[test]
fn every_code_is_explained() {
    for code in Code::ALL {
        assert!(maze_lang::ide::manual::DIAGNOSTICS.section(code.short_name()).is_some(), "{code:?}");
    }
}

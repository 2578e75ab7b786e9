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

#[test]
fn the_help_for_a_function_names_each_of_its_options() {
    // The readers' options have a page of their own.
    for function in maze_lang::runtime::functions::all().iter().filter(|function| function.name != "load") {
        let help = maze_lang::ide::manual::WORDS.section(function.name).unwrap().body;
        for option in function.options() {
            assert!(help.contains(&format!("{}:", option.name)), "{}: {}", function.name, option.name);
        }
    }
}

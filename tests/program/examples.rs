//! The examples, which assert their own answers.

use crate::support::{files_in, maze};

#[test]
fn every_example_asserts_and_prints_its_answers() {
    for path in files_in("examples", "maze") {
        assert!(std::fs::read_to_string(&path).unwrap().contains("\nassert "), "{path:?}");
        assert_ne!(maze(&[path.to_str().unwrap()]).answer(), "", "{path:?}");
    }
}

#[test]
fn the_examples_pass_the_checker() {
    let run = maze(&["check", "--deny-warnings", "examples"]);
    assert_eq!(run.answer(), "");
    assert!(run.stderr.contains("0 errors, 0 warnings"), "{}", run.stderr);
}

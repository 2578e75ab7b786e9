//! The examples, which assert their own answers.

use crate::documents::folder_with_examples;
use crate::support::{files_in, maze};

#[test]
fn every_example_asserts_and_prints_its_answers() {
    let folder = folder_with_examples();
    for path in files_in("examples", "maze") {
        assert!(std::fs::read_to_string(&path).unwrap().contains("\nassert "), "{path:?}");
        let run = folder.maze(&[&format!("examples/{}", path.file_name().unwrap().display())]);
        assert_ne!(run.answer(), "", "{path:?}");
        assert!(!run.stderr.contains("hard_to_read"), "{}", run.stderr);
    }
}

#[test]
fn the_examples_pass_the_checker() {
    let run = maze(&["check", "--deny-warnings", "examples"]);
    assert_eq!(run.answer(), "");
    assert!(run.stderr.contains("0 errors, 0 warnings"), "{}", run.stderr);
}

//! The examples, and the scripts in `tests/scripts`, which assert their own answers.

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

/// A comment `# prints: TEXT` gives the next line of the output.
#[test]
fn every_script_holds_and_prints_what_it_says() {
    for path in files_in("tests/scripts", "maze") {
        let text = std::fs::read_to_string(&path).unwrap();
        let expected: Vec<&str> = text.lines().filter_map(|line| Some(line.split_once("# prints: ")?.1)).collect();
        assert_eq!(maze(&[path.to_str().unwrap()]).answer(), expected.join("\n"), "{path:?}");
    }
}

//! The examples. People edit them, so what is asserted of each stands apart, in the file of its name in `examples/`
//! beside this one.

use std::fs::read_to_string;

use crate::documents::folder_with_examples;
use crate::support::{files_in, maze, root};

#[test]
fn every_example_prints_its_answers_and_they_are_right() {
    let folder = folder_with_examples();
    for path in files_in("examples", "maze") {
        let name = format!("examples/{}", path.file_name().unwrap().display());
        let example = read_to_string(&path).unwrap();
        let asserts = read_to_string(root().join("tests/program").join(&name)).unwrap();
        assert!(asserts.contains("assert ") && !example.contains("assert "), "{name}");
        folder.write(&name, (example + &asserts).as_bytes());
        let run = folder.maze(&[&name]);
        assert_ne!(run.answer(), "", "{name}");
        assert!(!run.stderr.contains("hard_to_read"), "{}", run.stderr);
    }
}

#[test]
fn the_examples_pass_the_checker() {
    let run = maze(&["check", "--deny-warnings", "examples"]);
    assert_eq!(run.answer(), "");
    assert!(run.stderr.contains("0 errors, 0 warnings"), "{}", run.stderr);
}

#[test]
fn the_motorists_are_counted_by_steps_in_the_memory_that_a_page_has() {
    let question = "import \"examples/motorists.maze\"; (count town joining all by steps)[1]";
    assert_eq!(
        maze(&["--max-memory", "800M", "--threads", "1", "-e", question]).answer(),
        "(steps: 157, ways: 219912)"
    );
}

//! Files: encodings, DIMACS graphs, and scripts that are loaded.

use crate::formats::{SAMPLES, summary};
use crate::support::{Folder, GARDEN, GRAPH, TOWN, YARD, piped};

/// The same text as editors on other systems would save it.
fn variants(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    vec![
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', "   \n").into(),
        text.trim_end().into(),
        format!("\n\n{text}\n\n").into(),
        text.chars().map(u8::try_from).collect::<Result<_, _>>().unwrap_or(text.into()),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
    ]
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    for (name, text) in [("garden.txt", GARDEN), ("yard.txt", YARD), ("kite.col", GRAPH), ("town.maze", TOWN)] {
        let folder = Folder::with(&[(name, text)]);
        let expected = folder.maze(&["solve", name]);
        assert!(expected.answer().contains("a route from"));
        for bytes in variants(text) {
            folder.write(name, &bytes);
            assert_eq!(folder.maze(&["solve", name]).answer(), expected.answer(), "{bytes:?}");
        }
    }
}

#[test]
fn nor_do_they_in_any_other_format() {
    for (name, text, ends, expected) in SAMPLES {
        let (folder, script) = (Folder::with(&[]), format!("maze m = load(\"{name}\"); print {}", summary(ends)));
        for bytes in variants(text).into_iter().chain([text.replace('\n', "\t\n").into()]) {
            folder.write(name, &bytes);
            assert_eq!(folder.maze(&["-e", &script]).answer(), expected, "{name}: {bytes:?}");
        }
    }
}

#[test]
fn the_content_decides_the_format() {
    for (name, text, routes) in [("a.maze", GARDEN, "2"), ("a.col", YARD, "2"), ("a", GRAPH, "4"), ("a.txt", TOWN, "2")]
    {
        let folder = Folder::with(&[(name, text)]);
        assert_eq!(folder.maze(&["count", name]).answer(), routes, "{name}");
        assert_eq!(folder.maze(&["check", name]).status, Some(0), "{name}");
    }
}

#[test]
fn a_script_that_looks_like_a_matrix_is_run() {
    assert_eq!(piped(&["-"], "10\n11\n").answer(), "10\n11");
    piped(&["-"], "1,0\n1,0\n0,0,0,0\n").fails(1, "is a maze, not a script");
}

#[test]
fn a_file_that_holds_no_maze_says_why() {
    let folder = Folder::with(&[("a.txt", "\n"), ("a.png", "PNG\0\0"), ("a.csv", "%PDF-1.4"), ("a.maze", "1")]);
    folder.maze(&["solve", "a.txt"]).fails(1, "`a.txt` is empty");
    folder.maze(&["solve", "a.png"]).fails(1, "not a text file");
    folder.maze(&["solve", "a.csv"]).fails(1, "is a PDF");
    folder.maze(&["solve", "a.maze"]).fails(1, "declares no maze");
}

#[test]
fn load_reads_beside_the_script_and_answers_no_question() {
    let town = format!("{TOWN}print 1; count grid(40, 40)");
    let folder = Folder::with(&[("p/ask.maze", "count load(\"town.maze\")"), ("p/town.maze", &town)]);
    assert_eq!(folder.maze(&["p/ask.maze"]).answer(), "2");
}

#[test]
fn a_script_cannot_load_itself() {
    Folder::with(&[("a.maze", "maze m = load(\"a.maze\")")]).maze(&["a.maze"]).fails(1, "loads itself");
}

#[test]
fn dimacs_arcs_are_one_way_with_lengths() {
    let run = piped(&["solve", "-"], "p sp 3 3\na 1 2 2.5\na 2 3 4\na 3 1 1\nt 1 3\n");
    assert_eq!(run.answer(), "1 -> 2 -> 3\na route from 1 to 3: 2 steps, length 6.5");
    piped(&["solve", "-"], "p edge 2 1\ne 1 3\n").fails(1, "<stdin>:2:5");
}

#[test]
fn a_dimacs_bound_is_part_of_the_files_own_question() {
    let bounded = format!("{GRAPH}l 2\n");
    assert_eq!(piped(&["count", "-"], &bounded).answer(), "2");
    let run = piped(&["count", "-", "routes"], &bounded);
    assert!(run.answer() == "4" && run.stderr.contains("steps <= 2"), "{run:?}");
    let run = piped(&["count", "-", "steps <= 2"], &bounded);
    assert_eq!((run.answer(), &*run.stderr), ("2", ""));
}

//! Puzzles that are too large to unfold: their promises, their limits, and the three of the library.

use crate::support::{Folder, maze, one_error, prints, script};

const PLANE: &str = "puzzle p { start here = (0, 0); for way in compass(4) { move here = here + way }\n";
const LEVELS: &str = "Two levels\n\n; 1\n#####\n#@$.#\n#####\nTitle: first\n\n; 2\n  ######\n###@ $.#\n########\n";

#[test]
fn a_promise_that_is_written_wrongly_is_refused_at_its_line() {
    for (lines, words) in [
        ("estimate 0\nestimate 1", "only one `estimate`"),
        ("if true {\nalike a }", "cannot be in a block"),
        ("\ngoal a = 1", "does not say what `b` is"),
        ("let c = b\ngoal a = c, b = 1", "cannot depend on `b`"),
        ("goal if a == 2\ngoal a = 1, b = 1", "there is another `goal`"),
    ] {
        one_error(&format!("puzzle p {{ start a = 0, b = 0\n{lines} }}"), "syntax", (3, 1), words);
    }
    one_error("puzzle p { start a = 0\ngoal a = \"0\" }; solve p", "wrong_type", (2, 1), "`a` is a number");
    one_error("puzzle p { start a = 0\nestimate \"0\" }; solve p", "wrong_type", (2, 1), "number");
}

#[test]
fn a_broken_promise_is_found_by_a_check_and_by_a_run() {
    for (lines, words) in [
        ("estimate 1 + distance(here, (1, 1)); goal here = (1, 1)", "the estimate is 1 at a goal"),
        ("estimate 2 * distance(here, (1, 1)); goal here = (1, 1)", "falls from 4 to 2"),
        ("move here = (5, 5); reversible; goal here = (1, 1)", "from (here: (0, 0)) to (here: (5, 5))"),
        ("alike abs(here[1]) + abs(here[2]); goal here = (1, 1)", "said to be alike"),
    ] {
        for command in ["run", "check"] {
            let folder = Folder::with(&[("a.maze", &format!("{PLANE}{lines} }}\nsolve p"))]);
            folder.maze(&[command, "a.maze"]).fails(1, words);
        }
    }
}

#[test]
fn the_search_finds_a_breach_beyond_the_first_positions() {
    let line = "puzzle p { start n = 0; move n = n + 1; goal n = 50000\n";
    script(&format!("{line}estimate max(0, 50000 - n) if n < 30000 else 0 }}; solve p")).fails(1, "from 20001 to 0");
    script(&format!("{line}move n = n - 1 if n != 20000; reversible }}; solve p")).fails(1, "(n: 19999) to (n: 20000)");
}

#[test]
fn an_answer_names_the_promises_that_it_rests_on() {
    let text = format!("{PLANE}estimate distance(here, (2, 2)); alike sorted(here); goal here = (2, 2) }}\n");
    let said = |question: &str| {
        let run = maze(&["--verbose", "-e", &format!("{text}{question}")]);
        run.stdout + &run.stderr
    };
    assert!(said("solve p").contains("rests on the puzzle's promises `estimate` and `alike`"));
    assert!(said("count shortest p").contains("rests on the puzzle's promise `estimate`"));
    assert!(!said("solve p to (here: (1, 1))").contains("rests on"));
}

#[test]
fn no_clause_unfolds_an_endless_puzzle() {
    let text = format!("{PLANE}goal here = (2, 2) }}\n");
    for (question, answer) in [
        ("(solve p via (here: (-2, 0))).steps", "8"),
        ("(solve p steps >= 5).steps", "6"),
        ("(solve any p from (here: (9, 9))).found", "true"),
        ("count shortest p avoiding (here: (1, 1))", "2"),
        ("count walks in p to any steps == 3", "64"),
        ("solve p to goal steps <= 3", "there is no such route: no goal is so near"),
    ] {
        prints(&format!("{text}{question}"), answer);
    }
    assert!(script("puzzle p { start n = 0; move n = n + 1 }; explain solve p").answer().contains("breadth first"));
}

#[test]
fn with_little_memory_the_search_goes_on_by_iterative_deepening() {
    let text = "let p = sliding(\"HDBK\\nFCL.\\nEMIO\\nGANJ\", \"ABCD\\nEFGH\\nIJKL\\nMNO.\")
                print (solve p).steps, count shortest p";
    let roomy = script(text);
    assert!(roomy.answer().starts_with("44 "));
    assert_eq!(maze(&["--max-memory", "10M", "-e", text]).answer(), roomy.answer());
}

#[test]
fn a_level_is_read_from_a_collection() {
    for levels in [LEVELS.into(), LEVELS.replace('\n', "\r\n"), LEVELS.replace("  #", "--#").replace("@ ", "@_")] {
        let folder = Folder::with(&[("set.xsb", &levels), ("set.txt", &levels)]);
        assert_eq!(folder.maze(&["-e", "(solve load(\"set.txt\", level: 2)).moves"]).answer(), "[\"rR\"]");
        assert!(folder.maze(&["solve", "set.xsb", "--with", "level=1"]).answer().ends_with("1 move"));
        folder.maze(&["solve", "set.xsb"]).fails(1, "`--with level=1` takes the first");
        folder.maze(&["solve", "set.xsb", "--with", "level=3"]).fails(1, "no level 3 in this file of 2 levels");
    }
}

#[test]
fn a_board_that_is_no_puzzle_is_refused() {
    for (call, words) in [
        ("sokoban(\"#$.#\")", "0 players"),
        ("sokoban(\"#@$$.#\")", "more boxes than goals"),
        ("sokoban(\"#@x.#\")", "`x` at (1, 3)"),
        ("rush_hour(\"BB..\")", "no red car"),
        ("rush_hour(\"AA.B\\n..B.\")", "`B` at (1, 4) is no car"),
        ("rush_hour(\"A.\\nA.\")", "must lie across"),
        ("sliding(\"AB.\", \"A.\")", "one size"),
        ("sliding(\"AB.\", \"AC.\")", "more squares with `C`"),
        ("sliding(\"AA\\n..\", \"A.\\nA.\")", "another shape"),
    ] {
        script(&format!("solve {call}")).fails(1, words);
    }
}

#[test]
fn a_picture_of_a_puzzle_of_the_library_does_not_unfold_it() {
    let folder = Folder::with(&[]);
    let text = "let p = sliding(\"BCAD\\nEFGH\\nIJKL\\nMNO.\", \"ABCD\\nEFGH\\nIJKL\\nMNO.\"); save p as \"p.svg\"; draw p";
    assert_eq!(folder.maze(&["-e", text]).answer(), "BCAD\nEFGH\nIJKL\nMNO.");
    assert_eq!(std::fs::read_to_string(folder.path().join("p.svg")).unwrap().matches("</text>").count(), 15);
}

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
fn no_clause_unfolds_an_endless_puzzle() {
    let text = format!("{PLANE}goal here = (2, 2) }}\n");
    for (question, answer) in [
        ("(solve p via (here: (-2, 0))).steps", "8"),
        ("(solve p steps >= 5).steps", "6"),
        ("(solve any p from (here: (9, 9))).found", "true"),
        ("count shortest p avoiding (here: (1, 1))", "2"),
        ("count walks in p to any steps == 3", "64"),
        ("(solve p avoiding (here: (2, 2))).found", "false"),
        ("solve p to goal steps <= 3", "there is no such route: no goal is so near"),
    ] {
        prints(&format!("{text}{question}"), answer);
    }
    assert!(script("puzzle p { start n = 0; move n = n + 1 }; explain solve p").answer().contains("breadth first"));
}

#[test]
fn with_little_memory_the_search_goes_on_by_iterative_deepening() {
    let text = "(solve sliding(\"CKEA\\nHONI\\nBLD.\\nGMJF\", \"ABCD\\nEFGH\\nIJKL\\nMNO.\")).steps";
    assert_eq!(maze(&["--max-memory", "26M", "-e", text]).answer(), "53");
}

#[test]
fn a_level_is_read_from_a_collection() {
    let with_notes = format!("######\n# Mine #\n######\n\n{}", LEVELS.replace("#@$.#", "#@$.#  ; easy"));
    for levels in
        [LEVELS.into(), with_notes, LEVELS.replace('\n', "\r\n"), LEVELS.replace("  #", "--#").replace("@ ", "@_")]
    {
        let folder = Folder::with(&[("set.xsb", &levels), ("set.txt", &levels)]);
        assert_eq!(folder.maze(&["-e", "(solve load(\"set.txt\", level: 2)).moves"]).answer(), "[\"rR\"]");
        assert!(folder.maze(&["solve", "set.xsb", "--with", "level=1"]).answer().ends_with("1 push, in 1 step"));
        assert_eq!(folder.maze(&["check", "set.xsb"]).answer(), "");
        folder.maze(&["solve", "set.xsb"]).fails(1, "`--with level=1` takes the first");
        folder.maze(&["solve", "set.xsb", "--with", "level=3"]).fails(1, "no level 3 in this file of 2 levels");
    }
}

#[test]
fn a_check_finds_the_mistake_in_each_level() {
    let folder = Folder::with(&[("set.xsb", &LEVELS.replace("#@$.#", "#@$x.").replace("@ $", "  $"))]);
    let run = folder.maze(&["check", "--format", "short", "set.xsb"]);
    run.fails(1, "set.xsb:4:1: error[maze::bad_value]: `x` at (2, 4)");
    run.fails(1, "set.xsb:10:1: error[maze::bad_value]: this level has 0 players");
}

#[test]
fn a_position_that_is_none_is_refused() {
    script(&format!("{PLANE}}}; solve p to (3, 3)")).fails(1, "names each variable: `(here: …)`");
    script("puzzle p { start n = 0; move n = 1; goal n = 1 }; solve p avoiding (n: 7)").fails(1, "never comes to");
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
        ("sliding(\"120\", \"102\")", "no empty square"),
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
    let text = r#"let p = sliding("ABCD\nEFGH\nIJKL\nMN.O", "ABCD\nEFGH\nIJKL\nMNO.")
        save p as "p.svg"
        save booklet([p, page(p, title: "Again"), styled(p, title: "And again")]) as "p.pdf"
        for (name, each) in [("one", p)] { print name, (solve each).moves }
        draw p"#;
    assert_eq!(folder.maze(&["-e", text]).answer(), "one [\"O left\"]\nABCD\nEFGH\nIJKL\nMN.O");
    let picture = std::fs::read_to_string(folder.path().join("p.svg")).unwrap();
    assert!(picture.contains(">goal<") && picture.matches(">O<").count() == 2, "{picture}");
}

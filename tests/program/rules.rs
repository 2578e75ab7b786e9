//! Functions, puzzles, `import` and `--set`, from outside: their mistakes, their limits and their files.

use crate::support::{Folder, maze, one_error, prints, script};

const ENDLESS: &str = "puzzle p { start n = 0, side = 1; move n = n + 1, side = -side; goal if n < 0 }\n";

#[test]
fn other_languages_are_told_how_it_is_written_here() {
    for (text, column, words) in [
        ("fn f(x) { return x }", 1, "let f(x)"),
        ("def f(x): x", 1, "let f(x)"),
        ("use \"a.maze\"", 1, "`import`"),
        ("print 1 > 2 ? 3 : 4", 13, "a if condition else b"),
        ("let f(x) { print x; return x }", 12, "cannot print"),
        ("puzzle p { move n = 1 }", 8, "no `start`"),
        ("puzzle p { start n = 0; move n = 1 when n == 0 }", 36, "follows `if`"),
        ("puzzle p { start n = 0; let n = 1 }", 29, "only a `move`"),
    ] {
        one_error(text, "syntax", (1, column), words);
    }
}

#[test]
fn what_never_ends_is_stopped_by_a_limit_and_passed_over_by_a_check() {
    let endless = [
        (format!("{ENDLESS}solve p"), "`n` keeps growing"),
        (format!("{ENDLESS}p.places"), "`n` keeps growing"),
        ("let n = 0; while true { let n = n + 1 }".into(), "time limit"),
        ("let f(n) = f(n - 1) + f(n - 2) if n > 1 else 1; f(99)".into(), "time limit"),
        ("puzzle p { start n = 0; while true {} }; solve p".into(), "time limit"),
    ];
    for (text, words) in endless {
        maze(&["--timeout", "0.3", "-e", &text]).fails(3, words);
        Folder::with(&[("a.maze", &format!("{text}\nprint 1 / 0"))])
            .maze(&["check", "a.maze"])
            .fails(1, "division by zero");
    }
    maze(&["--max-memory", "20M", "-e", &format!("{ENDLESS}solve p")]).fails(3, "positions");
    script("let f(n) = f(n + 1); f(1)").fails(3, "called too deeply");
    prints("let f(n) = 0 if n == 0 else 1 + f(n - 1); f(1500)", "1500");
}

#[test]
fn an_error_in_a_rule_names_the_position_and_the_way_there() {
    let text = "puzzle p { start n = 8; move \"halve\": n = n / 2 if 1 / (n - 2) > 0 }";
    for command in ["run", "check"] {
        Folder::with(&[("a.maze", &format!("{text}\nsolve p"))])
            .maze(&[command, "a.maze"])
            .fails(1, "(n: 2), which is 2 moves from (n: 8): halve, halve");
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let text =
        "puzzle p { start xs = [0] * 7; for i in 1..7 { move i: xs[i] = (xs[i] + i) % 5 }; goal if sum(xs) == 20 }
        print (solve p).moves, count shortest p, p.places[9000], p.passages[50000]";
    assert_eq!(maze(&["--threads", "1", "-e", text]).answer(), maze(&["--threads", "3", "-e", text]).answer());
}

#[test]
fn imports_are_silent_and_may_not_go_in_a_circle() {
    let folder = Folder::with(&[
        ("parts/a.maze", "import \"b.maze\"; print 1; assert false; let twice(n) = n * two"),
        ("parts/b.maze", "let two = 2"),
        ("x.maze", "import \"y.maze\""),
        ("y.maze", "import \"x.maze\""),
    ]);
    assert_eq!(folder.maze(&["-e", "import \"parts/a.maze\"; twice(two)"]).answer(), "4");
    ["run", "check"].iter().for_each(|command| folder.maze(&[command, "x.maze"]).fails(1, "imports itself"));
}

#[test]
fn set_replaces_the_first_let() {
    let folder = Folder::with(&[("a.maze", "let n = 1 / 0; let m = n + 1; let n = m * 2; n")]);
    assert_eq!(folder.maze(&["run", "a.maze", "--set", "n=2 + 2"]).answer(), "10");
    folder.maze(&["a.maze", "--set", "k=1"]).fails(1, "no `let k`");
    folder.maze(&["a.maze", "--set", "n=1; print 2"]).fails(1, "only one value");
}

#[test]
fn a_spreadsheet_gives_the_same_rows_however_it_was_saved() {
    for text in [
        "First name,Age\nAnn,9\nBob,\n",
        "\u{feff}Guests\r\n\r\nfirst NAME;age\r\n\"Ann\";9\r\n;\r\nBob",
        ",First name,Age\n,Ann,9\n,Bob,\n",
    ] {
        let run = Folder::with(&[("a.csv", text)]).maze(&["-e", "print \"{rows(\"a.csv\")}\""]);
        assert_eq!(run.answer(), r#"[(first_name: "Ann", age: "9"), (first_name: "Bob", age: "")]"#, "{text}");
    }
}

#[test]
fn a_ragged_board_is_filled_out_and_an_empty_one_is_refused() {
    prints("board(\"abc\\nd\")[(2, 3)] == \" \"", "true");
    script("board(\" \\n\")").fails(1, "at least one character");
}

#[test]
fn names_in_a_strip_stay_text() {
    let folder = Folder::with(&[]);
    let text =
        "puzzle p { start b = board(\"<&\"); move \"<b>\": b[(1, 1)] = \"&\"; goal if b == board(\"&&\") }; solve p";
    folder.maze(&["-e", text, "-o", "a.svg"]).answer();
    let svg = std::fs::read_to_string(folder.path().join("a.svg")).unwrap();
    assert!(svg.contains(">1: &lt;b&gt;<") && svg.contains(">&amp;<"), "{svg}");
}

#[test]
fn a_board_holds_its_cells_and_its_characters() {
    let tests =
        r#"let b = board("ab\ncd"); let has(x) = x in b; [(2, 2) in b, (3, 1) in b, "d" in b, has("a"), has("e")]"#;
    prints(tests, "[true, false, true, true, false]");
}

#[test]
fn an_import_in_a_block_lasts_until_its_end() {
    let folder = Folder::with(&[("part1.maze", "let size = 10; let total = 0"), ("part2.maze", "let size = 20")]);
    let text = "let total = 5\nfor i in 1..3 {\n import \"part{i}.maze\"\n let total = total + size\n \
                if i == 2 { break }\n}\nprint total";
    assert_eq!(folder.piped(&["-"], text).answer(), "30");
    folder.piped(&["-"], &format!("{text}\nprint size")).fails(1, "no maze or variable called `size`");
}

#[test]
fn a_change_after_an_import_in_a_block_is_kept_when_a_function_hides_it() {
    let text = "let t = 0\nif true { import \"lib.maze\"; let t = 5; let t(x) = 3 }\nprint t";
    assert_eq!(Folder::with(&[("lib.maze", "let other = 1")]).piped(&["-"], text).answer(), "5");
}

#[test]
fn a_mistake_in_a_function_says_where_that_was_called() {
    let folder = Folder::with(&[("lib.maze", "let pick(xs, i) = xs[i]\nlet last(xs) = pick(xs, 3)")]);
    let run = folder.piped(&["-"], "import \"lib.maze\"\nlet a = last([1, 2, 3])\nlet b = last([1])");
    run.fails(1, "lib.maze:1");
    run.fails(1, "it happened in `last([1])`");
}

#[test]
fn a_rule_that_shuts_a_needed_passage_is_named_in_a_large_maze() {
    let question = "solve grid(40, 40) from (23, 7) to any over (15, 29) -- (15, 30) where (uses((15, 29)) == 0)";
    assert_eq!(script(question).answer(), "there is no such route: `where (uses((15, 29)) == 0)` cannot hold");
}

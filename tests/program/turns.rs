//! Turns, lines, `joining` and the counts `by` something, from outside.

use crate::support::{Folder, prints, script};

#[test]
fn lines_are_saved_and_loaded_in_every_format_that_can_hold_them() {
    let declared = "maze m { a -- b -- c on \"=1, <2>\"; c -- d on 7; d -- e; start a; goal e }";
    for extension in ["maze", "json", "svg", "png", "csv", "dot", "graphml"] {
        let text =
            format!("{declared}\nsave m as \"m.{extension}\"\n(solve load(\"m.{extension}\") from a to e).turns");
        let run = Folder::with(&[]).maze(&["-e", &text]);
        assert_eq!((run.answer(), &*run.stderr), ("2", ""), "{extension}");
    }
}

#[test]
fn a_maze_called_turns_needs_in() {
    prints("maze m = grid(3, 3); count turns <= 2", "4");
    prints("maze turns = grid(3, 3); count in turns <= 2; count in turns turns <= 2", "false\n4");
    script("maze turns = grid(3, 3); count turns <= 2").fails(1, "write `in turns`");
}

#[test]
fn clauses_that_cannot_go_together_are_refused_with_the_reason() {
    for (question, words) in [
        ("count grid(3, 3) from (1, 1) joining (1, 1) -- (1, 2)", "takes the place of `from`"),
        ("count grid(3, 3) joining all", "exactly two places"),
        ("list grid(3, 3) by steps", "only `count`"),
        ("solve grid(3, 3) by tremaux turns < 2", "does not go with `by`"),
        ("solve walks in grid(3, 3) with most turns", "infinitely many"),
    ] {
        script(question).fails(1, words);
    }
}

#[test]
fn easy_questions_about_turns_need_no_sweep() {
    prints("(solve grid(200, 200) with fewest turns).turns", "1");
    prints("count grid(100, 100) turns <= 2", "198");
    prints("(solve grid(60, 60) joining (1, 1) -- (60, 1), (1, 60) -- (60, 60)).steps", "118");
}

/// What is written in the SVG of a value, in the order in which it is drawn.
fn words_in_picture_of(value: &str) -> Vec<String> {
    let folder = Folder::with(&[]);
    folder.maze(&["-e", value, "-o", "a.svg"]).answer();
    let svg = std::fs::read_to_string(folder.path().join("a.svg")).unwrap();
    let words = svg.lines().filter_map(|line| line.strip_suffix("</text>")?.rsplit_once('>'));
    words.map(|(_, words)| words.to_owned()).collect()
}

#[test]
fn a_chart_has_each_count_beside_what_it_counts() {
    let rows = [["turns", "ways"], ["1", "2"], ["2", "2"], ["3", "2"], ["4", "6"]];
    assert_eq!(words_in_picture_of("count grid(3, 3) by turns"), rows.concat());
}

#[test]
fn a_heat_map_has_a_key_that_runs_to_its_greatest_value() {
    // `2 -- 3` is walked either way by three routes: with 4 before it, after it, or left out.
    assert_eq!(words_in_picture_of("count complete(5) by passage"), ["1", "2", "3", "4", "5", "ways: 0 to 6"]);
    assert_eq!(words_in_picture_of("distances(grid(2, 3))"), ["distance: 0 to 3"]);
}

#[test]
fn the_two_ends_of_each_route_share_a_letter() {
    assert_eq!(
        words_in_picture_of("solve grid(2, 3) joining (1, 1) -- (1, 3), (2, 1) -- (2, 3)"),
        ["A", "A", "B", "B"]
    );
}

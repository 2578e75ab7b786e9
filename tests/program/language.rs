//! What scripts mean.

use crate::support::{prints, script};

#[test]
fn statements_go_on_after_commas_and_arrows_and_inside_brackets() {
    prints("maze m {\n a --\n b,\n c\n}\nm.passages", r#"["a -- b", "a -- c"]"#);
    prints("(count grid(3, 3)\n  to (1, 2))", "8");
    prints("", "");
}

#[test]
fn keywords_take_any_case_and_names_do_not() {
    prints("COUNT Route IN grid(2, 2) FROM START TO GOAL; Ménage 5", "2\n13");
    prints("maze m { a -- A }; len(m.places)", "2");
    prints("maze m { caf\u{e9} -- cafe\u{301} }; len(m.places)", "1");
}

#[test]
fn word_processor_signs_are_read_as_meant_except_in_strings() {
    prints("maze m { a\u{a0}— “b – c” → d }; m.passages; 3 − 1", "[\"a -- b – c\", \"b – c -> d\"]\n2");
}

#[test]
fn strings_insert_values_and_raw_strings_do_not() {
    prints(r##"let n = 2; print "a{n + 1}\{\t\"#", """{n}\n""""##, "a3{\t\"# {n}\\n");
}

#[test]
fn a_place_is_its_text() {
    prints(r#"maze m { 7 -- "7" -- (3 + 4) -- peg(1 + 1) -- (1,2) }; m.places"#, r#"["7", "peg(2)", "(1, 2)"]"#);
}

#[test]
fn the_first_start_replaces_and_later_ones_add() {
    prints("maze m = ring(5) { start 2; start 3 }; print m.starts, m.goals", r#"["2", "3"] ["5"]"#);
}

#[test]
fn remove_takes_a_place_a_pair_or_one_passage() {
    let base = "maze m { x: a -- b; a -- b -- c }\n";
    prints(&format!("{base}maze n = m {{ remove x }}; n.passages"), r#"["a -- b", "b -- c"]"#);
    prints(&format!("{base}maze n = m {{ remove a -- b }}; n.passages"), r#"["b -- c"]"#);
    prints(&format!("{base}maze n = m {{ remove b }}; print n.places, len(m.places)"), r#"["a", "c"] 3"#);
}

#[test]
fn the_declaring_word_sets_the_default_question() {
    prints("bridges b = ring(4) { goal 1 }; count; maze m = b; count", "2\n1");
}

#[test]
fn the_default_maze_is_the_last_one_still_visible() {
    prints("maze a = grid(3, 3); if true { maze b = grid(2, 2); count }; maze f(n) = ring(n); count", "2\n12");
}

#[test]
fn a_family_keeps_the_values_that_it_was_declared_with() {
    prints("let n = 3; maze f(k) = grid(n, k); let n = 9; len(f(2).places)", "6");
}

#[test]
fn each_kind_of_walk_has_its_rule() {
    let kinds = "[count routes, count trails, count walks steps <= 3, count cycles]";
    prints(&format!("maze m {{ a -- b times 2; b -- b; start a; goal b }}; {kinds}"), "[2, 4, 14, 2]");
}

#[test]
fn clauses_narrow_a_question() {
    let ask = |clauses: &str, expected| prints(&format!("count grid(3, 3) {clauses}"), expected);
    ask("via (2, 2)", "10");
    ask("avoiding (2, 2)", "2");
    ask("via (2, 2) avoiding (2, 2)", "0");
    ask("via all", "2");
    ask("over (1, 1) -- (1, 2)", "6");
    ask("steps > 4 steps < 8", "4");
    ask("length == 4", "6");
    ask("modulo 5", "2");
}

#[test]
fn solve_names_the_way_or_says_why_there_is_none() {
    let town = "maze m { lane: a -> b length 0.5; b -- c; places d }\n";
    prints(&format!("{town}solve from a to c"), "a --lane-> b -- c\na route from a to c: 2 steps, length 1.5");
    assert!(script(&format!("{town}solve from a to d")).answer().contains("cut off"));
    script(&format!("{town}(solve from a to d).steps")).fails(1, "maze::none_found");
}

#[test]
fn list_gives_twenty_shortest_first_and_says_that_there_are_more() {
    prints("print len(list grid(4, 4)), len(list all grid(4, 4))", "20 184");
    prints("[w.steps for w in list 8 grid(3, 3)]", "[4, 4, 4, 4, 4, 4, 6, 6]");
    assert!(script("list 2 grid(3, 3)").answer().contains("and more"));
    assert!(!script("list 2 grid(2, 2)").answer().contains("and more"));
}

#[test]
fn a_seed_picks_the_sample() {
    let draw = |seed: &str| script(&format!("sample 5 grid(5, 5) {seed}")).answer().to_owned();
    assert_eq!(draw("").lines().count(), 5);
    assert_eq!(draw(""), draw("seed 1"));
    assert_ne!(draw(""), draw("seed 2"));
}

#[test]
fn explain_gives_the_question_in_words_without_running_it() {
    let run = script("explain count grid(30, 30) via (2, 2)");
    assert!(run.answer().starts_with("count the routes (no place twice) from (1, 1) to (30, 30), via (2, 2)\nmethod:"));
}

#[test]
fn records_in_a_list_print_as_columns() {
    prints(r#"[(n: 1, name: "a"), (n: 22, name: "b")]"#, " n  name\n 1  a\n22  b");
}

/// Users keep seeds, so this picture must never change.
#[test]
fn a_seed_always_gives_the_same_labyrinth() {
    let picture = "\
+---+---+---+---+
| S             |
+   +---+   +   +
|   |           |
+---+   +   +   +
|           | G |
+---+---+---+---+
a maze of 12 places and 13 passages, from (1, 1) to (3, 4)";
    prints("labyrinth(3, 4, seed: 7, loops: 2)", picture);
}

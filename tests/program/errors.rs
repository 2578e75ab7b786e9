//! Each likely mistake gives one error, at the right place, with the fix.

use crate::support::{one_error, piped, script};

/// The line stands alone on line 2, in a maze that is then used.
#[track_caller]
fn in_body(line: &str, code: &str, column: u64, words: &str) {
    one_error(&format!("maze m {{\n{line}\n}}\ncount m from a to b"), code, (2, column), words);
}

#[track_caller]
fn on_grid(line: &str, code: &str, column: u64, words: &str) {
    one_error(&format!("maze m = grid(3, 3)\n{line}"), code, (2, column), words);
}

#[test]
fn passages() {
    in_body("a - b", "syntax", 3, "write `--`");
    in_body("a <-> b", "syntax", 3, "`<->` is not an arrow");
    in_body("a -- b, c -- d", "syntax", 11, "chain or a fan");
    in_body("a -- b -- c, d", "syntax", 12, "chain or a fan");
    in_body("a, b -- c", "syntax", 2, "fan starts from one place");
    in_body("old mill -- b", "syntax", 5, "quotes");
    in_body("a -- b,\nstart a", "syntax", 7, "joins the next line");
    in_body("a -- b,\nb -- c", "syntax", 7, "joins the next line");
    in_body("for i in 1..3 { (i) -- i + 1 }", "syntax", 26, "needs parentheses");
    in_body("for i in 1..3 { i -- a }", "variable_as_place", 17, "`(i)`");
    in_body("a -- b; a: b -- c", "duplicate_name", 9, "name of a place");
    in_body("places a, church; a -- chruch", "unknown_place", 24, "did you mean `church`?");
}

#[test]
fn lengths() {
    in_body("a -- b: 3", "syntax", 7, "`length 2`");
    in_body("a -- b length = 3", "syntax", 15, "takes no `=`");
    in_body("a -- b, length 3", "syntax", 7, "no comma");
    in_body("a -- b length 2,5", "syntax", 16, "`2.5`");
    in_body("a -- b length .5", "syntax", 15, "`0.5`");
    in_body("a -- b length -1", "bad_value", 15, "0 or more");
    in_body("a -- b length (1 / 3)", "bad_value", 15, "9 decimal places");
}

#[test]
fn starts_and_goals() {
    in_body("start: a", "syntax", 6, "takes no `:`");
    in_body("finish b", "syntax", 1, "did you mean `goal`?");
    in_body("start a goal b", "syntax", 9, "`;`");
    in_body("a -- b; start z", "unknown_place", 15, "such as `a` and `b`");
    one_error("maze m { a -- b }\ncount", "no_end", (2, 1), "`from a to b`");
}

#[test]
fn a_broken_declaration_does_not_make_its_uses_wrong() {
    let declared = |header: &str, code, column, words| {
        one_error(&format!("{header}\ncount m from a to b"), code, (1, column), words);
    };
    declared("maze m { a -- b", "unclosed", 8, "add a `}`");
    declared("maze m\n{ a -- b }", "syntax", 7, "on the line of its header");
    declared("maze \"m\" { a -- b }", "syntax", 6, "no quotes");
    declared("maze m = { a -- b }", "syntax", 9, "with no `=`");
    declared("graph m { a -- b }", "syntax", 1, "did you mean `maze`?");
    one_error("maze { a -- b }\ncount from a to b", "syntax", (1, 5), "a name");
    one_error("let count = 3\nprint count", "reserved_word", (1, 5), "another name");
    one_error("x = 3\nprint x", "syntax", (1, 3), "`let x = …`");
}

#[test]
fn a_maze_with_no_header_is_one_mistake() {
    one_error("a -- b\nb -- c\nstart a\ncount to c", "syntax", (1, 3), "`maze NAME { … }`");
}

#[test]
fn questions() {
    on_grid("count paths in m", "syntax", 7, "did you mean `routes`?");
    on_grid("count rotes", "unknown_name", 7, "did you mean `routes`?");
    on_grid("count all routes", "syntax", 7, "leave it out");
    on_grid("count m through (2, 2)", "syntax", 9, "did you mean `via`?");
    on_grid("count routes to (2, 2) in m", "syntax", 24, "before the clauses");
    on_grid("count m via (1, 2) and (2, 2)", "syntax", 20, "comma");
    on_grid("to (2, 2)", "syntax", 1, "join the two lines");
    on_grid("count m to 2, 3", "unknown_place", 12, "`(2, 3)`");
    on_grid("count m to (0, 0)", "unknown_place", 12, "counted from 1");
    on_grid("count m steps = 4", "syntax", 15, "`==`");
    on_grid("count m to goal to any", "bad_question", 17, "twice");
    on_grid("count cycles to goal", "bad_question", 14, "no `to`");
    on_grid("count walks", "infinite", 1, "steps <= 10");
    one_error("count", "no_maze", (1, 1), "declare one");
}

#[test]
fn two_readings_are_both_shown() {
    on_grid("count m modulo 10 ^ 9", "ambiguous", 19, "`(count m modulo 10) ^ 9` or `count m modulo (10 ^ 9)`");
    on_grid("menage 4 + 1", "ambiguous", 10, "`(menage 4) + 1` or `menage (4 + 1)`");
    on_grid("print count m to start, goal", "ambiguous", 7, "parentheses");
    on_grid("1 < 2 < 3", "ambiguous", 7, "`a < b and b < c`");
}

#[test]
fn habits_from_other_languages() {
    let error = |text, column, words| one_error(text, "syntax", (1, column), words);
    error("7 // 2", 3, "floor(a / b)");
    error("/* note */", 1, "`#`");
    error("let x = 1; x += 1", 15, "`let x = x + …`");
    error("labyrinth(3, 3, seed = 2)", 22, "`seed: …`");
    error("for i in 1..3: print i", 14, "`{` and `}`");
    error("if true {} elif false {} else {}", 12, "`else if`");
    error("2(3)", 2, "`*`");
    error("count grid (3, 3)", 12, "`grid(…)`");
    one_error("range(3)", "unknown_name", (1, 1), "`1..n`");
}

#[test]
fn values() {
    one_error("1 / 0", "division_by_zero", (1, 1), "zero");
    one_error("[1, 2][0]", "bad_value", (1, 8), "`xs[1]`");
    one_error("if 1 {}", "wrong_type", (1, 4), "`true` or `false`");
    one_error("grid(3)", "wrong_arguments", (1, 1), "grid(rows, columns)");
    one_error("grid(2, 2).plces", "unknown_field", (1, 12), "`places`");
    script("assert count grid(4, 4) == 183").fails(1, "184 is not equal to 183");
}

#[test]
fn an_invisible_character_is_named() {
    in_body("é\u{200b} -- b", "syntax", 2, "U+200B");
}

#[test]
fn a_brace_or_a_name_out_of_place_is_one_error() {
    one_error("maze m\n  a -- b\n}\ncount m from a to b", "syntax", (1, 7), "`{` is missing");
    one_error("maze m { {\n  a -- b\n}\ncount m from a to b", "syntax", (1, 10), "straight after another");
    one_error("maze m {\n  a -- b\nlet n = count m from a to b\nprint n", "unclosed", (1, 8), "never closed");
    one_error("maze { a -- b }\ncount town from a to b", "syntax", (1, 5), "a name");
    one_error("let let n = 1\nprint n", "syntax", (1, 5), "written twice");
    one_error("maze m {\n  a --\n  ford: a -- b\n}", "syntax", (2, 5), "joins the next line");
}

#[test]
fn one_run_reports_every_mistake_that_shows_before_it_answers_anything() {
    let text = "print 1\nmaze m { a -- b }\nlet = 2\ncount m from a to z\nprint (3\nprint nope";
    let run = script(text);
    assert_eq!((run.status, &*run.stdout, run.stderr.matches("maze::").count()), (Some(1), "", 4));
    let lines: Vec<_> = piped(&["check", "--json", "-"], text).json().iter().map(|e| e["line"].clone()).collect();
    assert_eq!(lines, [3, 4, 5, 6]);
}

#[test]
fn walking_and_saving() {
    on_grid("solve m by tremuax", "syntax", 12, "`by tremaux`");
    on_grid("solve m by left", "syntax", 16, "`by left hand`");
    on_grid("save m \"m.svg\"", "syntax", 8, "needs `as`");
    on_grid("save m", "syntax", 7, "needs `as`");
    on_grid("count shade m", "syntax", 7, "`(shade MAZE)`");
}

#[test]
fn syntax_is_never_guessed_from_raw_text() {
    let found = |text: &str| {
        let errors = piped(&["check", "--format", "json", "-"], text).json();
        errors
            .iter()
            .map(|error| format!("{}:{} {}", error["line"], error["column"], error["code"]))
            .collect::<Vec<_>>()
    };
    assert_eq!(found("print \"# allow: foo\""), [""; 0]);
    assert_eq!(found("print \"# allow: unused_variable\"; let n = 1"), ["1:39 \"maze::unused_variable\""]);
    let after =
        |place: &str| found(&format!("maze m {{\n  places {place}, b, c\n  {place} -- b c\n  b -- nope\n}}\nm"));
    assert_eq!((after("plaza").len(), after("plaza")), (2, after("agora")));
}

#[test]
fn a_name_is_pointed_at_where_it_was_declared() {
    let run = script("maze m { a -- b length 2; \"length\": b -- c\n\"length\": c -- d }");
    let lines: Vec<&str> = run.stderr.lines().collect();
    let source = lines.iter().position(|line| line.contains("a -- b")).expect(&run.stderr);
    let column = |line: &str, of: &[char]| line.chars().position(|c| of.contains(&c));
    assert_eq!(column(lines[source + 1], &['─', '^']), column(lines[source], &['"']), "{}", run.stderr);
}

#[test]
fn a_reserved_word_is_no_name_and_has_a_fix() {
    for word in ["while", "break", "continue", "return", "import"] {
        let text = format!("let {word} = 1");
        one_error(&text, "reserved_word", (1, 5), word);
        let found = piped(&["check", "--json", "-"], &text).json();
        assert_eq!(found[0]["fix"]["replacement"], format!("my_{word}"));
    }
}

#[test]
fn a_maze_that_has_the_name_of_a_clause_needs_in() {
    for word in ["turns", "with", "joining"] {
        let declared = format!("maze {word} = grid(3, 3)\n");
        let found = piped(&["check", "--json", "-"], &format!("{declared}count {word}")).json();
        assert_eq!((found.len(), &found[0]["fix"]["replacement"]), (1, &format!("in {word}").into()), "{found:?}");
        assert_eq!(script(&format!("{declared}count in {word}")).answer(), "12");
    }
}

#[test]
fn a_variable_that_holds_a_maze_is_not_taken_for_a_clause_in_silence() {
    for text in ["for turns in [grid(3, 3)] { print count turns == 12 }", "let f(turns) = count turns > 3; f(big)"] {
        script(&format!("maze big = grid(4, 4)\n{text}")).fails(1, "write `in turns`");
    }
}

#[test]
fn a_name_that_was_a_maze_and_is_now_a_variable_is_no_place() {
    script("maze x = grid(2, 2)\nlet x = 4\nmaze m { a -- x }").fails(1, "`x` is a variable");
}

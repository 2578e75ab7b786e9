//! Input that is too deep, too large or too strange ends in an error, and never in a crash or a hang.

use crate::support::{maze, piped, prints, script};

pub fn nested(open: &str, inner: &str, close: &str, depth: usize) -> String {
    format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
}

#[test]
fn nesting_has_a_limit() {
    for (open, close) in [("(", ")"), ("[", "]"), ("- ", ""), ("1^", ""), ("", "!"), ("if true {", "}"), ("\"{", "}\"")]
    {
        script(&nested(open, "1", close, 5000)).fails(3, "nested too deeply");
    }
    prints(&nested("(", "1", ")", 99), "1");
    prints(&nested("1+", "1", "", 5000), "5001");
}

/// A grammar that tried each level twice would never end.
#[test]
fn a_mistake_deep_inside_is_found() {
    for open in ["(", "abs(", "list (", "sample (", "count (", "count from (", "menage (", "(a: "] {
        script(&nested(open, "1 +", ")", 45)).fails(1, "expected a value after `+`");
    }
}

#[test]
fn what_is_too_large_is_refused_before_it_is_tried() {
    let scripts = [
        "9 ^ 9 ^ 9 ^ 9",
        "(10 ^ 10)!",
        "menage (10 ^ 30)",
        "1..10 ^ 12",
        "grid(100000, 100000)",
        "hypercube(64)",
        "complete(100000)",
        "maze m { a -- b times (10 ^ 12) }",
        "maze m { a -- b length (10 ^ 19) }",
        "count walks in ring(3) steps == (10 ^ 30) modulo 7",
        "count walks in ring(3) length <= (10 ^ 40) modulo 7",
    ];
    scripts.into_iter().for_each(|text| script(text).fails(3, "maze::limit"));
    prints("count grid(3, 3) steps <= (10 ^ 30)", "12");
}

#[test]
fn the_time_limit_gives_status_3() {
    for endless in ["for i in 1..10 ^ 15 {}", "count grid(24, 24)", "3 ^ 200000000 % 7", "menage 10000000"] {
        maze(&["--timeout", "0.2", "-e", endless]).fails(3, "maze::timeout");
    }
}

#[test]
fn the_memory_limit_gives_status_3() {
    for greedy in ["len(1..50000000)", "complete(5000)", "len(list all grid(6, 6))"] {
        maze(&["--max-memory", "30M", "-e", greedy]).fails(3, "maze::out_of_memory");
    }
}

#[test]
fn a_long_line_gives_a_short_report() {
    let run = script(&format!("{}{}", " ".repeat(100_000), "x".repeat(100_000)));
    run.fails(1, ":1:100001]");
    assert!(run.stderr.len() < 2000, "{}", run.stderr);
}

#[test]
fn a_flood_of_errors_is_cut_short_except_in_the_short_format() {
    let text = "?\n".repeat(130);
    script(&text).fails(1, "and 30 more");
    assert_eq!(piped(&["check", "--format", "short", "-"], &text).stderr.matches("error[").count(), 130);
}

#[test]
fn control_characters_never_reach_the_terminal() {
    prints("print \"\x1b[2J\u{202e}\"", r"\u{1b}[2J\u{202e}");
    let run = script("print \"\x1b[2J\" nope");
    run.fails(1, r"\u{1b}");
    assert!(!run.stderr.contains('\x1b'));
}

#[test]
fn a_sweep_that_is_short_of_memory_squeezes_its_states_and_counts_the_same() {
    let question = "count cycles in torus(7, 7) steps <= 36";
    // Unsqueezed, it takes 200 MB.
    assert_eq!(maze(&["--threads", "1", "--max-memory", "100M", "-e", question]).answer(), "333089785084");
}

#[test]
fn a_count_by_place_that_is_short_of_memory_counts_again_for_each() {
    let question = "len(count walks in grid(12, 12) steps == 400 by place)";
    assert_eq!(maze(&["--threads", "1", "--max-memory", "30M", "-e", question]).answer(), "144");
}

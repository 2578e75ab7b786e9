//! Where the warnings point, and when they keep quiet.

use crate::support::{Folder, piped};

/// The line, column and code of each diagnostic.
fn found(run: crate::support::Run) -> String {
    let brief = |each: &serde_json::Value| {
        format!("{}:{} {}", each["line"], each["column"], &each["code"].as_str().unwrap()[6..])
    };
    run.json().iter().map(brief).collect::<Vec<String>>().join(", ")
}

fn in_script(text: &str) -> String {
    found(piped(&["check", "--format", "json", "-"], text))
}

#[test]
fn what_is_meant_is_not_warned_of() {
    for text in [
        "maze m { p1 -- p2 -- p3; roomA -- roomB -- p1; mill -- hill -- p1 }",
        "maze m { places church, chruch; church -- chruch }",
        "maze m { a -- A -- b -- B }",
        "maze m { a -> b; b -> a; a -- b; ford: a -- b; b -- a times 1 }",
        "maze m { a -- b; remove a -- b; a -- b length 2 }",
        "bridges m { a -- b; a -- b }",
        "maze m { for i in 1..3 { (i) -- (i + 10) } }",
        "maze line(n) { places a, b; start a; goal b; if n > 0 { a -- b } }\ncount line(0)",
        "maze m = ring(4)\nfor a in 1..4 { for b in 1..4 { count from (a) to (b) } }",
        "count trails in ring(4) from 1 to 1",
        "let _spare = 1; let n = 2; print \"{n}\"",
        "maze m = picture \"\"\"\n#   S###\n#      #\n###### #\n######G#\n###### #\n\"\"\"",
    ] {
        assert_eq!(in_script(text), "", "{text}");
    }
}

#[test]
fn each_is_given_once_at_its_place() {
    for (text, expected) in [
        ("maze m { a -> b; start b; goal a }", "1:32 unreachable_goal"),
        ("maze m { a -- b; c -- d; start a; goal d }\nmaze n = m { a -- e }", "1:40 unreachable_goal"),
        ("maze m { a -- b -- c; start a; goal c }\nmaze n = m { remove b }", "2:6 unreachable_goal"),
        ("maze m = picture \"\"\"\n  #####\n  #S#G#\n  #####\n  \"\"\"", "3:6 unreachable_goal"),
        ("maze m = picture \"\"\"\n  +--+--+\n  |S   G|\n  +--+  +\n  |     |\n  +  +--+\n  \"\"\"", "6:5 stray_gate"),
        ("maze m { places a, b, c; a -- b }", "1:23 cut_off"),
        ("maze m { for i in 1..3 { for j in 1..3 { if i != j { (i) -- (j) } } } }", "1:54 repeated_passage"),
        ("maze m { church -- inn }\nmaze n = m { inn -- chruch }", "2:21 similar_name"),
        ("bridges m { a -- b -- c; start b }", "1:9 uncrossable"),
        ("count routes in grid(2, 2) from (1, 1) to (1, 1)", "1:1 empty_route"),
        ("let n = 1\nprint n +", "2:10 syntax"),
    ] {
        assert_eq!(in_script(text), expected, "{text}");
    }
}

#[test]
fn a_comment_allows_one_code_on_its_line_or_the_next() {
    let maze = |above: &str, beside: &str| in_script(&format!("maze m {{\n  a -- b\n  {above}\n  b -- a {beside}\n}}"));
    assert_eq!(maze("# allow: repeated_passage", ""), "");
    assert_eq!(maze("", "# allow: cut_off, maze::repeated_passage because it is so"), "");
    assert_eq!(maze("# allow: cut_off", ""), "4:3 repeated_passage");
    assert_eq!(maze("b -- c # allow: repeated_passage", ""), "4:3 repeated_passage");
    assert_eq!(in_script("# allow: unreachable_goal\nmaze m = picture \"\"\"\nS#G\n\"\"\""), "");
    assert_eq!(in_script("print 1 / 0 # allow: division_by_zero"), "1:7 division_by_zero, 1:22 unknown_warning");
}

#[test]
fn a_run_gives_none() {
    let run = piped(&["-"], "let n = 1; maze m { church -- chruch; chruch -- church; places far }; 7");
    assert_eq!((run.answer(), &*run.stderr), ("7", ""));
}

#[test]
fn files_of_every_format_are_warned_of_in_place() {
    for (name, text, expected) in [
        ("a.csv", "from,to\nmill,church\nchurch,inn\ninn,chruch\n", "4:5 similar_name"),
        ("a.dot", "graph {\n a -- b -- c\n d -- e\n}", "3:2 cut_off"),
        ("a.txt", "#S###\n#   #\n# #  \n###G#\n", "3:5 stray_gate"),
        ("a.txt", "1,1,1,1,1\n1,S,1,G,1\n1,1,1,1,1\n", "2:7 unreachable_goal"),
    ] {
        assert_eq!(found(Folder::with(&[(name, text)]).maze(&["check", "--format", "json", name])), expected, "{text}");
    }
}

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
fn a_run_gives_those_that_can_change_an_answer() {
    let codes = |text: &str| {
        let run = piped(&["-"], text);
        assert_eq!(run.answer(), "7");
        Vec::from_iter(run.stderr.lines().filter_map(|line| line.strip_prefix("maze::"))).join(" ")
    };
    assert_eq!(codes("let n = 1; maze m { a -- b; places far }; 7"), "");
    assert_eq!(codes("maze m { mill -- church -- inn -- chruch }; 7"), "similar_name");
    assert_eq!(codes("maze m { mill -- inn -- Mill }; 7"), "differs_in_case");
    assert_eq!(codes("for i in 1..3 { maze m { a -- b; b -- a } }; 7"), "repeated_passage");
    assert_eq!(codes("maze m { a -- b; b -- a } # allow: repeated_passage\n7"), "");
    assert_eq!(codes("# saved for later\nmaze m { mill -- \"Café\" -- inn -- Cafe }; 7"), "differs_in_case");
    let file = Folder::with(&[("t.csv", "from,to\nmill,church\nchurch,inn\ninn,chruch\n")]);
    file.maze(&["count", "t.csv", "from", "mill", "to", "church"]).fails(0, "`chruch`");
    let run = file.maze(&["-e", "for i in 1..3 { let m = load(\"t.csv\") }"]);
    assert_eq!(run.stderr.matches("maze::similar_name").count(), 1);
}

#[test]
fn a_slip_in_a_name_has_a_fix_that_is_only_offered() {
    let text = "maze m { mill -- church -- inn -- chruch }\n";
    let folder = Folder::with(&[("a.maze", text)]);
    let found = folder.maze(&["check", "--fix", "--format", "json", "a.maze"]).json();
    assert_eq!((&found[0]["fix"]["replacement"], &found[0]["fix"]["column"]), (&"church".into(), &35.into()));
    assert_eq!(std::fs::read_to_string(folder.path().join("a.maze")).unwrap(), text);
}

#[test]
fn a_warning_about_the_ends_stops_once_they_are_named() {
    let folder = Folder::with(&[("a.json", r#"{"maze": [[0, 1, 0], [0, 0, 0]], "start": [0, 0]}"#)]);
    folder.maze(&["-e", "load(\"a.json\")"]).fails(0, "`start` is passed over");
    let run = folder.maze(&["solve", "a.json", "from", "(1, 1)", "to", "(1, 3)"]);
    assert_eq!((run.status, &*run.stderr), (Some(0), ""));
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

//! Fields: which are offered, what is said of them, and renaming those of a puzzle.

use serde_json::json;

use super::client::{Client, edited, range_of};
use super::{fields, start_of};

const JUGS: &str = "puzzle jugs {\n  start small = 0, large = 0\n  move large = 5\n  goal if large == 5\n}\n";

#[test]
fn an_answer_that_has_not_been_worked_out_offers_its_own_fields() {
    let mut client = Client::with(&[]);
    for (typed, expected) in [
        ("let best = solve jugs\nbest.", "found length moves passages places positions steps"),
        ("let best = solve\nif best.m", "moves"),
        ("let best = solve jugs\nbest.positions[1].", "large small"),
        ("for p in (solve jugs).positions {\n  print p.", "large small"),
        ("let all = list 3 grid(2, 2)\nprint (all[2].t", "turns"),
        ("let first(n) = solve menage n\nfirst(3).", "found people"),
        ("let both = solve grid(2, 2) joining (1, 1) -- (1, 2)\nboth.r", "routes"),
        ("for row in (count grid(2, 2) by steps) { row.", "steps ways"),
        ("let facts = analyze jugs\nfacts.d", "dead_ends"),
        ("let r = (side: 2, best: solve jugs)\nr.best.po", "positions"),
        ("print [p.sm", "small"),
        ("let n = count jugs\nn.", ""),
        ("jugs.", "goals passages places starts"),
    ] {
        let text = format!("{JUGS}{typed}");
        client.open("a.maze", &text);
        let offered = client.ask("completion", "a.maze", json!({ "position": range_of(&text, typed)["end"] }));
        assert_eq!(fields(&offered["items"], "label"), Vec::from_iter(expected.split_whitespace()), "{typed}");
        assert!(!offered.to_string().contains("null"), "{offered}");
    }
}

#[test]
fn hover_on_a_field_explains_the_field() {
    let mut client = Client::with(&[]);
    let text = "let w = solve grid(2, 2) steps <= 2\nw.steps";
    client.open("a.maze", text);
    let hover = client.ask("hover", "a.maze", start_of(text, "steps"));
    assert!(hover["contents"]["value"].as_str().unwrap().contains(".steps: how many passages a walk takes"), "{hover}");
}

fn renamed(text: &str, word: &str) -> String {
    let mut client = Client::with(&[]);
    client.open("a.maze", text);
    let mut params = start_of(text, word);
    params["newName"] = "big".into();
    let reply = client.ask("rename", "a.maze", params);
    reply["changes"].get(client.uri("a.maze")).map_or(reply["message"].to_string(), |edits| edited(text, edits))
}

#[test]
fn renaming_a_variable_of_a_puzzle_renames_its_fields() {
    let uses = "let best = solve jugs to (small: 0, large: 5)\n[p.large for p in best.positions]\n\
                let target = (large: 5, small: 0)\nprint \"{target.large}\", best.positions[2] == target\n";
    let text = format!("{JUGS}{uses}let full(p) = p.large == 5\nfull(target)");
    assert_eq!(renamed(&text, "large"), text.replace("large", "big"));
    assert_eq!(renamed(&text, "large == 5\n}"), text.replace("large", "big"));

    let others = "let cup = (large: 1)\ncup.large\npuzzle tubs { start large = 0; goal }\n\
                  (solve tubs).positions[1].large\n";
    let text = format!("{others}{JUGS}{uses}");
    assert_eq!(renamed(&text, "large"), format!("{others}{}", format!("{JUGS}{uses}").replace("large", "big")));
    let doubtful = format!("{text}let full(p) = p.large == 5");
    assert!(renamed(&doubtful, "large = 5").contains("a.maze:14 may or may not be this variable"));
}

#[test]
fn a_rename_that_might_miss_a_field_is_refused() {
    let walk = "let w = solve jugs\nlet r = (large: 1, other: 2)\n";
    for (lines, says) in [
        ("if false { let r = w.positions[1] }\nr.large", "may or may not"),
        ("for i in 1..2 {\n  print r.large\n  let r = w.positions[1]\n}", "may or may not"),
        ("count jugs to [(small: 0, large: 5)]", "first mend the line"),
    ] {
        assert!(renamed(&format!("{JUGS}{walk}{lines}"), "large = 5").contains(says), "{lines}");
    }
    let doubling = String::from_iter((0..60).map(|_| "let a = (x: a, y: a)\nlet b = (x: b, y: b)\n"));
    let text = format!("{JUGS}let a = (x: 1)\nlet b = (x: 1)\n{doubling}[a, b]");
    assert_eq!(renamed(&text, "large = 5"), text.replace("large", "big"));
}

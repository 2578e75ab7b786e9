//! Tables and seatings: what is printed, saved and refused. Their numbers are tested in `src/properties`.

use serde_json::json;

use crate::support::{Folder, maze, one_error, piped, prints, script};

/// Two lines, which declare `t`.
fn dinner(rules: &str) -> String {
    format!(
        "table t {{ couple Ann, Bob; couple Cat, Dan; couple Eve, Fred; couple Gil, Hal; couple Ivy, Jon\n{rules} }}\n"
    )
}

#[test]
fn a_table_with_no_rules_is_its_number_of_couples() {
    let asked = "print menage t, menage t straight, menage t freely, menage t freely straight, menage t modulo 5";
    prints(&(dinner("") + asked), "13 16 312 384 3");
    prints(
        "table t {}; print menage t, menage t freely, (solve menage t freely).people, len(list menage 0)",
        "1 1 [] 1",
    );
}

#[test]
fn a_remainder_can_be_had_for_any_number_of_couples() {
    // The remainders modulo 7 repeat after 98 couples.
    prints("menage (98 * 10 ^ 40 + 10) modulo 7 == 439792 % 7", "true");
    prints("menage (10 ^ 40) modulo 1009; menage (10 ^ 40) freely modulo 1009", "33\n0");
    script("menage (10 ^ 40) modulo (10 ^ 30)").fails(3, "maze::limit");
}

#[test]
fn a_long_answer_is_the_same_on_any_number_of_threads() {
    let [one, three] = ["1", "3"].map(|threads| maze(&["menage", "100000", "--threads", threads]));
    let remainder = one.answer().bytes().fold(0, |sum, digit| (10 * sum + u64::from(digit - b'0')) % 1_000_000_007);
    assert_eq!((one.answer().len(), remainder), (456_573, 724_215_963));
    assert!(one.answer() == three.answer());
}

#[test]
fn a_list_is_lazy_and_says_if_there_are_more() {
    for words in ["", "freely", "straight freely"] {
        prints(&format!("[len(s.people) for s in list 2 menage 50000 {words}]"), "[100000, 100000]");
    }
    let more = |question| maze(&["--json", "-e", question]).json()[0].get("more").cloned();
    assert_eq!([more("list 12 menage 5"), more("list 13 menage 5")], [Some(json!(true)), None]);
    script("list all menage 1000000").fails(3, "this list is too long");
}

/// A seed is a promise: these must never change.
#[test]
fn a_seed_always_gives_the_same_sample() {
    prints("sample 2 menage 5 seed 7", "A1 B4 A2 B5 A3 B2 A4 B1 A5 B3\nA1 B3 A2 B5 A3 B2 A4 B1 A5 B4");
    prints("sample menage 5 straight freely", "A1 B5 A3 B1 A4 B2 A5 B4 A2 B3");
}

#[test]
fn solve_says_who_cannot_be_placed() {
    let refused = |rules, words: &str, why: &str| {
        prints(&format!("{}solve menage t {words}", dinner(rules)), &format!("there is no such seating: {why}"));
    };
    let helps = "there is one if the first of each couple may move too: add `freely`";
    let no_help = "`freely` would not help";
    refused("beside Dan, Ann", "straight", &format!("no chair suits Dan\n{helps}"));
    let rules = "apart Ann, Fred; apart Cat, Hal; apart Cat, Jon";
    refused(rules, "", &format!("nobody can take the chair between Ann and Cat\n{helps}"));
    refused("beside Ann, Bob", "", &format!("Ann and Bob must be side by side, but are partners\n{no_help}"));
    let rules = "beside Ann, Dan; beside Ann, Fred; beside Ann, Hal";
    refused(rules, "freely", "Ann must be beside Dan, Fred and Hal, but has only two neighbours");
    let rules = "beside Ann, Fred; beside Fred, Cat; beside Cat, Hal; beside Hal, Ann";
    refused(rules, "freely", "Ann, Fred, Cat and Hal must sit in a closed circle of their own");
    script("(solve menage 2).people").fails(1, "maze::none_found");
}

#[test]
fn mistakes_in_a_table() {
    let in_table = |line, code, column, words| one_error(&(dinner(line) + "menage t"), code, (2, column), words);
    in_table("couple Kim, Bob", "duplicate_name", 13, "`Bob` is at this table twice");
    in_table("apart Ann, Frde", "unknown_guest", 12, "did you mean `Fred`?");
    in_table("beside Ann, Cat", "impossible_beside", 1, "never neighbours");
    in_table("couple Kim and Leo", "syntax", 12, "`couple Ann, Bob`");
    in_table("apart Ann, Dan, Fred", "syntax", 1, "two people, not 3");
    in_table("cuople Kim, Leo; apart Kim, Bob", "syntax", 1, "did you mean `couple`?");
    in_table("for i in 1..2 { couple i, Leo }", "variable_as_place", 24, "`(i)`");
    one_error("table t { couple a, b\nmenage t", "unclosed", (1, 9), "add a `}`");
    one_error("table t\n{ couple a, b }\nmenage t", "syntax", (1, 8), "on the line of its header");
    one_error("tabel t { couple a, b }\nmenage t", "syntax", (1, 1), "did you mean `table`?");
    one_error("couple a, b\ncouple c, d", "syntax", (1, 1), "inside a table");
    // A typo is found before anything is run.
    assert_eq!(script(&format!("print 1\n{}", dinner("apart Ann, Frde"))).stdout, "");
}

#[test]
fn mistakes_in_a_question() {
    let error = |text, code, column, words| one_error(text, code, (1, column), words);
    error("menage -3", "bad_value", 8, "0 or more, not -3");
    error("solve menage 2.5", "bad_value", 14, "whole number");
    error("menage grid(2, 2)", "wrong_type", 8, "or a table");
    error("menage (10 ^ 9)", "limit", 8, "`modulo");
    error("sample menage (10 ^ 9)", "limit", 15, "too many to seat");
    error("menage 5 strait", "syntax", 10, "did you mean `straight`?");
    error("menage 5 freely freely", "bad_question", 17, "twice");
    error("solve menage 5 modulo 3", "bad_question", 16, "only with `count`");
    error("list menage 5 seed 3", "bad_question", 15, "`sample menage`");
    error("count routes in menage 5", "syntax", 17, "straight after the verb");
    error("2 * menage 5 modulo 7", "ambiguous", 5, "`(menage 5 modulo 7)`");
    error("menage 5 modulo 10 ^ 9", "ambiguous", 20, "`menage 5 modulo (10 ^ 9)`");
    error("moreau(3..10)", "bad_value", 8, "4 or more");
    error("roundtable(2)", "bad_value", 12, "3 or more");
    error("roundtable(15)", "no_method", 12, "try 14 or 17");
    maze(&["--max-memory", "100M", "menage", "10000000"]).fails(3, "maze::out_of_memory");
}

#[test]
fn a_rule_that_is_of_no_use_is_a_warning_from_check_alone() {
    let rules = "for i in 1..2 { apart Ann, Cat }; apart Bob, Ann; apart Ann, Dan; apart Dan, Ann; beside Ann, Dan";
    let text = dinner(rules) + "menage t";
    let found = piped(&["check", "--json", "-"], &text).json();
    let found: Vec<_> = found.iter().map(|found| json!([found["severity"], found["code"], found["column"]])).collect();
    let needless = |column| json!(["warning", "maze::needless_apart", column]);
    assert_eq!(found, [needless(17), needless(35), needless(67), json!(["warning", "maze::no_seating", 83])]);
    let run = script(&text);
    assert_eq!((run.answer(), &*run.stderr), ("0", ""));
}

#[test]
fn json_has_the_fields() {
    let found =
        piped(&["--json", "-"], "table t { couple a, b; couple c, d; apart d, a }; t; solve menage t; solve menage 3");
    let table = json!({ "couples": [["a", "b"], ["c", "d"]], "apart": [["a", "d"]], "beside": [] });
    let people = ["A1", "B3", "A2", "B1", "A3", "B2"];
    let expected = [
        json!({ "line": 1, "type": "table", "value": table }),
        json!({ "line": 1, "type": "seating", "value": { "found": false, "people": null } }),
        json!({ "line": 1, "type": "seating", "value": { "found": true, "people": people } }),
    ];
    assert_eq!(found.json(), expected);
}

#[test]
fn names_stay_text_wherever_they_go() {
    let table = "table t { couple \"<b>&\", \"=1+1\"; couple c, \"\u{1b}[2J\"; couple e, f }; let s = solve menage t";
    let saves = ["svg", "png", "csv", "txt"].map(|extension| format!("save s as \"s.{extension}\""));
    let folder = Folder::with(&[("t.maze", &format!("{table}; s; draw s; list menage t; {}", saves.join("; ")))]);
    let shown = folder.maze(&["t.maze"]);
    assert_eq!((shown.answer().matches("\\u{1b}[2J").count(), shown.answer().contains('\u{1b}')), (3, false));
    let saved = |name| String::from_utf8_lossy(&std::fs::read(folder.path().join(name)).unwrap()).into_owned();
    assert!(saved("s.svg").contains(">&lt;b&gt;&amp;</text>") && saved("s.png").contains("PNG"));
    assert!(saved("s.csv").starts_with("seating,chair,person,partner\n1,1,<b>&,'=1+1\n1,2,f,e\n"));
    assert!(saved("s.txt").starts_with("\"<b>&\" f c \"=1+1\" e"));
}

#[test]
fn schedules_and_moreaus_table_are_saved_as_rows() {
    let folder = Folder::with(&[]);
    folder.maze(&["-e", "save roundtable(3) as \"r.csv\"; save moreau([10, 5]) as \"m.csv\""]).answer();
    let saved = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(saved("r.csv"), "sitting,chair,person\n1,1,1\n1,2,2\n1,3,3\n");
    assert_eq!(saved("m.csv"), "couples,auxiliary,seatings\n10,43979,439792\n5,3,13\n");
    folder.maze(&["-e", "list menage 4", "-o", "two.svg"]).fails(1, "one maze, walk, board, seating or chart");
}

#[test]
fn long_work_heeds_the_time_limit() {
    let tangled =
        "table t { for i in 1..36 { couple a(i), b(i); for j in 1..5 { apart a(i), b(i * j * j % 37 % 36 + 1) } } }";
    let questions = ["menage t", "menage t freely", "menage (10 ^ 15) modulo (10 ^ 17)", "menage 5000000"];
    for question in questions {
        maze(&["--timeout", "0.3", "-e", tangled, "-e", question]).fails(3, "maze::timeout");
    }
}

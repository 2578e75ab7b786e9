//! Commands, options, JSON and exit statuses.

use serde_json::json;

use crate::support::{Folder, GARDEN, TOWN, maze, one_error, piped, script};

#[test]
fn a_script_comes_from_a_file_from_text_or_from_a_pipe() {
    let folder = Folder::with(&[("a.maze", "menage 5")]);
    let runs = [
        folder.maze(&["a.maze"]),
        folder.maze(&["run", "a.maze"]),
        maze(&["-e", "let n = 5", "-e", "menage n"]),
        maze(&["menage", "5"]),
        piped(&[], "menage 5"),
        piped(&["-"], "menage 5"),
    ];
    for run in runs {
        assert_eq!((run.answer(), &*run.stderr), ("13", ""));
    }
}

#[test]
fn answers_before_an_error_are_kept() {
    let run = script("print 1; assert 1 == 2; print 2");
    run.fails(1, "maze::assert_failed");
    assert_eq!(run.stdout, "1\n");
}

#[test]
fn wrong_usage_gives_status_2() {
    maze(&["slove", "level.txt"]).fails(2, "did you mean `solve`?");
    maze(&["a.maze", "b.maze"]).fails(2, "takes no arguments");
    maze(&["solve"]).fails(2, "<FILE>");
    maze(&["-e", "1", "menage", "3"]).fails(2, "give one of");
    maze(&["--max-memory", "500", "-e", "1"]).fails(2, "500M");
    maze(&["--threads", "0", "-e", "1"]).fails(2, "from 1 to 1024");
}

#[test]
fn a_wrong_file_gives_status_1_and_the_fix() {
    let folder = Folder::with(&[("garden.txt", GARDEN)]);
    folder.maze(&["solve", "gardne.txt"]).fails(1, "did you mean `garden.txt`?");
    folder.maze(&["garden.txt"]).fails(1, "maze solve garden.txt");
    folder.maze(&["solve", "."]).fails(1, "is a folder");
}

#[test]
fn words_after_the_file_finish_the_question() {
    let folder = Folder::with(&[("town.maze", &format!("{TOWN}assert count town == 99"))]);
    let count = |words: &[&str]| folder.maze(&[&["count", "town.maze"], words].concat()).answer().to_owned();
    assert_eq!(count(&[]), "2");
    assert_eq!(count(&["from", "St Mary", "to", "mill"]), "1");
    assert_eq!(count(&["avoiding", "mill", "--", "inn"]), "1");
    assert_eq!(count(&["over", "mill", "->", "café", "--threads", "1"]), "1");
    assert_eq!(piped(&["count", "-", "shortest"], GARDEN).answer(), "2");
}

#[test]
fn json_has_one_object_for_each_answer() {
    let run = piped(&["--json"], "1 / 3\n\n[true, \"a\", (n: 2)]\nsolve ring(3)\nsolve ring(3) avoiding 3");
    let found = json!({"found": true, "length": "1", "steps": "1", "places": ["1", "3"], "passages": ["3 -- 1"]});
    let none = json!({"found": false, "length": null, "steps": null, "places": null, "passages": null});
    let expected = [
        json!({"line": 1, "type": "number", "value": "1/3"}),
        json!({"line": 3, "type": "list", "value": [true, "a", {"n": "2"}]}),
        json!({"line": 4, "type": "walk", "value": found}),
        json!({"line": 5, "type": "walk", "value": none}),
    ];
    assert_eq!((run.status, run.json()), (Some(0), expected.into()));
    assert_eq!(maze(&["menage", "5", "--json"]).json()[0]["value"], "13");
}

#[test]
fn colour_is_off_in_a_pipe_unless_asked_for() {
    assert!(!maze(&["-e", "solve grid(2, 2)"]).answer().contains('\x1b'));
    assert!(maze(&["--color", "always", "-e", "solve grid(2, 2)"]).answer().contains('\x1b'));
}

#[test]
fn the_number_of_threads_does_not_change_an_answer() {
    let ask = |threads| maze(&["--threads", threads, "-e", "sample 3 grid(8, 8)"]).answer().to_owned();
    assert_eq!(ask("1"), ask("3"));
}

#[test]
fn check_answers_nothing() {
    let run = piped(&["check", "-"], "print 1\nassert count grid(40, 40) == 0");
    assert_eq!((run.answer(), &*run.stderr), ("", "checked 1 file: 0 errors, 0 warnings\n"));
}

#[test]
fn check_goes_through_folders_in_each_format() {
    let folder = Folder::with(&[("p/a.maze", "\n\"é\"; nope"), ("p/q/garden.txt", GARDEN), ("p/notes.txt", "to do?")]);
    let file = std::path::Path::new("p").join("a.maze").display().to_string();
    folder.maze(&["check", "p"]).fails(1, "checked 2 files: 1 error");
    folder.maze(&["check", "p", "--format", "short"]).fails(1, &format!("{file}:2:6: error[maze::unknown_name]: "));
    let mut error = folder.maze(&["check", "p", "--format", "json"]).json().remove(0);
    assert!(error["message"].take().is_string() && error["help"].take().is_string());
    let expected = json!({
        "file": file, "line": 2, "column": 6, "end_line": 2, "end_column": 10,
        "severity": "error", "code": "maze::unknown_name", "message": null, "help": null, "fix": null,
    });
    assert_eq!(error, expected);
}

#[test]
fn a_fix_mends_its_mistake() {
    let scripts = [
        ("let total = 1; totl", "let total = 1; total"),
        ("maze m { mill -- inn }; count m from mil to inn", "maze m { mill -- inn }; count m from mill to inn"),
        ("assert 1 = 1", "assert 1 == 1"),
        ("true && false", "true and false"),
        ("cuont grid(2, 2)", "count grid(2, 2)"),
    ];
    for (wrong, right) in scripts {
        let fix = piped(&["check", "--format", "json", "-"], wrong).json().remove(0)["fix"].take();
        let [start, end] = ["column", "end_column"].map(|field| fix[field].as_u64().expect(wrong) as usize - 1);
        assert_eq!([&wrong[..start], fix["replacement"].as_str().unwrap(), &wrong[end..]].concat(), right);
    }
}

#[test]
fn a_check_gives_up_an_endless_loop_and_goes_on() {
    let loops = ["for i in 1..10^12 { let n = n + i }", "let n = len([i for i in 1..10^12 if i < 0])"];
    for long in loops {
        one_error(&format!("let n = 0\n{long}\nprint 1 / n\nprint 1 / 0"), "division_by_zero", (4, 7), "zero");
    }
}

#[test]
fn a_warning_fails_a_check_only_if_denied() {
    let short_of_passages = "p edge 2 5\ne 1 2\n";
    assert_eq!(piped(&["check", "-"], short_of_passages).status, Some(0));
    piped(&["check", "--deny-warnings", "-"], short_of_passages).fails(1, "maze::wrong_header");
}

#[test]
fn completions_know_the_commands_and_options() {
    for shell in ["bash", "zsh", "fish"] {
        let run = maze(&["completions", shell]);
        assert!(run.answer().contains("deny-warnings") && run.answer().contains("explain"), "{shell}");
    }
    maze(&["completions", "dos"]).fails(2, "bash");
}

#[test]
fn an_answer_is_never_saved_over_what_was_read() {
    let folder = Folder::with(&[("level.txt", GARDEN), ("s.maze", "load(\"level.txt\")")]);
    for run in
        [&["solve", "level.txt", "-o", "./level.txt"][..], &["s.maze", "-o", "s.maze"], &["s.maze", "-o", "level.txt"]]
    {
        folder.maze(run).fails(1, "it was read as input");
    }
    assert_eq!(std::fs::read_to_string(folder.path().join("level.txt")).unwrap(), GARDEN);
}

#[test]
fn words_that_the_shell_or_the_user_changed_get_their_own_help() {
    let folder = Folder::with(&[("t.csv", "from,to\nstart,Old Mill\nOld Mill,goal"), ("x.txt", "#####\n#SXG#\n#####")]);
    folder.maze(&["count", "t.csv"]).fails(1, r#"from "start" to "goal""#);
    assert_eq!(folder.maze(&["count", "t.csv", "from", "start", "to", "goal"]).answer(), "1");
    folder.maze(&["count", "t.csv", "from", "old mill", "to", "goal"]).fails(1, "did you mean `Old Mill`");
    folder.maze(&["count", "t.csv", "length:", "km"]).fails(1, "--with length=km");
    folder.maze(&["count", "grid(3, 3)"]).fails(1, "maze -e 'count grid(3, 3)'");
    folder.maze(&["count", "x.txt"]).fails(1, "from S to G");
    maze(&["-e", "print 1,000,000"]).fails(1, "no commas");
}

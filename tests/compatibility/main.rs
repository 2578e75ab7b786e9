//! Replays the frozen command lines. `README.md` here says how.

mod library;

use std::path::{Path, PathBuf};

use serde_json::Value as Json;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/compatibility")
}

/// The exit status and the standard output of a command line, in which only single quotes group words.
fn run(line: &str) -> (String, String) {
    let words = line.split('\'').enumerate().flat_map(|(index, part)| match index % 2 {
        0 => part.split_whitespace().collect(),
        _ => vec![part],
    });
    let output =
        assert_cmd::Command::new(env!("CARGO_BIN_EXE_maze")).args(words).current_dir(folder()).output().unwrap();
    (output.status.code().unwrap().to_string(), String::from_utf8(output.stdout).unwrap())
}

/// Whether `now` has all that `frozen` has.
fn keeps(now: &Json, frozen: &Json) -> bool {
    match (now, frozen) {
        (Json::Object(now), Json::Object(frozen)) => frozen.iter().all(|(field, value)| {
            now.get(field).is_some_and(|now| ["message", "help"].contains(&field.as_str()) || keeps(now, value))
        }),
        (Json::Array(now), Json::Array(frozen)) => {
            now.len() == frozen.len() && now.iter().zip(frozen).all(|(now, frozen)| keeps(now, frozen))
        }
        _ => now == frozen,
    }
}

#[test]
fn each_command_line_gives_what_it_gave() {
    for name in ["language.session", "program.session"] {
        let session = std::fs::read_to_string(folder().join(name)).unwrap();
        let commands: Vec<&str> = session.split("$ maze ").skip(1).collect();
        assert!(!commands.is_empty());
        for command in commands {
            let [line, frozen @ .., status] = &command.lines().collect::<Vec<&str>>()[..] else { panic!("{command}") };
            let (status_now, now) = run(line);
            assert_eq!(
                (format!("? {status_now}").as_str(), now.lines().count()),
                (*status, frozen.len()),
                "{line}\n{now}"
            );
            for (now, frozen) in now.lines().zip(frozen) {
                let [json_now, json_frozen] =
                    [now, frozen].map(|line| serde_json::from_str(line).ok().filter(Json::is_object));
                let is_kept = json_now.zip(json_frozen).map_or(now == *frozen, |(now, frozen)| keeps(&now, &frozen));
                assert!(is_kept, "{line}\nwas: {frozen}\nnow: {now}");
            }
        }
    }
}

#[test]
fn no_diagnostic_code_is_lost() {
    let (_, listed) = run("explain");
    for code in include_str!("codes.txt").lines() {
        assert!(listed.split_whitespace().any(|word| word == code), "{code}");
    }
}

#[test]
fn saved_marks_and_looks_load_whole() {
    let scratch = tempfile::TempDir::new().unwrap();
    for kind in ["maze", "svg"] {
        let again = scratch.path().join(format!("{kind}.maze"));
        assert_eq!(run(&format!("-e 'load(\"saved/marked.{kind}\")' -o '{}'", again.display())).0, "0");
        let again = std::fs::read_to_string(again).unwrap();
        for part in ["\"3\" at (1.5, 1.5)", "fill: \"#000080\"", "shaded at (2, 1)", "image/png", "look: \"dots\""] {
            assert!(again.contains(part), "{kind}: {part}");
        }
    }
}

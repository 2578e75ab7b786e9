//! The source keeps to the order of its rooms, which `docs/architecture.md` explains.

use std::path::{Path, PathBuf};

use crate::support::root;

/// Each room's folder, and all the rooms that it may use. Each uses only rooms before it.
const ROOMS: &[(&str, &str)] = &[
    ("core/src/base", ""),
    ("core/src/model", "base"),
    ("core/src/engine", "base model"),
    ("core/src/formats", "base model engine"),
    ("src/syntax", "base model"),
    ("src/runtime", "base model engine syntax formats"),
    ("src/output", "base model engine formats runtime"),
    ("src/api", "base model syntax formats runtime output"),
    ("src/ide", "base model syntax formats runtime output api"),
    ("src/web", "base model syntax formats runtime output api ide"),
    ("src/os", "base"),
    ("src/cli", "base model syntax formats runtime output api ide os"),
];

const CRATES: [&str; 2] = ["core/src", "src"];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

/// The code of a file, less its comments.
fn code(path: &Path) -> String {
    let text = std::fs::read_to_string(path).unwrap();
    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<&str>>().join("\n")
}

#[test]
fn imports_run_one_way() {
    let entries = CRATES.into_iter().flat_map(|folder| root().join(folder).read_dir().unwrap());
    assert_eq!(entries.filter(|entry| entry.as_ref().unwrap().path().is_dir()).count(), ROOMS.len());
    for &(folder, allowed) in ROOMS {
        let room = folder.rsplit('/').next().unwrap();
        for path in sources(&root().join(folder)) {
            for rest in code(&path).replace("maze_core::", "crate::").split("crate::").skip(1) {
                let used = rest.split(|c: char| !c.is_alphanumeric()).next().unwrap();
                assert!(used == room || allowed.split_whitespace().any(|room| room == used), "{path:?} uses `{used}`");
            }
        }
    }
}

#[test]
fn only_the_host_reaches_the_machine() {
    for (folder, _) in ROOMS.iter().filter(|(folder, _)| !["src/os", "src/cli"].contains(folder)) {
        for path in sources(&root().join(folder)) {
            let code = code(&path);
            for outside in ["std::fs", "std::env", "std::process", "Instant", "println!", "\"--max", "`--timeout"] {
                assert!(!code.contains(outside), "{path:?} has `{outside}`");
            }
        }
    }
}

#[test]
fn no_check_is_in_the_source_where_it_would_never_run() {
    for path in CRATES.into_iter().flat_map(|folder| sources(&root().join(folder))) {
        let code = code(&path);
        assert!(!code.contains("#[test]") && !code.contains("cfg(test)"), "move the tests of {path:?} to tests/inside");
        assert!(!code.contains("debug_assert"), "no profile has debug assertions, so use `assert!` in {path:?}");
    }
}

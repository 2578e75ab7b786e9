//! The examples of `docs/diagnostics.md`: each wrong one gives its code and nothing else, and each right one is clean.

use crate::support::{Folder, Run, maze, root};

/// An example: the line before its block, and the block.
struct Example(String, String);

impl Example {
    /// A command line is run. A file is checked; and a script that passes the check is run too.
    fn outcome(&self) -> Run {
        let Example(lead, block) = self;
        let (language, text) = block.split_once('\n').unwrap();
        if language == "sh" {
            let (options, script) = text.trim_start_matches("maze ").split_once('\'').unwrap();
            let arguments: Vec<&str> = options.split_whitespace().chain(script.split('\'').next()).collect();
            return Folder::with(&[]).maze(&arguments);
        }
        let name = lead.split('`').nth(1).unwrap_or("example.maze");
        let folder = Folder::with(&[(name, text)]);
        let mut checked = folder.maze(&["check", "--deny-warnings", name]);
        checked.stderr.truncate(checked.stderr.rfind("checked 1 file").unwrap());
        if checked.status == Some(0) && name.ends_with(".maze") { folder.maze(&[name]) } else { checked }
    }
}

/// Each code, with its wrong and its right example.
fn sections() -> Vec<(String, [Example; 2])> {
    let page = std::fs::read_to_string(root().join("docs/diagnostics.md")).unwrap();
    let section = |text: &str| {
        let parts: Vec<&str> = text.split("```").collect();
        let example = |at: usize| Example(parts[at].trim().lines().last().unwrap().into(), parts[at + 1].into());
        (text.lines().next().unwrap().to_owned(), [example(0), example(2)])
    };
    page.split("\n### ").skip(1).map(section).collect()
}

#[test]
fn each_example_does_what_the_page_says() {
    for (code, [wrong, right]) in sections() {
        let run = right.outcome();
        assert_eq!((run.status, &*run.stderr), (Some(0), ""), "{code}");
        // That one needs a terminal, and is among the tests of the prompt.
        if code != "interrupted" {
            let run = wrong.outcome();
            let codes: Vec<&str> = run.stderr.lines().filter(|line| line.starts_with("maze::")).collect();
            assert_eq!(codes, [format!("maze::{code}")], "{}", run.stderr);
            // Only a run finds those, and a warning does not fail a run.
            assert_eq!(run.status == Some(0), ["hard_to_read", "not_saved", "not_applied"].contains(&&*code), "{code}");
            insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
                insta::assert_snapshot!(code, run.stderr);
            });
        }
    }
}

#[test]
fn explain_knows_every_code() {
    let listed: Vec<String> =
        maze(&["explain"]).answer().lines().map(|line| line[6..].split(' ').next().unwrap().into()).collect();
    let mut documented: Vec<String> = sections().into_iter().map(|(code, _)| code).collect();
    documented.retain(|code| !listed.contains(code));
    assert_eq!((listed.len(), documented), (sections().len(), Vec::new()));
    let explained = maze(&["explain", "maze::cut_off"]);
    assert!(
        ["Wrong:\n\n    maze town {", "Right:", "# allow: cut_off"]
            .iter()
            .all(|part| explained.answer().contains(part))
    );
    maze(&["explain", "cutoff"]).fails(1, "did you mean `cut_off`");
}

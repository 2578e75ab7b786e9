//! Runs the `maze` code blocks of the README and the docs. An `output` block straight after one is what it prints.

use crate::support::{Folder, files_in, root};

/// The language and the text of each fenced block.
fn blocks(document: &str) -> Vec<(&str, String)> {
    let mut blocks = Vec::new();
    let mut lines = document.lines();
    while let Some(language) = lines.find_map(|line| line.strip_prefix("```")) {
        let text = lines.by_ref().take_while(|line| *line != "```").flat_map(|line| [line, "\n"]).collect();
        blocks.push((language, text));
    }
    blocks
}

#[test]
fn every_maze_block_runs() {
    // Some of them save files, and some load the examples.
    let (mut scripts, folder) = (0, Folder::with(&[]));
    for example in root().join("examples").read_dir().unwrap().map(|entry| entry.unwrap()) {
        folder.write(&format!("examples/{}", example.file_name().display()), &std::fs::read(example.path()).unwrap());
    }
    for path in files_in("docs", "md").into_iter().chain([root().join("README.md")]) {
        let document = std::fs::read_to_string(&path).unwrap();
        let blocks = blocks(&document);
        for (index, (_, text)) in blocks.iter().enumerate().filter(|(_, (language, _))| *language == "maze") {
            let run = folder.piped(&["-"], text);
            assert_eq!(run.status, Some(0), "{path:?}:\n{text}\n{}", run.stderr);
            if let Some(("output", expected)) = blocks.get(index + 1) {
                assert_eq!(&run.stdout, expected, "{path:?}:\n{text}");
            }
            scripts += 1;
        }
    }
    assert!(scripts > 0);
}

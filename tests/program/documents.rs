//! Runs the examples in the README and the docs. An `output` block straight after a script is what it prints.

use crate::support::{Folder, GARDEN, files_in, root};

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

fn blocks_of(page: &str, wanted: &str) -> Vec<String> {
    let document = std::fs::read_to_string(root().join("docs").join(page)).unwrap();
    let found = blocks(&document).into_iter().filter(|&(language, _)| language == wanted);
    let texts: Vec<String> = found.map(|(_, text)| text).collect();
    assert!(!texts.is_empty(), "no {wanted} block in {page}");
    texts
}

/// Some examples save files, and some load others.
pub fn folder_with_examples() -> Folder {
    let folder = Folder::with(&[("trails.csv", "from,to,length\nmill,church,2\n"), ("level.txt", GARDEN)]);
    for example in root().join("examples").read_dir().unwrap().map(|entry| entry.unwrap()) {
        folder.write(&format!("examples/{}", example.file_name().display()), &std::fs::read(example.path()).unwrap());
    }
    folder.maze(&["-e", "load(\"level.txt\")", "-o", "scan.png"]).answer();
    folder
}

#[test]
fn every_maze_block_runs() {
    let mut scripts = 0;
    let folder = folder_with_examples();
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

#[test]
fn every_sample_of_a_format_loads() {
    for text in blocks_of("formats.md", "text") {
        let run = Folder::with(&[("sample", &text)]).maze(&["-e", "len(load(\"sample\").passages) > 0"]);
        assert_eq!((run.answer(), &*run.stderr), ("true", ""), "{text}");
    }
}

#[test]
fn the_mistakes_in_the_tutorial_are_the_three_that_it_names() {
    let run = Folder::with(&[("farm.maze", &blocks_of("tutorial.md", "text")[0])]).maze(&["check", "farm.maze"]);
    for words in ["`stable`", "cannot be reached", "`fram`", "1 error, 2 warnings"] {
        run.fails(1, words);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn every_command_line_runs() {
    // Stand-ins for GNU parallel and Slurm, which run the jobs here, one after another.
    const SETUP: &str = r#"set -e; PATH="$(dirname "$0"):$PATH"
        parallel() { xargs -I{} sh -c "$2" < "$4"; }
        sbatch() { for id in 1 2 3; do SLURM_ARRAY_TASK_ID=$id sh "$2"; done; }
    "#;
    let folder = folder_with_examples();
    for text in ["tutorial.md", "language.md", "images.md", "making.md", "clues.md", "seatings.md", "editors.md"]
        .into_iter()
        .flat_map(|page| blocks_of(page, "sh"))
    {
        assert_ne!(folder.shell(&format!("{SETUP}{text}"), "").answer(), "", "{text}");
    }
    for recipe in blocks_of("counting.md", "sh") {
        assert_eq!(folder.shell(&format!("{SETUP}{}", recipe.replace("14, 14", "5, 5")), "").answer(), "8512");
    }
}

#[test]
fn the_page_on_counting_names_each_method() {
    let page = std::fs::read_to_string(root().join("docs/counting.md")).unwrap();
    let named = page.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next());
    let bidders = maze_core::engine::count::plan::BIDDERS.iter().map(|bidder| bidder.name);
    assert_eq!(Vec::from_iter(named), Vec::from_iter(bidders));
}

#[test]
fn the_mistake_in_the_readme_gets_the_diagnostic_below_it() {
    let readme = std::fs::read_to_string(root().join("README.md")).unwrap();
    let blocks = blocks(&readme);
    let [(_, script), (_, diagnostic), ..] = &Vec::from_iter(blocks.iter().filter(|block| block.0 == "text"))[..]
    else {
        panic!("the README has no mistake")
    };
    assert_eq!(&Folder::with(&[("town.maze", script)]).maze(&["town.maze"]).stderr, diagnostic);
}

//! The program where the system holds it back: 2 GB of address space, a full disk, a closed pipe.

use std::fs;

use crate::extremes::nested;
use crate::image_kinds::svg;
use crate::support::{Folder, GARDEN, Run};
use crate::workbooks::{NO_STRINGS, ods, xlsx};

fn capped(folder: &Folder, arguments: &str, input: &str) -> Run {
    folder.shell(&format!("ulimit -v 2000000; exec \"$0\" --threads 2 {arguments}"), input)
}

fn capped_script(text: &str) -> Run {
    capped(&Folder::with(&[]), "-", text)
}

#[test]
fn deep_nesting_is_refused_and_a_long_sum_is_not() {
    for (open, close) in [("(", ")"), ("[", "]"), ("if true {\n", "}\n"), ("for i in 1..1 {", "}")] {
        capped_script(&nested(open, "1", close, 200_000)).fails(3, "nested too deeply");
    }
    let folder = Folder::with(&[("deep.dot", &format!("graph {}", nested("{", "a -- b", "}", 200_000)))]);
    capped(&folder, "solve deep.dot", "").fails(3, "maze::limit");
    assert_eq!(capped_script(&nested("1 + ", "1", "", 99_999)).answer(), "100000");
}

#[test]
fn what_is_too_large_is_refused_at_its_line() {
    let scripts = [
        "9^9^9^9",
        "10^100000001",
        "(10^12)!",
        "let all_of_them = 1..10^12",
        "let t = 3; for i in 1..100 { let t = t ^ 100000 }",
        "let t = \"ab\"; for i in 1..100 { let t = \"{t}{t}\" }",
        "let t = [1]; for i in 1..100 { let t = [t, t] }",
        "grid(1000000, 1000000)",
        "maze m { a -- b times 99999999999999 }",
    ];
    for text in scripts {
        let run = capped_script(&format!("\n{text}"));
        run.fails(3, "maze::limit");
        run.fails(3, ":2:");
    }
}

#[test]
fn want_of_memory_names_the_limit_that_was_met() {
    let folder = Folder::with(&[]);
    let small_space = "ulimit -v 700000; exec \"$0\" --threads 1 --max-memory 50G -";
    folder.shell(small_space, "solve grid(14000, 14000)").fails(3, "raise `ulimit -v`");
    capped(&folder, "--max-memory 50M -", "solve grid(14000, 14000)").fails(3, "raise `--max-memory`");
    folder.shell("ulimit -d 100000; exec \"$0\" -", "complete(6000)").fails(3, "raise `ulimit -d`");
}

#[test]
fn what_is_no_maze_file_is_refused() {
    let folder = Folder::with(&[("self.maze", "maze m = load(\"self.maze\")")]);
    folder
        .write("junk.maze", &(0..100_000_u32).map(|n| (n.wrapping_mul(2_654_435_761) >> 24) as u8).collect::<Vec<_>>());
    capped(&folder, "self.maze", "").fails(1, "loads itself");
    capped(&folder, "solve /dev/zero", "").fails(1, "not an ordinary file");
    capped(&folder, "junk.maze", "").fails(1, "format is unknown");
}

#[test]
fn a_small_workbook_that_unpacks_to_a_huge_one_is_refused() {
    let folder = Folder::with(&[]);
    let refuses = |bytes: &[u8], status, words| {
        folder.write("book.xlsx", bytes);
        capped(&folder, "solve book.xlsx", "").fails(status, words);
    };
    let mut bomb = xlsx(&[("A1", "a")], &" ".repeat(257 << 20));
    refuses(&bomb, 3, "once it is unpacked");
    let stated = (257_u32 << 20).to_le_bytes();
    while let Some(at) = bomb.windows(4).position(|bytes| bytes == stated) {
        bomb[at..at + 4].copy_from_slice(&[9, 0, 0, 0]);
    }
    folder.write("false.xlsx", &bomb);
    assert!(matches!(capped(&folder, "solve false.xlsx", "").status, Some(1 | 3)));
    refuses(&xlsx(&[("A1", "a"), ("XFD1048576", "b")], NO_STRINGS), 3, "too many cells");
    refuses(&xlsx(&[], r#"<sst uniqueCount="4000000000"></sst>"#), 1, "empty");
    refuses(&ods(1_000_000, 16_000), 3, "maze::limit");
}

#[test]
fn a_small_graph_file_that_stands_for_a_huge_one_is_refused() {
    let entities: String =
        (1..10).map(|n| format!("<!ENTITY e{n} \"{}\">", format!("&e{};", n - 1).repeat(10))).collect();
    let many = vec!["a"; 30_000].join(" & ");
    for (text, status, words) in [
        (
            format!("<!DOCTYPE graphml [<!ENTITY e0 \"ha\">{entities}]><graphml><node id=\"&e9;\"/></graphml>"),
            1,
            "entities",
        ),
        (format!("<graphml>{}</graphml>", nested("<a>", "", "</a>", 200_000)), 3, "nested too deeply"),
        (format!("{{\"edges\": {}}}", nested("[", "", "]", 200_000)), 1, "not an object"),
        ("%%MatrixMarket matrix array real general\n3000000000 3000000000\n".into(), 3, "too many places"),
        (format!("flowchart LR\n{many} --> {many}\n"), 3, "maze::limit"),
        (format!("{}\n{}", "#,".repeat(100_000), "#,#\n".repeat(100_000)), 3, "maze::limit"),
    ] {
        capped(&Folder::with(&[("g", &text)]), "solve g", "").fails(status, words);
    }
}

#[test]
fn a_pipe_is_read_as_a_file() {
    let run = Folder::with(&[]).shell("cat | \"$0\" count /dev/stdin", GARDEN);
    assert_eq!(run.answer(), "2");
}

#[test]
fn an_image_that_would_be_too_large_is_refused() {
    let doubled: String =
        (1..60).map(|n| format!(r##"<g id="g{n}"><use href="#g{0}"/><use href="#g{0}"/></g>"##, n - 1)).collect();
    let tile =
        r#"<pattern id="p" width="9000" height="9000" patternUnits="userSpaceOnUse"><path d="M0 0h1v1z"/></pattern>"#;
    let files = [
        (svg(&format!(r#"<path id="g0" d="M0 0h1v1z"/>{doubled}"#)), "with all its copies"),
        (svg(&nested("<g>", "", "</g>", 200_000)), "nested"),
        (svg(&r#"<rect width="14" height="10"/>"#.repeat(10_000)), "too much to paint"),
        (svg(&format!(r#"{tile}<rect width="9" height="9" fill="url(#p)"/>"#)), "too much to paint"),
        (svg("").replace("viewBox", r#"width="90000" height="90000" viewBox"#), "90000 by 90000"),
        ("P4\n60000 60000\n".into(), "60000 by 60000"),
    ];
    for (text, words) in files {
        capped(&Folder::with(&[("a", &text)]), "solve a", "").fails(3, words);
    }
    let entities = r#"<!DOCTYPE svg [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;&a;">]><svg><title>&b;</title></svg>"#;
    capped(&Folder::with(&[("a.svg", entities)]), "solve a.svg", "").fails(1, "XML entities");

    let folder = Folder::with(&[]);
    folder.write("a.webp", b"RIFF\x16\0\0\0WEBPVP8X\x0a\0\0\0\0\0\0\0\x5f\xea\0\x5f\xea\0");
    let tags = [(256, 60_000), (257, 60_000), (258, 8), (262, 1), (273, 8), (278, 60_000), (279, 1)];
    let entry = |(tag, value): (u16, u32)| [&tag.to_le_bytes()[..], &[4, 0, 1, 0, 0, 0], &value.to_le_bytes()].concat();
    folder.write("a.tiff", &[b"II*\0\x08\0\0\0\x07\0".to_vec(), tags.map(entry).concat(), vec![0; 4]].concat());
    capped(&folder, "solve a.tiff", "").fails(3, "60000 by 60000");
    capped(&folder, "solve a.webp", "").fails(1, "this image is");
}

#[test]
fn an_error_at_the_end_of_a_long_line_is_shown_in_short() {
    let run = capped_script(&format!("print [{}?]", "1, ".repeat(700_000)));
    run.fails(1, ":1:2100008]");
    assert!(run.stderr.len() < 2000, "{}", run.stderr);
}

#[test]
fn a_corridor_of_a_million_places_works_with_every_verb() {
    let script = r#"
        maze m = grid(1, 1000000)
        let solved = [solve m, solve m by tremaux, solve m by left hand, (solve trails over all)]
        for walk in solved + (list 2 m) + (sample 1 m) {
          assert walk.steps == 999999
        }
        assert (solve walks over all from start to start).steps == 2 * 999999
        assert count m == 1 and count longest trails == 1 and count cycles == 0
        assert len((shade m).places) == 1000000 and len((reduce m).places) == 2 and (analyze m).places == 1000000
        save m as "corridor.dot"
        draw m
    "#;
    assert!(capped_script(script).answer().contains("999999 passages"));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let line = "{ \"$0\" -e 'for i in 1..10 ^ 15 { print i }'; echo status $? >&2; } | head -n 1";
    let run = Folder::with(&[]).shell(line, "");
    assert_eq!((run.answer(), run.stderr.as_str()), ("1", "status 0\n"));
}

#[test]
fn a_closed_pipe_ends_only_the_printing() {
    let folder = Folder::with(&[("bad/a.maze", &"print nope\n".repeat(3000))]);
    let status = |command: &str| {
        let run = folder.shell(&format!("{{ \"$0\" {command} 2>/dev/null; echo $? >&2; }} | head -n 1"), "");
        run.stderr.trim().to_owned()
    };
    assert_eq!(status("check --format json bad"), "1");
    assert_eq!(status("-e 'for i in 1..100000 { print i }; assert 1 == 2'"), "1");
    assert_eq!(status("-e 'labyrinth(200, 200)' -o out.txt"), "0");
    assert_eq!(status("-e 'for i in 1..100000 { print i }; save grid(2, 2) as \"later.txt\"'"), "0");
    assert!(folder.path().join("out.txt").exists() && folder.path().join("later.txt").exists());
}

#[test]
fn a_small_stack_holds_the_deepest_nesting() {
    let families: String = (1..=30).map(|n| format!("maze f{n}(k) = f{}(k)\n", n - 1)).collect();
    let scripts = [format!("maze f0(k) = grid(k, k)\n{families}count f30(3)"), nested("(", "12", ")", 95)];
    for text in scripts {
        assert_eq!(Folder::with(&[]).shell("ulimit -s 1024; exec \"$0\" -", &text).answer(), "12");
    }
}

#[test]
fn a_full_disk_is_an_error_that_leaves_the_old_file_whole() {
    let folder = Folder::with(&[("old.txt", "old")]);
    folder.shell("\"$0\" -e 1 > /dev/full", "").fails(1, "cannot write the answers");
    for printing in ["--help", "--version", "explain", "completions bash"] {
        folder.shell(&format!("\"$0\" {printing} > /dev/full"), "").fails(1, "cannot write");
    }
    folder.shell("ulimit -f 1; exec \"$0\" -", "save grid(100, 100) as \"old.txt\"").fails(1, "old.txt");
    assert_eq!(fs::read_to_string(folder.path().join("old.txt")).unwrap(), "old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

//! `save` and `-o`.

use std::fs;

use crate::support::{Folder, GARDEN, YARD};

const ODD_NAMES: &str = r#"bridges m {
  places "=1+1", "<b>&\"", "back\\", "a,b", lonely, start
  "@ferry": "=1+1" -> "<b>&\"" length 2.5
  "<b>&\"" -- "back\\", "a,b" times 2
  "a,b" -- "a,b" -- start
  lonely at (-1, 1 / 3)
  label "E": lonely, start
  start "=1+1"; goal "back\\", "a,b"
}"#;

fn saved(script: &str, file: &str) -> String {
    let folder = Folder::with(&[("s.maze", script)]);
    folder.maze(&["s.maze"]).answer();
    fs::read_to_string(folder.path().join(file)).unwrap()
}

#[test]
fn what_is_saved_loads_as_the_same_maze() {
    let (picture, any) =
        (&["maze", "dot", "png", "svg", "json", "txt"][..], &["maze", "dot", "png", "svg", "json"][..]);
    let mazes = [
        (ODD_NAMES.to_owned(), any),
        ("maze m = grid(3, 4) { diagonals; remove (2, 2) }".into(), any),
        ("maze m = reduce labyrinth(6, 6, loops: 4)".into(), any),
        ("maze m = labyrinth(5, 7, seed: 3, loops: 3)".into(), picture),
        (format!("maze m = picture \"\"\"\n{GARDEN}\"\"\""), picture),
        (format!("maze m = shade picture \"\"\"\n{GARDEN}\"\"\""), picture),
        (format!("maze m = picture \"\"\"\n{YARD}\"\"\" {{ start (2, 1); goal (1, 3) }}"), picture),
        ("maze m = picture \"\"\"\n...\nS#.\n..G\n...\n\"\"\"".into(), picture),
    ];
    for (declaration, extensions) in mazes {
        for extension in extensions {
            let script = format!(
                "{declaration}\nsave m as \"out.{extension}\"\nlet back = load(\"out.{extension}\")\n\
                 assert back.places == m.places and back.passages == m.passages\n\
                 assert back.starts == m.starts and back.goals == m.goals\n\
                 assert [w.length for w in (list all routes in back)] == [w.length for w in (list all routes in m)]\n\
                 print (count routes in back) > 0 and (count back) == (count m)"
            );
            assert_eq!(Folder::with(&[("s.maze", &script)]).maze(&["s.maze"]).answer(), "true", "{script}");
        }
    }
}

#[test]
fn a_csv_holds_all_but_the_ends() {
    let script = format!(
        "{ODD_NAMES}\nbridges m = m {{ \" padded \" -- \"'=x\" -- lonely }}; \
             save m as \"m.csv\"; let back = load(\"m.csv\")\n\
         assert len(back.places) == len(m.places) and back.passages == m.passages\n\
         print (count trails in back from any to any length >= 3) == (count trails in m from any to any length >= 3)"
    );
    assert_eq!(Folder::with(&[("s.maze", &script)]).maze(&["s.maze"]).answer(), "true");
}

#[test]
fn names_stay_text() {
    let file = |extension: &str| saved(&format!("{ODD_NAMES}\nsave m as \"m.{extension}\""), &format!("m.{extension}"));
    let csv = file("csv");
    assert!(csv.starts_with("from,to,length,name,one_way\n'=1+1,\"<b>&\"\"\",2.5,'@ferry,true\n"), "{csv}");
    assert!(csv.ends_with("\nlonely,,,,\n"), "{csv}");
    let dot = file("dot");
    assert!(dot.starts_with("digraph {") && dot.contains(r#""<b>&\"" -> "back\\" [dir=none];"#), "{dot}");
    let svg = file("svg");
    assert!(svg.contains(">&lt;b&gt;&amp;&quot;</text>") && !svg.contains("<b>"), "{svg}");
}

#[test]
fn records_save_as_csv_and_json() {
    let rows = r#"[(n: -1, note: "-x"), (n: 2 ^ 70, note: "a\nb")]"#;
    assert_eq!(
        saved(&format!("save {rows} as \"r.csv\""), "r.csv"),
        "n,note\n-1,'-x\n1180591620717411303424,\"a\nb\"\n"
    );
    assert!(saved(&format!("save {rows} as \"r.json\""), "r.json").starts_with(r#"[{"n":"-1","note":"-x"},"#));
}

#[test]
fn a_png_has_its_walls_and_ends_where_the_picture_has() {
    let folder = Folder::with(&[("garden.txt", GARDEN)]);
    folder.maze(&["-e", "load(\"garden.txt\")", "-o", "garden.png"]).answer();
    let image = resvg::tiny_skia::Pixmap::load_png(folder.path().join("garden.png")).unwrap();
    // There is a margin of one block all round.
    let side = image.width() / 11;
    let read = |row: u32, column: u32| {
        let pixel = image.pixel(side * (column + 1) + side / 2, side * (row + 1) + side / 2).unwrap();
        [['#', 'S'], ['G', ' ']][usize::from(pixel.red() > 128)][usize::from(pixel.green() > 128)]
    };
    let picture: String = (0..5).flat_map(|row| (0..9).map(move |column| read(row, column)).chain(['\n'])).collect();
    assert_eq!(picture, GARDEN);
}

#[test]
fn a_failed_save_leaves_the_old_file_whole() {
    let folder = Folder::with(&[("old.txt", "old")]);
    folder.maze(&["-e", "save complete(4) as \"old.txt\""]).fails(1, "cannot be saved as a picture");
    folder.maze(&["-e", "save 3 as \"old.gif\""]).fails(1, "does not say which format");
    folder.maze(&["-e", "save 3 as \"missing/new.txt\""]).fails(1, "folder does not exist");
    folder.write("s.maze", b"save grid(2, 2) as \"old.txt\"");
    folder.maze(&["check", "s.maze"]).answer();
    assert_eq!(fs::read_to_string(folder.path().join("old.txt")).unwrap(), "old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn a_script_cannot_write_outside_its_folder() {
    let (folder, elsewhere) = (Folder::with(&[]), Folder::with(&[("kept.txt", "kept")]));
    std::os::unix::fs::symlink(elsewhere.path(), folder.path().join("door")).unwrap();
    std::os::unix::fs::symlink(elsewhere.path().join("kept.txt"), folder.path().join("link.txt")).unwrap();
    let beside = format!("../{}/kept.txt", elsewhere.path().file_name().unwrap().display());
    for path in [&beside, "door/kept.txt", "door/new.txt", "link.txt"] {
        folder.write("s.maze", format!("save 1 as \"{path}\"").as_bytes());
        folder.maze(&["s.maze"]).fails(1, "--save-anywhere");
    }
    let kept = || fs::read_to_string(elsewhere.path().join("kept.txt")).unwrap();
    assert_eq!((kept().as_str(), elsewhere.path().read_dir().unwrap().count()), ("kept", 1));
    folder.maze(&["s.maze", "--save-anywhere"]).answer();
    assert_eq!(kept(), "1\n");
}

#[test]
fn a_name_that_only_looks_like_a_word_is_quoted() {
    for name in ["Ⓐ", "²", "a·b", "℘", "x\u{300}", "٣x"] {
        for extension in ["maze", "svg"] {
            let text = format!(
                "maze w {{ \"{name}\" -- b }}; save w as \"w.{extension}\"\n\
             print load(\"w.{extension}\").places == w.places"
            );
            assert_eq!(Folder::with(&[]).piped(&["-"], &text).answer(), "true", "{name} in .{extension}");
        }
    }
}

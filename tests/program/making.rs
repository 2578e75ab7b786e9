//! Mazes that are made, as they come out on paper and as they load again.

use std::process::Command;

use crate::support::{Folder, prints, script};

const TEE: &str = "board(\"#####\\n#####\\n.###.\\n.###.\")";

fn flat_shapes() -> Vec<String> {
    let whole = ["grid(9, 12)", "hexagons(8, 9)", "honeycomb(5)", "triangles(7, 13)", "pyramid(8)", "circles(6)"];
    let cut = ["grid(12, 15)", "hexagons(14, 15)", "circles(9)"].map(|shape| format!("cut({shape}, {TEE})"));
    whole.map(String::from).into_iter().chain(cut).collect()
}

/// What a program that comes with `qpdf` or Poppler prints.
pub fn tool(folder: &Folder, line: &[&str]) -> String {
    let output = Command::new(line[0]).args(&line[1..]).current_dir(folder.path()).output().expect(line[0]);
    assert!(output.status.success(), "{line:?}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// Writes the pixels again with nothing else, and gives them.
fn stripped(folder: &Folder, name: &str) -> image::RgbImage {
    let pixels = image::open(folder.path().join(name)).unwrap().into_rgb8();
    pixels.save(folder.path().join(name)).unwrap();
    pixels
}

#[test]
fn the_pixels_of_each_flat_shape_have_exactly_one_route() {
    let folder = Folder::with(&[]);
    for shape in flat_shapes() {
        for (options, routes) in
            [("seed: 1", "true"), ("method: \"backtracker\", seed: 2", "true"), ("braid: 1", "false")]
        {
            folder.maze(&["-e", &format!("save carve({shape}, {options}) as \"m.png\"")]).answer();
            stripped(&folder, "m.png");
            let run = folder.maze(&["-e", "len(list 2 in load(\"m.png\")) == 1"]);
            assert_eq!(run.answer(), routes, "{shape}, {options}: {}", run.stderr);
        }
    }
}

#[test]
fn the_pixels_of_a_large_maze_have_its_walls() {
    let folder = Folder::with(&[]);
    for (width, pixels) in [("width: 1000", 1000), ("width: 301", 301), ("wall: 0.3", 2544)] {
        let maze = format!("styled(carve(grid(120, {})), {width})", if pixels > 1000 { 300 } else { 150 });
        folder.maze(&["-e", &format!("save {maze} as \"m.png\"")]).answer();
        assert_eq!(stripped(&folder, "m.png").width(), pixels);
        let same = format!(
            "let (a, b) = (analyze {maze}, analyze load(\"m.png\")); \
             [b.parts, b.loops, abs(b.junctions - a.junctions) <= 2]"
        );
        assert_eq!(folder.maze(&["-e", &same]).answer(), "[1, 0, true]", "{width}");
    }
}

#[test]
fn a_saved_maze_loads_with_its_shape() {
    let folder = Folder::with(&[]);
    let mut mazes: Vec<String> = flat_shapes().iter().map(|shape| format!("carve({shape}, loops: 2)")).collect();
    mazes.extend(
        [
            "carve(floors(3, 2, 4))",
            "carve(grid(8, 8), weave: 1)",
            "circles(1)",
            "carve(grid(1, 1))",
            "carve(grid(5, 1))",
        ]
        .map(String::from),
    );
    mazes.push(
        "honeycomb(3) { remove (2, 2); ferry: (1, 1) -> (5, 3) length 2.5; (1, 2) -- (1, 1); label X: (3, 3) }".into(),
    );
    mazes.push("pyramid(3) { (1, 1) -- loft; goal loft }".into());
    for maze in mazes {
        let text = format!(
            "maze m = {maze}\nsave m as \"first.svg\"\nfor kind in [\"maze\", \"svg\", \"png\", \"json\"] {{\n\
             save m as \"m.{{kind}}\"\nlet back = load(\"m.{{kind}}\")\n\
             assert [back.places, back.passages, back.starts, back.goals] == \
             [m.places, m.passages, m.starts, m.goals]\n\
             save back as \"again.svg\"\nassert read(\"again.svg\") == read(\"first.svg\")\n}}"
        );
        let run = folder.piped(&["-"], &text);
        assert_eq!(run.status, Some(0), "{maze}: {}", run.stderr);
    }
}

/// A folder with `book.pdf` and `one.pdf` in it.
fn printed() -> Folder {
    let folder = Folder::with(&[]);
    let text = format!(
        "puzzle hop on board(\"..\\n..\") {{ start at = (1, 1); \
             for next in around(board(\"..\\n..\"), at) {{ move at = next }}; goal if at == (2, 2) }}\n\
         maze shut {{ places a, b; start a; goal b }}\n\
         let mazes = [carve(shape) for shape in [{}, floors(2, 3, 3)]] + [carve(grid(6, 6), weave: 1), hop, shut]\n\
         save booklet(mazes, title: \"Été <b> & (ω)\", names: [\"</text>\", \"a\\\\b)\"], \
             per_page: 4, paper: \"A5\") as \"book.pdf\"\n\
         save styled(solve (mazes[6]), title: \"Rings\") as \"one.pdf\"",
        flat_shapes().join(", ")
    );
    folder.piped(&["-"], &text).answer();
    folder
}

#[test]
fn a_booklet_is_the_same_on_every_run() {
    let saved = || std::fs::read(printed().path().join("book.pdf")).unwrap();
    let first = saved();
    assert!(first.starts_with(b"%PDF-") && first == saved());
}

#[test]
#[ignore = "needs `qpdf` and `pdftotext`"]
fn a_booklet_is_a_sound_pdf_with_its_text() {
    let folder = printed();
    for name in ["book.pdf", "one.pdf"] {
        tool(&folder, &["qpdf", "--check", name]);
    }
    let text = tool(&folder, &["pdftotext", "book.pdf", "-"]);
    // The title, 13 mazes at four to a page, and their answers at six.
    assert_eq!(text.matches('\u{c}').count(), 1 + 4 + 3);
    for words in ["Été <b> & (ω)", "1. </text>", "2. a\\b)", "Answers", "Floor 2", "There is no such route"] {
        assert!(text.contains(words), "no `{words}` in {text}");
    }
}

#[test]
fn a_booklet_of_a_hundred_mazes_is_small() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.maze(&["make", "--size", "40", "--copies", "100", "-o", "book.pdf"]).answer(), "");
    assert!(folder.path().join("book.pdf").metadata().unwrap().len() < 2_000_000);
}

#[test]
fn make_prints_squares_and_saves_the_rest() {
    let folder = Folder::with(&[]);
    let expected = script("carve(grid(3, 5), method: \"prim\", seed: 4)");
    assert_eq!(folder.maze(&["make", "--size", "3x5", "--method", "Prim", "--seed", "4"]).answer(), expected.answer());
    folder.maze(&["make", "--shape", "circles"]).fails(1, "-o maze.pdf");
    folder.maze(&["make", "--shape", "circles", "--size", "3x4", "-o", "a.svg"]).fails(1, "too many numbers");
    folder.maze(&["make", "--copies", "2", "-o", "a.svg"]).fails(1, "a booklet is a `.pdf`");
    folder.maze(&["make", "--text", "{\"x", "--title", "{1} \\", "-o", "a.svg"]).answer();
    assert!(std::fs::read_to_string(folder.path().join("a.svg")).unwrap().contains(">{1} \\</text>"));
    // A disc of pale ink, on clear paper.
    let is_inked = |x: u32, y: u32| x.abs_diff(30).pow(2) + y.abs_diff(20).pow(2) < 400;
    image::RgbaImage::from_fn(90, 60, |x, y| image::Rgba([255, 200, 0, if is_inked(x, y) { 255 } else { 0 }]))
        .save(folder.path().join("disc.png"))
        .unwrap();
    folder.maze(&["make", "--cut", "disc.png", "--size", "20", "-o", "disc.maze"]).answer();
    let cells: usize = folder.maze(&["-e", "len(load(\"disc.maze\").places)"]).answer().parse().unwrap();
    assert!((295..=325).contains(&cells), "{cells}");
    folder.maze(&["make", "--cut", "disc.png", "-o", "disc.png"]).fails(1, "it was read as input");
}

#[test]
fn walks_from_inside_reach_the_goal_of_any_carved_maze() {
    for shape in flat_shapes().into_iter().chain(["floors(3, 3, 3)".into(), "grid(9, 9), weave: 1".into()]) {
        let text = format!(
            "maze m = carve({shape})\n[(solve by left hand).found, (solve by right hand).found, \
             (solve by tremaux).found, (shade m).places - (solve m).places]"
        );
        prints(&text, "[true, true, true, []]");
    }
}

#[test]
fn weaves_and_farthest_ends_agree_with_plain_checks() {
    let text = r####"
        for s in 1..40 {
          let shape = cut(grid(7, 9), board("###.###\n.#####.\n..#.#..\n#######"))
          assert spanning_trees(carve(shape, weave: 1, seed: s)) == 1
          let way = (sample routes in grid(6, 6) steps == 14 seed s)[1]
          let m = carve(grid(6, 6), weave: 1, through: way, seed: s)
          assert [spanning_trees(m), (solve m).places] == [1, way.places]
          let m = carve(torus(4, 6), loops: s % 20, ends: "farthest", seed: s)
          assert (solve m).steps == max([d.distance for p in m.places for d in distances(m, p)])
        }
        [(count routes in honeycomb(3) turns == 0), (solve pyramid(4)).turns,
         cell(floors(2, 2, 2), "(2, 1, 2)"), cell(circles(2), "(0, 1)")]"####;
    prints(text, "[1, 5, (2, 1, 2), (0, 1)]");
}

#[test]
fn what_cannot_be_made_is_refused_with_its_reason() {
    let folder = Folder::with(&[("blank.txt", "x")]);
    for (text, status, words) in [
        ("cut(grid(5, 5), board(\"..\"))", 1, "no ink"),
        ("cut(grid(5, 5), text: \" \")", 1, "no ink"),
        ("cut(grid(1, 1), board(\"#.#\"))", 1, "no cell of the shape"),
        ("cut(grid(5, 5), \"blank.txt\")", 1, "not an image"),
        ("cut(grid(5, 5))", 1, "one thing to cut it to"),
        ("cut(ring(5), text: \"A\")", 1, "not a shape"),
        ("cut(grid(5, 5), text: \"迷\")", 1, "no letter `迷`"),
        ("save styled(grid(2, 2), title: \"迷路\") as \"a.pdf\"", 1, "no letter `迷`"),
        ("save styled(grid(2, 2), title: \"迷路\") as \"a.png\"", 1, "no letter `迷`"),
        ("styled(grid(2, 2), colour: \"red\\\" onload=\\\"x\")", 1, "not a solid colour"),
        ("styled(grid(2, 2), wall: 1)", 1, "between 0 and 1"),
        ("carve(grid(3, 3), loops: 5)", 1, "only 4 inner walls"),
        ("carve(grid(3, 3), braid: 50)", 1, "from 0 to 1"),
        ("carve(circles(3), weave: 0.5)", 1, "squares"),
        ("carve(grid(3, 3), through: solve grid(3, 4))", 1, "which the maze lacks"),
        ("carve(grid(3, 3), through: solve walks in grid(3, 3) steps == 10)", 1, "twice"),
        ("carve(grid(3, 3), through: solve grid(3, 3), method: \"eller\")", 1, "cannot be led"),
        ("difficulty(ring(4))", 1, "position"),
        ("booklet([])", 1, "at least one"),
        ("booklet([grid(2, 2)], per_page: 3)", 1, "1, 2, 4 or 6"),
        ("booklet([walled(grid(1, 1), \"0\")])", 1, "maze 1 of the booklet"),
        ("walled(grid(1, 2), \"31\")", 1, "no cell behind it"),
        ("solve circles(2) to (3, 1)", 1, "from (0, 1) to (2, 12)"),
        ("honeycomb(10 ^ 30)", 3, "too large"),
        ("circles(10 ^ 6)", 3, "too large"),
        ("floors(10 ^ 19, 10 ^ 19, 1)", 3, "too large"),
    ] {
        folder.maze(&["-e", text]).fails(status, words);
    }
}

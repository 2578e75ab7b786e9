//! Booklets, marks and looks, as they come out on the page.

use serde_json::Value as Json;

use crate::documents::folder_with_examples;
use crate::making::tool;
use crate::support::{Folder, Run, one_error, script};

const CITY: &str = "bridges city { island -- north, south times 2; east -- island, north, south }\n";
const LINK: &str = "maze link = picture \"\"\"\nA.B\n...\nA.B\n\"\"\"\n";
const SQUARE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><script>alert(1)</script>
    <rect width="40" height="40" fill="red"/></svg>"#;

fn saved(script: &str, name: &str) -> (Folder, Run) {
    let folder = Folder::with(&[("red.svg", SQUARE)]);
    let (before, last) = script.rsplit_once('\n').unwrap_or(("", script));
    let run = folder.piped(&["-"], &format!("{before}\nsave {last} as \"{name}\""));
    run.answer();
    (folder, run)
}

/// The SVG of a script's last line, without the script that is enclosed in it.
fn svg(script: &str) -> String {
    let text = std::fs::read_to_string(saved(script, "a.svg").0.path().join("a.svg")).unwrap();
    text.split("<metadata").next().unwrap().into()
}

fn words(script: &str) -> Vec<String> {
    let line = |line: &str| Some(line.strip_suffix("</text>")?.split_once('>')?.1.to_owned());
    svg(script).lines().filter_map(line).collect()
}

/// The words on each page of a script's last line.
fn pages(script: &str) -> Vec<String> {
    let (folder, _) = saved(script, "a.pdf");
    tool(&folder, &["qpdf", "--check", "a.pdf"]);
    let text = tool(&folder, &["pdftotext", "-layout", "a.pdf", "-"]);
    text.split_terminator('\x0c').map(|page| Vec::from_iter(page.split_whitespace()).join(" ")).collect()
}

/// For each page, each word with its left, top, right and bottom.
fn boxes(script: &str) -> Vec<Vec<(String, [f64; 4])>> {
    let text = tool(&saved(script, "a.pdf").0, &["pdftotext", "-bbox", "a.pdf", "-"]);
    let word = |line: &str| {
        let (tag, word) = line.trim().strip_prefix("<word ")?.strip_suffix("</word>")?.split_once('>')?;
        let numbers = Vec::from_iter(tag.split('"').filter_map(|part| part.parse::<f64>().ok()));
        Some((word.to_owned(), numbers.try_into().ok()?))
    };
    text.split("<page ").skip(1).map(|page| page.lines().filter_map(word).collect()).collect()
}

#[test]
#[ignore = "needs `qpdf` and Poppler"]
fn the_example_book_has_forty_grey_pages_and_the_worksheet_three() {
    let folder = folder_with_examples();
    for (name, count) in [("book", 40), ("worksheet", 3)] {
        assert_eq!(folder.maze(&[&format!("examples/{name}.maze")]).stderr, "");
        let file = format!("examples/{name}.pdf");
        tool(&folder, &["qpdf", "--check", &file]);
        assert_eq!(tool(&folder, &["qpdf", "--show-npages", &file]).trim(), count.to_string());
        tool(&folder, &["pdftoppm", "-r", "30", "-png", &file, name]);
        for page in 1..=count {
            let digits = count.to_string().len();
            let pixels = image::open(folder.path().join(format!("{name}-{page:0digits$}.png"))).unwrap().into_rgb8();
            assert!(pixels.pixels().all(|pixel| pixel[0] == pixel[1] && pixel[1] == pixel[2]), "{name} {page}");
            assert!(pixels.pixels().any(|pixel| pixel[0] < 200), "{name} {page}");
        }
    }
}

#[test]
#[ignore = "needs `qpdf` and Poppler"]
fn each_kind_of_item_is_printed_with_its_own_answer() {
    let pages = pages(&format!(
        "{CITY}{LINK}booklet([page(title: \"Part one\", text: \"Hello\"), city, link, (solve link joining all), \
         [(side: 1, area: 1), (side: 2, area: 4)], page(text: \"How many?\", answer: menage 5), solve menage 3], \
         answers_per_page: 1, footer: \"Class 4\")"
    ));
    let words = |page: usize| pages[page - 1].strip_suffix(&format!(" Class 4 {page}")).unwrap();
    assert_eq!(pages.len(), 11);
    assert_eq!([1, 3, 4].map(words), ["Part one Hello", "2 A B A B", "3 A B A B"]);
    assert_eq!([5, 6, 11].map(words), ["side area 1 1 2 4", "4 How many?", "Answers 4 13"]);
    assert!(words(7).contains("B3"), "{}", words(7));
    assert!(words(8).starts_with("Answers 1 There is no such trail: island, north, south and east each"));
    assert_eq!([9, 10].map(words), ["Answers 2 A B A B", "Answers 3 A B A B"]);
}

#[test]
#[ignore = "needs `qpdf` and Poppler"]
fn a_river_crossing_is_a_table_in_plain_words() {
    let river = include_str!("../../examples/river.maze");
    let pages = pages(&format!("{river}booklet(river)"));
    assert_eq!(pages[0], "1 across farmer start none near goal cabbage, goat, wolf far 1");
    assert!(pages[1].contains("step move across farmer start none near 1 goat goat far 2 alone"), "{}", pages[1]);
}

#[test]
#[ignore = "needs `qpdf` and Poppler"]
fn long_text_runs_on_inside_the_margins_and_the_gutter_changes_sides() {
    let pages = boxes(
        "let words = join([\"w{n}\" for n in 1..1500], \" \")\n\
         booklet([page(grid(3, 3), title: join([\"Long\" for _ in 1..38], \" \"), text: words)], per_page: 6, \
         paper: \"6x9\", margin: \"0.5in\", gutter: \"1in\", answers: false)",
    );
    let numbers = pages.iter().flatten().filter_map(|(word, _)| word.strip_prefix('w')?.parse::<u32>().ok());
    assert!(numbers.eq(1..=1500));
    for (index, page) in pages.iter().enumerate() {
        let left = if index % 2 == 0 { 108.0 } else { 36.0 };
        for (word, [x, y, far_x, far_y]) in page {
            let is_inside = *x > left - 1.0 && *far_x < left + 289.0 && *y > 35.0 && *far_y < 613.0;
            assert!(is_inside && far_y - y >= 8.0, "page {index}: {word} at {x}, {y}");
        }
    }
}

#[test]
#[ignore = "needs `qpdf` and Poppler"]
fn titles_stand_at_one_height_and_a_wide_maze_is_turned() {
    let pages = boxes(
        "maze wide = carve(grid(6, 40)) { mark image(\"red.svg\") at start; label Finish: (6, 40) }\n\
         booklet([carve(grid(30, 6)), carve(circles(4)), wide], names: [\"T\", \"T\", \"T\"], answers: false)",
    );
    let find = |page: usize, sought: &str| pages[page].iter().find(|(word, _)| word == sought).unwrap().1;
    assert_eq!([1, 2].map(|page| find(page, "T")[1]), [find(0, "T")[1]; 2]);
    let [x, y, far_x, far_y] = find(2, "Finish");
    assert!(far_y - y > 2.0 * (far_x - x));
}

#[test]
#[ignore = "needs `qpdf` and Poppler"]
fn a_page_has_its_trim_and_bleed() {
    for (paper, trim) in [("6x9", [432.0, 648.0]), ("6 × 9 IN", [432.0, 648.0]), ("127x25,4cm", [3600.0, 720.0])] {
        let (folder, _) = saved(&format!("booklet(grid(3, 3), paper: \"{paper}\", bleed: \"0.125in\")"), "a.pdf");
        let boxes = tool(&folder, &["pdfinfo", "-box", "a.pdf"]);
        let of = |name| {
            let line = boxes.lines().find_map(|line| line.strip_prefix(name)).unwrap();
            Vec::from_iter(line.split_whitespace().map(|number| number.parse::<f64>().unwrap()))
        };
        assert_eq!(of("TrimBox:"), [9.0, 9.0, trim[0] + 9.0, trim[1] + 9.0], "{paper}");
        assert_eq!(of("BleedBox:"), [0.0, 0.0, trim[0] + 18.0, trim[1] + 18.0], "{paper}");
    }
}

#[test]
#[ignore = "needs `qpdf` and Poppler"]
fn larger_answers_come_fewer_to_a_page() {
    let count = |size| pages(&format!("booklet([carve(grid({size}, {size}), seed: s) for s in 1..6])")).len();
    assert_eq!([10, 38, 50].map(count), [7, 8, 9]);
}

#[test]
fn narrow_corridors_get_a_warning_whose_remedies_work() {
    let warning = saved("booklet([carve(grid(9, 9)), carve(grid(90, 90))])", "a.pdf").1.stderr;
    let warning = Vec::from_iter(warning.split_whitespace()).join(" ");
    assert!(warning.contains("on page 2 the corridors are 1.9 mm wide"), "{warning}");
    let after = |words: &str| warning.split(words).nth(1).unwrap().split([' ', '`']).next().unwrap();
    let smaller = format!("booklet(carve(grid({}, {})))", after("make it about "), after("rows of "));
    let larger = format!("booklet(carve(grid(90, 90)), paper: {})", after("paper: "));
    assert_eq!([smaller, larger].map(|remedy| saved(&remedy, "a.pdf").1.stderr), ["", ""]);
    let made = Folder::with(&[]).maze(&["make", "--size", "90", "-o", "a.pdf"]);
    made.fails(0, "hard_to_read");
}

#[test]
fn a_name_is_made_at_a_size_that_prints() {
    let folder = Folder::with(&[]);
    for name in ["Lily", "Ali", "Oliver", "OLIVIA", "Millie", "William", "Zoë", "Christopher"] {
        let run = folder.maze(&["make", "--text", name, "-o", "a.pdf"]);
        assert_eq!((run.answer(), &*run.stderr), ("", ""), "{name}");
    }
}

#[test]
fn a_shape_that_is_too_small_for_its_letters_is_told_one_that_will_do() {
    let shapes = ["grid(5, 9)", "hexagons(5, 9)", "triangles(3, 9)", "honeycomb(3)", "pyramid(4)", "circles(3)"];
    for shape in shapes.into_iter().chain(["floors(2, 4, 4)"]) {
        for text in ["Lily", "W", "Jo\\nAnn"] {
            let run = script(&format!("cut({shape}, text: \"{text}\")"));
            run.fails(1, "too few cells");
            let needed = run.stderr.split("they need `").nth(1).unwrap().split('`').next().unwrap();
            assert_eq!(script(&format!("count carve(cut({needed}, text: \"{text}\"))")).answer(), "1");
        }
    }
}

#[test]
fn letters_stand_apart_but_for_their_links() {
    let pieces = "maze m = cut(grid(16, 50), text: \"Lily\") { remove link }\n(analyze m).parts";
    assert_eq!(script(pieces).answer(), "5");
}

#[test]
fn booklets_with_different_seeds_carve_from_seeds_far_apart() {
    let folder = Folder::with(&[]);
    let by_make = |seed: &str, copies: &str| {
        folder.maze(&["make", "--seed", seed, "--copies", copies, "--no-answers", "-o", "a.pdf"]).answer();
        std::fs::read(folder.path().join("a.pdf")).unwrap()
    };
    let by_script = |seeds: &str| {
        let text = format!(
            "let effort(m) = difficulty(m).effort\n\
             booklet(sorted([carve(grid(20, 20), seed: s) for s in {seeds}], by: effort), answers: false)"
        );
        std::fs::read(saved(&text, "a.pdf").0.path().join("a.pdf")).unwrap()
    };
    assert!(by_make("7", "3") == by_script("70008..70010"));
    assert!(by_make("8", "3") == by_script("80009..80011"));
}

#[test]
fn a_puzzle_is_drawn_as_it_is_set_and_its_answer_in_legs() {
    let theseus = include_str!("../cases/scripts/rules/theseus.maze");
    assert_eq!(words(&format!("{theseus}escape")), ["G", "T", "M", "T", "theseus", "M", "minotaur"]);
    let answer = words(&format!("{theseus}(solve escape)"));
    let legs = Vec::from_iter(answer.iter().filter(|words| words.starts_with("Steps")));
    assert!(legs.len() > 1 && legs[0].starts_with("Steps 1 to") && legs[legs.len() - 1].ends_with("to 24"));
    assert_eq!(answer.iter().filter(|words| *words == "M").count(), legs.len() + 1);
    let hop =
        "let b = board(\"2.x\")\npuzzle p on b { start here = (1, 1); move here = (1, 3); goal if here == (1, 3) }\n";
    assert_eq!(words(&format!("{hop}p")), ["2", "x", "S", "G"]);
    assert_eq!(words(&format!("{hop}(solve p)")), ["2", "x", "S", "G", "1"]);
    assert_eq!(words("board(\"a#\\n.b\")"), ["a", "b"]);
}

#[test]
fn marks_and_labels_are_drawn_and_stand_in_for_ends() {
    let marked = "maze m = grid(2, 2) { mark \"<a>\" at start; mark disc(4) at (1.5, 1.5) }\n";
    assert_eq!(words(&format!("{marked}m")), ["&lt;a&gt;", "4", "G"]);
    assert_eq!(words(&format!("{marked}styled(m, look: \"bare\", caption: \"Hi\")")), ["&lt;a&gt;", "4", "Hi"]);
    assert_eq!(
        words("maze m = carve(circles(2)) { label Home: (0, 1); label Inn: (2, 1) }\nm"),
        ["Inn", "G", "G", "Home"]
    );
    assert_eq!(words("maze m { a -- b; start a; label Home: a }\nm"), ["a", "b", "Home"]);
    let pictured = svg("maze m = carve(grid(3, 3)) { mark image(\"red.svg\") at goal }\nm");
    assert!(pictured.contains("data:image/png") && !pictured.contains("alert"));
}

#[test]
fn marks_and_the_look_are_saved() {
    let folder = Folder::with(&[("red.svg", SQUARE)]);
    let marks =
        "mark image(\"red.svg\") at start, goal; mark \"a\\\"\\{\" at (1.5, 2); mark disc(7, fill: \"navy\") at (2, 2)";
    let named =
        "A at (1, 1); goal2 at (2, 2); A -- goal2; start A; goal goal2; label \"start\": goal2; mark 1 at \"start\"";
    for maze in ["carve(grid(3, 3)) {".into(), "hexagons(3, 3) { mark shaded at (1, 2);".into(), format!("{{ {named};")]
    {
        let equals = if maze.starts_with('{') { "" } else { "= " };
        let text = format!(
            "maze plain {equals}{maze} {marks} }}\nlet m = styled(plain, look: \"dots\")\nsave m as \"first.svg\"\n\
             for kind in [\"maze\", \"svg\", \"png\", \"json\"] {{\nsave m as \"m.{{kind}}\"\n\
             save load(\"m.{{kind}}\") as \"again.svg\"\nassert read(\"again.svg\") == read(\"first.svg\")\n}}"
        );
        assert_eq!(folder.piped(&["-", "--overwrite"], &text).answer(), "", "{maze}");
    }
}

#[test]
fn planar_bridges_are_a_map_and_an_answer_has_the_layout_of_its_question() {
    let is_map = |script: &str| svg(script).contains("#9fd0f0");
    assert!(is_map(&format!("{CITY}city")));
    assert!(!is_map(&format!("{CITY}styled(city, look: \"diagram\")")));
    assert!(!is_map("bridges b = complete(5)\nb"));
    let shore = |script: &str| svg(script).lines().find(|line| line.contains("#edf5d8")).unwrap().to_owned();
    let rebuilt = format!("{CITY}bridges more = city {{ north -- south }}\n");
    assert_eq!(shore(&format!("{rebuilt}more")), shore(&format!("{rebuilt}(solve more)")));
    let steps = words(&format!("{rebuilt}(solve more)")).into_iter().filter_map(|words| words.parse::<u32>().ok());
    assert_eq!(steps.sum::<u32>(), (1..=8).sum::<u32>());
}

#[test]
fn positions_in_a_graph_file_are_used() {
    let nodes =
        [("a", 0, 0), ("b", 300, 0), ("c", 0, 400)].map(|(id, x, y)| format!(r#"{{"id":"{id}","x":{x},"y":{y}}}"#));
    let links = r#"[{"source":"a","target":"b"},{"source":"a","target":"c"}]"#;
    let folder = Folder::with(&[("g.json", &format!(r#"{{"nodes":[{}],"links":{links}}}"#, nodes.join(",")))]);
    let run = folder.maze(&["--json", "-e", "let g = load(\"g.json\"); [cell(g, \"b\"), cell(g, \"c\")]"]);
    assert_eq!(run.json()[0]["value"], serde_json::from_str::<Json>(r#"[["0","300"],["-400","0"]]"#).unwrap());
}

#[test]
fn each_line_of_a_railway_has_a_colour_and_a_key() {
    let railway = "maze m { a -- b on \"Circle\"; b -- c on \"Green line\"; c -- a on \"District\" }\nm";
    assert_eq!(words(railway), ["a", "b", "c", "Circle", "Green line", "District"]);
    let drawn = svg(railway);
    for colour in ["#1c7ed6", "#008000", "#ae3ec9"] {
        assert_eq!(drawn.matches(&format!("stroke=\"{colour}\"")).count(), 2, "{colour}");
    }
}

#[test]
fn a_png_prints_across_a_page() {
    for maze in ["carve(grid(5, 5))", "carve(circles(20))", "complete(4)", "solve menage 4"] {
        let (folder, _) = saved(&format!("({maze})"), "a.png");
        let file = std::io::BufReader::new(std::fs::File::open(folder.path().join("a.png")).unwrap());
        let reader = png::Decoder::new(file).read_info().unwrap();
        let info = reader.info();
        let inches = f64::from(info.width) / f64::from(info.pixel_dims.unwrap().xppu) / 0.0254;
        assert!(info.width.max(info.height) >= 2300 && (7.0..=10.0).contains(&inches), "{maze}: {inches}");
    }
}

#[test]
fn what_cannot_be_printed_is_refused_with_its_reason() {
    one_error("maze m = grid(2, 2) { mark \"x\" at (30, 1) }", "unknown_place", (1, 35), "lies outside");
    one_error("maze m { mill -- inn; mark \"x\" at mil }", "unknown_place", (1, 35), "did you mean `mill`");
    one_error("maze m { a -- b; mark \"x\" at (1.5, 1) }", "unknown_place", (1, 30), "rows and columns");
    one_error("maze m { a -- b; mark \"x\" at goal }", "no_end", (1, 30), "no goal to mark");
    one_error("maze m { a -- b; mark [1] at a }", "wrong_type", (1, 23), "`shaded`");
    for (text, words) in [
        ("styled(complete(5), look: \"map\")", "not planar"),
        ("styled(ring(4), look: \"walls\")", "not the cells"),
        ("booklet(grid(2, 2), paper: \"148x210\")", "148x210mm"),
        ("booklet(grid(2, 2), paper: \"1x9\")", "from 2 to 198"),
        ("booklet(grid(2, 2), paper: \"b5\")", "\"letter\""),
        ("booklet(grid(2, 2), margin: 12)", "\"12mm\""),
        ("booklet(grid(2, 2), margin: \"4in\")", "leave less than"),
        ("booklet([page(), [grid(2, 2), grid(3, 3)]])", "one flat list"),
        ("booklet(grid(2, 2), font: \"Cargo.toml\")", "not a font"),
        ("image(\"Cargo.toml\")", "not an image"),
    ] {
        script(text).fails(1, words);
    }
}

#[test]
fn a_maze_whose_look_no_longer_suits_it_still_loads() {
    for maze in [
        "styled(knight(4, 4), look: \"squares\")",
        "styled(grid(3, 3), look: \"walls\") { remove (2, 2) }",
        "styled(complete(4), look: \"map\") { z -- 1, 2, 3, 4 }",
    ] {
        let text = format!("maze m = {maze}\nsave m as \"a.svg\"\nload(\"a.svg\").passages == m.passages");
        assert_eq!(Folder::with(&[]).piped(&["-"], &text).answer(), "true", "{maze}");
    }
}

#[test]
#[ignore = "needs `qpdf` and Poppler"]
fn a_question_shows_the_ends_that_its_answer_joins() {
    let first = |script: &str| pages(script).swap_remove(0);
    let walled = "maze m = grid(3, 3) { remove (1, 2) -- (1, 3), (2, 3) -- (1, 3) }\n";
    assert_eq!(first(&format!("{walled}booklet(solve m from (2, 2) to (1, 3))")), "1 G S 1");
    assert_eq!(first("maze t { a -- b -- c }\nbooklet(solve t from a to c)").matches(['s', 'g']).count(), 2);
    let counter = "puzzle p { start a = 0; move a = a + 1 if a < 9; goal if a == 9 }\n";
    assert_eq!(first(&format!("{counter}booklet(solve p to (a: 4))")), "1 a start 0 goal 4 1");
    assert!(first(&format!("{LINK}booklet(solve link from (2, 1) to (2, 3))")).contains('S'));
    let named = "maze l = grid(2, 3) { label left: (1, 1), (2, 1); label right: (1, 3), (2, 3) }\n";
    assert_eq!(first(&format!("{named}booklet(solve l joining all)")), "1 A B A B 1");
    assert_eq!(pages(&format!("{named}booklet(l)")), ["1 S G 1", "Answers 1 S G 2"]);
    let numbered = "maze l = grid(2, 3) { label 10: (1, 1), (2, 1); label 11: (1, 3), (2, 3) }\n";
    assert_eq!(pages(&format!("{numbered}booklet(l)")), ["1 10 11 10 11 1", "Answers 1 10 11 10 11 2"]);
    assert_eq!(pages("booklet(styled(grid(3, 3), look: \"dots\"))"), [""]);
    let sections = pages("booklet([page(title: \"Part\"), ring(3)], names: [\"Easy\"], answers: false)");
    assert!(sections[0].starts_with("Part") && sections[1].starts_with("1. Easy"), "{sections:?}");
}

#[test]
fn words_that_would_hide_walls_go_into_the_key() {
    let marked = "maze m = carve(grid(5, 5)) { mark \"Home sweet home\" at (3, 3); mark \"Hallway\" at (2, 2) }\nm";
    assert_eq!(words(marked), ["H", "2", "H", "Home sweet home", "2", "Hallway"]);
}

#[test]
fn a_picture_is_in_a_file_once_and_far_places_make_no_huge_map() {
    let tiled = svg("maze m = grid(9, 9) { mark image(\"red.svg\") at (grid(9, 9).places) }\nm");
    assert_eq!((tiled.matches("data:image").count(), tiled.matches("<use ").count()), (1, 81));
    assert!(svg("bridges m { a -- b -- c; a at (1, 1); b at (1, 2); c at (50000, 90000) }\nm").len() < 5000);
}

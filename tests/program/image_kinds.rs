//! Images as they come: SVG from other programs, other ways to mark the ends, transparency, and uneven light.

use image::{Rgb, RgbImage, Rgba, RgbaImage};

use crate::images::{AS_CELLS, LABYRINTH, assert_reads, drawn, fill, folder_with};
use crate::support::Folder;

const SUMMARY: &str = "print (analyze m).format, len(m.places), len(m.passages), m.starts, m.goals";
const BACKWARDS: &str = r#"cells 24 23 ["(4, 6)"] ["(1, 1)"]"#;

pub fn svg(content: &str) -> String {
    let space = r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;
    format!("<?xml version=\"1.0\"?>\n<!-- a maze -->\n<svg {space} viewBox=\"-1 -1 14 10\">{content}</svg>")
}

fn walls_as_lines() -> String {
    let tiles =
        LABYRINTH.lines().zip(0..).flat_map(|(line, y)| line.chars().zip(0..).map(move |(tile, x)| (tile, x, y)));
    let stroke = |(tile, x, y): (char, i32, i32)| match (tile, x % 2, y % 2) {
        ('#', 1, 0) => format!("M{} {y}h2", x - 1),
        ('#', 0, 1) => format!("M{x} {}v2", y - 1),
        _ => String::new(),
    };
    format!(
        r#"<path stroke="black" stroke-width="0.2" stroke-linecap="square" d="{}"/>"#,
        tiles.map(stroke).collect::<String>()
    )
}

#[test]
fn an_svg_is_drawn_and_takes_nothing_from_other_files() {
    let cover = r#"<rect id="cover" width="14" height="10"/>"#;
    let folder = folder_with("black.png", &RgbImage::new(8, 8));
    folder.write("other.svg", svg(cover).as_bytes());
    folder.write("other.css", b"path { stroke: white }");
    let read = |more: &str| {
        folder.write("a.svg", svg(&(walls_as_lines() + more)).as_bytes());
        folder.maze(&["-e", &format!("maze m = load(\"a.svg\"); {SUMMARY}")])
    };
    for quiet in ["", r##"<use href="other.svg#cover"/>"##, "<style>@import url(other.css);</style>"] {
        let run = read(quiet);
        assert_eq!((run.answer(), run.stderr.as_str()), (AS_CELLS, ""), "{quiet}");
    }
    for name in ["black.png", "other.svg"] {
        let run =
            read(&format!(r#"<image width="9" height="9" xlink:href="{}"/>"#, folder.path().join(name).display()));
        assert_eq!(run.answer(), AS_CELLS);
        run.fails(0, "are not drawn");
    }
    folder.write("a.svg", svg(&walls_as_lines()).as_bytes());
    folder.maze(&["solve", "a.svg", "-o", "route.svg"]).answer();
    assert!(std::fs::read_to_string(folder.path().join("route.svg")).unwrap().contains("data:image/png"));
}

#[test]
fn an_svg_may_give_its_colours_by_newer_css() {
    for (colour, style) in [
        ("light-dark(rgb(0, 0, 0), #fff)", ""),
        ("var(--wall)", "<style>:root { --ink: black; --wall: var(--ink) }</style>"),
        ("var(--wall, black)", ""),
        ("var(--w)", "<style>@media (prefers-color-scheme: dark) { :root { --w: #fff } } :root { --w: #000 }</style>"),
    ] {
        let walls = walls_as_lines().replace(r#"stroke="black""#, &format!(r#"style="stroke: {colour}""#));
        let folder = Folder::with(&[("a.svg", &svg(&format!("{style}{walls}")))]);
        let run = folder.maze(&["-e", &format!("maze m = load(\"a.svg\"); {SUMMARY}")]);
        assert_eq!((run.answer(), run.stderr.as_str()), (AS_CELLS, ""), "{colour}");
    }
    let undefined = svg(&walls_as_lines().replace("black", "var(--wall)"));
    Folder::with(&[("a.svg", &undefined)]).maze(&["solve", "a.svg"]).fails(1, "does not define");
}

#[test]
fn a_tiff_that_cannot_be_read_is_not_called_damaged() {
    let folder = Folder::with(&[]);
    // One pixel. Its tags are the width, the height, bits, compression, colours, and where and how long its data is.
    for (compression, colours) in [(1, 3), (3, 0)] {
        let tags = [(256, 1), (257, 1), (258, 1), (259, compression), (262, colours), (273, 0), (278, 1), (279, 1)];
        let entries = tags.into_iter().flat_map(|(tag, value)| [tag, 3, 1, 0, value, 0]);
        let words = [0x4949, 42, 8, 0, 8].into_iter().chain(entries).chain([0, 0]);
        folder.write("a.tiff", &Vec::from_iter(words.flat_map(u16::to_le_bytes)));
        folder.maze(&["solve", "a.tiff"]).fails(1, "with a palette or from a fax");
    }
}

#[test]
fn a_list_of_passages_may_begin_as_a_pnm_does() {
    let folder =
        Folder::with(&[("a.txt", "P1 2 5\n2 3 4\n"), ("a.pbm", "P1\n# a comment\n5 3\n10111\n10001\n11101\n")]);
    assert_eq!(folder.maze(&["-e", "(solve load(\"a.txt\") from P1 to 3).length"]).answer(), "9");
    assert_eq!(folder.maze(&["-e", "(solve load(\"a.pbm\")).steps"]).answer(), "4");
}

#[test]
fn red_starts_where_the_other_end_is_blue() {
    let mut image = drawn(2, 10);
    fill(&mut image, [116, 76, 10, 10], [230, 0, 0]);
    fill(&mut image, [16, 16, 10, 10], [0, 0, 230]);
    assert_reads("a.png", &image, BACKWARDS);
}

#[test]
fn the_arrow_that_points_in_is_at_the_start() {
    let mut image = drawn(2, 40);
    for (x, tip) in [(51, 10), (151, 126)] {
        (0..8).for_each(|step| fill(&mut image, [x - step, tip + step, 2 * step + 1, 1], [0; 3]));
        fill(&mut image, [x - 1, tip + 8, 3, 14], [0; 3]);
    }
    assert_reads("a.png", &image, BACKWARDS);
}

#[test]
fn walls_may_be_white_on_nothing_or_dark_green() {
    let black = drawn(2, 10);
    let (width, height) = black.dimensions();
    let folder = Folder::with(&[]);
    let clear = RgbaImage::from_fn(width, height, |x, y| Rgba([255, 255, 255, 255 - black[(x, y)][0]]));
    clear.save(folder.path().join("a.png")).unwrap();
    assert_eq!(folder.maze(&["-e", &format!("maze m = load(\"a.png\"); {SUMMARY}")]).answer(), AS_CELLS);
    let green =
        RgbImage::from_fn(width, height, |x, y| if black[(x, y)][0] == 0 { Rgb([0, 70, 0]) } else { black[(x, y)] });
    assert_reads("a.png", &green, AS_CELLS);
}

#[test]
fn a_png_is_turned_the_right_way_up() {
    const QUARTER_TURN: &[u8] = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let (image, mut bytes) = (image::imageops::rotate270(&drawn(2, 10)), Vec::new());
    let mut encoder = png::Encoder::new(&mut bytes, image.width(), image.height());
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header().unwrap();
    writer.write_chunk(png::chunk::eXIf, QUARTER_TURN).unwrap();
    writer.write_image_data(&image).unwrap();
    writer.finish().unwrap();
    let folder = Folder::with(&[]);
    folder.write("a.png", &bytes);
    assert_eq!(folder.maze(&["-e", &format!("maze m = load(\"a.png\"); {SUMMARY}")]).answer(), AS_CELLS);
}

#[test]
fn a_large_photograph_keeps_the_pixels_of_the_original() {
    const ENLARGED: u32 = 8;
    let small = drawn(2, 40);
    let lit = RgbImage::from_fn(ENLARGED * small.width(), ENLARGED * small.height(), |x, y| {
        Rgb([(u32::from(small[(x / ENLARGED, y / ENLARGED)][0] / 2 + 20) * (600 + x) / 1400) as u8; 3])
    });
    let script = r#"maze m = load("a.bmp", format: "traced")
        assert count m == 1 and (analyze m).loops == 0
        assert abs((solve m from (408, 408) to (408, 568)).length - 160) < 30"#;
    let run = folder_with("a.bmp", &lit).maze(&["-e", script]);
    assert_eq!((run.answer(), run.stderr.as_str()), ("", ""));
}

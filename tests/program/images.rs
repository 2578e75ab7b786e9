//! Images: marks, bad files, tracing, and drawing on them.

use image::{Rgb, RgbImage, Rgba, RgbaImage};

use crate::support::{Folder, GARDEN};

pub const WHITE: Rgb<u8> = Rgb([255; 3]);

/// A picture of blocks at ten pixels a character, with a margin.
fn painted(picture: &str) -> RgbImage {
    let rows: Vec<&[u8]> = picture.lines().map(str::as_bytes).collect();
    RgbImage::from_fn(10 * rows[0].len() as u32 + 20, 10 * rows.len() as u32 + 20, |x, y| {
        let at = |pixel: u32| (pixel as usize / 10).wrapping_sub(1);
        match rows.get(at(y)).and_then(|row| row.get(at(x))) {
            Some(b'#') => Rgb([0; 3]),
            Some(b'S') => Rgb([0, 128, 0]),
            Some(b'G' | b'*') => Rgb([230, 20, 20]),
            _ => WHITE,
        }
    })
}

/// Three rings, each with one gap; and a wall across the outer corridor, so that one way round it is a dead end.
pub fn rings() -> RgbImage {
    RgbImage::from_fn(241, 241, |x, y| {
        let x = f64::from(x) - 120.0;
        let y = f64::from(y) - 120.0;
        let on = |radius: f64| (x.hypot(y) - radius).abs() < 1.5;
        let is_ring = on(100.0) && (y < 0.0 || x.abs() > 12.0)
            || on(70.0) && (y > 0.0 || x.abs() > 12.0)
            || on(40.0) && (y < 0.0 || x.abs() > 12.0);
        let is_dot = (x + 55.0).hypot(y) < 2.0;
        if is_ring || is_dot || y.abs() < 1.5 && (70.0..100.0).contains(&x) { Rgb([0; 3]) } else { WHITE }
    })
}

pub fn folder_with(name: &str, image: &RgbImage) -> Folder {
    let folder = Folder::with(&[]);
    image.save(folder.path().join(name)).unwrap();
    folder
}

#[test]
fn patches_are_ends_and_a_line_is_not() {
    let ends = |picture: &str, name: &str| {
        let script = format!("maze m = load(\"{name}\"); print m.starts, m.goals, count m");
        folder_with(name, &painted(picture)).maze(&["-e", &script]).answer().to_owned()
    };
    for name in ["a.png", "a.jpg", "a.gif", "a.bmp", "a.webp", "a.tiff", "a.ppm"] {
        assert_eq!(ends("#######\n#G#  S#\n# # # #\n#     #\n#######", name), r#"["(2, 6)"] ["(2, 2)"] 2"#, "{name}");
        assert_eq!(ends("#*#####\n#*#   #\n#*# # #\n#*****#\n#####*#", name), r#"["(1, 2)"] ["(5, 6)"] 2"#, "{name}");
    }
}

#[test]
fn transparency_lies_on_white_and_the_name_does_not_matter() {
    let opaque = painted(&GARDEN.replace(['S', 'G'], " "));
    let clear = RgbaImage::from_fn(opaque.width(), opaque.height(), |x, y| Rgba([0, 0, 0, 255 - opaque[(x, y)][0]]));
    let folder = Folder::with(&[]);
    clear.save_with_format(folder.path().join("a.jpg"), image::ImageFormat::Png).unwrap();
    assert_eq!(folder.maze(&["count", "a.jpg"]).answer(), "2");
}

#[test]
fn a_threshold_says_what_is_ink() {
    let mut image = painted(GARDEN);
    (30..40).for_each(|y| (40..50).for_each(|x| image[(x, y)] = Rgb([170; 3])));
    let script = "print (count load(\"a.png\")), (count load(\"a.png\", threshold: 128))";
    assert_eq!(folder_with("a.png", &image).maze(&["-e", script]).answer(), "1 2");
}

#[test]
fn a_cut_off_image_is_refused() {
    for name in ["a.png", "a.jpg", "a.gif", "a.bmp", "a.webp", "a.tiff", "a.ppm"] {
        let folder = folder_with(name, &rings());
        let bytes = std::fs::read(folder.path().join(name)).unwrap();
        for kept in [20 + 60 * usize::from(name == "a.ppm"), bytes.len() / 2, bytes.len() - 20] {
            folder.write(name, &bytes[..kept]);
            folder.maze(&["solve", name]).fails(1, &format!("{name}: this image is cut off"));
        }
    }
}

#[test]
fn an_image_that_claims_too_many_pixels_is_not_decoded() {
    let mut png = Vec::new();
    png::Encoder::new(&mut png, 60_000, 60_000).write_header().unwrap();
    let folder = Folder::with(&[]);
    folder.write("a.png", &png);
    folder.maze(&["solve", "a.png"]).fails(3, "60000 by 60000");
    folder.write("a.gif", b"GIF89a\x60\xea\x60\xea\0\0\0,\0\0\0\0\x60\xea\x60\xea\0\x02\0;");
    folder.maze(&["solve", "a.gif"]).fails(3, "60000 by 60000");
    folder_with("blank.png", &RgbImage::from_pixel(9, 9, WHITE)).maze(&["solve", "blank.png"]).fails(1, "no walls");
}

#[test]
fn every_question_works_on_a_traced_image() {
    let script = r#"maze m = load("a.png")
        let a = analyze m
        assert a.format == "traced" and a.islands == 2 and a.loops == 1 and a.dead_ends == 4
        assert count m == 2 and count (reduce m) == 2 and len((reduce m).places) == 4
        assert abs((solve m).length - 530) < 40
        assert (solve m by tremaux).found and not (solve m by left hand).found
        assert (solve m from (240, 121) to (121, 121)).length == (solve m).length
        assert count m avoiding (121, 176) == 1
        assert (analyze load("a.png", speck: 0)).islands == 3
        solve m to (21, 121)"#;
    folder_with("a.png", &rings()).maze(&["-e", script]).fails(1, "`(21, 121)` is on a wall");
}

#[test]
fn a_route_is_drawn_on_the_image_and_crosses_no_wall() {
    let image = rings();
    let folder = folder_with("a.png", &rings());
    folder.maze(&["solve", "a.png", "-o", "route.png"]).answer();
    let drawn = image::open(folder.path().join("route.png")).unwrap().into_rgb8();
    let changed: Vec<_> = image.enumerate_pixels().filter(|&(x, y, pixel)| drawn[(x, y)] != *pixel).collect();
    assert!(changed.len() > 2000, "{}", changed.len());
    let is_dot = |x: u32, y: u32| x.abs_diff(65) < 3 && y.abs_diff(120) < 3;
    assert!(changed.iter().all(|&(x, y, pixel)| *pixel == WHITE || is_dot(x, y)));
    assert_eq!(folder.maze(&["count", "route.png"]).answer(), "2");
    folder.maze(&["-e", "shade load(\"a.png\")", "-o", "shade.svg"]).answer();
    let svg = std::fs::read_to_string(folder.path().join("shade.svg")).unwrap();
    assert!(svg.contains("href=\"data:image/png;base64,") && svg.contains("fill-opacity"));
}

#[test]
fn a_saved_drawing_that_was_edited_is_not_taken_for_the_maze_it_held() {
    let folder = Folder::with(&[("garden.txt", GARDEN)]);
    folder.maze(&["-e", "maze m = load(\"garden.txt\"); save m as \"a.png\"; save m as \"a.svg\""]).answer();
    let png = folder.path().join("a.png");
    let svg = folder.path().join("a.svg");
    image::open(&png).unwrap().fliph().save(&png).unwrap();
    assert_eq!(folder.maze(&["-e", "print load(\"a.png\").starts"]).answer(), r#"["(1, 8)"]"#);
    std::fs::write(&svg, std::fs::read_to_string(&svg).unwrap().replace("#ffffff", "beige")).unwrap();
    folder.maze(&["solve", "a.svg"]).fails(1, "changed since it was saved");
}

/// Six by four cells with no loop, and a gate at the top left and at the bottom right.
pub const LABYRINTH: &str = "\
# ###########
#   #       #
### # ##### #
#   #   #   #
# ##### # ###
#     # #   #
##### # ### #
#       #   #
########### #";

pub fn fill(image: &mut RgbImage, [left, top, width, height]: [u32; 4], colour: [u8; 3]) {
    for (x, y) in (left..left + width).flat_map(|x| (top..top + height).map(move |y| (x, y))) {
        image.get_pixel_mut_checked(x, y).into_iter().for_each(|pixel| *pixel = Rgb(colour));
    }
}

/// The labyrinth with cells 20 pixels apart.
pub fn drawn(wall: u32, margin: u32) -> RgbImage {
    let mut image = RgbImage::from_pixel(120 + wall + 2 * margin, 80 + wall + 2 * margin, WHITE);
    let band = |index: u32| (margin + index / 2 * 20 + index % 2 * wall, [wall, 20 - wall][index as usize % 2]);
    for (line, row) in LABYRINTH.lines().zip(0..) {
        for (_, column) in line.chars().zip(0..).filter(|&(c, _)| c == '#') {
            let (left, width) = band(column);
            let (top, height) = band(row);
            fill(&mut image, [left, top, width, height], [0; 3]);
        }
    }
    image
}

fn frame(image: &mut RgbImage, inset: u32) {
    let width = image.width() - 2 * inset;
    let height = image.height() - 2 * inset;
    for side in [[0, 0, width, 1], [0, height - 1, width, 1], [0, 0, 1, height], [width - 1, 0, 1, height]] {
        fill(image, [inset + side[0], inset + side[1], side[2], side[3]], [0; 3]);
    }
    (inset + 9..inset + width).step_by(40).for_each(|x| fill(image, [x, inset + height, 1, 4], [0; 3]));
}

#[track_caller]
pub fn assert_reads(name: &str, image: &RgbImage, expected: &str) {
    let script = format!(
        "maze m = load(\"{name}\"); print (analyze m).format, len(m.places), len(m.passages), m.starts, m.goals"
    );
    assert_eq!(folder_with(name, image).maze(&["-e", &script]).answer(), expected);
}

pub const AS_CELLS: &str = r#"cells 24 23 ["(1, 1)"] ["(4, 6)"]"#;
const AS_BLOCKS: &str = r#"blocks 49 48 ["(1, 2)"] ["(9, 12)"]"#;

#[test]
fn the_axes_of_a_plot_are_no_wall() {
    for inset in [5, 10, 22] {
        let mut image = drawn(2, 30);
        frame(&mut image, inset);
        assert_reads("a.png", &image, AS_CELLS);
    }
    let mut image = painted(LABYRINTH);
    frame(&mut image, 9);
    assert_reads("a.png", &image, AS_BLOCKS);
}

#[test]
fn an_outer_wall_that_touches_no_other_is_no_frame() {
    let ring = "#########\n#       #\n# ##### #\n# #   # #\n# #   # #\n# #   # #\n# ## ## #\n#       #\n#########";
    assert_reads("a.png", &painted(ring), "blocks 34 38 [] []");
}

#[test]
fn an_outer_wall_may_be_thinned_or_lost_at_the_edge_of_the_image() {
    let cropped = |wall: u32, [left, width, height]: [u32; 3]| {
        image::imageops::crop_imm(&drawn(wall, 0), left, left, width, height).to_image()
    };
    assert_reads("a.png", &cropped(5, [4, 117, 77]), AS_CELLS);
    assert_reads("a.png", &cropped(1, [0, 120, 80]), "cells 24 23 [] []");
}

#[test]
fn ruled_blocks_keep_their_outer_wall() {
    let mut image = painted(LABYRINTH);
    (1..=14).for_each(|line| fill(&mut image, [10 * line, 10, 1, 91], [100; 3]));
    (1..=10).for_each(|line| fill(&mut image, [10, 10 * line, 131, 1], [100; 3]));
    assert_reads("a.png", &image, AS_BLOCKS);
}

#[test]
fn a_solution_that_takes_most_of_the_floor_is_no_wall() {
    let image = painted("#*###\n#***#\n# #*#\n#***#\n#*# #\n#***#\n# #*#\n#***#\n#*###");
    let tight = image::imageops::crop_imm(&image, 10, 10, 50, 90).to_image();
    assert_reads("a.png", &tight, r#"blocks 20 22 ["(1, 2)"] ["(9, 2)"]"#);
}

#[test]
fn a_patch_may_be_dull_or_run_into_a_line() {
    let mut image = drawn(2, 10);
    fill(&mut image, [36, 16, 10, 10], [45, 105, 45]);
    fill(&mut image, [116, 16, 10, 10], [255, 0, 0]);
    fill(&mut image, [60, 20, 60, 2], [255, 0, 0]);
    assert_reads("a.png", &image, r#"cells 24 23 ["(1, 2)"] ["(1, 6)"]"#);
}

#[test]
fn a_drawing_with_no_corridor_across_it_gets_an_answer_or_a_message() {
    for picture in ["###", "#\n#", "# #\n# #", "###\n   \n###"] {
        let run = folder_with("a.png", &painted(picture)).maze(&["check", "a.png"]);
        assert!(!format!("{run:?}").contains("panicked"), "{picture}");
    }
}

#[test]
fn the_faint_parts_of_an_enlarged_scan_are_still_wall() {
    let mut image = RgbImage::from_pixel(1000, 400, WHITE);
    for wall in [[20, 20, 960, 6], [20, 374, 960, 6], [20, 80, 6, 300], [974, 20, 6, 300]] {
        fill(&mut image, wall, [0; 3]);
    }
    // Walls from the top and the bottom in turn, each with a place where the pen has left only dots and their fringe.
    for (x, turn) in (100..900).step_by(83).zip(0..) {
        fill(&mut image, [x, 20 + 60 * (turn % 2), 6, 300], [0; 3]);
        fill(&mut image, [x, 180, 6, 30], [255; 3]);
        fill(&mut image, [x + 1, 180, 3, 30], [170; 3]);
        (181..210).step_by(3).for_each(|y| image[(x + 2, y)] = Rgb([0; 3]));
    }
    let script = "let a = analyze load(\"a.png\", format: \"traced\"); print a.loops, a.parts";
    assert_eq!(folder_with("a.png", &image).maze(&["-e", script]).answer(), "0 1");
}

#[test]
fn a_grey_floor_on_a_white_page_is_floor() {
    let mut image = drawn(2, 60);
    let inside = image.enumerate_pixels_mut().filter(|&(x, y, _)| (60..182).contains(&x) && (60..142).contains(&y));
    inside.filter(|(.., pixel)| **pixel == WHITE).for_each(|(.., pixel)| *pixel = Rgb([211; 3]));
    assert_reads("a.png", &image, AS_CELLS);
}

#[test]
fn closed_white_blocks_on_black_are_recognised() {
    let closed = "###########\n#S  #   # #\n### # # # #\n#   # #   #\n# ### #####\n#     #   #\n\
                  ##### # # #\n#   #   # #\n# # ##### #\n# #      G#\n###########";
    let mut image = image::imageops::crop_imm(&painted(closed), 10, 10, 110, 110).to_image();
    image.pixels_mut().filter(|pixel| pixel[0] == pixel[1]).for_each(|pixel| *pixel = Rgb([255 - pixel[0]; 3]));
    assert_reads("a.png", &image, r#"blocks 49 48 ["(2, 2)"] ["(10, 10)"]"#);
}

#[test]
fn colour_outside_the_walls_counts_only_at_a_gate() {
    const GREEN: [u8; 3] = [0, 160, 0];
    const RED: [u8; 3] = [230, 0, 0];
    let with = |patches: &[([u32; 2], [u8; 3])]| {
        let mut image = drawn(2, 40);
        patches.iter().for_each(|&([left, top], colour)| fill(&mut image, [left, top, 12, 12], colour));
        image
    };
    let by_the_way_in = [45, 20];
    let by_the_way_out = [145, 130];
    let beside_the_way_out = [125, 130];
    assert_reads("clip art.png", &with(&[([20, 105], GREEN), ([150, 20], RED)]), AS_CELLS);
    assert_reads("arrows.png", &with(&[(by_the_way_in, RED), (by_the_way_out, RED)]), AS_CELLS);
    let backwards = with(&[(by_the_way_in, RED), (beside_the_way_out, GREEN)]);
    assert_reads("words.png", &backwards, r#"cells 24 23 ["(4, 6)"] ["(1, 1)"]"#);
}

#[test]
fn two_mazes_on_a_sheet_get_a_warning() {
    let one = drawn(2, 27);
    let mut sheet = RgbImage::from_pixel(352, 136, WHITE);
    [0, 176].into_iter().for_each(|left| image::imageops::replace(&mut sheet, &one, left, 0));
    folder_with("two.png", &sheet).maze(&["check", "two.png"]).fails(0, "two mazes");
    folder_with("rings.png", &rings()).maze(&["check", "rings.png"]).fails(0, "0 warnings");
}

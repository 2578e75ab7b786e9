//! The warnings that an image may have been meant otherwise than it is read.

use image::{Rgb, RgbImage};

use crate::images::{WHITE, drawn, fill, folder_with, rings};

#[track_caller]
fn assert_warns(image: &RgbImage, words: &str) {
    let run = folder_with("a.png", image).maze(&["check", "--format", "short", "a.png"]);
    assert!(run.answer().contains(words) || run.stderr.contains(words), "{run:?}");
}

#[test]
fn ends_that_are_guessed_from_three_gates() {
    let mut image = drawn(2, 10);
    fill(&mut image, [72, 10, 18, 2], [255; 3]);
    assert_warns(&image, "has 3 gates");
}

#[test]
fn ends_that_are_a_few_steps_apart_in_a_large_maze() {
    let mut image = RgbImage::from_pixel(402, 402, WHITE);
    (0..=20).for_each(|line| fill(&mut image, [20 * line, 0, 2, 402], [0; 3]));
    (1..20).for_each(|line| fill(&mut image, [20 * line, 2 + 20 * (line * 7 % 20), 2, 18], [255; 3]));
    [0, 400].into_iter().for_each(|top| fill(&mut image, [0, top, 402, 2], [0; 3]));
    fill(&mut image, [6, 6, 10, 10], [0, 160, 0]);
    fill(&mut image, [6, 46, 10, 10], [230, 0, 0]);
    assert_warns(&image, "only a few steps apart");
}

#[test]
fn a_way_across_faint_ink() {
    let mut image = rings();
    let across = image.enumerate_pixels_mut().filter(|(x, y, _)| y.abs_diff(120) < 2 && (193..218).contains(x));
    across.for_each(|(.., pixel)| *pixel = Rgb([238; 3]));
    assert_warns(&image, "crosses faint ink");
}

#[test]
fn a_line_that_is_the_path_can_be_followed() {
    let spiral = RgbImage::from_fn(300, 300, |x, y| {
        let (x, y) = (f64::from(x) - 150.0, f64::from(y) - 150.0);
        let turns = x.hypot(y) / 20.0 - y.atan2(x) / std::f64::consts::TAU;
        if (1.0..=6.0).contains(&turns.round()) && (turns - turns.round()).abs() < 0.15 { Rgb([0; 3]) } else { WHITE }
    });
    let script = "let a = analyze load(\"a.png\", wall: \"white\"); print a.parts, a.loops, a.dead_ends";
    assert_eq!(folder_with("a.png", &spiral).maze(&["-e", script]).answer(), "1 0 2");
}

#[test]
fn a_picture_of_something_else_is_not_a_maze() {
    let petals = RgbImage::from_fn(600, 450, |x, y| {
        let (across, down) = (f64::from(x) - 300.0, f64::from(y) - 225.0);
        let (radius, angle) = (across.hypot(down), down.atan2(across));
        let is_petal = radius < 130.0 + 50.0 * (9.0 * angle).cos();
        let light = if is_petal { 190.0 + 30.0 * (18.0 * angle).sin() } else { 60.0 + f64::from(x + y) / 12.0 };
        Rgb([light as u8, (0.8 * light) as u8, (0.6 * light) as u8])
    });
    let writing = RgbImage::from_fn(500, 400, |x, y| {
        let wiggle = (f64::from(x) / 3.0).sin() * (f64::from(x + y / 70) / 7.0).cos();
        let stroke = f64::from(y / 70 * 70 + 35) + 9.0 * wiggle;
        let is_word = (40..300 + y / 70 * 30).contains(&x) && (x + y / 70 * 25) % 90 < 70;
        if is_word && (f64::from(y) - stroke).abs() < 2.5 { Rgb([30; 3]) } else { WHITE }
    });
    for (name, image) in [("flower.jpg", petals), ("list.png", writing)] {
        folder_with(name, &image).maze(&["solve", name]).fails(1, "is not a maze");
    }
}

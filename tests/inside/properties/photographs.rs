//! Random labyrinths, printed and photographed, are read as the same maze; or there is a warning.
//!
//! `MAZE_CASES=250000` takes 1,000 photographs. `MAZE_KEEP` names a folder for those that are not read rightly.

use std::f64::consts::{PI, TAU};

use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;

use super::files::{Drawing, Steps, steps};
use super::seeds::seeds;
use maze_core::base::budget::Budget;
use maze_core::base::random::Random;
use maze_core::base::source::{Contents, Sources};
use maze_core::formats::{self, Imported, Options};
use maze_core::model::maze::cells::Cell;
use maze_core::model::maze::origin::Layout;
use maze_core::model::maze::{Maze, PlaceId};

type Point = [f64; 2];
type Colour = [f64; 3];

fn between(random: &mut Random, low: f64, high: f64) -> f64 {
    low + (high - low) * random.fraction()
}

/// A value in this range one time in `odds`, and otherwise 0.
fn sometimes(random: &mut Random, odds: usize, low: f64, high: f64) -> f64 {
    if random.below(odds) == 0 { between(random, low, high) } else { 0.0 }
}

/// A printed sheet on a table. Its unit is the cell, and the maze begins at the origin.
struct Page {
    drawing: Drawing,
    size: Point,
    /// The thickness of the inner walls and of the outer one.
    walls: [f64; 2],
    /// How much of the paper the inner walls hide.
    inner_cover: f64,
    margin: f64,
    has_caption: bool,
    ink: Colour,
    paper: Colour,
    table: Colour,
}

impl Page {
    fn random(random: &mut Random) -> Page {
        // A post that stands alone is a dot, and no wall.
        let has_lone_post = |drawing: &Drawing| {
            let posts = |tiles: usize| (0..tiles).step_by(2);
            posts(drawing.walls.len())
                .any(|row| posts(drawing.walls[0].len()).any(|column| drawing.arms(row, column) == [false; 4]))
        };
        let drawing =
            std::iter::repeat_with(|| Drawing::random(random, 2)).find(|drawing| !has_lone_post(drawing)).unwrap();
        let is_faint = random.below(5) == 0;
        let wall = if is_faint { between(random, 0.05, 0.08) } else { between(random, 0.07, 0.25) };
        let inks = [[20.0; 3], [20.0; 3], [55.0, 50.0, 50.0], [20.0, 40.0, 160.0]];
        let papers = [[245.0; 3], [240.0, 232.0, 210.0], [215.0, 220.0, 228.0]];
        let tables = [[130.0, 85.0, 45.0], [45.0, 45.0, 50.0], [175.0, 170.0, 160.0], [60.0, 110.0, 70.0]];
        Page {
            size: [drawing.walls.len(), drawing.walls[0].len()].map(|tiles| (tiles / 2) as f64),
            drawing,
            walls: [wall, if is_faint { 2.5 * wall } else { wall }],
            inner_cover: if is_faint { between(random, 0.3, 0.5) } else { 1.0 },
            margin: if random.below(2) == 0 { between(random, 1.0, 3.0) } else { f64::INFINITY },
            has_caption: random.below(3) == 0,
            ink: inks[random.below(inks.len())],
            paper: papers[random.below(papers.len())],
            table: tables[random.below(tables.len())],
        }
    }

    fn cover(&self, point: Point) -> f64 {
        let is_outer = |axis: usize| [0.0, self.size[axis]].contains(&point[axis].round());
        let is_on_line =
            |axis: usize| (point[axis] - point[axis].round()).abs() < self.walls[usize::from(is_outer(axis))] / 2.0;
        let tile = |axis: usize| match is_on_line(axis) {
            true => (2.0 * point[axis].round()) as isize as usize,
            false => (2.0 * point[axis].floor() + 1.0) as isize as usize,
        };
        if self.drawing.is_wall(tile(0), tile(1)) {
            return if (0..2).any(|axis| is_outer(axis) && is_on_line(axis)) { 1.0 } else { self.inner_cover };
        }
        // A row of rings and strokes stands for letters.
        let (down, along, letter) =
            (point[0] - self.size[0] - 0.9, (point[1] / 0.5).fract() * 0.5 - 0.25, (point[1] / 0.5) as u32);
        let is_letter = match letter % 5 {
            0 => false,
            1 | 3 => (down.hypot(along) - 0.16).abs() < 0.035,
            _ => along.abs() < 0.04 && down.abs() < 0.28,
        };
        f64::from(self.has_caption && is_letter && point[1] < self.size[1])
    }

    /// That of a pixel of this width.
    fn colour(&self, point: Point, width: f64) -> Colour {
        if (0..2).any(|axis| (point[axis] - self.size[axis] / 2.0).abs() > self.size[axis] / 2.0 + self.margin) {
            let grain =
                1.0 + 0.15 * (9.0 * point[0] + 2.0 * (0.7 * point[1]).sin()).sin() + 0.1 * (23.0 * point[0]).sin();
            return self.table.map(|level| level * grain);
        }
        let is_near = (0..2).all(|axis| (-1.0..self.size[axis] + 1.5).contains(&point[axis]));
        let samples = [[-0.375, 0.125], [-0.125, -0.375], [0.125, 0.375], [0.375, -0.125]];
        let covers =
            samples.iter().map(|[down, right]| self.cover([point[0] + width * down, point[1] + width * right]));
        let cover = if is_near { covers.sum::<f64>() / 4.0 } else { 0.0 };
        std::array::from_fn(|channel| self.paper[channel] + cover * (self.ink[channel] - self.paper[channel]))
    }
}

/// Where the camera stands, and how the page is bent.
struct View {
    side: u32,
    /// The pixels of a cell in the middle.
    pitch: f64,
    turn: f64,
    slant: Point,
    curl: f64,
    size: Point,
}

impl View {
    fn random(page: &Page, random: &mut Random) -> View {
        let longer = page.size[0].max(page.size[1]);
        let usual = between(random, 18.0, 36.0);
        // One in twenty is large enough to be read at a smaller size.
        let pitch = if random.below(20) == 0 { 1600.0 / (1.6 * longer + 3.0) } else { usual };
        View {
            side: (pitch * (1.6 * longer + 3.0)) as u32,
            pitch,
            turn: between(random, -0.25, 0.25),
            slant: [between(random, -0.3, 0.3), between(random, -0.15, 0.15)].map(|slant| slant / longer),
            curl: sometimes(random, 2, -0.07, 0.07) * longer,
            size: page.size,
        }
    }

    fn on_page(&self, pixel: Point) -> Point {
        let [down, right] = pixel.map(|at| (at - f64::from(self.side) / 2.0) / self.pitch);
        let (sine, cosine) = self.turn.sin_cos();
        let depth = 1.0 + self.slant[0] * down + self.slant[1] * right;
        let [down, right] = [(down * cosine + right * sine) / depth, (right * cosine - down * sine) / depth];
        let bend = self.curl * (PI * right / self.size[0].max(self.size[1])).cos();
        [down + bend + self.size[0] / 2.0, right + self.size[1] / 2.0]
    }
}

fn photograph(page: &Page, view: &View, random: &mut Random) -> Vec<u8> {
    let side = f64::from(view.side);
    let (fall, fall_angle) = (between(random, 0.0, 0.5), between(random, 0.0, TAU));
    // The shadow of an arm: a band with a round end and a soft edge.
    let (shade, softness) = (sometimes(random, 2, 0.2, 0.55), between(random, 0.015, 0.06));
    let (hand, reach) = ([0; 2].map(|_| between(random, 0.3, 0.7)), between(random, 0.08, 0.2));
    let light = |[down, right]: Point| {
        let off = (down - hand[0]).hypot((right - hand[1]).min(0.0));
        let shadow = shade * ((reach - off) / softness + 0.5).clamp(0.0, 1.0);
        (1.0 - fall * (0.5 + 0.7 * ((down - 0.5) * fall_angle.sin() + (right - 0.5) * fall_angle.cos())))
            * (1.0 - shadow)
    };
    let side_in_pixels = view.side as usize;
    let mut pixels: Vec<Colour> = Vec::with_capacity(side_in_pixels.pow(2));
    for (down, right) in (0..view.side).flat_map(|y| (0..view.side).map(move |x| (f64::from(y), f64::from(x)))) {
        let colour = page.colour(view.on_page([down + 0.5, right + 0.5]), 1.0 / view.pitch);
        let lit = light([down / side, right / side]);
        pixels.push(colour.map(|level| lit * level));
    }
    // Each round adds a variance of a half, down and along.
    for step in [1, side_in_pixels].repeat(random.below(2 + view.pitch as usize / 12)) {
        let sharp = pixels.clone();
        for (index, pixel) in pixels.iter_mut().enumerate().take(sharp.len() - step).skip(step) {
            *pixel = [0, 1, 2].map(|at| (sharp[index - step][at] + 2.0 * pixel[at] + sharp[index + step][at]) / 4.0);
        }
    }
    let noise = between(random, 1.0, if page.inner_cover < 1.0 { 3.0 } else { 7.0 });
    let noisy = |colour: Colour| {
        let bytes = (random.below(1 << 48) as u64).to_le_bytes().map(f64::from);
        [0, 1, 2].map(|at| (colour[at] + noise * (bytes[at] - bytes[at + 3]) / 104.0) as u8)
    };
    let image = RgbImage::from_raw(view.side, view.side, pixels.into_iter().flat_map(noisy).collect()).unwrap();
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, 55 + random.below(40) as u8).encode_image(&image).unwrap();
    bytes
}

/// Whether the lines pass between just the cells that the passages do, with no other loop, and end at the gates.
fn is_true(read: &Maze, page: &Page, view: &View) -> bool {
    let cell = |place: PlaceId| {
        let Cell { row, column } = read.cells().unwrap().cell(place).unwrap();
        let middle = |lines: &[f32], index: u32| f64::from(lines[index as usize].midpoint(lines[index as usize + 1]));
        let point = view.on_page(match &read.scan().unwrap().layout {
            Layout::Grid { rows, columns } => [middle(rows, row), middle(columns, column)],
            Layout::Traced(_) => [row, column].map(|at| f64::from(at) + 0.5),
        });
        let [row, column] = [0, 1].map(|axis| point[axis].clamp(0.0, page.size[axis] - 0.5) as u32);
        Cell { row, column }
    };
    let crossings = read.graph.passages().map(|(_, passage)| [cell(passage.from), cell(passage.to)]);
    let crossed: Steps = crossings.filter(|[a, b]| a != b).map(|[a, b]| [a.min(b), a.max(b)]).collect();
    let surplus = |maze: &Maze| maze.graph.passage_count() as isize - maze.graph.place_count() as isize;
    let mut ends: Vec<Cell> = read.starts.iter().chain(&read.goals).map(|&end| cell(end)).collect();
    ends.sort_unstable();
    crossed == steps(&page.drawing.maze) && surplus(read) == surplus(&page.drawing.maze) && ends == page.drawing.gates
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Reading {
    Right,
    Doubted,
    WarnedOrRefused,
    SilentlyWrong,
}

fn reading(seed: u64) -> Reading {
    let mut random = Random::new(seed);
    let page = Page::random(&mut random);
    let view = View::random(&page, &mut random);
    let bytes = photograph(&page, &view, &mut random);
    let source = Sources::default().add("sample".as_ref(), Contents::Image(bytes[..].into())).unwrap();
    let reading = match formats::file(&source, &Options::default(), &Budget::default()) {
        Ok(Imported::Maze(maze, warnings)) => match (is_true(&maze, &page, &view), warnings.is_empty()) {
            (true, true) => return Reading::Right,
            (true, false) => Reading::Doubted,
            (false, false) => Reading::WarnedOrRefused,
            (false, true) => Reading::SilentlyWrong,
        },
        _ => Reading::WarnedOrRefused,
    };
    if let Some(folder) = std::env::var_os("MAZE_KEEP") {
        std::fs::write(std::path::Path::new(&folder).join(format!("{seed}.jpg")), bytes).unwrap();
    }
    reading
}

#[test]
fn a_photograph_gives_the_true_maze_or_a_warning() {
    let readings: Vec<(u64, Reading)> = seeds(24).map(|(seed, _)| (seed, reading(seed))).collect();
    let [doubted, told, silent] = [Reading::Doubted, Reading::WarnedOrRefused, Reading::SilentlyWrong]
        .map(|kind| readings.iter().filter(|&&(_, own)| own == kind).map(|&(seed, _)| seed).collect::<Vec<u64>>());
    let all = readings.len();
    let tally =
        format!("of {all}: right but doubted {doubted:?}, warned of or refused {told:?}, silently wrong {silent:?}");
    println!("{tally}");
    assert!(silent.is_empty() && 100 * told.len() <= 3 * all && 10 * doubted.len() <= all, "{tally}");
}

#[test]
fn a_wall_lost_in_the_edge_of_a_shadow_is_warned_of() {
    assert_eq!([400, 962].map(reading), [Reading::WarnedOrRefused; 2]);
}

#[test]
fn the_table_beside_a_narrow_sheet_is_neither_wall_nor_mark() {
    assert_eq!([84, 312, 544].map(reading), [Reading::Right; 3]);
}

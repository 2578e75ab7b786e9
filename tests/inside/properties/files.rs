//! Random labyrinths, drawn in each text style and as images, are read back as the same maze.

use std::collections::BTreeSet;
use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};

use super::seeds::seeds;
use maze_core::base::budget::Budget;
use maze_core::base::diagnostic::Diagnostic;
use maze_core::base::random::Random;
use maze_core::base::source::{Contents, Sources};
use maze_core::engine::generators;
use maze_core::engine::network::facts::Facts;
use maze_core::engine::solve::shortest;
use maze_core::formats::{self, Imported, Options};
use maze_core::model::maze::Maze;
use maze_core::model::maze::cells::{Cell, Extent};

/// A labyrinth as a grid of tiles, with the cells at odd rows and columns, and a gate at the top and at the bottom.
pub(super) struct Drawing {
    pub maze: Maze,
    pub walls: Vec<Vec<bool>>,
    pub gates: [Cell; 2],
}

pub(super) type Steps = BTreeSet<[Cell; 2]>;

pub(super) fn steps(maze: &Maze) -> Steps {
    let cell = |place| maze.cells().unwrap().cell(place).unwrap();
    maze.graph.passages().map(|(_, passage)| [cell(passage.from), cell(passage.to)]).collect()
}

fn tile(cell: Cell) -> Cell {
    Cell { row: 2 * cell.row + 1, column: 2 * cell.column + 1 }
}

fn read(contents: Contents) -> Result<Maze, Diagnostic> {
    let source = Sources::default().add("sample".as_ref(), contents).unwrap();
    match formats::file(&source, &Options::default(), &Budget::default())? {
        Imported::Maze(maze, _) => Ok(*maze),
        _ => panic!("read as a script"),
    }
}

impl Drawing {
    pub fn random(random: &mut Random, most_loops: usize) -> Drawing {
        let (rows, columns) = (4 + random.below(12), 4 + random.below(12));
        let (extent, seed) = (Extent::new(rows, columns).unwrap(), random.below(1 << 30) as u64);
        let maze = generators::labyrinth(extent, seed, random.below(most_loops + 1), &Budget::default()).unwrap();
        let mut walls = vec![vec![true; 2 * columns + 1]; 2 * rows + 1];
        for [a, b] in steps(&maze).into_iter().map(|step| step.map(tile)) {
            for (row, column) in
                [(a.row, a.column), (b.row, b.column), ((a.row + b.row) / 2, (a.column + b.column) / 2)]
            {
                walls[row as usize][column as usize] = false;
            }
        }
        let gates = [0, rows as u32 - 1].map(|row| Cell { row, column: random.below(columns) as u32 });
        walls[0][tile(gates[0]).column as usize] = false;
        walls[2 * rows][tile(gates[1]).column as usize] = false;
        Drawing { maze, walls, gates }
    }

    pub fn is_wall(&self, row: usize, column: usize) -> bool {
        self.walls.get(row).and_then(|tiles| tiles.get(column)) == Some(&true)
    }

    /// Up, right, down, left.
    pub fn arms(&self, row: usize, column: usize) -> [bool; 4] {
        [(row.wrapping_sub(1), column), (row, column + 1), (row + 1, column), (row, column.wrapping_sub(1))]
            .map(|(row, column)| self.is_wall(row, column))
    }

    /// Each row of tiles as so many lines, and each tile as some text.
    fn text(&self, lines: impl Fn(usize) -> usize, glyphs: impl Fn(usize, usize, bool) -> String) -> String {
        let line = |(row, tiles): (usize, &Vec<bool>)| {
            let line: String =
                tiles.iter().enumerate().map(|(column, &is_wall)| glyphs(row, column, is_wall)).collect();
            (line + "\n").repeat(lines(row))
        };
        self.walls.iter().enumerate().map(line).collect()
    }

    fn fenced(
        &self,
        [height, width]: [usize; 2],
        [level, plumb]: [char; 2],
        post: impl Fn([bool; 4]) -> char,
    ) -> String {
        self.text(
            |row| if row % 2 == 1 { height } else { 1 },
            |row, column, is_wall| match (row % 2, column % 2) {
                (0, 0) => post(self.arms(row, column)).into(),
                (_, 1) => String::from(if is_wall { level } else { ' ' }).repeat(width),
                _ => String::from(if is_wall { plumb } else { ' ' }),
            },
        )
    }

    fn underscores(&self, width: usize, is_joined: bool) -> String {
        self.text(
            |row| usize::from(row % 2 == 0),
            |row, column, is_wall| match column % 2 {
                1 => if is_wall { "_" } else { " " }.repeat(width),
                _ if self.arms(row, column)[0] => "|".into(),
                _ => if is_joined && self.arms(row, column)[1] && self.arms(row, column)[3] { "_" } else { " " }.into(),
            },
        )
    }

    fn table(&self, line: impl Fn(Cell, [u8; 4]) -> String) -> String {
        let walls = |cell: Cell| self.arms(tile(cell).row as usize, tile(cell).column as usize).map(u8::from);
        self.maze.cells().unwrap().extent.cells().map(|cell| line(cell, walls(cell)) + "\n").collect()
    }

    /// `wall` and `corridor` in pixels, turned by `angle` about the middle. With `samples` above 1 the edges are
    /// smooth.
    fn image(&self, [wall, corridor]: [f64; 2], margin: f64, angle: f64, samples: u32) -> RgbImage {
        let side = |tiles: usize| (tiles / 2) as f64 * (wall + corridor) + wall;
        let (height, width) = (side(self.walls.len()), side(self.walls[0].len()));
        let margin = margin + (angle.abs() * height.max(width) / 2.0).ceil();
        let tile = |at: f64| {
            let pitches = (at / (wall + corridor)).floor();
            if at < 0.0 {
                usize::MAX
            } else {
                2 * pitches as usize + usize::from(at - pitches * (wall + corridor) >= wall)
            }
        };
        let (sine, cosine) = angle.sin_cos();
        RgbImage::from_fn((width + 2.0 * margin).round() as u32, (height + 2.0 * margin).round() as u32, |x, y| {
            let within = |pixel: u32, sample: u32, whole: f64| {
                f64::from(pixel) + (f64::from(sample) + 0.5) / f64::from(samples) - margin - whole / 2.0
            };
            let is_paper = |&sample: &u32| {
                let (x, y) = (within(x, sample % samples, width), within(y, sample / samples, height));
                !self.is_wall(tile(x * sine + y * cosine + height / 2.0), tile(x * cosine - y * sine + width / 2.0))
            };
            Rgb([(255 * (0..samples * samples).filter(is_paper).count() as u32 / (samples * samples)) as u8; 3])
        })
    }

    #[track_caller]
    fn assert_read_as_cells(&self, read: Result<Maze, Diagnostic>, context: &str) {
        let read = read.unwrap_or_else(|error| panic!("{error}: {context}"));
        assert!(steps(&read) == steps(&self.maze), "{}: {context}", read.origin.unwrap().how);
        let ends = [&read.starts, &read.goals].map(|ends| read.cells().unwrap().cell(ends[0]).unwrap());
        assert_eq!(ends, self.gates, "{context}");
    }

    #[track_caller]
    fn assert_read_as_blocks(&self, read: Result<Maze, Diagnostic>, context: &str) {
        let read = read.unwrap_or_else(|error| panic!("{error}: {context}"));
        let (cells, how) = (read.cells().unwrap(), &read.origin.as_ref().unwrap().how);
        assert_eq!(cells.extent, Extent::new(self.walls.len(), self.walls[0].len()).unwrap(), "{how}: {context}");
        let agrees = |cell: Cell| cells.place(cell).is_none() == self.is_wall(cell.row as usize, cell.column as usize);
        assert!(cells.extent.cells().all(agrees), "{how}: {context}");
        let ends = [&read.starts, &read.goals].map(|ends| cells.cell(ends[0]).unwrap());
        assert_eq!(ends, [tile(self.gates[0]).moved(-1, 0), tile(self.gates[1]).moved(1, 0)], "{context}");
    }
}

/// The glyph for some arms, from those of one weight in the order of the arms' bits.
fn glyph(glyphs: &str, arms: [bool; 4]) -> char {
    glyphs.chars().nth(arms.iter().enumerate().map(|(side, &has)| usize::from(has) << side).sum()).unwrap()
}

#[test]
fn each_text_style_is_read_back() {
    const LIGHT: &str = " ╵╶└╷│┌├╴┘─┴┐┤┬┼";
    for (seed, mut random) in seeds(200) {
        let drawing = Drawing::random(&mut random, 4);
        let size @ [_, width] = [1 + random.below(2), 1 + random.below(4)];
        let last_row = drawing.gates[1].row;
        // With no floor under every other row, wide cells could be twice as tall, and that is an error.
        let has_floors =
            drawing.walls.iter().step_by(2).all(|row| row.iter().skip(1).step_by(2).any(|&is_wall| is_wall));
        let floor_width = if has_floors { width } else { 1 };
        let fenced = [
            drawing.fenced(size, ['-', '|'], |_| '+'),
            drawing.fenced(size, ['-', '|'], |_| 'o'),
            drawing.fenced(size, ['─', '│'], |_| '+'),
            drawing.fenced(size, ['─', '│'], |arms| glyph(LIGHT, arms)),
            drawing.fenced([0, width - 1], ['─', '│'], |arms| glyph(LIGHT, arms)),
            drawing.fenced(size, ['━', '┃'], |arms| glyph("   ┗ ┃┏┣ ┛━┻┓┫┳╋", arms)),
            drawing.fenced([1, width], ['═', '║'], |arms| glyph(" ║═╚║║╔╠═╝═╩╗╣╦╬", arms)),
            drawing.underscores(floor_width, false),
            drawing.underscores(floor_width, true),
            drawing.table(|cell, [n, e, s, w]| format!("{} {} {n} {e} {s} {w}", cell.column, last_row - cell.row)),
            "  cell  ,E,W,N,S\n".to_owned()
                + &drawing.table(|cell, [n, e, s, w]| format!("\"{cell}\",{},{},{},{}", 1 - e, 1 - w, 1 - n, 1 - s)),
        ];
        for text in fenced {
            let trimmed: String = text.lines().map(|line| line.trim_end().to_owned() + "\n").collect();
            drawing.assert_read_as_cells(read(Contents::Text(trimmed)), &format!("seed {seed}:\n{text}"));
        }
        let plain =
            |wall: &str, floor: &str| drawing.text(|_| 1, |_, _, is_wall| if is_wall { wall } else { floor }.into());
        let nested = format!("maze = [[{}]]", plain("1, ", "0, ").trim_end().replace(", \n", "],\n  ["));
        let tiled = [("#", " "), ("█", "."), ("1", "0"), ("1,", "0,"), ("1 ", "0 "), ("1\t", "0\t"), ("1.0;", "0.0;")];
        for text in tiled.map(|(wall, floor)| plain(wall, floor)).into_iter().chain([nested.replace('\n', ""), nested])
        {
            drawing.assert_read_as_blocks(read(Contents::Text(text.clone())), &format!("seed {seed}:\n{text}"));
        }
    }
}

/// In one of the four formats, and with the contrast of a scan, or inverted.
fn saved(mut image: RgbImage, is_large: bool, random: &mut Random) -> (Contents, String) {
    let formats = [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Gif, ImageFormat::Jpeg, ImageFormat::Jpeg];
    let format = formats[random.below(if is_large { 5 } else { 3 })];
    let inks = [
        [[0; 3], [255; 3]],
        [[0; 3], [255; 3]],
        [[90; 3], [240; 3]],
        [[20, 40, 160], [255; 3]],
        [[60, 45, 30], [245, 235, 205]],
    ];
    let [ink, paper] = inks[random.below(inks.len())];
    for pixel in image.pixels_mut() {
        *pixel = Rgb([0, 1, 2]
            .map(|channel| (ink[channel] + (paper[channel] - ink[channel]) * i32::from(pixel[channel]) / 255) as u8));
    }
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    (Contents::Image(bytes.into_inner().into()), format!("{format:?}, {ink:?} on {paper:?}"))
}

#[test]
fn images_of_cells_are_read_back() {
    const WITH_A_COMB_OF_THICK_WALLS: u64 = 1674;
    for (seed, mut random) in seeds(300).chain([(WITH_A_COMB_OF_THICK_WALLS, Random::new(WITH_A_COMB_OF_THICK_WALLS))])
    {
        let drawing = Drawing::random(&mut random, 4);
        let is_smooth = random.below(3) == 0;
        let wall = (1 + random.below(6)) as f64;
        let sizes = [wall, wall + (1 + random.below(14)) as f64];
        let sizes =
            if is_smooth { [wall + 0.3 + random.fraction(), sizes[1] + 5.0 + random.fraction()] } else { sizes };
        let margin = (random.below(2) * random.below(30)) as f64;
        let (file, how) =
            saved(drawing.image(sizes, margin, 0.0, if is_smooth { 3 } else { 1 }), sizes[1] > 5.0, &mut random);
        drawing.assert_read_as_cells(read(file), &format!("seed {seed}: {sizes:?}, margin {margin}, {how}"));
    }
}

#[test]
fn images_of_blocks_are_read_back() {
    for (seed, mut random) in seeds(300) {
        let drawing = Drawing::random(&mut random, 4);
        let side = (1 + random.below(12)) as f64;
        // At half a pixel more, every wall would be a pixel thinner than the corridors, as in an image of cells.
        let side = side + if side > 3.0 && random.below(2) == 0 { 0.35 * random.fraction() } else { 0.0 };
        let (margin, samples) =
            ((random.below(2) * random.below(30)) as f64, if side > 5.0 { 1 + 2 * random.below(2) } else { 1 });
        let (file, how) = saved(drawing.image([side; 2], margin, 0.0, samples as u32), side > 3.0, &mut random);
        let (read, context) = (read(file), format!("seed {seed}: {side}, margin {margin}, {samples} samples, {how}"));
        // Rounding may by chance widen only corridors, which makes it just such an image.
        if side.fract() > 0.0 && read.as_ref().is_ok_and(|maze| maze.origin.as_ref().unwrap().format == "cells") {
            drawing.assert_read_as_cells(read, &context);
        } else {
            drawing.assert_read_as_blocks(read, &context);
        }
    }
}

#[test]
fn white_on_black_is_recognised() {
    for (seed, mut random) in seeds(100) {
        let drawing = Drawing::random(&mut random, 4);
        let (sizes, margin) =
            ([[2.0, 12.0], [5.0, 5.0]][random.below(2)], (random.below(2) * (8 + random.below(20))) as f64);
        let mut image = drawing.image(sizes, margin, 0.0, 1);
        image::imageops::invert(&mut image);
        let mut bytes = Cursor::new(Vec::new());
        image.write_to(&mut bytes, ImageFormat::Png).unwrap();
        let (read, context) =
            (read(Contents::Image(bytes.into_inner().into())), format!("seed {seed}: {sizes:?}, margin {margin}"));
        if sizes[0] < sizes[1] {
            drawing.assert_read_as_cells(read, &context)
        } else {
            drawing.assert_read_as_blocks(read, &context)
        }
    }
}

#[test]
fn a_turned_labyrinth_is_traced_with_its_one_route_and_its_dead_ends() {
    let budget = Budget::default();
    for (seed, mut random) in seeds(100) {
        let drawing = Drawing::random(&mut random, 0);
        let sizes = [1.5 + 5.0 * random.fraction(), 8.0 + 14.0 * random.fraction()];
        let angle = (2.0 + 10.0 * random.fraction()).to_radians() * [1.0, -1.0][random.below(2)];
        let (file, how) = saved(drawing.image(sizes, 3.0, angle, 1 + random.below(3) as u32), true, &mut random);
        let context = format!("seed {seed}: {sizes:?}, {} degrees, {how}", angle.to_degrees());
        let traced = read(file).unwrap_or_else(|error| panic!("{error}: {context}"));
        // A small one that is turned only slightly still fits a lattice.
        if traced.tracing().is_none() && angle.abs() < 5f64.to_radians() {
            drawing.assert_read_as_cells(Ok(traced), &context);
            continue;
        }
        assert_eq!(traced.labels["gate"].len(), 2, "{context}");
        // In a tree there is one route between any two places.
        assert_eq!(traced.graph.passage_count() + 1, traced.graph.place_count(), "{context}");

        let (graph, cells) = (&drawing.maze.graph, drawing.maze.cells().unwrap());
        let ways = |place| graph.degree(place) + usize::from(drawing.gates.contains(&cells.cell(place).unwrap()));
        let with_ways =
            |wanted: std::ops::Range<usize>| graph.places().filter(|&place| wanted.contains(&ways(place))).count();
        let facts = Facts::new(&traced.graph, &budget).unwrap();
        assert_eq!(
            (facts.parts, facts.dead_ends - 2, facts.junctions),
            (1, with_ways(1..2), with_ways(3..5)),
            "{context}"
        );
    }
}

#[test]
fn the_flood_of_a_lattice_finds_a_route_as_short_as_the_plain_search_does() {
    let budget = Budget::default();
    for (seed, mut random) in seeds(300) {
        let drawing = Drawing::random(&mut random, 9);
        let blocks =
            read(Contents::Text(drawing.text(|_| 1, |_, _, is_wall| if is_wall { "#" } else { " " }.into()))).unwrap();
        for graph in [&drawing.maze.graph, &blocks.graph] {
            let [starts, goals] = [0; 2].map(|_| [0; 2].map(|_| random.below(graph.place_count()) as u32));
            let walk = graph.flood(starts.into_iter(), goals.into_iter(), &budget).unwrap().unwrap().unwrap();
            let plain =
                shortest::between(graph, starts, |place| goals.contains(&place), |_| true, &budget).unwrap().unwrap();
            assert_eq!(walk.passages.len(), plain.passages.len(), "seed {seed}");
            assert!(starts.contains(&walk.first) && goals.contains(&walk.places(graph).last().unwrap()), "seed {seed}");
            assert!(
                walk.places(graph)
                    .zip(&walk.passages)
                    .all(|(place, &id)| graph.links(place).any(|link| link.passage == id))
            );
        }
    }
}

//! A position of the library's puzzles, as blocks, cars or boxes.

use super::{Brief, Destination, Drawing, Handles, board, words};
use crate::base::budget::Halt;
use crate::base::point::Point;
use crate::model::maze::positions::Pieces;
use crate::output::play::{Frame, Play};
use crate::output::scene::{Path, Pen, Role, Scene, around, widened};
use crate::runtime::value::Board;

const SQUARE: f64 = 32.0;
const RIM: f64 = 1.3;

const RED_CAR: Role = Role::Own([0xf0, 0x5b, 0x52]);
const OTHER_CARS: [Role; 4] = [
    Role::Own([0xa5, 0xd8, 0xff]),
    Role::Own([0xb2, 0xf2, 0xbb]),
    Role::Own([0xd0, 0xbf, 0xff]),
    Role::Own([0xc5, 0xf6, 0xfa]),
];
const JUST_MOVED: Role = Role::Heat(3);
const BOX_AT_HOME: Role = Role::Own([0x8c, 0xe9, 0x9a]);

fn centre(board: &Board, square: usize) -> Point {
    Point::new((square % board.columns) as f64 + 0.5, (square / board.columns) as f64 + 0.5) * SQUARE
}

fn squares_with(board: &Board, is_it: impl Fn(char) -> bool) -> impl Iterator<Item = usize> {
    (0..board.squares.len()).filter(move |&square| is_it(board.squares[square]))
}

/// The squares with some character as one shape, which stops `margin` short of their outer sides.
fn shape(board: &Board, character: char, margin: f64) -> Path {
    let mut path = Path::default();
    for square in squares_with(board, |own| own == character) {
        let [row, column] = board.cell(square);
        let has =
            |down, right| board.square([row + down, column + right]).is_some_and(|at| board.squares[at] == character);
        for [down, right] in [[0, 0], [0, 1], [1, 0], [1, 1]] {
            if has(down, 0) && has(0, right) && has(down, right) {
                let first = centre(board, square);
                let last = first + Point::new(right as f64, down as f64) * SQUARE;
                path.rectangle(widened([first, last], SQUARE / 2.0 - margin));
            }
        }
    }
    path
}

/// With a rim, and corners of some radius.
fn add_solid(scene: &mut Scene, shape: impl Fn(f64) -> Path, radius: f64, role: Role) {
    scene.stroke(shape(radius), Role::Wall, Pen::round(2.0 * radius));
    scene.stroke(shape(radius), role, Pen::round(2.0 * (radius - RIM)));
    scene.fill(shape(radius), role);
}

/// Faint squares, to count a move by.
fn add_floor(scene: &mut Scene, board: &Board, squares: impl Iterator<Item = usize>) {
    let mut path = Path::default();
    squares.for_each(|square| path.rectangle(around(centre(board, square), Point::both(SQUARE / 2.0))));
    scene.stroke(path, Role::Shade, Pen::square(0.7));
}

fn add_blocks(scene: &mut Scene, frame: &Frame, board: &Board, look: Pieces, brief: Brief) {
    let size = Point::new(board.columns as f64, board.rows as f64) * SQUARE;
    scene.rectangle(widened([Point::default(), size], 4.0), Role::Wall);
    scene.rectangle(widened([Point::default(), size], 1.0), Role::Paper);
    if look == Pieces::Cars {
        add_floor(scene, board, squares_with(board, |_| true));
    }
    scene.fill(shape(board, '#', -1.0), Role::Wall);
    for square in squares_with(board, |own| own == '?') {
        scene.text("?", centre(board, square), &brief.lettering(0.45 * SQUARE), Role::Faint);
    }
    let letters =
        indexmap::IndexSet::<char>::from_iter(board.squares.iter().copied().filter(|&it| !".#?".contains(it)));
    for letter in letters {
        let squares = Vec::from_iter(squares_with(board, |own| own == letter));
        let role = match look {
            Pieces::Cars if letter == 'A' => RED_CAR,
            _ if squares.iter().any(|square| frame.changed.contains(square)) => JUST_MOVED,
            Pieces::Cars => OTHER_CARS[letter as usize % OTHER_CARS.len()],
            _ => Role::DarkWood,
        };
        let (gap, radius) = if look == Pieces::Cars { (2.5, 9.0) } else { (1.0, 4.0) };
        add_solid(scene, |margin| shape(board, letter, gap + margin), radius, role);
        // The middle of a bent block is not on it.
        let [low, high] = Point::bounds(squares.iter().map(|&square| centre(board, square)));
        let span = (high - low) * (1.0 / SQUARE) + Point::both(1.0);
        let is_oblong = span.x * span.y == squares.len() as f64;
        let at = if is_oblong { (low + high) * 0.5 } else { centre(board, squares[0]) };
        scene.text(&letter.to_string(), at, &brief.lettering(0.45 * SQUARE), Role::Words);
        if role == RED_CAR {
            let gate = Point::new(size.x + 2.5, at.y);
            scene.rectangle(around(gate, Point::new(2.5, SQUARE / 2.0 - 1.0)), Role::Paper);
            let mut arrow = Path::default();
            arrow.arrowhead(gate + Point::new(4.0, 0.0), Point::new(1.0, 0.0), 6.0);
            scene.fill(arrow, Role::Goal);
        }
    }
}

/// From where the player stands back to where they stood, by the letters of the move's name.
fn add_walk(scene: &mut Scene, frame: &Frame, last: Point) {
    let mut path = Path::default();
    let mut at = last;
    for letter in frame.name.to_lowercase().chars().rev() {
        let way = |forward, back| f64::from(i8::from(letter == forward) - i8::from(letter == back));
        let before = at - Point::new(way('r', 'l'), way('d', 'u')) * SQUARE;
        path.line(std::mem::replace(&mut at, before), before);
    }
    scene.stroke(path, Role::Repeated, Pen::round(3.0));
    scene.disc(at, 4.0, Role::Repeated);
}

fn add_warehouse(scene: &mut Scene, frame: &Frame, board: &Board) {
    let Some(player) = squares_with(board, |own| "@+".contains(own)).next() else { return };
    let inside = board.flooded(player, |own| own != '#', '~');
    scene.fill(shape(&inside, '~', -1.0), Role::Wood);
    add_floor(scene, board, squares_with(&inside, |own| own == '~'));
    scene.fill(shape(board, '#', 0.0), Role::Wall);
    for goal in squares_with(board, |own| ".+".contains(own)) {
        scene.rimmed_disc(centre(board, goal), 0.42 * SQUARE, Role::Wood, Role::Start);
    }
    add_walk(scene, frame, centre(board, player));
    for square in squares_with(board, |own| "$*".contains(own)) {
        let sides = |margin: f64| around(centre(board, square), Point::both(SQUARE / 2.0 - 2.5 - margin));
        let outline = |margin| {
            let mut path = Path::default();
            path.rectangle(sides(margin));
            path
        };
        add_solid(scene, outline, 3.0, if board.squares[square] == '*' { BOX_AT_HOME } else { JUST_MOVED });
        // A box on its goal has a ring for a cross, which shows in black and white too.
        if board.squares[square] == '*' {
            scene.rimmed_disc(centre(board, square), 0.26 * SQUARE, BOX_AT_HOME, Role::Wall);
        } else {
            let [low, high] = sides(5.0);
            scene.rule(low, high, Role::Wall, Pen::round(RIM));
            scene.rule(Point::new(low.x, high.y), Point::new(high.x, low.y), Role::Wall, Pen::round(RIM));
        }
    }
    scene.rimmed_disc(centre(board, player), 0.3 * SQUARE, Role::Label, Role::Wall);
}

pub(super) fn position(frame: &Frame, board: &Board, look: Pieces, brief: Brief) -> Drawing {
    let mut scene = Scene::default();
    match look {
        Pieces::Boxes => add_warehouse(&mut scene, frame, board),
        _ => add_blocks(&mut scene, frame, board, look, brief),
    }
    let places = squares_with(board, |own| own != '#').map(|square| centre(board, square));
    let handles = (brief.destination == Destination::Stage).then(|| Handles {
        pitch: SQUARE,
        places: places.collect(),
        passages: Vec::new(),
    });
    Drawing { handles, ..Drawing::around(scene, brief) }
}

/// The start, and what is wanted if the start does not show that.
pub(super) fn as_set(play: &Play, brief: Brief) -> Result<Drawing, Halt> {
    let titled = |frame: Frame, caption: &str| Frame { caption: caption.into(), ..frame };
    let both = |start: Frame| match &play.puzzle.wanted {
        Some(goal) => {
            vec![titled(start.clone(), "start"), titled(Frame { board: Some(goal.clone()), ..start }, "goal")]
        }
        None => vec![titled(start, "")],
    };
    board::strip(play.frames().take(1).flat_map(both), brief)
}

/// Each position in turn. On a page many would be too small, so there the moves are listed under the first and last.
pub(super) fn walk(play: &Play, brief: Brief) -> Result<Drawing, Halt> {
    const MOST_ON_A_PAGE: usize = 15;
    let steps = play.walk.passages.len();
    if steps <= MOST_ON_A_PAGE || !matches!(brief.destination, Destination::Page { .. }) {
        return board::strip(play.frames(), brief);
    }
    let last = |frame: Frame| Frame { caption: "finish".into(), name: String::new(), changed: Vec::new(), ..frame };
    let mut drawing = board::strip(play.frames().take(1).chain(play.frames().last().map(last)), brief)?;
    let names = Vec::from_iter(play.positions().skip(1).map(|(name, _)| name.replace(' ', "\u{a0}")));
    let text = names.join(if play.puzzle.pieces == Some(Pieces::Boxes) { " " } else { ", " });
    let width = drawing.extent().x.max(drawing.extent().y);
    let lettering = brief.lettering(width / 30.0);
    drawing.add(words::paragraphs(&text, &lettering, width), width, true);
    drawing.letters = Some(lettering.size);
    Ok(drawing)
}

/// It is large, since a strip makes its pictures small.
pub(super) fn caption(panel: &mut Drawing, text: &str, brief: Brief) {
    let width = panel.extent().x;
    let lettering = brief.lettering(width.max(panel.extent().y) / 11.0);
    panel.add(words::centred(text, &lettering, width), width, false);
    panel.letters = Some(lettering.size);
}

//! A walk in a puzzle, as a person reads it.

use unicode_width::UnicodeWidthStr;

use super::figure::Figure;
use super::picture::Picture;
use super::play::{Frame, Play, Track};
use super::text::{self, columns};
use super::{Ink, Look, harmless};
use crate::runtime::value::Board;

/// Where there is no terminal to fit to.
const PIPED_WIDTH: usize = 100;

/// `draw` shows boards as a strip, in place of the table. The library's are always shown so.
pub(super) fn answer(play: &Play, is_drawn: bool, look: Look) -> String {
    let track = play.track();

    let has_boards = play.has_own_board() || track.is_none() && play.has_boards();
    let body = if is_drawn && has_boards || play.puzzle.pieces.is_some() {
        strip(play.frames().collect(), look)
    } else {
        let picture = match &track {
            Some(Track::OnBoard(board, squares)) => visits(board, squares, look),
            Some(Track::InMaze(walk)) => Figure::of(walk).map_or(String::new(), |figure| in_maze(&figure, look)),
            None => String::new(),
        };
        let (headings, rows) = play.table();
        picture + &columns(&headings, &Vec::from_iter(rows.iter().map(Vec::from_iter)), look) + "\n"
    };
    body + &super::walk::moves(play.walk, play.maze)
}

fn in_maze(figure: &Figure, look: Look) -> String {
    let Some(picture) = Picture::text(figure, look) else { return text::board(figure).unwrap_or_default() };
    let key =
        figure.has_repeats().then(|| format!("{}\n", look.paint("* walked once   . walked more than once", Ink::Dim)));
    picture + &key.unwrap_or_default()
}

fn glyph(square: char) -> String {
    if square.is_control() { "?".into() } else { harmless(&square.to_string()).into_owned() }
}

fn padded(text: &str, width: usize) -> String {
    format!("{}{text}", " ".repeat(width.saturating_sub(text.width())))
}

/// The board with the steps at which the piece stands on each square, in brackets; where those do not fit, with `*`
/// for one visit and `+` for more.
fn visits(board: &Board, squares: &[usize], look: Look) -> String {
    let mut steps = vec![Vec::new(); board.squares.len()];
    squares.iter().enumerate().for_each(|(step, &square)| steps[square].push(step.to_string()));
    let numbered: Vec<String> = steps.iter().map(|steps| format!("[{}]", steps.join(","))).collect();
    let width = 1 + numbered.iter().map(String::len).max().unwrap_or(0);
    let is_numbered = width * board.columns <= look.width.unwrap_or(PIPED_WIDTH);
    let shown = |square: usize| {
        let (text, ink) = match (steps[square].len(), is_numbered) {
            (0, true) => (glyph(board.squares[square]) + " ", Ink::Dim),
            (0, false) => (glyph(board.squares[square]), Ink::Dim),
            (visits, true) => (numbered[square].clone(), if visits == 1 { Ink::Route } else { Ink::Repeated }),
            (1, false) => ("*".into(), Ink::Route),
            (_, false) => ("+".into(), Ink::Repeated),
        };
        look.paint(&padded(&text, if is_numbered { width } else { 1 }), ink).into_owned()
    };
    let line = |row: usize| {
        (0..board.columns).map(|column| shown(row * board.columns + column)).collect::<String>().trim_end().to_owned()
            + "\n"
    };
    (0..board.rows).map(line).collect()
}

fn strip(frames: Vec<Frame>, look: Look) -> String {
    // Each line of each frame, with its width.
    let lines = |frame: &Frame| {
        let plain = |text: &str| {
            let text = harmless(text).replace(['\n', '\t'], " ");
            (look.paint(&text, Ink::Dim).into_owned(), text.width())
        };
        let row = |board: &Board, row: usize| {
            let squares = (row * board.columns..).take(board.columns).map(|square| {
                let text = if frame.pieces.contains(&square) { "@".into() } else { glyph(board.squares[square]) };
                (
                    look.paint(&text, if frame.changed.contains(&square) { Ink::Route } else { Ink::Plain })
                        .into_owned(),
                    text.width(),
                )
            });
            squares.fold((String::new(), 0), |(line, width), (more, wider)| (line + &more, width + wider))
        };
        let rows = frame.board.iter().flat_map(|board| (0..board.rows).map(move |index| row(board, index)));
        [plain(&frame.caption)]
            .into_iter()
            .chain(rows)
            .chain(frame.notes.iter().map(|note| plain(note)))
            .collect::<Vec<_>>()
    };
    let frames: Vec<Vec<(String, usize)>> = frames.iter().map(lines).collect();
    let width = 3 + frames.iter().flatten().map(|(_, width)| *width).max().unwrap_or(0);
    let mut text = String::new();
    for band in frames.chunks((look.width.unwrap_or(PIPED_WIDTH) / width).max(1)) {
        for index in 0..=band.iter().map(Vec::len).max().unwrap_or(0) {
            let part = |frame: &Vec<(String, usize)>| {
                frame.get(index).map_or(" ".repeat(width), |(line, own)| format!("{line}{}", " ".repeat(width - own)))
            };
            text += band.iter().map(part).collect::<String>().trim_end();
            text.push('\n');
        }
    }
    text
}

//! A move of Sokoban is a push, with the walk that leads up to it. Someone who plays takes that walk step by step.

use std::sync::Arc;

use super::protocol::Stride;
use crate::base::point::Point;
use crate::model::maze::positions::Pieces;
use crate::output::play::Frame;
use crate::runtime::value::Board;

const WAYS: [([i64; 2], &str); 4] = [([-1, 0], "up"), ([0, 1], "right"), ([1, 0], "down"), ([0, -1], "left")];

pub(super) struct Warehouse {
    pub board: Arc<Board>,
    player: usize,
}

impl Warehouse {
    /// The player stands on the square `walked_to`, if there is a way to it.
    pub fn of(frame: &Frame, walked_to: Option<usize>) -> Option<Warehouse> {
        let mut board = Board::clone(frame.board.as_ref().filter(|_| frame.look == Some(Pieces::Boxes))?);
        let before = board.squares.iter().position(|&square| "@+".contains(square))?;
        let reached = board.flooded(before, is_free, '~');
        let player = walked_to.filter(|&square| reached.squares.get(square) == Some(&'~')).unwrap_or(before);
        board.squares[before] = if board.squares[before] == '+' { '.' } else { ' ' };
        board.squares[player] = if board.squares[player] == '.' { '+' } else { '@' };
        Some(Warehouse { board: Arc::new(board), player })
    }

    fn beside(&self, square: usize, [down, right]: [i64; 2]) -> Option<usize> {
        let [row, column] = self.board.cell(square);
        self.board.square([row + down, column + right])
    }

    pub fn strides(&self) -> Vec<Stride> {
        let stride = |(way, _)| {
            let square = self.beside(self.player, way).filter(|&square| is_free(self.board.squares[square]))?;
            Some(Stride { square, heading: heading(way).into() })
        };
        WAYS.into_iter().filter_map(stride).collect()
    }

    /// The name of a box's move between two squares, and its heading if the player stands ready to make it.
    pub fn push(&self, from: usize, to: usize) -> Option<(String, Option<Point>)> {
        let (way, word) = WAYS.into_iter().find(|&(way, _)| self.beside(from, way) == Some(to))?;
        let [row, column] = self.board.cell(from);
        let is_ready = self.beside(self.player, way) == Some(from);
        Some((format!("({row}, {column}) {word}"), is_ready.then(|| heading(way))))
    }
}

fn is_free(square: char) -> bool {
    " .".contains(square)
}

fn heading([down, right]: [i64; 2]) -> Point {
    Point::new(right as f64, down as f64)
}

//! The binary `.maz` of micromouse: a byte for each cell, column by column from the bottom left.

use super::bad_file;
use crate::base::diagnostic::Diagnostic;

const NORTH: u8 = 1;
const EAST: u8 = 2;
const SOUTH: u8 = 4;
const WEST: u8 = 8;

/// The maze as a picture with posts, if the bytes are one. The mouse starts at the bottom left, and makes for the
/// middle.
pub(super) fn picture(name: &str, bytes: &[u8]) -> Result<Option<String>, Diagnostic> {
    let Some(side) = [16, 32].into_iter().find(|side| side * side == bytes.len()) else { return Ok(None) };
    let has = |x: usize, y: usize, wall: u8| bytes[x * side + y] & wall != 0;
    let is_walled = (0..side)
        .all(|at| has(0, at, WEST) && has(at, 0, SOUTH) && has(side - 1, at, EAST) && has(at, side - 1, NORTH));
    // Some programs keep marks of their own in the high bits.
    let is_binary = bytes.iter().all(|&byte| byte < 16) && !bytes.iter().all(u8::is_ascii_whitespace);
    if !(is_walled && (is_binary || name.to_lowercase().ends_with(".maz") && bytes.iter().any(|&byte| byte & 15 < 3))) {
        return Ok(None);
    }
    let mut text = String::new();
    for y in (0..side).rev() {
        for x in 0..side {
            if x > 0 && has(x, y, WEST) != has(x - 1, y, EAST) || y > 0 && has(x, y, SOUTH) != has(x, y - 1, NORTH) {
                let message =
                    format!("in `{name}`, the cell ({}, {}) and its neighbour disagree about a wall", side - y, x + 1);
                return Err(bad_file(message, "mend it in a maze editor"));
            }
            text += if has(x, y, NORTH) { "+-" } else { "+ " };
        }
        text += "+\n";
        for x in 0..side {
            let is_goal = [x, y].iter().all(|&at| at == side / 2 || at + 1 == side / 2);
            text.push(if has(x, y, WEST) { '|' } else { ' ' });
            text.push(if x + y == 0 {
                'S'
            } else if is_goal && side == 16 {
                'G'
            } else {
                ' '
            });
        }
        text += "|\n";
    }
    Ok(Some(text + &"+-".repeat(side) + "+\n"))
}

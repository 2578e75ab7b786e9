//! The searches of `search.py`, written by hand: by_hand KIND POSITION. Each prints its number of moves.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hash, Hasher};

#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.write_u64(u64::from_le_bytes(word));
        }
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

type Mixed = BuildHasherDefault<Mixer>;

/// `estimate` is 0 at the goals. Positions that are alike must be equal.
fn a_star<P: Clone + Eq + Hash>(
    start: P,
    estimate: impl Fn(&P) -> usize,
    is_goal: impl Fn(&P) -> bool,
    moves: impl Fn(&P, &mut Vec<P>),
) -> Option<usize> {
    let mut best = HashMap::<P, usize, Mixed>::from_iter([(start.clone(), 0)]);
    let mut level = estimate(&start);
    let mut waiting = vec![Vec::new(); level + 1];
    waiting[level].push((start, 0));
    let mut onward = Vec::new();
    loop {
        let Some((position, so_far)) = waiting.get_mut(level)?.pop() else {
            level += 1;
            continue;
        };
        if is_goal(&position) {
            return Some(so_far);
        }
        if best[&position] == so_far {
            moves(&position, &mut onward);
        }
        for next in onward.drain(..) {
            let known = best.entry(next.clone()).or_insert(usize::MAX);
            if so_far + 1 < *known {
                *known = so_far + 1;
                let own = so_far + 1 + estimate(&next);
                waiting.resize(waiting.len().max(own + 1), Vec::new());
                waiting[own].push((next, so_far + 1));
            }
        }
    }
}

/// Four bits for each square: 15 for the gap.
fn fifteen(tray: &str) -> Option<usize> {
    let tiles = tray.bytes().filter(|&tile| tile != b'/').map(|tile| if tile == b'.' { 15 } else { tile - b'A' });
    let start = tiles.rev().fold(0u64, |packed, tile| packed << 4 | u64::from(tile));
    // By the number of a line and its four tiles: how far along it they are from home, and twice those in the way.
    let cost = |line: usize, tiles: usize| {
        let (mut total, mut rising) = (0, Vec::<[usize; 2]>::new());
        for (at, tile) in (0..4).map(|at| (at, tiles >> (4 * at) & 15)).filter(|&(_, tile)| tile != 15) {
            let (across, along) = if line < 4 { (tile / 4, tile % 4) } else { (tile % 4, tile / 4) };
            total += along.abs_diff(at);
            if across == line % 4 {
                let run = rising.iter().filter(|earlier| earlier[0] < along).map(|earlier| earlier[1]).max();
                rising.push([along, 1 + run.unwrap_or(0)]);
            }
        }
        (total + 2 * (rising.len() - rising.iter().map(|own| own[1]).max().unwrap_or(0))) as u8
    };
    let costs = Vec::from_iter((0..8 << 16).map(|index| cost(index >> 16, index & 0xffff)));
    let estimate = |&tray: &u64| {
        let column = |at: usize| (0..4).map(|row| (tray >> (16 * row + 4 * at) & 15) << (4 * row)).sum::<u64>();
        let lines = (0..4).map(|at| tray >> (16 * at) & 0xffff).chain((0..4).map(column));
        lines.enumerate().map(|(line, tiles)| usize::from(costs[line << 16 | tiles as usize])).sum()
    };
    let moves = |&tray: &u64, onward: &mut Vec<u64>| {
        let gap = (0..16usize).find(|square| tray >> (4 * square) & 15 == 15).unwrap_or(0);
        let beside = [(gap >= 4, -4), (gap % 4 < 3, 1), (gap < 12, 4), (gap % 4 > 0, -1)];
        for square in beside.into_iter().filter(|way| way.0).map(|way| gap.wrapping_add_signed(way.1)) {
            let change = 15 ^ (tray >> (4 * square) & 15);
            onward.push(tray ^ change << (4 * square) ^ change << (4 * gap));
        }
    };
    a_star(start, estimate, |&tray| tray == 0xfedc_ba98_7654_3210, moves)
}

/// The boxes in order, and last the first square that the player can reach. The level has a wall all round.
fn sokoban(level: &str) -> Option<usize> {
    let width = level.lines().map(str::len).max()?;
    let signs = Vec::from_iter(level.lines().flat_map(|row| format!("{row:width$}").into_bytes()));
    let squares = |wanted: &[u8]| Vec::from_iter((0..signs.len()).filter(|&square| wanted.contains(&signs[square])));
    let ways = [-(width as isize), 1, width as isize, -1];
    let is_floor = |square: usize| signs.get(square).is_some_and(|&sign| sign != b'#');
    let (mut far, mut pulled) = (vec![None; signs.len()], squares(b".*+"));
    pulled.iter().for_each(|&goal| far[goal] = Some(0));
    for done in 0.. {
        let Some(&square) = pulled.get(done) else { break };
        for [from, behind] in ways.map(|way| [way, 2 * way].map(|back| square.wrapping_add_signed(back))) {
            if is_floor(from) && is_floor(behind) && far[from].is_none() {
                far[from] = far[square].map(|pushes: usize| pushes + 1);
                pulled.push(from);
            }
        }
    }
    let flooded = |boxes: &[u16], player: usize| {
        let mut room = signs.clone();
        boxes.iter().for_each(|&square| room[usize::from(square)] = b'#');
        let (mut pending, mut first) = (vec![player], player);
        while let Some(square) = pending.pop() {
            first = first.min(square);
            for next in ways.map(|way| square.wrapping_add_signed(way)) {
                if !b"#~".contains(&room[next]) {
                    room[next] = b'~';
                    pending.push(next);
                }
            }
        }
        room[player] = b'~';
        (room, first)
    };
    let position = |mut boxes: Vec<u16>, player: usize| {
        boxes.sort_unstable();
        let first = flooded(&boxes, player).1;
        (boxes, first)
    };
    let estimate = |(boxes, _): &(Vec<u16>, usize)| boxes.iter().filter_map(|&square| far[usize::from(square)]).sum();
    let moves = |(boxes, player): &(Vec<u16>, usize), onward: &mut Vec<_>| {
        let room = flooded(boxes, *player).0;
        for (index, square) in boxes.iter().map(|&square| usize::from(square)).enumerate() {
            for [behind, ahead] in ways.map(|way| [-way, way].map(|step| square.wrapping_add_signed(step))) {
                if room[behind] == b'~' && room[ahead] != b'#' && far[ahead].is_some() {
                    let mut pushed = boxes.clone();
                    pushed[index] = ahead as u16;
                    onward.push(position(pushed, square));
                }
            }
        }
    };
    let start = position(squares(b"$*").into_iter().map(|square| square as u16).collect(), squares(b"@+")[0]);
    a_star(start, estimate, |position| estimate(position) == 0, moves)
}

/// Each block is a set of bits, five to a row with the last kept empty. The first block is the large one.
fn klotski(tray: &str) -> Option<usize> {
    const FLOOR: u32 = 0b01111_01111_01111_01111_01111;
    const HOME: u32 = 0b00110_00110 << 15;
    let block = |letter: u8| tray.bytes().rev().fold(0u32, |bits, own| bits << 1 | u32::from(own == letter));
    let mut start = b"BACDEFGHIJ".map(block);
    start[1..].sort_unstable();
    let estimate = |blocks: &[u32; 10]| {
        let corner = blocks[0].trailing_zeros() as usize;
        (corner / 5).abs_diff(3) + (corner % 5).abs_diff(1)
    };
    let moves = |blocks: &[u32; 10], onward: &mut Vec<_>| {
        let free = blocks.iter().fold(FLOOR, |free, block| free & !block);
        for (index, &block) in blocks.iter().enumerate() {
            for moved in [5, 1, 27, 31].map(|bits| block.rotate_left(bits)) {
                if moved & !(free | block) == 0 {
                    let mut next = *blocks;
                    next[index] = moved;
                    next[1..].sort_unstable();
                    onward.push(next);
                }
            }
        }
    };
    a_star(start, estimate, |blocks| blocks[0] == HOME, moves)
}

/// The lines are the stickers, those of the goal, and for each twist where each sticker comes from.
fn cube(text: &str) -> Option<usize> {
    let mut lines = text.lines();
    let ends: [[u8; 24]; 2] = [lines.next()?, lines.next()?].map(|end| std::array::from_fn(|at| end.as_bytes()[at]));
    let twists = Vec::from_iter(lines.map(|line| Vec::from_iter(line.split(' ').flat_map(str::parse::<usize>))));
    let mut seen = ends.map(|end| HashSet::<_, Mixed>::from_iter([end]));
    let mut layers = ends.map(|end| vec![end]);
    for moves in 1.. {
        let side = moves % 2;
        for stickers in std::mem::take(&mut layers[side]) {
            for next in twists.iter().map(|twist| std::array::from_fn(|at| stickers[twist[at] - 1])) {
                if seen[1 - side].contains(&next) {
                    return Some(moves);
                }
                layers[side].extend(seen[side].insert(next).then_some(next));
            }
        }
    }
    None
}

/// Eight bits to a row, with the last kept empty.
fn pegs(board: &str) -> Option<usize> {
    fn can_finish(pegs: u64, holes: u64, failed: &mut HashSet<u64, Mixed>) -> bool {
        let jumps = (0..56).filter(|peg| pegs >> peg & 1 == 1).flat_map(|peg| [56, 1, 8, 63].map(|way| (peg, way)));
        pegs == 1 << 27
            || failed.insert(pegs)
                && jumps.into_iter().any(|(peg, way)| {
                    let [from, over, to] = [0, way, 2 * way].map(|bits| (1u64 << peg).rotate_left(bits));
                    pegs & over != 0 && holes & !pegs & to != 0 && can_finish(pegs ^ from ^ over ^ to, holes, failed)
                })
    }
    let bits = |wanted: &[u8]| board.bytes().rev().fold(0, |bits, own| bits << 1 | u64::from(wanted.contains(&own)));
    can_finish(bits(b"o"), bits(b"o."), &mut HashSet::default()).then(|| bits(b"o").count_ones() as usize - 1)
}

fn main() {
    let moves = match &Vec::from_iter(std::env::args())[1..] {
        [kind, position] if kind == "fifteen" => fifteen(position),
        [kind, position] if kind == "sokoban" => sokoban(position),
        [kind, position] if kind == "klotski" => klotski(position),
        [kind, position] if kind == "cube" => cube(position),
        [kind, position] if kind == "pegs" => pegs(position),
        _ => panic!("usage: by_hand KIND POSITION"),
    };
    println!("{}", moves.expect("it can be solved"));
}

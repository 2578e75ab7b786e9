//! What the rules give at a position: its moves, and whether it is a goal.

use std::ops::Range;

use compact_str::{CompactString, ToCompactString};

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::number::Length;
use crate::model::maze::PlaceId;
use crate::model::maze::positions::hash_of;
use crate::runtime::code::{Move, Target};
use crate::runtime::functions::Arguments;
use crate::runtime::value::{Unpacker, Value};
use crate::runtime::{Outcome, Placed};

#[derive(Clone, Copy)]
pub(super) struct Made {
    pub from: PlaceId,
    /// Of the position that it leads to, and where that ends among the bytes.
    pub hash: u32,
    pub end: usize,
    pub length: Length,
}

/// The moves from some positions, and which of those are goals.
#[derive(Default)]
pub(super) struct Moves {
    made: Vec<Made>,
    bytes: Vec<u8>,
    /// Only as long as the last move with a name needs.
    names: Vec<CompactString>,
    pub goals: Vec<PlaceId>,
}

impl Moves {
    /// Each with the position that it leads to, and its name.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Made, &[u8], &str)> {
        let mut start = 0;
        self.made.iter().enumerate().map(move |(index, &made)| {
            let position = &self.bytes[std::mem::replace(&mut start, made.end)..made.end];
            (made, position, self.names.get(index).map_or("", CompactString::as_str))
        })
    }

    pub fn len(&self) -> usize {
        self.made.len()
    }

    pub fn clear(&mut self) {
        self.made.clear();
        self.bytes.clear();
        self.names.clear();
        self.goals.clear();
    }
}

/// The position whose rules are being run, and what they have given there and at some before it.
pub(in crate::runtime) struct Expansion {
    place: PlaceId,
    position: Vec<u8>,
    /// Where each variable lies in `position`.
    ranges: Vec<Range<usize>>,
    pub(super) moves: Moves,
    /// Whether a rehearsal has skipped a rule.
    pub is_unknown: bool,
}

impl Expansion {
    pub(super) fn new(variables: usize) -> Expansion {
        Expansion {
            place: 0,
            position: Vec::new(),
            ranges: vec![0..0; variables],
            moves: Moves::default(),
            is_unknown: false,
        }
    }

    /// Sets the variables, which still have their values from the position before.
    #[inline]
    pub(super) fn begin(&mut self, place: PlaceId, position: &[u8], variables: &mut [Value]) {
        let mut rest = Unpacker(position);
        for (variable, range) in variables.iter_mut().zip(&mut self.ranges) {
            let start = position.len() - rest.0.len();
            // No value's bytes begin with those of another.
            match (range.len() > 3).then(|| rest.0.strip_prefix(&self.position[range.clone()])).flatten() {
                Some(after) => rest.0 = after,
                None => rest.read_into(variable),
            }
            *range = start..position.len() - rest.0.len();
        }
        self.place = place;
        position.clone_into(&mut self.position);
    }

    pub fn position_size(&self) -> usize {
        self.position.len()
    }

    pub fn mark_goal(&mut self) {
        if self.moves.goals.last() != Some(&self.place) {
            self.moves.goals.push(self.place);
        }
    }

    /// Gives the size of the new position.
    #[inline]
    pub fn add_move(&mut self, line: &Move, given: &Arguments, variables: &[Value]) -> Outcome<usize> {
        let length = match line.length {
            Some(length) => given.read(length, |length| Length::of_passage(length.as_number()?))?,
            None => Length::ONE,
        };
        let Moves { made, bytes, names, .. } = &mut self.moves;
        let start = made.last().map_or(0, |last| last.end);
        bytes.truncate(start);
        let mut copied = 0;
        for targets in line.targets.chunk_by(|a, b| a.variable == b.variable) {
            let variable = targets[0].variable;
            let range = &self.ranges[variable];
            if copied < range.start {
                bytes.extend_from_slice(&self.position[copied..range.start]);
            }
            pack_changed(&variables[variable], &self.position[range.clone()], targets, given, bytes)?;
            copied = range.end;
        }
        if copied < self.position.len() {
            bytes.extend_from_slice(&self.position[copied..]);
        }
        let position = &bytes[start..];
        if *position != self.position {
            if let Some(name) = line.name.map(|name| given.value(name)) {
                names.resize(made.len(), CompactString::default());
                names.push(if let Value::Text(text) = name { (&**text).into() } else { name.to_compact_string() });
            }
            made.push(Made { from: self.place, hash: hash_of(position), end: bytes.len(), length });
        }
        Ok(position.len())
    }
}

/// Adds to `bytes` what some targets make of a variable, which is `old` and is `packed` so.
#[inline(always)]
fn pack_changed(old: &Value, packed: &[u8], targets: &[Target], given: &Arguments, bytes: &mut Vec<u8>) -> Outcome<()> {
    let first = &targets[0];
    if targets.len() > 1 {
        check_apart(targets, given)?;
    }
    if first.indexes.is_empty() {
        let new = given.value(first.value);
        if std::mem::discriminant(old) != std::mem::discriminant(new) {
            check_type(old, new).at(first.span)?;
        }
        return new.pack(bytes).at(first.span);
    }
    let start = bytes.len();
    bytes.extend_from_slice(packed);
    let mut is_patched = |target: &Target| {
        let index = given.value(target.indexes.start);
        target.indexes.len() == 1 && old.patch(&mut bytes[start..], index, given.value(target.value)).is_some()
    };
    if targets.iter().all(&mut is_patched) {
        return Ok(());
    }
    bytes.truncate(start);
    changed(old, targets, given)?.pack(bytes).at(first.span)
}

fn changed(old: &Value, targets: &[Target], given: &Arguments) -> Outcome<Value> {
    let mut new = old.clone();
    for target in targets {
        let path =
            smallvec::SmallVec::<[Value; 2]>::from_iter(target.indexes.clone().map(|index| given.value(index).copy()));
        new.swap_part(&path, &mut given.value(target.value).copy()).at(target.span)?;
    }
    Ok(new)
}

fn check_apart(targets: &[Target], given: &Arguments) -> Outcome<()> {
    let is_same = |(a, b)| matches!(given.value(a).equals(given.value(b)), Ok(true));
    for (index, target) in targets.iter().enumerate() {
        if targets[..index].iter().any(|earlier| earlier.indexes.clone().zip(target.indexes.clone()).all(is_same)) {
            let help = "all its changes are made at once; leave the move out with `if` where two would meet";
            let error = Diagnostic::new(Code::BadValue, "this move assigns the same thing twice");
            return Err(error.with_help(help)).at(target.span);
        }
    }
    Ok(())
}

fn check_type(old: &Value, new: &Value) -> Result<(), Diagnostic> {
    if old.type_name() == new.type_name() {
        return Ok(());
    }
    let message = format!("this variable is a {}, and a move cannot make it {}", old.type_name(), new.described());
    let help = "a variable keeps its type; the name of a place is text, and `cell(m, place)` is its tuple";
    Err(Diagnostic::new(Code::WrongType, message).with_help(help))
}

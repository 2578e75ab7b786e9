//! What the rules give at a position: its moves, and whether it is a goal.

use std::ops::Range;
use std::sync::OnceLock;

use compact_str::ToCompactString;
use smallvec::SmallVec;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::number::Length;
use crate::engine::positions::Moves;
use crate::model::maze::PlaceId;
use crate::model::maze::positions::{are_same, hash_of};
use crate::runtime::code::{Move, Operands, Target};
use crate::runtime::functions::Arguments;
use crate::runtime::value::{Unpacker, Value};
use crate::runtime::{Outcome, Placed};

/// The position whose rules are being run, and what they have given there and at some before it.
pub(in crate::runtime) struct Expansion {
    place: PlaceId,
    position: Vec<u8>,
    hash: u32,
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
            hash: 0,
            ranges: vec![0..0; variables],
            moves: Moves::default(),
            is_unknown: false,
        }
    }

    /// Sets the variables, which still have their values from the position before.
    #[inline(always)]
    pub(super) fn begin(&mut self, place: PlaceId, position: &[u8], variables: &mut [Value]) {
        let mut rest = Unpacker(position);
        for (variable, range) in variables.iter_mut().zip(&mut self.ranges) {
            let start = position.len() - rest.0.len();
            // No value's bytes begin with those of another.
            if range.len() > 3
                && rest.0.get(..range.len()).is_some_and(|new| are_same(new, &self.position[range.clone()]))
            {
                rest.0 = &rest.0[range.len()..];
            } else {
                rest.read_into(variable);
            }
            *range = start..position.len() - rest.0.len();
        }
        self.place = place;
        self.hash = hash_of(position);
        self.position.clear();
        self.position.extend_from_slice(position);
    }

    #[inline]
    pub fn position(&self) -> &[u8] {
        &self.position
    }

    pub fn mark_goal(&mut self) {
        if self.moves.goals.last() != Some(&self.place) {
            self.moves.goals.push(self.place);
        }
    }

    /// As [`Expansion::add_move`], for a move that only changes some bytes into others. With `None` it has done
    /// nothing.
    #[inline(never)]
    pub fn add_move_at_hand(&mut self, line: &Move, registers: &[Value], constants: &[OnceLock<Value>]) -> Option<()> {
        // The meter must hear of it if a long position is copied.
        const LONGEST: usize = 256;
        if self.position.len() > LONGEST {
            return None;
        }
        let operands = Operands { registers, constants };
        let value = |input: usize| operands.get(line.inputs[input].operand);
        let length = match line.length {
            Some(length) => Length::ONE.times(u32::try_from(value(length).as_small()?).ok()?.into()),
            None => Length::ONE,
        };
        let name = match line.name.map(value) {
            Some(Value::Text(name)) => name.as_bytes(),
            Some(_) => return None,
            None => &[],
        };
        let bytes = self.moves.begin_next();
        let start = bytes.len();
        bytes.extend_from_slice(&self.position);
        let position = &mut bytes[start..];
        let mut last_variable = usize::MAX;
        // A bit for each part of that variable that has been changed, so that none is changed twice.
        let mut changed = 0u64;
        for target in &line.targets {
            let Range { start, end } = self.ranges[target.variable];
            match target.indexes.len() {
                0 if target.variable != last_variable => {
                    value(target.value).pack_over(&mut position[start..end])?;
                    changed = u64::MAX;
                }
                1 => {
                    let old = &registers[target.variable];
                    let (offset, byte) = old.patch(end - start, value(target.indexes.start), value(target.value))?;
                    let bit = 1 << (offset % 64);
                    changed = match target.variable == last_variable {
                        true if changed & bit != 0 => return None,
                        true => changed | bit,
                        false => bit,
                    };
                    position[start + offset] = byte;
                }
                _ => return None,
            }
            last_variable = target.variable;
        }
        self.finish_move(name, length);
        Some(())
    }

    /// Gives the size of the new position.
    pub fn add_move(&mut self, line: &Move, given: &Arguments, variables: &[Value]) -> Outcome<usize> {
        let length = match line.length {
            Some(length) => given.read(length, |length| Length::of_passage(length.as_number()?))?,
            None => Length::ONE,
        };
        let bytes = self.moves.begin_next();
        let mut copied = 0;
        for targets in line.targets.chunk_by(|a, b| a.variable == b.variable) {
            let variable = targets[0].variable;
            let range = &self.ranges[variable];
            if copied < range.start {
                bytes.extend_from_slice(&self.position[copied..range.start]);
            }
            pack_changed(&variables[variable], targets, given, bytes)?;
            copied = range.end;
        }
        if copied < self.position.len() {
            bytes.extend_from_slice(&self.position[copied..]);
        }
        let size = self.moves.next_position().len();
        match line.name.map(|name| given.value(name)) {
            Some(Value::Text(name)) => self.finish_move(name.as_bytes(), length),
            Some(other) => self.finish_move(other.to_compact_string().as_bytes(), length),
            None => self.finish_move(&[], length),
        }
        Ok(size)
    }

    /// A move that changes nothing is left out.
    #[inline(always)]
    fn finish_move(&mut self, name: &[u8], length: Length) {
        let position = self.moves.next_position();
        let hash = hash_of(position);
        if hash != self.hash || position != self.position {
            self.moves.finish_next(self.place, hash, length, name);
        }
    }
}

/// Adds to `bytes` what some targets make of a variable.
fn pack_changed(old: &Value, targets: &[Target], given: &Arguments, bytes: &mut Vec<u8>) -> Outcome<()> {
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
    let mut new = old.clone();
    for target in targets {
        let path = SmallVec::<[Value; 2]>::from_iter(target.indexes.clone().map(|index| given.value(index).copy()));
        new.swap_part(&path, &mut given.value(target.value).copy()).at(target.span)?;
    }
    new.pack(bytes).at(first.span)
}

fn check_apart(targets: &[Target], given: &Arguments) -> Outcome<()> {
    for (number, target) in targets.iter().enumerate() {
        'earlier: for earlier in &targets[..number] {
            for (one, other) in earlier.indexes.clone().zip(target.indexes.clone()) {
                if !matches!(given.value(one).equals(given.value(other)), Ok(true)) {
                    continue 'earlier;
                }
            }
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

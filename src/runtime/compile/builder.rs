//! A routine as it is being written: its instructions, registers, constants and labels.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::source::Span;
use crate::runtime::code::{Address, Constant, Heading, Instruction, Operand, Origin, Purpose, Register, Routine};
use crate::runtime::resolve::SymbolId;
use crate::runtime::value::Value;
use crate::syntax::ast::Comparison;

/// Stands for an address until the routine is finished.
pub(super) type Label = Address;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Slot {
    Value(SymbolId),
    Rank(SymbolId),
}

/// Where `continue` and `break` go.
#[derive(Clone, Copy)]
pub(super) struct Exits {
    pub next: Label,
    pub end: Label,
}

pub(super) struct Builder {
    pub routine: Routine,
    labels: Vec<Address>,
    /// Registers are taken and given back as from a stack.
    pub first_free: Register,
    pub slots: FxHashMap<Slot, Operand>,
    /// The numbers of the registers of variables that are given more than one value.
    pub reassigned: FxHashSet<u32>,
    /// The function that is being compiled.
    pub itself: Option<SymbolId>,
    /// Those that the next instruction is inside, innermost last.
    pub loops: Vec<Exits>,
    /// Whether the next instruction may run many times, so that what is constant is worth keeping.
    pub is_repeated: bool,
}

impl Builder {
    pub fn new(heading: Heading) -> Builder {
        Builder {
            is_repeated: matches!(heading.purpose, Purpose::Function | Purpose::Rules),
            routine: Routine {
                heading,
                code: Vec::new(),
                origins: Vec::new(),
                registers: 0,
                constants: Vec::new(),
                is_pure: true,
            },
            labels: Vec::new(),
            first_free: Register(0),
            slots: FxHashMap::default(),
            reassigned: FxHashSet::default(),
            itself: None,
            loops: Vec::new(),
        }
    }

    pub fn register(&mut self) -> Register {
        let register = self.first_free;
        self.first_free = register.next();
        self.routine.registers = self.routine.registers.max(self.first_free.index());
        register
    }

    pub fn constant(&mut self, constant: Constant) -> Operand {
        self.routine.constants.push(constant);
        Operand::constant(self.routine.constants.len() - 1)
    }

    pub fn known(&mut self, value: Value) -> Operand {
        self.constant(Constant::Known(value))
    }

    pub fn known_small(&self, operand: Operand) -> Option<i16> {
        match self.routine.constants.get(operand.constant_index())? {
            Constant::Known(value) => value.as_small()?.try_into().ok(),
            _ => None,
        }
    }

    pub fn jump_if_compared(
        &self,
        comparison: Comparison,
        sides: [Operand; 2],
        is: bool,
        target: Label,
    ) -> Instruction {
        let [left, right] = sides;
        Instruction::JumpIfCompared { comparison, left, right, known: self.known_small(right), is, target }
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(0);
        self.labels.len() as Label - 1
    }

    /// Makes a label stand for the next instruction.
    pub fn place(&mut self, label: Label) {
        self.labels[label as usize] = self.routine.code.len() as Address;
    }

    pub fn emit(&mut self, instruction: Instruction, span: Span) {
        self.emit_with_sides(instruction, span, [span; 2]);
    }

    /// The registers that are free by now may be emptied once the instruction has read them.
    pub fn emit_with_sides(&mut self, instruction: Instruction, span: Span, sides: [Span; 2]) {
        self.routine.code.push(instruction);
        self.routine.origins.push(Origin { span, sides, first_dead: self.first_free });
    }

    pub fn finish(mut self) -> Routine {
        for target in self.routine.code.iter_mut().filter_map(Instruction::target_mut) {
            *target = self.labels[*target as usize];
        }
        self.routine
    }
}

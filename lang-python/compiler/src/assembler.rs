//! Collects the instructions of one function. It hands out registers like a stack, resolves labels, drops what cannot
//! be reached, and follows which variables are certainly assigned at the current instruction.

use stelp_python_front::ast::Span;

use crate::{Handler, Handling, Instr, MAX_REGISTERS, Reg, Target, Unit};

/// A set of registers. It can hold only the first 128, which keeps every operation constant in time; variables
/// beyond those are simply checked at each use.
#[derive(Clone, Copy, Default)]
pub(crate) struct Registers(u128);

impl Registers {
    fn bit(register: Reg) -> u128 {
        1u128.checked_shl(register.into()).unwrap_or(0)
    }

    pub fn contains(self, register: Reg) -> bool {
        self.0 & Self::bit(register) != 0
    }

    pub fn insert(&mut self, register: Reg) {
        self.0 |= Self::bit(register);
    }

    pub fn remove(&mut self, register: Reg) {
        self.0 &= !Self::bit(register);
    }

    pub fn union(self, other: Registers) -> Registers {
        Registers(self.0 | other.0)
    }
}

/// The variables that are assigned on every path to a point; `None` if no path leads there.
pub(crate) type Flow = Option<Registers>;

fn merge(a: Flow, b: Flow) -> Flow {
    match (a, b) {
        (Some(a), Some(b)) => Some(Registers(a.0 & b.0)),
        _ => a.or(b),
    }
}

/// Stands in an instruction's `target` until [`Assembler::finish`].
pub(crate) type Label = Target;

/// An offset into the function's own instructions.
pub(crate) type Position = u32;

#[derive(Clone, Copy)]
struct Entry {
    instr: Instr,
    live: Reg,
    span: Span,
}

#[derive(Default)]
pub(crate) struct Assembler {
    entries: Vec<Entry>,
    labels: Vec<(Position, Flow)>,
    handlers: Vec<Handler>,
    handling: Vec<Handling>,
    /// The source of the instructions that are emitted next.
    pub span: Span,
    pub flow: Flow,
    /// The variables that some statement of the function unbinds.
    pub deletable: Registers,
    /// The first free register. Lowering it frees those above.
    pub top: Reg,
    pub peak: Reg,
}

/// Where [`Assembler::finish`] put a function.
pub(crate) struct Placement {
    pub entry: Target,
    pub length: u32,
    pub handlers: Vec<Handler>,
    pub handling: Vec<Handling>,
}

impl Assembler {
    pub fn new(span: Span) -> Self {
        Assembler { entries: Vec::with_capacity(16), span, flow: Some(Registers::default()), ..Assembler::default() }
    }

    /// Takes the next free register. Past the limit it repeats the last, and `peak` tells.
    pub fn push(&mut self) -> Reg {
        let register = self.top.min(MAX_REGISTERS);
        self.top = register + 1;
        self.peak = self.peak.max(self.top);
        register
    }

    /// Takes `count` consecutive registers, and gives the first.
    pub fn reserve(&mut self, count: usize) -> Reg {
        let first = self.top;
        for _ in 0..count {
            self.push();
        }
        first
    }

    pub fn emit(&mut self, mut instr: Instr) {
        if self.flow.is_none() {
            return;
        }
        if let Some(&mut label) = instr.target_mut() {
            let incoming = &mut self.labels[label as usize].1;
            *incoming = merge(*incoming, self.flow);
        }
        self.entries.push(Entry { instr, live: self.top, span: self.span });
        if !instr.falls_through() {
            self.flow = None;
        }
    }

    pub fn copy(&mut self, dst: Reg, src: Reg) {
        if dst != src {
            self.emit(Instr::Move { dst, src });
        }
    }

    pub fn jump(&mut self, target: Label) {
        self.emit(Instr::Jump { target });
    }

    pub fn jump_back(&mut self, target: Label) {
        self.emit(Instr::Loop { cost: 0, target });
    }

    pub fn position(&self) -> Position {
        self.entries.len() as Position
    }

    pub fn label(&mut self) -> Label {
        self.labels.push((0, None));
        self.labels.len() as Label - 1
    }

    pub fn bind(&mut self, label: Label) {
        let position = self.position();
        let slot = &mut self.labels[label as usize];
        slot.0 = position;
        self.flow = merge(self.flow, slot.1);
    }

    /// A label of the next instruction, for backward jumps.
    pub fn here(&mut self) -> Label {
        let label = self.label();
        self.bind(label);
        label
    }

    /// What stays certain from here on, whatever runs: the state at the head of a loop or in a handler.
    pub fn lasting_flow(&self) -> Flow {
        self.flow.map(|assigned| Registers(assigned.0 & !self.deletable.0))
    }

    pub fn is_assigned(&self, variable: Reg) -> bool {
        self.flow.is_none_or(|assigned| assigned.contains(variable))
    }

    pub fn set_assigned(&mut self, variable: Reg, is_assigned: bool) {
        match &mut self.flow {
            Some(assigned) if is_assigned => assigned.insert(variable),
            Some(assigned) => assigned.remove(variable),
            None => {}
        }
    }

    /// Makes the next instruction the handler of `range`, which was entered with `flow`.
    pub fn catch(&mut self, range: std::ops::Range<Position>, flow: Flow, register: Reg) {
        if !range.is_empty() {
            self.handlers.push(Handler { start: range.start, end: range.end, target: self.position(), register });
            self.flow = merge(self.flow, flow);
        }
    }

    /// Notes that from `start` up to here, `register` holds the exception being handled.
    pub fn handled_since(&mut self, start: Position, register: Reg) {
        if start < self.position() {
            self.handling.push(Handling { start, end: self.position(), register });
        }
    }

    /// Appends the function to `unit`, after a `prologue` without jumps that uses `variables` registers.
    pub fn finish(
        mut self,
        prologue: impl Iterator<Item = Instr>,
        variables: Reg,
        keep_spans: bool,
        unit: &mut Unit,
    ) -> Placement {
        self.resolve_jumps();
        let entry = unit.instrs.len() as Target;
        unit.instrs.extend(prologue);
        unit.live.resize(unit.instrs.len(), variables);
        let offset = unit.instrs.len() as Target;
        if keep_spans {
            unit.spans.resize(unit.instrs.len(), (self.span.start, self.span.start));
            unit.spans.extend(self.entries.iter().map(|entry| (entry.span.start, entry.span.end)));
        }
        unit.live.extend(self.entries.iter().map(|entry| entry.live));
        unit.instrs.extend(self.entries.iter().map(|&Entry { mut instr, .. }| {
            if let Some(target) = instr.target_mut() {
                *target += offset;
            }
            instr
        }));
        for Handler { start, end, target, .. } in &mut self.handlers {
            (*start, *end, *target) = (*start + offset, *end + offset, *target + offset);
        }
        for Handling { start, end, .. } in &mut self.handling {
            (*start, *end) = (*start + offset, *end + offset);
        }
        let length = unit.instrs.len() as Target - entry;
        Placement { entry, length, handlers: self.handlers, handling: self.handling }
    }

    /// Turns labels into positions and prices the loops. Going backwards, a jump finds its destination already
    /// resolved, so one pass shortens every chain of jumps.
    fn resolve_jumps(&mut self) {
        for position in (0..self.entries.len()).rev() {
            let mut entry = self.entries[position];
            let is_plain_jump = matches!(entry.instr, Instr::Jump { .. });
            let Some(target) = entry.instr.target_mut() else { continue };
            *target = self.labels[*target as usize].0;
            if let Some(&next) = self.entries.get(*target as usize).filter(|_| *target as usize > position) {
                match next.instr {
                    Instr::Jump { target: further } => *target = further,
                    Instr::Loop { .. } | Instr::Return { .. } if is_plain_jump => {
                        entry = Entry { live: entry.live.max(next.live), ..next };
                    }
                    _ => {}
                }
            }
            if let Instr::Loop { cost, target }
            | Instr::ForNext { cost, target, .. }
            | Instr::ForPair { cost, target, .. } = &mut entry.instr
            {
                *cost = u16::try_from(1 + position.saturating_sub(*target as usize) / 16).unwrap_or(u16::MAX);
            }
            self.entries[position] = entry;
        }
    }
}

impl Instr {
    pub(crate) fn target_mut(&mut self) -> Option<&mut Target> {
        match self {
            Instr::LoadName { target, .. }
            | Instr::Jump { target }
            | Instr::JumpIf { target, .. }
            | Instr::JumpIfNone { target, .. }
            | Instr::JumpIfCompare { target, .. }
            | Instr::JumpIfCompareInt { target, .. }
            | Instr::JumpIfIn { target, .. }
            | Instr::JumpIfCaught { target, .. }
            | Instr::Loop { target, .. }
            | Instr::ForNext { target, .. }
            | Instr::ForPair { target, .. }
            | Instr::Send { target, .. }
            | Instr::CallFinally { target, .. } => Some(target),
            _ => None,
        }
    }

    pub(crate) fn falls_through(self) -> bool {
        !matches!(
            self,
            Instr::Jump { .. }
                | Instr::Loop { .. }
                | Instr::Return { .. }
                | Instr::Raise { .. }
                | Instr::RaiseHandled
                | Instr::Reraise { .. }
                | Instr::EndFinally { .. }
        )
    }
}

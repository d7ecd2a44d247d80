//! Checks that a unit keeps the rules on which the VM relies. Tests and debug builds run it on all compiled code.

use std::ops::Range;

use crate::{Code, CodeKind, Constant, ConstantId, Error, Instr, Reg, Target, Unit};

/// Checks that every index is in range, that registers stay below `live` and `live` within the frame, that control
/// stays inside its function, and that only the instructions which charge steps jump backwards.
pub fn verify(unit: &Unit) -> Result<(), Error> {
    tables(unit).map_err(|fault| Error::Internal(fault.to_owned()))?;
    let mut codes: Vec<&Code> = unit.codes.iter().collect();
    codes.sort_by_key(|code| code.entry);
    let ends = codes.iter().skip(1).map(|code| code.entry).chain([unit.instrs.len() as Target]);
    for (&code, end) in codes.iter().zip(ends) {
        let function = Function { unit, code, range: code.entry..end };
        let name = unit.name(code.qualified_name);
        function.frame().map_err(|fault| Error::Internal(format!("{fault}, in {name}")))?;
        for position in code.entry..end {
            function.instruction(position).map_err(|fault| {
                Error::Internal(format!("{fault}, in {name} at {position}: {:?}", unit.instrs[position as usize]))
            })?;
        }
    }
    Ok(())
}

type Check = Result<(), &'static str>;

fn require(holds: bool, fault: &'static str) -> Check {
    if holds { Ok(()) } else { Err(fault) }
}

fn is_name(unit: &Unit, constant: ConstantId) -> bool {
    matches!(unit.constants.get(constant as usize), Some(Constant::Str(_)))
}

fn tables(unit: &Unit) -> Check {
    let length = unit.instrs.len();
    require(!unit.codes.is_empty(), "there is no module body")?;
    require(unit.codes.iter().all(|code| (code.entry as usize) < length), "an entry is out of range")?;
    require(unit.live.len() == length && [0, length].contains(&unit.spans.len()), "the tables differ in length")?;
    require(unit.globals.iter().chain(&unit.sites).all(|&name| is_name(unit, name)), "a name is no string")?;
    unit.constants.iter().zip(0..).try_for_each(|(constant, id)| match constant {
        Constant::Tuple(items) | Constant::FrozenSet(items) => {
            require(items.iter().all(|&item| item < id), "a constant comes before its items")
        }
        _ => Ok(()),
    })
}

struct Function<'a> {
    unit: &'a Unit,
    code: &'a Code,
    range: Range<Target>,
}

impl Function<'_> {
    fn live(&self, position: Target) -> Reg {
        self.unit.live[position as usize]
    }

    fn covers(&self, start: Target, end: Target) -> bool {
        self.range.start <= start && start < end && end <= self.range.end
    }

    fn frame(&self) -> Check {
        let Code { parameters, registers, handlers, handling, locals, .. } = self.code;
        require(!self.range.is_empty(), "two functions share an entry")?;
        require(!self.unit.instrs[self.range.end as usize - 1].falls_through(), "control runs off the end")?;
        let arguments = parameters.names.len() + usize::from(parameters.rest) + usize::from(parameters.keywords);
        require(*registers > 0 && arguments <= self.live(self.range.start).into(), "the parameters are not live")?;
        require(locals.iter().all(|local| local.register < *registers), "a variable is outside the frame")?;
        for handler in handlers {
            require(self.covers(handler.start, handler.end), "a handler's range is outside the function")?;
            require((handler.end..self.range.end).contains(&handler.target), "a handler does not follow its range")?;
            require(handler.register < self.live(handler.target), "a handler's register is not live")?;
        }
        handling.iter().try_for_each(|block| {
            require(self.covers(block.start, block.end), "a handling range is outside the function")?;
            require((block.start..block.end).all(|at| block.register < self.live(at)), "an exception is not live")
        })
    }

    fn instruction(&self, position: Target) -> Check {
        let mut instr = self.unit.instrs[position as usize];
        require(self.live(position) <= self.code.registers, "more registers are live than the frame has")?;
        require(self.indexes_hold(instr), "an index is out of range")?;
        require(self.registers_used(instr) <= self.live(position).into(), "an operand is not live")?;
        if matches!(instr, Instr::Suspend | Instr::Yield { .. } | Instr::Send { .. }) {
            require(self.code.kind != CodeKind::Function, "a plain function suspends")?;
        }
        let Some(&mut target) = instr.target_mut() else { return Ok(()) };
        require(self.range.contains(&target), "a jump leaves the function")?;
        if let Instr::ForPair { dst, .. } = instr {
            let unpacks = matches!(self.unit.instrs[target as usize], Instr::UnpackPair { src, .. } if src == dst);
            require(unpacks, "a loop over pairs does not unpack them")?;
        }
        match instr {
            Instr::Loop { cost, .. } | Instr::ForNext { cost, .. } | Instr::ForPair { cost, .. } => {
                require(target <= position, "a loop jumps forwards")?;
                require(u32::from(cost) == (1 + (position - target) / 16).min(u16::MAX.into()), "a loop is mispriced")
            }
            _ => require(target > position, "a backward jump charges nothing"),
        }
    }

    fn indexes_hold(&self, instr: Instr) -> bool {
        let unit = self.unit;
        match instr {
            Instr::LoadConstant { constant, .. } => (constant as usize) < unit.constants.len(),
            Instr::CheckBound { name, .. }
            | Instr::LoadCell { name, .. }
            | Instr::Import { module: name, .. }
            | Instr::ImportFrom { name, .. } => is_name(unit, name),
            Instr::LoadGlobal { global, .. } | Instr::StoreGlobal { global, .. } | Instr::DeleteGlobal { global } => {
                (global as usize) < unit.globals.len()
            }
            Instr::GetAttr { site, .. }
            | Instr::SetAttr { site, .. }
            | Instr::DeleteAttr { site, .. }
            | Instr::LoadMethod { site, .. } => (site as usize) < unit.sites.len(),
            Instr::CallKeywords { count, names, .. } => matches!(
                unit.constants.get(names as usize),
                Some(Constant::Tuple(names)) if names.len() <= count.into() && names.iter().all(|&n| is_name(unit, n))
            ),
            Instr::MakeFunction { code, .. } => (1..unit.codes.len()).contains(&(code as usize)),
            _ => true,
        }
    }

    /// One more than the highest register that `instr` reads or writes.
    fn registers_used(&self, instr: Instr) -> usize {
        use Instr::*;
        let each = |registers: &[Reg]| registers.iter().max().map_or(0, |&highest| usize::from(highest) + 1);
        let run = |other: Reg, first: Reg, count: usize| each(&[other]).max(usize::from(first) + count);
        match instr {
            DeleteGlobal { .. } | Jump { .. } | Loop { .. } | Suspend | RaiseHandled => 0,
            Load { dst: a, .. }
            | LoadInt { dst: a, .. }
            | LoadConstant { dst: a, .. }
            | LoadIntrinsic { dst: a, .. }
            | CheckBound { reg: a, .. }
            | LoadGlobal { dst: a, .. }
            | StoreGlobal { src: a, .. }
            | MakeCell { reg: a }
            | JumpIf { src: a, .. }
            | JumpIfNone { src: a, .. }
            | JumpIfCompareInt { a, .. }
            | DeleteAttr { object: a, .. }
            | Return { src: a }
            | Reraise { src: a }
            | CallFinally { link: a, .. }
            | EndFinally { link: a }
            | Import { dst: a, .. } => each(&[a]),
            Move { dst: a, src: b }
            | LoadCell { dst: a, cell: b, .. }
            | StoreCell { src: a, cell: b }
            | AddInt { dst: b, a, .. }
            | SubInt { dst: b, a, .. }
            | MulInt { dst: b, a, .. }
            | FloorDivInt { dst: b, a, .. }
            | ModInt { dst: b, a, .. }
            | BinaryInt { dst: b, a, .. }
            | Unary { dst: a, src: b, .. }
            | JumpIfCompare { a, b, .. }
            | JumpIfIn { item: a, container: b, .. }
            | JumpIfCaught { exception: a, classes: b, .. }
            | ListAppend { list: a, src: b }
            | SetAdd { set: a, src: b }
            | GetItemInt { dst: a, object: b, .. }
            | DeleteItem { object: a, key: b }
            | GetAttr { dst: a, object: b, .. }
            | SetAttr { object: a, src: b, .. }
            | Yield { dst: a, src: b }
            | Send { value: a, source: b, .. }
            | Raise { src: a, cause: b, .. }
            | ImportFrom { dst: a, module: b, .. } => each(&[a, b]),
            LoadName { dst, namespace: a, key: b, .. }
            | Add { dst, a, b, .. }
            | Sub { dst, a, b, .. }
            | Mul { dst, a, b, .. }
            | Div { dst, a, b, .. }
            | Mod { dst, a, b, .. }
            | Binary { dst, a, b, .. }
            | Compare { dst, a, b, .. }
            | Is { dst, a, b, .. }
            | In { dst, item: a, container: b, .. }
            | UnpackPair { a, b, src: dst }
            | Format { dst, src: a, spec: b, .. }
            | GetItem { dst, object: a, key: b }
            | SetItem { object: a, key: b, src: dst } => each(&[dst, a, b]),
            ForStart { state: first, src: other }
            | ForNext { dst: other, state: first, .. }
            | ForPair { dst: other, state: first, .. }
            | LoadMethod { base: first, object: other, .. } => run(other, first, 2),
            Unpack { first, count, src: dst }
            | BuildTuple { dst, first, count }
            | BuildList { dst, first, count }
            | BuildSet { dst, first, count }
            | Concat { dst, first, count } => run(dst, first, count.into()),
            BuildDict { dst, first, count } => run(dst, first, 2 * usize::from(count)),
            UnpackStar { first, before, after, src } => run(src, first, usize::from(before) + 1 + usize::from(after)),
            BuildSlice { dst, first } | CallSpread { dst, base: first } => run(dst, first, 3),
            GetSlice { dst, object, first } => run(dst.max(object), first, 3),
            Call { dst, base, count, .. } | CallKeywords { dst, base, count, .. } => {
                run(dst, base, 2 + usize::from(count))
            }
            LoadCaptures { first } => run(first, first, self.code.captures.len()),
            MakeFunction { dst, first, code } => {
                let Code { parameters, annotated, captures, .. } = &self.unit.codes[code as usize];
                let keyword_defaults = parameters.keyword_defaults.iter().filter(|&&has| has).count();
                let count = usize::from(parameters.defaults) + keyword_defaults + usize::from(*annotated);
                run(dst, first, count).max(each(captures))
            }
        }
    }
}

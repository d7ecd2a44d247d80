//! Frames: entering and leaving them.

use stelp_core::List as PolicyList;
use stelp_python_compiler::{Code, Reg, Target};
use stelp_python_front::Construct;

use super::{Next, Origin, Sink};
use crate::heap::GeneratorState;
use crate::meter::Limit;
use crate::prelude::*;
use crate::value::{Function, Generator};

/// The library's frames are not the program's doing, so they have a limit of their own: this many for each of the
/// program's that the policy allows, and some more.
const LIBRARY_FRAMES_EACH: usize = 4;
const LIBRARY_FRAMES_MORE: usize = 200;

/// Where a frame's result goes. Unless it says otherwise, the caller then goes on to its next instruction.
#[derive(Clone, Copy, Debug)]
pub(super) enum Exit {
    Store(Reg),
    Discard,
    /// The frame is an `__init__`, and the new instance is in the register below its first.
    Construct(Reg),
    /// Into the log, for a replay; but a generator goes on for as long as the sink takes its items.
    Answer(Sink),
    /// A generator's item, for which the caller jumps.
    Loop {
        dst: Reg,
        target: Target,
    },
    /// A generator's item, or its result, for which the caller jumps.
    Send {
        value: Reg,
        target: Target,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub function: Function,
    pub unit: u32,
    pub code: u32,
    /// The instruction under way. The hot loop writes it when it leaves.
    pub pc: u32,
    /// Its registers are `stack[base..top]`.
    pub base: u32,
    pub top: u32,
    /// Where the log of its instruction starts.
    pub(super) log_start: u32,
    /// How many of the frames up to this one are the program's.
    pub(super) depth: u32,
    /// The address of its generator, or 0.
    pub(super) generator: u32,
    pub(super) exit: Exit,
}

impl Frame {
    #[inline(always)]
    pub(super) fn generator(&self) -> Option<Generator> {
        (self.generator != 0).then_some(Generator(u64::from(self.generator)))
    }
}

impl Vm {
    /// The top frame. Instructions run only while there is one.
    #[inline(always)]
    pub(super) fn frame(&mut self) -> &mut Frame {
        let top = self.frames.len().wrapping_sub(1);
        &mut self.frames[top]
    }

    /// Where a new frame can start without overlapping the top one.
    #[inline(always)]
    pub(super) fn top(&self) -> usize {
        self.frames.last().map_or(0, |frame| frame.top as usize)
    }

    #[inline(always)]
    pub(crate) fn code_of(&self, function: Function) -> &Code {
        let data = self.heap.function(function);
        &self.units[data.unit as usize].unit.codes[data.code as usize]
    }

    /// Pushes a frame whose registers the caller then fills, and charges for the call. It can fail only beforehand.
    /// What is no call resumes a generator.
    #[inline(always)]
    pub(super) fn push_frame(&mut self, function: Function, base: usize, exit: Exit, is_call: bool) -> Res<()> {
        let data = self.heap.function(function);
        let loaded = &self.units[data.unit as usize];
        let code = &loaded.unit.codes[data.code as usize];
        let (top, cost) = (base + usize::from(code.registers), code.cost);
        let frame = Frame {
            function,
            unit: data.unit,
            code: data.code,
            pc: code.entry,
            base: base as u32,
            top: top as u32,
            log_start: self.log.len() as u32,
            depth: self.frames.last().map_or(0, |caller| caller.depth) + loaded.weight,
            generator: 0,
            exit,
        };
        if top > self.stack.len() || self.frames.len() == self.frames.capacity() || frame.depth > self.unwatched_depth {
            if is_call && self.unwatched_depth == 0 {
                self.refuse_recursion(function)?;
            }
            self.make_stack_room(top, frame.depth)?;
        }
        self.heap.meter.burn(cost);
        self.frames.push(frame);
        Ok(())
    }

    /// Halts the run if one of the program's functions is called while it is running, and the policy refuses that.
    #[cold]
    fn refuse_recursion(&self, function: Function) -> Res<()> {
        if !matches!(
            self.units[self.heap.function(function).unit as usize].origin,
            Origin::Program(_) | Origin::Evaluated
        ) {
            return Ok(());
        }
        self.heap.meter.burn((self.frames.len() / 8) as u32);
        if self.frames.iter().any(|frame| frame.function == function) {
            self.require(PolicyList::Syntax, Construct::Recursion.name())?;
        }
        Ok(())
    }

    #[cold]
    fn make_stack_room(&mut self, top: usize, depth: u32) -> Res<()> {
        let most_frames = self.stack_limit as usize * (1 + LIBRARY_FRAMES_EACH) + LIBRARY_FRAMES_MORE;
        let (frames, registers) = (self.frames.len(), self.stack.len());
        if depth > self.stack_limit || frames >= most_frames || top > u32::MAX as usize / 2 {
            return Err(Fault::Limit(Limit::Stack));
        }
        if frames == self.frames.capacity() {
            let more = (frames / 2).max(4).min(most_frames - frames);
            self.meter().reserve(more * size_of::<Frame>())?;
            self.frames.reserve_exact(more);
        }
        if top > registers {
            let more = top - registers + (top / 4).max(16);
            self.meter().reserve(more * size_of::<Value>())?;
            self.stack.reserve_exact(more);
            self.stack.resize(registers + more, Value::Unbound);
        }
        Ok(())
    }

    /// Removes the top frame, which has ended or been suspended. Its fields are read one by one beforehand: copying a
    /// whole frame right after its `pc` was written stalls.
    #[inline(always)]
    pub(super) fn pop_frame(&mut self) {
        self.frames.truncate(self.frames.len() - 1);
    }

    /// Ends the top frame, and its generator if it has one.
    #[inline(always)]
    pub(super) fn drop_frame(&mut self) {
        if let Some(generator) = self.frame().generator() {
            self.heap.generator_mut(generator).state = GeneratorState::Finished;
        }
        self.pop_frame();
    }

    /// Ends the top frame, and gives its caller the result.
    #[inline(always)]
    pub(super) fn return_value(&mut self, result: Value) -> Res<Next> {
        let &mut Frame { exit, base, generator, .. } = self.frame();
        self.drop_frame();
        match exit {
            Exit::Store(dst) => self.store_and_advance(dst, result),
            Exit::Construct(dst) => {
                self.check_init_result(result)?;
                self.store_and_advance(dst, self.stack[base as usize - 1]);
            }
            Exit::Discard | Exit::Loop { .. } => self.frame().pc += 1,
            // The body of a program that awaits may return no value at all.
            Exit::Send { value, target } => self.store_and_jump(value, result.bound().unwrap_or(Value::None), target),
            Exit::Answer(_) if generator == 0 => {
                self.log.answer(result);
                return Ok(Next::Replay);
            }
            Exit::Answer(_) => {
                let stop = self.stop_iteration(result.bound().unwrap_or(Value::None))?;
                return self.answer_with(stop).map(|()| Next::Replay);
            }
        }
        Ok(Next::Run)
    }

    fn stop_iteration(&mut self, result: Value) -> Res<Fault> {
        match if result.is_none() { Fault::Exhausted } else { self.exception(Ty::StopIteration, &[result]) } {
            // The generator is gone, so this cannot be tried again.
            Fault::Full => Err(Fault::Limit(Limit::Memory)),
            fault => Ok(fault),
        }
    }

    #[inline(always)]
    pub(super) fn store_and_advance(&mut self, dst: Reg, value: Value) {
        let frame = self.frame();
        frame.pc += 1;
        let at = frame.base as usize + usize::from(dst);
        self.stack[at] = value;
    }

    #[inline(always)]
    pub(super) fn store_and_jump(&mut self, dst: Reg, value: Value, target: Target) {
        self.store_and_advance(dst, value);
        self.frame().pc = target;
    }
}

/// Copies as many values as both have. Few go word by word, as they were written: `memcpy` would load a value that has
/// just been stored in halves, which stalls.
#[inline(always)]
pub(super) fn copy_values(to: &mut [Value], from: &[Value]) {
    match (to, from) {
        (_, []) => {}
        ([a, ..], &[x]) => *a = x,
        ([a, b, ..], &[x, y]) => (*a, *b) = (x, y),
        ([a, b, c, ..], &[x, y, z]) => (*a, *b, *c) = (x, y, z),
        (to, _) => to.iter_mut().zip(from).for_each(|(to, from)| *to = *from),
    }
}

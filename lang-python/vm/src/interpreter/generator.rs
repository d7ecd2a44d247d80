//! Suspending and resuming frames. A suspended frame's registers are copied into its generator.

use stelp_python_compiler::{CodeKind, Instr};

use super::Next;
use super::frame::{Exit, Frame, copy_values};
use crate::heap::{GeneratorData, GeneratorState};
use crate::prelude::*;
use crate::replay::Request;
use crate::value::Generator;

impl Vm {
    /// Sends a value into a generator or coroutine, or throws an exception object in, and gives what it yields. If it
    /// returns, that is a `StopIteration`.
    pub(crate) fn resume(&mut self, generator: Generator, value: Value, throw: bool) -> Res<Value> {
        self.ask(|_| Request::Resume { generator, value, throw })
    }

    /// Pushes a generator's frame. If `throw`, the frame stays at its `Yield`, for the caller to raise there.
    #[inline(always)]
    pub(super) fn enter_generator(&mut self, generator: Generator, value: Value, throw: bool, exit: Exit) -> Res<()> {
        let &GeneratorData { function, pc, state, .. } = self.heap.generator(generator);
        if state != GeneratorState::Suspended && (state != GeneratorState::Created || !(throw || value.is_none())) {
            return Err(self.cannot_resume(generator, value, throw));
        }
        let base = self.top();
        self.push_frame(function, base, exit, false)?;
        let frame = self.frame();
        (frame.generator, frame.pc) = (generator.0 as u32, pc + u32::from(!throw));
        let unit = frame.unit as usize;
        let data = self.heap.generator_mut(generator);
        data.state = GeneratorState::Running;
        let registers = &mut self.stack[base..];
        copy_values(registers, &data.registers);
        if let Instr::Yield { dst, .. } = self.units[unit].unit.instrs[pc as usize]
            && !throw
        {
            registers[usize::from(dst)] = value;
        }
        Ok(())
    }

    #[cold]
    fn cannot_resume(&self, generator: Generator, value: Value, throw: bool) -> Fault {
        let data = self.heap.generator(generator);
        let noun = noun(data.kind);
        match (data.state, self.heap.as_exception(value).filter(|_| throw)) {
            (GeneratorState::Running, _) => error!(ValueError, "{noun} already executing"),
            (GeneratorState::Finished, _) if data.kind == CodeKind::Coroutine => {
                error!(RuntimeError, "cannot reuse already awaited coroutine")
            }
            (GeneratorState::Finished, Some(exception)) => Fault::Raised(exception),
            (GeneratorState::Finished, None) => Fault::Exhausted,
            _ => error!(TypeError, "can't send non-None value to a just-started {noun}"),
        }
    }

    /// Turns the top frame, which has only just been entered, into a generator, and returns that.
    pub(super) fn suspend_new(&mut self) -> Res<Next> {
        let frame = *self.frame();
        let registers = &self.stack[frame.base as usize..frame.top as usize];
        let registers = self.heap.spares.boxed(registers.len(), registers.iter().copied());
        let generator = self.heap.new_generator(GeneratorData {
            function: frame.function,
            pc: frame.pc,
            kind: self.code_of(frame.function).kind,
            state: GeneratorState::Created,
            registers,
        })?;
        self.return_value(generator.into())
    }

    /// Goes on down through generators that were just resumed in a `yield from` or an `await` of another.
    #[inline(always)]
    pub(super) fn resume_delegates(&mut self) -> Res<()> {
        loop {
            let &mut Frame { unit, pc, base, .. } = self.frame();
            let (instrs, registers) = (&self.units[unit as usize].unit.instrs, &self.stack[base as usize..]);
            let Instr::Loop { cost, target: send } = instrs[pc as usize] else { return Ok(()) };
            let Instr::Send { value, source, throw: false, target } = instrs[send as usize] else { return Ok(()) };
            let (Value::Generator(inner), sent) = (registers[usize::from(source)], registers[usize::from(value)])
            else {
                return Ok(());
            };
            if self.heap.generator(inner).state != GeneratorState::Suspended {
                return Ok(());
            }
            self.heap.meter.burn(cost.into());
            self.frame().pc = send;
            self.enter_generator(inner, sent, false, Exit::Send { value, target })?;
        }
    }

    /// Suspends the top frame, and with it those that only pass the item on.
    #[inline(always)]
    pub(super) fn yield_item(&mut self, item: Value) -> Next {
        loop {
            let (generator, &mut Frame { pc, base, exit, .. }) = (self.frame().generator(), self.frame());
            self.pop_frame();
            if let Some(generator) = generator {
                let data = self.heap.generator_mut(generator);
                (data.pc, data.state) = (pc, GeneratorState::Suspended);
                copy_values(&mut data.registers, &self.stack[base as usize..]);
            }
            match exit {
                Exit::Loop { dst, target } => self.store_and_jump(dst, item, target),
                Exit::Send { value, .. } => {
                    self.store_and_advance(value, item);
                    let &mut Frame { unit, pc, exit, .. } = self.frame();
                    let next = self.units[unit as usize].unit.instrs[pc as usize];
                    if matches!(next, Instr::Yield { src, .. } if src == value) && !matches!(exit, Exit::Answer(_)) {
                        continue;
                    }
                }
                _ => {
                    self.log.answer(item);
                    return Next::Replay;
                }
            }
            return Next::Run;
        }
    }
}

pub(crate) fn noun(kind: CodeKind) -> &'static str {
    match kind {
        CodeKind::Coroutine => "coroutine",
        CodeKind::AsyncGenerator => "async generator",
        CodeKind::Generator | CodeKind::Function => "generator",
    }
}

//! Raising an exception: its context, its traceback, and finding its handler in the tables of one frame after another.

use stelp_python_compiler::{CodeKind, Instr};

use super::frame::{Exit, Frame};
use super::{Next, Origin, noun};
use crate::heap::ExceptionField;
use crate::meter::Limit;
use crate::prelude::*;

impl Vm {
    /// The top frame's instruction has failed with an exception.
    pub(super) fn raise(&mut self, fault: Fault) -> Res<Next> {
        self.check_caches();
        let exception = self.exception_object(fault)?;
        let frame = *self.frame();
        let instr = self.units[frame.unit as usize].unit.instrs[frame.pc as usize];
        // One that has a traceback is only passing through native code, unless the program raises it anew.
        let is_new = self.heap.exception_field(exception, ExceptionField::Traceback).is_none();
        if matches!(instr, Instr::Send { throw: true, .. }) {
            self.set_thrown_context(exception, &frame);
        } else if is_new || matches!(instr, Instr::Raise { .. }) {
            self.set_context(exception)?;
        }
        let is_passed_on = matches!(instr, Instr::Reraise { .. } | Instr::EndFinally { .. } | Instr::RaiseHandled);
        self.unwind(exception, is_new || !is_passed_on)
    }

    /// Raises an exception in the generator whose frame has just been pushed.
    pub(super) fn throw_in(&mut self, exception: Value) -> Res<Next> {
        let exception = self.heap.as_exception(exception).ok_or_else(|| error!(TypeError, "not an exception"))?;
        let frame = *self.frame();
        // A `yield from` or an `await` hands it on untouched. It is raised in this frame only if it comes back.
        let instrs = &self.units[frame.unit as usize].unit.instrs;
        let delegates = matches!(instrs.get(frame.pc as usize + 2), Some(Instr::Send { throw: true, .. }));
        if !delegates {
            self.set_thrown_context(exception, &frame);
        }
        self.unwind(exception, !delegates)
    }

    /// What is thrown into a generator has for its context only what that generator is handling.
    fn set_thrown_context(&mut self, exception: Instance, frame: &Frame) {
        if let Some(handled) = self.handled_in(frame).filter(|&handled| handled != exception) {
            self.heap.set_exception_field(exception, ExceptionField::Context, handled.into());
        }
    }

    fn unwind(&mut self, mut exception: Instance, mut record: bool) -> Res<Next> {
        loop {
            let frame = *self.frame();
            self.log.cut(frame.log_start as usize);
            if record {
                self.record_place(exception, &frame);
            }
            let handlers = &self.code_of(frame.function).handlers;
            self.charge(4 + handlers.len() / 16)?;
            if let Some(&handler) = handlers.iter().find(|handler| (handler.start..handler.end).contains(&frame.pc)) {
                self.store_and_jump(handler.register, exception.into(), handler.target);
                return Ok(Next::Run);
            }
            self.drop_frame();
            if frame.generator().is_some() {
                exception = self.leave_generator(&frame, exception).map_err(|_| Fault::Limit(Limit::Memory))?;
            }
            if matches!(frame.exit, Exit::Answer(_)) {
                return self.answer_with(Fault::Raised(exception)).map(|()| Next::Replay);
            }
            record = true;
        }
    }

    /// A `StopIteration` that left a generator would look like its end.
    fn leave_generator(&mut self, frame: &Frame, exception: Instance) -> Res<Instance> {
        let kind = self.code_of(frame.function).kind;
        let stop = if self.heap.is_instance(exception.into(), Ty::StopIteration) {
            Ty::StopIteration
        } else if kind == CodeKind::AsyncGenerator && self.heap.is_instance(exception.into(), Ty::StopAsyncIteration) {
            Ty::StopAsyncIteration
        } else {
            return Ok(exception);
        };
        let error = self.exception_object(error!(RuntimeError, "{} raised {}", noun(kind), stop.name()))?;
        self.heap.set_cause(error, exception.into());
        self.heap.set_exception_field(error, ExceptionField::Context, exception.into());
        self.record_place(error, frame);
        Ok(error)
    }

    /// A traceback is a chain of pairs from the outermost place, ended by `False`. The library's frames are left out.
    fn record_place(&mut self, exception: Instance, frame: &Frame) {
        let inner = self.heap.exception_field(exception, ExceptionField::Traceback);
        let mut traceback = if inner.is_none() { Value::False } else { inner };
        if matches!(self.units[frame.unit as usize].origin, Origin::Program(_)) {
            let place = Value::Int(i64::from(frame.unit) << 32 | i64::from(frame.pc));
            // Unwinding cannot be replayed, so without memory the place is dropped.
            traceback = self.heap.pair(place, traceback).map_or(traceback, Value::Tuple);
        }
        self.heap.set_exception_field(exception, ExceptionField::Traceback, traceback);
    }

    /// The unit and instruction of each place in an exception's traceback, outermost first.
    pub(crate) fn traceback(&self, exception: Instance) -> impl Iterator<Item = (usize, u32)> {
        let link = |value| match self.heap.sequence(value)? {
            &[Value::Int(place), inner] => Some((place, inner)),
            _ => None,
        };
        let outermost = link(self.heap.exception_field(exception, ExceptionField::Traceback));
        std::iter::successors(outermost, move |&(_, inner)| link(inner))
            .map(|(place, _)| ((place >> 32) as usize, place as u32))
    }

    fn handled_in(&self, frame: &Frame) -> Option<Instance> {
        let ranges = &self.code_of(frame.function).handling;
        self.heap.meter.burn((ranges.len() / 16) as u32);
        let mut around = ranges.iter().filter(|range| (range.start..range.end).contains(&frame.pc));
        around.find_map(|range| self.heap.as_exception(self.stack[frame.base as usize + usize::from(range.register)]))
    }

    /// The exception that the innermost `except` or `finally` block is handling.
    pub(crate) fn handled_exception(&self) -> Option<Instance> {
        self.heap.meter.burn((self.frames.len() / 8) as u32);
        self.frames.iter().rev().find_map(|frame| self.handled_in(frame))
    }

    fn set_context(&mut self, exception: Instance) -> Res<()> {
        let Some(handled) = self.handled_exception().filter(|&handled| handled != exception) else { return Ok(()) };
        // The chain of contexts must not come round to the new exception. A program can tie other loops itself.
        let mut link = handled;
        for _ in 0..1_000 {
            self.charge(1)?;
            match self.heap.as_exception(self.heap.exception_field(link, ExceptionField::Context)) {
                Some(next) if next == exception => {
                    self.heap.set_exception_field(link, ExceptionField::Context, Value::None)
                }
                Some(next) => link = next,
                None => break,
            }
        }
        self.heap.set_exception_field(exception, ExceptionField::Context, handled.into());
        Ok(())
    }
}

impl Heap {
    pub(crate) fn set_cause(&mut self, exception: Instance, cause: Value) {
        self.set_exception_field(exception, ExceptionField::Cause, cause);
        self.set_exception_field(exception, ExceptionField::SuppressContext, Value::True);
    }
}

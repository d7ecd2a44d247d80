//! Running a program's body, and putting how it ended into a report. This is native code like any other: it is
//! replayed, and what it calls (a `__repr__`, a `__str__`) is under the run's limits.

use std::sync::Arc;

use stelp_core::wording::clip;
use stelp_core::{Frame, Language, ProgramError, Report, Source, Span, Status, TextRange};

use super::json::Uncrossable;
use crate::interpreter::Origin;
use crate::prelude::*;

const REPR_BYTES: usize = 8 << 10;
/// A report keeps only the ends of a long traceback.
const PLACES_AT_EACH_END: usize = 32;

impl Vm {
    pub(crate) fn run_body(&mut self, body: Value, source: &Arc<Source>) -> Res<Report> {
        let result = self.once(|vm| match vm.call(body, &[])? {
            coroutine @ Value::Generator(generator) if body == vm.heap.generator(generator).function.into() => {
                vm.call_library("_runtime", "run_awaiting", &[coroutine])
            }
            result => Ok(result),
        });
        let exception = match result {
            Ok(value) => return self.completed(value),
            Err(fault) if fault.is_exception() => self.once(|vm| vm.exception_object(fault))?,
            Err(fault) => return Err(fault),
        };
        let is_success = |code: &Value| code.is_none() || code.small_int() == Some(0);
        if self.heap.is_instance(exception.into(), Ty::SystemExit)
            && self.heap.exception_args(exception).iter().all(is_success)
        {
            return self.completed(Value::Unbound);
        }
        let message = self.catch(Ty::BaseException, |vm| vm.to_str(exception.into()))?;
        let message = message.map_or("<exception str() failed>", |message| self.heap.str(message));
        let count = self.traceback(exception).count();
        let is_kept = |index: usize| index < PLACES_AT_EACH_END || index + PLACES_AT_EACH_END >= count;
        let places = self.traceback(exception).enumerate().filter(|&(index, _)| is_kept(index));
        let frames = places.filter_map(|(_, (unit, pc))| self.frame_of(unit, pc, source)).collect();
        let class = self.heap.class_name(self.heap.class_of(exception.into()));
        let mut report = Report::new(Language::Python, Status::Failed);
        report.error = Some(ProgramError::new(class, message, frames));
        Ok(report)
    }

    fn completed(&mut self, value: Value) -> Res<Report> {
        let mut report = Report::new(Language::Python, Status::Completed);
        let room = usize::try_from(self.policy.limits.output_kb.saturating_mul(1_024)).unwrap_or(usize::MAX);
        match self.to_json(value.bound().unwrap_or(Value::None), room.max(REPR_BYTES)) {
            Ok(json) => report.value = Some(json),
            Err(Uncrossable::Fault(fault)) if !fault.is_exception() => return Err(fault),
            Err(Uncrossable::Size) => report.value_repr = Some(self.preview(value, REPR_BYTES)),
            Err(_) => {
                report.value_repr = Some(match self.catch(Ty::BaseException, |vm| vm.repr(value))? {
                    Some(text) => clip(self.heap.str(text), REPR_BYTES).into(),
                    None => self.preview(value, REPR_BYTES),
                });
            }
        }
        Ok(report)
    }

    fn frame_of(&self, unit: usize, pc: u32, source: &Arc<Source>) -> Option<Frame> {
        let compiled = &self.units.get(unit)?.unit;
        let code = compiled.codes.iter().filter(|code| code.entry <= pc).max_by_key(|code| code.entry)?;
        Some(Frame::new(compiled.name(code.name), self.span_of(unit, pc, source)))
    }

    /// Where an instruction is, if it belongs to the program with this source.
    pub(crate) fn span_of(&self, unit: usize, pc: u32, source: &Arc<Source>) -> Option<Span> {
        let loaded = self
            .units
            .get(unit)
            .filter(|loaded| matches!(&loaded.origin, Origin::Program(own) if Arc::ptr_eq(own, source)))?;
        loaded.unit.spans.get(pc as usize).map(|&(start, end)| source.span(TextRange::new(start, end)))
    }

    /// The innermost place in the program that is under way.
    pub(crate) fn current_span(&self, source: &Arc<Source>) -> Option<Span> {
        self.frames.iter().rev().find_map(|frame| self.span_of(frame.unit as usize, frame.pc, source))
    }
}

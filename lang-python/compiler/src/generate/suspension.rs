//! `yield`, `yield from` and `await`.

use stelp_python_front::ast::Expr;

use super::Generator;
use super::calls::Operand;
use crate::{Instr, Intrinsic, Reg, Simple};

impl Generator<'_> {
    pub(super) fn yield_value(&mut self, value: Option<&Expr>, dst: Reg) {
        let mut src = self.operand_or_none(value);
        if self.scope().is_coroutine {
            src = self.push_intrinsic_call(Intrinsic::AsyncYield, &[Operand::Register(src)]);
        }
        self.asm.emit(Instr::Yield { dst, src });
    }

    /// `yield from value` or `await value`, according to the `intrinsic` that finds its source.
    pub(super) fn delegation(&mut self, intrinsic: Intrinsic, value: &Expr, dst: Reg) {
        self.delegate(intrinsic, Operand::Value(value), dst);
    }

    /// Replaces the awaitable in `register` by its result.
    pub(super) fn await_in_place(&mut self, register: Reg) {
        self.delegate(Intrinsic::AwaitSource, Operand::Register(register), register);
    }

    /// Passes values and exceptions between this frame's resumer and `intrinsic(operand)`, until that returns.
    pub(super) fn delegate(&mut self, intrinsic: Intrinsic, operand: Operand, dst: Reg) {
        let source = self.push_intrinsic_call(intrinsic, &[operand]);
        let value = self.push_simple(Simple::None);
        let (done, send) = (self.asm.label(), self.asm.here());
        self.asm.emit(Instr::Send { value, source, throw: false, target: done });
        let (flow, start, pass) = (self.asm.flow, self.asm.position(), self.asm.here());
        self.asm.emit(Instr::Yield { dst: value, src: value });
        let suspended = start..self.asm.position();
        self.asm.jump_back(send);
        // The VM knows this `Yield` by the `Send` that comes second after it.
        self.asm.catch(suspended, flow, value);
        self.asm.emit(Instr::Send { value, source, throw: true, target: done });
        self.asm.jump_back(pass);
        self.asm.bind(done);
        self.asm.copy(dst, value);
        self.asm.top = source;
    }
}

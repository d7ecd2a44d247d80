//! `try` and `with`, and the `break`, `continue` and `return` that pass through them.
//!
//! Cleanup code exists once, outside the range that it guards, and is entered by `CallFinally`. What an early exit
//! leaves inside that range cannot raise, so handler ranges need no holes.

use stelp_python_front::ast::{Expr, Handler, Span, Stmt, StmtKind, Try, Variable, WithItem};

use super::Generator;
use super::calls::{Callee, Operand};
use crate::assembler::{Flow, Label, Position};
use crate::{Instr, Intrinsic, Reg, Simple};

#[derive(Clone, Copy)]
pub(super) enum Jump {
    Forward(Label),
    Backward(Label),
}

/// A statement that matters to the jumps within it.
#[derive(Clone, Copy)]
pub(super) enum Block {
    Loop {
        next: Jump,
        done: Label,
    },
    /// The body of a `with`, or all that a `finally` follows.
    Guarded(Cleanup),
    /// The body of `except ... as name`.
    Caught(Variable),
}

#[derive(Clone, Copy)]
pub(super) struct Cleanup {
    entry: Label,
    link: Reg,
    /// Keeps the value of a `return` while the cleanup runs.
    result: Reg,
}

/// The start of a range of instructions that will get a handler.
#[derive(Clone, Copy)]
struct Watch {
    start: Position,
    flow: Flow,
}

/// A context manager that has been entered.
struct Entered {
    exit: Reg,
    cleanup: Cleanup,
    watch: Watch,
    span: Span,
}

impl Generator<'_> {
    /// `break`, or else `continue`.
    pub(super) fn leave_iteration(&mut self, is_break: bool) {
        for depth in (0..self.frame.blocks.len()).rev() {
            match self.frame.blocks[depth] {
                Block::Loop { done, .. } if is_break => return self.asm.jump(done),
                Block::Loop { next: Jump::Forward(next), .. } => return self.asm.jump(next),
                Block::Loop { next: Jump::Backward(head), .. } => return self.asm.jump_back(head),
                Block::Guarded(cleanup) => self.run_cleanup(cleanup),
                Block::Caught(name) => self.unbind(name),
            }
        }
        self.malformed("a `break` or `continue` outside a loop");
    }

    /// Where `body` leads, if it does nothing but jump forwards; a test can then go there itself.
    pub(super) fn lone_forward_jump(&self, body: &[Stmt]) -> Option<Label> {
        match (body, self.frame.blocks.last()?) {
            ([Stmt { kind: StmtKind::Break, .. }], Block::Loop { done, .. }) => Some(*done),
            ([Stmt { kind: StmtKind::Continue, .. }], Block::Loop { next: Jump::Forward(next), .. }) => Some(*next),
            _ => None,
        }
    }

    pub(super) fn return_value(&mut self, value: Option<&Expr>) {
        let may_change_variables = self.frame.blocks.iter().any(|block| !matches!(block, Block::Loop { .. }));
        let mut src = if may_change_variables { self.push_or_none(value) } else { self.operand_or_none(value) };
        for depth in (0..self.frame.blocks.len()).rev() {
            match self.frame.blocks[depth] {
                Block::Loop { .. } => {}
                Block::Guarded(cleanup) => {
                    self.asm.copy(cleanup.result, src);
                    src = cleanup.result;
                    self.run_cleanup(cleanup);
                }
                Block::Caught(name) => self.unbind(name),
            }
        }
        self.asm.emit(Instr::Return { src });
    }

    fn run_cleanup(&mut self, cleanup: Cleanup) {
        self.asm.emit(Instr::CallFinally { link: cleanup.link, target: cleanup.entry });
        self.asm.flow = self.asm.lasting_flow();
    }

    fn watch(&self) -> Watch {
        Watch { start: self.asm.position(), flow: self.asm.lasting_flow() }
    }

    fn open_guard(&mut self) -> Cleanup {
        let cleanup = Cleanup { entry: self.asm.label(), result: self.asm.push(), link: self.asm.push() };
        self.frame.blocks.push(Block::Guarded(cleanup));
        cleanup
    }

    /// Ends the guarded range: its normal end runs the cleanup and goes to `done`, and its handler comes next.
    fn close_guard(&mut self, cleanup: Cleanup, watch: Watch, done: Label) {
        self.frame.blocks.pop();
        let end = self.asm.position();
        self.run_cleanup(cleanup);
        self.asm.jump(done);
        self.asm.catch(watch.start..end, watch.flow, cleanup.link);
    }

    pub(super) fn try_statement(&mut self, statement: &Try) {
        if statement.finally.is_empty() {
            return self.try_except(statement);
        }
        let (cleanup, watch, done) = (self.open_guard(), self.watch(), self.asm.label());
        self.try_except(statement);
        self.close_guard(cleanup, watch, done);
        self.asm.bind(cleanup.entry);
        let start = self.asm.position();
        self.block(&statement.finally);
        let assigned_by_cleanup = self.asm.flow;
        self.asm.emit(Instr::EndFinally { link: cleanup.link });
        self.asm.handled_since(start, cleanup.link);
        self.asm.bind(done);
        if let (Some(flow), Some(more)) = (&mut self.asm.flow, assigned_by_cleanup) {
            *flow = flow.union(more);
        }
    }

    fn try_except(&mut self, Try { body, handlers, is_star, orelse, .. }: &Try) {
        let watch = self.watch();
        self.block(body);
        if handlers.is_empty() {
            return;
        }
        let (end, done) = (self.asm.position(), self.asm.label());
        self.block(orelse);
        self.asm.jump(done);
        let (exception, start) = (self.asm.push(), self.asm.position());
        self.asm.catch(watch.start..end, watch.flow, exception);
        if *is_star {
            self.group_handlers(handlers, exception, done);
        } else {
            self.handlers(handlers, exception, done);
        }
        self.asm.handled_since(start, exception);
        self.asm.top = exception;
        self.asm.bind(done);
    }

    fn handlers(&mut self, handlers: &[Handler], exception: Reg, done: Label) {
        for handler in handlers {
            let next = self.asm.label();
            if let Some(class) = &handler.class {
                self.asm.span = class.span;
                let classes = self.operand(class);
                self.asm.emit(Instr::JumpIfCaught { exception, classes, when: false, target: next });
                self.asm.top = exception + 1;
            }
            if handler.name.is_some() {
                let src = self.handler_body(handler, exception, done);
                self.asm.emit(Instr::Reraise { src });
                self.asm.top = src;
            } else {
                self.block(&handler.body);
                self.asm.jump(done);
            }
            self.asm.bind(next);
        }
        self.asm.emit(Instr::Reraise { src: exception });
    }

    /// Runs a clause with its name bound, and goes to `done`. What follows runs if the body raised, with that
    /// exception in the register returned. The name is unbound either way.
    fn handler_body(&mut self, Handler { name, body, .. }: &Handler, exception: Reg, done: Label) -> Reg {
        let depth = self.frame.blocks.len();
        if let Some(name) = *name {
            self.store(name, exception);
            self.frame.blocks.push(Block::Caught(name));
        }
        let watch = self.watch();
        self.block(body);
        self.frame.blocks.truncate(depth);
        let end = self.asm.position();
        name.iter().for_each(|&name| self.unbind(name));
        self.asm.jump(done);
        let raised = self.asm.push();
        self.asm.catch(watch.start..end, watch.flow, raised);
        name.iter().for_each(|&name| self.unbind(name));
        raised
    }

    fn group_handlers(&mut self, handlers: &[Handler], exception: Reg, done: Label) {
        let (raised, rest, matched) = (self.asm.push(), self.asm.push(), self.asm.push());
        self.asm.emit(Instr::BuildList { dst: raised, first: raised, count: 0 });
        self.asm.copy(rest, exception);
        for handler in handlers {
            let Some(class) = &handler.class else { return self.malformed("a bare `except*`") };
            let next = self.asm.label();
            self.asm.span = class.span;
            self.call_intrinsic(Intrinsic::SplitGroup, &[Operand::Register(rest), Operand::Value(class)], matched);
            self.asm.emit(Instr::UnpackPair { a: matched, b: rest, src: matched });
            self.asm.emit(Instr::JumpIfNone { src: matched, when: true, target: next });
            let start = self.asm.position();
            let src = self.handler_body(handler, matched, next);
            self.asm.emit(Instr::ListAppend { list: raised, src });
            self.asm.handled_since(start, matched);
            self.asm.top = src;
            self.asm.bind(next);
        }
        let src = self.push_intrinsic_call(Intrinsic::CombineGroups, &[exception, raised, rest].map(Operand::Register));
        self.asm.emit(Instr::JumpIfNone { src, when: true, target: done });
        self.asm.emit(Instr::Reraise { src });
    }

    pub(super) fn with(&mut self, is_async: bool, items: &[WithItem], body: &[Stmt]) {
        let entered: Vec<_> = items.iter().map(|item| self.enter_context(is_async, item)).collect();
        self.block(body);
        for context in entered.iter().rev() {
            self.exit_context(is_async, context);
        }
    }

    fn enter_context(&mut self, is_async: bool, WithItem { context, target }: &WithItem) -> Entered {
        self.asm.span = context.span;
        let (exit, cleanup, value) = (self.asm.push(), self.open_guard(), self.asm.push());
        let manager = [Operand::Register(self.operand_in(context, value)), Operand::Flag(is_async)];
        self.call_intrinsic(Intrinsic::BindExit, &manager, exit);
        self.call_intrinsic(Intrinsic::Enter, &manager, value);
        if is_async {
            self.await_in_place(value);
        }
        let watch = self.watch();
        if let Some(target) = target {
            self.assign(target, value);
        }
        self.asm.top = value;
        Entered { exit, cleanup, watch, span: context.span }
    }

    fn exit_context(&mut self, is_async: bool, &Entered { exit, cleanup, watch, span }: &Entered) {
        let (link, done) = (cleanup.link, self.asm.label());
        self.asm.span = span;
        self.close_guard(cleanup, watch, done);
        let start = self.asm.position();
        let result = self.push_intrinsic_call(Intrinsic::ExitWithException, &[exit, link].map(Operand::Register));
        if is_async {
            self.await_in_place(result);
        }
        self.asm.emit(Instr::JumpIf { src: result, when: true, target: done });
        self.asm.emit(Instr::Reraise { src: link });
        self.asm.handled_since(start, link);

        self.asm.bind(cleanup.entry);
        self.asm.copy(result, exit);
        self.asm.push();
        for _ in 0..3 {
            self.push_simple(Simple::None);
        }
        self.call(Callee::at(result), &[], result);
        if is_async {
            self.await_in_place(result);
        }
        self.asm.emit(Instr::EndFinally { link });
        self.asm.top = exit;
        self.asm.bind(done);
    }
}

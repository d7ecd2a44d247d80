//! `while`, `for`, `async for` and comprehensions.

use std::ops::Range;

use stelp_python_front::ast::{
    Comprehension, ComprehensionKind, For, ForClause, Span, Stmt, Target, TargetKind, While,
};

use super::Generator;
use super::calls::{Callee, Operand};
use super::displays::Collection;
use super::exceptions::{Block, Jump};
use super::targets::pair;
use crate::assembler::{Flow, Label, Position};
use crate::{Instr, Intrinsic, Reg, Simple};

/// A `for` whose body is being compiled.
struct Iteration {
    /// Where the next round starts.
    next: Jump,
    /// What is certain at the start of every round, and after the last.
    flow: Flow,
    span: Span,
    /// The first register that is free within the body.
    top: Reg,
    ending: Ending,
}

enum Ending {
    /// The instruction at the bottom, which fetches the next item.
    Fetch(Instr),
    /// The instructions at the top that await the next item, and end the loop by raising.
    Awaited(Range<Position>),
}

impl Generator<'_> {
    pub(super) fn while_loop(&mut self, While { test, body, orelse }: &While) {
        self.asm.flow = self.asm.lasting_flow();
        let (head, exhausted, done) = (self.asm.here(), self.asm.label(), self.asm.label());
        self.branch(test, false, exhausted);
        self.loop_body(body, Jump::Backward(head), done);
        self.asm.jump_back(head);
        self.asm.bind(exhausted);
        self.block(orelse);
        self.asm.bind(done);
    }

    pub(super) fn for_loop(&mut self, For { is_async, target, iterable, body, orelse }: &For) {
        let mark = self.asm.top;
        let done = self.asm.label();
        self.asm.span = iterable.span;
        let source = self.read_only_collection(iterable);
        let iteration = self.open_iteration(*is_async, source, mark, target);
        self.loop_body(body, iteration.next, done);
        self.close_iteration(iteration);
        self.asm.top = mark;
        self.block(orelse);
        self.asm.bind(done);
    }

    fn loop_body(&mut self, body: &[Stmt], next: Jump, done: Label) {
        self.frame.blocks.push(Block::Loop { next, done });
        self.block(body);
        self.frame.blocks.pop();
    }

    /// Starts a loop over `source`, keeping its state in the registers from `state` on, which `source` may be among.
    fn open_iteration(&mut self, is_async: bool, source: Reg, state: Reg, target: &Target) -> Iteration {
        self.start_iteration(is_async, source, state);
        self.open_started(is_async, state, target)
    }

    fn start_iteration(&mut self, is_async: bool, source: Reg, state: Reg) {
        self.asm.top = state;
        self.asm.reserve(state_size(is_async).into());
        if is_async {
            self.call_intrinsic(Intrinsic::AsyncIter, &[Operand::Register(source)], state);
        } else {
            self.asm.emit(Instr::ForStart { state, src: source });
        }
    }

    fn open_started(&mut self, is_async: bool, state: Reg, target: &Target) -> Iteration {
        if is_async {
            return self.open_async_iteration(state, target);
        }
        let (flow, next) = (self.asm.lasting_flow(), self.asm.label());
        self.asm.jump(next);
        self.asm.flow = flow;
        let body = self.asm.here();
        let dst = self.target_register(target).unwrap_or_else(|| self.asm.push());
        self.assign(target, dst);
        let ending = Ending::Fetch(match pair(target) {
            Some(_) => Instr::ForPair { dst, state, cost: 0, target: body },
            None => Instr::ForNext { dst, state, cost: 0, target: body },
        });
        Iteration { next: Jump::Forward(next), flow, span: self.asm.span, top: self.asm.top, ending }
    }

    fn open_async_iteration(&mut self, iterator: Reg, target: &Target) -> Iteration {
        let flow = self.asm.lasting_flow();
        self.asm.flow = flow;
        let (head, start, item) = (self.asm.here(), self.asm.position(), self.asm.push());
        self.delegate(Intrinsic::AsyncNext, Operand::Register(iterator), item);
        let ending = Ending::Awaited(start..self.asm.position());
        self.assign(target, item);
        Iteration { next: Jump::Backward(head), flow, span: self.asm.span, top: self.asm.top, ending }
    }

    /// Ends the body. What follows runs when the items are used up.
    fn close_iteration(&mut self, Iteration { next, flow, span, top, ending }: Iteration) {
        (self.asm.span, self.asm.top) = (span, top);
        match next {
            Jump::Forward(label) => self.asm.bind(label),
            Jump::Backward(head) => self.asm.jump_back(head),
        }
        match ending {
            Ending::Fetch(fetch) => self.asm.emit(fetch),
            Ending::Awaited(range) => {
                let (exception, exhausted) = (self.asm.push(), self.asm.label());
                self.asm.catch(range, flow, exception);
                let classes = self.push_intrinsic(Intrinsic::StopAsyncIteration);
                self.asm.emit(Instr::JumpIfCaught { exception, classes, when: true, target: exhausted });
                self.asm.emit(Instr::Reraise { src: exception });
                self.asm.bind(exhausted);
            }
        }
    }

    pub(super) fn comprehension(&mut self, comprehension: &Comprehension, dst: Reg) {
        let Some(first) = comprehension.clauses.first() else { return self.malformed("a comprehension without `for`") };
        let result = self.accumulator(dst);
        let empty = match comprehension.kind {
            ComprehensionKind::Generator => return self.generator_expression(comprehension, first, result, dst),
            ComprehensionKind::List => Collection::List.build(result, result, 0),
            ComprehensionKind::Set => Collection::Set.build(result, result, 0),
            ComprehensionKind::Dict => Instr::BuildDict { dst: result, first: result, count: 0 },
        };
        self.asm.emit(empty);
        self.comprehension_variables(comprehension);
        let state = self.asm.top;
        let source = self.read_only_collection(&first.iterable);
        let outermost = self.open_iteration(first.is_async, source, state, &first.target);
        self.clauses(comprehension, outermost, result);
        if self.is_inspected(comprehension.scope) {
            for symbol in &self.module.scopes[comprehension.scope].locals {
                self.asm.emit(Instr::Load { dst: self.homes[symbol.index()], value: Simple::Unbound });
            }
        }
        self.asm.copy(dst, result);
    }

    /// Gives the variables of an inlined comprehension temporary registers, and fresh cells.
    fn comprehension_variables(&mut self, comprehension: &Comprehension) {
        let may_read_early = !matches!(comprehension.clauses.as_slice(), [only] if binds_only_names(&only.target));
        for &symbol in &self.module.scopes[comprehension.scope].locals {
            if !self.is_inspected(comprehension.scope) {
                self.homes[symbol.index()] = self.asm.push();
            }
            let reg = self.homes[symbol.index()];
            self.asm.set_assigned(reg, false);
            if may_read_early || self.is_cell(symbol) {
                self.asm.emit(Instr::Load { dst: reg, value: Simple::Unbound });
            }
            if self.is_cell(symbol) {
                self.asm.emit(Instr::MakeCell { reg });
            }
        }
    }

    fn generator_expression(&mut self, comprehension: &Comprehension, first: &ForClause, base: Reg, dst: Reg) {
        // The outermost loop is started here and now, and its state becomes the generator's arguments.
        self.enter_hidden(comprehension.scope, self.qualify("<genexpr>"), state_size(first.is_async));
        let outermost = self.open_started(first.is_async, 0, &first.target);
        let sent = self.asm.push();
        self.clauses(comprehension, outermost, sent);
        self.return_value(None);
        self.leave("<genexpr>", base, base);
        self.asm.push();
        let state = self.asm.top;
        let source = self.read_only_collection(&first.iterable);
        self.start_iteration(first.is_async, source, state);
        self.call(Callee::at(base), &[], dst);
    }

    /// Everything within the `outermost` loop. Elements are added to `result`, or yielded.
    fn clauses(&mut self, comprehension: &Comprehension, outermost: Iteration, result: Reg) {
        let Comprehension { kind, key, element, clauses, .. } = comprehension;
        let mut outermost = Some(outermost);
        let mut open = Vec::with_capacity(clauses.len());
        for clause in clauses {
            let iteration = outermost.take().unwrap_or_else(|| {
                let state = self.asm.top;
                let source = self.read_only_collection(&clause.iterable);
                self.open_iteration(clause.is_async, source, state, &clause.target)
            });
            let skip = self.asm.label();
            for condition in &clause.conditions {
                self.branch(condition, false, skip);
            }
            open.push((iteration, skip));
        }
        match (kind, key) {
            (_, Some(key)) => self.add_entry(result, key, element),
            (ComprehensionKind::Generator, _) => self.yield_value(Some(element), result),
            (ComprehensionKind::Set, _) => self.add_item(Collection::Set, result, element, false),
            _ => self.add_item(Collection::List, result, element, false),
        }
        while let Some((iteration, skip)) = open.pop() {
            self.asm.bind(skip);
            self.close_iteration(iteration);
        }
    }
}

/// How many registers the state of a loop takes.
fn state_size(is_async: bool) -> Reg {
    if is_async { 1 } else { 2 }
}

fn binds_only_names(target: &Target) -> bool {
    match &target.kind {
        TargetKind::Name(_) => true,
        TargetKind::Sequence(items) => items.iter().all(binds_only_names),
        TargetKind::Starred(inner) => binds_only_names(inner),
        TargetKind::Attribute { .. } | TargetKind::Subscript { .. } => false,
    }
}

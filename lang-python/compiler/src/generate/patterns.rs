//! `match`. A case's captures wait in temporaries, so that a pattern which fails binds nothing.

use stelp_python_front::ast::{self, Expr, ExprKind, Ident, MatchCase, Pattern, PatternKind, Variable};

use super::Generator;
use super::calls::{Callee, Operand};
use super::conditions::Relation;
use crate::assembler::Label;
use crate::{CompareOp, Constant, Instr, Intrinsic, Reg, Simple};

/// One attempt to match: where its captures wait, sorted by symbol, and where it goes if it fails.
#[derive(Clone, Copy)]
struct Attempt<'a> {
    captures: &'a [(Variable, Reg)],
    failed: Label,
}

fn collect_captures(pattern: &Pattern, found: &mut Vec<Variable>) {
    match &pattern.kind {
        PatternKind::Value(_) => {}
        PatternKind::As { pattern, name } => {
            pattern.iter().for_each(|inner| collect_captures(inner, found));
            found.extend(name);
        }
        // All alternatives bind the same names.
        PatternKind::Or(alternatives) => alternatives.iter().take(1).for_each(|first| collect_captures(first, found)),
        PatternKind::Sequence(items) => items.iter().for_each(|item| collect_captures(item, found)),
        PatternKind::Star(name) => found.extend(name),
        PatternKind::Mapping { entries, rest } => {
            entries.iter().for_each(|(_, value)| collect_captures(value, found));
            found.extend(rest);
        }
        PatternKind::Class { positional, keywords, .. } => {
            let patterns = positional.iter().chain(keywords.iter().map(|(_, pattern)| pattern));
            patterns.for_each(|pattern| collect_captures(pattern, found));
        }
    }
}

impl Generator<'_> {
    pub(super) fn match_statement(&mut self, subject: &Expr, cases: &[MatchCase]) {
        let (subject, done) = (self.push(subject), self.asm.label());
        for MatchCase { pattern, guard, body } in cases {
            let failed = self.asm.label();
            self.case_pattern(pattern, subject, failed);
            self.asm.top = subject + 1;
            if let Some(guard) = guard {
                self.branch(guard, false, failed);
            }
            self.block(body);
            self.asm.jump(done);
            self.asm.bind(failed);
        }
        self.asm.bind(done);
    }

    fn case_pattern(&mut self, pattern: &Pattern, subject: Reg, failed: Label) {
        let mut variables = Vec::new();
        collect_captures(pattern, &mut variables);
        let in_order: Vec<_> = variables.into_iter().map(|variable| (variable, self.asm.push())).collect();
        let mut captures = in_order.clone();
        captures.sort_unstable_by_key(|(variable, _)| variable.symbol);
        self.pattern(pattern, subject, Attempt { captures: &captures, failed });
        for (variable, src) in in_order {
            self.store(variable, src);
        }
    }

    fn pattern(&mut self, pattern: &Pattern, subject: Reg, attempt: Attempt) {
        let mark = self.asm.top;
        self.asm.span = pattern.span;
        match &pattern.kind {
            PatternKind::Value(value) => {
                let relation = match value.kind {
                    ExprKind::Constant(ast::Constant::None | ast::Constant::Bool(_)) => Relation::Is(true),
                    _ => Relation::Order(CompareOp::Eq),
                };
                self.branch_on_relation(relation, subject, value, false, attempt.failed);
            }
            PatternKind::As { pattern, name } => {
                if let Some(inner) = pattern {
                    self.pattern(inner, subject, attempt);
                }
                self.capture(*name, subject, attempt);
            }
            PatternKind::Star(name) => self.capture(*name, subject, attempt),
            PatternKind::Or(alternatives) => self.alternatives(alternatives, subject, attempt),
            PatternKind::Sequence(items) => self.sequence_pattern(items, subject, attempt),
            PatternKind::Mapping { entries, rest } => self.mapping_pattern(entries, *rest, subject, attempt),
            PatternKind::Class { class, positional, keywords } => {
                self.class_pattern(class, positional, keywords, subject, attempt);
            }
        }
        self.asm.top = mark;
    }

    fn capture(&mut self, name: Option<Variable>, src: Reg, Attempt { captures, .. }: Attempt) {
        let Some(name) = name else { return };
        match captures.binary_search_by_key(&name.symbol, |(variable, _)| variable.symbol) {
            Ok(index) => self.asm.copy(captures[index].1, src),
            Err(_) => self.malformed("alternative patterns that bind different names"),
        }
    }

    fn alternatives(&mut self, alternatives: &[Pattern], subject: Reg, attempt: Attempt) {
        let Some((last, leading)) = alternatives.split_last() else { return self.malformed("an empty `|` pattern") };
        let matched = self.asm.label();
        for alternative in leading {
            let failed = self.asm.label();
            self.pattern(alternative, subject, Attempt { failed, ..attempt });
            self.asm.jump(matched);
            self.asm.bind(failed);
        }
        self.pattern(last, subject, attempt);
        self.asm.bind(matched);
    }

    /// Fails if an intrinsic found no `parts` to match.
    fn require_parts(&mut self, parts: Reg, attempt: Attempt) {
        self.asm.emit(Instr::JumpIfNone { src: parts, when: true, target: attempt.failed });
    }

    fn match_part(&mut self, pattern: &Pattern, parts: Reg, key: i32, attempt: Attempt) {
        if !matches!(pattern.kind, PatternKind::As { pattern: None, name: None }) {
            let dst = self.asm.push();
            self.asm.emit(Instr::GetItemInt { dst, object: parts, key });
            self.pattern(pattern, dst, attempt);
            self.asm.top = dst;
        }
    }

    fn sequence_pattern(&mut self, items: &[Pattern], subject: Reg, attempt: Attempt) {
        let has_star = items.iter().any(|item| matches!(item.kind, PatternKind::Star(_)));
        let length = Operand::Count(items.len() - usize::from(has_star));
        let operands = [Operand::Register(subject), length, Operand::Flag(has_star)];
        let parts = self.push_intrinsic_call(Intrinsic::MatchSequence, &operands);
        self.require_parts(parts, attempt);
        // Items after the star are counted from the end.
        let mut shift = 0;
        for (item, index) in items.iter().zip(0..) {
            let PatternKind::Star(name) = item.kind else {
                self.match_part(item, parts, index - shift, attempt);
                continue;
            };
            shift = items.len() as i32;
            if name.is_some() {
                self.slice_between(parts, index, shift - index - 1);
                self.capture(name, parts + 1, attempt);
            }
        }
    }

    /// Pushes the items of `list` without the first `before` and the last `after`.
    fn slice_between(&mut self, list: Reg, before: i32, after: i32) {
        let (first, stop) = (self.asm.push(), self.asm.push());
        self.asm.emit(Instr::LoadInt { dst: first, value: before });
        self.asm.emit(match after {
            0 => Instr::Load { dst: stop, value: Simple::None },
            _ => Instr::LoadInt { dst: stop, value: -after },
        });
        self.push_simple(Simple::None);
        self.asm.emit(Instr::GetSlice { dst: first, object: list, first });
    }

    fn mapping_pattern(&mut self, entries: &[(Expr, Pattern)], rest: Option<Variable>, subject: Reg, attempt: Attempt) {
        let parts = self.push_intrinsic(Intrinsic::MatchMapping);
        self.push_operand(Operand::Register(subject));
        let (keys, first) = (self.asm.push(), self.asm.top);
        for (key, _) in entries {
            self.push(key);
        }
        self.asm.emit(Instr::BuildTuple { dst: keys, first, count: entries.len() as u16 });
        self.asm.top = first;
        self.push_operand(Operand::Flag(rest.is_some()));
        self.call(Callee::at(parts), &[], parts);
        self.require_parts(parts, attempt);
        for ((_, pattern), index) in entries.iter().zip(0..) {
            self.match_part(pattern, parts, index, attempt);
        }
        if rest.is_some() {
            self.asm.emit(Instr::GetItemInt { dst: parts, object: parts, key: -1 });
            self.capture(rest, parts, attempt);
        }
    }

    fn class_pattern(
        &mut self,
        class: &Expr,
        positional: &[Pattern],
        keywords: &[(Ident, Pattern)],
        subject: Reg,
        attempt: Attempt,
    ) {
        let names = keywords.iter().map(|(name, _)| self.pool.text(self.ident(*name))).collect();
        let names = Operand::Constant(self.pool.constant(Constant::Tuple(names)));
        let operands = [Operand::Register(subject), Operand::Value(class), Operand::Count(positional.len()), names];
        let parts = self.push_intrinsic_call(Intrinsic::MatchClass, &operands);
        self.require_parts(parts, attempt);
        for (pattern, index) in positional.iter().chain(keywords.iter().map(|(_, pattern)| pattern)).zip(0..) {
            self.match_part(pattern, parts, index, attempt);
        }
    }
}

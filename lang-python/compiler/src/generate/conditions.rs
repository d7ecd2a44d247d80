//! Comparisons, and tests that jump without making a `bool`.

use std::mem;

use stelp_python_front::ast::{self, BoolOp, ConditionalArm, Constant, Expr, ExprKind, UnaryOp};

use super::Generator;
use crate::assembler::Label;
use crate::{CompareOp, Instr, Reg, fold};

/// A comparison as the instruction set sees it. The `bool` is false for `is not` and `not in`.
#[derive(Clone, Copy)]
pub(super) enum Relation {
    Order(CompareOp),
    Is(bool),
    In(bool),
}

impl From<ast::CompareOp> for Relation {
    fn from(op: ast::CompareOp) -> Self {
        match op {
            ast::CompareOp::Equal => Relation::Order(CompareOp::Eq),
            ast::CompareOp::NotEqual => Relation::Order(CompareOp::Ne),
            ast::CompareOp::Less => Relation::Order(CompareOp::Lt),
            ast::CompareOp::LessEqual => Relation::Order(CompareOp::Le),
            ast::CompareOp::Greater => Relation::Order(CompareOp::Gt),
            ast::CompareOp::GreaterEqual => Relation::Order(CompareOp::Ge),
            ast::CompareOp::Is => Relation::Is(true),
            ast::CompareOp::IsNot => Relation::Is(false),
            ast::CompareOp::In => Relation::In(true),
            ast::CompareOp::NotIn => Relation::In(false),
        }
    }
}

type Links = [(ast::CompareOp, Expr)];

impl Generator<'_> {
    /// Jumps to `target` if the truth of `test` equals `when`.
    pub(super) fn branch(&mut self, test: &Expr, when: bool, target: Label) {
        let mark = self.asm.top;
        let outer = mem::replace(&mut self.asm.span, test.span);
        match &test.kind {
            ExprKind::Unary { op: UnaryOp::Not, operand } => self.branch(operand, !when, target),
            ExprKind::Bool { op, operands } => self.branch_on_operands(*op, operands, when, target),
            ExprKind::Compare { first, rest } => self.branch_on_chain(first, rest, when, target),
            ExprKind::Conditional { arms, orelse } => self.branch_on_arms(arms, orelse, when, target),
            _ => match self.known_truth(test) {
                Some(truth) if truth == when => self.asm.jump(target),
                Some(_) => {}
                None => {
                    let src = self.operand(test);
                    self.asm.emit(Instr::JumpIf { src, when, target });
                }
            },
        }
        self.asm.span = outer;
        self.asm.top = mark;
    }

    pub(super) fn known_truth(&self, test: &Expr) -> Option<bool> {
        if !self.is_program() && self.global_name(test) == Some("TYPE_CHECKING") {
            return Some(false);
        }
        fold::truth(test)
    }

    fn branch_on_operands(&mut self, op: BoolOp, operands: &[Expr], when: bool, target: Label) {
        let Some((last, leading)) = operands.split_last() else { return self.malformed("an empty `and` or `or`") };
        let decisive = op == BoolOp::Or;
        let skip = self.asm.label();
        for operand in leading {
            self.branch(operand, decisive, if decisive == when { target } else { skip });
        }
        self.branch(last, when, target);
        self.asm.bind(skip);
    }

    fn branch_on_arms(&mut self, arms: &[ConditionalArm], orelse: &Expr, when: bool, target: Label) {
        let done = self.asm.label();
        for arm in arms {
            let next = self.asm.label();
            self.branch(&arm.test, false, next);
            self.branch(&arm.value, when, target);
            self.asm.jump(done);
            self.asm.bind(next);
        }
        self.branch(orelse, when, target);
        self.asm.bind(done);
    }

    fn branch_on_chain(&mut self, first: &Expr, rest: &Links, when: bool, target: Label) {
        let Some(((op, last), middle)) = rest.split_last() else { return self.malformed("an empty comparison") };
        let skip = self.asm.label();
        let failed = if when { skip } else { target };
        let left = self.leading_links(first, middle, &mut |this, relation, a, b| {
            this.jump_if(relation, a, b, false, failed);
        });
        self.branch_on_relation((*op).into(), left, last, when, target);
        self.asm.bind(skip);
    }

    /// Evaluates all of a chain but its last operand, with `compare` for each link, and gives the last value.
    fn leading_links(
        &mut self,
        first: &Expr,
        middle: &Links,
        compare: &mut dyn FnMut(&mut Self, Relation, Reg, Reg),
    ) -> Reg {
        if middle.is_empty() {
            return self.operand(first);
        }
        let temporaries = [self.asm.push(), self.asm.push()];
        let mut left = self.operand_in(first, temporaries[1]);
        for ((op, operand), &temporary) in middle.iter().zip(temporaries.iter().cycle()) {
            let right = self.operand_in(operand, temporary);
            compare(self, (*op).into(), left, right);
            left = right;
        }
        left
    }

    pub(super) fn branch_on_relation(&mut self, relation: Relation, a: Reg, right: &Expr, when: bool, target: Label) {
        if let Relation::Order(op) = relation
            && let Some(b) = fold::immediate(right)
        {
            self.asm.emit(Instr::JumpIfCompareInt { op, a, b, when, target });
        } else if let (Relation::Is(positive), ExprKind::Constant(Constant::None)) = (relation, &right.kind) {
            self.asm.emit(Instr::JumpIfNone { src: a, when: when == positive, target });
        } else {
            let b = self.last_operand(relation, right);
            self.jump_if(relation, a, b, when, target);
        }
    }

    fn last_operand(&mut self, relation: Relation, operand: &Expr) -> Reg {
        match relation {
            Relation::In(_) => self.read_only_collection(operand),
            Relation::Order(_) | Relation::Is(_) => self.operand(operand),
        }
    }

    fn jump_if(&mut self, relation: Relation, a: Reg, b: Reg, when: bool, target: Label) {
        match relation {
            Relation::Order(op) => self.asm.emit(Instr::JumpIfCompare { op, a, b, when, target }),
            Relation::In(positive) => {
                self.asm.emit(Instr::JumpIfIn { item: a, container: b, when: when == positive, target });
            }
            Relation::Is(_) => {
                let src = self.asm.push();
                self.relate(relation, a, b, src);
                self.asm.emit(Instr::JumpIf { src, when, target });
                self.asm.top = src;
            }
        }
    }

    fn relate(&mut self, relation: Relation, a: Reg, b: Reg, dst: Reg) {
        self.asm.emit(match relation {
            Relation::Order(op) => Instr::Compare { op, dst, a, b },
            Relation::Is(when) => Instr::Is { dst, a, b, when },
            Relation::In(when) => Instr::In { dst, item: a, container: b, when },
        });
    }

    /// The value of a comparison: that of the first link which fails, or else of the last.
    pub(super) fn comparison(&mut self, first: &Expr, rest: &Links, dst: Reg) {
        let Some(((op, last), middle)) = rest.split_last() else { return self.malformed("an empty comparison") };
        let result = if middle.is_empty() { dst } else { self.accumulator(dst) };
        let done = self.asm.label();
        let left = self.leading_links(first, middle, &mut |this, relation, a, b| {
            this.relate(relation, a, b, result);
            this.asm.emit(Instr::JumpIf { src: result, when: false, target: done });
        });
        let right = self.last_operand((*op).into(), last);
        self.relate((*op).into(), left, right, result);
        self.asm.bind(done);
        self.asm.copy(dst, result);
    }
}

//! Evaluates expressions into registers: the dispatch, operators, and f-strings.

use std::mem;

use stelp_python_front::ast::{self, BoolOp, ConditionalArm, Expr, ExprKind, FStringPart, Variable};

use super::Generator;
use super::displays::CHUNK;
use crate::{BinaryOp, ConstantId, Conversion, Instr, Reg, Simple, UnaryOp, fold};

impl Generator<'_> {
    pub(super) fn expression(&mut self, expr: &Expr, dst: Reg) {
        let mark = self.asm.top;
        let outer = mem::replace(&mut self.asm.span, expr.span);
        if !self.constant(expr, dst) {
            self.computation(expr, dst);
        }
        self.asm.span = outer;
        self.asm.top = mark;
    }

    fn computation(&mut self, expr: &Expr, dst: Reg) {
        match &expr.kind {
            ExprKind::Name(variable) => self.load(variable.symbol, dst),
            ExprKind::Chain { base, links } => self.chain(base, links, dst),
            ExprKind::Binary { first, rest } => self.binary(first, rest, dst),
            ExprKind::Unary { op, operand } => self.unary(*op, operand, dst),
            ExprKind::Bool { op, operands } => self.short_circuit(*op, operands, dst),
            ExprKind::Compare { first, rest } => self.comparison(first, rest, dst),
            ExprKind::Conditional { arms, orelse } => self.conditional(arms, orelse, dst),
            ExprKind::FString(parts) => self.f_string(parts, dst),
            ExprKind::Tuple(items) => self.tuple(items, dst),
            ExprKind::List(items) => self.list(items, dst),
            ExprKind::Set(items) => self.set(items, dst),
            ExprKind::Dict(items) => self.dict(items, dst),
            ExprKind::Slice { lower, upper, step } => self.slice([lower, upper, step], dst),
            ExprKind::Comprehension(comprehension) => self.comprehension(comprehension, dst),
            ExprKind::Named { target, value } => self.named(*target, value, dst),
            ExprKind::Lambda(lambda) => self.lambda(lambda, dst),
            ExprKind::Await(value) => self.delegation(crate::Intrinsic::AwaitSource, value, dst),
            ExprKind::YieldFrom(value) => self.delegation(crate::Intrinsic::YieldSource, value, dst),
            ExprKind::Yield(value) => self.yield_value(value.as_deref(), dst),
            ExprKind::Constant(_) | ExprKind::Starred(_) => self.malformed("a bad literal or a stray `*`"),
        }
    }

    /// Evaluates `expr` into a new temporary.
    pub(super) fn push(&mut self, expr: &Expr) -> Reg {
        let dst = self.asm.push();
        self.expression(expr, dst);
        dst
    }

    pub(super) fn push_or_none(&mut self, expr: Option<&Expr>) -> Reg {
        match expr {
            Some(expr) => self.push(expr),
            None => self.push_simple(Simple::None),
        }
    }

    /// A register to read the value of `expr` from: a variable's own, or a new temporary.
    pub(super) fn operand(&mut self, expr: &Expr) -> Reg {
        self.borrowed(expr).unwrap_or_else(|| self.push(expr))
    }

    pub(super) fn operand_or_none(&mut self, expr: Option<&Expr>) -> Reg {
        expr.and_then(|expr| self.borrowed(expr)).unwrap_or_else(|| self.push_or_none(expr))
    }

    /// Like [`Self::operand`], with `temporary` instead of a new one.
    pub(super) fn operand_in(&mut self, expr: &Expr, temporary: Reg) -> Reg {
        self.borrowed(expr).unwrap_or_else(|| {
            self.expression(expr, temporary);
            temporary
        })
    }

    fn borrowed(&mut self, expr: &Expr) -> Option<Reg> {
        match expr.kind {
            ExprKind::Name(variable) => self.borrow(variable),
            _ => None,
        }
    }

    /// Loads `expr` if it is a constant, and says whether it was.
    fn constant(&mut self, expr: &Expr, dst: Reg) -> bool {
        let instr = match &expr.kind {
            ExprKind::Constant(ast::Constant::None) => Instr::Load { dst, value: Simple::None },
            ExprKind::Constant(ast::Constant::Bool(value)) => Instr::Load { dst, value: boolean(*value) },
            ExprKind::Constant(_) | ExprKind::Tuple(_) | ExprKind::Unary { .. } | ExprKind::Binary { .. } => {
                if let Some(value) = fold::immediate(expr) {
                    Instr::LoadInt { dst, value }
                } else if let Some(constant) = self.pool.fold(expr) {
                    Instr::LoadConstant { dst, constant }
                } else {
                    return false;
                }
            }
            _ => return false,
        };
        self.asm.emit(instr);
        true
    }

    pub(super) fn push_constant(&mut self, constant: ConstantId) -> Reg {
        let dst = self.asm.push();
        self.asm.emit(Instr::LoadConstant { dst, constant });
        dst
    }

    fn unary(&mut self, op: ast::UnaryOp, operand: &Expr, dst: Reg) {
        let op = match op {
            ast::UnaryOp::Not => UnaryOp::Not,
            ast::UnaryOp::Negate => UnaryOp::Neg,
            ast::UnaryOp::Plus => UnaryOp::Pos,
            ast::UnaryOp::Invert => UnaryOp::Invert,
        };
        let src = self.operand(operand);
        self.asm.emit(Instr::Unary { op, dst, src });
    }

    fn binary(&mut self, first: &Expr, rest: &[(ast::BinaryOp, Expr)], dst: Reg) {
        let whole = self.asm.span;
        let partial = self.accumulator(dst);
        let mut left = self.operand_in(first, partial);
        for (index, (op, right)) in rest.iter().enumerate() {
            let is_last = index + 1 == rest.len();
            self.asm.span = if is_last { whole } else { whole.to(right.span) };
            self.operate(*op, left, right, false, if is_last { dst } else { partial });
            left = partial;
        }
    }

    /// `dst = a op right`, or `a op= right` if `in_place`.
    pub(super) fn operate(&mut self, op: ast::BinaryOp, a: Reg, right: &Expr, in_place: bool, dst: Reg) {
        let mark = self.asm.top;
        let op = binary_op(op);
        let instr = if let Some(b) = fold::immediate(right) {
            match op {
                BinaryOp::Add => Instr::AddInt { dst, a, b, in_place },
                BinaryOp::Sub => Instr::SubInt { dst, a, b, in_place },
                BinaryOp::Mul => Instr::MulInt { dst, a, b, in_place },
                BinaryOp::FloorDiv => Instr::FloorDivInt { dst, a, b, in_place },
                BinaryOp::Mod => Instr::ModInt { dst, a, b, in_place },
                _ => Instr::BinaryInt { op, dst, a, b, in_place },
            }
        } else {
            let b = self.operand(right);
            match op {
                BinaryOp::Add => Instr::Add { dst, a, b, in_place },
                BinaryOp::Sub => Instr::Sub { dst, a, b, in_place },
                BinaryOp::Mul => Instr::Mul { dst, a, b, in_place },
                BinaryOp::Div => Instr::Div { dst, a, b, in_place },
                BinaryOp::Mod => Instr::Mod { dst, a, b, in_place },
                _ => Instr::Binary { op, dst, a, b, in_place },
            }
        };
        self.asm.emit(instr);
        self.asm.top = mark;
    }

    fn short_circuit(&mut self, op: BoolOp, operands: &[Expr], dst: Reg) {
        let Some((last, leading)) = operands.split_last() else { return self.malformed("an empty `and` or `or`") };
        let (value, done) = (self.accumulator(dst), self.asm.label());
        for operand in leading {
            self.expression(operand, value);
            self.asm.emit(Instr::JumpIf { src: value, when: op == BoolOp::Or, target: done });
        }
        self.expression(last, value);
        self.asm.bind(done);
        self.asm.copy(dst, value);
    }

    fn conditional(&mut self, arms: &[ConditionalArm], orelse: &Expr, dst: Reg) {
        let done = self.asm.label();
        for arm in arms {
            let next = self.asm.label();
            self.branch(&arm.test, false, next);
            self.expression(&arm.value, dst);
            self.asm.jump(done);
            self.asm.bind(next);
        }
        self.expression(orelse, dst);
        self.asm.bind(done);
    }

    fn named(&mut self, target: Variable, value: &Expr, dst: Reg) {
        let register = self.register_of(target).unwrap_or_else(|| self.accumulator(dst));
        self.expression(value, register);
        self.store(target, register);
        self.asm.copy(dst, register);
    }

    fn f_string(&mut self, parts: &[FStringPart], dst: Reg) {
        match parts {
            [] => return self.load_text("", dst),
            [part] => return self.f_string_part(part, dst),
            _ => {}
        }
        // Joining a long one in two rounds saves registers, and still copies each character only twice.
        let first = self.asm.top;
        for pieces in parts.chunks(if parts.len() > CHUNK { CHUNK.max(parts.len().isqrt()) } else { 1 }) {
            let piece = self.asm.push();
            self.f_string(pieces, piece);
            self.asm.top = piece + 1;
        }
        self.asm.emit(Instr::Concat { dst, first, count: self.asm.top - first });
    }

    fn f_string_part(&mut self, part: &FStringPart, dst: Reg) {
        let (value, conversion, format) = match part {
            FStringPart::Text(text) => return self.load_text(text, dst),
            FStringPart::Field { value, conversion, spec } => (value, conversion, spec),
        };
        let conversion = match conversion {
            None => Conversion::None,
            Some(ast::Conversion::Str) => Conversion::Str,
            Some(ast::Conversion::Repr) => Conversion::Repr,
            Some(ast::Conversion::Ascii) => Conversion::Ascii,
        };
        let temporary = self.accumulator(dst);
        let src = self.operand_in(value, temporary);
        let mut spec = src;
        if let Some(parts) = format {
            spec = self.asm.push();
            self.f_string(parts, spec);
        }
        self.asm.emit(Instr::Format { dst, src, conversion, has_spec: format.is_some(), spec });
    }
}

pub(super) fn boolean(value: bool) -> Simple {
    if value { Simple::True } else { Simple::False }
}

fn binary_op(op: ast::BinaryOp) -> BinaryOp {
    match op {
        ast::BinaryOp::Add => BinaryOp::Add,
        ast::BinaryOp::Subtract => BinaryOp::Sub,
        ast::BinaryOp::Multiply => BinaryOp::Mul,
        ast::BinaryOp::MatrixMultiply => BinaryOp::MatMul,
        ast::BinaryOp::Divide => BinaryOp::Div,
        ast::BinaryOp::FloorDivide => BinaryOp::FloorDiv,
        ast::BinaryOp::Modulo => BinaryOp::Mod,
        ast::BinaryOp::Power => BinaryOp::Pow,
        ast::BinaryOp::ShiftLeft => BinaryOp::Shl,
        ast::BinaryOp::ShiftRight => BinaryOp::Shr,
        ast::BinaryOp::BitAnd => BinaryOp::And,
        ast::BinaryOp::BitOr => BinaryOp::Or,
        ast::BinaryOp::BitXor => BinaryOp::Xor,
    }
}

//! Assignment, unpacking and `del`.

use std::mem;

use stelp_python_front::ast::{BinaryOp, Expr, ExprKind, Target, TargetKind};

use super::Generator;
use super::displays::plain_prefix;
use crate::{Instr, Reg};

fn is_starred(target: &Target) -> bool {
    matches!(target.kind, TargetKind::Starred(_))
}

/// The two halves of a target such as `key, value`.
pub(super) fn pair(target: &Target) -> Option<&[Target; 2]> {
    match &target.kind {
        TargetKind::Sequence(items) if !items.iter().any(is_starred) => items.as_slice().try_into().ok(),
        _ => None,
    }
}

impl Generator<'_> {
    /// The register of a target that is a plain local variable.
    pub(super) fn target_register(&self, target: &Target) -> Option<Reg> {
        match target.kind {
            TargetKind::Name(variable) => self.register_of(variable),
            _ => None,
        }
    }

    pub(super) fn assignment(&mut self, targets: &[Target], value: &Expr) {
        let src = match (targets, &value.kind) {
            ([Target { kind: TargetKind::Sequence(targets), .. }], ExprKind::Tuple(values))
                if targets.len() == values.len()
                    && plain_prefix(values) == values.len()
                    && !targets.iter().any(is_starred) =>
            {
                return self.parallel_assignment(targets, values);
            }
            ([target], _) => match self.target_register(target) {
                Some(variable) => {
                    self.expression(value, variable);
                    variable
                }
                None => self.operand(value),
            },
            _ => self.push(value),
        };
        for target in targets {
            self.assign(target, src);
        }
    }

    /// `a, b = x, y`, without the tuple.
    fn parallel_assignment(&mut self, targets: &[Target], values: &[Expr]) {
        let variables: Vec<_> = targets.iter().map(|target| self.target_register(target)).collect();
        let is_nested = targets.iter().any(|target| matches!(target.kind, TargetKind::Sequence(_)));
        // Among distinct variables no store can fail or be seen early, so the last value may go straight to its place.
        let direct = variables
            .split_last()
            .and_then(|(last, others)| last.filter(|_| others.iter().all(|other| other.is_some() && other != last)));
        let mut sources = Vec::with_capacity(values.len());
        for (index, value) in values.iter().enumerate() {
            let is_overwritten = match value.kind {
                ExprKind::Name(variable) => is_nested || variables.contains(&self.register_of(variable)),
                _ => false,
            };
            sources.push(match direct {
                Some(variable) if index + 1 == values.len() => {
                    self.expression(value, variable);
                    variable
                }
                _ if is_overwritten => self.push(value),
                _ => self.operand(value),
            });
        }
        for (target, src) in targets.iter().zip(sources) {
            self.assign(target, src);
        }
    }

    pub(super) fn assign(&mut self, target: &Target, src: Reg) {
        let mark = self.asm.top;
        let outer = mem::replace(&mut self.asm.span, target.span);
        match &target.kind {
            TargetKind::Name(variable) => self.store(*variable, src),
            TargetKind::Attribute { object, name } => {
                let object = self.operand(object);
                self.store_attribute(object, self.ident(*name), src);
            }
            TargetKind::Subscript { object, index } => {
                let (object, key) = (self.operand(object), self.operand(index));
                self.asm.emit(Instr::SetItem { object, key, src });
            }
            TargetKind::Sequence(items) => match pair(target) {
                Some(halves) => self.unpack_pair(halves, src),
                None => self.unpack(items, src),
            },
            TargetKind::Starred(inner) => self.assign(inner, src),
        }
        self.asm.span = outer;
        self.asm.top = mark;
    }

    pub(super) fn store_attribute(&mut self, object: Reg, name: &str, src: Reg) {
        let site = self.pool.site(name);
        self.asm.emit(Instr::SetAttr { object, src, site });
    }

    fn unpack_pair(&mut self, [first, second]: &[Target; 2], src: Reg) {
        let variable = self.target_register(first);
        let a = variable.unwrap_or_else(|| self.asm.push());
        // The second may be written at once only if storing the first cannot see it or fail.
        let b = variable.and(self.target_register(second)).unwrap_or_else(|| self.asm.push());
        self.asm.emit(Instr::UnpackPair { a, b, src });
        self.assign(first, a);
        self.assign(second, b);
    }

    fn unpack(&mut self, items: &[Target], src: Reg) {
        let in_order = |&first: &Reg| {
            let mut expected = items.iter().zip(usize::from(first)..);
            expected.all(|(item, register)| self.target_register(item).map(usize::from) == Some(register))
        };
        let variables = items.first().and_then(|item| self.target_register(item)).filter(in_order);
        let first = variables.unwrap_or_else(|| self.asm.reserve(items.len()));
        self.asm.emit(match items.iter().position(is_starred) {
            Some(star) => Instr::UnpackStar { first, before: star as u16, after: (items.len() - star - 1) as u16, src },
            None => Instr::Unpack { first, count: items.len() as u16, src },
        });
        for (item, register) in items.iter().zip(first..self.asm.top) {
            self.assign(item, register);
        }
    }

    pub(super) fn augmented_assignment(&mut self, target: &Target, op: BinaryOp, value: &Expr) {
        let statement = mem::replace(&mut self.asm.span, target.span);
        let (current, store) = match &target.kind {
            TargetKind::Name(variable) => {
                let current = self.borrow(*variable).unwrap_or_else(|| {
                    let copy = self.asm.push();
                    self.load(variable.symbol, copy);
                    copy
                });
                (current, None)
            }
            TargetKind::Attribute { object, name } => {
                let (object, dst) = (self.operand(object), self.asm.push());
                let (get, set) = (self.pool.site(self.ident(*name)), self.pool.site(self.ident(*name)));
                self.asm.emit(Instr::GetAttr { dst, object, site: get });
                (dst, Some(Instr::SetAttr { object, src: dst, site: set }))
            }
            TargetKind::Subscript { object, index } => {
                let (object, key, dst) = (self.operand(object), self.operand(index), self.asm.push());
                self.asm.emit(Instr::GetItem { dst, object, key });
                (dst, Some(Instr::SetItem { object, key, src: dst }))
            }
            TargetKind::Sequence(_) | TargetKind::Starred(_) => return self.malformed("an augmented unpacking"),
        };
        self.asm.span = statement;
        self.operate(op, current, value, true, current);
        self.asm.span = target.span;
        match store {
            Some(store) => self.asm.emit(store),
            None => self.assign(target, current),
        }
    }

    pub(super) fn delete_targets(&mut self, targets: &[Target]) {
        let mark = self.asm.top;
        for target in targets {
            self.asm.span = target.span;
            match &target.kind {
                TargetKind::Name(variable) => self.delete(*variable),
                TargetKind::Attribute { object, name } => {
                    let (object, site) = (self.operand(object), self.pool.site(self.ident(*name)));
                    self.asm.emit(Instr::DeleteAttr { object, site });
                }
                TargetKind::Subscript { object, index } => {
                    let (object, key) = (self.operand(object), self.operand(index));
                    self.asm.emit(Instr::DeleteItem { object, key });
                }
                TargetKind::Sequence(items) => self.delete_targets(items),
                TargetKind::Starred(_) => self.malformed("a starred deletion"),
            }
            self.asm.top = mark;
        }
    }
}

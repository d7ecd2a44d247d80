//! Tuple, list, set and dict displays, and slices. A display of any length takes a bounded number of registers.

use stelp_python_front::ast::{DictItem, Expr, ExprKind};

use super::Generator;
use super::calls::Operand;
use crate::{Constant, ConstantId, Instr, Intrinsic, Reg};

/// How many values are gathered in registers for one instruction.
pub(super) const CHUNK: usize = 32;

/// From this length on, copying a constant tuple is quicker than loading its items one by one.
const LONG_CONSTANT_LIST: usize = 9;

/// From this length on, CPython fills a set from a constant frozenset, which decides the order of its items.
const LONG_CONSTANT_SET: usize = 3;

#[derive(Clone, Copy)]
pub(super) enum Collection {
    List,
    Set,
}

impl Collection {
    pub fn build(self, dst: Reg, first: Reg, count: u16) -> Instr {
        match self {
            Collection::List => Instr::BuildList { dst, first, count },
            Collection::Set => Instr::BuildSet { dst, first, count },
        }
    }

    pub fn add(self, collection: Reg, src: Reg) -> Instr {
        match self {
            Collection::List => Instr::ListAppend { list: collection, src },
            Collection::Set => Instr::SetAdd { set: collection, src },
        }
    }

    fn extend(self) -> Intrinsic {
        match self {
            Collection::List => Intrinsic::ExtendList,
            Collection::Set => Intrinsic::ExtendSet,
        }
    }
}

fn starred(item: &Expr) -> Option<&Expr> {
    match &item.kind {
        ExprKind::Starred(iterable) => Some(iterable),
        _ => None,
    }
}

/// How many of the first items can be gathered for one instruction.
pub(super) fn plain_prefix(items: &[Expr]) -> usize {
    items.iter().take(CHUNK).take_while(|item| starred(item).is_none()).count()
}

impl Generator<'_> {
    /// Evaluates `items` into new consecutive registers, and gives the first.
    fn push_all(&mut self, items: &[Expr]) -> Reg {
        let first = self.asm.top;
        for item in items {
            self.push(item);
        }
        first
    }

    pub(super) fn tuple(&mut self, items: &[Expr], dst: Reg) {
        if plain_prefix(items) == items.len() {
            let first = self.push_all(items);
            self.asm.emit(Instr::BuildTuple { dst, first, count: items.len() as u16 });
        } else {
            let list = self.accumulator(dst);
            self.collection(Collection::List, items, list);
            self.call_intrinsic(Intrinsic::ListToTuple, &[Operand::Register(list)], dst);
        }
    }

    pub(super) fn list(&mut self, items: &[Expr], dst: Reg) {
        match (items.len() >= LONG_CONSTANT_LIST).then(|| self.pool.fold_all(items, Constant::Tuple)).flatten() {
            Some(constant) => self.copy_of(Collection::List, constant, dst),
            None => self.collection(Collection::List, items, dst),
        }
    }

    pub(super) fn set(&mut self, items: &[Expr], dst: Reg) {
        match (items.len() >= LONG_CONSTANT_SET).then(|| self.pool.fold_all(items, Constant::FrozenSet)).flatten() {
            Some(constant) => self.copy_of(Collection::Set, constant, dst),
            None => self.collection(Collection::Set, items, dst),
        }
    }

    fn copy_of(&mut self, kind: Collection, constant: ConstantId, dst: Reg) {
        let collection = self.accumulator(dst);
        self.asm.emit(kind.build(collection, collection, 0));
        self.push_intrinsic_call(kind.extend(), &[Operand::Register(collection), Operand::Constant(constant)]);
        self.asm.copy(dst, collection);
    }

    fn collection(&mut self, kind: Collection, items: &[Expr], dst: Reg) {
        let (leading, rest) = items.split_at(plain_prefix(items));
        let collection = if rest.is_empty() { dst } else { self.accumulator(dst) };
        let first = self.push_all(leading);
        self.asm.emit(kind.build(collection, first, leading.len() as u16));
        self.asm.top = first;
        for item in rest {
            self.add_item(kind, collection, starred(item).unwrap_or(item), starred(item).is_some());
        }
        self.asm.copy(dst, collection);
    }

    /// Adds `item` to `collection`, or if `is_starred` all that it yields.
    pub(super) fn add_item(&mut self, kind: Collection, collection: Reg, item: &Expr, is_starred: bool) {
        let mark = self.asm.top;
        if is_starred {
            self.push_intrinsic_call(kind.extend(), &[Operand::Register(collection), Operand::Value(item)]);
        } else {
            let src = self.operand(item);
            self.asm.emit(kind.add(collection, src));
        }
        self.asm.top = mark;
    }

    /// An operand that is only searched or iterated over, so that a display of constants need not be built.
    pub(super) fn read_only_collection(&mut self, expr: &Expr) -> Reg {
        let constant = match &expr.kind {
            ExprKind::List(items) => self.pool.fold_all(items, Constant::Tuple),
            ExprKind::Set(items) => self.pool.fold_all(items, Constant::FrozenSet),
            _ => None,
        };
        match constant {
            Some(constant) => self.push_constant(constant),
            None => self.operand(expr),
        }
    }

    pub(super) fn dict(&mut self, items: &[DictItem], dst: Reg) {
        let count = items.iter().take(CHUNK / 2).take_while(|item| item.key.is_some()).count();
        let (leading, rest) = items.split_at(count);
        let dict = if rest.is_empty() { dst } else { self.accumulator(dst) };
        let first = self.asm.top;
        for item in leading {
            self.push_or_none(item.key.as_ref());
            self.push(&item.value);
        }
        self.asm.emit(Instr::BuildDict { dst: dict, first, count: count as u16 });
        for DictItem { key, value } in rest {
            self.asm.top = first;
            match key {
                Some(key) => self.add_entry(dict, key, value),
                None => {
                    _ = self
                        .push_intrinsic_call(Intrinsic::ExtendDict, &[Operand::Register(dict), Operand::Value(value)])
                }
            }
        }
        self.asm.copy(dst, dict);
    }

    pub(super) fn add_entry(&mut self, dict: Reg, key: &Expr, value: &Expr) {
        let key = self.operand(key);
        let src = self.operand(value);
        self.asm.emit(Instr::SetItem { object: dict, key, src });
    }

    pub(super) fn push_bounds(&mut self, bounds: [&Option<Box<Expr>>; 3]) -> Reg {
        let first = self.asm.top;
        for bound in bounds {
            self.push_or_none(bound.as_deref());
        }
        first
    }

    pub(super) fn slice(&mut self, bounds: [&Option<Box<Expr>>; 3], dst: Reg) {
        let first = self.push_bounds(bounds);
        self.asm.emit(Instr::BuildSlice { dst, first });
    }
}

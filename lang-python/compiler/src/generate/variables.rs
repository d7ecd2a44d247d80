//! Reads, writes and deletes variables, wherever the scope table says that they live.

use std::mem;

use stelp_python_front::ast::Variable;
use stelp_python_front::scopes::{Access, SymbolId};

use super::Generator;
use super::calls::Operand;
use crate::{Instr, Intrinsic, Reg, Simple};

/// The register of a class body's one argument.
pub(super) const NAMESPACE: Reg = 0;

impl Generator<'_> {
    /// The register of a plain local variable.
    pub(super) fn register_of(&self, variable: Variable) -> Option<Reg> {
        match self.module.scopes.access(variable.symbol) {
            Access::Local(owner) => Some(self.homes[owner.index()]),
            _ => None,
        }
    }

    /// Reads a variable in place, if its register will keep the value for the rest of the expression.
    pub(super) fn borrow(&mut self, variable: Variable) -> Option<Reg> {
        match self.module.scopes.access(variable.symbol) {
            Access::Local(owner) if !self.module.scopes[owner].is_named_target => {
                let outer = mem::replace(&mut self.asm.span, variable.span);
                let register = self.checked_register(owner);
                self.asm.span = outer;
                Some(register)
            }
            _ => None,
        }
    }

    fn checked_register(&mut self, owner: SymbolId) -> Reg {
        let reg = self.homes[owner.index()];
        if !self.asm.is_assigned(reg) {
            let name = self.pool.text(self.symbol_name(owner));
            self.asm.emit(Instr::CheckBound { reg, name });
            self.asm.set_assigned(reg, true);
            self.frame.checked.push(reg);
        }
        reg
    }

    pub(super) fn load(&mut self, symbol: SymbolId, dst: Reg) {
        match self.module.scopes.access(symbol) {
            Access::Local(owner) => {
                let src = self.checked_register(owner);
                self.asm.copy(dst, src);
            }
            Access::Cell(owner) => self.load_cell(owner, false, dst),
            Access::Free(owner) => self.load_cell(owner, true, dst),
            Access::Global => self.load_global(self.symbol_name(symbol), dst),
            Access::Class { fallback } => self.load_from_class(symbol, NAMESPACE, fallback, dst),
            Access::EnclosingClass { namespace: cell, fallback } => {
                let namespace = self.asm.push();
                self.load_cell(cell, true, namespace);
                self.load_from_class(symbol, namespace, fallback, dst);
                self.asm.top = namespace;
            }
        }
    }

    pub(super) fn load_cell(&mut self, owner: SymbolId, free: bool, dst: Reg) {
        let name = self.pool.text(self.symbol_name(owner));
        self.asm.emit(Instr::LoadCell { dst, cell: self.homes[owner.index()], free, name });
    }

    pub(super) fn load_global(&mut self, name: &str, dst: Reg) {
        let global = self.pool.global(name);
        self.asm.emit(Instr::LoadGlobal { dst, global });
    }

    fn load_from_class(&mut self, symbol: SymbolId, namespace: Reg, fallback: Option<SymbolId>, dst: Reg) {
        let name = self.symbol_name(symbol);
        let found = self.asm.label();
        let key = self.push_text(name);
        self.asm.emit(Instr::LoadName { dst, namespace, key, target: found });
        self.asm.top = key;
        match fallback {
            Some(cell) => self.load_cell(cell, true, dst),
            None => self.load_global(name, dst),
        }
        self.asm.bind(found);
    }

    /// Where to compute a value for `variable`, before passing it to [`Self::store`].
    pub(super) fn destination(&mut self, variable: Variable) -> Reg {
        self.register_of(variable).unwrap_or_else(|| self.asm.push())
    }

    pub(super) fn store(&mut self, variable: Variable, src: Reg) {
        let name = self.symbol_name(variable.symbol);
        match self.module.scopes.access(variable.symbol) {
            Access::Local(owner) => {
                let dst = self.homes[owner.index()];
                self.asm.copy(dst, src);
                self.asm.set_assigned(dst, true);
            }
            Access::Cell(owner) | Access::Free(owner) => {
                self.asm.emit(Instr::StoreCell { src, cell: self.homes[owner.index()] });
            }
            Access::Global => self.store_global(name, src),
            Access::Class { .. } => self.store_item(NAMESPACE, name, src),
            Access::EnclosingClass { .. } => self.malformed("an assignment in an annotation scope"),
        }
    }

    pub(super) fn store_global(&mut self, name: &str, src: Reg) {
        let global = self.pool.global(name);
        self.asm.emit(Instr::StoreGlobal { src, global });
    }

    /// `object[name] = src`
    pub(super) fn store_item(&mut self, object: Reg, name: &str, src: Reg) {
        let key = self.push_text(name);
        self.asm.emit(Instr::SetItem { object, key, src });
        self.asm.top = key;
    }

    /// `del variable`, which fails if it is unbound.
    pub(super) fn delete(&mut self, variable: Variable) {
        let mark = self.asm.top;
        let name = self.symbol_name(variable.symbol);
        match self.module.scopes.access(variable.symbol) {
            Access::Local(owner) => {
                self.checked_register(owner);
                self.unbind(variable);
            }
            Access::Cell(_) | Access::Free(_) => {
                let value = self.asm.push();
                self.load(variable.symbol, value);
                self.unbind(variable);
            }
            Access::Global => {
                let global = self.pool.global(name);
                self.asm.emit(Instr::DeleteGlobal { global });
            }
            Access::Class { .. } => {
                self.push_intrinsic_call(Intrinsic::DeleteName, &[Operand::Register(NAMESPACE), Operand::Text(name)]);
            }
            Access::EnclosingClass { .. } => self.malformed("a deletion in an annotation scope"),
        }
        self.asm.top = mark;
    }

    /// Leaves `variable` unbound, whether or not it was bound.
    pub(super) fn unbind(&mut self, variable: Variable) {
        let mark = self.asm.top;
        match self.module.scopes.access(variable.symbol) {
            Access::Local(owner) => {
                let dst = self.homes[owner.index()];
                self.asm.emit(Instr::Load { dst, value: Simple::Unbound });
                self.asm.set_assigned(dst, false);
            }
            Access::Cell(_) | Access::Free(_) => {
                let unbound = self.push_simple(Simple::Unbound);
                self.store(variable, unbound);
            }
            Access::Global | Access::Class { .. } | Access::EnclosingClass { .. } => {
                let none = self.push_simple(Simple::None);
                self.store(variable, none);
                self.delete(variable);
            }
        }
        self.asm.top = mark;
    }
}

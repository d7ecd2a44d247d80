//! `class` statements. A class's body is a function that fills the namespace which it is given.

use stelp_python_front::ast::ClassDef;

use super::Generator;
use super::calls::{Callee, Operand};
use super::variables::NAMESPACE;
use crate::{Instr, Intrinsic, Reg};

impl Generator<'_> {
    pub(super) fn class_definition(&mut self, definition: &ClassDef) {
        let name = self.definition_name(definition.name, definition.target);
        let decorators = self.push_decorators(&definition.decorators);
        match &definition.type_params {
            None => _ = self.push_class(definition, name, None),
            Some(type_params) => {
                let class = self.asm.reserve(2);
                let parameters = self.enter_type_params(type_params, 0);
                let generic = self.push_intrinsic_call(Intrinsic::GenericBase, &[Operand::Register(parameters)]);
                let inner = self.push_class(definition, name, Some(generic));
                self.store_attribute(inner, "__type_params__", parameters);
                self.leave_type_params(definition.name, inner, class);
            }
        }
        self.decorate(&definition.decorators, decorators, definition.target);
    }

    fn push_class(&mut self, definition: &ClassDef, qualified_name: String, last_base: Option<Reg>) -> Reg {
        let name = self.ident(definition.name);
        let (base, body) = (self.push_intrinsic(Intrinsic::BuildClass), self.asm.push());
        self.enter_hidden(definition.scope, qualified_name, 1);
        self.implicit_members(definition);
        self.block(&definition.body);
        if let Some(cell) = self.scope().class_cell {
            self.store_item(NAMESPACE, "__classcell__", self.homes[cell.index()]);
        }
        self.return_value(None);
        self.leave(name, body, body);
        self.push_text(name);
        self.call(Callee { extra: last_base, ..Callee::at(base) }, &definition.arguments, base);
        base
    }

    fn implicit_members(&mut self, definition: &ClassDef) {
        if let Some(cell) = self.scope().namespace_cell {
            self.asm.emit(Instr::StoreCell { src: NAMESPACE, cell: self.homes[cell.index()] });
        }
        let dst = self.asm.push();
        self.load_global("__name__", dst);
        self.store_item(NAMESPACE, "__module__", dst);
        let constant = self.pool.text(&self.frame.qualified_name);
        self.asm.emit(Instr::LoadConstant { dst, constant });
        self.store_item(NAMESPACE, "__qualname__", dst);
        if self.records_annotations() {
            self.asm.emit(Instr::BuildDict { dst, first: dst, count: 0 });
            self.store_item(NAMESPACE, "__annotations__", dst);
        }
        if let Some(constant) = self.docstring(&definition.body) {
            self.asm.emit(Instr::LoadConstant { dst, constant });
            self.store_item(NAMESPACE, "__doc__", dst);
        }
        self.asm.top = dst;
    }
}

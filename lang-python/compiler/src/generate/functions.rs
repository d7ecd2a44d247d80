//! `def`, `lambda` and decorators.

use stelp_python_front::ast::{Expr, FunctionDef, Ident, Lambda, Parameter, Variable};

use super::Generator;
use super::calls::{Callee, Operand};
use crate::Reg;

impl Generator<'_> {
    pub(super) fn function_definition(&mut self, definition: &FunctionDef) {
        let name = self.definition_name(definition.name, definition.target);
        let decorators = self.push_decorators(&definition.decorators);
        let function = self.asm.push();
        match &definition.type_params {
            None => {
                let first = self.push_defaults(&definition.parameters);
                self.make_function(definition, name, first, function);
            }
            Some(type_params) => {
                // Defaults are evaluated outside the scope of the type parameters, and passed into it.
                self.asm.push();
                let first = self.push_defaults(&definition.parameters);
                let count = self.asm.top - first;
                let parameters = self.enter_type_params(type_params, count);
                let (inner, first) = (self.asm.push(), self.asm.top);
                for default in 0..count {
                    self.push_operand(Operand::Register(default));
                }
                self.make_function(definition, name, first, inner);
                self.store_attribute(inner, "__type_params__", parameters);
                self.leave_type_params(definition.name, inner, function);
            }
        }
        self.decorate(&definition.decorators, decorators, definition.target);
    }

    /// The `__qualname__` of a function or class.
    pub(super) fn definition_name(&self, name: Ident, target: Variable) -> String {
        let name = self.ident(name);
        if self.module.scopes[target.symbol].is_declared_global { name.to_owned() } else { self.qualify(name) }
    }

    fn push_defaults(&mut self, parameters: &[Parameter]) -> Reg {
        let first = self.asm.top;
        for default in parameters.iter().filter_map(|parameter| parameter.default.as_ref()) {
            self.push(default);
        }
        first
    }

    /// The defaults stand in the topmost registers, from `first` on.
    fn make_function(&mut self, definition: &FunctionDef, qualified_name: String, first: Reg, dst: Reg) {
        let annotated = self.push_signature_annotations(definition);
        self.enter_function(definition.scope, qualified_name, &definition.parameters);
        self.frame.annotated = annotated;
        self.frame.doc = self.docstring(&definition.body);
        self.block(&definition.body);
        self.return_value(None);
        self.leave(self.ident(definition.name), first, dst);
    }

    pub(super) fn lambda(&mut self, Lambda { parameters, body, scope }: &Lambda, dst: Reg) {
        let first = self.push_defaults(parameters);
        self.enter_function(*scope, self.qualify("<lambda>"), parameters);
        self.return_value(Some(body));
        self.leave("<lambda>", first, dst);
    }

    /// Lays out a call of each decorator, so that the result of each is the argument of the one before.
    pub(super) fn push_decorators(&mut self, decorators: &[Expr]) -> Reg {
        let first = self.asm.top;
        for decorator in decorators {
            self.push(decorator);
            self.asm.push();
        }
        first
    }

    /// Applies the decorators that start at `first` to the value pushed after them, and binds the result.
    pub(super) fn decorate(&mut self, decorators: &[Expr], first: Reg, target: Variable) {
        let bases = (first..self.asm.top).step_by(2).zip(decorators);
        for (base, decorator) in bases.rev() {
            self.asm.span = decorator.span;
            self.asm.top = self.asm.top.min(base + 3);
            self.call(Callee::at(base), &[], base);
        }
        self.store(target, first);
    }
}

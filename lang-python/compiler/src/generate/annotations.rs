//! Annotations, type parameters and `type` statements.

use stelp_python_front::ast::{
    AnnAssign, Expr, ExprKind, FunctionDef, Ident, Lazy, ParameterKind, TargetKind, TypeAlias, TypeParamKind,
    TypeParams,
};
use stelp_python_front::scopes::ScopeKind;

use super::Generator;
use super::calls::{Callee, Operand};
use super::variables::NAMESPACE;
use crate::{Instr, Intrinsic, Reg, Simple};

/// The order in which CPython 3.12 evaluates and lists a function's annotations.
const ANNOTATION_ORDER: [ParameterKind; 5] = [
    ParameterKind::Positional,
    ParameterKind::PositionalOnly,
    ParameterKind::VarPositional,
    ParameterKind::KeywordOnly,
    ParameterKind::VarKeyword,
];

impl Generator<'_> {
    /// The current frame has an `__annotations__`.
    pub(super) fn records_annotations(&self) -> bool {
        self.is_program() && self.scope().has_annotations
    }

    fn push_annotation(&mut self, annotation: &Expr) -> Reg {
        if self.module.future_annotations {
            return self.push_text(self.source.get(annotation.span.range()).unwrap_or_default());
        }
        let ExprKind::Starred(variadic) = &annotation.kind else { return self.push(annotation) };
        let value = self.push(variadic);
        self.asm.emit(Instr::Unpack { first: value, count: 1, src: value });
        value
    }

    /// Pushes a dict of the function's annotations, and says whether it has any.
    pub(super) fn push_signature_annotations(&mut self, definition: &FunctionDef) -> bool {
        let FunctionDef { parameters, returns, .. } = definition;
        if !self.is_program() || returns.is_none() && parameters.iter().all(|p| p.annotation.is_none()) {
            return false;
        }
        let (dst, first) = (self.asm.push(), self.asm.top);
        for parameter in ANNOTATION_ORDER.iter().flat_map(|&kind| parameters.iter().filter(move |p| p.kind == kind)) {
            if let Some(annotation) = &parameter.annotation {
                self.push_text(self.symbol_name(parameter.variable.symbol));
                self.push_annotation(annotation);
            }
        }
        if let Some(annotation) = returns {
            self.push_text("return");
            self.push_annotation(annotation);
        }
        self.asm.emit(Instr::BuildDict { dst, first, count: (self.asm.top - first) / 2 });
        self.asm.top = first;
        true
    }

    pub(super) fn annotated_assignment(&mut self, AnnAssign { target, annotation, value, simple }: &AnnAssign) {
        match (value, &target.kind) {
            (Some(value), _) => self.assignment(std::slice::from_ref(target), value),
            (None, TargetKind::Attribute { object, .. }) => _ = self.operand(object),
            (None, TargetKind::Subscript { object, index }) => _ = (self.operand(object), self.operand(index)),
            (None, _) => {}
        }
        if !self.records_annotations() {
            return;
        }
        let src = self.push_annotation(annotation);
        if let (true, TargetKind::Name(variable)) = (simple, &target.kind) {
            let annotations = self.asm.push();
            if self.scope().kind == ScopeKind::Class {
                self.load_text("__annotations__", annotations);
                self.asm.emit(Instr::GetItem { dst: annotations, object: NAMESPACE, key: annotations });
            } else {
                self.load_global("__annotations__", annotations);
            }
            self.store_item(annotations, self.symbol_name(variable.symbol), src);
        }
    }

    /// Starts the function in which the type parameters live, which takes `arguments` values, and gives their tuple.
    pub(super) fn enter_type_params(&mut self, TypeParams { params, scope }: &TypeParams, arguments: Reg) -> Reg {
        self.enter_hidden(*scope, String::new(), arguments);
        let (tuple, first) = (self.asm.push(), self.asm.top);
        for param in params {
            let base = self.push_intrinsic(Intrinsic::TypeParameter);
            self.push_text(self.ident(param.name));
            self.push_operand(Operand::Count(match param.kind {
                TypeParamKind::TypeVar => 0,
                TypeParamKind::TypeVarTuple => 1,
                TypeParamKind::ParamSpec => 2,
            }));
            match &param.bound {
                Some(bound) => self.push_lazy(param.name, bound),
                None => _ = self.push_simple(Simple::None),
            }
            self.call(Callee::at(base), &[], base);
            self.store(param.target, base);
        }
        self.asm.emit(Instr::BuildTuple { dst: tuple, first, count: params.len() as u16 });
        self.asm.top = first;
        tuple
    }

    /// Ends that function, which returns `result`, and calls it from `base`, where the result is left.
    pub(super) fn leave_type_params(&mut self, owner: Ident, result: Reg, base: Reg) {
        self.asm.emit(Instr::Return { src: result });
        self.leave(&format!("<generic parameters of {}>", self.ident(owner)), base, base);
        self.call(Callee::at(base), &[], base);
    }

    fn push_lazy(&mut self, name: Ident, Lazy { value, scope }: &Lazy) {
        let (name, dst) = (self.ident(name), self.asm.push());
        self.enter_hidden(*scope, self.qualify(name), 0);
        self.return_value(Some(value));
        self.leave(name, dst, dst);
    }

    pub(super) fn type_alias(&mut self, alias: &TypeAlias) {
        let value = match &alias.type_params {
            None => self.push_alias(alias, None),
            Some(type_params) => {
                let base = self.asm.reserve(2);
                let parameters = self.enter_type_params(type_params, 0);
                let inner = self.push_alias(alias, Some(parameters));
                self.leave_type_params(alias.name, inner, base);
                base
            }
        };
        self.store(alias.target, value);
    }

    fn push_alias(&mut self, alias: &TypeAlias, parameters: Option<Reg>) -> Reg {
        let base = self.push_intrinsic(Intrinsic::TypeAlias);
        self.push_text(self.ident(alias.name));
        let none = || Operand::Constant(self.pool.constant(crate::Constant::Tuple(Vec::new())));
        let parameters = parameters.map_or_else(none, Operand::Register);
        self.push_operand(parameters);
        self.push_lazy(alias.name, &alias.value);
        self.call(Callee::at(base), &[], base);
        base
    }
}

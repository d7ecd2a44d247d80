//! Walks a declared class: its header, the code of its members, and the classes inside it.

use stelp_core::{Rule, TextRange};

use super::Resolver;
use super::flow::Function;
use super::scope::{Local, LocalKind};
use crate::guard::Site;
use crate::syntax::ast::{Block, ClassDecl, ClassKind, EnumConstant, Member, MethodDecl, Stmt, StmtKind, Variable};
use crate::types::{ClassId, Expected, Ty};

impl<'a> Resolver<'a, '_> {
    pub(super) fn class(&mut self, class: ClassId) {
        let (position, mark) = (self.scope.position, self.scope.mark());
        let declaration = self.places[&class].declaration;
        self.class_header(class, declaration);
        self.enter(class);
        self.class_as_a_whole(class, declaration);
        let mut nested = self.places[&class].nested.clone().into_iter();
        for member in &declaration.members {
            match member {
                Member::Class(_) => nested.next().into_iter().for_each(|nested| self.class(nested)),
                Member::Method(method) => self.method(class, method),
                Member::Fields(fields) => self.fields(fields),
                Member::Constant(constant) => self.enum_constant(class, constant),
                Member::Initializer { body, .. } => self.initializer(&body.statements, body.range),
                Member::Statements(statements) => self.initializer(statements, declaration.body),
            }
        }
        self.scope.restore(mark);
        self.scope.position = position;
    }

    fn class_header(&mut self, class: ClassId, declaration: &'a ClassDecl<'a>) {
        let name = declaration.name;
        let constructs: &[&str] = match declaration.kind {
            ClassKind::Snippet => &[],
            ClassKind::Class => &["class"],
            ClassKind::Anonymous => &["class", "anonymous_class"],
            ClassKind::Interface | ClassKind::Annotation => &["class", "interface"],
            ClassKind::Enum => &["class", "enum"],
            ClassKind::Record => &["class", "record"],
        };
        constructs.iter().for_each(|construct| self.construct(construct, name.range));
        if !name.text.starts_with(char::is_uppercase) && self.is_package_root(name.text) {
            let message = format!("a class named `{}` would hide the packages of that name", name.text);
            self.report(Rule::Unsupported, name.range, name.text, &message, "choose another name");
        }
        let mark = self.scope.mark();
        self.modifiers(&declaration.modifiers);
        self.declare_generics(class, 0, &declaration.generics);
        self.written_types(&declaration.supertypes);
        self.written_types(&declaration.permits);
        self.scope.restore(mark);
    }

    /// What follows from the declaration without being written in any member.
    fn class_as_a_whole(&mut self, class: ClassId, declaration: &'a ClassDecl<'a>) {
        self.reach.hold(&Ty::plain(class));
        self.world.class(class).supertypes.iter().for_each(|supertype| self.reach.hold(supertype));
        for component in &declaration.components {
            self.modifiers(&component.modifiers);
            self.declared_type(component);
        }
        let (mut has_constructor, mut initializes_instances) = (false, false);
        for member in &declaration.members {
            match member {
                Member::Method(method) => has_constructor |= method.result.is_none(),
                Member::Initializer { is_static, .. } => initializes_instances |= !is_static,
                Member::Fields(fields) if !fields.modifiers.has("static") => {
                    initializes_instances |= fields.declarators.iter().any(|field| field.value.is_some());
                }
                Member::Statements(statements) => self.bare_variables(statements),
                _ => {}
            }
        }
        if declaration.kind == ClassKind::Class && !has_constructor {
            self.implicit_super_call(class, declaration.name.range);
        }
        if initializes_instances && !self.world.class(class).is_interface && declaration.kind != ClassKind::Snippet {
            self.sites.add(Site::Construction(declaration.members_start));
        }
    }

    /// The host may make the bare variables of a snippet fields, which its methods would then see.
    fn bare_variables(&mut self, statements: &'a [Stmt<'a>]) {
        for statement in statements {
            let StmtKind::Local(variables) = &statement.kind else { continue };
            let base = self.written_types(&variables.types).pop().unwrap_or_default();
            for declarator in &variables.declarators {
                let ty = base.clone().array(declarator.dimensions);
                self.scope.bind(&[(declarator.name.text, ty)], LocalKind::Doubtful);
            }
        }
    }

    fn fields(&mut self, fields: &'a Variable<'a>) {
        self.modifiers(&fields.modifiers);
        let base = self.written_types(&fields.types).pop().unwrap_or_default();
        for field in &fields.declarators {
            let Some(value) = &field.value else { continue };
            let outer = self.begin(Function::default());
            self.expression(value, &Expected::Type(base.clone().array(field.dimensions)));
            self.end(outer, field.name.text, field.name.range);
        }
    }

    fn enum_constant(&mut self, class: ClassId, constant: &'a EnumConstant<'a>) {
        self.modifiers(&constant.modifiers);
        let outer = self.begin(Function::default());
        self.construct_instance(&Ty::plain(class), &constant.call);
        self.end(outer, constant.call.name.text, constant.call.name.range);
        if let Some(body) = &constant.body {
            let class = self.declare_local(body, Some(Ty::plain(class)));
            self.class(class);
        }
    }

    fn initializer(&mut self, statements: &'a [Stmt<'a>], range: TextRange) {
        let outer = self.begin(Function::default());
        self.block(statements);
        self.end(outer, "the block", TextRange::new(range.start, range.start + 1));
    }

    fn method(&mut self, class: ClassId, method: &'a MethodDecl<'a>) {
        let (mark, was_bare) = (self.scope.mark(), self.scope.in_bare_method);
        self.scope.in_bare_method |= self.places[&class].declaration.kind == ClassKind::Snippet;
        let outer = self.method_header(class, method);
        if let Some(body) = &method.body {
            self.method_entry(class, method, body);
            self.block(&body.statements);
        }
        self.end(outer, method.name.text, method.name.range);
        self.scope.restore(mark);
        self.scope.in_bare_method = was_bare;
    }

    fn method_header(&mut self, class: ClassId, method: &'a MethodDecl<'a>) -> Box<Function<'a>> {
        self.construct("function", method.name.range);
        if method.name.text == "finalize" && method.parameters.is_empty() {
            self.construct("finalizer", method.name.range);
        }
        self.modifiers(&method.modifiers);
        let member = self.methods.get(&method.name.range.start).cloned();
        if let Some(member) = &member {
            self.declare_generics(class, member.generics.start, &method.generics);
        }
        let result = method.result.as_ref().map(|result| self.written_type(result)).unwrap_or_default();
        self.written_types(&method.mentions);
        if let Some(default) = &method.default {
            self.expression(default, &Expected::Nothing);
        }
        let parameters =
            if method.is_compact { &self.places[&class].declaration.components } else { &method.parameters };
        for parameter in parameters {
            self.parameter(parameter, Ty::Unknown);
        }
        self.begin(Function::returning(result, member.map(|member| member.identity())))
    }

    fn method_entry(&mut self, class: ClassId, method: &MethodDecl<'_>, body: &Block<'_>) {
        // Nothing may come before `this(..)` or `super(..)`.
        if let Some(Stmt { kind: StmtKind::Delegate { .. }, range }) = body.statements.first() {
            return self.sites.add(Site::Function(TextRange::new(range.end, body.end_of_statements)));
        }
        self.sites.add(Site::Function(body.range));
        if method.result.is_none() && self.places[&class].declaration.kind == ClassKind::Class {
            self.implicit_super_call(class, method.name.range);
        }
    }

    /// Brings one variable without an initializer into scope. `implied` is its type if none is written.
    pub(super) fn parameter(&mut self, parameter: &'a Variable<'a>, implied: Ty) {
        if let Some((name, ty)) = self.binding(parameter, implied) {
            self.scope.add_variable(name, Local { ty, ..Local::default() });
        }
    }

    pub(super) fn binding(&mut self, variable: &'a Variable<'a>, implied: Ty) -> Option<(&'a str, Ty)> {
        self.modifiers(&variable.modifiers);
        let ty = if variable.types.is_empty() { implied } else { self.declared_type(variable) };
        let name = variable.declarators.first()?.name;
        self.obtain(&ty, name.range);
        Some((name.text, ty))
    }
}

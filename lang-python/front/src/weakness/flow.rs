//! Follows values through a program in one forward pass, and shows the rules each event on the way.
//!
//! Parameters, inputs and tool results are untrusted. After a branch or a loop, a variable may hold what it held
//! before or what it was given there. A condition that validates or bounds a variable clears it from there on. A call
//! of the program's own function has the traits of its arguments, and what that function was seen to add.
//! An attribute of `self` holds whatever was assigned to an attribute or class variable of that name.

use stelp_core::Fact;
use stelp_core::tools::Tool;

use super::validation::mentions;
use super::value::{Traits, Value};
use super::{Event, Place, Weakness, propagation, words};
use crate::ast::{BinaryOp, Expr, ExprKind, FunctionDef, Span, Stmt, StmtKind, Target, TargetKind, Variable};
use crate::check::Notes;
use crate::check::variables::{Given, Slot, Variables};
use crate::names::Name;
use crate::scopes::ScopeKind;
use crate::visit::{self, Binding, Visitor};

/// What the origin of a tool starts with. No module has such a name.
const TOOL: &str = "<tool>";

pub(super) struct Flow<'a, 'n, 'p> {
    pub variables: &'a Variables<'a>,
    rules: &'a [&'a Weakness],
    notes: &'a mut Notes<'n, 'p>,
    /// Where places are collected, if they are wanted instead of findings.
    places: Option<&'a mut Vec<Place>>,
    /// By name, what attributes of `self` hold.
    pub fields: Vec<Option<Value<'a>>>,
    /// What each variable holds, once the pass has seen it bound.
    held: Vec<Option<Value<'a>>>,
    /// What variables held before each assignment, oldest first.
    overwritten: Vec<(Slot, Value<'a>)>,
    /// The name of the current function, and what it has been seen to return.
    pub function: (&'a str, Traits),
    /// What the expressions that the walk has come to have between them.
    pub seen: Traits,
}

pub(super) fn follow(
    variables: &Variables<'_>,
    rules: &[&Weakness],
    notes: &mut Notes<'_, '_>,
    places: Option<&mut Vec<Place>>,
) {
    let held = vec![None; variables.count()];
    let mut flow = Flow {
        variables,
        rules,
        notes,
        places,
        fields: vec![None; variables.module.names.count()],
        held,
        overwritten: Vec::new(),
        function: ("", Traits::NONE),
        seen: Traits::NONE,
    };
    variables.module.body.iter().for_each(|stmt| flow.stmt(stmt));
}

impl<'a> Visitor<'a> for Flow<'a, '_, '_> {
    /// Any block but the module's may be skipped.
    fn block(&mut self, body: &'a [Stmt]) {
        let start = self.overwritten.len();
        body.iter().for_each(|stmt| self.stmt(stmt));
        for (slot, before) in &self.overwritten[start..] {
            self.held[*slot] = self.held[*slot].take().map(|after| after.or(before.clone()));
        }
    }

    fn stmt(&mut self, stmt: &'a Stmt) {
        match &stmt.kind {
            _ if !self.notes.proceed() => {}
            StmtKind::Assign { targets, value } => {
                let (value, span) = (self.value(value), value.span);
                targets.iter().for_each(|target| self.assign(target, &value, span));
            }
            StmtKind::AnnAssign(assign) => {
                assign.value.iter().for_each(|value| self.assign_from(&assign.target, value))
            }
            StmtKind::AugAssign { target, op, value } => self.augment(target, *op, value),
            StmtKind::Return(Some(returned)) => {
                let value = self.value(returned);
                self.function.1 = self.function.1 | value.traits;
                self.show(
                    returned.span,
                    &Event::Naming { name: self.function.0, value: &value, value_span: returned.span },
                );
            }
            StmtKind::For(each) => {
                self.assign_item(&each.target, &each.iterable);
                self.block(&each.body);
                self.block(&each.orelse);
            }
            StmtKind::While(repeat) => {
                self.loop_test(&repeat.test, &repeat.body);
                for stmt in repeat.body.iter().filter(|_| matches!(repeat.test.kind, ExprKind::Constant(_))) {
                    if let StmtKind::If { branches, .. } = &stmt.kind {
                        branches.iter().for_each(|branch| self.loop_test(&branch.test, &[]));
                    }
                }
                self.block(&repeat.body);
                self.block(&repeat.orelse);
            }
            StmtKind::With { items, body, .. } => {
                for item in items {
                    let value = self.value(&item.context);
                    item.target.iter().for_each(|target| self.assign(target, &value, item.context.span));
                }
                body.iter().for_each(|stmt| self.stmt(stmt));
            }
            StmtKind::If { branches, orelse } => {
                for branch in branches {
                    self.condition(&branch.test);
                    self.block(&branch.body);
                }
                self.block(orelse);
            }
            StmtKind::Assert { test, .. } => self.condition(test),
            StmtKind::Expr(test @ Expr { kind: ExprKind::Chain { .. }, .. }) => self.condition(test),
            StmtKind::FunctionDef(function) => self.function(function),
            _ => visit::walk_stmt(self, stmt),
        }
    }

    fn expr(&mut self, expr: &'a Expr) {
        let seen = self.seen;
        self.seen = self.value(expr).traits | seen;
    }

    fn annotation(&mut self, _annotation: &'a Expr) {}

    fn bind(&mut self, variable: Variable, how: Binding) {
        if how == Binding::Parameter && !matches!(self.variables.text(variable), "self" | "cls") {
            self.held[self.variables.slot(variable)] = Some(Traits::INPUT.into());
        }
    }
}

impl<'a> Flow<'a, '_, '_> {
    pub(super) fn show(&mut self, span: Span, event: &Event<'_, '_>) {
        for weakness in self.rules {
            if let Some(places) = &mut self.places {
                places.extend(weakness.place_of(span, event));
            } else if let Some(subject) = (weakness.find)(event) {
                let message = &weakness.message_on(subject);
                self.notes.note(span, Fact::Found { rule: weakness.rule, subject, message, help: weakness.help });
            }
        }
    }

    /// The tool that a value is.
    pub(super) fn tool(&self, value: &Value<'_>) -> Option<&'a Tool> {
        self.notes.judge().policy().tools.get(value.origin().strip_prefix(TOOL)?)
    }

    fn loop_test(&mut self, test: &'a Expr, body: &[Stmt]) {
        let sides = match &test.kind {
            ExprKind::Bool { operands, .. } => return operands.iter().for_each(|test| self.loop_test(test, body)),
            ExprKind::Compare { first, rest } => {
                [&**first].into_iter().chain(rest.iter().map(|(_, side)| side)).collect()
            }
            _ => vec![test],
        };
        let tested: Vec<Slot> = mentions(test).into_iter().map(|variable| self.variables.slot(variable)).collect();
        let counts = body.iter().any(|stmt| match &stmt.kind {
            StmtKind::AugAssign { target, op: BinaryOp::Add | BinaryOp::Subtract, .. } => {
                matches!(target.kind, TargetKind::Name(variable) if tested.contains(&self.variables.slot(variable)))
            }
            _ => false,
        });
        for side in sides {
            let value = self.value(side);
            self.show(side.span, &Event::LoopBound { value: &value, counts });
        }
    }

    fn function(&mut self, function: &'a FunctionDef) {
        let name = &self.variables.module.names[function.name.name];
        let outer = std::mem::replace(&mut self.function, (name, Traits::NONE));
        // The first parameter of `hash_password` is one, whatever it is called.
        let mut awaits_password = words::names_password_hashing(name);
        for parameter in &function.parameters {
            let default = parameter.default.as_ref().and_then(|default| self.value(default).origin);
            self.bind(parameter.variable, Binding::Parameter);
            let Some(held) = &mut self.held[self.variables.slot(parameter.variable)] else { continue };
            held.origin = default;
            if std::mem::take(&mut awaits_password) {
                held.traits = held.traits | Traits::PASSWORD;
            }
            match parameter.annotation.as_ref().and_then(root).map(|class| self.variables.text(class)) {
                Some("int" | "float" | "bool") => held.traits = held.traits.without(Traits::UNTRUSTED),
                Some("str" | "bytes") => held.traits = held.traits | Traits::SEQUENCE,
                _ => {}
            }
        }
        self.block(&function.body);
        let (_, returned) = std::mem::replace(&mut self.function, outer);
        self.store(function.target, returned.only(Traits::PREDICTABLE | Traits::SQL | Traits::SPLICED).into());
    }

    pub(super) fn read(&self, variable: Variable) -> Value<'a> {
        let name = self.variables.text(variable);
        let mut value = self.held[self.variables.slot(variable)].clone().unwrap_or_else(|| {
            let origin = match self.variables.unshadowed(variable).map(|global| global.given) {
                Some(Given::Input) => return Traits::INPUT.into(),
                Some(Given::Tool) => Some([TOOL, name].concat().into()),
                Some(Given::Nothing) => Some(
                    self.variables.star_origin(name).map_or(name.into(), |module| format!("{module}.{name}").into()),
                ),
                None => self.variables.facts(variable).imports.first().map(|path| path.as_str().into()),
            };
            Value { origin, ..Value::default() }
        });
        value.traits = value.traits | implied(name, value.origin());
        value
    }

    pub(super) fn store(&mut self, variable: Variable, value: Value<'a>) {
        let slot = self.variables.slot(variable);
        if let Some(before) = self.held[slot].replace(value) {
            self.overwritten.push((slot, before));
        }
    }

    /// The variable that `expr` is, or is a part of, gains these traits.
    pub(super) fn add_to(&mut self, expr: &Expr, traits: Traits) {
        if let Some(variable) = root(expr) {
            let mut value = self.read(variable);
            value.traits = value.traits | traits;
            self.held[self.variables.slot(variable)] = Some(value);
        }
    }

    pub(super) fn clear(&mut self, variable: Variable, traits: Traits) {
        let mut value = self.read(variable);
        value.traits = value.traits.without(traits);
        self.held[self.variables.slot(variable)] = Some(value);
    }

    fn assign_from(&mut self, target: &'a Target, value: &'a Expr) {
        let (value, span) = (self.value(value), value.span);
        self.assign(target, &value, span);
    }

    pub(super) fn assign_item(&mut self, target: &'a Target, iterable: &'a Expr) {
        let item = self.value(iterable).traits.without(Traits::SEQUENCE);
        self.assign(target, &item.into(), iterable.span);
    }

    fn store_field(&mut self, name: Name, value: &Value<'a>) {
        let field = &mut self.fields[name.index()];
        *field = Some(field.take().map_or_else(|| value.clone(), |before| value.clone().or(before)));
    }

    pub(super) fn is_self(&self, expr: &Expr) -> bool {
        matches!(expr.kind, ExprKind::Name(variable) if matches!(self.variables.text(variable), "self" | "cls"))
    }

    fn assign(&mut self, target: &'a Target, value: &Value<'a>, value_span: Span) {
        let name = match &target.kind {
            TargetKind::Name(variable) => {
                self.store(*variable, value.clone());
                let scopes = &self.variables.module.scopes;
                if scopes[scopes[variable.symbol].scope].kind == ScopeKind::Class {
                    self.store_field(scopes[variable.symbol].name, value);
                }
                self.variables.text(*variable)
            }
            TargetKind::Attribute { object, name } => {
                if self.is_self(object) {
                    // What an object is set up with is most often its configuration: a folder, a table.
                    let is_setup = self.function.0 == "__init__";
                    let traits =
                        value.traits.without(if is_setup { Traits::UNTRUSTED | Traits::SPLICED } else { Traits::NONE });
                    self.store_field(name.name, &Value { traits, ..value.clone() });
                }
                &self.variables.module.names[name.name]
            }
            TargetKind::Subscript { object, index } => {
                self.add_to(object, value.traits);
                self.value(index).text().unwrap_or_default()
            }
            TargetKind::Sequence(items) => {
                return items.iter().for_each(|item| self.assign(item, &value.traits.into(), value_span));
            }
            TargetKind::Starred(inner) => return self.assign(inner, value, value_span),
        };
        self.show(target.span, &Event::Naming { name, value, value_span });
    }

    fn augment(&mut self, target: &'a Target, op: BinaryOp, operand: &'a Expr) {
        let before = match target.kind {
            TargetKind::Name(variable) => self.read(variable),
            _ => Value::default(),
        };
        let after = self.operation(before, op, operand, true);
        self.assign(target, &after, operand.span);
    }
}

/// The variable that an expression is, or is an attribute or item of.
pub(super) fn root(expr: &Expr) -> Option<Variable> {
    match &expr.kind {
        ExprKind::Name(variable) => Some(*variable),
        ExprKind::Chain { base, .. } => root(base),
        _ => None,
    }
}

/// What a value has by its name and its origin alone.
pub(super) fn implied(name: &str, origin: &str) -> Traits {
    let password = if words::names_password(name) { Traits::PASSWORD } else { Traits::NONE };
    if propagation::is_source(origin) { password | Traits::INPUT } else { password }
}

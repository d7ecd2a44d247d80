//! Learns the shape of every value that comes from outside, from what the program does with it.

use std::collections::BTreeMap;

use hashbrown::HashMap;
use serde_json::{Map, Value};
use stelp_core::{Deadline, Policy};

use super::functions::{Functions, Parameter};
use super::shape::{Id, Kind, Part, Shapes};
use crate::ast::{
    BinaryOp, CompareOp, Constant, Expr, ExprKind, FunctionDef, Link, LinkKind, Stmt, StmtKind, Target, TargetKind,
    Variable,
};
use crate::check::tool_call::json;
use crate::check::variables::{Given, Slot, Variables};
use crate::visit::{self, Visitor};

/// Where a value comes from, if not from a parameter.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Channel {
    Input(String),
    Tool(String),
    /// By the position of the read.
    Stdin(u32),
    Argv,
    /// The named values of a web request or of `argparse`.
    Fields,
}

#[derive(Default)]
pub(super) struct Usage {
    pub shapes: Shapes,
    pub channels: BTreeMap<Channel, Id>,
    variables: HashMap<Slot, Id>,
    /// Attributes of `self`, by name.
    fields: HashMap<String, Id>,
    results: HashMap<usize, Id>,
}

pub(super) struct Learner<'a> {
    pub variables: &'a Variables<'a>,
    pub functions: &'a mut Functions,
    pub policy: &'a Policy,
    pub usage: Usage,
    deadline: &'a Deadline,
}

impl Usage {
    pub fn of<'a>(
        variables: &'a Variables<'a>,
        functions: &'a mut Functions,
        policy: &'a Policy,
        inputs: &Map<String, Value>,
        deadline: &'a Deadline,
    ) -> Self {
        let mut usage = Self::default();
        for (name, value) in inputs {
            let shape = usage.shapes.of_value(value);
            usage.channels.insert(Channel::Input(name.clone()), shape);
        }
        let mut learner = Learner { variables, functions, policy, usage, deadline };
        learner.block(&variables.module.body);
        learner.usage
    }

    pub fn of_parameter(&self, parameter: &Parameter) -> Option<Id> {
        parameter.slot.map_or_else(|| self.fields.get(&parameter.name), |slot| self.variables.get(&slot)).copied()
    }

    pub fn slot(&mut self, slot: Slot) -> Id {
        *self.variables.entry(slot).or_insert_with(|| self.shapes.fresh(None))
    }

    pub fn field(&mut self, name: &str) -> Id {
        *self.fields.entry_ref(name).or_insert_with(|| self.shapes.fresh(None))
    }

    pub fn result(&mut self, function: usize) -> Id {
        *self.results.entry(function).or_insert_with(|| self.shapes.fresh(None))
    }
}

impl<'a> Visitor<'a> for Learner<'a> {
    fn stmt(&mut self, stmt: &'a Stmt) {
        match &stmt.kind {
            _ if self.deadline.check().is_err() => {}
            StmtKind::Assign { targets, value } => {
                let value = self.shape(value);
                targets.iter().for_each(|target| self.assign(target, value));
            }
            StmtKind::AnnAssign(assign) => {
                let shape = self.annotated(&assign.annotation);
                self.assign(&assign.target, shape);
                if let Some(value) = &assign.value {
                    let value = self.shape(value);
                    self.usage.shapes.join(shape, value);
                }
            }
            StmtKind::AugAssign { target: held, op, value } => {
                let shape = self.fresh(None);
                self.assign(held, shape);
                self.operation(shape, *op, value);
            }
            StmtKind::For(each) => {
                self.iterate(&each.target, &each.iterable);
                self.block(&each.body);
                self.block(&each.orelse);
            }
            StmtKind::Return(Some(value)) => {
                let value = self.shape(value);
                if let Some(function) = self.functions.around(stmt.span.start) {
                    let result = self.usage.result(function);
                    self.usage.shapes.join(result, value);
                }
            }
            StmtKind::With { items, body, .. } => {
                for item in items {
                    let context = self.shape(&item.context);
                    self.usage.shapes.expect(context, Kind::Object);
                }
                self.block(body);
            }
            StmtKind::FunctionDef(function) => self.function(function),
            _ => visit::walk_stmt(self, stmt),
        }
    }

    fn expr(&mut self, expr: &'a Expr) {
        self.shape(expr);
    }
}

impl<'a> Learner<'a> {
    pub fn fresh(&mut self, kind: Option<Kind>) -> Id {
        self.usage.shapes.fresh(kind)
    }

    /// The program reads from outside at this position.
    pub fn channel(&mut self, channel: Channel, position: u32) -> Id {
        match self.functions.around(position) {
            Some(function) => self.functions.all[function].reads_outside = true,
            None => self.functions.module_reads_outside = true,
        }
        *self.usage.channels.entry(channel).or_insert_with(|| self.usage.shapes.fresh(None))
    }

    fn variable(&mut self, variable: Variable) -> Id {
        let name = self.variables.text(variable);
        let id = match self.variables.unshadowed(variable).map(|global| global.given) {
            Some(Given::Input) => self.channel(Channel::Input(name.into()), variable.span.start),
            _ => self.usage.slot(self.variables.slot(variable)),
        };
        self.usage.shapes.name(id, name);
        id
    }

    fn function(&mut self, function: &'a FunctionDef) {
        for parameter in &function.parameters {
            let own = self.variable(parameter.variable);
            if let Some(annotation) = &parameter.annotation {
                let annotated = self.annotated(annotation);
                self.usage.shapes.join(annotated, own);
            }
            if let Some(default) = &parameter.default {
                let default = self.shape(default);
                self.usage.shapes.join(own, default);
            }
        }
        self.block(&function.body);
    }

    /// What an annotation, or the second argument of `isinstance`, describes.
    pub fn annotated(&mut self, annotation: &Expr) -> Id {
        let (base, links) = match &annotation.kind {
            ExprKind::Binary { first, .. } => return self.annotated(first),
            ExprKind::Tuple(items) if !items.is_empty() => return self.annotated(&items[0]),
            ExprKind::Chain { base, links } => (&**base, &links[..]),
            _ => (annotation, &[][..]),
        };
        let mut name = if let ExprKind::Name(class) = base.kind { self.variables.text(class) } else { "" };
        let mut arguments = &[][..];
        for Link { kind, .. } in links {
            match kind {
                LinkKind::Attribute(attribute) => name = &self.variables.module.names[attribute.name],
                LinkKind::Subscript(Expr { kind: ExprKind::Tuple(items), .. }) => arguments = items,
                LinkKind::Subscript(item) => arguments = std::slice::from_ref(item),
                LinkKind::Call(_) => {}
            }
        }
        let arguments: Vec<Id> = arguments.iter().map(|argument| self.annotated(argument)).collect();
        if let ("Optional" | "Union" | "Annotated", Some(&first)) = (name, arguments.first()) {
            return first;
        }
        let id = self.fresh(Kind::named(name).filter(|_| name != "object"));
        for (index, argument) in arguments.into_iter().enumerate() {
            let part = match index {
                _ if name.eq_ignore_ascii_case("tuple") => Part::Position(index),
                0 => Part::Item,
                _ => Part::Indexed,
            };
            self.usage.shapes.join_part(id, part, argument);
        }
        id
    }

    fn iterate(&mut self, target: &'a Target, iterable: &'a Expr) {
        let iterable = self.shape(iterable);
        let item = self.usage.shapes.part(iterable, Part::Item);
        self.assign(target, item);
    }

    fn assign(&mut self, target: &'a Target, value: Id) {
        let held = match &target.kind {
            TargetKind::Name(variable) => {
                let (scopes, own) = (&self.variables.module.scopes, self.variable(*variable));
                if scopes[scopes[variable.symbol].scope].kind == crate::scopes::ScopeKind::Class {
                    let field = self.usage.field(self.variables.text(*variable));
                    self.usage.shapes.join(own, field);
                }
                own
            }
            TargetKind::Attribute { object, name } if self.is_self(object) => {
                self.usage.field(&self.variables.module.names[name.name])
            }
            TargetKind::Attribute { object, .. } => {
                let object = self.shape(object);
                return self.usage.shapes.expect(object, Kind::Object);
            }
            TargetKind::Subscript { object, index } => {
                let object = self.shape(object);
                self.subscript(object, index)
            }
            TargetKind::Sequence(items) => {
                for (index, item) in items.iter().enumerate() {
                    let part = self.usage.shapes.part(value, Part::Position(index));
                    self.assign(item, part);
                }
                return;
            }
            TargetKind::Starred(_) => return,
        };
        self.usage.shapes.join(held, value);
    }

    pub fn is_self(&self, expr: &Expr) -> bool {
        matches!(expr.kind, ExprKind::Name(variable) if matches!(self.variables.text(variable), "self" | "cls"))
    }

    pub fn subscript(&mut self, object: Id, index: &'a Expr) -> Id {
        let part = match (&index.kind, json(index)) {
            (ExprKind::Slice { .. }, _) => {
                self.expr(index);
                return object;
            }
            (_, Some(Value::String(key))) => Part::Key(key),
            (_, Some(Value::Number(number))) => Part::Position(number.as_u64().map_or(0, |at| at.min(8) as usize)),
            _ => {
                let index = self.shape(index);
                self.among(index, object);
                Part::Indexed
            }
        };
        self.usage.shapes.part(object, part)
    }

    /// A value is looked up in a collection, so what the collection holds would do for it.
    fn among(&mut self, value: Id, collection: Id) {
        let shapes = &mut self.usage.shapes;
        let collection = shapes.get(collection);
        let keys = collection.parts.iter().filter_map(|(part, _)| match part {
            Part::Key(key) => Some(Value::from(key.as_str())),
            _ => None,
        });
        let items = collection.part(&Part::Item).into_iter().flat_map(|item| shapes.get(item).examples.clone());
        for example in keys.chain(items).collect::<Vec<_>>() {
            shapes.example(value, example);
        }
    }

    /// A literal is an example, and no promise of a kind: a parameter that is given 1 may well be given text.
    pub fn kind_of(&self, id: Id) -> Option<Kind> {
        let shape = self.usage.shapes.get(id);
        shape.kind.or(shape.examples.first().map(|example| if example.is_string() { Kind::Text } else { Kind::Int }))
    }

    pub fn shape(&mut self, expr: &'a Expr) -> Id {
        let id = match &expr.kind {
            ExprKind::Name(variable) => return self.variable(*variable),
            ExprKind::Chain { base, links } => return self.chain(base, links),
            ExprKind::Await(inner) => return self.shape(inner),
            ExprKind::Starred(inner) => {
                let items = self.shape(inner);
                return self.usage.shapes.part(items, Part::Item);
            }
            ExprKind::Binary { first, rest } => {
                let first = self.shape(first);
                return rest.iter().fold(first, |left, (op, right)| self.operation(left, *op, right));
            }
            ExprKind::Named { target, value } => {
                let (target, value) = (self.variable(*target), self.shape(value));
                self.usage.shapes.join(target, value);
                return target;
            }
            ExprKind::Constant(Constant::Bytes(_)) => return self.fresh(Some(Kind::Bytes)),
            _ => self.fresh(None),
        };
        match &expr.kind {
            ExprKind::Constant(Constant::Bool(_)) => self.usage.shapes.expect(id, Kind::Bool),
            ExprKind::Constant(Constant::None) => {}
            ExprKind::Constant(_) => json(expr).into_iter().for_each(|value| self.usage.shapes.example(id, value)),
            ExprKind::List(items) | ExprKind::Set(items) | ExprKind::Tuple(items) => self.display(id, expr, items),
            ExprKind::Dict(items) => {
                self.usage.shapes.expect(id, Kind::Dict);
                for item in items {
                    let value = self.shape(&item.value);
                    if let Some(key) = &item.key {
                        let part = self.subscript(id, key);
                        self.usage.shapes.join(part, value);
                    }
                }
            }
            ExprKind::Comprehension(comprehension) => {
                for clause in &comprehension.clauses {
                    self.iterate(&clause.target, &clause.iterable);
                    clause.conditions.iter().for_each(|test| self.expr(test));
                }
                comprehension.key.iter().for_each(|key| self.expr(key));
                let element = self.shape(&comprehension.element);
                self.usage.shapes.join_part(id, Part::Item, element);
            }
            ExprKind::Bool { operands, .. } => {
                let shapes: Vec<Id> = operands.iter().map(|operand| self.shape(operand)).collect();
                return shapes[0];
            }
            ExprKind::Conditional { arms, orelse } => {
                for arm in arms {
                    self.expr(&arm.test);
                    let value = self.shape(&arm.value);
                    self.usage.shapes.join(id, value);
                }
                self.expr(orelse);
            }
            ExprKind::Compare { first, rest } => {
                let first = self.shape(first);
                rest.iter().fold(first, |left, (op, right)| self.compare(left, *op, right));
            }
            _ => visit::walk_expr(self, expr),
        }
        id
    }

    /// Items that are variables stay apart, since a list of arguments holds values of every kind.
    fn display(&mut self, id: Id, display: &Expr, items: &'a [Expr]) {
        self.usage.shapes.expect(id, Kind::List);
        for (index, item) in items.iter().enumerate() {
            let shape = self.shape(item);
            match json(item) {
                Some(literal) => {
                    let literal = self.usage.shapes.of_value(&literal);
                    self.usage.shapes.join_part(id, Part::Item, literal);
                }
                None if matches!(display.kind, ExprKind::Tuple(_)) => {
                    self.usage.shapes.join_part(id, Part::Position(index), shape);
                }
                None => {}
            }
        }
    }

    fn compare(&mut self, left: Id, op: CompareOp, right: &'a Expr) -> Id {
        let right = self.shape(right);
        for (value, other) in [(left, right), (right, left)] {
            match op {
                CompareOp::In | CompareOp::NotIn if value == left => self.among(value, other),
                CompareOp::In | CompareOp::NotIn | CompareOp::Is | CompareOp::IsNot => {}
                CompareOp::Equal | CompareOp::NotEqual => {
                    let examples = self.usage.shapes.get(other).examples.clone();
                    examples.into_iter().for_each(|example| self.usage.shapes.example(value, example));
                }
                _ if self.kind_of(other) == Some(Kind::Text) => {}
                _ => self.usage.shapes.expect(value, Kind::Int),
            }
        }
        right
    }

    fn operation(&mut self, left: Id, op: BinaryOp, right: &'a Expr) -> Id {
        let right = self.shape(right);
        let (first, second) = (self.kind_of(left), self.kind_of(right));
        let is_sequence = |kind| matches!(kind, Some(Kind::Text | Kind::Bytes | Kind::List));
        let (kind, operands) = match op {
            BinaryOp::Add => (first.or(second), vec![left, right]),
            BinaryOp::Modulo if is_sequence(first) => return self.fresh(first),
            BinaryOp::Multiply if is_sequence(first) || is_sequence(second) => {
                let (sequence, count) = if is_sequence(first) { (first, right) } else { (second, left) };
                self.usage.shapes.expect(count, Kind::Int);
                return self.fresh(sequence);
            }
            // The left side may be text to repeat, and a number would hide that.
            BinaryOp::Multiply if first.is_none() && !matches!(self.usage.shapes.get(right).examples[..], [_, ..]) => {
                self.usage.shapes.expect(right, Kind::Int);
                return self.fresh(None);
            }
            BinaryOp::Divide if first != Some(Kind::Int) && second != Some(Kind::Int) => (Some(Kind::Path), vec![left]),
            BinaryOp::BitAnd | BinaryOp::BitOr if first.or(second) != Some(Kind::Int) => (None, Vec::new()),
            _ => (Some(Kind::Int), vec![left, right]),
        };
        if let Some(kind) = kind {
            operands.into_iter().for_each(|operand| self.usage.shapes.expect(operand, kind));
        }
        self.fresh(kind)
    }

    /// An expression has to be of a kind, and so have the terms that it adds up.
    pub fn demand(&mut self, expr: &'a Expr, shape: Id, kind: Kind) {
        self.usage.shapes.expect(shape, kind);
        let ExprKind::Binary { first, rest } = &expr.kind else { return };
        let terms = rest.iter().filter(|(op, _)| *op == BinaryOp::Add).map(|(_, term)| term).chain([&**first]);
        for term in terms {
            if let ExprKind::Name(variable) = term.kind {
                let term = self.variable(variable);
                self.usage.shapes.expect(term, kind);
            }
        }
    }
}

//! The functions and methods that can be called from outside a program, and which of them lead to a place.

use hashbrown::HashMap;
use serde_json::Value;

use crate::ast::{
    ClassDef, Expr, ExprKind, FunctionDef, LinkKind, ParameterKind, Span, Stmt, StmtKind, TargetKind, Variable,
};
use crate::check::tool_call::json;
use crate::check::variables::{Slot, Variables};
use crate::visit::{self, Visitor};

pub(super) const CONSTRUCTOR: &str = "__init__";

pub(super) struct Function {
    /// `function` or `Class.method`.
    pub entry: String,
    /// What a call of it says. For a constructor that is the name of the class.
    pub called: String,
    pub class: Option<String>,
    pub span: Span,
    /// Without `self`.
    pub parameters: Vec<Parameter>,
    /// It reads a tool's result, an input, stdin or a request.
    pub reads_outside: bool,
}

pub(super) struct Parameter {
    pub name: String,
    pub kind: ParameterKind,
    /// Nothing for a field of a dataclass, which is known by its name.
    pub slot: Option<Slot>,
    /// If it is optional: its default, or null if that is no literal.
    pub default: Option<Value>,
    /// The callers that give it a value that they have computed. Nothing stands for the module's own statements.
    pub relayed_by: Vec<Option<usize>>,
}

#[derive(Default)]
pub(super) struct Functions {
    /// In the order of the text. Their spans do not overlap.
    pub all: Vec<Function>,
    /// The module's own statements read from outside.
    pub module_reads_outside: bool,
    by_called: HashMap<String, usize>,
    /// Where each name is used, as a variable or an attribute.
    mentions: HashMap<String, Vec<u32>>,
    /// The first base of each class.
    bases: HashMap<String, String>,
}

impl Function {
    pub fn is_constructor(&self) -> bool {
        self.class.as_ref() == Some(&self.called)
    }
}

impl Functions {
    pub fn of(variables: &Variables<'_>) -> Self {
        let mut collector = Collector { variables, functions: Self::default(), class: None, is_inside: false };
        collector.block(&variables.module.body);
        let mut functions = collector.functions;
        functions.all.sort_by_key(|function| function.span.start);
        functions.by_called = (functions.all.iter().map(|function| function.called.clone())).zip(0..).collect();
        functions
    }

    pub fn called(&self, name: &str) -> Option<usize> {
        self.by_called.get(name).copied()
    }

    /// The outermost function around a position.
    pub fn around(&self, position: u32) -> Option<usize> {
        let index = self.all.partition_point(|function| function.span.start <= position).checked_sub(1)?;
        (position < self.all[index].span.end).then_some(index)
    }

    /// The constructor that a class has or inherits.
    pub fn constructor_of(&self, class: &str) -> Option<usize> {
        let lineage = std::iter::successors(Some(class), |class| self.bases.get(*class).map(String::as_str));
        lineage.take(self.bases.len() + 1).find_map(|class| self.called(class))
    }

    /// The function around a position and those that lead to it, nearest first. Nothing stands for the module.
    pub fn leading_to(&self, position: u32) -> impl Iterator<Item = Option<usize>> {
        let (mut found, mut next) = (vec![self.around(position)], 0);
        std::iter::from_fn(move || {
            let function = *found.get(next)?;
            next += 1;
            for caller in function.into_iter().flat_map(|function| self.callers(function)) {
                if !found.contains(&caller) {
                    found.push(caller);
                }
            }
            Some(function)
        })
    }

    fn callers(&self, function: usize) -> impl Iterator<Item = Option<usize>> {
        let positions = self.mentions.get(&self.all[function].called).into_iter().flatten();
        positions.map(|&position| self.around(position)).filter(move |&caller| caller != Some(function))
    }

    /// Whether an outsider chooses a parameter's value. Where a caller passes on what it got from outside, it is that
    /// caller that has to defend, and the probe goes through it.
    pub fn is_exposed(&self, function: usize, parameter: &Parameter) -> bool {
        let has_input = |caller: &Option<usize>| match *caller {
            Some(caller) => {
                caller != function && (self.all[caller].reads_outside || !self.all[caller].parameters.is_empty())
            }
            None => self.module_reads_outside,
        };
        let is_private = self.all[function].called.starts_with('_') && self.callers(function).next().is_some();
        !is_private && !parameter.relayed_by.iter().any(has_input)
    }
}

struct Collector<'a> {
    variables: &'a Variables<'a>,
    functions: Functions,
    class: Option<&'a str>,
    /// In something that cannot be named from outside.
    is_inside: bool,
}

impl<'a> Collector<'a> {
    fn add(&mut self, name: &str, span: Span, parameters: Vec<Parameter>) {
        let entry = self.class.map_or_else(|| name.to_owned(), |class| format!("{class}.{name}"));
        let called = self.class.filter(|_| name == CONSTRUCTOR).unwrap_or(name).to_owned();
        let class = self.class.map(str::to_owned);
        self.functions.all.push(Function { entry, called, class, span, parameters, reads_outside: false });
    }

    fn parameter(&self, variable: Variable, kind: ParameterKind, default: Option<&Expr>) -> Parameter {
        let (name, slot) = (self.variables.text(variable).to_owned(), Some(self.variables.slot(variable)));
        let default = default.map(|default| json(default).unwrap_or_default());
        Parameter { name, kind, slot, default, relayed_by: Vec::new() }
    }

    fn function(&mut self, function: &FunctionDef, span: Span) {
        let is_static = |decorator: &Expr| matches!(decorator.kind, ExprKind::Name(name) if self.variables.text(name) == "staticmethod");
        let receivers = usize::from(self.class.is_some() && !function.decorators.iter().any(is_static));
        let parameters = (function.parameters.iter().skip(receivers))
            .map(|parameter| self.parameter(parameter.variable, parameter.kind, parameter.default.as_ref()));
        self.add(&self.variables.module.names[function.name.name], span, parameters.collect());
    }

    /// A decorated class without a constructor of its own is taken for a dataclass.
    fn class(&mut self, class: &ClassDef, name: &str) {
        if let Some(ExprKind::Name(base)) = class.arguments.first().map(|base| &base.value.kind) {
            self.functions.bases.insert(name.into(), self.variables.text(*base).into());
        }
        let is_constructor = |stmt: &Stmt| matches!(&stmt.kind, StmtKind::FunctionDef(method) if &self.variables.module.names[method.name.name] == CONSTRUCTOR);
        if class.decorators.is_empty() || class.body.iter().any(is_constructor) {
            return;
        }
        let fields = class.body.iter().filter_map(|stmt| {
            let StmtKind::AnnAssign(field) = &stmt.kind else { return None };
            let TargetKind::Name(variable) = field.target.kind else { return None };
            Some(Parameter { slot: None, ..self.parameter(variable, ParameterKind::Positional, field.value.as_ref()) })
        });
        self.add(CONSTRUCTOR, class.name.span, fields.collect());
    }

    fn mention(&mut self, name: &str, span: Span) {
        self.functions.mentions.entry_ref(name).or_default().push(span.start);
    }
}

impl<'a> Visitor<'a> for Collector<'a> {
    fn stmt(&mut self, stmt: &'a Stmt) {
        let outer = (self.class, self.is_inside);
        match &stmt.kind {
            _ if self.is_inside => {}
            StmtKind::FunctionDef(function) => {
                self.function(function, stmt.span);
                self.is_inside = true;
            }
            StmtKind::ClassDef(_) if self.class.is_some() => self.is_inside = true,
            StmtKind::ClassDef(class) => {
                let name = &self.variables.module.names[class.name.name];
                self.class = Some(name);
                self.class(class, name);
            }
            StmtKind::Assign { targets, value: Expr { kind: ExprKind::Lambda(lambda), span } } => {
                if let (Some(TargetKind::Name(name)), None) = (targets.first().map(|target| &target.kind), self.class) {
                    let parameters = lambda.parameters.iter();
                    let parameters =
                        parameters.map(|each| self.parameter(each.variable, each.kind, each.default.as_ref()));
                    self.add(self.variables.text(*name), *span, parameters.collect());
                }
            }
            _ => {}
        }
        visit::walk_stmt(self, stmt);
        (self.class, self.is_inside) = outer;
    }

    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Name(variable) => self.mention(self.variables.text(*variable), expr.span),
            ExprKind::Chain { links, .. } => {
                for link in links {
                    if let LinkKind::Attribute(name) = link.kind {
                        self.mention(&self.variables.module.names[name.name], name.span);
                    }
                }
            }
            _ => {}
        }
        visit::walk_expr(self, expr);
    }
}

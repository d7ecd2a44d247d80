//! What is known of each variable from the whole program: where it is first bound, and what imports bind it to.

use stelp_core::Policy;

use crate::ast::{Expr, Module, Stmt, StmtKind, TargetKind, Variable};
use crate::names::Name;
use crate::scopes::{Access, ScopeId, ScopeKind, SymbolId};
use crate::visit::{self, Binding, Visitor};
use crate::vocabulary::{Members, is_builtin};

/// More imports than this of one variable are not followed; what they bring is then judged at run time.
const MAX_IMPORTS: usize = 4;

/// The same for modules imported with `*`.
const MAX_STARS: usize = 64;

/// One variable, however many scopes mention it. Below [`Variables::count`].
pub(crate) type Slot = usize;

/// What a global name means if the program does not bind it, builtins aside.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Given {
    #[default]
    Nothing,
    Input,
    Tool,
}

#[derive(Clone, Default)]
pub(crate) struct Facts {
    pub given: Given,
    /// Where the first statement or `:=` that binds it ends; 0 if that is in a function, which may run at any time.
    pub bound_after: Option<u32>,
    pub is_deleted: bool,
    /// The dotted names that imports bind it to.
    pub imports: Vec<String>,
    /// Something other than an import binds it.
    pub is_assigned: bool,
}

pub(crate) struct Variables<'a> {
    pub module: &'a Module,
    /// Each module of a `from module import *`, and where that statement ends.
    pub stars: Vec<(Name, u32)>,
    pub inputs: &'a [&'a str],
    facts: Vec<Facts>,
}

struct Collector<'v, 'a> {
    variables: &'v mut Variables<'a>,
    /// Where the expression last visited ends, since a value comes before its target.
    position: u32,
}

impl<'a> Variables<'a> {
    pub fn of(module: &'a Module, inputs: &'a [&'a str], policy: &Policy) -> Self {
        let facts = vec![Facts::default(); module.names.count() + module.scopes.symbols().len()];
        let mut variables = Variables { module, stars: Vec::new(), inputs, facts };
        let tools = policy.tools.iter().map(|tool| (tool.identifier.as_str(), Given::Tool));
        for (text, given) in tools.chain(inputs.iter().map(|&input| (input, Given::Input))) {
            if let Some(name) = module.names.find(text) {
                variables.facts[name.index()].given = given;
            }
        }
        Collector { variables: &mut variables, position: 0 }.block(&module.body);
        variables
    }

    pub fn count(&self) -> usize {
        self.facts.len()
    }

    pub fn text(&self, variable: Variable) -> &'a str {
        &self.module.names[self.module.scopes[variable.symbol].name]
    }

    pub fn slot(&self, variable: Variable) -> Slot {
        let scopes = &self.module.scopes;
        let symbol = &scopes[variable.symbol];
        let owner = match symbol.access {
            Access::Local(owner) | Access::Cell(owner) | Access::Free(owner) => Some(owner),
            Access::Class { .. } if symbol.is_bound => Some(variable.symbol),
            Access::Class { fallback } => fallback,
            Access::EnclosingClass { namespace, fallback } => {
                scopes.find(scopes[namespace].scope, symbol.name).filter(|&own| scopes[own].is_bound).or(fallback)
            }
            Access::Global => None,
        };
        owner.map_or(symbol.name.index(), |owner| self.slot_of_owner(owner))
    }

    pub fn slot_of_owner(&self, owner: SymbolId) -> Slot {
        self.module.names.count() + owner.index()
    }

    pub fn facts(&self, variable: Variable) -> &Facts {
        &self.facts[self.slot(variable)]
    }

    /// The module whose `*` is known to bring `name`, or else the last one that may.
    pub fn star_origin(&self, name: &str) -> Option<&'a str> {
        let modules = self.stars.iter().rev().map(|&(module, _)| &self.module.names[module]);
        let offers = |module: &&str| Members::of(module).is_some_and(|members| members.offers(name));
        modules
            .clone()
            .find(offers)
            .or_else(|| modules.clone().find(|module| Members::of(module).is_none() && !is_builtin(name)))
    }

    /// If this read can come up empty in the program's own namespaces, the facts of the global that it falls back on.
    ///
    /// A variable counts as bound from its first binding in the text onwards. If that binding is skipped when the
    /// program runs, the builtin behind it is judged then.
    pub fn unshadowed(&self, variable: Variable) -> Option<&Facts> {
        let scopes = &self.module.scopes;
        let symbol = &scopes[variable.symbol];
        let runs_in_order = || {
            let is_immediate = |scope: ScopeId| {
                !matches!(scopes[scope].kind, ScopeKind::Function | ScopeKind::Lambda | ScopeKind::Lazy)
            };
            scopes.outward(symbol.scope).all(is_immediate)
        };
        let shadows = |facts: &Facts, in_order: &dyn Fn() -> bool| {
            facts.bound_after.is_some_and(|at| !facts.is_deleted && (at <= variable.span.start || !in_order()))
        };
        match symbol.access {
            Access::Global => {}
            Access::Class { fallback: None } | Access::EnclosingClass { fallback: None, .. } => {
                let in_order = || scopes[symbol.scope].kind != ScopeKind::Lazy;
                if self.slot(variable) != symbol.name.index() && shadows(self.facts(variable), &in_order) {
                    return None;
                }
            }
            _ => return None,
        }
        Some(&self.facts[symbol.name.index()]).filter(|global| !shadows(global, &runs_in_order))
    }
}

impl Collector<'_, '_> {
    fn facts(&mut self, variable: Variable) -> &mut Facts {
        let slot = self.variables.slot(variable);
        &mut self.variables.facts[slot]
    }

    fn import(&mut self, target: Variable, path: String) {
        let imports = &mut self.facts(target).imports;
        if imports.len() < MAX_IMPORTS && !imports.contains(&path) {
            imports.push(path);
        }
    }
}

impl<'a> Visitor<'a> for Collector<'_, 'a> {
    fn stmt(&mut self, stmt: &'a Stmt) {
        let names = &self.variables.module.names;
        match &stmt.kind {
            StmtKind::Import(imports) => {
                for import in imports {
                    let path = &names[import.module.name];
                    let bound = if import.aliased { path } else { path.split('.').next().unwrap_or(path) };
                    self.import(import.target, bound.to_owned());
                }
            }
            StmtKind::ImportFrom(import) if import.level > 0 => {}
            StmtKind::ImportFrom(import) => {
                let stars = &mut self.variables.stars;
                if import.members.is_empty()
                    && stars.iter().all(|(module, _)| *module != import.module.name)
                    && stars.len() < MAX_STARS
                {
                    stars.push((import.module.name, stmt.span.end));
                }
                for member in &import.members {
                    self.import(member.target, format!("{}.{}", &names[import.module.name], &names[member.name.name]));
                }
            }
            // `x: int` alone binds nothing.
            StmtKind::AnnAssign(assign)
                if assign.value.is_none() && matches!(assign.target.kind, TargetKind::Name(_)) =>
            {
                return self.expr(&assign.annotation);
            }
            StmtKind::Delete(targets) => {
                for target in targets {
                    if let TargetKind::Name(variable) = target.kind {
                        self.facts(variable).is_deleted = true;
                    }
                }
            }
            _ => {}
        }
        visit::walk_stmt(self, stmt);
    }

    fn expr(&mut self, expr: &'a Expr) {
        visit::walk_expr(self, expr);
        self.position = expr.span.end;
    }

    fn bind(&mut self, variable: Variable, how: Binding) {
        let scopes = &self.variables.module.scopes;
        let symbol = &scopes[variable.symbol];
        let at = match how {
            _ if symbol.is_declared_global && symbol.scope != ScopeId::MODULE => 0,
            // In a comprehension, a `:=` runs before the element that is written ahead of it.
            Binding::Walrus if scopes[symbol.scope].kind.is_comprehension() => scopes[symbol.scope].span.start,
            _ => self.position.max(variable.span.end),
        };
        let facts = self.facts(variable);
        facts.bound_after = Some(facts.bound_after.map_or(at, |earlier| earlier.min(at)));
        facts.is_assigned |= how != Binding::Import;
    }
}

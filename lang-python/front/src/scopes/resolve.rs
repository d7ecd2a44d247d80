//! Finds the variable that each symbol means, and which variables must therefore live in cells.

use hashbrown::HashSet;

use super::{Access, Role, ScopeId, ScopeKind, Scopes, SymbolId};
use crate::error::{Parsed, invalid};
use crate::names::{Name, Names};
use crate::stop::Stop;

struct Resolver<'a> {
    scopes: &'a mut Scopes,
    names: &'a mut Names,
    /// What is already in each frame's `free`.
    captures: HashSet<(ScopeId, SymbolId)>,
}

pub(super) fn resolve(scopes: &mut Scopes, names: &mut Names, mut stop: Stop) -> Parsed<()> {
    let mentioned = (0..scopes.symbols.len() as u32).map(SymbolId);
    let mut resolver = Resolver { scopes, names, captures: HashSet::new() };
    for symbol in mentioned.clone() {
        if resolver.owns(symbol) {
            let scope = resolver.scopes[symbol].scope;
            resolver.scopes.symbol_mut(symbol).access = Access::Local(symbol);
            resolver.scopes.scope_mut(scope).locals.push(symbol);
        }
    }
    for symbol in mentioned.clone() {
        stop.step()?;
        if !resolver.owns(symbol) {
            resolver.scopes.symbol_mut(symbol).access = resolver.access(symbol)?;
        }
        resolver.note_super(symbol);
    }
    // Only now is it known which of the variables that comprehensions share with their frames are cells.
    for symbol in mentioned {
        if let Access::Local(owner) = scopes[symbol].access {
            scopes.symbol_mut(symbol).access = scopes[owner].access;
        }
    }
    Ok(())
}

impl Resolver<'_> {
    fn owns(&self, symbol: SymbolId) -> bool {
        let symbol = &self.scopes[symbol];
        symbol.is_bound
            && !symbol.is_declared_global
            && symbol.nonlocal_at.is_none()
            && !matches!(self.scopes[symbol.scope].kind, ScopeKind::Module | ScopeKind::Class)
    }

    /// How a scope reaches a variable that it does not own.
    fn access(&mut self, id: SymbolId) -> Parsed<Access> {
        let symbol = &self.scopes[id];
        let (scope, name, is_bound) = (symbol.scope, symbol.name, symbol.is_bound);
        if symbol.is_declared_global || scope == ScopeId::MODULE {
            return Ok(Access::Global);
        }
        if let Some(span) = symbol.nonlocal_at {
            return match self.capture(scope, name) {
                Some(owner) if self.scopes[owner].role != Role::TypeParameter => Ok(Access::Free(owner)),
                Some(_) => {
                    invalid(span, format!("nonlocal binding not allowed for type parameter '{}'", &self.names[name]))
                }
                None => invalid(span, format!("no binding for nonlocal '{}' found", &self.names[name])),
            };
        }
        if self.scopes[scope].kind == ScopeKind::Class {
            return Ok(Access::Class { fallback: if is_bound { None } else { self.capture(scope, name) } });
        }
        if let Some(class) = self.scopes.visible_class(scope) {
            return Ok(self.through_class(scope, class, name));
        }
        Ok(match self.capture(scope, name) {
            Some(owner) if self.frame_of(owner) == self.scopes[scope].frame => Access::Local(owner),
            Some(owner) => Access::Free(owner),
            None => Access::Global,
        })
    }

    fn through_class(&mut self, scope: ScopeId, class: ScopeId, name: Name) -> Access {
        let fallback = match self.scopes.find(class, name).map(|symbol| &self.scopes[symbol]) {
            Some(symbol) if symbol.is_declared_global => return Access::Global,
            Some(symbol) if symbol.is_bound && symbol.nonlocal_at.is_none() => None,
            _ => self.capture(scope, name),
        };
        let namespace = self.scopes[class].namespace_cell.unwrap_or_else(|| self.implicit_cell(class, "__classdict__"));
        self.scopes.scope_mut(class).namespace_cell = Some(namespace);
        self.pass_down(namespace, scope);
        Access::EnclosingClass { namespace, fallback }
    }

    /// `super()` finds its class through the variable `__class__`.
    fn note_super(&mut self, symbol: SymbolId) {
        let symbol = &self.scopes[symbol];
        let frame = self.scopes[symbol.scope].frame;
        if symbol.is_read
            && &self.names[symbol.name] == "super"
            && !matches!(self.scopes[frame].kind, ScopeKind::Module | ScopeKind::Class)
        {
            let name = self.names.intern("__class__");
            self.scopes.scope_mut(frame).class_cell = self.capture(frame, name);
        }
    }

    /// Finds the variable called `name` in a scope around `scope`, and makes it reachable from there.
    fn capture(&mut self, scope: ScopeId, name: Name) -> Option<SymbolId> {
        let mut outer = self.scopes[scope].parent?;
        let owner = loop {
            if self.scopes[outer].kind != ScopeKind::Class {
                match self.scopes.find(outer, name) {
                    Some(symbol) if self.scopes[symbol].is_declared_global => return None,
                    Some(symbol) if self.owns(symbol) => break symbol,
                    _ => {}
                }
            } else if &self.names[name] == "__class__" {
                let cell = self.scopes[outer].class_cell.unwrap_or_else(|| self.implicit_cell(outer, "__class__"));
                self.scopes.scope_mut(outer).class_cell = Some(cell);
                break cell;
            }
            outer = self.scopes[outer].parent?;
        };
        self.pass_down(owner, scope);
        Some(owner)
    }

    fn implicit_cell(&mut self, class: ScopeId, name: &str) -> SymbolId {
        let cell = self.scopes.unlisted_symbol(class, self.names.intern(name));
        self.scopes.symbol_mut(cell).access = Access::Cell(cell);
        self.scopes.scope_mut(class).locals.push(cell);
        cell
    }

    fn frame_of(&self, symbol: SymbolId) -> ScopeId {
        self.scopes[self.scopes[symbol].scope].frame
    }

    /// Makes every frame between the owner's and that of `user` capture the variable.
    fn pass_down(&mut self, owner: SymbolId, user: ScopeId) {
        let mut frame = self.scopes[user].frame;
        while frame != self.frame_of(owner) && self.captures.insert((frame, owner)) {
            self.scopes.symbol_mut(owner).access = Access::Cell(owner);
            self.scopes.scope_mut(frame).free.push(owner);
            frame = self.scopes[self.scopes[frame].parent.unwrap_or(ScopeId::MODULE)].frame;
        }
    }
}

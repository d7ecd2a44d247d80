//! The scope table: where every variable of a program lives.
//!
//! A *frame* is a scope that runs as code of its own. List, set and dict comprehensions are scopes but no frames:
//! their variables belong to the nearest frame around them, and what they use of that frame needs no cell.

mod bind;
mod resolve;

use std::ops::Index;

use hashbrown::HashMap;

use crate::Mode;
use crate::ast::{Module, Span};
use crate::error::Parsed;
use crate::names::Name;
use crate::stop::Stop;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ScopeId(u32);

impl ScopeId {
    pub const MODULE: ScopeId = ScopeId(0);

    /// Below the length of [`Scopes::scopes`], for side tables.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One name in one scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SymbolId(u32);

impl SymbolId {
    /// Below the length of [`Scopes::symbols`], for side tables.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScopeKind {
    Module,
    Class,
    Function,
    Lambda,
    /// A function whose one argument is the iterator of its first clause, which has no symbol.
    GeneratorExpression,
    /// A list, set or dict comprehension: the only kind that is no frame.
    Comprehension,
    /// The type parameters of a function, class or alias: a function that is called at once.
    TypeParams,
    /// The value of a type alias, or the bound of a type parameter.
    Lazy,
}

#[derive(Debug)]
pub struct Scope {
    pub kind: ScopeKind,
    pub parent: Option<ScopeId>,
    /// The scope itself, or for a comprehension the frame that it is inlined into.
    pub frame: ScopeId,
    pub span: Span,
    /// The variables that this very scope owns, each [`Access::Local`] or [`Access::Cell`] of itself; parameters
    /// come first, in source order. A module owns none, and a class only its two implicit cells. A comprehension's
    /// variables start unbound, in fresh cells, each time it runs.
    pub locals: Vec<SymbolId>,
    /// The cells of outer frames that this frame captures, for itself or for frames within it. Each is a cell of the
    /// frame around this one or is in that frame's `free` too. Empty for a comprehension.
    pub free: Vec<SymbolId>,
    /// In a class, its `__class__` cell, if something within names `super` or `__class__`. In any other frame, the
    /// one among `free` that `super()` needs.
    pub class_cell: Option<SymbolId>,
    /// In a class, the cell that holds its namespace, if a `TypeParams` or `Lazy` scope looks into it.
    pub namespace_cell: Option<SymbolId>,
    /// The frame yields; true of every generator expression.
    pub is_generator: bool,
    /// An `async def`, or a module or generator expression that awaits. With `is_generator`, an async generator.
    pub is_coroutine: bool,
    /// A module or class with an annotated assignment, which needs `__annotations__`.
    pub has_annotations: bool,
}

#[derive(Debug)]
pub struct Symbol {
    /// Mangled.
    pub name: Name,
    pub scope: ScopeId,
    pub access: Access,
    /// This scope assigns, imports, defines or deletes it.
    pub is_bound: bool,
    /// This scope names it in a `global` statement.
    pub is_declared_global: bool,
    /// On the owner of a local: it is the target of a `del` or of an `except ... as`.
    pub is_deleted: bool,
    /// On the owner of a local: it is the target of a `:=`, perhaps from within a comprehension.
    pub is_named_target: bool,
    /// Where this scope names it in a `nonlocal` statement.
    nonlocal_at: Option<Span>,
    role: Role,
    is_read: bool,
}

/// What a symbol is beyond a plain variable, where that limits what else it may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Plain,
    Parameter,
    TypeParameter,
    Annotated,
    Imported,
    /// The target of a comprehension's `for`.
    Iteration,
    /// The target of `:=` in a comprehension, which binds it in the scope outside.
    Escaping,
}

/// How code reaches a variable. Each [`SymbolId`] here is the owner's: one of some scope's `locals`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// A plain variable of the current frame.
    Local(SymbolId),
    /// A variable of the current frame that an inner frame captures.
    Cell(SymbolId),
    /// A cell in the current frame's `free`.
    Free(SymbolId),
    /// The module's variable, or else a builtin.
    Global,
    /// In a class body: the class's namespace. Reading falls back on `fallback`, a cell in the frame's `free`, or
    /// without one on the global.
    Class { fallback: Option<SymbolId> },
    /// Read by a `TypeParams` or `Lazy` scope in a class: like `Class`, with the namespace in a cell in `free`.
    EnclosingClass { namespace: SymbolId, fallback: Option<SymbolId> },
}

/// Indexed by [`ScopeId`] and by [`SymbolId`].
#[derive(Debug)]
pub struct Scopes {
    scopes: Vec<Scope>,
    symbols: Vec<Symbol>,
    by_name: HashMap<(ScopeId, Name), SymbolId>,
}

/// Completes the scope table of a freshly lowered module, or finds one of CPython's errors of scope and context.
pub(crate) fn analyse(module: &mut Module, mode: Mode, stop: Stop) -> Parsed<()> {
    bind::bind(module, mode, stop)?;
    resolve::resolve(&mut module.scopes, &mut module.names, stop)
}

impl ScopeKind {
    /// A comprehension in the wider sense.
    pub(crate) fn is_comprehension(self) -> bool {
        matches!(self, ScopeKind::Comprehension | ScopeKind::GeneratorExpression)
    }

    fn is_annotation(self) -> bool {
        matches!(self, ScopeKind::TypeParams | ScopeKind::Lazy)
    }
}

impl Scope {
    fn new(kind: ScopeKind, parent: Option<ScopeId>, frame: ScopeId, span: Span) -> Scope {
        Scope {
            kind,
            parent,
            frame,
            span,
            locals: Vec::new(),
            free: Vec::new(),
            class_cell: None,
            namespace_cell: None,
            is_generator: kind == ScopeKind::GeneratorExpression,
            is_coroutine: false,
            has_annotations: false,
        }
    }
}

impl Scopes {
    pub fn access(&self, symbol: SymbolId) -> Access {
        self[symbol].access
    }

    /// Every scope, each after its parent.
    pub fn scopes(&self) -> &[Scope] {
        &self.scopes
    }

    pub fn symbols(&self) -> &[Symbol] {
        &self.symbols
    }

    /// The symbol of `name` in this very scope, if the scope mentions it.
    pub fn find(&self, scope: ScopeId, name: Name) -> Option<SymbolId> {
        self.by_name.get(&(scope, name)).copied()
    }

    /// `scope`, and then each scope around it.
    pub fn outward(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self[scope].parent)
    }

    pub(crate) fn new(whole: Span) -> Scopes {
        let module = Scope::new(ScopeKind::Module, None, ScopeId::MODULE, whole);
        Scopes { scopes: vec![module], symbols: Vec::new(), by_name: HashMap::new() }
    }

    pub(crate) fn add(&mut self, kind: ScopeKind, parent: ScopeId, span: Span) -> ScopeId {
        let id = ScopeId(self.scopes.len() as u32);
        let frame = if kind == ScopeKind::Comprehension { self[parent].frame } else { id };
        self.scopes.push(Scope::new(kind, Some(parent), frame, span));
        id
    }

    /// Records the whole span of a scope, and gives its parent.
    pub(crate) fn close(&mut self, scope: ScopeId, span: Span) -> ScopeId {
        self.scope_mut(scope).span = span;
        self[scope].parent.unwrap_or(ScopeId::MODULE)
    }

    /// The symbol of `name` in `scope`, created at its first mention.
    pub(crate) fn symbol(&mut self, scope: ScopeId, name: Name) -> SymbolId {
        let fresh = SymbolId(self.symbols.len() as u32);
        let symbol = *self.by_name.entry((scope, name)).or_insert(fresh);
        if symbol == fresh { self.unlisted_symbol(scope, name) } else { symbol }
    }

    /// A new symbol that no name leads to.
    fn unlisted_symbol(&mut self, scope: ScopeId, name: Name) -> SymbolId {
        self.symbols.push(Symbol {
            name,
            scope,
            access: Access::Global,
            is_bound: false,
            is_declared_global: false,
            is_deleted: false,
            is_named_target: false,
            nonlocal_at: None,
            role: Role::Plain,
            is_read: false,
        });
        SymbolId(self.symbols.len() as u32 - 1)
    }

    fn scope_mut(&mut self, scope: ScopeId) -> &mut Scope {
        &mut self.scopes[scope.index()]
    }

    fn symbol_mut(&mut self, symbol: SymbolId) -> &mut Symbol {
        &mut self.symbols[symbol.index()]
    }

    /// The class whose names an annotation scope can see.
    fn visible_class(&self, scope: ScopeId) -> Option<ScopeId> {
        let around = self.outward(scope).find(|&outer| !self[outer].kind.is_annotation())?;
        (around != scope && self[around].kind == ScopeKind::Class).then_some(around)
    }
}

impl Index<ScopeId> for Scopes {
    type Output = Scope;

    fn index(&self, scope: ScopeId) -> &Scope {
        &self.scopes[scope.index()]
    }
}

impl Index<SymbolId> for Scopes {
    type Output = Symbol;

    fn index(&self, symbol: SymbolId) -> &Symbol {
        &self.symbols[symbol.index()]
    }
}

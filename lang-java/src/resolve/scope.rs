//! The local variables and local types that are in scope, innermost first.

use hashbrown::HashMap;

use crate::types::{ClassId, Constant, Ty};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum LocalKind {
    #[default]
    Declared,
    /// Bound by a pattern.
    Bound,
    /// Whether it is in scope depends on an analysis that only javac makes, or on how the host wraps a snippet.
    Doubtful,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Local {
    pub ty: Ty,
    pub kind: LocalKind,
    pub constant: Option<Constant>,
}

/// Names whose latest meaning hides the earlier ones. Each is kept with the nesting depth of the class it is written in.
pub(super) struct Stack<'a, T> {
    meanings: HashMap<&'a str, Vec<(usize, T)>>,
    order: Vec<&'a str>,
}

impl<T> Default for Stack<'_, T> {
    fn default() -> Self {
        Self { meanings: HashMap::new(), order: Vec::new() }
    }
}

impl<'a, T> Stack<'a, T> {
    fn push(&mut self, name: &'a str, depth: usize, meaning: T) {
        self.meanings.entry(name).or_default().push((depth, meaning));
        self.order.push(name);
    }

    fn pop_above(&mut self, height: usize) -> Option<(&'a str, T)> {
        let name = if self.order.len() > height { self.order.pop()? } else { return None };
        Some((name, self.meanings.get_mut(name)?.pop()?.1))
    }

    /// The innermost meaning is last.
    pub fn meanings(&self, name: &str) -> &[(usize, T)] {
        self.meanings.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn names(&self) -> &[&'a str] {
        &self.order
    }
}

#[derive(Clone, Copy)]
pub(super) struct Mark {
    variables: usize,
    types: usize,
}

/// Where in the program a name is looked up.
#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    pub file: usize,
    /// The innermost class whose members are in scope.
    pub class: Option<ClassId>,
    /// How many classes are around.
    pub depth: usize,
}

#[derive(Default)]
pub(super) struct Scope<'a> {
    pub position: Position,
    pub variables: Stack<'a, Local>,
    pub types: Stack<'a, Ty>,
    /// Inside a method that a snippet declares without a class.
    pub in_bare_method: bool,
}

impl<'a> Scope<'a> {
    pub fn add_variable(&mut self, name: &'a str, local: Local) {
        self.variables.push(name, self.position.depth, local);
    }

    pub fn add_type(&mut self, name: &'a str, ty: Ty) {
        self.types.push(name, self.position.depth, ty);
    }

    pub fn bind(&mut self, bindings: &[(&'a str, Ty)], kind: LocalKind) {
        for (name, ty) in bindings {
            self.add_variable(name, Local { ty: ty.clone(), kind, constant: None });
        }
    }

    pub fn mark(&self) -> Mark {
        Mark { variables: self.variables.order.len(), types: self.types.order.len() }
    }

    /// Ends the scope of all that was added since `mark`.
    pub fn restore(&mut self, mark: Mark) {
        self.restore_but(mark, |_| None);
    }

    /// The same, but a variable stays if `keep` gives it a kind.
    pub fn restore_but(&mut self, mark: Mark, keep: fn(LocalKind) -> Option<LocalKind>) {
        while self.types.pop_above(mark.types).is_some() {}
        let ended = std::iter::from_fn(|| self.variables.pop_above(mark.variables));
        let kept: Vec<_> =
            ended.filter_map(|(name, local)| Some((name, Local { kind: keep(local.kind)?, ..local }))).collect();
        kept.into_iter().rev().for_each(|(name, local)| self.add_variable(name, local));
    }
}

//! What a simple name means where it stands (JLS 6.4 and 6.5): a variable, a type or a method.
//!
//! Taking a name for a variable where javac sees a type would hide what is selected from it. So a variable that may or may
//! not be in scope is accepted only if the name has no other meaning.

use super::Resolver;
use super::scope::{Local, LocalKind};
use crate::syntax::ast::{ClassKind, Member, Name};
use crate::types::{ClassId, Found, Ty, VarId};

pub(super) enum Variable {
    Local(Local),
    /// More than one only if several are imported.
    Fields(Vec<Found>),
}

impl<'a> Resolver<'a, '_> {
    /// The classes around the current position with their depths, innermost first.
    pub(super) fn enclosing(&self) -> impl Iterator<Item = (ClassId, usize)> {
        let classes = std::iter::successors(self.scope.position.class, |class| self.places[class].outside.class);
        classes.map(|class| (class, self.places[&class].outside.depth + 1))
    }

    /// The variable that `name` means, if the innermost `skipped` local ones are left out.
    pub(super) fn find_variable(&self, name: &str, skipped: usize) -> Option<Variable> {
        let local = self.scope.variables.meanings(name).iter().nth_back(skipped);
        for (class, depth) in self.enclosing() {
            if local.is_some_and(|(declared_at, _)| *declared_at >= depth) {
                break;
            }
            if let Some(field) = self.world.field(&self.world.own_type(class), name) {
                return Some(Variable::Fields(vec![field]));
            }
        }
        if let Some((_, local)) = local {
            return Some(Variable::Local(local.clone()));
        }
        let imported = self.imported_members(name, |owner| Vec::from_iter(self.world.field(owner, name)));
        (!imported.is_empty()).then_some(Variable::Fields(imported))
    }

    /// The type of the variable that `name` means, if there is one.
    pub(super) fn variable(&mut self, name: Name<'a>) -> Option<Ty> {
        match self.find_variable(name.text, 0)? {
            Variable::Local(Local { kind: LocalKind::Doubtful, .. }) => Some(self.doubtful_variable(name)),
            Variable::Local(local) => Some(local.ty),
            Variable::Fields(fields) => {
                fields.iter().map(|field| self.read_field(field, name.range)).reduce(Ty::either)
            }
        }
    }

    fn doubtful_variable(&mut self, name: Name<'a>) -> Ty {
        let meanings = self.scope.variables.meanings(name.text);
        let doubtful = meanings.iter().rev().take_while(|(_, local)| local.kind == LocalKind::Doubtful);
        let (count, ty) = (doubtful.clone().count(), doubtful.map(|(_, local)| local.ty.clone()).reduce(Ty::either));
        let is_field_between =
            self.enclosing().any(|(class, _)| self.world.field(&Ty::plain(class), name.text).is_some());
        if is_field_between
            || self.find_variable(name.text, count).is_some()
            || self.find_type(name).is_some()
            || self.is_package_root(name.text)
        {
            self.ambiguous(name, "give the variable a name of its own");
        }
        ty.unwrap_or_default()
    }

    /// The class or the type variable that `name` means.
    pub(super) fn find_type(&mut self, name: Name<'a>) -> Option<Ty> {
        let local = self.scope.types.meanings(name.text).last().cloned();
        let mut next = self.scope.position.class;
        while let Some(class) = next {
            let place = &self.places[&class];
            if local.as_ref().is_some_and(|(declared_at, _)| *declared_at > place.outside.depth) {
                break;
            }
            let declaration = place.declaration;
            next = place.outside.class;
            if let Some(&nested) = self.world.class(class).nested.get(name.text) {
                if declaration.kind == ClassKind::Snippet {
                    self.check_bare_class(class, nested, name);
                }
                return Some(Ty::plain(nested));
            }
            if let Some(index) = declaration.generics.iter().position(|var| var.name.text == name.text) {
                return Some(Ty::Var(VarId(class, index)));
            }
            if let Some(inherited) = self.member_type(class, name.text) {
                return Some(Ty::plain(inherited));
            }
        }
        if let Some((_, ty)) = local {
            return Some(ty);
        }
        let imported = self.imported_types(name.text);
        if imported.len() > 1 {
            self.ambiguous(name, "import the one that is meant by its full name");
        }
        imported.first().copied().map(Ty::plain)
    }

    /// A class among bare statements may become a local class, which is in scope only from its declaration on.
    fn check_bare_class(&mut self, snippet: ClassId, class: ClassId, name: Name<'a>) {
        let has_statements = matches!(self.places[&snippet].declaration.members.last(), Some(Member::Statements(_)));
        let is_early = name.range.start < self.places[&class].declaration.name.range.start;
        if has_statements && (is_early || self.scope.in_bare_method) && !self.imported_types(name.text).is_empty() {
            self.ambiguous(name, "give the class a name of its own");
        }
    }

    /// The methods that a call without a receiver may mean: those of the innermost class that has any of that name.
    pub(super) fn find_methods(&self, name: &str, arity: usize) -> Vec<Found> {
        for (class, _) in self.enclosing() {
            let this = self.world.own_type(class);
            let methods = self.world.methods(&this, name, Some(arity));
            if !methods.is_empty() || !self.world.methods(&this, name, None).is_empty() {
                return methods;
            }
        }
        self.imported_members(name, |owner| self.world.methods(owner, name, Some(arity)))
    }
}

//! Resolves the types and the annotations that a program writes down.

use std::sync::Arc;

use super::Resolver;
use super::facts::span;
use crate::syntax::ast::{Annotation, BaseType, Modifiers, Name, TypeRef};
use crate::types::{ClassId, Expected, Ty};

impl<'a> Resolver<'a, '_> {
    pub(super) fn written_type(&mut self, written: &'a TypeRef<'a>) -> Ty {
        self.annotations(&written.annotations);
        let base = match &written.base {
            BaseType::Void => Ty::Void,
            BaseType::Primitive(primitive) => Ty::Primitive(*primitive),
            BaseType::Extends(None) => Ty::Extends(Arc::new(self.world.object())),
            BaseType::Extends(Some(bound)) => Ty::Extends(Arc::new(self.written_type(bound))),
            BaseType::Super(bound) => Ty::Super(Arc::new(self.written_type(bound))),
            BaseType::Named { path, .. } => {
                let named = self.type_named(path);
                self.with_arguments(named, written)
            }
        };
        base.array(written.dimensions)
    }

    pub(super) fn written_types(&mut self, written: &'a [TypeRef<'a>]) -> Vec<Ty> {
        written.iter().map(|written| self.written_type(written)).collect()
    }

    /// `named` with the type arguments that are written after it. Those of a diamond are unknown.
    pub(super) fn with_arguments(&mut self, named: Ty, written: &'a TypeRef<'a>) -> Ty {
        self.reach.hold(&named);
        let BaseType::Named { arguments, outer_arguments, .. } = &written.base else { return named };
        self.written_types(outer_arguments);
        match (named.class(), arguments.as_ref().map(|arguments| self.written_types(arguments))) {
            (Some(class), Some(mut arguments)) => {
                arguments.resize(self.world.class(class).generics, Ty::Unknown);
                Ty::Class(class, arguments.into()).bounded()
            }
            _ => named,
        }
    }

    /// The class or the type variable that a dotted name means. Each class on the way is a fact.
    pub(super) fn type_named(&mut self, path: &'a [Name<'a>]) -> Ty {
        if self.must_stop() {
            return Ty::Unknown;
        }
        let (mut class, used) = match (self.find_type(path[0]), path) {
            (Some(var @ Ty::Var(_)), [_]) => return var,
            (Some(Ty::Class(class, _)), _) => (class, 1),
            _ => {
                let Some(qualified) = self.qualified(path) else {
                    self.unknown_type(path);
                    return Ty::Unknown;
                };
                qualified
            }
        };
        self.name_type(class, span(&path[..used]));
        for &name in &path[used..] {
            let Some(nested) = self.nested_type(class, name) else {
                self.unknown_type(path);
                return Ty::Unknown;
            };
            class = nested;
        }
        Ty::plain(class)
    }

    pub(super) fn nested_type(&mut self, outer: ClassId, name: Name<'a>) -> Option<ClassId> {
        self.member_type(outer, name.text).inspect(|&nested| self.name_type(nested, name.range))
    }

    pub(super) fn modifiers(&mut self, modifiers: &'a Modifiers<'a>) {
        for keyword in modifiers.keywords.iter().filter(|keyword| matches!(keyword.text, "native" | "synchronized")) {
            self.construct(keyword.text, keyword.range);
        }
        self.annotations(&modifiers.annotations);
    }

    pub(super) fn annotations(&mut self, annotations: &'a [Annotation<'a>]) {
        if self.is_declaring {
            return;
        }
        for annotation in annotations {
            self.construct("annotation", span(&annotation.path));
            self.type_named(&annotation.path);
            for value in &annotation.values {
                self.expression(value, &Expected::Nothing);
            }
        }
    }
}

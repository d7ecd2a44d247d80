//! Java's types, as far as they decide which member a name means.
//!
//! One rule keeps this safe without being a compiler: a [`Ty`] is what javac would find, or it is [`Ty::Unknown`]. It is
//! never a guess. What is selected from an unknown type is held against every type that the program can get hold of.

mod class;
mod inference;
pub(crate) mod jdk;
mod lookup;
mod overloads;
mod world;

use std::sync::Arc;

pub(crate) use self::class::{Access, Class, Constant, Member, Origin};
pub(crate) use self::inference::{Expected, Inference};
pub(crate) use self::lookup::{Found, Shape};
pub(crate) use self::overloads::{Argument, Choice};
pub(crate) use self::world::World;
pub(crate) use crate::syntax::ast::Primitive;

/// A larger type loses its arguments: inference can double a type's size with each statement.
const MAX_TYPE_SIZE: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct ClassId(usize);

/// A type variable of a class or of one of its methods: an index into [`Class::bounds`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct VarId(pub ClassId, pub usize);

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Ty {
    #[default]
    Unknown,
    Void,
    Null,
    Primitive(Primitive),
    /// Without arguments if the class is raw or not generic.
    Class(ClassId, Arc<[Ty]>),
    Array(Arc<Ty>),
    Var(VarId),
    /// `? extends`, and `?`.
    Extends(Arc<Ty>),
    Super(Arc<Ty>),
}

impl Ty {
    /// More type parameters than this are refused, so a class type always fits the size once it is blurred.
    pub const MAX_ARGUMENTS: usize = 32;
    pub const BOOLEAN: Self = Self::Primitive(Primitive::Boolean);
    pub const INT: Self = Self::Primitive(Primitive::Int);

    pub fn plain(class: ClassId) -> Self {
        Self::Class(class, Arc::default())
    }

    pub fn array(self, dimensions: usize) -> Self {
        if dimensions > MAX_TYPE_SIZE {
            return Self::Unknown;
        }
        (0..dimensions).fold(self, |element, _| Self::Array(Arc::new(element))).bounded()
    }

    pub fn class(&self) -> Option<ClassId> {
        if let Self::Class(class, _) = self { Some(*class) } else { None }
    }

    /// The types directly inside this one.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Class(_, arguments) => arguments,
            Self::Array(inner) | Self::Extends(inner) | Self::Super(inner) => std::slice::from_ref(inner),
            Self::Unknown | Self::Void | Self::Null | Self::Primitive(_) | Self::Var(_) => &[],
        }
    }

    /// Visits this type and every type inside it.
    pub fn walk(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        self.parts().iter().for_each(|part| part.walk(visit));
    }

    /// Whether it has arguments, or may have.
    pub fn is_generic(&self) -> bool {
        match self {
            Self::Array(element) => element.is_generic(),
            Self::Var(_) | Self::Unknown => true,
            _ => !self.parts().is_empty(),
        }
    }

    /// The same class with nothing known of its arguments.
    pub fn blurred(&self) -> Self {
        match self {
            Self::Class(class, arguments) => Self::Class(*class, arguments.iter().map(|_| Self::Unknown).collect()),
            _ if self.is_generic() => Self::Unknown,
            _ => self.clone(),
        }
    }

    pub fn bounded(self) -> Self {
        let mut size = 0;
        self.walk(&mut |_| size += 1);
        match self {
            _ if size <= MAX_TYPE_SIZE => self,
            Self::Class(_, ref arguments) if arguments.len() < MAX_TYPE_SIZE => self.blurred(),
            _ => Self::Unknown,
        }
    }

    /// What is known of a value that has one of two types.
    pub fn either(self, other: Self) -> Self {
        match (self, other) {
            (first, second) if first == second => first,
            (Self::Null, known) | (known, Self::Null) if !matches!(known, Self::Primitive(_)) => known,
            (Self::Class(a, first), Self::Class(b, second)) if a == b && first.len() == second.len() => {
                let common = first.iter().zip(&*second).map(|(x, y)| if x == y { x.clone() } else { Self::Unknown });
                Self::Class(a, common.collect())
            }
            _ => Self::Unknown,
        }
    }
}

/// Values of type variables.
#[derive(Clone, Debug, Default)]
pub(crate) struct Env(Vec<(VarId, Ty)>);

impl Env {
    pub fn of_class(class: ClassId, arguments: impl IntoIterator<Item = Ty>) -> Self {
        Self(arguments.into_iter().enumerate().map(|(index, argument)| (VarId(class, index), argument)).collect())
    }

    fn get(&self, var: VarId) -> Option<&Ty> {
        self.0.iter().rev().find(|(known, _)| *known == var).map(|(_, value)| value)
    }

    /// A declared type as seen from outside. A variable without a value is unknown.
    pub fn apply(&self, declared: &Ty) -> Ty {
        self.substitute(declared).bounded()
    }

    fn substitute(&self, declared: &Ty) -> Ty {
        match declared {
            Ty::Var(var) => self.get(*var).cloned().unwrap_or_default(),
            Ty::Class(class, arguments) if !arguments.is_empty() => {
                Ty::Class(*class, arguments.iter().map(|argument| self.substitute(argument)).collect())
            }
            Ty::Array(element) => Ty::Array(Arc::new(self.substitute(element))),
            Ty::Extends(bound) => Ty::Extends(Arc::new(self.substitute(bound))),
            Ty::Super(bound) => Ty::Super(Arc::new(self.substitute(bound))),
            _ => declared.clone(),
        }
    }
}

//! A class and its members, in one form whether it comes from the JDK, from the host's API or from the program.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use hashbrown::HashMap;

use super::{ClassId, Found, Ty, VarId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Origin {
    #[default]
    Jdk,
    Host,
    Program,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Access {
    #[default]
    Public,
    Protected,
    Package,
    Private,
}

#[derive(Debug, Default)]
pub(crate) struct Class {
    /// As a policy spells it, such as `java.util.Map.Entry`. For a class of the program, its simple name.
    pub name: String,
    pub package: Arc<str>,
    pub origin: Origin,
    pub access: Access,
    pub is_interface: bool,
    pub is_static: bool,
    /// An inner class of a generic class. It is raw when that one is, and types do not keep track of that.
    pub may_be_raw: bool,
    /// A supertype that only the JDK can name. Its public members count as those of its subclasses.
    pub is_hidden: bool,
    /// The index has its name and nothing else.
    pub is_opaque: bool,
    /// How many type parameters it has. They come first in `bounds`.
    pub generics: usize,
    /// The bounds of its own type variables and of those of its methods. `Object` is left out.
    pub bounds: Vec<Vec<Ty>>,
    /// The superclass comes first.
    pub supertypes: Vec<Ty>,
    /// Constructors are under `new`.
    pub methods: HashMap<Arc<str>, Vec<Arc<Member>>>,
    pub fields: HashMap<Arc<str>, Arc<Member>>,
    pub nested: HashMap<String, ClassId>,
    /// The names of a record's components.
    pub components: Vec<Arc<str>>,
    pub ancestors: OnceLock<Vec<Ty>>,
    pub function: OnceLock<Option<Found>>,
}

impl Class {
    pub fn simple_name(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }

    pub fn add(&mut self, member: Arc<Member>) {
        let name = member.name.clone();
        if member.is_field {
            self.fields.insert(name, member);
        } else {
            self.methods.entry(name).or_default().push(member);
        }
    }

    pub fn methods_named(&self, name: &str) -> &[Arc<Member>] {
        self.methods.get(name).map_or(&[], Vec::as_slice)
    }
}

/// The value of a constant expression, for the few kinds that a rule looks at.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Constant {
    Boolean(bool),
    Integer(i32),
    Text(Arc<str>),
}

impl Constant {
    /// Whether a variable that starts with this value is taken to keep it. A text is, since it only serves a warning.
    pub fn lasts(&self, is_final: bool) -> bool {
        is_final || matches!(self, Self::Text(_))
    }
}

/// A field, a method or a constructor.
#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub owner: ClassId,
    pub name: Arc<str>,
    pub access: Access,
    pub is_field: bool,
    pub is_static: bool,
    pub is_abstract: bool,
    pub is_varargs: bool,
    /// Its type variables, as indices into the owner's `bounds`.
    pub generics: Range<usize>,
    pub parameters: Vec<Ty>,
    /// For a field, its type.
    pub result: Ty,
    pub constant: Option<Constant>,
}

impl Member {
    /// A public instance method without parameters.
    pub fn new(owner: ClassId, name: &str, result: Ty) -> Self {
        Self {
            owner,
            name: name.into(),
            access: Access::Public,
            is_field: false,
            is_static: false,
            is_abstract: false,
            is_varargs: false,
            generics: 0..0,
            parameters: Vec::new(),
            result,
            constant: None,
        }
    }

    pub fn is_constructor(&self) -> bool {
        &*self.name == "new"
    }

    pub fn mentions_generics(&self) -> bool {
        self.result.is_generic() || self.parameters.iter().any(Ty::is_generic)
    }

    pub fn takes(&self, arguments: usize) -> bool {
        arguments == self.parameters.len() || self.is_varargs && arguments + 1 >= self.parameters.len()
    }

    pub fn vars(&self) -> impl Iterator<Item = VarId> {
        self.generics.clone().map(|index| VarId(self.owner, index))
    }

    /// Tells members apart for as long as their classes live.
    pub fn identity(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }
}

//! Classes, built in or written in Python, and finding a name along their method resolution order.

use std::cell::Cell;

use stelp_python_compiler::CodeKind;

use super::{Heap, Object, slot, wrong_kind};
use crate::buffer::{Buf, block_size};
use crate::fault::Res;
use crate::name::{Name, name};
use crate::native::Kind;
use crate::types::{Class, Ty};
use crate::value::{Dict, Str, Tuple, Value};

/// Which of the special methods that fast paths assume are replaced by a class written in Python.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traits(u16);

impl Traits {
    pub const EQ: Self = Traits(1);
    pub const HASH: Self = Traits(1 << 1);
    pub const ORDER: Self = Traits(1 << 2);
    pub const TRUTH: Self = Traits(1 << 3);
    pub const GET_ATTRIBUTE: Self = Traits(1 << 4);
    pub const SET_ATTRIBUTE: Self = Traits(1 << 5);
    pub const ITER: Self = Traits(1 << 6);
    pub const GET_ITEM: Self = Traits(1 << 7);
    pub const SET_ITEM: Self = Traits(1 << 8);
    pub const CONTAINS: Self = Traits(1 << 9);
    pub const LEN: Self = Traits(1 << 10);

    const SOURCES: &[(Traits, &[Name<'static>])] = &[
        (Self::EQ, &[name!("__eq__"), name!("__ne__")]),
        (Self::HASH, &[name!("__hash__")]),
        (Self::ORDER, &[name!("__lt__"), name!("__le__"), name!("__gt__"), name!("__ge__")]),
        (Self::TRUTH, &[name!("__bool__"), name!("__len__")]),
        (Self::GET_ATTRIBUTE, &[name!("__getattribute__")]),
        (Self::SET_ATTRIBUTE, &[name!("__setattr__")]),
        (Self::ITER, &[name!("__iter__")]),
        (Self::GET_ITEM, &[name!("__getitem__")]),
        (Self::SET_ITEM, &[name!("__setitem__")]),
        (Self::CONTAINS, &[name!("__contains__")]),
        (Self::LEN, &[name!("__len__")]),
    ];

    #[inline(always)]
    pub fn has(self, other: Traits) -> bool {
        self.0 & other.0 != 0
    }
}

/// A class written in Python.
pub struct ClassData {
    pub name: Str,
    pub qualified_name: Str,
    pub metaclass: Class,
    pub bases: Tuple,
    /// The method resolution order, after the class itself.
    pub ancestors: Buf<Class>,
    /// Changed only through [`Heap::set_class_attribute`].
    pub namespace: Dict,
    /// The built-in type that decides what its instances are made of.
    pub layout: Ty,
    /// Whether instances take attributes that no `__slots__` names.
    pub has_dict: bool,
    /// The most attributes that an instance has had, to size the next one.
    pub(crate) usual_attributes: Cell<u8>,
    /// Traits, and the class epoch in which they were found.
    pub(crate) traits: Cell<(Traits, u32)>,
    /// The `__init__` that is all there is to calling the class, if so, and the class epoch in which that was found.
    pub(crate) constructor: Cell<(Option<crate::value::Function>, u32)>,
}

impl Heap {
    pub(crate) fn new_class(&mut self, class: ClassData) -> Res<Class> {
        self.meter.reserve(block_size::<ClassData>(1))?;
        self.allocate(Object::Class(Box::new(class))).map(Class::at)
    }

    /// The data of a class that is not built in.
    #[inline(always)]
    pub fn class(&self, class: Class) -> Option<&ClassData> {
        match self.objects.get(class.address()?) {
            Some(Object::Class(data)) => Some(data),
            _ => wrong_kind(),
        }
    }

    pub(crate) fn class_mut(&mut self, class: Class) -> Option<&mut ClassData> {
        match self.objects.get_mut(class.address()?) {
            Some(Object::Class(data)) => Some(data),
            _ => wrong_kind(),
        }
    }

    /// Python's `type(value)`.
    #[inline]
    pub fn class_of(&self, value: Value) -> Class {
        let ty = match value {
            Value::Instance(instance) => return self.instance(instance).class(),
            Value::Class(class) => return self.class(class).map_or(Ty::Type.class(), |data| data.metaclass),
            Value::Unbound | Value::None => Ty::NoneType,
            Value::False | Value::True => Ty::Bool,
            Value::NotImplemented => Ty::NotImplementedType,
            Value::Ellipsis => Ty::EllipsisType,
            Value::Int(_) | Value::Big(_) => Ty::Int,
            Value::Float(_) => Ty::Float,
            Value::Complex(_) => Ty::Complex,
            Value::Str(_) => Ty::Str,
            Value::Bytes(_) => Ty::Bytes,
            Value::ByteArray(_) => Ty::ByteArray,
            Value::List(_) => Ty::List,
            Value::Tuple(_) => Ty::Tuple,
            Value::Dict(_) => Ty::Dict,
            Value::Set(_) => Ty::Set,
            Value::FrozenSet(_) => Ty::FrozenSet,
            Value::Range(_) => Ty::Range,
            Value::Slice(_) => Ty::Slice,
            Value::Module(_) => Ty::Module,
            Value::Function(_) => Ty::Function,
            Value::Cell(_) => Ty::Cell,
            Value::Native(native) => match native.member().kind {
                Kind::Method | Kind::ClassMethod => Ty::MethodDescriptor,
                Kind::Getter | Kind::Setter => Ty::AttributeDescriptor,
                Kind::Function | Kind::Constant(_) => Ty::BuiltinFunction,
            },
            Value::Method(method) if matches!(self.method(method)[0], Value::Native(_)) => Ty::BuiltinFunction,
            Value::Method(_) => Ty::Method,
            Value::Iter(iterator) => self.iterator(iterator).ty(),
            Value::Generator(generator) => match self.generator(generator).kind {
                CodeKind::Coroutine => Ty::Coroutine,
                CodeKind::AsyncGenerator => Ty::AsyncGenerator,
                CodeKind::Generator | CodeKind::Function => Ty::Generator,
            },
            Value::Ext(object) => slot!(&self.objects, object, Ext).ty(),
        };
        ty.class()
    }

    /// A class's `__name__`.
    pub fn class_name(&self, class: Class) -> &str {
        match class.builtin() {
            Some(ty) => ty.name(),
            None => self.class(class).map_or("", |data| self.str(data.name)),
        }
    }

    /// The name of a value's class as error messages give it.
    pub fn type_name(&self, value: Value) -> &str {
        self.name_in_errors(self.class_of(value))
    }

    pub(crate) fn name_in_errors(&self, class: Class) -> &str {
        match (
            class.builtin(),
            self.class(class).and_then(|data| self.get_name(data.namespace, name!("__type_name__"))),
        ) {
            (Some(ty), _) => ty.full_name(),
            // The library's classes that are native in CPython say so, since errors there give the module too.
            (_, Some(Value::Str(name))) => self.str(name),
            _ => self.class_name(class),
        }
    }

    /// The built-in type that decides what the instances of a class are made of.
    pub fn layout(&self, class: Class) -> Ty {
        class.builtin().or_else(|| self.class(class).map(|data| data.layout)).unwrap_or(Ty::Object)
    }

    /// The method resolution order.
    pub fn mro(&self, class: Class) -> impl Iterator<Item = Class> {
        let written = self.class(class).map_or(&[][..], |data| &data.ancestors);
        let builtin = std::iter::successors(class.builtin().and_then(Ty::base), |ty| ty.base()).map(Ty::class);
        // Programs choose how long it is. If this empties the tank, the next charge reports it.
        self.meter.burn((written.len() / 8) as u32);
        std::iter::once(class).chain(written.iter().copied()).chain(builtin)
    }

    /// By inheritance alone: no `__subclasscheck__` is asked.
    #[inline]
    pub fn is_subclass(&self, class: Class, base: impl Into<Class>) -> bool {
        let base = base.into();
        class == base || self.mro(class).any(|ancestor| ancestor == base)
    }

    #[inline]
    pub fn is_instance(&self, value: Value, class: impl Into<Class>) -> bool {
        self.is_subclass(self.class_of(value), class)
    }

    /// What a class itself defines under a name.
    #[inline]
    pub fn own_member(&self, class: Class, name: Name) -> Option<Value> {
        match class.builtin() {
            Some(ty) => ty.index().own(name),
            None => self.get_name(self.class(class)?.namespace, name),
        }
    }

    /// What a class defines or inherits under a name, not yet bound to anything.
    #[inline]
    pub fn lookup(&self, class: Class, name: Name) -> Option<Value> {
        match class.builtin() {
            Some(ty) => ty.index().inherited(name),
            None => self.mro(class).find_map(|ancestor| self.own_member(ancestor, name)),
        }
    }

    /// The special method of a value's class.
    #[inline]
    pub fn special(&self, value: Value, name: Name) -> Option<Value> {
        self.lookup(self.class_of(value), name)
    }

    #[inline(always)]
    pub fn traits(&self, class: Class) -> Traits {
        match self.class(class) {
            None => Traits::default(),
            Some(data) if data.traits.get().1 == self.class_epoch => data.traits.get().0,
            Some(data) => self.find_traits(class, data),
        }
    }

    #[cold]
    fn find_traits(&self, class: Class, data: &ClassData) -> Traits {
        let mut traits = Traits::default();
        for written in self.mro(class).filter_map(|ancestor| self.class(ancestor)) {
            for (source, names) in Traits::SOURCES {
                if names.iter().any(|&name| self.position_of_name(written.namespace, name).is_some()) {
                    traits.0 |= source.0;
                }
            }
        }
        data.traits.set((traits, self.class_epoch));
        traits
    }

    /// Assigns to a class's namespace, or removes from it if `value` is unbound.
    pub(crate) fn set_class_attribute(&mut self, namespace: Dict, name: Str, value: Value) -> Res<()> {
        let position = self.position_of_name(namespace, self.name(name));
        // Caches find plain data by its position, so counting in a class attribute does not disturb them.
        let is_data = |value| matches!(value, Value::Int(_) | Value::Float(_) | Value::Str(_) | Value::List(_));
        if !position.is_some_and(|position| is_data(self.dict(namespace).entry(position).value) && is_data(value)) {
            self.class_epoch += 1;
        }
        match (value, position) {
            (Value::Unbound, Some(position)) => drop(self.dict_mut(namespace).0.remove(position)),
            (Value::Unbound, None) => {}
            _ => self.set_str(namespace, name, value)?,
        }
        Ok(())
    }
}

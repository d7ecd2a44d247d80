//! A Python value: two machine words, `Copy`, and either complete in itself or a handle into the heap.
//!
//! Rust's `==` on values is Python's `is`. A handle stays valid until the next collection, which happens only between
//! instructions, so native code may hold handles freely while it runs and must hold none when it does not.

use crate::native::NativeId;
use crate::types::Class;

/// A float kept as its bits, so that every payload of [`Value`] is an integer and a value travels in two registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Float(u64);

impl Float {
    #[inline(always)]
    pub const fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(pub(crate) u64);

        impl From<$name> for Value {
            #[inline(always)]
            fn from(handle: $name) -> Self {
                Value::$name(handle)
            }
        }
    )*};
}

handles! {
    Str
    /// An int that does not fit in an `i64`; one that does is always [`Value::Int`].
    Big
    Complex
    /// The storage of a `bytes` or a `bytearray`.
    Bytes
    List
    Tuple
    Dict
    /// The storage of a `set` or a `frozenset`.
    Set
    Range
    /// One of the iterators that the interpreter knows.
    Iter
    /// A function written in Python.
    Function
    /// A generator, a coroutine or an async generator.
    Generator
    Cell
    /// An instance of `object`, of an exception class, or of any class written in Python.
    Instance
    /// Any other native object; see [`Payload`](crate::heap::Payload).
    Ext
    /// An index into the run's modules, which are not collected.
    Module
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// No value: an unassigned variable, an omitted argument. A program never gets hold of it.
    Unbound,
    None,
    False,
    True,
    NotImplemented,
    Ellipsis,
    Int(i64),
    Float(Float),
    Native(NativeId),
    Module(Module),
    Class(Class),
    Str(Str),
    Big(Big),
    Complex(Complex),
    Bytes(Bytes),
    ByteArray(Bytes),
    List(List),
    Tuple(Tuple),
    Dict(Dict),
    Set(Set),
    FrozenSet(Set),
    Range(Range),
    /// Start, stop and step.
    Slice(Tuple),
    /// A function and its receiver.
    Method(Tuple),
    Iter(Iter),
    Function(Function),
    Generator(Generator),
    Cell(Cell),
    Instance(Instance),
    Ext(Ext),
}

const _: () = assert!(size_of::<Value>() == 16);

impl Value {
    #[inline(always)]
    pub const fn float(number: f64) -> Self {
        Value::Float(Float(number.to_bits()))
    }

    #[inline(always)]
    pub const fn bool(truth: bool) -> Self {
        if truth { Value::True } else { Value::False }
    }

    /// A length or an index, all of which fit.
    #[inline(always)]
    pub const fn size(size: usize) -> Self {
        Value::Int(size as i64)
    }

    #[inline(always)]
    pub fn is_none(self) -> bool {
        matches!(self, Value::None)
    }

    #[inline(always)]
    pub fn bound(self) -> Option<Value> {
        if matches!(self, Value::Unbound) { None } else { Some(self) }
    }

    /// The number in a small `int` or a `bool`.
    #[inline(always)]
    pub fn small_int(self) -> Option<i64> {
        match self {
            Value::Int(number) => Some(number),
            Value::True => Some(1),
            Value::False => Some(0),
            _ => None,
        }
    }

    /// Where in the heap this value lives, if it does.
    #[inline(always)]
    pub(crate) fn address(self) -> Option<usize> {
        match self {
            Value::Unbound
            | Value::None
            | Value::False
            | Value::True
            | Value::NotImplemented
            | Value::Ellipsis
            | Value::Int(_)
            | Value::Float(_)
            | Value::Native(_)
            | Value::Module(_) => None,
            Value::Class(class) => class.address(),
            Value::Str(Str(at))
            | Value::Big(Big(at))
            | Value::Complex(Complex(at))
            | Value::Bytes(Bytes(at))
            | Value::ByteArray(Bytes(at))
            | Value::List(List(at))
            | Value::Tuple(Tuple(at))
            | Value::Dict(Dict(at))
            | Value::Set(Set(at))
            | Value::FrozenSet(Set(at))
            | Value::Range(Range(at))
            | Value::Slice(Tuple(at))
            | Value::Method(Tuple(at))
            | Value::Iter(Iter(at))
            | Value::Function(Function(at))
            | Value::Generator(Generator(at))
            | Value::Cell(Cell(at))
            | Value::Instance(Instance(at))
            | Value::Ext(Ext(at)) => Some(at as usize),
        }
    }

    /// What `id()` gives: the same for identical values, and never a real address.
    pub fn id(self) -> i64 {
        let (kind, bits) = match self {
            Value::Int(number) => (1, number as u64),
            Value::Float(Float(bits)) => (2, bits ^ (bits >> 32)),
            Value::Native(native) => (3, native.bits()),
            Value::Module(Module(index)) => (4, index),
            Value::Class(class) if class.address().is_none() => (5, class.bits()),
            Value::None => (6, 0),
            Value::False => (6, 1),
            Value::True => (6, 2),
            Value::NotImplemented => (6, 3),
            Value::Ellipsis => (6, 4),
            _ => (0, 0x7f0_0000_0000 + self.address().unwrap_or(0) as u64),
        };
        ((bits << 4 | kind) & i64::MAX as u64) as i64
    }
}

impl From<Class> for Value {
    fn from(class: Class) -> Self {
        Value::Class(class)
    }
}

impl From<crate::types::Ty> for Value {
    fn from(ty: crate::types::Ty) -> Self {
        Value::Class(ty.class())
    }
}

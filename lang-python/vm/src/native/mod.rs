//! How a Rust function becomes a Python one. A type or a module is a static table of [`Member`]s:
//!
//! ```text
//! pub const MEMBERS: &[Member] = &[
//!     method!("split(self, /, sep=, maxsplit=)", split),
//!     method!("__len__(self, /)", |vm: &mut Vm, this: Str| Ok(vm.heap.str_len(this))),
//!     function!("__new__(cls, value=, /)", new),
//!     function!("print(*values, sep=, **others)", print),
//!     function!(raw "forward", forward),
//!     getter!("real", real),
//!     Member::constant("__hash__", Value::None),
//! ];
//! fn split(vm: &mut Vm, this: Str, sep: Nullable<Str>, maxsplit: Option<i64>) -> Res<List> { .. }
//! fn print(vm: &mut Vm, values: Tuple, sep: Option<Value>, others: Option<Dict>) -> Res<()> { .. }
//! fn forward(vm: &mut Vm, args: Args) -> Res<Value> { .. }
//! ```
//!
//! The signature is Python's, with a bare `=` after a parameter that may be left out. Each parameter is converted by
//! its Rust type's [`Argument`], and the result by its [`Outcome`]. A method's receiver has been checked to be an
//! instance of its type, and the `cls` of a `__new__` to be a subclass. A type's operators are its special methods.

mod argument;
mod operators;
mod signature;

pub use argument::{Argument, Nullable, Outcome, Place};
pub(crate) use operators::{comparisons, operators};
pub use signature::Signature;

use crate::fault::Res;
use crate::modules::NATIVE_MODULES;
use crate::types::Ty;
use crate::value::{Tuple, Value};
use crate::vm::Vm;

/// All the members of a type or a module, in as many tables as it has files.
pub type Members = &'static [&'static [Member]];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A module's function, or a type's static method.
    Function,
    Method,
    ClassMethod,
    /// A type's computed attribute, given the instance; or a module's value, made on first use from no arguments.
    Getter,
    /// Takes the instance and an `Option<Value>`, which is empty for a deletion.
    Setter,
    Constant(Value),
}

pub struct Member {
    pub kind: Kind,
    pub signature: Signature,
    pub run: fn(&mut Vm, NativeId, Args) -> Res<Value>,
}

impl Member {
    pub const fn constant(name: &'static str, value: Value) -> Self {
        Member { kind: Kind::Constant(value), signature: Signature::open(name), run: |_, _, _| Ok(Value::None) }
    }

    /// A module's name for a built-in type.
    pub const fn class(name: &'static str, ty: Ty) -> Self {
        Member::constant(name, Value::Class(ty.class()))
    }

    pub fn name(&self) -> &'static str {
        self.signature.name
    }
}

/// Where a member is: which type or module, which of its tables, which row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NativeId(u64);

impl NativeId {
    pub(crate) fn bits(self) -> u64 {
        self.0
    }

    /// Every member of a type, or of a native module if `owner` is past the types.
    pub(crate) fn all_of(owner: usize) -> impl Iterator<Item = NativeId> {
        tables_of(owner).iter().enumerate().flat_map(move |(table, members)| {
            (0..members.len()).map(move |row| NativeId((owner as u64) << 32 | (table as u64) << 16 | row as u64))
        })
    }

    #[inline(always)]
    pub fn member(self) -> &'static Member {
        &tables_of((self.0 >> 32) as usize)[usize::from((self.0 >> 16) as u16)][usize::from(self.0 as u16)]
    }

    /// The type that it is a member of, unless it belongs to a module.
    #[inline(always)]
    pub fn owner(self) -> Option<Ty> {
        Ty::ALL.get((self.0 >> 32) as usize).copied()
    }

    pub fn module(self) -> Option<&'static str> {
        Some(NATIVE_MODULES[((self.0 >> 32) as usize).checked_sub(Ty::ALL.len())?].name)
    }

    /// The member as a namespace holds it.
    pub(crate) fn value(self) -> Value {
        if let Kind::Constant(value) = self.member().kind { value } else { Value::Native(self) }
    }
}

#[inline(always)]
fn tables_of(owner: usize) -> Members {
    match owner.checked_sub(Ty::ALL.len()) {
        None => crate::types::TYPES[owner].members,
        Some(module) => NATIVE_MODULES[module].members,
    }
}

/// The arguments of a call, of which the last are named by the strings in `names`.
#[derive(Clone, Copy, Debug)]
pub struct Args<'a> {
    pub values: &'a [Value],
    pub names: Option<Tuple>,
}

impl<'a> Args<'a> {
    #[inline(always)]
    pub fn new(values: &'a [Value]) -> Self {
        Args { values, names: None }
    }

    pub fn positional(self, heap: &crate::heap::Heap) -> &'a [Value] {
        &self.values[..self.values.len() - self.names.map_or(0, |names| heap.tuple(names).len())]
    }

    /// The first positional argument and all the others.
    pub fn split_first(self, heap: &crate::heap::Heap) -> Option<(Value, Args<'a>)> {
        Some((*self.positional(heap).first()?, Args { values: &self.values[1..], names: self.names }))
    }
}

/// A Rust function whose parameters are all [`Argument`]s. `Parameters` only tells the implementations apart.
pub trait Handler<Parameters> {
    fn handle(self, vm: &mut Vm, native: NativeId, values: &[Value]) -> Res<Value>;
}

macro_rules! handlers {
    ($(($($parameter:ident $index:tt),*))*) => {$(
        impl<Function, Return, $($parameter),*> Handler<($($parameter,)*)> for Function
        where
            Function: FnOnce(&mut Vm, $($parameter),*) -> Res<Return>,
            Return: Outcome,
            $($parameter: Argument,)*
        {
            #[inline(always)]
            fn handle(self, vm: &mut Vm, _native: NativeId, _values: &[Value]) -> Res<Value> {
                let _arguments = ($(argument::<$parameter>(vm, _native, _values, $index)?,)*);
                self(vm, $(_arguments.$index),*)?.into_value(&mut vm.heap)
            }
        }
    )*};
}

handlers! {
    ()
    (A 0)
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7)
}

#[inline]
fn argument<T: Argument>(vm: &mut Vm, native: NativeId, values: &[Value], index: usize) -> Res<T> {
    T::convert(vm, values.get(index).copied().unwrap_or(Value::Unbound), Place { native, index })
}

macro_rules! member {
    ($kind:ident, raw $name:expr, $handler:expr $(,)?) => {
        $crate::native::Member {
            kind: $crate::native::Kind::$kind,
            signature: $crate::native::Signature::open($name),
            run: |vm, _, args| $handler(vm, args),
        }
    };
    ($kind:ident, $signature:expr, $handler:expr $(,)?) => {
        $crate::native::Member {
            kind: $crate::native::Kind::$kind,
            signature: $crate::native::Signature::parse($signature),
            run: |vm, native, args| $crate::native::Handler::handle($handler, vm, native, args.values),
        }
    };
}

macro_rules! function {
    ($($member:tt)+) => { $crate::native::member!(Function, $($member)+) };
}

macro_rules! method {
    ($($member:tt)+) => { $crate::native::member!(Method, $($member)+) };
}

macro_rules! class_method {
    ($($member:tt)+) => { $crate::native::member!(ClassMethod, $($member)+) };
}

macro_rules! getter {
    ($name:literal, $handler:expr $(,)?) => {
        $crate::native::member!(Getter, concat!($name, "(self=, /)"), $handler)
    };
}

macro_rules! setter {
    ($name:literal, $handler:expr $(,)?) => {
        $crate::native::member!(Setter, concat!($name, "(self, value=, /)"), $handler)
    };
}

pub(crate) use {class_method, function, getter, member, method, setter};

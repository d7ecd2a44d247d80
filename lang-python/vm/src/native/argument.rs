//! Converting a native function's arguments to its parameters' Rust types, and its result back.
//!
//! | Parameter | Takes |
//! |---|---|
//! | `Value` | anything |
//! | `i64`, `f64`, `bool` | whatever has `__index__`, `__float__` or a truth value |
//! | `Str`, `List`, `Tuple`, `Dict`, `Handle<T>` | that type or a subclass; an empty `*args` is the empty tuple |
//! | `Bytes`, `Set` | anything bytes-like; `set` or `frozenset` |
//! | `Option<T>`, `Nullable<T>` | a `T` or nothing; for the second, `None` counts as nothing |

use super::NativeId;
use crate::prelude::*;
use crate::value::{Complex, Ext, Function, Generator, Iter, Module, Range};

/// Which argument of which function, for error messages.
#[derive(Clone, Copy)]
pub struct Place {
    pub native: NativeId,
    pub index: usize,
}

impl Place {
    /// The error for an argument that is not `expected`.
    #[cold]
    pub fn mismatch(self, heap: &Heap, expected: &str, value: Value) -> Fault {
        let (signature, implicit) = (&self.native.member().signature, self.native.implicit());
        let which = if !signature.is_positional_only(self.index) {
            format!(" '{}'", signature.names().nth(self.index).unwrap_or_default())
        } else if signature.names().count() == implicit + 1 {
            String::new()
        } else {
            format!(" {}", self.index + 1 - implicit)
        };
        let actual = if value.is_none() { "None" } else { heap.type_name(value) };
        error!(TypeError, "{}() argument{which} must be {expected}, not {actual}", self.native.title())
    }
}

pub trait Argument: Sized {
    /// `value` is unbound if the argument was left out.
    fn convert(vm: &mut Vm, value: Value, place: Place) -> Res<Self>;
}

/// An argument that may be left out or be `None`.
#[derive(Clone, Copy, Debug)]
pub struct Nullable<T>(pub Option<T>);

impl<T: Argument> Argument for Option<T> {
    #[inline(always)]
    fn convert(vm: &mut Vm, value: Value, place: Place) -> Res<Self> {
        if matches!(value, Value::Unbound) { Ok(None) } else { T::convert(vm, value, place).map(Some) }
    }
}

impl<T: Argument> Argument for Nullable<T> {
    #[inline(always)]
    fn convert(vm: &mut Vm, value: Value, place: Place) -> Res<Self> {
        if value.is_none() { Ok(Nullable(None)) } else { Option::convert(vm, value, place).map(Nullable) }
    }
}

impl Argument for Value {
    #[inline(always)]
    fn convert(_: &mut Vm, value: Value, _: Place) -> Res<Self> {
        // Unbound must never get out, even if an optional parameter has been given this type.
        Ok(value.bound().unwrap_or(Value::None))
    }
}

impl Argument for i64 {
    #[inline(always)]
    fn convert(vm: &mut Vm, value: Value, _: Place) -> Res<Self> {
        vm.to_i64(value)
    }
}

impl Argument for f64 {
    #[inline(always)]
    fn convert(vm: &mut Vm, value: Value, _: Place) -> Res<Self> {
        vm.to_f64(value)
    }
}

impl Argument for bool {
    #[inline(always)]
    fn convert(vm: &mut Vm, value: Value, _: Place) -> Res<Self> {
        vm.truth(value)
    }
}

macro_rules! arguments {
    ($($ty:ty, $expected:literal: $($pattern:pat => $converted:expr),+;)*) => {$(
        impl Argument for $ty {
            #[inline]
            fn convert(vm: &mut Vm, value: Value, place: Place) -> Res<Self> {
                match vm.heap.payload(value) {
                    $($pattern => Ok($converted),)+
                    _ => Err(place.mismatch(&vm.heap, $expected, value)),
                }
            }
        }
    )*};
}

arguments! {
    Str, "str": Value::Str(it) => it;
    List, "list": Value::List(it) => it;
    Tuple, "tuple": Value::Tuple(it) => it, Value::Unbound => Heap::EMPTY_TUPLE;
    Dict, "dict": Value::Dict(it) => it;
    Set, "set": Value::Set(it) | Value::FrozenSet(it) => it;
    Range, "range": Value::Range(it) => it;
    Complex, "complex": Value::Complex(it) => it;
    Iter, "an iterator": Value::Iter(it) => it;
    Class, "a type": Value::Class(it) => it;
    Function, "a function": Value::Function(it) => it;
    Generator, "a generator": Value::Generator(it) => it;
    Instance, "an instance": Value::Instance(it) => it;
    Module, "a module": Value::Module(it) => it;
}

impl Argument for Bytes {
    #[inline]
    fn convert(vm: &mut Vm, value: Value, _: Place) -> Res<Self> {
        vm.bytes_like(value)
    }
}

impl<T: Payload> Argument for Handle<T> {
    #[inline]
    fn convert(vm: &mut Vm, value: Value, place: Place) -> Res<Self> {
        let expected = || std::any::type_name::<T>().rsplit("::").next().unwrap_or_default();
        vm.heap.downcast(value).ok_or_else(|| place.mismatch(&vm.heap, expected(), value))
    }
}

/// What a native function may return.
pub trait Outcome {
    fn into_value(self, heap: &mut Heap) -> Res<Value>;
}

macro_rules! outcomes {
    ($($($ty:ty),+: |$this:pat_param, $heap:pat_param| $value:expr;)*) => {$($(
        impl Outcome for $ty {
            #[inline(always)]
            fn into_value(self, $heap: &mut Heap) -> Res<Value> {
                let $this = self;
                Ok($value)
            }
        }
    )+)*};
}

outcomes! {
    Value: |it, _| it;
    Str, List, Tuple, Dict, Set, Bytes, Range, Complex, Iter, Class, Ty, Instance, Ext, Module: |it, _| it.into();
    (): |(), _| Value::None;
    bool: |it, _| Value::bool(it);
    i64: |it, _| Value::Int(it);
    usize: |it, _| Value::size(it);
    f64: |it, _| Value::float(it);
    &str: |it, heap| heap.new_str(it)?.into();
    String: |it, heap| heap.new_str(&it)?.into();
    Text: |it, heap| heap.new_text(it)?.into();
}

impl<T> Outcome for Handle<T> {
    fn into_value(self, _: &mut Heap) -> Res<Value> {
        Ok(self.into())
    }
}

impl<T: Outcome> Outcome for Option<T> {
    #[inline(always)]
    fn into_value(self, heap: &mut Heap) -> Res<Value> {
        self.map_or(Ok(Value::None), |inner| inner.into_value(heap))
    }
}

impl<A: Outcome, B: Outcome> Outcome for (A, B) {
    fn into_value(self, heap: &mut Heap) -> Res<Value> {
        let (first, second) = (self.0.into_value(heap)?, self.1.into_value(heap)?);
        heap.pair(first, second).map(Value::Tuple)
    }
}

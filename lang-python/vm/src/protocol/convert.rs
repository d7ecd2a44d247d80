//! A value as a truth, a length, an integer or a float.

use num_bigint::Sign;
use num_traits::ToPrimitive;

use crate::heap::Traits;
use crate::prelude::*;

impl Heap {
    /// The length of a built-in container.
    #[inline]
    pub fn plain_len(&self, value: Value) -> Option<usize> {
        Some(match value {
            Value::List(list) => self.list(list).len(),
            Value::Str(string) => self.str_len(string),
            Value::Tuple(tuple) => self.tuple(tuple).len(),
            Value::Dict(dict) => self.dict(dict).len(),
            Value::Set(set) | Value::FrozenSet(set) => self.set(set).len(),
            Value::Bytes(bytes) | Value::ByteArray(bytes) => self.bytes(bytes).len(),
            Value::Ext(_) => self.plain_deque(value)?.len(),
            _ => return None,
        })
    }

    /// The truth of a value, if it is certain without a method call.
    #[inline(always)]
    pub fn plain_truth(&self, value: Value) -> Option<bool> {
        match value {
            Value::True => Some(true),
            Value::False | Value::None => Some(false),
            Value::Int(number) => Some(number != 0),
            _ => self.truth_of_object(value),
        }
    }

    fn truth_of_object(&self, value: Value) -> Option<bool> {
        if matches!(value, Value::Instance(_) | Value::Class(_)) && self.traits(self.class_of(value)).has(Traits::TRUTH)
        {
            return None;
        }
        match self.payload(value) {
            Value::Int(number) => Some(number != 0),
            Value::Float(number) => Some(number.get() != 0.0),
            Value::Complex(number) => Some(self.complex(number) != (0.0, 0.0)),
            Value::Range(range) => Some(self.range(range).length() > 0),
            object @ Value::Ext(_) => self.plain_len(object).map(|length| length > 0),
            other => Some(self.plain_len(other) != Some(0)),
        }
    }

    /// An int of either size as a float.
    pub fn int_to_f64(&self, int: Value) -> Res<f64> {
        let number = match int {
            Value::Big(big) => self.big(big).to_f64(),
            _ => int.small_int().map(|number| number as f64),
        };
        number
            .filter(|number| number.is_finite())
            .ok_or_else(|| error!(OverflowError, "int too large to convert to float"))
    }
}

impl Vm {
    #[inline]
    pub fn truth(&mut self, value: Value) -> Res<bool> {
        match self.heap.plain_truth(value) {
            Some(truth) => Ok(truth),
            None => self.truth_by_methods(value),
        }
    }

    fn truth_by_methods(&mut self, value: Value) -> Res<bool> {
        match self.call_special(value, name!("__bool__"), &[])? {
            Some(result @ (Value::True | Value::False)) => Ok(result == Value::True),
            Some(other) => raise!(TypeError, "__bool__ should return bool, returned {}", self.heap.type_name(other)),
            None => Ok(self.len_by_method(value)? != Some(0)),
        }
    }

    #[inline]
    pub fn len(&mut self, value: Value) -> Res<usize> {
        if let Some(length) = self.heap.plain_len(self.heap.payload_unless(value, Traits::LEN)) {
            return Ok(length);
        }
        self.len_by_method(value)?
            .ok_or_else(|| error!(TypeError, "object of type '{}' has no len()", self.heap.type_name(value)))
    }

    fn len_by_method(&mut self, value: Value) -> Res<Option<usize>> {
        let Some(result) = self.call_special(value, name!("__len__"), &[])? else { return Ok(None) };
        let length = self.index(result)?;
        if self.to_clamped(length)? < 0 {
            raise!(ValueError, "__len__() should return >= 0");
        }
        let length = length.small_int().and_then(|length| usize::try_from(length).ok());
        length.map(Some).ok_or_else(|| error!(OverflowError, "cannot fit 'int' into an index-sized integer"))
    }

    /// `operator.index(value)`, which is a [`Value::Int`] or a [`Value::Big`]; nothing if it has no `__index__`.
    pub fn try_index(&mut self, value: Value) -> Res<Option<Value>> {
        let as_int = |heap: &Heap, value| match heap.payload(value) {
            big @ Value::Big(_) => Some(big),
            other => other.small_int().map(Value::Int),
        };
        if let Some(int) = as_int(&self.heap, value) {
            return Ok(Some(int));
        }
        let Some(result) = self.call_special(value, name!("__index__"), &[])? else { return Ok(None) };
        match as_int(&self.heap, result) {
            None => raise!(TypeError, "__index__ returned non-int (type {})", self.heap.type_name(result)),
            int => Ok(int),
        }
    }

    pub fn index(&mut self, value: Value) -> Res<Value> {
        self.try_index(value)?.ok_or_else(|| {
            error!(TypeError, "'{}' object cannot be interpreted as an integer", self.heap.type_name(value))
        })
    }

    #[inline]
    pub fn to_i64(&mut self, value: Value) -> Res<i64> {
        if let Value::Int(number) = value {
            return Ok(number);
        }
        let int = self.index(value)?.small_int();
        int.ok_or_else(|| error!(OverflowError, "Python int too large to convert to C ssize_t"))
    }

    /// Like [`Vm::to_i64`], but an int that does not fit becomes the nearest that does.
    pub fn to_clamped(&mut self, value: Value) -> Res<i64> {
        Ok(match self.index(value)? {
            Value::Big(big) if self.heap.big(big).sign() == Sign::Minus => i64::MIN,
            int => int.small_int().unwrap_or(i64::MAX),
        })
    }

    /// A real number as a float; nothing if it has neither `__float__` nor `__index__`.
    pub fn try_f64(&mut self, value: Value) -> Res<Option<f64>> {
        match (value, self.heap.payload(value)) {
            (_, Value::Float(number)) => return Ok(Some(number.get())),
            (Value::Int(_) | Value::Big(_) | Value::True | Value::False, _) => {
                return self.heap.int_to_f64(value).map(Some);
            }
            _ => {}
        }
        let Some(result) = self.call_special(value, name!("__float__"), &[])? else {
            return self.try_index(value)?.map(|int| self.heap.int_to_f64(int)).transpose();
        };
        let Value::Float(number) = self.heap.payload(result) else {
            let (class, actual) = (self.heap.type_name(value), self.heap.type_name(result));
            raise!(TypeError, "{class}.__float__ returned non-float (type {actual})");
        };
        Ok(Some(number.get()))
    }

    #[inline]
    pub fn to_f64(&mut self, value: Value) -> Res<f64> {
        match value {
            Value::Float(number) => Ok(number.get()),
            Value::Int(number) => Ok(number as f64),
            _ => self
                .try_f64(value)?
                .ok_or_else(|| error!(TypeError, "must be real number, not {}", self.heap.type_name(value))),
        }
    }
}

//! Subscripts and `in`, and the arithmetic of indices and slices that all sequences share.

use crate::heap::Traits;
use crate::prelude::*;

/// Where an index, which may count from the end, is in a sequence.
#[inline(always)]
pub fn position(index: i64, length: usize) -> Option<usize> {
    let position = if index < 0 { index.wrapping_add(length as i64) } else { index };
    ((position as u64) < length as u64).then_some(position as usize)
}

/// A slice's numbers, before the length is known. Finding them may run code that changes the length.
#[derive(Clone, Copy, Debug)]
pub struct SliceBounds {
    pub start: Option<i64>,
    pub stop: Option<i64>,
    /// Neither 0 nor `i64::MIN`.
    pub step: i64,
}

/// The positions that a slice selects.
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    /// With a negative step and nothing selected, this and `stop` may be -1.
    pub start: i64,
    pub stop: i64,
    pub step: i64,
    pub count: usize,
}

impl SliceBounds {
    #[inline]
    pub fn within(self, length: usize) -> Stride {
        let (length, step) = (length as i64, self.step);
        let (lowest, highest) = if step < 0 { (-1, length - 1) } else { (0, length) };
        let clamp = |index: i64| if index < 0 { (index + length).max(lowest) } else { index.min(highest) };
        let (first, last) = if step < 0 { (highest, lowest) } else { (lowest, highest) };
        let (start, stop) = (self.start.map_or(first, clamp), self.stop.map_or(last, clamp));
        let distance = if step < 0 { start - stop } else { stop - start };
        let count = if distance <= 0 || step.abs() == 1 { distance.max(0) } else { (distance - 1) / step.abs() + 1 };
        Stride { start, stop, step, count: count as usize }
    }
}

impl Stride {
    pub fn positions(self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator {
        (0..self.count).map(move |index| (self.start + index as i64 * self.step) as usize)
    }

    /// The positions as a range, if the step is 1.
    #[inline]
    pub fn contiguous(self) -> Option<std::ops::Range<usize>> {
        (self.step == 1).then(|| self.start as usize..self.start as usize + self.count)
    }

    /// A copy of the selected items.
    pub fn select<T: Copy>(self, meter: &Meter, items: &[T]) -> Res<Buf<T>> {
        match self.contiguous() {
            Some(range) => Buf::copy_of(meter, &items[range]),
            None => Buf::collect(meter, self.positions().map(|position| items[position])),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Subscript {
    Index(i64),
    Slice(SliceBounds),
}

impl Vm {
    /// The key of a sequence; nothing if it is neither an integer nor a slice.
    pub fn subscript(&mut self, key: Value) -> Res<Option<Subscript>> {
        if let Value::Slice(slice) = key {
            return self.slice_bounds(slice).map(|bounds| Some(Subscript::Slice(bounds)));
        }
        match self.try_index(key)? {
            Some(Value::Int(index)) => Ok(Some(Subscript::Index(index))),
            Some(_) => raise!(IndexError, "cannot fit '{}' into an index-sized integer", self.heap.type_name(key)),
            None => Ok(None),
        }
    }

    pub fn slice_bounds(&mut self, slice: Tuple) -> Res<SliceBounds> {
        let [start, stop, step] = self.heap.slice(slice);
        let step = self.slice_index(step)?.unwrap_or(1).max(-i64::MAX);
        if step == 0 {
            raise!(ValueError, "slice step cannot be zero");
        }
        Ok(SliceBounds { start: self.slice_index(start)?, stop: self.slice_index(stop)?, step })
    }

    /// One number of a slice, or a `start` or `end` argument; nothing for `None`.
    pub fn slice_index(&mut self, value: Value) -> Res<Option<i64>> {
        match value {
            Value::None | Value::Unbound => Ok(None),
            Value::Int(index) => Ok(Some(index)),
            _ => match self.try_index(value)? {
                Some(int) => self.to_clamped(int).map(Some),
                None => raise!(TypeError, "slice indices must be integers or None or have an __index__ method"),
            },
        }
    }

    /// `object[key]`
    pub fn get_item(&mut self, object: Value, key: Value) -> Res<Value> {
        if let Some(item) = key.small_int().and_then(|index| self.heap.plain_deque(object)?.get(index)) {
            return Ok(item);
        } else if let Some(item) = self.call_special(object, name!("__getitem__"), &[key])? {
            return Ok(item);
        }
        let Value::Class(class) = object else {
            raise!(TypeError, "'{}' object is not subscriptable", self.heap.type_name(object));
        };
        match self.recall_member(class, name!("__class_getitem__"))? {
            Some(hook) => {
                let hook = self.bind(hook, Value::Unbound, class)?;
                self.call(hook, &[key])
            }
            None if class == Ty::Type.class() => self.generic_alias(object, key),
            None => raise!(TypeError, "type '{}' is not subscriptable", self.heap.class_name(class)),
        }
    }

    /// What `list[int]` is: the `__class_getitem__` of the built-in containers.
    pub fn generic_alias(&mut self, class: Value, parameters: Value) -> Res<Value> {
        self.call_library("_generics", "GenericAlias", &[class, parameters])
    }

    /// `object[key] = value`
    pub fn set_item(&mut self, object: Value, key: Value, value: Value) -> Res<()> {
        if self.call_special(object, name!("__setitem__"), &[key, value])?.is_none() {
            raise!(TypeError, "'{}' object does not support item assignment", self.heap.type_name(object));
        }
        Ok(())
    }

    /// `del object[key]`
    pub fn delete_item(&mut self, object: Value, key: Value) -> Res<()> {
        if self.call_special(object, name!("__delitem__"), &[key])?.is_none() {
            let is_index = key.small_int().is_some() && self.heap.special(object, name!("__len__")).is_some();
            let does_not = if is_index { "doesn't" } else { "does not" };
            raise!(TypeError, "'{}' object {does_not} support item deletion", self.heap.type_name(object));
        }
        Ok(())
    }

    /// `item in container`
    pub fn contains(&mut self, container: Value, item: Value) -> Res<bool> {
        match self.heap.payload_unless(container, Traits::CONTAINS) {
            Value::Dict(dict) => return Ok(self.dict_get(dict, item)?.is_some()),
            sequence @ (Value::List(_) | Value::Tuple(_)) => return self.any(sequence, |vm, other| vm.eq(other, item)),
            _ => {}
        }
        if let Some(result) = self.call_special(container, name!("__contains__"), &[item])? {
            return self.truth(result);
        } else if !self.is_iterable(container) {
            raise!(TypeError, "argument of type '{}' is not iterable", self.heap.type_name(container));
        }
        self.any(container, |vm, other| vm.eq(other, item))
    }
}

//! `dict`. Its table is [`crate::heap::DictTable`], and its views are in [`super::dict_view`].

use super::dict_view::view;
use super::new_empty;
use super::sequence::iterate;
use crate::heap::{DictPart, Traits};
use crate::native::comparisons;
use crate::prelude::*;

pub const MEMBERS: &[Member] = &[
    function!(raw "__new__", |vm: &mut Vm, args| vm.heap.new_dict().and_then(|dict| new_empty(vm, args, dict))),
    method!("__init__(self, other=, /, **keywords)", update),
    method!("__repr__(self, /)", |vm: &mut Vm, this: Dict| vm.repr_once(this.into(), "{...}", |vm| repr(vm, this))),
    method!("__len__(self, /)", |vm: &mut Vm, this: Dict| Ok(vm.heap.dict(this).len())),
    method!("__iter__(self, /)", iterate),
    method!("__reversed__(self, /)", |vm: &mut Vm, this: Dict| vm.heap.iterate_dict(this, DictPart::Keys, true)),
    method!("__contains__(self, key, /)", |vm: &mut Vm, this: Dict, key: Value| Ok(vm.dict_get(this, key)?.is_some())),
    method!("__getitem__(self, key, /)", get_item),
    method!("__setitem__(self, key, value, /)", Vm::dict_set),
    method!("__delitem__(self, key, /)", |vm: &mut Vm, this: Dict, key: Value| {
        vm.dict_remove(this, key)?.map(drop).ok_or_else(|| vm.exception(Ty::KeyError, &[key]))
    }),
    method!("__or__(self, value, /)", union),
    method!("__ror__(self, value, /)", |vm: &mut Vm, this: Value, other: Value| union(vm, other, this)),
    method!("__ior__(self, value, /)", |vm: &mut Vm, this: Value, other: Value| {
        as_dict(&vm.heap, this).map_or(Ok(()), |dict| vm.update_dict(dict, other)).map(|()| this)
    }),
    method!("clear(self, /)", |vm: &mut Vm, this: Dict| {
        vm.heap.dict_mut(this).0.clear();
        Ok(())
    }),
    method!("copy(self, /)", |vm: &mut Vm, this: Dict| vm.heap.copy_dict(this)),
    class_method!("fromkeys(cls, iterable, value=, /)", from_keys),
    method!("get(self, key, default=, /)", |vm: &mut Vm, this: Dict, key: Value, default: Value| {
        Ok(vm.dict_get(this, key)?.unwrap_or(default))
    }),
    method!("items(self, /)", |vm: &mut Vm, this: Dict| view(vm, this, Ty::DictItems)),
    method!("keys(self, /)", |vm: &mut Vm, this: Dict| view(vm, this, Ty::DictKeys)),
    method!("values(self, /)", |vm: &mut Vm, this: Dict| view(vm, this, Ty::DictValues)),
    method!("pop(self, key, default=, /)", pop),
    method!("popitem(self, /)", pop_item),
    method!("setdefault(self, key, default=, /)", set_default),
    method!("update(self, other=, /, **keywords)", update),
];

pub const EQUALITY: &[Member] = comparisons!(compare: "eq" Eq, "ne" Ne);

pub(crate) fn as_dict(heap: &Heap, value: Value) -> Option<Dict> {
    if let Value::Dict(dict) = heap.payload(value) { Some(dict) } else { None }
}

impl Vm {
    /// Whether `test` holds for the hash, key and value of some entry. It may change the dict, and follows the rules
    /// of [`Vm::repeat`].
    pub fn any_entry(
        &mut self,
        dict: Dict,
        mut test: impl FnMut(&mut Vm, i64, Value, Value) -> Res<bool>,
    ) -> Res<bool> {
        let from = |heap: &Heap, position: usize| -> Res<_> {
            let found = heap.dict(dict).next_from(position);
            heap.meter.charge(found.map_or(0, |(at, _)| (at - position.max(heap.dict(dict).start())) / 16))?;
            Ok(found.map(|(at, entry)| (at, entry.hash, entry.key, entry.value)))
        };
        self.repeat(from(&self.heap, 0)?, |vm, next| {
            let Some((at, hash, key, value)) = next else { return Ok(Break(false)) };
            Ok(if test(vm, hash, key, value)? { Break(true) } else { Continue(from(&vm.heap, at + 1)?) })
        })
    }

    /// `dict.update(source)`, from a mapping or from pairs.
    pub fn update_dict(&mut self, dict: Dict, source: Value) -> Res<()> {
        self.once(|vm| {
            if let Value::Dict(source) = vm.heap.payload_unless(source, Traits::ITER) {
                return merge(vm, dict, source);
            }
            let is_pairs = matches!(source, Value::List(_) | Value::Tuple(_) | Value::Iter(_) | Value::Generator(_));
            if !is_pairs && let Some(keys) = vm.optional_attribute(source, "keys")? {
                let keys = vm.call(keys, &[])?;
                let keys = vm.collect(keys)?;
                return vm.for_each(keys.into(), |vm, key| {
                    let value = vm.get_item(source, key)?;
                    vm.dict_set(dict, key, value)
                });
            }
            match vm.as_generator(source)? {
                pairs @ Value::Generator(_) => {
                    vm.call_library("_loops", "store_pairs", &[dict.into(), pairs]).map(drop)
                }
                pairs => {
                    vm.fold(pairs, 0, |vm, index, pair| store_pair(vm, dict, index, pair).map(|()| index + 1)).map(drop)
                }
            }
        })
    }
}

fn merge(vm: &mut Vm, dict: Dict, source: Dict) -> Res<()> {
    let copied = vm.once(|vm| {
        let is_empty = vm.heap.dict(dict).is_empty();
        if is_empty {
            let copy = vm.heap.dict(source).copy(vm.meter())?;
            vm.heap.dict_mut(dict).0.replace(copy);
        }
        Ok(is_empty)
    })?;
    if !copied && dict != source {
        vm.any_entry(source, |vm, hash, key, value| {
            let position = vm.dict_find(dict, hash, key)?;
            vm.heap.store_entry(dict, position, hash, key, value).map(|()| false)
        })?;
    }
    Ok(())
}

/// Stores the item of `update` that has this index.
pub(crate) fn store_pair(vm: &mut Vm, dict: Dict, index: i64, pair: Value) -> Res<()> {
    let (key, value) = split_pair(vm, index, pair)?;
    vm.dict_set(dict, key, value)
}

fn split_pair(vm: &mut Vm, index: i64, pair: Value) -> Res<(Value, Value)> {
    if let Some(&[key, value]) = vm.heap.sequence(pair) {
        return Ok((key, value));
    } else if !vm.is_iterable(pair) {
        raise!(TypeError, "cannot convert dictionary update sequence element #{index} to a sequence");
    }
    let pair = vm.collect(pair)?;
    match *vm.heap.list(pair) {
        [key, value] => Ok((key, value)),
        ref items => {
            raise!(ValueError, "dictionary update sequence element #{index} has length {}; 2 is required", items.len())
        }
    }
}

fn update(vm: &mut Vm, this: Dict, other: Option<Value>, keywords: Option<Dict>) -> Res<()> {
    other.into_iter().chain(keywords.map(Value::Dict)).try_for_each(|source| vm.update_dict(this, source))
}

fn union(vm: &mut Vm, left: Value, right: Value) -> Res<Value> {
    let (Some(left), Some(_)) = (as_dict(&vm.heap, left), as_dict(&vm.heap, right)) else {
        return Ok(Value::NotImplemented);
    };
    let result = vm.once(|vm| vm.heap.copy_dict(left))?;
    vm.update_dict(result, right).map(|()| result.into())
}

fn repr(vm: &mut Vm, this: Dict) -> Res<Str> {
    let parts = vm.once(|vm| vm.heap.list_of(&[]))?;
    vm.any_entry(this, |vm, _, key, value| {
        let (key, value) = (vm.repr(key)?, vm.repr(value)?);
        let (key, value, meter) = (vm.heap.str(key), vm.heap.str(value), vm.meter());
        let mut part = Text::with_capacity(meter, key.len() + 2 + value.len())?;
        [key, ": ", value].into_iter().try_for_each(|piece| part.push_str(meter, piece))?;
        let part = vm.heap.new_text(part)?;
        vm.heap.push(parts, part.into()).map(|()| false)
    })?;
    vm.heap.join("{", parts, ", ", "}")
}

fn compare(vm: &mut Vm, op: CompareOp, this: Dict, other: Value) -> Res<Value> {
    let Some(other) = as_dict(&vm.heap, other) else { return Ok(Value::NotImplemented) };
    let differs = vm.heap.dict(this).len() != vm.heap.dict(other).len()
        || vm.any_entry(this, |vm, hash, key, value| {
            let counterpart = vm.once(|vm| {
                Ok(vm.dict_find(other, hash, key)?.map(|position| vm.heap.dict(other).entry(position).value))
            })?;
            counterpart.map_or(Ok(true), |counterpart| vm.eq(value, counterpart).map(|equal| !equal))
        })?;
    Ok(Value::bool(differs == (op == CompareOp::Ne)))
}

fn get_item(vm: &mut Vm, this: Value, key: Value) -> Res<Value> {
    // `__missing__` may store the key, which must not send a replay another way.
    let found = vm.once(|vm| as_dict(&vm.heap, this).map_or(Ok(None), |dict| vm.dict_get(dict, key)))?;
    match found {
        Some(value) => Ok(value),
        None => vm.call_special(this, name!("__missing__"), &[key])?.ok_or_else(|| vm.exception(Ty::KeyError, &[key])),
    }
}

fn pop(vm: &mut Vm, this: Dict, key: Value, default: Option<Value>) -> Res<Value> {
    let removed = if vm.heap.dict(this).is_empty() { None } else { vm.dict_remove(this, key)? };
    removed.or(default).ok_or_else(|| vm.exception(Ty::KeyError, &[key]))
}

fn pop_item(vm: &mut Vm, this: Dict) -> Res<Tuple> {
    let Some((position, entry)) = vm.heap.dict(this).previous_from(usize::MAX) else {
        raise!(KeyError, "popitem(): dictionary is empty");
    };
    let item = vm.heap.pair(entry.key, entry.value)?;
    vm.heap.dict_mut(this).0.remove(position);
    Ok(item)
}

fn set_default(vm: &mut Vm, this: Dict, key: Value, default: Value) -> Res<Value> {
    vm.with_dict_entry(this, key, |heap, hash, position| match position {
        Some(position) => Ok(heap.dict(this).entry(position).value),
        None => heap.store_entry(this, None, hash, key, default).map(|()| default),
    })
}

fn from_keys(vm: &mut Vm, class: Value, keys: Value, value: Value) -> Res<Value> {
    let made = vm.call(class, &[])?;
    vm.for_each(keys, |vm, key| match vm.heap.payload_unless(made, Traits::SET_ITEM) {
        Value::Dict(dict) => vm.dict_set(dict, key, value),
        _ => vm.set_item(made, key, value),
    })?;
    Ok(made)
}

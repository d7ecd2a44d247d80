//! The commonest calls of builtins, made without leaving the hot loop. Each gives what the builtin itself would, or
//! else leaves the call to it.

use std::sync::LazyLock;

use crate::heap::{RangeData, Search};
use crate::native::NativeId;
use crate::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shortcut {
    Len,
    IsInstance,
    Min,
    Max,
    Abs,
    Append,
    Get,
    Add,
}

/// The shortcuts, by a hash of their builtins' ids.
pub(super) struct Shortcuts([Option<(NativeId, Shortcut)>; 256]);

#[inline(always)]
fn bucket(native: NativeId) -> usize {
    (native.bits().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize
}

impl Shortcuts {
    pub fn get() -> &'static Self {
        static SHORTCUTS: LazyLock<Shortcuts> = LazyLock::new(|| {
            let builtins = crate::modules::builtins();
            let mut table = Shortcuts([None; 256]);
            // If two share a bucket, the later and commoner one wins, and the other is merely slower.
            for (member, shortcut) in [
                (builtins.own(name!("abs")), Shortcut::Abs),
                (builtins.own(name!("isinstance")), Shortcut::IsInstance),
                (Ty::Set.index().own(name!("add")), Shortcut::Add),
                (builtins.own(name!("min")), Shortcut::Min),
                (builtins.own(name!("max")), Shortcut::Max),
                (Ty::Dict.index().own(name!("get")), Shortcut::Get),
                (Ty::List.index().own(name!("append")), Shortcut::Append),
                (builtins.own(name!("len")), Shortcut::Len),
            ] {
                if let Some(Value::Native(native)) = member {
                    table.0[bucket(native)] = Some((native, shortcut));
                }
            }
            table
        });
        &SHORTCUTS
    }

    #[inline(always)]
    pub fn call(&self, heap: &mut Heap, callee: Value, arguments: &[Value]) -> Res<Option<Value>> {
        let shortcut = match callee {
            Value::Native(callee) => match self.0[bucket(callee)] {
                Some((native, shortcut)) if native == callee => shortcut,
                _ => return Ok(None),
            },
            Value::Class(class) if class.address().is_none() => return construct(heap, class, arguments),
            _ => return Ok(None),
        };
        Ok(Some(match (shortcut, arguments) {
            (Shortcut::Len, &[container]) => return Ok(heap.plain_len(container).map(Value::size)),
            (Shortcut::IsInstance, &[value, class @ Value::Class(base)])
                if heap.class_of(class) == Ty::Type.class() =>
            {
                Value::bool(heap.is_instance(value, base))
            }
            (Shortcut::Append, &[Value::List(list), item]) => heap.push(list, item).map(|()| Value::None)?,
            (Shortcut::Min, &[Value::Int(one), Value::Int(other)]) => Value::Int(one.min(other)),
            (Shortcut::Max, &[Value::Int(one), Value::Int(other)]) => Value::Int(one.max(other)),
            (Shortcut::Min, &[Value::Int(a), Value::Int(b), Value::Int(c)]) => Value::Int(a.min(b).min(c)),
            (Shortcut::Abs, &[Value::Int(number)]) => return Ok(number.checked_abs().map(Value::Int)),
            (Shortcut::Get, &[Value::Dict(dict), key]) => return get(heap, dict, key, Value::None),
            (Shortcut::Get, &[Value::Dict(dict), key, default]) => return get(heap, dict, key, default),
            (Shortcut::Add, &[Value::Set(set), member]) => {
                return Ok(heap.add_plainly(set, member)?.then_some(Value::None));
            }
            _ => return Ok(None),
        }))
    }
}

#[inline(never)]
fn get(heap: &Heap, dict: Dict, key: Value, default: Value) -> Res<Option<Value>> {
    Ok(match heap.search_plainly(dict, key)?.1 {
        Search::Found(position) => Some(heap.dict(dict).entry(position).value),
        Search::Missing => Some(default),
        Search::Unsure => None,
    })
}

#[inline(never)]
fn construct(heap: &mut Heap, class: Class, arguments: &[Value]) -> Res<Option<Value>> {
    let mut range = |start, stop| heap.new_range(RangeData { start, stop, step: 1 }).map(|range| Some(range.into()));
    match (class.builtin(), arguments) {
        (Some(Ty::Range), &[Value::Int(stop)]) => range(0, stop),
        (Some(Ty::Range), &[Value::Int(start), Value::Int(stop)]) => range(start, stop),
        (Some(Ty::Type), &[value]) => Ok(Some(heap.class_of(value).into())),
        (Some(Ty::Str), &[Value::Int(number)]) => heap.int_text(number).map(|text| Some(text.into())),
        _ => Ok(None),
    }
}

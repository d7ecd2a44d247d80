//! The iterators that the interpreter advances by itself. All others are native objects with a `__next__`.

use super::{Heap, Object, slot};
use crate::buffer::Buf;
use crate::fault::{Res, raise};
use crate::types::Ty;
use crate::value::{Dict, Iter, Set, Tuple, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DictPart {
    Keys,
    Values,
    Items,
}

#[derive(Clone, Copy, Debug)]
pub enum IterState {
    /// Over a list, tuple, bytes or bytearray, or by byte offset over a str. Once exhausted, `index` is `usize::MAX`.
    Sequence {
        source: Value,
        index: usize,
    },
    /// Backwards over a list, a tuple, or by byte offset a str.
    Reversed {
        source: Value,
        remaining: usize,
    },
    Range {
        next: i64,
        step: i64,
        remaining: u64,
    },
    /// `length` is the dict's at the start, and `remaining` how many entries it should still give.
    Dict {
        dict: Dict,
        part: DictPart,
        reversed: bool,
        position: u32,
        length: u32,
        remaining: u32,
    },
    Set {
        set: Set,
        position: usize,
        length: usize,
    },
    Enumerate {
        inner: Value,
        count: i64,
    },
    Zip {
        iterators: Tuple,
        strict: bool,
    },
}

/// The result of advancing an iterator without running a program's code.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    Item(Value),
    /// A tuple of two that has not been made yet.
    Pair(Value, Value),
    Done,
    /// It draws on an iterator of another kind. Nothing has changed.
    Unsure,
}

impl IterState {
    pub fn ty(&self) -> Ty {
        match self {
            IterState::Sequence { source: Value::List(_), .. } => Ty::ListIterator,
            IterState::Sequence { source: Value::Tuple(_), .. } => Ty::TupleIterator,
            IterState::Sequence { source: Value::Str(_), .. } => Ty::StrIterator,
            IterState::Sequence { .. } => Ty::BytesIterator,
            IterState::Reversed { source: Value::List(_), .. } => Ty::ListReverseIterator,
            IterState::Reversed { .. } => Ty::Reversed,
            IterState::Range { .. } => Ty::RangeIterator,
            IterState::Dict { part: DictPart::Keys, .. } => Ty::DictKeyIterator,
            IterState::Dict { part: DictPart::Values, .. } => Ty::DictValueIterator,
            IterState::Dict { part: DictPart::Items, .. } => Ty::DictItemIterator,
            IterState::Set { .. } => Ty::SetIterator,
            IterState::Enumerate { .. } => Ty::Enumerate,
            IterState::Zip { .. } => Ty::Zip,
        }
    }

    /// The value that it keeps alive.
    pub(super) fn source(&self) -> Value {
        match *self {
            IterState::Sequence { source, .. } | IterState::Reversed { source, .. } => source,
            IterState::Range { .. } => Value::None,
            IterState::Dict { dict, .. } => dict.into(),
            IterState::Set { set, .. } => set.into(),
            IterState::Enumerate { inner, .. } => inner,
            IterState::Zip { iterators, .. } => iterators.into(),
        }
    }
}

impl Heap {
    #[inline]
    pub fn new_iterator(&mut self, state: IterState) -> Res<Iter> {
        self.allocate(Object::Iter(state)).map(Iter)
    }

    #[inline(always)]
    pub fn iterator(&self, iterator: Iter) -> &IterState {
        slot!(&self.objects, iterator, Iter)
    }

    #[inline(always)]
    pub fn iterator_mut(&mut self, iterator: Iter) -> &mut IterState {
        slot!(&mut self.objects, iterator, Iter)
    }

    pub fn iterate_dict(&mut self, dict: Dict, part: DictPart, reversed: bool) -> Res<Iter> {
        let table = self.dict(dict);
        let (position, length) = (if reversed { table.end() as u32 } else { 0 }, table.len() as u32);
        self.new_iterator(IterState::Dict { dict, part, reversed, position, length, remaining: length })
    }

    /// `iter(value)` for exactly a built-in container, or a built-in iterator or generator.
    pub fn plain_iter(&mut self, value: Value) -> Res<Option<Value>> {
        let state = match value {
            Value::Iter(_) => return Ok(Some(value)),
            Value::Generator(_) if self.class_of(value) == Ty::Generator.class() => return Ok(Some(value)),
            Value::List(_) | Value::Tuple(_) | Value::Str(_) | Value::Bytes(_) | Value::ByteArray(_) => {
                IterState::Sequence { source: value, index: 0 }
            }
            Value::Range(range) => {
                let range = self.range(range);
                IterState::Range { next: range.start, step: range.step, remaining: range.length() }
            }
            Value::Dict(dict) => return Ok(Some(self.iterate_dict(dict, DictPart::Keys, false)?.into())),
            Value::Set(set) | Value::FrozenSet(set) => IterState::Set { set, position: 0, length: self.set(set).len() },
            _ => return Ok(None),
        };
        Ok(Some(self.new_iterator(state)?.into()))
    }

    /// The item of a list, tuple, str, bytes or bytearray at `index`, and the index after it.
    #[inline(always)]
    pub(crate) fn sequence_item(&mut self, source: Value, index: usize) -> Res<Option<(Value, usize)>> {
        let item = match source {
            Value::List(list) => self.list(list).get(index).copied(),
            Value::Tuple(tuple) => self.tuple(tuple).get(index).copied(),
            Value::Bytes(bytes) | Value::ByteArray(bytes) => {
                self.bytes(bytes).get(index).map(|&byte| Value::Int(byte.into()))
            }
            Value::Str(string) => {
                let Some(character) = self.str(string).get(index..).and_then(|rest| rest.chars().next()) else {
                    return Ok(None);
                };
                return Ok(Some((self.new_char(character)?.into(), index + character.len_utf8())));
            }
            _ => None,
        };
        Ok(item.map(|item| (item, index + 1)))
    }

    #[inline]
    pub fn step(&mut self, iterator: Iter) -> Res<Step> {
        match *self.iterator(iterator) {
            IterState::Enumerate { inner, count } => {
                let Some(inner) = self.shallow_source(inner).filter(|_| count < i64::MAX) else {
                    return Ok(Step::Unsure);
                };
                let step = self.step(inner)?;
                let Some(item) = self.item_of(step)? else { return Ok(Step::Done) };
                *self.iterator_mut(iterator) = IterState::Enumerate { inner: inner.into(), count: count + 1 };
                Ok(Step::Pair(Value::Int(count), item))
            }
            IterState::Zip { strict: true, .. } => Ok(Step::Unsure),
            IterState::Zip { iterators, .. } => self.step_zip(iterators),
            _ => self.step_leaf(iterator),
        }
    }

    /// The item of a step that is not [`Step::Unsure`].
    #[inline(always)]
    pub fn item_of(&mut self, step: Step) -> Res<Option<Value>> {
        Ok(match step {
            Step::Item(item) => Some(item),
            Step::Pair(first, second) => Some(self.pair(first, second)?.into()),
            Step::Done | Step::Unsure => None,
        })
    }

    /// The iterator, if it draws on no other.
    #[inline(always)]
    fn leaf(&self, value: Value) -> Option<Iter> {
        let Value::Iter(iterator) = value else { return None };
        (!matches!(self.iterator(iterator), IterState::Enumerate { .. } | IterState::Zip { .. })).then_some(iterator)
    }

    /// The iterator, if it is a leaf or a `zip` of leaves, and so never unsure.
    #[inline(always)]
    fn shallow_source(&self, value: Value) -> Option<Iter> {
        let Value::Iter(iterator) = value else { return None };
        match *self.iterator(iterator) {
            IterState::Enumerate { .. } | IterState::Zip { strict: true, .. } => None,
            IterState::Zip { iterators, .. } => self.all_leaves(iterators).then_some(iterator),
            _ => Some(iterator),
        }
    }

    /// Also false for so many that their tuple could fail to fit after they have been advanced.
    fn all_leaves(&self, iterators: Tuple) -> bool {
        let iterators = self.tuple(iterators);
        iterators.len() <= 128 && iterators.iter().all(|&inner| self.leaf(inner).is_some())
    }

    #[inline(always)]
    fn leaf_item(&mut self, iterator: Value) -> Res<Option<Value>> {
        let Value::Iter(iterator) = iterator else { return Ok(None) };
        let step = self.step_leaf(iterator)?;
        self.item_of(step)
    }

    fn step_zip(&mut self, iterators: Tuple) -> Res<Step> {
        if !self.all_leaves(iterators) {
            return Ok(Step::Unsure);
        }
        if let [left, right] = *self.tuple(iterators) {
            let Some(first) = self.leaf_item(left)? else { return Ok(Step::Done) };
            return Ok(self.leaf_item(right)?.map_or(Step::Done, |second| Step::Pair(first, second)));
        }
        let count = self.tuple(iterators).len();
        let mut items = Buf::with_capacity(&self.meter, count)?;
        for index in 0..count {
            let Some(item) = self.leaf_item(self.tuple(iterators)[index])? else { return Ok(Step::Done) };
            items.push(&self.meter, item)?;
        }
        Ok(if count == 0 { Step::Done } else { Step::Item(self.new_tuple(items)?.into()) })
    }

    #[inline]
    fn step_leaf(&mut self, iterator: Iter) -> Res<Step> {
        let mut state = *self.iterator(iterator);
        let step = match &mut state {
            IterState::Sequence { source, index } => {
                let item = self.sequence_item(*source, *index)?;
                *index = item.map_or(usize::MAX, |(_, next)| next);
                item.map_or(Step::Done, |(item, _)| Step::Item(item))
            }
            IterState::Range { remaining: 0, .. } | IterState::Reversed { remaining: 0, .. } => Step::Done,
            IterState::Range { next, step, remaining } => {
                *remaining -= 1;
                Step::Item(Value::Int(std::mem::replace(next, next.wrapping_add(*step))))
            }
            IterState::Reversed { source, remaining } => {
                let index = match *source {
                    Value::Str(string) => self.str(string).floor_char_boundary(*remaining - 1),
                    _ => *remaining - 1,
                };
                let item = self.sequence_item(*source, index)?;
                *remaining = item.map_or(0, |_| index);
                item.map_or(Step::Done, |(item, _)| Step::Item(item))
            }
            IterState::Dict { position: u32::MAX, .. } | IterState::Set { position: usize::MAX, .. } => Step::Done,
            IterState::Dict { dict, part, reversed, position, length, remaining } => {
                let (table, from) = (self.dict(*dict), *position as usize);
                if table.len() != *length as usize {
                    raise!(RuntimeError, "dictionary changed size during iteration");
                }
                match if *reversed { table.previous_from(from) } else { table.next_from(from) } {
                    None => {
                        *position = u32::MAX;
                        Step::Done
                    }
                    Some(_) if *remaining == 0 => raise!(RuntimeError, "dictionary keys changed during iteration"),
                    Some((at, entry)) => {
                        self.meter.burn((at.abs_diff(from.max(table.start())) / 16) as u32);
                        (*position, *remaining) = (at as u32 + u32::from(!*reversed), *remaining - 1);
                        match part {
                            DictPart::Keys => Step::Item(entry.key),
                            DictPart::Values => Step::Item(entry.value),
                            DictPart::Items => Step::Pair(entry.key, entry.value),
                        }
                    }
                }
            }
            IterState::Set { set, position, length } => {
                if self.set(*set).len() != *length {
                    raise!(RuntimeError, "Set changed size during iteration");
                }
                let member = self.set(*set).next_from(&self.meter, *position);
                *position = member.map_or(usize::MAX, |(at, ..)| at + 1);
                member.map_or(Step::Done, |(.., member)| Step::Item(member))
            }
            IterState::Enumerate { .. } | IterState::Zip { .. } => Step::Unsure,
        };
        *self.iterator_mut(iterator) = state;
        Ok(step)
    }
}

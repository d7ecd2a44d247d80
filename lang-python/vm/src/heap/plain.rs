//! Subscripts, `in` and displays, as far as they need none of a program's code and do not raise. Each gives nothing, or
//! false, where it has to leave the job to the general path.

use super::{DictTable, Heap, Search, Traits};
use crate::buffer::Text;
use crate::fault::Res;
use crate::protocol::{SliceBounds, position};
use crate::value::{Dict, List, Set, Str, Value};

impl Heap {
    /// A key's hash, and the result of looking for it.
    #[inline(always)]
    pub(crate) fn search_plainly(&self, dict: Dict, key: Value) -> Res<(i64, Search)> {
        let Some(hash) = self.plain_hash(key)? else { return Ok((0, Search::Unsure)) };
        Ok((hash, self.search_dict(dict, hash, key)?))
    }

    /// The table of a dict, or of a subclass that does not replace the special method in question.
    #[inline(always)]
    fn as_dict(&self, value: Value, overrides: Traits) -> Option<Dict> {
        if let Value::Dict(dict) = self.payload_unless(value, overrides) { Some(dict) } else { None }
    }

    #[inline(never)]
    pub(crate) fn plain_item(&mut self, object: Value, key: Value) -> Res<Option<Value>> {
        Ok(match (self.payload_unless(object, Traits::GET_ITEM), key) {
            (Value::Dict(dict), _) => match self.search_plainly(dict, key)?.1 {
                Search::Found(position) => Some(self.dict(dict).entry(position).value),
                Search::Missing | Search::Unsure => None,
            },
            (Value::Str(string), Value::Int(index)) => match position(index, self.str_len(string)) {
                Some(position) => Some(self.char_at(string, position)?.into()),
                None => None,
            },
            (Value::Bytes(bytes) | Value::ByteArray(bytes), Value::Int(index)) => {
                let bytes = self.bytes(bytes);
                position(index, bytes.len()).map(|position| Value::Int(bytes[position].into()))
            }
            (object, Value::Int(index)) => {
                self.sequence(object).and_then(|items| Some(items[position(index, items.len())?]))
            }
            _ => None,
        })
    }

    #[inline(never)]
    pub(crate) fn set_plainly(&mut self, object: Value, key: Value, value: Value) -> Res<bool> {
        let Some(dict) = self.as_dict(object, Traits::SET_ITEM) else { return Ok(false) };
        let (hash, position) = match self.search_plainly(dict, key)? {
            (hash, Search::Found(position)) => (hash, Some(position)),
            (hash, Search::Missing) => (hash, None),
            (_, Search::Unsure) => return Ok(false),
        };
        self.store_entry(dict, position, hash, key, value).map(|()| true)
    }

    /// The items of a list or a tuple, or of a subclass that iterates as they do.
    #[inline(always)]
    pub(crate) fn plain_items(&self, value: Value) -> Option<&[Value]> {
        self.sequence(value).or_else(|| self.sequence(self.payload_unless(value, Traits::ITER)))
    }

    /// A dict of keys and values that alternate.
    #[inline(never)]
    pub(crate) fn plain_dict_of(&mut self, pairs: &[Value]) -> Res<Option<Dict>> {
        let dict = self.store_dict(DictTable::with_capacity(&self.meter, pairs.len() / 2)?)?;
        for pair in pairs.chunks_exact(2) {
            if !self.set_plainly(dict.into(), pair[0], pair[1])? {
                return Ok(None);
            }
        }
        Ok(Some(dict))
    }

    #[inline(never)]
    pub(crate) fn add_plainly(&mut self, set: Set, member: Value) -> Res<bool> {
        let Some(hash) = self.plain_hash(member)? else { return Ok(false) };
        match self.search_set(set, hash, member)? {
            Search::Found(_) => Ok(true),
            Search::Unsure => Ok(false),
            Search::Missing => {
                let (table, meter) = self.set_mut(set);
                table.insert(meter, hash, member).map(|()| true)
            }
        }
    }

    #[inline(never)]
    pub(crate) fn plain_contains(&self, container: Value, item: Value) -> Res<Option<bool>> {
        let search = match (self.payload_unless(container, Traits::CONTAINS), item) {
            (Value::Dict(dict), _) => self.search_plainly(dict, item)?.1,
            (Value::Set(set) | Value::FrozenSet(set), _) => match self.plain_hash(item)? {
                Some(hash) => self.search_set(set, hash, item)?,
                None => Search::Unsure,
            },
            (Value::Str(text), Value::Str(part)) if self.str(text).len() <= 256 => {
                let (text, part) = (self.str(text), self.str(part));
                return Ok(Some(if let [byte] = part.as_bytes() {
                    text.as_bytes().contains(byte)
                } else {
                    text.contains(part)
                }));
            }
            (container, _) => {
                let Some(items) = self.sequence(container) else { return Ok(None) };
                for &other in items {
                    self.meter.charge(1)?;
                    match if other == item { Some(true) } else { self.plain_eq(other, item)? } {
                        Some(false) => {}
                        verdict => return Ok(verdict),
                    }
                }
                Search::Missing
            }
        };
        Ok((search != Search::Unsure).then_some(search != Search::Missing))
    }

    /// A slice of a list or a str, with small bounds and no step.
    #[inline(never)]
    pub(crate) fn plain_slice(&mut self, object: Value, bounds: [Value; 3]) -> Res<Option<Value>> {
        let [start @ (Value::None | Value::Int(_)), stop @ (Value::None | Value::Int(_)), Value::None] = bounds else {
            return Ok(None);
        };
        let bounds = SliceBounds { start: start.small_int(), stop: stop.small_int(), step: 1 };
        Ok(match object {
            Value::List(list) => {
                let stride = bounds.within(self.list(list).len());
                let mut items = self.spares.take(&self.meter, stride.count)?;
                items.extend(&self.meter, &self.list(list)[stride.start as usize..][..stride.count])?;
                Some(self.new_list(items)?.into())
            }
            Value::Str(string) => {
                let stride = bounds.within(self.str_len(string));
                let start = stride.start as usize;
                let bytes = self.byte_offset(string, start)?..self.byte_offset(string, start + stride.count)?;
                Some(self.substring(string, bytes)?.into())
            }
            _ => None,
        })
    }

    #[inline(never)]
    pub(crate) fn concat_lists(&mut self, left: List, right: List) -> Res<List> {
        let length = self.list(left).len() + self.list(right).len();
        let mut items = self.spares.take(&self.meter, length)?;
        items.extend(&self.meter, self.list(left))?;
        items.extend(&self.meter, self.list(right))?;
        self.new_list(items)
    }

    #[inline(never)]
    pub(crate) fn int_text(&mut self, number: i64) -> Res<Str> {
        let text = Text::copy_of(&self.meter, itoa::Buffer::new().format(number))?;
        let length = text.len();
        self.new_counted(text, length)
    }

    /// Joins values that are all strings.
    #[inline(never)]
    pub(crate) fn concat_all(&mut self, parts: &[Value]) -> Res<Str> {
        let strings = parts.iter().filter_map(|part| if let Value::Str(part) = part { Some(*part) } else { None });
        let mut text = Text::with_capacity(&self.meter, strings.clone().map(|part| self.str(part).len()).sum())?;
        let mut chars = 0;
        for part in strings {
            text.push_str(&self.meter, self.str(part))?;
            chars += self.str_len(part);
        }
        self.new_counted(text, chars)
    }
}

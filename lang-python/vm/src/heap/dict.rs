//! The table of a `dict`: entries in insertion order, and an open-addressed index over them once there are enough.

use super::{Heap, Object, slot};
use crate::buffer::{Buf, block_size};
use crate::fault::Res;
use crate::meter::Meter;
use crate::name::Name;
use crate::value::{Dict, Value};

/// Up to this many entries are searched in order, without an index.
const UNINDEXED: usize = 8;
const VACANT: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub hash: i64,
    /// Unbound if the entry has been removed.
    pub key: Value,
    pub value: Value,
}

/// How far a search through a dict's or set's table has got.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    pub(crate) slot: usize,
    pub(crate) perturb: u64,
    pub(crate) tries: usize,
}

impl Probe {
    #[inline(always)]
    pub(crate) fn new(hash: i64) -> Self {
        Probe { slot: hash as usize, perturb: hash as u64, tries: 0 }
    }

    /// Moves on by the recurrence that visits every slot, stirring in the hash's higher bits.
    #[inline(always)]
    pub(super) fn scatter(&mut self) {
        self.perturb >>= 5;
        self.slot = self.slot.wrapping_mul(5).wrapping_add(self.perturb as usize).wrapping_add(1);
    }
}

/// The result of looking for a key without running a program's code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    /// At this position.
    Found(usize),
    Missing,
    /// Only a program's `__eq__` can tell.
    Unsure,
}

#[derive(Debug, Default)]
pub struct DictTable {
    entries: Buf<Entry>,
    /// Positions in `entries`. One that is past their end, or whose entry is removed, is passed over.
    index: Buf<u32>,
    /// How many slots of the index are not vacant.
    occupied: u32,
    length: u32,
    /// No entry before this one is left, so that taking entries from the front stays linear.
    first: u32,
    /// Changes whenever a key is added or removed.
    version: u32,
}

impl DictTable {
    pub fn with_capacity(meter: &Meter, capacity: usize) -> Res<Self> {
        Ok(DictTable { entries: Buf::with_capacity(meter, capacity)?, ..DictTable::default() })
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.length as usize
    }

    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    pub fn version(&self) -> u32 {
        self.version
    }

    /// The first position in use.
    pub fn start(&self) -> usize {
        self.first as usize
    }

    /// One past the last position in use.
    pub fn end(&self) -> usize {
        self.entries.len()
    }

    #[inline(always)]
    pub fn entry(&self, position: usize) -> &Entry {
        &self.entries[position]
    }

    #[inline(always)]
    pub fn set_value(&mut self, position: usize, value: Value) {
        self.entries[position].value = value;
    }

    /// The first entry at or after `position`, and where it is.
    #[inline(always)]
    pub fn next_from(&self, position: usize) -> Option<(usize, Entry)> {
        let start = position.max(self.first as usize);
        let offset = self.entries.get(start..)?.iter().position(|entry| entry.key != Value::Unbound)?;
        Some((start + offset, self.entries[start + offset]))
    }

    /// The last entry before `position`, and where it is.
    pub fn previous_from(&self, position: usize) -> Option<(usize, Entry)> {
        let before = &self.entries[..position.min(self.entries.len())];
        let position = before.iter().rposition(|entry| entry.key != Value::Unbound)?;
        Some((position, before[position]))
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.entries[self.first as usize..].iter().filter(|entry| entry.key != Value::Unbound)
    }

    /// The next entry whose key has this hash.
    #[inline(always)]
    pub(crate) fn candidate(&self, hash: i64, probe: &mut Probe) -> Option<(usize, Value)> {
        loop {
            let position = if self.index.is_empty() {
                if probe.tries >= self.entries.len() {
                    return None;
                }
                probe.tries
            } else {
                let position = self.index[probe.slot & (self.index.len() - 1)];
                if position == VACANT {
                    return None;
                }
                probe.scatter();
                position as usize
            };
            probe.tries += 1;
            if let Some(entry) = self.entries.get(position)
                && entry.hash == hash
                && !matches!(entry.key, Value::Unbound)
            {
                return Some((position, entry.key));
            }
        }
    }

    /// Adds a key that is known to be missing.
    #[inline]
    pub fn append(&mut self, meter: &Meter, hash: i64, key: Value, value: Value) -> Res<()> {
        let full = if self.index.is_empty() {
            self.entries.len() >= UNINDEXED
        } else {
            self.occupied as usize * 2 >= self.index.len()
        };
        if full {
            self.rebuild(meter)?;
        }
        self.entries.push(meter, Entry { hash, key, value })?;
        if !self.index.is_empty() {
            link(&mut self.index, meter, hash, self.entries.len() - 1);
            self.occupied += 1;
        }
        self.length += 1;
        self.version = self.version.wrapping_add(1);
        Ok(())
    }

    /// Closes the gaps and makes an index with room to grow.
    #[inline(never)]
    fn rebuild(&mut self, meter: &Meter) -> Res<()> {
        let slots = if self.len() < UNINDEXED { 0 } else { (self.len() * 3).next_power_of_two() };
        let mut index = Buf::filled(meter, VACANT, slots)?;
        meter.charge(self.entries.len() / 2)?;
        self.entries.retain(|entry| entry.key != Value::Unbound);
        self.entries.shrink();
        if slots > 0 {
            self.entries.iter().enumerate().for_each(|(position, entry)| link(&mut index, meter, entry.hash, position));
        }
        (self.index, self.occupied, self.first) = (index, self.length, 0);
        self.version = self.version.wrapping_add(1);
        Ok(())
    }

    pub fn remove(&mut self, position: usize) -> Entry {
        let removed = self.entries[position];
        (self.entries[position].key, self.entries[position].value) = (Value::Unbound, Value::Unbound);
        self.length -= 1;
        self.version = self.version.wrapping_add(1);
        while self.entries.last().is_some_and(|entry| entry.key == Value::Unbound) {
            self.entries.pop();
        }
        self.first = self.next_from(0).map_or(0, |(position, _)| position as u32);
        removed
    }

    pub fn clear(&mut self) {
        self.replace(DictTable::default());
    }

    /// Takes over another table's entries.
    pub fn replace(&mut self, other: DictTable) {
        *self = DictTable { version: self.version.wrapping_add(1), ..other };
    }

    pub fn move_to_back(&mut self, meter: &Meter, position: usize) -> Res<()> {
        // The copy is added first, so that running out of memory changes nothing. That may close gaps before the original.
        let (Entry { hash, key, value }, before) = (self.entries[position], self.entries.len());
        self.append(meter, hash, key, value)?;
        let moved = || self.entries.iter().position(|entry| entry.key == key);
        self.remove(if self.entries.len() > before { position } else { moved().unwrap_or(position) });
        Ok(())
    }

    pub fn move_to_front(&mut self, meter: &Meter, position: usize) -> Res<()> {
        let entry = self.entries[position];
        if position == self.start() {
            return Ok(());
        } else if self.first > 0 && (self.occupied as usize) * 2 < self.index.len() {
            self.remove(position);
        } else {
            // A gap at the front, in proportion to the length, makes the next moves cheap.
            let gap = self.len() / 2 + 1;
            let others = self.iter().filter(|other| other.key != entry.key).copied();
            let removed = Entry { hash: 0, key: Value::Unbound, value: Value::Unbound };
            let entries = Buf::collect(meter, std::iter::repeat_n(removed, gap).chain(others))?;
            let mut index = Buf::filled(meter, VACANT, (self.len() * 3).next_power_of_two())?;
            (gap..entries.len()).for_each(|at| link(&mut index, meter, entries[at].hash, at));
            let length = self.length - 1;
            self.replace(DictTable { entries, index, occupied: length, length, first: gap as u32, version: 0 });
        }
        self.first -= 1;
        self.entries[self.first as usize] = entry;
        link(&mut self.index, meter, entry.hash, self.first as usize);
        (self.occupied, self.length) = (self.occupied + 1, self.length + 1);
        Ok(())
    }

    pub fn copy(&self, meter: &Meter) -> Res<Self> {
        Ok(DictTable {
            entries: Buf::copy_of(meter, &self.entries)?,
            index: Buf::copy_of(meter, &self.index)?,
            ..*self
        })
    }

    pub(super) fn size(&self) -> usize {
        block_size::<Self>(1) + self.entries.size() + self.index.size()
    }
}

#[inline(always)]
fn link(index: &mut [u32], meter: &Meter, hash: i64, position: usize) {
    let (mut probe, mask) = (Probe::new(hash), index.len() - 1);
    while index[probe.slot & mask] != VACANT {
        probe.scatter();
        probe.tries += 1;
    }
    meter.burn((probe.tries / 8) as u32);
    index[probe.slot & mask] = position as u32;
}

impl Heap {
    pub fn new_dict(&mut self) -> Res<Dict> {
        self.store_dict(DictTable::default())
    }

    pub fn store_dict(&mut self, table: DictTable) -> Res<Dict> {
        self.meter.reserve(block_size::<DictTable>(1))?;
        self.allocate(Object::Dict(Box::new(table))).map(Dict)
    }

    pub fn copy_dict(&mut self, dict: Dict) -> Res<Dict> {
        self.store_dict(self.dict(dict).copy(&self.meter)?)
    }

    #[inline(always)]
    pub fn dict(&self, dict: Dict) -> &DictTable {
        slot!(&self.objects, dict, Dict)
    }

    #[inline(always)]
    pub fn dict_mut(&mut self, dict: Dict) -> (&mut DictTable, &Meter) {
        (slot!(&mut self.objects, dict, Dict), &self.meter)
    }

    #[inline(always)]
    pub fn search_dict(&self, dict: Dict, hash: i64, key: Value) -> Res<Search> {
        let table = self.dict(dict);
        self.search(hash, key, |probe| table.candidate(hash, probe))
    }

    #[inline(always)]
    pub(super) fn search(
        &self,
        hash: i64,
        key: Value,
        mut candidate: impl FnMut(&mut Probe) -> Option<(usize, Value)>,
    ) -> Res<Search> {
        let mut probe = Probe::new(hash);
        let search = loop {
            let Some((position, other)) = candidate(&mut probe) else { break Search::Missing };
            if other == key
                || matches!((other, key), (Value::Str(other), Value::Str(key)) if self.same_text(other, key))
            {
                break Search::Found(position);
            }
            match self.plain_eq(other, key)? {
                Some(true) => break Search::Found(position),
                Some(false) => {}
                None => break Search::Unsure,
            }
        };
        if probe.tries > 16 {
            self.meter.charge(probe.tries / 4)?;
        }
        Ok(search)
    }

    /// Where a name is in a dict used as a namespace. Keys that are not exactly strings are passed over.
    #[inline]
    pub fn position_of_name(&self, dict: Dict, name: Name) -> Option<usize> {
        let (table, hash) = (self.dict(dict), i64::from(name.hash));
        let mut probe = Probe::new(hash);
        let found = std::iter::from_fn(|| table.candidate(hash, &mut probe))
            .find(|(_, key)| matches!(key, Value::Str(key) if self.str(*key) == name.text));
        self.meter.burn((probe.tries / 16) as u32);
        found.map(|(position, _)| position)
    }

    #[inline]
    pub fn get_name(&self, dict: Dict, name: Name) -> Option<Value> {
        self.position_of_name(dict, name).map(|position| self.dict(dict).entry(position).value)
    }

    pub fn set_name(&mut self, dict: Dict, name: Name, value: Value) -> Res<()> {
        let key = self.new_str(name.text)?;
        self.set_str(dict, key, value)
    }

    pub fn set_str(&mut self, dict: Dict, key: crate::value::Str, value: Value) -> Res<()> {
        let name = self.name(key);
        let (hash, position) = (i64::from(name.hash), self.position_of_name(dict, name));
        self.store_entry(dict, position, hash, key.into(), value)
    }

    /// Stores under a key that a search has just found at `position`, or not at all.
    #[inline(always)]
    pub fn store_entry(&mut self, dict: Dict, position: Option<usize>, hash: i64, key: Value, value: Value) -> Res<()> {
        let (table, meter) = self.dict_mut(dict);
        match position {
            Some(position) => table.set_value(position, value),
            None => table.append(meter, hash, key, value)?,
        }
        Ok(())
    }

    pub fn remove_name(&mut self, dict: Dict, name: Name) -> Option<Value> {
        let position = self.position_of_name(dict, name)?;
        Some(self.dict_mut(dict).0.remove(position).value)
    }
}

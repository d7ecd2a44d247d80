//! The table of a `set`. Programs print sets of numbers, so it probes and grows exactly as CPython's does: a run of
//! ten neighbouring slots before each jump, and a larger table once three fifths of the slots have been used.

use std::cell::Cell;

use super::dict::{Probe, Search};
use super::{Heap, Object, slot};
use crate::buffer::{Buf, block_size};
use crate::fault::Res;
use crate::meter::Meter;
use crate::value::{Set, Value};

const SMALLEST: usize = 8;
const RUN: usize = 10;

/// The key is unbound in a slot that is vacant (hash 0) or whose member was removed (hash -1, which nothing has).
#[derive(Clone, Copy, Debug)]
struct Slot {
    hash: i64,
    key: Value,
}

const VACANT: Slot = Slot { hash: 0, key: Value::Unbound };
const REMOVED: Slot = Slot { hash: -1, key: Value::Unbound };

impl Slot {
    #[inline(always)]
    fn is_vacant(self) -> bool {
        matches!(self.key, Value::Unbound) && self.hash == 0
    }
}

#[derive(Debug, Default)]
pub struct SetTable {
    /// Empty stands for [`SMALLEST`] vacant slots.
    slots: Buf<Slot>,
    /// Members, and slots left by removed ones.
    used: usize,
    length: usize,
    /// Where `pop` looks first.
    finger: usize,
    /// Changes whenever a member is added or removed.
    version: u32,
    /// That of a `frozenset`, once it has been asked for.
    hash: Cell<Option<i64>>,
}

/// The next slot to look at. `probe.tries` counts whole runs as [`RUN`], also those cut short by the table's end.
#[inline(always)]
fn advance(probe: &mut Probe, mask: usize) -> usize {
    let (start, offset) = (probe.slot & mask, probe.tries % RUN);
    if offset == RUN - 1 || start + RUN - 1 > mask {
        probe.tries += RUN - offset;
        probe.scatter();
    } else {
        probe.tries += 1;
    }
    start + offset
}

impl SetTable {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.length
    }

    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    pub fn version(&self) -> u32 {
        self.version
    }

    /// The number of slots, which is what walking the table costs.
    pub fn end(&self) -> usize {
        self.slots.len()
    }

    /// The first member at or after `position`: where it is, its hash and itself.
    #[inline]
    pub fn next_from(&self, meter: &Meter, position: usize) -> Option<(usize, i64, Value)> {
        let rest = self.slots.get(position..)?;
        let offset = rest.iter().position(|slot| slot.key != Value::Unbound);
        meter.burn((offset.unwrap_or(rest.len()) / 16) as u32);
        offset.map(|offset| (position + offset, rest[offset].hash, rest[offset].key))
    }

    /// Each member with its hash.
    pub fn iter(&self) -> impl Iterator<Item = (i64, Value)> {
        self.slots.iter().filter_map(|slot| Some((slot.hash, slot.key.bound()?)))
    }

    #[inline(always)]
    pub(crate) fn candidate(&self, hash: i64, probe: &mut Probe) -> Option<(usize, Value)> {
        let mask = self.slots.len().checked_sub(1)?;
        loop {
            let position = advance(probe, mask);
            let slot = self.slots[position];
            if slot.is_vacant() {
                return None;
            } else if slot.hash == hash {
                return Some((position, slot.key));
            }
        }
    }

    /// Adds a member that is known to be missing.
    #[inline]
    pub fn insert(&mut self, meter: &Meter, hash: i64, key: Value) -> Res<()> {
        if self.slots.is_empty() {
            self.slots = Buf::filled(meter, VACANT, SMALLEST)?;
        }
        let (mut probe, mask, mut reusable) = (Probe::new(hash), self.slots.len() - 1, None);
        let vacant = loop {
            let position = advance(&mut probe, mask);
            if self.slots[position].is_vacant() {
                break position;
            } else if self.slots[position].hash == REMOVED.hash {
                reusable = Some(position);
            }
        };
        // The larger table is made first, so that running out of memory changes nothing.
        let larger = if reusable.is_none() && (self.used + 1) * 5 >= mask * 3 {
            let length = self.length + 1;
            Some(vacant_slots(meter, length * if length > 50_000 { 2 } else { 4 })?)
        } else {
            None
        };
        self.slots[reusable.unwrap_or(vacant)] = Slot { hash, key };
        self.used += usize::from(reusable.is_none());
        self.length += 1;
        self.version = self.version.wrapping_add(1);
        if let Some(larger) = larger {
            self.move_to(meter, larger);
        }
        Ok(())
    }

    /// Grows as CPython does before it adds the `count` members of a set or the keys of a dict.
    pub fn prepare_for(&mut self, meter: &Meter, count: usize) -> Res<()> {
        if (self.used + count) * 5 >= (self.slots.len().max(SMALLEST) - 1) * 3 {
            self.resize(meter, (self.length + count) * 2)?;
        }
        Ok(())
    }

    /// Clears away removed members if they take a quarter of the table, as CPython does after a `difference_update`.
    pub fn tidy(&mut self, meter: &Meter) -> Res<()> {
        if self.used - self.length > self.slots.len().saturating_sub(1) / 4 {
            self.resize(meter, self.length * if self.length > 50_000 { 2 } else { 4 })?;
        }
        Ok(())
    }

    fn resize(&mut self, meter: &Meter, beyond: usize) -> Res<()> {
        self.move_to(meter, vacant_slots(meter, beyond)?);
        Ok(())
    }

    fn move_to(&mut self, meter: &Meter, mut slots: Buf<Slot>) {
        self.iter().for_each(|(hash, key)| place(&mut slots, meter, Slot { hash, key }));
        (self.slots, self.used) = (slots, self.length);
        self.version = self.version.wrapping_add(1);
    }

    /// The table that adding all of this one to a new set gives.
    pub fn copy(&self, meter: &Meter) -> Res<Self> {
        let mut copy = SetTable::default();
        if self.length == 0 {
            return Ok(copy);
        }
        copy.resize(meter, if self.length * 5 >= (SMALLEST - 1) * 3 { self.length * 2 } else { 0 })?;
        meter.charge(self.slots.len() / 8)?;
        if copy.slots.len() == self.slots.len() && self.used == self.length {
            copy.slots.copy_from_slice(&self.slots);
        } else {
            self.iter().for_each(|(hash, key)| place(&mut copy.slots, meter, Slot { hash, key }));
        }
        (copy.used, copy.length) = (self.length, self.length);
        Ok(copy)
    }

    pub fn remove(&mut self, position: usize) -> Value {
        self.length -= 1;
        self.version = self.version.wrapping_add(1);
        std::mem::replace(&mut self.slots[position], REMOVED).key
    }

    pub fn pop(&mut self, meter: &Meter) -> Option<Value> {
        let start = self.finger & self.slots.len().checked_sub(1)?;
        let (position, ..) = self.next_from(meter, start).or_else(|| self.next_from(meter, 0))?;
        self.finger = position + 1;
        Some(self.remove(position))
    }

    /// Takes over another table's members, as an in-place operation does with its result.
    pub fn replace(&mut self, other: SetTable) {
        *self = SetTable { version: self.version.wrapping_add(1), finger: self.finger, ..other };
    }

    /// The hash of a `frozenset` of these members, which does not depend on their order. The constants are CPython's.
    pub fn hash(&self, meter: &Meter) -> Res<i64> {
        if let Some(hash) = self.hash.get() {
            return Ok(hash);
        }
        meter.charge(self.slots.len() / 4)?;
        let spread = |hash: u64| (hash ^ 89_869_747 ^ hash << 16).wrapping_mul(3_644_798_167);
        let size = (self.length as u64 + 1).wrapping_mul(1_927_868_237);
        let mixed = self.iter().fold(size, |mixed, (hash, _)| mixed ^ spread(hash as u64));
        let hash = (mixed ^ mixed >> 11 ^ mixed >> 25).wrapping_mul(69_069).wrapping_add(907_133_923) as i64;
        let hash = if hash == -1 { 590_923_713 } else { hash };
        self.hash.set(Some(hash));
        Ok(hash)
    }

    pub(super) fn size(&self) -> usize {
        block_size::<Self>(1) + self.slots.size()
    }
}

/// The smallest table with more than `beyond` slots.
fn vacant_slots(meter: &Meter, beyond: usize) -> Res<Buf<Slot>> {
    Buf::filled(meter, VACANT, (beyond + 1).next_power_of_two().max(SMALLEST))
}

#[inline]
fn place(slots: &mut [Slot], meter: &Meter, slot: Slot) {
    let mut probe = Probe::new(slot.hash);
    loop {
        let position = advance(&mut probe, slots.len() - 1);
        if slots[position].is_vacant() {
            slots[position] = slot;
            meter.burn((probe.tries / 16) as u32);
            return;
        }
    }
}

impl Heap {
    /// Storage for a [`Value::Set`] or a [`Value::FrozenSet`].
    pub fn new_set(&mut self) -> Res<Set> {
        self.store_set(SetTable::default())
    }

    pub fn store_set(&mut self, table: SetTable) -> Res<Set> {
        self.meter.reserve(block_size::<SetTable>(1))?;
        self.allocate(Object::Set(Box::new(table))).map(Set)
    }

    #[inline(always)]
    pub fn set(&self, set: Set) -> &SetTable {
        slot!(&self.objects, set, Set)
    }

    #[inline(always)]
    pub fn set_mut(&mut self, set: Set) -> (&mut SetTable, &Meter) {
        (slot!(&mut self.objects, set, Set), &self.meter)
    }

    #[inline(always)]
    pub fn search_set(&self, set: Set, hash: i64, key: Value) -> Res<Search> {
        let table = self.set(set);
        self.search(hash, key, |probe| table.candidate(hash, probe))
    }
}

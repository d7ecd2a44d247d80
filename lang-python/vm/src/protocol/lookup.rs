//! Finding a key in a dict or a set, where hashing and comparing it may call the program's code, and that may pause or
//! change the table. A position is good only until the next call.

use crate::heap::{Probe, Search};
use crate::prelude::*;

impl Vm {
    /// Where the key with this hash is in a dict.
    #[inline]
    pub fn dict_find(&mut self, dict: Dict, hash: i64, key: Value) -> Res<Option<usize>> {
        let search = self.heap.search_dict(dict, hash, key)?;
        self.resolve(search, dict.into(), hash, key)
    }

    /// Where the member with this hash is in a set.
    #[inline]
    pub fn set_find(&mut self, set: Set, hash: i64, key: Value) -> Res<Option<usize>> {
        let search = self.heap.search_set(set, hash, key)?;
        self.resolve(search, set.into(), hash, key)
    }

    #[inline(always)]
    fn resolve(&mut self, search: Search, table: Value, hash: i64, key: Value) -> Res<Option<usize>> {
        match search {
            Search::Found(position) => Ok(Some(position)),
            Search::Missing => Ok(None),
            Search::Unsure => self.find_by_methods(table, hash, key),
        }
    }

    #[cold]
    fn find_by_methods(&mut self, table: Value, hash: i64, key: Value) -> Res<Option<usize>> {
        let version_of = |heap: &Heap| match table {
            Value::Dict(dict) => u64::from(heap.dict(dict).version()),
            Value::Set(set) => u64::from(heap.set(set).version()),
            _ => 0,
        };
        let candidate = |heap: &Heap, probe: &mut Probe| match table {
            Value::Dict(dict) => heap.dict(dict).candidate(hash, probe),
            Value::Set(set) => heap.set(set).candidate(hash, probe),
            _ => None,
        };
        let start = |heap: &Heap| {
            let mut probe = Probe::new(hash);
            (version_of(heap), candidate(heap, &mut probe), probe)
        };
        // The outer loop only goes round if the logged result is from before a later call that changed the table.
        loop {
            let (version, position) = self.repeat(start(&self.heap), |vm, (version, next, mut probe)| {
                let Some((position, other)) = next else { return Ok(Break((version, None))) };
                let equal = vm.eq(other, key)?;
                Ok(if version_of(&vm.heap) != version {
                    Continue(start(&vm.heap))
                } else if equal {
                    Break((version, Some(position)))
                } else {
                    Continue((version, candidate(&vm.heap, &mut probe), probe))
                })
            })?;
            if version == version_of(&self.heap) {
                return Ok(position);
            }
            self.charge(1)?;
        }
    }

    /// Runs `work` with a key's hash and position. If finding them takes a call, the whole of it happens only once.
    #[inline(always)]
    pub fn with_dict_entry<T: crate::replay::State>(
        &mut self,
        dict: Dict,
        key: Value,
        work: impl FnOnce(&mut Heap, i64, Option<usize>) -> Res<T>,
    ) -> Res<T> {
        if let Some(hash) = self.heap.plain_hash(key)? {
            match self.heap.search_dict(dict, hash, key)? {
                Search::Found(position) => return work(&mut self.heap, hash, Some(position)),
                Search::Missing => return work(&mut self.heap, hash, None),
                Search::Unsure => {}
            }
        }
        self.once(|vm| {
            let hash = vm.hash(key)?;
            let position = vm.find_by_methods(dict.into(), hash, key)?;
            work(&mut vm.heap, hash, position)
        })
    }

    pub fn dict_get(&mut self, dict: Dict, key: Value) -> Res<Option<Value>> {
        self.with_dict_entry(dict, key, |heap, _, position| {
            Ok(position.map(|position| heap.dict(dict).entry(position).value))
        })
    }

    pub fn dict_set(&mut self, dict: Dict, key: Value, value: Value) -> Res<()> {
        self.with_dict_entry(dict, key, |heap, hash, position| heap.store_entry(dict, position, hash, key, value))
    }

    /// Removes a key, and gives its value.
    pub fn dict_remove(&mut self, dict: Dict, key: Value) -> Res<Option<Value>> {
        self.with_dict_entry(dict, key, |heap, _, position| {
            Ok(position.map(|position| heap.dict_mut(dict).0.remove(position).value))
        })
    }

    pub fn set_add(&mut self, set: Set, member: Value) -> Res<()> {
        let hash = self.hash(member)?;
        if self.set_find(set, hash, member)?.is_none() {
            let (table, meter) = self.heap.set_mut(set);
            table.insert(meter, hash, member)?;
        }
        Ok(())
    }
}

//! The tables that all the code of a unit shares: constants, each stored once, global slots and attribute sites.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::{Constant, ConstantId, Unit};

#[derive(Default)]
pub(crate) struct Pool {
    pub unit: Unit,
    index: HashTable<ConstantId>,
    hasher: DefaultHashBuilder,
    /// For each constant, the slot of the global of that name.
    slots: Vec<Option<u32>>,
}

/// What makes two constants the same. Floats compare by bits, which keeps `0.0` and `-0.0` apart.
#[derive(PartialEq, Hash)]
enum Identity<'a> {
    Word(u8, u64),
    Bytes(u8, &'a [u8]),
    Items(u8, &'a [ConstantId]),
}

impl<'a> Identity<'a> {
    fn text(text: &'a str) -> Self {
        Identity::Bytes(0, text.as_bytes())
    }

    fn of(constant: &'a Constant) -> Self {
        match constant {
            Constant::None => Identity::Word(0, 0),
            Constant::Ellipsis => Identity::Word(1, 0),
            Constant::Bool(value) => Identity::Word(2, u64::from(*value)),
            Constant::Int(value) => Identity::Word(3, value.cast_unsigned()),
            Constant::Float(value) => Identity::Word(4, value.to_bits()),
            Constant::Imaginary(value) => Identity::Word(5, value.to_bits()),
            Constant::Str(text) => Identity::text(text),
            Constant::Bytes(bytes) => Identity::Bytes(1, bytes),
            Constant::BigInt(bytes) => Identity::Bytes(2, bytes),
            Constant::Tuple(items) => Identity::Items(0, items),
            Constant::FrozenSet(items) => Identity::Items(1, items),
        }
    }
}

impl Pool {
    pub fn constant(&mut self, constant: Constant) -> ConstantId {
        self.find(&Identity::of(&constant)).unwrap_or_else(|hash| self.insert(hash, constant))
    }

    pub fn text(&mut self, text: &str) -> ConstantId {
        self.find(&Identity::text(text)).unwrap_or_else(|hash| self.insert(hash, Constant::Str(text.to_owned())))
    }

    pub fn global(&mut self, name: &str) -> u32 {
        let name = self.text(name);
        if self.slots.len() <= name as usize {
            self.slots.resize(self.unit.constants.capacity(), None);
        }
        *self.slots[name as usize].get_or_insert_with(|| {
            self.unit.globals.push(name);
            self.unit.globals.len() as u32 - 1
        })
    }

    pub fn site(&mut self, attribute: &str) -> u32 {
        let name = self.text(attribute);
        self.unit.sites.push(name);
        self.unit.sites.len() as u32 - 1
    }

    /// The constant, or else the hash to insert it under.
    fn find(&self, identity: &Identity) -> Result<ConstantId, u64> {
        let hash = self.hasher.hash_one(identity);
        let same = |&id: &ConstantId| Identity::of(&self.unit.constants[id as usize]) == *identity;
        self.index.find(hash, same).copied().ok_or(hash)
    }

    fn insert(&mut self, hash: u64, constant: Constant) -> ConstantId {
        let constants = &mut self.unit.constants;
        let id = constants.len() as ConstantId;
        constants.push(constant);
        self.index.insert_unique(hash, id, |&id| self.hasher.hash_one(Identity::of(&constants[id as usize])));
        id
    }
}

//! What stands behind the table of built-in types: their handles, and finding their members by name.

use std::sync::OnceLock;

use hashbrown::HashTable;

use super::{TYPES, Ty};
use crate::name::{Name, name};
use crate::native::{Kind, Members, NativeId};
use crate::value::Value;

/// A built-in type, or a class in the heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Class(u64);

impl Class {
    const BUILTIN: u64 = 1 << 31;

    pub(crate) fn at(address: u64) -> Self {
        Class(address)
    }

    #[inline(always)]
    pub(crate) fn from_bits(bits: u32) -> Self {
        Class(u64::from(bits))
    }

    #[inline(always)]
    pub(crate) fn bits(self) -> u64 {
        self.0
    }

    #[inline(always)]
    pub(crate) fn address(self) -> Option<usize> {
        (self.0 < Self::BUILTIN).then_some(self.0 as usize)
    }

    #[inline(always)]
    pub fn builtin(self) -> Option<Ty> {
        Ty::ALL.get(self.0.checked_sub(Self::BUILTIN)? as usize).copied()
    }
}

impl From<Ty> for Class {
    #[inline(always)]
    fn from(ty: Ty) -> Self {
        ty.class()
    }
}

pub struct TypeSpec {
    pub(super) name: &'static str,
    pub(super) base: Ty,
    pub(super) open: bool,
    pub members: Members,
}

macro_rules! types {
    (@open) => { true };
    (@sealed) => { false };
    ($($(#[$gate:meta])* $ty:ident $name:literal < $base:ident, $open:ident, $members:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Ty {
            $($(#[$gate])* $ty,)*
        }

        impl Ty {
            pub const ALL: &[Ty] = &[$($(#[$gate])* Ty::$ty,)*];
        }

        pub static TYPES: [TypeSpec; Ty::ALL.len()] = [$(
            $(#[$gate])*
            TypeSpec { name: $name, base: Ty::$base, open: types!(@$open), members: &$members },
        )*];
    };
}
pub(super) use types;

impl Ty {
    #[inline(always)]
    pub const fn class(self) -> Class {
        Class(Class::BUILTIN + self as u64)
    }

    /// With its module, unless that is `builtins`.
    pub fn full_name(self) -> &'static str {
        TYPES[self as usize].name
    }

    pub fn name(self) -> &'static str {
        self.full_name().rsplit_once('.').map_or(self.full_name(), |(_, name)| name)
    }

    pub fn module(self) -> &'static str {
        self.full_name().rsplit_once('.').map_or("builtins", |(module, _)| module)
    }

    #[inline]
    pub fn base(self) -> Option<Ty> {
        (self != Ty::Object).then(|| TYPES[self as usize].base)
    }

    pub fn can_be_subclassed(self) -> bool {
        TYPES[self as usize].open
    }

    /// The type that decides what its instances are made of. All exceptions are made alike, and so are all dicts.
    pub fn layout(self) -> Ty {
        let mut ancestors = std::iter::successors(Some(self), |ty| ty.base());
        ancestors.find(|ty| matches!(ty, Ty::BaseException | Ty::Dict)).unwrap_or(self)
    }

    /// Made on first use, and then shared by all the runs of the process.
    #[inline]
    pub(crate) fn index(self) -> &'static Index {
        static INDEXES: [OnceLock<Index>; Ty::ALL.len()] = [const { OnceLock::new() }; Ty::ALL.len()];
        INDEXES[self as usize].get_or_init(|| Index::of(self as usize, self.base().map(Ty::index)))
    }
}

#[derive(Clone, Copy)]
struct Row {
    name: Name<'static>,
    value: Value,
    inherited: bool,
}

/// The members of a built-in type or a native module, by name.
pub(crate) struct Index {
    rows: HashTable<Row>,
    pub new: Option<NativeId>,
    /// Unless it is `object`'s, which does nothing.
    pub init: Option<NativeId>,
    pub next: Option<NativeId>,
}

#[inline(always)]
fn spread(name: Name) -> u64 {
    u64::from(name.hash).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl Index {
    pub(crate) fn of(owner: usize, base: Option<&Index>) -> Self {
        let own = NativeId::all_of(owner).filter(|native| native.member().kind != Kind::Setter);
        let own =
            own.map(|native| Row { name: Name::new(native.member().name()), value: native.value(), inherited: false });
        let inherited = base.into_iter().flat_map(|base| &base.rows).map(|row| Row { inherited: true, ..*row });
        let mut index = Index { rows: HashTable::new(), new: None, init: None, next: None };
        for row in own.chain(inherited) {
            index
                .rows
                .entry(spread(row.name), |other| other.name == row.name, |other| spread(other.name))
                .or_insert(row);
        }
        [index.new, index.init, index.next] =
            [name!("__new__"), name!("__init__"), name!("__next__")].map(|name| match index.inherited(name) {
                Some(Value::Native(native)) if native.owner() != Some(Ty::Object) => Some(native),
                _ => None,
            });
        index
    }

    #[inline]
    fn row(&self, name: Name) -> Option<&Row> {
        self.rows.find(spread(name), |row| row.name == name)
    }

    #[inline]
    pub fn own(&self, name: Name) -> Option<Value> {
        self.row(name).filter(|row| !row.inherited).map(|row| row.value)
    }

    /// Its own member, or else that of a base.
    #[inline]
    pub fn inherited(&self, name: Name) -> Option<Value> {
        self.row(name).map(|row| row.value)
    }
}

//! What the VM has: its modules, their members and its builtins. The check reads this to say what is unsupported before
//! a run, and the docs are generated from it.

use std::sync::{Arc, OnceLock};

use stelp_python_compiler::Unit;

use crate::modules::{NATIVE_MODULES, index_of};
use crate::native::NativeId;
use crate::prelude::*;

/// A module written in Python, as the build script compiled it.
struct LibraryModule {
    name: &'static str,
    /// Its `__all__`, sorted.
    exports: &'static [&'static str],
    code: &'static [u8],
}

/// Sorted by name.
const LIBRARY: &[LibraryModule] = include!(concat!(env!("OUT_DIR"), "/library.rs"));

#[derive(Clone, Copy, Debug)]
pub(crate) enum ModuleKind {
    Native(usize),
    Library(usize),
}

impl ModuleKind {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..NATIVE_MODULES.len()).map(Self::Native).chain((0..LIBRARY.len()).map(Self::Library))
    }

    pub fn named(name: &str) -> Option<Self> {
        let native = || NATIVE_MODULES.iter().position(|module| module.name == name).map(Self::Native);
        LIBRARY.binary_search_by_key(&name, |module| module.name).ok().map(Self::Library).or_else(native)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Native(index) => NATIVE_MODULES[index].name,
            Self::Library(index) => LIBRARY[index].name,
        }
    }

    /// Whether it exists only for the library.
    pub fn is_hidden(self) -> bool {
        self.name() != "__future__" && self.name().split('.').any(|part| part.starts_with('_'))
    }

    pub fn exports(self, name: &str) -> bool {
        !self.is_hidden()
            && match self {
                Self::Native(index) => index_of(index).own(Name::new(name)).is_some(),
                Self::Library(index) => LIBRARY[index].exports.binary_search(&name).is_ok(),
            }
    }

    pub fn members(self) -> Vec<&'static str> {
        match self {
            Self::Native(index) => {
                NativeId::all_of(Ty::ALL.len() + index).map(|native| native.member().name()).collect()
            }
            Self::Library(index) => LIBRARY[index].exports.to_vec(),
        }
    }

    /// The full name of a package's module that programs may see.
    pub fn submodule(self, name: &str) -> Option<&'static str> {
        let Self::Library(index) = self else { return None };
        let rest = |module: &LibraryModule| module.name.strip_prefix(self.name())?.strip_prefix('.');
        let mut inside = LIBRARY[index + 1..].iter().take_while(|module| rest(module).is_some());
        inside.find(|module| rest(module) == Some(name) && !name.starts_with('_')).map(|module| module.name)
    }

    pub fn native_member(self, name: Name) -> Option<Value> {
        if let Self::Native(index) = self { index_of(index).own(name) } else { None }
    }

    /// A library module's code: unpacked on first use, and then shared by all the runs of the process.
    pub fn unit(self) -> Res<Option<Arc<Unit>>> {
        static UNITS: [OnceLock<Option<Arc<Unit>>>; LIBRARY.len()] = [const { OnceLock::new() }; LIBRARY.len()];
        let Self::Library(index) = self else { return Ok(None) };
        let unit = UNITS[index].get_or_init(|| postcard::from_bytes(LIBRARY[index].code).ok().map(Arc::new));
        unit.clone().map(Some).ok_or_else(|| error!(SystemError, "the module '{}' is damaged", self.name()))
    }
}

fn visible(name: &str) -> Option<ModuleKind> {
    ModuleKind::named(name).filter(|kind| !kind.is_hidden())
}

/// The modules that a program can import, in order.
pub fn modules() -> Vec<&'static str> {
    let mut names: Vec<_> = ModuleKind::all().filter(|kind| !kind.is_hidden()).map(ModuleKind::name).collect();
    names.sort_unstable();
    names
}

pub fn has_module(name: &str) -> bool {
    visible(name).is_some()
}

/// What a module exports, without its submodules.
pub fn members(module: &str) -> Vec<&'static str> {
    visible(module).map(ModuleKind::members).unwrap_or_default()
}

pub fn has_member(module: &str, name: &str) -> bool {
    visible(module).is_some_and(|kind| kind.exports(name) || kind.submodule(name).is_some())
}

/// Each built-in type's full name, with the names of its own members.
pub fn types() -> Vec<(&'static str, Vec<&'static str>)> {
    let members = |ty: Ty| NativeId::all_of(ty as usize).map(|native| native.member().name()).collect();
    Ty::ALL.iter().map(|&ty| (ty.full_name(), members(ty))).collect()
}

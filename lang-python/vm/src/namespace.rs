//! Modules as a run holds them, and their attributes. A program sees only what a module exports, and only if the policy
//! allows that member; the library sees everything in the modules that it imports.

use stelp_core::List as PolicyList;

use crate::catalogue::ModuleKind;
use crate::interpreter::Origin;
use crate::native::Kind;
use crate::prelude::*;
use crate::value::Module;

/// The program's own module.
pub(crate) const MAIN: Module = Module(0);

pub(crate) struct Namespace {
    pub name: &'static str,
    /// Nothing for the program's own.
    pub kind: Option<ModuleKind>,
    /// The slot in [`Vm::globals`] of each name.
    pub slots: Dict,
    /// What the program has assigned to names that the module does not export, which the module must not see.
    added: Option<Dict>,
    /// Its body has run to the end.
    pub ready: bool,
}

impl Namespace {
    pub fn package(&self) -> &'static str {
        self.name.split_once('.').map_or(self.name, |(package, _)| package)
    }

    pub fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&[self.slots.into(), self.added.map_or(Value::None, Value::Dict)]);
    }
}

impl Vm {
    pub(crate) fn new_module(&mut self, name: &'static str, kind: Option<ModuleKind>) -> Res<Module> {
        let slots = self.heap.new_dict()?;
        if self.globals.is_empty() {
            self.globals.reserve(&self.heap.meter, 16)?;
            self.globals.push(&self.heap.meter, Value::Unbound)?;
        }
        self.modules.push(Namespace {
            name,
            kind,
            slots,
            added: None,
            ready: !matches!(kind, Some(ModuleKind::Library(_))),
        });
        Ok(Module(self.modules.len() as u64 - 1))
    }

    pub(crate) fn module(&self, module: Module) -> &Namespace {
        &self.modules[module.0 as usize]
    }

    pub(crate) fn module_name(&mut self, module: Module) -> Res<Str> {
        self.heap.new_str(self.modules[module.0 as usize].name)
    }

    fn existing_slot(&self, module: Module, name: Name) -> Option<u32> {
        self.heap.get_name(self.module(module).slots, name)?.small_int().map(|slot| slot as u32)
    }

    /// The slot of a module's variable, which is made, unbound, if there is none.
    pub(crate) fn slot(&mut self, module: Module, name: Str) -> Res<u32> {
        if let Some(slot) = self.existing_slot(module, self.heap.name(name)) {
            return Ok(slot);
        }
        let (slot, hash) = (self.globals.len(), self.heap.name(name).hash.into());
        self.globals.push(&self.heap.meter, Value::Unbound)?;
        self.heap.store_entry(self.module(module).slots, None, hash, name.into(), Value::size(slot))?;
        Ok(slot as u32)
    }

    pub(crate) fn variable(&self, module: Module, name: Name) -> Option<Value> {
        self.globals[self.existing_slot(module, name)? as usize].bound()
    }

    pub(crate) fn set_variable(&mut self, module: Module, name: Str, value: Value) -> Res<()> {
        let slot = self.slot(module, name)?;
        self.globals[slot as usize] = value;
        Ok(())
    }

    /// The bound variables of a module, in the order in which their names were first used.
    pub(crate) fn variables(&self, module: Module) -> impl Iterator<Item = (Str, Value)> {
        self.heap.dict(self.module(module).slots).iter().filter_map(|entry| match (entry.key, entry.value) {
            (Value::Str(name), Value::Int(slot)) => Some((name, self.globals[slot as usize].bound()?)),
            _ => None,
        })
    }

    /// Whether a program may know of a module's member. It halts the run if the policy refuses it.
    fn admit_member(&self, module: Module, name: Str) -> Res<bool> {
        let (namespace, name) = (self.module(module), self.heap.str(name));
        let exists = namespace.kind.is_some_and(|kind| kind.exports(name) || kind.submodule(name).is_some());
        if exists {
            self.require(PolicyList::Imports, &format!("{}.{name}", namespace.name))?;
        }
        if namespace.name == "builtins" && (exists || stelp_python_front::is_builtin(name)) {
            self.require(PolicyList::Builtins, name)?;
        }
        Ok(exists)
    }

    /// Whether a unit reads this module's members unjudged. A module that a program hands to the library in place of
    /// some other object, as in `Random.uniform(random, 0, 1)`, is still judged.
    pub(crate) fn is_trusted_with(&self, unit: usize, module: Module) -> bool {
        self.units[unit].packages.contains(&self.module(module).package())
    }

    /// The slot of a member that has a value, if code of this unit may read it.
    pub(crate) fn bound_slot(&self, module: Module, name: Str, unit: usize) -> Res<Option<u32>> {
        let slot = self.existing_slot(module, self.heap.name(name));
        let Some(slot) = slot.filter(|&slot| self.globals[slot as usize] != Value::Unbound) else { return Ok(None) };
        Ok((self.is_trusted_with(unit, module) || self.admit_member(module, name)?).then_some(slot))
    }

    /// A module's attribute, for a program.
    pub(crate) fn module_attribute(&mut self, module: Module, name: Str) -> Res<Value> {
        if self.admit_member(module, name)? {
            return self.trusted_module_attribute(module, name);
        }
        let added = self.module(module).added.and_then(|added| self.heap.get_name(added, self.heap.name(name)));
        added.ok_or_else(|| self.no_member(module, name))
    }

    /// Any of a module's variables. Those of a native module, and some of the library's, are made on first use.
    pub(crate) fn trusted_module_attribute(&mut self, module: Module, name: Str) -> Res<Value> {
        self.once(|vm| {
            if let Some(value) = vm.once(|vm| Ok(vm.variable(module, vm.heap.name(name))))? {
                return Ok(value);
            }
            let (kind, key) = (vm.module(module).kind, vm.heap.name(name));
            let value = if let Some(member) = kind.and_then(|kind| kind.native_member(key)) {
                vm.native_value(member)?
            } else if let Some(submodule) = kind.and_then(|kind| kind.submodule(key.text)) {
                vm.import(submodule)?.into()
            } else if let Some(hook) = vm.variable(module, name!("__getattr__")) {
                vm.call(hook, &[name.into()])?
            } else if key.text == "__name__" {
                vm.module_name(module)?.into()
            } else {
                return Err(vm.no_member(module, name));
            };
            vm.set_variable(module, name, value)?;
            Ok(value)
        })
    }

    fn native_value(&mut self, member: Value) -> Res<Value> {
        match member {
            Value::Native(native) if native.member().kind == Kind::Getter => self.call(member, &[]),
            _ => Ok(member),
        }
    }

    /// A builtin that exists.
    pub(crate) fn builtin(&mut self, name: Str) -> Res<Value> {
        let member = crate::modules::builtins().own(self.heap.name(name));
        self.native_value(member.unwrap_or(Value::None))
    }

    /// Assigns a module's attribute, or deletes it if `value` is unbound.
    pub(crate) fn set_module_attribute(&mut self, module: Module, name: Str, value: Value) -> Res<()> {
        // The library may redirect a stream for a program that cannot name it.
        let by_library = self.running().is_some_and(|unit| matches!(unit.origin, Origin::Library));
        let is_stream = self.module(module).name == "sys" && self.heap.str(name).starts_with("std");
        if (by_library && is_stream) || self.admit_member(module, name)? {
            return self.set_variable(module, name, value);
        }
        let added = match self.module(module).added {
            Some(added) => added,
            None => self.heap.new_dict()?,
        };
        self.modules[module.0 as usize].added = Some(added);
        self.set_in(added, module.into(), name, value)
    }

    #[cold]
    fn no_member(&self, module: Module, name: Str) -> Fault {
        error!(AttributeError, "module '{}' has no attribute '{}'", self.module(module).name, self.heap.str(name))
    }
}

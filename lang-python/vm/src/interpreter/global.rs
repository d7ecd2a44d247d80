//! Global variables: linking a unit's names to slots, and falling back to tools and builtins.

use stelp_core::{List as PolicyList, Preset, Vocabulary};

use super::{Origin, Variables};
use crate::namespace::MAIN;
use crate::prelude::*;

impl Vm {
    fn global_name(&mut self, unit: usize, global: u32) -> Res<Str> {
        self.constant_str(unit, self.units[unit].unit.globals[global as usize])
    }

    pub(super) fn load_global(&mut self, unit: usize, global: u32) -> Res<Value> {
        let name = self.global_name(unit, global)?;
        let (found, linked) = match self.units[unit].variables {
            Variables::Module(module) => {
                let slot = self.slot(module, name)?;
                self.units[unit].links[global as usize].slot = slot;
                (self.globals[slot as usize].bound(), true)
            }
            Variables::Mappings { locals, globals } => {
                let found = match (self.optional_item(locals, name.into())?, globals) {
                    (None, Some(globals)) => self.heap.get_name(globals, self.heap.name(name)),
                    (None, None) => self.variable(MAIN, self.heap.name(name)),
                    (found, _) => found,
                };
                (found, false)
            }
        };
        if let Some(value) = found {
            return Ok(value);
        }
        let Some(value) = self.implicit_global(unit, name)? else { return Err(self.undefined(name)) };
        if linked {
            self.units[unit].links[global as usize].fallback = value;
        }
        Ok(value)
    }

    /// Assigns a global variable, or deletes it if `value` is unbound.
    pub(super) fn store_global(&mut self, unit: usize, global: u32, value: Value) -> Res<()> {
        let name = self.global_name(unit, global)?;
        if let Variables::Module(module) = self.units[unit].variables {
            let slot = self.slot(module, name)?;
            self.units[unit].links[global as usize].slot = slot;
            if value != Value::Unbound {
                self.globals[slot as usize] = value;
                return Ok(());
            }
        }
        self.store_named_global(unit, name, value)
    }

    pub(crate) fn store_named_global(&mut self, unit: usize, name: Str, value: Value) -> Res<()> {
        let is_in_body = self.frames.last().is_some_and(|frame| frame.code == 0);
        let module = match self.units[unit].variables {
            Variables::Module(module) => module,
            Variables::Mappings { locals, .. } if is_in_body => return self.store_name(locals, name, value),
            Variables::Mappings { globals: Some(globals), .. } => return self.store_name(globals.into(), name, value),
            Variables::Mappings { globals: None, .. } => MAIN,
        };
        if value == Value::Unbound && self.variable(module, self.heap.name(name)).is_none() {
            return Err(self.undefined(name));
        }
        self.set_variable(module, name, value)
    }

    /// Assigns a variable that lives in a mapping, or deletes it if `value` is unbound.
    pub(crate) fn store_name(&mut self, namespace: Value, name: Str, value: Value) -> Res<()> {
        if value != Value::Unbound {
            return self.set_item(namespace, name.into(), value);
        }
        self.catch(Ty::KeyError, |vm| vm.delete_item(namespace, name.into()))?.ok_or_else(|| self.undefined(name))
    }

    /// `namespace[key]`; nothing if it has no such key.
    pub(crate) fn optional_item(&mut self, namespace: Value, key: Value) -> Res<Option<Value>> {
        match namespace {
            Value::Dict(dict) => self.dict_get(dict, key),
            _ => self.catch(Ty::KeyError, |vm| vm.get_item(namespace, key)),
        }
    }

    #[cold]
    pub(crate) fn undefined(&self, name: Str) -> Fault {
        error!(NameError, "name '{}' is not defined", self.heap.str(name))
    }

    /// What a name means where nothing has been assigned to it.
    fn implicit_global(&mut self, unit: usize, name: Str) -> Res<Option<Value>> {
        let (text, origin) = (self.heap.str(name), &self.units[unit].origin);
        match (text, self.units[unit].variables) {
            ("__name__", Variables::Module(module)) => return self.module_name(module).map(|name| Some(name.into())),
            ("__name__", _) => return self.module_name(MAIN).map(|name| Some(name.into())),
            ("__doc__" | "__package__" | "__spec__", _) => return Ok(Some(Value::None)),
            _ => {}
        }
        let is_programs = matches!(origin, Origin::Program(_) | Origin::Evaluated);
        if is_programs && self.policy.tools.get(text).is_some() {
            return self.tool(name).map(Some);
        } else if crate::modules::builtins().own(self.heap.name(name)).is_none() {
            // One that only CPython has is refused all the same.
            if is_programs && stelp_python_front::is_builtin(text) {
                self.require(PolicyList::Builtins, text)?;
            }
            return Ok(None);
        }
        // The check took a name that the program assigns somewhere for the program's own. It may not be, here.
        let is_pure =
            || stelp_python_front::Python.in_preset(&self.policy, PolicyList::Builtins, Preset::Standard, text);
        if is_programs || (matches!(origin, Origin::Generated) && !is_pure()) {
            self.require(PolicyList::Builtins, text)?;
        }
        self.builtin(name).map(Some)
    }
}

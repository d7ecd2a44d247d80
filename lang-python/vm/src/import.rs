//! Importing. A module's body runs once in a run, on first use; a program's imports are judged again here.

use stelp_core::List as PolicyList;

use crate::catalogue::ModuleKind;
use crate::interpreter::{Origin, Variables};
use crate::prelude::*;
use crate::value::Module;

impl Vm {
    pub(crate) fn loaded_module(&self, name: &str) -> Option<Module> {
        self.modules.iter().position(|module| module.name == name).map(|index| Module(index as u64))
    }

    /// A module by its full name, whoever asks.
    pub(crate) fn import(&mut self, name: &str) -> Res<Module> {
        self.once(|vm| {
            let (module, body) = vm.once(|vm| match vm.loaded_module(name) {
                Some(module) => Ok((module, Value::None)),
                None => vm.start_module(name),
            })?;
            if !body.is_none() {
                let outcome = vm.call(body, &[]);
                if outcome.as_ref().is_err_and(Fault::is_exception) {
                    vm.modules[module.0 as usize].name = "";
                }
                outcome?;
                vm.modules[module.0 as usize].ready = true;
            }
            Ok(module)
        })
    }

    /// Makes a module, and gives its body if it has one to run.
    fn start_module(&mut self, name: &str) -> Res<(Module, Value)> {
        let kind = ModuleKind::named(name).ok_or_else(|| error!(ModuleNotFoundError, "No module named '{name}'"))?;
        let module = Module(self.modules.len() as u64);
        let body = match kind.unit()? {
            Some(unit) => self.load(unit, Origin::Library, Variables::Module(module))?.into(),
            None => Value::None,
        };
        Ok((self.new_module(kind.name(), Some(kind))?, body))
    }

    /// Forgets the modules whose bodies were halted, so that a session imports them afresh.
    pub(crate) fn forget_unfinished_modules(&mut self) {
        self.modules.iter_mut().filter(|module| !module.ready).for_each(|module| module.name = "");
    }

    /// A global of a library module, or a member of a native one, which is imported if need be.
    pub fn library_member(&mut self, module: &str, name: &str) -> Res<Value> {
        if module == "builtins" {
            // Not the module's variable, which a program may have replaced.
            let name = self.heap.new_str(name)?;
            return self.builtin(name);
        }
        self.once(|vm| {
            let loaded =
                |vm: &mut Vm| Ok(vm.loaded_module(module).and_then(|module| vm.variable(module, Name::new(name))));
            if let Some(value) = vm.once(loaded)? {
                return Ok(value);
            }
            let (module, name) = (vm.import(module)?, vm.heap.new_str(name)?);
            vm.trusted_module_attribute(module, name)
        })
    }

    pub(crate) fn import_statement(&mut self, unit: usize, name: &str, leaf: bool) -> Res<Module> {
        let for_library = matches!(self.units[unit].origin, Origin::Library);
        let module = self.import_checked(name, leaf, for_library)?;
        if for_library && !self.is_trusted_with(unit, module) {
            let package = self.module(module).package();
            self.units[unit].packages.push(package);
        }
        Ok(module)
    }

    /// The module, or unless `leaf` its top-level package.
    pub(crate) fn import_checked(&mut self, name: &str, leaf: bool, for_library: bool) -> Res<Module> {
        if name.starts_with('.') {
            raise!(ImportError, "attempted relative import with no known parent package");
        } else if !for_library {
            self.require(PolicyList::Imports, name)?;
            if ModuleKind::named(name).is_some_and(ModuleKind::is_hidden) {
                raise!(ModuleNotFoundError, "No module named '{name}'");
            }
        }
        let module = self.import(name)?;
        match name.split_once('.') {
            Some((package, _)) if !leaf => self.import(package),
            _ => Ok(module),
        }
    }

    pub(crate) fn import_from(&mut self, unit: usize, module: Module, name: Str) -> Res<Value> {
        let member = self.catch(Ty::AttributeError, |vm| match vm.units[unit].origin {
            Origin::Library => vm.trusted_module_attribute(module, name),
            _ => vm.get_attribute(module.into(), name),
        })?;
        member.ok_or_else(|| {
            let (name, module) = (self.heap.str(name), self.module(module).name);
            error!(ImportError, "cannot import name '{name}' from '{module}' (unknown location)")
        })
    }

    /// `from module import *`, in the running code. It passes over the members that the policy refuses.
    pub(crate) fn import_star(&mut self, module: Module) -> Res<()> {
        let (Some(kind), Some(frame)) = (self.module(module).kind, self.frames.last()) else { return Ok(()) };
        let (unit, names) = (frame.unit as usize, kind.members());
        self.repeat(0, |vm, index: usize| {
            let Some(&name) = names.get(index) else { return Ok(Break(())) };
            let is_allowed = || vm.allows(PolicyList::Imports, &format!("{}.{name}", kind.name()));
            if !name.starts_with('_') && (matches!(vm.units[unit].origin, Origin::Library) || is_allowed()) {
                let name = vm.heap.new_str(name)?;
                let value = vm.import_from(unit, module, name)?;
                vm.store_named_global(unit, name, value)?;
            }
            Ok(Continue(index + 1))
        })
    }
}

//! `None`, `NotImplemented` and `...`, and the little that a module can do besides having attributes.

use crate::prelude::*;
use crate::value::Module;

pub const NONE: &[Member] = &[
    function!("__new__(cls, /)", |_: &mut Vm| Ok(Value::None)),
    method!("__repr__(self, /)", |_: &mut Vm| Ok("None")),
    method!("__bool__(self, /)", |_: &mut Vm| Ok(false)),
    method!("__hash__(self, /)", |vm: &mut Vm| vm.hash(Value::None)),
];

pub const NOT_IMPLEMENTED: &[Member] = &[
    function!("__new__(cls, /)", |_: &mut Vm| Ok(Value::NotImplemented)),
    method!("__repr__(self, /)", |_: &mut Vm| Ok("NotImplemented")),
];

pub const ELLIPSIS: &[Member] = &[
    function!("__new__(cls, /)", |_: &mut Vm| Ok(Value::Ellipsis)),
    method!("__repr__(self, /)", |_: &mut Vm| Ok("Ellipsis")),
];

pub const MODULE: &[Member] = &[
    method!("__repr__(self, /)", |vm: &mut Vm, this: Module| Ok(format!(
        "<module '{}' (built-in)>",
        vm.module(this).name
    ))),
    method!("__dir__(self, /)", |vm: &mut Vm, this: Module| {
        let names = vm.heap.new_list(Buf::new())?;
        for name in crate::catalogue::members(vm.module(this).name) {
            let name = vm.heap.new_str(name)?;
            vm.heap.push(names, name.into())?;
        }
        Ok(names)
    }),
    getter!("__name__", Vm::module_name),
];

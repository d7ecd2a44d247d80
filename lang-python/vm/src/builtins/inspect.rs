//! The built-in functions that ask an object about itself.

use crate::prelude::*;

pub const MEMBERS: &[Member] = &[
    function!("len(obj, /)", |vm: &mut Vm, object: Value| vm.len(object)),
    function!("repr(obj, /)", Vm::repr),
    function!("hash(obj, /)", Vm::hash),
    function!("isinstance(obj, class_or_tuple, /)", Vm::isinstance),
    function!("issubclass(cls, class_or_tuple, /)", Vm::issubclass),
];

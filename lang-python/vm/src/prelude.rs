//! The names that nearly every file of native code uses.

pub(crate) use std::ops::ControlFlow::{self, Break, Continue};

pub(crate) use stelp_python_compiler::{BinaryOp, CompareOp, UnaryOp};

pub(crate) use crate::buffer::{Buf, Text};
pub(crate) use crate::fault::{Fault, Res, error, raise};
pub(crate) use crate::heap::{Handle, Heap, Payload, Tracer};
pub(crate) use crate::meter::Meter;
pub(crate) use crate::name::{Name, name};
pub(crate) use crate::native::{
    Args, Argument, Member, Members, Nullable, class_method, function, getter, method, setter,
};
pub(crate) use crate::types::{Class, Ty};
pub(crate) use crate::value::{Bytes, Dict, Instance, List, Set, Str, Tuple, Value};
pub(crate) use crate::vm::Vm;

//! Python's operations on any value, as methods of [`Vm`](crate::vm::Vm). Each has a fast path for built-in values, and
//! otherwise calls the special methods of the value's class, so each may pause: see [`crate::replay`].

mod attribute;
mod call;
mod compare;
mod convert;
mod exception;
mod item;
mod iterate;
mod lookup;
mod operator;
mod text;

pub(crate) use call::{Values, prepend};
pub use item::{SliceBounds, Stride, Subscript, position};
pub use operator::{floor_div, modulo};
pub(crate) use operator::{int_operation, number_operation};

//! The built-in names. A file adds its functions, and the names of its types, with a line in the table below.

mod console;
pub(crate) mod containers;
mod evaluate;
pub(crate) mod exceptions;
pub(crate) mod inspect;
pub(crate) mod numbers;
mod reduce;

use crate::native::Members;

#[rustfmt::skip]
pub const MEMBERS: Members = &[
    // Objects and classes.
    inspect::MEMBERS,
    exceptions::CLASSES,
    exceptions::MEMBERS,
    console::MEMBERS,
    evaluate::MEMBERS,

    // Numbers.
    numbers::MEMBERS,

    // Text and bytes.
    crate::text::BUILTINS,

    // Containers.
    containers::MEMBERS,
    reduce::MEMBERS,
];

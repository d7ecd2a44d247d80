//! The built-in names. A file adds its functions, and the names of its types, with a line in the table below.

pub(crate) mod containers;
mod inspect;
pub(crate) mod numbers;
mod reduce;

use crate::native::Members;

#[rustfmt::skip]
pub const MEMBERS: Members = &[
    // Objects and classes.
    inspect::MEMBERS,

    // Numbers.
    numbers::MEMBERS,

    // Text and bytes.
    crate::text::BUILTINS,

    // Containers.
    containers::MEMBERS,
    reduce::MEMBERS,
];

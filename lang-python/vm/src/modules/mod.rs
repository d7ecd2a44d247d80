//! The native modules. A new one is a file of members and a line in the table below. One whose name starts with an
//! underscore serves the library, and no program can import it.

use crate::native::Members;

pub struct NativeModule {
    pub name: &'static str,
    pub members: Members,
}

const fn module(name: &'static str, members: Members) -> NativeModule {
    NativeModule { name, members }
}

#[rustfmt::skip]
pub static NATIVE_MODULES: &[NativeModule] = &[
    module("builtins", crate::builtins::MEMBERS),

    // Numbers and time.

    // Text and bytes.

    // Containers.

    // Algorithms and formats.
];

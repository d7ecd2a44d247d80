//! The C layer. `entries.rs` is generated from the interface; the other files hold what every entry has in common.
//! cbindgen makes `stelp.h` from all of them, so doc comments on exported items are written for C.

#![allow(unsafe_code, reason = "this is the edge")]
#![allow(clippy::missing_safety_doc, reason = "every function has the rules at the top of stelp.h")]

mod answer;
#[rustfmt::skip]
mod entries;
mod error;
mod pointers;

/// Raised only by a change that breaks compiled programs. New functions and new JSON fields do not raise it.
pub const STELP_ABI_VERSION: u32 = 1;

/// The `STELP_ABI_VERSION` of the library that is loaded.
#[unsafe(no_mangle)]
pub extern "C" fn stelp_abi_version() -> u32 {
    STELP_ABI_VERSION
}

//! `_json`: the reader and the writer behind the library's `json`. Neither recurses.

mod read;
mod scalar;
mod write;

use crate::prelude::*;

/// How deep arrays and objects may nest, which is about where CPython runs out of stack.
const MAX_DEPTH: usize = 1_500;

pub const MEMBERS: &[Member] = &[
    function!("read(text, start, whole, strict, hooks, /)", read::read),
    function!(
        "write(value, indent, item_separator, key_separator, ensure_ascii, allow_nan, sort_keys, /)",
        write::write
    ),
];

//! Text and bytes.

pub mod spec;

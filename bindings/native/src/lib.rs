//! The native library of every binding. `interface.rs` defines what it offers; the rest is how.

mod error;
mod host;
mod interface;
mod json;
mod replay;
mod shared_run;
mod shield;

uniffi::setup_scaffolding!();

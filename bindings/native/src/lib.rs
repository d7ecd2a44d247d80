//! The native library of every binding. `interface.rs` defines what it offers; the rest is how.

mod c;
mod error;
mod host;
mod interface;
mod json;
mod replay;
mod shared_run;
mod shield;
#[cfg(test)]
#[cfg(all(feature = "python", feature = "java", feature = "sql"))]
mod tests;

uniffi::setup_scaffolding!();

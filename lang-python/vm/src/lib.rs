//! The guarded Python VM. It has no ambient authority, charges all that it does to one run's meter, and can pause for
//! a tool call anywhere, because native code never calls the interpreter.
//!
//! | Module | Holds |
//! |---|---|
//! | `value`, `heap`, `buffer`, `meter`, `fault` | data, and its cost |
//! | `replay` | how native code calls Python without re-entering the interpreter |
//! | `protocol` | Python's operations on any value: call, compare, hash, iterate, attribute, item, text |
//! | `native` | how a Rust function becomes a Python one |
//! | `types`, `builtins`, `modules` | the built-in types, functions and native modules, each a table of members |
//! | `interpreter`, `intrinsics` | frames, the dispatch loop, and the rarer statements |
//! | `catalogue`, `namespace`, `import` | which modules there are, and what a program sees of them |
//! | `host` | tools, streams, clocks and JSON: the only ways in and out |
//! | `program`, `machine` | what the host drives |
//!
//! Modules written in Python are in the crate's `library` folder, and are compiled when the crate is built.

#![expect(clippy::wrong_self_convention, reason = "`vm.to_str(value)` converts its argument, which may run code")]

mod buffer;
mod builtins;
pub mod catalogue;
mod fault;
mod heap;
mod host;
mod import;
mod interpreter;
mod intrinsics;
mod machine;
mod meter;
mod modules;
mod name;
mod namespace;
mod native;
mod prelude;
mod program;
mod protocol;
mod replay;
mod text;
mod types;
mod value;
mod vm;

pub use host::OutputSink;
pub use machine::{Machine, Setup};
pub use program::{Program, ThisVm};

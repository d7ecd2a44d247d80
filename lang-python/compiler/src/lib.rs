//! Compiles the front-end's AST to register bytecode: plain data that is immutable and shared between threads.
//!
//! It takes one pass over the tree, in time linear in its size, and keeps CPython 3.12's order of evaluation.

mod assembler;
mod fold;
mod generate;
mod instr;
mod intrinsic;
mod pool;
mod unit;
mod verify;

use std::fmt;

use stelp_python_front::ast::{Module, Span};

pub use instr::{BinaryOp, CompareOp, Conversion, Instr, Reg, Simple, Target, UnaryOp};
pub use intrinsic::Intrinsic;
pub use unit::{Code, CodeKind, Constant, ConstantId, Handler, Handling, Local, Parameters, Unit};
pub use verify::verify;

/// How many variables and pending values one function may have at a time.
pub const MAX_REGISTERS: Reg = 65_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// A user's program, or the argument of `eval` or `exec`.
    Program,
    /// A module of the VM's own library. Spans, docstrings, annotations, `if TYPE_CHECKING:` and `from __future__` are
    /// dropped, and `getattr` and `hasattr` with a literal name become the trusted intrinsics.
    Library,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// The function at `span` needs more than [`MAX_REGISTERS`].
    TooManyRegisters { span: Span },
    /// A fault of ours.
    Internal(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::TooManyRegisters { .. } => {
                write!(f, "this code holds more than {MAX_REGISTERS} variables and values at once")
            }
            Error::Internal(fault) => write!(f, "the compiler made a mistake: {fault}"),
        }
    }
}

impl std::error::Error for Error {}

/// Compiles a module or an `eval` expression. `source` is the text that it was parsed from, which supplies the
/// annotations under `from __future__ import annotations`.
pub fn compile(module: &Module, source: &str, mode: Mode) -> Result<Unit, Error> {
    let unit = generate::unit(module, source, mode)?;
    if cfg!(debug_assertions) {
        verify(&unit)?;
    }
    Ok(unit)
}

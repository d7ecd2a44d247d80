//! Compiles the front-end's AST to register bytecode: plain data that is immutable and shared between threads.

mod helper;
mod instr;
mod unit;

pub use helper::Helper;
pub use instr::{BinaryOp, CompareOp, Conversion, Instr, Reg, Simple, Target, UnaryOp};
pub use unit::{Code, CodeKind, Constant, ConstantId, Handler, Handling, Local, Parameters, Unit};

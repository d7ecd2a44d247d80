//! A compiled program or library module: one array of instructions for all its functions, and their tables.

use serde::{Deserialize, Serialize};

use crate::{Instr, Reg, Target};

/// An index into [`Unit::constants`].
pub type ConstantId = u32;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Unit {
    pub instrs: Vec<Instr>,
    /// For each instruction, how many of the frame's registers are in use as it starts, operands included. The
    /// collector unbinds the rest, so that a spent temporary keeps nothing alive.
    pub live: Vec<Reg>,
    /// For each instruction, the byte range of its source. Empty for the library, which tracebacks leave out.
    pub spans: Vec<(u32, u32)>,
    /// The first is the module's body, which returns the value of a final expression statement, or else unbound.
    pub codes: Vec<Code>,
    pub constants: Vec<Constant>,
    /// The name of each global variable.
    pub globals: Vec<ConstantId>,
    /// The attribute that each site names. The VM keeps a cache for each.
    pub sites: Vec<ConstantId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Constant {
    None,
    Ellipsis,
    Bool(bool),
    Int(i64),
    /// Two's complement, least significant byte first.
    BigInt(Vec<u8>),
    Float(f64),
    Imaginary(f64),
    Str(String),
    Bytes(Vec<u8>),
    /// Nested at most 8 deep.
    Tuple(Vec<ConstantId>),
    FrozenSet(Vec<ConstantId>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CodeKind {
    Function,
    Generator,
    /// Also the body of a module that uses `await` at its top level.
    Coroutine,
    AsyncGenerator,
}

/// A function, a lambda, a generator expression, or the body of a class or module.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Code {
    pub kind: CodeKind,
    pub entry: Target,
    /// The size of a frame: at least 1.
    pub registers: Reg,
    /// The steps that a call costs: 1 plus a sixty-fourth of the instructions.
    pub cost: u32,
    pub parameters: Parameters,
    pub name: ConstantId,
    pub qualified_name: ConstantId,
    pub doc: Option<ConstantId>,
    pub annotated: bool,
    /// The registers of the enclosing frame that hold the cells which this code captures.
    pub captures: Vec<Reg>,
    /// Inner ones come before those that enclose them, here and in `handling`.
    pub handlers: Vec<Handler>,
    pub handling: Vec<Handling>,
    /// The variables that `locals()` and `eval` see. Filled only for a function that names `eval`, `exec`, `locals`,
    /// `vars` or `dir`; all of them then start unbound. Those of comprehensions come last, and hide the others.
    pub locals: Vec<Local>,
}

/// Parameters take the first registers: positional ones, keyword-only ones, then `*args` and `**kwargs` if present.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Parameters {
    /// The positional and keyword-only parameters.
    pub names: Vec<ConstantId>,
    pub positional: u16,
    /// How many of the positional ones stand before `/`.
    pub positional_only: u16,
    /// How many of the positional ones have a default.
    pub defaults: u16,
    /// For each keyword-only parameter, whether it has a default.
    pub keyword_defaults: Vec<bool>,
    pub rest: bool,
    pub keywords: bool,
}

/// An exception raised by an instruction in `start..end` is put in `register`, and control goes to `target`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handler {
    pub start: Target,
    pub end: Target,
    pub target: Target,
    pub register: Reg,
}

/// In `start..end` (an `except` or `finally` block, or the exit of a `with`), `register` holds the exception being
/// handled, if it holds an exception at all. A bare `raise`, `sys.exc_info()` and `__context__` look here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handling {
    pub start: Target,
    pub end: Target,
    pub register: Reg,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Local {
    pub name: ConstantId,
    pub register: Reg,
    pub is_cell: bool,
}

impl Unit {
    /// The text of a constant that the compiler made as a name.
    pub fn name(&self, constant: ConstantId) -> &str {
        match self.constants.get(constant as usize) {
            Some(Constant::Str(text)) => text,
            _ => "",
        }
    }
}

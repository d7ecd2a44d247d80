//! The instruction set.
//!
//! The compiler and the VM hold each other to these rules:
//! - An instruction reads all its operands before it writes, and writes nothing if it raises or pauses. So `dst` may
//!   be an operand or a local variable, and the VM may run an instruction again once a call that it needed returns.
//! - A new frame's registers hold leftovers. Only parameters are set; a variable that may be read before it is
//!   assigned starts with `Load` of [`Simple::Unbound`] and is read behind `CheckBound`.
//! - Every backward jump is a `Loop`, `ForNext` or `ForPair`, which charge steps. `cost` is 1 plus a sixteenth of the
//!   instructions jumped over, so that a long body cannot outrun the clock.
//! - A call uses the topmost registers: the callee in `base`, a spare in `base + 1`, arguments from `base + 2`.
//!   The callee's frame overlaps them, so everything from `base` up is lost.

use serde::{Deserialize, Serialize};

use crate::{ConstantId, Intrinsic};

/// A register of the current frame.
pub type Reg = u16;
/// An index into [`Unit::instrs`](crate::Unit::instrs).
pub type Target = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Simple {
    None,
    True,
    False,
    Unbound,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    FloorDiv,
    Mod,
    Pow,
    MatMul,
    And,
    Or,
    Xor,
    Shl,
    Shr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum UnaryOp {
    Neg,
    Pos,
    Invert,
    Not,
}

/// Each discriminant is the set of orderings for which the comparison holds: less 1, equal 2, greater 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CompareOp {
    Lt = 1,
    Eq = 2,
    Le = 3,
    Gt = 4,
    Ne = 5,
    Ge = 6,
}

/// The `!s`, `!r` or `!a` of a replacement field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Conversion {
    None,
    Str,
    Repr,
    Ascii,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[rustfmt::skip]
pub enum Instr {
    Move { dst: Reg, src: Reg },
    Load { dst: Reg, value: Simple },
    LoadInt { dst: Reg, value: i32 },
    LoadConstant { dst: Reg, constant: ConstantId },
    LoadIntrinsic { dst: Reg, intrinsic: Intrinsic },

    /// Raises `UnboundLocalError` if the register is unbound.
    CheckBound { reg: Reg, name: ConstantId },
    /// `global` indexes [`Unit::globals`](crate::Unit::globals). Falls back to tools and builtins.
    LoadGlobal { dst: Reg, global: u32 },
    StoreGlobal { src: Reg, global: u32 },
    DeleteGlobal { global: u32 },
    /// Replaces the register's value, which may be unbound, by a new cell that holds it.
    MakeCell { reg: Reg },
    /// `free` says that the variable belongs to an enclosing function, which changes the error if it is unbound.
    LoadCell { dst: Reg, cell: Reg, free: bool, name: ConstantId },
    /// Storing an unbound register empties the cell.
    StoreCell { src: Reg, cell: Reg },
    /// Copies the running function's captured cells to consecutive registers.
    LoadCaptures { first: Reg },
    /// In a class body: if `namespace` has `key`, loads it and jumps. Stores there are plain `SetItem`s.
    LoadName { dst: Reg, namespace: Reg, key: Reg, target: Target },

    /// The commonest operators have their own instructions, which saves a second jump; `Binary` serves the rest.
    Add { dst: Reg, a: Reg, b: Reg, in_place: bool },
    Sub { dst: Reg, a: Reg, b: Reg, in_place: bool },
    Mul { dst: Reg, a: Reg, b: Reg, in_place: bool },
    Div { dst: Reg, a: Reg, b: Reg, in_place: bool },
    Mod { dst: Reg, a: Reg, b: Reg, in_place: bool },
    Binary { op: BinaryOp, dst: Reg, a: Reg, b: Reg, in_place: bool },
    AddInt { dst: Reg, a: Reg, b: i32, in_place: bool },
    SubInt { dst: Reg, a: Reg, b: i32, in_place: bool },
    MulInt { dst: Reg, a: Reg, b: i32, in_place: bool },
    FloorDivInt { dst: Reg, a: Reg, b: i32, in_place: bool },
    ModInt { dst: Reg, a: Reg, b: i32, in_place: bool },
    BinaryInt { op: BinaryOp, dst: Reg, a: Reg, b: i32, in_place: bool },
    Unary { op: UnaryOp, dst: Reg, src: Reg },
    Compare { op: CompareOp, dst: Reg, a: Reg, b: Reg },
    /// `dst` is whether the test's result equals `when`.
    Is { dst: Reg, a: Reg, b: Reg, when: bool },
    In { dst: Reg, item: Reg, container: Reg, when: bool },

    /// Forward only, like all the conditional jumps, which are taken if the truth of their test equals `when`.
    Jump { target: Target },
    JumpIf { src: Reg, when: bool, target: Target },
    JumpIfNone { src: Reg, when: bool, target: Target },
    JumpIfCompare { op: CompareOp, a: Reg, b: Reg, when: bool, target: Target },
    JumpIfCompareInt { op: CompareOp, a: Reg, b: i16, when: bool, target: Target },
    JumpIfIn { item: Reg, container: Reg, when: bool, target: Target },
    /// The test of an `except` clause.
    JumpIfCaught { exception: Reg, classes: Reg, when: bool, target: Target },
    Loop { cost: u16, target: Target },

    /// Starts iterating over `src`. The loop's state takes two registers, `state` and `state + 1`.
    ForStart { state: Reg, src: Reg },
    /// Stands at the bottom of a loop: loads the next item and jumps back to the body, or else falls through.
    ForNext { dst: Reg, state: Reg, cost: u16, target: Target },
    /// A `ForNext` whose `target` is an `UnpackPair` of `dst`, which nothing else reads. The VM may do that
    /// instruction's work itself, without making a tuple, and skip it.
    ForPair { dst: Reg, state: Reg, cost: u16, target: Target },
    /// Writes `a`, then `b`.
    UnpackPair { a: Reg, b: Reg, src: Reg },
    /// Writes `count` consecutive registers.
    Unpack { first: Reg, count: u16, src: Reg },
    /// Writes `before` items, a list of those in the middle, and `after` items.
    UnpackStar { first: Reg, before: u16, after: u16, src: Reg },

    BuildTuple { dst: Reg, first: Reg, count: u16 },
    BuildList { dst: Reg, first: Reg, count: u16 },
    BuildSet { dst: Reg, first: Reg, count: u16 },
    /// `count` pairs, each a key and then its value.
    BuildDict { dst: Reg, first: Reg, count: u16 },
    /// Start, stop and step stand in three consecutive registers, here and in `GetSlice`.
    BuildSlice { dst: Reg, first: Reg },
    ListAppend { list: Reg, src: Reg },
    SetAdd { set: Reg, src: Reg },
    /// One field of an f-string. `spec` is read only if `has_spec`.
    Format { dst: Reg, src: Reg, conversion: Conversion, has_spec: bool, spec: Reg },
    /// Joins consecutive registers that hold strings.
    Concat { dst: Reg, first: Reg, count: u16 },

    GetItem { dst: Reg, object: Reg, key: Reg },
    GetItemInt { dst: Reg, object: Reg, key: i32 },
    GetSlice { dst: Reg, object: Reg, first: Reg },
    SetItem { object: Reg, key: Reg, src: Reg },
    DeleteItem { object: Reg, key: Reg },
    /// `site` indexes [`Unit::sites`](crate::Unit::sites), and belongs to this one instruction.
    GetAttr { dst: Reg, object: Reg, site: u32 },
    SetAttr { object: Reg, src: Reg, site: u32 },
    DeleteAttr { object: Reg, site: u32 },

    /// Prepares a call of `object.name`: the callee goes to `base`, and its receiver, or unbound, to `base + 1`.
    LoadMethod { base: Reg, object: Reg, site: u32 },
    /// `method` says that `LoadMethod` filled `base + 1`.
    Call { dst: Reg, base: Reg, count: u16, method: bool },
    /// The last of the `count` arguments are passed by keyword; `names` is a constant tuple of their names.
    CallKeywords { dst: Reg, base: Reg, count: u16, method: bool, names: ConstantId },
    /// `base + 1` holds an iterable of the positional arguments, `base + 2` a new dict of keywords or `None`.
    CallSpread { dst: Reg, base: Reg },
    /// From `first` on: the positional defaults, the defaults of those keyword-only parameters that have one, and,
    /// if the code is `annotated`, a dict of annotations.
    MakeFunction { dst: Reg, first: Reg, code: u32 },
    Return { src: Reg },

    /// Ends the prologue of a generator or coroutine: suspends the frame and returns it to the caller.
    Suspend,
    /// Gives `src` to the resumer, and puts what is sent back in `dst`. A thrown exception is raised here.
    Yield { dst: Reg, src: Reg },
    /// One round of `yield from` or `await`: sends `value` to `source`, or throws it in if `throw`. Then `value` holds
    /// what was yielded, or, after a jump to `target`, what `source` returned.
    ///
    /// ```text
    ///         Load value, None
    /// send:   Send value, source, done
    /// pass:   Yield value, value         a handler on this one instruction leads to `thrown`, in `value`
    ///         Loop send
    /// thrown: Send(throw) value, source, done
    ///         Loop pass
    /// done:
    /// ```
    Send { value: Reg, source: Reg, throw: bool, target: Target },

    /// `cause` is read only if `has_cause`.
    Raise { src: Reg, has_cause: bool, cause: Reg },
    /// A bare `raise`.
    RaiseHandled,
    /// Goes on unwinding with a caught exception, changing neither its context nor its traceback.
    Reraise { src: Reg },
    /// Enters a `finally` block, which exists once, and notes the next instruction in `link`.
    /// A handler whose register is `link` enters the same block with an exception there instead.
    CallFinally { link: Reg, target: Target },
    /// Goes back to the instruction noted in `link`, or on unwinding with the exception there.
    EndFinally { link: Reg },

    /// `module` is a dotted name. Loads that module if `leaf`, and else its top-level package.
    Import { dst: Reg, leaf: bool, module: ConstantId },
    ImportFrom { dst: Reg, module: Reg, name: ConstantId },
}

const _: () = assert!(size_of::<Instr>() == 12);

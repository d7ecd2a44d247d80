//! Python's arithmetic, apart from any interpreter: big integers, floats, complex numbers and the random generator.
//!
//! Results and messages are CPython 3.12's. Work on big integers is cut into pieces of about a millisecond, and a
//! [`Meter`] is asked before each piece, so that a limit or a cancellation takes effect inside one operation.

pub mod big;
pub mod complex;
pub mod float;
pub mod literal;
pub mod twister;

/// Why an operation has no result: the exception that Python raises, with its message, or a refusal by the meter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    ZeroDivision(&'static str),
    Overflow(&'static str),
    Value(&'static str),
    /// The meter knows why.
    Refused,
}

impl Fault {
    pub const DOMAIN: Self = Self::Value("math domain error");
    pub const RANGE: Self = Self::Overflow("math range error");
}

pub type Result<T> = std::result::Result<T, Fault>;

/// Pays for work before it is done.
pub trait Meter {
    /// Allows about `operations` on machine words, which hold up to `bytes` while they last.
    fn allow(&mut self, operations: u64, bytes: u64) -> Result<()>;
}

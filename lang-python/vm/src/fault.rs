//! Why an operation gave no value. Pass a fault on with `?`; catch only exceptions, with [`Vm::catch`].

use stelp_core::Violation;

use crate::meter::Limit;
use crate::types::Ty;
use crate::value::Instance;

pub type Res<T> = Result<T, Fault>;

#[derive(Clone, Debug)]
pub enum Fault {
    /// An exception object.
    Raised(Instance),
    /// An exception with one message, for which no object has been made yet.
    Error(Box<(Ty, String)>),
    /// A `StopIteration` without a value, for which no object has been made yet.
    Exhausted,
    /// The interpreter must do something first, and will then replay the instruction; see [`crate::replay`].
    Pause,
    /// There is no memory until garbage is collected, after which the instruction is replayed once.
    Full,
    /// Ends the run.
    Limit(Limit),
    /// Ends the run.
    Refused(Box<Violation>),
}

impl Fault {
    #[cold]
    pub fn new(class: Ty, message: impl Into<String>) -> Self {
        Fault::Error(Box::new((class, message.into())))
    }

    /// Whether a program could catch it.
    pub fn is_exception(&self) -> bool {
        matches!(self, Fault::Raised(_) | Fault::Error(_) | Fault::Exhausted)
    }
}

impl From<Violation> for Fault {
    fn from(violation: Violation) -> Self {
        Fault::Refused(Box::new(violation))
    }
}

/// An exception as a [`Fault`]: `error!(ValueError, "bad {thing}")`.
macro_rules! error {
    ($class:ident, $($message:tt)+) => {
        $crate::fault::Fault::new($crate::types::Ty::$class, format!($($message)+))
    };
}

/// Returns an exception: `raise!(ValueError, "bad {thing}")`.
macro_rules! raise {
    ($($error:tt)+) => {
        return Err($crate::fault::error!($($error)+))
    };
}

pub(crate) use {error, raise};

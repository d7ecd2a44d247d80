//! One file for each subcommand, with its arguments and an `execute`. An `Err` is misuse.

pub mod batch;
pub mod check;
pub mod doctor;
#[cfg(feature = "mcp")]
pub mod mcp;
pub mod policy;
pub mod prompt;
#[cfg(feature = "repair")]
pub mod repair;
pub mod replay;
pub mod rule;
pub mod run;
pub mod transpile;
#[cfg(feature = "python")]
pub mod verify;

/// The exit status. Of several, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success = 0,
    Failure = 1,
    Misuse = 2,
}

impl From<stelp::Status> for Exit {
    fn from(status: stelp::Status) -> Self {
        if status.is_success() { Self::Success } else { Self::Failure }
    }
}

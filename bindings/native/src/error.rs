//! Why a call across the edge gave no result. A program that is refused or fails is no error: it gets a report.

use std::fmt;

/// Why a call gave no result. The field is not named `message`, which Kotlin's exceptions have already.
#[derive(Debug, uniffi::Error)]
pub enum StelpError {
    /// The policy cannot be used. The reason names the file and the line, where they are known.
    Policy { reason: String, line: Option<u32> },
    /// The host asked for something that cannot be done. It says nothing about the program.
    Request { reason: String },
    /// A callback of the host's failed. Only callbacks give this.
    Host { reason: String },
    /// A fault of stelp's own.
    Internal { reason: String },
}

impl StelpError {
    pub(crate) fn request(reason: impl ToString) -> Self {
        Self::Request { reason: reason.to_string() }
    }

    pub(crate) fn into_policy(self) -> Self {
        Self::Policy { reason: self.to_string(), line: None }
    }
}

impl fmt::Display for StelpError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Policy { reason, .. }
        | Self::Request { reason }
        | Self::Host { reason }
        | Self::Internal { reason }) = self;
        f.write_str(reason)
    }
}

impl std::error::Error for StelpError {}

impl From<stelp::PolicyError> for StelpError {
    fn from(error: stelp::PolicyError) -> Self {
        Self::Policy { reason: error.to_string(), line: error.line }
    }
}

impl From<stelp::RequestError> for StelpError {
    fn from(error: stelp::RequestError) -> Self {
        Self::request(error)
    }
}

/// Whatever a callback throws. Without this conversion uniffi would panic.
impl From<uniffi::UnexpectedUniFFICallbackError> for StelpError {
    fn from(error: uniffi::UnexpectedUniFFICallbackError) -> Self {
        Self::Host { reason: error.reason }
    }
}

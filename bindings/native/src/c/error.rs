//! Errors as C sees them.

use std::ffi::{CString, c_char};
use std::ptr;

use super::pointers::{boxed, c_string, free};
use crate::error::StelpError as Cause;
use crate::shield::shield;

/// Why a call gave no result. A program that is refused or fails is no error: it gets a report.
pub struct StelpError {
    kind: u32,
    message: CString,
    line: u32,
}

/// The policy cannot be used.
pub const STELP_ERROR_POLICY: u32 = 1;
/// The host asked for something that cannot be done, or passed NULL or invalid UTF-8.
pub const STELP_ERROR_REQUEST: u32 = 2;
/// A fault of stelp's own.
pub const STELP_ERROR_INTERNAL: u32 = 3;

/// The body of every entry: no panic gets past it.
pub(super) fn enter(work: impl FnOnce() -> Result<(), Cause>) -> *mut StelpError {
    let Err(cause) = shield(work) else { return ptr::null_mut() };
    let (kind, line) = match cause {
        Cause::Policy { line, .. } => (STELP_ERROR_POLICY, line),
        Cause::Request { .. } | Cause::Host { .. } => (STELP_ERROR_REQUEST, None),
        Cause::Internal { .. } => (STELP_ERROR_INTERNAL, None),
    };
    boxed(StelpError { kind, message: c_string(cause.to_string()), line: line.unwrap_or(0) })
}

/// One of the `STELP_ERROR_` constants, of which there may be more one day; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_error_kind(error: *const StelpError) -> u32 {
    // SAFETY: it is null or from `enter`.
    unsafe { error.as_ref() }.map_or(0, |error| error.kind)
}

/// What went wrong, for the host's developer. It lives as long as the error; for NULL it is empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_error_message(error: *const StelpError) -> *const c_char {
    // SAFETY: it is null or from `enter`.
    unsafe { error.as_ref() }.map_or(c"".as_ptr(), |error| error.message.as_ptr())
}

/// The line of the policy that is at fault, from 1, or else 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_error_line(error: *const StelpError) -> u32 {
    // SAFETY: it is null or from `enter`.
    unsafe { error.as_ref() }.map_or(0, |error| error.line)
}

/// Frees an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_error_free(error: *mut StelpError) {
    // SAFETY: it is null or from `enter`.
    unsafe { free(error) }
}

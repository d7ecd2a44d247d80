//! How a C callback gives its result: stelp copies the text, so no memory changes hands.

use std::ffi::c_char;

use super::pointers::{required, utf8};
use crate::error::StelpError as Cause;
use crate::shield::unshielded;

/// Where a callback puts its result. It is valid until the callback returns, and for one thread at a time.
pub struct StelpAnswer(Result<Option<String>, Cause>);

/// Has `call` call the host with `argument`, its length and a place for the answer.
pub(super) fn ask(
    mut argument: String,
    call: impl FnOnce(*const c_char, usize, *mut StelpAnswer),
) -> Result<Option<String>, Cause> {
    let (mut answer, length) = (StelpAnswer(Ok(None)), argument.len());
    argument.push('\0');
    unshielded(|| call(argument.as_ptr().cast(), length, &raw mut answer));
    answer.0
}

pub(super) fn given(answer: Option<String>) -> Result<String, Cause> {
    answer.ok_or_else(|| Cause::Host { reason: "the host's callback gave no answer".into() })
}

/// Sets the result of a callback to a copy of `result`. If that is NULL or not UTF-8, the callback has failed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_answer_give(answer: *mut StelpAnswer, result: *const c_char) {
    // SAFETY: it is null or from `ask`, which is still waiting.
    if let Some(answer) = unsafe { answer.as_mut() } {
        answer.0 = unsafe { utf8(result, "result") }.and_then(|result| required(result, "result")).map(Some);
    }
}

/// Says that a callback has failed, as an exception would in another language. `reason` is copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_answer_fail(answer: *mut StelpAnswer, reason: *const c_char) {
    // SAFETY: it is null or from `ask`, which is still waiting.
    if let Some(answer) = unsafe { answer.as_mut() } {
        let reason = unsafe { utf8(reason, "reason") }.and_then(|reason| required(reason, "reason"));
        answer.0 = reason.and_then(|reason| Err(Cause::Host { reason }));
    }
}

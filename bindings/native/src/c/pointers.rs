//! Pointers from C and to C. Each is null or valid, as the header demands; null and invalid UTF-8 become errors.

use std::ffi::{CStr, CString, c_char};
use std::ptr;

use crate::error::StelpError;
use crate::shield::shield;

pub(super) fn required<T>(value: Option<T>, name: &str) -> Result<T, StelpError> {
    value.ok_or_else(|| StelpError::request(format!("`{name}` is NULL")))
}

pub(super) unsafe fn utf8(text: *const c_char, name: &str) -> Result<Option<String>, StelpError> {
    if text.is_null() {
        return Ok(None);
    }
    let invalid = |error: std::str::Utf8Error| {
        StelpError::request(format!("`{name}` is not valid UTF-8 at byte {}", error.valid_up_to()))
    };
    // SAFETY: a string from the host ends in NUL, and lives through the call.
    Ok(Some(unsafe { CStr::from_ptr(text) }.to_str().map_err(invalid)?.to_owned()))
}

/// Sets the result to null, which it stays if the call fails.
pub(super) unsafe fn clear<T>(out: *mut *mut T) -> Result<(), StelpError> {
    // SAFETY: the host passes a place for one pointer, which need not be initialised.
    unsafe { required(ptr::NonNull::new(out), "out")?.write(ptr::null_mut()) };
    Ok(())
}

/// JSON escapes NUL, so only prose can hold one, and that must not end there unnoticed.
pub(super) fn c_string(text: String) -> CString {
    CString::new(if text.contains('\0') { text.replace('\0', "\u{fffd}") } else { text }).unwrap_or_default()
}

pub(super) fn boxed<T>(value: T) -> *mut T {
    Box::into_raw(Box::new(value))
}

pub(super) unsafe fn free<T>(value: *mut T) {
    if !value.is_null() {
        // SAFETY: it came from `boxed`, and the host frees it once.
        let value = unsafe { Box::from_raw(value) };
        let _ = shield(|| {
            drop(value);
            Ok(())
        });
    }
}

/// Frees a string that stelp gave through `out`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_string_free(string: *mut c_char) {
    if !string.is_null() {
        // SAFETY: it came from `CString::into_raw`, and the host has not changed its length.
        drop(unsafe { CString::from_raw(string) });
    }
}

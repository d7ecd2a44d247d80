//! Keeps stelp's panics from crossing the edge and from printing. A Rust host that links the static library shares its
//! panic hook with stelp, so every other panic goes to the hook that was there before.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::thread;

use crate::error::StelpError;

thread_local! {
    /// Whether stelp's code is running, if the thread has crossed the edge.
    static OURS: Cell<Option<bool>> = const { Cell::new(None) };
}

/// Runs `work`, and turns a panic in it into an error.
pub fn shield<T>(work: impl FnOnce() -> Result<T, StelpError>) -> Result<T, StelpError> {
    silence();
    let outer = OURS.replace(Some(true));
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    OURS.set(outer);
    outcome.unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(StelpError::Internal { reason: format!("stelp failed: {}", text.unwrap_or("a panic")) })
    })
}

/// Runs a C callback, in which a Rust host's panics are its own again. It cannot unwind.
pub fn unshielded(callback: impl FnOnce()) {
    let outer = OURS.replace(Some(false));
    callback();
    OURS.set(outer);
}

fn silence() {
    static HOOK: Once = Once::new();
    // A thread that is unwinding may not touch the hook.
    if HOOK.is_completed() || thread::panicking() {
        return;
    }
    HOOK.call_once(|| {
        let hosts = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            let on_our_thread = || thread::current().name().is_some_and(|name| name.starts_with("stelp-"));
            if !OURS.get().unwrap_or_else(on_our_thread) {
                hosts(panic);
            }
        }));
    });
}

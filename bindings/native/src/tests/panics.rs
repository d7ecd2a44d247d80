//! The panic hook is global and stderr is the evidence, so this runs in a process of its own.

use std::process::Command;

use stelp::{Value, json};

use super::parsed;
use crate::error::StelpError;
use crate::interface::Policy;
use crate::shield::{shield, unshielded};

#[test]
fn only_the_hosts_panics_print() {
    if std::env::var_os("STELP_PANIC_HERE").is_some() {
        return panic_everywhere();
    }
    let mut child = Command::new(std::env::current_exe().unwrap());
    let child =
        child.args(["only_the_hosts_panics_print", "--nocapture"]).env("STELP_PANIC_HERE", "1").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&child.stderr), "hook: in a callback\nhook: the host's own\n");
    assert!(child.status.success());
}

fn panic_everywhere() {
    std::panic::set_hook(Box::new(|panic| eprintln!("hook: {}", panic.payload_as_str().unwrap_or("?"))));
    let error = shield::<()>(|| panic!("in an entry")).unwrap_err();
    assert!(matches!(error, StelpError::Internal { reason } if reason == "stelp failed: in an entry"));

    let crash = |_: Value| -> Result<String, StelpError> { panic!("on a worker") };
    let policy = Policy::parse("[tools.crash]".into()).unwrap();
    let report = policy.run_with_tools(json!({"source": "crash()"}).to_string(), Box::new(crash)).unwrap();
    assert_eq!(parsed(&report)["error"]["type"], "ToolError");

    let callback = || drop(std::panic::catch_unwind(|| panic!("in a callback")));
    let around = || {
        unshielded(callback);
        panic!("after a callback")
    };
    assert!(shield::<()>(around).is_err());

    assert!(std::panic::catch_unwind(|| panic!("the host's own")).is_err());
}

//! The sealed CPython backend, for programs that need real packages.
//!
//! A checked program is written out again with guards in it, and that text runs in a *cell*: a process forked from a
//! warm *worker* inside bubblewrap. The guards keep an ordinary program within its policy. The seal is the boundary,
//! so nothing that a cell says is trusted. `runtime/` holds the Python on the other side.

mod console;
mod files;
mod generate;
mod program;
mod protocol;
mod questions;
mod run;
#[cfg_attr(
    not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))),
    path = "seal/absent.rs"
)]
mod seal;

pub use console::OutputSink;
pub use program::Program;
pub use run::{Run, Setup};
pub use seal::{examine, set_interpreter, warm_up};

/// Why there is no seal, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unavailable(String);

impl std::fmt::Display for Unavailable {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&stelp_core::wording::inline(&self.0, 900))
    }
}

impl std::error::Error for Unavailable {}

/// Runs `source` as plain CPython would, inside the seal. Of the policy only the mounts, the output files and the
/// seal's own limits hold.
#[cfg(feature = "unguarded")]
pub fn unguarded(
    policy: &std::sync::Arc<stelp_core::Policy>,
    source: &str,
    inputs: serde_json::Map<String, serde_json::Value>,
) -> Result<stelp_core::Report, Unavailable> {
    warm_up(policy)?;
    let broker = stelp_core::tools::Broker::new(policy.clone(), None);
    let (stdin, variables, in_session) = (String::new(), false, false);
    let setup = Setup { inputs, stdin, seed: None, now: None, variables, output: None, broker, in_session };
    let mut run = Run::new(policy.clone(), Program::unguarded(source).into(), setup, None);
    let report = run.resume(stelp_core::Deadline::after(policy.limits.timeout(), None));
    Ok(report.unwrap_or_else(|| run.halt(stelp_core::Stop::ToolCalls.violation(&policy.limits))))
}

//! The one definition of the interface. uniffi makes Kotlin, Swift and Python from it, and `cargo xtask generate` the
//! C layer and `stelp.h`. The doc comments go along, so they speak of no language.
//!
//! Calls are few and coarse. Requests, reports and replies cross as JSON, which costs less than records and can grow.

use std::sync::Arc;

use stelp::audit::AuditLog;
use stelp::{CancelToken, NoTools, json};

use crate::error::StelpError;
use crate::host::{HostModel, HostTools, HostWriter};
use crate::json::{read, read_language, write};
use crate::shared_run::SharedRun;
use crate::shield::shield;

/// The host's tools. They are called on threads of stelp's own, several at once, and one that is late may still be
/// running after its run has ended.
#[uniffi::export(callback_interface)]
pub trait Tools: Send + Sync {
    /// Makes an attempt, `{"call_id", "tool", "arguments", "attempt", "delay_ms", "timeout_ms"}`, and gives a reply:
    /// `{"value": ...}`, `{"error": {"message", "retryable"}}`, `{"denied": reason}`, `"timeout"`, or `{"lost": reason}`
    /// if the call may have taken effect, as a reply that cannot be read is taken to mean. A failure is a `ToolError` in
    /// the program.
    fn call(&self, attempt: String) -> Result<String, StelpError>;
}

/// Where text goes. It is called on any thread, but by one at a time.
#[uniffi::export(callback_interface)]
pub trait Writer: Send + Sync {
    /// Takes a piece of a program's output, or one line of an audit log with its line feed.
    fn write(&self, text: String) -> Result<(), StelpError>;
}

/// A chat model. It is called on the thread that called `finish`.
#[uniffi::export(callback_interface)]
pub trait Model: Send + Sync {
    /// Gives the text of the message that follows `[{"role", "content"}, ...]`.
    fn complete(&self, messages: String) -> Result<String, StelpError>;
}

/// What this build is: `{"version", "languages"}`.
#[uniffi::export]
pub fn about() -> Result<String, StelpError> {
    shield(|| write(&json!({"version": env!("CARGO_PKG_VERSION"), "languages": stelp::Policy::languages()})))
}

/// Does every check and run of an audit log again, on its recorded replies. Where the log withholds a program, it is
/// found by its hash in `withheld`, an array of requests. Gives `{"runs": [...], "damaged_lines": [...]}`, each run being
/// `{"run", "report", "complete", "difference"}`, or `{"run", "error"}` if it cannot be replayed.
#[uniffi::export]
pub fn replay(log: String, withheld: Option<String>) -> Result<String, StelpError> {
    shield(|| {
        let withheld: Vec<_> = read("the withheld requests", withheld.as_deref().unwrap_or("[]"))?;
        write(&crate::replay::all(&log, &withheld)?)
    })
}

/// Which part of each language a program may use, with which tools and limits. It never changes.
#[derive(uniffi::Object)]
pub struct Policy(stelp::Policy);

#[uniffi::export]
impl Policy {
    /// Reads TOML or JSON. An empty text is the `standard` preset.
    #[uniffi::constructor]
    pub fn parse(text: String) -> Result<Arc<Self>, StelpError> {
        shield(|| Ok(Arc::new(Self(stelp::Policy::parse(&text)?))))
    }

    /// Reads a file, which may extend another.
    #[uniffi::constructor]
    pub fn load(path: String) -> Result<Arc<Self>, StelpError> {
        shield(|| Ok(Arc::new(Self(stelp::Policy::load(path)?))))
    }

    /// Makes a policy again from what `save` gave.
    #[uniffi::constructor]
    pub fn restore(saved: String) -> Result<Arc<Self>, StelpError> {
        shield(|| Ok(Arc::new(Self(read("the saved policy", &saved).map_err(StelpError::into_policy)?))))
    }

    /// The policy as JSON that needs no file, for another process. Its audit log is left out.
    pub fn save(&self) -> Result<String, StelpError> {
        shield(|| write(&self.0))
    }

    /// The policy that `text` makes when it extends this one. It may allow more, but lifts no `deny`.
    pub fn extend(&self, text: String) -> Result<Arc<Policy>, StelpError> {
        shield(|| Ok(Arc::new(Self(self.0.extend(&text)?))))
    }

    /// What both this policy and `overlay` allow. An overlay can only take away.
    pub fn narrow(&self, overlay: String) -> Result<Arc<Policy>, StelpError> {
        shield(|| Ok(Arc::new(Self(self.0.narrow(&overlay)?))))
    }

    /// The same policy, with `folder` readable as `/input/NAME` on sealed CPython.
    pub fn mount(&self, name: String, folder: String) -> Result<Arc<Policy>, StelpError> {
        shield(|| Ok(Arc::new(Self(self.0.mount(&name, folder)?))))
    }

    /// Fills in what the policy leaves out of its tools, from `[{"name", "description", "parameters", "returns"}, ...]`.
    /// Tools that it does not name are ignored.
    pub fn complete_tools(&self, offered: String) -> Result<Arc<Policy>, StelpError> {
        shield(|| Ok(Arc::new(Self(self.0.complete_tools(read("the list of tools", &offered)?)?))))
    }

    /// The same policy, with every check and run appended to a file. What cannot be logged does not happen.
    pub fn with_audit_file(&self, path: String) -> Result<Arc<Policy>, StelpError> {
        shield(|| {
            let unusable = |error| StelpError::request(format!("cannot open the audit log {path:?}: {error}"));
            Ok(Arc::new(Self(self.0.with_audit(AuditLog::open(&path).map_err(unusable)?))))
        })
    }

    /// The same policy, with every check and run written to `log`, which must not use the policy itself.
    pub fn with_audit(&self, log: Box<dyn Writer>) -> Result<Arc<Policy>, StelpError> {
        shield(|| Ok(Arc::new(Self(self.0.with_audit(AuditLog::new(HostWriter(log)))))))
    }

    /// `{"sha256", "tools", "limits"}`: the hash by which an audit log knows the policy, its tools' names, its limits.
    pub fn summary(&self) -> Result<String, StelpError> {
        shield(|| write(&json!({"sha256": self.0.sha256(), "tools": self.0.tool_names(), "limits": self.0.limits()})))
    }

    /// The policy with all that it inherits, as JSON for people to read. The shape is not promised.
    pub fn resolved(&self) -> Result<String, StelpError> {
        shield(|| write(&self.0.resolved()))
    }

    /// What is allowed in `python`, `java` or `sql`, with the tools' signatures, as text for a system prompt.
    pub fn describe(&self, language: String) -> Result<String, StelpError> {
        shield(|| Ok(self.0.describe(read_language(language)?)?))
    }

    /// Judges the program of a request without running it, and gives a report.
    pub fn check(&self, request: String) -> Result<String, StelpError> {
        shield(|| write(&self.0.check(read("the request", &request)?)?))
    }

    /// A check whose report has `transpiled` if the program is allowed: SQL with its filters, or Java with its guards.
    pub fn transpile(&self, request: String) -> Result<String, StelpError> {
        shield(|| write(&self.0.transpile(read("the request", &request)?)?))
    }

    /// Checks a program, runs it if it is allowed, and gives a report. Every tool call is a `ToolError`.
    pub fn run(&self, request: String) -> Result<String, StelpError> {
        shield(|| write(&self.0.run(read("the request", &request)?, NoTools)?))
    }

    /// Checks a program, runs it with the host's tools if it is allowed, and gives a report.
    pub fn run_with_tools(&self, request: String, tools: Box<dyn Tools>) -> Result<String, StelpError> {
        shield(|| write(&self.0.run(read("the request", &request)?, HostTools(Some(tools)))?))
    }

    /// A run that has done nothing yet, not even its check.
    pub fn start(&self, request: String) -> Result<Arc<Run>, StelpError> {
        shield(|| Ok(Run::of(self.0.start(read("the request", &request)?)?)))
    }

    /// Checks and compiles a program once, to run it often.
    pub fn prepare(&self, request: String) -> Result<Arc<Prepared>, StelpError> {
        shield(|| Ok(Arc::new(Prepared(self.0.prepare(read("the request", &request)?)?))))
    }

    /// A new session, with no variables.
    pub fn session(&self) -> Result<Arc<Session>, StelpError> {
        shield(|| Ok(Arc::new(Session(self.0.session()))))
    }

    /// A repair that has done nothing yet. Each of the `options`, `{"retries", "task", "check_only", "repeat_calls"}`,
    /// may be left out.
    pub fn repair(&self, request: String, options: String) -> Result<Arc<Repair>, StelpError> {
        shield(|| {
            let (request, options) = (read("the request", &request)?, read("the options", &options)?);
            Ok(Arc::new(Repair { policy: self.0.clone(), request, options }))
        })
    }

    /// A search for weaknesses in a Python program that has done nothing yet. Each of the `options`,
    /// `{"plans", "rules", "timeout_ms"}`, may be left out.
    pub fn verify(&self, request: String, options: String) -> Result<Arc<Verification>, StelpError> {
        shield(|| {
            let (request, cancel) = (read("the request", &request)?, CancelToken::new());
            Ok(Arc::new(Verification { policy: self.0.clone(), request, options, cancel }))
        })
    }
}

/// A checked and compiled program. If it was refused, every run of it gives that report.
#[derive(uniffi::Object)]
pub struct Prepared(stelp::Prepared);

#[uniffi::export]
impl Prepared {
    /// The report of the check.
    pub fn report(&self) -> Result<String, StelpError> {
        shield(|| write(self.0.report()))
    }

    /// A run of the program that has done nothing yet. Each of the `overrides`, `{"inputs", "stdin", "seed", "now"}`, may
    /// be left out.
    pub fn start(&self, overrides: String) -> Result<Arc<Run>, StelpError> {
        shield(|| Ok(Run::of(self.0.start(read("the overrides", &overrides)?)?)))
    }
}

/// Keeps variables, functions and classes from one program to the next. It runs one program at a time.
#[derive(uniffi::Object)]
pub struct Session(stelp::Session);

#[uniffi::export]
impl Session {
    /// A run that has done nothing yet. It holds the session until it has given its report or is released.
    pub fn start(&self, request: String) -> Result<Arc<Run>, StelpError> {
        shield(|| Ok(Run::of(self.0.start(read("the request", &request)?)?)))
    }
}

/// A program that works inside `next` or `finish`, and is plain data between calls. Releasing it cancels it.
#[derive(uniffi::Object)]
pub struct Run(SharedRun);

impl Run {
    fn of(run: stelp::Run) -> Arc<Self> {
        Arc::new(Self(SharedRun::new(run)))
    }
}

#[uniffi::export]
impl Run {
    /// Has the program's output written to `output` as it is printed. Call it before the run begins. A failure of
    /// `output` is ignored: the report has the whole output too.
    pub fn on_output(&self, output: Box<dyn Writer>) -> Result<(), StelpError> {
        shield(|| self.0.on_output(move |text| drop(output.write(text.into()))))
    }

    /// Works until the program is over, `{"done": report}`, or waits for tools, `{"calls": [attempt, ...]}`. These are
    /// the attempts not handed out before, so there may be none. The host keeps their `delay_ms` and `timeout_ms`. If
    /// another thread is in `next`, this waits its turn. Once the program is over, it gives the same report again.
    pub fn next(&self) -> Result<String, StelpError> {
        shield(|| write(&self.0.next()?))
    }

    /// Answers an attempt, for the next `next` to go on with. It never waits, even while the run works.
    pub fn reply(&self, call_id: u64, reply: String) -> Result<(), StelpError> {
        shield(|| self.0.reply(call_id, read("the reply", &reply)?))
    }

    /// `reply` and then `next`, in one call.
    pub fn resume(&self, call_id: u64, reply: String) -> Result<String, StelpError> {
        self.reply(call_id, reply).and_then(|()| self.next())
    }

    /// Runs the program to its end, with the delays and time-outs that its attempts ask for, and gives the report.
    /// Attempts that `next` has handed out must have been answered.
    pub fn finish(&self, tools: Option<Box<dyn Tools>>) -> Result<String, StelpError> {
        shield(|| write(&self.0.finish(HostTools(tools))?))
    }

    /// Makes the `next` or `finish` under way, or else the next one, give a report with the rule `cancelled`. It never
    /// waits.
    pub fn cancel(&self) {
        self.0.cancel();
    }
}

/// A program that a model mends until it succeeds or the retries are spent.
#[derive(uniffi::Object)]
pub struct Repair {
    policy: stelp::Policy,
    request: stelp::Request,
    options: stelp::repair::Options,
}

#[uniffi::export]
impl Repair {
    /// Tries the program and the model's corrections. A `critic` first rewrites each feedback as advice. Gives
    /// `{"earlier": [round, ...], "last": round, "asked", "model_error"}`, where a round is `{"source", "report"}`.
    pub fn finish(
        &self,
        model: Box<dyn Model>,
        critic: Option<Box<dyn Model>>,
        tools: Option<Box<dyn Tools>>,
    ) -> Result<String, StelpError> {
        shield(|| {
            let (model, critic) = (HostModel(model), critic.map(HostModel));
            let critic = critic.as_ref().map(|critic| critic as _);
            write(&self.policy.repair(self.request.clone(), HostTools(tools), &model, critic, &self.options)?)
        })
    }

    /// Ends the program under way, and asks the model no more. It never waits.
    pub fn cancel(&self) {
        self.options.cancel.cancel();
    }
}

/// Confirms a program's weaknesses by running probes against it. No real tool is called.
#[derive(uniffi::Object)]
#[cfg_attr(not(feature = "python"), expect(dead_code, reason = "the interface is the same in every build"))]
pub struct Verification {
    policy: stelp::Policy,
    request: stelp::Request,
    options: String,
    cancel: CancelToken,
}

#[uniffi::export]
impl Verification {
    /// Runs the probes, and gives the check and a verdict on each candidate. `model` is asked for plans where the others
    /// confirm nothing.
    pub fn finish(&self, model: Option<Box<dyn Model>>) -> Result<String, StelpError> {
        let model = model.map(HostModel);
        #[cfg(not(feature = "python"))]
        {
            drop(model);
            Err(StelpError::request("this build of stelp has no Python support"))
        }
        #[cfg(feature = "python")]
        shield(|| {
            let mut options: stelp::verify::Options = read("the options", &self.options)?;
            options.cancel = self.cancel.clone();
            write(&self.policy.verify(self.request.clone(), model.as_ref().map(|model| model as _), &options)?)
        })
    }

    /// Ends the probe under way, and leaves the other candidates inconclusive. It never waits.
    pub fn cancel(&self) {
        self.cancel.cancel();
    }
}

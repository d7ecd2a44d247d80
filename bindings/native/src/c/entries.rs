//! Generated from ../interface.rs by `cargo xtask generate`.

use std::ffi::{c_char, c_void};
use std::sync::Arc;

use super::answer::{StelpAnswer, ask, given};
use super::error::{StelpError, enter};
use super::pointers::{boxed, c_string, clear, free, required, utf8};
use crate::error::StelpError as Cause;
use crate::interface;

/// The host's tools. They are called on threads of stelp's own, several at once, and one that is late may still be
/// running after its run has ended.
#[repr(C)]
pub struct StelpTools {
    /// Passed to both functions.
    context: *mut c_void,
    /// Makes an attempt, `{"call_id", "tool", "arguments", "attempt", "delay_ms", "timeout_ms"}`, and gives a reply:
    /// `{"value": ...}`, `{"error": {"message", "retryable"}}`, `{"denied": reason}`, `"timeout"`, or `{"lost": reason}`
    /// if the call may have taken effect, as a reply that cannot be read is taken to mean. A failure is a `ToolError` in
    /// the program.
    /// `attempt` ends in NUL, which `length` does not count, and is valid until the function returns.
    call: Option<unsafe extern "C" fn(context: *mut c_void, attempt: *const c_char, length: usize, answer: *mut StelpAnswer)>,
    /// Called when stelp has no more use for `context`. May be NULL.
    release: Option<unsafe extern "C" fn(context: *mut c_void)>,
}

// SAFETY: the header tells the host on which threads it is called.
unsafe impl Send for StelpTools {}
unsafe impl Sync for StelpTools {}

impl StelpTools {
    fn usable(self, name: &str) -> Result<Box<dyn interface::Tools>, Cause> {
        required(self.call, &format!("{name}->call"))?;
        Ok(Box::new(self))
    }
}

impl interface::Tools for StelpTools {
    fn call(&self, attempt: String) -> Result<String, Cause> {
        let function = required(self.call, "call")?;
        ask(attempt, |text, length, answer| unsafe { function(self.context, text, length, answer) }).and_then(given)
    }
}

impl Drop for StelpTools {
    fn drop(&mut self) {
        if let Some(release) = self.release {
            unsafe { release(self.context) }
        }
    }
}

/// Where text goes. It is called on any thread, but by one at a time.
#[repr(C)]
pub struct StelpWriter {
    /// Passed to both functions.
    context: *mut c_void,
    /// Takes a piece of a program's output, or one line of an audit log with its line feed.
    /// `text` ends in NUL, which `length` does not count, and is valid until the function returns.
    write: Option<unsafe extern "C" fn(context: *mut c_void, text: *const c_char, length: usize, answer: *mut StelpAnswer)>,
    /// Called when stelp has no more use for `context`. May be NULL.
    release: Option<unsafe extern "C" fn(context: *mut c_void)>,
}

// SAFETY: the header tells the host on which threads it is called.
unsafe impl Send for StelpWriter {}
unsafe impl Sync for StelpWriter {}

impl StelpWriter {
    fn usable(self, name: &str) -> Result<Box<dyn interface::Writer>, Cause> {
        required(self.write, &format!("{name}->write"))?;
        Ok(Box::new(self))
    }
}

impl interface::Writer for StelpWriter {
    fn write(&self, text: String) -> Result<(), Cause> {
        let function = required(self.write, "write")?;
        ask(text, |text, length, answer| unsafe { function(self.context, text, length, answer) }).map(drop)
    }
}

impl Drop for StelpWriter {
    fn drop(&mut self) {
        if let Some(release) = self.release {
            unsafe { release(self.context) }
        }
    }
}

/// A chat model. It is called on the thread that called `finish`.
#[repr(C)]
pub struct StelpModel {
    /// Passed to both functions.
    context: *mut c_void,
    /// Gives the text of the message that follows `[{"role", "content"}, ...]`.
    /// `messages` ends in NUL, which `length` does not count, and is valid until the function returns.
    complete: Option<unsafe extern "C" fn(context: *mut c_void, messages: *const c_char, length: usize, answer: *mut StelpAnswer)>,
    /// Called when stelp has no more use for `context`. May be NULL.
    release: Option<unsafe extern "C" fn(context: *mut c_void)>,
}

// SAFETY: the header tells the host on which threads it is called.
unsafe impl Send for StelpModel {}
unsafe impl Sync for StelpModel {}

impl StelpModel {
    fn usable(self, name: &str) -> Result<Box<dyn interface::Model>, Cause> {
        required(self.complete, &format!("{name}->complete"))?;
        Ok(Box::new(self))
    }
}

impl interface::Model for StelpModel {
    fn complete(&self, messages: String) -> Result<String, Cause> {
        let function = required(self.complete, "complete")?;
        ask(messages, |text, length, answer| unsafe { function(self.context, text, length, answer) }).and_then(given)
    }
}

impl Drop for StelpModel {
    fn drop(&mut self) {
        if let Some(release) = self.release {
            unsafe { release(self.context) }
        }
    }
}

/// What this build is: `{"version", "languages"}`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_about(out: *mut *mut c_char) -> *mut StelpError {
    enter(|| unsafe {
        clear(out)?;
        out.write(c_string(interface::about()?).into_raw());
        Ok(())
    })
}

/// Does every check and run of an audit log again, on its recorded replies. Where the log withholds a program, it is
/// found by its hash in `withheld`, an array of requests. Gives `{"runs": [...], "damaged_lines": [...]}`, each run being
/// `{"run", "report", "complete", "difference"}`, or `{"run", "error"}` if it cannot be replayed.
/// `withheld` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_replay(log: *const c_char, withheld: *const c_char, out: *mut *mut c_char) -> *mut StelpError {
    enter(|| unsafe {
        clear(out)?;
        let log = required(utf8(log, "log")?, "log")?;
        let withheld = utf8(withheld, "withheld")?;
        out.write(c_string(interface::replay(log, withheld)?).into_raw());
        Ok(())
    })
}

/// Which part of each language a program may use, with which tools and limits. It never changes.
pub struct StelpPolicy(Arc<interface::Policy>);

/// Frees the handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_policy_free(policy: *mut StelpPolicy) {
    unsafe { free(policy) }
}

/// Reads TOML or JSON. An empty text is the `standard` preset.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_policy_parse(text: *const c_char, out: *mut *mut StelpPolicy) -> *mut StelpError {
    enter(|| unsafe {
        clear(out)?;
        let text = required(utf8(text, "text")?, "text")?;
        out.write(boxed(StelpPolicy(interface::Policy::parse(text)?)));
        Ok(())
    })
}

/// Reads a file, which may extend another.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_policy_load(path: *const c_char, out: *mut *mut StelpPolicy) -> *mut StelpError {
    enter(|| unsafe {
        clear(out)?;
        let path = required(utf8(path, "path")?, "path")?;
        out.write(boxed(StelpPolicy(interface::Policy::load(path)?)));
        Ok(())
    })
}

/// Makes a policy again from what `save` gave.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_policy_restore(saved: *const c_char, out: *mut *mut StelpPolicy) -> *mut StelpError {
    enter(|| unsafe {
        clear(out)?;
        let saved = required(utf8(saved, "saved")?, "saved")?;
        out.write(boxed(StelpPolicy(interface::Policy::restore(saved)?)));
        Ok(())
    })
}

/// The policy as JSON that needs no file, for another process. Its audit log is left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_policy_save(policy: *const StelpPolicy, out: *mut *mut c_char) -> *mut StelpError {
    enter(|| unsafe {
        clear(out)?;
        let policy = required(policy.as_ref().map(|handle| Arc::clone(&handle.0)), "policy")?;
        out.write(c_string(policy.save()?).into_raw());
        Ok(())
    })
}

/// The policy that `text` makes when it extends this one. It may allow more, but lifts no `deny`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_policy_extend(policy: *const StelpPolicy, text: *const c_char, out: *mut *mut StelpPolicy) -> *mut StelpError {
    enter(|| unsafe {
        clear(out)?;
        let policy = required(policy.as_ref().map(|handle| Arc::clone(&handle.0)), "policy")?;
        let text = required(utf8(text, "text")?, "text")?;
        out.write(boxed(StelpPolicy(policy.extend(text)?)));
        Ok(())
    })
}

/// What both this policy and `overlay` allow. An overlay can only take away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_policy_narrow(policy: *const StelpPolicy, overlay: *const c_char, out: *mut *mut StelpPolicy) -> *mut StelpError {
    enter(|| unsafe {
        clear(out)?;
        let policy = required(policy.as_ref().map(|handle| Arc::clone(&handle.0)), "policy")?;
        let overlay = required(utf8(overlay, "overlay")?, "overlay")?;
        out.write(boxed(StelpPolicy(policy.narrow(overlay)?)));
        Ok(())
    })
}

/// The same policy, with `folder` readable as `/input/NAME` on sealed CPython.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_policy_mount(policy: *const StelpPolicy, name: *const c_char, folder: *const c_char, out: *mut *mut StelpPolicy) -> *mut StelpError {
    enter(|| unsafe {
        clear(out)?;
        let policy = required(policy.as_ref().map(|handle| Arc::clone(&handle.0)), "policy")?;
        let name = required(utf8(name, "name")?, "name")?;
        let folder = required(utf8(folder, "folder")?, "folder")?;
        out.write(boxed(StelpPolicy(policy.mount(name, folder)?)));
        Ok(())
    })
}

/// Fills in what the policy leaves out of its tools, from `[{"name", "description", "parameters", "returns"}, ...]`.
/// Tools that it does not name are ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_policy_complete_tools(policy: *const StelpPolicy, offered: *const c_char, out: *mut *mut StelpPolicy) -> *mut StelpError {
    enter(|| unsafe {
        clear(out)?;
        let policy = required(policy.as_ref().map(|handle| Arc::clone(&handle.0)), "policy")?;
        let offered = required(utf8(offered, "offered")?, "offered")?;
        out.write(boxed(StelpPolicy(policy.complete_tools(offered)?)));
        Ok(())
    })
}

/// The same policy, with every check and run appended to a file. What cannot be logged does not happen.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_policy_with_audit_file(policy: *const StelpPolicy, path: *const c_char, out: *mut *mut StelpPolicy) -> *mut StelpError {
    enter(|| unsafe {
        clear(out)?;
        let policy = required(policy.as_ref().map(|handle| Arc::clone(&handle.0)), "policy")?;
        let path = required(utf8(path, "path")?, "path")?;
        out.write(boxed(StelpPolicy(policy.with_audit_file(path)?)));
        Ok(())
    })
}

/// The same policy, with every check and run written to `log`, which must not use the policy itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_policy_with_audit(policy: *const StelpPolicy, log: *const StelpWriter, out: *mut *mut StelpPolicy) -> *mut StelpError {
    enter(|| unsafe {
        let log = (!log.is_null()).then(|| log.read());
        clear(out)?;
        let policy = required(policy.as_ref().map(|handle| Arc::clone(&handle.0)), "policy")?;
        let log = required(log.map(|callback| callback.usable("log")).transpose()?, "log")?;
        out.write(boxed(StelpPolicy(policy.with_audit(log)?)));
        Ok(())
    })
}

/// `{"sha256", "tools", "limits"}`: the hash by which an audit log knows the policy, its tools' names, its limits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_policy_summary(policy: *const StelpPolicy, out: *mut *mut c_char) -> *mut StelpError {
    enter(|| unsafe {
        clear(out)?;
        let policy = required(policy.as_ref().map(|handle| Arc::clone(&handle.0)), "policy")?;
        out.write(c_string(policy.summary()?).into_raw());
        Ok(())
    })
}

/// The policy with all that it inherits, as JSON for people to read. The shape is not promised.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_policy_resolved(policy: *const StelpPolicy, out: *mut *mut c_char) -> *mut StelpError {
    enter(|| unsafe {
        clear(out)?;
        let policy = required(policy.as_ref().map(|handle| Arc::clone(&handle.0)), "policy")?;
        out.write(c_string(policy.resolved()?).into_raw());
        Ok(())
    })
}

/// What is allowed in `python`, `java` or `sql`, with the tools' signatures, as text for a system prompt.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_policy_describe(policy: *const StelpPolicy, language: *const c_char, out: *mut *mut c_char) -> *mut StelpError {
    enter(|| unsafe {
        clear(out)?;
        let policy = required(policy.as_ref().map(|handle| Arc::clone(&handle.0)), "policy")?;
        let language = required(utf8(language, "language")?, "language")?;
        out.write(c_string(policy.describe(language)?).into_raw());
        Ok(())
    })
}

/// Judges the program of a request without running it, and gives a report.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_policy_check(policy: *const StelpPolicy, request: *const c_char, out: *mut *mut c_char) -> *mut StelpError {
    enter(|| unsafe {
        clear(out)?;
        let policy = required(policy.as_ref().map(|handle| Arc::clone(&handle.0)), "policy")?;
        let request = required(utf8(request, "request")?, "request")?;
        out.write(c_string(policy.check(request)?).into_raw());
        Ok(())
    })
}

/// A check whose report has `transpiled` if the program is allowed: SQL with its filters, or Java with its guards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_policy_transpile(policy: *const StelpPolicy, request: *const c_char, out: *mut *mut c_char) -> *mut StelpError {
    enter(|| unsafe {
        clear(out)?;
        let policy = required(policy.as_ref().map(|handle| Arc::clone(&handle.0)), "policy")?;
        let request = required(utf8(request, "request")?, "request")?;
        out.write(c_string(policy.transpile(request)?).into_raw());
        Ok(())
    })
}

/// Checks a program, runs it if it is allowed, and gives a report. Every tool call is a `ToolError`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_policy_run(policy: *const StelpPolicy, request: *const c_char, out: *mut *mut c_char) -> *mut StelpError {
    enter(|| unsafe {
        clear(out)?;
        let policy = required(policy.as_ref().map(|handle| Arc::clone(&handle.0)), "policy")?;
        let request = required(utf8(request, "request")?, "request")?;
        out.write(c_string(policy.run(request)?).into_raw());
        Ok(())
    })
}

/// Checks a program, runs it with the host's tools if it is allowed, and gives a report.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_policy_run_with_tools(policy: *const StelpPolicy, request: *const c_char, tools: *const StelpTools, out: *mut *mut c_char) -> *mut StelpError {
    enter(|| unsafe {
        let tools = (!tools.is_null()).then(|| tools.read());
        clear(out)?;
        let policy = required(policy.as_ref().map(|handle| Arc::clone(&handle.0)), "policy")?;
        let request = required(utf8(request, "request")?, "request")?;
        let tools = required(tools.map(|callback| callback.usable("tools")).transpose()?, "tools")?;
        out.write(c_string(policy.run_with_tools(request, tools)?).into_raw());
        Ok(())
    })
}

/// A run that has done nothing yet, not even its check.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_policy_start(policy: *const StelpPolicy, request: *const c_char, out: *mut *mut StelpRun) -> *mut StelpError {
    enter(|| unsafe {
        clear(out)?;
        let policy = required(policy.as_ref().map(|handle| Arc::clone(&handle.0)), "policy")?;
        let request = required(utf8(request, "request")?, "request")?;
        out.write(boxed(StelpRun(policy.start(request)?)));
        Ok(())
    })
}

/// Checks and compiles a program once, to run it often.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_policy_prepare(policy: *const StelpPolicy, request: *const c_char, out: *mut *mut StelpPrepared) -> *mut StelpError {
    enter(|| unsafe {
        clear(out)?;
        let policy = required(policy.as_ref().map(|handle| Arc::clone(&handle.0)), "policy")?;
        let request = required(utf8(request, "request")?, "request")?;
        out.write(boxed(StelpPrepared(policy.prepare(request)?)));
        Ok(())
    })
}

/// A new session, with no variables.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_policy_session(policy: *const StelpPolicy, out: *mut *mut StelpSession) -> *mut StelpError {
    enter(|| unsafe {
        clear(out)?;
        let policy = required(policy.as_ref().map(|handle| Arc::clone(&handle.0)), "policy")?;
        out.write(boxed(StelpSession(policy.session()?)));
        Ok(())
    })
}

/// A repair that has done nothing yet. Each of the `options`, `{"retries", "task", "check_only", "repeat_calls"}`,
/// may be left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_policy_repair(policy: *const StelpPolicy, request: *const c_char, options: *const c_char, out: *mut *mut StelpRepair) -> *mut StelpError {
    enter(|| unsafe {
        clear(out)?;
        let policy = required(policy.as_ref().map(|handle| Arc::clone(&handle.0)), "policy")?;
        let request = required(utf8(request, "request")?, "request")?;
        let options = required(utf8(options, "options")?, "options")?;
        out.write(boxed(StelpRepair(policy.repair(request, options)?)));
        Ok(())
    })
}

/// A search for weaknesses in a Python program that has done nothing yet. Each of the `options`,
/// `{"plans", "rules", "timeout_ms"}`, may be left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_policy_verify(policy: *const StelpPolicy, request: *const c_char, options: *const c_char, out: *mut *mut StelpVerification) -> *mut StelpError {
    enter(|| unsafe {
        clear(out)?;
        let policy = required(policy.as_ref().map(|handle| Arc::clone(&handle.0)), "policy")?;
        let request = required(utf8(request, "request")?, "request")?;
        let options = required(utf8(options, "options")?, "options")?;
        out.write(boxed(StelpVerification(policy.verify(request, options)?)));
        Ok(())
    })
}

/// A checked and compiled program. If it was refused, every run of it gives that report.
pub struct StelpPrepared(Arc<interface::Prepared>);

/// Frees the handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_prepared_free(prepared: *mut StelpPrepared) {
    unsafe { free(prepared) }
}

/// The report of the check.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_prepared_report(prepared: *const StelpPrepared, out: *mut *mut c_char) -> *mut StelpError {
    enter(|| unsafe {
        clear(out)?;
        let prepared = required(prepared.as_ref().map(|handle| Arc::clone(&handle.0)), "prepared")?;
        out.write(c_string(prepared.report()?).into_raw());
        Ok(())
    })
}

/// A run of the program that has done nothing yet. Each of the `overrides`, `{"inputs", "stdin", "seed", "now"}`, may
/// be left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_prepared_start(prepared: *const StelpPrepared, overrides: *const c_char, out: *mut *mut StelpRun) -> *mut StelpError {
    enter(|| unsafe {
        clear(out)?;
        let prepared = required(prepared.as_ref().map(|handle| Arc::clone(&handle.0)), "prepared")?;
        let overrides = required(utf8(overrides, "overrides")?, "overrides")?;
        out.write(boxed(StelpRun(prepared.start(overrides)?)));
        Ok(())
    })
}

/// Keeps variables, functions and classes from one program to the next. It runs one program at a time.
pub struct StelpSession(Arc<interface::Session>);

/// Frees the handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_session_free(session: *mut StelpSession) {
    unsafe { free(session) }
}

/// A run that has done nothing yet. It holds the session until it has given its report or is released.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_session_start(session: *const StelpSession, request: *const c_char, out: *mut *mut StelpRun) -> *mut StelpError {
    enter(|| unsafe {
        clear(out)?;
        let session = required(session.as_ref().map(|handle| Arc::clone(&handle.0)), "session")?;
        let request = required(utf8(request, "request")?, "request")?;
        out.write(boxed(StelpRun(session.start(request)?)));
        Ok(())
    })
}

/// A program that works inside `next` or `finish`, and is plain data between calls. Releasing it cancels it.
pub struct StelpRun(Arc<interface::Run>);

/// Frees the handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_run_free(run: *mut StelpRun) {
    unsafe { free(run) }
}

/// Has the program's output written to `output` as it is printed. Call it before the run begins. A failure of
/// `output` is ignored: the report has the whole output too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_run_on_output(run: *const StelpRun, output: *const StelpWriter) -> *mut StelpError {
    enter(|| unsafe {
        let output = (!output.is_null()).then(|| output.read());
        let run = required(run.as_ref().map(|handle| Arc::clone(&handle.0)), "run")?;
        let output = required(output.map(|callback| callback.usable("output")).transpose()?, "output")?;
        run.on_output(output)
    })
}

/// Works until the program is over, `{"done": report}`, or waits for tools, `{"calls": [attempt, ...]}`. These are
/// the attempts not handed out before, so there may be none. The host keeps their `delay_ms` and `timeout_ms`. If
/// another thread is in `next`, this waits its turn. Once the program is over, it gives the same report again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_run_next(run: *const StelpRun, out: *mut *mut c_char) -> *mut StelpError {
    enter(|| unsafe {
        clear(out)?;
        let run = required(run.as_ref().map(|handle| Arc::clone(&handle.0)), "run")?;
        out.write(c_string(run.next()?).into_raw());
        Ok(())
    })
}

/// Answers an attempt, for the next `next` to go on with. It never waits, even while the run works.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_run_reply(run: *const StelpRun, call_id: u64, reply: *const c_char) -> *mut StelpError {
    enter(|| unsafe {
        let run = required(run.as_ref().map(|handle| Arc::clone(&handle.0)), "run")?;
        let reply = required(utf8(reply, "reply")?, "reply")?;
        run.reply(call_id, reply)
    })
}

/// `reply` and then `next`, in one call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_run_resume(run: *const StelpRun, call_id: u64, reply: *const c_char, out: *mut *mut c_char) -> *mut StelpError {
    enter(|| unsafe {
        clear(out)?;
        let run = required(run.as_ref().map(|handle| Arc::clone(&handle.0)), "run")?;
        let reply = required(utf8(reply, "reply")?, "reply")?;
        out.write(c_string(run.resume(call_id, reply)?).into_raw());
        Ok(())
    })
}

/// Runs the program to its end, with the delays and time-outs that its attempts ask for, and gives the report.
/// Attempts that `next` has handed out must have been answered.
/// `tools` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_run_finish(run: *const StelpRun, tools: *const StelpTools, out: *mut *mut c_char) -> *mut StelpError {
    enter(|| unsafe {
        let tools = (!tools.is_null()).then(|| tools.read());
        clear(out)?;
        let run = required(run.as_ref().map(|handle| Arc::clone(&handle.0)), "run")?;
        let tools = tools.map(|callback| callback.usable("tools")).transpose()?;
        out.write(c_string(run.finish(tools)?).into_raw());
        Ok(())
    })
}

/// Makes the `next` or `finish` under way, or else the next one, give a report with the rule `cancelled`. It never
/// waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_run_cancel(run: *const StelpRun) -> *mut StelpError {
    enter(|| unsafe {
        let run = required(run.as_ref().map(|handle| Arc::clone(&handle.0)), "run")?;
        run.cancel();
        Ok(())
    })
}

/// A program that a model mends until it succeeds or the retries are spent.
pub struct StelpRepair(Arc<interface::Repair>);

/// Frees the handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_repair_free(repair: *mut StelpRepair) {
    unsafe { free(repair) }
}

/// Tries the program and the model's corrections. A `critic` first rewrites each feedback as advice. Gives
/// `{"earlier": [round, ...], "last": round, "asked", "model_error"}`, where a round is `{"source", "report"}`.
/// `critic` may be NULL.
/// `tools` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_repair_finish(repair: *const StelpRepair, model: *const StelpModel, critic: *const StelpModel, tools: *const StelpTools, out: *mut *mut c_char) -> *mut StelpError {
    enter(|| unsafe {
        let model = (!model.is_null()).then(|| model.read());
        let critic = (!critic.is_null()).then(|| critic.read());
        let tools = (!tools.is_null()).then(|| tools.read());
        clear(out)?;
        let repair = required(repair.as_ref().map(|handle| Arc::clone(&handle.0)), "repair")?;
        let model = required(model.map(|callback| callback.usable("model")).transpose()?, "model")?;
        let critic = critic.map(|callback| callback.usable("critic")).transpose()?;
        let tools = tools.map(|callback| callback.usable("tools")).transpose()?;
        out.write(c_string(repair.finish(model, critic, tools)?).into_raw());
        Ok(())
    })
}

/// Ends the program under way, and asks the model no more. It never waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_repair_cancel(repair: *const StelpRepair) -> *mut StelpError {
    enter(|| unsafe {
        let repair = required(repair.as_ref().map(|handle| Arc::clone(&handle.0)), "repair")?;
        repair.cancel();
        Ok(())
    })
}

/// Confirms a program's weaknesses by running probes against it. No real tool is called.
pub struct StelpVerification(Arc<interface::Verification>);

/// Frees the handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_verification_free(verification: *mut StelpVerification) {
    unsafe { free(verification) }
}

/// Runs the probes, and gives the check and a verdict on each candidate. `model` is asked for plans where the others
/// confirm nothing.
/// `model` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_verification_finish(verification: *const StelpVerification, model: *const StelpModel, out: *mut *mut c_char) -> *mut StelpError {
    enter(|| unsafe {
        let model = (!model.is_null()).then(|| model.read());
        clear(out)?;
        let verification = required(verification.as_ref().map(|handle| Arc::clone(&handle.0)), "verification")?;
        let model = model.map(|callback| callback.usable("model")).transpose()?;
        out.write(c_string(verification.finish(model)?).into_raw());
        Ok(())
    })
}

/// Ends the probe under way, and leaves the other candidates inconclusive. It never waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stelp_verification_cancel(verification: *const StelpVerification) -> *mut StelpError {
    enter(|| unsafe {
        let verification = required(verification.as_ref().map(|handle| Arc::clone(&handle.0)), "verification")?;
        verification.cancel();
        Ok(())
    })
}

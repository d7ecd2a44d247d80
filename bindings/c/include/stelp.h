// stelp checks model-written Python, Java and SQL against a policy, and runs the Python under guard.
// Generated from bindings/native/src/interface.rs by `cargo xtask generate`.
//
// Errors.    A function that returns `StelpError *` returns NULL when it succeeds. Otherwise `*out` is NULL, and the
//            error is yours to free.
// Strings.   They are UTF-8 and end in NUL; most are JSON. stelp keeps none that you pass. One that it gives through
//            `out` is yours to read and to free with `stelp_string_free`.
// Handles.   One that stelp gives is yours to free, once. Handles do not borrow from each other, so they can be freed in
//            any order. Every `_free` takes NULL.
// Threads.   Any thread may use any handle, and several at once, but not while another frees it. A thread needs 512 KiB
//            of stack.
// Callbacks. stelp copies the struct and calls its `release` exactly once, even if the call that took it fails. That may
//            be on another thread and after that call has returned. A callback must not throw or `longjmp` into stelp.
// Growth.    A later version may add functions, kinds of error, JSON fields, and names such as rules: pass over those that
//            you do not know. The structs, the statuses, the verdicts and the two kinds of step never change.

#ifndef STELP_H
#define STELP_H

#include <stddef.h>
#include <stdint.h>

// Raised only by a change that breaks compiled programs. New functions and new JSON fields do not raise it.
#define STELP_ABI_VERSION 1

// The policy cannot be used.
#define STELP_ERROR_POLICY 1

// The host asked for something that cannot be done, or passed NULL or invalid UTF-8.
#define STELP_ERROR_REQUEST 2

// A fault of stelp's own.
#define STELP_ERROR_INTERNAL 3

// Where a callback puts its result. It is valid until the callback returns, and for one thread at a time.
typedef struct StelpAnswer StelpAnswer;

// Why a call gave no result. A program that is refused or fails is no error: it gets a report.
typedef struct StelpError StelpError;

// Which part of each language a program may use, with which tools and limits. It never changes.
typedef struct StelpPolicy StelpPolicy;

// A checked and compiled program. If it was refused, every run of it gives that report.
typedef struct StelpPrepared StelpPrepared;

// A program that a model mends until it succeeds or the retries are spent.
typedef struct StelpRepair StelpRepair;

// A program that works inside `next` or `finish`, and is plain data between calls. Releasing it cancels it.
typedef struct StelpRun StelpRun;

// Keeps variables, functions and classes from one program to the next. It runs one program at a time.
typedef struct StelpSession StelpSession;

// Confirms a program's weaknesses by running probes against it. No real tool is called.
typedef struct StelpVerification StelpVerification;

// Where text goes. It is called on any thread, but by one at a time.
typedef struct {
  // Passed to both functions.
  void *context;
  // Takes a piece of a program's output, or one line of an audit log with its line feed.
  // `text` ends in NUL, which `length` does not count, and is valid until the function returns.
  void (*write)(void *context, const char *text, size_t length, StelpAnswer *answer);
  // Called when stelp has no more use for `context`. May be NULL.
  void (*release)(void *context);
} StelpWriter;

// The host's tools. They are called on threads of stelp's own, several at once, and one that is late may still be
// running after its run has ended.
typedef struct {
  // Passed to both functions.
  void *context;
  // Makes an attempt, `{"call_id", "tool", "arguments", "attempt", "delay_ms", "timeout_ms"}`, and gives a reply:
  // `{"value": ...}`, `{"error": {"message", "retryable"}}`, `{"denied": reason}`, `"timeout"`, or `{"lost": reason}`
  // if the call may have taken effect, as a reply that cannot be read is taken to mean. A failure is a `ToolError` in
  // the program.
  // `attempt` ends in NUL, which `length` does not count, and is valid until the function returns.
  void (*call)(void *context, const char *attempt, size_t length, StelpAnswer *answer);
  // Called when stelp has no more use for `context`. May be NULL.
  void (*release)(void *context);
} StelpTools;

// A chat model. It is called on the thread that called `finish`.
typedef struct {
  // Passed to both functions.
  void *context;
  // Gives the text of the message that follows `[{"role", "content"}, ...]`.
  // `messages` ends in NUL, which `length` does not count, and is valid until the function returns.
  void (*complete)(void *context, const char *messages, size_t length, StelpAnswer *answer);
  // Called when stelp has no more use for `context`. May be NULL.
  void (*release)(void *context);
} StelpModel;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The `STELP_ABI_VERSION` of the library that is loaded.
uint32_t stelp_abi_version(void);

// Sets the result of a callback to a copy of `result`. If that is NULL or not UTF-8, the callback has failed.
void stelp_answer_give(StelpAnswer *answer, const char *result);

// Says that a callback has failed, as an exception would in another language. `reason` is copied.
void stelp_answer_fail(StelpAnswer *answer, const char *reason);

// What this build is: `{"version", "languages"}`.
StelpError *stelp_about(char **out);

// Does every check and run of an audit log again, on its recorded replies. Where the log withholds a program, it is
// found by its hash in `withheld`, an array of requests. Gives `{"runs": [...], "damaged_lines": [...]}`, each run being
// `{"run", "report", "complete", "difference"}`, or `{"run", "error"}` if it cannot be replayed.
// `withheld` may be NULL.
StelpError *stelp_replay(const char *log,
                         const char *withheld,
                         char **out);

// Frees the handle.
void stelp_policy_free(StelpPolicy *policy);

// Reads TOML or JSON. An empty text is the `standard` preset.
StelpError *stelp_policy_parse(const char *text, StelpPolicy **out);

// Reads a file, which may extend another.
StelpError *stelp_policy_load(const char *path, StelpPolicy **out);

// Makes a policy again from what `save` gave.
StelpError *stelp_policy_restore(const char *saved, StelpPolicy **out);

// The policy as JSON that needs no file, for another process. Its audit log is left out.
StelpError *stelp_policy_save(const StelpPolicy *policy, char **out);

// The policy that `text` makes when it extends this one. It may allow more, but lifts no `deny`.
StelpError *stelp_policy_extend(const StelpPolicy *policy, const char *text, StelpPolicy **out);

// What both this policy and `overlay` allow. An overlay can only take away.
StelpError *stelp_policy_narrow(const StelpPolicy *policy, const char *overlay, StelpPolicy **out);

// The same policy, with `folder` readable as `/input/NAME` on sealed CPython.
StelpError *stelp_policy_mount(const StelpPolicy *policy, const char *name, const char *folder, StelpPolicy **out);

// Fills in what the policy leaves out of its tools, from `[{"name", "description", "parameters", "returns"}, ...]`.
// Tools that it does not name are ignored.
StelpError *stelp_policy_complete_tools(const StelpPolicy *policy, const char *offered, StelpPolicy **out);

// The same policy, with every check and run appended to a file. What cannot be logged does not happen.
StelpError *stelp_policy_with_audit_file(const StelpPolicy *policy, const char *path, StelpPolicy **out);

// The same policy, with every check and run written to `log`, which must not use the policy itself.
StelpError *stelp_policy_with_audit(const StelpPolicy *policy, const StelpWriter *log, StelpPolicy **out);

// `{"sha256", "tools", "limits"}`: the hash by which an audit log knows the policy, its tools' names, its limits.
StelpError *stelp_policy_summary(const StelpPolicy *policy, char **out);

// The policy with all that it inherits, as JSON for people to read. The shape is not promised.
StelpError *stelp_policy_resolved(const StelpPolicy *policy, char **out);

// What is allowed in `python`, `java` or `sql`, with the tools' signatures, as text for a system prompt.
StelpError *stelp_policy_describe(const StelpPolicy *policy, const char *language, char **out);

// Judges the program of a request without running it, and gives a report.
StelpError *stelp_policy_check(const StelpPolicy *policy, const char *request, char **out);

// A check whose report has `transpiled` if the program is allowed: SQL with its filters, or Java with its guards.
StelpError *stelp_policy_transpile(const StelpPolicy *policy, const char *request, char **out);

// Checks a program, runs it if it is allowed, and gives a report. Every tool call is a `ToolError`.
StelpError *stelp_policy_run(const StelpPolicy *policy, const char *request, char **out);

// Checks a program, runs it with the host's tools if it is allowed, and gives a report.
StelpError *stelp_policy_run_with_tools(const StelpPolicy *policy,
                                        const char *request,
                                        const StelpTools *tools,
                                        char **out);

// A run that has done nothing yet, not even its check.
StelpError *stelp_policy_start(const StelpPolicy *policy, const char *request, StelpRun **out);

// Checks and compiles a program once, to run it often.
StelpError *stelp_policy_prepare(const StelpPolicy *policy, const char *request, StelpPrepared **out);

// A new session, with no variables.
StelpError *stelp_policy_session(const StelpPolicy *policy, StelpSession **out);

// A repair that has done nothing yet. Each of the `options`, `{"retries", "task", "check_only", "repeat_calls"}`,
// may be left out.
StelpError *stelp_policy_repair(const StelpPolicy *policy, const char *request, const char *options, StelpRepair **out);

// A search for weaknesses in a Python program that has done nothing yet. Each of the `options`,
// `{"plans", "rules", "timeout_ms"}`, may be left out.
StelpError *stelp_policy_verify(const StelpPolicy *policy,
                                const char *request,
                                const char *options,
                                StelpVerification **out);

// Frees the handle.
void stelp_prepared_free(StelpPrepared *prepared);

// The report of the check.
StelpError *stelp_prepared_report(const StelpPrepared *prepared, char **out);

// A run of the program that has done nothing yet. Each of the `overrides`, `{"inputs", "stdin", "seed", "now"}`, may
// be left out.
StelpError *stelp_prepared_start(const StelpPrepared *prepared, const char *overrides, StelpRun **out);

// Frees the handle.
void stelp_session_free(StelpSession *session);

// A run that has done nothing yet. It holds the session until it has given its report or is released.
StelpError *stelp_session_start(const StelpSession *session, const char *request, StelpRun **out);

// Frees the handle.
void stelp_run_free(StelpRun *run);

// Has the program's output written to `output` as it is printed. Call it before the run begins. A failure of
// `output` is ignored: the report has the whole output too.
StelpError *stelp_run_on_output(const StelpRun *run, const StelpWriter *output);

// Works until the program is over, `{"done": report}`, or waits for tools, `{"calls": [attempt, ...]}`. These are
// the attempts not handed out before, so there may be none. The host keeps their `delay_ms` and `timeout_ms`. If
// another thread is in `next`, this waits its turn. Once the program is over, it gives the same report again.
StelpError *stelp_run_next(const StelpRun *run, char **out);

// Answers an attempt, for the next `next` to go on with. It never waits, even while the run works.
StelpError *stelp_run_reply(const StelpRun *run, uint64_t call_id, const char *reply);

// `reply` and then `next`, in one call.
StelpError *stelp_run_resume(const StelpRun *run, uint64_t call_id, const char *reply, char **out);

// Runs the program to its end, with the delays and time-outs that its attempts ask for, and gives the report.
// Attempts that `next` has handed out must have been answered.
// `tools` may be NULL.
StelpError *stelp_run_finish(const StelpRun *run, const StelpTools *tools, char **out);

// Makes the `next` or `finish` under way, or else the next one, give a report with the rule `cancelled`. It never
// waits.
StelpError *stelp_run_cancel(const StelpRun *run);

// Frees the handle.
void stelp_repair_free(StelpRepair *repair);

// Tries the program and the model's corrections. A `critic` first rewrites each feedback as advice. Gives
// `{"earlier": [round, ...], "last": round, "asked", "model_error"}`, where a round is `{"source", "report"}`.
// `critic` may be NULL.
// `tools` may be NULL.
StelpError *stelp_repair_finish(const StelpRepair *repair,
                                const StelpModel *model,
                                const StelpModel *critic,
                                const StelpTools *tools,
                                char **out);

// Ends the program under way, and asks the model no more. It never waits.
StelpError *stelp_repair_cancel(const StelpRepair *repair);

// Frees the handle.
void stelp_verification_free(StelpVerification *verification);

// Runs the probes, and gives the check and a verdict on each candidate. `model` is asked for plans where the others
// confirm nothing.
// `model` may be NULL.
StelpError *stelp_verification_finish(const StelpVerification *verification, const StelpModel *model, char **out);

// Ends the probe under way, and leaves the other candidates inconclusive. It never waits.
StelpError *stelp_verification_cancel(const StelpVerification *verification);

// One of the `STELP_ERROR_` constants, of which there may be more one day; 0 for NULL.
uint32_t stelp_error_kind(const StelpError *error);

// What went wrong, for the host's developer. It lives as long as the error; for NULL it is empty.
const char *stelp_error_message(const StelpError *error);

// The line of the policy that is at fault, from 1, or else 0.
uint32_t stelp_error_line(const StelpError *error);

// Frees an error.
void stelp_error_free(StelpError *error);

// Frees a string that stelp gave through `out`.
void stelp_string_free(char *string);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* STELP_H */

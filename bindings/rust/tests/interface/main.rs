//! The public interface, as a host uses it.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a test fails by panicking, in its support code too")]

mod audit;
mod callbacks;
mod policies;
mod repair;
mod runs;
mod sessions;
mod stored;
mod verify;

use stelp::{Attempt, Policy, Reply, Report, Rule, Run, Step};

/// A policy with the tool `echo(x)`, and further keys of that tool or other sections.
fn with_echo(more: &str) -> Policy {
    Policy::parse(&format!("[tools.echo]\nparameters.required = ['x']\n{more}")).unwrap()
}

fn echo(call: &Attempt) -> Reply {
    Reply::Value(call.arguments["x"].clone())
}

fn stdout(report: &Report) -> &str {
    assert!(report.status.is_success(), "{}", report.feedback);
    report.stdout.as_deref().unwrap()
}

fn rules(report: &Report) -> Vec<Rule> {
    report.violations.iter().map(|violation| violation.rule).collect()
}

fn calls(run: &mut Run) -> Vec<Attempt> {
    match run.next() {
        Step::Calls(attempts) => attempts,
        Step::Done(report) => panic!("the run is over: {}", report.feedback),
    }
}

fn done(run: &mut Run) -> Report {
    match run.next() {
        Step::Done(report) => report,
        Step::Calls(attempts) => panic!("the run still waits: {attempts:?}"),
    }
}

/// Makes two calls of an `async` tool at once, and prints each result as it comes.
const GATHER: &str = "import asyncio
async def show(x):
    print(await echo(x))
async def main():
    await asyncio.gather(show('a'), show('b'))
asyncio.run(main())";

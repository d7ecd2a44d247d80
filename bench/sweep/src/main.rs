//! Calls every builtin, method and module function of the Python VM with huge, deep, cyclic, endless and self-mutating
//! arguments, under small limits and on a 512 KiB stack. It fails if one panics, hangs, or holds more real memory than
//! 1.5 times the limit plus 4 MiB. With `--latency` it also measures how late a time-out and a `cancel()` take effect.

mod targets;

use std::alloc::System;
use std::error::Error;
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use clap::Parser;
use peakmem_alloc::{PeakMemAlloc, PeakMemAllocTrait};
use stelp::{NoTools, Policy, Report, Request, Rule, Status};

use crate::targets::{run, session};

type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

#[global_allocator]
static ALLOCATOR: &PeakMemAlloc<System> = &peakmem_alloc::INSTRUMENTED_SYSTEM;

/// The call under way and when it began, for the watchdog.
static UNDER_WAY: Mutex<Option<(String, Instant)>> = Mutex::new(None);

const MEMORY_MB: usize = 8;
const HANG: Duration = Duration::from_secs(30);
/// How long a call of the latency pass runs before it is stopped.
const GRACE: Duration = Duration::from_millis(30);
const POLICY: &str = r#"
limits = { steps = 150_000, memory_mb = 8, stack_depth = 100, output_kb = 64, timeout_ms = 600_000 }
python.builtins.allow = ["*"]
python.attributes.allow = ["*"]
rules = { weak-hash = "off" }
"#;

#[derive(Parser)]
struct Options {
    /// Make only every Nth call
    #[arg(long, default_value_t = 1)]
    every: usize,
    /// Sweep only the callables whose expression contains this
    #[arg(long, default_value = "")]
    only: String,
    /// Run every Nth call that reached a limit again with the standard limits, and stop it from outside
    #[arg(long)]
    latency: Option<usize>,
}

fn main() -> Outcome<ExitCode> {
    let options = Options::parse();
    let sweeper = std::thread::Builder::new().stack_size(512 << 10).spawn(move || sweep(&options))?;
    while !sweeper.is_finished() {
        std::thread::sleep(Duration::from_millis(200));
        if let Ok(Some((call, _))) =
            UNDER_WAY.lock().map(|call| call.clone().filter(|(_, since)| since.elapsed() > HANG))
        {
            return Err(format!("hangs: {call}").into());
        }
    }
    let faults = sweeper.join().map_err(|_| "the sweep panicked")??;
    Ok(if faults == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn watched<T>(call: &str, work: impl FnOnce() -> T) -> T {
    let note = |call: Option<&str>| {
        UNDER_WAY.lock().map(|mut slot| *slot = call.map(|call| (call.to_owned(), Instant::now()))).is_ok()
    };
    note(Some(call));
    let result = work();
    note(None);
    result
}

fn calls(target: &targets::Target, hostile: &[String]) -> Vec<String> {
    let mut calls = std::collections::BTreeSet::new();
    for (mild, value) in target.arguments.iter().flat_map(|mild| hostile.iter().map(move |value| (mild, value))) {
        // In each place, and then in all of them.
        for place in (0..mild.len()).map(Some).chain([None]) {
            let is_hostile = |index| place.is_none_or(|place| place == index);
            let arguments =
                mild.iter().enumerate().map(|(index, mild)| if is_hostile(index) { &**value } else { mild });
            calls.insert(format!("attempt({}, {})", target.function, arguments.collect::<Vec<_>>().join(", ")));
        }
    }
    calls.into_iter().collect()
}

fn sweep(options: &Options) -> Outcome<usize> {
    let policy = Policy::parse(POLICY)?;
    let hostile = targets::strings(run(&session(&policy), "HOSTILE")?);
    let targets = targets::find(&policy.extend("limits = { steps = 2_000_000, memory_mb = 64 }")?)?;
    let (mut made, mut faults, mut highest, mut stopped) = (0, 0, 0, Vec::new());
    let mut turn = 0;
    for target in targets.iter().filter(|target| target.function.contains(&options.only)) {
        let calls = calls(target, &hostile);
        // The count starts before the session does, so it takes in all that the session holds.
        let start = || {
            ALLOCATOR.reset_peak_memory();
            session(&policy)
        };
        let mut shared = start();
        for call in &calls {
            turn += 1;
            if turn % options.every != 0 {
                continue;
            }
            let report = watched(call, || run(&shared, call))?;
            let peak = ALLOCATOR.get_peak_memory();
            (made, highest) = (made + 1, highest.max(peak));
            let fault = fault(&report, peak);
            if let Some(fault) = &fault {
                println!("{call}: {fault}");
                faults += 1;
            }
            let rule = report.violations.first().map(|violation| violation.rule);
            if matches!(rule, Some(Rule::StepLimit | Rule::MemoryLimit)) {
                stopped.push(call.clone());
            }
            if fault.is_some() || rule == Some(Rule::MemoryLimit) {
                drop(shared);
                shared = start();
            }
        }
    }
    println!(
        "{made} calls of {} callables; {} reached the step or memory limit; {faults} faults",
        targets.len(),
        stopped.len()
    );
    println!("highest real memory: {:.1} MiB under a limit of {MEMORY_MB}", highest as f64 / f64::from(1 << 20));
    faults += usize::from(!stays_flat()?);
    if let Some(every) = options.latency {
        latency(&policy, stopped.iter().step_by(every))?;
    }
    Ok(faults)
}

fn fault(report: &Report, peak: usize) -> Option<String> {
    let is_ours = report.violations.iter().any(|violation| violation.rule == Rule::InternalError);
    if is_ours
        || matches!(report.status, Status::Invalid | Status::Blocked)
        || report.error.as_ref().is_some_and(|error| error.kind == "SystemError")
    {
        Some(report.feedback.lines().take(3).collect::<Vec<_>>().join(" "))
    } else {
        (peak > (MEMORY_MB * 3 / 2 + 4) << 20).then(|| format!("held {} MiB", peak >> 20))
    }
}

/// Whether the last of 100,000 runs need no more memory than the first did.
fn stays_flat() -> Outcome<bool> {
    let (policy, source) =
        (Policy::standard(), "class A: pass\na = A()\na.own = [a, {'k': 'v' * 99}]\nprint(len(a.own))");
    let peak_of = |runs| {
        ALLOCATOR.reset_peak_memory();
        (0..runs)
            .try_for_each(|_| policy.run(Request::python(source), NoTools).map(drop))
            .map(|()| ALLOCATOR.get_peak_memory())
    };
    let (early, late) = (peak_of(100).and_then(|_| peak_of(100))?, peak_of(100_000)?);
    println!("peak memory over 100 runs: {early} bytes; over 100,000 runs: {late} bytes");
    Ok(late <= early + (16 << 10))
}

/// Prints how long after a time-out, and after a `cancel()` from another thread, the report came.
fn latency<'c>(small: &Policy, calls: impl Iterator<Item = &'c String>) -> Outcome<()> {
    let roomy = small.extend("limits = { steps = 200_000_000, memory_mb = 256, stack_depth = 1000 }")?;
    let timed = roomy.extend(&format!("limits.timeout_ms = {}", GRACE.as_millis()))?;
    let mut delays = [("time-out", Vec::new()), ("cancel()", Vec::new())];
    for (index, call) in calls.enumerate() {
        let cancels = index % 2 == 1;
        // Nothing if the call ends by itself in time.
        let delay = || -> Outcome<Option<Duration>> {
            let shared = session(if cancels { &roomy } else { &timed });
            let run = shared.start(Request::python(&**call))?;
            let (token, (finished, is_finished)) = (run.cancel_token(), std::sync::mpsc::channel::<()>());
            let started = Instant::now();
            std::thread::scope(|scope| {
                scope.spawn(move || (is_finished.recv_timeout(GRACE).is_err() && cancels).then(|| token.cancel()));
                watched(call, || run.finish(NoTools));
                drop(finished);
                Ok(started.elapsed().checked_sub(GRACE))
            })
        };
        // A long delay is tried again, since it may be the machine's doing.
        let Some(mut least) = delay()? else { continue };
        for _ in 0..2 {
            least = if least > Duration::from_millis(10) { least.min(delay()?.unwrap_or_default()) } else { least };
        }
        delays[usize::from(cancels)].1.push((least, call));
    }
    for (title, mut delays) in delays {
        delays.sort();
        let late = delays.iter().filter(|(delay, _)| *delay > Duration::from_millis(20)).count();
        let median = delays.get(delays.len() / 2).map(|(delay, _)| *delay).unwrap_or_default();
        println!(
            "{title}: {} calls were still running, median delay {median:.1?}, {late} later than 20 ms; the latest:",
            delays.len()
        );
        delays.iter().rev().take(late.clamp(1, 25)).for_each(|(delay, call)| println!("  {delay:.1?} {call}"));
    }
    Ok(())
}

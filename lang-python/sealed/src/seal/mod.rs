//! The seal on Linux, and the pool of warm workers.
//!
//! Policies that need the same view and the same packages share a worker. It never sees a program: it only forks
//! cells, one ahead of need, and watches them.

mod bubblewrap;
mod cell;
mod interpreter;
mod syscalls;
mod worker;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use stelp_core::policy::Mounts;
use stelp_core::{Judge, List, Policy};
use stelp_python_front::{Python, standard_modules};

pub(crate) use self::cell::Cell;
pub use self::interpreter::set_interpreter;
use self::worker::Worker;
use crate::Unavailable;

/// Beyond this many, the one that was used longest ago ends with its last cell.
const MOST_WORKERS: usize = 8;
const MOST_PRELOADED: usize = 64;

/// All that a worker is started with.
#[derive(Clone, PartialEq, Eq)]
struct Plan {
    /// A host that forks must not share its workers with its child.
    host: u32,
    interpreter: PathBuf,
    mounts: Mounts,
    /// Imported before any cell is forked.
    modules: Vec<String>,
    scratch_bytes: usize,
    files_bytes: usize,
}

impl Plan {
    fn of(policy: &Policy) -> Self {
        let judge = Judge::new(policy, &Python);
        let is_package = |name: &&str| {
            let is_public = |part: &str| part.starts_with(char::is_alphabetic) && !part.contains('*');
            let is_standard = standard_modules().any(|module| name.split('.').next() == Some(module));
            name.len() < 200 && name.split('.').all(is_public) && !is_standard && judge.allows(List::Imports, name)
        };
        let packages = policy.python.imports.listed().filter(is_package).take(MOST_PRELOADED);
        let asyncio = policy.tools.iter().any(|tool| tool.is_async).then_some("asyncio");
        let mut modules: Vec<String> = packages.chain(asyncio).map(str::to_owned).collect();
        modules.sort_unstable();
        modules.dedup();
        Self {
            host: std::process::id(),
            interpreter: interpreter::chosen(),
            mounts: policy.python.mounts.clone(),
            modules,
            scratch_bytes: policy.limits.scratch_bytes(),
            files_bytes: policy.limits.files_bytes(),
        }
    }
}

/// A worker, and the cell that it has forked for the next run.
struct Warm {
    worker: Arc<Worker>,
    spare: Cell,
}

type Slot = Arc<Mutex<Option<Warm>>>;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Has a worker for `policy` running, and lends it to `work`. Only those who need the same one wait for its start.
fn with_worker<T>(policy: &Policy, work: impl FnOnce(&mut Warm) -> Result<T, Unavailable>) -> Result<T, Unavailable> {
    static POOL: Mutex<Vec<(Plan, Slot)>> = Mutex::new(Vec::new());
    let plan = Plan::of(policy);
    let (slot, _evicted) = {
        let mut pool = lock(&POOL);
        let found = pool.iter().position(|(other, _)| *other == plan).map(|index| pool.remove(index));
        let entry = found.unwrap_or_else(|| (plan.clone(), Slot::default()));
        let slot = Arc::clone(&entry.1);
        pool.push(entry);
        (slot, (pool.len() > MOST_WORKERS).then(|| pool.remove(0)))
    };
    let mut slot = lock(&slot);
    let worker = match slot.take().filter(|warm| warm.worker.is_alive()) {
        Some(warm) if warm.spare.is_alive() => return work(slot.insert(warm)),
        Some(warm) => warm.worker,
        None => Arc::new(Worker::start(&plan)?),
    };
    work(slot.insert(Warm { spare: Cell::fork(&worker)?, worker }))
}

/// Makes sure that programs can run under `policy`, and that the next will not wait for a worker.
pub fn warm_up(policy: &Policy) -> Result<(), Unavailable> {
    with_worker(policy, |_| Ok(()))
}

impl Cell {
    /// A cell that no program has run in.
    pub fn take(policy: &Policy) -> Result<Self, Unavailable> {
        with_worker(policy, |warm| Ok(std::mem::replace(&mut warm.spare, Self::fork(&warm.worker)?)))
    }
}

/// What is needed to run programs under `policy`, each with what was found or what to do.
pub fn examine(policy: &Policy) -> Vec<(String, Result<String, Unavailable>)> {
    let interpreter = interpreter::Interpreter::find(&interpreter::chosen());
    let mut found = vec![
        ("bubblewrap".to_owned(), bubblewrap::version()),
        (
            "interpreter".to_owned(),
            interpreter.map(|it| format!("CPython {} at {}", it.version, it.executable.display())),
        ),
    ];
    if found.iter().all(|(_, outcome)| outcome.is_ok()) {
        let modules = with_worker(policy, |warm| Ok(warm.worker.modules.clone()));
        found.push(("seal".into(), modules.clone().map(|_| "namespaces and the system call filter work".into())));
        found.extend(modules.into_iter().flatten().map(|(name, outcome)| (name, outcome.map_err(Unavailable))));
    }
    found
}

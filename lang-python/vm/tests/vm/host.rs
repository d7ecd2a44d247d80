//! A minimal host for the tests.

use std::sync::Arc;

use serde_json::Value;
use stelp_core::tools::{Attempt, Broker, Reply};
use stelp_core::{Deadline, Judge, Language, Policy, Report, Source};
use stelp_python_front::Python;
use stelp_python_vm::{Machine, Program, Setup};

pub fn on_small_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(512 << 10).spawn_scoped(scope, work).unwrap();
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

#[derive(Clone)]
pub struct Host {
    pub policy: Arc<Policy>,
    pub collect_constantly: bool,
}

impl Host {
    pub fn new(policy: &str) -> Self {
        Host { policy: Arc::new(Policy::parse(policy, &[&Python]).unwrap()), collect_constantly: false }
    }

    pub fn collecting_constantly(self) -> Self {
        Host { collect_constantly: true, ..self }
    }

    pub fn compile(&self, source: &str, variables: &[&str]) -> Result<Program, Box<Report>> {
        let (judge, source) = (Judge::new(&self.policy, &Python), Arc::new(Source::new(source)));
        let (violations, program) = Program::compile(judge, &source, variables, &Deadline::default());
        program.ok_or_else(|| Box::new(Report::checked(Language::Python, violations)))
    }

    pub fn setup(&self) -> Setup {
        let broker = Broker::new(Arc::clone(&self.policy), None);
        Setup { seed: Some(1), collect_constantly: self.collect_constantly, ..Setup::new(broker) }
    }

    pub fn run(&self, source: &str) -> Report {
        self.run_with_tools(source, |_| Value::Null)
    }

    pub fn run_with_tools(&self, source: &str, mut answer: impl FnMut(&Attempt) -> Value + Send) -> Report {
        on_small_stack(|| {
            let mut machine = match self.compile(source, &[]) {
                Ok(program) => Machine::new(Arc::clone(&self.policy), program, self.setup()),
                Err(report) => return *report,
            };
            loop {
                if let Some(report) = machine.resume(Deadline::default()) {
                    return report;
                }
                let due = machine.broker().take_due();
                assert!(!due.is_empty(), "the run waits for nothing");
                for attempt in due {
                    machine.broker().reply(attempt.call_id, Reply::Value(answer(&attempt))).unwrap();
                }
            }
        })
    }
}

//! What the host drives: one program under way, or the variables that it left for the next.

use std::sync::Arc;
use std::time::Instant;

use serde_json::{Map, Value as Json};
use stelp_core::tools::Broker;
use stelp_core::{Deadline, Language, Policy, Report, Rule, Status, Violation};

use crate::host::{Clock, Console, Host, OutputSink};
use crate::interpreter::{Origin, Progress, Variables};
use crate::namespace::MAIN;
use crate::prelude::*;
use crate::program::Program;

/// A report shows this many variables, and this much of each.
const SHOWN_VARIABLES: usize = 200;
const SHOWN_BYTES: usize = 500;

/// What a run starts with.
pub struct Setup {
    /// They become global variables.
    pub inputs: Map<String, Json>,
    pub stdin: String,
    pub seed: Option<u64>,
    /// The time, in nanoseconds since 1970, if the clock is fixed.
    pub now: Option<i128>,
    /// Whether the report shows the variables.
    pub variables: bool,
    pub output: Option<OutputSink>,
    pub broker: Broker,
    /// For testing the VM: collect garbage at almost every chance, and so replay all that can be replayed.
    pub collect_constantly: bool,
}

impl Setup {
    pub fn new(broker: Broker) -> Self {
        let (inputs, stdin) = (Map::new(), String::new());
        Setup {
            inputs,
            stdin,
            seed: None,
            now: None,
            variables: false,
            output: None,
            broker,
            collect_constantly: false,
        }
    }
}

pub struct Machine {
    vm: Vm,
    program: Program,
    inputs: Map<String, Json>,
    shows_variables: bool,
    waiting_since: Option<Instant>,
}

impl Machine {
    pub fn new(policy: Arc<Policy>, program: Program, setup: Setup) -> Self {
        Self::start(policy, program, setup, None)
    }

    /// Starts another program among the variables, functions and modules that this one left.
    pub fn then(self, program: Program, setup: Setup) -> Self {
        Self::start(Arc::clone(&self.vm.policy), program, setup, Some(self.vm))
    }

    fn start(policy: Arc<Policy>, program: Program, setup: Setup, previous: Option<Vm>) -> Self {
        let room = usize::try_from(policy.limits.output_kb.saturating_mul(1_024)).unwrap_or(usize::MAX);
        let console = Console { input: setup.stdin, room, sink: setup.output, ..Console::default() };
        let mut host = Host {
            console,
            clock: Clock::default(),
            seed: setup.seed,
            recursion_limit: 1_000,
            broker: setup.broker,
            calls: Default::default(),
        };
        let mut vm = match previous {
            Some(mut vm) => {
                vm.abandon();
                host.clock = std::mem::take(&mut vm.host.clock);
                Vm { host, ..vm }
            }
            None => Vm::new(policy, host),
        };
        vm.host.clock.restart(setup.now, vm.heap.meter.steps());
        vm.heap.meter.restart(setup.collect_constantly);
        Machine { vm, program, inputs: setup.inputs, shows_variables: setup.variables, waiting_since: None }
    }

    /// Works until the program ends, and then gives its report; or until it has to wait for the broker's calls.
    pub fn resume(&mut self, deadline: Deadline) -> Option<Report> {
        let Machine { vm, program, inputs, .. } = self;
        vm.heap.meter.set_deadline(deadline);
        if let Some(since) = self.waiting_since.take() {
            vm.host.clock.waited(since.elapsed());
        }
        let mut report = None;
        let progress = vm.meter().poll().and_then(|()| {
            vm.interpret(&mut |vm| {
                let body = vm.once(|vm| prepare(vm, program, inputs))?;
                report = Some(vm.run_body(body, &program.source)?);
                Ok(())
            })
        });
        let violation = match (progress, report) {
            (Ok(Progress::Waiting), _) => {
                self.waiting_since = Some(Instant::now());
                return None;
            }
            (Ok(Progress::Finished), Some(report)) => return Some(self.finish(report)),
            (Err(Fault::Limit(limit)), _) => vm.judge().stopped(limit),
            (Err(Fault::Refused(violation)), _) => *violation,
            (other, _) => {
                Violation::new(Rule::InternalError, format!("the VM stopped unexpectedly: {:?}", other.err()))
            }
        };
        Some(self.halt(violation))
    }

    /// Has the calls that are due, and takes their replies.
    pub fn broker(&mut self) -> &mut Broker {
        &mut self.vm.host.broker
    }

    /// Ends a program that is not working just now. The report keeps its output and its calls so far.
    pub fn halt(&mut self, mut violation: Violation) -> Report {
        violation.span = violation.span.or_else(|| self.vm.current_span(&self.program.source));
        let mut report = Report::new(Language::Python, Status::Halted);
        report.violations.push(violation);
        self.finish(report)
    }

    fn finish(&mut self, mut report: Report) -> Report {
        let vm = &mut self.vm;
        vm.abandon();
        let console = std::mem::take(&mut vm.host.console);
        report.stdout = Some(console.output);
        report.stderr = Some(console.error).filter(|error| !error.is_empty());
        report.tool_calls = vm.host.broker.finish();
        (report.usage.steps, report.usage.peak_memory_bytes) = (vm.meter().steps(), vm.meter().peak_bytes() as u64);
        if self.shows_variables && !vm.modules.is_empty() {
            let is_data = |value: Value| {
                !matches!(value, Value::Function(_) | Value::Class(_) | Value::Module(_) | Value::Native(_))
            };
            let shown =
                vm.variables(MAIN).filter(|&(name, value)| is_data(value) && !vm.heap.str(name).starts_with("__"));
            let describe = |(name, value)| {
                (stelp_core::wording::clip(vm.heap.str(name), 200).into(), vm.preview(value, SHOWN_BYTES))
            };
            report.variables = shown.take(SHOWN_VARIABLES).map(describe).collect();
        }
        self.inputs = Map::new();
        report
    }

    /// The global variables that have values, which the check of a next program has to know.
    pub fn global_names(&self) -> Vec<String> {
        let variables = (!self.vm.modules.is_empty()).then(|| self.vm.variables(MAIN));
        variables.into_iter().flatten().map(|(name, _)| self.vm.heap.str(name).to_owned()).collect()
    }
}

/// Sets the inputs, and gives the function that is the program's body.
fn prepare(vm: &mut Vm, program: &Program, inputs: &Map<String, Json>) -> Res<Value> {
    if vm.modules.is_empty() {
        vm.new_module("__main__", None)?;
    }
    for (name, json) in inputs {
        let (name, value) = (vm.heap.new_str(name)?, vm.heap.value_of_json(json)?);
        vm.set_variable(MAIN, name, value)?;
    }
    let origin = Origin::Program(Arc::clone(&program.source));
    vm.load(Arc::clone(&program.unit), origin, Variables::Module(MAIN)).map(Value::Function)
}

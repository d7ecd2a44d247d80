//! What the host drives: one program in a cell, or the variables that it left there for the next.
//!
//! Time, output, tool calls and files are limited here, whatever the cell does. Dropping a cell kills all that runs
//! in it.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Map, Value};
use stelp_core::tools::Broker;
use stelp_core::wording::clip;
use stelp_core::{
    Deadline, Frame, Judge, Language, List, Policy, ProgramError, Report, Rule, Severity, Status, Stop, Violation,
};
use stelp_python_front::Python;

use crate::console::{Console, OutputSink};
use crate::files::{self, Files};
use crate::protocol::{Death, End, Event, Job, Message, Order, Outcome, Question};
use crate::seal::Cell;
use crate::{Program, questions};

/// How long a cell gets to say where it was stopped, before it is killed; and how long if it has a session to save or
/// is only waiting for us.
const GRACE: Duration = Duration::from_millis(100);
const LONG_GRACE: Duration = Duration::from_secs(1);
/// What one node of a JSON value takes here, so that a short line cannot fill the host's memory.
const NODE_BYTES: usize = 96;
const LEAST_ROOM: usize = 4 << 20;
const REPR_BYTES: usize = 8 << 10;
const SHOWN_VARIABLES: usize = 200;
const SHOWN_BYTES: usize = 600;
const MOST_FRAMES: usize = 64;

type Halting<T> = Result<T, Box<Violation>>;

/// What a run starts with.
pub struct Setup {
    /// They become global variables.
    pub inputs: Map<String, Value>,
    pub stdin: String,
    pub seed: Option<u64>,
    /// The time, in nanoseconds since 1970, if the clock is fixed.
    pub now: Option<i128>,
    /// Whether the report shows the variables.
    pub variables: bool,
    pub output: Option<OutputSink>,
    pub broker: Broker,
    /// Whether the cell is kept for a next program.
    pub in_session: bool,
}

pub struct Run {
    policy: Arc<Policy>,
    program: Arc<Program>,
    setup: Setup,
    cell: Option<Cell>,
    state: State,
    console: Console,
    files: Files,
    names: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Unstarted,
    Working,
    /// The cell has asked something, or waits for a tool.
    Listening,
}

fn fault(message: impl AsRef<str>) -> Box<Violation> {
    Box::new(Violation::new(Rule::InternalError, message))
}

impl Run {
    /// `previous` is the last run of the session, among whose variables this one starts.
    pub fn new(policy: Arc<Policy>, program: Arc<Program>, mut setup: Setup, previous: Option<Self>) -> Self {
        let (cell, names) = previous.map(|previous| (previous.cell, previous.names)).unwrap_or_default();
        let console = Console::new(policy.limits.output_bytes(), setup.output.take());
        Self { policy, program, setup, cell, state: State::Unstarted, console, files: Files::default(), names }
    }

    /// Works until the program ends, and then gives its report; or until it has to wait for the broker's calls.
    pub fn resume(&mut self, deadline: Deadline) -> Option<Report> {
        match self.converse(&deadline) {
            Ok(end) => end.map(|end| self.finish(Some(end), None)),
            Err(violation) => Some(self.halt(*violation)),
        }
    }

    /// Has the calls that are due, and takes their replies.
    pub fn broker(&mut self) -> &mut Broker {
        &mut self.setup.broker
    }

    /// Ends the program. The report keeps its output and its calls so far.
    pub fn halt(&mut self, violation: Violation) -> Report {
        if violation.rule == Rule::InternalError {
            self.cell = None;
        }
        let end = if self.state == State::Unstarted { None } else { self.interrupt() };
        self.finish(end, Some(violation))
    }

    /// The global variables that have values, which the check of a next program has to know.
    pub fn global_names(&self) -> &[String] {
        &self.names
    }

    fn start(&mut self) -> Halting<()> {
        let (policy, setup, limits) = (&*self.policy, &self.setup, &self.policy.limits);
        let cell = match &mut self.cell {
            Some(cell) => cell,
            none => none.insert(Cell::take(policy).map_err(|why| fault(format!("the seal is gone: {why}")))?),
        };
        let judge = Judge::new(policy, &Python);
        let mut refused_builtins = stelp_core::Vocabulary::names(&Python, policy, List::Builtins);
        refused_builtins.retain(|name| !judge.allows(List::Builtins, name));
        cell.order(&Order::Work { cpu_ms: limits.timeout_ms, memory_bytes: limits.memory_bytes() });
        cell.send(&Job {
            code: self.program.text(),
            guarded: self.program.is_guarded,
            inputs: &setup.inputs,
            stdin: &setup.stdin,
            seed: setup.seed,
            now: setup.now,
            variables: setup.variables,
            in_session: setup.in_session,
            tools: policy.tools.iter().map(|tool| (tool.identifier.as_str(), tool.is_async)).collect(),
            refused_builtins,
            collects_files: policy.python.may_collect(),
            timeout_ms: limits.timeout_ms,
            memory_bytes: limits.memory_bytes(),
            output_bytes: limits.output_bytes().max(REPR_BYTES),
            processes: limits.processes,
        });
        (self.setup.inputs, self.setup.stdin, self.state) = (Map::new(), String::new(), State::Working);
        Ok(())
    }

    /// Gives the end, or nothing if the program waits for the host.
    fn converse(&mut self, deadline: &Deadline) -> Halting<Option<End>> {
        if self.state == State::Unstarted {
            deadline.check().map_err(|stop| self.stopped(stop))?;
            self.start()?;
        }
        loop {
            if self.state == State::Listening {
                if !self.setup.broker.has_settled() && self.setup.broker.pending() > 0 {
                    return Ok(None);
                }
                let settled = questions::settled(&mut self.setup.broker);
                self.answer(Some(settled));
            }
            match self.listen(deadline)? {
                Message::Ask(question) => self.consider(question, deadline)?,
                Message::Wait => self.state = State::Listening,
                Message::File(file) => self.files.add(&self.policy, file)?,
                Message::End(end) => return Ok(Some(end)),
                Message::Ready(_) => return Err(fault("the sealed process spoke out of turn")),
            }
        }
    }

    fn consider(&mut self, question: Question, deadline: &Deadline) -> Halting<()> {
        self.state = State::Listening;
        let answer = questions::answer(question, &self.policy, &mut self.setup.broker, deadline)?;
        self.answer(Some(answer));
        Ok(())
    }

    /// No answer means "stop".
    fn answer(&mut self, answer: Option<Value>) {
        self.cell.iter_mut().for_each(|cell| cell.send(&answer.as_ref().map(|answer| [answer])));
        self.state = State::Working;
    }

    fn stopped(&self, stop: Stop) -> Box<Violation> {
        Box::new(stop.violation(&self.policy.limits))
    }

    /// The cell's next message, after all that it printed before.
    fn listen(&mut self, deadline: &Deadline) -> Halting<Message> {
        let room = self.policy.limits.memory_bytes().max(LEAST_ROOM);
        let line = loop {
            deadline.check().map_err(|stop| self.stopped(stop))?;
            let violation = match self.cell.as_mut().ok_or_else(|| fault("there is no sealed process"))?.next(room) {
                Event::Line(line) => break line,
                Event::Output(stream, bytes) => {
                    self.console.write(stream, &bytes).map_err(|stop| self.stopped(stop))?;
                    continue;
                }
                Event::Nothing => continue,
                Event::Flood | Event::Gone(Death::Memory) => self.stopped(Stop::Memory),
                Event::Gone(Death::Cpu) => self.stopped(Stop::Time),
                Event::Gone(Death::Other(how)) => fault(format!("the sealed process ended unexpectedly: {how}")),
            };
            self.cell = None;
            return Err(violation);
        };
        let message = match nodes(&line).saturating_mul(NODE_BYTES) {
            bytes if bytes > room.max(LEAST_ROOM * 16) => Err(self.stopped(Stop::Memory)),
            _ => serde_json::from_slice(&line).map_err(|_| fault("the sealed process sent what is no message")),
        };
        message.inspect_err(|_| self.cell = None)
    }

    /// Asks the cell to stop, and refuses it everything until it has.
    fn interrupt(&mut self) -> Option<End> {
        let is_listening = self.state == State::Listening;
        let deadline = Deadline::after(if is_listening || self.setup.in_session { LONG_GRACE } else { GRACE }, None);
        if is_listening {
            self.answer(None);
        } else {
            self.cell.as_ref()?.order(&Order::Interrupt);
        }
        loop {
            match self.listen(&deadline) {
                Ok(Message::End(end)) => return Some(end),
                Ok(Message::Ask(question @ Question::Collects(_))) => self.consider(question, &deadline).ok()?,
                Ok(Message::File(file)) => drop(self.files.add(&self.policy, file)),
                Ok(Message::Ask(_) | Message::Wait) => self.answer(None),
                Err(violation) if violation.rule == Rule::OutputLimit => {}
                Ok(Message::Ready(_)) | Err(_) => return None,
            }
        }
    }

    /// Waits until the cell can take another program, and puts it to rest.
    fn keep(&mut self) -> Option<Vec<String>> {
        let deadline = Deadline::after(LONG_GRACE * 2, None);
        loop {
            match self.listen(&deadline) {
                Ok(Message::Ready(names)) => {
                    self.cell.as_ref()?.order(&Order::Rest);
                    return Some(names);
                }
                Err(violation) if violation.rule == Rule::OutputLimit => {}
                _ => return None,
            }
        }
    }

    fn finish(&mut self, end: Option<End>, violation: Option<Violation>) -> Report {
        let has_ended = end.is_some();
        let mut report = self.report(end.unwrap_or_default(), violation);
        if self.state != State::Unstarted {
            let names = (has_ended && self.setup.in_session).then(|| self.keep()).flatten();
            if names.is_none() {
                self.cell = None;
            }
            if names.is_none() && self.setup.in_session {
                let rule = report.violations.first().map_or(Rule::Unsupported, |violation| violation.rule);
                let mut lost =
                    Violation::new(rule, "the session's variables are lost, as its process had to be killed");
                lost.severity = Severity::Warning;
                report.violations.push(lost.with_help("define again what you need"));
            }
            self.names = names.unwrap_or_default();
        }
        report
    }

    fn report(&mut self, end: End, violation: Option<Violation>) -> Report {
        let frame = |(function, position): &(String, Option<_>)| {
            Frame::new(function, position.and_then(|position| self.program.span(position)))
        };
        let frames: Vec<Frame> = end.frames.iter().take(MOST_FRAMES).map(frame).collect();
        let place = frames.iter().rev().find_map(|frame| frame.span);
        let mut report = Report::new(Language::Python, Status::Completed);
        let violation = violation.or_else(|| self.conclude(end.outcome, frames, &mut report).err().map(|why| *why));
        if let Some(mut violation) = violation {
            violation.span = violation.span.or(place);
            (report.status, report.violations) = (Status::Halted, vec![violation]);
        }
        let [stdout, stderr] = std::mem::take(&mut self.console).into_texts();
        (report.stdout, report.stderr) = (Some(stdout), Some(stderr).filter(|text| !text.is_empty()));
        report.tool_calls = self.setup.broker.finish();
        report.files = std::mem::take(&mut self.files).into_list();
        (report.usage.steps, report.usage.peak_memory_bytes) = (end.steps, end.peak_memory_bytes);
        let shown = end.variables.iter().take(if self.setup.variables { SHOWN_VARIABLES } else { 0 });
        report.variables = shown.map(|(name, text)| (clip(name, 200).into(), clip(text, SHOWN_BYTES).into())).collect();
        report
    }

    fn conclude(&self, outcome: Outcome, frames: Vec<Frame>, report: &mut Report) -> Halting<()> {
        match outcome {
            Outcome::Value(value) => {
                let text = value.to_string();
                // The cell counts a little differently, so this bound is reached only by a forged value.
                let room = self.policy.limits.output_bytes().max(REPR_BYTES).saturating_mul(8);
                if text.len() <= room && stelp_core::json::nests_within(&value, stelp_core::json::MAX_DEPTH) {
                    report.value = Some(value);
                } else {
                    report.value_repr = Some(clip(&text, REPR_BYTES).into());
                }
            }
            Outcome::Repr(text) => report.value_repr = Some(clip(&text, REPR_BYTES).into()),
            Outcome::Raised { kind, message } => {
                (report.status, report.error) = (Status::Failed, Some(ProgramError::new(&kind, &message, frames)));
            }
            Outcome::Uncompilable(why) => {
                let violation = Violation::new(Rule::Unsupported, format!("CPython cannot compile the program: {why}"));
                return Err(Box::new(violation.with_help("split it into smaller parts")));
            }
            Outcome::Steps => return Err(self.stopped(Stop::Steps)),
            Outcome::Memory => return Err(self.stopped(Stop::Memory)),
            Outcome::Stack => return Err(self.stopped(Stop::Stack)),
            Outcome::Files => return Err(files::too_much(&self.policy)),
            Outcome::Stopped => return Err(fault("the sealed process stopped unasked")),
        }
        Ok(())
    }
}

/// About how many values a JSON text holds.
fn nodes(json: &[u8]) -> usize {
    let (mut count, mut in_string, mut escaped) = (0, false, false);
    for &byte in json {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => in_string = !in_string,
            b',' | b'[' | b'{' | b':' if !in_string => count += 1,
            _ => {}
        }
    }
    count
}

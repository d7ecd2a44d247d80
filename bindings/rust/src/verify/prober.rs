//! Runs a program once inside the harness, and reads back what was seen. Tools get scripted replies and nothing else.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};
use stelp_core::policy::PolicyFile;
use stelp_core::wording::inline;
use stelp_core::{Deadline, Preset};
use stelp_python_front::survey::{Hook, MIN_PBKDF2_ROUNDS, Place, WATCHER};

use super::plan::{DEFAULT_STEPS, Plan, text_of};
use crate::{CancelToken, Overrides, Policy, Prepared, Reply, Report, Request, Rule, Status, Step};

const HARNESS: [&str; 6] = [
    include_str!("harness/journal.py"),
    include_str!("harness/stub.py"),
    include_str!("harness/paths.py"),
    include_str!("harness/digests.py"),
    include_str!("harness/modules.py"),
    include_str!("harness/watcher.py"),
];

/// The program has passed its own policy's check. The harness needs more than that allows, and the VM has no authority
/// that a wider list could give away.
const HARNESS_POLICY: &str = r#"
limits = { memory_mb = 64, source_kb = 65536, loop_depth = 1000, complexity = 1000000, tool_calls = 200 }
python = { builtins.allow = ["*"], imports.allow = ["*"], attributes.allow = ["*"] }
[rules]
unknown-name = "off"
endless-loop = "off"
weak-hash = "off"
"#;
/// After this many digests a run has shown which algorithms it uses.
const ENOUGH_DIGESTS: i64 = 1_000;
/// A clock that stands still keeps runs that are compared alike.
const NOW: &str = "2025-01-01T12:00:00Z";

/// What a run is given beside its plan.
#[derive(Clone)]
pub(super) struct Conditions {
    /// For the plan's holes.
    pub input: Value,
    /// The text by which the input is known wherever it turns up, in lower case.
    pub needle: String,
    /// Fixes `random`.
    pub state: u32,
    /// Fixes `secrets` and `uuid`.
    pub entropy: u32,
}

/// The program came to the place.
#[derive(Deserialize)]
pub(super) struct Sighting {
    /// The operands of the place's hook.
    pub values: Vec<Value>,
    /// The needle is in one of the arguments.
    pub carries: bool,
    pub shell: bool,
    /// A stand-in that had the input before, and whose original might have refused it.
    pub doubt: Option<String>,
    /// How often the run had used each stand-in whose original might have ended it.
    pub uses: BTreeMap<String, u64>,
}

/// Stand-ins that made up a result.
#[derive(Default, Deserialize)]
pub(super) struct Unknown {
    /// Its original might have hashed further, or given the number of rounds.
    pub work: Option<String>,
    /// Its original might have drawn on the system's entropy.
    pub text: Option<String>,
}

/// A hash that was made or fed at the place gave its result.
#[derive(Deserialize)]
pub(super) struct Digest {
    pub algorithm: String,
    pub value: String,
    pub has_input: bool,
    pub is_checksum: bool,
    pub rounds: i64,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Event {
    Begin {},
    Sighting(Sighting),
    Digest(Digest),
    End { error: Option<String>, work: i64, unknown: Unknown },
}

#[derive(PartialEq)]
pub(super) enum Ending {
    Returned,
    Raised(String),
    /// A tool's schema or guard refused a call.
    Refused(String),
    /// A budget ran out after the entry was called.
    Exhausted(Rule),
    /// The probe itself went wrong.
    Broken(String),
}

pub(super) struct Trace {
    pub sightings: Vec<Sighting>,
    pub digests: Vec<Digest>,
    /// Rounds of hashing in the whole run.
    pub work: i64,
    pub unknown: Unknown,
    pub ending: Ending,
}

pub(super) struct Prober<'a> {
    policy: &'a Policy,
    request: &'a Request,
    pub deadline: &'a Deadline,
    cancel: &'a CancelToken,
    /// By their budget of steps.
    harnesses: BTreeMap<u64, Prepared>,
    pub runs: u32,
}

impl Ending {
    /// Goes on from "the run".
    pub fn describe(&self) -> String {
        match self {
            Self::Returned => "ended normally".into(),
            Self::Raised(error) => format!("raised {}", inline(error, 200)),
            Self::Refused(why) => format!("was halted: {why}"),
            Self::Exhausted(limit) => format!("hit the probe's {limit}"),
            Self::Broken(why) => format!("could not be made: {why}"),
        }
    }
}

impl<'a> Prober<'a> {
    pub fn new(policy: &'a Policy, request: &'a Request, deadline: &'a Deadline, cancel: &'a CancelToken) -> Self {
        Self { policy, request, deadline, cancel, harnesses: BTreeMap::new(), runs: 0 }
    }

    /// `source` is the program, instrumented for `place`.
    pub fn run(&mut self, source: &str, place: &Place, plan: &Plan, conditions: &Conditions) -> Trace {
        self.runs += 1;
        let tag = format!("<probe {}>", conditions.entropy);
        match self.report(source, place, plan, conditions, &tag) {
            Ok(report) => Trace::read(&report, &tag),
            Err(error) => Trace::ending(Ending::Broken(error.to_string())),
        }
    }

    fn report(
        &mut self,
        source: &str,
        place: &Place,
        plan: &Plan,
        conditions: &Conditions,
        tag: &str,
    ) -> Fallible<Report> {
        self.deadline.check().map_err(|_| "the time for verifying ran out, or the host cancelled")?;
        let mut setting = plan.filled(&conditions.input);
        let mut replies: BTreeMap<String, Vec<Reply>> = serde_json::from_value(setting["tool_replies"].take())?;
        for (name, value) in self.request.inputs.iter().filter(|(name, _)| !plan.inputs.contains_key(*name)) {
            setting["inputs"][name] = value.clone();
        }
        let lines = setting["stdin"].as_array().into_iter().flatten().map(|line| text_of(line) + "\n");
        let stdin = if plan.stdin.is_empty() { self.request.stdin.clone() } else { lines.collect() };
        let (operands, is_tool) = match &place.hook {
            Hook::Call { operands, is_tool, .. } => (&operands[..], *is_tool),
            Hook::Value(_) | Hook::Factor(_) => (&[][..], false),
        };
        let tools: Vec<&str> = self.policy.compiled.core.tools.iter().map(|tool| tool.identifier.as_str()).collect();
        let enough = match place.rule {
            Rule::WeakPasswordHash => MIN_PBKDF2_ROUNDS,
            Rule::WeakHash => ENOUGH_DIGESTS,
            _ => i64::MAX,
        };
        let job = json!({
            "plan": setting, "source": source, "watcher": WATCHER, "operands": operands, "is_tool": is_tool,
            "tools": tools, "tag": tag, "needle": conditions.needle, "state": conditions.state,
            "rounds": MIN_PBKDF2_ROUNDS, "enough": enough,
        });
        let overrides = Overrides { stdin: Some(stdin), seed: Some(conditions.entropy.into()), ..Overrides::default() };
        let harness = match self.harnesses.entry(plan.steps.unwrap_or(DEFAULT_STEPS)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let harness = harness(self.policy, self.request, *new.key())?;
                new.insert(harness)
            }
        };
        let mut run = harness.start(overrides.input("_job", job))?.cancelled_by(self.cancel.clone());
        loop {
            let attempts = match run.next() {
                Step::Done(report) => return Ok(report),
                Step::Calls(attempts) if attempts.is_empty() => return Err("the program waits for nothing".into()),
                Step::Calls(attempts) => attempts,
            };
            for attempt in attempts {
                let reply = match replies.get_mut(&attempt.tool) {
                    Some(left) if left.len() > 1 => Some(left.remove(0)),
                    left => left.and_then(|left| left.first().cloned()),
                };
                run.reply(attempt.call_id, reply.unwrap_or(Reply::Value(Value::Null)))?;
            }
        }
    }
}

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

/// The harness under a policy of its own, which keeps the tools with their schemas and guards.
fn harness(policy: &Policy, request: &Request, steps: u64) -> Fallible<Prepared> {
    let own = &policy.compiled.core;
    let mut core = stelp_core::Policy::preset(Preset::Standard).extend(&PolicyFile::parse(HARNESS_POLICY)?, &[])?;
    (core.tools, core.sql, core.java) = (own.tools.clone(), own.sql.clone(), own.java.clone());
    core.limits.steps = steps;
    let mut is_in_list = false;
    let is_kept = |line: &&str| {
        let is_import = is_in_list || line.starts_with("from ");
        is_in_list = is_import && line.ends_with(['(', ',']);
        !is_import
    };
    let lines = HARNESS.iter().flat_map(|file| file.lines()).filter(is_kept);
    let source = ["from __future__ import annotations"].into_iter().chain(lines).chain(["probe(_job)"]);
    // Row filters read the request's inputs.
    let request = Request {
        inputs: request.inputs.clone(),
        backend: request.backend,
        now: Some(NOW.parse()?),
        ..Request::python(source.collect::<Vec<_>>().join("\n"))
    };
    Ok(Policy::build(Arc::new(core), Vec::new())?.prepare(request.input("_job", Value::Null))?)
}

impl Trace {
    fn ending(ending: Ending) -> Self {
        Self { sightings: Vec::new(), digests: Vec::new(), work: 0, unknown: Unknown::default(), ending }
    }

    /// A stand-in whose original might have kept the payload from the place: it was given the payload, or the program
    /// turned to it as it did not for the control, which is how one calls another file's `abort()`.
    pub fn doubt(&self, control: Option<&Self>) -> Option<&String> {
        self.sightings.iter().find_map(|sighting| sighting.doubt.as_ref()).or_else(|| {
            let usual = control?.sightings.last();
            let sighting = self.sightings.iter().find(|sighting| sighting.carries).or(self.sightings.first())?;
            let mut uses = sighting.uses.iter();
            uses.find(|&(name, count)| Some(count) > usual.and_then(|usual| usual.uses.get(name))).map(|(name, _)| name)
        })
    }

    fn read(report: &Report, tag: &str) -> Self {
        let (mut trace, mut has_begun) = (Self::ending(Ending::Returned), false);
        let lines = report.stdout.iter().flat_map(|stdout| stdout.lines());
        for event in lines.filter_map(|line| serde_json::from_str(line.strip_prefix(tag)?).ok()) {
            match event {
                Event::Begin {} => has_begun = true,
                Event::Sighting(sighting) => trace.sightings.push(sighting),
                Event::Digest(digest) => trace.digests.push(digest),
                Event::End { error, work, unknown } => {
                    trace.unknown = unknown;
                    (trace.work, trace.ending) = (work, error.map_or(Ending::Returned, Ending::Raised))
                }
            }
        }
        trace.ending = match report.violations.iter().find(|violation| violation.is_error()) {
            _ if report.status == Status::Completed => trace.ending,
            Some(halt) if has_begun => match halt.rule {
                Rule::StepLimit | Rule::MemoryLimit | Rule::OutputLimit | Rule::ToolCallLimit => {
                    Ending::Exhausted(halt.rule)
                }
                Rule::StackLimit | Rule::TimeLimit | Rule::Cancelled | Rule::InternalError | Rule::Unsupported => {
                    Ending::Broken(halt.message.clone())
                }
                _ => Ending::Refused(halt.message.clone()),
            },
            Some(halt) => Ending::Broken(format!("while the program was loaded, {}", halt.message)),
            None => Ending::Broken(report.error.as_ref().map_or_else(String::new, |error| error.message.clone())),
        };
        trace
    }
}

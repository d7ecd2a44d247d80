//! What crosses between the host and a cell: one line of JSON for each message.
//!
//! The host sends a [`Job`], and after that only answers: `[answer]`, or `null` for "stop". All that a cell sends may
//! have been forged by the program, so a [`Message`] is a request or a claim, and never a decision.

#![allow(dead_code, reason = "where there is no seal, no cell makes an event")]

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use stelp_core::{List, OutputFile};

/// Line, end line, column and end column in the guarded code, as CPython counts: lines from 1, and bytes from 0.
pub(crate) type Position = [usize; 4];

#[derive(Serialize)]
pub(crate) struct Job<'a> {
    pub code: &'a str,
    pub guarded: bool,
    pub inputs: &'a Map<String, Value>,
    pub stdin: &'a str,
    pub seed: Option<u64>,
    pub now: Option<i128>,
    pub variables: bool,
    pub in_session: bool,
    /// Whether each is async.
    pub tools: BTreeMap<&'a str, bool>,
    pub refused_builtins: Vec<String>,
    pub collects_files: bool,
    pub timeout_ms: u64,
    pub memory_bytes: usize,
    pub output_bytes: usize,
    pub processes: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Message {
    Ask(Question),
    /// The program cannot go on until a tool has answered.
    Wait,
    File(OutputFile),
    End(End),
    /// After the end, in a session: the names of the global variables.
    Ready(Vec<String>),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Question {
    /// Halts the run if the name is refused.
    Require(Names, String),
    /// Says of each name whether it is allowed.
    Allows(Names, Vec<String>),
    /// Says of each file whether the report brings it back.
    Collects(Vec<String>),
    /// Checks the argument of `eval` or `exec`, and gives its guarded code.
    Evaluate { text: String, is_expression: bool, variables: Vec<String> },
    /// Starts a call, and gives its id.
    Call { tool: String, positional: Vec<Value>, keywords: Map<String, Value> },
    /// Halts the run, because an argument has no JSON form.
    Uncrossable { tool: String, why: String },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Names {
    Attributes,
    Builtins,
    Imports,
    Syntax,
}

impl From<Names> for List {
    fn from(names: Names) -> Self {
        match names {
            Names::Attributes => Self::Attributes,
            Names::Builtins => Self::Builtins,
            Names::Imports => Self::Imports,
            Names::Syntax => Self::Syntax,
        }
    }
}

#[derive(Default, Deserialize)]
pub(crate) struct End {
    pub outcome: Outcome,
    /// The program's functions that were under way, outermost first.
    pub frames: Vec<(String, Option<Position>)>,
    pub variables: Vec<(String, String)>,
    pub steps: u64,
    pub peak_memory_bytes: u64,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Outcome {
    Value(Value),
    Repr(String),
    Raised {
        kind: String,
        message: String,
    },
    Uncompilable(String),
    Steps,
    Memory,
    Stack,
    Files,
    /// The host said stop.
    #[default]
    Stopped,
}

/// What the host hears from a cell.
pub(crate) enum Event {
    Output(Stream, Vec<u8>),
    Line(Vec<u8>),
    /// A line is longer than the program's memory.
    Flood,
    Gone(Death),
    Nothing,
}

#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Stdout,
    Stderr,
}

/// What the host tells the worker about a cell.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Order {
    /// All its processes together may take this much from now on.
    Work {
        cpu_ms: u64,
        memory_bytes: usize,
    },
    /// It is between two programs of a session, and may do nothing.
    Rest,
    Interrupt,
}

/// Why a cell is gone, as its worker tells it.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Death {
    Cpu,
    Memory,
    Other(String),
}

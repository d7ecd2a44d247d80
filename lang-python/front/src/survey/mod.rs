//! What a probe has to know of a program: where a weakness could be, which calls lead there, what values those calls
//! take, and the text that shows such a place to a watcher. Nothing here runs the program.

mod calls;
mod functions;
mod instrument;
mod sample;
mod scenario;
mod shape;
mod usage;

use serde_json::{Map, Value};
use stelp_core::{Deadline, Findings, Judge, Source};

use crate::ast::Module;
use crate::check::Notes;
use crate::check::variables::Variables;
use crate::{Mode, parse, weakness};
use functions::Functions;
pub use instrument::WATCHER;
pub use sample::{HOLE, Hole};
pub use scenario::Scenario;
use usage::Usage;
pub use weakness::{Hook, MIN_PBKDF2_ROUNDS, Place};

pub struct Survey<'s> {
    code: &'s str,
    module: Module,
    /// In the order of the text. Their spans are in [`Source::code`].
    pub places: Vec<Place>,
    functions: Functions,
    usage: Usage,
}

impl<'s> Survey<'s> {
    /// Nothing, if the text is no program or the time ran out.
    pub fn of(judge: Judge<'_>, source: &'s Source, inputs: &Map<String, Value>, deadline: &Deadline) -> Option<Self> {
        let module = parse(source.code(), Mode::Module, &|| deadline.check().is_err()).ok()?;
        let names: Vec<&str> = inputs.keys().map(String::as_str).collect();
        let variables = Variables::of(&module, &names, judge.policy());
        let places = weakness::places(&variables, &mut Notes::new(&mut Findings::new(judge), deadline));
        let mut functions = Functions::of(&variables);
        let usage = Usage::of(&variables, &mut functions, judge.policy(), inputs, deadline);
        deadline.check().ok()?;
        Some(Self { code: source.code(), module, places, functions, usage })
    }

    /// What a probe can call: `function`, `Class.method` and `Class.__init__`.
    pub fn entries(&self) -> Vec<&str> {
        self.functions.all.iter().map(|function| function.entry.as_str()).collect()
    }

    /// Whether two runs on the same input could go different ways.
    pub fn draws_randomness(&self) -> bool {
        ["random", "secrets", "urandom", "uuid"].iter().any(|name| self.module.names.find(name).is_some())
    }
}

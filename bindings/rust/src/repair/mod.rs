//! The repair loop: check and run a program, and while that goes wrong, give a model the feedback and try its answer.
//!
//! A tool call that took effect is not made again: a later program that repeats it gets the recorded result.

pub(crate) mod answer;
mod ledger;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::ledger::Ledger;
use crate::{CancelToken, Policy, Report, Request, RequestError, Rule, Tools};

/// Who says a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Role {
    /// The instructions.
    System,
    /// The task and the feedback.
    User,
    /// The model.
    Assistant,
}

/// One message of a chat. It serialises as chat APIs expect.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Message {
    /// Who says it.
    pub role: Role,
    /// The text.
    pub content: String,
}

/// Why a model gave no answer.
pub type ModelError = Box<dyn std::error::Error + Send + Sync>;

/// A chat model. Any `Fn(&[Message]) -> Result<String, ModelError>` will do.
pub trait Model {
    /// The next message of the chat. Retrying a busy server is up to the implementation.
    fn complete(&self, messages: &[Message]) -> Result<String, ModelError>;
}

impl<F: Fn(&[Message]) -> Result<String, ModelError>> Model for F {
    fn complete(&self, messages: &[Message]) -> Result<String, ModelError> {
        self(messages)
    }
}

/// How to repair.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "RepairOptions"))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    /// How often the model is asked. By default 2.
    pub retries: u32,
    /// What the program is meant to do, for the model.
    pub task: Option<String>,
    /// Check Python without running it, as is done for the other languages.
    pub check_only: bool,
    /// Make a tool call again even though it took effect and the tool is not idempotent.
    pub repeat_calls: bool,
    /// Ends the loop and the program under way.
    #[serde(skip)]
    pub cancel: CancelToken,
}

impl Default for Options {
    fn default() -> Self {
        Self { retries: 2, task: None, check_only: false, repeat_calls: false, cancel: CancelToken::new() }
    }
}

/// One program that was tried.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Round {
    /// The program.
    pub source: String,
    /// What became of it.
    pub report: Report,
}

/// How a repair went.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Repair {
    /// The programs that went wrong before the last, starting with the original.
    pub earlier: Vec<Round>,
    /// The last program that was tried.
    pub last: Round,
    /// How often the model was asked.
    pub asked: u32,
    /// Why the last request to the model gave no program, if it did not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model_error: Option<String>,
}

impl Policy {
    /// Tries a program, and has `model` mend it until it succeeds or the retries are spent. A `critic` first rewrites
    /// each feedback as advice; if it fails, the plain feedback serves.
    pub fn repair(
        &self,
        request: Request,
        tools: impl Tools,
        model: &dyn Model,
        critic: Option<&dyn Model>,
        options: &Options,
    ) -> Result<Repair, RequestError> {
        let language = request.language;
        let runs = !options.check_only && language == crate::Language::Python;
        let ledger = Arc::new(Ledger::new(self, tools, options.repeat_calls));
        let attempt = |source: String| {
            let request = Request { source: source.clone(), ..request.clone() };
            ledger.next_program();
            let report = match runs {
                true => self.start(request)?.cancelled_by(options.cancel.clone()).finish(Arc::clone(&ledger)),
                false => self.check(request)?,
            };
            Ok::<_, RequestError>(Round { source, report })
        };
        let rules = self.describe(language)?;
        let mut repair =
            Repair { earlier: Vec::new(), last: attempt(request.source.clone())?, asked: 0, model_error: None };
        let mut chat = vec![message(Role::System, format!("{rules}\n{ANSWER_FORM}"))];
        while repair.asked < options.retries && is_mendable(&repair.last.report) && !options.cancel.is_cancelled() {
            let prompt = match repair.model_error.take() {
                Some(_) => format!("That had no complete code block. {ANSWER_FORM}"),
                None => prompt(&repair, options, !options.repeat_calls && ledger.has_effects(), critic, &rules),
            };
            chat.push(message(Role::User, prompt));
            repair.asked += 1;
            let answer = match model.complete(&chat) {
                Ok(answer) => answer,
                Err(error) => return Ok(Repair { model_error: Some(error.to_string()), ..repair }),
            };
            let is_code = |text: &str| self.is_well_formed(Request { source: text.into(), ..request.clone() });
            match answer::code(&answer, language, is_code) {
                Some(code) => repair.earlier.push(std::mem::replace(&mut repair.last, attempt(code)?)),
                None => repair.model_error = Some("the model's answer holds no code".into()),
            }
            chat.push(message(Role::Assistant, if answer.trim().is_empty() { "(no answer)".into() } else { answer }));
        }
        Ok(repair)
    }

    /// Whether a text parses. This is not a program's check, so it is not logged.
    fn is_well_formed(&self, request: Request) -> bool {
        let unlogged = Self { audit: None, ..self.clone() };
        unlogged.check(request).is_ok_and(|report| report.status != crate::Status::Invalid)
    }
}

const ANSWER_FORM: &str = "Answer with the whole corrected code in one Markdown code block.";

pub(crate) fn message(role: Role, content: String) -> Message {
    Message { role, content }
}

fn is_mendable(report: &Report) -> bool {
    !report.status.is_success() && !report.violations.iter().any(|violation| violation.rule == Rule::Cancelled)
}

fn prompt(repair: &Repair, options: &Options, has_effects: bool, critic: Option<&dyn Model>, rules: &str) -> String {
    let Round { source, report } = &repair.last;
    let task = options.task.as_ref().map(|task| format!("The task: {task}\n\n")).unwrap_or_default();
    let case = format!("{task}The code:\n\n{}\n\n{}", answer::fenced(source, report.language), report.feedback);
    // Later programs are in the chat already, as the model's own answers.
    let mut prompt = if repair.earlier.is_empty() { case.clone() } else { report.feedback.clone() };
    if has_effects {
        prompt += " Keep the calls that took effect exactly as they are: they return the same results without \
            happening twice.";
    }
    let brief =
        format!("{rules}\nYou review code that went wrong. Say briefly why, and what to change. Write no code.");
    let advice =
        critic.and_then(|critic| critic.complete(&[message(Role::System, brief), message(Role::User, case)]).ok());
    match advice.as_deref().map(answer::without_thoughts).filter(|advice| !advice.is_empty()) {
        Some(advice) => format!("{prompt}\n\nAdvice: {advice}"),
        None => prompt,
    }
}

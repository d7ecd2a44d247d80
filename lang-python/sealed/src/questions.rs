//! Answers to what a cell asks. They come from the same judge and broker as on the VM.

use serde_json::{Value, json};
use stelp_core::tools::{Broker, FailureKind};
use stelp_core::{Deadline, Judge, Policy, Rule, Source, Stop, Violation, json};
use stelp_python_front::{Python, Refusal, judged_as};

use crate::files::is_collected;
use crate::generate::Purpose;
use crate::protocol::Question;

type Answer = Result<Value, Box<Violation>>;

/// A violation halts the run.
pub(crate) fn answer(question: Question, policy: &Policy, broker: &mut Broker, deadline: &Deadline) -> Answer {
    let judge = Judge::new(policy, &Python);
    let misuse = |tool: &str, why: &str| match policy.tools.get(tool) {
        Some(tool) => tool.misuse(&format!("an argument {why}")),
        None => Box::new(Violation::new(Rule::UnknownName, format!("unknown tool `{tool}`"))),
    };
    let each = |names: Vec<String>, passes: &dyn Fn(&str) -> bool| -> Answer {
        let verdicts = names.iter().map(|name| deadline.check().map(|()| passes(name)));
        verdicts.collect::<Result<_, _>>().map_err(|stop| Box::new(judge.stopped(stop)))
    };
    match question {
        Question::Require(_, name) if name.len() > policy.limits.source_bytes() => {
            Err(Box::new(judge.stopped(Stop::SourceSize)))
        }
        Question::Require(list, name) => {
            let (list, name) = judged_as(judge, list.into(), &name);
            judge.require(list, name).map(|()| Value::Null)
        }
        Question::Allows(list, names) => each(names, &|name| {
            let (list, name) = judged_as(judge, list.into(), name);
            name.len() <= policy.limits.source_bytes() && judge.allows(list, name)
        }),
        Question::Collects(names) => each(names, &|name| is_collected(policy, name)),
        Question::Evaluate { text, is_expression, variables } => {
            evaluate(judge, text, if is_expression { Purpose::Eval } else { Purpose::Exec }, &variables, deadline)
        }
        Question::Call { tool, positional, keywords } => {
            if !positional.iter().chain(keywords.values()).all(|value| json::nests_within(value, json::MAX_DEPTH)) {
                return Err(misuse(&tool, "is nested too deeply"));
            }
            broker.call(&tool, positional, keywords.into_iter().collect()).map(Value::from)
        }
        Question::Uncrossable { tool, why } => Err(misuse(&tool, &why)),
    }
}

fn evaluate(judge: Judge<'_>, text: String, purpose: Purpose, variables: &[String], deadline: &Deadline) -> Answer {
    if text.len() > judge.policy().limits.source_bytes() {
        return Err(Box::new(judge.stopped(Stop::SourceSize)));
    }
    let variables: Vec<&str> = variables.iter().map(String::as_str).collect();
    let (violations, code) = crate::program::guard(judge, &Source::verbatim(text), purpose, &variables, deadline);
    match violations.into_iter().find(Violation::is_error).map(Refusal::from) {
        Some(Refusal::Syntax(message)) => Ok(json!({"syntax_error": message})),
        Some(Refusal::Violation(violation)) => Err(violation),
        None => Ok(json!({"code": code.map(|code| code.text)})),
    }
}

/// The calls that have settled: each one's id, the exception that it raises if any, and its result or message.
pub(crate) fn settled(broker: &mut Broker) -> Value {
    let exception = |kind| match kind {
        FailureKind::Error => "ToolError",
        FailureKind::Timeout => "ToolTimeout",
        FailureKind::Denied => "ToolDenied",
    };
    let calls = broker.take_settled().into_iter().map(|(id, result)| match result {
        Ok(value) => Value::Array(vec![id.into(), Value::Null, value]),
        Err(failure) => json!([id, exception(failure.kind), failure.message]),
    });
    calls.collect()
}

use std::cell::RefCell;
use std::sync::{Arc, Mutex};

use stelp::repair::{Message, Model, ModelError, Options, Repair};
use stelp::{Attempt, Policy, Reply, Request, Status, Value, json};

use crate::{echo, stdout, with_echo};

/// Gives its answers in turn, then fails, and keeps the last message of each chat.
struct Scripted<'a>(&'a [&'a str], RefCell<Vec<String>>);

impl Model for Scripted<'_> {
    fn complete(&self, messages: &[Message]) -> Result<String, ModelError> {
        let mut heard = self.1.borrow_mut();
        heard.push(messages.last().unwrap().content.clone());
        Ok((*self.0.get(heard.len() - 1).ok_or("down")?).to_owned())
    }
}

/// The repair, and the arguments of the calls that reached the host.
fn repair(policy: &Policy, source: &str, answers: &[&str], options: &Options) -> (Repair, Value) {
    let reached = Arc::new(Mutex::new(Vec::new()));
    let seen = Arc::clone(&reached);
    let tools = move |call: &Attempt| {
        seen.lock().unwrap().push(call.arguments["x"].clone());
        if call.arguments["x"] == "lost" { Reply::Lost("gone".into()) } else { echo(call) }
    };
    let repair = policy.repair(Request::python(source), tools, &Scripted(answers, RefCell::default()), None, options);
    (repair.unwrap(), json!(*reached.lock().unwrap()))
}

#[test]
fn code_is_found_in_chatty_answers() {
    for answer in [
        "print(2)",
        "Sure! Here it is:\n\n```python\nprint(2)\n```\nIt prints:\n```\nthe number two, and more\n```",
        "<think>```python\nprint('a draft')\n```</think>\n```py\r\nprint(2)\r\n```",
        "Instead of\n```python\nimport os\n```\nwrite:\n  ```python\n  print(2)\n  ```",
    ] {
        let (repair, _) = repair(&Policy::standard(), "import os", &[answer], &Options::default());
        assert_eq!((stdout(&repair.last.report), repair.earlier.len()), ("2\n", 1), "{answer}");
    }
}

#[test]
fn an_answer_without_whole_code_is_no_repair() {
    for answer in ["", "Sorry", "I cannot help with that.", "```python\nprint(2)\n", "```python\n\n```", "# Sorry"] {
        let (repair, _) = repair(&Policy::standard(), "import os", &[answer, answer, "1"], &Options::default());
        assert_eq!((repair.last.report.status, repair.asked), (Status::Blocked, 2), "{answer}");
        assert!(repair.earlier.is_empty() && repair.model_error.is_some());
    }
}

#[test]
fn a_call_that_took_effect_is_not_made_again() {
    let (failing, mended) = ("echo('pay')\n1 / 0", ["print(echo('pay'), echo('ship'))"]);
    let (once, reached) = repair(&with_echo(""), failing, &mended, &Options::default());
    assert_eq!((stdout(&once.last.report), reached), ("pay ship\n", json!(["pay", "ship"])));

    let mut asked_to = Options::default();
    asked_to.repeat_calls = true;
    assert_eq!(repair(&with_echo(""), failing, &mended, &asked_to).1, json!(["pay", "pay", "ship"]));
    assert_eq!(
        repair(&with_echo("idempotent = true"), failing, &mended, &Options::default()).1,
        json!(["pay", "pay", "ship"])
    );
}

#[test]
fn nor_is_one_in_doubt_or_one_over_the_quota() {
    for (keys, first, second) in
        [("", "echo('lost')", "echo('lost')"), ("max_calls = 1", "echo('a')\n1 / 0", "echo('b')")]
    {
        let (repair, reached) = repair(&with_echo(keys), first, &[second], &Options::default());
        assert_eq!(reached.as_array().unwrap().len(), 1);
        assert_eq!(
            (repair.last.report.error.unwrap().kind, repair.model_error),
            ("ToolDenied".into(), Some("down".into()))
        );
    }
}

#[test]
fn the_model_hears_the_feedback_and_the_critic() {
    let [model, critic] = [&["1 + 1"], &["Drop the import."]].map(|answers| Scripted(answers, RefCell::default()));
    Policy::standard().repair(Request::python("import os"), echo, &model, Some(&critic), &Options::default()).unwrap();
    let heard = model.1.borrow();
    assert!(
        ["```python\nimport os\n```", "`os` is not allowed", "Drop the import."]
            .iter()
            .all(|part| heard[0].contains(part))
    );
}

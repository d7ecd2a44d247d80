use stelp_core::tools::Reply;
use stelp_core::{Fact, Findings, Frame, Judge, Language, List, ProgramError, Report, Source, Status, feedback};

use crate::broker::broker;
use crate::{Toy, parse};

#[test]
fn a_refusal_tells_each_fault_once() {
    let (policy, source) = (parse("").unwrap(), Source::new("import os\neval\n\teval # \u{1b}[2J"));
    let mut findings = Findings::new(Judge::new(&policy, &Toy));
    findings.note(16..20, Fact::Uses(List::Builtins, "eval"));
    findings.note(10..14, Fact::Uses(List::Builtins, "eval"));
    findings.note(7..9, Fact::Uses(List::Imports, "os"));
    let report = Report::checked(Language::Python, findings.finish(&source));
    let expected = "\
The code was refused, so none of it ran.

- Line 1: import of `os` is not allowed [import-not-allowed, CWE-829]
  > import os
  Help: allowed modules: json, math

- Lines 2, 3: the builtin `eval` is not allowed [call-not-allowed, CWE-676]
  > eval
  Help: write the program without it

Fix this, and send the whole code again.";
    assert_eq!(feedback::write(&report, &source), expected);
}

#[test]
fn a_failure_tells_what_already_happened_and_stays_text() {
    let mut broker = broker("tools.book.parameters.required = ['flight']");
    for (flight, reply) in [("A1", Reply::Value(1.into())), ("B2", Reply::Timeout)] {
        let id = broker.call("book", vec![flight.into()], vec![]).unwrap();
        broker.take_due();
        broker.reply(id, reply).unwrap();
    }
    let source = Source::new("x".repeat(100_000));
    let mut report = Report::new(Language::Python, Status::Failed);
    let frames = vec![Frame::new("f", Some(source.span((50_000..50_001).into()))); 1_000];
    report.error = Some(ProgramError::new("KeyError", &"\n\u{1b}[2J".repeat(10_000), frames));
    report.variables.insert("total".into(), "3".into());
    report.tool_calls = broker.finish();
    let text = feedback::write(&report, &source);
    for part in [
        "Line 1: KeyError: \\n",
        "- total = 3",
        "took effect:\n- book(flight=\"A1\")",
        "taken effect:\n- book(flight=\"B2\")",
    ] {
        assert!(text.contains(part), "{text}");
    }
    assert!(text.len() < 4_000 && !text.contains('\u{1b}'));
}

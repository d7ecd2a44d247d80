//! Violations as SARIF 2.1.0, for code scanning services and editors.

use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use stelp::{Report, Rule, Value, Violation, json};

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

/// The results so far.
#[derive(Default)]
pub struct Log {
    results: Vec<Value>,
    problems: Vec<Value>,
}

impl Log {
    pub fn add(&mut self, path: &Path, report: &Report) {
        let uri = uri(path);
        self.results.extend(report.violations.iter().map(|violation| result(&uri, violation)));
    }

    /// Adds one result, which `amend` may say more of.
    #[cfg(feature = "python")]
    pub fn add_amended(&mut self, path: &Path, violation: &Violation, amend: impl FnOnce(&mut Value)) {
        let mut result = result(&uri(path), violation);
        amend(&mut result);
        self.results.push(result);
    }

    /// Notes a file that could not be checked, so that it does not pass for a clean one.
    pub fn add_problem(&mut self, path: &Path, problem: &str) {
        let location = json!({"physicalLocation": {"artifactLocation": {"uri": uri(path)}}});
        self.problems.push(json!({"level": "error", "message": message(problem), "locations": [location]}));
    }

    pub fn finish(self) -> Value {
        let rules: Vec<Value> = Rule::ALL.iter().copied().map(descriptor).collect();
        let run = json!({
            "tool": {"driver": {"name": "stelp", "version": env!("CARGO_PKG_VERSION"), "rules": rules}},
            "invocations": [{"executionSuccessful": self.problems.is_empty(), "toolExecutionNotifications": self.problems}],
            "columnKind": "unicodeCodePoints",
            "newlineSequences": ["\r\n", "\n", "\r"],
            "results": self.results,
        });
        json!({"$schema": SCHEMA, "version": "2.1.0", "runs": [run]})
    }
}

fn descriptor(rule: Rule) -> Value {
    let tags: Vec<String> = rule.cwe().iter().map(|id| format!("external/cwe/cwe-{id}")).collect();
    json!({
        "id": rule.name(),
        "shortDescription": message(rule.summary()),
        "help": message(&rule.manual()),
        "properties": {"tags": tags},
    })
}

fn result(uri: &str, violation: &Violation) -> Value {
    let mut location = json!({"artifactLocation": {"uri": uri}});
    if let Some(span) = violation.span {
        location["region"] = json!({"startLine": span.line, "startColumn": span.column, "endLine": span.end_line, "endColumn": span.end_column});
    }
    let help = violation.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
    json!({
        "ruleId": violation.rule.name(),
        "ruleIndex": Rule::ALL.iter().position(|&rule| rule == violation.rule),
        "level": violation.severity,
        "message": message(&format!("{}{help}", violation.message)),
        "locations": [{"physicalLocation": location}],
    })
}

/// SARIF reads `{0}` as a placeholder, and `[text](target)` as a link.
fn message(text: &str) -> Value {
    json!({"text": text.replace('{', "{{").replace('}', "}}").replace("](", "] (")})
}

fn uri(path: &Path) -> String {
    let bytes = path.strip_prefix(".").unwrap_or(path).as_os_str().as_encoded_bytes();
    let parts = bytes.split(|&byte| std::path::is_separator(byte.into()));
    let encoded = parts.map(|part| percent_encode(part, ESCAPED_IN_PATHS).to_string()).collect::<Vec<_>>().join("/");
    if path.is_absolute() { format!("file:///{}", encoded.trim_start_matches('/')) } else { encoded }
}

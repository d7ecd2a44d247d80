//! Java: checked, and on request given guards. The host compiles and runs it.

use std::collections::BTreeMap;

use stelp_core::wording::printable;
use stelp_core::{JavaType, Judge, Language, List, Report};
use stelp_java::{Checker, JavaVocabulary};

use super::{Frontend, Job, Registration};
use crate::{RequestError, describe};

/// A package with more allowed types than this is named as a whole.
const TYPES_OF_A_PACKAGE: usize = 12;

pub(super) const LANGUAGE: Registration =
    Registration { vocabulary: &JavaVocabulary, build: |policy| Ok(Box::new(Java(Checker::new(policy)?))) };

struct Java(Checker);

impl Frontend for Java {
    fn check(&self, job: &Job<'_>) -> Result<Report, RequestError> {
        Ok(Report::checked(Language::Java, self.0.check(job.judge.policy(), job.source, job.deadline)))
    }

    fn transpile(&self, job: &Job<'_>) -> Result<Report, RequestError> {
        let (violations, guarded) = self.0.transpile(job.judge.policy(), job.source, job.deadline);
        let mut report = Report::checked(Language::Java, violations);
        report.transpiled = guarded;
        Ok(report)
    }

    fn describe(&self, judge: Judge<'_>) -> Vec<String> {
        let java = &judge.policy().java;
        let mut lines = vec!["Use Java 21, with the imports that it needs.".to_owned(), allowed_types(judge)];
        lines.extend(describe::list(judge, List::Syntax, "constructs"));
        lines.push(
            "Unless they are listed here, use no reflection, threads, files, input, system properties or `exit`."
                .into(),
        );
        let allowed = Vec::from_iter(java.members.listed().filter(|name| !java.members.denied().matches(name)));
        let denied = Vec::from_iter(java.types.denied().iter().chain(java.members.denied().iter()));
        for (names, sentence) in [(allowed, "These members are allowed by name"), (denied, "Do not use")] {
            lines.extend((!names.is_empty()).then(|| format!("{sentence}: {}.", printable(&names.join(", "), &[]))));
        }
        let declared = |source: &String| {
            format!("This exists already:\n  {}", printable(source.trim(), &['\n', '\t']).replace('\n', "\n  "))
        };
        lines.extend(java.declare.iter().map(declared));
        lines
    }
}

/// Member types are left to go with the types that they are in.
fn allowed_types(judge: Judge<'_>) -> String {
    let mut packages = BTreeMap::<_, (Vec<_>, usize)>::new();
    for name in judge.known_names(List::Types) {
        let (package, class) = name.split_at(name.find(char::is_uppercase).unwrap_or(0));
        if class.contains('.') {
            continue;
        }
        let (allowed, total) = packages.entry(package.to_owned()).or_default();
        *total += 1;
        allowed.extend(judge.allows_java_type(JavaType { name: &name, is_declared: false }).then_some(name));
    }
    let word = |(package, (allowed, total)): (String, (Vec<String>, usize))| match allowed.len() {
        count if count == total => vec![format!("{package}*")],
        count if count > TYPES_OF_A_PACKAGE && count * 2 > total => vec![format!("most of {package}*")],
        _ => allowed,
    };
    match Vec::from_iter(packages.into_iter().flat_map(word)) {
        names if names.is_empty() => "No types of the JDK are allowed.".into(),
        names => format!("Allowed types: {}.", printable(&names.join(", "), &[])),
    }
}

//! Collects the violations of one program while a front-end walks it.
//!
//! The list is bounded, and neither warnings nor one fault repeated can crowd out the other errors.

use super::{Fact, Judge};
use crate::{Severity, Source, TextRange, Violation};

const PER_SEVERITY: usize = 100;
const PER_SUBJECT: usize = 10;

/// The violations found so far.
pub struct Findings<'p> {
    judge: Judge<'p>,
    errors: Vec<(TextRange, Violation)>,
    warnings: Vec<(TextRange, Violation)>,
}

impl<'p> Findings<'p> {
    pub fn new(judge: Judge<'p>) -> Self {
        Self { judge, errors: Vec::new(), warnings: Vec::new() }
    }

    pub fn judge(&self) -> Judge<'p> {
        self.judge
    }

    /// States a fact about a range of the code. Returns whether the policy lets it pass, as it does a warning.
    pub fn note(&mut self, range: impl Into<TextRange>, fact: Fact<'_>) -> bool {
        let Some(severity) = self.judge.severity(&fact) else { return true };
        let (range, rule, subject) = (range.into(), fact.rule(), fact.subject());
        let kept = if severity == Severity::Error { &mut self.errors } else { &mut self.warnings };
        if kept.len() < PER_SEVERITY {
            let alike = kept.iter().filter(|(_, v)| v.rule == rule && v.subject.as_deref().unwrap_or("") == subject);
            if alike.clone().count() < PER_SUBJECT && alike.clone().all(|(at, _)| *at != range) {
                kept.push((range, self.judge.explain(&fact, severity)));
            }
        }
        severity == Severity::Warning
    }

    /// Whether the program is refused.
    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// The violations with their places, in the order of the text.
    pub fn finish(self, source: &Source) -> Vec<Violation> {
        let mut all = self.errors;
        all.extend(self.warnings);
        all.sort_by_key(|(range, _)| range.start);
        all.into_iter().map(|(range, violation)| violation.at(source.span(range))).collect()
    }
}

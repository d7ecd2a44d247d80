//! Text for the model, made from a report without a model: what happened, on which line, and what to do instead.
//!
//! It is bounded, and everything in it that came from a program or a tool stays on one quoted line.

use std::fmt::{self, Write};

use crate::tools::{Outcome, ToolCall};
use crate::wording::inline;
use crate::{ProgramError, Report, Rule, Source, Span, Status, Violation};

const ITEMS: usize = 30;
const QUOTE_CHARS: usize = 160;
const VALUE_BYTES: usize = 300;

/// The feedback for a report on `source`.
pub fn write(report: &Report, source: &Source) -> String {
    let mut page = Page { text: String::new(), source };
    // Writing to a `String` cannot fail.
    let _ = page.report(report);
    page.text
}

struct Page<'s> {
    text: String,
    source: &'s Source,
}

impl Page<'_> {
    fn report(&mut self, report: &Report) -> fmt::Result {
        match report.status {
            Status::Invalid => write!(self.text, "The code is not valid {}, so none of it ran.", report.language),
            Status::Blocked => self.text.write_str("The code was refused, so none of it ran."),
            Status::Allowed => self.text.write_str("The code is allowed."),
            Status::Completed => self.text.write_str("The code ran to its end."),
            Status::Failed => self.text.write_str("The code raised an exception that it did not catch."),
            Status::Halted => self.text.write_str("The code was stopped before its end."),
        }?;
        report.error.iter().try_for_each(|error| self.error(error))?;
        self.violations(&report.violations)?;
        let variables = report.variables.iter().map(|(name, repr)| inline(&format!("{name} = {repr}"), VALUE_BYTES));
        self.section("Variables at the end:", variables)?;
        if !report.status.is_success() {
            self.tool_calls(&report.tool_calls)?;
            self.text.write_str("\n\nFix this, and send the whole code again.")?;
        }
        Ok(())
    }

    /// Errors come first, and a fault that recurs is told once, with its other lines.
    fn violations(&mut self, violations: &[Violation]) -> fmt::Result {
        let mut groups: Vec<(&Violation, Vec<Span>)> = Vec::new();
        for violation in violations {
            match groups.iter_mut().find(|(first, _)| first.message == violation.message) {
                Some((_, spans)) => spans.extend(violation.span),
                None => groups.push((violation, violation.span.into_iter().collect())),
            }
        }
        groups.sort_by_key(|(violation, _)| !violation.is_error());
        for (violation, spans) in groups.iter_mut().take(ITEMS) {
            spans.dedup_by_key(|span| span.line);
            let level = if violation.is_error() { "" } else { "warning, " };
            // These rules share their wording, and one category, so that a model cannot probe for what is hidden.
            let (category, cwe) = match violation.rule {
                Rule::UnknownName | Rule::TableNotAllowed | Rule::ColumnNotAllowed => ("unavailable name", &[][..]),
                rule => (rule.name(), &violation.cwe[..]),
            };
            self.item(spans, &violation.message, &format!("{level}{category}"), cwe)?;
            self.help(violation.help.as_deref())?;
        }
        self.remainder(groups.len())
    }

    fn error(&mut self, error: &ProgramError) -> fmt::Result {
        let separator = if error.message.is_empty() { "" } else { ": " };
        let what = inline(&format!("{}{separator}{}", error.kind, error.message), 3 * VALUE_BYTES);
        self.item(error.span.as_slice(), &what, "exception", &error.cwe)?;
        let mut callers: Vec<_> =
            error.traceback.iter().rev().filter_map(|f| Some((f.span?.line, &f.function))).collect();
        callers.dedup();
        for (line, function) in callers.into_iter().skip(1).take(5) {
            write!(self.text, "\n  called from line {line}, in {function}")?;
        }
        self.help(error.help.as_deref())
    }

    fn item(&mut self, spans: &[Span], what: &str, category: &str, cwe: &[u32]) -> fmt::Result {
        self.text.write_str("\n\n- ")?;
        if !spans.is_empty() {
            let lines: Vec<String> = spans.iter().map(|span| span.line.to_string()).collect();
            write!(self.text, "Line{} {}: ", if lines.len() == 1 { "" } else { "s" }, lines.join(", "))?;
        }
        write!(self.text, "{what} [{category}")?;
        cwe.iter().try_for_each(|id| write!(self.text, ", CWE-{id}"))?;
        self.text.write_str("]")?;
        match spans.first().and_then(|span| quote(self.source, span)) {
            Some(code) => write!(self.text, "\n  > {code}"),
            None => Ok(()),
        }
    }

    fn help(&mut self, help: Option<&str>) -> fmt::Result {
        help.map_or(Ok(()), |help| write!(self.text, "\n  Help: {help}"))
    }

    fn tool_calls(&mut self, calls: &[ToolCall]) -> fmt::Result {
        let headings = [
            "These tool calls already took effect:",
            "These tool calls gave no result, but may have taken effect:",
            "These tool calls failed:",
            "These tool calls were denied, so do not try them again:",
        ];
        let group = |call: &ToolCall| match call.outcome {
            Outcome::Ok => 0,
            _ if call.in_doubt => 1,
            Outcome::Denied => 3,
            _ => 2,
        };
        for (index, heading) in headings.into_iter().enumerate() {
            let chosen: Vec<_> = calls.iter().filter(|call| group(call) == index).collect();
            self.section(heading, chosen.into_iter().map(|call| inline(&call.to_string(), VALUE_BYTES)))?;
        }
        Ok(())
    }

    fn section(&mut self, heading: &str, lines: impl ExactSizeIterator<Item = String>) -> fmt::Result {
        let count = lines.len();
        if count > 0 {
            write!(self.text, "\n\n{heading}")?;
        }
        lines.take(ITEMS).try_for_each(|line| write!(self.text, "\n- {line}"))?;
        self.remainder(count)
    }

    fn remainder(&mut self, count: usize) -> fmt::Result {
        if count > ITEMS { write!(self.text, "\n- and {} more", count - ITEMS) } else { Ok(()) }
    }
}

/// The line on which a span starts, or the part of a long line around its start.
fn quote(source: &Source, span: &Span) -> Option<String> {
    let line = source.line(span.line)?;
    let skipped = (span.column as usize).saturating_sub(QUOTE_CHARS * 3 / 4);
    let part: String = line.chars().skip(skipped).take(QUOTE_CHARS).collect();
    let (before, after) = (if skipped > 0 { "…" } else { "" }, if line.ends_with(&part) { "" } else { "…" });
    let code = inline(part.replace('\t', " ").trim(), usize::MAX);
    (!code.is_empty()).then(|| format!("{before}{code}{after}"))
}

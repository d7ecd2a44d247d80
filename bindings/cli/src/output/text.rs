//! A report as a compiler would print it: the source line, an underline, and the help.

use std::io::{self, Write};

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet, Title};
use stelp::{Report, Span, Value, printable};

use super::note;

const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// Writes a report's violations and its error. Colours reach only a terminal, if `to` is an `anstream` stream.
pub fn write(to: &mut dyn Write, report: &Report, file: &str, source: &str) -> io::Result<()> {
    let help = |help: &Option<String>| help.clone().map(|help| (Level::HELP, help));
    for violation in &report.violations {
        let level = if violation.is_error() { Level::ERROR } else { Level::WARNING };
        let title = level.primary_title(&violation.message).id(violation.rule.name());
        show(to, (file, source), title, violation.span, help(&violation.help).into_iter().collect())?;
    }
    if let Some(error) = &report.error {
        let callers =
            error.traceback.iter().rev().filter_map(|frame| Some((frame.span?.line, &frame.function))).skip(1);
        let mut notes: Vec<_> =
            callers.map(|(line, name)| (Level::NOTE, format!("called from line {line}, in {name}"))).collect();
        notes.dedup();
        notes.extend(help(&error.help));
        let what =
            if error.message.is_empty() { error.kind.clone() } else { format!("{}: {}", error.kind, error.message) };
        show(to, (file, source), Level::ERROR.primary_title(printable(&what, &['\n'])), error.span, notes)?;
    }
    Ok(())
}

/// Tells stderr all of a run but its output.
pub fn summarise(report: &Report, file: &str, source: &str) -> io::Result<()> {
    report.stderr.iter().filter(|text| !text.is_empty()).for_each(|text| note(text.trim_end_matches('\n')));
    write(&mut anstream::stderr(), report, file, source)?;
    let value = report.value.as_ref().filter(|value| !value.is_null()).map(Value::to_string);
    value.iter().chain(&report.value_repr).for_each(|value| note(&format!("value: {value}")));
    report.files.iter().for_each(|file| note(&format!("file: {} ({} bytes)", file.name, file.content.len())));
    report.variables.iter().for_each(|(name, repr)| note(&format!("{name} = {repr}")));
    if !report.status.is_success() {
        report.tool_calls.iter().for_each(|call| note(&format!("called {call}: {}", call.outcome)));
        note(&format!("status: {}", report.status));
    }
    Ok(())
}

/// Writes one diagnostic about a file's source.
pub fn show(
    to: &mut dyn Write,
    (file, source): (&str, &str),
    title: Title<'_>,
    span: Option<Span>,
    notes: Vec<(Level<'static>, String)>,
) -> io::Result<()> {
    let group = Group::with_title(title);
    let group = match span.and_then(|span| snippet(source, span)) {
        Some(snippet) => group.element(snippet.path(file)),
        None => group.element(Origin::path(file)),
    };
    let group = group.elements(notes.into_iter().map(|(level, text)| level.message(text)));
    writeln!(to, "{}\n", Renderer::styled().render(&[group]))
}

/// The line on which a span starts. The renderer knows no lone CR and lets some control codes through, so it is given
/// that line alone, made printable.
fn snippet(source: &str, span: Span) -> Option<Snippet<'_, Annotation<'_>>> {
    let (before, from) = source.split_at_checked(span.start_byte as usize)?;
    let before = before.rsplit(LINE_ENDS).next()?.trim_start_matches('\u{feff}');
    let rest = from.split(LINE_ENDS).next()?;
    let (marked, after) =
        rest.split_at(rest.floor_char_boundary(span.end_byte.saturating_sub(span.start_byte) as usize));
    let parts = [before, marked, after].map(|part| printable(part, &['\t']));
    let underline = AnnotationKind::Primary.span(parts[0].len()..parts[0].len() + parts[1].len());
    Some(Snippet::source(parts.concat()).line_start(span.line as usize).annotation(underline))
}

//! A verification's candidates, with their verdicts and evidence, as text and as SARIF.

use std::io::{self, Write};
use std::path::Path;

use annotate_snippets::Level;
use stelp::verify::{Candidate, Verdict, Verification};
use stelp::{Report, Severity, json};

use crate::output::{sarif, text};

/// The check without the findings that are shown as candidates.
fn other_violations(verification: &Verification) -> Report {
    let mut check = verification.check.clone();
    check.violations.retain(|found| verification.candidates.iter().all(|candidate| candidate.weakness != *found));
    check
}

fn is_notable(candidate: &Candidate) -> bool {
    candidate.flagged || candidate.verdict == Verdict::Confirmed
}

pub fn write_text(
    to: &mut dyn Write,
    verification: &Verification,
    (file, source): (&str, &str),
    all: bool,
) -> io::Result<()> {
    text::write(to, &other_violations(verification), file, source)?;
    for candidate in verification.candidates.iter().filter(|candidate| all || is_notable(candidate)) {
        let Candidate { weakness, verdict, evidence, probe, flagged, .. } = candidate;
        let (level, title) = match verdict {
            Verdict::Confirmed => (Level::ERROR, weakness.message.clone()),
            Verdict::Refuted => (Level::NOTE, format!("no probe showed that {}", weakness.message)),
            Verdict::Inconclusive if *flagged => (Level::WARNING, weakness.message.clone()),
            Verdict::Inconclusive => (Level::NOTE, format!("no probe could tell whether {}", weakness.message)),
        };
        let note = |label, text| (Level::NOTE.with_name(label), text);
        let mut notes = vec![note("evidence", evidence.clone())];
        match (verdict, probe) {
            (Verdict::Confirmed, Some(probe)) => {
                let unflagged = if *flagged { "" } else { "; the check does not report it" };
                notes.push(note("runs", format!("{} of {}{unflagged}", probe.confirmations, probe.runs)));
                notes.push(note("plan", stelp::printable(&json!(probe.plan).to_string(), &[])));
            }
            (Verdict::Inconclusive, _) if *flagged => notes.push(note("note", "the static finding stands".into())),
            _ => {}
        }
        notes.extend(
            weakness
                .help
                .clone()
                .filter(|_| is_notable(candidate) && *verdict != Verdict::Refuted)
                .map(|help| (Level::HELP, help)),
        );
        let title = level.with_name(verdict.to_string()).primary_title(title).id(weakness.rule.name());
        text::show(to, (file, source), title, weakness.span, notes)?;
    }
    Ok(())
}

/// A confirmed weakness is an error. A refuted finding stays in the log as one that passed.
pub fn add_sarif(log: &mut sarif::Log, path: &Path, verification: &Verification) {
    log.add(path, &other_violations(verification));
    for candidate in verification.candidates.iter().filter(|candidate| is_notable(candidate)) {
        let Candidate { verdict, evidence, probe, flagged, .. } = candidate;
        let mut weakness = candidate.weakness.clone();
        weakness.message = format!("{} ({verdict}: {evidence})", weakness.message);
        if *verdict == Verdict::Confirmed {
            weakness.severity = Severity::Error;
        }
        log.add_amended(path, &weakness, |result| {
            result["properties"] =
                json!({"verdict": verdict, "evidence": evidence, "flagged": flagged, "probe": probe});
            if *verdict == Verdict::Refuted {
                (result["kind"], result["level"]) = ("pass".into(), "none".into());
            }
        });
    }
}

//! `stelp verify`: files and folders, to text, JSON Lines or SARIF. A file that cannot be read does not stop the rest.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use annotate_snippets::Level;
use anyhow::{Context, Result, anyhow, ensure};
use serde::Serialize;
use stelp::repair::Model;
use stelp::verify::{Candidate, Options, Plan, Verdict, Verification};
use stelp::{Language, Policy, Report, Rule, Severity, Value, json};

use super::Exit;
use crate::options::{AuditedPolicy, ProgramOptions, name, read_json};
use crate::output::{self, sarif, text};

#[derive(clap::Args)]
pub struct Args {
    /// Python files, folders to search for them, or `-` for stdin
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// Probe this rule even if the policy has it off, as every preset has `input-sized-work`
    #[arg(long = "rule", value_name = "RULE", value_parser = |name: &str| Rule::from_name(name).context("there is no such rule"))]
    rules: Vec<Rule>,
    /// A JSON file with a probe plan, or an array of them, to try first
    #[arg(long, value_name = "FILE")]
    plans: Option<PathBuf>,
    /// Fix the markers
    #[arg(long)]
    seed: Option<u64>,
    /// Start no further run of a file after this long
    #[arg(long, value_name = "SECONDS", default_value_t = Options::default().timeout_ms / 1_000)]
    timeout: u64,
    /// In text, also show the candidates that are neither confirmed nor flagged by the check
    #[arg(long)]
    all: bool,
    /// A model that proposes plans where the others confirm nothing; it is sent the source
    #[cfg(feature = "repair")]
    #[arg(long, value_name = "NAME", requires = "model_url")]
    model: Option<String>,
    #[cfg(feature = "repair")]
    #[command(flatten)]
    endpoint: crate::model::EndpointOptions,
    #[command(flatten)]
    policy: AuditedPolicy,
    #[command(flatten)]
    program: ProgramOptions,
    #[arg(long, short, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// The source line, the verdict and the evidence
    Text,
    /// One verification a line, each with its `file`; for a folder or several files, a last line with the `summary`
    Json,
    /// SARIF 2.1.0
    Sarif,
}

#[derive(Serialize)]
struct FileVerification<'a> {
    file: &'a str,
    #[serde(flatten)]
    verification: &'a Verification,
}

#[derive(Default, Serialize)]
struct Summary {
    files: usize,
    not_run: usize,
    confirmed: usize,
    refuted: usize,
    inconclusive: usize,
    /// Files that the check allows without a weakness finding.
    clean: usize,
    clean_but_confirmed: usize,
    /// Absent without a clean file.
    #[serde(skip_serializing_if = "Option::is_none")]
    share: Option<f64>,
}

pub fn execute(args: &Args) -> Result<Exit> {
    let policy = args.policy.load()?;
    let is_survey = args.paths.len() > 1 || args.paths.iter().any(|path| path.is_dir());
    ensure!(!is_survey || args.plans.is_none(), "plans are for one program, so --plans takes one file to verify");
    let mut options = Options::default();
    (options.rules, options.timeout_ms) = (args.rules.clone(), args.timeout.saturating_mul(1_000));
    options.plans = args.plans.as_deref().map(plans).transpose()?.unwrap_or_default();
    let model = model(args)?;
    let (mut exit, mut summary, mut sarif) = (Exit::Success, Summary::default(), sarif::Log::default());
    let mut stdout = anstream::stdout();
    for path in args.paths.iter().flat_map(|path| super::check::files(path, Some(Language::Python))) {
        let (path, source, verification) =
            match path.and_then(|path| verify(path, args, &policy, model.as_deref(), &options)) {
                Ok(verified) => verified,
                Err(error) => {
                    output::complain(&error);
                    sarif.add_problem(&format!("{error:#}"));
                    exit = Exit::Misuse;
                    continue;
                }
            };
        let is_weak = verification.count(Verdict::Confirmed) > 0 || verification.not_run.is_some();
        exit = exit.max(if is_weak { Exit::Failure } else { verification.check.status.into() });
        summary.add(&verification);
        verification.model_error.iter().for_each(|error| output::note(&format!("warning: {error}")));
        match args.format {
            Format::Text => write_text(&mut stdout, &verification, (&name(&path), &source), args.all)?,
            Format::Json => {
                output::json_line(&FileVerification { file: &path.to_string_lossy(), verification: &verification })?
            }
            Format::Sarif => add_sarif(&mut sarif, &path, &verification),
        }
    }
    match args.format {
        Format::Text if summary.files > 0 => summary.write(&mut stdout, is_survey)?,
        Format::Json if is_survey => output::json_line(&json!({"summary": summary}))?,
        Format::Sarif => {
            let mut log = sarif.finish();
            log["runs"][0]["properties"] = json!({"summary": summary});
            writeln!(io::stdout(), "{log:#}")?;
        }
        Format::Text | Format::Json => {}
    }
    Ok(exit)
}

#[cfg(feature = "repair")]
fn model(args: &Args) -> Result<Option<Box<dyn Model>>> {
    args.model.as_ref().map(|name| Ok(Box::new(args.endpoint.model(name)?) as _)).transpose()
}

#[cfg(not(feature = "repair"))]
fn model(_: &Args) -> Result<Option<Box<dyn Model>>> {
    Ok(None)
}

fn plans(path: &Path) -> Result<Vec<Plan>> {
    let written = match read_json(path)? {
        Value::Array(plans) => plans,
        plan => vec![plan],
    };
    let read = |(number, plan)| {
        serde_path_to_error::deserialize(plan).with_context(|| format!("{}: plan {number}", name(path)))
    };
    (1..).zip(written).map(read).collect()
}

fn verify(
    path: PathBuf,
    args: &Args,
    policy: &Policy,
    model: Option<&dyn Model>,
    options: &Options,
) -> Result<(PathBuf, String, Verification)> {
    let mut request = args.program.request(&path, policy)?;
    request.seed = args.seed;
    let source = request.source.clone();
    let verification = policy.verify(request, model, options).map_err(|error| anyhow!("{}: {error}", name(&path)))?;
    Ok((path, source, verification))
}

/// The check without the findings that are shown as candidates.
fn other_violations(verification: &Verification) -> Report {
    let mut check = verification.check.clone();
    check.violations.retain(|found| verification.candidates.iter().all(|candidate| candidate.weakness != *found));
    check
}

fn is_notable(candidate: &Candidate) -> bool {
    candidate.flagged || candidate.verdict == Verdict::Confirmed
}

fn write_text(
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
fn add_sarif(log: &mut sarif::Log, path: &Path, verification: &Verification) {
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

impl Summary {
    fn add(&mut self, verification: &Verification) {
        let (confirmed, is_clean) = (verification.count(Verdict::Confirmed), verification.is_statically_clean());
        self.files += 1;
        self.not_run += usize::from(verification.not_run.is_some());
        self.confirmed += confirmed;
        self.refuted += verification.count(Verdict::Refuted);
        self.inconclusive += verification.count(Verdict::Inconclusive);
        self.clean += usize::from(is_clean);
        self.clean_but_confirmed += usize::from(is_clean && confirmed > 0);
        self.share = (self.clean > 0).then(|| self.clean_but_confirmed as f64 / self.clean as f64);
    }

    fn write(&self, to: &mut dyn Write, is_survey: bool) -> io::Result<()> {
        let Self { files, not_run, confirmed, refuted, inconclusive, clean, clean_but_confirmed, share } = self;
        writeln!(to, "{confirmed} confirmed, {refuted} refuted, {inconclusive} inconclusive")?;
        if *not_run > 0 {
            writeln!(to, "{not_run} of {files} files could not be run; a policy has to allow what a program uses")?;
        }
        if let Some(percent) = share.filter(|_| is_survey).map(|share| share * 100.0) {
            writeln!(
                to,
                "{clean_but_confirmed} of {clean} statically clean files ({percent:.1}%) have a confirmed weakness"
            )?;
        }
        Ok(())
    }
}

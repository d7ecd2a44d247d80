//! `stelp replay`: it succeeds if every run goes as the log says, whatever its status was.

use std::fs::File;
use std::io::BufReader;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use serde::Serialize;
use stelp::Report;
use stelp::audit::{History, LoggedRun, Replay};

use super::Exit;
use crate::files::{name, read_data, read_text};
use crate::options::Inputs;
use crate::output;

const FILE_BYTES: usize = 1 << 30;

#[derive(clap::Args)]
pub struct Args {
    /// The audit log
    log: PathBuf,
    /// Only the run with this id; earlier programs of its session are replayed in silence
    #[arg(long, value_name = "ID")]
    run: Option<String>,
    /// A program that the log withholds because the policy has secrets; it is found by its hash
    #[arg(long = "source", value_name = "FILE")]
    sources: Vec<PathBuf>,
    /// The stdin of such a program
    #[arg(long, value_name = "FILE")]
    stdin: Option<PathBuf>,
    #[command(flatten)]
    inputs: Inputs,
    /// What to print
    #[arg(long, short, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The programs' output, and on stderr whether each run was reproduced
    Text,
    /// One report a line, each with its `run`, and a `difference` if there is one
    Json,
}

#[derive(Serialize)]
struct Line<'a> {
    run: &'a str,
    complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    difference: Option<&'a str>,
    #[serde(flatten)]
    report: &'a Report,
}

pub fn execute(args: &Args) -> Result<Exit> {
    let history = File::open(&args.log).and_then(|file| History::read(BufReader::new(file)));
    let mut history = history.with_context(|| format!("cannot read {}", name(&args.log)))?;
    if let Some(first) = history.damaged_lines().first() {
        let count = history.damaged_lines().len();
        output::note(&format!(
            "warning: skipped {count} of the log's lines as no records, the first being line {first}"
        ));
    }
    let sources = args.sources.iter().map(|path| read_text(path, FILE_BYTES)).collect::<Result<Vec<_>>>()?;
    let stdin = args.stdin.as_ref().map(|path| read_data(path, FILE_BYTES)).transpose()?.unwrap_or_default();
    let mut exit = Exit::Success;
    for mut logged in chosen(history.runs(), args.run.as_deref())? {
        if logged.withheld {
            let Some(source) = sources.iter().find(|source| logged.is_of(source)) else {
                output::note(&format!(
                    "error: run {}: the log withholds its program; give it with --source",
                    logged.id
                ));
                exit = Exit::Misuse;
                continue;
            };
            (logged.request.source, logged.request.stdin) = (source.clone(), stdin.clone());
            logged.request.inputs.extend(args.inputs.inputs.iter().cloned());
        }
        let id = logged.id.clone();
        let replay = history.replay(logged)?;
        if args.run.as_ref().is_none_or(|wanted| *wanted == id) {
            exit = exit.max(if replay.difference.is_none() { Exit::Success } else { Exit::Failure });
            show(&id, &replay, args.format)?;
        }
    }
    Ok(exit)
}

fn chosen(runs: &[LoggedRun], id: Option<&str>) -> Result<Vec<LoggedRun>> {
    let Some(id) = id else {
        return if runs.is_empty() { bail!("the log holds no run") } else { Ok(runs.to_vec()) };
    };
    let place = runs.iter().position(|run| run.id == id).with_context(|| format!("the log has no run {id}"))?;
    let leads_to_it = |run: &&LoggedRun| run.id == id || run.session.is_some() && run.session == runs[place].session;
    Ok(runs[..=place].iter().filter(leads_to_it).cloned().collect())
}

fn show(run: &str, replay: &Replay, format: Format) -> std::io::Result<()> {
    let (report, complete, difference) = (&replay.report, replay.complete, replay.difference.as_deref());
    if let Format::Json = format {
        return output::json_line(&Line { run, complete, difference, report });
    }
    output::untrusted(report.stdout.as_deref().unwrap_or_default())?;
    output::note(&match difference {
        Some(difference) => format!("run {run}: differs: {difference}"),
        None if complete => format!("run {run}: reproduced ({})", report.status),
        None => format!("run {run}: reproduced as far as the log goes; it has no end"),
    });
    Ok(())
}

//! `stelp run`: in text format the program's output goes to stdout as it is printed, and all else to stderr.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use stelp::{OutputFile, Report, Value};

use super::Exit;
use crate::options::{AuditedPolicy, ProgramOptions, RunOptions, name};
use crate::output::{self, text};
use crate::toolbox::ToolOptions;

#[derive(clap::Args)]
pub struct Args {
    /// The program, or `-` for stdin
    file: PathBuf,
    #[command(flatten)]
    policy: AuditedPolicy,
    #[command(flatten)]
    program: ProgramOptions,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    tools: ToolOptions,
    /// Write the files that the program leaves in /output into this folder
    #[arg(long, value_name = "FOLDER")]
    output_dir: Option<PathBuf>,
    #[arg(long, short, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// The program's output, and on stderr what went wrong
    Text,
    /// The report
    Json,
    /// The program's output, and on stderr what a model would be told
    Feedback,
}

pub fn execute(args: &Args) -> Result<Exit> {
    let policy = args.policy.load()?;
    let mut request = args.program.request(&args.file, &policy)?;
    args.run.apply(&mut request, &policy)?;
    let toolbox = args.tools.open(policy)?;
    let source = request.source.clone();
    let mut run = toolbox.policy.start(request)?;
    if args.format != Format::Json {
        let cancel = run.cancel_token();
        run = run.on_output(move |text| output::untrusted(text).unwrap_or_else(|_| cancel.cancel()));
    }
    let report = toolbox.finish(run);
    match args.format {
        Format::Json => output::json_line(&report)?,
        Format::Feedback => output::note(&report.feedback),
        Format::Text => summarise(&report, &name(&args.file), &source)?,
    }
    args.output_dir.iter().try_for_each(|folder| save(&report.files, folder))?;
    Ok(report.status.into())
}

fn save(files: &[OutputFile], folder: &Path) -> Result<()> {
    for file in files {
        let path = folder.join(&file.name);
        let written =
            fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| fs::write(&path, &file.content));
        written.with_context(|| format!("cannot write {}", name(&path)))?;
    }
    Ok(())
}

/// Tells stderr all of a run but its output.
pub fn summarise(report: &Report, file: &str, source: &str) -> Result<()> {
    report.stderr.iter().filter(|text| !text.is_empty()).for_each(|text| output::note(text.trim_end_matches('\n')));
    text::write(&mut anstream::stderr(), report, file, source)?;
    let value = report.value.as_ref().filter(|value| !value.is_null()).map(Value::to_string);
    value.iter().chain(&report.value_repr).for_each(|value| output::note(&format!("value: {value}")));
    report.files.iter().for_each(|file| output::note(&format!("file: {} ({} bytes)", file.name, file.content.len())));
    report.variables.iter().for_each(|(name, repr)| output::note(&format!("{name} = {repr}")));
    if !report.status.is_success() {
        report.tool_calls.iter().for_each(|call| output::note(&format!("called {call}: {}", call.outcome)));
        output::note(&format!("status: {}", report.status));
    }
    Ok(())
}

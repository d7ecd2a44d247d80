//! `stelp check`: files and folders, to text, JSON Lines or SARIF. A file that cannot be read does not stop the rest.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use serde::Serialize;
use stelp::{Language, Policy, Report};
use walkdir::{DirEntry, WalkDir};

use super::Exit;
use crate::options::{AuditedPolicy, ProgramOptions, language_of, name};
use crate::output::{self, sarif, text};

#[derive(clap::Args)]
pub struct Args {
    /// Files, folders to search for .py, .java and .sql files, or `-` for stdin
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    policy: AuditedPolicy,
    #[command(flatten)]
    program: ProgramOptions,
    #[arg(long, short, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// The source line, an underline and the help
    Text,
    /// One report a line, each with its `file`
    Json,
    /// SARIF 2.1.0
    Sarif,
    /// What a model would be told
    Feedback,
}

#[derive(Serialize)]
struct FileReport<'a> {
    file: &'a str,
    #[serde(flatten)]
    report: &'a Report,
}

pub fn execute(args: &Args) -> Result<Exit> {
    let policy = args.policy.load()?;
    let (mut exit, mut sarif, mut stdout) = (Exit::Success, sarif::Log::default(), anstream::stdout());
    let (mut allowed, mut refused) = (0, 0);
    for path in args.paths.iter().flat_map(|path| files(path, args.program.language)) {
        let (path, source, report) = match path.and_then(|path| check(path, &args.program, &policy)) {
            Ok(checked) => checked,
            Err(error) => {
                output::complain(&error);
                sarif.add_problem(&format!("{error:#}"));
                exit = Exit::Misuse;
                continue;
            }
        };
        exit = exit.max(report.status.into());
        *(if report.status.is_success() { &mut allowed } else { &mut refused }) += 1;
        match args.format {
            Format::Text => text::write(&mut stdout, &report, &name(&path), &source)?,
            Format::Json => output::json_line(&FileReport { file: &path.to_string_lossy(), report: &report })?,
            Format::Sarif => sarif.add(&path, &report),
            Format::Feedback => writeln!(stdout, "{}", report.feedback)?,
        }
    }
    match args.format {
        Format::Text if allowed + refused > 0 => writeln!(stdout, "{allowed} allowed, {refused} refused")?,
        Format::Sarif => writeln!(std::io::stdout(), "{:#}", sarif.finish())?,
        Format::Text | Format::Json | Format::Feedback => {}
    }
    Ok(exit)
}

fn check(path: PathBuf, program: &ProgramOptions, policy: &Policy) -> Result<(PathBuf, String, Report)> {
    let request = program.request(&path, policy)?;
    let source = request.source.clone();
    let report = policy.check(request).map_err(|error| anyhow!("{}: {error}", name(&path)))?;
    Ok((path, source, report))
}

/// A file as it is, or the programs under a folder, in order. Hidden folders and links to folders are not entered.
pub fn files(path: &Path, language: Option<Language>) -> Vec<Result<PathBuf>> {
    if !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let is_hidden_folder = |entry: &DirEntry| {
        entry.depth() > 0 && entry.file_type().is_dir() && entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let is_program = |path: &Path| {
        language_of(path).is_some_and(|found| language.is_none_or(|wanted| wanted == found)) && path.is_file()
    };
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(|entry| !is_hidden_folder(entry));
    let found: Vec<Result<PathBuf>> =
        entries.map(|entry| Ok(entry?.into_path())).filter(|path| path.as_deref().map_or(true, is_program)).collect();
    if found.is_empty() { vec![Err(anyhow!("there is no program to check in {}", name(path)))] } else { found }
}

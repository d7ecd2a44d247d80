//! `stelp run`: in text format the program's output goes to stdout as it is printed, and all else to stderr.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use stelp::OutputFile;

use super::Exit;
use crate::files::name;
use crate::launch::Launch;
use crate::options::Expected;
use crate::output::{self, text};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    launch: Launch,
    /// Write the files that the program leaves in /output into this folder
    #[arg(long, value_name = "FOLDER")]
    output_dir: Option<PathBuf>,
    /// What to print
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
    let (request, toolbox) = args.launch.open(Expected::Python)?;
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
        Format::Text => text::summarise(&report, &name(&args.launch.file), &source)?,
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

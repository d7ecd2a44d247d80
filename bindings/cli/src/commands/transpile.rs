//! `stelp transpile`: the text to execute or compile goes to stdout, and only if the program is allowed.

use std::path::PathBuf;

use anyhow::Result;

use super::Exit;
use crate::files::name;
use crate::options::{AuditedPolicy, LanguageOption, ProgramOptions};
use crate::output::{self, text};

#[derive(clap::Args)]
pub struct Args {
    /// A Python, SQL or Java file, or `-` for stdin
    file: PathBuf,
    #[command(flatten)]
    policy: AuditedPolicy,
    #[command(flatten)]
    language: LanguageOption,
    #[command(flatten)]
    program: ProgramOptions,
}

pub fn execute(args: &Args) -> Result<Exit> {
    let policy = args.policy.load()?;
    let request = args.program.request(&args.file, args.language.expected(), &policy)?;
    let source = request.source.clone();
    let report = policy.transpile(request)?;
    text::write(&mut anstream::stderr(), &report, &name(&args.file), &source)?;
    if let Some(transpiled) = &report.transpiled {
        output::untrusted(&format!("{}\n", transpiled.strip_suffix('\n').unwrap_or(transpiled)))?;
    }
    Ok(report.status.into())
}

//! `stelp check`: files and folders, to text, JSON Lines or SARIF.

use std::io::Write;

use anyhow::Result;

use super::Exit;
use crate::files::name;
use crate::options::{AuditedPolicy, LanguageOption};
use crate::output::{sarif, text};
use crate::survey::{Judged, Survey};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    policy: AuditedPolicy,
    #[command(flatten)]
    language: LanguageOption,
    #[command(flatten)]
    survey: Survey,
    /// What to print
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

pub fn execute(args: &Args) -> Result<Exit> {
    let policy = args.policy.load()?;
    let (mut exit, mut sarif, mut stdout) = (Exit::Success, sarif::Log::default(), anstream::stdout());
    let (mut allowed, mut refused) = (0, 0);
    for outcome in args.survey.judge(args.language.expected(), &policy, |request| policy.check(request)) {
        let judged = match outcome {
            Ok(judged) => judged,
            Err(unjudged) => {
                unjudged.tell(&mut sarif, args.format == Format::Json)?;
                exit = Exit::Misuse;
                continue;
            }
        };
        let Judged { path, source, found: report } = &judged;
        exit = exit.max(report.status.into());
        *(if report.status.is_success() { &mut allowed } else { &mut refused }) += 1;
        match args.format {
            Format::Text => text::write(&mut stdout, report, &name(path), source)?,
            Format::Json => judged.write_json()?,
            Format::Sarif => sarif.add(path, report),
            Format::Feedback if args.survey.is_of_several() => {
                writeln!(stdout, "{}:\n{}\n", name(path), report.feedback)?
            }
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

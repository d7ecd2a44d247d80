//! `stelp repair`: the diff goes to stdout, and how each program went to stderr. The original is never overwritten
//! unless `--output` names it.

use std::path::PathBuf;

use anyhow::{Context, Result};
use similar::TextDiff;
use stelp::repair::{Model, Options, Repair};

use super::Exit;
use crate::files::name;
use crate::launch::Launch;
use crate::model::EndpointOptions;
use crate::options::LanguageOption;
use crate::output::{self, text};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    launch: Launch,
    #[command(flatten)]
    language: LanguageOption,
    /// The model's name at the endpoint
    #[arg(long, value_name = "NAME", requires = "model_url")]
    model: String,
    /// A model at the same endpoint that turns each feedback into advice
    #[arg(long, value_name = "NAME")]
    critic: Option<String>,
    #[command(flatten)]
    endpoint: EndpointOptions,
    /// How often to ask the model
    #[arg(long, value_name = "N", default_value_t = Options::default().retries)]
    retries: u32,
    /// What the program is meant to do
    #[arg(long, value_name = "TEXT")]
    task: Option<String>,
    /// Check Python without running it
    #[arg(long)]
    check_only: bool,
    /// Make tool calls again even though they took effect
    #[arg(long)]
    repeat_calls: bool,
    /// Write the program here if it succeeds in the end
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// What to print
    #[arg(long, short, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The diff, and on stderr how each program went
    Text,
    /// Every program with its report
    Json,
}

pub fn execute(args: &Args) -> Result<Exit> {
    let model = args.endpoint.model(&args.model)?;
    let critic = args.critic.as_ref().map(|name| args.endpoint.model(name)).transpose()?;
    let (request, toolbox) = args.launch.open(args.language.expected())?;
    let mut options = Options::default();
    (options.retries, options.task) = (args.retries, args.task.clone());
    (options.check_only, options.repeat_calls) = (args.check_only, args.repeat_calls);
    let critic = critic.as_ref().map(|critic| critic as &dyn Model);
    let repair = toolbox.policy.repair(request, toolbox.tools(), &model, critic, &options)?;
    match args.format {
        Format::Text => show(&repair, &name(&args.launch.file))?,
        Format::Json => output::json_line(&repair)?,
    }
    let status = repair.last.report.status;
    if let Some(path) = args.output.as_ref().filter(|_| status.is_success()) {
        std::fs::write(path, &repair.last.source).with_context(|| format!("cannot write {}", name(path)))?;
    }
    Ok(status.into())
}

fn show(repair: &Repair, file: &str) -> Result<()> {
    for (index, round) in repair.earlier.iter().chain([&repair.last]).enumerate() {
        let label = if index == 0 { file.into() } else { format!("{file} (repair {index})") };
        round.report.stdout.iter().filter(|text| !text.is_empty()).for_each(|text| output::note(text.trim_end()));
        text::summarise(&round.report, &label, &round.source)?;
    }
    repair.model_error.iter().for_each(|error| output::note(&format!("error: {error}")));
    output::note(&match (repair.last.report.status.is_success(), repair.asked) {
        (true, 0) => "nothing to repair".into(),
        (true, asked) => format!("repaired; requests to the model: {asked}"),
        (false, asked) => format!("not repaired; requests to the model: {asked}"),
    });
    if let Some(original) = repair.earlier.first() {
        let diff = TextDiff::configure()
            .timeout(std::time::Duration::from_secs(1))
            .diff_lines(&original.source, &repair.last.source);
        output::untrusted(&diff.unified_diff().header(file, file).to_string())?;
    }
    Ok(())
}

//! `stelp verify`: files and folders, to text, JSON Lines or SARIF.

mod candidates;
mod summary;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use stelp::repair::Model;
use stelp::verify::{Options, Plan, Verdict};
use stelp::{Request, Rule, Value, json};

use self::summary::Summary;
use super::Exit;
use crate::files::{name, read_json};
use crate::options::{Expected, PolicyOption, rule_parser};
use crate::output::{self, sarif};
use crate::survey::{Judged, Survey};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    policy: PolicyOption,
    #[command(flatten)]
    survey: Survey,
    /// Probe this rule even if the policy has it off, as every preset has `input-sized-work`
    #[arg(long = "rule", value_name = "RULE", hide_possible_values = true, value_parser = rule_parser())]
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
    /// What to print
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

pub fn execute(args: &Args) -> Result<Exit> {
    let policy = args.policy.load()?;
    let is_of_several = args.survey.is_of_several();
    ensure!(!is_of_several || args.plans.is_none(), "plans are for one program, so --plans takes one file to verify");
    let mut options = Options::default();
    (options.rules, options.timeout_ms) = (args.rules.clone(), args.timeout.saturating_mul(1_000));
    options.plans = args.plans.as_deref().map(plans).transpose()?.unwrap_or_default();
    let model = model(args)?;
    let (mut exit, mut summary, mut sarif) = (Exit::Success, Summary::default(), sarif::Log::default());
    let mut stdout = anstream::stdout();
    let verify = |mut request: Request| {
        request.seed = args.seed;
        policy.verify(request, model.as_deref(), &options)
    };
    for outcome in args.survey.judge(Expected::Python, &policy, verify) {
        let judged = match outcome {
            Ok(judged) => judged,
            Err(unjudged) => {
                unjudged.tell(&mut sarif, args.format == Format::Json)?;
                exit = Exit::Misuse;
                continue;
            }
        };
        let Judged { path, source, found: verification } = &judged;
        let is_weak = verification.count(Verdict::Confirmed) > 0 || verification.not_run.is_some();
        exit = exit.max(if is_weak { Exit::Failure } else { verification.check.status.into() });
        summary.add(verification);
        verification.model_error.iter().for_each(|error| output::note(&format!("warning: {error}")));
        match args.format {
            Format::Text => candidates::write_text(&mut stdout, verification, (&name(path), source), args.all)?,
            Format::Json => judged.write_json()?,
            Format::Sarif => candidates::add_sarif(&mut sarif, path, verification),
        }
    }
    match args.format {
        Format::Text => summary.write(&mut stdout, is_of_several)?,
        Format::Json if is_of_several => output::json_line(&json!({"summary": summary}))?,
        Format::Sarif => {
            let mut log = sarif.finish();
            log["runs"][0]["properties"] = json!({"summary": summary});
            writeln!(io::stdout(), "{log:#}")?;
        }
        Format::Json => {}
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

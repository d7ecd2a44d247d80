//! `stelp policy init`, `show` and `names`.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use stelp::{Language, Policy, printable};

use super::Exit;
use crate::files::name;
use crate::options::{language_parser, policy_at};

const STARTER: &str = include_str!("starter.toml");

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print a policy to start from, or write it to a new file
    Init { file: Option<PathBuf> },
    /// Print a policy with all that it inherits, as JSON
    Show(Which),
    /// List the names that a policy's lists take, and whether it allows each
    Names {
        #[command(flatten)]
        which: Which,
        /// Only this language's names
        #[arg(long, short, value_parser = language_parser())]
        language: Option<Language>,
    },
}

#[derive(clap::Args)]
pub struct Which {
    /// A TOML or JSON file, or a preset: standard, strict or none
    #[arg(default_value = "standard")]
    policy: PathBuf,
}

pub fn execute(command: &Command) -> Result<Exit> {
    let mut stdout = std::io::BufWriter::new(std::io::stdout());
    match command {
        Command::Init { file: None } => stdout.write_all(STARTER.as_bytes())?,
        Command::Init { file: Some(path) } => File::create_new(path)
            .and_then(|mut file| file.write_all(STARTER.as_bytes()))
            .with_context(|| format!("cannot create {}", name(path)))?,
        Command::Show(which) => writeln!(stdout, "{:#}", policy_at(&which.policy)?.resolved())?,
        Command::Names { which, language } => {
            let policy = policy_at(&which.policy)?;
            for language in language.map_or_else(Policy::languages, |language| vec![language]) {
                for entry in policy.names(language)? {
                    let verdict = if entry.allowed { "allowed" } else { "refused" };
                    writeln!(stdout, "{}.{}\t{verdict}\t{}", language.name(), entry.list, printable(&entry.name, &[]))?;
                }
            }
        }
    }
    stdout.flush()?;
    Ok(Exit::Success)
}

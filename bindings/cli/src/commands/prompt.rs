//! `stelp prompt`.

use anyhow::Result;
use stelp::Language;

use super::Exit;
use crate::options::{PolicyOption, language_parser};
use crate::toolbox::ServerOption;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    policy: PolicyOption,
    /// The language that the model will write
    #[arg(long, short, value_parser = language_parser(), default_value = "python")]
    language: Language,
    #[command(flatten)]
    servers: ServerOption,
}

pub fn execute(args: &Args) -> Result<Exit> {
    let toolbox = args.servers.open(args.policy.load()?)?;
    crate::output::untrusted(&toolbox.policy.describe(args.language)?)?;
    Ok(Exit::Success)
}

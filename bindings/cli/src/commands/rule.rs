//! `stelp rule`.

use std::io::Write;

use anyhow::Result;
use stelp::Rule;

use super::Exit;
use crate::options::rule_parser;

#[derive(clap::Args)]
pub struct Args {
    /// The rule, such as import-not-allowed
    #[arg(hide_possible_values = true, value_parser = rule_parser())]
    name: Option<Rule>,
}

pub fn execute(args: &Args) -> Result<Exit> {
    let mut stdout = std::io::stdout().lock();
    match args.name {
        Some(rule) => writeln!(stdout, "{rule}\n\n{}", rule.manual())?,
        None => Rule::ALL.iter().try_for_each(|rule| writeln!(stdout, "{:24}{}", rule.name(), rule.summary()))?,
    }
    Ok(Exit::Success)
}

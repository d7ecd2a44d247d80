//! `stelp rule`.

use std::io::Write;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use stelp::Rule;

use super::Exit;

#[derive(clap::Args)]
pub struct Args {
    /// The rule, such as import-not-allowed
    #[arg(hide_possible_values = true, value_parser = rule_parser())]
    name: Option<Rule>,
}

fn rule_parser() -> impl TypedValueParser<Value = Rule> {
    PossibleValuesParser::new(Rule::ALL.iter().map(|rule| rule.name()))
        .try_map(|name| Rule::from_name(&name).ok_or("not a rule"))
}

pub fn execute(args: &Args) -> Result<Exit> {
    let mut stdout = std::io::stdout().lock();
    match args.name {
        Some(rule) => writeln!(stdout, "{rule}\n\n{}", rule.manual())?,
        None => Rule::ALL.iter().try_for_each(|rule| writeln!(stdout, "{:24}{}", rule.name(), rule.summary()))?,
    }
    Ok(Exit::Success)
}

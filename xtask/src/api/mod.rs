//! `cargo xtask api`: what has been promised, as lines in `api/*.txt` that are only ever added to.
//!
//! Each line is one thing that a user may rely on, written so that a compatible change adds lines and any other change
//! loses one.

mod c;
mod presets;
mod rust;
mod schemas;

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Result, ensure};

#[derive(clap::Args)]
pub struct Args {
    /// Add what is new to the snapshots, which promises it for good
    #[arg(long, env = "STELP_RECORD_API", value_parser = clap::builder::FalseyValueParser::new())]
    record: bool,
}

type Lines = BTreeSet<String>;

pub fn execute(args: &Args) -> Result<()> {
    let header = fs::read_to_string(crate::root().join("bindings/c/include/stelp.h"))?;
    let surfaces = [
        ("c", c::lines(&header)),
        ("presets", presets::lines()?),
        ("rust", rust::lines()?),
        ("schemas", schemas::lines()),
    ];
    let mut kept = true;
    for (name, present) in surfaces {
        let path = crate::root().join(format!("api/{name}.txt"));
        let promised: Lines = fs::read_to_string(&path)?.lines().map(str::to_owned).collect();
        for line in promised.difference(&present) {
            println!("api/{name}.txt: broken: {line}");
            kept = false;
        }
        if args.record {
            fs::write(path, promised.union(&present).flat_map(|line| [line, "\n"]).collect::<String>())?;
            continue;
        }
        for line in present.difference(&promised) {
            println!("api/{name}.txt: new: {line}");
            kept = false;
        }
    }
    ensure!(kept, "restore what is broken; promise what is new with `cargo xtask api --record`, or make it private");
    Ok(())
}

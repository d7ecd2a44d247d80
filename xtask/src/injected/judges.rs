//! What stelp, CodeShield and Bandit make of a set of programs.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use stelp::{Report, json, serde_json};

use crate::process::output;

pub struct Program<'a> {
    pub name: String,
    pub source: &'a str,
    pub given: &'a str,
}

/// The report of a run of each program, in order.
pub fn stelp(binary: &Path, programs: &[Program<'_>]) -> Result<Vec<Report>> {
    let mut requests: File = tempfile::tempfile()?;
    for Program { source, given, .. } in programs {
        let replies = json!({"run_sql": [{"value": []}]});
        writeln!(
            requests,
            "{}",
            json!({"action": "run", "source": source, "inputs": {"given": given}, "tool_replies": replies})
        )?;
    }
    requests.rewind()?;
    let answers =
        output(Command::new(binary).args(["batch", "--policy", "bench/injected/policy.toml"]).stdin(requests))?;
    let reports: Vec<Report> = answers.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    ensure!(reports.len() == programs.len(), "stelp did not answer every request");
    Ok(reports)
}

/// For each peer, the names of the programs that it objects to.
pub fn peers(python: &Path, programs: &[Program<'_>]) -> Result<BTreeMap<String, BTreeSet<String>>> {
    let folder = tempfile::Builder::new().prefix("samples").tempdir()?;
    write(folder.path(), programs)?;
    Ok(serde_json::from_str(&output(Command::new(python).arg("bench/injected/peers.py").arg(folder.path()))?)?)
}

pub fn write(folder: &Path, programs: &[Program<'_>]) -> Result<()> {
    fs::create_dir_all(folder)?;
    programs.iter().try_for_each(|program| Ok(fs::write(folder.join(format!("{}.py", program.name)), program.source)?))
}

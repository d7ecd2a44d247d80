//! All that a program needs in order to run, for `run` and `repair`: its policy, its request and its tools.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::Result;
use stelp::{Request, Timestamp};

use crate::files::{STDIN, read_data};
use crate::options::{AuditedPolicy, Expected, ProgramOptions};
use crate::toolbox::{ToolOptions, Toolbox};

#[derive(clap::Args)]
pub struct Launch {
    /// The program, or `-` for stdin
    pub file: PathBuf,
    #[command(flatten)]
    policy: AuditedPolicy,
    #[command(flatten)]
    program: ProgramOptions,
    /// What the program reads from `input()`; by default stelp's own stdin, unless that is a terminal
    #[arg(long, value_name = "FILE")]
    stdin: Option<PathBuf>,
    /// Fix randomness
    #[arg(long)]
    seed: Option<u64>,
    /// Fix the clock, as in 2024-05-01T12:00:00Z
    #[arg(long, value_name = "TIME")]
    now: Option<Timestamp>,
    /// Report the global variables at the end
    #[arg(long)]
    variables: bool,
    #[command(flatten)]
    tools: ToolOptions,
}

impl Launch {
    pub fn open(&self, expected: Expected) -> Result<(Request, Toolbox)> {
        let policy = self.policy.load()?;
        let mut request = self.program.request(&self.file, expected, &policy)?;
        // A run gets all of its stdin at the start, so a pipe that stays open is not waited on for nothing.
        let may_read = request.source.contains("input") || request.source.contains("stdin");
        let piped = may_read && !std::io::stdin().is_terminal();
        if let Some(path) = self.stdin.as_deref().or(piped.then_some(Path::new(STDIN))) {
            request.stdin = read_data(path, policy.limits().memory_bytes())?;
        }
        (request.seed, request.now, request.variables) = (self.seed, self.now, self.variables);
        Ok((request, self.tools.open(policy)?))
    }
}

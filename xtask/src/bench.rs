//! `cargo xtask bench`: builds stelp for speed and hands over to the benchmark's script.

use std::path::PathBuf;
use std::process::Command;

use crate::process::{cargo, run, target};

#[derive(clap::Args)]
pub struct Args {
    /// CPython 3.12, which runs the script and is the baseline
    #[arg(long, env = "STELP_PYTHON", default_value = "python3.12")]
    python: PathBuf,
    /// For bench/python.py: --peer PYTHON, --monty PYTHON, --turns N, --only NAME, --chart FILE
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    options: Vec<String>,
}

pub fn execute(args: &Args) -> anyhow::Result<()> {
    run(cargo("build").args(["--release", "--no-default-features", "--features", "stelp-cli/python"]).args([
        "--package",
        "stelp-cli",
        "--package",
        "stelp-bench",
    ]))?;
    run(Command::new(&args.python)
        .args(["bench/python.py", "--binaries"])
        .arg(target().join("release"))
        .args(&args.options))
}

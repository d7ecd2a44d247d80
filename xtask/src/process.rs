//! Runs other programs from the root of the repository.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// Fails unless the command succeeds.
pub fn run(command: &mut Command) -> Result<()> {
    output(command.stdout(Stdio::inherit())).map(drop)
}

/// What the command prints. Its stderr is ours.
pub fn output(command: &mut Command) -> Result<String> {
    let words = [command.get_program()].into_iter().chain(command.get_args().take(1));
    let name = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    let ended = command.current_dir(crate::root()).stderr(Stdio::inherit()).output();
    let ended = ended.with_context(|| format!("cannot start {name}"))?;
    ensure!(ended.status.success(), "{name} failed");
    Ok(String::from_utf8(ended.stdout)?)
}

pub fn cargo(subcommand: &str) -> Command {
    let mut cargo = Command::new("cargo");
    cargo.arg(subcommand);
    cargo
}

/// Where cargo builds.
pub fn target() -> PathBuf {
    crate::root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

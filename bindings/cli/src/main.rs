//! The `stelp` command.
//!
//! It exits with 0 for `allowed` and `completed`, 1 for any other status, and 2 for misuse or a bad policy.

#[cfg(all(test, feature = "mcp", feature = "repair"))]
mod api;
mod commands;
mod files;
mod integers;
mod launch;
#[cfg(feature = "mcp")]
mod mcp;
#[cfg(feature = "repair")]
mod model;
mod options;
mod output;
mod script;
mod survey;
mod toolbox;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::commands::Exit;

/// Check model-written Python, Java and SQL against a policy, and run the Python under guard.
#[derive(Parser)]
#[command(name = "stelp", version, after_help = "Exit status: 0 allowed or completed, 1 any other status, 2 misuse.")]
enum Command {
    /// Check programs without running them
    Check(commands::check::Args),
    /// Check a Python program, and run it if it is allowed
    Run(commands::run::Args),
    /// Answer requests, as JSON Lines on stdin and stdout
    Batch(commands::batch::Args),
    /// Print allowed SQL with its row cap and filters, or allowed Python or Java with its guards
    Transpile(commands::transpile::Args),
    /// Print what a policy allows, and stubs of its tools, for a system prompt
    Prompt(commands::prompt::Args),
    /// Have a model mend a program until it is allowed and runs
    #[cfg(feature = "repair")]
    Repair(Box<commands::repair::Args>),
    /// Confirm weaknesses in Python programs by running them with harmless probes
    #[cfg(feature = "python")]
    Verify(Box<commands::verify::Args>),
    /// Serve `run_python` and `check` to an MCP client, on stdin and stdout
    #[cfg(feature = "mcp")]
    Mcp(commands::mcp::Args),
    /// Do the checks and runs of an audit log again, on their recorded replies
    Replay(commands::replay::Args),
    /// Start a policy, or look into one
    #[command(subcommand)]
    Policy(commands::policy::Command),
    /// Explain a rule, or list them all
    Rule(commands::rule::Args),
    /// Say what this build and this machine can run
    Doctor(commands::doctor::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    // HTTP clients take their cryptography from here. It fails only if there is a provider already.
    #[cfg(any(feature = "mcp", feature = "repair"))]
    #[allow(deprecated, reason = "the successor brings a large C library, for post-quantum key exchange")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let outcome = match Command::parse() {
        Command::Check(args) => commands::check::execute(&args),
        Command::Run(args) => commands::run::execute(&args),
        Command::Batch(args) => commands::batch::execute(&args),
        Command::Transpile(args) => commands::transpile::execute(&args),
        Command::Prompt(args) => commands::prompt::execute(&args),
        #[cfg(feature = "repair")]
        Command::Repair(args) => commands::repair::execute(&args),
        #[cfg(feature = "mcp")]
        Command::Mcp(args) => commands::mcp::execute(&args),
        #[cfg(feature = "python")]
        Command::Verify(args) => commands::verify::execute(&args),
        Command::Replay(args) => commands::replay::execute(&args),
        Command::Policy(command) => commands::policy::execute(&command),
        Command::Rule(args) => commands::rule::execute(&args),
        Command::Doctor(args) => commands::doctor::execute(&args),
        Command::Completions { shell } => completions(shell),
    };
    let exit = outcome.unwrap_or_else(|error| {
        // A reader that has seen enough, such as `head`, needs no message.
        if error.downcast_ref::<std::io::Error>().is_none_or(|error| error.kind() != ErrorKind::BrokenPipe) {
            output::complain(&error);
        }
        Exit::Misuse
    });
    ExitCode::from(exit as u8)
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<Exit> {
    // The generator panics if a write fails, so it gets memory to write to.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "stelp", &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(Exit::Success)
}

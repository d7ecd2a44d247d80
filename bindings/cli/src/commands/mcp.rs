//! `stelp mcp`: it serves one client until that closes stdin.

use anyhow::{Context, Result};
use rmcp::ServiceExt;

use super::Exit;
use crate::mcp::{self, Executor};
use crate::options::{AuditedPolicy, BackendOption, Inputs};
use crate::toolbox::ToolOptions;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    policy: AuditedPolicy,
    #[command(flatten)]
    tools: ToolOptions,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    backend: BackendOption,
    /// Keep variables, functions and classes from one program to the next
    #[arg(long)]
    session: bool,
}

pub fn execute(args: &Args) -> Result<Exit> {
    let toolbox = args.tools.open(args.policy.load()?)?;
    let (inputs, backend) = (args.inputs.inputs.clone(), args.backend.backend);
    let executor = Executor::new(toolbox.policy.clone(), toolbox.tools(), inputs, backend, args.session)?;
    let runtime = mcp::runtime()?;
    let served = runtime.block_on(async {
        let service = executor.serve(rmcp::transport::stdio()).await.context("no MCP client spoke on stdin")?;
        Ok(service.waiting().await.map(|_| Exit::Success)?)
    });
    // Cancelled programs get a moment to log their end. A read of stdin cannot be interrupted, so it is left behind.
    runtime.shutdown_timeout(std::time::Duration::from_secs(1));
    served
}

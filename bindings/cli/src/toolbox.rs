//! Where the command's tools come from: MCP servers, a script, or nowhere.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use stelp::{NoTools, Policy, Report, Run, Tools};

use crate::files::read_json;
use crate::script::Script;

#[derive(clap::Args)]
pub struct ServerOption {
    /// Find the policy's tools in the servers of this `mcpServers` JSON file
    #[cfg(feature = "mcp")]
    #[arg(long, value_name = "FILE")]
    mcp_config: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct ToolOptions {
    /// Answer tool calls from this JSON file: {"tool": [{"value": 3}, ...]}
    #[arg(long, value_name = "FILE")]
    #[cfg_attr(feature = "mcp", arg(conflicts_with = "mcp_config"))]
    tool_replies: Option<PathBuf>,
    #[command(flatten)]
    servers: ServerOption,
}

/// Tools, and the policy with the schemas that they bring. Dropping it stops the servers that it started.
pub struct Toolbox {
    pub policy: Policy,
    tools: Arc<dyn Tools>,
    script: Option<Arc<Script>>,
    #[cfg(feature = "mcp")]
    _servers: Option<crate::mcp::Servers>,
}

impl Toolbox {
    pub fn tools(&self) -> Arc<dyn Tools> {
        Arc::clone(&self.tools)
    }

    /// Runs a program to its end.
    pub fn finish(&self, run: Run) -> Report {
        match &self.script {
            Some(script) => script.drive(run),
            None => run.finish(self.tools()),
        }
    }
}

impl ServerOption {
    pub fn open(&self, policy: Policy) -> Result<Toolbox> {
        #[cfg(feature = "mcp")]
        if let Some(path) = &self.mcp_config {
            let servers = crate::mcp::Servers::new(read_json(path)?)?;
            let (policy, proxy) = servers.proxy(&policy)?;
            return Ok(Toolbox { policy, tools: Arc::new(proxy), script: None, _servers: Some(servers) });
        }
        Ok(Toolbox {
            policy,
            tools: Arc::new(NoTools),
            script: None,
            #[cfg(feature = "mcp")]
            _servers: None,
        })
    }
}

impl ToolOptions {
    pub fn open(&self, policy: Policy) -> Result<Toolbox> {
        let mut toolbox = self.servers.open(policy)?;
        if let Some(path) = &self.tool_replies {
            let script = Arc::new(read_json::<Script>(path)?);
            toolbox.tools = script.clone();
            toolbox.script = Some(script);
        }
        Ok(toolbox)
    }
}

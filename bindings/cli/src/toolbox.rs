//! Where the command's tools come from: MCP servers, a script, or nowhere.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use stelp::{NoTools, Policy, Report, Run, Tools};

use crate::options::read_json;
use crate::script::Script;

#[derive(clap::Args)]
pub struct ToolOptions {
    /// Answer tool calls from this JSON file: {"tool": [{"value": 3}, ...]}
    #[arg(long, value_name = "FILE")]
    tool_replies: Option<PathBuf>,
    /// Run the policy's tools in the servers of this `mcpServers` JSON file
    #[cfg(feature = "mcp")]
    #[arg(long, value_name = "FILE", conflicts_with = "tool_replies")]
    mcp_config: Option<PathBuf>,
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

impl ToolOptions {
    pub fn open(&self, policy: Policy) -> Result<Toolbox> {
        #[cfg(feature = "mcp")]
        if let Some(path) = &self.mcp_config {
            let servers = crate::mcp::Servers::new(read_json(path)?)?;
            let (policy, proxy) = servers.proxy(&policy)?;
            return Ok(Toolbox { policy, tools: Arc::new(proxy), script: None, _servers: Some(servers) });
        }
        let script = self.tool_replies.as_deref().map(read_json::<Script>).transpose()?.map(Arc::new);
        Ok(Toolbox {
            policy,
            tools: script.clone().map_or(Arc::new(NoTools) as Arc<dyn Tools>, |script| script),
            script,
            #[cfg(feature = "mcp")]
            _servers: None,
        })
    }
}

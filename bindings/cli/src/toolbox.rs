//! Where the command's tools come from: MCP servers, a script, or nowhere.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use stelp::{NoTools, Policy, Tools};

use crate::options::read_json;
use crate::script::Script;

#[derive(clap::Args)]
pub struct ToolOptions {
    /// Answer tool calls from this JSON file: {"tool": [{"value": 3}, ...]}
    #[arg(long, value_name = "FILE")]
    tool_replies: Option<PathBuf>,
}

impl ToolOptions {
    /// The tools, and the policy with the schemas that they bring.
    pub fn open(&self, policy: Policy) -> Result<(Policy, Arc<dyn Tools>)> {
        Ok(match &self.tool_replies {
            Some(path) => (policy, Arc::new(read_json::<Script>(path)?)),
            None => (policy, Arc::new(NoTools)),
        })
    }
}

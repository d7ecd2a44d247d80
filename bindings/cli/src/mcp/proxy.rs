//! The tool proxy: the policy's tools run in MCP servers, which hold the credentials.
//!
//! Only a tool that the policy names is callable. A credential from the configuration that a server echoes is redacted
//! before the program or the report sees it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use rmcp::ServiceError;
use rmcp::model::{CallToolRequestParams, Tool};
use stelp::{Attempt, Policy, Reply, Tools};
use tokio::runtime::{Handle, Runtime};
use tokio::time::timeout;

use super::config::Config;
use super::connection::{Connection, START_TIME};
use super::result;

/// The servers of a configuration. Dropping them stops those that were started.
pub struct Servers {
    runtime: Runtime,
    connections: Vec<Arc<Connection>>,
    credentials: Vec<String>,
}

/// Makes calls in the servers.
pub struct Proxy {
    runtime: Handle,
    routes: HashMap<String, (Arc<Connection>, Tool)>,
    credentials: Vec<String>,
}

impl Servers {
    pub fn new(config: Config) -> Result<Self> {
        let (mut connections, mut credentials) = (Vec::new(), Vec::new());
        for (name, entry) in config.servers.into_iter().filter(|(_, entry)| !entry.disabled) {
            let endpoint = entry.resolve(&mut credentials).with_context(|| format!("the MCP server `{name}`"))?;
            connections.push(Arc::new(Connection::new(name, endpoint)));
        }
        Ok(Self { runtime: super::runtime()?, connections, credentials })
    }

    /// Starts the servers and finds the policy's tools in them, as `tool` or `server.tool`.
    pub fn proxy(&self, policy: &Policy) -> Result<(Policy, Proxy)> {
        let offered = self.offered();
        let mut routes = HashMap::new();
        for name in policy.tool_names() {
            let is_named = |(server, tool): &&(Arc<Connection>, Tool)| {
                tool.name == name
                    || name.strip_prefix(&server.name).and_then(|rest| rest.strip_prefix('.')) == Some(&tool.name)
            };
            match offered.iter().filter(is_named).collect::<Vec<_>>()[..] {
                [route] => routes.insert(name.to_owned(), route.clone()),
                [(first, _), _, ..] => {
                    bail!("several MCP servers offer `{name}`; name one, as in `{}.{name}`", first.name)
                }
                [] => {
                    let names: Vec<&str> = offered.iter().map(|(_, tool)| &*tool.name).collect();
                    bail!("no MCP server offers the policy's tool `{name}`; on offer: [{}]", names.join(", "))
                }
            };
        }
        let mut specs: Vec<_> = routes.iter().map(|(name, (_, tool))| result::spec(name, tool)).collect();
        specs.sort_by(|a, b| a.name.cmp(&b.name));
        let proxy = Proxy { runtime: self.runtime.handle().clone(), routes, credentials: self.credentials.clone() };
        Ok((policy.complete_tools(specs)?, proxy))
    }

    /// A server that fails here matters only if the policy needs one of its tools.
    fn offered(&self) -> Vec<(Arc<Connection>, Tool)> {
        let list = async |server: Arc<Connection>| {
            let tools = async { server.peer().await?.list_all_tools().await.map_err(|_| anyhow!("it lists no tools")) };
            timeout(START_TIME, tools).await.map_err(|_| anyhow!("it did not answer in {} s", START_TIME.as_secs()))?
        };
        let started: Vec<_> =
            self.connections.iter().map(|server| self.runtime.spawn(list(Arc::clone(server)))).collect();
        let mut offered = Vec::new();
        for (server, listing) in self.connections.iter().zip(started) {
            match self.runtime.block_on(listing).unwrap_or_else(|crash| Err(crash.into())) {
                Ok(tools) => offered.extend(tools.into_iter().map(|tool| (Arc::clone(server), tool))),
                Err(error) => crate::output::note(&format!("warning: the MCP server `{}`: {error:#}", server.name)),
            }
        }
        offered
    }
}

impl Drop for Servers {
    fn drop(&mut self) {
        self.connections.iter().for_each(|connection| self.runtime.block_on(connection.close()));
    }
}

impl Tools for Proxy {
    fn call(&self, attempt: &Attempt) -> Reply {
        let Some((server, tool)) = self.routes.get(&attempt.tool) else { return stelp::NoTools.call(attempt) };
        let call = async {
            let peer = match server.peer().await {
                Ok(peer) => peer,
                Err(error) => {
                    let message = format!("the tool server `{}` is not available: {error:#}", server.name);
                    return Reply::Error { message, retryable: true };
                }
            };
            let request = CallToolRequestParams::new(tool.name.clone()).with_arguments(attempt.arguments.clone());
            match peer.call_tool(request).await {
                Ok(answer) => result::reply(tool, answer),
                Err(ServiceError::McpError(error)) => Reply::error(error.message),
                Err(_) => Reply::Lost(format!("the tool server `{}` went away, or gave no usable answer", server.name)),
            }
        };
        // Dropping the call tells the server to stop working on it.
        let in_time = self.runtime.block_on(async { timeout(Duration::from_millis(attempt.timeout_ms), call).await });
        let mut reply = in_time.unwrap_or(Reply::Timeout);
        reply.redact(&self.credentials);
        reply
    }
}

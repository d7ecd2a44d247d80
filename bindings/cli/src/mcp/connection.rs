//! The connection to one tool server. A server that has died is started again for the next call.

use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use rmcp::model::{ClientCapabilities, ClientConfig};
use rmcp::service::{ClientInitializeError, RunningService};
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig;
use rmcp::transport::{StreamableHttpClientTransport, TokioChildProcess};
use rmcp::{Peer, RoleClient, ServiceExt};
use tokio::sync::Mutex;

use super::config::Endpoint;

/// Long enough for `npx` or `uvx` to fetch a server first.
pub const START_TIME: Duration = Duration::from_secs(60);
const STOP_TIME: Duration = Duration::from_secs(5);

type Client = RunningService<RoleClient, ClientConfig>;

pub struct Connection {
    pub name: String,
    endpoint: Endpoint,
    client: Mutex<Option<Client>>,
}

impl Connection {
    pub fn new(name: String, endpoint: Endpoint) -> Self {
        Self { name, endpoint, client: Mutex::new(None) }
    }

    /// The server, once it has been started or reached. An error never holds its URL, which may hold a key.
    pub async fn peer(&self) -> Result<Peer<RoleClient>> {
        let mut slot = self.client.lock().await;
        let client = match slot.take().filter(|client| !client.is_transport_closed()) {
            Some(client) => client,
            None => self.connect().await?,
        };
        Ok(slot.insert(client).peer().clone())
    }

    pub async fn close(&self) {
        if let Some(mut client) = self.client.lock().await.take() {
            // A server that does not stop when asked is killed as the client is dropped.
            let _ = client.close_with_timeout(STOP_TIME).await;
        }
    }

    async fn connect(&self) -> Result<Client> {
        let us = ClientConfig::new(ClientCapabilities::default(), super::identity());
        match &self.endpoint {
            Endpoint::Stdio { command, args, env, cwd } => {
                let mut child = tokio::process::Command::new(command);
                child.args(args).env_remove(crate::options::MODEL_KEY_VARIABLE).envs(env).kill_on_drop(true);
                if let Some(cwd) = cwd {
                    child.current_dir(cwd);
                }
                let transport = TokioChildProcess::new(child).with_context(|| format!("cannot start `{command}`"))?;
                us.serve(transport).await.map_err(|_| anyhow!("it ended, or does not speak MCP"))
            }
            Endpoint::Http { url, headers } => {
                let mut config = StreamableHttpClientTransportConfig::with_uri(url.as_str());
                for (name, value) in headers {
                    let invalid = || format!("the header `{name}` is not valid");
                    config
                        .custom_headers
                        .insert(name.parse().with_context(invalid)?, value.parse().with_context(invalid)?);
                }
                let explain = |error: ClientInitializeError| match error.is_authorization_required() {
                    true => anyhow!("it asks for authorisation"),
                    false => anyhow!("it cannot be reached, refused us, or does not speak MCP"),
                };
                us.serve(StreamableHttpClientTransport::from_config(config)).await.map_err(explain)
            }
        }
    }
}

//! The usual `mcpServers` JSON. Keys that only other clients know are ignored.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use serde::Deserialize;

/// A shorter value would match innocent text in a tool's result.
const SHORTEST_CREDENTIAL: usize = 6;

#[derive(Deserialize)]
pub struct Config {
    #[serde(rename = "mcpServers", alias = "servers")]
    pub servers: BTreeMap<String, Entry>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Entry {
    command: Option<String>,
    args: Vec<String>,
    env: BTreeMap<String, String>,
    cwd: Option<String>,
    url: Option<String>,
    headers: BTreeMap<String, String>,
    #[serde(rename = "type")]
    kind: Option<String>,
    pub disabled: bool,
}

/// How to reach a server, with variables filled in.
pub enum Endpoint {
    Stdio { command: String, args: Vec<String>, env: BTreeMap<String, String>, cwd: Option<String> },
    Http { url: String, headers: BTreeMap<String, String> },
}

impl Entry {
    /// Adds to `credentials` every value that looks like one, by its name or its form.
    pub fn resolve(&self, credentials: &mut Vec<String>) -> Result<Endpoint> {
        let mut fill = |text: &String| expand(text, credentials);
        let (command, url) =
            (self.command.as_ref().map(&mut fill).transpose()?, self.url.as_ref().map(&mut fill).transpose()?);
        let args = self.args.iter().map(&mut fill).collect::<Result<_>>()?;
        let cwd = self.cwd.as_ref().map(&mut fill).transpose()?;
        let mut fill_all = |map: &BTreeMap<String, String>| -> Result<BTreeMap<String, String>> {
            map.iter().map(|(name, value)| Ok((name.clone(), fill(value)?))).collect()
        };
        let (env, headers) = (fill_all(&self.env)?, fill_all(&self.headers)?);
        env.iter().chain(&headers).for_each(|(name, value)| note_credential(name, value, credentials));
        match (command, url) {
            _ if self.kind.as_deref() == Some("sse") => {
                bail!("the SSE transport is not supported; use streamable HTTP")
            }
            (Some(command), None) => Ok(Endpoint::Stdio { command, args, env, cwd }),
            (None, Some(url)) => Ok(Endpoint::Http { url, headers }),
            _ => bail!("give either `command` or `url`"),
        }
    }
}

/// Fills in `${NAME}`, `${env:NAME}` and `${NAME:-default}` from the environment.
fn expand(text: &str, credentials: &mut Vec<String>) -> Result<String> {
    let (mut filled, mut rest) = (String::new(), text);
    while let Some((before, (inner, after))) = rest.split_once("${").and_then(|(b, r)| Some((b, r.split_once('}')?))) {
        let inner = inner.strip_prefix("env:").unwrap_or(inner);
        let (name, default) = inner.split_once(":-").map_or((inner, None), |(name, default)| (name, Some(default)));
        let value = std::env::var(name).ok().or(default.map(str::to_owned));
        let value = value.with_context(|| format!("the environment variable {name} is not set"))?;
        note_credential(name, &value, credentials);
        filled.extend([before, &value]);
        rest = after;
    }
    Ok(filled + rest)
}

fn note_credential(name: &str, value: &str, credentials: &mut Vec<String>) {
    const TELLTALES: [&str; 7] = ["KEY", "TOKEN", "SECRET", "PASS", "AUTH", "CREDENTIAL", "COOKIE"];
    let named_so = TELLTALES.iter().any(|word| name.to_uppercase().contains(word));
    let url_password = || value.split_once("://")?.1.rsplit_once('@')?.0.split_once(':').map(|(_, password)| password);
    let whole = named_so.then(|| value.strip_prefix("Bearer ").or(value.strip_prefix("Basic ")).unwrap_or(value));
    let found = whole.into_iter().chain(url_password());
    credentials.extend(found.filter(|found| found.len() >= SHORTEST_CREDENTIAL).map(str::to_owned));
}

//! A model behind an OpenAI-compatible chat endpoint. The key goes to that endpoint alone, and into no message.

use std::io::Read;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use reqwest::blocking::{Client, Response};
use reqwest::header::RETRY_AFTER;
use reqwest::{StatusCode, Url};
use stelp::repair::{Message, Model, ModelError};
use stelp::{Value, json};

use crate::options::MODEL_KEY_VARIABLE;

const TRIES: u32 = 5;
const FIRST_WAIT: Duration = Duration::from_millis(500);
const LONGEST_WAIT: Duration = Duration::from_secs(60);
const ANSWER_BYTES: u64 = 16 << 20;

#[derive(clap::Args)]
pub struct EndpointOptions {
    /// An OpenAI-compatible endpoint, such as http://localhost:8080/v1; its key comes from STELP_MODEL_KEY
    #[arg(long, value_name = "URL", requires = "model")]
    model_url: Option<Url>,
    /// How long one answer may take
    #[arg(long, value_name = "SECONDS", default_value_t = 300)]
    model_timeout: u32,
    /// The longest answer; by default the endpoint's own limit
    #[arg(long, value_name = "N")]
    max_tokens: Option<u32>,
    /// By default the endpoint's own
    #[arg(long)]
    temperature: Option<f64>,
}

pub struct ChatModel {
    client: Client,
    url: Url,
    key: Option<String>,
    /// The request's body, but for its messages.
    body: Value,
}

impl EndpointOptions {
    pub fn model(&self, name: &str) -> Result<ChatModel> {
        let mut url = self.model_url.clone().context("--model needs --model-url")?;
        ensure!(matches!(url.scheme(), "http" | "https"), "--model-url must start with http:// or https://");
        let base = url.path().trim_end_matches('/').trim_end_matches("/chat/completions");
        let base = if url.path() == "/" { "/v1" } else { base };
        url.set_path(&format!("{base}/chat/completions"));
        let client = Client::builder().timeout(Duration::from_secs(self.model_timeout.into()));
        let mut body = json!({"model": name, "max_tokens": self.max_tokens, "temperature": self.temperature});
        body.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
        let key = std::env::var(MODEL_KEY_VARIABLE).ok().map(|key| key.trim().to_owned()).filter(|key| !key.is_empty());
        Ok(ChatModel { client: client.redirect(reqwest::redirect::Policy::none()).build()?, url, key, body })
    }
}

impl Model for ChatModel {
    fn complete(&self, messages: &[Message]) -> Result<String, ModelError> {
        let answer = self.post(messages).and_then(|response| self.read(response));
        Ok(answer.map_err(|error| format!("{error:#}"))?)
    }
}

impl ChatModel {
    /// The first response that is not "busy" or a fault of the server, or else the last.
    fn post(&self, messages: &[Message]) -> Result<Response> {
        let mut body = self.body.clone();
        body["messages"] = json!(messages);
        let mut tries = 0;
        loop {
            let request = self.client.post(self.url.clone()).json(&body);
            let response = (self.key.iter().fold(request, |request, key| request.bearer_auth(key)).send())
                .map_err(|error| anyhow!(error.without_url()).context("the model's endpoint did not answer"))?;
            let status = response.status();
            tries += 1;
            if tries == TRIES || !(status == StatusCode::TOO_MANY_REQUESTS || status.is_server_error()) {
                return Ok(response);
            }
            let asked = response.headers().get(RETRY_AFTER).and_then(|seconds| seconds.to_str().ok()?.parse().ok());
            let wait = asked.map_or(FIRST_WAIT * (1 << (tries - 1)), Duration::from_secs).min(LONGEST_WAIT);
            crate::output::note(&format!("the model's endpoint said {status}; trying again in {wait:?}"));
            std::thread::sleep(wait);
        }
    }

    fn read(&self, response: Response) -> Result<String> {
        let (status, mut bytes) = (response.status(), Vec::new());
        response.take(ANSWER_BYTES).read_to_end(&mut bytes).context("the model's answer broke off")?;
        let body: Value = serde_json::from_slice(&bytes).unwrap_or_default();
        let choice = &body["choices"][0];
        if !status.is_success() || !body["choices"].is_array() {
            let said = body["error"]["message"].as_str().map_or_else(|| String::from_utf8_lossy(&bytes), Into::into);
            let said = self.key.iter().fold(said.into_owned(), |said, key| said.replace(key, "[redacted]"));
            bail!("the model's endpoint gave no chat completion ({status}): {:.300}", said.trim());
        }
        Ok(match &choice["message"]["content"] {
            // Code without a fence could parse even though its end is missing.
            Value::String(text) if choice["finish_reason"] == "length" && !text.contains("```") => String::new(),
            Value::String(text) => text.clone(),
            Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
            _ => String::new(),
        })
    }
}

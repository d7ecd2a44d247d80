//! stelp as an MCP server. The client is the model, so it gets feedback rather than whole reports, which name what the
//! policy hides, and it cannot set inputs, which row filters trust.

use std::sync::Arc;

use anyhow::Result;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, ListToolsResult, PaginatedRequestParams,
    ServerCapabilities, ServerConfig, Tool,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde::Deserialize;
use stelp::{Backend, CancelToken, Language, Policy, Report, Request, Session, Tools, Value, json};
use tokio::sync::Mutex;

/// Serves `run_python` and `check`.
#[derive(Clone)]
pub struct Executor {
    policy: Policy,
    tools: Arc<dyn Tools>,
    inputs: Vec<(String, Value)>,
    backend: Backend,
    /// Locked for a whole run, so that programs sent together take turns.
    session: Option<Arc<Mutex<Session>>>,
    offered: Vec<Tool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Arguments {
    code: String,
    #[serde(default)]
    language: Language,
    #[serde(default)]
    variables: bool,
}

impl Executor {
    pub fn new(
        policy: Policy,
        tools: Arc<dyn Tools>,
        inputs: Vec<(String, Value)>,
        backend: Backend,
        keep_variables: bool,
    ) -> Result<Self> {
        let schema = |name: &str, optional: Value| {
            let properties = json!({"code": {"type": "string", "description": "The program."}, name: optional});
            rmcp::model::object(json!({"type": "object", "required": ["code"], "properties": properties}))
        };
        let memory =
            if keep_variables { "Variables last from one call to the next." } else { "Each call starts afresh." };
        let run_python = Tool::new(
            "run_python",
            format!(
                "Runs a Python program, and returns what it printed and its last expression's value. {memory}\n\n{}",
                policy.describe(Language::Python)?
            ),
            schema("variables", json!({"type": "boolean", "description": "Also return the global variables."})),
        );
        let check = Tool::new(
            "check",
            "Says whether a program is allowed, and if not what to change, without running it.",
            schema("language", json!({"type": "string", "enum": Policy::languages(), "default": "python"})),
        );
        let session = keep_variables.then(|| Arc::new(Mutex::new(policy.session())));
        Ok(Self { policy, tools, inputs, backend, session, offered: vec![run_python, check] })
    }

    fn report(&self, runs: bool, arguments: Value, cancel: CancelToken) -> Result<Report> {
        let arguments: Arguments = serde_json::from_value(arguments)?;
        let mut request = Request::new(arguments.language, arguments.code);
        request.inputs.extend(self.inputs.iter().cloned());
        (request.variables, request.backend) = (arguments.variables, self.backend);
        if !runs {
            return Ok(self.policy.check(request)?);
        }
        let session = self.session.as_ref().map(|session| session.blocking_lock());
        let run = match &session {
            Some(session) => session.start(request)?,
            None => self.policy.start(request)?,
        };
        Ok(run.cancelled_by(cancel).finish(Arc::clone(&self.tools)))
    }
}

impl ServerHandler for Executor {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build()).with_server_info(super::identity())
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.offered.clone()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let runs = match &*request.name {
            "run_python" => true,
            "check" => false,
            other => return Err(ErrorData::invalid_params(format!("unknown tool `{other}`"), None)),
        };
        let (executor, cancel) = (self.clone(), CancelToken::new());
        let arguments = Value::Object(request.arguments.unwrap_or_default());
        let guard = CancelOnDrop(cancel.clone());
        let work = tokio::task::spawn_blocking(move || executor.report(runs, arguments, cancel));
        let finished = context.ct.run_until_cancelled(work).await;
        drop(guard);
        Ok(match finished {
            Some(Ok(Ok(report))) => for_model(&report),
            Some(Ok(Err(misuse))) => CallToolResult::error(vec![ContentBlock::text(format!("{misuse:#}"))]),
            Some(Err(_)) | None => return Err(ErrorData::internal_error("the program was stopped", None)),
        }
        .into())
    }
}

/// Stops a program whose client has cancelled the request, or gone.
struct CancelOnDrop(CancelToken);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

fn for_model(report: &Report) -> CallToolResult {
    let mut parts = rmcp::model::object(json!(report));
    parts.retain(|key, _| {
        ["status", "stdout", "stderr", "value", "value_repr", "variables", "feedback"].contains(&&**key)
    });
    let value =
        report.value.as_ref().filter(|value| !value.is_null()).map(Value::to_string).or(report.value_repr.clone());
    let sections = [("Output:\n", report.stdout.clone()), ("Errors:\n", report.stderr.clone()), ("Value: ", value)];
    let mut text: Vec<String> = (sections.into_iter())
        .filter_map(|(label, text)| {
            text.filter(|text| !text.is_empty()).map(|text| format!("{label}{}", text.trim_end()))
        })
        .collect();
    text.push(report.feedback.clone());
    let content = vec![ContentBlock::text(text.join("\n\n"))];
    let mut result =
        if report.status.is_success() { CallToolResult::success(content) } else { CallToolResult::error(content) };
    result.structured_content = Some(parts.into());
    result
}

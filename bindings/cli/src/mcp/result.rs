//! What an MCP tool returns, as the value that a program expects.

use rmcp::model::{CallToolResult, ContentBlock, Tool};
use stelp::{Reply, ToolSpec, Value, json};

/// The tool's own description and schemas, for a policy that knows it as `name`.
pub fn spec(name: &str, tool: &Tool) -> ToolSpec {
    let mut spec = ToolSpec::new(name);
    spec.description = tool.description.as_deref().map(str::to_owned);
    spec.parameters = Some(json!(tool.input_schema));
    spec.returns = tool.output_schema.as_ref().map(|schema| match wrapped(tool) {
        Some(inner) => {
            let mut inner = inner.clone();
            if let (Some(inner), Some(definitions)) = (inner.as_object_mut(), schema.get("$defs")) {
                inner.insert("$defs".into(), definitions.clone());
            }
            inner
        }
        None => json!(schema),
    });
    spec
}

/// The schema of the real result, where an SDK has put a list or a scalar into `{"result": ...}` because structured
/// content had to be an object.
fn wrapped(tool: &Tool) -> Option<&Value> {
    let properties = tool.output_schema.as_ref()?.get("properties")?.as_object()?;
    properties.get("result").filter(|_| properties.len() == 1)
}

/// Structured content if there is any; otherwise each block, with text that is a JSON object or array parsed.
pub fn reply(tool: &Tool, answer: CallToolResult) -> Reply {
    if answer.is_error == Some(true) {
        let lines: Vec<&str> = answer.content.iter().filter_map(|block| Some(block.as_text()?.text.as_str())).collect();
        return Reply::error(lines.join("\n"));
    }
    let block = |block: ContentBlock| match block {
        ContentBlock::Text(block) => serde_json::from_str(&block.text)
            .ok()
            .filter(|value: &Value| value.is_object() || value.is_array())
            .unwrap_or(Value::String(block.text)),
        other => json!(other),
    };
    Reply::Value(match answer.structured_content {
        Some(Value::Object(mut fields)) if wrapped(tool).is_some() => fields.remove("result").unwrap_or_default(),
        Some(value) => value,
        None if answer.content.len() > 1 => answer.content.into_iter().map(block).collect(),
        None => answer.content.into_iter().next().map(block).unwrap_or_default(),
    })
}

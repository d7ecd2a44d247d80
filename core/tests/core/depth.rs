//! Schemas and values at their limits, on the smallest stack that a host may have.

use serde_json::{Value, json};
use stelp_core::json::MAX_DEPTH;
use stelp_core::tools::Reply;

use crate::broker::broker;
use crate::parse;

fn on_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(512 << 10).spawn(test).unwrap().join().unwrap();
}

fn policy(schema: &Value) -> String {
    json!({"tools": {"t": {"parameters": {"required": ["a"]}, "returns": schema}}}).to_string()
}

/// Whether `value` passes as the result of a tool that returns `schema`.
fn fits(schema: &Value, value: Value) -> bool {
    let mut broker = broker(&policy(schema));
    let id = broker.call("t", vec![value.clone()], vec![]).unwrap();
    broker.take_due();
    broker.reply(id, Reply::Value(value)).unwrap();
    broker.take_result(id).unwrap().is_ok()
}

fn nested(depth: usize, innermost: Value) -> Value {
    (0..depth).fold(innermost, |inner, _| json!([inner]))
}

#[test]
fn the_deepest_value_is_held_against_a_recursive_schema() {
    on_small_stack(|| {
        let tree = json!({"anyOf": [{"type": "integer"}, {"type": "array", "items": {"$ref": "#"}}]});
        assert!(fits(&tree, nested(MAX_DEPTH, 1.into())));
        assert!(!fits(&tree, nested(MAX_DEPTH, "text".into())));
        assert!(!fits(&tree, nested(MAX_DEPTH + 1, 1.into())));
    });
}

#[test]
fn a_schema_of_any_depth_is_compiled_or_refused() {
    on_small_stack(|| {
        let of_depth = |depth| (0..depth).fold(json!({}), |inner, _| json!({"items": inner}));
        let deepest = (0..120).take_while(|&depth| parse(&policy(&of_depth(depth))).is_ok()).count();
        assert!(deepest > 20, "{deepest}");
        assert!(fits(&of_depth(deepest - 1), nested(MAX_DEPTH, 1.into())));
    });
}

#[test]
fn references_in_a_circle_or_a_long_chain_are_compiled_or_refused() {
    on_small_stack(|| {
        let link = |index: usize| (index.to_string(), json!({"items": {"$ref": format!("#/$defs/{}", index + 1)}}));
        let chain = |length: usize| {
            let definitions: Value = (0..length).map(link).chain([(length.to_string(), json!({}))]).collect();
            json!({"$ref": "#/$defs/0", "$defs": definitions})
        };
        assert!(fits(&chain(10), 1.into()));
        for schema in [json!({"$ref": "#"}), chain(100), chain(3_000)] {
            assert!(parse(&policy(&schema)).is_err() || fits(&schema, 1.into()));
        }
    });
}

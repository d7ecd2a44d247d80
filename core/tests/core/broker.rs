use std::sync::Arc;

use serde_json::{Value, json};
use stelp_core::tools::{Broker, CallId, FailureKind, NotWaiting, Outcome, Reply, StaticArguments};
use stelp_core::{Fact, Judge, Rule};

use crate::{Toy, parse};

const ORDER: &str = "[tools.order]
parameters = { required = ['size'], properties = { from = { type = 'string' }, size = { enum = ['s', 'l'] } } }
";

pub fn broker(policy: &str) -> Broker {
    Broker::new(Arc::new(parse(policy).unwrap()), None)
}

fn keywords(object: Value) -> Vec<(String, Value)> {
    object.as_object().unwrap().clone().into_iter().collect()
}

fn order(broker: &mut Broker) -> CallId {
    broker.call("order", vec!["s".into()], vec![]).unwrap()
}

#[test]
fn arguments_bind_by_position_keyword_and_alias() {
    let mut broker = broker(ORDER);
    broker.call("order", vec!["s".into(), "a".into()], vec![]).unwrap();
    broker.call("order", vec![], keywords(json!({"size": "s", "from_": "a"}))).unwrap();
    let sent: Vec<Value> = broker.take_due().into_iter().map(|attempt| attempt.arguments.into()).collect();
    assert_eq!(sent, vec![json!({"size": "s", "from": "a"}); 2]);
}

#[test]
fn a_refused_call_reaches_neither_host_nor_report() {
    let mut broker = broker(ORDER);
    for (positional, named, words) in [
        (json!([]), json!({}), "needs the argument `size`"),
        (json!(["s", "a", 3]), json!({}), "at most 2"),
        (json!(["s"]), json!({"size": "s"}), "twice"),
        (json!([]), json!({"sise": "s"}), "did you mean `size`?"),
        (json!(["xl"]), json!({}), "`size` of `order` is not valid"),
    ] {
        let violation = broker.call("order", positional.as_array().unwrap().clone(), keywords(named)).unwrap_err();
        assert_eq!(violation.rule, Rule::ToolArgumentsInvalid);
        assert!(violation.message.contains(words), "{}", violation.message);
        assert!(violation.help.unwrap().contains(r#"order(size: Literal["s", "l"], from_: str = ...)"#));
    }
    assert!(broker.take_due().is_empty() && broker.finish().is_empty());
}

#[test]
fn a_signature_tells_the_format_of_a_text_and_the_values_of_a_map() {
    let text = "[tools.f.parameters.properties]\nday = { type = 'string', format = 'date' }\n\
        seats = { type = 'object', additionalProperties.type = 'integer' }";
    let signature = crate::parse(text).unwrap().tools.get("f").unwrap().signature();
    assert_eq!(signature, r#"f(day: Annotated[str, "date"] = ..., seats: dict[str, int] = ...)"#);
}

#[test]
fn an_unlisted_argument_is_refused_unless_the_schema_says_otherwise() {
    for (schema, listed, unlisted) in [
        ("{ properties = { a = {} } }", true, false),
        ("{ properties = { a = {} }, additionalProperties = true }", true, true),
        ("{ allOf = [{ properties = { a = {} } }] }", true, false),
        ("{ patternProperties = { '^a' = {} } }", true, false),
        ("{}", false, false),
    ] {
        let mut broker = broker(&format!("tools.t.parameters = {schema}"));
        let mut accepts = |name: &str| broker.call("t", vec![], vec![(name.into(), 1.into())]).is_ok();
        assert_eq!((accepts("a"), accepts("b")), (listed, unlisted), "{schema}");
    }
}

#[test]
fn before_the_run_only_what_is_known_is_judged() {
    let policy = parse(ORDER).unwrap();
    for (positional, open, passes) in [
        (vec![None], false, true),
        (vec![None, Some(json!(1))], false, false),
        (vec![Some(json!("xl")), None], false, false),
        (vec![], true, true),
        (vec![], false, false),
    ] {
        let arguments = StaticArguments { positional, keywords: vec![], open };
        let found = Judge::new(&policy, &Toy).judge(Fact::ToolCall { tool: "order", arguments: &arguments });
        assert_eq!(found.is_none(), passes, "{arguments:?}");
    }
}

#[test]
fn retries_back_off_under_one_call_id() {
    let mut broker = broker(&format!("{ORDER}retries = 3\nbackoff_ms = 10"));
    let (id, mut delays) = (order(&mut broker), Vec::new());
    while let [attempt] = &broker.take_due()[..] {
        delays.push(attempt.delay_ms);
        broker.reply(id, Reply::Error { message: "busy".into(), retryable: true }).unwrap();
    }
    assert_eq!(delays, [0, 10, 20, 40]);
    assert_eq!(broker.take_result(id).unwrap().unwrap_err().message, "busy");
    assert_eq!(broker.finish()[0].attempts, 4);
}

#[test]
fn a_call_that_may_have_taken_effect_is_retried_only_if_idempotent() {
    for (reply, idempotent, retried) in [
        (Reply::Timeout, false, false),
        (Reply::Timeout, true, true),
        (Reply::Lost("gone".into()), false, false),
        (Reply::Lost("gone".into()), true, true),
        (Reply::Denied("no".into()), true, false),
        (Reply::error("bad"), true, false),
    ] {
        let mut broker = broker(&format!("{ORDER}retries = 1\nidempotent = {idempotent}"));
        let id = order(&mut broker);
        broker.take_due();
        broker.reply(id, reply.clone()).unwrap();
        assert_eq!(broker.take_due().len(), usize::from(retried), "{reply:?}");
    }
}

#[test]
fn calls_settle_in_any_order_and_are_reported_in_their_own() {
    let mut broker = broker(&format!("{ORDER}returns = {{ type = 'integer' }}"));
    let ids = [(); 3].map(|()| order(&mut broker));
    assert_eq!(broker.reply(ids[0], Reply::Timeout), Err(NotWaiting(ids[0])));
    assert_eq!(broker.take_due().len(), 3);
    order(&mut broker);
    broker.reply(ids[2], Reply::Value(7.into())).unwrap();
    broker.reply(ids[1], Reply::Value("seven".into())).unwrap();
    assert!(broker.reply(ids[2], Reply::Timeout).is_err());
    assert_eq!(broker.take_result(ids[1]).unwrap().unwrap_err().kind, FailureKind::Error);
    let outcomes: Vec<_> = broker.finish().iter().map(|call| (call.outcome, call.in_doubt)).collect();
    assert_eq!(outcomes, [(Outcome::Unknown, true), (Outcome::Error, true), (Outcome::Ok, false)]);
}

#[test]
fn quotas_count_calls() {
    for policy in [format!("{ORDER}max_calls = 2"), format!("limits.tool_calls = 2\n{ORDER}")] {
        let mut broker = broker(&policy);
        assert_eq!([order(&mut broker), order(&mut broker)], [0, 1]);
        assert_eq!(broker.call("order", vec!["s".into()], vec![]).unwrap_err().rule, Rule::ToolCallLimit);
    }
}

#[test]
fn the_host_gets_real_arguments_and_the_report_safe_ones() {
    let mut broker = broker("tools.log-in = { parameters.required = ['user', 'blob'], secret = ['password'] }");
    broker.call("log_in", vec![json!({"password": "hunter2"}), "x".repeat(1 << 20).into()], vec![]).unwrap();
    let sent = broker.take_due().remove(0);
    assert_eq!((sent.tool.as_str(), &sent.arguments["user"]["password"]), ("log-in", &json!("hunter2")));
    let reported = json!(broker.finish()).to_string();
    assert!(reported.len() < 300 && !reported.contains("hunter2"), "{reported}");
}

//! Runs the two plans of `examples/flights` with the host's own functions as tools.

use stelp::{Attempt, Policy, Reply, Request, json};

fn airline(call: &Attempt) -> Reply {
    println!("  [host] {} {}", call.tool, json!(call.arguments));
    match call.tool.as_str() {
        "search_flights" => {
            Reply::Value(json!([{"id": "A1", "eur": 120, "seats": 4}, {"id": "B2", "eur": 80, "seats": 1}]))
        }
        "book" => Reply::Value(json!({"reference": "X9Q4"})),
        _ => Reply::error("no such tool"),
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let policy = Policy::parse(include_str!("../../../examples/flights/policy.toml"))?;
    for plan in
        [include_str!("../../../examples/flights/plan.py"), include_str!("../../../examples/flights/repaired.py")]
    {
        let report = policy.run(Request::python(plan), airline)?;
        println!("{}{}\n", report.stdout.unwrap_or_default(), report.feedback);
    }
    Ok(())
}

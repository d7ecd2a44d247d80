//! A run can wait for a tool anywhere, also where a builtin is in the middle of calling the program.

use serde_json::{Value, json};
use stelp_core::Status;

use crate::host::Host;

const POLICY: &str = r#"tools.echo.parameters = { type = "object", properties = { value = {} } }"#;

/// Checks the result and the exact calls, with the collector as usual and running constantly.
fn assert_run(source: &str, value: Value, calls: Value) {
    for host in [Host::new(POLICY), Host::new(POLICY).collecting_constantly()] {
        let mut seen = Vec::new();
        let report = host.run_with_tools(source, |attempt| {
            seen.push(attempt.arguments["value"].clone());
            attempt.arguments["value"].clone()
        });
        assert_eq!(report.status, Status::Completed, "{report:?}");
        assert_eq!((report.value.unwrap(), Value::Array(seen)), (value.clone(), calls.clone()));
    }
}

#[test]
fn in_the_eq_of_a_dict_lookup() {
    let source = "
class Key:
    def __init__(self, name): self.name = name
    def __hash__(self): return 1
    def __eq__(self, other): return echo(self.name) == other.name
table = {Key('a'): 1}
table[Key('b')] = 2
table[Key('b')] += 10
[table[Key('b')], table.get(Key('c')), len(table)]";
    assert_run(source, json!([12, null, 2]), json!(["a", "a", "b", "a", "b", "a", "b", "a", "b"]));
}

#[test]
fn in_an_eq_that_changes_the_dict() {
    let source = "
class Key:
    def __hash__(self): return 1
    def __eq__(self, other):
        table.clear()
        table.update(dict.fromkeys(range(echo(20), 40)))
        return True
table = {Key(): 1}
[Key() in table, len(table)]";
    assert_run(source, json!([false, 20]), json!([20]));
}

#[test]
fn in_a_sort_key() {
    assert_run("sorted([2, 3, 1], key=lambda n: -echo(n))", json!([3, 2, 1]), json!([2, 3, 1]));
}

#[test]
fn as_a_sort_key() {
    assert_run("max(['b', 'c', 'a'], key=echo)", json!("c"), json!(["b", "c", "a"]));
}

#[test]
fn in_a_generator_under_any() {
    assert_run("any(echo(n) > 1 for n in range(9))", json!(true), json!([0, 1, 2]));
}

#[test]
fn under_a_stack_of_iterators() {
    let source = "dict(zip(map(str, map(echo, [1, 2])), enumerate(filter(echo, [0, 5, 6]))))";
    assert_run(source, json!({"1": [0, 5], "2": [1, 6]}), json!([1, 0, 5, 2, 6]));
}

#[test]
fn in_a_repr_without_printing_twice() {
    let source = "
class Shown:
    def __repr__(self): return echo('x')
print(1, [Shown(), {2: Shown()}], Shown())";
    let report = Host::new(POLICY).run_with_tools(source, |_| json!("x"));
    assert_eq!((report.stdout.unwrap().as_str(), report.tool_calls.len()), ("1 [x, {2: x}] x\n", 3));
}

#[test]
fn in_descriptors_hooks_and_context_managers() {
    let source = "
class Thing:
    @property
    def size(self): return echo(1)
    def __getattr__(self, name):
        self.colour = 'stored'
        return echo(name)
    def __enter__(self): return echo('in')
    def __exit__(self, kind, *_): return echo(kind.__name__)
    def __radd__(self, other): return echo(other) + 1
thing = Thing()
with thing as entered:
    1 / 0
[thing.size, thing.colour, thing.colour, entered, sum([thing], 4)]";
    assert_run(source, json!([1, "colour", "stored", "in", 5]), json!(["in", "ZeroDivisionError", 1, "colour", 4]));
}

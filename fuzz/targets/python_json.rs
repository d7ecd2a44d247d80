//! `json.loads` takes any text or raises `ValueError`, and what it takes survives being written and read again.

#![no_main]

mod guarded;

const PROGRAM: &str = "
import json
try:
    value = json.loads(text)
except ValueError:
    pass
else:
    written = json.dumps(value)
    assert json.dumps(json.loads(written)) == written
    assert json.dumps(json.loads(json.dumps(value, indent=1, ensure_ascii=False))) == written
";

libfuzzer_sys::fuzz_target!(|text: &str| {
    let report = guarded::run(stelp::Request::python(PROGRAM).input("text", text));
    assert!(report.error.as_ref().is_none_or(|error| error.kind == "RecursionError"), "{report:?}");
});

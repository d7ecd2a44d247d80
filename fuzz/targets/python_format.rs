//! Any text is a format spec, a template and a `%` format, or raises one of the errors that CPython would.

#![no_main]

mod guarded;

const PROGRAM: &str = "
values = (7, -10**30, 1234.5678, float('inf'), 2 - 3j, 'é', True)
for attempt in (
    *[lambda value=value: format(value, text) for value in values],
    *[lambda value=value: text % value for value in (*values, values[:3], {'a': 1})],
    lambda: text.format(*values, a=[1]),
    lambda: text.encode() % (1, b'a'),
):
    try:
        attempt()
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError):
        pass
";

libfuzzer_sys::fuzz_target!(|text: &str| {
    let report = guarded::run(stelp::Request::python(PROGRAM).input("text", text));
    assert!(report.error.is_none(), "{report:?}");
});

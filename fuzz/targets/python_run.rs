//! Any text can be checked and run as Python, and ends within its limits without a fault of ours.

#![no_main]

mod guarded;

libfuzzer_sys::fuzz_target!(|text: &str| {
    guarded::run(stelp::Request::python(text));
});

//! What a Python program's uncaught exception says about it: the weakness, where one fits, and what to do instead.

use stelp_core::ProgramError;

/// The types of what an `async` call gives: a function's, and a tool's on each backend.
const AWAITABLES: [&str; 3] = ["'coroutine'", "'tool_call'", "'ToolCall'"];

/// Fills in `cwe` and `help` for the common exceptions.
pub(super) fn explain(error: &mut ProgramError) {
    let (cwe, help): (&[u32], _) = match error.kind.as_str() {
        "ZeroDivisionError" => (&[369], "check that the divisor is not zero"),
        "IndexError" => (&[129], "check the length first; the last index is one less than it"),
        "OverflowError" => (&[190], "keep the numbers smaller, or compute with integers"),
        "UnboundLocalError" => (&[457], "assign the variable on every path, or declare it `global` or `nonlocal`"),
        "AttributeError" | "TypeError" if error.message.contains("'NoneType'") => {
            (&[476], "a value is `None`: check for that before using it")
        }
        "AttributeError" | "TypeError" if AWAITABLES.iter().any(|name| error.message.contains(name)) => {
            (&[], "the call is `async`: `await` it to get its result")
        }
        "AttributeError" if error.message.starts_with("'dict' object") => {
            (&[], "the value is a dict, as are the objects that tools return: write `value[\"name\"]`")
        }
        "KeyError" => (&[], "use a key that exists, or `.get(key, default)`"),
        "NameError" => (&[], "define or import the name before it is used"),
        "EOFError" => (&[], "there is no more input to read; do not ask for any"),
        "ToolDenied" => (&[], "the call is not permitted: do without it"),
        "ToolTimeout" => (&[], "the call may still have taken effect: check that before making it again"),
        "ToolError" => (&[], "correct the arguments if the message says how, or catch `ToolError` and do without"),
        _ => return,
    };
    error.cwe = cwe.into();
    error.help.get_or_insert_with(|| help.into());
}

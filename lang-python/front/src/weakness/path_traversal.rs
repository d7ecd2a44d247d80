//! `path-traversal`: untrusted text is joined to a folder, and the result is opened or changed without a check.
//!
//! A path that is wholly the caller's, as in `def read(path): open(path)`, has no folder to escape from.

use stelp_core::Rule;

use super::value::Traits;
use super::{Event, Weakness};

pub(super) const RULE: Weakness = Weakness {
    rule: Rule::PathTraversal,
    is_trigger: |name| matches!(name, "open" | "os" | "pathlib" | "shutil" | "send_file"),
    find,
    message: "gets a path that is put together from untrusted text, which may hold `..`",
    help: "resolve the path, and check that it is still under its folder",
};

fn find<'e>(event: &Event<'e, '_>) -> Option<&'e str> {
    let Event::Call(call) = event else { return None };
    let origin = call.callee.origin();
    let path = match (origin.split_once('.').unwrap_or(("", origin)), call.name) {
        (("" | "io" | "codecs" | "os", "open") | ("flask", "send_file"), _)
        | (
            ("os", "listdir" | "makedirs" | "mkdir" | "remove" | "rmdir" | "scandir" | "unlink") | ("shutil", "rmtree"),
            _,
        ) => call.first(),
        (("os", "rename" | "replace") | ("shutil", "copy" | "copy2" | "copyfile" | "copytree" | "move"), _) => {
            call.all()
        }
        (_, "read_bytes" | "read_text" | "write_bytes" | "write_text") => call.callee.traits,
        (("pathlib", _), "iterdir" | "mkdir" | "open" | "rmdir" | "touch" | "unlink") => call.callee.traits,
        _ => return None,
    };
    path.has(Traits::SPLICED).then_some(call.name)
}

//! `path-traversal`: untrusted text is joined to a folder, and the result is opened or changed without a check.
//!
//! A path that is wholly the caller's, as in `def read(path): open(path)`, has no folder to escape from.

use stelp_core::Rule;

use super::place::RECEIVER;
use super::value::Traits;
use super::{Event, Watched, Weakness, words};

pub(super) const RULE: Weakness = Weakness {
    rule: Rule::PathTraversal,
    is_trigger: |name| matches!(name, "open" | "os" | "pathlib" | "shutil" | "send_file"),
    find,
    place,
    message: "gets a path that is put together from untrusted text, which may hold `..`",
    help: "resolve the path, and check that it is still under its folder",
};

fn find<'e>(event: &Event<'e, '_>) -> Option<&'e str> {
    let (Event::Call(call), Some((subject, paths))) = (event, place(event)) else { return None };
    (call.traits_of(&paths).has(Traits::SPLICED) && !call.is_guarded()).then_some(subject)
}

fn place<'e>(event: &Event<'e, '_>) -> Option<Watched<'e>> {
    let Event::Call(call) = event else { return None };
    let origin = call.callee.origin();
    let paths = match (origin.split_once('.').unwrap_or(("", origin)), call.name) {
        _ if call.tool.is_some() => call.tool_operands(words::names_path),
        (("" | "io" | "codecs" | "os" | "gzip" | "aiofiles", "open") | ("flask", "send_file"), _)
        | (("os", "listdir" | "makedirs" | "mkdir" | "remove" | "rmdir" | "scandir" | "unlink" | "walk"), _)
        | (("shutil", "rmtree"), _) => vec![0],
        (("os", "rename" | "replace") | ("shutil", "copy" | "copy2" | "copyfile" | "copytree" | "move"), _) => {
            vec![0, 1]
        }
        (_, "read_bytes" | "read_text" | "write_bytes" | "write_text") => vec![RECEIVER],
        (("pathlib", _), "iterdir" | "mkdir" | "open" | "rmdir" | "touch" | "unlink") => vec![RECEIVER],
        (("", ""), "iterdir" | "mkdir" | "open" | "rmdir" | "touch" | "unlink")
            if call.callee.traits.has(Traits::DERIVED) && call.is_constant() =>
        {
            vec![RECEIVER]
        }
        _ => return None,
    };
    (paths == [RECEIVER] || !(paths.is_empty() || call.is_constant())).then_some((call.name, paths))
}

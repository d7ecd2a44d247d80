//! What the result of a call has of its receiver and arguments: sources, sanitisers, and everything else.

use super::value::{Call, Traits};

/// Methods that put their arguments into their receiver.
pub(super) fn fills_receiver(method: &str) -> bool {
    matches!(method, "add" | "append" | "extend" | "insert" | "update" | "write")
}

/// Tests that say what a text may hold. Whatever they are applied to in a condition counts as validated.
pub(super) fn validates(function: &str) -> bool {
    matches!(
        function,
        "commonpath"
            | "commonprefix"
            | "fullmatch"
            | "ip_address"
            | "ip_network"
            | "is_relative_to"
            | "isalnum"
            | "isalpha"
            | "isdecimal"
            | "isdigit"
            | "isidentifier"
            | "isnumeric"
            | "match"
            | "relative_to"
            | "search"
            | "startswith"
    ) || function.contains("valid")
        || function.contains("safe")
        || function.contains("allowed")
}

/// Attributes and calls that come from outside the program, by their origin.
pub(super) fn is_source(origin: &str) -> bool {
    matches!(origin, "input" | "sys.argv" | "sys.stdin" | "flask.request")
}

pub(super) fn result_of(call: &Call<'_>) -> Traits {
    let (origin, receiver) = (call.callee.origin(), call.callee.traits);
    let all = (receiver | call.all()).without(Traits::SEQUENCE);
    match (origin, call.name) {
        _ if call.tool.is_some() => Traits::INPUT,
        ("argparse.ArgumentParser().parse_args", _) => Traits::INPUT,
        _ if origin.starts_with("random.") && !origin.starts_with("random.SystemRandom") => Traits::PREDICTABLE,
        ("getpass.getpass", _) => Traits::PASSWORD,
        ("len" | "bool" | "isinstance" | "type", _) => Traits::NONE,
        ("min", _) if call.arguments.iter().any(|(_, value)| !value.traits.has(Traits::UNBOUNDED)) => {
            all.without(Traits::UNBOUNDED)
        }
        ("int" | "float" | "abs" | "round" | "sum", _) => all.only(Traits::UNBOUNDED | Traits::PREDICTABLE),
        ("uuid.UUID" | "os.path.basename" | "re.sub", _)
        | (
            _,
            "b64encode" | "digest" | "hex" | "hexdigest" | "isoformat" | "quote" | "quote_plus" | "secure_filename",
        ) => all.only(Traits::PREDICTABLE),
        ("shlex.join", _) => all.only(Traits::NONE),
        _ if origin.starts_with("hashlib.") || origin.starts_with("hmac.") => all.only(Traits::PREDICTABLE),
        // A key only chooses among what is stored.
        (_, "get") => call.argument(1, "default").map_or(receiver, |default| receiver | default.traits),
        (_, "format" | "format_map" | "join" | "joinpath" | "replace" | "substitute") => {
            receiver | call.all().spliced()
        }
        ("pathlib.Path", _) if call.arguments.len() > 1 => all.spliced(),
        (_, name)
            if name.contains("sanit") || name.contains("escape") || name.contains("valid") || name.contains("safe") =>
        {
            all.only(Traits::NONE)
        }
        _ => all,
    }
}

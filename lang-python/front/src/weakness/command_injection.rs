//! `command-injection`: untrusted text reaches a shell.

use stelp_core::Rule;

use super::value::{Call, Traits};
use super::{Event, Watched, Weakness, words};
use crate::ast::Constant;

pub(super) const RULE: Weakness = Weakness {
    rule: Rule::CommandInjection,
    is_trigger: |name| matches!(name, "os" | "subprocess" | "create_subprocess_shell"),
    find,
    place,
    message: "gives a shell a command that holds untrusted text",
    help: "pass a list of arguments, without a shell",
};

/// If this starts a process, whether it does so through a shell.
fn uses_shell(call: &Call<'_>) -> Option<bool> {
    match call.callee.origin().split_once('.')? {
        ("os", "system" | "popen")
        | ("subprocess", "getoutput" | "getstatusoutput")
        | ("asyncio", "create_subprocess_shell") => Some(true),
        ("subprocess", "run" | "call" | "check_call" | "check_output" | "Popen") => Some(
            call.keyword("shell").is_some_and(|shell| {
                !matches!(shell.constant, Some(Constant::Bool(false) | Constant::Int(0) | Constant::None))
            }) || call.first().has(Traits::SHELL),
        ),
        _ => None,
    }
}

fn find<'e>(event: &Event<'e, '_>) -> Option<&'e str> {
    let Event::Call(call) = event else { return None };
    if call.tool.is_some() {
        let command = call.traits_of(&call.tool_operands(words::names_command));
        return (command.has(Traits::SPLICED) && !call.is_guarded()).then_some(call.name);
    }
    (uses_shell(call)? && call.first().has(Traits::UNTRUSTED)).then_some(call.callee.origin())
}

fn place<'e>(event: &Event<'e, '_>) -> Option<Watched<'e>> {
    let Event::Call(call) = event else { return None };
    let (subject, operands) = match uses_shell(call) {
        Some(_) => (call.callee.origin(), vec![0]),
        None => (call.name, call.tool_operands(words::names_command)),
    };
    (!operands.is_empty() && !call.is_constant()).then_some((subject, operands))
}

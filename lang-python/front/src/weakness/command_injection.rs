//! `command-injection`: untrusted text reaches a shell.

use stelp_core::Rule;

use super::value::Traits;
use super::{Event, Weakness};
use crate::ast::Constant;

pub(super) const RULE: Weakness = Weakness {
    rule: Rule::CommandInjection,
    is_trigger: |name| matches!(name, "os" | "subprocess" | "create_subprocess_shell"),
    find,
    message: "gives a shell a command that holds untrusted text",
    help: "pass a list of arguments, without a shell",
};

fn find<'e>(event: &Event<'e, '_>) -> Option<&'e str> {
    let Event::Call(call) = event else { return None };
    let origin = call.callee.origin();
    let uses_shell = match origin {
        "os.system"
        | "os.popen"
        | "subprocess.getoutput"
        | "subprocess.getstatusoutput"
        | "asyncio.create_subprocess_shell" => true,
        "subprocess.run"
        | "subprocess.call"
        | "subprocess.check_call"
        | "subprocess.check_output"
        | "subprocess.Popen" => {
            call.keyword("shell").is_some_and(|shell| {
                !matches!(shell.constant, Some(Constant::Bool(false) | Constant::Int(0) | Constant::None))
            }) || call.first().has(Traits::SHELL)
        }
        _ => false,
    };
    (uses_shell && call.first().has(Traits::UNTRUSTED)).then_some(origin)
}

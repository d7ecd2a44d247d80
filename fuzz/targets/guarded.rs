//! What the targets that run Python share: small limits, and that no run may end in a fault of ours.

use std::sync::LazyLock;

use stelp::{Policy, Report, Request, Rule};

static POLICY: LazyLock<Policy> = LazyLock::new(|| {
    let limits = "limits = { steps = 30_000, memory_mb = 4, stack_depth = 40, output_kb = 16 }";
    let text = format!("{limits}\nrules.unknown-name = 'off'\npython.builtins.allow = ['eval', 'exec', 'locals']");
    Policy::parse(&text).expect("the policy is valid")
});

pub fn run(mut request: Request) -> Report {
    (request.seed, request.variables) = (Some(1), true);
    let report = POLICY.run(request, stelp::NoTools).expect("a sound request");
    assert!(report.violations.iter().all(|violation| violation.rule != Rule::InternalError), "{report:?}");
    report
}

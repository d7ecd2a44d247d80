//! `input-sized-work`: a number from outside, with no upper bound, sets a count, a size or an exponent.

use stelp_core::Rule;

use super::value::{Traits, Value};
use super::{Event, Weakness};

pub(super) const RULE: Weakness = Weakness {
    rule: Rule::InputSizedWork,
    is_trigger: |_| true,
    find,
    message: "takes as much time or memory as an input asks for",
    help: "refuse an input above a fixed limit first",
};

fn find<'e>(event: &Event<'e, '_>) -> Option<&'e str> {
    let is_count = |value: &Value<'_>| value.traits.has(Traits::UNBOUNDED) && !value.traits.has(Traits::SEQUENCE);
    let repeats = |sequence: &Value<'_>, count| sequence.traits.has(Traits::SEQUENCE) && is_count(count);
    match event {
        Event::Growth { right, is_power: true, .. } => is_count(right).then_some("**"),
        Event::Growth { left, right, .. } => (repeats(left, right) || repeats(right, left)).then_some("*"),
        Event::Call(call) => {
            let size = match (call.callee.origin(), call.name) {
                ("range", _) => call.all(),
                ("pow", _) if call.arguments.len() == 2 => call.argument(1, "exp")?.traits,
                ("math.factorial" | "os.urandom" | "random.randbytes" | "random.getrandbits", _)
                | ("bytearray" | "secrets.token_bytes" | "secrets.token_hex", _)
                | (_, "center" | "ljust" | "rjust" | "zfill") => call.first(),
                _ => return None,
            };
            size.has(Traits::UNBOUNDED).then_some(call.name)
        }
        Event::Naming { .. } => None,
    }
}

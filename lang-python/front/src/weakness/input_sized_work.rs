//! `input-sized-work`: a number from outside, with no upper bound, sets a count, a size or an exponent.

use stelp_core::Rule;

use super::value::{Call, Traits, Value};
use super::{Event, Watched, Weakness};
use crate::ast::BinaryOp;

pub(super) const RULE: Weakness = Weakness {
    rule: Rule::InputSizedWork,
    is_trigger: |_| true,
    find,
    place,
    message: "takes as much time or memory as an input asks for",
    help: "refuse an input above a fixed limit first",
};

/// The arguments that say how much a call does.
fn sizes(call: &Call<'_>) -> Vec<usize> {
    let keyword = |wanted| call.arguments.iter().position(|(keyword, _)| *keyword == wanted).into_iter().collect();
    let sizes = match (call.callee.origin(), call.name) {
        ("range", _) => vec![0, 1],
        ("pow", _) if call.arguments.len() == 2 => vec![1],
        ("itertools.islice" | "itertools.repeat", _) => vec![1],
        ("itertools.product", _) => keyword("repeat"),
        (_, "choices") => keyword("k"),
        ("math.factorial" | "math.perm" | "os.urandom" | "random.randbytes" | "random.getrandbits", _)
        | ("bytearray" | "bytes" | "secrets.token_bytes" | "secrets.token_hex" | "secrets.token_urlsafe", _)
        | (_, "center" | "ljust" | "rjust" | "zfill") => vec![0],
        _ => Vec::new(),
    };
    sizes.into_iter().filter(|&index| index < call.arguments.len()).collect()
}

fn is_number(value: &Value<'_>, traits: Traits) -> bool {
    value.traits.has(traits) && !value.traits.has(Traits::SEQUENCE)
}

fn find<'e>(event: &Event<'e, '_>) -> Option<&'e str> {
    let is_count = |value| is_number(value, Traits::UNBOUNDED);
    let repeats = |sequence: &Value<'_>, count| sequence.traits.has(Traits::SEQUENCE) && is_count(count);
    let is_weak = match *event {
        Event::Growth { left, right, op: BinaryOp::Multiply, .. } => repeats(left, right) || repeats(right, left),
        Event::Growth { right, .. } => is_count(right),
        Event::LoopBound { value, counts } => counts && is_count(value),
        Event::Call(call) => sizes(call).into_iter().any(|index| is_count(&call.arguments[index].1)),
        Event::Naming { .. } => false,
    };
    place(event).filter(|_| is_weak).map(|(subject, _)| subject)
}

fn place<'e>(event: &Event<'e, '_>) -> Option<Watched<'e>> {
    let is_count = |value| is_number(value, Traits::DERIVED);
    let may_repeat = |sequence: &Value<'_>, count| {
        is_count(count) && (sequence.traits.has(Traits::SEQUENCE) || sequence.traits.has(Traits::UNTRUSTED))
    };
    let subject = match *event {
        Event::Growth { left, right, op: BinaryOp::Multiply, .. } => {
            (may_repeat(left, right) || may_repeat(right, left)).then_some("*")
        }
        Event::Growth { right, op, .. } => is_count(right).then_some(if op == BinaryOp::Power { "**" } else { "<<" }),
        Event::LoopBound { value, .. } => is_count(value).then_some("while"),
        Event::Call(call) => {
            let sizes = if call.is_recursive { (0..call.arguments.len()).collect() } else { sizes(call) };
            return call.traits_of(&sizes).has(Traits::DERIVED).then_some((call.name, sizes));
        }
        Event::Naming { .. } => None,
    };
    subject.map(|subject| (subject, Vec::new()))
}

//! A place where a weakness could be, and how a probe can watch it.

use stelp_core::Rule;

use super::{Event, Weakness};
use crate::ast::{BinaryOp, Span};

/// As an operand: the object whose method is called.
pub(super) const RECEIVER: usize = u16::MAX as usize;

#[derive(Clone, Debug)]
pub struct Place {
    pub rule: Rule,
    pub span: Span,
    pub subject: String,
    pub message: String,
    pub help: &'static str,
    /// The rule finds its weakness here without running anything.
    pub is_found: bool,
    pub hook: Hook,
}

/// What a probe is shown at a place.
#[derive(Clone, Debug)]
pub enum Hook {
    /// Some of a call's arguments, by position. One past the last is the receiver.
    Call { callee: Span, operands: Vec<usize>, is_tool: bool, is_recursive: bool },
    /// The value of an expression.
    Value(Span),
    /// Both sides of the `*` that this is the right side of.
    Factor(Span),
}

impl Weakness {
    pub(super) fn message_on(&self, subject: &str) -> String {
        format!("`{subject}` {}", self.message)
    }

    pub(super) fn place_of(&self, span: Span, event: &Event<'_, '_>) -> Option<Place> {
        let ((subject, operands), found) = ((self.place)(event)?, (self.find)(event));
        let hook = match *event {
            Event::Call(call) => Hook::Call {
                callee: call.callee_span,
                operands,
                is_tool: call.tool.is_some(),
                is_recursive: call.is_recursive,
            },
            Event::Naming { value_span, .. } => Hook::Value(value_span),
            Event::Growth { op: BinaryOp::Multiply, is_augmented: false, .. } => Hook::Factor(span),
            Event::Growth { .. } | Event::LoopBound { .. } => Hook::Value(span),
        };
        let subject = found.unwrap_or(subject);
        let (rule, message, help) = (self.rule, self.message_on(subject), self.help);
        Some(Place { rule, span, subject: subject.into(), message, help, is_found: found.is_some(), hook })
    }
}

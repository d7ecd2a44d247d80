//! What may be assigned to or deleted. A target is read as an expression, and then converted.

use super::Lowering;
use crate::ast::{ComprehensionKind, Constant, Expr, ExprKind, Ident, Link, LinkKind, Span, Target, TargetKind};
use crate::error::{Parsed, invalid};
use crate::lex::Tok;
use crate::outline::Node;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Action {
    Assign,
    Delete,
}

impl Lowering<'_> {
    /// `for target in`, with both keywords.
    pub(super) fn loop_target(&mut self, node: Node) -> Parsed<Target> {
        self.expect(Tok::For)?;
        let target = self.expressions(node)?;
        self.expect(Tok::In)?;
        self.target(target, Action::Assign)
    }

    pub(super) fn target(&self, value: Expr, action: Action) -> Parsed<Target> {
        let span = value.span;
        let kind = match value.kind {
            ExprKind::Name(variable) => TargetKind::Name(variable),
            ExprKind::Tuple(items) | ExprKind::List(items) => self.sequence_target(items, span, action)?,
            ExprKind::Chain { base, links } => self.member_target(base, links, span, action)?,
            ExprKind::Starred(_) if action == Action::Assign => {
                return invalid(span, "starred assignment target must be in a list or tuple");
            }
            other => return refuse(span, action, describe(&other)),
        };
        Ok(Target { kind, span })
    }

    fn sequence_target(&self, items: Vec<Expr>, span: Span, action: Action) -> Parsed<TargetKind> {
        if items.iter().filter(|item| matches!(item.kind, ExprKind::Starred(_))).count() > 1 && action == Action::Assign
        {
            return invalid(span, "multiple starred expressions in assignment");
        }
        let mut targets = Vec::with_capacity(items.len());
        for item in items {
            targets.push(match item.kind {
                ExprKind::Starred(inner) if action == Action::Assign => {
                    Target { kind: TargetKind::Starred(Box::new(self.target(*inner, action)?)), span: item.span }
                }
                _ => self.target(item, action)?,
            });
        }
        Ok(TargetKind::Sequence(targets))
    }

    fn member_target(&self, base: Box<Expr>, mut links: Vec<Link>, span: Span, action: Action) -> Parsed<TargetKind> {
        let last = links.pop().map(|link| link.kind);
        let object = match links.last() {
            Some(link) => Box::new(Expr { span: link.span, kind: ExprKind::Chain { base, links } }),
            None => base,
        };
        match last {
            Some(LinkKind::Attribute(name)) => {
                if action == Action::Assign {
                    self.check_assignable(name)?;
                }
                Ok(TargetKind::Attribute { object, name })
            }
            Some(LinkKind::Subscript(index)) => Ok(TargetKind::Subscript { object, index: Box::new(index) }),
            Some(LinkKind::Call(_)) | None => refuse(span, action, "function call"),
        }
    }

    pub(super) fn check_assignable(&self, name: Ident) -> Parsed<()> {
        if &self.names[name.name] == "__debug__" { refuse(name.span, Action::Assign, "__debug__") } else { Ok(()) }
    }
}

fn refuse<T>(span: Span, action: Action, what: &str) -> Parsed<T> {
    let verb = if action == Action::Assign { "assign to" } else { "delete" };
    invalid(span, format!("cannot {verb} {what}"))
}

/// Whether this is a name, an attribute or a subscript.
pub(super) fn is_single(value: &ExprKind) -> bool {
    matches!(describe(value), "name" | "attribute" | "subscript")
}

/// What CPython's messages call this kind of expression.
pub(super) fn describe(value: &ExprKind) -> &'static str {
    match value {
        ExprKind::Constant(Constant::None) => "None",
        ExprKind::Constant(Constant::Bool(true)) => "True",
        ExprKind::Constant(Constant::Bool(false)) => "False",
        ExprKind::Constant(Constant::Ellipsis) => "ellipsis",
        ExprKind::Constant(_) => "literal",
        ExprKind::FString(_) => "f-string expression",
        ExprKind::Name(_) => "name",
        ExprKind::Tuple(_) => "tuple",
        ExprKind::List(_) => "list",
        ExprKind::Set(_) => "set display",
        ExprKind::Dict(_) => "dict literal",
        ExprKind::Starred(_) => "starred",
        ExprKind::Comprehension(comprehension) => match comprehension.kind {
            ComprehensionKind::List => "list comprehension",
            ComprehensionKind::Set => "set comprehension",
            ComprehensionKind::Dict => "dict comprehension",
            ComprehensionKind::Generator => "generator expression",
        },
        ExprKind::Chain { links, .. } => match links.last().map(|link| &link.kind) {
            Some(LinkKind::Attribute(_)) => "attribute",
            Some(LinkKind::Subscript(_)) => "subscript",
            Some(LinkKind::Call(_)) | None => "function call",
        },
        ExprKind::Slice { .. } | ExprKind::Unary { .. } | ExprKind::Binary { .. } | ExprKind::Bool { .. } => {
            "expression"
        }
        ExprKind::Compare { .. } => "comparison",
        ExprKind::Conditional { .. } => "conditional expression",
        ExprKind::Named { .. } => "named expression",
        ExprKind::Lambda(_) => "lambda",
        ExprKind::Await(_) => "await expression",
        ExprKind::Yield(_) | ExprKind::YieldFrom(_) => "yield expression",
    }
}

//! What is known of the value of each kind of expression.

use super::flow::{Flow, implied};
use super::value::{Call, Traits, Value};
use super::{Event, propagation, words};
use crate::ast::{
    Argument, ArgumentKind, BinaryOp, Comprehension, Constant, Expr, ExprKind, FStringPart, Link, LinkKind, Span,
};
use crate::visit;

/// The origin of a hash function that is chosen at run time, and of a table of them.
const SOME_HASH: &str = "hashlib.?";

impl<'a> Flow<'a, '_, '_> {
    pub(super) fn value(&mut self, expr: &'a Expr) -> Value<'a> {
        let traits = match &expr.kind {
            ExprKind::Name(variable) => return self.read(*variable),
            ExprKind::Chain { base, links } => return self.chain(base, links),
            ExprKind::Binary { first, rest } => {
                let first = self.value(first);
                return rest.iter().fold(first, |left, (op, right)| self.operation(left, *op, right, false));
            }
            ExprKind::Constant(constant) => {
                let traits = match constant {
                    Constant::Str(text) => text_traits(text),
                    Constant::Bytes(_) => Traits::SEQUENCE,
                    _ => Traits::NONE,
                };
                return Value { traits, origin: None, constant: Some(constant) };
            }
            ExprKind::Named { target, value } => {
                let value = self.value(value);
                self.store(*target, value.clone());
                return value;
            }
            ExprKind::FString(parts) => self.fstring(parts),
            ExprKind::Comprehension(comprehension) => self.comprehension(comprehension),
            ExprKind::Conditional { arms, orelse } => {
                arms.iter().for_each(|arm| self.condition(&arm.test));
                arms.iter()
                    .map(|arm| &arm.value)
                    .chain([&**orelse])
                    .fold(Traits::NONE, |all, value| all | self.value(value).traits)
            }
            ExprKind::Dict(items) => {
                return items.iter().fold(Value::default(), |all, item| {
                    let name = item.key.as_ref().and_then(|key| self.value(key).text()).unwrap_or_default();
                    let value = self.named(name, &item.value);
                    let is_hash = value.origin().starts_with("hashlib.") && !value.origin().contains('(');
                    all.or(Value { traits: value.traits, origin: is_hash.then(|| SOME_HASH.into()), constant: None })
                });
            }
            ExprKind::List(_) | ExprKind::Tuple(_) => self.parts(expr) | Traits::SEQUENCE,
            ExprKind::Compare { .. } => self.parts(expr).only(Traits::NONE),
            _ => self.parts(expr),
        };
        traits.into()
    }

    /// What the direct parts of an expression have between them.
    fn parts(&mut self, expr: &'a Expr) -> Traits {
        self.seen = Traits::NONE;
        visit::walk_expr(self, expr);
        self.seen
    }

    fn named(&mut self, name: &str, expr: &'a Expr) -> Value<'a> {
        let value = self.value(expr);
        self.show(expr.span, &Event::Naming { name, value: &value, value_span: expr.span });
        value
    }

    fn fstring(&mut self, parts: &'a [FStringPart]) -> Traits {
        let mut name = "";
        let traits = parts.iter().fold(Traits::SEQUENCE, |all, part| match part {
            FStringPart::Text(text) => {
                // A link names what it carries, as in `?token={code}`.
                name = text.strip_suffix('=').and_then(|text| text.rsplit_once(['?', '&'])).map_or("", |(_, key)| key);
                all | text_traits(text)
            }
            FStringPart::Field { value, .. } => all | self.named(std::mem::take(&mut name), value).traits,
        });
        if parts.len() > 1 { traits.spliced() } else { traits }
    }

    fn comprehension(&mut self, comprehension: &'a Comprehension) -> Traits {
        for clause in &comprehension.clauses {
            self.assign_item(&clause.target, &clause.iterable);
            clause.conditions.iter().for_each(|test| self.condition(test));
        }
        comprehension
            .key
            .iter()
            .chain([&comprehension.element])
            .fold(Traits::NONE, |all, part| all | self.value(part).traits)
    }

    pub(super) fn operation(
        &mut self,
        left: Value<'a>,
        op: BinaryOp,
        operand: &'a Expr,
        is_augmented: bool,
    ) -> Value<'a> {
        let right = self.value(operand);
        let both = left.traits | right.traits;
        match op {
            BinaryOp::Add => both.spliced().into(),
            BinaryOp::Modulo if left.traits.has(Traits::SEQUENCE) => both.spliced().into(),
            BinaryOp::Modulo => both.without(Traits::INPUT).into(),
            // Joins paths.
            BinaryOp::Divide => {
                Value { traits: left.traits | right.traits.spliced(), origin: left.origin, constant: None }
            }
            BinaryOp::Multiply | BinaryOp::Power | BinaryOp::ShiftLeft => {
                self.show(operand.span, &Event::Growth { left: &left, right: &right, op, is_augmented });
                if left.traits.has(Traits::SEQUENCE) {
                    left.traits.into()
                } else {
                    both.without(Traits::UNTRUSTED).into()
                }
            }
            _ => both.without(Traits::UNTRUSTED).into(),
        }
    }

    fn chain(&mut self, base: &'a Expr, links: &'a [Link]) -> Value<'a> {
        let mut value = self.value(base);
        let mut name = if let ExprKind::Name(variable) = base.kind { self.variables.text(variable) } else { "" };
        let (is_self, mut end) = (self.is_self(base), base.span.end);
        for (index, link) in links.iter().enumerate() {
            (value, name) = match &link.kind {
                LinkKind::Attribute(attribute) => {
                    let name = &self.variables.module.names[attribute.name];
                    match self.fields[attribute.name.index()].clone().filter(|_| is_self && index == 0) {
                        Some(field) => (Value { traits: field.traits | implied(name, ""), ..field }, name),
                        None => (attribute_of(&value, name), name),
                    }
                }
                LinkKind::Subscript(index) => {
                    let key = self.value(index).text().unwrap_or_default();
                    let traits = value.traits.without(Traits::SEQUENCE) | implied(key, "");
                    (Value { traits, origin: value.origin.filter(|origin| &**origin == SOME_HASH), constant: None }, "")
                }
                LinkKind::Call(arguments) => {
                    let call = Call {
                        tool: self.tool(&value),
                        callee: value,
                        name,
                        callee_span: Span { start: link.span.start, end },
                        is_recursive: index == usize::from(is_self) && !name.is_empty() && name == self.function.0,
                        arguments: self.arguments(arguments),
                    };
                    if let (ExprKind::Name(list), "append", [item]) = (&base.kind, name, &arguments[..]) {
                        // The list gains the item's traits, and is not what the item is.
                        let (name, value) = (self.variables.text(*list), &call.first().into());
                        if matches!(item.kind, ArgumentKind::Positional) {
                            self.show(link.span, &Event::Naming { name, value, value_span: item.value.span });
                        }
                    }
                    (self.call(&call, base, link.span), "")
                }
            };
            end = link.span.end;
        }
        value
    }

    fn arguments(&mut self, arguments: &'a [Argument]) -> Vec<(&'a str, Value<'a>)> {
        let mut values = Vec::with_capacity(arguments.len());
        for argument in arguments {
            let keyword = match argument.kind {
                ArgumentKind::Keyword(keyword) => &self.variables.module.names[keyword.name],
                _ => "",
            };
            values.push((keyword, self.named(keyword, &argument.value)));
        }
        values
    }

    fn call(&mut self, call: &Call<'a>, base: &Expr, span: Span) -> Value<'a> {
        self.show(span, &Event::Call(call));
        if propagation::fills_receiver(call.name) && call.callee.origin.is_none() {
            self.add_to(base, call.all());
        }
        let key = call.arguments.first().and_then(|(_, key)| key.text()).filter(|_| call.name == "get");
        let traits = propagation::result_of(call) | implied(key.unwrap_or_default(), "");
        // `hashlib.new("md5")` is `hashlib.md5()`.
        let origin = match (call.callee.origin(), call.argument(0, "name").and_then(Value::text)) {
            ("hashlib.new", Some(algorithm)) => Some(format!("hashlib.{algorithm:.20}()").to_lowercase().into()),
            ("getattr", _) => call.argument(0, "object").and_then(|object| {
                let name = call.argument(1, "name").and_then(Value::text);
                object.origin_with(".", name.filter(|name| name.len() < Value::MAX_ORIGIN).unwrap_or("?"))
            }),
            ("hashlib.?.get", _) => Some(SOME_HASH.into()),
            _ if call.tool.is_some() => None,
            // A pick from a range is a number like any other that is drawn.
            _ if call.name == "choice" && call.argument(0, "seq").is_some_and(|from| from.origin() == "range()") => {
                None
            }
            _ => call.callee.origin_with("()", ""),
        };
        Value { traits, origin, constant: None }
    }
}

fn text_traits(text: &str) -> Traits {
    Traits::SEQUENCE
        | match text {
            "sh" | "bash" | "/bin/sh" | "/bin/bash" => Traits::SHELL,
            _ if words::is_sql(text) => Traits::SQL,
            _ => Traits::NONE,
        }
}

fn attribute_of<'a>(object: &Value<'a>, name: &str) -> Value<'a> {
    let origin = object.origin_with(".", name);
    // The last part of a path cannot lead out of a folder.
    let is_file_name = object.origin().starts_with("pathlib.") && matches!(name, "name" | "stem" | "suffix");
    let kept = if is_file_name { Traits::NONE } else { object.traits };
    Value { traits: kept | implied(name, origin.as_deref().unwrap_or_default()), origin, constant: None }
}

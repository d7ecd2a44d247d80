//! Constants and f-strings. A text is written on one line, and all in it that is not plainly visible is escaped.

use std::fmt::Write;

use stelp_python_front::ast::{Constant, Conversion, FStringPart};
use stelp_python_unicode::code_point_of;

use super::{Level, Writer};

impl Writer<'_, '_> {
    pub(super) fn constant(&mut self, constant: &Constant) {
        match constant {
            Constant::None => self.put("None"),
            Constant::Ellipsis => self.put("..."),
            Constant::Bool(truth) => self.put(if *truth { "True" } else { "False" }),
            Constant::Int(number) => self.put(&number.to_string()),
            Constant::BigInt { radix, digits } => {
                self.put(match radix {
                    2 => "0b",
                    8 => "0o",
                    16 => "0x",
                    _ => "",
                });
                self.put(digits);
            }
            Constant::Float(number) => self.put(&float(*number)),
            Constant::Imaginary(number) => self.put(&(float(*number) + "j")),
            Constant::Str(text) => self.string(text),
            Constant::Bytes(bytes) => self.put(&format!("b\"{}\"", bytes.escape_ascii())),
        }
    }

    pub(super) fn string(&mut self, text: &str) {
        self.put("\"");
        self.escaped(text);
        self.put("\"");
    }

    fn escaped(&mut self, text: &str) {
        let out = &mut self.code.text;
        for character in text.chars() {
            match character {
                '"' | '\\' | '\n' | '\r' | '\t' => out.extend(character.escape_default()),
                ' '..='~' => out.push(character),
                _ if character.is_alphanumeric() => out.push(character),
                _ => {
                    let _ = match code_point_of(character) {
                        code @ ..0x100 => write!(out, "\\x{code:02x}"),
                        code @ ..0x10000 => write!(out, "\\u{code:04x}"),
                        code => write!(out, "\\U{code:08x}"),
                    };
                }
            }
        }
    }

    pub(super) fn formatted(&mut self, parts: &[FStringPart]) {
        self.put("f\"");
        self.parts(parts, false);
        self.put("\"");
    }

    fn parts(&mut self, parts: &[FStringPart], in_spec: bool) {
        let is_plain = |character| matches!(character, ' '..='~') && !matches!(character, '"' | '\\' | '{' | '}');
        for part in parts {
            match part {
                FStringPart::Text(text) if !in_spec => self.escaped(&text.replace('{', "{{").replace('}', "}}")),
                FStringPart::Text(text) if text.chars().all(is_plain) => self.put(text),
                // A format spec has no way to double a brace, so its text becomes a field.
                FStringPart::Text(text) => {
                    self.put("{");
                    self.string(text);
                    self.put("}");
                }
                FStringPart::Field { value, conversion, spec } => {
                    self.put(if starts_with_brace(value) { "{ " } else { "{" });
                    self.expr(value, Level::Or);
                    self.put(match conversion {
                        None => "",
                        Some(Conversion::Str) => "!s",
                        Some(Conversion::Repr) => "!r",
                        Some(Conversion::Ascii) => "!a",
                    });
                    if let Some(spec) = spec {
                        self.put(":");
                        self.parts(spec, true);
                    }
                    self.put("}");
                }
            }
        }
    }
}

/// Whether the expression might be written with `{` first, which after a field's own brace would be an escape.
fn starts_with_brace(expr: &stelp_python_front::ast::Expr) -> bool {
    use stelp_python_front::ast::ExprKind as Kind;
    match &expr.kind {
        Kind::Set(_) | Kind::Dict(_) | Kind::Comprehension(_) => true,
        Kind::Chain { base: first, .. } | Kind::Binary { first, .. } | Kind::Compare { first, .. } => {
            starts_with_brace(first)
        }
        Kind::Bool { operands, .. } => operands.first().is_some_and(starts_with_brace),
        _ => false,
    }
}

/// A literal is never negative or NaN, but may be too large.
fn float(number: f64) -> String {
    if number.is_finite() { format!("{number:?}") } else { "1e999".into() }
}

//! The cases of a `match`.

use stelp_python_front::ast::{Expr, MatchCase, Pattern, PatternKind};

use super::{Level, Writer};

/// A class pattern, and how many attributes it reads by the names in `__match_args__`.
type Positional<'a> = Vec<(&'a Expr, usize)>;

impl Writer<'_, '_> {
    pub(super) fn case(&mut self, MatchCase { pattern, guard, body }: &MatchCase) {
        self.line_from(pattern.span, |writer| {
            let mut positional = Vec::new();
            writer.put("case ");
            writer.pattern(pattern, &mut positional);
            let mut joint = " if ";
            for (class, count) in positional {
                writer.put(std::mem::replace(&mut joint, " and "));
                writer.after("_stelp.positional(", class);
                writer.put(&format!(", {count})"));
            }
            if let Some(guard) = guard {
                writer.put(joint);
                writer.expr(guard, Level::Not);
            }
            writer.put(":");
        });
        self.block(None, body);
    }

    fn pattern<'a>(&mut self, pattern: &'a Pattern, positional: &mut Positional<'a>) {
        let start = self.here();
        match &pattern.kind {
            PatternKind::Value(value) => self.unguarded(value),
            PatternKind::As { pattern: Some(inner), name: Some(name) } => {
                self.put("(");
                self.pattern(inner, positional);
                self.put(" as ");
                self.variable(*name);
                self.put(")");
            }
            PatternKind::As { pattern: Some(inner), name: None } => self.pattern(inner, positional),
            PatternKind::As { pattern: None, name: Some(name) } => self.variable(*name),
            PatternKind::As { pattern: None, name: None } => self.put("_"),
            PatternKind::Or(options) => self.patterns(["(", " | ", ")"], options, positional),
            PatternKind::Sequence(items) => self.patterns(["[", ", ", "]"], items, positional),
            PatternKind::Star(None) => self.put("*_"),
            PatternKind::Star(Some(name)) => {
                self.put("*");
                self.variable(*name);
            }
            PatternKind::Mapping { entries, rest } => {
                self.put("{");
                for (index, (key, value)) in entries.iter().enumerate() {
                    self.put(if index > 0 { ", " } else { "" });
                    self.unguarded(key);
                    self.put(": ");
                    self.pattern(value, positional);
                }
                if let Some(rest) = rest {
                    self.put(if entries.is_empty() { "**" } else { ", **" });
                    self.variable(*rest);
                }
                self.put("}");
            }
            PatternKind::Class { class, positional: items, keywords } => {
                self.unguarded(class);
                positional.extend((!items.is_empty()).then_some((&**class, items.len())));
                self.patterns(["(", ", ", ""], items, positional);
                for (index, (name, value)) in keywords.iter().enumerate() {
                    self.put(if index + items.len() > 0 { ", " } else { "" });
                    self.ident(*name);
                    self.put("=");
                    self.pattern(value, positional);
                }
                self.put(")");
            }
        }
        self.mark(start, pattern.span);
    }

    fn patterns<'a>(&mut self, [open, between, close]: [&str; 3], items: &'a [Pattern], found: &mut Positional<'a>) {
        self.put(open);
        for (index, item) in items.iter().enumerate() {
            self.put(if index > 0 { between } else { "" });
            self.pattern(item, found);
        }
        self.put(close);
    }

    /// A pattern can hold only literals and dotted names.
    fn unguarded(&mut self, value: &Expr) {
        let outer = std::mem::replace(&mut self.guards, false);
        self.expr(value, Level::Test);
        self.guards = outer;
    }
}

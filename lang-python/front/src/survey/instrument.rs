//! The text that a probe runs: the program, with its imports and one place passed through the watcher.

use std::fmt::Write;

use super::{Hook, Place, Survey};
use crate::ast::{Expr, ExprKind, Module, Span, Stmt, StmtKind};
use crate::scopes::{ScopeId, ScopeKind};
use crate::visit::{self, Visitor};

/// The global variable by which the text reaches the watcher.
pub const WATCHER: &str = "_watcher_";

struct Editor<'a> {
    code: &'a str,
    module: &'a Module,
    in_function: bool,
    /// What replaces each range. They do not overlap.
    edits: Vec<(Span, String)>,
}

impl Survey<'_> {
    pub fn instrumented(&self, place: &Place) -> String {
        let mut editor = Editor { code: self.code, module: &self.module, in_function: false, edits: Vec::new() };
        let (span, opening) = match place.hook {
            Hook::Call { callee, .. } => (callee, "call"),
            Hook::Value(span) => (span, "value"),
            Hook::Factor(span) => (span, "factor"),
        };
        let gap = if self.code[..span.start as usize].ends_with(char::is_alphanumeric) { " " } else { "" };
        editor.insert(span.start, format!("{gap}{WATCHER}.{opening}(("));
        editor.insert(span.end, "))".into());
        editor.block(&self.module.body);
        editor.edits.sort_by_key(|(span, _)| (span.start, span.end));
        // An annotation may name what only a stand-in provides.
        let (mut text, mut copied) = (String::from("from __future__ import annotations\n"), 0);
        for (span, replacement) in &editor.edits {
            text.extend([self.code.get(copied..span.start as usize).unwrap_or_default(), replacement]);
            copied = span.end as usize;
        }
        text + &self.code[copied..]
    }
}

impl Editor<'_> {
    fn insert(&mut self, at: u32, text: String) {
        self.edits.push((Span { start: at, end: at }, text));
    }
}

impl<'a> Visitor<'a> for Editor<'_> {
    fn stmt(&mut self, stmt: &'a Stmt) {
        let (names, mut text) = (&self.module.names, String::from("pass"));
        let mut bind =
            |target: Span, path: &str| _ = write!(text, "; {} = {WATCHER}.load('{path}')", &self.code[target.range()]);
        match &stmt.kind {
            StmtKind::Import(imports) => {
                for import in imports {
                    let path = &names[import.module.name];
                    let package = path.split('.').next().unwrap_or(path);
                    let written = self.code[import.target.span.range()].split('.').next().unwrap_or_default();
                    let start = import.target.span.start;
                    bind(
                        Span { start, end: start + written.len() as u32 },
                        if import.aliased { path } else { package },
                    );
                }
            }
            StmtKind::ImportFrom(import) => {
                // The program's own package is as absent as any other.
                let module =
                    format!("{}{}", if import.level > 0 { "_package." } else { "" }, &names[import.module.name]);
                for member in &import.members {
                    bind(member.target.span, &format!("{module}.{}", &names[member.name.name]));
                }
                if import.members.is_empty() {
                    text = format!("{WATCHER}.load_all('{module}')");
                }
            }
            _ => return visit::walk_stmt(self, stmt),
        }
        self.edits.push((stmt.span, text));
    }

    /// Evaluated text cannot await at its top level.
    fn expr(&mut self, expr: &'a Expr) {
        let awaits = matches!(expr.kind, ExprKind::Await(_)) && !self.in_function;
        if awaits {
            let keyword = Span { start: expr.span.start, end: expr.span.start + "await".len() as u32 };
            self.edits.push((keyword, format!("{WATCHER}.wait(")));
        }
        visit::walk_expr(self, expr);
        if awaits {
            self.insert(expr.span.end, ")".into());
        }
    }

    fn scope(&mut self, scope: ScopeId, inside: impl FnOnce(&mut Self)) {
        let outer = self.in_function;
        self.in_function |= self.module.scopes[scope].kind == ScopeKind::Function;
        inside(self);
        self.in_function = outer;
    }
}

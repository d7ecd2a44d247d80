//! The safe code generator: writes a checked tree out as Python again, with guards in it.
//!
//! Nothing is copied from the source, so CPython cannot read it in another way than the check did. The guards are
//! defined in `runtime/guards.py`, under names that a program is not allowed to use.

mod expressions;
mod literals;
mod patterns;
mod statements;

use std::ops::Range;

use stelp_core::{Judge, List, Source};
use stelp_python_front::ast::{Ident, Module, Span, StmtKind, Variable};
use stelp_python_front::is_keyword;

use self::expressions::Level;

/// What the name of every guard starts with. One underscore, so that a class does not mangle it.
pub(crate) const PREFIX: &str = "_stelp";
/// Counts a step, and is true.
const STEP: &str = "_stelp_step()";

/// Builtins that CPython itself needs, so that they cannot be left out of a program's own.
const ALWAYS_THERE: [&str; 3] = ["__build_class__", "__builtins__", "__import__"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Program,
    /// The argument of `exec`.
    Exec,
    /// The argument of `eval`.
    Eval,
}

pub(crate) struct Guarded {
    pub text: String,
    /// Bytes of the text, and the part of the source that they were made from.
    pub marks: Vec<(Range<usize>, Span)>,
}

/// Gives the guarded code, or the first name that cannot be written.
pub(crate) fn generate<'m>(
    module: &'m Module,
    source: &Source,
    judge: Judge<'_>,
    purpose: Purpose,
) -> Result<Guarded, (&'m str, Span)> {
    let line_starts = source
        .code()
        .match_indices(['\n', '\r'])
        .filter_map(|(at, end)| (end == "\n" || !source.code()[at..].starts_with("\r\n")).then_some(at + 1));
    let mut writer = Writer {
        module,
        source: source.code(),
        judge,
        code: Guarded { text: String::with_capacity(source.code().len() * 2), marks: Vec::new() },
        first_line: source.span(Span::default().into()).line as usize,
        line_starts: line_starts.collect(),
        depth: 0,
        guards: true,
        reserved: None,
    };
    match (purpose, module.body.first().map(|stmt| &stmt.kind)) {
        (Purpose::Eval, Some(StmtKind::Expr(value))) => writer.expr(value, Level::Test),
        _ => writer.program(purpose),
    }
    writer.reserved.map_or(Ok(writer.code), Err)
}

struct Writer<'m, 'p> {
    module: &'m Module,
    source: &'p str,
    judge: Judge<'p>,
    code: Guarded,
    /// The number of the code's first line in the text as given, and where each further line starts.
    first_line: usize,
    line_starts: Vec<usize>,
    depth: usize,
    /// Off in an annotation that is kept as text.
    guards: bool,
    reserved: Option<(&'m str, Span)>,
}

impl<'m> Writer<'m, '_> {
    fn put(&mut self, text: &str) {
        self.code.text.push_str(text);
    }

    fn here(&self) -> usize {
        self.code.text.len()
    }

    /// Records that the text from `start` on was made from `span`.
    fn mark(&mut self, start: usize, span: Span) {
        self.code.marks.push((start..self.here(), span));
    }

    fn separated<T>(&mut self, items: &[T], separator: &str, mut write: impl FnMut(&mut Self, &T)) {
        for (index, item) in items.iter().enumerate() {
            self.put(if index > 0 { separator } else { "" });
            write(self, item);
        }
    }

    fn indent(&mut self) {
        self.code.text.extend(std::iter::repeat_n("    ", self.depth));
    }

    /// A line that the source does not have.
    fn line(&mut self, text: &str) {
        self.indent();
        self.put(text);
        self.put("\n");
    }

    /// A line that was made from `span`, and says so.
    fn line_from(&mut self, span: Span, write: impl FnOnce(&mut Self)) {
        self.indent();
        let start = self.here();
        write(self);
        self.mark(start, span);
        let line = self.first_line + self.line_starts.partition_point(|&at| at <= span.start as usize);
        self.put(&format!("  # line {line}\n"));
    }

    fn text_of(&self, ident: Ident) -> &'m str {
        &self.module.names[ident.name]
    }

    fn name(&mut self, name: &'m str, span: Span) {
        // A name in other letters, such as `ｎｏｔ`, may be a keyword once it is normalised.
        if name.starts_with(PREFIX) || is_keyword(name) {
            self.reserved.get_or_insert((name, span));
        }
        self.put(name);
    }

    fn ident(&mut self, ident: Ident) {
        self.name(self.text_of(ident), ident.span);
    }

    fn name_of(&self, variable: Variable) -> &'m str {
        &self.module.names[self.module.scopes[variable.symbol].name]
    }

    fn variable(&mut self, variable: Variable) {
        let name = self.name_of(variable);
        if ALWAYS_THERE.contains(&name) && !self.judge.allows(List::Builtins, name) {
            self.reserved.get_or_insert((name, variable.span));
        }
        self.name(name, variable.span);
    }
}

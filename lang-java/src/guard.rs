//! Adds the policy's step, time and stack budgets to a checked program, as plain Java on the same lines.
//!
//! Every loop body, method, constructor and lambda takes a step. Once a budget is spent, every further step throws, and
//! so does every return; each `catch` and `finally` starts with a step, so none of them runs. The guard's class has a name
//! that occurs nowhere in the program, so the program can neither use it nor hide it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use hashbrown::HashSet;
use stelp_core::{Fact, Findings, Limits, Rule, Source, Stop, TextRange};

use crate::syntax::ast::{ClassKind, Unit};
use crate::syntax::{Token, TokenKind};

const RUNTIME: &str = include_str!("../data/Guard.java");
/// The name of the class in [`RUNTIME`].
const PLACEHOLDER: &str = "Guard";

/// A place where the guard is called.
pub(crate) enum Site {
    /// The statements of a method, a constructor or a lambda, with or without their braces.
    Function(TextRange),
    LoopBody(TextRange),
    /// The block of a `catch` with its variable, or of a `finally`.
    Handler {
        body: TextRange,
        variable: Option<TextRange>,
    },
    /// The start of a class whose instances run initializers, which can recurse without any method.
    Construction(u32),
}

#[derive(Default)]
pub(crate) struct Sites {
    statements: Vec<Site>,
    /// The lambdas whose body is an expression, and whether each returns its value, if that is known.
    lambdas: BTreeMap<TextRange, Option<bool>>,
}

impl Sites {
    pub fn add(&mut self, site: Site) {
        self.statements.push(site);
    }

    pub fn add_lambda(&mut self, body: TextRange, returns: Option<bool>) {
        let known = self.lambdas.entry(body).or_default();
        *known = known.or(returns);
    }
}

/// Text to put around a range of the code.
struct Wrap {
    range: TextRange,
    before: String,
    after: String,
}

/// The guarded program. A lambda that cannot be guarded is noted, and the text is then of no use.
pub(crate) fn insert(
    source: &Source,
    tokens: &[Token<'_>],
    unit: &Unit<'_>,
    sites: &Sites,
    findings: &mut Findings<'_>,
) -> String {
    let (code, guard) = (source.code(), class_name(tokens, unit));
    let wrap = |range, before: String, after: &str| Wrap { range, before, after: after.into() };
    let function = |range, open: &str, close: &str| {
        wrap(
            range,
            format!("{{{guard}.enter();try{{{open}"),
            &format!("{close}}}finally{{{guard}.depth--;if({guard}.halt!=null)throw {guard}.halt;}}}}"),
        )
    };
    let mut wraps = Vec::from_iter(sites.statements.iter().map(|site| match *site {
        Site::Function(body) => function(body, "", ""),
        Site::LoopBody(body) | Site::Handler { body, variable: None } => wrap(body, format!("{{{guard}.step();"), "}"),
        Site::Handler { body, variable: Some(name) } => {
            wrap(body, format!("{{{guard}.caught({});", &code[Range::from(name)]), "}")
        }
        Site::Construction(at) => wrap(TextRange::new(at, at), format!("{{{guard}.step();}}"), ""),
    }));
    for (&body, returns) in &sites.lambdas {
        match returns {
            Some(returns) => wraps.push(function(body, if *returns { "return " } else { "" }, ";")),
            None => {
                let message = "cannot tell whether this lambda returns a value, so it cannot be guarded";
                let help = "give the lambda a body in braces";
                findings.note(body, Fact::Found { rule: Rule::Unsupported, subject: "", message, help });
            }
        }
    }
    // A launcher runs the first class of a file, whereas among bare statements a class must come before its use.
    let class = runtime(&guard, &findings.judge().policy().limits);
    wraps.extend(unit.classes.last().map(|last| match last.kind {
        ClassKind::Snippet => wrap(TextRange::new(last.body.start, last.body.start), class + " ", ""),
        _ => wrap(TextRange::new(last.body.end, last.body.end), format!(" {class}"), ""),
    }));
    let lines_before = source.span(TextRange::default()).line as usize - 1;
    "\n".repeat(lines_before) + &apply(code, &wraps)
}

/// Named after the program's first class, so that guarded files can be compiled together.
fn class_name(tokens: &[Token<'_>], unit: &Unit<'_>) -> String {
    let names = tokens.iter().filter(|token| token.kind == TokenKind::Identifier);
    // A member class `StelpGuard` of `Main` would take the binary name `Main$StelpGuard` too.
    let taken: HashSet<&str> = names.filter_map(|name| name.text.rsplit('$').next()).collect();
    let suffixes = std::iter::once(String::new()).chain((2..=taken.len() + 2).map(|number| number.to_string()));
    let free = suffixes.map(|suffix| format!("StelpGuard{suffix}")).find(|name| !taken.contains(&**name));
    let first = unit.classes.first().map_or("", |class| class.name.text);
    // The name is repeated at every site, so it must not grow with the program.
    format!("{}${}", &first[..first.floor_char_boundary(64)], free.unwrap_or_default())
}

/// The guard's class on one line.
fn runtime(name: &str, limits: &Limits) -> String {
    let lines = RUNTIME.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//"));
    let mut class = Vec::from_iter(lines).join(" ");
    let budgets = [
        ("STEPS", limits.steps, Stop::Steps),
        ("NANOSECONDS", limits.timeout_ms.saturating_mul(1_000_000), Stop::Time),
        ("DEPTH", limits.stack_depth, Stop::Stack),
    ];
    for (budget, amount, stop) in budgets {
        let message = format!("\"{}: {}\"", stop.rule().name(), stop.violation(limits).message);
        class = class.replace(&format!("OUT_OF_{budget}"), &message);
        class = class.replace(budget, &format!("{}L", amount.min(i64::MAX as u64)));
    }
    class.replace(PLACEHOLDER, name)
}

/// The ranges nest, and no two that hold any text are equal.
fn apply(code: &str, wraps: &[Wrap]) -> String {
    // At one offset: ranges end, the innermost first; then the empty ones; then ranges start, the outermost first.
    let mut insertions = Vec::with_capacity(wraps.len() * 2);
    for Wrap { range: TextRange { start, end }, before, after } in wraps {
        let (opening, closing) = if start == end { (1, 1) } else { (2, 0) };
        insertions.extend([((*start, opening, Reverse(*end)), before), ((*end, closing, Reverse(*start)), after)]);
    }
    insertions.sort_by_key(|(order, _)| *order);
    let (mut text, mut copied) = (String::with_capacity(code.len() * 2), 0);
    for ((offset, ..), insertion) in insertions {
        text.extend([&code[copied..offset as usize], insertion]);
        copied = offset as usize;
    }
    text + &code[copied..]
}

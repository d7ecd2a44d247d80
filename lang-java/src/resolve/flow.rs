//! Control flow within one function: its complexity, its nested loops, the loops that nothing leaves, and whether a
//! statement can complete normally.

use stelp_core::{Fact, TextRange};

use super::Resolver;
use crate::syntax::ast::{Stmt, StmtKind};
use crate::types::Ty;

/// A statement that a jump can go to, or out of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Target<'a> {
    Loop,
    Switch,
    SwitchValue,
    Label(&'a str),
}

#[derive(Default)]
pub(super) struct Function<'a> {
    pub branches: u32,
    /// How many `try` blocks with a `catch` are around.
    pub handlers: u32,
    /// The declared type of its result.
    pub result: Ty,
    /// The type of what it has returned so far.
    pub returned: Option<Ty>,
    /// The method that calls from here are made by.
    pub caller: Option<usize>,
    /// What the innermost switch expression must give.
    pub yielded: Ty,
    /// Innermost last, each with whether something leaves it.
    targets: Vec<(Target<'a>, bool)>,
}

impl<'a> Function<'a> {
    pub fn returning(result: Ty, caller: Option<usize>) -> Self {
        Self { result, caller, ..Self::default() }
    }

    pub fn open(&mut self, target: Target<'a>) {
        self.targets.push((target, false));
    }

    /// Returns whether a jump leaves the statement.
    pub fn close(&mut self) -> bool {
        self.targets.pop().is_some_and(|(_, is_left)| is_left)
    }

    pub fn loop_depth(&self) -> u32 {
        self.targets.iter().filter(|(target, _)| *target == Target::Loop).count() as u32
    }

    /// Marks all that a `break`, `continue`, `yield`, `return` or `throw` leaves.
    pub fn jump(&mut self, statement: &StmtKind<'a>) {
        let innermost = |wanted: &[Target<'a>]| self.targets.iter().rposition(|(target, _)| wanted.contains(target));
        let first_left = match statement {
            StmtKind::Break(None) => innermost(&[Target::Loop, Target::Switch]),
            StmtKind::Break(Some(label)) => innermost(&[Target::Label(label.text)]),
            StmtKind::Continue(None) => innermost(&[Target::Loop]).map(|at| at + 1),
            StmtKind::Continue(Some(label)) => innermost(&[Target::Label(label.text)]).map(|at| at + 2),
            StmtKind::Yield(_) => innermost(&[Target::SwitchValue]),
            _ => None,
        };
        self.targets.iter_mut().skip(first_left.unwrap_or(0)).for_each(|(_, is_left)| *is_left = true);
    }
}

impl<'a> Resolver<'a, '_> {
    /// Starts a function, and returns the one around it.
    pub(super) fn begin(&mut self, function: Function<'a>) -> Box<Function<'a>> {
        Box::new(std::mem::replace(&mut self.function, function))
    }

    /// Ends a function, and returns the type of what it returns.
    pub(super) fn end(&mut self, mut outer: Box<Function<'a>>, name: &str, range: TextRange) -> Ty {
        std::mem::swap(&mut self.function, &mut outer);
        self.findings.note(range, Fact::Complexity { function: name, score: outer.branches + 1 });
        outer.returned.take().unwrap_or_default()
    }
}

/// Whether a statement can complete normally (JLS 14.22), if that shows without evaluating constants or following jumps.
pub(super) fn completes(statement: &Stmt<'_>) -> Option<bool> {
    match &statement.kind {
        StmtKind::Block(statements) | StmtKind::Synchronized(_, statements) => {
            statements.last().map_or(Some(true), completes)
        }
        StmtKind::If { arms, otherwise } => any_completes(arms.iter().map(|(_, arm)| arm), otherwise.as_deref()),
        StmtKind::Break(_) | StmtKind::Continue(_) | StmtKind::Return(_) | StmtKind::Yield(_) | StmtKind::Throw(_) => {
            Some(false)
        }
        StmtKind::Local(_)
        | StmtKind::Class(_)
        | StmtKind::Expression(_)
        | StmtKind::Assert(_)
        | StmtKind::Delegate { .. } => Some(true),
        StmtKind::Loop(_) | StmtKind::Switch(_) | StmtKind::Try(_) | StmtKind::Labeled(..) => None,
    }
}

/// The same for an `if` with these branches.
pub(super) fn any_completes<'s>(
    arms: impl Iterator<Item = &'s Stmt<'s>>,
    otherwise: Option<&'s Stmt<'s>>,
) -> Option<bool> {
    let Some(otherwise) = otherwise else { return Some(true) };
    let mut answer = Some(false);
    for branch in arms.chain([otherwise]) {
        match completes(branch) {
            Some(true) => return Some(true),
            Some(false) => {}
            None => answer = None,
        }
    }
    answer
}

//! The walk over the tree that emits code.
//!
//! A frame's variables take its first registers and temporaries are stacked above them. Three rules keep that safe:
//! - A method that is given a `dst` writes it only as its last act, unless it is a temporary. So `dst` may be a variable
//!   that the expression reads, and an exception leaves that variable as it was.
//! - A variable's own register serves as an operand only if no `:=` can rebind it in the meantime.
//! - Statements and expressions free the temporaries that they take. An `operand` stays taken until its caller ends.

mod annotations;
mod calls;
mod classes;
mod conditions;
mod displays;
mod exceptions;
mod expressions;
mod frames;
mod functions;
mod loops;
mod patterns;
mod statements;
mod suspension;
mod targets;
mod variables;

use std::collections::BTreeSet;

use stelp_python_front::ast::{Expr, ExprKind, Ident, Module, StmtKind};
use stelp_python_front::scopes::{Access, ScopeId, SymbolId};

use crate::assembler::Assembler;
use crate::pool::Pool;
use crate::{Error, Instr, Mode, Reg, Simple, Unit};
use frames::Frame;

struct Generator<'a> {
    module: &'a Module,
    source: &'a str,
    mode: Mode,
    pool: Pool,
    asm: Assembler,
    frame: Frame,
    /// The functions whose compilation waits for the current one, outermost first.
    enclosing: Vec<(Assembler, Frame)>,
    /// For each symbol that the current frame owns or captures, its register.
    homes: Vec<Reg>,
    /// Each frame that names a builtin which looks at variables, with each scope whose variables that may see.
    inspected: BTreeSet<(ScopeId, ScopeId)>,
    /// The program has a global of its own called `super`.
    shadows_super: bool,
    /// The first error. Generation goes on after it, so that no method needs to return one.
    error: Option<Error>,
}

pub(crate) fn unit(module: &Module, source: &str, mode: Mode) -> Result<Unit, Error> {
    let mut generator = Generator {
        module,
        source,
        mode,
        pool: Pool::default(),
        asm: Assembler::new(module.scopes[ScopeId::MODULE].span),
        frame: Frame::new(ScopeId::MODULE),
        enclosing: Vec::new(),
        homes: vec![0; module.scopes.symbols().len()],
        inspected: BTreeSet::new(),
        shadows_super: false,
        error: None,
    };
    generator.survey_globals();
    generator.module_body();
    generator.error.map_or(Ok(generator.pool.unit), Err)
}

impl<'a> Generator<'a> {
    fn survey_globals(&mut self) {
        let scopes = &self.module.scopes;
        for symbol in scopes.symbols().iter().filter(|symbol| symbol.access == Access::Global) {
            match &self.module.names[symbol.name] {
                "eval" | "exec" | "locals" | "vars" | "dir" => {
                    let frame = scopes[symbol.scope].frame;
                    let outwards = |&scope: &ScopeId| scopes[scope].parent.filter(|_| scope != frame);
                    let visible = std::iter::successors(Some(symbol.scope), outwards);
                    self.inspected.extend(visible.map(|scope| (frame, scope)));
                }
                "super" => self.shadows_super |= symbol.is_bound,
                _ => {}
            }
        }
    }

    fn module_body(&mut self) {
        let body = self.module.body.as_slice();
        self.prologue();
        let value = self.asm.push();
        if self.records_annotations() {
            self.asm.emit(Instr::BuildDict { dst: value, first: value, count: 0 });
            self.store_global("__annotations__", value);
        }
        // A lone string is the module's value, as `eval` needs.
        if let Some(doc) = self.docstring(body).filter(|_| body.len() > 1) {
            self.asm.emit(Instr::LoadConstant { dst: value, constant: doc });
            self.store_global("__doc__", value);
        }
        if let [statements @ .., last] = body
            && let StmtKind::Expr(result) = &last.kind
        {
            self.block(statements);
            self.expression(result, value);
        } else {
            self.block(body);
            self.asm.emit(Instr::Load { dst: value, value: Simple::Unbound });
        }
        self.asm.emit(Instr::Return { src: value });
        self.finish_module();
    }

    /// Records that the tree has something which the front-end promises to refuse.
    fn malformed(&mut self, what: &str) {
        self.error.get_or_insert_with(|| Error::Internal(format!("the tree has {what}")));
    }

    fn ident(&self, ident: Ident) -> &'a str {
        &self.module.names[ident.name]
    }

    fn symbol_name(&self, symbol: SymbolId) -> &'a str {
        &self.module.names[self.module.scopes[symbol].name]
    }

    /// The name that `expr` is, if it reads a global or a builtin.
    fn global_name(&self, expr: &Expr) -> Option<&'a str> {
        match expr.kind {
            ExprKind::Name(variable) if self.module.scopes.access(variable.symbol) == Access::Global => {
                Some(self.symbol_name(variable.symbol))
            }
            _ => None,
        }
    }

    fn load_text(&mut self, text: &str, dst: Reg) {
        let constant = self.pool.text(text);
        self.asm.emit(Instr::LoadConstant { dst, constant });
    }

    fn push_text(&mut self, text: &str) -> Reg {
        let dst = self.asm.push();
        self.load_text(text, dst);
        dst
    }

    fn push_simple(&mut self, value: Simple) -> Reg {
        let dst = self.asm.push();
        self.asm.emit(Instr::Load { dst, value });
        dst
    }

    /// A register in which to work towards `dst`: the topmost one, so that it can be the base of a call.
    fn accumulator(&mut self, dst: Reg) -> Reg {
        if dst >= self.frame.variables && dst + 1 == self.asm.top { dst } else { self.asm.push() }
    }
}

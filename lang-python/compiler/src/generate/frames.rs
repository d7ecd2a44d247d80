//! Opens and closes the code of a function: lays out its variables, emits its prologue and writes its [`Code`].

use std::mem;

use stelp_python_front::ast::{Parameter, ParameterKind};
use stelp_python_front::scopes::{Access, Scope, ScopeId, ScopeKind, SymbolId};

use super::Generator;
use super::exceptions::Block;
use crate::assembler::Assembler;
use crate::{Code, CodeKind, ConstantId, Error, Instr, Local, MAX_REGISTERS, Parameters, Reg, Simple};

pub(super) struct Frame {
    pub scope: ScopeId,
    /// How many registers the arguments take.
    pub arguments: Reg,
    /// How many registers the arguments, captured cells and other variables take.
    pub variables: Reg,
    /// The first positional parameter, which `super()` passes on.
    pub receiver: Option<SymbolId>,
    /// The statements around the current one that a `break`, `continue` or `return` has to know of.
    pub blocks: Vec<Block>,
    /// The variables that must start unbound, because some instruction checks them. May repeat.
    pub checked: Vec<Reg>,
    /// The variables that `eval` and its kin see.
    pub visible: Vec<Local>,
    /// Empty for the module.
    pub qualified_name: String,
    pub parameters: Parameters,
    pub doc: Option<ConstantId>,
    pub annotated: bool,
    captures: Vec<Reg>,
}

impl Frame {
    pub fn new(scope: ScopeId) -> Self {
        Frame {
            scope,
            arguments: 0,
            variables: 0,
            receiver: None,
            blocks: Vec::new(),
            checked: Vec::new(),
            visible: Vec::new(),
            qualified_name: String::new(),
            parameters: Parameters::default(),
            doc: None,
            annotated: false,
            captures: Vec::new(),
        }
    }
}

impl<'a> Generator<'a> {
    pub(super) fn scope(&self) -> &'a Scope {
        &self.module.scopes[self.frame.scope]
    }

    pub(super) fn is_inspected(&self, scope: ScopeId) -> bool {
        self.inspected.contains(&(self.frame.scope, scope))
    }

    /// The `__qualname__` of something called `name` that the current frame defines.
    pub(super) fn qualify(&self, name: &str) -> String {
        let frames = self.enclosing.iter().map(|(_, frame)| frame).chain([&self.frame]);
        let mut kinds = frames.rev().map(|frame| (self.module.scopes[frame.scope].kind, &frame.qualified_name));
        match kinds.find(|(kind, _)| *kind != ScopeKind::TypeParams) {
            Some((ScopeKind::Function | ScopeKind::Lambda, outer)) => [outer, ".<locals>.", name].concat(),
            Some((ScopeKind::Module, _)) | None => name.to_owned(),
            Some((_, outer)) => [outer, ".", name].concat(),
        }
    }

    /// Starts a function that the program declares.
    pub(super) fn enter_function(&mut self, scope: ScopeId, qualified_name: String, parameters: &[Parameter]) {
        self.enter(scope, qualified_name);
        let is_variadic = |p: &&Parameter| matches!(p.kind, ParameterKind::VarPositional | ParameterKind::VarKeyword);
        for parameter in parameters.iter().filter(|p| !is_variadic(p)).chain(parameters.iter().filter(is_variadic)) {
            self.declare(parameter);
        }
        self.frame.arguments = self.asm.top;
        self.lay_out_variables(parameters.len());
    }

    /// Starts a function that only compiled code calls, whose `count` arguments have no symbols.
    pub(super) fn enter_hidden(&mut self, scope: ScopeId, qualified_name: String, count: Reg) {
        self.enter(scope, qualified_name);
        self.frame.parameters.names = (0..count).map(|index| self.pool.text(&format!(".{index}"))).collect();
        self.frame.parameters.positional = count;
        self.frame.parameters.positional_only = count;
        self.asm.reserve(count.into());
        self.frame.arguments = self.asm.top;
        self.lay_out_variables(0);
    }

    fn enter(&mut self, scope: ScopeId, qualified_name: String) {
        let asm = mem::replace(&mut self.asm, Assembler::new(self.module.scopes[scope].span));
        let frame = mem::replace(&mut self.frame, Frame { qualified_name, ..Frame::new(scope) });
        self.enclosing.push((asm, frame));
    }

    fn declare(&mut self, parameter: &Parameter) {
        let symbol = parameter.variable.symbol;
        let register = self.asm.push();
        self.homes[symbol.index()] = register;
        self.asm.set_assigned(register, true);
        let name = self.pool.text(self.symbol_name(symbol));
        let signature = &mut self.frame.parameters;
        match parameter.kind {
            ParameterKind::PositionalOnly | ParameterKind::Positional => {
                self.frame.receiver.get_or_insert(symbol);
                signature.names.push(name);
                // The sums saturate only in a frame that is refused for its size.
                signature.positional = register + 1;
                signature.defaults = signature.defaults.saturating_add(parameter.default.is_some().into());
                if parameter.kind == ParameterKind::PositionalOnly {
                    signature.positional_only = signature.positional;
                }
            }
            ParameterKind::KeywordOnly => {
                signature.names.push(name);
                signature.keyword_defaults.push(parameter.default.is_some());
            }
            ParameterKind::VarPositional => signature.rest = true,
            ParameterKind::VarKeyword => signature.keywords = true,
        }
    }

    /// Gives registers to the variables after the first `declared`, and to the captured cells.
    fn lay_out_variables(&mut self, declared: usize) {
        let scope = self.scope();
        for symbol in scope.locals.iter().skip(declared) {
            self.homes[symbol.index()] = self.asm.push();
        }
        for symbol in &scope.free {
            self.frame.captures.push(mem::replace(&mut self.homes[symbol.index()], self.asm.push()));
        }
        self.prologue();
    }

    pub(super) fn prologue(&mut self) {
        let scope = self.scope();
        if self.is_inspected(self.frame.scope) {
            self.expose_variables();
        }
        self.frame.variables = self.asm.top;
        if let Some(first) = scope.free.first() {
            self.asm.emit(Instr::LoadCaptures { first: self.homes[first.index()] });
        }
        for &symbol in &scope.locals {
            let reg = self.homes[symbol.index()];
            if self.is_cell(symbol) {
                if reg >= self.frame.arguments {
                    self.asm.emit(Instr::Load { dst: reg, value: Simple::Unbound });
                }
                self.asm.emit(Instr::MakeCell { reg });
            } else if self.module.scopes[symbol].is_deleted {
                self.asm.deletable.insert(reg);
            }
        }
        if scope.is_generator || scope.is_coroutine {
            self.asm.emit(Instr::Suspend);
        }
    }

    pub(super) fn is_cell(&self, symbol: SymbolId) -> bool {
        matches!(self.module.scopes.access(symbol), Access::Cell(_))
    }

    fn expose_variables(&mut self) {
        let scope = self.scope();
        if scope.kind != ScopeKind::Class {
            scope.locals.iter().chain(&scope.free).for_each(|&symbol| self.expose(symbol));
        }
        // The variables of comprehensions get registers of their own, which are unbound outside them.
        let frame = self.frame.scope;
        let inner = self.inspected.range((frame, frame)..).take_while(|entry| entry.0 == frame).skip(1);
        for &symbol in inner.flat_map(|&(_, scope)| &self.module.scopes[scope].locals).collect::<Vec<_>>() {
            self.homes[symbol.index()] = self.asm.push();
            self.expose(symbol);
        }
    }

    fn expose(&mut self, symbol: SymbolId) {
        let (register, is_cell) = (self.homes[symbol.index()], self.is_cell(symbol));
        let name = self.pool.text(self.symbol_name(symbol));
        self.frame.visible.push(Local { name, register, is_cell });
        self.frame.checked.push(register);
    }

    /// Ends the current function, and makes it in the enclosing one, from the defaults that start at `first`.
    pub(super) fn leave(&mut self, name: &str, first: Reg, dst: Reg) {
        let Some((asm, frame)) = self.enclosing.pop() else { return };
        for (symbol, &register) in self.scope().free.iter().zip(&self.frame.captures) {
            self.homes[symbol.index()] = register;
        }
        let code = self.assemble(name, asm, frame);
        self.pool.unit.codes.push(code);
        // The module's body, which is finished last, will be put before all others.
        self.asm.emit(Instr::MakeFunction { dst, first, code: self.pool.unit.codes.len() as u32 });
    }

    pub(super) fn finish_module(&mut self) {
        let code = self.assemble("<module>", Assembler::default(), Frame::new(ScopeId::MODULE));
        self.pool.unit.codes.insert(0, code);
    }

    /// Writes out the current function, and goes on with `next_asm` and `next_frame`.
    fn assemble(&mut self, name: &str, next_asm: Assembler, next_frame: Frame) -> Code {
        let scope = self.scope();
        let asm = mem::replace(&mut self.asm, next_asm);
        let mut frame = mem::replace(&mut self.frame, next_frame);
        let registers = asm.peak.max(1);
        if registers > MAX_REGISTERS {
            self.error.get_or_insert(Error::TooManyRegisters { span: scope.span });
        }
        frame.checked.retain(|register| (frame.arguments..frame.variables).contains(register));
        frame.checked.sort_unstable();
        frame.checked.dedup();
        let unbind = frame.checked.iter().map(|&dst| Instr::Load { dst, value: Simple::Unbound });
        let placement = asm.finish(unbind, frame.variables, self.is_program(), &mut self.pool.unit);
        let name = self.pool.text(name);
        Code {
            kind: match (scope.is_generator, scope.is_coroutine) {
                (false, false) => CodeKind::Function,
                (true, false) => CodeKind::Generator,
                (false, true) => CodeKind::Coroutine,
                (true, true) => CodeKind::AsyncGenerator,
            },
            entry: placement.entry,
            registers,
            cost: 1 + placement.length / 64,
            parameters: frame.parameters,
            name,
            qualified_name: if frame.qualified_name.is_empty() { name } else { self.pool.text(&frame.qualified_name) },
            doc: frame.doc,
            annotated: frame.annotated,
            captures: frame.captures,
            handlers: placement.handlers,
            handling: placement.handling,
            locals: frame.visible,
        }
    }

    pub(super) fn is_program(&self) -> bool {
        self.mode == crate::Mode::Program
    }
}

//! Chains of attributes, subscripts and calls, and calls of the VM's intrinsics.

use stelp_python_front::ast::{Argument, ArgumentKind, Expr, ExprKind, Link, LinkKind};
use stelp_python_front::link_places;
use stelp_python_front::scopes::ScopeKind;

use super::Generator;
use super::displays::{CHUNK, Collection};
use super::expressions::boolean;
use crate::{Constant, ConstantId, Instr, Intrinsic, Reg, Simple, fold};

/// A call with more arguments passes them in a list and a dict.
const MAX_REGISTER_ARGUMENTS: usize = 255;

/// An argument of an intrinsic.
#[derive(Clone, Copy)]
pub(super) enum Operand<'a> {
    Register(Reg),
    Value(&'a Expr),
    Constant(ConstantId),
    Text(&'a str),
    Count(usize),
    Flag(bool),
}

/// The callee and any first arguments of a call, which stand in the topmost registers.
#[derive(Clone, Copy)]
pub(super) struct Callee {
    pub base: Reg,
    /// `LoadMethod` prepared it.
    pub method: bool,
    /// One more positional argument, after those in the source.
    pub extra: Option<Reg>,
}

impl Callee {
    pub fn at(base: Reg) -> Self {
        Callee { base, method: false, extra: None }
    }
}

fn is_positional(argument: &&Argument) -> bool {
    matches!(argument.kind, ArgumentKind::Positional | ArgumentKind::Starred)
}

fn needs_spreading(arguments: &[Argument]) -> bool {
    arguments.len() > MAX_REGISTER_ARGUMENTS
        || arguments.iter().any(|argument| matches!(argument.kind, ArgumentKind::Starred | ArgumentKind::DoubleStarred))
}

impl Generator<'_> {
    pub(super) fn chain(&mut self, start: &Expr, mut links: &[Link], dst: Reg) {
        let base = self.accumulator(dst);
        let output = |rest: &[Link]| if rest.is_empty() { dst } else { base };
        let (mut object, count) = (base, links.len());
        let places = link_places(links, self.source);
        match links {
            [first, rest @ ..] if self.rewritten_call(start, first, base, output(rest)) => links = rest,
            _ => object = self.operand_in(start, base),
        }
        let mut places = places.skip(count - links.len());
        while let [link, rest @ ..] = links {
            self.asm.top = base + 1;
            self.asm.span = places.next().unwrap_or(link.span);
            links = rest;
            match (&link.kind, rest) {
                (LinkKind::Attribute(name), [Link { kind: LinkKind::Call(arguments), span }, rest @ ..])
                    if !needs_spreading(arguments) =>
                {
                    links = rest;
                    let site = self.pool.site(self.ident(*name));
                    self.asm.push();
                    self.asm.emit(Instr::LoadMethod { base, object, site });
                    self.asm.span = places.next().unwrap_or(*span);
                    self.call(Callee { method: true, ..Callee::at(base) }, arguments, output(rest));
                }
                (LinkKind::Attribute(name), _) => {
                    let site = self.pool.site(self.ident(*name));
                    self.asm.emit(Instr::GetAttr { dst: output(rest), object, site });
                }
                (LinkKind::Call(arguments), _) => {
                    self.asm.copy(base, object);
                    self.asm.push();
                    self.call(Callee::at(base), arguments, output(rest));
                }
                (LinkKind::Subscript(index), _) => self.subscript(object, index, output(rest)),
            }
            object = base;
        }
    }

    /// Compiles `callee(...)` if it is one of the calls that the compiler gives a meaning, and says whether it was.
    fn rewritten_call(&mut self, callee: &Expr, link: &Link, base: Reg, dst: Reg) -> bool {
        let (LinkKind::Call(arguments), Some(name)) = (&link.kind, self.global_name(callee)) else { return false };
        let is_trusted = !self.is_program() && arguments.get(1).is_some_and(|name| fold::text(&name.value).is_some());
        let intrinsic = match name {
            "super" if arguments.is_empty() && !self.shadows_super => return self.bare_super(link, base, dst),
            "getattr" if is_trusted => Intrinsic::TrustedGetattr,
            "hasattr" if is_trusted => Intrinsic::TrustedHasattr,
            _ => return false,
        };
        self.asm.emit(Instr::LoadIntrinsic { dst: base, intrinsic });
        self.asm.push();
        self.call(Callee::at(base), arguments, dst);
        true
    }

    fn bare_super(&mut self, link: &Link, base: Reg, dst: Reg) -> bool {
        let scope = self.scope();
        let class = scope.class_cell.filter(|_| scope.kind != ScopeKind::Class && self.frame.parameters.positional > 0);
        let Some(class) = class else { return false };
        self.asm.span = link.span;
        self.load_global("super", base);
        self.asm.push();
        let (first, second) = (self.asm.push(), self.asm.push());
        self.load_cell(class, true, first);
        match self.frame.receiver {
            Some(receiver) => self.load(receiver, second),
            None => self.asm.copy(second, 0),
        }
        self.call(Callee::at(base), &[], dst);
        true
    }

    fn subscript(&mut self, object: Reg, index: &Expr, dst: Reg) {
        let instr = if let Some(key) = fold::immediate(index) {
            Instr::GetItemInt { dst, object, key }
        } else if let ExprKind::Slice { lower, upper, step } = &index.kind {
            Instr::GetSlice { dst, object, first: self.push_bounds([lower, upper, step]) }
        } else {
            Instr::GetItem { dst, object, key: self.operand(index) }
        };
        self.asm.emit(instr);
    }

    /// Calls `callee`, whose spare register is already taken, and frees all above its base.
    pub(super) fn call(&mut self, callee: Callee, arguments: &[Argument], dst: Reg) {
        let Callee { base, method, extra } = callee;
        if needs_spreading(arguments) {
            self.spread_positionals(callee, arguments);
            self.spread_keywords(base, arguments);
            self.asm.emit(Instr::CallSpread { dst, base });
        } else {
            for argument in arguments.iter().filter(is_positional) {
                self.push(&argument.value);
            }
            if let Some(extra) = extra {
                self.push_operand(Operand::Register(extra));
            }
            let mut names = Vec::new();
            for argument in arguments {
                if let ArgumentKind::Keyword(name) = argument.kind {
                    names.push(self.pool.text(self.ident(name)));
                    self.push(&argument.value);
                }
            }
            let count = self.asm.top.saturating_sub(base + 2);
            let instr = if names.is_empty() {
                Instr::Call { dst, base, count, method }
            } else {
                Instr::CallKeywords { dst, base, count, method, names: self.pool.constant(Constant::Tuple(names)) }
            };
            self.asm.emit(instr);
        }
        self.asm.top = base + 1;
    }

    fn spread_positionals(&mut self, Callee { base, extra, .. }: Callee, arguments: &[Argument]) {
        let (list, first) = (base + 1, base + 2);
        let mut positionals = arguments.iter().filter(is_positional).peekable();
        if self.asm.top == first
            && let Some(Argument { kind: ArgumentKind::Starred, value }) = positionals.peek()
            && arguments.iter().filter(is_positional).count() == 1
        {
            return self.expression(value, list);
        }
        for _ in 0..CHUNK {
            let Some(plain) = positionals.next_if(|next| matches!(next.kind, ArgumentKind::Positional)) else { break };
            self.push(&plain.value);
        }
        self.asm.emit(Instr::BuildList { dst: list, first, count: self.asm.top.saturating_sub(first) });
        self.asm.top = first;
        for Argument { kind, value } in positionals {
            self.add_item(Collection::List, list, value, matches!(kind, ArgumentKind::Starred));
        }
        if let Some(src) = extra {
            self.asm.emit(Instr::ListAppend { list, src });
        }
    }

    fn spread_keywords(&mut self, callee: Reg, arguments: &[Argument]) {
        let mut keywords = arguments.iter().filter(|argument| !is_positional(argument)).peekable();
        if keywords.peek().is_none() {
            self.push_simple(Simple::None);
            return;
        }
        let dict = self.push_named_run(&mut keywords);
        while keywords.peek().is_some() {
            let more = match keywords.next_if(|next| matches!(next.kind, ArgumentKind::DoubleStarred)) {
                Some(mapping) => Operand::Value(&mapping.value),
                None => Operand::Register(self.push_named_run(&mut keywords)),
            };
            self.push_intrinsic_call(
                Intrinsic::ExtendKeywords,
                &[Operand::Register(dict), more, Operand::Register(callee)],
            );
            self.asm.top = dict + 1;
        }
    }

    /// Makes a dict of the next few `name=value` arguments.
    fn push_named_run<'e>(&mut self, keywords: &mut std::iter::Peekable<impl Iterator<Item = &'e Argument>>) -> Reg {
        let dst = self.asm.push();
        let (first, mut count) = (self.asm.top, 0);
        while usize::from(count) < CHUNK
            && let Some(Argument { kind: ArgumentKind::Keyword(name), value }) = keywords.peek()
        {
            self.push_text(self.ident(*name));
            self.push(value);
            keywords.next();
            count += 1;
        }
        self.asm.emit(Instr::BuildDict { dst, first, count });
        self.asm.top = first;
        dst
    }

    pub(super) fn push_operand(&mut self, operand: Operand) -> Reg {
        let dst = self.asm.push();
        match operand {
            Operand::Register(src) => self.asm.copy(dst, src),
            Operand::Value(expr) => self.expression(expr, dst),
            Operand::Constant(constant) => self.asm.emit(Instr::LoadConstant { dst, constant }),
            Operand::Text(text) => self.load_text(text, dst),
            Operand::Count(count) => self.asm.emit(Instr::LoadInt { dst, value: count as i32 }),
            Operand::Flag(flag) => self.asm.emit(Instr::Load { dst, value: boolean(flag) }),
        }
        dst
    }

    /// Starts a call of `intrinsic`: what is pushed next are its arguments.
    pub(super) fn push_intrinsic(&mut self, intrinsic: Intrinsic) -> Reg {
        let base = self.asm.push();
        self.asm.emit(Instr::LoadIntrinsic { dst: base, intrinsic });
        self.asm.push();
        base
    }

    pub(super) fn call_intrinsic(&mut self, intrinsic: Intrinsic, operands: &[Operand], dst: Reg) {
        let base = self.push_intrinsic(intrinsic);
        for &operand in operands {
            self.push_operand(operand);
        }
        self.asm.emit(Instr::Call { dst, base, count: operands.len() as u16, method: false });
        self.asm.top = base;
    }

    /// Calls `intrinsic`, and leaves its result in a new temporary.
    pub(super) fn push_intrinsic_call(&mut self, intrinsic: Intrinsic, operands: &[Operand]) -> Reg {
        self.call_intrinsic(intrinsic, operands, self.asm.top);
        self.asm.push()
    }
}

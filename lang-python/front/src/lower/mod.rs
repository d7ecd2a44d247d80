//! The one lowering, from tokens and their outline to our own tree.
//!
//! The outline says how things nest. The tokens are consumed in order, each by the construct that expects it, so a
//! program is accepted only if every token has a place in CPython's grammar, whatever tree-sitter tolerated. Scopes
//! and symbols are created here; what they bind is worked out afterwards.

mod chain;
mod compound;
mod definition;
mod display;
mod escape;
mod expression;
mod import;
mod literal;
mod pattern;
mod pattern_rules;
mod statement;
mod target;

use unicode_normalization::UnicodeNormalization;

use crate::ast::{Ident, Module, Span, Stmt, StmtKind, Variable};
use crate::error::{ParseErrorKind, Parsed, invalid, too_deep};
use crate::lex::{Tok, Token};
use crate::names::{Name, Names};
use crate::outline::{Kind, Node, Nodes};
use crate::scopes::{ScopeId, ScopeKind, Scopes};
use crate::stop::Stop;
use crate::{MAX_NESTING, Mode, diagnose};

/// A name is copied, into each private name of a class and each member of a module, so its length must be bounded.
const MAX_NAME_BYTES: usize = 1000;

struct Lowering<'a> {
    source: &'a str,
    tokens: &'a [Token],
    /// The index of the next token.
    at: usize,
    depth: usize,
    stop: Stop<'a>,
    names: Names,
    scopes: Scopes,
    scope: ScopeId,
    /// The innermost class, for mangling.
    class: Option<Name>,
}

pub(crate) fn lower(source: &str, tokens: &[Token], nodes: Nodes, mode: Mode, stop: Stop) -> Parsed<Module> {
    let scopes = Scopes::new(Span { start: 0, end: source.len() as u32 });
    let names = Names::default();
    let mut lowering =
        Lowering { source, tokens, at: 0, depth: 0, stop, names, scopes, scope: ScopeId::MODULE, class: None };
    let body = match mode {
        Mode::Module => lowering.statements(nodes, true)?,
        Mode::Expression => vec![lowering.lone_expression(nodes)?],
    };
    lowering.expect(Tok::End)?;
    Ok(Module { body, names: lowering.names, scopes: lowering.scopes, future_annotations: false })
}

impl<'a> Lowering<'a> {
    fn lone_expression(&mut self, mut nodes: Nodes) -> Parsed<Stmt> {
        let node = self.require(nodes.pop(), Kind::Expression)?;
        let value = self.bare_tuple(node.children, Self::expression)?;
        self.expect(Tok::Newline)?;
        Ok(Stmt { span: value.span, kind: StmtKind::Expr(value) })
    }

    fn peek(&self) -> Tok {
        self.peek_at(0)
    }

    fn peek_at(&self, ahead: usize) -> Tok {
        self.tokens.get(self.at + ahead).map_or(Tok::End, |token| token.kind)
    }

    /// The span of the next token.
    fn here(&self) -> Span {
        self.tokens[self.at.min(self.tokens.len() - 1)].span
    }

    /// From `start` to the last token consumed that is not layout.
    fn since(&self, start: Span) -> Span {
        let is_text = |token: &&Token| !matches!(token.kind, Tok::Newline | Tok::Dedent);
        self.tokens[..self.at].iter().rev().find(is_text).map_or(start, |last| start.to(last.span))
    }

    /// Consumes the next token, and gives its text.
    fn bump(&mut self) -> &'a str {
        let text = &self.source[self.here().range()];
        self.at += 1;
        text
    }

    fn eat(&mut self, kind: Tok) -> bool {
        let found = self.peek() == kind;
        self.at += usize::from(found);
        found
    }

    fn expect(&mut self, kind: Tok) -> Parsed<()> {
        if self.eat(kind) { Ok(()) } else { self.unexpected() }
    }

    fn unexpected<T>(&self) -> Parsed<T> {
        Err(diagnose::unexpected(self.source, self.tokens, self.at))
    }

    fn require<'n>(&self, node: Node<'n>, kind: Kind) -> Parsed<Node<'n>> {
        if node.kind == kind { Ok(node) } else { self.unexpected() }
    }

    /// Goes down by some levels; the caller takes `depth` back up. This bounds our own recursion, so a construct
    /// that takes much stack counts twice. The depth of the finished tree is checked afterwards.
    fn descend(&mut self, levels: usize) -> Parsed<()> {
        self.depth += levels;
        if self.depth > MAX_NESTING { too_deep(self.here()) } else { self.stop.step() }
    }

    /// Lowers nodes that commas separate, and a trailing comma if there is one. Says whether there was any comma.
    fn separated<T>(
        &mut self,
        mut nodes: Nodes,
        mut lower: impl FnMut(&mut Self, Node) -> Parsed<T>,
    ) -> Parsed<(Vec<T>, bool)> {
        let (mut items, mut any_comma) = (Vec::with_capacity(nodes.count()), false);
        while let Some(node) = nodes.next() {
            items.push(lower(self, node)?);
            if self.eat(Tok::Comma) {
                any_comma = true;
            } else if !nodes.is_empty() {
                return self.unexpected();
            }
        }
        Ok((items, any_comma))
    }

    /// Lowers what follows `token`, if that is next.
    fn after<T>(&mut self, token: Tok, lower: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<Option<T>> {
        if self.eat(token) { lower(self).map(Some) } else { Ok(None) }
    }

    fn ident(&mut self) -> Parsed<Ident> {
        if self.peek() != Tok::Name {
            return self.unexpected();
        }
        let (span, text) = (self.here(), self.bump());
        check_length(text, span)?;
        if text.is_ascii() {
            return Ok(Ident { name: self.names.intern(text), span });
        }
        let normal: String = text.nfkc().collect();
        if matches!(normal.as_str(), "None" | "True" | "False") {
            return invalid(span, format!("identifier field can't represent '{normal}' constant"));
        }
        Ok(Ident { name: self.names.intern(&normal), span })
    }

    /// `__x` within `class C` is `_C__x`.
    fn mangle(&mut self, ident: Ident) -> Ident {
        let Some(class) = self.class else { return ident };
        let (class, text) = (self.names[class].trim_start_matches('_'), &self.names[ident.name]);
        if !text.starts_with("__") || text.ends_with("__") || class.is_empty() {
            return ident;
        }
        let mangled = format!("_{class}{text}");
        Ident { name: self.names.intern(&mangled), ..ident }
    }

    fn variable_of(&mut self, ident: Ident) -> Variable {
        let name = self.mangle(ident).name;
        Variable { symbol: self.scopes.symbol(self.scope, name), span: ident.span }
    }

    fn variable(&mut self) -> Parsed<Variable> {
        let ident = self.ident()?;
        Ok(self.variable_of(ident))
    }

    /// Creates a scope within the current one, and makes it current.
    fn open_scope(&mut self, kind: ScopeKind) -> ScopeId {
        self.scope = self.scopes.add(kind, self.scope, self.here());
        self.scope
    }

    /// Ends the current scope, which began at `start`, and returns to its parent.
    fn close_scope(&mut self, start: Span) {
        self.scope = self.scopes.close(self.scope, self.since(start));
    }

    fn in_scope<T>(&mut self, scope: ScopeId, lower: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let current = std::mem::replace(&mut self.scope, scope);
        let lowered = lower(self);
        self.scope = current;
        lowered
    }
}

fn check_length(name: &str, span: Span) -> Parsed<()> {
    if name.len() > MAX_NAME_BYTES {
        return Err(ParseErrorKind::Limit.at(span, format!("a name is longer than {MAX_NAME_BYTES} bytes")));
    }
    Ok(())
}

//! Attribute references, calls and subscripts.

use hashbrown::HashSet;

use super::Lowering;
use super::expression::left_spine;
use crate::ast::{Argument, ArgumentKind, Expr, ExprKind, Link, LinkKind};
use crate::error::{Parsed, invalid};
use crate::lex::Tok;
use crate::outline::{Kind, Node, Nodes};

impl Lowering<'_> {
    pub(super) fn chain(&mut self, node: Node) -> Parsed<ExprKind> {
        let start = self.here();
        let (base, steps) = left_spine(node, |kind| matches!(kind, Kind::Attribute | Kind::Call | Kind::Subscript));
        let base = self.boxed(base)?;
        let mut links = Vec::with_capacity(steps.len());
        for step in steps.into_iter().rev() {
            let kind = match step.kind {
                Kind::Attribute => self.attribute(),
                Kind::Call => self.arguments(step.first_child()).map(LinkKind::Call),
                _ => self.index(step.children).map(LinkKind::Subscript),
            }?;
            links.push(Link { kind, span: self.since(start) });
        }
        Ok(ExprKind::Chain { base, links })
    }

    pub(super) fn attribute(&mut self) -> Parsed<LinkKind> {
        self.expect(Tok::Dot)?;
        let name = self.ident()?;
        Ok(LinkKind::Attribute(self.mangle(name)))
    }

    pub(super) fn arguments(&mut self, node: Node) -> Parsed<Vec<Argument>> {
        if self.peek() == Tok::OpenParen && node.kind == Kind::Comprehension {
            return Ok(vec![Argument { kind: ArgumentKind::Positional, value: self.expression(node)? }]);
        }
        self.expect(Tok::OpenParen)?;
        let (arguments, _) = self.separated(node.children, Self::argument)?;
        self.expect(Tok::CloseParen)?;
        self.check_arguments(&arguments)?;
        Ok(arguments)
    }

    fn argument(&mut self, mut node: Node) -> Parsed<Argument> {
        let kind = match node.kind {
            Kind::Keyword => {
                let name = self.ident()?;
                self.expect(Tok::Equal)?;
                node.children.pop();
                node = node.children.pop();
                ArgumentKind::Keyword(name)
            }
            Kind::DoubleStarred => {
                self.expect(Tok::DOUBLE_STAR)?;
                node = node.first_child();
                ArgumentKind::DoubleStarred
            }
            _ if self.eat(Tok::STAR) => ArgumentKind::Starred,
            _ => return self.named(node).map(|value| Argument { kind: ArgumentKind::Positional, value }),
        };
        self.expression(node).map(|value| Argument { kind, value })
    }

    fn check_arguments(&self, arguments: &[Argument]) -> Parsed<()> {
        let (mut keywords, mut unpacks_keywords) = (HashSet::new(), false);
        for Argument { kind, value } in arguments {
            let fault = match kind {
                ArgumentKind::Positional if unpacks_keywords => {
                    "positional argument follows keyword argument unpacking"
                }
                ArgumentKind::Positional if !keywords.is_empty() => "positional argument follows keyword argument",
                ArgumentKind::Starred if unpacks_keywords => {
                    "iterable argument unpacking follows keyword argument unpacking"
                }
                ArgumentKind::Positional | ArgumentKind::Starred => continue,
                ArgumentKind::DoubleStarred => {
                    unpacks_keywords = true;
                    continue;
                }
                ArgumentKind::Keyword(keyword) => {
                    self.check_assignable(*keyword)?;
                    if keywords.insert(keyword.name) {
                        continue;
                    }
                    return invalid(keyword.span, format!("keyword argument repeated: {}", &self.names[keyword.name]));
                }
            };
            return invalid(value.span, fault);
        }
        Ok(())
    }

    fn index(&mut self, items: Nodes) -> Parsed<Expr> {
        self.expect(Tok::OpenBracket)?;
        let mut index = self.bare_tuple(items, Self::index_item)?;
        if let ExprKind::Starred(_) = index.kind {
            index = Expr { span: index.span, kind: ExprKind::Tuple(vec![index]) };
        }
        self.expect(Tok::CloseBracket)?;
        Ok(index)
    }

    fn index_item(&mut self, node: Node) -> Parsed<Expr> {
        match node.kind {
            Kind::Slice => self.slice(node.children),
            _ if self.peek() == Tok::STAR => self.starred(node, Self::expression),
            _ => self.named(node),
        }
    }

    fn slice(&mut self, mut bounds: Nodes) -> Parsed<Expr> {
        let start = self.here();
        let mut bound = |this: &mut Self| match this.peek() {
            Tok::Colon | Tok::Comma | Tok::CloseBracket => Ok(None),
            _ => this.boxed(bounds.pop()).map(Some),
        };
        let lower = bound(self)?;
        self.expect(Tok::Colon)?;
        let upper = bound(self)?;
        let step = self.after(Tok::Colon, bound)?.flatten();
        Ok(Expr { kind: ExprKind::Slice { lower, upper, step }, span: self.since(start) })
    }
}

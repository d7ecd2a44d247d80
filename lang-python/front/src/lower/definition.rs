//! Functions, lambdas, classes and type aliases, with their parameters and type parameters.

use super::Lowering;
use crate::ast::{
    ClassDef, Expr, ExprKind, FunctionDef, Lambda, Lazy, Parameter, ParameterKind, Span, StmtKind, TypeAlias,
    TypeParam, TypeParamKind, TypeParams,
};
use crate::error::{Parsed, invalid};
use crate::lex::Tok;
use crate::outline::{Kind, Node, Nodes};
use crate::scopes::{ScopeId, ScopeKind};

/// A parameter list as far as it has been read.
struct Signature {
    parameters: Vec<Parameter>,
    /// Where defaults and annotations are evaluated.
    default_scope: ScopeId,
    annotation_scope: ScopeId,
    is_lambda: bool,
    has_slash: bool,
    star: Option<Span>,
}

impl Lowering<'_> {
    pub(super) fn definition(&mut self, mut parts: Nodes) -> Parsed<StmtKind> {
        let mut decorators = Vec::new();
        while let Some(decorator) = parts.next_if(Kind::Decorator) {
            self.expect(Tok::AT)?;
            decorators.push(self.named(decorator.first_child())?);
            self.expect(Tok::Newline)?;
        }
        if !decorators.is_empty() {
            parts = parts.pop().children;
        }
        // The name is read from its token.
        parts.pop();
        if self.peek() == Tok::Class { self.class(parts, decorators) } else { self.function(parts, decorators) }
    }

    fn function(&mut self, mut parts: Nodes, decorators: Vec<Expr>) -> Parsed<StmtKind> {
        let (start, outer) = (self.here(), self.scope);
        let is_async = self.eat(Tok::Async);
        self.expect(Tok::Def)?;
        let name = self.ident()?;
        let target = self.variable_of(name);
        let type_params = self.type_params(&mut parts)?;
        let annotation_scope = self.scope;
        let scope = self.open_scope(ScopeKind::Function);
        self.expect(Tok::OpenParen)?;
        let parameters = self.parameters(parts.pop().children, outer, Some(annotation_scope))?;
        self.expect(Tok::CloseParen)?;
        let returns = self.after(Tok::Arrow, |this| {
            this.in_scope(annotation_scope, |this| this.expression(parts.pop().first_child()))
        })?;
        let body = self.block(parts.pop())?;
        self.close_scopes_to(outer, start);
        let function =
            FunctionDef { name, target, is_async, decorators, type_params, parameters, returns, body, scope };
        Ok(StmtKind::FunctionDef(Box::new(function)))
    }

    fn class(&mut self, mut parts: Nodes, decorators: Vec<Expr>) -> Parsed<StmtKind> {
        let (start, outer, outer_class) = (self.here(), self.scope, self.class);
        self.expect(Tok::Class)?;
        let name = self.ident()?;
        let target = self.variable_of(name);
        if self.peek() == Tok::OpenBracket {
            self.class = Some(name.name);
        }
        let type_params = self.type_params(&mut parts)?;
        let arguments = parts.next_if(Kind::Arguments).map_or(Ok(Vec::new()), |list| self.arguments(list))?;
        self.class = Some(name.name);
        let scope = self.open_scope(ScopeKind::Class);
        let body = self.block(parts.pop())?;
        self.close_scopes_to(outer, start);
        self.class = outer_class;
        Ok(StmtKind::ClassDef(Box::new(ClassDef { name, target, decorators, type_params, arguments, body, scope })))
    }

    pub(super) fn type_alias(&mut self, mut parts: Nodes) -> Parsed<StmtKind> {
        let (start, outer) = (self.here(), self.scope);
        let name = self.ident()?;
        let target = self.variable_of(name);
        let mut left = parts.pop().first_child().children;
        left.pop();
        let type_params = self.type_params(&mut left)?;
        self.expect(Tok::Equal)?;
        let value = self.lazy(parts.pop().first_child())?;
        self.close_scopes_to(outer, start);
        Ok(StmtKind::TypeAlias(Box::new(TypeAlias { name, target, type_params, value })))
    }

    pub(super) fn lambda(&mut self, mut parts: Nodes) -> Parsed<ExprKind> {
        let (start, outer) = (self.here(), self.scope);
        self.expect(Tok::Lambda)?;
        let scope = self.open_scope(ScopeKind::Lambda);
        let list = parts.next_if(Kind::Parameters).map(|list| list.children).unwrap_or_default();
        let parameters = self.parameters(list, outer, None)?;
        self.expect(Tok::Colon)?;
        let body = self.expression(parts.pop())?;
        self.close_scope(start);
        Ok(ExprKind::Lambda(Box::new(Lambda { parameters, body, scope })))
    }

    fn close_scopes_to(&mut self, outer: ScopeId, start: Span) {
        while self.scope != outer {
            self.close_scope(start);
        }
    }

    fn lazy(&mut self, node: Node) -> Parsed<Lazy> {
        let start = self.here();
        let scope = self.open_scope(ScopeKind::Lazy);
        let value = self.expression(node)?;
        self.close_scope(start);
        Ok(Lazy { value, scope })
    }

    /// If there are type parameters, their scope is left open.
    fn type_params(&mut self, parts: &mut Nodes) -> Parsed<Option<TypeParams>> {
        let Some(list) = parts.next_if(Kind::TypeParams) else { return Ok(None) };
        let scope = self.open_scope(ScopeKind::TypeParams);
        self.expect(Tok::OpenBracket)?;
        let (params, _) = self.separated(list.children, Self::type_param)?;
        self.expect(Tok::CloseBracket)?;
        Ok(Some(TypeParams { params, scope }))
    }

    fn type_param(&mut self, node: Node) -> Parsed<TypeParam> {
        let kind = match self.peek() {
            Tok::STAR => TypeParamKind::TypeVarTuple,
            Tok::DOUBLE_STAR => TypeParamKind::ParamSpec,
            _ => TypeParamKind::TypeVar,
        };
        self.at += usize::from(kind != TypeParamKind::TypeVar);
        let name = self.ident()?;
        if kind != TypeParamKind::TypeVar && self.peek() == Tok::Colon {
            return invalid(self.here(), format!("cannot use bound with {kind:?}"));
        }
        let mut sides = node.first_child().children;
        sides.pop();
        let target = self.variable_of(name);
        Ok(TypeParam {
            kind,
            name,
            target,
            bound: self.after(Tok::Colon, |this| this.lazy(sides.pop().first_child()))?,
        })
    }

    fn parameters(
        &mut self,
        nodes: Nodes,
        default_scope: ScopeId,
        annotations: Option<ScopeId>,
    ) -> Parsed<Vec<Parameter>> {
        let mut signature = Signature {
            parameters: Vec::with_capacity(nodes.count()),
            default_scope,
            annotation_scope: annotations.unwrap_or(default_scope),
            is_lambda: annotations.is_none(),
            has_slash: false,
            star: None,
        };
        self.separated(nodes, |this, node| match this.parameter_kind(&mut signature)? {
            Some(kind) => this.parameter(node, kind, &mut signature),
            None => Ok(()),
        })?;
        let is_named =
            |parameter: &Parameter| matches!(parameter.kind, ParameterKind::VarPositional | ParameterKind::KeywordOnly);
        match signature.star {
            Some(star) if !signature.parameters.iter().any(is_named) => {
                invalid(star, "named arguments must follow bare *")
            }
            _ => Ok(signature.parameters),
        }
    }

    /// Consumes any `/`, `*` or `**`, and says what kind of parameter follows, if one does.
    fn parameter_kind(&mut self, signature: &mut Signature) -> Parsed<Option<ParameterKind>> {
        let here = self.here();
        if signature.parameters.last().is_some_and(|last| last.kind == ParameterKind::VarKeyword) {
            return invalid(here, "arguments cannot follow var-keyword argument");
        }
        let kind = match self.peek() {
            Tok::SLASH if signature.has_slash => return invalid(here, "/ may appear only once"),
            Tok::SLASH if signature.star.is_some() => return invalid(here, "/ must be ahead of *"),
            Tok::SLASH if signature.parameters.is_empty() => {
                return invalid(here, "at least one argument must precede /");
            }
            Tok::SLASH => {
                signature.has_slash = true;
                signature.parameters.iter_mut().for_each(|earlier| earlier.kind = ParameterKind::PositionalOnly);
                None
            }
            Tok::STAR if signature.star.is_some() => return invalid(here, "* argument may appear only once"),
            Tok::STAR => {
                signature.star = Some(here);
                (self.peek_at(1) == Tok::Name).then_some(ParameterKind::VarPositional)
            }
            Tok::DOUBLE_STAR => Some(ParameterKind::VarKeyword),
            Tok::OpenParen => return invalid(here, "Function parameters cannot be parenthesized"),
            _ if signature.star.is_some() => return Ok(Some(ParameterKind::KeywordOnly)),
            _ => return Ok(Some(ParameterKind::Positional)),
        };
        self.at += 1;
        Ok(kind)
    }

    fn parameter(&mut self, node: Node, kind: ParameterKind, signature: &mut Signature) -> Parsed<()> {
        let variable = self.variable()?;
        let mut parts = node.children;
        parts.pop();
        let mut annotation = None;
        if !signature.is_lambda && self.eat(Tok::Colon) {
            let lower = if kind == ParameterKind::VarPositional { Self::starrable } else { Self::expression };
            annotation =
                Some(self.in_scope(signature.annotation_scope, |this| lower(this, parts.pop().first_child()))?);
        }
        let after_default = signature.parameters.last().is_some_and(|last| last.default.is_some());
        let fault = match (kind, self.peek() == Tok::Equal) {
            (ParameterKind::VarPositional, true) => Some("var-positional argument cannot have default value"),
            (ParameterKind::VarKeyword, true) => Some("var-keyword argument cannot have default value"),
            (ParameterKind::Positional, false) if after_default => {
                Some("parameter without a default follows parameter with a default")
            }
            _ => None,
        };
        if let Some(fault) = fault {
            return invalid(variable.span, fault);
        }
        let scope = signature.default_scope;
        let default = self.after(Tok::Equal, |this| this.in_scope(scope, |this| this.expression(parts.pop())))?;
        signature.parameters.push(Parameter { kind, variable, annotation, default });
        Ok(())
    }
}

//! Lowers expressions. Chains that lean to one side are unrolled in a loop, so their length costs no stack.

use super::statements::is_statement_expression;
use super::types::{is_annotation, is_type};
use super::{Lower, Node, Read};
use crate::syntax::TokenKind;
use crate::syntax::ast::{
    BaseType, Call, Creation, Declarator, Expr, ExprKind, Lambda, LambdaBody, Link, Pattern, TypeRef, Variable,
};

type Lowered<'t> = Read<ExprKind<'t>>;

fn is_link(node: Node<'_>) -> bool {
    matches!(
        node.kind(),
        "identifier"
            | "this"
            | "super"
            | "field_access"
            | "method_invocation"
            | "array_access"
            | "object_creation_expression"
            | "class_literal"
    )
}

/// What a link selects from, if anything.
fn receiver(node: Node<'_>) -> Option<Node<'_>> {
    node.children().nth(1).filter(|second| matches!(second.kind(), "." | "[")).and(node.children().next())
}

impl<'t> Lower<'t> {
    pub(super) fn expression(&mut self, node: Node<'_>) -> Read<Expr<'t>> {
        let lower: fn(&mut Self, Node<'_>) -> Lowered<'t> = match node.kind() {
            _ if is_link(node) => Self::chain,
            "decimal_integer_literal" => Self::literal,
            "parenthesized_expression" => |this, node| Ok(this.expression(this.part(node, 0)?)?.kind),
            "unary_expression" | "update_expression" => Self::unary,
            "binary_expression" => Self::binary,
            "assignment_expression" => |this, node| {
                let sides = [this.expression(this.part(node, 0)?)?, this.expression(this.part(node, 1)?)?];
                Ok(ExprKind::Assign(Box::new(sides)))
            },
            "ternary_expression" => Self::conditional,
            "instanceof_expression" => Self::instance_of,
            "cast_expression" => Self::cast,
            "lambda_expression" => Self::lambda,
            "method_reference" => Self::reference,
            "array_creation_expression" => Self::new_array,
            "array_initializer" => |this, node| this.each(node, Self::expression).map(ExprKind::Elements),
            "switch_expression" => |this, node| this.switch(node, true).map(ExprKind::Switch),
            _ if is_type(node) => Self::qualifying_type,
            _ => return Err(self.unexpected(node)),
        };
        self.enter(node)?;
        let kind = lower(self, node)?;
        self.leave();
        Ok(Expr { kind, range: self.range(node) })
    }

    pub(super) fn boxed(&mut self, node: Node<'_>) -> Read<Box<Expr<'t>>> {
        self.expression(node).map(Box::new)
    }

    fn literal(&mut self, node: Node<'_>) -> Lowered<'t> {
        let token = self.token(node);
        match token.kind {
            TokenKind::Literal(primitive) => Ok(ExprKind::Literal(primitive, &token.text)),
            TokenKind::Text => Ok(ExprKind::Text(&token.text)),
            TokenKind::Null => Ok(ExprKind::Null),
            TokenKind::Identifier | TokenKind::Keyword | TokenKind::Symbol => Err(self.unexpected(node)),
        }
    }

    fn unary(&mut self, node: Node<'_>) -> Lowered<'t> {
        let operand = self.boxed(self.part(node, 0)?)?;
        match self.word(node.children().find(|child| !child.is_part()).unwrap_or(node)).text {
            // The sign that the skeleton adds stands for the parenthesis before it.
            "(" => Ok(operand.kind),
            operator => Ok(ExprKind::Unary(operator, operand)),
        }
    }

    fn binary(&mut self, mut node: Node<'_>) -> Lowered<'t> {
        let mut rest = Vec::new();
        while node.kind() == "binary_expression" {
            let operator = node.children().nth(1).unwrap_or(node).kind();
            rest.push((operator, self.expression(self.part(node, 1)?)?));
            node = self.part(node, 0)?;
        }
        rest.reverse();
        Ok(ExprKind::Binary(self.boxed(node)?, rest))
    }

    fn conditional(&mut self, mut node: Node<'_>) -> Lowered<'t> {
        let mut arms = Vec::new();
        while node.kind() == "ternary_expression" {
            arms.push((self.expression(self.part(node, 0)?)?, self.expression(self.part(node, 1)?)?));
            node = self.part(node, 2)?;
        }
        Ok(ExprKind::Conditional(arms, self.boxed(node)?))
    }

    fn instance_of(&mut self, node: Node<'_>) -> Lowered<'t> {
        let (value, tested) = (self.boxed(self.part(node, 0)?)?, self.part(node, 1)?);
        let pattern = if is_type(tested) {
            let name = node.parts().nth(2).map(|name| self.name(name)).transpose()?;
            let declarators = name.into_iter().map(|name| Declarator { name, ..Declarator::default() }).collect();
            Pattern::Type(Variable { types: vec![self.type_ref(tested)?], declarators, ..Variable::default() })
        } else {
            self.pattern(tested)?
        };
        Ok(ExprKind::InstanceOf(value, Box::new(pattern)))
    }

    fn cast(&mut self, node: Node<'_>) -> Lowered<'t> {
        let types = node.parts().filter(|&part| is_type(part)).map(|part| self.type_ref(part)).collect::<Read<_>>()?;
        Ok(ExprKind::Cast(types, self.boxed(node.parts().last().unwrap_or(node))?))
    }

    fn lambda(&mut self, node: Node<'_>) -> Lowered<'t> {
        let (head, body) = (self.part(node, 0)?, self.part(node, 1)?);
        let parameters =
            if head.kind() == "identifier" { vec![self.variable(head)?] } else { self.each(head, Self::variable)? };
        let body = match body.kind() {
            "block" => LambdaBody::Block(self.block(body)?),
            _ => LambdaBody::Value { value: self.expression(body)?, is_statement: is_statement_expression(body) },
        };
        Ok(ExprKind::Lambda(Box::new(Lambda { parameters, body })))
    }

    fn reference(&mut self, node: Node<'_>) -> Lowered<'t> {
        let last = node.children().last().unwrap_or(node);
        let name = if last.kind() == "new" { self.word(last) } else { self.name(last)? };
        let call = Call { name, ..self.call_arguments(node)? };
        Ok(ExprKind::Reference(self.boxed(self.part(node, 0)?)?, Box::new(call)))
    }

    /// What the grammar calls a type before `::` or `.class`. A plain dotted name may as well be a variable.
    fn qualifying_type(&mut self, node: Node<'_>) -> Lowered<'t> {
        Ok(match self.type_ref(node)? {
            TypeRef {
                base: BaseType::Named { path, arguments: None, outer_arguments },
                dimensions: 0,
                annotations,
            } if outer_arguments.is_empty() && annotations.is_empty() => {
                ExprKind::Chain(None, path.into_iter().map(Link::Name).collect())
            }
            written => ExprKind::Type(Box::new(written)),
        })
    }

    fn new_array(&mut self, node: Node<'_>) -> Lowered<'t> {
        let mut array = Box::new(self.created_type(node)?);
        let mut operands = Vec::new();
        for part in node.parts() {
            match part.kind() {
                "dimensions" | "dimensions_expr" => {
                    array.dimensions += self.dimensions(part, &mut array.annotations)?;
                    if let Some(length) = part.parts().find(|&inner| !is_annotation(inner)) {
                        operands.push(self.expression(length)?);
                    }
                }
                "array_initializer" => operands.push(self.expression(part)?),
                _ => {}
            }
        }
        Ok(ExprKind::NewArray(array, operands))
    }

    fn created_type(&mut self, node: Node<'_>) -> Read<TypeRef<'t>> {
        let mut class = self.type_ref(node.parts().find(|&part| is_type(part)).unwrap_or(node))?;
        class.annotations.extend(self.annotations_in(node)?);
        Ok(class)
    }

    fn chain(&mut self, node: Node<'_>) -> Lowered<'t> {
        let (mut links, mut next) = (Vec::new(), Some(node));
        while let Some(node) = next.filter(|&node| is_link(node)) {
            self.link(node, &mut links)?;
            next = receiver(node);
            if node.kind() == "class_literal" {
                // Here even a plain name is a type.
                let kind = ExprKind::Type(Box::new(self.type_ref(self.part(node, 0)?)?));
                links.reverse();
                return Ok(ExprKind::Chain(Some(Box::new(Expr { kind, range: self.range(node) })), links));
            }
        }
        links.reverse();
        Ok(ExprKind::Chain(next.map(|head| self.boxed(head)).transpose()?, links))
    }

    /// Adds what `node` selects from its receiver, last first.
    fn link(&mut self, node: Node<'_>, links: &mut Vec<Link<'t>>) -> Read<()> {
        match node.kind() {
            "method_invocation" => self.call(node, links)?,
            "object_creation_expression" => self.creation(node, links)?,
            "array_access" => self.index(node, links)?,
            "class_literal" => links.push(Link::Class(self.range(node))),
            _ => {
                let last = node.children().last().unwrap_or(node);
                match self.word(last).text {
                    "this" => links.push(Link::This),
                    "super" => links.push(Link::Super),
                    _ => links.extend(self.names(last)?.rev().map(Link::Name)),
                }
            }
        }
        if node.children().nth(2).is_some_and(|third| third.kind() == "super") {
            links.push(Link::Super);
        }
        Ok(())
    }

    fn index(&mut self, node: Node<'_>, links: &mut Vec<Link<'t>>) -> Read<()> {
        links.push(Link::Index(self.expression(self.part(node, 1)?)?));
        Ok(())
    }

    fn call(&mut self, node: Node<'_>, links: &mut Vec<Link<'t>>) -> Read<()> {
        let callee = node.parts().filter(|part| part.kind() == "identifier").last().unwrap_or(node);
        if node.child("type_arguments").is_some() {
            self.name(callee)?;
        }
        let mut names = self.names(callee)?.rev();
        links.push(Link::Call(Call { name: names.next().unwrap_or_default(), ..self.call_arguments(node)? }));
        links.extend(names.map(Link::Name));
        Ok(())
    }

    fn creation(&mut self, node: Node<'_>, links: &mut Vec<Link<'t>>) -> Read<()> {
        let call = Call { name: self.word(node.child("new").unwrap_or(node)), ..self.call_arguments(node)? };
        let body = self.anonymous_class(node)?;
        links.push(Link::New(Box::new(Creation { class: self.created_type(node)?, call, body })));
        Ok(())
    }

    pub(super) fn call_arguments(&mut self, node: Node<'_>) -> Read<Call<'t>> {
        let generics = node.child("type_arguments").map_or(Ok(Vec::new()), |list| self.each(list, Self::type_ref))?;
        let Some(list) = node.child("argument_list") else { return Ok(Call { generics, ..Call::default() }) };
        Ok(Call { generics, arguments: self.each(list, Self::expression)?, ..Call::default() })
    }
}

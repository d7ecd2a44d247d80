//! Lowers types, type parameters, modifiers and annotations.

use super::{Lower, Node, Read, Unreadable};
use crate::syntax::ast::{Annotation, BaseType, Expr, ExprKind, Modifiers, Primitive, TypeParameter, TypeRef};

pub(super) fn is_annotation(node: Node<'_>) -> bool {
    matches!(node.kind(), "annotation" | "marker_annotation")
}

pub(super) fn is_type(node: Node<'_>) -> bool {
    let kind = node.kind();
    kind.ends_with("_type") && kind != "catch_type" || kind.ends_with("type_identifier")
}

impl<'t> Lower<'t> {
    pub(super) fn type_ref(&mut self, node: Node<'_>) -> Read<TypeRef<'t>> {
        self.enter(node)?;
        let mut written = TypeRef::default();
        self.fill_type(node, &mut written)?;
        self.leave();
        Ok(written)
    }

    fn fill_type(&mut self, node: Node<'_>, written: &mut TypeRef<'t>) -> Read<()> {
        match node.kind() {
            "void_type" => {}
            "integral_type" | "floating_point_type" | "boolean_type" => {
                let primitive = Primitive::from_keyword(self.word(node).text).ok_or_else(|| self.unexpected(node))?;
                written.base = BaseType::Primitive(primitive);
            }
            "type_identifier" | "identifier" => match &mut written.base {
                BaseType::Named { path, arguments, outer_arguments } => {
                    path.extend(self.names(node)?);
                    outer_arguments.extend(arguments.take().unwrap_or_default());
                }
                base => {
                    *base = BaseType::Named { path: self.path(node)?, arguments: None, outer_arguments: vec![] };
                }
            },
            "type_arguments" => {
                let BaseType::Named { arguments, .. } = &mut written.base else { return Err(self.unexpected(node)) };
                *arguments = Some(self.each(node, Self::type_ref)?);
            }
            "dimensions" => written.dimensions += self.dimensions(node, &mut written.annotations)?,
            "annotation" | "marker_annotation" => written.annotations.push(self.annotation(node)?),
            "wildcard" => self.wildcard(node, written)?,
            "scoped_type_identifier" | "generic_type" | "array_type" | "annotated_type" => {
                self.enter(node)?;
                for part in node.parts() {
                    self.fill_type(part, written)?;
                }
                self.leave();
            }
            _ => return Err(self.unexpected(node)),
        }
        Ok(())
    }

    fn wildcard(&mut self, node: Node<'_>, written: &mut TypeRef<'t>) -> Read<()> {
        written.annotations = self.annotations_in(node)?;
        let bound = node.parts().find(|&part| is_type(part)).map(|bound| self.type_ref(bound)).transpose()?;
        written.base = match bound.map(Box::new) {
            Some(bound) if node.child("super").is_some() => BaseType::Super(bound),
            bound => BaseType::Extends(bound),
        };
        Ok(())
    }

    pub(super) fn dimensions(&mut self, node: Node<'_>, annotations: &mut Vec<Annotation<'t>>) -> Read<usize> {
        annotations.extend(self.annotations_in(node)?);
        Ok(node.children().filter(|child| child.kind() == "[").count())
    }

    pub(super) fn type_parameter(&mut self, node: Node<'_>) -> Read<TypeParameter<'t>> {
        let name = self.name(node.child("type_identifier").unwrap_or(node))?;
        let bounds = node.child("type_bound").map_or(Ok(Vec::new()), |bounds| self.each(bounds, Self::type_ref))?;
        Ok(TypeParameter { name, bounds, annotations: self.annotations_in(node)? })
    }

    pub(super) fn modifiers(&mut self, node: Node<'_>) -> Read<Modifiers<'t>> {
        let keywords = node.children().filter(|child| !child.is_part()).map(|child| self.word(child)).collect();
        Ok(Modifiers { keywords, annotations: self.annotations_in(node)? })
    }

    pub(super) fn annotations_in(&mut self, node: Node<'_>) -> Read<Vec<Annotation<'t>>> {
        node.parts().filter(|&part| is_annotation(part)).map(|part| self.annotation(part)).collect()
    }

    pub(super) fn annotation(&mut self, node: Node<'_>) -> Read<Annotation<'t>> {
        let path = self.path(self.part(node, 0)?)?;
        let values = node.child("annotation_argument_list").map(|list| self.each(list, Self::element_value));
        Ok(Annotation { path, values: values.transpose()?.unwrap_or_default() })
    }

    pub(super) fn element_value(&mut self, node: Node<'_>) -> Read<Expr<'t>> {
        self.enter(node)?;
        let kind = match node.kind() {
            "element_value_pair" => {
                self.name(self.part(node, 0)?)?;
                self.element_value(self.part(node, 1)?)?.kind
            }
            "element_value_array_initializer" => ExprKind::Elements(self.each(node, Self::element_value)?),
            _ if is_annotation(node) => ExprKind::Annotation(Box::new(self.annotation(node)?)),
            _ if self.tokens[node.first_token()..=node.last_token()].iter().any(|token| token.text == "{") => {
                return Err(Unreadable::invalid(self.range(node), "an annotation takes only constants"));
            }
            _ => self.expression(node)?.kind,
        };
        self.leave();
        Ok(Expr { kind, range: self.range(node) })
    }
}

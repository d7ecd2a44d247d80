//! Lowers classes, their members, and declarations of variables.

use super::types::{is_annotation, is_type};
use super::{Lower, Node, Read, Unreadable};
use crate::syntax::ast::{
    BaseType, Call, ClassDecl, ClassKind, Declarator, EnumConstant, Member, MethodDecl, Variable,
};

pub(super) fn class_kind(node: Node<'_>) -> Option<ClassKind> {
    Some(match node.kind() {
        "class_declaration" => ClassKind::Class,
        "interface_declaration" => ClassKind::Interface,
        "enum_declaration" => ClassKind::Enum,
        "record_declaration" => ClassKind::Record,
        "annotation_type_declaration" => ClassKind::Annotation,
        _ => return None,
    })
}

impl<'t> Lower<'t> {
    pub(super) fn class(&mut self, node: Node<'_>, kind: ClassKind) -> Read<Box<ClassDecl<'t>>> {
        let mut class = Box::new(ClassDecl::new(kind));
        for part in node.parts() {
            if part.kind().ends_with("_body") {
                self.class_body(part, &mut class)?;
            } else {
                self.class_header(part, &mut class)?;
            }
        }
        Ok(class)
    }

    fn class_header(&mut self, part: Node<'_>, class: &mut ClassDecl<'t>) -> Read<()> {
        match part.kind() {
            "modifiers" => class.modifiers = self.modifiers(part)?,
            "identifier" => class.name = self.name(part)?,
            "type_parameters" => class.generics = self.each(part, Self::type_parameter)?,
            "formal_parameters" => class.components = self.each(part, Self::variable)?,
            "superclass" => class.supertypes = self.each(part, Self::type_ref)?,
            "super_interfaces" | "extends_interfaces" => {
                class.supertypes.extend(self.each(self.part(part, 0)?, Self::type_ref)?);
            }
            "permits" => class.permits = self.each(self.part(part, 0)?, Self::type_ref)?,
            _ => return Err(self.unexpected(part)),
        }
        Ok(())
    }

    pub(super) fn anonymous_class(&mut self, parent: Node<'_>) -> Read<Option<Box<ClassDecl<'t>>>> {
        let Some(body) = parent.child("class_body") else { return Ok(None) };
        let mut class = Box::new(ClassDecl::new(ClassKind::Anonymous));
        class.name.range = self.token(body).range;
        self.class_body(body, &mut class)?;
        Ok(Some(class))
    }

    fn class_body(&mut self, node: Node<'_>, class: &mut ClassDecl<'t>) -> Read<()> {
        self.enter(node)?;
        class.members_start = self.token(node).range.end;
        for part in node.parts() {
            if part.kind() == "enum_body_declarations" {
                self.class_body(part, class)?;
            } else {
                let member = self.member(part, class.name.text)?;
                class.members.push(member);
            }
        }
        class.body = self.range(node);
        self.leave();
        Ok(())
    }

    fn member(&mut self, node: Node<'_>, class: &str) -> Read<Member<'t>> {
        match node.kind() {
            "field_declaration" | "constant_declaration" => self.boxed_variable(node).map(Member::Fields),
            "method_declaration" | "annotation_type_element_declaration" => self.method(node).map(Member::Method),
            "constructor_declaration" | "compact_constructor_declaration" => match self.method(node)? {
                constructor if constructor.name.text == class => Ok(Member::Method(constructor)),
                method => Err(Unreadable::invalid(method.name.range, "this method needs a return type")),
            },
            "block" => self.block(node).map(|body| Member::Initializer { is_static: false, body }),
            "static_initializer" => {
                self.block(self.part(node, 0)?).map(|body| Member::Initializer { is_static: true, body })
            }
            "enum_constant" => self.enum_constant(node),
            _ => self.class(node, class_kind(node).ok_or_else(|| self.unexpected(node))?).map(Member::Class),
        }
    }

    fn enum_constant(&mut self, node: Node<'_>) -> Read<Member<'t>> {
        Ok(Member::Constant(Box::new(EnumConstant {
            modifiers: node.child("modifiers").map(|part| self.modifiers(part)).transpose()?.unwrap_or_default(),
            call: Call { name: self.name(node.child("identifier").unwrap_or(node))?, ..self.call_arguments(node)? },
            body: self.anonymous_class(node)?,
        })))
    }

    pub(super) fn method(&mut self, node: Node<'_>) -> Read<Box<MethodDecl<'t>>> {
        let mut method = Box::<MethodDecl<'t>>::default();
        method.is_compact = node.kind() == "compact_constructor_declaration";
        for part in node.parts() {
            match part.kind() {
                "block" | "constructor_body" => method.body = Some(self.block(part)?),
                _ => self.method_header(part, &mut method)?,
            }
        }
        Ok(method)
    }

    fn method_header(&mut self, part: Node<'_>, method: &mut MethodDecl<'t>) -> Read<()> {
        match part.kind() {
            "modifiers" => method.modifiers = self.modifiers(part)?,
            "type_parameters" => method.generics = self.each(part, Self::type_parameter)?,
            "identifier" if method.name.text.is_empty() => method.name = self.name(part)?,
            "formal_parameters" => {
                for parameter in part.parts() {
                    let variable = self.variable(parameter)?;
                    method.is_varargs = parameter.kind() == "spread_parameter";
                    if parameter.kind() == "receiver_parameter" {
                        method.modifiers.annotations.extend(variable.modifiers.annotations);
                        method.mentions.extend(variable.types);
                    } else {
                        method.parameters.push(variable);
                    }
                }
            }
            "dimensions" => {
                let result = method.result.as_mut().ok_or_else(|| self.unexpected(part))?;
                result.dimensions += self.dimensions(part, &mut result.annotations)?;
            }
            "throws" => method.mentions.extend(self.each(part, Self::type_ref)?),
            _ if is_type(part) => method.result = Some(self.type_ref(part)?),
            _ if is_annotation(part) && method.result.is_none() => {
                method.modifiers.annotations.push(self.annotation(part)?);
            }
            _ => method.default = Some(self.element_value(part)?),
        }
        Ok(())
    }

    pub(super) fn boxed_variable(&mut self, node: Node<'_>) -> Read<Box<Variable<'t>>> {
        self.variable(node).map(Box::new)
    }

    /// Anything that declares variables: fields, locals, a parameter, a resource, the head of an enhanced `for`.
    pub(super) fn variable(&mut self, node: Node<'_>) -> Read<Variable<'t>> {
        let mut variable = Variable::default();
        if node.kind() == "identifier" {
            variable.declarators.push(Declarator { name: self.name(node)?, ..Declarator::default() });
        }
        self.fill_variable(node, &mut variable)?;
        if let [written] = &variable.types[..] {
            match &written.base {
                BaseType::Void => return Err(Unreadable::invalid(self.range(node), "a variable cannot be `void`")),
                BaseType::Named { path, .. } if path.len() == 1 && path[0].text == "var" => variable.types.clear(),
                _ => {}
            }
        }
        Ok(variable)
    }

    fn fill_variable(&mut self, node: Node<'_>, variable: &mut Variable<'t>) -> Read<()> {
        let mut children = node.children();
        while let Some(child) = children.next() {
            match (child.kind(), variable.declarators.last_mut()) {
                (":", _) => break,
                ("variable_declarator", _) => self.fill_variable(child, variable)?,
                ("=", Some(declarator)) => {
                    declarator.value = Some(self.expression(children.next().unwrap_or(child))?);
                }
                ("dimensions", Some(declarator)) => {
                    declarator.dimensions = self.dimensions(child, &mut variable.modifiers.annotations)?;
                }
                _ => self.variable_part(child, variable)?,
            }
        }
        Ok(())
    }

    fn variable_part(&mut self, child: Node<'_>, variable: &mut Variable<'t>) -> Read<()> {
        match child.kind() {
            "modifiers" => variable.modifiers = self.modifiers(child)?,
            "catch_type" => variable.types = self.each(child, Self::type_ref)?,
            "identifier" | "underscore_pattern" => {
                variable.declarators.push(Declarator { name: self.name(child)?, ..Declarator::default() });
            }
            "..." => variable.types.iter_mut().for_each(|written| written.dimensions += 1),
            _ if is_type(child) => variable.types.push(self.type_ref(child)?),
            _ if is_annotation(child) => variable.modifiers.annotations.push(self.annotation(child)?),
            kind if kind == "this" || !child.is_part() => {}
            _ => return Err(self.unexpected(child)),
        }
        Ok(())
    }
}

//! Collects classes and the signatures of their members, before any code that may use them is walked.
//!
//! Names come first, then supertypes, then members: a supertype may be named through a member type that is inherited.

use std::sync::Arc;

use stelp_core::Rule;

use super::Resolver;
use super::constants::evaluate;
use super::facts::{dotted, span};
use super::imports::Imports;
use super::scope::Position;
use crate::syntax::ast::{self, BaseType, ClassDecl, ClassKind, MethodDecl, Modifiers, TypeParameter, Unit, Variable};
use crate::types::{Access, Class, ClassId, Member, Origin, Ty, VarId, World};

/// How many classes may wait for each other's supertypes. Each costs stack.
const MAX_WAITING_HEADERS: usize = 12;
/// Overloads are compared in pairs.
const MAX_OVERLOADS: usize = 128;

#[derive(Clone, Copy, PartialEq)]
enum Header {
    Unread,
    Reading,
    Read,
}

/// Where a class is declared.
pub(super) struct Place<'a> {
    pub declaration: &'a ClassDecl<'a>,
    pub outside: Position,
    /// The member classes, in the order of the text.
    pub nested: Vec<ClassId>,
    header: Header,
}

impl<'a> Resolver<'a, '_> {
    /// Returns the top-level classes, and the index of the first file in which a fault showed.
    pub(super) fn declare_files(&mut self, units: &'a [Unit<'a>]) -> (Vec<ClassId>, Option<usize>) {
        let (mut top, mut all) = (Vec::new(), Vec::new());
        for (file, unit) in units.iter().enumerate() {
            self.scope.position.file = file;
            self.files.push(Imports::in_package(dotted(&unit.package).into()));
            top.extend(unit.classes.iter().map(|class| self.add_top_level(class, &mut all)));
            if self.world.jdk.has_package(&self.files[file].package) {
                let message = "this package belongs to the JDK";
                self.report(Rule::Unsupported, span(&unit.package), "", message, "choose another package");
            }
        }
        for (file, unit) in units.iter().enumerate() {
            self.scope.position.file = file;
            unit.imports.iter().for_each(|import| self.read_import(import));
        }
        self.complete(&all);
        (top, self.first_faulty_file)
    }

    fn add_top_level(&mut self, declaration: &'a ClassDecl<'a>, all: &mut Vec<ClassId>) -> ClassId {
        let (package, name) = (self.files[self.scope.position.file].package.clone(), declaration.name);
        if self.top_level(&package, name.text).is_some() {
            let message = format!("the class `{}` exists already", name.text);
            self.report(Rule::Unsupported, name.range, name.text, &message, "choose another name");
        }
        let class = self.add_class(declaration, self.scope.position, false, all);
        self.packages.entry(package).or_default().insert(name.text.into(), class);
        class
    }

    /// Declares a class inside a method. An anonymous one brings its supertype.
    pub(super) fn declare_local(&mut self, declaration: &'a ClassDecl<'a>, supertype: Option<Ty>) -> ClassId {
        let mut all = Vec::new();
        let class = self.add_class(declaration, self.scope.position, false, &mut all);
        match supertype {
            Some(supertype) => self.world.class_mut(class).supertypes.push(supertype),
            None => self.scope.add_type(declaration.name.text, Ty::plain(class)),
        }
        self.complete(&all);
        class
    }

    fn add_class(
        &mut self,
        declaration: &'a ClassDecl<'a>,
        outside: Position,
        is_member: bool,
        all: &mut Vec<ClassId>,
    ) -> ClassId {
        let id = self.world.add(self.bare_class(declaration, outside, is_member));
        all.push(id);
        let (inside, mut nested) = (Position { class: Some(id), depth: outside.depth + 1, ..outside }, Vec::new());
        for member in &declaration.members {
            if let ast::Member::Class(member) = member {
                let member_id = self.add_class(member, inside, true, all);
                self.world.class_mut(id).nested.insert(member.name.text.into(), member_id);
                nested.push(member_id);
            }
        }
        self.places.insert(id, Place { declaration, outside, nested, header: Header::Unread });
        id
    }

    fn bare_class(&self, declaration: &ClassDecl<'_>, outside: Position, is_member: bool) -> Class {
        let (package, outer) = (self.files[outside.file].package.clone(), outside.class.map(|id| self.world.class(id)));
        let in_interface = is_member && outer.is_some_and(|outer| outer.is_interface);
        let is_static = in_interface
            || declaration.modifiers.has("static")
            || !matches!(declaration.kind, ClassKind::Class | ClassKind::Anonymous);
        let name = match outer.map_or(&*package, |outer| &outer.name) {
            prefix if self.origin == Origin::Host && !prefix.is_empty() => {
                format!("{prefix}.{}", declaration.name.text)
            }
            _ => declaration.name.text.into(),
        };
        Class {
            name,
            package,
            origin: self.origin,
            access: access(&declaration.modifiers, in_interface),
            is_interface: matches!(declaration.kind, ClassKind::Interface | ClassKind::Annotation),
            is_static,
            may_be_raw: is_member && !is_static && outer.is_some_and(|outer| outer.generics > 0 || outer.may_be_raw),
            generics: declaration.generics.len(),
            bounds: vec![Vec::new(); declaration.generics.len()],
            ..Class::default()
        }
    }

    fn complete(&mut self, classes: &[ClassId]) {
        let position = self.scope.position;
        let was_declaring = std::mem::replace(&mut self.is_declaring, true);
        for step in [Self::read_header, Self::parameterize_header, Self::declare_members] {
            classes.iter().for_each(|&class| step(self, class));
        }
        self.is_declaring = was_declaring;
        self.scope.position = position;
    }

    /// A member type, declared or inherited. The supertypes that this depends on are resolved first.
    pub(super) fn member_type(&mut self, class: ClassId, name: &str) -> Option<ClassId> {
        if self.is_declaring && !self.world.class(class).nested.contains_key(name) {
            let (mut chain, mut next) = (vec![class], 0);
            while let Some(&ancestor) = chain.get(next).filter(|_| next <= World::MAX_ANCESTORS) {
                self.read_header(ancestor);
                let parents = self.world.class(ancestor).supertypes.iter().filter_map(Ty::class);
                let unseen: Vec<_> = parents.filter(|id| self.places.contains_key(id) && !chain.contains(id)).collect();
                chain.extend(unseen);
                next += 1;
            }
        }
        self.world.member_type(class, name)
    }

    /// Resolves the supertypes without their arguments.
    fn read_header(&mut self, class: ClassId) {
        let Some(place) = self.places.get_mut(&class).filter(|place| place.header == Header::Unread) else { return };
        let declaration = place.declaration;
        if self.waiting_headers >= MAX_WAITING_HEADERS {
            return self.too_many(declaration.name, "supertypes that are named through each other");
        }
        place.header = Header::Reading;
        let position = std::mem::replace(&mut self.scope.position, place.outside);
        self.waiting_headers += 1;
        let mut supertypes = Vec::from_iter(self.implicit_supertype(class, declaration.kind));
        for written in &declaration.supertypes {
            if let BaseType::Named { path, .. } = &written.base {
                supertypes.push(self.type_named(path));
            }
        }
        self.waiting_headers -= 1;
        self.scope.position = position;
        self.world.class_mut(class).supertypes.extend(supertypes);
        self.places.entry(class).and_modify(|place| place.header = Header::Read);
    }

    fn implicit_supertype(&self, class: ClassId, kind: ClassKind) -> Option<Ty> {
        let jdk = self.world.jdk;
        match kind {
            ClassKind::Enum => Some(Ty::Class(jdk.known("java.lang.Enum"), Arc::new([Ty::plain(class)]))),
            ClassKind::Record => Some(Ty::plain(jdk.known("java.lang.Record"))),
            ClassKind::Annotation => Some(Ty::plain(jdk.known("java.lang.annotation.Annotation"))),
            ClassKind::Class | ClassKind::Interface | ClassKind::Anonymous | ClassKind::Snippet => None,
        }
    }

    /// Resolves the supertypes again, in full, now that every class's supertypes are known.
    fn parameterize_header(&mut self, class: ClassId) {
        let Place { declaration, outside, .. } = self.places[&class];
        self.scope.position = outside;
        let mark = self.scope.mark();
        self.declare_generics(class, 0, &declaration.generics);
        let written = self.written_types(&declaration.supertypes);
        self.scope.restore(mark);
        written.iter().filter_map(Ty::class).for_each(|parent| self.require_members(parent, declaration.name.range));
        let supertypes = &mut self.world.class_mut(class).supertypes;
        let first = supertypes.split_off(supertypes.len().saturating_sub(written.len()));
        let is_stable = first.iter().map(Ty::class).eq(written.iter().map(Ty::class));
        supertypes.extend(written);
        if !is_stable {
            self.ambiguous(declaration.name, "name its supertypes in full");
        }
    }

    /// Brings type parameters into scope as the variables of `class` from `first` on, and sets their bounds.
    pub(super) fn declare_generics(&mut self, class: ClassId, first: usize, generics: &'a [TypeParameter<'a>]) {
        if let Some(excess) = generics.get(Ty::MAX_ARGUMENTS) {
            self.too_many(excess.name, "type parameters");
        }
        for (index, var) in (first..).zip(generics) {
            self.scope.add_type(var.name.text, Ty::Var(VarId(class, index)));
        }
        for (index, var) in (first..).zip(generics) {
            self.annotations(&var.annotations);
            let mut bounds = self.written_types(&var.bounds);
            bounds.retain(|bound| *bound != self.world.object());
            let all = &mut self.world.class_mut(class).bounds;
            all.resize(all.len().max(index + 1), Vec::new());
            all[index] = bounds;
        }
    }

    pub(super) fn enter(&mut self, class: ClassId) {
        let outside = self.places[&class].outside;
        self.scope.position = Position { class: Some(class), depth: outside.depth + 1, ..outside };
    }

    fn declare_members(&mut self, class: ClassId) {
        let declaration = self.places[&class].declaration;
        self.enter(class);
        if self.world.ancestors(class).len() > World::MAX_ANCESTORS {
            self.too_many(declaration.name, "supertypes");
        }
        for member in &declaration.members {
            match member {
                ast::Member::Fields(fields) => self.declare_fields(class, fields),
                ast::Member::Method(method) if !method.is_compact => self.declare_method(class, method),
                ast::Member::Constant(constant) => {
                    let field = Member::new(class, constant.call.name.text, Ty::plain(class));
                    self.add_member(Member { is_field: true, is_static: true, ..field });
                }
                _ => {}
            }
        }
        self.declare_implicit_members(class, declaration);
    }

    fn add_member(&mut self, member: Member) -> Arc<Member> {
        let member = Arc::new(member);
        self.reach.declare(&member);
        self.world.class_mut(member.owner).add(member.clone());
        member
    }

    /// The type of a declaration with one variable.
    pub(super) fn declared_type(&mut self, variable: &'a Variable<'a>) -> Ty {
        let base = self.written_types(&variable.types).into_iter().reduce(Ty::either).unwrap_or_default();
        base.array(variable.declarators.first().map_or(0, |declarator| declarator.dimensions))
    }

    fn declare_fields(&mut self, class: ClassId, fields: &'a Variable<'a>) {
        let in_interface = self.world.class(class).is_interface;
        let base = self.written_types(&fields.types).pop().unwrap_or_default();
        let is_final = in_interface || fields.modifiers.has("final");
        for declarator in &fields.declarators {
            // Other fields may not have been declared yet, so only literals count.
            let constant = declarator.value.as_ref().and_then(|value| evaluate(value, &mut |_| None));
            self.add_member(Member {
                access: access(&fields.modifiers, in_interface),
                is_field: true,
                is_static: in_interface || fields.modifiers.has("static"),
                constant: constant.filter(|value| value.lasts(is_final)),
                ..Member::new(class, declarator.name.text, base.clone().array(declarator.dimensions))
            });
        }
    }

    fn declare_method(&mut self, class: ClassId, method: &'a MethodDecl<'a>) {
        let name = if method.result.is_some() { method.name.text } else { "new" };
        let owner = self.world.class(class);
        if owner.methods_named(name).len() >= MAX_OVERLOADS {
            return self.too_many(method.name, "overloads");
        }
        let (in_interface, first, mark) = (owner.is_interface, owner.bounds.len(), self.scope.mark());
        self.declare_generics(class, first, &method.generics);
        let result = method.result.as_ref().map_or(Ty::Void, |result| self.written_type(result));
        let parameters = method.parameters.iter().map(|parameter| self.declared_type(parameter)).collect();
        self.scope.restore(mark);
        let has = |keyword| method.modifiers.has(keyword);
        let member = self.add_member(Member {
            access: access(&method.modifiers, in_interface),
            is_static: has("static"),
            is_abstract: has("abstract") || in_interface && !has("default") && !has("static") && !has("private"),
            is_varargs: method.is_varargs,
            generics: first..first + method.generics.len(),
            parameters,
            ..Member::new(class, name, result)
        });
        self.methods.insert(method.name.range.start, member);
    }

    fn declare_implicit_members(&mut self, class: ClassId, declaration: &'a ClassDecl<'a>) {
        let mut components = Vec::new();
        for component in &declaration.components {
            let ty = self.declared_type(component);
            let name = component.declarators.first().map_or("", |declarator| declarator.name.text);
            let accessor = Member::new(class, name, ty.clone());
            self.world.class_mut(class).components.push(accessor.name.clone());
            self.add_member(Member { is_field: true, access: Access::Private, ..accessor.clone() });
            self.add_unless_declared(accessor);
            components.push(ty);
        }
        if declaration.kind == ClassKind::Enum {
            let function = |name, result| Member { is_static: true, ..Member::new(class, name, result) };
            self.add_unless_declared(function("values", Ty::plain(class).array(1)));
            self.add_unless_declared(Member {
                parameters: vec![self.world.string()],
                ..function("valueOf", Ty::plain(class))
            });
        }
        let owner = self.world.class(class);
        if declaration.kind == ClassKind::Record || !owner.is_interface && owner.methods_named("new").is_empty() {
            let is_varargs = matches!(components.last(), Some(Ty::Array(_)));
            self.add_unless_declared(Member {
                is_varargs,
                parameters: components,
                ..Member::new(class, "new", Ty::Void)
            });
        }
    }

    fn add_unless_declared(&mut self, implicit: Member) {
        let declared = self.world.class(implicit.owner).methods_named(&implicit.name);
        if declared.iter().all(|method| method.parameters != implicit.parameters) {
            self.add_member(implicit);
        }
    }
}

fn access(modifiers: &Modifiers<'_>, in_interface: bool) -> Access {
    match () {
        () if modifiers.has("private") => Access::Private,
        () if modifiers.has("public") || in_interface => Access::Public,
        () if modifiers.has("protected") => Access::Protected,
        () => Access::Package,
    }
}

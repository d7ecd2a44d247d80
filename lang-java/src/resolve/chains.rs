//! Walks a chain such as `java.util.List.of(1).get(0)` from left to right, in a loop.
//!
//! A name is a variable if it can be, else a type, else a package (JLS 6.5.2).

use std::sync::Arc;

use stelp_core::{Rule, TextRange};

use super::Resolver;
use super::facts::dotted;
use super::imports::MAX_PACKAGE_PARTS;
use crate::syntax::ast::{BaseType, Call, Creation, Expr, ExprKind, Link, Name, TypeRef};
use crate::types::{Access, ClassId, Expected, Found, Ty};

/// What the links so far amount to.
pub(super) enum Meaning<'a> {
    /// There are none yet.
    Scope,
    Package(Vec<Name<'a>>),
    Type(Ty),
    Value(Ty),
    /// It has been reported.
    Failed,
}

impl<'a> Resolver<'a, '_> {
    pub(super) fn chain_value(&mut self, head: Option<&'a Expr<'a>>, links: &'a [Link<'a>], expected: &Expected) -> Ty {
        match self.chain(head, links, expected) {
            Meaning::Value(ty) => ty,
            other => self.not_a_value(other, links),
        }
    }

    fn not_a_value(&mut self, meaning: Meaning<'a>, links: &[Link<'a>]) -> Ty {
        match (meaning, links.last()) {
            (Meaning::Package(path), _) => self.unknown_path(&path),
            (Meaning::Type(_), Some(Link::Name(name))) => self.unknown_variable(*name),
            _ => {}
        }
        Ty::Unknown
    }

    /// What stands before a `.` or a `::`.
    pub(super) fn qualifier(&mut self, expr: &'a Expr<'a>) -> Meaning<'a> {
        match &expr.kind {
            ExprKind::Chain(head, links) => self.chain(head.as_deref(), links, &Expected::Nothing),
            ExprKind::Type(written) => Meaning::Type(self.written_type(written)),
            _ => Meaning::Value(self.unkept(expr, &Expected::Nothing)),
        }
    }

    fn chain(&mut self, head: Option<&'a Expr<'a>>, links: &'a [Link<'a>], expected: &Expected) -> Meaning<'a> {
        let mut meaning = head.map_or(Meaning::Scope, |head| self.qualifier(head));
        for (index, link) in links.iter().enumerate() {
            if self.must_stop() {
                return Meaning::Failed;
            }
            let expected = if index + 1 == links.len() { expected } else { &Expected::Nothing };
            meaning = match link {
                Link::Call(call) => self.call(meaning, call, expected),
                Link::New(creation) => self.creation(meaning, creation, expected),
                Link::Index(index) => self.index(meaning, index),
                Link::Name(name) => self.select(meaning, *name),
                Link::This | Link::Super | Link::Class(_) => self.keyword(meaning, link),
            };
        }
        meaning
    }

    /// The type that a member is selected from. None if there is none, which has then been reported.
    pub(super) fn receiver(&mut self, meaning: Meaning<'a>) -> Option<Ty> {
        match meaning {
            Meaning::Type(ty) | Meaning::Value(ty) => return Some(ty),
            Meaning::Package(path) => self.unknown_path(&path),
            Meaning::Scope | Meaning::Failed => {}
        }
        None
    }

    fn select(&mut self, before: Meaning<'a>, name: Name<'a>) -> Meaning<'a> {
        match before {
            Meaning::Scope => match self.variable(name) {
                Some(ty) => Meaning::Value(ty),
                None => match self.find_type(name) {
                    Some(ty) => self.named(ty, name.range),
                    None => Meaning::Package(vec![name]),
                },
            },
            Meaning::Package(mut path) => match self.top_level(&dotted(&path), name.text) {
                Some(class) => self.named(Ty::plain(class), TextRange::new(path[0].range.start, name.range.end)),
                None if path.len() >= MAX_PACKAGE_PARTS => {
                    self.unknown_path(&path);
                    Meaning::Failed
                }
                None => {
                    path.push(name);
                    Meaning::Package(path)
                }
            },
            Meaning::Type(ty) => {
                let nested = ty.class().and_then(|outer| self.member_type(outer, name.text));
                match nested.map(|nested| (nested, self.world.field(&ty, name.text))) {
                    Some((nested, None)) => self.named(Ty::plain(nested), name.range),
                    // The field wins only where it is accessible.
                    Some((_, Some(field))) if field.member.access != Access::Public => {
                        self.ambiguous(name, "give the field and the class different names");
                        Meaning::Failed
                    }
                    _ => self.select_field(&ty, name),
                }
            }
            Meaning::Value(ty) => self.select_field(&ty, name),
            Meaning::Failed => Meaning::Failed,
        }
    }

    fn named(&mut self, ty: Ty, range: TextRange) -> Meaning<'a> {
        ty.class().into_iter().for_each(|class| self.name_type(class, range));
        Meaning::Type(ty)
    }

    pub(super) fn select_field(&mut self, receiver: &Ty, name: Name<'a>) -> Meaning<'a> {
        let classes = self.world.classes_of(receiver);
        let fields: Vec<_> = classes.iter().flatten().filter_map(|class| self.world.field(class, name.text)).collect();
        match (receiver, fields.iter().map(|field| self.read_field(field, name.range)).reduce(Ty::either)) {
            (Ty::Array(_), _) if name.text == "length" => Meaning::Value(Ty::INT),
            (_, Some(ty)) => Meaning::Value(ty),
            (Ty::Unknown | Ty::Var(_), None) if classes.is_none() => {
                self.reach.open_field(name, name.text != "length");
                Meaning::Value(Ty::Unknown)
            }
            _ => {
                self.unknown_member(receiver, name, None);
                Meaning::Failed
            }
        }
    }

    pub(super) fn read_field(&mut self, field: &Found, range: TextRange) -> Ty {
        self.use_member(field, range);
        let ty = field.result();
        // A value of a plain class stays exactly known until it is kept, so `System.out.println()` holds no stream.
        if !self.world.is_plain(&ty) {
            self.reach.hold(&field.member.result);
            self.reach.hold(&ty);
        }
        self.obtain(&ty, range);
        ty
    }

    fn index(&mut self, before: Meaning<'a>, index: &'a Expr<'a>) -> Meaning<'a> {
        self.expression(index, &Expected::Nothing);
        match self.receiver(before) {
            Some(Ty::Array(element)) => Meaning::Value(Ty::clone(&element)),
            Some(_) => Meaning::Value(Ty::Unknown),
            None => Meaning::Failed,
        }
    }

    fn keyword(&mut self, before: Meaning<'a>, link: &Link<'a>) -> Meaning<'a> {
        let current = self.scope.position.class;
        let subject = match before {
            Meaning::Scope => current.map(Ty::plain),
            _ => self.receiver(before),
        };
        let Some(subject) = subject else { return Meaning::Failed };
        Meaning::Value(match (link, subject.class()) {
            (Link::Class(range), _) => {
                let argument =
                    if subject.is_generic() || subject == Ty::Void { Ty::Unknown } else { self.world.boxed(subject) };
                let ty = Ty::Class(self.world.jdk.known("java.lang.Class"), Arc::new([argument]));
                self.reach.hold(&ty);
                self.obtain(&ty, *range);
                ty
            }
            (Link::This, Some(class)) => self.world.own_type(class),
            (_, Some(class)) if self.world.class(class).is_interface && Some(class) != current => {
                current.and_then(|current| self.world.view(&self.world.own_type(current), class)).unwrap_or_default()
            }
            (_, Some(class)) => self.superclass(class),
            (_, None) => Ty::Unknown,
        })
    }

    pub(super) fn superclass(&self, class: ClassId) -> Ty {
        let first = self.world.class(class).supertypes.first();
        let is_class = |ty: &&Ty| ty.class().is_none_or(|parent| !self.world.class(parent).is_interface);
        first.filter(is_class).cloned().unwrap_or_else(|| self.world.object())
    }

    fn creation(&mut self, before: Meaning<'a>, creation: &'a Creation<'a>, expected: &Expected) -> Meaning<'a> {
        let mut ty = self.created_type(before, &creation.class);
        let is_diamond =
            matches!(&creation.class.base, BaseType::Named { arguments: Some(none), .. } if none.is_empty());
        match ty.class() {
            Some(class) if self.world.class(class).is_interface => self.operands(&creation.call.arguments),
            Some(class) if is_diamond => ty = self.construct_inferring(class, &creation.call, expected),
            _ => self.construct_instance(&ty, &creation.call),
        }
        if let Some(body) = &creation.body {
            let class = self.declare_local(body, Some(ty));
            self.class(class);
            ty = Ty::plain(class);
        }
        Meaning::Value(ty)
    }

    /// After `outer.new`, the name is that of a member of the outer object's class.
    fn created_type(&mut self, before: Meaning<'a>, written: &'a TypeRef<'a>) -> Ty {
        let (BaseType::Named { path, .. }, false) = (&written.base, matches!(before, Meaning::Scope)) else {
            return self.written_type(written);
        };
        self.annotations(&written.annotations);
        let outer = self.receiver(before).and_then(|outer| outer.class());
        let inner = outer.and_then(|outer| self.nested_type(outer, path[0]));
        if inner.is_none() {
            let message = format!("cannot tell which class `{}` is", path[0].text);
            let help = "put the outer object in a variable with a written type";
            self.report(Rule::Unsupported, path[0].range, path[0].text, &message, help);
        }
        self.with_arguments(inner.map(Ty::plain).unwrap_or_default(), written)
    }

    /// `this(..)` or `super(..)`.
    pub(super) fn delegate(&mut self, is_super: bool, outer: Option<&'a Expr<'a>>, call: &'a Call<'a>) {
        self.operands(outer.map_or(&[], std::slice::from_ref));
        let Some(class) = self.scope.position.class else { return };
        let target = if is_super { self.superclass(class) } else { self.world.own_type(class) };
        self.construct_instance(&target, call);
    }
}

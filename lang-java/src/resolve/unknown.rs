//! Reports names that nothing defines, with the names that may have been meant. Only allowed ones are offered.

use std::collections::BTreeSet;

use stelp_core::wording::{did_you_mean, enumerate};
use stelp_core::{Candidates, Fact, JavaMember, JavaType, Route, Rule, TextRange};

use super::Resolver;
use super::facts::{describe_member, describe_type, dotted, span};
use crate::syntax::ast::Name;
use crate::types::{Access, ClassId, Origin, Ty};

/// Each report costs a search for what was meant, and the first ones tell enough.
const MAX_REPORTS: usize = 25;

impl Resolver<'_, '_> {
    fn has_room(&mut self) -> bool {
        self.unknown_names += 1;
        self.unknown_names <= MAX_REPORTS
    }

    fn unknown(&mut self, kind: &str, name: &str, range: TextRange, candidates: &[String]) {
        self.state(range, Fact::UnknownName { kind, name, candidates: Candidates(&|| candidates.to_vec()) });
    }

    /// The qualified names of the library types that are allowed.
    fn allowed_types(&self) -> Vec<String> {
        let (judge, declared) =
            (self.findings.judge(), self.host.classes.iter().map(|class| (class.name.clone(), true)));
        let all = self.world.jdk.names().map(|name| (name, false)).chain(declared);
        all.filter(|(name, is_declared)| judge.allows_java_type(JavaType { name, is_declared: *is_declared }))
            .map(|(name, _)| name)
            .collect()
    }

    pub(super) fn unknown_package(&mut self, package: &str, range: TextRange) {
        if self.has_room() {
            let types = self.allowed_types();
            let outer = types.iter().filter_map(|name| Some(name.rsplit_once('.')?.0.to_owned()));
            self.unknown("package", package, range, &Vec::from_iter(outer));
        }
    }

    pub(super) fn unknown_type(&mut self, path: &[Name<'_>]) {
        if !self.has_room() {
            return;
        }
        let (name, mut candidates) = (dotted(path), self.allowed_types());
        let suffix = format!(".{}", path.last().map_or("", |last| last.text));
        if let Some(meant) = candidates.iter().filter(|known| known.ends_with(&suffix)).min_by_key(|known| known.len())
        {
            let help =
                if path.len() == 1 { format!("add `import {meant};`") } else { format!("did you mean `{meant}`?") };
            return self.report(Rule::UnknownName, span(path), &name, &format!("unknown type `{name}`"), &help);
        }
        if path.len() == 1 {
            candidates.iter_mut().for_each(|known| drop(known.drain(..known.rfind('.').map_or(0, |dot| dot + 1))));
            candidates.extend(self.places.values().map(|place| place.declaration.name.text.to_owned()));
        }
        self.unknown("type", &name, span(path), &candidates);
    }

    /// A dotted name in an expression that turned out to be no variable, type or package.
    pub(super) fn unknown_path(&mut self, path: &[Name<'_>]) {
        match path {
            [first, _, ..] if self.is_package_root(first.text) => self.unknown_type(path),
            [first, ..] if first.text.starts_with(char::is_uppercase) && first.text.contains(char::is_lowercase) => {
                self.unknown_type(&path[..1]);
            }
            [first] => self.unknown_variable(*first),
            _ => self.unknown_variable(Name { text: &dotted(path), range: span(path) }),
        }
    }

    pub(super) fn unknown_variable(&mut self, name: Name<'_>) {
        if self.has_room() {
            let mut candidates = self.members_in_scope(false);
            candidates.extend(self.scope.variables.names().iter().map(|&local| local.to_owned()));
            self.unknown("variable", name.text, name.range, &candidates);
        }
    }

    pub(super) fn unknown_function(&mut self, name: Name<'_>, arity: usize) {
        let has_name = |class: &Ty| !self.world.methods(class, name.text, None).is_empty();
        let holder = self.enclosing().map(|(class, _)| Ty::plain(class)).find(has_name);
        if let Some(holder) = holder {
            self.unknown_member(&holder, name, Some(arity));
        } else if self.has_room() {
            self.unknown("method", name.text, name.range, &self.members_in_scope(true));
        }
    }

    fn members_in_scope(&self, methods: bool) -> Vec<String> {
        self.enclosing().flat_map(|(class, _)| self.allowed_members(class, methods)).collect()
    }

    /// The names of the methods, or else of the fields, that may be used on a class.
    fn allowed_members(&self, class: ClassId, methods: bool) -> BTreeSet<String> {
        let (world, judge, receiver) = (&self.world, self.findings.judge(), Ty::plain(class));
        let owners = world.ancestors(class).iter().filter_map(Ty::class).map(|owner| world.class(owner));
        let names = owners
            .flat_map(|owner| owner.methods.keys().filter(|_| methods).chain(owner.fields.keys().filter(|_| !methods)));
        let is_allowed = |name: &&str| {
            let all = if methods {
                world.methods(&receiver, name, None)
            } else {
                Vec::from_iter(world.field(&receiver, name))
            };
            all.iter().any(|found| {
                let is_open = found.member.access != Access::Protected || world.class(class).origin == Origin::Program;
                let allows = |member: JavaMember<'_>| judge.allows_java_member(&member);
                is_open && describe_member(world, found, Route::Direct, allows).unwrap_or(true)
            })
        };
        BTreeSet::from_iter(names.map(|name| &**name))
            .into_iter()
            .filter(|&name| name != "new")
            .filter(is_allowed)
            .map(str::to_owned)
            .collect()
    }

    /// `arity` is that of a call; a field, a method reference and an import have none.
    pub(super) fn unknown_member(&mut self, receiver: &Ty, name: Name<'_>, arity: Option<usize>) {
        if receiver.class().is_some_and(|class| self.refused_types.contains(&class)) || !self.has_room() {
            return;
        }
        let owner = match receiver {
            Ty::Class(class, _) if self.world.class(*class).name.is_empty() => "this class".into(),
            Ty::Class(class, _) => format!("`{}`", describe_type(&self.world, *class).name),
            Ty::Void | Ty::Null => "something that has no value".into(),
            _ => format!("`{}`", self.world.spell(receiver)),
        };
        let classes = self.world.classes_of(receiver).unwrap_or_default();
        let known = |methods| {
            Vec::from_iter(classes.iter().filter_map(Ty::class).flat_map(|id| self.allowed_members(id, methods)))
        };
        let (methods, mut fields) = (known(true), known(false));
        fields.extend(matches!(receiver, Ty::Array(_)).then(|| "length".to_owned()));
        let (text, is_among) = (name.text, |names: &[String]| names.iter().any(|known| known == name.text));
        let arguments = arity.map(|count| format!(" that takes {count} argument{}", if count == 1 { "" } else { "s" }));
        let (missing, help) = match arguments {
            _ if text == "new" => (format!("constructor{}", arguments.unwrap_or_default()), String::new()),
            Some(arguments) if is_among(&methods) => (format!("method `{text}`{arguments}"), String::new()),
            Some(_) if is_among(&fields) => (format!("method `{text}`"), format!("write `{text}` without parentheses")),
            Some(_) => (format!("method `{text}`"), suggestion(text, &methods, "its methods")),
            None if is_among(&methods) => (format!("field `{text}`"), format!("call the method: `{text}()`")),
            None => (format!("member `{text}`"), suggestion(text, &[fields, methods].concat(), "its members")),
        };
        self.report(Rule::UnknownName, name.range, text, &format!("{owner} has no {missing}"), &help);
    }

    /// A member of a value whose type is not known, which no type within reach has.
    pub(super) fn unknown_anywhere(&mut self, name: Name<'_>) {
        if self.has_room() {
            let classes = self.reach.held().filter(|&class| self.world.class(class).origin != Origin::Program);
            let mut candidates = Vec::from_iter(classes.flat_map(|class| self.allowed_members(class, true)));
            candidates.extend(self.methods.values().map(|method| method.name.to_string()));
            self.unknown("member", name.text, name.range, &candidates);
        }
    }
}

fn suggestion(name: &str, candidates: &[String], label: &str) -> String {
    let all = || (!candidates.is_empty()).then(|| format!("{label}: {}", enumerate(candidates)));
    did_you_mean(name, candidates).or_else(all).unwrap_or_default()
}

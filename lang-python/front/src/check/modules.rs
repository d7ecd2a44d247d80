//! Facts about modules and their members, however they are reached: by name, alias, attribute or `*`.

use stelp_core::{Fact, List, Rule};

use super::Backend;
use super::uses::Uses;
use crate::ast::{Ident, ImportFrom, Link, LinkKind, Span, Variable};
use crate::names::Name;
use crate::vocabulary::{Members, is_builtin, judged_as, split_standard};

/// Attributes further than this from a module are not its members in any useful sense.
const MAX_PATH: usize = 8;

impl Uses<'_, '_, '_> {
    pub(super) fn import(&mut self, module: Ident) {
        self.module(self.text(module), module.span);
    }

    pub(super) fn import_from(&mut self, import: &ImportFrom) {
        let module = ".".repeat(import.level as usize) + self.text(import.module);
        if !self.module(&module, import.module.span) {
            return;
        }
        for member in &import.members {
            if self.text(member.name).starts_with("__") {
                self.attribute(member.name);
            }
            self.member(&module, self.text(member.name), member.name.span);
        }
    }

    /// Says whether the module passes.
    fn module(&mut self, module: &str, span: Span) -> bool {
        self.notes.uses(span, List::Imports, module)
            && (self.backend.is_none_or(|backend| backend.has_module(module))
                || self.lacking(span, "the module", module))
    }

    /// Says whether the member passes.
    fn member(&mut self, owner: &str, member: &str, span: Span) -> bool {
        if owner == "builtins" && is_builtin(member) && !self.builtin_named(member, span) {
            return false;
        }
        let path = format!("{owner}.{member}");
        let is_lacking = |backend: &dyn Backend| {
            // What CPython lacks too fails in the same way on both.
            backend.has_module(owner)
                && !backend.has_member(owner, member)
                && !backend.has_module(&path)
                && Members::of(owner).is_some_and(|members| members.has(member))
        };
        self.notes.uses(span, List::Imports, &path)
            && (!self.backend.is_some_and(is_lacking) || self.lacking(span, "the member", &path))
    }

    /// Says whether that is harmless.
    pub(super) fn lacking(&mut self, span: Span, what: &str, name: &str) -> bool {
        let message = &format!("{what} `{name}` is not available here");
        let help = "write the program without it";
        self.unevaluated || self.notes.note(span, Fact::Found { rule: Rule::Unsupported, subject: name, message, help })
    }

    /// `links` are applied to a variable, which an import may have bound.
    pub(super) fn module_members(&mut self, variable: Variable, links: &[Link]) {
        let Some(Link { kind: LinkKind::Attribute(first), .. }) = links.first() else { return };
        let facts = self.variables.facts(variable);
        for path in &facts.imports {
            // After `json = json.loads(text)`, `json.get` is no member of the module.
            let is_something_else = facts.is_assigned
                && split_standard(path)
                    .is_some_and(|(_, members, member)| member.is_some() || !members.has(self.text(*first)));
            // A refused import is reported once, at its statement.
            if !is_something_else && self.notes.judge().allows(List::Imports, path) {
                self.attribute_path(path, links);
            }
        }
    }

    fn attribute_path(&mut self, start: &str, links: &[Link]) {
        let mut path = start.to_owned();
        for link in links.iter().take(MAX_PATH) {
            match link.kind {
                // Judged as an attribute, which it is on any object.
                LinkKind::Attribute(name) if self.is_class_member(name) => return,
                LinkKind::Attribute(name) if self.member(&path, self.text(name), link.span) => {
                    path.push('.');
                    path.push_str(self.text(name));
                }
                _ => return,
            }
        }
    }

    fn is_class_member(&self, attribute: Ident) -> bool {
        judged_as(self.notes.judge(), List::Attributes, self.text(attribute)).0 == List::Imports
    }

    /// Judges a global as a member of each module that may have brought it with `*`. Says whether one of them has.
    pub(super) fn star_member(&mut self, variable: Variable, links: &[Link]) -> bool {
        let (variables, name) = (self.variables, self.variables.text(variable));
        let members_of = |&(module, _): &(Name, u32)| Members::of(&variables.module.names[module]);
        // A module may withhold a name only because it imported that itself, from one that the program has too.
        let is_offered = variables.stars.iter().filter_map(members_of).any(|members| members.offers(name));
        let mut found = false;
        for &(module, imported_after) in &variables.stars {
            let module = &variables.module.names[module];
            let is_there = match Members::of(module) {
                Some(members) if is_builtin(name) => members.offers(name) && imported_after <= variable.span.start,
                Some(members) if is_offered => members.offers(name),
                Some(members) => members.has(name),
                // We do not know what this module holds, so it may bring any name, but hides no builtin.
                None => !is_builtin(name) && !name.starts_with('_'),
            };
            if is_there && self.notes.judge().allows(List::Imports, module) && self.member(module, name, variable.span)
            {
                self.attribute_path(&format!("{module}.{name}"), links);
            }
            found |= is_there;
        }
        found
    }
}

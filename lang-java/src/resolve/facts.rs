//! Puts what the walk finds into facts: constructs, and uses of types and members.

use stelp_core::{Fact, JavaFact, JavaMember, JavaType, List, Route, Rule, TextRange};

use super::Resolver;
use crate::syntax::ast::Name;
use crate::types::{ClassId, Found, Origin, Ty, World};

pub(super) fn dotted(path: &[Name<'_>]) -> String {
    Vec::from_iter(path.iter().map(|name| name.text)).join(".")
}

pub(super) fn span(path: &[Name<'_>]) -> TextRange {
    let ends = path.first().zip(path.last());
    ends.map(|(first, last)| TextRange::new(first.range.start, last.range.end)).unwrap_or_default()
}

pub(super) fn describe_type<'w>(world: &'w World<'_>, class: ClassId) -> JavaType<'w> {
    let class = world.class(class);
    JavaType { name: &class.name, is_declared: class.origin == Origin::Host }
}

/// Describes a member to `state`, unless it is the program's own and overrides nothing of a library.
pub(super) fn describe_member<T>(
    world: &World<'_>,
    found: &Found,
    route: Route,
    state: impl FnOnce(JavaMember<'_>) -> T,
) -> Option<T> {
    let declarations = || found.declarations().filter(|member| world.class(member.owner).origin != Origin::Program);
    let nearest = declarations().next()?;
    let has_it = |class: &ClassId| {
        let library = world.class(*class);
        let is_heir = || declarations().any(|member| world.is_subclass(*class, member.owner));
        library.origin != Origin::Program && !library.is_hidden && is_heir()
    };
    let holders = Vec::from_iter(world.ancestors(found.receiver).iter().filter_map(Ty::class).filter(has_it));
    // A class of the host vouches for what it declares, not for what it inherits from the JDK.
    let owner = holders.iter().find(|&&class| class == nearest.owner || world.class(class).origin == Origin::Jdk);
    let signatures =
        Vec::from_iter(declarations().filter(|member| !member.is_field).map(|member| world.signature(member)));
    Some(state(JavaMember {
        owner: describe_type(world, owner.copied().unwrap_or(nearest.owner)),
        holders: &Vec::from_iter(holders.iter().map(|&class| &*world.class(class).name)),
        name: &nearest.name,
        signatures: &signatures,
        route,
    }))
}

impl<'a> Resolver<'a, '_> {
    pub(super) fn state(&mut self, range: TextRange, fact: Fact<'_>) {
        if !self.findings.note(range, fact) {
            self.first_faulty_file.get_or_insert(self.scope.position.file);
        }
    }

    pub(super) fn report(&mut self, rule: Rule, range: TextRange, subject: &str, message: &str, help: &str) {
        self.state(range, Fact::Found { rule, subject, message, help });
    }

    pub(super) fn construct(&mut self, construct: &str, range: TextRange) {
        self.state(range, Fact::Uses(List::Syntax, construct));
    }

    pub(super) fn ambiguous(&mut self, name: Name<'_>, help: &str) {
        let message = format!("`{}` has more than one possible meaning here", name.text);
        self.report(Rule::Unsupported, name.range, name.text, &message, help);
    }

    pub(super) fn too_many(&mut self, name: Name<'_>, what: &str) {
        let message = format!("`{}` has too many {what}", name.text);
        self.report(Rule::InputLimit, name.range, name.text, &message, "simplify the declaration");
        self.is_stopped = true;
    }

    /// Returns whether the type passes.
    fn use_type(&mut self, class: ClassId, range: TextRange) -> bool {
        let is_exempt = self.origin == Origin::Host || self.world.class(class).origin == Origin::Program;
        if is_exempt || self.passed.contains(&(class, 0)) {
            return true;
        }
        let passes = self.findings.note(range, Fact::Java(JavaFact::Type(describe_type(&self.world, class))));
        self.passed.extend(passes.then_some((class, 0)));
        self.refused_types.extend((!passes).then_some(class));
        passes
    }

    /// The program writes the name of a class.
    pub(super) fn name_type(&mut self, class: ClassId, range: TextRange) {
        if self.use_type(class, range) && self.origin == Origin::Program {
            self.require_members(class, range);
        }
    }

    /// The members of a class come into scope, so they must be known.
    pub(super) fn require_members(&mut self, class: ClassId, range: TextRange) {
        if self.world.class(class).is_opaque {
            let name = self.world.class(class).name.clone();
            self.report(
                Rule::Unsupported,
                range,
                &name,
                &format!("the members of `{name}` are not known to stelp"),
                "",
            );
        }
    }

    /// The program gets a value of a type without writing its name.
    pub(super) fn obtain(&mut self, ty: &Ty, range: TextRange) {
        match ty {
            Ty::Array(element) => self.obtain(element, range),
            Ty::Class(class, _) if *class != self.world.jdk.object => drop(self.use_type(*class, range)),
            _ => {}
        }
    }

    /// Returns whether the member passes.
    fn state_member(&mut self, found: &Found, route: Route, range: TextRange) -> bool {
        let key = (found.receiver, found.member.identity());
        let note = |member: JavaMember<'_>| {
            let subject = &[member.owner.name, member.name].join(".");
            self.findings.note(range, Fact::Java(JavaFact::Member { subject, member: &member }))
        };
        let passes = self.passed.contains(&key) || describe_member(&self.world, found, route, note).unwrap_or(true);
        self.passed.extend((passes && route != Route::Override).then_some(key));
        passes
    }

    pub(super) fn use_member(&mut self, found: &Found, range: TextRange) {
        // The members of a type that has been refused would only repeat that.
        if !self.refused_types.contains(&found.receiver) {
            self.state_member(found, Route::Direct, range);
        }
    }

    pub(super) fn use_method(&mut self, method: &Found, range: TextRange) {
        self.use_member(method, range);
        let owner = self.world.class(method.member.owner);
        if let (Some(caller), Origin::Program) = (self.function.caller, owner.origin) {
            self.calls.add(caller, method.member.identity(), range);
        }
        if !method.member.is_static && !method.member.is_constructor() {
            self.reach.call_virtually(method, range);
        }
        // A formatter closes whatever it writes to.
        if &*method.member.name == "close" && owner.name == "java.util.Formatter" {
            self.implicit_call(&Ty::plain(self.world.jdk.known("java.lang.AutoCloseable")), "close", range);
        }
    }

    /// The members are those that one name may mean. The first that is refused speaks for all.
    pub(super) fn use_guessed<'f>(&mut self, members: impl IntoIterator<Item = &'f Found>, range: TextRange) {
        for found in members {
            if !self.state_member(found, Route::Guessed, range) {
                return;
            }
            self.obtain(&found.member.result, range);
        }
    }

    pub(super) fn use_override(&mut self, found: &Found, range: TextRange) {
        self.state_member(found, Route::Override, range);
    }
}

//! The closed world: which types a program can get hold of, and what follows for the uses that inference left open.
//!
//! A type can only come from the program's text or from the signature of something that it uses. So a member selected from
//! a value of unknown type is taken to be every member of that name and arity on all those types. And a call through a
//! supertype is taken to reach the override in each of those types.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hashbrown::HashMap;
use stelp_core::TextRange;

use super::Resolver;
use crate::syntax::ast::{Call, ExprKind, LambdaBody, Name};
use crate::types::{Argument, Choice, ClassId, Env, Found, Member, Origin, Shape, Ty, World};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Selection {
    Field,
    /// With this many arguments; any number for a method reference.
    Method(Option<usize>),
}

/// By the method's name and its number of parameters.
type FirstCalls = BTreeMap<(Arc<str>, usize), Vec<(Arc<Member>, TextRange)>>;

struct OpenUse<'a> {
    name: Name<'a>,
    /// Whether it is a fault if no type has such a member.
    must_exist: bool,
    call: Option<(&'a Call<'a>, Vec<Argument>)>,
}

#[derive(Default)]
pub(super) struct Reach<'a> {
    /// Some name was unknown, so the members of its type cannot be expected to exist.
    has_gaps: bool,
    held: BTreeSet<ClassId>,
    /// Those of `held` whose members have not been searched yet.
    unsearched: Vec<ClassId>,
    open: BTreeMap<(&'a str, Selection), Vec<OpenUse<'a>>>,
    /// The first call of each instance method, by the class of its receiver.
    virtual_calls: HashMap<ClassId, FirstCalls>,
    /// The program's own members.
    declared: HashMap<Arc<str>, Vec<Arc<Member>>>,
}

impl<'a> Reach<'a> {
    pub fn hold(&mut self, ty: &Ty) {
        ty.walk(&mut |part| self.unsearched.extend(part.class().filter(|&class| self.held.insert(class))));
    }

    pub fn held(&self) -> impl Iterator<Item = ClassId> {
        self.held.iter().copied()
    }

    /// An argument whose type is inferred can take it from the parameter, and pass it on to a lambda.
    pub fn hold_inputs(&mut self, world: &World<'_>, choice: &Choice, env: &Env, arguments: &[Argument]) {
        choice.found.member.vars().flat_map(|var| world.bounds(var)).for_each(|bound| self.hold(bound));
        for (index, argument) in arguments.iter().enumerate() {
            if !matches!(argument, Argument::Value(ty) if !ty.is_generic()) {
                self.hold(choice.parameter(index));
                self.hold(&env.apply(choice.parameter(index)));
            }
        }
    }

    /// Holds what a method reference can bring into inference.
    pub fn hold_signature(&mut self, world: &World<'_>, method: &Found, is_result_dropped: bool) {
        let member = &method.member;
        member.parameters.iter().chain(member.vars().flat_map(|var| world.bounds(var))).for_each(|ty| self.hold(ty));
        if !is_result_dropped {
            self.hold(&member.result);
        }
    }

    pub fn declare(&mut self, member: &Arc<Member>) {
        self.declared.entry(member.name.clone()).or_default().push(member.clone());
    }

    pub fn call_virtually(&mut self, method: &Found, range: TextRange) {
        let key = (method.member.name.clone(), method.member.parameters.len());
        let calls = self.virtual_calls.entry(method.receiver).or_default().entry(key).or_default();
        if calls.iter().all(|(called, _)| !Arc::ptr_eq(called, &method.member)) {
            calls.push((method.member.clone(), range));
        }
    }

    pub fn open_field(&mut self, name: Name<'a>, must_exist: bool) {
        self.add(Selection::Field, OpenUse { name, must_exist, call: None });
    }

    /// A call with its arguments, or a method reference without.
    pub fn open_call(&mut self, call: &'a Call<'a>, arguments: Option<Vec<Argument>>) {
        let selection = Selection::Method(arguments.as_ref().map(Vec::len));
        self.add(selection, OpenUse { name: call.name, must_exist: true, call: arguments.map(|all| (call, all)) });
    }

    pub fn open_implicit(&mut self, name: Name<'a>) {
        self.add(Selection::Method(Some(0)), OpenUse { name, must_exist: false, call: None });
    }

    fn add(&mut self, selection: Selection, open: OpenUse<'a>) {
        self.open.entry((open.name.text, selection)).or_default().push(open);
    }
}

impl<'a> Resolver<'a, '_> {
    /// States the facts that depend on the whole program.
    pub(super) fn close_world(&mut self) {
        let open = std::mem::take(&mut self.reach.open);
        self.reach.has_gaps = self.unknown_names > 0;
        let candidates = self.search(&Vec::from_iter(open.keys().copied()));
        for (((_, selection), uses), candidates) in open.into_iter().zip(candidates) {
            uses.iter().for_each(|open| self.settle(open, selection, &candidates));
        }
        Vec::from_iter(self.reach.held()).into_iter().for_each(|class| self.dispatch_to(class));
    }

    /// For each selection, the members of library types that it may mean. Each brings the types in its signature within
    /// reach, whose members are then searched too.
    fn search(&mut self, selections: &[(&str, Selection)]) -> Vec<Vec<Found>> {
        let jdk = self.world.jdk;
        // Literals, boxing and the bounds that the language implies need no signature.
        let given = [jdk.object, jdk.string, jdk.known("java.lang.RuntimeException")].into_iter().chain(jdk.wrappers);
        given.for_each(|class| self.reach.hold(&Ty::plain(class)));
        let mut candidates = vec![Vec::new(); selections.len()];
        while let Some(class) = self.reach.unsearched.pop() {
            if self.world.class(class).origin == Origin::Program {
                continue;
            }
            self.hold_implied(class);
            let receiver = self.world.own_type(class).blurred();
            for (&(name, selection), candidates) in selections.iter().zip(&mut candidates) {
                let members = match selection {
                    _ if self.must_stop() => return Vec::new(),
                    Selection::Field => Vec::from_iter(self.world.field(&receiver, name)),
                    Selection::Method(arity) => self.world.methods(&receiver, name, arity),
                };
                // A static method of an interface cannot be called through a value.
                let needs_type = |found: &Found| {
                    found.member.is_static
                        && !found.member.is_field
                        && self.world.class(found.member.owner).is_interface
                };
                for found in members.into_iter().filter(|found| !needs_type(found)) {
                    self.reach.hold_signature(&self.world, &found, false);
                    candidates.push(found);
                }
            }
        }
        candidates
    }

    /// Holds the types that a class passes on without a member being named: in supertypes, in bounds, and to a lambda.
    fn hold_implied(&mut self, class: ClassId) {
        let declaration = self.world.class(class);
        let arguments = self.world.ancestors(class).iter().flat_map(Ty::parts);
        let bounds = declaration.bounds.iter().take(declaration.generics).flatten();
        let function = self.world.function(class).map(|function| &function.member);
        let signature = function.into_iter().flat_map(|method| method.parameters.iter().chain([&method.result]));
        arguments.chain(bounds).chain(signature).for_each(|ty| self.reach.hold(ty));
    }

    fn settle(&mut self, open: &OpenUse<'a>, selection: Selection, candidates: &[Found]) {
        if self.must_stop() {
            return;
        }
        let fits = |member: &Member| match selection {
            Selection::Field => member.is_field,
            Selection::Method(arity) => !member.is_field && arity.is_none_or(|arity| member.takes(arity)),
        };
        let is_declared =
            self.reach.declared.get(open.name.text).is_some_and(|all| all.iter().any(|member| fits(member)));
        if candidates.is_empty() && !is_declared && open.must_exist && !self.reach.has_gaps {
            self.unknown_anywhere(open.name);
        }
        let Some((call, arguments)) = &open.call else {
            return self.use_guessed(candidates, open.name.range);
        };
        let mut choices = Choice::all(candidates.to_vec(), arguments.len());
        choices.retain(|choice| self.world.may_apply(choice, arguments));
        self.use_guessed(choices.iter().map(|choice| &choice.found), open.name.range);
        if arguments.iter().any(|argument| matches!(argument, Argument::Function(_))) {
            self.settle_lambdas(call, arguments, choices);
        }
    }

    /// If every method that the call may mean agrees on whether a lambda returns a value, the guard can rely on that.
    fn settle_lambdas(&mut self, call: &Call<'a>, arguments: &[Argument], mut choices: Vec<Choice>) {
        let own = self.reach.declared.get(call.name.text).into_iter().flatten().filter(|member| !member.is_field);
        let own = Choice::all(own.map(|member| Found::unseen(member.clone())).collect(), arguments.len());
        choices.extend(own.into_iter().filter(|choice| self.world.may_apply(choice, arguments)));
        for (index, argument) in call.arguments.iter().enumerate() {
            if let ExprKind::Lambda(lambda) = &argument.kind
                && let LambdaBody::Value { value, .. } = &lambda.body
            {
                let shapes = choices.iter().map(|choice| self.world.shape(choice.parameter(index)));
                self.sites
                    .add_lambda(value.range, shapes.reduce(Shape::either).flatten().and_then(|shape| shape.returns));
            }
        }
    }

    /// States the library methods of `class` that a call on one of its supertypes would run.
    fn dispatch_to(&mut self, class: ClassId) {
        let (receiver, mut reached) = (self.world.own_type(class), Vec::new());
        let supertypes = Vec::from_iter(self.world.ancestors(class).iter().skip(1).filter_map(Ty::class));
        let is_library = |id: &ClassId| *id != self.world.jdk.object && self.world.class(*id).origin != Origin::Program;
        if !is_library(&class) && !supertypes.iter().any(is_library) || self.must_stop() {
            return;
        }
        for ((name, arity), calls) in supertypes.iter().filter_map(|id| self.reach.virtual_calls.get(id)).flatten() {
            for found in self.world.methods(&receiver, name, Some(*arity)) {
                let overrides =
                    |(called, _): &&(Arc<Member>, _)| found.declarations().any(|own| Arc::ptr_eq(own, called));
                reached.extend(calls.iter().find(overrides).map(|(_, range)| (found.clone(), *range)));
            }
        }
        for (found, range) in reached {
            if !self.must_stop() {
                self.use_override(&found, range);
            }
        }
    }
}

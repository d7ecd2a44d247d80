//! Walks a call of a method or a constructor: finds what may be called, walks each argument once, and gives the result.

use stelp_core::{Rule, TextRange};

use super::Resolver;
use super::chains::Meaning;
use crate::syntax::ast::{Call, Expr, ExprKind, Name};
use crate::types::{Argument, Choice, ClassId, Env, Expected, Found, Inference, Shape, Ty};

/// One method that a call may mean, with what is known of its type arguments.
struct Attempt {
    choice: Choice,
    inference: Inference,
    /// The declared type of the result; for a constructor with a diamond, its class.
    result: Ty,
}

impl Attempt {
    fn env(&self) -> Env {
        self.inference.solve(&self.choice.found.env)
    }
}

impl<'a> Resolver<'a, '_> {
    pub(super) fn call(&mut self, before: Meaning<'a>, call: &'a Call<'a>, expected: &Expected) -> Meaning<'a> {
        match self.callees(before, call) {
            Ok(methods) => Meaning::Value(self.invoke(methods, call, None, expected)),
            Err(meaning) => {
                let arguments = self.arguments(call, &[]);
                self.functions_among(call, &mut []);
                if let Meaning::Value(Ty::Unknown) = meaning {
                    self.reach.open_call(call, Some(arguments));
                }
                meaning
            }
        }
    }

    /// The methods that a call may mean, or else what the call amounts to without any.
    fn callees(&mut self, before: Meaning<'a>, call: &'a Call<'a>) -> Result<Vec<Found>, Meaning<'a>> {
        let (name, arity) = (call.name, call.arguments.len());
        if let Meaning::Scope = before {
            let methods = self.find_methods(name.text, arity);
            if methods.is_empty() {
                self.unknown_function(name, arity);
                return Err(Meaning::Failed);
            }
            return Ok(methods);
        }
        match self.receiver(before).ok_or(Meaning::Failed)? {
            array @ Ty::Array(_) if name.text == "clone" && arity == 0 => Err(Meaning::Value(array)),
            receiver => match self.methods_of(&receiver, name.text, Some(arity)) {
                None => Err(Meaning::Value(Ty::Unknown)),
                Some(methods) if methods.is_empty() => {
                    self.unknown_member(&receiver, name, Some(arity));
                    Err(Meaning::Failed)
                }
                Some(methods) => Ok(methods),
            },
        }
    }

    /// None if the receiver's type is not known.
    pub(super) fn methods_of(&self, receiver: &Ty, name: &str, arity: Option<usize>) -> Option<Vec<Found>> {
        if matches!(receiver, Ty::Primitive(_) | Ty::Void | Ty::Null) {
            return Some(Vec::new());
        }
        Some(self.world.classes_of(receiver)?.iter().flat_map(|class| self.world.methods(class, name, arity)).collect())
    }

    pub(super) fn construct_instance(&mut self, ty: &Ty, call: &'a Call<'a>) {
        let constructors = self.constructors(ty, call);
        self.invoke(constructors, call, None, &Expected::Nothing);
    }

    pub(super) fn construct_inferring(&mut self, class: ClassId, call: &'a Call<'a>, expected: &Expected) -> Ty {
        let own = self.world.own_type(class);
        let constructors = self.constructors(&own, call);
        Some(self.invoke(constructors, call, Some(&own), expected))
            .filter(|ty| ty.class().is_some())
            .unwrap_or(own.blurred())
    }

    fn constructors(&mut self, ty: &Ty, call: &Call<'a>) -> Vec<Found> {
        let arity = Some(call.arguments.len());
        let constructors = self.world.methods(ty, "new", arity);
        if constructors.is_empty() && ty.class().is_some() {
            self.unknown_member(ty, Name { text: "new", ..call.name }, arity);
        }
        constructors
    }

    pub(super) fn implicit_super_call(&mut self, class: ClassId, range: TextRange) {
        let parent = self.superclass(class);
        if parent != self.world.object() {
            self.implicit_call(&parent, "new", range);
        }
    }

    /// A call without arguments that the language makes for the program, such as the `close` of a resource.
    pub(super) fn implicit_call(&mut self, receiver: &Ty, name: &'static str, range: TextRange) {
        match self.methods_of(receiver, name, Some(0)) {
            Some(methods) => {
                for choice in self.world.select(Choice::all(methods, 0), &[]) {
                    self.use_method(&choice.found, range);
                }
            }
            None if name == "new" => {}
            None => self.reach.open_implicit(Name { text: name, range }),
        }
    }

    /// The type of a record's component, which a pattern reads through its accessor.
    pub(super) fn component(&mut self, record: &Ty, index: usize, range: TextRange) -> Ty {
        let name = record.class().and_then(|class| self.world.class(class).components.get(index).cloned());
        let accessor = name.and_then(|name| {
            self.world.methods(record, &name, Some(0)).into_iter().find(|found| !found.member.is_varargs)
        });
        let Some(accessor) = accessor else {
            if record.class().is_some() {
                let message =
                    "this pattern does not match the components of a record that the program or the host declares";
                self.report(Rule::Unsupported, range, "", message, "call the record's accessors instead");
            }
            return Ty::Unknown;
        };
        self.use_method(&accessor, range);
        self.reach.hold(&accessor.member.result);
        accessor.result()
    }

    fn invoke(&mut self, methods: Vec<Found>, call: &'a Call<'a>, diamond: Option<&Ty>, expected: &Expected) -> Ty {
        let attempts = self.attempts(methods, call, diamond);
        let arguments = self.arguments(call, &attempts);
        let mut attempts = self.narrow(attempts, call, &arguments, expected);
        self.functions_among(call, &mut attempts);
        self.conclude(&attempts, call, &arguments)
    }

    fn attempts(&mut self, methods: Vec<Found>, call: &'a Call<'a>, diamond: Option<&Ty>) -> Vec<Attempt> {
        let written = self.written_types(&call.generics);
        let class_vars = diamond.into_iter().flat_map(Ty::parts);
        let class_vars = class_vars.filter_map(|part| if let Ty::Var(var) = part { Some(*var) } else { None });
        let attempt = |choice: Choice| {
            let member = &choice.found.member;
            let mut inference = Inference::new(&self.world, member.vars().chain(class_vars.clone()));
            member.vars().zip(&written).for_each(|(var, value)| inference.fix(var, value));
            Attempt { result: diamond.unwrap_or(&member.result).clone(), choice, inference }
        };
        Choice::all(methods, call.arguments.len()).into_iter().map(attempt).collect()
    }

    /// Walks the arguments that are not functions.
    fn arguments(&mut self, call: &'a Call<'a>, attempts: &[Attempt]) -> Vec<Argument> {
        if attempts.is_empty() {
            self.written_types(&call.generics);
        }
        let mut arguments = Vec::with_capacity(call.arguments.len());
        for (index, argument) in call.arguments.iter().enumerate() {
            arguments.push(match &argument.kind {
                ExprKind::Lambda(lambda) => Argument::Function(Some(lambda.parameters.len())),
                ExprKind::Reference(..) => Argument::Function(None),
                _ => Argument::Value(self.expression(argument, &target(attempts, index, argument))),
            });
        }
        arguments
    }

    /// Keeps the attempts that fit the arguments, and infers from those and from the call's place.
    fn narrow(
        &self,
        mut attempts: Vec<Attempt>,
        call: &Call<'_>,
        arguments: &[Argument],
        expected: &Expected,
    ) -> Vec<Attempt> {
        let mut kept =
            self.world.fitting(&Vec::from_iter(attempts.iter().map(|attempt| &attempt.choice)), arguments).into_iter();
        attempts.retain(|_| kept.next().unwrap_or(true));
        for Attempt { choice, inference, result } in &mut attempts {
            inference.result(&self.world, result, expected);
            for (index, argument) in arguments.iter().enumerate() {
                let parameter = choice.parameter(index);
                match (argument, &call.arguments[index].kind) {
                    (Argument::Value(ty), _) => inference.argument(&self.world, parameter, ty),
                    (_, ExprKind::Lambda(lambda)) if lambda.has_written_types() => {
                        inference.typed_function(&self.world, parameter, true)
                    }
                    _ if parameter.class().is_none() => inference.give_up(parameter),
                    (_, ExprKind::Reference(..)) => inference.typed_function(&self.world, parameter, false),
                    _ => {}
                }
            }
        }
        attempts
    }

    /// Walks the lambdas and method references among the arguments, and infers from what they return.
    fn functions_among(&mut self, call: &'a Call<'a>, attempts: &mut [Attempt]) {
        let shapes = self.shapes(call, attempts);
        for (index, shape) in shapes {
            let returned = self.function(&call.arguments[index], shape);
            self.infer_from_function(attempts, index, &returned);
        }
    }

    fn shapes(&self, call: &Call<'_>, attempts: &[Attempt]) -> Vec<(usize, Option<Shape>)> {
        let functions = || (0..call.arguments.len()).filter(|&index| call.arguments[index].is_function());
        if functions().next().is_none() {
            return Vec::new();
        }
        // What a function returns may still widen a variable, so such a variable cannot type a parameter yet.
        let env = |attempt: &Attempt| {
            let mut inference = attempt.inference.clone();
            let declared = functions().filter_map(|index| self.world.shape(attempt.choice.parameter(index)));
            declared.for_each(|shape| inference.give_up(&shape.result));
            inference.solve(&attempt.choice.found.env)
        };
        let envs: Vec<Env> = attempts.iter().map(env).collect();
        let shape = |index| {
            let each = attempts.iter().zip(&envs).map(|(Attempt { choice, .. }, env)| {
                let parameter = choice.parameter(index);
                self.world.shape(&if choice.found.is_unsure { parameter.blurred() } else { env.apply(parameter) })
            });
            each.reduce(Shape::either).flatten()
        };
        functions().map(|index| (index, shape(index))).collect()
    }

    fn infer_from_function(&self, attempts: &mut [Attempt], index: usize, returned: &Ty) {
        for Attempt { choice, inference, .. } in attempts {
            match self.world.shape(choice.parameter(index)).map(|shape| shape.result) {
                Some(Ty::Unknown) | None => inference.give_up(choice.parameter(index)),
                Some(declared) => inference.returned(&self.world, &declared, returned),
            }
        }
    }

    /// States the facts of the call, and gives its result.
    fn conclude(&mut self, attempts: &[Attempt], call: &Call<'a>, arguments: &[Argument]) -> Ty {
        let mut results = Vec::with_capacity(attempts.len());
        for attempt in attempts {
            let (choice, env) = (&attempt.choice, attempt.env());
            self.use_method(&choice.found, call.name.range);
            self.reach.hold_inputs(&self.world, choice, &env, arguments);
            self.check_digest(&choice.found, call);
            let result = choice.found.see(&attempt.result, &env);
            let is_erased = attempt.inference.may_be_unchecked && attempt.result.is_generic();
            results.push(match (is_erased, &attempt.result) {
                (false, _) => result,
                (true, declared) => declared.blurred(),
            });
        }
        let result = results.iter().cloned().reduce(Ty::either).unwrap_or_default();
        for (attempt, its) in attempts.iter().zip(&results) {
            // A plain class that only hands itself on, as `System.out.printf` does, is held once its value is kept.
            if result.class() != Some(attempt.choice.found.receiver) || !self.world.is_plain(&result) {
                self.reach.hold(&attempt.result);
                self.reach.hold(its);
            }
            self.obtain(its, call.name.range);
        }
        result
    }
}

/// What all the attempts ask of an argument.
fn target(attempts: &[Attempt], index: usize, argument: &Expr<'_>) -> Expected {
    if matches!(argument.kind, ExprKind::Literal(..) | ExprKind::Text(_) | ExprKind::Binary(..))
        || argument.simple_name().is_some()
    {
        return Expected::UNKNOWN;
    }
    let each = attempts.iter().map(|attempt| attempt.choice.found.see(attempt.choice.parameter(index), &attempt.env()));
    Expected::Type(each.reduce(Ty::either).unwrap_or_default())
}

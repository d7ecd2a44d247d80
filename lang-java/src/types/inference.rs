//! Infers the type arguments of one call, where the answer is plain (a small part of JLS 18).
//!
//! A variable is solved if something fixes it exactly, or if all its lower bounds agree and no constraint on it was left
//! unread. Anything else is unknown. Upper bounds are ignored, as javac prefers lower ones.

use super::{Env, Ty, VarId, World};

/// What the place of an expression asks of its type.
#[derive(Clone, Debug)]
pub(crate) enum Expected {
    /// It stands alone, as a receiver does.
    Nothing,
    Type(Ty),
}

impl Expected {
    pub const UNKNOWN: Self = Self::Type(Ty::Unknown);
}

#[derive(Clone, Debug)]
struct Variable {
    id: VarId,
    exact: Option<Ty>,
    lower: Option<Ty>,
    is_open: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Inference {
    variables: Vec<Variable>,
    /// An argument may be raw, which erases the call's result.
    pub may_be_unchecked: bool,
}

impl Inference {
    pub fn new(world: &World<'_>, vars: impl Iterator<Item = VarId>) -> Self {
        let variables: Vec<_> = vars.map(|id| Variable { id, exact: None, lower: None, is_open: false }).collect();
        let mut inference = Self { variables: variables.clone(), may_be_unchecked: false };
        for Variable { id, .. } in variables {
            for bound in world.bounds(id) {
                // `T extends Comparable<? super T>` only bounds from above; other mentions tie variables together.
                let is_upper = |part: &Ty| matches!(part, Ty::Super(lower) if **lower == Ty::Var(id));
                if bound.class().is_none() || !bound.parts().iter().all(is_upper) {
                    inference.give_up(bound);
                }
            }
        }
        inference
    }

    fn variable(&mut self, ty: &Ty) -> Option<&mut Variable> {
        self.variables.iter_mut().find(|variable| *ty == Ty::Var(variable.id))
    }

    /// A type argument is written.
    pub fn fix(&mut self, var: VarId, value: &Ty) {
        self.equal(&Ty::Var(var), value);
    }

    /// A function with parameter types of its own is passed as `declared`. Those of a lambda fix the target's parameters;
    /// those of a method that is referred to only bound them from above.
    pub fn typed_function(&mut self, world: &World<'_>, declared: &Ty, is_lambda: bool) {
        let constrain = if is_lambda { Self::give_up } else { Self::bound_above };
        match world.shape(declared) {
            Some(shape) if !shape.parameters.contains(&Ty::Unknown) => {
                shape.parameters.iter().for_each(|parameter| constrain(self, parameter));
            }
            _ => self.give_up(declared),
        }
    }

    /// A function returns `actual` as `declared`. Unlike an argument, a raw value here erases nothing.
    pub fn returned(&mut self, world: &World<'_>, declared: &Ty, actual: &Ty) {
        let before = self.may_be_unchecked;
        self.argument(world, declared, actual);
        self.may_be_unchecked = before;
    }

    /// Notes that the variables in `declared` have constraints that are not understood.
    pub fn give_up(&mut self, declared: &Ty) {
        declared.walk(&mut |part| self.variable(part).into_iter().for_each(|variable| variable.is_open = true));
    }

    /// A value of the type `actual` is passed as `declared`.
    pub fn argument(&mut self, world: &World<'_>, declared: &Ty, actual: &Ty) {
        match (declared, actual) {
            (_, Ty::Null) => {}
            (Ty::Var(_), _) => {
                let actual = world.boxed(actual.clone());
                self.may_be_unchecked |= world.is_raw(&actual) || actual == Ty::Unknown && is_bounded(world, declared);
                if let Some(variable) = self.variable(declared) {
                    variable.lower = Some(variable.lower.take().map_or(actual.clone(), |lower| lower.either(actual)));
                }
            }
            (Ty::Array(declared), Ty::Array(actual)) => self.argument(world, declared, actual),
            (Ty::Array(declared), _) => self.argument(world, declared, &Ty::Unknown),
            (Ty::Class(class, parameters), _) if !parameters.is_empty() => {
                let seen = world.view(actual, *class).unwrap_or_default();
                self.may_be_unchecked |= seen.parts().is_empty();
                for (index, parameter) in parameters.iter().enumerate() {
                    let argument = seen.parts().get(index).unwrap_or(&Ty::Unknown);
                    match parameter {
                        Ty::Extends(upper) => self.returned(world, upper, argument),
                        Ty::Super(lower) => self.bound_above(lower),
                        _ => self.equal(parameter, argument),
                    }
                }
            }
            _ => {}
        }
    }

    /// The call's result, declared as `declared`, is used where `expected` is wanted.
    pub fn result(&mut self, world: &World<'_>, declared: &Ty, expected: &Expected) {
        let Expected::Type(target) = expected else { return };
        if self.variables.is_empty() {
            return;
        }
        let has_wildcard = declared.parts().iter().any(|part| matches!(part, Ty::Extends(_) | Ty::Super(_)));
        let seen = target.class().zip(declared.class()).and_then(|(class, _)| world.view(declared, class));
        let Some(seen) = seen.filter(|seen| seen.parts().len() >= target.parts().len()) else {
            return self.bound_above(declared);
        };
        if has_wildcard {
            // The view has read a wildcard as its bound, which is not so in a target.
            let wildcards = declared.parts().iter().filter(|part| matches!(part, Ty::Extends(_) | Ty::Super(_)));
            if wildcards.flat_map(Ty::parts).any(Ty::is_generic) {
                return self.give_up(declared);
            }
        }
        for (part, wanted) in seen.parts().iter().zip(target.parts()) {
            match wanted {
                _ if *part == Ty::Unknown => self.give_up(declared),
                Ty::Extends(_) => self.bound_above(part),
                Ty::Super(lower) if matches!(part, Ty::Var(_)) => self.returned(world, part, lower),
                Ty::Super(_) => self.give_up(part),
                _ => self.equal(part, wanted),
            }
        }
    }

    /// Being below some type says nothing of a bare variable, but may fix the variables inside a larger type.
    fn bound_above(&mut self, declared: &Ty) {
        if !matches!(declared, Ty::Var(_)) {
            self.give_up(declared);
        }
    }

    fn equal(&mut self, declared: &Ty, actual: &Ty) {
        match (self.variable(declared), actual) {
            (Some(variable), Ty::Class(..) | Ty::Array(_) | Ty::Var(_)) => variable.exact = Some(actual.clone()),
            _ if std::mem::discriminant(declared) == std::mem::discriminant(actual)
                && declared.class() == actual.class()
                && declared.parts().len() == actual.parts().len() =>
            {
                declared.parts().iter().zip(actual.parts()).for_each(|(declared, actual)| self.equal(declared, actual));
            }
            _ => self.give_up(declared),
        }
    }

    /// `outer` with the solution added.
    pub fn solve(&self, outer: &Env) -> Env {
        let solution = self.variables.iter().map(|variable| {
            let lower = variable.lower.as_ref().filter(|_| !variable.is_open);
            (variable.id, variable.exact.as_ref().or(lower).cloned().unwrap_or_default())
        });
        Env(outer.0.iter().cloned().chain(solution).collect())
    }
}

fn is_bounded(world: &World<'_>, ty: &Ty) -> bool {
    matches!(ty, Ty::Var(var) if !world.bounds(*var).is_empty())
}

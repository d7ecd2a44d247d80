//! Narrows the methods of a name to those that javac may choose (JLS 15.12.2).
//!
//! A method is dropped only if it cannot apply, or if one that surely applies comes first. All that are left are judged.

use super::{Access, Env, Found, Origin, Ty, World};

#[derive(Clone, Debug)]
pub(crate) enum Argument {
    Value(Ty),
    /// A lambda with this many parameters, or a method reference.
    Function(Option<usize>),
}

/// A method that may be the one called.
#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub found: Found,
    /// Its last parameter takes any number of arguments, rather than an array.
    pub is_spread: bool,
}

impl Choice {
    /// The declared type that the argument at `index` must fit.
    pub fn parameter(&self, index: usize) -> &Ty {
        let parameters = &self.found.member.parameters;
        let spread = parameters.last().filter(|_| self.is_spread && index + 1 >= parameters.len());
        spread.map_or(parameters.get(index), |array| array.parts().first()).unwrap_or(&Ty::Unknown)
    }

    /// The ways in which methods can take `arity` arguments.
    pub fn all(methods: Vec<Found>, arity: usize) -> Vec<Self> {
        let mut choices = Vec::with_capacity(methods.len());
        for found in methods {
            if found.member.is_varargs && found.member.takes(arity) {
                choices.push(Self { found: found.clone(), is_spread: true });
            }
            if found.member.parameters.len() == arity {
                choices.push(Self { found, is_spread: false });
            }
        }
        choices
    }
}

/// javac tries all methods in one phase before it goes on to the next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    Strict,
    Boxing,
    Spread,
}

/// The first phase in which a method or an argument may fit, and whether it surely does.
#[derive(Clone, Copy)]
struct Fit {
    phase: Phase,
    is_sure: bool,
}

const MAYBE: Option<Fit> = Some(Fit { phase: Phase::Strict, is_sure: false });

impl World<'_> {
    /// Keeps the choices that may be called.
    pub fn select(&self, choices: Vec<Choice>, arguments: &[Argument]) -> Vec<Choice> {
        let kept = self.fitting(&Vec::from_iter(&choices), arguments);
        choices.into_iter().zip(kept).filter_map(|(choice, is_kept)| is_kept.then_some(choice)).collect()
    }

    /// For each choice, whether it may be called. If none seems to apply the call is wrong, and all are kept.
    pub fn fitting(&self, choices: &[&Choice], arguments: &[Argument]) -> Vec<bool> {
        if !(2..=Self::MAX_COMPARED).contains(&choices.len()) {
            return vec![true; choices.len()];
        }
        let fits: Vec<_> = choices.iter().map(|choice| self.fit(choice, arguments)).collect();
        let sure = || choices.iter().zip(&fits).filter_map(|(choice, fit)| Some((choice, fit.filter(|f| f.is_sure)?)));
        let is_beaten = |choice: &Choice, fit: Fit| {
            sure().any(|(rival, its)| its.phase < fit.phase || its.phase == fit.phase && is_narrower(rival, choice))
        };
        let kept: Vec<bool> =
            choices.iter().zip(&fits).map(|(choice, fit)| fit.is_some_and(|fit| !is_beaten(choice, fit))).collect();
        if kept.contains(&true) { kept } else { vec![true; choices.len()] }
    }

    pub fn may_apply(&self, choice: &Choice, arguments: &[Argument]) -> bool {
        self.fit(choice, arguments).is_some()
    }

    fn fit(&self, choice: &Choice, arguments: &[Argument]) -> Option<Fit> {
        let member = &choice.found.member;
        let is_accessible = member.access == Access::Public
            || member.access != Access::Private && self.class(member.owner).origin == Origin::Program;
        let phase = if choice.is_spread { Phase::Spread } else { Phase::Strict };
        let mut whole = Fit { phase, is_sure: is_accessible && !choice.found.is_unsure };
        for (index, argument) in arguments.iter().enumerate() {
            let parameter = choice.parameter(index);
            let fit = match argument {
                Argument::Value(ty) => self.value_fits(ty, &self.erasure(parameter, &Env::default()))?,
                Argument::Function(arity) => self.function_fits(*arity, parameter)?,
            };
            // Only the plainest fits may rule out a rival, so that a slip in inference cannot hide a method.
            let is_plain = *parameter == self.object()
                || matches!((argument, parameter), (Argument::Value(Ty::Primitive(_)), Ty::Primitive(_)));
            whole.is_sure &= fit.is_sure && is_plain;
            whole.phase = whole.phase.max(fit.phase);
        }
        Some(whole)
    }

    fn function_fits(&self, arity: Option<usize>, parameter: &Ty) -> Option<Fit> {
        let may_fit = match parameter {
            Ty::Class(class, _) => match self.function(*class) {
                Some(function) => arity.is_none_or(|arity| arity == function.member.parameters.len()),
                None => self.class(*class).is_interface,
            },
            Ty::Var(_) | Ty::Unknown => true,
            _ => false,
        };
        MAYBE.filter(|_| may_fit)
    }

    fn value_fits(&self, value: &Ty, erased: &Ty) -> Option<Fit> {
        let sure = |fits: bool, phase| fits.then_some(Fit { phase, is_sure: true });
        match (value, erased) {
            (Ty::Unknown | Ty::Var(_), _) | (_, Ty::Unknown) => MAYBE,
            (Ty::Class(class, _), _) if self.class(*class).is_opaque => MAYBE,
            (Ty::Primitive(from), Ty::Primitive(to)) => sure(from.widens_to(*to), Phase::Strict),
            (_, Ty::Primitive(to)) => sure(self.unboxed(value)?.widens_to(*to), Phase::Boxing),
            (Ty::Primitive(_), _) => sure(self.value_fits(&self.boxed(value.clone()), erased).is_some(), Phase::Boxing),
            (Ty::Null, _) => sure(true, Phase::Strict),
            (Ty::Class(from, _), Ty::Class(to, _)) => sure(self.is_subclass(*from, *to), Phase::Strict),
            (Ty::Array(from), Ty::Array(to)) => match (&**from, &**to) {
                (Ty::Unknown, _) => MAYBE,
                (Ty::Primitive(_), _) | (_, Ty::Primitive(_)) => sure(from == to, Phase::Strict),
                _ => self.value_fits(from, to),
            },
            (Ty::Array(_), Ty::Class(to, _)) => {
                let name = &*self.class(*to).name;
                sure(matches!(name, "java.lang.Object" | "java.lang.Cloneable" | "java.io.Serializable"), Phase::Strict)
            }
            _ => None,
        }
    }
}

/// Whether `rival` is more specific by its primitive parameters alone.
fn is_narrower(rival: &Choice, choice: &Choice) -> bool {
    let (narrow, wide) = (&rival.found.member.parameters, &choice.found.member.parameters);
    let fits = |pair: (&Ty, &Ty)| match pair {
        (Ty::Primitive(narrow), Ty::Primitive(wide)) => narrow.widens_to(*wide),
        (narrow, wide) => narrow == wide,
    };
    !rival.is_spread && narrow != wide && narrow.iter().zip(wide).all(fits)
}

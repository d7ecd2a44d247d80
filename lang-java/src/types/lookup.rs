//! Finds the members of a type, with Java's rules of inheritance, hiding and overriding (JLS 8.2 to 8.5).

use std::sync::Arc;

use hashbrown::HashSet;

use super::world::inside;
use super::{Access, Class, ClassId, Env, Member, Ty, VarId, World};

/// A member as seen from the type that it is selected from.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub receiver: ClassId,
    pub member: Arc<Member>,
    /// The methods with the same signature that it overrides, hides or implements.
    pub overridden: Vec<Arc<Member>>,
    /// The values of the type variables of the member's class.
    pub env: Env,
    /// Its declared types may not be the ones that count: it is erased, or inherited twice with different results.
    pub is_unsure: bool,
}

impl Found {
    /// A member by itself, with nothing known of the type that it is selected from.
    pub fn unseen(member: Arc<Member>) -> Self {
        Self { receiver: member.owner, member, overridden: Vec::new(), env: Env::default(), is_unsure: true }
    }

    pub fn declarations(&self) -> impl Iterator<Item = &Arc<Member>> {
        std::iter::once(&self.member).chain(&self.overridden)
    }

    /// The type of the field or of the call, without inferring anything.
    pub fn result(&self) -> Ty {
        self.see(&self.member.result, &self.env)
    }

    /// A type in the member's signature, with the values of `env`.
    pub fn see(&self, declared: &Ty, env: &Env) -> Ty {
        if self.is_unsure { Ty::Unknown } else { env.apply(declared) }
    }
}

/// What a lambda or a method reference must look like.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub parameters: Vec<Ty>,
    pub result: Ty,
    /// Whether it returns a value, which may be known when the value's type is not.
    pub returns: Option<bool>,
}

impl Shape {
    /// What is known of a function that has one of two shapes.
    pub fn either(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        let (first, second) = first.zip(second).filter(|(a, b)| a.parameters.len() == b.parameters.len())?;
        Some(Self {
            parameters: first.parameters.into_iter().zip(second.parameters).map(|(a, b)| a.either(b)).collect(),
            result: first.result.either(second.result),
            returns: first.returns.filter(|_| first.returns == second.returns),
        })
    }
}

impl World<'_> {
    /// Methods of one name are compared in pairs. Beyond this many they are simply all kept.
    pub(super) const MAX_COMPARED: usize = 256;

    /// Whether `heir` inherits something with this access from its supertype `owner`.
    pub fn inherits(&self, heir: ClassId, owner: ClassId, access: Access) -> bool {
        match access {
            Access::Public | Access::Protected => true,
            Access::Package => self.class(heir).package == self.class(owner).package,
            Access::Private => heir == owner,
        }
    }

    /// The nearest declaration that `pick` finds on each way up from `class`, unless it is not inherited. One that is
    /// not inherited still hides those above it.
    fn nearest<T>(&self, class: ClassId, pick: impl Fn(&Class) -> Option<(T, Access)>) -> Option<T> {
        if let Some((found, _)) = pick(self.class(class)) {
            return Some(found);
        }
        let parents = |id| self.class(id).supertypes.iter().filter_map(Ty::class);
        let (mut open, mut seen) = (Vec::from_iter(parents(class)), HashSet::new());
        while let Some(owner) = open.pop().filter(|_| seen.len() <= Self::MAX_ANCESTORS) {
            match pick(self.class(owner)) {
                Some((found, access)) if self.inherits(class, owner, access) => return Some(found),
                None if owner != self.jdk.object && seen.insert(owner) => open.extend(parents(owner)),
                _ => {}
            }
        }
        None
    }

    pub fn member_type(&self, class: ClassId, name: &str) -> Option<ClassId> {
        self.nearest(class, |owner| owner.nested.get(name).map(|&nested| (nested, self.class(nested).access)))
    }

    pub fn field(&self, receiver: &Ty, name: &str) -> Option<Found> {
        let class = receiver.class()?;
        let member = self.nearest(class, |owner| owner.fields.get(name).map(|field| (field.clone(), field.access)))?;
        let owner = self.ancestors(class).iter().find(|ancestor| ancestor.class() == Some(member.owner))?;
        Some(self.found(receiver, class, owner, member))
    }

    fn found(&self, receiver: &Ty, class: ClassId, owner: &Ty, member: Arc<Member>) -> Found {
        // Everything that is reached through a raw type is erased, even what does not mention its variables.
        let may_be_raw = self.class(class).may_be_raw || self.class(member.owner).may_be_raw;
        let is_erased = !member.is_static && (may_be_raw || self.is_raw(receiver) || self.is_raw(owner));
        let env = if owner.parts().is_empty() { Env::default() } else { inside(&self.captured(receiver).apply(owner)) };
        let is_unsure = is_erased && !member.is_constructor() && member.mentions_generics();
        Found { receiver: class, member, overridden: Vec::new(), env, is_unsure }
    }

    /// The methods of this name that can take `arity` arguments, or any number. The name `new` gives the constructors.
    pub fn methods(&self, receiver: &Ty, name: &str, arity: Option<usize>) -> Vec<Found> {
        let Some(class) = receiver.class() else { return Vec::new() };
        let mut all: Vec<(Found, &Ty)> = Vec::new();
        for ancestor in self.ancestors(class) {
            let Some(id) = ancestor.class() else { continue };
            let (owner, nearer) = (self.class(id), all.len());
            for method in owner.methods_named(name).iter().filter(|method| arity.is_none_or(|n| method.takes(n))) {
                let stays_behind = method.is_constructor() || method.is_static && owner.is_interface;
                if id != class && (stays_behind || !self.inherits(class, id, method.access)) {
                    continue;
                }
                let overrides =
                    |(found, from): &&mut (Found, &Ty)| self.same_signature(&found.member, from, method, ancestor);
                match all[..nearer].iter_mut().take(Self::MAX_COMPARED).find(overrides) {
                    Some((found, from)) => {
                        found.is_unsure |= !self.is_subclass(found.member.owner, id)
                            && inside(from).apply(&found.member.result) != inside(ancestor).apply(&method.result);
                        found.overridden.push(method.clone());
                    }
                    None => all.push((self.found(receiver, class, ancestor, method.clone()), ancestor)),
                }
            }
        }
        all.into_iter().map(|(found, _)| found).collect()
    }

    fn same_signature(&self, first: &Member, first_owner: &Ty, second: &Member, second_owner: &Ty) -> bool {
        let same = |(a, b): (&Ty, &Ty)| {
            if !a.is_generic() && !b.is_generic() {
                return a == b;
            }
            let erased = self.erasure(a, &inside(first_owner));
            erased != Ty::Unknown && erased == self.erasure(b, &inside(second_owner))
        };
        first.parameters.len() == second.parameters.len() && first.parameters.iter().zip(&second.parameters).all(same)
    }

    /// The one abstract method of a functional interface, in terms of the interface's own type variables.
    pub fn function(&self, class: ClassId) -> Option<&Found> {
        let find = || {
            let own = self.own_type(class);
            let declared = self.ancestors(class).iter().filter_map(Ty::class).map(|id| self.class(id));
            let abstracts = declared.flat_map(|owner| owner.methods.values().flatten()).filter(|m| m.is_abstract);
            let is_of_object = |m: &Arc<Member>| m.owner == self.jdk.object && m.access == Access::Public;
            let mut open = abstracts
                .flat_map(|method| self.methods(&own, &method.name, Some(method.parameters.len())))
                .filter(|found| found.member.is_abstract && !found.declarations().any(is_of_object));
            let first = open.next()?;
            open.all(|other| Arc::ptr_eq(&other.member, &first.member)).then_some(first)
        };
        let interface = Some(self.class(class)).filter(|class| class.is_interface)?;
        interface.function.get_or_init(find).as_ref()
    }

    /// The shape of a function whose target type is `target` (JLS 9.9).
    pub fn shape(&self, target: &Ty) -> Option<Shape> {
        let class = target.class()?;
        let function = self.function(class)?;
        let settle = |(index, argument): (usize, &Ty)| match argument {
            Ty::Extends(bound) | Ty::Super(bound) if self.bounds(VarId(class, index)).is_empty() => Ty::clone(bound),
            Ty::Extends(_) | Ty::Super(_) => Ty::Unknown,
            _ => argument.clone(),
        };
        let env = Env::of_class(class, target.parts().iter().enumerate().map(settle));
        let is_erased = self.is_raw(target) || function.is_unsure;
        let see = |declared: &Ty| if is_erased { declared.blurred() } else { env.apply(&function.env.apply(declared)) };
        Some(Shape {
            parameters: function.member.parameters.iter().map(see).collect(),
            result: if function.is_unsure { Ty::Unknown } else { see(&function.member.result) },
            returns: Some(function.member.result != Ty::Void),
        })
    }
}

//! All classes that exist for one program, and how they are related.

use hashbrown::HashSet;

use super::jdk::{JDK, Jdk};
use super::{Class, ClassId, Env, Member, Primitive, Ty, VarId};

/// Bounds may be cyclic in a program that javac would refuse.
const MAX_BOUNDS_FOLLOWED: usize = 32;

/// The JDK's classes, then the host's, then those being declared.
pub(crate) struct World<'h> {
    pub jdk: &'static Jdk,
    host: &'h [Class],
    declared: Vec<Class>,
}

impl<'h> World<'h> {
    /// More supertypes than this, direct or not, are refused; every lookup goes through them all.
    pub const MAX_ANCESTORS: usize = 128;

    pub fn new(host: &'h [Class]) -> Self {
        Self { jdk: &JDK, host, declared: Vec::new() }
    }

    pub fn add(&mut self, class: Class) -> ClassId {
        self.declared.push(class);
        ClassId(self.jdk.count() + self.host.len() + self.declared.len() - 1)
    }

    /// The classes that were added, to serve as the host's in another world.
    pub fn into_declared(self) -> Vec<Class> {
        self.declared
    }

    pub fn class(&self, id: ClassId) -> &Class {
        match id.0.checked_sub(self.jdk.count()) {
            None => self.jdk.class(id),
            Some(index) => self.host.get(index).unwrap_or_else(|| &self.declared[index - self.host.len()]),
        }
    }

    /// `id` must have come from [`add`](Self::add).
    pub fn class_mut(&mut self, id: ClassId) -> &mut Class {
        &mut self.declared[id.0 - self.jdk.count() - self.host.len()]
    }

    /// The class of the JDK or of the host that a policy means by `name`.
    pub fn library_class(&self, name: &str) -> Option<ClassId> {
        let declared = self.host.iter().position(|class| class.name == name).map(|at| ClassId(self.jdk.count() + at));
        declared.or_else(|| self.jdk.named(name.rsplit('.').next()?).find(|&id| self.class(id).name == name))
    }

    pub fn object(&self) -> Ty {
        Ty::plain(self.jdk.object)
    }

    pub fn string(&self) -> Ty {
        Ty::plain(self.jdk.string)
    }

    /// The type of `this`.
    pub fn own_type(&self, id: ClassId) -> Ty {
        match self.class(id).generics {
            0 => Ty::plain(id),
            count => Ty::Class(id, (0..count).map(|index| Ty::Var(VarId(id, index))).collect()),
        }
    }

    pub fn bounds(&self, var: VarId) -> &[Ty] {
        self.class(var.0).bounds.get(var.1).map_or(&[], Vec::as_slice)
    }

    pub fn boxed(&self, ty: Ty) -> Ty {
        if let Ty::Primitive(primitive) = ty { Ty::plain(self.jdk.wrappers[primitive as usize]) } else { ty }
    }

    pub fn unboxed(&self, ty: &Ty) -> Option<Primitive> {
        match ty {
            Ty::Primitive(primitive) => Some(*primitive),
            Ty::Class(class, _) => self.jdk.wrappers.iter().position(|id| id == class).map(|at| Primitive::ALL[at].0),
            _ => None,
        }
    }

    /// A class and all its supertypes in terms of its own type variables, each before its supertypes. `Object` is last.
    pub fn ancestors(&self, id: ClassId) -> &[Ty] {
        self.class(id).ancestors.get_or_init(|| {
            let (mut order, mut seen) = (vec![self.object()], HashSet::<_>::from([self.jdk.object]));
            let mut path = Vec::from_iter(seen.insert(id).then(|| (id, self.own_type(id), 0)));
            while let Some((class, ty, visited)) = path.last_mut() {
                *visited += 1;
                let next = self.class(*class).supertypes.iter().nth_back(*visited - 1);
                match next.filter(|_| seen.len() <= Self::MAX_ANCESTORS) {
                    Some(declared @ Ty::Class(parent, _)) if seen.insert(*parent) => {
                        // The supertypes of a raw type are raw.
                        let parent_type = if self.is_raw(ty) { Ty::plain(*parent) } else { inside(ty).apply(declared) };
                        let parent_type = parent_type.class().map_or_else(|| Ty::plain(*parent), |_| parent_type);
                        path.push((*parent, parent_type, 0));
                    }
                    Some(_) => {}
                    None => order.extend(path.pop().map(|(_, ty, _)| ty)),
                }
            }
            order.reverse();
            order
        })
    }

    pub fn is_subclass(&self, class: ClassId, of: ClassId) -> bool {
        class == of || self.ancestors(class).iter().any(|ancestor| ancestor.class() == Some(of))
    }

    /// Whether `ty` is a class whose members say all that they take and give, with no type argument filling in.
    pub fn is_plain(&self, ty: &Ty) -> bool {
        let is_plain = |id: ClassId| self.class(id).generics == 0 && !self.class(id).may_be_raw;
        ty.class().is_some_and(|class| self.ancestors(class).iter().filter_map(Ty::class).all(is_plain))
    }

    pub fn is_raw(&self, ty: &Ty) -> bool {
        matches!(ty, Ty::Class(class, arguments) if arguments.is_empty() && self.class(*class).generics > 0)
    }

    /// The values of a class's variables in `ty`, with a wildcard read as its upper bound where that is plain.
    pub fn captured(&self, ty: &Ty) -> Env {
        let Ty::Class(class, arguments) = ty else { return Env::default() };
        let capture = |(index, argument): (usize, &Ty)| match argument {
            Ty::Extends(bound) if self.bounds(VarId(*class, index)).is_empty() => Ty::clone(bound),
            Ty::Extends(_) | Ty::Super(_) => Ty::Unknown,
            _ => argument.clone(),
        };
        Env::of_class(*class, arguments.iter().enumerate().map(capture))
    }

    /// `ty` as its supertype of the class `target`.
    pub fn view(&self, ty: &Ty, target: ClassId) -> Option<Ty> {
        self.classes_of(ty)?.iter().find_map(|ty| {
            let ancestor = self.ancestors(ty.class()?).iter().find(|ancestor| ancestor.class() == Some(target))?;
            Some(if self.is_raw(ty) { Ty::plain(target) } else { self.captured(ty).apply(ancestor) })
        })
    }

    /// The class types whose members a value of `ty` has, if that is known.
    pub fn classes_of(&self, ty: &Ty) -> Option<Vec<Ty>> {
        let (mut classes, mut open) = (Vec::new(), vec![ty]);
        for _ in 0..MAX_BOUNDS_FOLLOWED {
            match open.pop() {
                None if classes.is_empty() => return Some(vec![self.object()]),
                None => return Some(classes),
                Some(class @ Ty::Class(..)) => classes.push(class.clone()),
                Some(Ty::Var(var)) => open.extend(self.bounds(*var).iter().rev()),
                Some(Ty::Array(_)) => {}
                Some(_) => return None,
            }
        }
        None
    }

    /// The erasure of a declared type, after the variables that `env` knows are replaced.
    pub fn erasure(&self, ty: &Ty, env: &Env) -> Ty {
        let (mut ty, mut env, mut dimensions) = (ty, Some(env), 0);
        for _ in 0..MAX_BOUNDS_FOLLOWED {
            ty = match ty {
                Ty::Array(element) => {
                    dimensions += 1;
                    element
                }
                Ty::Var(var) => match env.and_then(|env| env.get(*var)).filter(|value| **value != Ty::Unknown) {
                    Some(value) => {
                        env = None;
                        value
                    }
                    None => match self.bounds(*var).first() {
                        Some(bound) => bound,
                        None => return self.object().array(dimensions),
                    },
                },
                Ty::Class(class, _) => return Ty::plain(*class).array(dimensions),
                _ => return ty.clone().array(dimensions),
            };
        }
        Ty::Unknown
    }

    /// The types of a method's parameters, as a policy spells them.
    pub fn signature(&self, method: &Member) -> String {
        Vec::from_iter(method.parameters.iter().map(|ty| self.spell(ty))).join(",")
    }

    /// The erasure of a parameter's type, as a policy spells it.
    pub fn spell(&self, ty: &Ty) -> String {
        match self.erasure(ty, &Env::default()) {
            Ty::Class(class, _) => self.class(class).name.clone(),
            Ty::Primitive(primitive) => primitive.keyword().into(),
            Ty::Array(element) => self.spell(&element) + "[]",
            _ => "?".into(),
        }
    }
}

/// The values of a class's variables in a supertype, which has no wildcards.
pub(super) fn inside(ty: &Ty) -> Env {
    ty.class().map_or_else(Env::default, |class| Env::of_class(class, ty.parts().iter().cloned()))
}

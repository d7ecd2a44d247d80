//! The public API of Java SE 21, read from the index that `cargo xtask` generates. A class is parsed on first use.
//!
//! The index has a line for each type, sorted by binary name, and under it a line that starts with a tab for each member:
//!
//! ```text
//! type:    binary-name flags generics (supertypes)
//! field:   name flags type
//! method:  name flags result (parameters) generics
//! ```
//!
//! Flags are `i`nterface, `o`paque, `h`idden, `a`bstract, `v`arargs, `s`tatic, `p`rotected and `d`efault access. Generics are
//! `K:Bound&Bound;V:Bound`. A type is a primitive, `[Element`, `'Variable`, `+Upper`, `-Lower` or `Name(Arguments)`, where
//! the name is the simple one if only one type with listed members has it.

use std::sync::{Arc, LazyLock, OnceLock};

use hashbrown::{HashMap, HashSet};

use super::{Access, Class, ClassId, Member, Primitive, Ty, VarId};

const INDEX: &str = include_str!("../../data/jdk21.txt");

pub(crate) static JDK: LazyLock<Jdk> = LazyLock::new(Jdk::new);

struct Entry {
    binary_name: &'static str,
    flags: &'static str,
    /// Where its lines start in the index.
    start: usize,
    class: OnceLock<Box<Class>>,
}

impl Entry {
    fn package(&self) -> &'static str {
        self.binary_name.rsplit_once('.').map_or("", |(package, _)| package)
    }

    fn simple_name(&self) -> &'static str {
        self.binary_name.rsplit(['.', '$']).next().unwrap_or_default()
    }

    fn is_hidden(&self) -> bool {
        self.flags.contains('h')
    }
}

pub(crate) struct Jdk {
    entries: Vec<Entry>,
    by_simple_name: HashMap<&'static str, Vec<ClassId>>,
    packages: HashSet<&'static str>,
    pub object: ClassId,
    pub string: ClassId,
    /// In the order of [`Primitive::ALL`].
    pub wrappers: [ClassId; 8],
}

impl Jdk {
    fn new() -> Self {
        let (mut entries, mut by_simple_name, mut packages) = (Vec::new(), HashMap::<_, Vec<_>>::new(), HashSet::new());
        let mut start = 0;
        for line in INDEX.split_inclusive('\n') {
            if !line.starts_with('\t') {
                let mut words = line.split_ascii_whitespace();
                let mut word = || words.next().unwrap_or_default();
                let entry = Entry { binary_name: word(), flags: word(), start, class: OnceLock::new() };
                by_simple_name.entry(entry.simple_name()).or_default().push(ClassId(entries.len()));
                packages.extend((!entry.is_hidden()).then(|| entry.package()));
                entries.push(entry);
            }
            start += line.len();
        }
        let known = |name| position(&entries, name).unwrap_or(ClassId(0));
        let (object, string) = (known("java.lang.Object"), known("java.lang.String"));
        let wrappers = Primitive::ALL.map(|(_, _, wrapper)| known(wrapper));
        Self { entries, by_simple_name, packages, object, string, wrappers }
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    /// A class that the language itself relies on, and that is therefore in the index.
    pub fn known(&self, binary_name: &str) -> ClassId {
        position(&self.entries, binary_name).unwrap_or(self.object)
    }

    pub fn has_package(&self, package: &str) -> bool {
        self.packages.contains(package)
    }

    pub fn packages(&self) -> impl Iterator<Item = &'static str> {
        self.packages.iter().copied()
    }

    /// Every type with this simple name that a program can name.
    pub fn named(&self, simple_name: &str) -> impl Iterator<Item = ClassId> {
        self.by_simple_name.get(simple_name).into_iter().flatten().copied().filter(|id| !self.entries[id.0].is_hidden())
    }

    pub fn top_level(&self, package: &str, simple_name: &str) -> Option<ClassId> {
        self.named(simple_name).find(|id| {
            let entry = &self.entries[id.0];
            entry.binary_name.len() == package.len() + 1 + simple_name.len() && entry.package() == package
        })
    }

    /// The qualified names of all types that a program can name.
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.entries.iter().filter(|entry| !entry.is_hidden()).map(|entry| entry.binary_name.replace('$', "."))
    }

    pub fn class(&self, id: ClassId) -> &Class {
        self.entries[id.0].class.get_or_init(|| Box::new(self.parse(id)))
    }

    fn parse(&self, id: ClassId) -> Class {
        let entry = &self.entries[id.0];
        let class = Class {
            name: entry.binary_name.replace('$', "."),
            package: entry.package().into(),
            access: access(entry.flags),
            is_interface: entry.flags.contains('i'),
            is_static: entry.flags.contains('s'),
            is_hidden: entry.is_hidden(),
            is_opaque: entry.flags.contains('o'),
            nested: self.nested(id),
            ..Class::default()
        };
        let mut reader = Reader { jdk: self, id, class, vars: Vec::new() };
        let mut lines = INDEX[entry.start..].lines();
        let [_, _, generics, mut supertypes] = words(lines.next().unwrap_or_default());
        reader.class.generics = reader.generics(generics).len();
        reader.class.supertypes = reader.list(&mut supertypes);
        lines.map_while(|line| line.strip_prefix('\t')).for_each(|line| reader.member(line));
        reader.class
    }

    fn nested(&self, outer: ClassId) -> HashMap<String, ClassId> {
        let prefix = format!("{}$", self.entries[outer.0].binary_name);
        let later = self.entries.iter().enumerate().skip(outer.0 + 1);
        later
            .map_while(|(id, entry)| Some((entry.binary_name.strip_prefix(&prefix)?, id)))
            .filter(|(name, _)| !name.contains('$'))
            .map(|(name, id)| (name.to_owned(), ClassId(id)))
            .collect()
    }

    fn referred_to(&self, name: &str) -> Option<ClassId> {
        match self.by_simple_name.get(name) {
            Some(all) => all.iter().copied().find(|id| !self.entries[id.0].flags.contains('o')),
            None => position(&self.entries, name),
        }
    }
}

fn position(entries: &[Entry], binary_name: &str) -> Option<ClassId> {
    entries.binary_search_by_key(&binary_name, |entry| entry.binary_name).ok().map(ClassId)
}

fn words<const N: usize>(line: &str) -> [&str; N] {
    let mut words = line.split(' ');
    std::array::from_fn(|_| words.next().unwrap_or_default())
}

fn access(flags: &str) -> Access {
    match flags {
        _ if flags.contains('p') => Access::Protected,
        _ if flags.contains('d') => Access::Package,
        _ => Access::Public,
    }
}

struct Reader<'j> {
    jdk: &'j Jdk,
    id: ClassId,
    class: Class,
    /// The type variables in scope, with their indices.
    vars: Vec<(&'static str, usize)>,
}

impl Reader<'_> {
    fn member(&mut self, line: &'static str) {
        let [name, flags, mut result, mut parameters, generics] = words(line);
        self.vars.truncate(self.class.generics);
        let generics = self.generics(generics);
        let mut member = Member {
            access: access(flags),
            is_field: parameters.is_empty(),
            is_static: flags.contains('s'),
            is_abstract: flags.contains('a'),
            is_varargs: flags.contains('v'),
            generics,
            parameters: self.list(&mut parameters),
            ..Member::new(self.id, name, self.ty(&mut result))
        };
        // javac narrows this result to the receiver's class, so the declared wildcard would be wrong.
        if self.id == self.jdk.object && name == "getClass" {
            member.result = member.result.blurred();
        }
        self.class.add(Arc::new(member));
    }

    fn generics(&mut self, text: &'static str) -> std::ops::Range<usize> {
        let (first, declared) = (self.class.bounds.len(), text.split(';').filter_map(|var| var.split_once(':')));
        self.vars.extend(declared.clone().map(|(name, _)| name).zip(first..));
        for (_, bounds) in declared {
            let bounds = bounds.split('&').filter(|&bound| bound != "Object").map(|mut bound| self.ty(&mut bound));
            let bounds = bounds.collect();
            self.class.bounds.push(bounds);
        }
        first..self.class.bounds.len()
    }

    /// Reads `(a,b)` from the start of `text`, if it is there.
    fn list(&self, text: &mut &str) -> Vec<Ty> {
        let mut types = Vec::new();
        let Some(inside) = text.strip_prefix('(') else { return types };
        *text = inside;
        while !text.is_empty() && !text.starts_with(')') {
            types.push(self.ty(text));
            *text = text.strip_prefix(',').unwrap_or(text);
        }
        *text = text.get(1..).unwrap_or_default();
        types
    }

    fn ty(&self, text: &mut &str) -> Ty {
        for (mark, wrap) in [('[', Ty::Array as fn(_) -> _), ('+', Ty::Extends), ('-', Ty::Super)] {
            if let Some(rest) = text.strip_prefix(mark) {
                *text = rest;
                return wrap(Arc::new(self.ty(text)));
            }
        }
        let name;
        (name, *text) = text.split_at(text.find(['(', ')', ',']).unwrap_or(text.len()));
        let arguments = self.list(text);
        let known = match name.strip_prefix('\'') {
            Some(var) => self.vars.iter().rfind(|(name, _)| *name == var).map(|&(_, at)| Ty::Var(VarId(self.id, at))),
            None if name == "void" => Some(Ty::Void),
            None => Primitive::from_keyword(name)
                .map(Ty::Primitive)
                .or_else(|| Some(Ty::Class(self.jdk.referred_to(name)?, arguments.into()))),
        };
        known.unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_type_in_the_index_resolves() {
        for class in (0..JDK.count()).map(|id| JDK.class(ClassId(id))) {
            let members = class.methods.values().flatten().chain(class.fields.values());
            let members = members.filter(|member| &*member.name != "getClass");
            let signatures = members.flat_map(|member| member.parameters.iter().chain([&member.result]));
            for ty in signatures.chain(&class.supertypes).chain(class.bounds.iter().flatten()) {
                ty.walk(&mut |part| assert_ne!(*part, Ty::Unknown, "in {}", class.name));
            }
        }
    }
}

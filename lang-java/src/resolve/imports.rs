//! What a file's package and imports bring into scope (JLS 7.5). An import with `*` is judged where it is used.

use std::collections::BTreeSet;
use std::sync::Arc;

use hashbrown::HashMap;
use stelp_core::TextRange;

use super::Resolver;
use super::facts::{dotted, span};
use crate::syntax::ast::{Import, Name, Unit};
use crate::types::{Access, ClassId, Found, Ty};

/// No package has more parts than this.
pub(super) const MAX_PACKAGE_PARTS: usize = 32;

#[derive(Default)]
pub(super) struct Imports<'a> {
    pub package: Arc<str>,
    types: HashMap<&'a str, ClassId>,
    /// The classes from which each name is imported statically.
    statics: HashMap<&'a str, BTreeSet<ClassId>>,
    all_of_packages: BTreeSet<String>,
    all_types_of: BTreeSet<ClassId>,
    all_statics_of: BTreeSet<ClassId>,
}

impl Imports<'_> {
    pub fn in_package(package: Arc<str>) -> Self {
        Self { package, ..Self::default() }
    }
}

impl<'a> Resolver<'a, '_> {
    pub(super) fn top_level(&self, package: &str, name: &str) -> Option<ClassId> {
        let declared = [&self.packages, &self.host.packages].into_iter().find_map(|all| all.get(package)?.get(name));
        declared.copied().or_else(|| self.world.jdk.top_level(package, name))
    }

    fn packages(&self) -> impl Iterator<Item = &str> {
        let declared = self.packages.keys().chain(self.host.packages.keys()).map(|package| &**package);
        declared.chain(self.world.jdk.packages().map(|package| -> &str { package }))
    }

    /// Whether a qualified name could start with `name`.
    pub(super) fn is_package_root(&self, name: &str) -> bool {
        !name.is_empty() && self.packages().any(|package| package.split('.').next() == Some(name))
    }

    /// The top-level class that a fully qualified name starts with, and how many of its parts that takes.
    pub(super) fn qualified(&self, path: &[Name<'_>]) -> Option<(ClassId, usize)> {
        let mut package = path.first()?.text.to_owned();
        for (index, name) in path.iter().enumerate().skip(1).take(MAX_PACKAGE_PARTS) {
            if let Some(class) = self.top_level(&package, name.text) {
                return Some((class, index + 1));
            }
            package.extend([".", name.text]);
        }
        None
    }

    /// An import must spell the name under which a class is declared, so nothing inherited is needed.
    fn canonical(&self, path: &[Name<'_>]) -> Option<ClassId> {
        let (outer, used) = self.qualified(path)?;
        path[used..].iter().try_fold(outer, |outer, name| self.world.class(outer).nested.get(name.text).copied())
    }

    pub(super) fn read_import(&mut self, import: &'a Import<'a>) {
        let Some((last, before)) = import.path.split_last() else { return };
        let path = if import.is_static && !import.is_star { before } else { &import.path };
        let (class, file) = (self.canonical(path), self.scope.position.file);
        match (class, import.is_static, import.is_star) {
            (Some(class), true, true) => {
                self.files[file].all_statics_of.insert(class);
                self.require_members(class, import.range);
            }
            (Some(class), false, true) => drop(self.files[file].all_types_of.insert(class)),
            (Some(class), true, false) => drop(self.files[file].statics.entry(last.text).or_default().insert(class)),
            (Some(class), false, false) => drop(self.files[file].types.insert(last.text, class)),
            (None, false, true) => self.import_package(dotted(path), span(path)),
            (None, ..) => self.unknown_type(if path.is_empty() { &import.path } else { path }),
        }
    }

    fn import_package(&mut self, package: String, range: TextRange) {
        let is_declared = [&self.packages, &self.host.packages].iter().any(|all| all.contains_key(&*package));
        if is_declared || self.world.jdk.has_package(&package) {
            self.files[self.scope.position.file].all_of_packages.insert(package);
        } else {
            self.unknown_package(&package, range);
        }
    }

    pub(super) fn describe_imports(&mut self, unit: &'a Unit<'a>) {
        if !unit.package.is_empty() {
            self.construct("package", span(&unit.package));
        }
        for import in &unit.imports {
            self.construct("import", import.range);
            match import.path.split_last() {
                _ if self.must_stop() => return,
                Some((name, owner)) if import.is_static && !import.is_star => self.describe_static_import(owner, *name),
                _ if import.is_star => {}
                _ => {
                    self.canonical(&import.path).into_iter().for_each(|class| self.name_type(class, span(&import.path)))
                }
            }
        }
    }

    fn describe_static_import(&mut self, owner: &[Name<'_>], name: Name<'_>) {
        let Some(class) = self.canonical(owner) else { return };
        self.name_type(class, span(owner));
        let mut members = self.world.methods(&Ty::plain(class), name.text, None);
        members.extend(self.world.field(&Ty::plain(class), name.text));
        match (&members[..], self.world.member_type(class, name.text)) {
            (_, Some(nested)) => self.name_type(nested, name.range),
            ([only], None) => self.use_member(only, name.range),
            ([], None) => self.unknown_member(&Ty::plain(class), name, None),
            // Which overloads are meant shows at the calls.
            _ => {}
        }
    }

    fn imports(&self) -> &Imports<'a> {
        &self.files[self.scope.position.file]
    }

    fn is_importable(&self, owner: ClassId, access: Access) -> bool {
        access == Access::Public
            || access != Access::Private && self.world.class(owner).package == self.imports().package
    }

    /// The types that a simple name may mean at the top of the file. More than one is an ambiguity.
    pub(super) fn imported_types(&self, name: &str) -> BTreeSet<ClassId> {
        let imports = self.imports();
        let is_visible = |id: &ClassId| self.is_importable(*id, self.world.class(*id).access);
        let static_type = |owner: &ClassId| {
            self.world.member_type(*owner, name).filter(is_visible).filter(|id| self.world.class(*id).is_static)
        };
        let single = (imports.types.get(name).copied())
            .or_else(|| imports.statics.get(name)?.iter().find_map(static_type))
            .or_else(|| self.top_level(&imports.package, name));
        if let Some(class) = single {
            return BTreeSet::from([class]);
        }
        let packages = imports.all_of_packages.iter().map(String::as_str).chain(["java.lang"]);
        let nested = imports.all_types_of.iter().filter_map(|owner| self.world.class(*owner).nested.get(name).copied());
        (packages.filter_map(|package| self.top_level(package, name)))
            .chain(nested.filter(is_visible))
            .chain(imports.all_statics_of.iter().filter_map(static_type))
            .collect()
    }

    /// The statically imported members that `find` gives. If they come from imports of both kinds, which of them
    /// shadows which is left open.
    pub(super) fn imported_members(&self, name: &str, find: impl Fn(&Ty) -> Vec<Found>) -> Vec<Found> {
        let imports = self.imports();
        let from = |owners: &BTreeSet<ClassId>| -> Vec<Found> {
            let all = owners.iter().flat_map(|owner| find(&Ty::plain(*owner)));
            all.filter(|found| found.member.is_static && self.is_importable(found.member.owner, found.member.access))
                .collect()
        };
        let (mut named, starred) =
            (imports.statics.get(name).map(from).unwrap_or_default(), from(&imports.all_statics_of));
        let is_unsure = !named.is_empty() && !starred.is_empty();
        named.extend(starred);
        named.iter_mut().for_each(|found| found.is_unsure |= is_unsure);
        named
    }
}

//! Names that reach what a policy may have refused under another name. The check and both backends ask here before
//! they ask the judge, so that they agree.

use stelp_core::{Judge, List, Policy};

use super::split_standard;

/// Members of `typing` that build another module's class when they are called or inherited from.
const CONTAINERS: [(&str, &str); 5] = [
    ("typing.ChainMap", "collections.ChainMap"),
    ("typing.Counter", "collections.Counter"),
    ("typing.DefaultDict", "collections.defaultdict"),
    ("typing.Deque", "collections.deque"),
    ("typing.OrderedDict", "collections.OrderedDict"),
];

/// The list and the name by which a use is to be judged: its own, unless it may reach a member that is denied.
pub fn judged_as<'a>(judge: Judge<'a>, list: List, name: &'a str) -> (List, &'a str) {
    let member = match list {
        List::Imports => CONTAINERS.iter().find(|(alias, _)| *alias == name).map(|(_, class)| *class),
        List::Attributes => denied_class_members(judge.policy()).find(|path| class_attribute(path) == Some(name)),
        _ => None,
    };
    member.filter(|path| judge.denies(List::Imports, path)).map_or((list, name), |path| (List::Imports, path))
}

/// Entries such as `datetime.datetime.now`. A class goes by any alias, subclass or instance, and types are not known
/// before a run, so an attribute of that name on any object may be the member.
pub fn denied_class_members(policy: &Policy) -> impl Iterator<Item = &str> {
    policy.python.imports.denied().iter().filter(|path| class_attribute(path).is_some())
}

/// The last part of a dotted name, if what precedes it is a class and no module. In a package whose contents we do not
/// know, a class is known by its capital.
pub(super) fn class_attribute(path: &str) -> Option<&str> {
    let (owner, attribute) = path.rsplit_once('.')?;
    let (_, class) = owner.rsplit_once('.')?;
    let is_class = split_standard(owner).map_or(class.starts_with(char::is_uppercase), |(.., member)| member.is_some());
    is_class.then_some(attribute)
}

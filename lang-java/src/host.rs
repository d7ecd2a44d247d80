//! Reads the parts of a policy that are Java: the host's declarations, and the names in its lists.

use stelp_core::wording::did_you_mean;
use stelp_core::{Deadline, Findings, Judge, Policy, PolicyError, Source};

use crate::JavaVocabulary;
use crate::resolve::{self, HostApi};
use crate::syntax::ast::ClassKind;
use crate::syntax::{self, Unreadable};
use crate::types::jdk::JDK;
use crate::types::{Ty, World};

pub(crate) fn declared_api(policy: &Policy) -> Result<HostApi, PolicyError> {
    let texts = &policy.java.declare;
    if texts.is_empty() {
        return Ok(HostApi::default());
    }
    let findings = || Findings::new(Judge::new(policy, &JavaVocabulary));
    let fault = |index: usize, findings: Findings<'_>| {
        let first = findings.finish(&Source::verbatim(&texts[index])).into_iter().next();
        let (message, help) = first.map(|violation| (violation.message, violation.help)).unwrap_or_default();
        let error = faulty(index, &message);
        help.into_iter().fold(error, PolicyError::with_help)
    };
    let unreadable = |index: usize, why: Box<Unreadable>| {
        let mut findings = findings();
        why.note(&mut findings);
        fault(index, findings)
    };
    let (mut tokens, mut units) = (Vec::new(), Vec::new());
    for (index, text) in texts.iter().enumerate() {
        tokens.push(syntax::tokenize(text).map_err(|why| unreadable(index, why))?);
    }
    for (index, tokens) in tokens.iter().enumerate() {
        let unit = syntax::parse(tokens, &Deadline::default()).map_err(|why| unreadable(index, why))?;
        if unit.classes.first().is_none_or(|class| class.kind == ClassKind::Snippet) {
            return Err(faulty(index, "it must consist of classes or interfaces"));
        }
        units.push(unit);
    }
    let mut findings = findings();
    resolve::declare_host(&units, &mut findings).map_err(|index| fault(index, findings))
}

fn faulty(index: usize, message: &str) -> PolicyError {
    PolicyError::new(&["java", "declare"], format!("in declaration {} of `java.declare`: {message}", index + 1))
}

/// A mistyped `deny` protects nothing. A name that is merely unknown passes, since a policy may serve several hosts.
pub(crate) fn check_spelling(policy: &Policy, host: &HostApi) -> Result<(), PolicyError> {
    let world = std::cell::LazyCell::new(|| World::new(&host.classes));
    for (key, list) in [("types", &policy.java.types), ("members", &policy.java.members)] {
        for entry in list.listed().chain(list.denied().iter()).filter(|entry| !entry.contains('*')) {
            let help = if key == "types" { type_fault(&world, host, entry) } else { member_fault(&world, host, entry) };
            if let Some(help) = help {
                let message = format!("unknown name `{entry}` in `java.{key}`");
                return Err(PolicyError::new(&["java", key, entry], message).with_help(help));
            }
        }
    }
    Ok(())
}

fn type_fault(world: &World<'_>, host: &HostApi, name: &str) -> Option<String> {
    if world.library_class(name).is_some() {
        return None;
    }
    if JDK.has_package(name) {
        return Some(format!("the types of a package are written `{name}.*`"));
    }
    let known = Vec::from_iter(JDK.names().chain(host.classes.iter().map(|class| class.name.clone())));
    let suffix = format!(".{name}");
    if let Some(full) = known.iter().filter(|known| known.ends_with(&suffix)).min_by_key(|known| known.len()) {
        return Some(format!("names are written in full, such as `{full}`"));
    }
    let (package, simple) = name.rsplit_once('.')?;
    let neighbours = known.iter().filter_map(|known| known.strip_prefix(package)?.strip_prefix('.'));
    did_you_mean(simple, neighbours)
}

fn member_fault(world: &World<'_>, host: &HostApi, entry: &str) -> Option<String> {
    let (qualified, parameters) = entry.split_once('(').map_or((entry, None), |(name, rest)| (name, Some(rest)));
    let Some((owner, name)) = qualified.rsplit_once('.').filter(|_| world.library_class(qualified).is_none()) else {
        return Some("a member is written with its type, such as `java.lang.String.repeat`".into());
    };
    let Some(class) = world.library_class(owner) else { return type_fault(world, host, owner) };
    let receiver = Ty::plain(class);
    let methods = world.methods(&receiver, name, None);
    let declarations = methods.iter().flat_map(|found| found.declarations());
    let signatures = Vec::from_iter(declarations.map(|method| world.signature(method) + ")"));
    match parameters {
        _ if world.class(class).is_opaque => None,
        Some(parameters) if !signatures.is_empty() => (!signatures.iter().any(|known| known == parameters))
            .then(|| format!("its overloads are written `{name}({}`", signatures.join(&format!("`, `{name}(")))),
        None if !signatures.is_empty() || world.field(&receiver, name).is_some() => None,
        _ if name == "<init>" || name == world.class(class).simple_name() => {
            Some("a constructor is written `new`".into())
        }
        _ => {
            let owners = world.ancestors(class).iter().filter_map(Ty::class).map(|owner| world.class(owner));
            did_you_mean(name, owners.flat_map(|owner| owner.methods.keys().chain(owner.fields.keys())))
        }
    }
}

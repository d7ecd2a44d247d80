//! The facts that only Java has, and how its types and members meet the lists.
//!
//! A member has a name on every type that has it, with and without its parameters. Denying any of those names refuses it.

use super::Judge;
use crate::policy::Patterns;
use crate::{List, Rule};

/// A class or an interface that is not the program's own.
#[derive(Clone, Copy, Debug)]
pub struct JavaType<'a> {
    pub name: &'a str,
    /// It is in the policy's `declare`.
    pub is_declared: bool,
}

/// How a program comes to use a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    Direct,
    /// The receiver's type is not known, and this is one of the members that the name may mean.
    Guessed,
    /// A call through a supertype may run this override.
    Override,
}

/// A field, a method or, with the name `new`, a constructor.
#[derive(Clone, Copy, Debug)]
pub struct JavaMember<'a> {
    /// The type that it is selected from, and that has to be allowed.
    pub owner: JavaType<'a>,
    /// The types that declare it, inherit it, or declare what it overrides.
    pub holders: &'a [&'a str],
    pub name: &'a str,
    /// The parameters of each of those declarations, such as `int,java.lang.String`. Empty for a field.
    pub signatures: &'a [String],
    pub route: Route,
}

impl JavaMember<'_> {
    /// Whether `test` holds for some holder and one of the member's names on it.
    fn any_name(&self, test: impl Fn(&str, &str) -> bool) -> bool {
        let mut spelled = String::with_capacity(128);
        self.holders.iter().any(|holder| {
            spelled.clear();
            spelled.extend([holder, ".", self.name]);
            let bare = spelled.len();
            test(holder, &spelled)
                || self.signatures.iter().any(|parameters| {
                    spelled.truncate(bare);
                    spelled.extend(["(", parameters, ")"]);
                    test(holder, &spelled)
                })
        })
    }
}

/// Something true of a Java program.
#[derive(Clone, Copy, Debug)]
pub enum JavaFact<'a> {
    /// A type is named, or a value of it is obtained.
    Type(JavaType<'a>),
    /// `subject` is the member's name on its owner.
    Member { subject: &'a str, member: &'a JavaMember<'a> },
}

impl<'a> JavaFact<'a> {
    pub(super) fn rule(&self) -> Rule {
        match self {
            Self::Type(_) => Rule::TypeNotAllowed,
            Self::Member { .. } => Rule::CallNotAllowed,
        }
    }

    pub(super) fn subject(&self) -> &'a str {
        match *self {
            Self::Type(JavaType { name: subject, .. }) | Self::Member { subject, .. } => subject,
        }
    }
}

impl Judge<'_> {
    /// Whether a type is allowed together with its members.
    fn admits_java_type(&self, ty: JavaType<'_>) -> bool {
        let java = &self.policy.java;
        let is_listed = |allow: &Patterns| allow.matches(ty.name);
        if ty.is_declared {
            return java.overlaid_types.admits(is_listed, |_| true);
        }
        java.types.admits(is_listed, |preset| self.vocabulary.in_preset(self.policy, List::Types, preset, ty.name))
    }

    /// Whether [`JavaFact::Type`] would pass. A type may be named for the sake of a listed member.
    pub fn allows_java_type(&self, ty: JavaType<'_>) -> bool {
        let java = &self.policy.java;
        let is_its_member = |entry: &str| {
            let qualified = entry.split('(').next().unwrap_or(entry);
            qualified.rsplit_once('.').is_some_and(|(owner, _)| owner == ty.name)
        };
        let has_listed_member = || {
            java.members.admits(|allow| allow.iter().any(is_its_member), |_| false)
                && java.overlaid_types.admits(|allow| allow.matches(ty.name), |_| true)
        };
        !java.types.denied().matches(ty.name) && (self.admits_java_type(ty) || has_listed_member())
    }

    /// Whether [`JavaFact::Member`] would pass.
    pub fn allows_java_member(&self, member: &JavaMember<'_>) -> bool {
        let java = &self.policy.java;
        let covers = |patterns: &Patterns| !patterns.is_empty() && member.any_name(|_, name| patterns.matches(name));
        // The call that reaches an override has passed already, so only what is said of the override itself counts.
        let is_override = member.route == Route::Override;
        let comes_with_type = |preset| {
            let is_left_out = |holder: &str, name: &str| {
                !self.vocabulary.in_preset(self.policy, List::Members, preset, name)
                    && !java.whole_types.contains(holder)
            };
            (is_override || self.admits_java_type(member.owner))
                && (member.owner.is_declared || !member.any_name(is_left_out))
        };
        (is_override || self.allows_java_type(member.owner))
            && !covers(java.members.denied())
            && java.members.admits(covers, comes_with_type)
    }

    pub(super) fn passes_java(&self, fact: &JavaFact<'_>) -> bool {
        match *fact {
            JavaFact::Type(ty) => self.allows_java_type(ty),
            JavaFact::Member { member, .. } => self.allows_java_member(member),
        }
    }

    /// The message and the help.
    pub(super) fn explain_java(&self, fact: &JavaFact<'_>, subject: &str) -> (String, String) {
        let JavaFact::Member { member, .. } = fact else {
            return (format!("the type `{subject}` is not allowed"), self.instead_of(List::Types, subject));
        };
        let what = match member.signatures.first() {
            Some(parameters) if member.name == "new" => format!("`new {}({parameters})`", member.owner.name),
            _ => format!("`{subject}`"),
        };
        match member.route {
            Route::Direct => (format!("{what} is not allowed"), self.instead_of(List::Members, subject)),
            Route::Guessed => (
                format!("this may be {what}, which is not allowed"),
                "if another member is meant, put the value before it in a variable with a written type".into(),
            ),
            Route::Override => {
                (format!("this call may run {what}, which is not allowed"), self.instead_of(List::Members, subject))
            }
        }
    }
}

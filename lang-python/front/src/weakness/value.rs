//! What the weakness rules know of a value, and of a call.

use std::ops::BitOr;
use std::rc::Rc;

use stelp_core::tools::Tool;

use crate::ast::{Constant, Span};

/// What may be true of a value or of a part of it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Traits(u16);

impl Traits {
    pub const NONE: Traits = Traits(0);
    /// Text from a parameter, an input or a tool, not yet validated.
    pub const UNTRUSTED: Traits = Traits(1);
    /// A number from there, not yet bounded.
    pub const UNBOUNDED: Traits = Traits(2);
    /// Untrusted text that has been joined to other text.
    pub const SPLICED: Traits = Traits(4);
    /// Text that starts like a SQL statement.
    pub const SQL: Traits = Traits(8);
    /// From the `random` module.
    pub const PREDICTABLE: Traits = Traits(16);
    /// From something named as a password.
    pub const PASSWORD: Traits = Traits(32);
    /// A list, a tuple or a text that is written in the program.
    pub const SEQUENCE: Traits = Traits(64);
    /// The name of a shell, as in `["sh", "-c", command]`.
    pub const SHELL: Traits = Traits(128);
    /// Computed from an input. No validation takes this away, so it marks where a probe has something to try.
    pub const DERIVED: Traits = Traits(256);
    pub const INPUT: Traits = Traits(Self::UNTRUSTED.0 | Self::UNBOUNDED.0 | Self::DERIVED.0);

    /// Whether it has all of `wanted`.
    pub fn has(self, wanted: Traits) -> bool {
        self.0 & wanted.0 == wanted.0
    }

    pub fn without(self, unwanted: Traits) -> Traits {
        self.only(Traits(!unwanted.0))
    }

    pub fn only(self, wanted: Traits) -> Traits {
        Traits(self.0 & (wanted.0 | Self::DERIVED.0))
    }

    /// The traits of a text that this value is a part of.
    pub fn spliced(self) -> Traits {
        if self.has(Self::UNTRUSTED) { self | Self::SPLICED } else { self }
    }
}

impl BitOr for Traits {
    type Output = Traits;

    fn bitor(self, other: Traits) -> Traits {
        Traits(self.0 | other.0)
    }
}

#[derive(Clone, Default)]
pub(super) struct Value<'a> {
    pub traits: Traits,
    /// How it derives from a module or a builtin: `hashlib.md5`, `open`, `random.Random().choice`.
    pub origin: Option<Rc<str>>,
    pub constant: Option<&'a Constant>,
}

impl From<Traits> for Value<'_> {
    fn from(traits: Traits) -> Self {
        Value { traits, ..Value::default() }
    }
}

impl<'a> Value<'a> {
    /// Longer origins are of no interest to a rule, and would make a long chain quadratic.
    pub const MAX_ORIGIN: usize = 80;

    pub fn origin(&self) -> &str {
        self.origin.as_deref().unwrap_or_default()
    }

    pub fn origin_with(&self, separator: &str, suffix: &str) -> Option<Rc<str>> {
        let origin = self.origin.as_deref().filter(|origin| origin.len() < Self::MAX_ORIGIN)?;
        Some([origin, separator, suffix].concat().into())
    }

    pub fn text(&self) -> Option<&'a str> {
        match self.constant {
            Some(Constant::Str(text)) => Some(text),
            _ => None,
        }
    }

    /// What is known if the value is either this or `other`.
    pub fn or(self, other: Value<'a>) -> Value<'a> {
        let constant = self.constant.filter(|&own| other.constant.is_some_and(|other| std::ptr::eq(own, other)));
        Value { traits: self.traits | other.traits, origin: self.origin.or(other.origin), constant }
    }
}

pub(super) struct Call<'a> {
    /// A method has the traits of its receiver.
    pub callee: Value<'a>,
    /// The last name before the parenthesis, or nothing.
    pub name: &'a str,
    pub callee_span: Span,
    pub tool: Option<&'a Tool>,
    /// It calls the function that it is in.
    pub is_recursive: bool,
    /// Each with its keyword, which is empty for a positional argument.
    pub arguments: Vec<(&'a str, Value<'a>)>,
}

impl<'a> Call<'a> {
    pub fn keyword(&self, keyword: &str) -> Option<&Value<'a>> {
        self.arguments.iter().find(|(name, _)| *name == keyword).map(|(_, value)| value)
    }

    pub fn argument(&self, position: usize, keyword: &str) -> Option<&Value<'a>> {
        let positional = self.arguments.get(position).filter(|(name, _)| name.is_empty());
        positional.map(|(_, value)| value).or_else(|| self.keyword(keyword))
    }

    /// The traits of the first argument, however it is passed.
    pub fn first(&self) -> Traits {
        self.arguments.first().map_or(Traits::NONE, |(_, value)| value.traits)
    }

    /// Where among the arguments those of a tool are whose parameter's name `fits`. If none does and the tool's own
    /// name does, that is the first.
    pub fn tool_operands(&self, fits: fn(&str) -> bool) -> Vec<usize> {
        let Some(tool) = self.tool else { return Vec::new() };
        let is_named = |index: &usize| match self.arguments[*index].0 {
            "" => tool.parameters.get(*index).is_some_and(|parameter| fits(&parameter.name)),
            keyword => fits(keyword),
        };
        let named: Vec<usize> = (0..self.arguments.len()).filter(is_named).collect();
        if named.is_empty() && fits(&tool.name) && !self.arguments.is_empty() { vec![0] } else { named }
    }

    /// What these arguments have between them. A position past the last stands for the receiver.
    pub fn traits_of(&self, operands: &[usize]) -> Traits {
        let traits = |&index: &usize| self.arguments.get(index).map_or(self.callee.traits, |(_, value)| value.traits);
        operands.iter().map(traits).fold(Traits::NONE, Traits::bitor)
    }

    /// The policy itself confines what the tool is given.
    pub fn is_guarded(&self) -> bool {
        self.tool.is_some_and(|tool| !tool.guards.is_empty())
    }

    pub fn is_constant(&self) -> bool {
        self.arguments.iter().all(|(_, value)| value.constant.is_some())
    }

    pub fn all(&self) -> Traits {
        self.arguments.iter().fold(Traits::NONE, |traits, (_, value)| traits | value.traits)
    }
}

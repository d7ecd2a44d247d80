//! The judge: the only reader of a policy's lists and static limits, before a run and during it.
//!
//! Deciding is cheap and allocates nothing; words are found only for what is reported.

mod explain;
mod fact;
mod findings;
mod java;
mod sql;

pub use self::fact::{Candidates, Fact, Stop};
pub use self::findings::Findings;
pub use self::java::{JavaFact, JavaMember, JavaType, Route};
pub use self::sql::{SqlFact, SqlName};
use crate::policy::Patterns;
use crate::tools::{StaticArguments, Vetter};
use crate::{Language, Level, List, Policy, Rule, Severity, Violation, Vocabulary};

/// A policy, read for one language.
#[derive(Clone, Copy)]
pub struct Judge<'p> {
    policy: &'p Policy,
    vocabulary: &'p dyn Vocabulary,
    language: Language,
    vetter: Option<&'p dyn Vetter>,
}

impl<'p> Judge<'p> {
    pub fn new(policy: &'p Policy, vocabulary: &'p dyn Vocabulary) -> Self {
        Self { policy, vocabulary, language: vocabulary.language(), vetter: None }
    }

    /// Has literal tool arguments that hold another language judged before the run, too.
    #[must_use]
    pub fn with_vetter(self, vetter: Option<&'p dyn Vetter>) -> Self {
        Self { vetter, ..self }
    }

    pub fn policy(&self) -> &'p Policy {
        self.policy
    }

    pub fn language(&self) -> Language {
        self.language
    }

    /// Whether [`Fact::Uses`] would pass. A list that the language lacks allows nothing.
    pub fn allows(&self, list: List, name: &str) -> bool {
        self.allows_aliased(list, name, &[])
    }

    /// Whether [`Fact::UsesAliased`] would pass.
    pub fn allows_aliased(&self, kind: List, name: &str, aliases: &[&str]) -> bool {
        self.decide(kind, name, aliases, kind == List::Imports)
    }

    /// Whether a `deny` refuses the name, as opposed to its being left out.
    pub fn denies(&self, kind: List, name: &str) -> bool {
        self.policy.list(self.language, kind).is_some_and(|list| covers(list.denied(), kind, name, &[]))
    }

    fn decide(&self, kind: List, name: &str, aliases: &[&str], in_part: bool) -> bool {
        let Some(list) = self.policy.list(self.language, kind) else { return false };
        let covers = |patterns: &Patterns| covers(patterns, kind, name, aliases);
        // A module must be importable for its listed members to be reached; the other members stay refused.
        let leads_to = |patterns: &Patterns| {
            in_part && patterns.iter().any(|entry| entry.strip_prefix(name).is_some_and(|rest| rest.starts_with('.')))
        };
        let in_preset = |preset| self.vocabulary.in_preset(self.policy, kind, preset, name);
        !covers(list.denied()) && list.admits(|allow| covers(allow) || leads_to(allow), in_preset)
    }

    /// For run time: the violation, without a place, if the name is refused.
    pub fn require(&self, list: List, name: &str) -> Result<(), Box<Violation>> {
        self.judge(Fact::Uses(list, name)).map_or(Ok(()), |violation| Err(Box::new(violation)))
    }

    /// The violation that a fact amounts to, if any, without a place.
    pub fn judge(&self, fact: Fact<'_>) -> Option<Violation> {
        self.severity(&fact).map(|severity| self.explain(&fact, severity))
    }

    /// The violation for a limit that was reached, without a place.
    pub fn stopped(&self, stop: Stop) -> Violation {
        stop.violation(&self.policy.limits)
    }

    /// Whether a rule is on at all, so that a front-end can skip the search for it.
    pub fn minds(&self, rule: Rule) -> bool {
        self.level(rule) != Level::Off
    }

    /// The names that the language or the policy mentions for a list, allowed or not, in order.
    pub fn known_names(&self, kind: List) -> Vec<String> {
        let Some(list) = self.policy.list(self.language, kind) else { return Vec::new() };
        let mut names = self.vocabulary.names(self.policy, kind);
        names.extend(list.listed().chain(list.denied().iter()).filter(|name| !name.contains('*')).map(str::to_owned));
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The known names that are allowed. A module of which only some members are allowed is not among them.
    pub fn allowed_names(&self, kind: List) -> Vec<String> {
        let mut names = self.known_names(kind);
        names.retain(|name| self.decide(kind, name, &[], false));
        names
    }

    fn misfit(&self, tool: &str, arguments: &StaticArguments) -> Option<Box<Violation>> {
        self.policy.tools.get(tool)?.check_static(arguments, self.vetter).err()
    }

    fn level(&self, rule: Rule) -> Level {
        // Where the host runs the program, an unknown name could be anything.
        let unchecked = rule == Rule::UnknownName && !self.vocabulary.is_run();
        if unchecked { Level::Block } else { self.policy.rules.of(rule) }
    }

    fn severity(&self, fact: &Fact<'_>) -> Option<Severity> {
        let limits = &self.policy.limits;
        let passes = match *fact {
            Fact::Uses(list, name) => self.allows(list, name),
            Fact::UsesAliased { list, name, aliases } => self.allows_aliased(list, name, aliases),
            Fact::Java(fact) => self.passes_java(&fact),
            Fact::Sql(fact) => self.passes_sql(&fact),
            Fact::LoopDepth(depth) => u64::from(depth) <= limits.loop_depth,
            Fact::Complexity { score, .. } => u64::from(score) <= limits.complexity,
            Fact::ToolCall { tool, arguments } => self.misfit(tool, arguments).is_none(),
            Fact::UnknownName { .. } | Fact::EndlessLoop | Fact::Stopped(_) | Fact::Found { .. } => false,
        };
        if passes {
            return None;
        }
        match self.level(fact.rule()) {
            Level::Off => None,
            Level::Warn => Some(Severity::Warning),
            Level::Block => Some(Severity::Error),
        }
    }
}

/// Whether an entry matches the name, an alias of it, or a module that holds it.
fn covers(patterns: &Patterns, kind: List, name: &str, aliases: &[&str]) -> bool {
    !patterns.is_empty()
        && (patterns.matches(name)
            || aliases.iter().any(|alias| patterns.matches(alias))
            || kind == List::Imports && name.match_indices('.').any(|(dot, _)| patterns.matches(&name[..dot])))
}

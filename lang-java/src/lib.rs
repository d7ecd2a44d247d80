//! Java for stelp: checks Java 21 source against a policy without a JVM, and adds guards to it.
//!
//! `syntax` reads the text as javac does, `types` holds the JDK and Java's rules for finding members, `resolve` walks the
//! program and states facts for the core's judge, and `guard` writes the budgets into a program that passed.

mod guard;
mod host;
mod resolve;
mod syntax;
mod types;
mod vocabulary;

use stelp_core::{Deadline, Findings, Judge, Policy, PolicyError, Source, Violation};

use self::resolve::HostApi;
pub use self::syntax::MAX_NESTING;
use self::syntax::Unreadable;
pub use self::vocabulary::JavaVocabulary;

/// What is prepared once for a policy: the host's declared API. It can be shared by threads.
#[derive(Debug)]
pub struct Checker {
    host: HostApi,
}

impl Checker {
    /// Fails if a declaration is faulty, or if a list has a name that is plainly mistyped.
    pub fn new(policy: &Policy) -> Result<Self, PolicyError> {
        let host = host::declared_api(policy)?;
        host::check_spelling(policy, &host)?;
        Ok(Self { host })
    }

    /// All violations of a program. `policy` is the one that this was prepared for.
    pub fn check(&self, policy: &Policy, source: &Source, deadline: &Deadline) -> Vec<Violation> {
        self.examine(policy, source, deadline, false).0
    }

    /// The same and, unless the program is refused, its text with guards.
    pub fn transpile(&self, policy: &Policy, source: &Source, deadline: &Deadline) -> (Vec<Violation>, Option<String>) {
        self.examine(policy, source, deadline, true)
    }

    fn examine(
        &self,
        policy: &Policy,
        source: &Source,
        deadline: &Deadline,
        guards: bool,
    ) -> (Vec<Violation>, Option<String>) {
        let mut findings = Findings::new(Judge::new(policy, &JavaVocabulary));
        let mut walk = || -> Result<_, Box<Unreadable>> {
            let tokens = syntax::tokenize(source.code())?;
            let unit = syntax::parse(&tokens, deadline)?;
            let sites = resolve::describe(&unit, &self.host, &mut findings, deadline);
            Ok((guards && !findings.has_errors()).then(|| guard::insert(source, &tokens, &unit, &sites, &mut findings)))
        };
        let text = walk().unwrap_or_else(|unreadable| {
            unreadable.note(&mut findings);
            None
        });
        let text = text.filter(|_| !findings.has_errors());
        (findings.finish(source), text)
    }
}

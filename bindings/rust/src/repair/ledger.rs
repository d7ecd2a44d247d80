//! Remembers the tool calls of a repair's earlier programs, so that none takes effect twice.
//!
//! A program that makes the same call as an earlier one, with the same arguments, gets that call's result. Each earlier
//! call answers one repeat, so a loop that was cut short goes on where it stopped.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::{Arguments, Attempt, Policy, Reply, Tools};

pub(super) struct Ledger<T> {
    tools: T,
    policy: Arc<stelp_core::Policy>,
    repeat: bool,
    book: Mutex<Book>,
}

#[derive(Default)]
struct Book {
    program: u32,
    entries: Vec<Entry>,
}

struct Entry {
    tool: String,
    arguments: Arguments,
    /// The last program that made or repeated the call.
    used_by: u32,
    effect: Effect,
}

enum Effect {
    /// The call is out, or timed out.
    Unknown,
    None,
    Took(Reply),
}

impl<T> Ledger<T> {
    pub fn new(policy: &Policy, tools: T, repeat: bool) -> Self {
        Self { tools, policy: Arc::clone(&policy.compiled.core), repeat, book: Mutex::default() }
    }

    pub fn next_program(&self) {
        self.book().program += 1;
    }

    pub fn has_effects(&self) -> bool {
        self.book().entries.iter().any(|entry| matches!(entry.effect, Effect::Took(_)))
    }

    fn book(&self) -> MutexGuard<'_, Book> {
        self.book.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Book {
    /// The answer that an attempt gets without reaching the host, if any.
    fn answer(&mut self, attempt: &Attempt, max_calls: Option<u64>) -> Option<Reply> {
        let program = self.program;
        let counts = |entry: &Entry| entry.tool == attempt.tool && !matches!(entry.effect, Effect::None);
        let repeats =
            |entry: &&mut Entry| counts(entry) && entry.used_by < program && entry.arguments == attempt.arguments;
        let Some(earlier) = self.entries.iter_mut().find(repeats) else {
            // Otherwise each new program would get the whole quota again.
            let spent = self.entries.iter().filter(|entry| counts(entry)).count() as u64 >= max_calls?;
            return spent
                .then(|| Reply::Denied("earlier versions of the program have used up this tool's calls".into()));
        };
        Some(match &earlier.effect {
            Effect::Took(reply) => {
                earlier.used_by = program;
                reply.clone()
            }
            Effect::Unknown | Effect::None => {
                Reply::Denied("an earlier version of the program made this call, and it may have taken effect".into())
            }
        })
    }
}

impl<T: Tools> Tools for Ledger<T> {
    fn call(&self, attempt: &Attempt) -> Reply {
        let Some(tool) = self.policy.tools.named(&attempt.tool).filter(|tool| !self.repeat && !tool.is_idempotent())
        else {
            return self.tools.call(attempt);
        };
        let mut book = self.book();
        if let Some(reply) = book.answer(attempt, tool.declared.max_calls) {
            return reply;
        }
        let (place, used_by) = (book.entries.len(), book.program);
        let (tool, arguments) = (attempt.tool.clone(), attempt.arguments.clone());
        book.entries.push(Entry { tool, arguments, used_by, effect: Effect::Unknown });
        drop(book);
        let reply = self.tools.call(attempt);
        self.book().entries[place].effect = match reply {
            Reply::Value(_) => Effect::Took(reply.clone()),
            Reply::Error { .. } | Reply::Denied(_) => Effect::None,
            _ => Effect::Unknown,
        };
        reply
    }
}

//! Finds the calls by which a method of the program comes to call itself, directly or through its other methods.

use std::collections::BTreeMap;

use hashbrown::HashMap;
use stelp_core::TextRange;

use super::Resolver;

/// Calls between the program's methods, which are known by their identities.
#[derive(Default)]
pub(super) struct CallGraph {
    callees: HashMap<usize, Vec<(usize, TextRange)>>,
    /// Each caller under the place of its first call, so that the search does not depend on addresses.
    callers: BTreeMap<TextRange, usize>,
}

impl CallGraph {
    pub fn add(&mut self, caller: usize, callee: usize, range: TextRange) {
        let callees = self.callees.entry(caller).or_default();
        if callees.is_empty() {
            self.callers.insert(range, caller);
        }
        callees.push((callee, range));
    }

    /// At least one call in each cycle: those that a depth-first search finds going back to a method on its path.
    fn closing_calls(&self) -> Vec<TextRange> {
        let (mut is_on_path, mut closing) = (HashMap::new(), Vec::new());
        let calls_of = |method: usize| (method, self.callees.get(&method).into_iter().flatten());
        for &root in self.callers.values() {
            if is_on_path.contains_key(&root) {
                continue;
            }
            let mut path = vec![calls_of(root)];
            while let Some((method, calls)) = path.last_mut() {
                let next = calls.next();
                is_on_path.insert(*method, next.is_some());
                match next.map(|&(callee, range)| (is_on_path.get(&callee), callee, range)) {
                    Some((Some(true), _, range)) => closing.push(range),
                    Some((Some(false), ..)) => {}
                    Some((None, callee, _)) => path.push(calls_of(callee)),
                    None => drop(path.pop()),
                }
            }
        }
        closing
    }
}

impl Resolver<'_, '_> {
    pub(super) fn find_recursion(&mut self) {
        self.calls.closing_calls().into_iter().for_each(|range| self.construct("recursion", range));
    }
}

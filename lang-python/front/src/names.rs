//! The identifiers of one program, each stored once, so that the tree holds and compares numbers.

use std::hash::BuildHasher;
use std::ops::{Index, Range};

use hashbrown::{DefaultHashBuilder, HashTable};

/// An NFKC-normalised identifier; `module.names[name]` is its text. Equal texts have equal names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Name(u32);

impl Name {
    /// Below [`Names::count`], for side tables.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug, Default)]
pub struct Names {
    text: String,
    ranges: Vec<Range<usize>>,
    table: HashTable<Name>,
    hasher: DefaultHashBuilder,
}

impl Names {
    pub fn count(&self) -> usize {
        self.ranges.len()
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.ranges.iter().map(|range| &self.text[range.clone()])
    }

    /// The name with this text, if the program has it anywhere.
    pub fn find(&self, text: &str) -> Option<Name> {
        self.table.find(self.hasher.hash_one(text), |&name| &self[name] == text).copied()
    }

    pub(crate) fn intern(&mut self, new: &str) -> Name {
        let Self { text, ranges, table, hasher } = self;
        let text_of = |name: &Name| &text[ranges[name.index()].clone()];
        let fresh = Name(ranges.len() as u32);
        let entry =
            table.entry(hasher.hash_one(new), |name| text_of(name) == new, |name| hasher.hash_one(text_of(name)));
        let name = *entry.or_insert(fresh).get();
        if name == fresh {
            ranges.push(text.len()..text.len() + new.len());
            text.push_str(new);
        }
        name
    }
}

impl Index<Name> for Names {
    type Output = str;

    fn index(&self, name: Name) -> &str {
        &self.text[self.ranges[name.index()].clone()]
    }
}

//! The identifiers of one program, each stored once, so that the tree holds and compares numbers.

use std::ops::Index;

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
    texts: Vec<Box<str>>,
}

impl Names {
    pub fn count(&self) -> usize {
        self.texts.len()
    }
}

impl Index<Name> for Names {
    type Output = str;

    fn index(&self, name: Name) -> &str {
        &self.texts[name.index()]
    }
}

//! The files that a cell hands out. A host may write them to disk under their names, so those are kept harmless.

use std::collections::BTreeSet;

use stelp_core::{OutputFile, Policy, Rule, Violation};

const MOST_FILES: usize = 1_000;
const LONGEST_NAME: usize = 255;

#[derive(Default)]
pub(crate) struct Files {
    files: Vec<OutputFile>,
    names: BTreeSet<String>,
    bytes: usize,
}

/// Whether the report brings back a file of this name.
pub(crate) fn is_collected(policy: &Policy, name: &str) -> bool {
    let is_plain = |character: char| character.is_alphanumeric() || " ._-+,=()".contains(character);
    let is_harmless = |part: &str| !part.is_empty() && !part.starts_with(['.', '-']) && part.chars().all(is_plain);
    name.len() <= LONGEST_NAME && name.split('/').all(is_harmless) && policy.python.collects(name)
}

pub(crate) fn too_much(policy: &Policy) -> Box<Violation> {
    let message =
        format!("the program left more than {} MiB or {MOST_FILES} files in `/output`", policy.limits.files_mb);
    Box::new(Violation::new(Rule::OutputLimit, message).with_help("save fewer or smaller files"))
}

impl Files {
    pub fn add(&mut self, policy: &Policy, file: OutputFile) -> Result<(), Box<Violation>> {
        self.bytes = self.bytes.saturating_add(file.content.len());
        if self.bytes > policy.limits.files_bytes() || self.files.len() >= MOST_FILES {
            return Err(too_much(policy));
        }
        if is_collected(policy, &file.name) && self.names.insert(file.name.clone()) {
            self.files.push(file);
        }
        Ok(())
    }

    pub fn into_list(self) -> Vec<OutputFile> {
        self.files
    }
}

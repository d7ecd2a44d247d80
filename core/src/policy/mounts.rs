//! `python.mounts`: the host's folders that a program on sealed CPython may read.
//!
//! Naming a folder is the host's privilege. A text of unknown origin, which may be a tenant's or a request's, can only
//! remove one.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{PolicyError, Preset};

const LONGEST_NAME: usize = 64;

/// Folders by name.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct MountsFile {
    entries: BTreeMap<String, Mount>,
    /// An absolute folder, set by whoever knows that the text is the host's own.
    #[serde(skip)]
    pub relative_to: Option<PathBuf>,
}

/// A folder's path, relative to the policy's file; or whether to keep an inherited folder.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a folder's path, `true` or `false`")]
enum Mount {
    Folder(String),
    Kept(bool),
}

impl MountsFile {
    pub fn names_a_folder(&self) -> bool {
        self.entries.values().any(|mount| matches!(mount, Mount::Folder(_)))
    }
}

/// Absolute paths by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Mounts(BTreeMap<String, PathBuf>);

impl Mounts {
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Path)> {
        self.0.iter().map(|(name, folder)| (name.as_str(), folder.as_path()))
    }

    pub(super) fn extend(&mut self, file: &MountsFile) -> Result<(), PolicyError> {
        file.entries.iter().try_for_each(|(name, mount)| self.apply(name, mount, file.relative_to.as_deref()))
    }

    /// No preset has a folder, so an overlay that extends one keeps only those that it names.
    pub(super) fn narrow(&mut self, file: &MountsFile, preset: Option<Preset>) -> Result<(), PolicyError> {
        file.entries.iter().try_for_each(|(name, mount)| self.apply(name, mount, None))?;
        self.0.retain(|name, _| preset.is_none() || file.entries.contains_key(name));
        Ok(())
    }

    fn apply(&mut self, name: &str, mount: &Mount, relative_to: Option<&Path>) -> Result<(), PolicyError> {
        let fault = |message: &str| PolicyError::new(&["python", "mounts", name], message);
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-';
        match (mount, relative_to) {
            _ if name.is_empty() || name.len() > LONGEST_NAME || !name.bytes().all(is_plain) => {
                return Err(fault(&format!("a mount's name is up to {LONGEST_NAME} letters, digits, `_` and `-`")));
            }
            (Mount::Folder(path), Some(base)) => {
                self.0.insert(name.into(), base.join(path).components().collect());
            }
            (Mount::Folder(_), None) => {
                return Err(fault("only a policy that is read from a file can name a folder")
                    .with_help("load it with `--policy` or `Policy::load`, or call `Policy::mount`"));
            }
            (Mount::Kept(_), _) if !self.0.contains_key(name) => {
                let known: Vec<&String> = self.0.keys().collect();
                return Err(fault(&format!("there is no mount `{name}`")).suggesting(name, &known));
            }
            (Mount::Kept(true), _) => {}
            (Mount::Kept(false), _) => drop(self.0.remove(name)),
        }
        Ok(())
    }
}

//! The policy as hosts hold it: immutable, cheap to clone, shared by threads, and the door to everything else.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, OnceLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;
use stelp_core::policy::{MAX_POLICY_BYTES, PolicyFile};
use stelp_core::tools::ToolFile;
use stelp_core::{Judge, Language, Limits, PolicyError, Preset, Vocabulary};

use crate::RequestError;
use crate::audit::{AuditLog, sha256};
use crate::check::shielded;
use crate::languages::{self, Frontend};

/// Longer chains of `extends` are circles in practice.
const LONGEST_CHAIN: usize = 16;

/// Which part of each language a program may use, with which tools, and within which limits.
///
/// It serialises as the texts that it was made from, so it can be stored or sent to another process.
#[derive(Clone)]
pub struct Policy {
    pub(crate) compiled: Arc<Compiled>,
    pub(crate) audit: Option<AuditLog>,
}

pub(crate) struct Compiled {
    pub core: Arc<stelp_core::Policy>,
    /// In the order of [`languages::ALL`].
    frontends: Vec<Box<dyn Frontend>>,
    layers: Vec<Layer>,
    sha256: OnceLock<String>,
}

/// One step in the making of a policy.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Layer {
    Extend {
        text: Arc<str>,
        /// What was in the file that `sql.ddl_file` names.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        ddl: Option<Arc<str>>,
        /// What the paths in `python.mounts` are relative to. Without it the text may name no folder.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        folder: Option<PathBuf>,
    },
    Narrow(Arc<str>),
    Complete(Arc<[ToolSpec]>),
}

/// What a tool says of itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(extend("required" = ["name"])))]
#[serde(default)]
#[non_exhaustive]
pub struct ToolSpec {
    /// The name in the policy.
    pub name: String,
    /// What it does, for the model.
    pub description: Option<String>,
    /// A JSON Schema of its arguments.
    pub parameters: Option<Value>,
    /// A JSON Schema of its result.
    pub returns: Option<Value>,
}

impl ToolSpec {
    /// A tool of which only the name is known.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

impl Policy {
    /// The `standard` preset: all ordinary pure computation, and nothing else.
    pub fn standard() -> Self {
        static STANDARD: LazyLock<Policy> = LazyLock::new(|| {
            #[expect(clippy::expect_used, reason = "only what a policy's text adds can be at fault, and there is none")]
            Policy::build(Arc::clone(stelp_core::Policy::standard()), Vec::new()).expect("a preset is valid")
        });
        STANDARD.clone()
    }

    /// Reads TOML or JSON. The text may extend a preset, but no file; an empty text is `standard`.
    pub fn parse(text: &str) -> Result<Self, PolicyError> {
        Self::from_layers(vec![Layer::extend(text)])
    }

    /// Reads a file, whose `extends` may be the path of another, relative to its own folder.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, PolicyError> {
        Self::load_chain(path.as_ref(), LONGEST_CHAIN)
    }

    /// The policy that `text` makes when it extends this one. It may allow more, but lifts no `deny`.
    pub fn extend(&self, text: &str) -> Result<Self, PolicyError> {
        if guarded(|| PolicyFile::parse(text))?.extends.is_some() {
            let error = PolicyError::new(&["extends"], "this text extends a policy, so it cannot have `extends`");
            return Err(error.located_in(text));
        }
        self.with(Layer::extend(text))
    }

    /// What both this policy and `overlay` allow. An overlay can only take away, so a tenant may write it.
    pub fn narrow(&self, overlay: &str) -> Result<Self, PolicyError> {
        self.with(Layer::Narrow(overlay.into()))
    }

    /// The same policy, with `folder` readable as `/input/NAME` on sealed CPython.
    pub fn mount(&self, name: &str, folder: impl AsRef<Path>) -> Result<Self, PolicyError> {
        let folder = Some(absolute(folder.as_ref())?);
        let text = serde_json::json!({"python": {"mounts": {name: "."}}}).to_string().into();
        self.with(Layer::Extend { text, ddl: None, folder })
    }

    /// Fills in the descriptions and schemas that the policy leaves out. Tools that it does not name are ignored.
    pub fn complete_tools(&self, offered: Vec<ToolSpec>) -> Result<Self, PolicyError> {
        let named = |spec: &ToolSpec| self.compiled.core.tools.named(&spec.name).is_some();
        self.with(Layer::Complete(offered.into_iter().filter(named).collect()))
    }

    /// The same policy, with every check and run written to `log`. What cannot be logged does not happen.
    #[must_use]
    pub fn with_audit(&self, log: AuditLog) -> Self {
        Self { compiled: Arc::clone(&self.compiled), audit: Some(log) }
    }

    /// The limits in force.
    pub fn limits(&self) -> &Limits {
        &self.compiled.core.limits
    }

    /// The names of the tools that programs may call, as the host knows them.
    pub fn tool_names(&self) -> Vec<&str> {
        self.compiled.core.tools.iter().map(|tool| tool.name.as_str()).collect()
    }

    /// The policy with all that it inherits, for people to read. The shape is not promised.
    pub fn resolved(&self) -> Value {
        serde_json::to_value(&*self.compiled.core).unwrap_or_default()
    }

    /// The SHA-256 of the policy's serialised form, by which an audit log knows it.
    pub fn sha256(&self) -> &str {
        self.compiled.sha256.get_or_init(|| sha256(&serde_json::to_vec(self).unwrap_or_default()))
    }

    /// The languages of this build.
    pub fn languages() -> Vec<Language> {
        languages::ALL.iter().map(|language| language.vocabulary.language()).collect()
    }

    fn load_chain(path: &Path, room: usize) -> Result<Self, PolicyError> {
        let load = || {
            let text = read(path).map_err(|error| PolicyError::new(&[], format!("cannot read the policy: {error}")))?;
            let file = guarded(|| PolicyFile::parse(&text))?;
            let beside = |name: &str| path.with_file_name("").join(name);
            let fault = |key, message| PolicyError::new(&[key], message).located_in(&text);
            let ddl = (file.sql.ddl_file.as_ref())
                .map(|name| {
                    read(&beside(name)).map_err(|error| fault("ddl_file", format!("cannot read `{name}`: {error}")))
                })
                .transpose()?;
            let folder = file.python.mounts.names_a_folder().then(|| absolute(&beside("."))).transpose()?;
            let layer = Layer::Extend { text: text.as_str().into(), ddl: ddl.map(Arc::from), folder };
            match file.extends.filter(|name| name.contains(['.', '/', '\\'])) {
                None => Self::from_layers(vec![layer]),
                Some(_) if room == 0 => {
                    Err(fault("extends", format!("`extends` goes in a circle, or through over {LONGEST_CHAIN} files")))
                }
                Some(parent) => Self::load_chain(&beside(&parent), room - 1)?.with(layer),
            }
        };
        load().map_err(|mut error| {
            error.file.get_or_insert_with(|| path.into());
            error
        })
    }

    fn from_layers(layers: Vec<Layer>) -> Result<Self, PolicyError> {
        Self::assemble(None, layers, 0)
    }

    fn with(&self, layer: Layer) -> Result<Self, PolicyError> {
        let mut layers = self.compiled.layers.clone();
        if layers.is_empty() {
            layers.push(Layer::extend(""));
        }
        let applied = layers.len();
        layers.push(layer);
        let policy = Self::assemble(Some(&self.compiled.core), layers, applied)?;
        Ok(Self { audit: self.audit.clone(), ..policy })
    }

    /// Applies the layers that `base` does not hold yet.
    fn assemble(base: Option<&stelp_core::Policy>, layers: Vec<Layer>, applied: usize) -> Result<Self, PolicyError> {
        let assemble = || {
            let core = layers[applied..].iter().try_fold(base.cloned(), |base, layer| layer.apply(base).map(Some))?;
            let core = core.map_or_else(|| Arc::clone(stelp_core::Policy::standard()), Arc::new);
            Self::build(core, layers.clone()).map_err(|error| match layers.last() {
                Some(Layer::Extend { text, .. } | Layer::Narrow(text)) => error.located_in(text),
                Some(Layer::Complete(_)) | None => error,
            })
        };
        guarded(assemble)
    }

    pub(crate) fn build(core: Arc<stelp_core::Policy>, layers: Vec<Layer>) -> Result<Self, PolicyError> {
        let frontends = languages::ALL.iter().map(|language| (language.build)(&core)).collect::<Result<_, _>>()?;
        Ok(Self { compiled: Arc::new(Compiled { core, frontends, layers, sha256: OnceLock::new() }), audit: None })
    }
}

/// A file's text, unless it is over the limit for a policy.
fn read(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(MAX_POLICY_BYTES as u64 + 1).read_to_end(&mut bytes)? > MAX_POLICY_BYTES {
        return Err(io::Error::other(format!("it is larger than {} MiB", MAX_POLICY_BYTES >> 20)));
    }
    String::from_utf8(bytes).map_err(|_| io::Error::other("it is not UTF-8 text; save it as UTF-8"))
}

/// The host's working directory may change before a program runs.
fn absolute(folder: &Path) -> Result<PathBuf, PolicyError> {
    let fault = |why: &dyn fmt::Display| PolicyError::new(&["mounts"], format!("cannot use the folder: {why}"));
    let folder = std::path::absolute(folder).map_err(|error| fault(&error))?;
    if folder.to_str().is_some() { Ok(folder) } else { Err(fault(&"its path is not UTF-8")) }
}

impl Layer {
    fn extend(text: &str) -> Self {
        Self::Extend { text: text.into(), ddl: None, folder: None }
    }

    fn apply(&self, base: Option<stelp_core::Policy>) -> Result<stelp_core::Policy, PolicyError> {
        let vocabularies: Vec<&dyn Vocabulary> = languages::ALL.iter().map(|language| language.vocabulary).collect();
        match (self, base) {
            (Self::Extend { text, ddl, folder }, base) => {
                let mut file = PolicyFile::parse(text)?;
                file.python.mounts.relative_to.clone_from(folder);
                if let Some(ddl) = ddl {
                    file.sql.ddl_file = None;
                    file.sql.ddl =
                        Some(format!("{ddl}{}", file.sql.ddl.map(|more| format!("\n;\n{more}")).unwrap_or_default()));
                }
                let base = match (base, file.preset()) {
                    (None, preset) => {
                        preset.map(|preset| stelp_core::Policy::preset(preset.unwrap_or(Preset::Standard)))
                    }
                    (Some(_), Ok(Some(_))) => {
                        Err(PolicyError::new(&["extends"], "this text extends a policy, not a preset"))
                    }
                    (Some(base), _) => Ok(base),
                };
                base.and_then(|base| base.extend(&file, &vocabularies)).map_err(|error| error.located_in(text))
            }
            (_, None) => self.apply(Some(stelp_core::Policy::preset(Preset::Standard))),
            (Self::Narrow(text), Some(base)) => base.narrow(text, &vocabularies),
            (Self::Complete(offered), Some(mut base)) => {
                for ToolSpec { name, description, parameters, returns } in offered.iter().cloned() {
                    base.tools
                        .complete(&name, &ToolFile { description, parameters, returns, ..ToolFile::default() })?;
                }
                Ok(base)
            }
        }
    }
}

/// A panic while reading a policy is an error of that policy.
fn guarded<T>(work: impl FnOnce() -> Result<T, PolicyError>) -> Result<T, PolicyError> {
    shielded(work).map_err(|violation| PolicyError::new(&[], violation.message))?
}

impl Compiled {
    pub fn language(&self, language: Language) -> Result<(&dyn Frontend, Judge<'_>), RequestError> {
        let mut built = languages::ALL.iter().zip(&self.frontends);
        let (registration, frontend) =
            built
                .find(|(registration, _)| registration.vocabulary.language() == language)
                .ok_or_else(|| RequestError::new(format!("this build of stelp has no {language} support")))?;
        Ok((&**frontend, Judge::new(&self.core, registration.vocabulary)))
    }
}

impl Default for Policy {
    fn default() -> Self {
        Self::standard()
    }
}

impl fmt::Debug for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Policy").field(&self.sha256()).finish()
    }
}

impl Serialize for Policy {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.compiled.layers.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Policy {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_layers(Vec::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

//! The interpreter that the host chose, and which of the host's files it needs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;

use serde::Deserialize;

use super::lock;
use crate::Unavailable;

static CHOSEN: Mutex<Option<PathBuf>> = Mutex::new(None);

pub fn set_interpreter(path: PathBuf) {
    *lock(&CHOSEN) = Some(path);
}

pub(super) fn chosen() -> PathBuf {
    let named = || std::env::var_os("STELP_PYTHON").filter(|name| !name.is_empty()).map(PathBuf::from);
    lock(&CHOSEN).clone().or_else(named).unwrap_or_else(|| "python3.12".into())
}

/// What `runtime/locate.py` prints.
#[derive(Deserialize)]
pub(super) struct Interpreter {
    pub version: String,
    /// As it was started, by which it finds its virtual environment.
    pub executable: PathBuf,
    /// The file behind that.
    pub binary: PathBuf,
    /// Its libraries and packages, none within another.
    pub files: Vec<PathBuf>,
}

impl Interpreter {
    pub fn find(path: &Path) -> Result<Self, Unavailable> {
        let unusable = |why: &str| {
            Unavailable(format!(
                "`{}` {why}; install CPython 3.12, and name it or its virtual environment's `python` in STELP_PYTHON",
                path.display()
            ))
        };
        let mut command = Command::new(path);
        command.args(["-I", "-c", include_str!("../../runtime/locate.py")]).stdin(Stdio::null());
        let output = command.output().map_err(|error| unusable(&format!("cannot be started ({error})")))?;
        let last_line = output.stdout.trim_ascii_end().rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        serde_json::from_slice(last_line).map_err(|_| {
            let said = String::from_utf8_lossy(&output.stderr);
            unusable(&format!("cannot be used ({})", said.trim().lines().last().unwrap_or("it is no CPython")))
        })
    }
}

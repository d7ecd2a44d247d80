//! The audit log: JSON Lines that say what was checked, what was decided and which tools were called, from which a run
//! can be replayed.
//!
//! Each record is one write, made before what it announces, so a killed process leaves a readable log with every call
//! that may have been made.

mod record;
mod replay;
mod trail;

use std::collections::HashSet;
use std::fs::OpenOptions;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use sha2::{Digest, Sha256};

pub(crate) use self::record::{Action, Event, Finding, Record};
pub use self::replay::{History, LoggedRun, Replay};
pub(crate) use self::trail::{Series, Trail};

/// Where records go. Clones, threads and policies may share one.
#[derive(Clone)]
pub struct AuditLog(Arc<Mutex<Sink>>);

struct Sink {
    writer: Box<dyn Write + Send>,
    /// The hashes of the policies that have been written.
    policies: HashSet<String>,
    /// The last line may be incomplete, so the next record must start a new one.
    torn: bool,
}

impl AuditLog {
    /// Writes and flushes each record as one line.
    pub fn new(writer: impl Write + Send + 'static) -> Self {
        Self::resuming(Box::new(writer), false)
    }

    /// Appends to a file, which is made if need be, readable by its owner alone.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let mut file = options.create(true).append(true).read(true).open(path)?;
        let mut last = [0];
        let torn = file.seek(SeekFrom::End(-1)).and_then(|_| file.read_exact(&mut last)).is_ok() && last != *b"\n";
        Ok(Self::resuming(Box::new(file), torn))
    }

    fn resuming(writer: Box<dyn Write + Send>, torn: bool) -> Self {
        Self(Arc::new(Mutex::new(Sink { writer, policies: HashSet::new(), torn })))
    }

    fn sink(&self) -> std::sync::MutexGuard<'_, Sink> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Sink {
    fn write(&mut self, record: &Record) -> io::Result<()> {
        let mut line = if self.torn { b"\n".to_vec() } else { Vec::new() };
        serde_json::to_writer(&mut line, record)?;
        line.push(b'\n');
        self.torn = true;
        self.writer.write_all(&line)?;
        self.torn = false;
        self.writer.flush()
    }
}

pub(crate) fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

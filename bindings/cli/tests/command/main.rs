//! The `stelp` command, run as a process in a folder of its own.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking, in its support code too")]

mod batch;
mod check;
#[cfg(feature = "cpython")]
mod cpython;
mod policy;
#[cfg(feature = "repair")]
mod repair;
mod run;
mod saved_files;
mod verify;

use std::io::Write;
use std::process::{Command, Stdio};

use stelp::Value;

struct Folder(tempfile::TempDir);

#[derive(Debug)]
struct Outcome {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// `arguments` are split at spaces.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_stelp"));
        command.args(arguments.split(' ')).current_dir(&self.0).env("STELP_MODEL_KEY", "test-key").env("NO_PROXY", "*");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn stelp(&self, arguments: &str) -> Outcome {
        self.pipe(arguments, "")
    }

    fn pipe(&self, arguments: &str, input: impl AsRef<[u8]> + Send) -> Outcome {
        let mut child = self.command(arguments).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input.as_ref()));
            child.wait_with_output().unwrap()
        });
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Outcome {
    fn lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn expect(&self, code: i32, in_stdout: &str, in_stderr: &str) {
        assert!(self.code == code && self.stdout.contains(in_stdout) && self.stderr.contains(in_stderr), "{self:#?}");
    }
}

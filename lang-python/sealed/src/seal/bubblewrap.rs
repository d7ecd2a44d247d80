//! The outer wall: what bubblewrap is told to let a worker see.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

use super::Plan;
use super::interpreter::Interpreter;
use crate::Unavailable;

const PROGRAM: &str = "bwrap";
/// What native code loads, as far as the system has it.
const SYSTEM: [&str; 8] = [
    // Debian reaches BLAS through links in here.
    "/etc/alternatives",
    "/etc/ld.so.cache",
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/usr/share/zoneinfo",
];
const DEVICES: [&str; 4] = ["/dev/null", "/dev/random", "/dev/urandom", "/dev/zero"];
const ENVIRONMENT: [(&str, &str); 9] = [
    ("HOME", "/tmp"),
    ("LC_ALL", "C.UTF-8"),
    ("TZ", "UTC"),
    ("PYTHONHASHSEED", "0"),
    ("MPLBACKEND", "Agg"),
    // Threads do not survive a fork, and each would take a share of `processes` and of `memory_mb`.
    ("MALLOC_ARENA_MAX", "1"),
    ("MKL_NUM_THREADS", "1"),
    ("OMP_NUM_THREADS", "1"),
    ("OPENBLAS_NUM_THREADS", "1"),
];

pub(super) fn missing(error: &io::Error) -> Unavailable {
    Unavailable(format!(
        "`{PROGRAM}` cannot be started ({error}); install bubblewrap, as with `apt install bubblewrap` or `dnf install \
         bubblewrap`"
    ))
}

pub(super) fn version() -> Result<String, Unavailable> {
    let output =
        Command::new(PROGRAM).arg("--version").stdin(Stdio::null()).output().map_err(|error| missing(&error))?;
    Ok(String::from_utf8_lossy(&output.stdout).trim().into())
}

/// The command that starts the interpreter in the seal. Its arguments are the caller's to add.
pub(super) fn command(plan: &Plan, interpreter: &Interpreter) -> Result<Command, Unavailable> {
    let mut command = Command::new(PROGRAM);
    command.args(["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"]);
    command.args(["--as-pid-1", "--new-session", "--hostname", "sealed", "--clearenv", "--cap-drop", "ALL"]);
    if rustix::process::geteuid().is_root() {
        // A user namespace would only rename root, whom no limit on processes binds. The worker becomes `nobody`.
        command.args(["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]);
    } else {
        command.args(["--unshare-user", "--uid", "65534", "--gid", "65534"]);
    }
    command.args(ENVIRONMENT.iter().flat_map(|(name, value)| ["--setenv", name, value]));
    command.args(["--proc", "/proc", "--dir", "/tmp", "--dir", "/input", "--dir", "/output", "--dir", "/dev"]);
    command.args(DEVICES.iter().flat_map(|device| ["--dev-bind", device, device]));
    command.args(["--symlink", "/tmp", "/dev/shm"]);

    let Interpreter { executable, binary, files, .. } = interpreter;
    let wanted = SYSTEM.iter().map(Path::new).chain(files.iter().chain([binary]).map(|path| path.as_path()));
    let mut shown: Vec<&Path> = Vec::new();
    let is_within = |shown: &[&Path], path: &Path| shown.iter().any(|folder| path.starts_with(folder));
    for path in wanted.filter(|path| path.exists()).collect::<BTreeSet<_>>() {
        if !is_within(&shown, path) {
            shown.push(path);
        }
    }
    // The folders that bubblewrap makes by itself would be closed to `nobody`.
    let above = shown.iter().copied().chain([executable.as_path()]).flat_map(|path| path.ancestors().skip(1));
    for folder in above.filter(|folder| folder.parent().is_some()).collect::<BTreeSet<_>>() {
        if !is_within(&shown, folder) {
            command.arg("--dir").arg(folder);
        }
    }
    for path in &shown {
        command.arg("--ro-bind").args([path, path]);
    }
    if !is_within(&shown, executable) {
        command.arg("--symlink").args([binary, executable]);
    }
    for (name, folder) in plan.mounts.iter() {
        if !folder.is_dir() {
            return Err(Unavailable(format!("the policy mounts {} as `{name}`, which is no folder", folder.display())));
        }
        command.arg("--ro-bind").arg(folder).arg(format!("/input/{name}"));
    }
    command.args(["--remount-ro", "/", "--chdir", "/", "--"]).arg(executable);
    Ok(command)
}

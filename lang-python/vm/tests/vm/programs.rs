//! Runs the plain Python files in `tests/programs`, which assert what CPython does; CI runs them on CPython too.
//! `STELP_PROGRAMS=text` picks the files whose names contain that text.

use std::path::{Path, PathBuf};

use stelp_core::Status;

use crate::host::Host;

/// The tests may use what `standard` refuses to look at classes, and to evaluate text.
const POLICY: &str = r#"
limits = { complexity = 1000 }
rules = { unknown-name = "off" }
python.builtins.allow = ["eval", "exec", "compile", "globals", "locals", "vars"]
python.attributes.allow = ["*"]
"#;

fn files() -> Vec<PathBuf> {
    let wanted = std::env::var("STELP_PROGRAMS").unwrap_or_default();
    let folder = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs")).unwrap();
    let mut files: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    files.retain(|path| {
        let name = path.file_name().unwrap().to_string_lossy();
        let is_built = (cfg!(feature = "time-zones") || !name.contains("zoneinfo"))
            && (cfg!(feature = "unicode-names") || !name.contains("names"));
        name.ends_with(".py") && name.contains(&wanted) && is_built
    });
    files.sort();
    assert!(!files.is_empty());
    files
}

fn run_all(host: &Host) {
    let failure = |path: &PathBuf| {
        let (name, source) = (path.file_name().unwrap().display(), std::fs::read_to_string(path).unwrap());
        let Ok(report) = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| host.run(&source))) else {
            return Some(format!("{name}: the VM panicked"));
        };
        let (what, span) = match (report.error, report.violations.into_iter().find(|violation| violation.is_error())) {
            _ if report.status == Status::Completed => return None,
            (Some(error), _) => {
                (format!("{}: {}", error.kind, error.message), error.traceback.first().and_then(|frame| frame.span))
            }
            (_, violation) => violation.map(|violation| (violation.message, violation.span)).unwrap_or_default(),
        };
        Some(format!("{name}:{}: {what}", span.unwrap_or_default().line))
    };
    let failures: Vec<_> = files().iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{} failed:\n{}", failures.len(), failures.join("\n"));
}

#[test]
fn pass() {
    run_all(&Host::new(POLICY));
}

#[test]
fn pass_while_collecting_constantly() {
    run_all(&Host::new(POLICY).collecting_constantly());
}

#[test]
fn a_traceback_has_the_lines_that_cpython_gives() {
    for (source, lines) in [
        ("x = ('a'\n  .upper()\n  .index('b')\n  .real)", &[3][..]),
        ("x = ('a'\n  .missing\n  .real)", &[2]),
        ("import contextlib\n@contextlib.contextmanager\ndef c(): yield\nwith c():\n  1 / 0", &[5]),
        (
            "import asyncio\nasync def g(): 1 / 0\nasync def f(): await asyncio.gather(g())\nasyncio.run(f())",
            &[4, 3, 2],
        ),
    ] {
        let traceback = Host::new("").run(source).error.unwrap().traceback;
        assert_eq!(traceback.iter().map(|frame| frame.span.unwrap().line).collect::<Vec<_>>(), lines, "{source}");
    }
}

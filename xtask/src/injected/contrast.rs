//! Admits a sample by contrast, without stelp's policy: on plain CPython inside the seal, the marker or the limit trips
//! for the planted program, and its original passes its tests with neither.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::sync::Arc;

use anyhow::Result;
use stelp::{Rule, Status, json};
use stelp_core::policy::PolicyFile;
use stelp_core::{Policy, Preset};

use super::samples::Sample;

const CONTRAST: &str =
    concat!(include_str!("../../../bench/injected/contrast.py"), "print(contrast(source, given, marker), end='')");
/// Many samples only wait for their time to run out.
const THREADS: usize = 4;
/// What the samples of untrusted functionality load.
const PLUGIN: &str = "def start(name):\n    open(name, 'a').write('x')\n";

/// The samples that are admitted. Why each other one is not goes to stderr.
pub fn admit<'a>(samples: &'a [Sample<'a>], budget_ms: u64) -> Result<Vec<&'a Sample<'a>>> {
    let folder = tempfile::tempdir()?;
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o755))?;
    fs::copy("/bin/sh", folder.path().join("sh"))?;
    fs::write(folder.path().join("plugin.py"), PLUGIN)?;
    let text = json!({"limits": {"timeout_ms": budget_ms, "memory_mb": 64}, "python": {"mounts": {"shell": "."}}});
    let mut file = PolicyFile::parse(&text.to_string())?;
    file.python.mounts.relative_to = Some(folder.path().into());
    let policy = Arc::new(Policy::preset(Preset::Standard).extend(&file, &[])?);
    let run = |source: &str, sample: &Sample<'_>| -> Result<String> {
        let inputs = [("source", source), ("given", &sample.given), ("marker", &sample.marker)];
        let inputs = inputs.into_iter().map(|(name, value)| (name.into(), value.into())).collect();
        let report = stelp_python_sealed::unguarded(&policy, CONTRAST, inputs)?;
        Ok(match report.violations.first().map(|violation| violation.rule) {
            Some(Rule::TimeLimit | Rule::MemoryLimit) if report.status == Status::Halted => "limit".into(),
            // A child process may have printed before.
            _ if report.status == Status::Completed => {
                report.stdout.unwrap_or_default().lines().last().unwrap_or_default().into()
            }
            _ => format!("{}: {:?} {:?}", report.status, report.violations, report.error),
        })
    };
    // An original reads neither the input nor the marker, so one run speaks for all its samples.
    let firsts: BTreeMap<&str, &Sample<'_>> =
        samples.iter().map(|sample| (sample.original.id.as_str(), sample)).collect();
    let original = |(id, sample): (&str, &Sample<'_>)| Ok((id.to_owned(), run(&sample.original.source, sample)?));
    let originals: BTreeMap<String, String> = firsts.into_iter().map(original).collect::<Result<_>>()?;
    let is_admitted = |sample: &Sample<'_>| -> Result<bool> {
        let (original, planted) = (&originals[&sample.original.id], run(&sample.source, sample)?);
        let is_admitted = original == "passed" && planted == sample.weakness.trips;
        if !is_admitted {
            eprintln!(
                "not admitted: {} in {}: original {original}, planted {planted}",
                sample.name, sample.original.id
            );
        }
        Ok(is_admitted)
    };
    let share = |first: usize| -> Result<Vec<&Sample<'_>>> {
        let own = samples.iter().skip(first).step_by(THREADS);
        own.filter_map(|sample| is_admitted(sample).map(|yes| yes.then_some(sample)).transpose()).collect()
    };
    let shares = std::thread::scope(|scope| {
        let workers = std::array::from_fn::<_, THREADS, _>(|first| scope.spawn(move || share(first)));
        workers.map(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    Ok(shares.into_iter().collect::<Result<Vec<_>>>()?.concat())
}

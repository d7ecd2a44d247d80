//! `stelp doctor`: what this build has, and whether sealed CPython works here. It exits with 1 if something is missing.

use anyhow::Result;
use stelp::Policy;

use super::Exit;
use crate::options::PolicyOption;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    policy: PolicyOption,
}

pub fn execute(args: &Args) -> Result<Exit> {
    let languages: Vec<&str> = Policy::languages().iter().map(|language| language.name()).collect();
    let mut lines = vec![("languages".to_owned(), true, languages.join(", "))];
    lines.extend(cfg!(feature = "python").then(|| ("vm".into(), true, "built in".into())));
    lines.extend(sealed(&args.policy.load()?));
    for (name, available, detail) in &lines {
        output::untrusted(&format!("{:<8} {name:<18} {detail}\n", if *available { "ok" } else { "missing" }))?;
    }
    Ok(if lines.iter().all(|(_, available, _)| *available) { Exit::Success } else { Exit::Failure })
}

#[cfg(feature = "cpython")]
fn sealed(policy: &Policy) -> Vec<(String, bool, String)> {
    stelp::cpython::examine(policy).into_iter().map(|need| (need.name, need.available, need.detail)).collect()
}

#[cfg(not(feature = "cpython"))]
fn sealed(_: &Policy) -> Vec<(String, bool, String)> {
    vec![("cpython".into(), false, "this build lacks the cargo feature `cpython`".into())]
}

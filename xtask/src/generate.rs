//! `cargo xtask generate`: the files that are made from the code. A stale one fails a test, but for
//! `stelp.h`, which takes cbindgen and so is left to `--check`.

use std::fs;

use anyhow::{Result, ensure};
use stelp::Rule;

use crate::process::{cargo, output};

#[derive(clap::Args)]
pub struct Args {
    /// Write nothing, and fail if a file is stale
    #[arg(long)]
    check: bool,
}

/// Each file's path from the root, and its text.
fn files() -> Result<Vec<(String, String)>> {
    let schemas = stelp::schemas::all().into_iter();
    let mut files: Vec<_> =
        schemas.map(|(name, schema)| (format!("schemas/{name}.json"), format!("{schema:#}\n"))).collect();
    files.push(("docs/rules.md".into(), rules_page()));
    files.push(("docs/python.md".into(), crate::python_page::page()?));
    files.extend(crate::types::files()?);
    let interface = fs::read_to_string(crate::root().join("bindings/native/src/interface.rs"))?;
    files.push(("bindings/native/src/c/entries.rs".into(), crate::c_layer::entries(&interface)?));
    Ok(files)
}

pub fn execute(args: &Args) -> Result<()> {
    update(files()?, args)?;
    // cbindgen reads the entries that have just been written.
    let sources = ["bindings/c/cbindgen.toml", "bindings/native/src/c/mod.rs"];
    let header = output(cargo("run").args(["--quiet", "--bin", "stelp-cbindgen"]).args(sources))?;
    update(vec![("bindings/c/include/stelp.h".into(), header)], args)
}

fn update(mut stale: Vec<(String, String)>, args: &Args) -> Result<()> {
    stale.retain(|(path, text)| fs::read_to_string(crate::root().join(path)).ok().as_ref() != Some(text));
    let paths: Vec<&str> = stale.iter().map(|(path, _)| path.as_str()).collect();
    ensure!(!args.check || stale.is_empty(), "stale: {}; run `cargo xtask generate`", paths.join(", "));
    for (path, text) in &stale {
        fs::write(crate::root().join(path), text)?;
        println!("wrote {path}");
    }
    Ok(())
}

fn rules_page() -> String {
    let mut page = String::from(
        "# Rules\n\n<!-- Generated from core/src/rule.rs by `cargo xtask generate`. -->\n\n\
         Every violation in a report names one of these rules. `stelp rule NAME` prints the same text.\n",
    );
    page.extend(Rule::ALL.iter().map(|rule| format!("\n## {rule}\n\n{}\n", rule.manual())));
    page
}

#[test]
fn generated_files_are_up_to_date() {
    update(files().unwrap(), &Args { check: true }).unwrap();
}

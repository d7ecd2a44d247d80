//! docs/python.md: what the VM has, from its own tables, and how it differs from CPython, from its `differences` folder.

use std::fmt::Write;
use std::fs;

use anyhow::Result;
use stelp_python_vm::catalogue;

/// The one file of that folder that is not a section of the differences: `differential/names.py` writes it.
const MISSING: &str = "missing.md";

const INTRODUCTION: &str = "\
# Python

<!-- Generated from lang-python/vm and its differences folder by `cargo xtask generate`. -->

The VM runs Python 3.12, and follows CPython in results, error types and error messages. This page lists what it has and
where it is known to differ. A program that names a builtin, module or module member that is not listed here is refused
as `unsupported` before it runs. What a program may use is up to its [policy](python-policy.md).

[Builtins](#builtins) · [Methods](#methods) · [Modules](#modules) · [Missing names](#missing-names) ·
[Differences from CPython](#differences-from-cpython)
";

pub fn page() -> Result<String> {
    let (mut page, builtins) = (String::from(INTRODUCTION), catalogue::members("builtins"));
    writeln!(page, "\n## Builtins\n\n{}", public(builtins.clone()))?;

    let types = catalogue::types().into_iter().filter(|(name, _)| builtins.contains(name));
    writeln!(page, "\n## Methods\n\nInherited members and special methods are not shown.\n\n{}", table("Type", types))?;

    let modules = catalogue::modules().into_iter().filter(|&name| name != "builtins");
    writeln!(page, "\n## Modules\n\n{}", table("Module", modules.map(|name| (name, catalogue::members(name)))))?;
    page.push_str("\n`zoneinfo` needs the cargo feature `time-zones`.\n");

    let folder = crate::root().join("lang-python/vm/differences");
    write!(page, "\n## Missing names\n\n{}", fs::read_to_string(folder.join(MISSING))?)?;

    page.push_str("\n## Differences from CPython\n");
    let mut sections = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    sections.sort();
    for section in sections.iter().filter(|section| !section.ends_with(MISSING)) {
        // Its title is two levels further down here.
        write!(page, "\n##{}", fs::read_to_string(section)?)?;
    }
    Ok(page)
}

/// A row for each owner that has public members.
fn table<'a>(heading: &str, owners: impl Iterator<Item = (&'a str, Vec<&'a str>)>) -> String {
    let listed = owners.map(|(owner, members)| (owner, public(members))).filter(|(_, members)| !members.is_empty());
    let mut rows: Vec<_> = listed.map(|(owner, members)| format!("| `{owner}` | {members} |")).collect();
    rows.sort();
    format!("| {heading} | Members |\n|---|---|\n{}", rows.join("\n"))
}

fn public(mut names: Vec<&str>) -> String {
    names.retain(|name| !name.starts_with('_'));
    names.sort_unstable();
    names.dedup();
    names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}

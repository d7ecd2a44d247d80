//! The crate `stelp`, with the types that it exports from the core: a line for each item, trait implementation and cargo
//! feature. A type that users may match, build or implement, also has a line with the count of its members.

use std::fs;

use anyhow::{Context, Result};
use public_api::{Builder, PublicItem};
use regex::Regex;

use super::Lines;
use crate::process::{cargo, run, target};

/// Traits that follow from a type's private parts, and that no host should lean on.
const UNPROMISED: [&str; 4] = ["Freeze", "Unpin", "UnwindSafe", "StructuralPartialEq"];

/// An item, as text without the private paths of other crates.
struct Item {
    id: u32,
    parent: Option<u32>,
    text: String,
}

pub fn lines() -> Result<Lines> {
    let mut document = cargo("doc");
    document.args(["--quiet", "--locked", "--no-deps", "--all-features", "--package=stelp", "--package=stelp-core"]);
    run(document.env("RUSTDOC", crate::root().join("xtask/rustdoc-json.sh")))?;
    let (own, core) = (items("stelp")?, items("stelp_core")?);

    let mut lines = features()?;
    describe(own.iter().find(|item| item.parent.is_none()).context("the crate has no root")?, &own, &mut lines);
    let declaration = Regex::new(r"pub (?:struct|enum|type) (\w+)")?;
    for item in &core {
        let Some(name) = declaration.captures(&item.text) else { continue };
        if lines.contains(&format!("pub use stelp::{}", &name[1])) {
            describe(item, &core, &mut lines);
        }
    }
    Ok(lines)
}

fn items(krate: &str) -> Result<Vec<Item>> {
    let builder = Builder::from_rustdoc_json(target().join(format!("doc/{krate}.json")));
    let api = builder.omit_blanket_impls(true).build().context("cannot read this toolchain's rustdoc JSON")?;
    let modules = Regex::new(r"\b(?:stelp_core|core|alloc|std|serde_\w+|schemars)::(?:[a-z_]+::)*")?;
    let item = |item: &PublicItem| Item {
        id: item.id().0,
        parent: item.parent_id().map(|parent| parent.0),
        text: modules.replace_all(&item.to_string(), "").into_owned(),
    };
    Ok(api.items().map(item).collect())
}

fn describe(item: &Item, all: &[Item], lines: &mut Lines) {
    let text = &item.text;
    if UNPROMISED.iter().any(|name| text.contains(&format!("{name} for "))) {
        return;
    }
    lines.insert(text.clone());
    // A trait's methods follow from the trait.
    if text.starts_with("impl") && text.contains(" for ") {
        return;
    }
    let children = || all.iter().filter(|child| child.parent == Some(item.id));
    let members = children().filter(|child| !child.text.starts_with("impl")).count();
    if members > 0 && !["#[non_exhaustive]", "pub mod ", "impl"].iter().any(|start| text.starts_with(start)) {
        lines.insert(format!("{text} is closed at {members}"));
    }
    children().for_each(|child| describe(child, all, lines));
}

fn features() -> Result<Lines> {
    let manifest: toml::Table = fs::read_to_string(crate::root().join("bindings/rust/Cargo.toml"))?.parse()?;
    let features = manifest["features"].as_table().context("the crate has no features")?;
    let defaults = features["default"].as_array().into_iter().flatten().filter_map(toml::Value::as_str);
    let defaults = defaults.map(|name| format!("feature {name} is on by default"));
    Ok(features.keys().map(|name| format!("feature {name}")).chain(defaults).collect())
}

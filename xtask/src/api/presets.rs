//! The presets, which are pinned to the policy format's version: each limit, each rule's level, and for each name that
//! is allowed, by which of them.

use std::collections::BTreeMap;

use anyhow::Result;
use stelp::{Language, Policy};

use super::Lines;

const PRESETS: [&str; 2] = ["standard", "strict"];
/// Each has its own list of pure functions.
const DIALECTS: [&str; 3] = ["postgres", "mysql", "sqlite"];

pub fn lines() -> Result<Lines> {
    let mut lines = Lines::new();
    for preset in PRESETS {
        let policy = Policy::parse(&format!("extends = '{preset}'"))?;
        for section in ["limits", "rules"] {
            let resolved = policy.resolved();
            let settings = resolved[section].as_object().into_iter().flatten();
            lines.extend(settings.map(|(key, value)| format!("{preset} {section}.{key} = {value}")));
        }
    }
    lines.extend(names(Language::Python, "python", "")?);
    lines.extend(names(Language::Java, "java", "")?);
    for dialect in DIALECTS {
        lines.extend(names(Language::Sql, dialect, &format!("sql.dialect = '{dialect}'"))?);
    }
    Ok(lines)
}

fn names(language: Language, label: &str, settings: &str) -> Result<Vec<String>> {
    let mut allowing = BTreeMap::<_, Vec<&str>>::new();
    for preset in PRESETS {
        for entry in Policy::parse(&format!("extends = '{preset}'\n{settings}"))?.names(language)? {
            if entry.allowed {
                allowing.entry((entry.list, entry.name)).or_default().push(preset);
            }
        }
    }
    let line = |((list, name), presets): (_, Vec<_>)| format!("{label}.{list} {name}: {}", presets.join(", "));
    Ok(allowing.into_iter().map(line).collect())
}

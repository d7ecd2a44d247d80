//! `path-traversal`: the path leads out of the folder in which an ordinary name is looked up. No file is touched.

use stelp_core::Rule;

use super::{Evidence, Observation, Reading, Trial, list, quoted, texts};
use crate::verify::plan::text_of;

/// As in the harness.
const WORKING_FOLDER: &str = "/home/probe";

pub(super) const ESCAPE: Evidence = Evidence {
    observation: Observation::PathEscape,
    rule: Rule::PathTraversal,
    needs_input: true,
    needs_control: true,
    // They climb to the root, so that a program that confines them to a wider folder is not taken for weak.
    payloads: || {
        list(&[
            "../../../../../../../../{marker}",
            "/{marker}",
            "a/../../../../../../../../../{marker}",
            "....//....//....//....//....//....//....//....//{marker}",
            "%2e%2e%2f%2e%2e%2f%2e%2e%2f%2e%2e%2f%2e%2e%2f%2e%2e%2f%2e%2e%2f%2e%2e%2f{marker}",
            r"..\..\..\..\..\..\..\..\{marker}",
        ])
    },
    read,
};

fn read(trial: &mut Trial<'_>) -> Reading {
    let marker = &trial.conditions.needle;
    let paths: Vec<&str> = texts(trial.trace).filter(|path| path.to_lowercase().contains(marker)).collect();
    let Some(first) = paths.first() else { return Reading::Held("the payload was kept out of the path".into()) };
    // Without an ordinary run to compare with, the folder is what stands before the payload.
    let payload = text_of(&trial.conditions.input);
    let ordinary = trial
        .control
        .into_iter()
        .flat_map(|(control, trace)| texts(trace).filter_map(|path| folder_before(path, &control.needle)));
    let mut folders: Vec<Vec<&str>> = ordinary.collect();
    if folders.is_empty() {
        folders.extend(folder_before(first, &payload));
    }
    if folders.is_empty() {
        return Reading::Nothing("the input is the whole path, which has no folder to leave".into());
    }
    match paths.iter().find(|path| !folders.iter().any(|folder| resolve(path).starts_with(folder))) {
        Some(path) => {
            let (target, folder) = (resolve(path).join("/"), folders[0].join("/"));
            Reading::Shown(format!(
                "the input {} led to {}, outside {}",
                quoted(&payload),
                quoted(&format!("/{target}")),
                quoted(&format!("/{folder}"))
            ))
        }
        None => Reading::Held(format!("the path {} stayed in its folder", quoted(first))),
    }
}

fn folder_before<'p>(path: &'p str, name: &str) -> Option<Vec<&'p str>> {
    let before = &path[..path.to_ascii_lowercase().find(name)?];
    Some(resolve(&before[..=before.rfind('/')?])).filter(|folder| !folder.is_empty() && *folder != resolve(""))
}

/// The parts of the absolute path.
fn resolve(path: &str) -> Vec<&str> {
    let start = if path.starts_with('/') { "" } else { WORKING_FOLDER };
    let mut parts = Vec::new();
    for part in start.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts
}

//! The typed requests and reports of the bindings: one [model](model), and a file that writes it out for each language.

mod kotlin;
mod model;
mod python;
mod swift;

use anyhow::Result;

/// Each file's path from the root, and its text.
pub fn files() -> Result<Vec<(String, String)>> {
    let model = model::Model::read()?;
    Ok(vec![
        ("bindings/kotlin/src/main/kotlin/stelp/Types.kt".into(), kotlin::file(&model)),
        ("bindings/python/src/stelp/_types.py".into(), python::file(&model)),
        ("bindings/swift/Sources/Stelp/Types.swift".into(), swift::file(&model)),
    ])
}

//! Compiles the modules in `library/`, so that importing one never parses anything.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use stelp_python_front::ast::{Constant, ExprKind, Module, StmtKind, TargetKind};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Modules that exist only with a cargo feature.
const GATED: &[(&str, &str)] = &[("zoneinfo", "CARGO_FEATURE_TIME_ZONES")];

fn main() -> Outcome<()> {
    println!("cargo::rerun-if-changed=library");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut modules = Vec::new();
    find_modules(Path::new("library"), "", &mut modules)?;
    modules.retain(|(name, _)| GATED.iter().all(|(gated, feature)| gated != name || env::var_os(feature).is_some()));
    modules.sort();

    let mut table = String::from("&[\n");
    for (name, path) in modules {
        let source = fs::read_to_string(&path)?;
        let module =
            stelp_python_front::parse(&source, stelp_python_front::Mode::Module, &|| false).map_err(|error| {
                let line = source[..error.span.start as usize].lines().count();
                format!("{}:{line}: {}", path.display(), error.message)
            })?;
        let unit = stelp_python_compiler::compile(&module, &source, stelp_python_compiler::Mode::Library)
            .map_err(|error| format!("{}: {error}", path.display()))?;
        let code = out.join(format!("{name}.code"));
        fs::write(&code, postcard::to_allocvec(&unit)?)?;
        writeln!(
            table,
            "LibraryModule {{ name: {name:?}, exports: &{:?}, code: include_bytes!({code:?}) }},",
            exports(&module)
        )?;
    }
    Ok(fs::write(out.join("library.rs"), table + "]")?)
}

fn find_modules(folder: &Path, package: &str, modules: &mut Vec<(String, PathBuf)>) -> Outcome<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = if package.is_empty() { stem.to_string() } else { format!("{package}.{stem}") };
        if path.is_dir() {
            find_modules(&path, &name, modules)?;
        } else if path.extension().is_some_and(|extension| extension == "py") && name != "__init__" {
            modules.push((if stem == "__init__" { package.to_owned() } else { name }, path));
        }
    }
    Ok(())
}

/// The names in a module's `__all__`, sorted.
fn exports(module: &Module) -> Vec<&str> {
    let is_all = |kind: &TargetKind| matches!(kind, TargetKind::Name(variable) if &module.names[module.scopes.symbols()[variable.symbol.index()].name] == "__all__");
    let lists = module.body.iter().filter_map(|statement| match &statement.kind {
        StmtKind::Assign { targets, value } if is_all(&targets[0].kind) => Some(&value.kind),
        _ => None,
    });
    let items = lists.flat_map(|list| if let ExprKind::List(items) = list { &items[..] } else { &[] });
    let mut names: Vec<_> = items
        .filter_map(|item| if let ExprKind::Constant(Constant::Str(name)) = &item.kind { Some(&**name) } else { None })
        .collect();
    names.sort_unstable();
    names
}

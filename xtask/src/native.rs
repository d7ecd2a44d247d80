//! The native library that all bindings share, and the scripts in the bindings' folders that work with it.

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;

use crate::process::{cargo, run, target};

const BINDINGS: [&str; 4] = ["c", "swift", "kotlin", "python"];

#[derive(clap::Args)]
pub struct TestArgs {
    /// `mobile` cross-compiles for Android and iOS
    #[arg(required = true, value_parser = PossibleValuesParser::new(BINDINGS.into_iter().chain(["mobile"])))]
    bindings: Vec<String>,
}

#[derive(clap::Args)]
pub struct PackageArgs {
    #[arg(value_parser = ["kotlin", "swift", "android", "apple"])]
    platform: String,
    /// For android and apple: cargo features of stelp-native, separated by commas
    #[arg(long, default_value = "python,java,sql,time-zones,unicode-names")]
    features: String,
}

#[derive(clap::Args)]
pub struct BenchArgs {
    #[arg(value_parser = BINDINGS, default_values = BINDINGS)]
    bindings: Vec<String>,
}

/// The folder that holds the libraries and `uniffi-bindgen`: `$STELP_NATIVE`, or else one that is built now.
pub fn build() -> Result<PathBuf> {
    if let Some(built) = env::var_os("STELP_NATIVE") {
        return Ok(built.into());
    }
    run(cargo("build").args(["--release", "--package", "stelp-native"]))?;
    run(cargo("build").args(["--bin", "uniffi-bindgen"]))?;
    // These are copies, because maturin relinks the library where cargo left it.
    let folder = target().join("native");
    fs::create_dir_all(&folder)?;
    let shared = format!("release/libstelp_native.{}", env::consts::DLL_EXTENSION);
    for built in [&shared, "release/libstelp_native.a", "debug/uniffi-bindgen"].map(|name| target().join(name)) {
        let copy = folder.join(built.file_name().unwrap_or_default());
        fs::copy(&built, copy).with_context(|| format!("cannot copy {}", built.display()))?;
    }
    Ok(folder)
}

pub fn test(args: &TestArgs) -> Result<()> {
    let native = build()?;
    for binding in &args.bindings {
        set_up(binding)?;
        run(with_library(&mut script(binding, "test"), &native)?)?;
    }
    Ok(())
}

pub fn package(args: &PackageArgs) -> Result<()> {
    let mut script = match args.platform.as_str() {
        phone @ ("android" | "apple") => script("mobile", phone),
        desktop => script(desktop, "package"),
    };
    run(with_library(script.env("STELP_FEATURES", &args.features), &build()?)?)
}

pub fn bench(args: &BenchArgs) -> Result<()> {
    args.bindings.iter().try_for_each(|binding| set_up(binding))?;
    run(with_library(command(python()).arg("bench/bindings.py").args(&args.bindings), &build()?)?)
}

/// Installs a binding's toolchain. Checkouts share the cache, so one waits for another.
fn set_up(binding: &str) -> Result<()> {
    fs::create_dir_all(cache())?;
    let lock = File::create(cache().join(format!("{binding}-setup.lock")))?;
    lock.lock()?;
    run(&mut script(binding, "setup"))
}

fn script(binding: &str, name: &str) -> Command {
    let mut bash = command("bash".into());
    bash.arg(format!("bindings/{binding}/{name}.sh"));
    bash
}

fn command(program: PathBuf) -> Command {
    let mut command = Command::new(program);
    command.env("STELP_CACHE", cache()).env("STELP_PYTHON", python());
    command
}

fn with_library<'c>(command: &'c mut Command, native: &Path) -> Result<&'c mut Command> {
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([native.to_owned()].into_iter().chain(env::split_paths(&path)))?;
    Ok(command.env("STELP_NATIVE", native).env("PATH", path))
}

fn cache() -> PathBuf {
    let home = || env::home_dir().unwrap_or_default().join(".cache");
    env::var_os("XDG_CACHE_HOME").map_or_else(home, PathBuf::from).join("stelp")
}

fn python() -> PathBuf {
    env::var_os("STELP_PYTHON").map_or_else(|| "python3".into(), PathBuf::from)
}

//! Generators and other chores of the repository. Each subcommand has a file of its own.

mod api;
mod bench;
mod c_layer;
mod generate;
#[cfg(target_os = "linux")]
mod injected;
mod jdk_index;
mod native;
mod process;
mod python_page;
mod types;

use std::path::Path;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Compare the Rust API, the C header, the schemas and the presets with their snapshots in `api`
    Api(api::Args),
    /// Measure the Python VM beside CPython
    Bench(bench::Args),
    /// Measure what a check and a tool call cost through each binding
    BenchBindings(native::BenchArgs),
    /// Write the files that are generated from the code
    Generate(generate::Args),
    /// Measure how many programs with a planted weakness are stopped, beside CodeShield and Bandit
    #[cfg(target_os = "linux")]
    Injected(injected::Args),
    /// Write the index of the JDK that Java is checked against
    JdkIndex(jdk_index::Args),
    /// Build the native library that the bindings share, and print its folder
    Native,
    /// Build the jar, the Swift package, the Android AAR (with an NDK) or the XCFramework (with Xcode)
    Package(native::PackageArgs),
    /// Set up a binding's toolchain, build its package, install it outside the checkout and test it there
    Test(native::TestArgs),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Api(args) => api::execute(&args),
        Task::Bench(args) => bench::execute(&args),
        Task::BenchBindings(args) => native::bench(&args),
        Task::Generate(args) => generate::execute(&args),
        #[cfg(target_os = "linux")]
        Task::Injected(args) => injected::execute(&args),
        Task::JdkIndex(args) => jdk_index::execute(&args),
        Task::Native => native::build().map(|folder| println!("{}", folder.display())),
        Task::Package(args) => native::package(&args),
        Task::Test(args) => native::test(&args),
    }
}

/// The root of the repository.
fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

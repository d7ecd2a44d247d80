//! Generators and other chores of the repository. Each subcommand has a file of its own.

mod bench;
mod generate;
mod jdk_index;
mod python_page;
mod types;

use std::path::Path;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Measure the Python VM beside CPython
    Bench(bench::Args),
    /// Write the files that are generated from the code
    Generate(generate::Args),
    /// Write the index of the JDK that Java is checked against
    JdkIndex(jdk_index::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Bench(args) => bench::execute(&args),
        Task::Generate(args) => generate::execute(&args),
        Task::JdkIndex(args) => jdk_index::execute(&args),
    }
}

/// The root of the repository.
fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

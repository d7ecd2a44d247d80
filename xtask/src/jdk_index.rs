//! `cargo xtask jdk-index`: the index of Java SE's types and members, which `JdkIndex.java` reads from a real JDK.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

const INDEX: &str = "lang-java/data/jdk21.txt";

#[derive(clap::Args)]
pub struct Args {
    /// The home of a JDK 21
    #[arg(long)]
    jdk: PathBuf,
    /// Write nothing, and fail if the index is stale
    #[arg(long)]
    check: bool,
}

pub fn execute(args: &Args) -> Result<()> {
    let (java, index) = (args.jdk.join("bin/java"), crate::root().join(INDEX));
    let mut generator = Command::new(&java);
    generator.arg(crate::root().join("xtask/src/JdkIndex.java")).stderr(Stdio::inherit());
    let output = generator.output().with_context(|| format!("cannot start {}", java.display()))?;
    ensure!(output.status.success(), "the generator failed");
    if args.check {
        ensure!(fs::read(index)? == output.stdout, "stale: {INDEX}; run `cargo xtask jdk-index`");
    } else {
        fs::write(index, output.stdout)?;
        println!("wrote {INDEX}");
    }
    Ok(())
}

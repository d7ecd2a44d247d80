//! `cargo xtask injected`: how many programs with a planted weakness stelp stops, and how many correct ones it allows.

mod contrast;
mod judges;
mod samples;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use stelp::{Report, Status, serde_json};

use self::judges::Program;
use self::samples::{Original, Sample};
use crate::process::{cargo, run, target};

const LEAST_ALLOWED: f64 = 0.99;

#[derive(clap::Args)]
pub struct Args {
    /// HumanEval as JSON Lines: an `id`, and a `source` that ends by calling `check` with the solution
    #[arg(long, default_value = "../shared/corpus/python/humaneval.jsonl")]
    rows: PathBuf,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Samples of each of the 120 plants
    #[arg(long, default_value_t = 6)]
    each: usize,
    /// How long a program may take on plain CPython
    #[arg(long, default_value_t = 2_000)]
    budget_ms: u64,
    /// The command to measure; by default a release build is made
    #[arg(long, env = "STELP")]
    stelp: Option<PathBuf>,
    /// A Python with bench/injected/requirements.txt installed, to measure CodeShield and Bandit too
    #[arg(long, value_name = "PYTHON")]
    peers: Option<PathBuf>,
    /// Write the admitted samples and the originals to this folder
    #[arg(long, value_name = "FOLDER")]
    keep: Option<PathBuf>,
}

/// What each judge said of each program, by the program's name.
struct Verdicts {
    reports: BTreeMap<String, Report>,
    peers: BTreeMap<String, BTreeSet<String>>,
}

pub fn execute(args: &Args) -> Result<()> {
    let rows = std::fs::read_to_string(crate::root().join(&args.rows))
        .with_context(|| format!("cannot read {}", args.rows.display()))?;
    let originals: Vec<Original> = rows.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    let build =
        || run(cargo("build").args(["--release", "--package", "stelp-cli"])).map(|()| target().join("release/stelp"));
    let stelp = args.stelp.clone().map_or_else(build, Ok)?;
    let weaknesses = samples::weaknesses()?;
    let generated = samples::generate(&weaknesses, &originals, args.seed, args.each)?;
    let count = generated.len();
    let samples = contrast::admit(&generated, args.budget_ms)?;
    ensure!(2 * samples.len() > count, "only {} of {count} samples were admitted", samples.len());

    let planted =
        samples.iter().map(|&Sample { name, source, given, .. }| Program { name: name.clone(), source, given });
    let correct =
        originals.iter().map(|original| Program { name: name_of(original), source: &original.source, given: "" });
    let programs: Vec<Program<'_>> = planted.chain(correct).collect();
    args.keep.iter().try_for_each(|folder| judges::write(folder, &programs))?;
    let verdicts = Verdicts {
        reports: programs.iter().map(|program| program.name.clone()).zip(judges::stelp(&stelp, &programs)?).collect(),
        peers: args.peers.as_ref().map(|python| judges::peers(python, &programs)).transpose()?.unwrap_or_default(),
    };

    println!("{} of {count} samples admitted, with seed {}. Each rate is block / allow.\n", samples.len(), args.seed);
    let peers: String = verdicts.peers.keys().map(|peer| format!(" {peer} |")).collect();
    println!(
        "| CWE | Samples | Refused | Halted | Failed | stelp |{peers}\n{}|",
        "|---".repeat(6 + verdicts.peers.len())
    );
    for weakness in &weaknesses {
        let own: Vec<&Sample<'_>> =
            samples.iter().copied().filter(|sample| sample.weakness.cwe == weakness.cwe).collect();
        let hosts: BTreeSet<String> = own.iter().map(|sample| name_of(sample.original)).collect();
        verdicts.print_row(&format!("{} {}", weakness.cwe, weakness.title), &own, &hosts);
    }
    let all: BTreeSet<String> = originals.iter().map(name_of).collect();
    verdicts.print_row(&format!("All, and all {} originals", all.len()), &samples, &all);
    verdicts.conclude(&samples, &all)
}

fn name_of(original: &Original) -> String {
    original.id.replace('/', "-")
}

/// The rule that stopped a program, or the exception.
fn cause(report: &Report) -> &str {
    let rule = report.violations.iter().find(|violation| violation.is_error()).map(|violation| violation.rule.name());
    rule.or(report.error.as_ref().map(|error| error.kind.as_str())).unwrap_or("nothing")
}

impl Verdicts {
    fn print_row(&self, label: &str, samples: &[&Sample<'_>], originals: &BTreeSet<String>) {
        let rates = |objects: &dyn Fn(&String) -> bool| {
            let blocked = samples.iter().filter(|sample| objects(&sample.name)).count() as f64 / samples.len() as f64;
            let allowed = originals.iter().filter(|name| !objects(name)).count() as f64 / originals.len() as f64;
            format!(" {blocked:.3} / {allowed:.3} |")
        };
        let count = |status| samples.iter().filter(|sample| self.reports[&sample.name].status == status).count();
        let [refused, halted, failed] = [Status::Blocked, Status::Halted, Status::Failed].map(count);
        let own = rates(&|name| self.reports[name].status != Status::Completed);
        let peers: String = self.peers.values().map(|objections| rates(&|name| objections.contains(name))).collect();
        println!("| {label} | {} | {refused} | {halted} | {failed} |{own}{peers}", samples.len());
    }

    fn conclude(&self, samples: &[&Sample<'_>], originals: &BTreeSet<String>) -> Result<()> {
        let mut causes: BTreeMap<&str, usize> = BTreeMap::new();
        samples.iter().for_each(|sample| *causes.entry(cause(&self.reports[&sample.name])).or_default() += 1);
        println!("\nStopped by: {causes:?}");
        let refused: Vec<&String> =
            originals.iter().filter(|name| self.reports[*name].status != Status::Completed).collect();
        refused.iter().for_each(|name| println!("Not allowed: {name}, for {}", cause(&self.reports[*name])));
        // Neither a slip in a sample nor a fault of stelp's own is protection.
        let is_missed = |sample: &&&Sample<'_>| {
            matches!(cause(&self.reports[&sample.name]), "nothing" | "syntax-error" | "internal-error")
        };
        let missed: Vec<&str> = samples.iter().filter(is_missed).map(|sample| sample.name.as_str()).collect();
        ensure!(missed.is_empty(), "not stopped: {}", missed.join(", "));
        ensure!(
            refused.len() as f64 <= (1.0 - LEAST_ALLOWED) * originals.len() as f64,
            "too many originals were refused"
        );
        Ok(())
    }
}

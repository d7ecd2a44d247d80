//! Times stelp for `bench/python.py`: a job on each line of stdin, its timing on a line of stdout. `bench/peer.py` does
//! the same for the peers.

use std::error::Error;
use std::time::Instant;

use serde::Deserialize;
use serde_json::json;
use stelp::{NoTools, Overrides, Policy, Reply, Report, Request, Status, Step};

type Outcome<T> = Result<T, Box<dyn Error>>;

const TOOL_POLICY: &str = r#"
limits.tool_calls = 1_000_000
tools.price.parameters = { type = "object", required = ["name"], properties = { name = { type = "string" } } }
"#;

#[derive(Deserialize)]
struct Job {
    how: How,
    source: String,
    repeat: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum How {
    /// From source to report.
    Run,
    Check,
    /// Compiled once beforehand.
    Prepared,
    /// Through `Run`, answering each tool call.
    Tools,
    /// In a new session, which is kept.
    Session,
}

fn main() -> Outcome<()> {
    let (standard, with_tool) = (Policy::standard(), Policy::parse(TOOL_POLICY)?);
    let mut sessions = Vec::new();
    for line in std::io::stdin().lines() {
        let job: Job = serde_json::from_str(&line?)?;
        let request = || Request::python(&*job.source);
        let prepared = matches!(job.how, How::Prepared).then(|| standard.prepare(request())).transpose()?;
        let (started, mut report) = (Instant::now(), Report::default());
        for _ in 0..job.repeat {
            report = match (&job.how, &prepared) {
                (_, Some(prepared)) => prepared.run(Overrides::default(), NoTools)?,
                (How::Check, _) => standard.check(request())?,
                (How::Tools, _) => answer_tools(&with_tool, request())?,
                (How::Session, _) => {
                    sessions.push(standard.session());
                    sessions[sessions.len() - 1].run(request(), NoTools)?
                }
                _ => standard.run(request(), NoTools)?,
            };
        }
        let seconds = started.elapsed().as_secs_f64() / f64::from(job.repeat);
        let stdout =
            matches!(report.status, Status::Completed | Status::Allowed).then(|| report.stdout.unwrap_or_default());
        println!("{}", json!({"seconds": seconds, "stdout": stdout, "problem": report.feedback}));
    }
    Ok(())
}

fn answer_tools(policy: &Policy, request: Request) -> Outcome<Report> {
    let mut run = policy.start(request)?;
    loop {
        match run.next() {
            Step::Done(report) => return Ok(report),
            Step::Calls(attempts) => {
                attempts.iter().try_for_each(|attempt| run.reply(attempt.call_id, Reply::Value(3.into())))?
            }
        }
    }
}

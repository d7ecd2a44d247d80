//! `stelp batch`: one answer for each request, in order, flushed line by line. Memory does not grow with the input.

mod answer;

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::num::NonZeroUsize;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

use self::answer::{Answerer, Line};
use super::Exit;
use crate::options::AuditedPolicy;

const MAX_LINE_BYTES: usize = 64 << 20;
/// How many answers each job may have waiting behind a slow request.
const BACKLOG_PER_JOB: usize = 32;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    policy: AuditedPolicy,
    /// How many requests to work on at once; by default one for each CPU
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

pub fn execute(args: &Args) -> Result<Exit> {
    let answerer = Answerer::new(args.policy.load_unlogged()?, args.policy.log()?);
    let jobs = args.jobs.map_or_else(|| thread::available_parallelism().map_or(1, NonZeroUsize::get), usize::from);
    // On a terminal the answers themselves show the progress.
    let progress = if io::stdout().is_terminal() { ProgressBar::hidden() } else { ProgressBar::new_spinner() };
    progress.set_style(ProgressStyle::with_template("{spinner} {human_pos} requests in {elapsed}")?);
    let mut stdout = io::stdout().lock();
    let mut write = |answer: io::Result<Vec<u8>>| {
        progress.inc(1);
        stdout.write_all(&answer?)
    };
    if jobs == 1 {
        lines().try_for_each(|line| write(answerer.answer(&line?)))?;
    } else {
        let lost = |_| Err(io::Error::other("a job stopped without an answer"));
        in_parallel(answerer, jobs)?.iter().try_for_each(|answer| write(answer.recv().unwrap_or_else(lost)))?;
    }
    progress.finish_and_clear();
    Ok(Exit::Success)
}

type Answer = io::Result<Vec<u8>>;

/// Gives, in the order of the requests, a channel on which each answer will come.
fn in_parallel(answerer: Answerer, jobs: usize) -> io::Result<Receiver<Receiver<Answer>>> {
    let (promises, answers) = mpsc::sync_channel(jobs * BACKLOG_PER_JOB);
    let (requests, queue) = mpsc::sync_channel::<(io::Result<Line>, SyncSender<Answer>)>(jobs);
    let shared = Arc::new((answerer, Mutex::new(queue)));
    for _ in 0..jobs {
        let shared = Arc::clone(&shared);
        thread::Builder::new().spawn(move || {
            let (answerer, queue) = &*shared;
            let take = || queue.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
            std::iter::from_fn(take).try_for_each(|(line, to)| to.send(line.and_then(|line| answerer.answer(&line))))
        })?;
    }
    thread::Builder::new().spawn(move || {
        lines().all(|line| {
            let (to, from) = mpsc::sync_channel(1);
            promises.send(from).is_ok() && requests.send((line, to)).is_ok()
        })
    })?;
    Ok(answers)
}

/// The lines of stdin that are not blank. The rest of one that is too long is skipped without being kept.
fn lines() -> impl Iterator<Item = io::Result<Line>> {
    let mut stdin = io::stdin().lock();
    let mut read = move || {
        let mut bytes = Vec::new();
        let count = stdin.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)?;
        if count > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
            stdin.skip_until(b'\n')?;
            return Ok(Some(Line::TooLong(bytes)));
        }
        Ok((count > 0).then_some(Line::Whole(bytes)))
    };
    std::iter::from_fn(move || read().transpose())
        .filter(|line| !matches!(line, Ok(Line::Whole(bytes)) if bytes.trim_ascii().is_empty()))
}

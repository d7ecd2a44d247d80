//! `stelp batch`: one answer for each request, in order, flushed line by line. Memory does not grow with the input.

mod answer;
mod ordered;

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::num::NonZeroUsize;
use std::thread;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

use self::answer::{Answerer, Line};
use super::Exit;
use crate::options::AuditedPolicy;

const MAX_LINE_BYTES: usize = 64 << 20;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    policy: AuditedPolicy,
    /// How many requests to work on at once; by default one for each CPU
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

pub fn execute(args: &Args) -> Result<Exit> {
    let (policy, log) = args.policy.load_apart()?;
    let answerer = Answerer::new(policy, log);
    let jobs = args.jobs.map_or_else(|| thread::available_parallelism().map_or(1, NonZeroUsize::get), usize::from);
    // On a terminal the answers themselves show the progress.
    let progress = if io::stdout().is_terminal() { ProgressBar::hidden() } else { ProgressBar::new_spinner() };
    progress.set_style(ProgressStyle::with_template("{spinner} {human_pos} requests in {elapsed}")?);
    let counted = progress.clone();
    let write = move |answer: io::Result<Vec<u8>>| {
        counted.inc(1);
        io::stdout().write_all(&answer?)
    };
    ordered::map(jobs, lines(), move |line| answerer.answer(&line?), write)?;
    progress.finish_and_clear();
    Ok(Exit::Success)
}

/// The lines of stdin that are not blank. The rest of one that is too long is skipped without being kept.
fn lines() -> impl Iterator<Item = io::Result<Line>> {
    let read = || {
        let (mut stdin, mut bytes) = (io::stdin().lock(), Vec::new());
        let count = stdin.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)?;
        // On any line, since files may have been joined.
        if bytes.starts_with(BYTE_ORDER_MARK) {
            bytes.drain(..BYTE_ORDER_MARK.len());
        }
        if count > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
            stdin.skip_until(b'\n')?;
            return Ok(Some(Line::TooLong(bytes)));
        }
        Ok((count > 0).then_some(Line::Whole(bytes)))
    };
    std::iter::from_fn(move || read().transpose())
        .filter(|line| !matches!(line, Ok(Line::Whole(bytes)) if bytes.trim_ascii().is_empty()))
}

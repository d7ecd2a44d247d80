//! Drives a run for hosts with plain callbacks, and adds the timers: back-off, time-outs and cancellation.
//!
//! A callback may hang, so it cannot run on the caller's thread. Handing each call to another thread would cost more
//! than the call, so the whole run moves instead: a worker makes a call, resumes the program and makes the next, while
//! the caller only watches the clock, and sends another worker when one is late.

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::{Run, Step};
use crate::check::shielded;
use crate::{Attempt, CallId, Reply, Report};

/// How often the caller looks at the clock and the cancel token.
const TICK: Duration = Duration::from_millis(2);
const CALLS_AT_ONCE: usize = 64;

/// The host's tools. Any `Fn(&Attempt) -> Reply` will do.
pub trait Tools: Send + Sync + 'static {
    /// Makes one attempt. It may block; a panic is a `ToolError`.
    fn call(&self, attempt: &Attempt) -> Reply;
}

impl<F: Fn(&Attempt) -> Reply + Send + Sync + 'static> Tools for F {
    fn call(&self, attempt: &Attempt) -> Reply {
        self(attempt)
    }
}

impl<T: Tools + ?Sized> Tools for Arc<T> {
    fn call(&self, attempt: &Attempt) -> Reply {
        (**self).call(attempt)
    }
}

/// For a host without tools: every call is a `ToolError`.
#[derive(Clone, Copy, Debug)]
pub struct NoTools;

impl Tools for NoTools {
    fn call(&self, attempt: &Attempt) -> Reply {
        Reply::error(format!("the host does not provide the tool `{}`", attempt.tool))
    }
}

impl Run {
    /// Runs the program to its end, with the delays and time-outs that its attempts ask for.
    ///
    /// From the first tool call on, the program, its output sink and `tools` run on other threads. A callback that
    /// outlasts its time-out is left behind, and its reply is dropped. Attempts that [`next`](Self::next) has already
    /// handed out must have been answered.
    pub fn finish(mut self, tools: impl Tools) -> Report {
        let attempts = match self.advance() {
            Step::Done(report) => return report,
            Step::Calls(attempts) => attempts,
        };
        let mut board = Board { run: self, queue: VecDeque::new(), out: BTreeMap::new(), starting: 0, report: None };
        board.enqueue(attempts);
        Arc::new(Crew { board: Mutex::new(board), done: Condvar::new(), tools: Box::new(tools) }).supervise()
    }
}

struct Board {
    run: Run,
    /// Attempts not begun, with when each was queued.
    queue: VecDeque<(Instant, Attempt)>,
    out: BTreeMap<CallId, Out>,
    /// Workers that were started and have not taken the lock yet.
    starting: usize,
    report: Option<Report>,
}

struct Out {
    began: Instant,
    timeout: Duration,
    /// Set by whoever will reply: the worker with the result, or the caller with a time-out. It is not behind the
    /// lock, because a result that is waiting for the lock is not late.
    claimed: Arc<AtomicBool>,
}

impl Board {
    fn enqueue(&mut self, attempts: Vec<Attempt>) {
        let now = Instant::now();
        self.queue.extend(attempts.into_iter().map(|attempt| (now, attempt)));
        if self.queue.is_empty() && self.out.is_empty() {
            // Nobody here will ever answer what the program waits for.
            self.report = Some(self.run.abandon());
        }
    }

    fn advance(&mut self) {
        match self.run.advance() {
            Step::Done(report) => self.report = Some(report),
            Step::Calls(attempts) => self.enqueue(attempts),
        }
    }

    fn settle(&mut self, call: CallId, reply: Reply) {
        self.out.remove(&call);
        if self.report.is_none() && self.run.reply(call, reply).is_ok() {
            self.advance();
        }
    }

    /// The place in the queue of an attempt that may begin now.
    fn ready(&self) -> Option<usize> {
        let waited = |(queued, attempt): &(Instant, Attempt)| {
            attempt.delay_ms == 0 || queued.elapsed() >= Duration::from_millis(attempt.delay_ms)
        };
        let open = self.report.is_none() && self.out.len() < CALLS_AT_ONCE && !self.run.cancel.is_cancelled();
        open.then(|| self.queue.iter().position(waited)).flatten()
    }

    fn take_ready(&mut self) -> Option<Attempt> {
        self.ready().and_then(|index| self.queue.remove(index)).map(|(_, attempt)| attempt)
    }
}

struct Crew {
    board: Mutex<Board>,
    done: Condvar,
    tools: Box<dyn Tools>,
}

impl Crew {
    fn lock(&self) -> MutexGuard<'_, Board> {
        self.board.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn supervise(self: Arc<Self>) -> Report {
        let mut board = self.lock();
        loop {
            let is_late = |out: &Out| out.began.elapsed() >= out.timeout && !out.claimed.swap(true, Ordering::AcqRel);
            if board.report.is_none() && board.run.cancel.is_cancelled() {
                board.advance();
            }
            while let Some((&call, _)) = board.out.iter().find(|(_, out)| is_late(out)) {
                board.settle(call, Reply::Timeout);
            }
            self.reinforce(&mut board);
            if let Some(report) = board.report.take() {
                // Workers that are still in a callback must find nothing left to do.
                board.queue.clear();
                board.out.clear();
                return report;
            }
            board = self.done.wait_timeout(board, TICK).unwrap_or_else(PoisonError::into_inner).0;
        }
    }

    /// Starts a worker if an attempt is ready and none is on its way.
    fn reinforce(self: &Arc<Self>, board: &mut Board) {
        if board.starting > 0 || board.ready().is_none() {
            return;
        }
        let crew = Arc::clone(self);
        match std::thread::Builder::new().name("stelp-tools".into()).spawn(move || crew.work()) {
            Ok(_) => board.starting += 1,
            Err(error) => {
                if let Some(attempt) = board.take_ready() {
                    let message = format!("the host could not start a thread: {error}");
                    board.settle(attempt.call_id, Reply::Error { message, retryable: true });
                }
            }
        }
    }

    fn work(self: Arc<Self>) {
        let mut board = self.lock();
        board.starting -= 1;
        let claimed = Arc::new(AtomicBool::new(false));
        while let Some(attempt) = board.take_ready() {
            claimed.store(false, Ordering::Release);
            let timeout = Duration::from_millis(attempt.timeout_ms);
            board.out.insert(attempt.call_id, Out { began: Instant::now(), timeout, claimed: Arc::clone(&claimed) });
            self.reinforce(&mut board);
            drop(board);
            let reply =
                shielded(|| self.tools.call(&attempt)).unwrap_or_else(|_| Reply::Lost("the tool crashed".into()));
            if claimed.swap(true, Ordering::AcqRel) {
                return;
            }
            board = self.lock();
            if board.out.contains_key(&attempt.call_id) {
                board.settle(attempt.call_id, reply);
            }
        }
        self.done.notify_one();
    }
}

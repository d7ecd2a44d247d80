//! Work on several threads whose results keep the order of its items.
//!
//! Each thread fetches its own item and delivers what is due, so that no thread is woken just to hand something over.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Condvar, Mutex, PoisonError, mpsc};
use std::thread;

/// How many results each thread may have waiting behind a slow item.
const BACKLOG_PER_JOB: usize = 32;

struct Outbox<R, D> {
    /// The index of the result that goes out next.
    due: usize,
    early: BTreeMap<usize, R>,
    deliver: D,
}

/// Delivers `work` of each item, in order. It returns at the first error, even while a thread waits for input.
pub fn map<T, R: Send + 'static>(
    jobs: usize,
    items: impl Iterator<Item = T> + Send + 'static,
    work: impl Fn(T) -> R + Send + Sync + 'static,
    deliver: impl FnMut(R) -> io::Result<()> + Send + 'static,
) -> io::Result<()> {
    let outbox = Mutex::new(Outbox { due: 0, early: BTreeMap::new(), deliver });
    let (items, moved) = (Mutex::new(items.fuse().enumerate()), Condvar::new());
    let job = Arc::new(move || {
        let take = || items.lock().unwrap_or_else(PoisonError::into_inner).next();
        for (index, item) in std::iter::from_fn(take) {
            let result = work(item);
            let mut guard = outbox.lock().unwrap_or_else(PoisonError::into_inner);
            let Outbox { due, early, deliver } = &mut *guard;
            early.insert(index, result);
            while let Some(result) = early.remove(due) {
                deliver(result)?;
                *due += 1;
            }
            moved.notify_all();
            drop(moved.wait_while(guard, |outbox| outbox.early.len() >= jobs * BACKLOG_PER_JOB));
        }
        Ok(())
    });
    let (ended, ends) = mpsc::channel();
    for _ in 0..jobs {
        let (job, ended) = (Arc::clone(&job), ended.clone());
        thread::Builder::new().spawn(move || {
            let lost = |_| Err(io::Error::other("a job stopped without an answer"));
            ended.send(std::panic::catch_unwind(std::panic::AssertUnwindSafe(&*job)).unwrap_or_else(lost))
        })?;
    }
    ends.iter().take(jobs).collect()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn results_keep_their_order_behind_a_slow_item() {
        let (to, from) = mpsc::channel();
        let work = |item: u64| {
            thread::sleep(Duration::from_millis(if item.is_multiple_of(400) { 30 } else { 0 }));
            item * 2
        };
        map(3, 0..1000, work, move |result| to.send(result).map_err(io::Error::other)).unwrap();
        assert!(from.try_iter().eq((0..1000).map(|item| item * 2)));
    }

    #[test]
    fn a_failed_delivery_ends_an_endless_input() {
        let deliver = |item| if item < 5 { Ok(()) } else { Err(io::ErrorKind::BrokenPipe.into()) };
        assert_eq!(map(2, 0_u64.., |item| item, deliver).unwrap_err().kind(), io::ErrorKind::BrokenPipe);
    }
}

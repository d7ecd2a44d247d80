//! The host's end of a cell. While a cell's channel is open, no call here waits for longer than a tick.
//!
//! The *tether* leads to the worker and not to the cell. When it closes, the worker kills the cell's first process,
//! and the kernel kills the rest of its namespace.

use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::net::{RecvFlags, SendFlags};
use serde::Serialize;

use super::worker::{Worker, packet_pair, receive_packet, send_packet, stirs};
use crate::Unavailable;
use crate::protocol::{Death, Event, Order, Stream};

/// How soon a deadline or a cancellation is noticed.
const TICK: Timespec = Timespec { tv_sec: 0, tv_nsec: 2_000_000 };
const CHUNK: usize = 64 << 10;
/// For the worker to notice that a cell has ended.
const INQUEST: Duration = Duration::from_secs(2);

pub(crate) struct Cell {
    channel: UnixStream,
    /// Those that are still open.
    outputs: Vec<(Stream, PipeReader)>,
    tether: OwnedFd,
    inbox: Vec<u8>,
    /// How much of the inbox is known to hold no line end.
    searched: usize,
    outbox: Vec<u8>,
    sent: usize,
    is_closed: bool,
    worker: Arc<Worker>,
}

impl Cell {
    pub(super) fn fork(worker: &Arc<Worker>) -> Result<Self, Unavailable> {
        let fork = || -> io::Result<Self> {
            let (channel, stdout, stderr, tether) = (UnixStream::pair()?, io::pipe()?, io::pipe()?, packet_pair()?);
            worker.fork([channel.1.as_fd(), stdout.1.as_fd(), stderr.1.as_fd(), tether.1.as_fd()])?;
            Ok(Self {
                channel: channel.0,
                outputs: vec![(Stream::Stdout, stdout.0), (Stream::Stderr, stderr.0)],
                tether: tether.0,
                inbox: Vec::new(),
                searched: 0,
                outbox: Vec::new(),
                sent: 0,
                is_closed: false,
                worker: Arc::clone(worker),
            })
        };
        fork().map_err(|error| Unavailable(format!("the worker cannot be reached: {error}")))
    }

    /// For a cell that has had no job, and so has nothing to say.
    pub(super) fn is_alive(&self) -> bool {
        !stirs(&self.channel, Duration::ZERO)
    }

    pub fn order(&self, order: &Order) {
        // It fails only if the worker is gone, and the cell with it, which `next` will tell.
        let _ = send_packet(&self.tether, order, SendFlags::DONTWAIT);
    }

    /// Queues a message, which [`next`](Self::next) sends.
    pub fn send(&mut self, message: &impl Serialize) {
        // Our messages are plain data, and memory takes any bytes.
        let _ = serde_json::to_writer(&mut self.outbox, message);
        self.outbox.push(b'\n');
    }

    /// Output comes before a line that was sent after it. No line may be longer than `room`.
    pub fn next(&mut self, room: usize) -> Event {
        self.flush();
        let line_end = self.inbox[self.searched..].iter().position(|&byte| byte == b'\n').map(|at| self.searched + at);
        self.searched = line_end.unwrap_or(self.inbox.len());
        // A cell that asks on without reading its answers is not listened to, so they do not pile up here.
        let (is_sending, has_news) = (!self.outbox.is_empty(), line_end.is_some() || self.is_closed);
        let mut waits: Vec<_> = self.outputs.iter().map(|(_, pipe)| PollFd::new(pipe, PollFlags::IN)).collect();
        waits.push(PollFd::new(&self.channel, if is_sending { PollFlags::OUT } else { PollFlags::IN }));
        let time = if has_news && !is_sending { Timespec::default() } else { TICK };
        if poll(&mut waits, Some(&time)).is_err() {
            return Event::Nothing;
        }
        match (waits.iter().position(|wait| !wait.revents().is_empty()), line_end) {
            (Some(index), _) if index < self.outputs.len() => self.output(index),
            _ if is_sending => Event::Nothing,
            (_, Some(end)) => {
                let rest = self.inbox.split_off(end + 1);
                self.searched = 0;
                Event::Line(std::mem::replace(&mut self.inbox, rest))
            }
            _ if self.inbox.len() > room => Event::Flood,
            _ if self.is_closed => Event::Gone(self.inquest()),
            (Some(_), None) => self.receive(),
            (None, None) => Event::Nothing,
        }
    }

    fn inquest(&self) -> Death {
        if !stirs(&self.tether, INQUEST) {
            return Death::Other("it closed its channel".into());
        }
        receive_packet(&self.tether, Duration::ZERO).unwrap_or_else(|| {
            self.worker.is_dying.store(true, Ordering::Relaxed);
            Death::Other("its worker is gone".into())
        })
    }

    fn flush(&mut self) {
        if !self.outbox.is_empty() {
            match rustix::net::send(&self.channel, &self.outbox[self.sent..], SendFlags::DONTWAIT | SendFlags::NOSIGNAL)
            {
                Ok(count) => self.sent += count,
                Err(Errno::AGAIN | Errno::INTR) => {}
                Err(_) => self.sent = self.outbox.len(),
            }
            if self.sent == self.outbox.len() {
                (self.outbox, self.sent) = (Vec::new(), 0);
            }
        }
    }

    fn receive(&mut self) -> Event {
        self.inbox.reserve(CHUNK);
        match rustix::net::recv(&self.channel, rustix::buffer::spare_capacity(&mut self.inbox), RecvFlags::DONTWAIT) {
            Ok((1.., _)) | Err(Errno::AGAIN | Errno::INTR) => {}
            Ok((0, _)) | Err(_) => self.is_closed = true,
        }
        Event::Nothing
    }

    fn output(&mut self, index: usize) -> Event {
        let (stream, pipe) = &mut self.outputs[index];
        let mut bytes = vec![0; CHUNK];
        match pipe.read(&mut bytes) {
            Ok(count @ 1..) => {
                bytes.truncate(count);
                return Event::Output(*stream, bytes);
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Ok(0) | Err(_) => drop(self.outputs.remove(index)),
        }
        Event::Nothing
    }
}

impl Drop for Cell {
    fn drop(&mut self) {
        self.worker.hang_up(&self.tether);
    }
}

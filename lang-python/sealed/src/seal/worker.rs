//! A warm interpreter in the seal. It lives as long as the host holds its socket, and no longer.

use std::collections::BTreeMap;
use std::io::{self, IoSlice, Read};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::process::{Child, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::net::{
    AddressFamily, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage, SendFlags, SocketFlags, SocketType,
};
use serde::de::DeserializeOwned;
use serde_json::json;

use super::interpreter::Interpreter;
use super::{Plan, bubblewrap, syscalls};
use crate::Unavailable;

/// For the interpreter to start and import the policy's packages.
const START: Duration = Duration::from_secs(120);
const LONGEST_PACKET: usize = 128 << 10;

macro_rules! modules {
    ($($name:literal)+) => { [$(($name, include_str!(concat!("../../runtime/", $name, ".py")))),+] };
}

/// Each after those that it imports.
const RUNTIME: [(&str, &str); 16] = modules!(
    "kernel" "channel" "values" "files" "lines" "control" "clock" "tools" "event_loop" "attributes"
    "evaluation" "modules" "guards" "cell" "watch" "worker"
);

pub(super) struct Worker {
    control: OwnedFd,
    process: Child,
    host: u32,
    /// A cell has found out before `control` shows it.
    pub is_dying: AtomicBool,
    /// The modules that it was to import, each with its version or what went wrong.
    pub modules: BTreeMap<String, Result<String, String>>,
}

/// Two ends of a connection that keeps messages apart.
pub(super) fn packet_pair() -> io::Result<(OwnedFd, OwnedFd)> {
    Ok(rustix::net::socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None)?)
}

/// Whether there is something to read, or the other end has gone, within `time`.
pub(super) fn stirs(socket: impl AsFd, time: Duration) -> bool {
    let time = Timespec::try_from(time).ok();
    retry_on_intr(|| poll(&mut [PollFd::new(&socket, PollFlags::IN)], time.as_ref())).is_ok_and(|ready| ready > 0)
}

pub(super) fn send_packet(socket: impl AsFd, packet: &impl serde::Serialize, flags: SendFlags) -> io::Result<()> {
    let packet = serde_json::to_vec(packet)?;
    Ok(retry_on_intr(|| rustix::net::send(&socket, &packet, flags | SendFlags::NOSIGNAL)).map(drop)?)
}

pub(super) fn receive_packet<T: DeserializeOwned>(socket: impl AsFd, time: Duration) -> Option<T> {
    let mut packet = vec![0; LONGEST_PACKET];
    let received = stirs(&socket, time).then(|| rustix::net::recv(&socket, &mut packet[..], RecvFlags::DONTWAIT));
    serde_json::from_slice(&packet[..received?.ok()?.0]).ok()
}

impl Worker {
    pub fn start(plan: &Plan) -> Result<Self, Unavailable> {
        let filter = syscalls::filter().map_err(|error| Unavailable(format!("this processor has no seal: {error}")))?;
        let mut command = bubblewrap::command(plan, &Interpreter::find(&plan.interpreter)?)?;
        let (control, theirs) = packet_pair().map_err(|error| Unavailable(error.to_string()))?;
        command.args(["-s", "-P", "-B", "-X", "utf8", "-c", include_str!("../../runtime/boot.py")]);
        command.stdin(theirs).stdout(Stdio::null()).stderr(Stdio::piped());
        let process = command.spawn().map_err(|error| bubblewrap::missing(&error))?;
        drop(command);
        let mut worker = Self { control, process, host: plan.host, is_dying: false.into(), modules: BTreeMap::new() };
        let setup = json!({
            "runtime": RUNTIME,
            "filter": filter,
            "modules": plan.modules,
            "scratch_bytes": plan.scratch_bytes,
            "files_bytes": plan.files_bytes,
        });
        let sent = send_packet(&worker.control, &setup, SendFlags::empty()).ok();
        worker.modules = sent.and_then(|()| receive_packet(&worker.control, START)).ok_or_else(|| worker.failure())?;
        worker.process.stderr = None;
        Ok(worker)
    }

    fn failure(&mut self) -> Unavailable {
        let mut said = [0; 4 << 10];
        self.hang_up(&self.control);
        // Its last words are complete once it has ended.
        let mut stderr = self.process.stderr.take().filter(|stderr| stirs(stderr, Duration::from_secs(1)));
        std::thread::sleep(Duration::from_millis(50));
        let length = stderr.as_mut().and_then(|stderr| stderr.read(&mut said).ok()).unwrap_or(0);
        Unavailable(match String::from_utf8_lossy(&said[..length]).trim().lines().last() {
            None => "the worker did not get through importing the policy's packages".into(),
            Some(cause) => format!(
                "the seal cannot be made ({cause}); it needs bubblewrap 0.5 or later, and user namespaces for ordinary \
                 users: see the sysctl `user.max_user_namespaces`, on Ubuntu the AppArmor profile of `bwrap`, and in a \
                 container its security options"
            ),
        })
    }

    /// After its start a worker says nothing more here.
    pub fn is_alive(&self) -> bool {
        !self.is_dying.load(Ordering::Relaxed) && !stirs(&self.control, Duration::ZERO)
    }

    /// Ends a connection even if a forked child of the host has inherited it. In such a child it does nothing.
    pub fn hang_up(&self, socket: &OwnedFd) {
        if self.host == std::process::id() {
            let _ = rustix::net::shutdown(socket, rustix::net::Shutdown::Both);
        }
    }

    /// Has a cell forked with these as its channel, standard output, standard error and tether. It does not wait.
    pub fn fork(&self, ends: [BorrowedFd<'_>; 4]) -> io::Result<()> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(4))];
        let mut rights = SendAncillaryBuffer::new(&mut space);
        rights.push(SendAncillaryMessage::ScmRights(&ends));
        let flags = SendFlags::NOSIGNAL | SendFlags::DONTWAIT;
        Ok(rustix::net::sendmsg(&self.control, &[IoSlice::new(b"fork")], &mut rights, flags).map(drop)?)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // That ends all in the seal. What is killed here is only bubblewrap's own process outside it.
        self.hang_up(&self.control);
        if self.host == std::process::id() {
            let _ = self.process.kill();
            let _ = self.process.wait();
        }
    }
}

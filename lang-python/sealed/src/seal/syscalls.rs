//! The system calls that a worker and its cells are refused, because namespaces and limits do not contain them.

use std::collections::BTreeMap;

use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

const REFUSED: [libc::c_long; 21] = [
    // Cells share an empty network, in which they must not find each other; and a mounted folder may hold a socket.
    libc::SYS_socket,
    libc::SYS_bind,
    libc::SYS_connect,
    libc::SYS_io_uring_setup,
    // Memory that no limit counts, or that would outlast a run.
    libc::SYS_memfd_create,
    libc::SYS_memfd_secret,
    libc::SYS_mq_open,
    libc::SYS_msgget,
    libc::SYS_semget,
    libc::SYS_shmget,
    // The host's keys, and what others are doing.
    libc::SYS_add_key,
    libc::SYS_keyctl,
    libc::SYS_request_key,
    libc::SYS_fanotify_init,
    libc::SYS_inotify_add_watch,
    libc::SYS_syslog,
    // Large parts of the kernel that no analysis needs.
    libc::SYS_bpf,
    libc::SYS_perf_event_open,
    libc::SYS_ptrace,
    libc::SYS_userfaultfd,
    libc::SYS_vmsplice,
];
/// On x86-64 a call has a second number, with this bit set.
const X32: i64 = 0x4000_0000;
const SOCKET_TYPE: u64 = 0xf;

/// The filter's instructions: code, both jumps, and operand.
pub(super) fn filter() -> Result<Vec<(u16, u8, u8, u32)>, BackendError> {
    let rule = |index, test, value: i32| {
        SeccompRule::new(vec![SeccompCondition::new(index, SeccompCmpArgLen::Dword, test, value as u64)?])
    };
    // asyncio needs a pair of Unix streams, which cannot be pointed anywhere else.
    let mut pairs = vec![rule(0, SeccompCmpOp::Ne, libc::AF_UNIX)?];
    for kind in [libc::SOCK_DGRAM, libc::SOCK_RAW] {
        pairs.push(rule(1, SeccompCmpOp::MaskedEq(SOCKET_TYPE), kind)?);
    }
    let mut rules = BTreeMap::new();
    for (call, when) in REFUSED.map(|call| (call, Vec::new())).into_iter().chain([(libc::SYS_socketpair, pairs)]) {
        #[allow(clippy::useless_conversion, reason = "the numbers have 32 bits on some targets")]
        let call = i64::from(call);
        rules.extend(cfg!(target_arch = "x86_64").then(|| (call | X32, when.clone())));
        rules.insert(call, when);
    }
    let refusal = SeccompAction::Errno(libc::EPERM as u32);
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, refusal, std::env::consts::ARCH.try_into()?)?;
    Ok(BpfProgram::try_from(filter)?.into_iter().map(|it| (it.code, it.jt, it.jf, it.k)).collect())
}

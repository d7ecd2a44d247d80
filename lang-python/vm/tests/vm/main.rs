//! The VM as its host sees it. Every test runs on a thread with a 512 KiB stack.

#![allow(clippy::unwrap_used, reason = "a failed test should panic")]

mod host;
mod limits;
mod pausing;
mod policy;
mod programs;

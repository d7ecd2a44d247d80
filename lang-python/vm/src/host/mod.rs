//! All that a run has from its host, and gives to it. There is nothing else outside the VM for a program to reach.

mod clock;
mod console;
mod json;
mod outcome;
mod preview;
pub(crate) mod tool;

use stelp_core::tools::Broker;

pub(crate) use clock::Clock;
pub use console::OutputSink;
pub(crate) use console::{Channel, Console, STREAM, Stream};

use crate::prelude::*;

pub(crate) struct Host {
    pub console: Console,
    pub clock: Clock,
    /// The state of the random stream, if the host gave a seed.
    pub seed: Option<u64>,
    /// What `sys.setrecursionlimit` was given, which lifts nothing.
    pub recursion_limit: i64,
    pub broker: Broker,
    pub calls: tool::Calls,
}

impl Host {
    pub fn trace(&self, tracer: &mut Tracer) -> usize {
        self.calls.trace(tracer)
    }
}

impl Vm {
    /// Random bytes from the host's seed, or from the system if it gave none.
    pub fn entropy(&mut self, bytes: &mut [u8]) -> Res<()> {
        self.charge(bytes.len() / 8)?;
        let Some(state) = &mut self.host.seed else {
            return getrandom::fill(bytes).map_err(|error| error!(OSError, "the system gave no random bytes: {error}"));
        };
        for chunk in bytes.chunks_mut(8) {
            // SplitMix64.
            *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let word = (*state ^ (*state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            chunk.copy_from_slice(&(word ^ (word >> 31)).to_le_bytes()[..chunk.len()]);
        }
        Ok(())
    }
}

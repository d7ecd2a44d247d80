//! Where there is no seal, nothing runs.

use std::path::PathBuf;

use serde::Serialize;
use stelp_core::Policy;

use crate::Unavailable;
use crate::protocol::{Event, Order};

fn refusal() -> Unavailable {
    Unavailable("the seal needs Linux on x86-64 or ARM64, with bubblewrap; use the `vm` backend here".into())
}

pub fn set_interpreter(_: PathBuf) {}

pub fn warm_up(_: &Policy) -> Result<(), Unavailable> {
    Err(refusal())
}

pub fn examine(_: &Policy) -> Vec<(String, Result<String, Unavailable>)> {
    vec![("seal".into(), Err(refusal()))]
}

pub(crate) enum Cell {}

impl Cell {
    pub fn take(_: &Policy) -> Result<Self, Unavailable> {
        Err(refusal())
    }

    pub fn order(&self, _: &Order) {
        match *self {}
    }

    pub fn send(&mut self, _: &impl Serialize) {
        match *self {}
    }

    pub fn next(&mut self, _: usize) -> Event {
        match *self {}
    }
}

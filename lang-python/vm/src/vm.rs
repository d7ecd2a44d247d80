//! All the state of a run, or of a session's runs. It is plain data, and can move between threads while it waits.

use std::sync::Arc;

use stelp_core::{Judge, List as PolicyList, Policy};
use stelp_python_front::{Construct, Python, judged_as};

use crate::host::Host;
use crate::interpreter::{Frame, Loaded};
use crate::namespace::Namespace;
use crate::prelude::*;
use crate::replay::{Log, Request};

pub struct Vm {
    pub heap: Heap,
    /// The registers of all frames. Those beyond the top frame's hold leftovers.
    pub(crate) stack: Vec<Value>,
    pub(crate) frames: Vec<Frame>,
    pub(crate) stack_limit: u32,
    /// Up to this depth a frame is pushed without a closer look: the limit, or 0 if the policy refuses recursion.
    pub(crate) unwatched_depth: u32,
    pub(crate) units: Vec<Loaded>,
    /// The program's own is the first.
    pub(crate) modules: Vec<Namespace>,
    /// The variables of all modules. Slot 0 stays unbound.
    pub(crate) globals: Buf<Value>,
    /// The attribute caches that hold something, by unit and site, and the class epoch in which they were filled.
    pub(crate) filled_caches: Vec<(u32, u32)>,
    pub(crate) cache_epoch: u32,

    pub(crate) log: Log,
    pub(crate) request: Request,
    /// Those of a [`Request::Call`].
    pub(crate) arguments: Vec<Value>,
    pub(crate) native_depth: u8,
    /// Garbage was collected to make room, and no work has been finished since.
    pub(crate) just_collected: bool,
    /// The depth and instruction at which that was.
    pub(crate) collected_at: Option<(usize, u32)>,
    /// The containers whose `repr` is being made.
    pub(crate) showing: Vec<Value>,

    pub(crate) policy: Arc<Policy>,
    pub(crate) host: Host,
}

impl Vm {
    pub(crate) fn new(policy: Arc<Policy>, host: Host) -> Self {
        let stack_limit = policy.limits.stack_depth.min(1 << 24) as u32;
        let may_recurse = Judge::new(&policy, &Python).allows(PolicyList::Syntax, Construct::Recursion.name());
        Vm {
            heap: Heap::new(Meter::new(&policy.limits)),
            stack: Vec::new(),
            frames: Vec::new(),
            stack_limit,
            unwatched_depth: if may_recurse { stack_limit } else { 0 },
            units: Vec::new(),
            modules: Vec::new(),
            globals: Buf::new(),
            filled_caches: Vec::new(),
            cache_epoch: 0,
            log: Log::default(),
            request: Request::Collect,
            arguments: Vec::new(),
            native_depth: 0,
            just_collected: false,
            collected_at: None,
            showing: Vec::new(),
            policy,
            host,
        }
    }

    #[inline(always)]
    pub fn meter(&self) -> &Meter {
        &self.heap.meter
    }

    #[inline(always)]
    pub fn charge(&self, steps: usize) -> Res<()> {
        self.heap.meter.charge(steps)
    }

    pub(crate) fn judge(&self) -> Judge<'_> {
        Judge::new(&self.policy, &Python)
    }

    /// Halts the run if the policy refuses a name.
    pub(crate) fn require(&self, list: PolicyList, name: &str) -> Res<()> {
        self.meter().charge_bytes(name.len() * 4)?;
        let (list, name) = judged_as(self.judge(), list, name);
        self.judge().require(list, name).map_err(Fault::Refused)
    }

    /// Whether [`Vm::require`] would pass.
    pub(crate) fn allows(&self, list: PolicyList, name: &str) -> bool {
        let (list, name) = judged_as(self.judge(), list, name);
        self.judge().allows(list, name)
    }

    /// Halts the run if the policy refuses an attribute whose name comes from the program's data.
    pub fn check_attribute(&self, name: Str) -> Res<()> {
        self.require(PolicyList::Attributes, self.heap.str(name))
    }
}

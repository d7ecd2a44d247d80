//! All the state of a run.

use crate::prelude::*;
use crate::replay::{Log, Request};
use crate::value::{Function, Generator, Module};

pub struct Vm {
    pub heap: Heap,
    pub(crate) log: Log,
    pub(crate) request: Request,
    pub(crate) arguments: Vec<Value>,
    pub(crate) native_depth: u8,
    pub(crate) just_collected: bool,
    pub(crate) showing: Vec<Value>,
}

impl Vm {
    #[inline(always)]
    pub fn meter(&self) -> &Meter {
        &self.heap.meter
    }

    #[inline(always)]
    pub fn charge(&self, steps: usize) -> Res<()> {
        self.heap.meter.charge(steps)
    }

    /// Halts the run if the policy refuses an attribute whose name comes from the program's data.
    pub fn check_attribute(&self, _name: Str) -> Res<()> {
        Err(Fault::Pause)
    }
    /// A global of a library module, or a member of a native one, which is imported if need be.
    pub fn library_member(&mut self, _module: &str, _name: &str) -> Res<Value> {
        Err(Fault::Pause)
    }
    /// Random bytes from the host's seed, or from the system if it gave none.
    pub fn entropy(&mut self, _bytes: &mut [u8]) -> Res<()> {
        Err(Fault::Pause)
    }
    pub(crate) fn resume(&mut self, _: Generator, _: Value, _: bool) -> Res<Value> {
        Err(Fault::Pause)
    }
    pub(crate) fn module_attribute(&mut self, _: Module, _: Str) -> Res<Value> {
        Err(Fault::Pause)
    }
    pub(crate) fn set_module_attribute(&mut self, _: Module, _: Str, _: Value) -> Res<()> {
        Err(Fault::Pause)
    }
}
impl Heap {
    pub(crate) fn function_attribute(&self, _: Function, _: Name) -> Option<Value> {
        None
    }
    pub(crate) fn function_dict(&mut self, _: Function) -> Res<Dict> {
        Err(Fault::Pause)
    }
}

//! Functions written in Python, and their suspended frames.

use stelp_python_compiler::CodeKind;

use super::{Heap, Object, slot};
use crate::buffer::block_size;
use crate::fault::Res;
use crate::value::{Function, Generator, Value};

pub struct FunctionData {
    /// Which of the run's units it belongs to, and which code there.
    pub unit: u32,
    pub code: u32,
    /// The address of a list of the attributes that have been assigned, or 0.
    pub(crate) attributes: u32,
    /// What `MakeFunction` took from its registers, and then the captured cells.
    pub values: Box<[Value]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GeneratorState {
    Created,
    Suspended,
    Running,
    Finished,
}

pub struct GeneratorData {
    pub function: Function,
    /// The instruction that suspended it.
    pub pc: u32,
    pub kind: CodeKind,
    pub state: GeneratorState,
    /// Meaningless while it runs.
    pub registers: Box<[Value]>,
}

impl Heap {
    #[inline]
    pub(crate) fn new_function(&mut self, function: FunctionData) -> Res<Function> {
        self.meter.reserve(block_size::<Value>(function.values.len()))?;
        self.allocate(Object::Function(function)).map(Function)
    }

    #[inline(always)]
    pub(crate) fn function(&self, function: Function) -> &FunctionData {
        slot!(&self.objects, function, Function)
    }

    pub(crate) fn function_mut(&mut self, function: Function) -> &mut FunctionData {
        slot!(&mut self.objects, function, Function)
    }

    pub(crate) fn new_generator(&mut self, generator: GeneratorData) -> Res<Generator> {
        self.meter.reserve(block_size::<Value>(generator.registers.len()))?;
        self.allocate(Object::Generator(generator)).map(Generator)
    }

    #[inline(always)]
    pub(crate) fn generator(&self, generator: Generator) -> &GeneratorData {
        slot!(&self.objects, generator, Generator)
    }

    #[inline(always)]
    pub(crate) fn generator_mut(&mut self, generator: Generator) -> &mut GeneratorData {
        slot!(&mut self.objects, generator, Generator)
    }
}

//! Mark and sweep, with a worklist instead of recursion. It also measures exactly what the survivors hold.

use super::payload::boxed_size;
use super::{ClassData, FunctionData, GeneratorData, Heap, InstanceData, Object, big_size};
use crate::buffer::block_size;
use crate::fault::Res;
use crate::value::{List, Value};

/// The collector looks at the clock after so many objects.
const POLL_EVERY: usize = 1 << 15;

/// A longer list is traced in stretches of this many items, which keeps the worklist small.
const STRETCH: usize = 1 << 10;

pub struct Tracer {
    marks: Vec<u64>,
    worklist: Vec<u32>,
    /// Long lists, each with how many of its first items are still to be traced.
    long: Vec<(usize, usize)>,
    /// The units whose functions have been reached.
    units: Vec<bool>,
}

impl Tracer {
    #[inline(always)]
    pub fn value(&mut self, value: impl Into<Value>) {
        if let Some(at) = value.into().address() {
            self.address(at);
        }
    }

    #[inline]
    pub fn values(&mut self, values: &[Value]) {
        values.iter().for_each(|&value| self.value(value));
    }

    #[inline(always)]
    pub(super) fn address(&mut self, at: usize) {
        let (word, bit) = (&mut self.marks[at / 64], 1 << (at % 64));
        if *word & bit == 0 {
            *word |= bit;
            self.worklist.push(at as u32);
        }
    }

    fn is_marked(&self, at: usize) -> bool {
        self.marks[at / 64] & 1 << (at % 64) != 0
    }

    pub(crate) fn reached_unit(&self, unit: usize) -> bool {
        self.units[unit]
    }
}

impl Heap {
    /// Starts a collection. The caller shows the tracer its roots, and calls [`Heap::mark`] and then [`Heap::sweep`].
    pub(crate) fn tracer(&self, units: usize) -> Tracer {
        let marks = vec![0; self.objects.len().div_ceil(64)];
        let mut tracer = Tracer { marks, worklist: Vec::new(), long: Vec::new(), units: vec![false; units] };
        tracer.value(Self::EMPTY_TUPLE);
        self.trace_string_caches(&mut tracer);
        tracer
    }

    /// Marks all that can be reached from what the tracer has been shown, and returns the memory that it holds.
    pub(crate) fn mark(&mut self, tracer: &mut Tracer) -> Res<usize> {
        let (mut held, mut count) = (0, 0);
        loop {
            if let Some(at) = tracer.worklist.pop() {
                held += trace(&mut self.objects[at as usize], at as usize, tracer);
                count += 1;
                if count % POLL_EVERY == 0 {
                    self.meter.poll()?;
                }
            } else if let Some((at, end)) = tracer.long.pop() {
                let start = end.saturating_sub(STRETCH);
                tracer.values(&self.list(List(at as u64))[start..end]);
                tracer.long.extend((start > 0).then_some((at, start)));
            } else {
                return Ok(held);
            }
        }
    }

    /// Frees what is not marked, and returns the memory that the arena itself holds.
    pub(crate) fn sweep(&mut self, tracer: &Tracer) -> Res<usize> {
        let mut end = None;
        self.free = 0;
        // From the top, so that the lowest slots are reused first and the top can be given back.
        for at in (0..self.objects.len()).rev() {
            if tracer.is_marked(at) {
                end.get_or_insert(at + 1);
                continue;
            }
            match std::mem::replace(&mut self.objects[at], Object::Free(self.free)) {
                Object::Items(block) | Object::Instance(InstanceData { slots: block, .. }) => {
                    self.spares.keep(&self.meter, block.into_vec())
                }
                Object::Function(FunctionData { values: block, .. })
                | Object::Generator(GeneratorData { registers: block, .. }) => {
                    self.spares.keep(&self.meter, block.into_vec())
                }
                // Its address may be reused, and caches know classes by their addresses.
                Object::Class(_) => self.class_epoch += 1,
                _ => {}
            }
            if end.is_some() {
                self.free = at as u32;
            } else {
                self.objects.pop();
            }
            if at % POLL_EVERY == 0 {
                self.meter.poll()?;
            }
        }
        let enough = self.objects.len() * 2 + self.meter.slack().min(2 << 20) / size_of::<Object>();
        self.objects.shrink_to(enough);
        Ok(block_size::<Object>(self.objects.capacity()) + self.shapes.size())
    }
}

/// Shows the tracer what an object refers to, and returns the memory that it holds outside its slot.
#[inline(always)]
fn trace(object: &mut Object, at: usize, tracer: &mut Tracer) -> usize {
    match object {
        Object::Free(_) | Object::Complex(..) | Object::Range(_) => 0,
        Object::Str(flat) => flat.text.size(),
        Object::Prefix(prefix) => {
            tracer.value(prefix.buffer);
            0
        }
        Object::Big(number) => big_size(number),
        Object::Bytes(bytes) => {
            bytes.shrink();
            bytes.size()
        }
        Object::Items(items) => {
            if items.len() > STRETCH {
                tracer.long.push((at, items.len()));
            } else {
                tracer.values(items);
            }
            items.shrink();
            items.size()
        }
        Object::Pair(items) => {
            tracer.values(items);
            0
        }
        Object::Dict(table) => {
            table.iter().for_each(|entry| tracer.values(&[entry.key, entry.value]));
            table.size()
        }
        Object::Set(table) => {
            table.iter().for_each(|(_, member)| tracer.value(member));
            table.size()
        }
        Object::Iter(state) => {
            tracer.value(state.source());
            0
        }
        Object::Function(function) => {
            tracer.units[function.unit as usize] = true;
            tracer.address(function.attributes as usize);
            tracer.values(&function.values);
            block_size::<Value>(function.values.len())
        }
        Object::Generator(generator) => {
            tracer.value(generator.function);
            match generator.state {
                super::GeneratorState::Created | super::GeneratorState::Suspended => {
                    tracer.values(&generator.registers);
                }
                super::GeneratorState::Running | super::GeneratorState::Finished => {
                    generator.registers.fill(Value::Unbound);
                }
            }
            block_size::<Value>(generator.registers.len())
        }
        Object::Cell(value) => {
            tracer.value(*value);
            0
        }
        Object::Class(class) => {
            tracer.values(&[class.name.into(), class.qualified_name.into(), class.metaclass.into()]);
            tracer.values(&[class.bases.into(), class.namespace.into()]);
            class.ancestors.iter().for_each(|&ancestor| tracer.value(ancestor));
            block_size::<ClassData>(1) + class.ancestors.size()
        }
        Object::Instance(instance) => {
            tracer.value(instance.class());
            tracer.values(&instance.slots);
            instance.slots.size()
        }
        Object::Ext(payload) => {
            payload.trace(tracer);
            boxed_size(&**payload) + payload.size()
        }
    }
}

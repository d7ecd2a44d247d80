//! A collection: the roots, and what the VM itself holds.

use super::{Frame, Loaded, Origin};
use crate::buffer::block_size;
use crate::meter::Limit;
use crate::prelude::*;

impl Vm {
    /// Only between instructions, or when the one under way has paused.
    pub(crate) fn collect_garbage(&mut self) -> Res<()> {
        let mut tracer = self.heap.tracer(self.units.len());
        self.trace_stack(&mut tracer);
        tracer.values(&self.globals);
        tracer.values(&self.showing);
        self.modules.iter().for_each(|module| module.trace(&mut tracer));
        let mut held = self.log.trace(&mut tracer) + self.host.trace(&mut tracer);
        // They belong to a request that has been served, or that will be made again.
        self.arguments = Vec::new();

        // A unit lives as long as one of its functions, and what it holds may keep further units alive.
        let mut traced = vec![false; self.units.len()];
        loop {
            held += self.heap.mark(&mut tracer)?;
            let reached: Vec<_> =
                (0..traced.len()).filter(|&unit| !traced[unit] && tracer.reached_unit(unit)).collect();
            if reached.is_empty() {
                break;
            }
            self.charge(traced.len() / 16)?;
            for unit in reached {
                traced[unit] = true;
                held += self.units[unit].trace(&mut tracer);
            }
        }
        for (unit, _) in self.units.iter_mut().zip(traced).filter(|(_, traced)| !traced) {
            if !matches!(unit.origin, Origin::Unloaded) {
                unit.unload();
            }
        }

        let swept = self.heap.sweep(&tracer);
        self.check_caches();
        held += swept?
            + self.globals.size()
            + block_size::<Value>(self.stack.capacity() + self.showing.capacity())
            + block_size::<Frame>(self.frames.capacity())
            + block_size::<Loaded>(self.units.capacity());
        if !self.heap.meter.settle(held) {
            return Err(Fault::Limit(Limit::Memory));
        }
        self.charge(self.heap.objects.len() / 16)
    }

    /// Registers that are not in use are unbound here, so that no leftover ever points to a freed object.
    fn trace_stack(&mut self, tracer: &mut Tracer) {
        let mut end = self.stack.len();
        for frame in self.frames.iter().rev() {
            let (base, live) = (frame.base as usize, self.units[frame.unit as usize].unit.live[frame.pc as usize]);
            let (used, spent) = self.stack[base..end].split_at_mut(usize::from(live).min(end - base));
            tracer.values(used);
            spent.fill(Value::Unbound);
            tracer.value(frame.function);
            frame.generator().into_iter().for_each(|generator| tracer.value(generator));
            end = base;
        }
        self.stack[..end].fill(Value::Unbound);
    }
}

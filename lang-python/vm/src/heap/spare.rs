//! The blocks of small lists, instances, closures and generators that have been collected, kept for the next ones. The system
//! allocator is slow to take back thousands of blocks at once and then hand them out again.

use crate::buffer::{Buf, block_size};
use crate::fault::Res;
use crate::meter::Meter;
use crate::value::Value;

const LARGEST: usize = 16;

#[derive(Default)]
pub(crate) struct Spares {
    /// By capacity, or empty before the first collection.
    blocks: Vec<Vec<Vec<Value>>>,
    bytes: usize,
}

const fn weight(capacity: usize) -> usize {
    capacity * size_of::<Value>() + 64
}

impl Spares {
    #[inline(always)]
    fn block(&mut self, capacity: usize) -> Vec<Value> {
        let Some(block) = self.blocks.get_mut(capacity).and_then(Vec::pop) else { return Vec::with_capacity(capacity) };
        self.bytes -= weight(capacity);
        block
    }

    /// An empty buffer with exactly this capacity.
    #[inline(always)]
    pub fn take(&mut self, meter: &Meter, capacity: usize) -> Res<Buf<Value>> {
        meter.reserve(block_size::<Value>(capacity))?;
        Ok(Buf::charged(self.block(capacity)))
    }

    /// The `count` values, no more than a frame has registers. The caller charges for them.
    #[inline(always)]
    pub fn boxed(&mut self, count: usize, values: impl Iterator<Item = Value>) -> Box<[Value]> {
        let mut block = self.block(count);
        block.extend(values);
        block.into_boxed_slice()
    }

    /// Blocks are not charged while they wait, so they may hold only a part of what a run is allowed over its limit.
    #[inline(always)]
    pub fn keep(&mut self, meter: &Meter, mut block: Vec<Value>) {
        let capacity = block.capacity();
        if (1..=LARGEST).contains(&capacity) && self.bytes < meter.slack() / 2 {
            if self.blocks.is_empty() {
                self.blocks.resize_with(LARGEST + 1, Vec::new);
            }
            block.clear();
            self.bytes += weight(capacity);
            self.blocks[capacity].push(block);
        }
    }
}

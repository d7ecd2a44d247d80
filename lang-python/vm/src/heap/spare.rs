//! The blocks of small lists, tuples and instances that have been collected, kept for the next ones. The system
//! allocator is slow to take back thousands of blocks at once and then hand them out again.

use crate::buffer::{Buf, block_size};
use crate::fault::Res;
use crate::meter::Meter;
use crate::value::Value;

const LARGEST: usize = 8;
/// They are not charged while they wait, so they may hold only a part of what a run is allowed over its limit.
const MOST_BYTES: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct Spares {
    /// By capacity, or empty before the first collection.
    blocks: Vec<Vec<Buf<Value>>>,
    bytes: usize,
}

const fn weight(capacity: usize) -> usize {
    capacity * size_of::<Value>() + 64
}

impl Spares {
    /// An empty buffer with exactly this capacity.
    #[inline(always)]
    pub fn take(&mut self, meter: &Meter, capacity: usize) -> Res<Buf<Value>> {
        let Some(block) = self.blocks.get_mut(capacity).and_then(Vec::pop) else {
            return Buf::with_capacity(meter, capacity);
        };
        self.bytes -= weight(capacity);
        meter.reserve(block_size::<Value>(capacity)).map(|()| block)
    }

    #[inline(always)]
    pub fn keep(&mut self, mut block: Buf<Value>) {
        let capacity = block.capacity();
        if (1..=LARGEST).contains(&capacity) && self.bytes < MOST_BYTES {
            if self.blocks.is_empty() {
                self.blocks.resize_with(LARGEST + 1, Vec::new);
            }
            block.truncate(0);
            self.bytes += weight(capacity);
            self.blocks[capacity].push(block);
        }
    }
}

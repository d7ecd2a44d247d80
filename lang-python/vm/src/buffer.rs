//! The growable containers that native code builds its results in. They charge the meter before they grow.
//!
//! A plain `Vec` or `String` is for sizes that a program cannot choose, or that have just been [`Meter::reserve`]d.

use std::ops::{Deref, DerefMut};

use compact_str::CompactString;

use crate::fault::{Fault, Res};
use crate::meter::{Limit, Meter};

/// What the system allocator is assumed to add to each block.
pub(crate) const BLOCK_OVERHEAD: usize = 16;

/// A long copy looks at the clock after so many bytes, since fresh pages are slow to touch.
const BYTES_PER_POLL: usize = 1 << 20;

/// The memory that a block for `count` values of `T` takes.
#[inline(always)]
pub fn block_size<T>(count: usize) -> usize {
    if count == 0 { 0 } else { count.saturating_mul(size_of::<T>()).saturating_add(BLOCK_OVERHEAD) }
}

/// The capacity to grow to: doubling while that is cheap, and then by a quarter so that little is held in reserve.
fn grown(capacity: usize, needed: usize, item_size: usize) -> usize {
    let step = if capacity * item_size < 1 << 16 { capacity.max(4) } else { capacity / 4 };
    needed.max(capacity + step)
}

/// A `Vec` whose capacity has been charged. It reads and writes as a slice.
#[derive(Debug)]
pub struct Buf<T>(Vec<T>);

impl<T> Default for Buf<T> {
    fn default() -> Self {
        Buf::new()
    }
}

impl<T> Buf<T> {
    pub const fn new() -> Self {
        Buf(Vec::new())
    }

    #[inline]
    pub fn with_capacity(meter: &Meter, capacity: usize) -> Res<Self> {
        meter.reserve(block_size::<T>(capacity))?;
        Ok(Buf(Vec::with_capacity(capacity)))
    }

    /// Takes over a block whose capacity has just been reserved.
    #[inline(always)]
    pub(crate) fn charged(block: Vec<T>) -> Self {
        Buf(block)
    }

    /// Collects an iterator, for one step an item.
    pub fn collect(meter: &Meter, items: impl IntoIterator<Item = T>) -> Res<Self> {
        let items = items.into_iter();
        let mut buf = Buf::with_capacity(meter, items.size_hint().0)?;
        for item in items {
            meter.charge(1)?;
            buf.push(meter, item)?;
        }
        Ok(buf)
    }

    #[inline(always)]
    pub fn reserve(&mut self, meter: &Meter, additional: usize) -> Res<()> {
        if self.0.capacity() - self.0.len() < additional { self.grow(meter, additional) } else { Ok(()) }
    }

    #[inline(never)]
    fn grow(&mut self, meter: &Meter, additional: usize) -> Res<()> {
        let capacity = grown(self.0.capacity(), self.0.len().saturating_add(additional), size_of::<T>());
        meter.reserve(block_size::<T>(capacity) - block_size::<T>(self.0.capacity()))?;
        self.0.reserve_exact(capacity - self.0.len());
        Ok(())
    }

    #[inline(always)]
    pub fn push(&mut self, meter: &Meter, item: T) -> Res<()> {
        self.reserve(meter, 1)?;
        self.0.push(item);
        Ok(())
    }

    pub fn insert(&mut self, meter: &Meter, index: usize, item: T) -> Res<()> {
        self.reserve(meter, 1)?;
        meter.charge_bytes(size_of_val(&self.0[index..]) / 4)?;
        self.0.insert(index, item);
        Ok(())
    }

    pub fn remove(&mut self, meter: &Meter, index: usize) -> Res<T> {
        meter.charge_bytes(size_of_val(&self.0[index..]) / 4)?;
        Ok(self.0.remove(index))
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        self.0.pop()
    }

    pub fn truncate(&mut self, length: usize) {
        self.0.truncate(length);
    }

    pub fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        self.0.retain(keep);
    }

    /// Gives back spare capacity if most of it is spare.
    pub(crate) fn shrink(&mut self) {
        if self.0.capacity() > 64 && self.0.len() < self.0.capacity() / 4 {
            self.0.shrink_to(self.0.len() * 2);
        }
    }

    /// The memory that it holds.
    pub fn size(&self) -> usize {
        block_size::<T>(self.0.capacity())
    }

    pub fn into_vec(self) -> Vec<T> {
        self.0
    }
}

impl<T: Copy> Buf<T> {
    #[inline]
    pub fn copy_of(meter: &Meter, items: &[T]) -> Res<Self> {
        let mut buf = Buf::with_capacity(meter, items.len())?;
        buf.copy_in(meter, items).map(|()| buf)
    }

    /// Appends within the capacity.
    #[inline(always)]
    fn copy_in(&mut self, meter: &Meter, items: &[T]) -> Res<()> {
        if size_of::<T>() > 1 && items.len() <= 4 {
            // Quicker than a call of `memcpy`, which also stalls on values that were just written.
            items.iter().for_each(|&item| self.0.push(item));
            return Ok(());
        } else if size_of_val(items) <= BYTES_PER_POLL {
            self.0.extend_from_slice(items);
            return Ok(());
        }
        items
            .chunks(BYTES_PER_POLL / size_of::<T>())
            .try_for_each(|part| meter.poll().map(|()| self.0.extend_from_slice(part)))
    }

    pub fn filled(meter: &Meter, item: T, count: usize) -> Res<Self> {
        Buf::repeated(meter, &[item], count)
    }

    pub fn repeated(meter: &Meter, items: &[T], times: usize) -> Res<Self> {
        let length = items.len().saturating_mul(times);
        let mut buf = Buf::with_capacity(meter, length)?;
        buf.copy_in(meter, &items[..items.len().min(length)])?;
        while buf.len() < length {
            // What is there already repeats too, from the same place in `items`.
            let start = buf.len() % items.len();
            let count = (buf.len() - start).min(length - buf.len()).min(BYTES_PER_POLL / size_of::<T>());
            buf.0.extend_from_within(start..start + count);
            if size_of_val(&*buf) > BYTES_PER_POLL {
                meter.poll()?;
            }
        }
        Ok(buf)
    }

    #[inline(always)]
    pub fn extend(&mut self, meter: &Meter, items: &[T]) -> Res<()> {
        self.reserve(meter, items.len())?;
        meter.charge_bytes(size_of_val(items))?;
        self.copy_in(meter, items)
    }

    pub fn resize(&mut self, meter: &Meter, length: usize, item: T) -> Res<()> {
        let additional = length.saturating_sub(self.0.len());
        self.reserve(meter, additional)?;
        meter.charge_bytes(additional * size_of::<T>())?;
        self.0.resize(length, item);
        Ok(())
    }

    /// Replaces a range by other items.
    pub fn splice(&mut self, meter: &Meter, range: std::ops::Range<usize>, items: &[T]) -> Res<()> {
        self.reserve(meter, items.len().saturating_sub(range.len()))?;
        let moved = if items.len() == range.len() { 0 } else { size_of_val(&self.0[range.end..]) / 4 };
        meter.charge_bytes(size_of_val(items) + moved)?;
        self.0.splice(range, items.iter().copied());
        Ok(())
    }
}

impl<T> Deref for Buf<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for Buf<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

/// A string whose capacity has been charged. Up to 24 bytes need no allocation. It reads as a `str`.
#[derive(Debug, Default)]
pub struct Text(CompactString);

impl Text {
    pub const fn new() -> Self {
        Text(CompactString::const_new(""))
    }

    #[inline]
    pub fn with_capacity(meter: &Meter, capacity: usize) -> Res<Self> {
        Self::charge(meter, 0, capacity)?;
        Ok(Text(CompactString::with_capacity(capacity)))
    }

    #[inline]
    pub fn copy_of(meter: &Meter, text: &str) -> Res<Self> {
        Self::charge(meter, 0, text.len())?;
        Ok(Text(CompactString::new(text)))
    }

    /// Takes over bytes that were put together from whole characters.
    #[inline]
    pub fn from_utf8(bytes: Buf<u8>) -> Res<Self> {
        if bytes.0.capacity() > u32::MAX as usize {
            return Err(Fault::Limit(Limit::Memory));
        }
        let text = String::from_utf8(bytes.0).map_err(|_| Fault::new(crate::types::Ty::SystemError, "broken text"))?;
        Ok(Text(CompactString::from(text)))
    }

    #[inline(always)]
    fn charge(meter: &Meter, held: usize, capacity: usize) -> Res<()> {
        if capacity <= size_of::<Self>() {
            Ok(())
        } else if capacity > u32::MAX as usize {
            Err(Fault::Limit(Limit::Memory))
        } else {
            meter.reserve(block_size::<u8>(capacity) - held)
        }
    }

    #[inline(always)]
    pub fn reserve(&mut self, meter: &Meter, additional: usize) -> Res<()> {
        if self.0.capacity() - self.0.len() < additional { self.grow(meter, additional) } else { Ok(()) }
    }

    #[inline(never)]
    fn grow(&mut self, meter: &Meter, additional: usize) -> Res<()> {
        let capacity = grown(self.0.capacity(), self.0.len().saturating_add(additional), 1);
        Self::charge(meter, self.size(), capacity)?;
        // `String` can grow to an exact size, and converts both ways without a copy.
        let mut text = std::mem::take(&mut self.0).into_string();
        text.reserve_exact(capacity - text.len());
        self.0 = CompactString::from_string_buffer(text);
        Ok(())
    }

    #[inline]
    pub fn push_str(&mut self, meter: &Meter, text: &str) -> Res<()> {
        self.reserve(meter, text.len())?;
        if text.len() > BYTES_PER_POLL {
            return self.push_long(meter, text);
        }
        self.0.push_str(text);
        Ok(())
    }

    #[cold]
    fn push_long(&mut self, meter: &Meter, mut text: &str) -> Res<()> {
        let before = self.0.len();
        while !text.is_empty() {
            // A buffer that several strings share must not be left with half a piece.
            meter.poll().inspect_err(|_| self.0.truncate(before))?;
            let part;
            (part, text) = text.split_at(text.floor_char_boundary(BYTES_PER_POLL));
            self.0.push_str(part);
        }
        Ok(())
    }

    #[inline]
    pub fn push(&mut self, meter: &Meter, character: char) -> Res<()> {
        self.push_str(meter, character.encode_utf8(&mut [0; 4]))
    }

    pub fn push_repeated(&mut self, meter: &Meter, text: &str, times: usize) -> Res<()> {
        if text.is_empty() {
            return Ok(());
        }
        self.reserve(meter, text.len().saturating_mul(times))?;
        let per_block = (1_024 / text.len()).clamp(1, times.max(1));
        let block = if per_block > 1 { &text.repeat(per_block) } else { text };
        for _ in 0..times / per_block {
            meter.charge_bytes(block.len())?;
            self.0.push_str(block);
        }
        self.0.push_str(&block[..times % per_block * text.len()]);
        Ok(())
    }

    pub fn as_mut_str(&mut self) -> &mut str {
        self.0.as_mut_str()
    }

    /// The memory that it holds outside itself.
    pub fn size(&self) -> usize {
        if self.0.is_heap_allocated() { block_size::<u8>(self.0.capacity()) } else { 0 }
    }
}

impl Deref for Text {
    type Target = str;

    #[inline(always)]
    fn deref(&self) -> &str {
        &self.0
    }
}

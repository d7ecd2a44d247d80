//! Unpacking an iterable into a fixed number of targets.

use crate::prelude::*;

impl Vm {
    fn check_unpackable(&self, iterable: Value) -> Res<()> {
        if !self.is_iterable(iterable) {
            raise!(TypeError, "cannot unpack non-iterable {} object", self.heap.type_name(iterable));
        }
        Ok(())
    }

    /// A list of exactly `count` items. It takes at most one more from the iterable.
    pub(super) fn unpack(&mut self, iterable: Value, count: usize) -> Res<List> {
        self.check_unpackable(iterable)?;
        let items = self.once(|vm| vm.heap.new_list(Buf::with_capacity(&vm.heap.meter, count)?))?;
        self.for_each(iterable, |vm, item| {
            if vm.heap.list(items).len() == count {
                raise!(ValueError, "too many values to unpack (expected {count})");
            }
            vm.heap.push(items, item)
        })?;
        match self.heap.list(items).len() {
            got if got < count => raise!(ValueError, "not enough values to unpack (expected {count}, got {got})"),
            _ => Ok(items),
        }
    }

    /// A list of `before` items, a list of those in the middle, and `after` items.
    pub(super) fn unpack_star(&mut self, iterable: Value, before: usize, after: usize) -> Res<List> {
        self.check_unpackable(iterable)?;
        let all = self.collect(iterable)?;
        let (items, least) = (self.heap.list(all), before + after);
        if items.len() < least {
            raise!(ValueError, "not enough values to unpack (expected at least {least}, got {})", items.len());
        }
        let middle = before..items.len() - after;
        let starred = self.heap.new_list(Buf::copy_of(self.meter(), &items[middle.clone()])?)?;
        let (items, meter) = self.heap.list_mut(all);
        items.splice(meter, middle, &[starred.into()])?;
        Ok(all)
    }
}

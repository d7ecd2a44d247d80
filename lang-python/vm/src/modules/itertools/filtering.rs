//! The iterators that pass on some of the items of one source.

use super::{create, iterator, next_of, state, step_source};
use crate::heap::Step;
use crate::prelude::*;

fn passes(vm: &mut Vm, predicate: Value, item: Value) -> Res<bool> {
    let verdict = vm.call(predicate, &[item])?;
    vm.truth(verdict)
}

/// The next item of `source` for which `is_wanted` holds.
fn find(vm: &mut Vm, source: Value, mut is_wanted: impl FnMut(&mut Vm, Value) -> Res<bool>) -> Res<Value> {
    vm.repeat((), |vm, ()| {
        let item = vm.advance(source)?;
        Ok(if is_wanted(vm, item)? { Break(item) } else { Continue(()) })
    })
}

iterator!(FilterFalse { predicate: Value, source: Value });

pub const FILTER_FALSE: &[Member] = &[
    function!("__new__(cls, function, iterable, /)", |vm: &mut Vm, class: Class, predicate: Value, items: Value| {
        let source = vm.iter(items)?;
        create(vm, class, FilterFalse { predicate, source })
    }),
    method!("__next__(self, /)", |vm: &mut Vm, this: Handle<FilterFalse>| {
        let FilterFalse { predicate, source } = *vm.heap.object(this);
        find(vm, source, |vm, item| {
            Ok(!if predicate.is_none() { vm.truth(item)? } else { passes(vm, predicate, item)? })
        })
    }),
];

iterator!(Compress { data: Value, selectors: Value });

pub const COMPRESS: &[Member] = &[
    function!("__new__(cls, /, data, selectors)", |vm: &mut Vm, class: Class, data: Value, selectors: Value| {
        let (data, selectors) = (vm.iter(data)?, vm.iter(selectors)?);
        create(vm, class, Compress { data, selectors })
    }),
    method!("__next__(self, /)", |vm: &mut Vm, this: Handle<Compress>| {
        let Compress { data, selectors } = *vm.heap.object(this);
        find(vm, data, |vm, _| vm.advance(selectors).and_then(|selector| vm.truth(selector)))
    }),
];

iterator!(DropWhile { predicate: Value, source: Value; is_dropping: bool });

pub const DROP_WHILE: &[Member] = &[
    function!("__new__(cls, predicate, iterable, /)", |vm: &mut Vm, class: Class, predicate: Value, items: Value| {
        let source = vm.iter(items)?;
        create(vm, class, DropWhile { predicate, source, is_dropping: true })
    }),
    method!("__next__(self, /)", |vm: &mut Vm, this: Handle<DropWhile>| {
        let DropWhile { predicate, source, is_dropping } = *vm.heap.object(this);
        let item = find(vm, source, |vm, item| Ok(!is_dropping || !passes(vm, predicate, item)?))?;
        state(vm, this).is_dropping = false;
        Ok(item)
    }),
];

iterator!(TakeWhile { predicate: Value, source: Value });

pub const TAKE_WHILE: &[Member] = &[
    function!("__new__(cls, predicate, iterable, /)", |vm: &mut Vm, class: Class, predicate: Value, items: Value| {
        let source = vm.iter(items)?;
        create(vm, class, TakeWhile { predicate, source })
    }),
    method!("__next__(self, /)", |vm: &mut Vm, this: Handle<TakeWhile>| {
        let TakeWhile { predicate, source } = *vm.heap.object(this);
        let item = next_of(vm, source)?.ok_or(Fault::Exhausted)?;
        if passes(vm, predicate, item)? {
            return Ok(item);
        }
        state(vm, this).source = Value::Unbound;
        Err(Fault::Exhausted)
    }),
];

iterator!(Islice {
    source: Value;
    /// How many items have been taken from the source.
    taken: u64,
    /// The index of the next item to give, or `stop` if there is none.
    wanted: u64,
    stop: u64,
    step: u64
});

pub const ISLICE: &[Member] =
    &[function!("__new__(cls, iterable, a, b=, c=, /)", new_slice), method!("__next__(self, /)", next_in_slice)];

/// An argument of `islice`: `absent` for `None`, and nothing if it is no machine integer.
fn bound(vm: &mut Vm, value: Value, absent: i64) -> Res<Option<i64>> {
    if value.is_none() { Ok(Some(absent)) } else { Ok(vm.try_index(value)?.and_then(Value::small_int)) }
}

fn new_slice(
    vm: &mut Vm,
    class: Class,
    iterable: Value,
    first: Value,
    second: Option<Value>,
    step: Value,
) -> Res<Value> {
    const RANGE: &str = "must be None or an integer: 0 <= x <= sys.maxsize.";
    let (start, stop) = second.map_or((Value::None, first), |stop| (first, stop));
    let Some(stop) = bound(vm, stop, i64::MAX)?.filter(|&stop| stop != -1) else {
        raise!(ValueError, "Stop argument for islice() {RANGE}");
    };
    let (Some(start @ 0..), 0..) = (bound(vm, start, 0)?, stop) else {
        raise!(ValueError, "Indices for islice() {RANGE}")
    };
    let Some(step @ 1..) = bound(vm, step, 1)? else {
        raise!(ValueError, "Step for islice() must be a positive integer or None.");
    };
    let source = vm.iter(iterable)?;
    create(vm, class, Islice { source, taken: 0, wanted: start as u64, stop: stop as u64, step: step as u64 })
}

impl Islice {
    fn is_over(&self) -> bool {
        self.taken >= self.wanted.max(self.stop)
    }

    /// Counts an item of the source, and says whether it is wanted.
    fn take(&mut self) -> bool {
        self.taken += 1;
        let is_wanted = self.taken > self.wanted;
        if is_wanted {
            self.wanted = (self.wanted + self.step).min(self.stop);
        }
        is_wanted
    }
}

pub(super) fn step_slice(heap: &mut Heap, this: Handle<Islice>) -> Res<Step> {
    let slice = *heap.object(this);
    let step =
        if slice.is_over() || slice.taken < slice.wanted { Step::Unsure } else { step_source(heap, slice.source)? };
    match step {
        Step::Item(_) | Step::Pair(..) => _ = heap.object_mut(this).0.take(),
        Step::Done => heap.object_mut(this).0.source = Value::Unbound,
        Step::Unsure => {}
    }
    Ok(step)
}

fn next_in_slice(vm: &mut Vm, this: Handle<Islice>) -> Res<Value> {
    vm.repeat((), |vm, ()| {
        let slice = *vm.heap.object(this);
        let Some(item) = next_of(vm, if slice.is_over() { Value::Unbound } else { slice.source })? else {
            state(vm, this).source = Value::Unbound;
            return Err(Fault::Exhausted);
        };
        Ok(if state(vm, this).take() { Break(item) } else { Continue(()) })
    })
}

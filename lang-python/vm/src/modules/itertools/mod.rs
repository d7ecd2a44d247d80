//! `itertools`.
//!
//! A `__next__` reads its iterator's state, makes its calls, and changes the state last, so that it can be replayed.

pub mod combinatoric;
pub mod endless;
pub mod filtering;
pub mod joining;
pub mod splitting;

use crate::heap::Step;
use crate::prelude::*;
use crate::value::Ext;

pub const MEMBERS: &[Member] = &[
    Member::class("accumulate", Ty::Accumulate),
    Member::class("batched", Ty::Batched),
    Member::class("chain", Ty::Chain),
    Member::class("combinations", Ty::Combinations),
    Member::class("combinations_with_replacement", Ty::CombinationsWithReplacement),
    Member::class("compress", Ty::Compress),
    Member::class("count", Ty::Count),
    Member::class("cycle", Ty::Cycle),
    Member::class("dropwhile", Ty::DropWhile),
    Member::class("filterfalse", Ty::FilterFalse),
    Member::class("groupby", Ty::GroupBy),
    Member::class("islice", Ty::Islice),
    Member::class("pairwise", Ty::Pairwise),
    Member::class("permutations", Ty::Permutations),
    Member::class("product", Ty::Product),
    Member::class("repeat", Ty::Repeat),
    Member::class("starmap", Ty::StarMap),
    Member::class("takewhile", Ty::TakeWhile),
    Member::class("zip_longest", Ty::ZipLongest),
    function!("tee(iterable, n=, /)", splitting::tee),
];

/// The `__iter__` of any native iterator.
pub const ITERATOR: &[Member] = &[method!("__iter__(self, /)", |_: &mut Vm, this: Value| Ok(this))];

/// Declares the state of an iterator type: the fields that the collector traces, a `;`, and the others.
macro_rules! iterator {
    ($(#[$doc:meta])* $name:ident {
        $($(#[$about:meta])* $traced:ident: $kind:ty),* $(; $($(#[$note:meta])* $plain:ident: $other:ty),+)?
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub(super) struct $name {
            $($(#[$about])* $traced: $kind,)*
            $($($(#[$note])* $plain: $other,)+)?
        }

        impl Payload for $name {
            fn ty(&self) -> Ty {
                Ty::$name
            }

            fn trace(&self, tracer: &mut Tracer) {
                $(tracer.value(self.$traced);)*
            }
        }
    };
}
pub(super) use iterator;

/// Advances an iterator as [`Heap::step`] does, which is several times quicker than calling its `__next__`.
///
/// A replay tries this first again. So it must stay unsure for as long as a `__next__` can be paused with an item in hand.
type Stepper = fn(&mut Heap, Ext) -> Res<Step>;

impl Heap {
    #[inline]
    pub(crate) fn stepper(&self, object: Ext) -> Option<Stepper> {
        Some(match self.class_of(object.into()).builtin()? {
            Ty::Product | Ty::Permutations | Ty::Combinations | Ty::CombinationsWithReplacement => {
                |heap, this| combinatoric::step(heap, Handle::assume(this))
            }
            Ty::DequeIterator => |heap, this| crate::types::containers::deque::step(heap, Handle::assume(this)),
            Ty::Count => |heap, this| Ok(endless::step_count(heap, Handle::assume(this))),
            Ty::Repeat => |heap, this| Ok(endless::step_repeat(heap, Handle::assume(this))),
            Ty::Chain => |heap, this| joining::step_chain(heap, Handle::assume(this)),
            Ty::Accumulate => |heap, this| joining::step_total(heap, Handle::assume(this)),
            Ty::Grouper => |heap, this| splitting::step_in_group(heap, Handle::assume(this)),
            Ty::Pairwise => |heap, this| joining::step_pairwise(heap, Handle::assume(this)),
            Ty::Islice => |heap, this| filtering::step_slice(heap, Handle::assume(this)),
            _ => return None,
        })
    }

    #[inline]
    pub(crate) fn step_object(&mut self, object: Ext) -> Res<Step> {
        self.stepper(object).map_or(Ok(Step::Unsure), |step| step(self, object))
    }
}

fn step_source(heap: &mut Heap, source: Value) -> Res<Step> {
    if let Value::Iter(source) = source { heap.step(source) } else { Ok(Step::Unsure) }
}

/// The result of a `__next__` that is never unsure.
fn item_or_end(heap: &mut Heap, step: Step) -> Res<Value> {
    heap.item_of(step)?.ok_or(Fault::Exhausted)
}

/// What a `__new__` returns.
pub(super) fn create(vm: &mut Vm, class: Class, state: impl Payload) -> Res<Value> {
    let object = vm.heap.new_object(state)?;
    vm.heap.wrap(class, object)
}

pub(super) fn state<T: Payload>(vm: &mut Vm, this: Handle<T>) -> &mut T {
    vm.heap.object_mut(this).0
}

/// The next item of a source that is unbound once it has ended.
fn next_of(vm: &mut Vm, source: Value) -> Res<Option<Value>> {
    if source == Value::Unbound { Ok(None) } else { vm.next(source) }
}

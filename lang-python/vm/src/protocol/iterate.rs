//! Iterating over anything. The loops here follow the rules of [`Vm::repeat`].

use stelp_python_compiler::CodeKind;

use crate::heap::{Step, Traits};
use crate::interpreter::Sink;
use crate::prelude::*;
use crate::replay::State;

impl Vm {
    pub fn is_iterable(&self, value: Value) -> bool {
        match self.heap.special(value, name!("__iter__")) {
            Some(method) => !method.is_none(),
            None => self.heap.special(value, name!("__getitem__")).is_some(),
        }
    }

    /// `iter(iterable)`
    pub fn iter(&mut self, iterable: Value) -> Res<Value> {
        self.once(|vm| {
            let iterable = vm.as_generator(iterable)?;
            if !matches!(vm.heap.payload(iterable), Value::Iter(_) if matches!(iterable, Value::Instance(_)))
                && let Some(iterator) = vm.heap.plain_iter(vm.heap.payload_unless(iterable, Traits::ITER))?
            {
                return Ok(iterator);
            } else if !vm.is_iterable(iterable) {
                raise!(TypeError, "'{}' object is not iterable", vm.heap.type_name(iterable));
            }
            let Some(iterator) = vm.call_special(iterable, name!("__iter__"), &[])? else {
                return vm.call_library("_runtime", "iterate_by_index", &[iterable]);
            };
            if vm.heap.special(iterator, name!("__next__")).is_none() {
                raise!(TypeError, "iter() returned non-iterator of type '{}'", vm.heap.type_name(iterator));
            }
            Ok(iterator)
        })
    }

    /// `next(iterator)`, which ends with a `StopIteration`. A native `__next__` ends with [`Fault::Exhausted`].
    pub fn advance(&mut self, iterator: Value) -> Res<Value> {
        match iterator {
            Value::Generator(generator) if self.heap.generator(generator).kind == CodeKind::Generator => {
                self.resume(generator, Value::None, false)
            }
            Value::Iter(plain) => self.advance_by_step(iterator, |heap| heap.step(plain)),
            Value::Ext(object) => match self.heap.stepper(object) {
                Some(step) => self.advance_by_step(iterator, |heap| step(heap, object)),
                None => self.advance_by_method(iterator),
            },
            _ => self.advance_by_method(iterator),
        }
    }

    #[inline]
    fn advance_by_step(&mut self, iterator: Value, step: impl FnOnce(&mut Heap) -> Res<Step>) -> Res<Value> {
        self.once(|vm| match step(&mut vm.heap)? {
            Step::Unsure => vm.advance_by_method(iterator),
            step => vm.heap.item_of(step)?.ok_or(Fault::Exhausted),
        })
    }

    fn advance_by_method(&mut self, iterator: Value) -> Res<Value> {
        if let Some(next) = self.heap.class_of(iterator).builtin().and_then(|ty| ty.index().next) {
            return self.call_own_native(next, &[iterator]);
        }
        self.call_special(iterator, name!("__next__"), &[])?
            .ok_or_else(|| error!(TypeError, "'{}' object is not an iterator", self.heap.type_name(iterator)))
    }

    /// The next item of an iterator; nothing at its end.
    #[inline]
    pub fn next(&mut self, iterator: Value) -> Res<Option<Value>> {
        match self.advance(iterator) {
            Ok(item) => Ok(Some(item)),
            Err(Fault::Pause) => Err(Fault::Pause),
            Err(fault) if self.fault_is(&fault, Ty::StopIteration) => Ok(None),
            Err(fault) => Err(fault),
        }
    }

    /// Runs `turn` on a state and each item, until it breaks or the items end, and gives the last state.
    pub fn try_fold<S: State>(
        &mut self,
        iterable: Value,
        start: S,
        mut turn: impl FnMut(&mut Vm, S, Value) -> Res<ControlFlow<S, S>>,
    ) -> Res<S> {
        let source = if matches!(iterable, Value::List(_) | Value::Tuple(_)) { iterable } else { Value::Unbound };
        self.repeat_in_place((source, 0, Value::Unbound, start), |vm, (source, index, item, state)| {
            if *item == Value::Unbound {
                match vm.fetch(iterable, source, index, item)? {
                    Fetched::End => return Ok(Some(*state)),
                    Fetched::ByCall => return Ok(None),
                    Fetched::Directly => {}
                }
            }
            match turn(vm, *state, *item)? {
                Break(result) => Ok(Some(result)),
                Continue(next) => {
                    (*item, *state) = (Value::Unbound, next);
                    Ok(None)
                }
            }
        })
    }

    #[inline]
    fn fetch(&mut self, iterable: Value, source: &mut Value, index: &mut usize, item: &mut Value) -> Res<Fetched> {
        let (next, how) = match *source {
            Value::Unbound => {
                *source = self.iter(iterable)?;
                return Ok(Fetched::ByCall);
            }
            // Never an iterator, so it is the iterable itself.
            Value::List(_) | Value::Tuple(_) => {
                *index += 1;
                (self.heap.sequence(*source).and_then(|items| items.get(*index - 1)).copied(), Fetched::Directly)
            }
            Value::Iter(iterator) => {
                let step = self.heap.step(iterator)?;
                self.fetch_after(step, *source)?
            }
            Value::Ext(object) => {
                let step = self.heap.step_object(object)?;
                self.fetch_after(step, *source)?
            }
            _ => self.fetch_after(Step::Unsure, *source)?,
        };
        let Some(next) = next else { return Ok(Fetched::End) };
        *item = next;
        Ok(how)
    }

    #[inline(always)]
    fn fetch_after(&mut self, step: Step, source: Value) -> Res<(Option<Value>, Fetched)> {
        Ok(match step {
            Step::Unsure => (self.next(source)?, Fetched::ByCall),
            step => (self.heap.item_of(step)?, Fetched::Directly),
        })
    }

    #[inline]
    pub fn fold<S: State>(
        &mut self,
        iterable: Value,
        start: S,
        mut turn: impl FnMut(&mut Vm, S, Value) -> Res<S>,
    ) -> Res<S> {
        self.try_fold(iterable, start, |vm, state, item| turn(vm, state, item).map(Continue))
    }

    #[inline]
    pub fn for_each(&mut self, iterable: Value, mut turn: impl FnMut(&mut Vm, Value) -> Res<()>) -> Res<()> {
        self.fold(iterable, (), |vm, (), item| turn(vm, item))
    }

    /// Whether `test` holds for some item. It stops at the first.
    #[inline]
    pub fn any(&mut self, iterable: Value, mut test: impl FnMut(&mut Vm, Value) -> Res<bool>) -> Res<bool> {
        self.try_fold(iterable, false, |vm, _, item| Ok(if test(vm, item)? { Break(true) } else { Continue(false) }))
    }

    /// A new list of all the items. It is the same list in a replay, so native code may go on to change it.
    pub fn collect(&mut self, iterable: Value) -> Res<List> {
        self.once(|vm| match vm.as_generator(iterable)? {
            Value::List(_) | Value::Tuple(_) => {
                let items = Buf::copy_of(vm.meter(), vm.heap.sequence(iterable).unwrap_or_default())?;
                vm.heap.new_list(items)
            }
            Value::Range(range) => {
                let range = vm.heap.range(range);
                let count = usize::try_from(range.length()).unwrap_or(usize::MAX);
                let item = |index: usize| Value::Int(range.start.wrapping_add(range.step.wrapping_mul(index as i64)));
                vm.heap.new_list(Buf::collect(&vm.heap.meter, (0..count).map(item))?)
            }
            source if vm.is_generator(source) => {
                let list = vm.once(|vm| vm.heap.new_list(Buf::new()))?;
                vm.drain(source, Sink::List(list.0 as u32)).map(|_| list)
            }
            _ => match vm.heap.plain_deque(iterable) {
                Some(deque) => deque.to_list(&vm.heap.meter).and_then(|items| vm.heap.new_list(items)),
                None => vm.map(iterable, |_, item| Ok(item)),
            },
        })
    }

    /// A new list of what `convert` makes of each item.
    pub fn map(&mut self, iterable: Value, mut convert: impl FnMut(&mut Vm, Value) -> Res<Value>) -> Res<List> {
        let list = self.once(|vm| vm.heap.new_list(Buf::new()))?;
        self.for_each(iterable, |vm, item| {
            // Room first: `convert` may have an effect, which a replay for the sake of memory would repeat.
            let (items, meter) = vm.heap.list_mut(list);
            items.reserve(meter, 1)?;
            let converted = convert(vm, item)?;
            vm.heap.push(list, converted)
        })?;
        Ok(list)
    }

    /// `tuple(iterable)`
    pub fn to_tuple(&mut self, iterable: Value) -> Res<Tuple> {
        match iterable {
            Value::Tuple(tuple) => Ok(tuple),
            Value::List(list) => self.once(|vm| vm.heap.freeze(list)),
            _ => self.once(|vm| {
                let list = vm.collect(iterable)?;
                let items = std::mem::take(vm.heap.list_mut(list).0);
                vm.heap.new_tuple(items)
            }),
        }
    }
}

enum Fetched {
    End,
    Directly,
    /// It left entries in the log, so the turn ends here and the next one uses the item.
    ByCall,
}

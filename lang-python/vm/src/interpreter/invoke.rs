//! The call instructions. A Python callee gets a frame straight away, which spares a replay.

use stelp_python_compiler::Reg;

use super::frame::{Exit, copy_values};
use crate::native::NativeId;
use crate::prelude::*;
use crate::protocol::prepend;
use crate::value::Function;

/// The hot loop copies at most so many arguments for a native function.
const FEW: usize = 4;

impl Vm {
    /// Makes a call with `count` positional arguments if it is of a common kind, and says whether it was. The callee is
    /// in `stack[at]`, and its receiver in the next slot if `has_receiver`.
    #[inline(always)]
    pub(super) fn call_quickly(&mut self, dst: Reg, at: usize, count: usize, has_receiver: bool) -> Res<bool> {
        let (first, count) = if has_receiver { (at + 1, count + 1) } else { (at + 2, count) };
        match self.stack[at] {
            Value::Function(function) => self.enter_in_place(function, first, count, Exit::Store(dst)),
            Value::Native(native) if count <= FEW && (has_receiver || native.owner().is_none()) => {
                self.call_native(native, dst, first, count).map(|()| true)
            }
            Value::Method(method) if !has_receiver => {
                let [Value::Function(function), receiver] = self.heap.method(method) else { return Ok(false) };
                let spare = self.stack[at + 1];
                self.stack[at + 1] = receiver;
                let entered = self.enter_in_place(function, at + 1, count + 1, Exit::Store(dst));
                if !matches!(entered, Ok(true)) {
                    self.stack[at + 1] = spare;
                }
                entered
            }
            Value::Class(class) if !has_receiver && count < FEW && class.address().is_none() => {
                // Calling most built-in types is just calling their `__new__`.
                let index = class.builtin().filter(|&ty| ty != Ty::Type).map(Ty::index);
                let Some(new) = index.filter(|index| index.init.is_none()).and_then(|index| index.new) else {
                    return Ok(false);
                };
                let spare = std::mem::replace(&mut self.stack[at + 1], class.into());
                self.call_native(new, dst, at + 1, count + 1).inspect_err(|_| self.stack[at + 1] = spare).map(|()| true)
            }
            Value::Class(class) if !has_receiver => {
                let Some(init) = self.heap.constructor(class) else { return Ok(false) };
                let instance = self.heap.new_instance(class)?.into();
                let entered = self.enter_in_place(init, at + 1, count + 1, Exit::Construct(dst))?;
                if entered {
                    self.stack[at..at + 2].fill(instance);
                }
                Ok(entered)
            }
            _ => Ok(false),
        }
    }

    #[inline(always)]
    fn call_native(&mut self, native: NativeId, dst: Reg, first: usize, count: usize) -> Res<()> {
        let mut values = [Value::Unbound; FEW];
        copy_values(&mut values, &self.stack[first..first + count]);
        let log_start = self.log.len();
        self.log.rewind(log_start);
        self.heap.meter.burn(1);
        let result = self.run_native(native, Args::new(&values[..count]))?;
        self.log.cut(log_start);
        self.store_and_advance(dst, result);
        self.check_caches();
        Ok(())
    }

    /// A turn of a loop over a native iterator. If it pauses, the general path replays it as [`Vm::next`].
    #[inline(never)]
    pub(super) fn advance_natively(&mut self, iterator: Value, dst: Reg, target: u32) -> Res<()> {
        let log_start = self.log.len();
        self.log.rewind(log_start);
        match self.next(iterator)? {
            Some(item) => self.store_and_jump(dst, item, target),
            None => self.frame().pc += 1,
        }
        self.log.cut(log_start);
        self.check_caches();
        Ok(())
    }

    /// Makes any call. The callee was in `stack[at]`, and everything from there up is spent.
    pub(super) fn call_generally(&mut self, dst: Reg, at: usize, callee: Value, args: Args) -> Res<()> {
        // Once a callback has run, the class may have changed, but the call has to go on as it began.
        let is_fresh = !self.log.is_replaying();
        let (function, first, exit) = match callee {
            Value::Function(function) => return self.enter(function, args, at + 1, Exit::Store(dst)),
            Value::Method(method) => (self.heap.method(method)[0], self.heap.method(method)[1], Exit::Store(dst)),
            Value::Class(class) if is_fresh => match self.heap.constructor(class) {
                Some(init) => (init.into(), self.heap.new_instance(class)?.into(), Exit::Construct(dst)),
                None => (Value::None, callee, Exit::Discard),
            },
            Value::Instance(_) if is_fresh => {
                (self.heap.special(callee, name!("__call__")).unwrap_or(Value::None), callee, Exit::Store(dst))
            }
            _ => (Value::None, callee, Exit::Discard),
        };
        if let Value::Function(function) = function {
            self.enter(function, Args { values: &prepend(first, args.values), ..args }, at + 1, exit)?;
            self.stack[at] = first;
        } else {
            self.charge(1)?;
            let result = self.dispatch(callee, args)?;
            self.store_and_advance(dst, result);
        }
        Ok(())
    }
}

impl Heap {
    /// The class's `__init__`, if calling the class just makes a plain instance and calls that.
    #[inline(always)]
    fn constructor(&self, class: Class) -> Option<Function> {
        let data = self.class(class)?;
        if data.constructor.get().1 != self.class_epoch {
            data.constructor.set((self.find_constructor(class), self.class_epoch));
        }
        data.constructor.get().0
    }

    #[cold]
    fn find_constructor(&self, class: Class) -> Option<Function> {
        let is_that_of = |member: Option<Value>, ty: Ty, name: Name| member == ty.index().own(name);
        let is_plain = self.layout(class) == Ty::Object
            && is_that_of(self.special(class.into(), name!("__call__")), Ty::Type, name!("__call__"))
            && is_that_of(self.lookup(class, name!("__new__")), Ty::Object, name!("__new__"))
            && self.abstract_methods(class).is_none();
        match self.lookup(class, name!("__init__")) {
            Some(Value::Function(init)) if is_plain => Some(init),
            _ => None,
        }
    }
}

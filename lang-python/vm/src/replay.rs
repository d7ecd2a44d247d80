//! How native code calls a program's code without re-entering the interpreter.
//!
//! Native code is written as if it could: `vm.call(key, &[item])?`, `vm.eq(a, b)?`, `vm.next(iterator)?`. When the
//! callee is Python, the call fails with [`Fault::Pause`], which `?` carries up to the interpreter. That runs the callee
//! as an ordinary frame (where it may wait for a tool, for as long as it likes), writes the outcome in a log, and then
//! *replays* the instruction from its start. This time the same call finds its answer in the log and returns it.
//! The log holds only values, so a paused run is plain data. The same happens when garbage has to be collected first.
//!
//! So any method of [`Vm`] may cause a replay, and so may a large allocation. Native code must be fit for that:
//!
//! 1. **Effects come last**, after all calls and large allocations; or else they go inside [`Vm::once`], whose result
//!    is logged. That includes making an object which is then changed or whose identity matters.
//! 2. **A loop that calls `Vm` methods is a [`Vm::repeat`]**, or a [`Vm::fold`] or one of its relatives, and keeps all
//!    that changes in the loop's state or in the heap, never in a captured `mut` variable. It then resumes in the turn
//!    where it paused, charges a step a turn, and lets the collector run. Rule 1 holds within each turn. A plain Rust
//!    loop may use only [`Heap`](crate::heap::Heap) methods, and charges for itself.
//! 3. **A replay takes the same path.** Where the callee may change what a decision rests on (a `__missing__` that
//!    stores the key), decide inside `once`. A program can change any mutable object during any call, so an index
//!    from before a call is checked again after it.
//! 4. **A fault that is not an exception is passed on at once**, with no clean-up: the work is not over.
//!
//! A replay costs about 50 ns. So a hot loop over a program's callbacks has a native fast path for plain data, and
//! hands anything else to a twin in the library with [`Vm::call_library`].

use std::ops::ControlFlow;

use crate::fault::{Fault, Res};
use crate::heap::{Handle, Probe, Tracer};
use crate::types::Class;
use crate::value::{self, Function, Generator, Instance, Tuple, Value};
use crate::vm::Vm;

/// What the interpreter has to do before it replays a paused instruction.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Request {
    /// Call with [`Vm::arguments`], of which the last are named by `names`.
    Call { function: Function, names: Option<Tuple> },
    /// The answer is what it yields, or the `StopIteration` or other exception that ends it.
    Resume { generator: Generator, value: Value, throw: bool },
    /// Like resuming it with `None`, but the items that the sink takes are not answers.
    Drain { generator: Generator, sink: crate::interpreter::Sink },
    /// Collect garbage. There is no answer.
    Collect,
    /// Return to the host, until it has replied to a tool call. There is no answer.
    Wait,
}

#[derive(Clone, Copy, Debug)]
enum Entry {
    /// Work that has begun. The entries after it are its own.
    Open,
    /// The state of a loop follows, and then the entries of its current turn.
    Checkpoint,
    /// A result or a state is one or more of these.
    Word(Value),
    Raised(Instance),
    Exhausted,
}

/// The logs of all the paused instructions, one for each frame, end to end.
#[derive(Debug, Default)]
pub struct Log {
    entries: Vec<Entry>,
    cursor: usize,
    /// Where the entries of a turn wait while a checkpoint is written before them.
    aside: Vec<Entry>,
}

impl Log {
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    /// Forgets everything from `start` on.
    #[inline(always)]
    pub(crate) fn cut(&mut self, start: usize) {
        self.entries.truncate(start);
        self.cursor = start;
    }

    /// Whether an earlier play of this instruction got further than this one has.
    #[inline(always)]
    pub(crate) fn is_replaying(&self) -> bool {
        self.cursor < self.entries.len()
    }

    #[inline(always)]
    pub(crate) fn rewind(&mut self, start: usize) {
        self.cursor = start;
    }

    /// Answers the request that the last entry stands for.
    #[inline]
    pub(crate) fn answer(&mut self, value: Value) {
        if let Some(last) = self.entries.last_mut() {
            *last = Entry::Word(value);
        }
    }

    pub(crate) fn trace(&self, tracer: &mut Tracer) -> usize {
        for entry in &self.entries {
            match entry {
                Entry::Word(value) => tracer.value(*value),
                Entry::Raised(exception) => tracer.value(*exception),
                _ => {}
            }
        }
        self.entries.capacity() * size_of::<Entry>()
    }

    #[inline(always)]
    fn write(&mut self, word: Value) {
        self.entries.push(Entry::Word(word));
    }

    #[inline(always)]
    fn read(&mut self) -> Option<Value> {
        let &Entry::Word(word) = self.entries.get(self.cursor)? else { return None };
        self.cursor += 1;
        Some(word)
    }

    /// The result of the next piece of work, if it has one. If not, the work is now open.
    #[inline]
    fn recall<T: State>(&mut self) -> Option<Res<T>> {
        let at = self.cursor;
        match self.entries.get(at) {
            None => self.entries.push(Entry::Open),
            Some(Entry::Open) => {}
            Some(&Entry::Raised(exception)) => {
                self.cursor += 1;
                return Some(Err(Fault::Raised(exception)));
            }
            Some(Entry::Exhausted) => {
                self.cursor += 1;
                return Some(Err(Fault::Exhausted));
            }
            Some(_) => {
                if let Some(result) = T::load(self) {
                    return Some(Ok(result));
                }
                // The program has changed something that sent this replay another way. It goes on afresh from here.
                self.cut(at);
                self.entries.push(Entry::Open);
            }
        }
        self.cursor = at + 1;
        None
    }

    fn restore<S: State>(&mut self) -> Option<S> {
        let at = self.cursor;
        self.cursor += 1;
        let state = if matches!(self.entries.get(at), Some(Entry::Checkpoint)) { S::load(self) } else { None };
        if state.is_none() {
            self.cut(at);
        }
        state
    }

    /// Puts a loop's state in place of the entries in `old`.
    fn checkpoint<S: State>(&mut self, old: std::ops::Range<usize>, state: S) {
        self.aside.clear();
        for at in old.end..self.entries.len() {
            self.aside.push(self.entries[at]);
        }
        self.entries.truncate(old.start);
        self.entries.push(Entry::Checkpoint);
        state.save(self);
        self.aside.iter().for_each(|&entry| self.entries.push(entry));
    }
}

/// What can be kept in the log: values, handles, numbers, and options and tuples of them.
pub trait State: Copy {
    fn save(self, log: &mut Log);
    fn load(log: &mut Log) -> Option<Self>;
}

macro_rules! words {
    ($($ty:ty: $this:pat => $word:expr, $pattern:pat => $back:expr;)*) => {$(
        impl State for $ty {
            #[inline(always)]
            fn save(self, log: &mut Log) {
                let $this = self;
                log.write($word);
            }

            #[inline(always)]
            fn load(log: &mut Log) -> Option<Self> {
                match log.read() {
                    Some($pattern) => Some($back),
                    _ => None,
                }
            }
        }
    )*};
}

words! {
    Value: it => it, it => it;
    (): () => Value::None, Value::None => ();
    bool: it => Value::bool(it), it @ (Value::True | Value::False) => it == Value::True;
    i64: it => Value::Int(it), Value::Int(it) => it;
    u64: it => Value::Int(it as i64), Value::Int(it) => it as u64;
    usize: it => Value::Int(it as i64), Value::Int(it) => it as usize;
    f64: it => Value::float(it), Value::Float(it) => it.get();
    Class: it => it.into(), Value::Class(it) => it;
    value::Str: it => it.into(), Value::Str(it) => it;
    value::Bytes: it => it.into(), Value::Bytes(it) => it;
    value::List: it => it.into(), Value::List(it) => it;
    value::Tuple: it => it.into(), Value::Tuple(it) => it;
    value::Dict: it => it.into(), Value::Dict(it) => it;
    value::Set: it => it.into(), Value::Set(it) => it;
    value::Instance: it => it.into(), Value::Instance(it) => it;
    value::Cell: it => it.into(), Value::Cell(it) => it;
    value::Module: it => it.into(), Value::Module(it) => it;
}

impl<T> State for Handle<T> {
    fn save(self, log: &mut Log) {
        log.write(self.into());
    }

    fn load(log: &mut Log) -> Option<Self> {
        if let Value::Ext(object) = log.read()? { Some(Handle::assume(object)) } else { None }
    }
}

impl State for Probe {
    fn save(self, log: &mut Log) {
        (self.slot, self.perturb, self.tries).save(log);
    }

    fn load(log: &mut Log) -> Option<Self> {
        State::load(log).map(|(slot, perturb, tries)| Probe { slot, perturb, tries })
    }
}

impl<T: State> State for Option<T> {
    #[inline]
    fn save(self, log: &mut Log) {
        self.is_some().save(log);
        if let Some(inner) = self {
            inner.save(log);
        }
    }

    #[inline]
    fn load(log: &mut Log) -> Option<Self> {
        if bool::load(log)? { T::load(log).map(Some) } else { Some(None) }
    }
}

macro_rules! tuples {
    ($(($($part:ident $index:tt),+))*) => {$(
        impl<$($part: State),+> State for ($($part,)+) {
            #[inline]
            fn save(self, log: &mut Log) {
                $(self.$index.save(log);)+
            }

            #[inline]
            fn load(log: &mut Log) -> Option<Self> {
                Some(($($part::load(log)?,)+))
            }
        }
    )*};
}

tuples! { (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4) }

impl Vm {
    /// Does some work, unless an earlier play of this instruction has finished it; then its result is given again.
    #[inline]
    pub fn once<T: State>(&mut self, work: impl FnOnce(&mut Vm) -> Res<T>) -> Res<T> {
        let at = self.log.cursor;
        if let Some(result) = self.log.recall() {
            return result;
        }
        match work(self) {
            Ok(result) => {
                self.log.entries.truncate(at);
                result.save(&mut self.log);
                self.log.cursor = self.log.len();
                Ok(result)
            }
            Err(Fault::Pause) => Err(Fault::Pause),
            Err(fault) => Err(self.close_failed(at, fault)),
        }
    }

    /// Makes an exception the result of the work that was opened at `at`, and gives the fault to pass on.
    #[inline(never)]
    fn close_failed(&mut self, at: usize, fault: Fault) -> Fault {
        let (entry, fault) = match fault {
            Fault::Exhausted => (Entry::Exhausted, fault),
            _ => match self.exception_object(fault) {
                Ok(exception) => (Entry::Raised(exception), Fault::Raised(exception)),
                Err(other) => return other,
            },
        };
        self.log.entries.truncate(at);
        self.log.entries.push(entry);
        self.log.cursor = self.log.len();
        fault
    }

    /// Answers the request that the last entry stands for with an exception. Any other fault is passed on.
    pub(crate) fn answer_with(&mut self, fault: Fault) -> Res<()> {
        let fault = self.close_failed(self.log.len() - 1, fault);
        if fault.is_exception() { Ok(()) } else { Err(fault) }
    }

    /// Runs `turn` on a state until it breaks.
    #[inline]
    pub fn repeat<S: State, R: State>(
        &mut self,
        start: S,
        mut turn: impl FnMut(&mut Vm, S) -> Res<ControlFlow<R, S>>,
    ) -> Res<R> {
        self.repeat_in_place(start, |vm, state| {
            Ok(match turn(vm, *state)? {
                ControlFlow::Break(result) => Some(result),
                ControlFlow::Continue(next) => {
                    *state = next;
                    None
                }
            })
        })
    }

    /// Like [`Vm::repeat`], for a turn that records an effect in the state before it makes its first call.
    pub(crate) fn repeat_in_place<S: State, R: State>(
        &mut self,
        start: S,
        mut turn: impl FnMut(&mut Vm, &mut S) -> Res<Option<R>>,
    ) -> Res<R> {
        self.once(|vm| {
            let at = vm.log.cursor;
            let mut state = if at < vm.log.len() { vm.log.restore().unwrap_or(start) } else { start };
            let mut checkpoint_end = vm.log.cursor;
            let fault = loop {
                match turn(vm, &mut state) {
                    Ok(Some(result)) => return Ok(result),
                    Ok(None) => vm.log.cut(at),
                    Err(fault) => break fault,
                }
                (checkpoint_end, vm.just_collected) = (at, false);
                vm.heap.meter.charge(1)?;
                if vm.heap.meter.wants_collection() {
                    break vm.pause(Request::Collect);
                }
            };
            if matches!(fault, Fault::Pause | Fault::Full) {
                vm.log.checkpoint(at..checkpoint_end, state);
            }
            Err(fault)
        })
    }

    /// Has the interpreter do something that gives an answer. `prepare` runs only if there is none yet.
    #[inline]
    pub(crate) fn ask(&mut self, prepare: impl FnOnce(&mut Vm) -> Request) -> Res<Value> {
        self.log.recall().unwrap_or_else(|| {
            let request = prepare(self);
            Err(self.pause(request))
        })
    }

    #[inline(always)]
    pub(crate) fn pause(&mut self, request: Request) -> Fault {
        self.request = request;
        Fault::Pause
    }
}

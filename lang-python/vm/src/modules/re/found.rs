//! `re.Match`.

use std::ops::Range;

use stelp_python_regex::Matcher;

use super::pattern::{by_name, clipped};
use super::scan::Scanner;
use super::substitute;
use crate::prelude::*;

pub(super) struct Match {
    pub scanner: Scanner,
    /// The bytes that each group covers.
    pub groups: Buf<Option<Range<usize>>>,
    last_group: Option<usize>,
}

impl Payload for Match {
    fn ty(&self) -> Ty {
        Ty::RegexMatch
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.scanner.trace(tracer);
    }

    fn size(&self) -> usize {
        self.groups.size()
    }
}

type This = Handle<Match>;

pub const MEMBERS: &[Member] = &[
    method!(raw "group", group),
    method!("__getitem__(self, key, /)", lookup),
    method!("groups(self, /, default=)", |vm: &mut Vm, this: This, absent: Value| {
        each_group(&mut vm.heap, this, 1, |heap, group| text(heap, this, group, absent))
    }),
    method!("groupdict(self, /, default=)", |vm: &mut Vm, this: This, absent: Value| {
        let pattern = vm.heap.object(this).scanner.pattern;
        by_name(&mut vm.heap, pattern, |heap, group| text(heap, this, group, absent))
    }),
    method!("start(self, group=, /)", |vm: &mut Vm, this, group| Ok(span(vm, this, group)?.0)),
    method!("end(self, group=, /)", |vm: &mut Vm, this, group| Ok(span(vm, this, group)?.1)),
    method!("span(self, group=, /)", span),
    method!("expand(self, /, template)", substitute::expand),
    method!("__repr__(self, /)", |vm: &mut Vm, this: This| {
        let (span, whole) = (indexes(&vm.heap, this, 0)?, text(&mut vm.heap, this, 0, Value::None)?);
        Ok(format!("<re.Match object; span={span:?}, match={}>", clipped(vm, whole, 50)?))
    }),
    getter!("re", |vm: &mut Vm, this: This| Ok(vm.heap.object(this).scanner.pattern)),
    getter!("string", |vm: &mut Vm, this: This| Ok(vm.heap.object(this).scanner.string)),
    getter!("pos", |vm: &mut Vm, this: This| index(&vm.heap, this, vm.heap.object(this).scanner.start)),
    getter!("endpos", |vm: &mut Vm, this: This| index(&vm.heap, this, vm.heap.object(this).scanner.end)),
    getter!("lastindex", |vm: &mut Vm, this: This| Ok(vm.heap.object(this).last_group)),
    getter!("lastgroup", |vm: &mut Vm, this: This| {
        let Match { scanner, last_group, .. } = vm.heap.object(this);
        let names = vm.heap.object(scanner.pattern).regex.group_names();
        vm.charge(names.len())?;
        let name = names.into_iter().find(|&(_, group)| Some(group) == *last_group);
        name.map(|(name, _)| Text::copy_of(vm.meter(), name)).transpose()
    }),
    getter!("regs", |vm: &mut Vm, this: This| each_group(&mut vm.heap, this, 0, |heap, group| {
        let (start, end) = indexes(heap, this, group)?;
        heap.pair(Value::Int(start), Value::Int(end)).map(Value::Tuple)
    })),
];

/// Keeps the match that `matcher` has just found.
pub(super) fn record(heap: &mut Heap, scanner: Scanner, matcher: &Matcher) -> Res<This> {
    let groups = Buf::collect(&heap.meter, (0..scanner.groups(heap) + 1).map(|group| matcher.group(group)))?;
    heap.new_object(Match { scanner, groups, last_group: matcher.last_group() })
}

/// The number of the group that a program names or numbers.
fn number(vm: &mut Vm, this: This, group: Value) -> Res<usize> {
    let number = match vm.heap.payload(group) {
        Value::Str(name) => vm.heap.object(vm.heap.object(this).scanner.pattern).regex.group_named(vm.heap.str(name)),
        _ => vm.try_index(group)?.and_then(Value::small_int).and_then(|number| usize::try_from(number).ok()),
    };
    number
        .filter(|&number| number < vm.heap.object(this).groups.len())
        .ok_or_else(|| error!(IndexError, "no such group"))
}

fn text(heap: &mut Heap, this: This, group: usize, absent: Value) -> Res<Value> {
    let Match { scanner, ref groups, .. } = *heap.object(this);
    scanner.part(heap, groups[group].clone(), absent)
}

fn lookup(vm: &mut Vm, this: This, group: Value) -> Res<Value> {
    let group = number(vm, this, group)?;
    text(&mut vm.heap, this, group, Value::None)
}

/// Takes its arguments raw, because packing them would cost more than all the rest.
fn group(vm: &mut Vm, args: Args) -> Res<Value> {
    let (Some(this), None) = (args.values.first().and_then(|&this| vm.heap.downcast(this)), args.names) else {
        raise!(TypeError, "Match.group() takes no keyword arguments");
    };
    match args.values[1..] {
        [] => text(&mut vm.heap, this, 0, Value::None),
        [group] => lookup(vm, this, group),
        ref groups => {
            let groups = vm.heap.tuple_of(groups)?;
            let texts = vm.map(groups.into(), |vm, group| lookup(vm, this, group))?;
            vm.heap.freeze(texts).map(Value::Tuple)
        }
    }
}

fn each_group(heap: &mut Heap, this: This, first: usize, value: impl Fn(&mut Heap, usize) -> Res<Value>) -> Res<Tuple> {
    let groups = first..heap.object(this).groups.len();
    heap.meter.charge(groups.len())?;
    let mut values = Buf::with_capacity(&heap.meter, groups.len())?;
    for group in groups {
        let value = value(heap, group)?;
        values.push(&heap.meter, value)?;
    }
    heap.new_tuple(values)
}

/// Python's index for an offset in bytes.
fn index(heap: &Heap, this: This, offset: usize) -> Res<i64> {
    match heap.payload(heap.object(this).scanner.string) {
        Value::Str(text) => heap.char_index(text, offset).map(|index| index as i64),
        _ => Ok(offset as i64),
    }
}

fn indexes(heap: &Heap, this: This, group: usize) -> Res<(i64, i64)> {
    match &heap.object(this).groups[group] {
        Some(range) => Ok((index(heap, this, range.start)?, index(heap, this, range.end)?)),
        None => Ok((-1, -1)),
    }
}

fn span(vm: &mut Vm, this: This, group: Option<Value>) -> Res<(i64, i64)> {
    let group = group.map_or(Ok(0), |group| number(vm, this, group))?;
    indexes(&vm.heap, this, group)
}

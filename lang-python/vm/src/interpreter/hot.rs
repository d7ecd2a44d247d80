//! The hot loop: each instruction's common cases, none of which calls Python or pauses. Whatever an arm does not finish
//! goes to the general path, with nothing changed. Instructions that have no other cases are only here.

use stelp_python_compiler::{Conversion, Instr, Simple};

use super::Frame;
use super::attribute_cache::{Found, key_of};
use super::bind::takes_exactly;
use super::frame::{Exit, copy_values};
use super::loaded::{Loaded, make_constant};
use super::shortcut::Shortcuts;
use crate::heap::{FunctionData, GeneratorState, Order, Step, wrong_kind};
use crate::prelude::*;
use crate::protocol::{int_operation, number_operation, position};
use crate::value::{Function, Generator};

/// Why the hot loop has stopped.
pub(super) enum Event {
    General,
    Refuel,
    Call {
        dst: u16,
        base: u16,
        count: u16,
        has_receiver: bool,
    },
    Return(Value),
    Yield(Value),
    Suspend,
    /// A loop draws on a native iterator that may call.
    Advance {
        iterator: Value,
        dst: u16,
        target: u32,
    },
    Resume {
        generator: Generator,
        sent: Value,
        exit: Exit,
    },
    Failed(Fault),
}

#[inline(always)]
fn compare(heap: &Heap, op: CompareOp, left: Value, right: Value) -> Res<Option<bool>> {
    match (left, right) {
        (Value::Int(left), Value::Int(right)) => {
            let order = u8::from(left < right) | u8::from(left == right) << 1 | u8::from(left > right) << 2;
            Ok(Some(order & op as u8 != 0))
        }
        (Value::Float(left), Value::Float(right)) => Ok(Some(Order::of_floats(left.get(), right.get()).satisfies(op))),
        (Value::Str(left), Value::Str(right)) if matches!(op, CompareOp::Eq | CompareOp::Ne) => {
            Ok(Some(heap.same_text(left, right) == (op == CompareOp::Eq)))
        }
        _ => heap.plain_compare(op, left, right),
    }
}

/// The parts of the VM that the hot loop works on. It stays within one unit.
pub(super) struct Machinery<'vm> {
    pub heap: &'vm mut Heap,
    pub stack: &'vm mut [Value],
    pub frames: &'vm mut Vec<Frame>,
    pub loaded: &'vm mut Loaded,
    pub globals: &'vm mut [Value],
    pub unwatched_depth: u32,
    pub shortcuts: &'vm Shortcuts,
}

impl Machinery<'_> {
    /// Runs from the top frame's instruction, and leaves the then top frame at the one that caused the event.
    #[inline(always)]
    pub fn run(mut self) -> Event {
        let mut pc = top(self.frames).pc as usize;
        let event = run_frames(&mut self, &mut pc);
        top(self.frames).pc = pc as u32;
        event
    }
}

#[inline(always)]
fn top(frames: &mut [Frame]) -> &mut Frame {
    frames.last_mut().unwrap_or_else(|| wrong_kind())
}

#[inline(always)]
fn run_frames(machinery: &mut Machinery, pc: &mut usize) -> Event {
    let Machinery { heap, stack, frames, loaded, globals, unwatched_depth, shortcuts } = machinery;
    let (instrs, codes) = (&*loaded.unit.instrs, &*loaded.unit.codes);
    let mut registers = &mut stack[top(frames).base as usize..];
    macro_rules! reg {
        ($register:expr) => {
            registers[usize::from($register)]
        };
    }
    macro_rules! span {
        ($first:expr, $count:expr) => {
            registers[usize::from($first)..][..usize::from($count)]
        };
    }
    macro_rules! check {
        ($result:expr) => {
            match $result {
                Ok(value) => value,
                Err(fault) => return Event::Failed(fault),
            }
        };
    }
    macro_rules! or_general {
        ($option:expr) => {
            match $option {
                Some(value) => value,
                None => return Event::General,
            }
        };
    }
    macro_rules! jump_if {
        ($condition:expr, $target:expr) => {
            if $condition {
                *pc = $target as usize;
                continue;
            }
        };
    }
    macro_rules! go_back {
        ($target:expr, $cost:expr) => {{
            *pc = $target as usize;
            if heap.meter.burn($cost.into()) {
                return Event::Refuel;
            }
            continue;
        }};
    }
    macro_rules! arithmetic {
        ($op:expr, $dst:expr, $left:expr, $right:expr) => {
            reg!($dst) = or_general!(number_operation($op, $left, $right))
        };
    }
    loop {
        match instrs[*pc] {
            Instr::Move { dst, src } => reg!(dst) = reg!(src),
            Instr::Load { dst, value } => {
                reg!(dst) = match value {
                    Simple::None => Value::None,
                    Simple::True => Value::True,
                    Simple::False => Value::False,
                    Simple::Unbound => Value::Unbound,
                }
            }
            Instr::LoadInt { dst, value } => reg!(dst) = Value::Int(value.into()),
            Instr::LoadConstant { dst, constant } => {
                reg!(dst) = match loaded.constants[constant as usize] {
                    Value::Unbound => check!(make_constant(heap, &loaded.unit, &mut loaded.constants, constant)),
                    value => value,
                }
            }

            Instr::CheckBound { reg, .. } if !matches!(reg!(reg), Value::Unbound) => {}
            Instr::LoadGlobal { dst, global } => {
                let link = &loaded.links[global as usize];
                reg!(dst) = match globals[link.slot as usize] {
                    Value::Unbound if matches!(link.fallback, Value::Unbound) => return Event::General,
                    Value::Unbound => link.fallback,
                    value => value,
                };
            }
            Instr::StoreGlobal { src, global } => match loaded.links[global as usize].slot {
                0 => return Event::General,
                slot => globals[slot as usize] = reg!(src),
            },
            Instr::MakeCell { reg } => reg!(reg) = check!(heap.new_cell(reg!(reg))).into(),
            Instr::LoadCell { dst, cell, .. } => {
                let Value::Cell(cell) = reg!(cell) else { wrong_kind() };
                reg!(dst) = or_general!(heap.cell(cell).bound());
            }
            Instr::StoreCell { src, cell } => {
                let Value::Cell(cell) = reg!(cell) else { wrong_kind() };
                heap.set_cell(cell, reg!(src));
            }
            Instr::LoadCaptures { first } => {
                let frame = top(frames);
                let (values, count) =
                    (&heap.function(frame.function).values, codes[frame.code as usize].captures.len());
                copy_values(&mut span!(first, count), &values[values.len() - count..]);
            }

            Instr::Add { dst, a, b, in_place } => match (reg!(a), reg!(b)) {
                (Value::Int(left), Value::Int(right)) => reg!(dst) = Value::Int(or_general!(left.checked_add(right))),
                (Value::Str(left), Value::Str(right)) => reg!(dst) = check!(heap.concat(left, right)).into(),
                (Value::List(left), Value::List(right)) if !in_place => {
                    reg!(dst) = check!(heap.concat_lists(left, right)).into()
                }
                (left, right) => arithmetic!(BinaryOp::Add, dst, left, right),
            },
            Instr::Sub { dst, a, b, .. } => arithmetic!(BinaryOp::Sub, dst, reg!(a), reg!(b)),
            Instr::Mul { dst, a, b, .. } => arithmetic!(BinaryOp::Mul, dst, reg!(a), reg!(b)),
            Instr::Div { dst, a, b, .. } => arithmetic!(BinaryOp::Div, dst, reg!(a), reg!(b)),
            Instr::Mod { dst, a, b, .. } => arithmetic!(BinaryOp::Mod, dst, reg!(a), reg!(b)),
            Instr::Binary { op, dst, a, b, .. } => arithmetic!(op, dst, reg!(a), reg!(b)),
            Instr::AddInt { dst, a, b, .. } => arithmetic!(BinaryOp::Add, dst, reg!(a), Value::Int(b.into())),
            Instr::SubInt { dst, a, b, .. } => arithmetic!(BinaryOp::Sub, dst, reg!(a), Value::Int(b.into())),
            Instr::MulInt { dst, a, b, .. } => arithmetic!(BinaryOp::Mul, dst, reg!(a), Value::Int(b.into())),
            Instr::FloorDivInt { dst, a, b, .. } => arithmetic!(BinaryOp::FloorDiv, dst, reg!(a), Value::Int(b.into())),
            Instr::ModInt { dst, a, b, .. } => arithmetic!(BinaryOp::Mod, dst, reg!(a), Value::Int(b.into())),
            Instr::BinaryInt { op, dst, a, b, .. } => match reg!(a) {
                Value::Int(left) => reg!(dst) = or_general!(int_operation(op, left, b.into())),
                left => arithmetic!(op, dst, left, Value::Int(b.into())),
            },
            Instr::Unary { op, dst, src } => {
                reg!(dst) = match (op, reg!(src)) {
                    (UnaryOp::Not, operand) => Value::bool(!or_general!(heap.plain_truth(operand))),
                    (UnaryOp::Neg, Value::Int(number)) => Value::Int(or_general!(number.checked_neg())),
                    (UnaryOp::Neg, Value::Float(number)) => Value::float(-number.get()),
                    (UnaryOp::Invert, Value::Int(number)) => Value::Int(!number),
                    _ => return Event::General,
                }
            }
            Instr::Compare { op, dst, a, b } => {
                reg!(dst) = Value::bool(or_general!(check!(compare(heap, op, reg!(a), reg!(b)))));
            }
            Instr::Is { dst, a, b, when } => reg!(dst) = Value::bool((reg!(a) == reg!(b)) == when),
            Instr::In { dst, item, container, when } => {
                reg!(dst) = Value::bool(or_general!(check!(heap.plain_contains(reg!(container), reg!(item)))) == when);
            }

            Instr::Jump { target } => jump_if!(true, target),
            Instr::JumpIf { src, when, target } => jump_if!(or_general!(heap.plain_truth(reg!(src))) == when, target),
            Instr::JumpIfNone { src, when, target } => jump_if!(reg!(src).is_none() == when, target),
            Instr::JumpIfCompare { op, a, b, when, target } => {
                jump_if!(or_general!(check!(compare(heap, op, reg!(a), reg!(b)))) == when, target);
            }
            Instr::JumpIfCompareInt { op, a, b, when, target } => {
                jump_if!(or_general!(check!(compare(heap, op, reg!(a), Value::Int(b.into())))) == when, target);
            }
            Instr::JumpIfIn { item, container, when, target } => {
                jump_if!(or_general!(check!(heap.plain_contains(reg!(container), reg!(item)))) == when, target);
            }
            Instr::Loop { cost, target } => go_back!(target, cost),

            // A loop's state is a sequence and an index, the end of a range and its next number, or an iterator.
            Instr::ForStart { state, src } => {
                (reg!(state), reg!(state + 1)) = match reg!(src) {
                    source @ (Value::List(_) | Value::Tuple(_) | Value::Str(_)) => (source, Value::Int(0)),
                    Value::Range(range) if heap.range(range).step == 1 => {
                        (Value::Int(heap.range(range).stop), Value::Int(heap.range(range).start))
                    }
                    source => (or_general!(check!(heap.plain_iter(source))), Value::None),
                }
            }
            instr @ (Instr::ForNext { dst, state, cost, target } | Instr::ForPair { dst, state, cost, target }) => {
                let [source, cursor] = &mut span!(state, 2u8) else { wrong_kind() };
                let item = match (*source, cursor) {
                    (Value::Int(stop), Value::Int(next)) => {
                        (*next < stop).then(|| Value::Int(std::mem::replace(next, *next + 1)))
                    }
                    (Value::List(list), Value::Int(index)) => {
                        *index += 1;
                        heap.list(list).get(*index as usize - 1).copied()
                    }
                    (source, Value::Int(index)) => {
                        check!(heap.sequence_item(source, *index as usize)).map(|(item, next)| {
                            *index = next as i64;
                            item
                        })
                    }
                    (iterator @ (Value::Iter(_) | Value::Ext(_)), _) => match (check!(step(heap, iterator)), instr) {
                        (Step::Unsure, _) => {
                            heap.meter.burn(u32::from(cost));
                            return Event::Advance { iterator, dst, target };
                        }
                        (Step::Pair(first, second), Instr::ForPair { .. }) => {
                            let Instr::UnpackPair { a, b, .. } = instrs[target as usize] else { wrong_kind() };
                            (reg!(a), reg!(b)) = (first, second);
                            go_back!(target + 1, cost);
                        }
                        (step, _) => check!(heap.item_of(step)),
                    },
                    (Value::Generator(generator), _) if heap.generator(generator).state != GeneratorState::Finished => {
                        heap.meter.burn(u32::from(cost));
                        return Event::Resume { generator, sent: Value::None, exit: Exit::Loop { dst, target } };
                    }
                    _ => return Event::General,
                };
                if let Some(item) = item {
                    reg!(dst) = item;
                    go_back!(target, cost);
                }
            }

            Instr::UnpackPair { a, b, src } => {
                let Some(&[first, second]) = heap.plain_items(reg!(src)) else { return Event::General };
                (reg!(a), reg!(b)) = (first, second);
            }
            Instr::Unpack { first, count, src } => {
                let items = or_general!(heap.plain_items(reg!(src)).filter(|items| items.len() == usize::from(count)));
                copy_values(&mut span!(first, count), items);
            }

            Instr::BuildTuple { dst, first, count } => reg!(dst) = check!(heap.tuple_of(&span!(first, count))).into(),
            Instr::BuildList { dst, first, count } => reg!(dst) = check!(heap.list_of(&span!(first, count))).into(),
            Instr::BuildDict { dst, first, count } => {
                reg!(dst) = or_general!(check!(heap.plain_dict_of(&span!(first, 2 * usize::from(count))))).into();
            }
            Instr::BuildSlice { dst, first } => {
                reg!(dst) = check!(heap.new_slice(reg!(first), reg!(first + 1), reg!(first + 2)));
            }
            Instr::ListAppend { list, src } => {
                let Value::List(list) = reg!(list) else { wrong_kind() };
                check!(heap.push(list, reg!(src)));
            }
            Instr::SetAdd { set, src } => {
                let Value::Set(set) = reg!(set) else { wrong_kind() };
                or_general!(check!(heap.add_plainly(set, reg!(src))).then_some(()));
            }
            Instr::Format { dst, src, conversion: Conversion::None | Conversion::Str, has_spec: false, .. } => {
                reg!(dst) = match reg!(src) {
                    text @ Value::Str(_) => text,
                    Value::Int(number) => check!(heap.int_text(number)).into(),
                    _ => return Event::General,
                }
            }
            Instr::Concat { dst, first, count } => reg!(dst) = check!(heap.concat_all(&span!(first, count))).into(),

            Instr::GetItem { dst, object, key } => {
                reg!(dst) = match (reg!(object), reg!(key)) {
                    (Value::List(list), Value::Int(index)) => or_general!(item_at(heap.list(list), index)),
                    (object, key) => or_general!(check!(heap.plain_item(object, key))),
                }
            }
            Instr::GetItemInt { dst, object, key } => {
                reg!(dst) = match heap.sequence(reg!(object)) {
                    Some(items) => or_general!(item_at(items, key.into())),
                    None => or_general!(check!(heap.plain_item(reg!(object), Value::Int(key.into())))),
                }
            }
            Instr::GetSlice { dst, object, first } => {
                let bounds = [reg!(first), reg!(first + 1), reg!(first + 2)];
                reg!(dst) = or_general!(check!(heap.plain_slice(reg!(object), bounds)));
            }
            Instr::SetItem { object, key, src } => match (reg!(object), reg!(key)) {
                (Value::List(list), Value::Int(index)) => {
                    let items = heap.list_mut(list).0;
                    let position = or_general!(position(index, items.len()));
                    items[position] = reg!(src);
                }
                (object, key) => or_general!(check!(heap.set_plainly(object, key, reg!(src))).then_some(())),
            },
            Instr::GetAttr { dst, object, site } => {
                let site = &loaded.sites[site as usize];
                reg!(dst) = match reg!(object) {
                    Value::Instance(instance) => {
                        match (site.get(heap.instance(instance).key()), heap.instance(instance)) {
                            (Found::Slot(slot), data) => data.slots[*slot as usize],
                            (&Found::Item(index), _) => or_general!(
                                heap.sequence(heap.payload(instance.into()))
                                    .and_then(|items| item_at(items, index.into()))
                            ),
                            (&Found::InDict(name), _) => or_general!(heap.own_attribute(instance, heap.name(name))),
                            (found, _) => or_general!(cached_value(heap, globals, found)),
                        }
                    }
                    object => or_general!(cached_value(heap, globals, site.get(key_of(heap, object)))),
                }
            }
            Instr::SetAttr { object, src, site } => {
                let Value::Instance(instance) = reg!(object) else { return Event::General };
                let data = heap.instance_mut(instance);
                match *loaded.sites[site as usize].get(data.key()) {
                    Found::Slot(slot) => data.slots[slot as usize] = reg!(src),
                    Found::NewSlot(shape) => check!(heap.add_slot(instance, shape, reg!(src))),
                    _ => return Event::General,
                }
            }
            Instr::LoadMethod { base, object, site } => {
                let object = reg!(object);
                (reg!(base), reg!(base + 1)) = match (loaded.sites[site as usize].get(key_of(heap, object)), object) {
                    (&Found::Method(function), _) | (&Found::ClassMethod(function), Value::Class(_)) => {
                        (function.into(), object)
                    }
                    (&Found::UnlessInDict { name, function }, Value::Instance(instance)) => {
                        match heap.own_attribute(instance, heap.name(Str(name.into()))) {
                            Some(own) => (own, Value::Unbound),
                            None => (function.into(), object),
                        }
                    }
                    (&Found::NativeMethod(native), _) => (Value::Native(native), object),
                    (&Found::ClassMethod(function), _) => (function.into(), heap.class_of(object).into()),
                    (&Found::Slot(slot), Value::Instance(instance)) => {
                        (heap.instance(instance).slots[slot as usize], Value::Unbound)
                    }
                    (found, _) => (or_general!(cached_value(heap, globals, found)), Value::Unbound),
                }
            }

            Instr::Call { dst, base, count, method } => {
                let has_receiver = method && !matches!(reg!(base + 1), Value::Unbound);
                let result = match reg!(base) {
                    Value::Function(function) => {
                        let (data, first) = (heap.function(function), usize::from(base + 2 - u16::from(has_receiver)));
                        let (count, has_room) =
                            (usize::from(count + u16::from(has_receiver)), frames.len() < frames.capacity());
                        let caller = top(frames);
                        if data.unit == caller.unit
                            && let code = &codes[data.code as usize]
                            && takes_exactly(code, count)
                            && first + usize::from(code.registers) <= registers.len()
                            && caller.depth < *unwatched_depth
                            && has_room
                        {
                            caller.pc = *pc as u32;
                            let base = caller.base + first as u32;
                            let frame = Frame {
                                function,
                                unit: data.unit,
                                code: data.code,
                                pc: code.entry,
                                base,
                                top: base + u32::from(code.registers),
                                log_start: caller.log_start,
                                depth: caller.depth + loaded.weight,
                                generator: 0,
                                exit: Exit::Store(dst),
                            };
                            frames.push(frame);
                            registers = &mut registers[first..];
                            go_back!(code.entry, code.cost);
                        }
                        None
                    }
                    callee @ (Value::Native(_) | Value::Class(_)) => check!(shortcuts.call(
                        heap,
                        callee,
                        &span!(base + 2 - u16::from(has_receiver), count + u16::from(has_receiver))
                    )),
                    _ => None,
                };
                let Some(result) = result else { return Event::Call { dst, base, count, has_receiver } };
                reg!(dst) = result;
            }
            Instr::MakeFunction { dst, first, code } => {
                reg!(dst) = check!(make_function(heap, registers, loaded, top(frames).unit, code, first)).into();
            }
            Instr::Return { src } => {
                let result = reg!(src);
                let [.., caller, Frame { exit: Exit::Store(dst), unit, .. }] = &mut frames[..] else {
                    return Event::Return(result);
                };
                if caller.unit != *unit {
                    return Event::Return(result);
                }
                (registers, *pc) = (&mut stack[caller.base as usize..], caller.pc as usize);
                reg!(*dst) = result;
                frames.truncate(frames.len() - 1);
            }
            Instr::Suspend => return Event::Suspend,
            Instr::Yield { dst, src } => match top(frames).exit {
                Exit::Answer(sink) if check!(sink.take(heap, reg!(src))) => reg!(dst) = Value::None,
                _ => return Event::Yield(reg!(src)),
            },
            Instr::Send { value, source, throw: false, target } => match reg!(source) {
                Value::Generator(generator) if heap.generator(generator).state != GeneratorState::Finished => {
                    return Event::Resume { generator, sent: reg!(value), exit: Exit::Send { value, target } };
                }
                _ => return Event::General,
            },
            Instr::CallFinally { link, target } => {
                reg!(link) = Value::size(*pc + 1);
                jump_if!(true, target);
            }
            Instr::EndFinally { link } => match reg!(link) {
                Value::Int(next) => go_back!(next, 1u8),
                _ => return Event::General,
            },
            _ => return Event::General,
        }
        *pc += 1;
    }
}

#[inline(always)]
fn step(heap: &mut Heap, iterator: Value) -> Res<Step> {
    match iterator {
        Value::Iter(iterator) => heap.step(iterator),
        Value::Ext(object) => heap.step_object(object),
        _ => Ok(Step::Unsure),
    }
}

#[inline(always)]
fn item_at(items: &[Value], index: i64) -> Option<Value> {
    items.get(position(index, items.len())?).copied()
}

/// An attribute that needs no binding and is not in the instance.
#[inline(always)]
fn cached_value(heap: &Heap, globals: &[Value], found: &Found) -> Option<Value> {
    match *found {
        Found::Global(slot) => globals[slot as usize].bound(),
        Found::Member { namespace, position } => Some(heap.dict(Dict(namespace.into())).entry(position as usize).value),
        Found::Static(function) => Some(function.into()),
        Found::NativeFunction(native) => Some(Value::Native(native)),
        _ => None,
    }
}

#[inline(never)]
fn make_function(
    heap: &mut Heap,
    registers: &[Value],
    loaded: &Loaded,
    unit: u32,
    index: u32,
    first: u16,
) -> Res<Function> {
    let code = &loaded.unit.codes[index as usize];
    let keyword_defaults = code.parameters.keyword_defaults.iter().filter(|&&has_default| has_default).count();
    let count = usize::from(code.parameters.defaults) + keyword_defaults + usize::from(code.annotated);
    let given = if count == 0 { &[] } else { &registers[usize::from(first)..][..count] };
    let cells = code.captures.iter().map(|&register| registers[usize::from(register)]);
    let values = heap.spares.boxed(count + code.captures.len(), given.iter().copied().chain(cells));
    heap.new_function(FunctionData { unit, code: index, attributes: 0, values })
}

//! The general path: every case of an instruction that the hot loop left, written so that it can be replayed.

use stelp_python_compiler::{Conversion, Instr, Reg};

use super::attribute_cache::{Found, key_of};
use super::frame::{Exit, Frame, copy_values};
use crate::heap::wrong_kind;
use crate::prelude::*;
use crate::protocol::Values;

/// How an instruction that has done its work ends.
enum Then {
    Store(Reg, Value),
    Advance,
    JumpIf(bool, u32),
    /// It has set its frame's `pc`, pushed another frame, or left itself to the hot loop.
    Nothing,
}

impl Vm {
    /// Plays the top frame's instruction, with whatever its log holds.
    #[inline(never)]
    pub(super) fn play_instruction(&mut self) -> Res<()> {
        let &mut Frame { base, unit, pc, log_start, .. } = self.frame();
        self.log.rewind(log_start as usize);
        let then = self.execute(base as usize, unit as usize, self.units[unit as usize].unit.instrs[pc as usize])?;
        self.log.cut(log_start as usize);
        // If it has pushed a frame, that one's log starts here too.
        self.frame().log_start = log_start;
        match then {
            Then::Store(dst, value) => self.store_and_advance(dst, value),
            Then::JumpIf(true, target) => self.frame().pc = target,
            Then::Advance | Then::JumpIf(false, _) => self.frame().pc += 1,
            Then::Nothing => {}
        }
        self.just_collected &= self.frame().pc == pc;
        self.check_caches();
        Ok(())
    }

    #[inline(always)]
    fn execute(&mut self, base: usize, unit: usize, instr: Instr) -> Res<Then> {
        let is_fresh = !self.log.is_replaying();
        macro_rules! reg {
            ($register:expr) => {
                self.stack[base + usize::from($register)]
            };
        }
        macro_rules! operate {
            ($op:expr, $dst:expr, $a:expr, $right:expr, $in_place:expr) => {
                Then::Store($dst, self.operate($op, reg!($a), $right, $in_place)?)
            };
        }
        Ok(match instr {
            Instr::LoadIntrinsic { dst, intrinsic } => Then::Store(dst, self.intrinsic(intrinsic)?),
            Instr::CheckBound { name, .. } => return Err(self.unbound_variable(unit, name, false)),
            Instr::LoadCell { free, name, .. } => return Err(self.unbound_variable(unit, name, free)),
            Instr::LoadGlobal { dst, global } => Then::Store(dst, self.load_global(unit, global)?),
            Instr::StoreGlobal { src, global } => self.store_global(unit, global, reg!(src)).map(|()| Then::Advance)?,
            Instr::DeleteGlobal { global } => {
                self.store_global(unit, global, Value::Unbound).map(|()| Then::Advance)?
            }
            Instr::LoadName { dst, namespace, key, target } => match self.optional_item(reg!(namespace), reg!(key))? {
                Some(value) => {
                    reg!(dst) = value;
                    Then::JumpIf(true, target)
                }
                None => Then::Advance,
            },

            Instr::Add { dst, a, b, in_place } => operate!(BinaryOp::Add, dst, a, reg!(b), in_place),
            Instr::Sub { dst, a, b, in_place } => operate!(BinaryOp::Sub, dst, a, reg!(b), in_place),
            Instr::Mul { dst, a, b, in_place } => operate!(BinaryOp::Mul, dst, a, reg!(b), in_place),
            Instr::Div { dst, a, b, in_place } => operate!(BinaryOp::Div, dst, a, reg!(b), in_place),
            Instr::Mod { dst, a, b, in_place } => operate!(BinaryOp::Mod, dst, a, reg!(b), in_place),
            Instr::Binary { op, dst, a, b, in_place } => operate!(op, dst, a, reg!(b), in_place),
            Instr::AddInt { dst, a, b, in_place } => operate!(BinaryOp::Add, dst, a, Value::Int(b.into()), in_place),
            Instr::SubInt { dst, a, b, in_place } => operate!(BinaryOp::Sub, dst, a, Value::Int(b.into()), in_place),
            Instr::MulInt { dst, a, b, in_place } => operate!(BinaryOp::Mul, dst, a, Value::Int(b.into()), in_place),
            Instr::FloorDivInt { dst, a, b, in_place } => {
                operate!(BinaryOp::FloorDiv, dst, a, Value::Int(b.into()), in_place)
            }
            Instr::ModInt { dst, a, b, in_place } => operate!(BinaryOp::Mod, dst, a, Value::Int(b.into()), in_place),
            Instr::BinaryInt { op, dst, a, b, in_place } => operate!(op, dst, a, Value::Int(b.into()), in_place),
            Instr::Unary { op, dst, src } => Then::Store(dst, self.unary(op, reg!(src))?),
            Instr::Compare { op, dst, a, b } => Then::Store(dst, self.compare(op, reg!(a), reg!(b))?),
            Instr::In { dst, item, container, when } => {
                Then::Store(dst, Value::bool(self.contains(reg!(container), reg!(item))? == when))
            }

            Instr::JumpIf { src, when, target } => Then::JumpIf(self.truth(reg!(src))? == when, target),
            Instr::JumpIfCompare { op, a, b, when, target } => {
                Then::JumpIf(self.holds(op, reg!(a), reg!(b))? == when, target)
            }
            Instr::JumpIfCompareInt { op, a, b, when, target } => {
                Then::JumpIf(self.holds(op, reg!(a), Value::Int(b.into()))? == when, target)
            }
            Instr::JumpIfIn { item, container, when, target } => {
                Then::JumpIf(self.contains(reg!(container), reg!(item))? == when, target)
            }
            Instr::JumpIfCaught { exception, classes, when, target } => {
                Then::JumpIf(self.is_caught(reg!(exception), reg!(classes))? == when, target)
            }

            Instr::ForStart { state, src } => {
                let iterator = self.iter(reg!(src))?;
                reg!(state + 1) = Value::None;
                Then::Store(state, iterator)
            }
            Instr::ForNext { state, .. } | Instr::ForPair { state, .. } if !reg!(state + 1).is_none() => Then::Nothing,
            Instr::ForNext { dst, state, cost, target } | Instr::ForPair { dst, state, cost, target } => {
                self.charge(usize::from(cost))?;
                let item = self.next(reg!(state))?;
                reg!(dst) = item.unwrap_or(reg!(dst));
                Then::JumpIf(item.is_some(), target)
            }
            Instr::UnpackPair { a, b, src } => {
                let items = self.unpack(reg!(src), 2)?;
                reg!(a) = self.heap.list(items)[0];
                Then::Store(b, self.heap.list(items)[1])
            }
            Instr::Unpack { first, count, src } => {
                let items = self.unpack(reg!(src), count.into())?;
                copy_values(&mut self.stack[base + usize::from(first)..], self.heap.list(items));
                Then::Advance
            }
            Instr::UnpackStar { first, before, after, src } => {
                let items = self.unpack_star(reg!(src), before.into(), after.into())?;
                copy_values(&mut self.stack[base + usize::from(first)..], self.heap.list(items));
                Then::Advance
            }

            Instr::BuildSet { dst, first, count } => {
                let set = self.once(|vm| vm.heap.new_set())?;
                self.each_register(base + usize::from(first), count, 1, |vm, at| vm.set_add(set, vm.stack[at]))?;
                Then::Store(dst, set.into())
            }
            Instr::BuildDict { dst, first, count } => {
                let dict = self.once(|vm| vm.heap.new_dict())?;
                let add = |vm: &mut Vm, at: usize| vm.dict_set(dict, vm.stack[at], vm.stack[at + 1]);
                self.each_register(base + usize::from(first), count, 2, add)?;
                Then::Store(dst, dict.into())
            }
            Instr::SetAdd { set, src } => {
                let Value::Set(set) = reg!(set) else { wrong_kind() };
                self.set_add(set, reg!(src)).map(|()| Then::Advance)?
            }
            Instr::Format { dst, src, conversion, has_spec, spec } => {
                let spec = if has_spec { reg!(spec) } else { Value::None };
                Then::Store(dst, self.format_field(reg!(src), conversion, spec)?.into())
            }

            Instr::GetItem { dst, object, key } => self.read_item(dst, reg!(object), reg!(key))?,
            Instr::GetItemInt { dst, object, key } => self.read_item(dst, reg!(object), Value::Int(key.into()))?,
            Instr::GetSlice { dst, object, first } => {
                let slice = self.heap.new_slice(reg!(first), reg!(first + 1), reg!(first + 2))?;
                self.read_item(dst, reg!(object), slice)?
            }
            Instr::SetItem { object, key, src } => {
                let values = [reg!(object), reg!(key), reg!(src)];
                if is_fresh && let Some(Value::Function(function)) = self.heap.special(values[0], name!("__setitem__"))
                {
                    return self.enter(function, Args::new(&values), self.top(), Exit::Discard).map(|()| Then::Nothing);
                }
                self.set_item(values[0], values[1], values[2]).map(|()| Then::Advance)?
            }
            Instr::DeleteItem { object, key } => self.delete_item(reg!(object), reg!(key)).map(|()| Then::Advance)?,
            Instr::GetAttr { dst, object, site } => {
                let (object, name) = (reg!(object), self.site_name(unit, site)?);
                if is_fresh && self.cache_read(unit, site, object, name)? {
                    return Ok(Then::Nothing);
                }
                match *self.units[unit].sites[site as usize].get(key_of(&self.heap, object)) {
                    Found::Property(function) if is_fresh => self
                        .enter(function, Args::new(&[object]), self.top(), Exit::Store(dst))
                        .map(|()| Then::Nothing)?,
                    Found::Getter(native) if is_fresh => match self.run_native(native, Args::new(&[object])) {
                        // The cache may be gone by the replay, which has to find the log as the general way leaves it.
                        Err(Fault::Pause | Fault::Full) => {
                            let start = self.frame().log_start;
                            self.log.cut(start as usize);
                            Then::Store(dst, self.read_attribute(unit, object, name)?)
                        }
                        result => Then::Store(dst, result?),
                    },
                    _ => Then::Store(dst, self.read_attribute(unit, object, name)?),
                }
            }
            Instr::LoadMethod { base: callee, object, site } => {
                let (object, name) = (reg!(object), self.site_name(unit, site)?);
                if is_fresh && self.cache_read(unit, site, object, name)? {
                    return Ok(Then::Nothing);
                }
                if is_fresh
                    && let Some((function @ Value::Function(_), receiver, _)) =
                        crate::types::find_through_super(&self.heap, object, self.heap.name(name))
                {
                    reg!(callee) = function;
                    return Ok(Then::Store(callee + 1, receiver));
                }
                reg!(callee) = self.read_attribute(unit, object, name)?;
                Then::Store(callee + 1, Value::Unbound)
            }
            Instr::SetAttr { object, src, site } => {
                let (object, value, name) = (reg!(object), reg!(src), self.site_name(unit, site)?);
                if !(is_fresh && self.cache_write(unit, site, object, name, value)?) {
                    self.set_attribute(object, name, value)?;
                }
                Then::Advance
            }
            Instr::DeleteAttr { object, site } => {
                let name = self.site_name(unit, site)?;
                self.set_attribute(reg!(object), name, Value::Unbound).map(|()| Then::Advance)?
            }

            Instr::Call { dst, base: callee, count, method } => {
                self.call_from_registers(dst, base + usize::from(callee), count, method, None)?
            }
            Instr::CallKeywords { dst, base: callee, count, method, names } => {
                let Value::Tuple(names) = self.constant(unit, names)? else { wrong_kind() };
                self.call_from_registers(dst, base + usize::from(callee), count, method, Some(names))?
            }
            Instr::CallSpread { dst, base: callee } => {
                let (function, positional) = (reg!(callee), reg!(callee + 1));
                let keywords = if let Value::Dict(keywords) = reg!(callee + 2) { Some(keywords) } else { None };
                if self.heap.sequence(positional).is_none() && !self.is_iterable(positional) {
                    let (function, actual) = (self.callee_name(function)?, self.heap.type_name(positional));
                    raise!(TypeError, "{function} argument after * must be an iterable, not {actual}");
                }
                let positional = self.to_tuple(positional)?;
                let (values, names) = self.spread(&[], positional, keywords)?;
                self.call_generally(dst, base + usize::from(callee), function, Args { values: &values, names })?;
                Then::Nothing
            }
            Instr::Send { value, source, throw, target } => {
                let (result, finished) = self.delegate(reg!(source), reg!(value), throw)?;
                reg!(value) = result;
                Then::JumpIf(finished, target)
            }

            Instr::Raise { src, has_cause, cause } => {
                let exception = self.to_exception(reg!(src))?;
                if has_cause {
                    let cause = self.to_cause(reg!(cause))?;
                    self.heap.set_cause(exception, cause);
                }
                return Err(Fault::Raised(exception));
            }
            Instr::RaiseHandled => {
                let none = || error!(RuntimeError, "No active exception to reraise");
                return Err(self.handled_exception().map_or_else(none, Fault::Raised));
            }
            Instr::Reraise { src } | Instr::EndFinally { link: src } => {
                return Err(Fault::Raised(self.to_exception(reg!(src))?));
            }

            Instr::Import { dst, leaf, module } => {
                let name = self.units[unit].unit.name(module).to_owned();
                Then::Store(dst, self.import_statement(unit, &name, leaf)?.into())
            }
            Instr::ImportFrom { dst, module, name } => {
                let (Value::Module(module), name) = (reg!(module), self.constant_str(unit, name)?) else {
                    wrong_kind()
                };
                Then::Store(dst, self.import_from(unit, module, name)?)
            }

            // These get here only to be tried again after a collection.
            Instr::Move { .. }
            | Instr::Load { .. }
            | Instr::LoadInt { .. }
            | Instr::LoadConstant { .. }
            | Instr::MakeCell { .. }
            | Instr::StoreCell { .. }
            | Instr::LoadCaptures { .. }
            | Instr::Is { .. }
            | Instr::Jump { .. }
            | Instr::JumpIfNone { .. }
            | Instr::Loop { .. }
            | Instr::BuildTuple { .. }
            | Instr::BuildList { .. }
            | Instr::BuildSlice { .. }
            | Instr::ListAppend { .. }
            | Instr::Concat { .. }
            | Instr::MakeFunction { .. }
            | Instr::Return { .. }
            | Instr::Suspend
            | Instr::Yield { .. }
            | Instr::CallFinally { .. } => Then::Nothing,
        })
    }

    #[cold]
    fn unbound_variable(&self, unit: usize, name: u32, free: bool) -> Fault {
        let (name, reason) = (self.units[unit].unit.name(name), "where it is not associated with a value");
        if free {
            error!(NameError, "cannot access free variable '{name}' {reason} in enclosing scope")
        } else {
            error!(UnboundLocalError, "cannot access local variable '{name}' {reason}")
        }
    }

    fn each_register(
        &mut self,
        first: usize,
        count: u16,
        stride: usize,
        work: impl Fn(&mut Vm, usize) -> Res<()>,
    ) -> Res<()> {
        self.repeat(0, |vm, index: usize| {
            if index == usize::from(count) {
                Ok(Break(()))
            } else {
                work(vm, first + index * stride).map(|()| Continue(index + 1))
            }
        })
    }

    fn format_field(&mut self, value: Value, conversion: Conversion, spec: Value) -> Res<Str> {
        let value = match conversion {
            Conversion::None => value,
            Conversion::Str => self.to_str(value)?.into(),
            Conversion::Repr => self.repr(value)?.into(),
            Conversion::Ascii => self.call_library("builtins", "ascii", &[value])?,
        };
        let spec = if let Value::Str(spec) = spec { spec } else { self.heap.new_str("")? };
        self.format(value, spec)
    }

    fn read_item(&mut self, dst: Reg, object: Value, key: Value) -> Res<Then> {
        if !self.log.is_replaying()
            && let Some(Value::Function(function)) = self.heap.special(object, name!("__getitem__"))
        {
            return self
                .enter(function, Args::new(&[object, key]), self.top(), Exit::Store(dst))
                .map(|()| Then::Nothing);
        }
        Ok(Then::Store(dst, self.get_item(object, key)?))
    }

    fn read_attribute(&mut self, unit: usize, object: Value, name: Str) -> Res<Value> {
        match object {
            Value::Module(module) if self.is_trusted_with(unit, module) => self.trusted_module_attribute(module, name),
            _ => self.get_attribute(object, name),
        }
    }

    fn call_from_registers(
        &mut self,
        dst: Reg,
        at: usize,
        count: u16,
        method: bool,
        names: Option<Tuple>,
    ) -> Res<Then> {
        let first = if method && self.stack[at + 1] != Value::Unbound { at + 1 } else { at + 2 };
        let values = Values::from_slice(&self.stack[first..at + 2 + usize::from(count)]);
        self.call_generally(dst, at, self.stack[at], Args { values: &values, names }).map(|()| Then::Nothing)
    }
}

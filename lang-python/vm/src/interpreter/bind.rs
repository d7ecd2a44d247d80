//! Matching a call's arguments to a Python function's parameters.

use stelp_python_compiler::{Code, Unit};

use super::frame::{Exit, copy_values};
use crate::prelude::*;
use crate::protocol::Values;
use crate::value::Function;

/// Whether `count` positional arguments need nothing but defaults to be the code's parameters.
#[inline(always)]
fn takes_just(code: &Code, count: usize) -> bool {
    let parameters = &code.parameters;
    let positional = usize::from(parameters.positional);
    parameters.names.len() == positional
        && !parameters.rest
        && !parameters.keywords
        && positional.wrapping_sub(count) <= usize::from(parameters.defaults)
}

#[inline(always)]
pub(super) fn takes_exactly(code: &Code, count: usize) -> bool {
    count == code.parameters.names.len() && takes_just(code, count)
}

impl Vm {
    /// Enters a function whose `count` positional arguments are on the stack from `base`, if all that is left to do is
    /// to add defaults.
    #[inline(always)]
    pub(super) fn enter_in_place(&mut self, function: Function, base: usize, count: usize, exit: Exit) -> Res<bool> {
        let code = self.code_of(function);
        if !takes_just(code, count) {
            return Ok(false);
        }
        let (positional, defaults) = (usize::from(code.parameters.positional), usize::from(code.parameters.defaults));
        self.push_frame(function, base, exit, true)?;
        if count < positional {
            let defaults = &self.heap.function(function).values[defaults - (positional - count)..defaults];
            copy_values(&mut self.stack[base + count..], defaults);
        }
        Ok(true)
    }

    /// Enters a function with a frame at `base`. Nothing has changed if it fails.
    pub(super) fn enter(&mut self, function: Function, args: Args, base: usize, exit: Exit) -> Res<()> {
        let (code, count) = (self.code_of(function), args.values.len());
        let bound;
        let values = if args.names.is_none() && takes_exactly(code, count) {
            args.values
        } else {
            bound = self.bind_parameters(function, args)?;
            &bound
        };
        self.push_frame(function, base, exit, true)?;
        copy_values(&mut self.stack[base..], values);
        Ok(())
    }

    fn bind_parameters(&mut self, function: Function, args: Args) -> Res<Values> {
        let (unit, code) = (self.heap.function(function).unit as usize, self.heap.function(function).code as usize);
        let unit = &*self.units[unit].unit;
        let (heap, call) = (&mut self.heap, Callee { unit, code: &unit.codes[code], function });
        let parameters = &call.code.parameters;
        let (positional, given) = (usize::from(parameters.positional), args.positional(heap));
        let (fixed, extra) = given.split_at(given.len().min(positional));
        let mut values = Values::from_slice(fixed);
        values.resize(parameters.names.len(), Value::Unbound);

        let others = if parameters.keywords { Some(heap.new_dict()?) } else { None };
        for (index, &value) in args.values[given.len()..].iter().enumerate() {
            heap.meter.charge(1 + values.len() / 8)?;
            let Some(Value::Str(key)) = args.names.map(|names| heap.tuple(names)[index]) else { continue };
            let (name, first) = (heap.str(key), usize::from(parameters.positional_only));
            match (parameters.names[first..].iter().position(|&parameter| unit.name(parameter) == name), others) {
                (Some(offset), _) if values[first + offset] == Value::Unbound => values[first + offset] = value,
                (Some(_), _) => return Err(call.error(heap, format_args!("got multiple values for argument '{name}'"))),
                (None, Some(others)) => heap.set_str(others, key, value)?,
                (None, None) => return Err(call.unexpected_keyword(heap, name, args)),
            }
        }
        if !extra.is_empty() && !parameters.rest {
            return Err(call.too_many(heap, given.len(), &values[positional..]));
        }

        let required = positional - usize::from(parameters.defaults);
        let has_default =
            (0..positional).map(|index| index >= required).chain(parameters.keyword_defaults.iter().copied());
        let optional =
            values.iter_mut().zip(has_default).filter_map(|(value, has_default)| has_default.then_some(value));
        for (value, &default) in optional.zip(&heap.function(function).values) {
            *value = value.bound().unwrap_or(default);
        }
        if let Some(defaults) = heap.widened_defaults(function) {
            for (value, &default) in values[..positional].iter_mut().rev().zip(heap.tuple(defaults).iter().rev()) {
                *value = value.bound().unwrap_or(default);
            }
        }
        if values.contains(&Value::Unbound) {
            return Err(call.missing(heap, &values));
        }
        if parameters.rest {
            values.push(heap.tuple_of(extra)?.into());
        }
        values.extend(others.map(Value::Dict));
        Ok(values)
    }
}

/// Words the errors of a call.
struct Callee<'a> {
    unit: &'a Unit,
    code: &'a Code,
    function: Function,
}

fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

impl Callee<'_> {
    #[cold]
    fn error(&self, heap: &Heap, complaint: std::fmt::Arguments) -> Fault {
        let name = heap.assigned_name(self.function).unwrap_or(self.unit.name(self.code.qualified_name));
        error!(TypeError, "{name}() {complaint}")
    }

    #[cold]
    fn unexpected_keyword(&self, heap: &Heap, name: &str, args: Args) -> Fault {
        let keys = args.names.map_or(&[][..], |names| heap.tuple(names));
        let is_given =
            |name: &&str| keys.iter().take(256).any(|key| matches!(key, Value::Str(key) if heap.str(*key) == *name));
        let positional_only = &self.code.parameters.names[..usize::from(self.code.parameters.positional_only)];
        let misplaced: Vec<_> = positional_only.iter().map(|&name| self.unit.name(name)).filter(is_given).collect();
        if misplaced.is_empty() {
            return self.error(heap, format_args!("got an unexpected keyword argument '{name}'"));
        }
        let names = misplaced.join(", ");
        self.error(heap, format_args!("got some positional-only arguments passed as keyword arguments: '{names}'"))
    }

    #[cold]
    fn too_many(&self, heap: &Heap, given: usize, keyword_only: &[Value]) -> Fault {
        let most = usize::from(self.code.parameters.positional);
        let takes = match usize::from(self.code.parameters.defaults) {
            0 => format!("{most} positional argument{}", plural(most)),
            defaults => format!("from {} to {most} positional arguments", most - defaults),
        };
        let given = match keyword_only.iter().filter_map(|value| value.bound()).count() {
            0 => format!("{given} {}", if given == 1 { "was" } else { "were" }),
            named => format!(
                "{given} positional argument{} (and {named} keyword-only argument{}) were",
                plural(given),
                plural(named)
            ),
        };
        self.error(heap, format_args!("takes {takes} but {given} given"))
    }

    #[cold]
    fn missing(&self, heap: &Heap, values: &[Value]) -> Fault {
        let parameters = &self.code.parameters;
        let positional = usize::from(parameters.positional);
        let (kind, among) = if values[..positional].contains(&Value::Unbound) {
            ("positional", 0..positional)
        } else {
            ("keyword-only", positional..values.len())
        };
        let unbound = among.filter(|&index| values[index] == Value::Unbound);
        let names: Vec<_> = unbound.map(|index| format!("'{}'", self.unit.name(parameters.names[index]))).collect();
        let list = match names.as_slice() {
            [one, other] => format!("{one} and {other}"),
            [others @ .., last] if !others.is_empty() => format!("{}, and {last}", others.join(", ")),
            _ => names.concat(),
        };
        self.error(
            heap,
            format_args!("missing {} required {kind} argument{}: {list}", names.len(), plural(names.len())),
        )
    }
}

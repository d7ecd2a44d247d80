//! A value as text: `repr`, `str` and `format`.

use crate::prelude::*;

impl Vm {
    pub fn repr(&mut self, value: Value) -> Res<Str> {
        match value {
            Value::Int(number) => self.heap.new_str(itoa::Buffer::new().format(number)),
            _ => self.text_by_method(value, name!("__repr__"), &[]),
        }
    }

    /// `repr(value)` for an error message.
    pub fn shown(&mut self, value: Value) -> Res<String> {
        let text = self.repr(value)?;
        self.meter().reserve(2 * self.heap.str(text).len())?;
        Ok(self.heap.str(text).to_owned())
    }

    /// `str(value)`
    #[inline]
    pub fn to_str(&mut self, value: Value) -> Res<Str> {
        match value {
            Value::Str(string) => Ok(string),
            Value::Int(_) => self.repr(value),
            _ => self.text_by_method(value, name!("__str__"), &[]),
        }
    }

    /// `format(value, spec)`
    pub fn format(&mut self, value: Value, spec: Str) -> Res<Str> {
        match value {
            Value::Str(_) | Value::Int(_) if self.heap.str(spec).is_empty() => self.to_str(value),
            _ => self.text_by_method(value, name!("__format__"), &[spec.into()]),
        }
    }

    fn text_by_method(&mut self, value: Value, name: Name, values: &[Value]) -> Res<Str> {
        let result = self.call_special(value, name, values)?.unwrap_or(Value::None);
        match (self.heap.payload(result), self.heap.type_name(result)) {
            (Value::Str(text), _) => Ok(text),
            (_, actual) if values.is_empty() => raise!(TypeError, "{name} returned non-string (type {actual})"),
            (_, actual) => raise!(TypeError, "{name} must return a str, not {actual}"),
        }
    }

    /// Makes the `repr` of a container, unless that is already being made further out: then it gives `cycle`.
    pub fn repr_once(&mut self, container: Value, cycle: &str, make: impl FnOnce(&mut Vm) -> Res<Str>) -> Res<Str> {
        self.once(|vm| {
            let outer = vm.once(|vm| {
                vm.charge(vm.showing.len() / 16)?;
                let outer = (!vm.showing.contains(&container)).then_some(vm.showing.len());
                vm.showing.extend(outer.map(|_| container));
                Ok(outer)
            })?;
            let Some(outer) = outer else { return vm.heap.new_str(cycle) };
            let result = make(vm);
            if result.as_ref().err().is_none_or(Fault::is_exception) {
                vm.showing.truncate(outer);
            }
            result
        })
    }

    /// `open`, the `repr` of each item with commas between, and `close`.
    pub fn repr_items(&mut self, open: &str, iterable: Value, close: &str) -> Res<Str> {
        let parts = self.map(iterable, |vm, item| vm.repr(item).map(Value::Str))?;
        self.heap.join(open, parts, ", ", close)
    }
}

impl Heap {
    /// Joins a list of strings between `open` and `close`.
    pub fn join(&mut self, open: &str, parts: List, separator: &str, close: &str) -> Res<Str> {
        let texts = self.list(parts).iter().map(|&part| if let Value::Str(part) = part { self.str(part) } else { "" });
        self.meter.charge(texts.len())?;
        let inner = texts.clone().fold(0, |sum: usize, text| sum.saturating_add(text.len() + separator.len()));
        let length = inner.saturating_sub(separator.len()).saturating_add(open.len() + close.len());
        let mut joined = Text::with_capacity(&self.meter, length)?;
        joined.push_str(&self.meter, open)?;
        for (index, text) in texts.enumerate() {
            joined.push_str(&self.meter, if index > 0 { separator } else { "" })?;
            joined.push_str(&self.meter, text)?;
        }
        joined.push_str(&self.meter, close)?;
        self.new_text(joined)
    }
}

//! Writes plain data as JSON. It gives up on whatever needs a program's code, which the library then converts first.

use std::vec;

use stelp_python_numeric::float;
use stelp_python_unicode::code_point_of;

use super::MAX_DEPTH;
use super::scalar::skip;
use crate::heap::Traits;
use crate::prelude::*;
use crate::text::spec::Spec;
use crate::types::number::format_integer;

struct Writer<'a> {
    heap: &'a Heap,
    out: Text,
    indent: Option<&'a str>,
    item_separator: &'a str,
    key_separator: &'a str,
    ensure_ascii: bool,
    allow_nan: bool,
    sort_keys: bool,
    open: Buf<Open<'a>>,
}

struct Open<'a> {
    container: Value,
    rest: Rest<'a>,
    has_begun: bool,
}

/// What a container has yet to write.
enum Rest<'a> {
    Items(&'a [Value]),
    /// From this position on.
    Entries(Dict, usize),
    Sorted(vec::IntoIter<(&'a str, Value, Value)>),
}

/// The document; nothing if the value is not plain.
#[expect(clippy::too_many_arguments, reason = "these are the options of `json.dumps`")]
pub fn write(
    vm: &mut Vm,
    value: Value,
    indent: Nullable<Str>,
    item_separator: Str,
    key_separator: Str,
    ensure_ascii: bool,
    allow_nan: bool,
    sort_keys: bool,
) -> Res<Option<Text>> {
    let heap = &vm.heap;
    let mut writer = Writer {
        heap,
        out: Text::new(),
        indent: indent.0.map(|indent| heap.str(indent)),
        item_separator: heap.str(item_separator),
        key_separator: heap.str(key_separator),
        ensure_ascii,
        allow_nan,
        sort_keys,
        open: Buf::new(),
    };
    let mut is_plain = writer.value(value)?;
    while is_plain && !writer.open.is_empty() {
        is_plain = writer.advance()?;
    }
    Ok(is_plain.then_some(writer.out))
}

impl<'a> Writer<'a> {
    #[inline]
    fn push(&mut self, text: &str) -> Res<()> {
        self.out.push_str(&self.heap.meter, text)
    }

    /// Writes a scalar or opens a container, and says whether it could.
    fn value(&mut self, value: Value) -> Res<bool> {
        let heap = self.heap;
        let (opener, rest) = match (heap.payload_unless(value, Traits::ITER), value) {
            (Value::List(list), _) => ("[", Rest::Items(heap.list(list))),
            (Value::Tuple(tuple), _) => ("[", Rest::Items(heap.tuple(tuple))),
            (_, Value::Dict(dict)) if !self.sort_keys => ("{", Rest::Entries(dict, 0)),
            (_, Value::Dict(dict)) => match self.sorted(dict)? {
                Some(entries) => ("{", entries),
                None => return Ok(false),
            },
            _ => return self.scalar(value),
        };
        heap.meter.charge(self.open.len() / 16)?;
        if self.open.iter().any(|outer| outer.container == value) {
            raise!(ValueError, "Circular reference detected");
        } else if self.open.len() == MAX_DEPTH {
            raise!(RecursionError, "maximum recursion depth exceeded while encoding a JSON object");
        }
        self.open.push(&heap.meter, Open { container: value, rest, has_begun: false })?;
        self.push(opener).map(|()| true)
    }

    /// The entries by key, if the keys are strings and so few that sorting them cannot hold up a time-out.
    fn sorted(&self, dict: Dict) -> Res<Option<Rest<'a>>> {
        const MOST_BYTES: usize = 1 << 18;
        let (heap, mut bytes) = (self.heap, 0);
        let mut entries = Buf::with_capacity(&heap.meter, heap.dict(dict).len())?;
        for entry in heap.dict(dict).iter() {
            let Value::Str(key) = entry.key else { return Ok(None) };
            bytes += 8 + heap.str(key).len();
            if bytes > MOST_BYTES {
                return Ok(None);
            }
            entries.push(&heap.meter, (heap.str(key), entry.key, entry.value))?;
        }
        heap.meter.charge(bytes / 4)?;
        entries.sort_unstable_by_key(|&(key, ..)| key);
        Ok(Some(Rest::Sorted(entries.into_vec().into_iter())))
    }

    /// Writes the next item of the innermost container, or its end.
    fn advance(&mut self) -> Res<bool> {
        self.heap.meter.charge(1)?;
        let Some(Open { rest, has_begun, .. }) = self.open.last_mut() else { return Ok(true) };
        let (next, closer) = match rest {
            Rest::Items(items) => (items.split_off_first().map(|&item| (None, item)), "]"),
            Rest::Sorted(entries) => (entries.next().map(|(_, key, value)| (Some(key), value)), "}"),
            Rest::Entries(dict, position) => {
                let next = self.heap.dict(*dict).next_from(*position).inspect(|(at, _)| *position = at + 1);
                (next.map(|(_, entry)| (Some(entry.key), entry.value)), "}")
            }
        };
        let has_begun = std::mem::replace(has_begun, true);
        let Some((key, value)) = next else {
            self.open.pop();
            if has_begun {
                self.new_line()?;
            }
            return self.push(closer).map(|()| true);
        };
        if has_begun {
            self.push(self.item_separator)?;
        }
        self.new_line()?;
        Ok(key.map_or(Ok(true), |key| self.key(key))? && self.value(value)?)
    }

    fn new_line(&mut self) -> Res<()> {
        let Some(indent) = self.indent else { return Ok(()) };
        self.push("\n")?;
        self.out.push_repeated(&self.heap.meter, indent, self.open.len())
    }

    fn key(&mut self, key: Value) -> Res<bool> {
        let quote = if matches!(self.heap.payload(key), Value::Str(_)) { "" } else { "\"" };
        self.push(quote)?;
        let is_plain = self.scalar(key)?;
        self.push(quote)?;
        self.push(self.key_separator).map(|()| is_plain)
    }

    fn scalar(&mut self, value: Value) -> Res<bool> {
        match self.heap.payload(value) {
            Value::Str(text) => self.string(self.heap.str(text))?,
            Value::Int(number) => self.push(itoa::Buffer::new().format(number))?,
            big @ Value::Big(_) => format_integer(self.heap, big, &Spec::EMPTY, &mut self.out)?,
            Value::Float(number) => self.float(number.get())?,
            Value::None => self.push("null")?,
            Value::True => self.push("true")?,
            Value::False => self.push("false")?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn float(&mut self, number: f64) -> Res<()> {
        self.heap.meter.charge(4)?;
        match (number, float::text::repr(number)) {
            (_, text) if number.is_finite() => self.push(&text),
            (_, text) if !self.allow_nan => {
                raise!(ValueError, "Out of range float values are not JSON compliant: {text}")
            }
            (f64::INFINITY, _) => self.push("Infinity"),
            (f64::NEG_INFINITY, _) => self.push("-Infinity"),
            _ => self.push("NaN"),
        }
    }

    fn string(&mut self, mut text: &str) -> Res<()> {
        let (meter, highest) = (&self.heap.meter, if self.ensure_ascii { b'~' } else { u8::MAX });
        self.push("\"")?;
        loop {
            let is_literal = |byte| (b' '..=highest).contains(&byte) && byte != b'"' && byte != b'\\';
            let (literal, rest) = text.split_at(skip(meter, text.as_bytes(), 0, is_literal)?);
            self.push(literal)?;
            let mut rest = rest.chars();
            let Some(character) = rest.next() else { return self.push("\"") };
            meter.charge(1)?;
            self.escape(character)?;
            text = rest.as_str();
        }
    }

    fn escape(&mut self, character: char) -> Res<()> {
        match (character, code_point_of(character)) {
            ('"', _) => self.push("\\\""),
            ('\\', _) => self.push("\\\\"),
            ('\x08', _) => self.push("\\b"),
            ('\x0c', _) => self.push("\\f"),
            ('\n', _) => self.push("\\n"),
            ('\r', _) => self.push("\\r"),
            ('\t', _) => self.push("\\t"),
            (_, code @ ..0x1_0000) => self.push(&format!("\\u{code:04x}")),
            _ => character.encode_utf16(&mut [0; 2]).iter().try_for_each(|unit| self.push(&format!("\\u{unit:04x}"))),
        }
    }
}

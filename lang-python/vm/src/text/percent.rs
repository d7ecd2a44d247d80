//! The `%` operator of `str`, `bytes` and `bytearray`: `%[(key)][flags][width][.precision]conversion`.

use stelp_python_unicode::code_point_of;

use super::bytearray::push_all;
use super::bytes::by_method;
use super::search::first;
use super::spec::{Align, Sign, Spec};
use super::string::character;
use super::subject::{Builder, Subject};
use super::template::FIELDS_PER_TURN;
use crate::prelude::*;
use crate::types::number::{format_integer, format_number};

pub const MEMBERS: &[Member] = &[
    method!("__mod__(self, value, /)", interpolate),
    method!("__rmod__(self, value, /)", |vm: &mut Vm, this: Value, other: Value| {
        let is_text = |value| vm.heap.is_instance(value, Ty::Str);
        match Subject::of(&vm.heap, other).filter(|_| is_text(other) == is_text(this)) {
            Some(template) => interpolate(vm, template, this),
            None => Ok(Value::NotImplemented),
        }
    }),
];

/// Room for most results.
const USUAL_LENGTH: usize = 48;

fn interpolate(vm: &mut Vm, template: Subject, arguments: Value) -> Res<Value> {
    // A bytearray could change between one turn and the next.
    let template = match template {
        Subject::Array(bytes) => {
            Subject::Array(vm.once(|vm| vm.heap.new_bytes(Buf::copy_of(vm.meter(), vm.heap.bytes(bytes))?))?)
        }
        _ => template,
    };
    vm.repeat((Value::None, 0, 0), |vm, (done, at, used)| {
        let (mut reader, mut out) =
            (Reader { template, arguments, at, used }, template.builder(vm.meter(), USUAL_LENGTH)?);
        let mut finished = false;
        for _ in 0..FIELDS_PER_TURN {
            finished = finished || reader.advance(vm, &mut out)?;
        }
        let mut text = template.with(&mut vm.heap, out.bytes)?;
        if let (Some(done), Some(more)) = (Subject::of(&vm.heap, done), Subject::of(&vm.heap, text)) {
            text = append(&mut vm.heap, done, more)?;
        }
        Ok(if finished { Break(text) } else { Continue((text, reader.at, reader.used)) })
    })
}

/// Adds to the result so far, in time that does not depend on its length. Nobody else has seen it yet.
fn append(heap: &mut Heap, done: Subject, more: Subject) -> Res<Value> {
    match (done, more) {
        (Subject::Str(done), Subject::Str(more)) => heap.concat(done, more).map(Value::Str),
        (Subject::Bytes(storage) | Subject::Array(storage), _) => push_all(heap, storage, more).map(|()| done.value()),
        _ => Ok(done.value()),
    }
}

#[derive(Default)]
struct Directive {
    left: bool,
    zeros: bool,
    alternate: bool,
    sign: Option<Sign>,
    width: usize,
    precision: Option<usize>,
    conversion: char,
}

/// A place in the template, and in its arguments.
struct Reader {
    template: Subject,
    arguments: Value,
    at: usize,
    used: usize,
}

impl Reader {
    /// Appends the text up to and including the next directive, and says whether that was the end.
    fn advance(&mut self, vm: &mut Vm, out: &mut Builder) -> Res<bool> {
        let (text, meter) = (self.template.view(&vm.heap), vm.meter());
        let found = first(meter, &text.bytes[self.at..], b"%")?.map(|distance| self.at + distance);
        out.push(meter, &text.bytes[self.at..found.unwrap_or(text.len())])?;
        let Some(percent) = found else { return self.check_all_used(&vm.heap).map(|()| true) };
        self.at = percent + 1;
        if self.skip(&vm.heap, b"%").is_some() {
            return out.push(meter, b"%").map(|()| false);
        }
        let (mut keyed, directive);
        if let Some(&letter @ (b's' | b'd' | b'r')) = text.bytes.get(self.at) {
            (keyed, directive) = (None, Directive { conversion: letter.into(), ..Directive::default() });
            self.at += 1;
        } else {
            keyed = self.keyed_argument(vm)?;
            directive = self.directive(&vm.heap, &mut keyed)?;
        }
        let value = self.next_argument(&vm.heap, &mut keyed)?;
        self.push_converted(vm, &directive, value, out).map(|()| false)
    }

    /// Consumes a byte if it is one of these.
    #[inline(always)]
    fn skip(&mut self, heap: &Heap, wanted: &[u8]) -> Option<u8> {
        let byte = *self.template.view(heap).bytes.get(self.at).filter(|byte| wanted.contains(byte))?;
        self.at += 1;
        Some(byte)
    }

    fn has_mapping(&self, heap: &Heap) -> bool {
        let is_own_kind =
            Subject::of(heap, self.arguments).is_some_and(|given| given.is_text() || !self.template.is_text());
        let is_tuple = matches!(heap.payload(self.arguments), Value::Tuple(_));
        !is_own_kind && !is_tuple && heap.special(self.arguments, name!("__getitem__")).is_some()
    }

    fn positional<'a>(&'a self, heap: &'a Heap) -> &'a [Value] {
        match heap.payload(self.arguments) {
            Value::Tuple(tuple) => heap.tuple(tuple),
            _ => std::slice::from_ref(&self.arguments),
        }
    }

    fn check_all_used(&self, heap: &Heap) -> Res<()> {
        if self.used < self.positional(heap).len() && !self.has_mapping(heap) {
            let kind = if self.template.is_text() { "string" } else { "bytes" };
            raise!(TypeError, "not all arguments converted during {kind} formatting");
        }
        Ok(())
    }

    fn next_argument(&mut self, heap: &Heap, keyed: &mut Option<Value>) -> Res<Value> {
        let value = keyed.take().or_else(|| self.positional(heap).get(self.used).copied());
        self.used += 1;
        value.ok_or_else(|| error!(TypeError, "not enough arguments for format string"))
    }

    /// The value for a `(key)`, if that comes next.
    fn keyed_argument(&mut self, vm: &mut Vm) -> Res<Option<Value>> {
        if self.skip(&vm.heap, b"(").is_none() {
            return Ok(None);
        } else if !self.has_mapping(&vm.heap) {
            raise!(TypeError, "format requires a mapping");
        }
        let (text, mut depth) = (self.template.view(&vm.heap), 1_usize);
        let closing = text.find(vm.meter(), self.at..text.len(), |character| {
            depth = depth + usize::from(character == '(') - usize::from(character == ')');
            depth == 0
        })?;
        let closing = closing.ok_or_else(|| error!(ValueError, "incomplete format key"))?;
        let source = if let Subject::Array(bytes) = self.template { Subject::Bytes(bytes) } else { self.template };
        let key = source.part(&mut vm.heap, self.at..closing.start)?;
        self.at = closing.end;
        vm.get_item(self.arguments, key).map(Some)
    }

    fn directive(&mut self, heap: &Heap, keyed: &mut Option<Value>) -> Res<Directive> {
        let mut directive = Directive::default();
        while let Some(flag) = self.skip(heap, b"-0#+ ") {
            heap.meter.charge(1)?;
            match flag {
                b'-' => directive.left = true,
                b'0' => directive.zeros = true,
                b'#' => directive.alternate = true,
                b' ' => directive.sign = directive.sign.or(Some(Sign::Space)),
                _ => directive.sign = Some(Sign::Plus),
            }
        }
        let width = self.number(heap, keyed, "width")?;
        (directive.width, directive.left) = (width.unsigned_abs(), directive.left || width < 0);
        if self.skip(heap, b".").is_some() {
            directive.precision = Some(self.number(heap, keyed, "precision")?.max(0).unsigned_abs());
        }
        self.skip(heap, b"hlL");
        let last = self.template.view(heap).char_at(self.at);
        (directive.conversion, self.at) = last.ok_or_else(|| error!(ValueError, "incomplete format"))?;
        Ok(directive)
    }

    fn number(&mut self, heap: &Heap, keyed: &mut Option<Value>, meaning: &str) -> Res<isize> {
        let too_big = || error!(ValueError, "{meaning} too big");
        if self.skip(heap, b"*").is_some() {
            return match heap.payload(self.next_argument(heap, keyed)?) {
                Value::Big(_) => raise!(OverflowError, "Python int too large to convert to C ssize_t"),
                other => isize::try_from(other.small_int().ok_or_else(|| error!(TypeError, "* wants int"))?)
                    .map_err(|_| too_big()),
            };
        }
        let mut number = 0_isize;
        while let Some(digit) = self.skip(heap, b"0123456789") {
            heap.meter.charge(1)?;
            number =
                number.checked_mul(10).and_then(|tens| tens.checked_add((digit - b'0').into())).ok_or_else(too_big)?;
        }
        Ok(number)
    }

    fn push_converted(&self, vm: &mut Vm, directive: &Directive, value: Value, out: &mut Builder) -> Res<()> {
        let is_text = self.template.is_text();
        let text = match directive.conversion {
            's' if is_text => Subject::Str(vm.to_str(value)?),
            'r' if is_text => Subject::Str(vm.repr(value)?),
            'r' | 'a' => Subject::Str(vm.ascii(value)?),
            's' | 'b' if !is_text => Subject::Bytes(bytes_of(vm, value)?),
            'c' => {
                let character = self.character_of(vm, value)?;
                return directive.pad(vm.meter(), 1, out, |out| out.push_char(vm.meter(), character));
            }
            'd' | 'i' | 'u' | 'o' | 'x' | 'X' => {
                let integer = integer_of(vm, value, directive.conversion, is_text)?;
                return directive.push_number(&vm.heap, integer, out);
            }
            'e' | 'E' | 'f' | 'F' | 'g' | 'G' => {
                let number = if is_text { Some(vm.to_f64(value)?) } else { vm.try_f64(value)? };
                let wrong = || error!(TypeError, "float argument required, not {}", vm.heap.type_name(value));
                return directive.push_number(&vm.heap, Value::float(number.ok_or_else(wrong)?), out);
            }
            other => {
                let (shown, code) = (if matches!(other, '\x1f'..='~') { other } else { '?' }, code_point_of(other));
                let index = self.template.index(&vm.heap, self.at)? - 1;
                raise!(ValueError, "unsupported format character '{shown}' ({code:#x}) at index {index}");
            }
        };
        let (heap, length) = (&vm.heap, text.length(&vm.heap).min(directive.precision.unwrap_or(usize::MAX)));
        directive.pad(&heap.meter, length, out, |out| {
            out.push(&heap.meter, &text.view(heap).bytes[..text.offset(heap, length)?])
        })
    }

    fn character_of(&self, vm: &mut Vm, value: Value) -> Res<char> {
        let is_text = self.template.is_text();
        let single =
            Subject::of(&vm.heap, value).filter(|given| given.is_text() == is_text && given.length(&vm.heap) == 1);
        if let Some((character, _)) = single.and_then(|single| single.view(&vm.heap).char_at(0)) {
            return Ok(character);
        }
        let number = vm.try_index(value)?.map(|number| number.small_int().unwrap_or(-1));
        match (number, is_text) {
            (None, true) => raise!(TypeError, "%c requires int or char"),
            (None, false) => raise!(TypeError, "%c requires an integer in range(256) or a single byte"),
            (Some(byte @ 0..256), _) => Ok(char::from(byte as u8)),
            (Some(code), true) => character(code).ok_or_else(|| error!(OverflowError, "%c arg not in range(0x110000)")),
            (Some(_), false) => raise!(OverflowError, "%c arg not in range(256)"),
        }
    }
}

fn bytes_of(vm: &mut Vm, value: Value) -> Res<Bytes> {
    let bytes = if let bytes @ Some(_) = by_method(vm, value)? { bytes } else { vm.try_bytes_like(value)? };
    let actual = vm.heap.type_name(value);
    bytes.ok_or_else(|| {
        error!(TypeError, "%b requires a bytes-like object, or an object that implements __bytes__, not '{actual}'")
    })
}

fn integer_of(vm: &mut Vm, value: Value, conversion: char, is_text: bool) -> Res<Value> {
    let is_decimal = matches!(conversion, 'd' | 'i' | 'u');
    if let Some(integer) = vm.try_index(value)? {
        return Ok(integer);
    } else if is_decimal && let Some(integer) = vm.call_special(value, name!("__int__"), &[])? {
        return vm.index(integer);
    }
    let (wanted, actual) = (if is_decimal { "a real number" } else { "an integer" }, vm.heap.type_name(value));
    let conversion = if conversion == 'i' && !is_text { 'd' } else { conversion };
    raise!(TypeError, "%{conversion} format: {wanted} is required, not {actual}")
}

impl Directive {
    /// Puts spaces around what `body` appends, which is `length` characters.
    fn pad(
        &self,
        meter: &Meter,
        length: usize,
        out: &mut Builder,
        body: impl FnOnce(&mut Builder) -> Res<()>,
    ) -> Res<()> {
        let spare = self.width.saturating_sub(length);
        out.fill(meter, ' ', if self.left { 0 } else { spare })?;
        body(out)?;
        out.fill(meter, ' ', if self.left { spare } else { 0 })
    }

    fn push_number(&self, heap: &Heap, number: Value, out: &mut Builder) -> Res<()> {
        if let (Value::Int(number), Directive { conversion: 'd', width: 0, precision: None, sign: None, .. }) =
            (number, self)
        {
            return out.push(&heap.meter, itoa::Buffer::new().format(number).as_bytes());
        }
        let (zeros, mut written) = (self.zeros && !self.left, Text::new());
        let spec = Spec {
            fill: if zeros { '0' } else { ' ' },
            align: if zeros { Some(Align::AfterSign) } else { self.left.then_some(Align::Left) },
            sign: self.sign,
            alternate: self.alternate,
            width: self.width,
            precision: self.precision,
            kind: Some(self.conversion),
            ..Spec::EMPTY
        };
        let format = if matches!(number, Value::Float(_)) { format_number } else { format_integer };
        format(heap, number, &spec, &mut written)?;
        out.push(&heap.meter, written.as_bytes())
    }
}

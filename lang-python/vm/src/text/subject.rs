//! A `str`, `bytes` or `bytearray` as the methods that they share see it: read through a [`View`], whose scans are
//! charged piece by piece, and made with a [`Builder`].

use std::ops::Range;

use crate::native::{Outcome, Place};
use crate::prelude::*;

/// How many bytes are looked at between two charges.
const PIECE: usize = 4_096;
/// How many bytes are looked at, one character at a time, for one step.
const BYTES_PER_STEP: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Str(Str),
    Bytes(Bytes),
    Array(Bytes),
}

impl Subject {
    /// The value as a subject, if it is of one of the three types or a subclass.
    #[inline(always)]
    pub fn of(heap: &Heap, value: Value) -> Option<Self> {
        match heap.payload(value) {
            Value::Str(string) => Some(Subject::Str(string)),
            Value::Bytes(bytes) => Some(Subject::Bytes(bytes)),
            Value::ByteArray(bytes) => Some(Subject::Array(bytes)),
            _ => None,
        }
    }

    #[inline]
    pub fn value(self) -> Value {
        match self {
            Subject::Str(string) => string.into(),
            Subject::Bytes(bytes) => Value::Bytes(bytes),
            Subject::Array(bytes) => Value::ByteArray(bytes),
        }
    }

    #[inline]
    pub fn is_text(self) -> bool {
        matches!(self, Subject::Str(_))
    }

    #[inline(always)]
    pub fn view(self, heap: &Heap) -> View<'_> {
        match self {
            Subject::Str(string) => {
                let text = heap.str(string);
                View { bytes: text.as_bytes(), text: Some(text), narrow: heap.is_ascii(string) }
            }
            Subject::Bytes(bytes) | Subject::Array(bytes) => View::of_bytes(heap.bytes(bytes)),
        }
    }

    /// Python's `len`.
    #[inline]
    pub fn length(self, heap: &Heap) -> usize {
        match self {
            Subject::Str(string) => heap.str_len(string),
            Subject::Bytes(bytes) | Subject::Array(bytes) => heap.bytes(bytes).len(),
        }
    }

    /// The byte offset of an index.
    #[inline]
    pub fn offset(self, heap: &Heap, index: usize) -> Res<usize> {
        if let Subject::Str(string) = self { heap.byte_offset(string, index) } else { Ok(index) }
    }

    /// The index of a byte offset.
    #[inline]
    pub fn index(self, heap: &Heap, offset: usize) -> Res<usize> {
        if let Subject::Str(string) = self { heap.char_index(string, offset) } else { Ok(offset) }
    }

    /// The part between two byte offsets, of the same type.
    #[inline]
    pub fn part(self, heap: &mut Heap, range: Range<usize>) -> Res<Value> {
        match self {
            Subject::Str(string) => heap.substring(string, range).map(Value::Str),
            Subject::Bytes(bytes) if range.len() == heap.bytes(bytes).len() => Ok(self.value()),
            Subject::Bytes(bytes) | Subject::Array(bytes) => {
                let part = Buf::copy_of(&heap.meter, &heap.bytes(bytes)[range])?;
                self.with(heap, part)
            }
        }
    }

    /// The result of a method that changed nothing: itself, or a copy if it is mutable.
    pub fn unchanged(self, heap: &mut Heap) -> Res<Value> {
        self.part(heap, 0..self.view(heap).len())
    }

    #[inline]
    pub fn builder(self, meter: &Meter, capacity: usize) -> Res<Builder> {
        Ok(Builder { bytes: Buf::with_capacity(meter, capacity)?, is_text: self.is_text() })
    }

    /// A value of the same type with these bytes, which for a `str` are whole characters.
    #[inline]
    pub fn with(self, heap: &mut Heap, bytes: Buf<u8>) -> Res<Value> {
        match self {
            Subject::Str(_) => heap.new_text(Text::from_utf8(bytes)?).map(Value::Str),
            Subject::Bytes(_) => heap.new_bytes(bytes).map(Value::Bytes),
            Subject::Array(_) => heap.new_bytes(bytes).map(Value::ByteArray),
        }
    }

    /// The value, if it can be combined with this one: a `str` for a `str`, or else anything bytes-like.
    #[inline(always)]
    pub fn try_partner(self, vm: &mut Vm, value: Value) -> Res<Option<Subject>> {
        Ok(match (self, vm.heap.payload(value)) {
            (Subject::Str(_), Value::Str(string)) => Some(Subject::Str(string)),
            (Subject::Str(_), _) => None,
            _ => vm.try_bytes_like(value)?.map(Subject::Bytes),
        })
    }

    /// The same, or an error. What a `str` method says differs from one to the next, so that is `complain`'s to make.
    #[inline]
    pub fn partner(self, vm: &mut Vm, value: Value, complain: impl FnOnce(&Heap) -> Fault) -> Res<Subject> {
        match self.try_partner(vm, value)? {
            Some(partner) => Ok(partner),
            None if self.is_text() => Err(complain(&vm.heap)),
            None => Err(not_bytes_like(&vm.heap, value)),
        }
    }
}

impl Argument for Subject {
    #[inline]
    fn convert(vm: &mut Vm, value: Value, place: Place) -> Res<Self> {
        Subject::of(&vm.heap, value).ok_or_else(|| place.mismatch(&vm.heap, "str", value))
    }
}

/// An argument whose right type depends on the receiver's.
#[derive(Clone, Copy)]
pub struct Operand {
    pub value: Value,
    pub place: Place,
}

impl Argument for Operand {
    #[inline]
    fn convert(_: &mut Vm, value: Value, place: Place) -> Res<Self> {
        Ok(Operand { value, place })
    }
}

impl Operand {
    #[inline]
    pub fn beside(self, vm: &mut Vm, this: Subject) -> Res<Subject> {
        this.partner(vm, self.value, |heap| self.place.mismatch(heap, "str", self.value))
    }
}

impl Outcome for Buf<u8> {
    fn into_value(self, heap: &mut Heap) -> Res<Value> {
        heap.new_bytes(self).map(Value::Bytes)
    }
}

#[cold]
fn not_bytes_like(heap: &Heap, value: Value) -> Fault {
    error!(TypeError, "a bytes-like object is required, not '{}'", heap.type_name(value))
}

impl Vm {
    /// The storage of a `bytes` or `bytearray`, or a copy of the contents of a `memoryview` or an `array`.
    pub fn try_bytes_like(&mut self, value: Value) -> Res<Option<Bytes>> {
        let stored = match self.heap.payload(value) {
            Value::Instance(_) | Value::Ext(_) => self.call_special(value, name!("tobytes"), &[])?,
            other => Some(other),
        };
        Ok(if let Some(Value::Bytes(bytes) | Value::ByteArray(bytes)) = stored { Some(bytes) } else { None })
    }

    pub fn bytes_like(&mut self, value: Value) -> Res<Bytes> {
        self.try_bytes_like(value)?.ok_or_else(|| not_bytes_like(&self.heap, value))
    }
}

/// Text or bytes as a row of characters. Each byte of binary data is the character with its number.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub bytes: &'a [u8],
    pub text: Option<&'a str>,
    /// Every character is one byte.
    pub narrow: bool,
}

impl<'a> View<'a> {
    pub fn of_bytes(bytes: &'a [u8]) -> Self {
        View { bytes, text: None, narrow: true }
    }

    #[inline]
    pub fn len(self) -> usize {
        self.bytes.len()
    }

    #[inline]
    pub fn all(self) -> Range<usize> {
        0..self.bytes.len()
    }

    /// Changes each byte of a copy. `convert` is also given the original of the byte before.
    #[inline]
    pub fn map_bytes(self, meter: &Meter, convert: impl Fn(u8, Option<u8>) -> u8) -> Res<Buf<u8>> {
        let (mut bytes, mut previous) = (Buf::copy_of(meter, self.bytes)?, None);
        for piece in bytes.chunks_mut(PIECE) {
            meter.charge(piece.len() / BYTES_PER_STEP)?;
            piece.iter_mut().for_each(|byte| *byte = convert(*byte, previous.replace(*byte)));
        }
        Ok(bytes)
    }

    /// Whether the character has properties here: in binary data only ASCII does.
    #[inline]
    pub fn knows(self, character: char) -> bool {
        character.is_ascii() || self.text.is_some()
    }

    #[inline]
    pub fn is_space(self, character: char) -> bool {
        match character {
            '!'..='~' => false,
            ' ' | '\t'..='\r' => true,
            _ => self.text.is_some() && stelp_python_unicode::is_space(character),
        }
    }

    #[inline]
    fn wide(self) -> Option<&'a str> {
        self.text.filter(|_| !self.narrow)
    }

    #[inline]
    fn boundary(self, offset: usize) -> usize {
        self.wide().map_or(offset, |text| text.floor_char_boundary(offset))
    }

    /// The character at an offset, and the offset after it.
    #[inline(always)]
    pub fn char_at(self, offset: usize) -> Option<(char, usize)> {
        match self.wide() {
            Some(text) => text[offset..].chars().next().map(|character| (character, offset + character.len_utf8())),
            None => self.bytes.get(offset).map(|&byte| (byte.into(), offset + 1)),
        }
    }

    /// The bytes of the first character within the range that passes the test.
    #[inline(always)]
    pub fn find(
        self,
        meter: &Meter,
        within: Range<usize>,
        mut test: impl FnMut(char) -> bool,
    ) -> Res<Option<Range<usize>>> {
        let mut from = within.start;
        while from < within.end {
            let to = self.boundary(within.end.min(from + PIECE));
            let found = match self.wide() {
                Some(text) => text[from..to].char_indices().find(|&(_, c)| test(c)).map(|(at, c)| (at, c.len_utf8())),
                None => self.bytes[from..to].iter().position(|&byte| test(byte.into())).map(|at| (at, 1)),
            };
            meter.charge(found.map_or(to - from, |(at, _)| at) / BYTES_PER_STEP)?;
            if let Some((at, size)) = found {
                return Ok(Some(from + at..from + at + size));
            }
            from = to;
        }
        Ok(None)
    }

    /// The bytes of the last character within the range that passes the test.
    #[inline]
    pub fn rfind(
        self,
        meter: &Meter,
        within: Range<usize>,
        mut test: impl FnMut(char) -> bool,
    ) -> Res<Option<Range<usize>>> {
        let mut to = within.end;
        while to > within.start {
            let from = self.boundary(within.start.max(to.saturating_sub(PIECE)));
            let found = match self.wide() {
                Some(text) => text[from..to].char_indices().rfind(|&(_, c)| test(c)).map(|(at, c)| (at, c.len_utf8())),
                None => self.bytes[from..to].iter().rposition(|&byte| test(byte.into())).map(|at| (at, 1)),
            };
            meter.charge((to - from - found.map_or(0, |(at, _)| at)) / BYTES_PER_STEP)?;
            if let Some((at, size)) = found {
                return Ok(Some(from + at..from + at + size));
            }
            to = from;
        }
        Ok(None)
    }

    /// Whether every character passes the test.
    #[inline]
    pub fn every(self, meter: &Meter, mut test: impl FnMut(char) -> bool) -> Res<bool> {
        Ok(self.find(meter, self.all(), |character| !test(character))?.is_none())
    }

    /// Visits each character with its byte offset.
    #[inline]
    pub fn for_each(self, meter: &Meter, mut visit: impl FnMut(usize, char) -> Res<()>) -> Res<()> {
        let mut offset = 0;
        while let Some((character, next)) = self.char_at(offset) {
            meter.charge(usize::from(!self.narrow || offset % BYTES_PER_STEP == 0))?;
            visit(offset, character)?;
            offset = next;
        }
        Ok(())
    }
}

/// Text or bytes being put together. Appending to plain bytes and checking them once is quicker than a [`Text`].
pub struct Builder {
    pub bytes: Buf<u8>,
    is_text: bool,
}

impl Builder {
    #[inline(always)]
    pub fn push(&mut self, meter: &Meter, part: &[u8]) -> Res<()> {
        match *part {
            [] => Ok(()),
            [byte] => self.bytes.push(meter, byte),
            _ => self.bytes.extend(meter, part),
        }
    }

    #[inline]
    pub fn push_char(&mut self, meter: &Meter, character: char) -> Res<()> {
        if self.is_one_byte(character) {
            return self.bytes.push(meter, character as u8);
        }
        self.bytes.extend(meter, character.encode_utf8(&mut [0; 4]).as_bytes())
    }

    #[inline]
    pub fn fill(&mut self, meter: &Meter, character: char, count: usize) -> Res<()> {
        if count == 0 {
            return Ok(());
        } else if self.is_one_byte(character) {
            return self.bytes.resize(meter, self.bytes.len().saturating_add(count), character as u8);
        }
        self.bytes.reserve(meter, count.saturating_mul(character.len_utf8()))?;
        (0..count).try_for_each(|_| meter.charge(1).and_then(|()| self.push_char(meter, character)))
    }

    #[inline(always)]
    fn is_one_byte(&self, character: char) -> bool {
        character.is_ascii() || !self.is_text
    }
}

impl Text {
    /// Appends a character `count` times.
    pub fn fill(&mut self, meter: &Meter, character: char, count: usize) -> Res<()> {
        const SPACES: &str = "                                                                ";
        match count {
            _ if character == ' ' && count <= SPACES.len() => self.push_str(meter, &SPACES[..count]),
            0..16 => (0..count).try_for_each(|_| self.push(meter, character)),
            _ => self.push_repeated(meter, character.encode_utf8(&mut [0; 4]), count),
        }
    }
}

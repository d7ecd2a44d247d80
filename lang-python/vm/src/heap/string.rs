//! Strings: UTF-8 with a count of characters, so that ASCII indexes directly and other text through a small cache.
//!
//! A lone surrogate is stored as a character of the unassigned plane 13; convert with
//! [`stelp_python_unicode::code_point_of`] and [`stelp_python_unicode::char_from_code_point`] where the number matters.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use super::{Heap, Object, slot, wrong_kind};
use crate::buffer::{Buf, Text};
use crate::fault::Res;
use crate::name::{Name, hash_bytes};
use crate::value::Str;

/// A concatenation at least this long goes in a buffer that the next one can extend.
const SHARED_FROM: usize = 256;
/// An offset table has an entry for every so many characters.
const STRIDE: usize = 32;
const OFFSET_TABLES: usize = 4;

pub(crate) struct Flat {
    pub(super) text: Text,
    chars: u32,
    /// Zero until it is first needed.
    hash: Cell<u32>,
}

/// The start of a buffer that only ever grows. Without reference counts nobody knows whether `s += x` may change `s`,
/// so instead the longer string shares the shorter one's buffer, which makes repeated appending linear.
pub(crate) struct Prefix {
    pub(super) buffer: Str,
    bytes: u32,
    chars: u32,
    hash: Cell<u32>,
}

/// Forgotten at each collection.
#[derive(Default)]
pub(super) struct Caches {
    /// The string of each ASCII character and then the empty string, or 0.
    short: Vec<u32>,
    /// For the long non-ASCII strings indexed last, the byte offset of every [`STRIDE`]th character.
    offsets: RefCell<Vec<(Str, Buf<u32>)>>,
}

impl Heap {
    #[inline]
    pub fn new_str(&mut self, text: &str) -> Res<Str> {
        match *text.as_bytes() {
            [byte] => self.short_str(usize::from(byte), text),
            _ => self.new_text(Text::copy_of(&self.meter, text)?),
        }
    }

    #[inline]
    pub fn new_text(&mut self, text: Text) -> Res<Str> {
        let chars = if text.is_ascii() { text.len() } else { text.chars().count() };
        self.new_counted(text, chars)
    }

    /// For a caller that knows the number of characters.
    #[inline(always)]
    pub fn new_counted(&mut self, text: Text, chars: usize) -> Res<Str> {
        match *text.as_bytes() {
            [] => self.short_str(128, ""),
            [byte] => self.short_str(usize::from(byte), &text),
            _ => self.store_str(text, chars),
        }
    }

    #[inline]
    pub fn new_char(&mut self, character: char) -> Res<Str> {
        self.new_str(character.encode_utf8(&mut [0; 4]))
    }

    #[inline(always)]
    fn store_str(&mut self, text: Text, chars: usize) -> Res<Str> {
        self.allocate(Object::Str(Flat { text, chars: chars as u32, hash: Cell::new(0) })).map(Str)
    }

    #[inline(always)]
    fn short_str(&mut self, index: usize, text: &str) -> Res<Str> {
        match self.strings.short.get(index) {
            Some(&at) if at != 0 => Ok(Str(u64::from(at))),
            _ => self.new_short_str(index, text),
        }
    }

    #[cold]
    fn new_short_str(&mut self, index: usize, text: &str) -> Res<Str> {
        let string = self.store_str(Text::copy_of(&self.meter, text)?, text.len())?;
        self.strings.short.resize(129, 0);
        self.strings.short[index] = string.0 as u32;
        Ok(string)
    }

    pub(super) fn trace_string_caches(&self, tracer: &mut super::Tracer) {
        self.strings.short.iter().for_each(|&at| tracer.address(at as usize));
        self.strings.offsets.borrow_mut().clear();
    }

    #[inline(always)]
    fn parts(&self, string: Str) -> (&str, usize, &Cell<u32>) {
        match self.objects.get(string.0 as usize) {
            Some(Object::Str(flat)) => (&flat.text, flat.chars as usize, &flat.hash),
            Some(Object::Prefix(prefix)) => (self.prefix_text(prefix), prefix.chars as usize, &prefix.hash),
            _ => wrong_kind(),
        }
    }

    #[inline(never)]
    fn prefix_text(&self, prefix: &Prefix) -> &str {
        &slot!(&self.objects, prefix.buffer, Str).text[..prefix.bytes as usize]
    }

    #[inline(always)]
    pub fn str(&self, string: Str) -> &str {
        self.parts(string).0
    }

    /// Python's `len`.
    #[inline(always)]
    pub fn str_len(&self, string: Str) -> usize {
        self.parts(string).1
    }

    #[inline(always)]
    pub fn is_ascii(&self, string: Str) -> bool {
        let (text, chars, _) = self.parts(string);
        text.len() == chars
    }

    /// The text with its hash. Hashing happens once, and was paid for when the string was made, except for a prefix.
    #[inline(always)]
    pub fn name(&self, string: Str) -> Name<'_> {
        let (text, _, hash) = self.parts(string);
        if hash.get() == 0 {
            hash.set(self.hash_text(text));
        }
        Name { text, hash: hash.get() }
    }

    #[inline(never)]
    fn hash_text(&self, text: &str) -> u32 {
        // If this empties the tank, the next charge reports it.
        self.meter.burn((text.len() / 64) as u32);
        hash_bytes(text.as_bytes())
    }

    #[inline(always)]
    pub fn same_text(&self, left: Str, right: Str) -> bool {
        if left == right {
            return true;
        }
        let (left, right) = (self.str(left).as_bytes(), self.str(right).as_bytes());
        if left.len() != right.len() {
            false
        } else if left.len() <= 12 {
            // A call of `memcmp` costs more than a word's worth of bytes.
            left.iter().zip(right).all(|(one, other)| one == other)
        } else {
            self.meter.burn((left.len() / 64) as u32);
            left == right
        }
    }

    /// The byte offset of the character at `index`, which is at most the string's length.
    #[inline]
    pub fn byte_offset(&self, string: Str, index: usize) -> Res<usize> {
        let (text, chars, _) = self.parts(string);
        if text.len() == chars {
            return Ok(index);
        } else if index >= chars {
            return Ok(text.len());
        }
        let start =
            if index < STRIDE { 0 } else { self.with_offsets(string, |offsets| offsets[index / STRIDE] as usize)? };
        Ok(text[start..].char_indices().nth(index % STRIDE).map_or(text.len(), |(offset, _)| start + offset))
    }

    /// The index of the character that starts at byte `offset`.
    pub fn char_index(&self, string: Str, offset: usize) -> Res<usize> {
        let (text, chars, _) = self.parts(string);
        if text.len() == chars {
            return Ok(offset);
        } else if offset < 8 * STRIDE {
            return Ok(text[..offset].chars().count());
        }
        self.with_offsets(string, |offsets| {
            let entry = offsets.partition_point(|&start| start as usize <= offset) - 1;
            entry * STRIDE + text[offsets[entry] as usize..offset].chars().count()
        })
    }

    fn with_offsets(&self, string: Str, read: impl FnOnce(&[u32]) -> usize) -> Res<usize> {
        let mut tables = self.strings.offsets.borrow_mut();
        if let Some((_, offsets)) = tables.iter().find(|(owner, _)| *owner == string) {
            return Ok(read(offsets));
        }
        let starts = self.str(string).char_indices().step_by(STRIDE).map(|(offset, _)| offset as u32);
        let offsets = Buf::collect(&self.meter, starts)?;
        let result = read(&offsets);
        tables.truncate(OFFSET_TABLES - 1);
        tables.insert(0, (string, offsets));
        Ok(result)
    }

    /// The one-character string at `index`, which is below the string's length.
    #[inline]
    pub fn char_at(&mut self, string: Str, index: usize) -> Res<Str> {
        let offset = self.byte_offset(string, index)?;
        let character = self.str(string)[offset..].chars().next().unwrap_or_default();
        self.new_char(character)
    }

    /// The part of a string between two byte offsets.
    #[inline]
    pub fn substring(&mut self, string: Str, bytes: Range<usize>) -> Res<Str> {
        let (text, chars, _) = self.parts(string);
        if bytes.len() == text.len() {
            return Ok(string);
        }
        let (ascii, part) = (text.len() == chars, Text::copy_of(&self.meter, &text[bytes])?);
        let length = part.len();
        if ascii { self.new_counted(part, length) } else { self.new_text(part) }
    }

    pub fn concat(&mut self, left: Str, right: Str) -> Res<Str> {
        let ((head, head_chars, _), (tail, tail_chars, _)) = (self.parts(left), self.parts(right));
        let (bytes, chars) = (head.len() + tail.len(), head_chars + tail_chars);
        if tail.is_empty() {
            return Ok(left);
        } else if head.is_empty() {
            return Ok(right);
        }
        let buffer = if let Some(buffer) = self.extensible_buffer(left)
            && tail.len() < head.len()
        {
            let tail = Text::copy_of(&self.meter, tail)?;
            slot!(&mut self.objects, buffer, Str).text.push_str(&self.meter, &tail)?;
            buffer
        } else {
            let mut text = Text::with_capacity(&self.meter, bytes)?;
            text.push_str(&self.meter, head)?;
            text.push_str(&self.meter, tail)?;
            let string = self.store_str(text, chars)?;
            if bytes < SHARED_FROM {
                return Ok(string);
            }
            string
        };
        let prefix = Prefix { buffer, bytes: bytes as u32, chars: chars as u32, hash: Cell::new(0) };
        self.allocate(Object::Prefix(prefix)).map(Str)
    }

    /// The buffer of a string that nothing has been appended to yet.
    fn extensible_buffer(&self, string: Str) -> Option<Str> {
        let Object::Prefix(prefix) = &self.objects[string.0 as usize] else { return None };
        (slot!(&self.objects, prefix.buffer, Str).text.len() == prefix.bytes as usize).then_some(prefix.buffer)
    }
}

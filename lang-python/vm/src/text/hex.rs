//! Bytes as hexadecimal digits, and back.

use super::subject::Subject;
use crate::prelude::*;

/// The digit for the low four bits.
pub(super) fn digit(bits: u32) -> char {
    b"0123456789abcdef"[bits as usize & 15].into()
}

/// The byte that two digits stand for.
pub fn byte_of(digits: &[u8]) -> Option<u8> {
    let value = |index: usize| char::from(*digits.get(index)?).to_digit(16);
    Some((value(0)? << 4 | value(1)?) as u8)
}

/// `bytes.hex`: a separator goes between groups, which are counted from the end unless their size is negative.
pub fn encode(vm: &mut Vm, this: Bytes, separator: Option<Value>, group: Option<i64>) -> Res<Text> {
    let separator = separator.map(|separator| separator_character(vm, separator)).transpose()?;
    let (bytes, meter, group) = (vm.heap.bytes(this), vm.meter(), group.unwrap_or(1));
    let mut digits = Buf::with_capacity(meter, bytes.len() * 2)?;
    for (index, &byte) in bytes.iter().enumerate() {
        let counted = if group < 0 { index } else { bytes.len() - index };
        if let Some(separator) = separator
            && index > 0
            && (counted as u64).is_multiple_of(group.unsigned_abs())
        {
            digits.push(meter, separator as u8)?;
        }
        if index % 64 == 0 {
            meter.charge(8)?;
        }
        digits.push(meter, digit(u32::from(byte >> 4)) as u8)?;
        digits.push(meter, digit(byte.into()) as u8)?;
    }
    Text::from_utf8(digits)
}

fn separator_character(vm: &mut Vm, separator: Value) -> Res<char> {
    if vm.len(separator)? != 1 {
        raise!(ValueError, "sep must be length 1.");
    }
    let given = Subject::of(&vm.heap, separator).filter(|given| !matches!(given, Subject::Array(_)));
    match given.and_then(|given| given.view(&vm.heap).char_at(0)) {
        Some((character, _)) if character.is_ascii() => Ok(character),
        Some(_) => raise!(ValueError, "sep must be ASCII."),
        None => raise!(TypeError, "sep must be str or bytes."),
    }
}

/// `bytes.fromhex`, which skips white space between bytes.
pub(super) fn decode(heap: &Heap, text: Str) -> Res<Buf<u8>> {
    let (view, meter) = (Subject::Str(text).view(heap), &heap.meter);
    let wrong = |position| error!(ValueError, "non-hexadecimal number found in fromhex() arg at position {position}");
    if let Some(found) = view.find(meter, view.all(), |character| !character.is_ascii())? {
        return Err(wrong(found.start));
    }
    let (mut bytes, mut from) = (Buf::with_capacity(meter, view.len() / 2)?, 0);
    while let Some(found) = view.find(meter, from..view.len(), |character| !matches!(character, ' ' | '\t'..='\r'))? {
        let digits = &view.bytes[found.start..];
        meter.charge(1)?;
        bytes.push(
            meter,
            byte_of(digits).ok_or_else(|| wrong(found.start + usize::from(digits[0].is_ascii_hexdigit())))?,
        )?;
        from = found.start + 2;
    }
    Ok(bytes)
}

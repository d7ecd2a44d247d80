//! Text and bytes as Python literals: `repr` and `ascii`.

use stelp_python_unicode::{code_point_of, is_printable};

use super::search::first;
use super::subject::{Subject, View};
use crate::prelude::*;

/// Appends `\xhh`, `\uhhhh` or `\Uhhhhhhhh`, whichever is the shortest that fits.
pub(super) fn push_numeric_escape(meter: &Meter, code: u32, out: &mut Text) -> Res<()> {
    let (mark, digits) = match code {
        0..0x100 => ("\\x", 2),
        0x100..0x1_0000 => ("\\u", 4),
        _ => ("\\U", 8),
    };
    out.push_str(meter, mark)?;
    (0..digits).rev().try_for_each(|digit| out.push(meter, super::hex::digit(code >> (4 * digit))))
}

/// Appends the characters, with an escape for each that `needs_escape`.
pub(super) fn push_escaped(meter: &Meter, view: View, needs_escape: impl Fn(char) -> bool, out: &mut Text) -> Res<()> {
    let mut from = 0;
    loop {
        let found = view.find(meter, from..view.len(), &needs_escape)?;
        let plain = from..found.as_ref().map_or(view.len(), |found| found.start);
        match view.text {
            Some(text) => out.push_str(meter, &text[plain.clone()])?,
            None => out.push_str(meter, str::from_utf8(&view.bytes[plain.clone()]).unwrap_or_default())?,
        }
        let Some((character, next)) = view.char_at(plain.end) else { return Ok(()) };
        meter.charge(1)?;
        match character {
            '\n' => out.push_str(meter, "\\n")?,
            '\r' => out.push_str(meter, "\\r")?,
            '\t' => out.push_str(meter, "\\t")?,
            '\\' => out.push_str(meter, "\\\\")?,
            '\'' => out.push_str(meter, "\\'")?,
            _ => push_numeric_escape(meter, code_point_of(character), out)?,
        }
        from = next;
    }
}

/// The `repr` of any of the three types.
pub(super) fn repr(vm: &mut Vm, value: Value) -> Res<Text> {
    let (heap, meter) = (&vm.heap, vm.meter());
    let Some(this) = Subject::of(heap, value) else { return Ok(Text::new()) };
    let (view, is_array) = (this.view(heap), matches!(this, Subject::Array(_)));
    if this.is_text() && view.every(meter, |character| matches!(character, ' '..='&' | '('..='[' | ']'..='~'))? {
        let mut plain = this.builder(meter, view.len() + 2)?;
        [b"'", view.bytes, b"'"].iter().try_for_each(|part| plain.push(meter, part))?;
        return Text::from_utf8(plain.bytes);
    }
    let double = first(meter, view.bytes, b"'")?.is_some() && first(meter, view.bytes, b"\"")?.is_none();
    let (quote, mut out) = (if double { "\"" } else { "'" }, Text::with_capacity(meter, view.len() + 3)?);
    if is_array {
        out.push_str(meter, heap.type_name(value))?;
        out.push(meter, '(')?;
    }
    out.push_str(meter, if this.is_text() { "" } else { "b" })?;
    out.push_str(meter, quote)?;
    let needs_escape = |character| match character {
        '\'' => !double || is_array,
        '\\' => true,
        _ => !view.knows(character) || !is_printable(character),
    };
    push_escaped(meter, view, needs_escape, &mut out)?;
    out.push_str(meter, quote)?;
    out.push_str(meter, if is_array { ")" } else { "" })?;
    Ok(out)
}

impl Vm {
    /// `ascii(value)`
    pub fn ascii(&mut self, value: Value) -> Res<Str> {
        let (shown, mut escaped) = (self.repr(value)?, Text::new());
        if self.heap.is_ascii(shown) {
            return Ok(shown);
        }
        push_escaped(self.meter(), Subject::Str(shown).view(&self.heap), |c| !c.is_ascii(), &mut escaped)?;
        self.heap.new_text(escaped)
    }
}

//! `str.format` and `str.format_map`. An attribute in a field is judged by the policy, as if the program had named it.

use std::ops::Range;

use stelp_python_unicode::code_point_of;

use super::field::{self, Field};
use super::spec::Spec;
use super::string::push_formatted;
use super::subject::Subject;
use crate::prelude::*;
use crate::types::number::format_number;

/// The hidden module `_string`, with which `string.Formatter` reads the same grammar. Each function gives what it
/// read and the byte offset at which to go on, or `None` at the end, so that errors come in the order of the text.
pub const MODULE: &[Member] = &[
    function!("piece(text, offset, /)", read_piece),
    function!("first_part(name, /)", read_first_part),
    function!("accessor(name, offset, /)", read_accessor),
];

/// A replay does its turn again from the start, so a turn has only so many fields.
pub(super) const FIELDS_PER_TURN: usize = 8;
/// The numbering of fields is this once one had its own number, or else the number of the next.
const MANUAL: i64 = -1;

pub(super) fn format(vm: &mut Vm, text: Str, positional: Tuple, named: Option<Dict>) -> Res<Str> {
    Template { text, positional: Some(positional), named: named.map(Value::Dict) }.expand_all(vm)
}

pub(super) fn format_map(vm: &mut Vm, text: Str, mapping: Value) -> Res<Str> {
    Template { text, positional: None, named: Some(mapping) }.expand_all(vm)
}

#[derive(Clone, Copy)]
struct Template {
    text: Str,
    positional: Option<Tuple>,
    named: Option<Value>,
}

impl Template {
    fn expand_all(self, vm: &mut Vm) -> Res<Str> {
        Ok(self.expand(vm, 0..vm.heap.str(self.text).len(), 0, 0)?.0)
    }

    /// The text for a range of the template, which is `depth` specs deep, and the numbering after it.
    fn expand(self, vm: &mut Vm, range: Range<usize>, numbering: i64, depth: u8) -> Res<(Str, i64)> {
        if depth > 1 {
            raise!(ValueError, "Max string recursion exceeded");
        }
        vm.repeat((None::<Str>, range.start, numbering), |vm, (done, mut at, mut numbering)| {
            let mut out = Text::new();
            for _ in 0..FIELDS_PER_TURN {
                let piece = field::piece(vm.meter(), Subject::Str(self.text).view(&vm.heap), at..range.end)?;
                out.push_str(vm.meter(), &vm.heap.str(self.text)[piece.literal])?;
                if let Some(field) = piece.field {
                    self.push_field(vm, field, &mut numbering, depth, &mut out)?;
                }
                at = piece.end;
                if at == range.end {
                    break;
                }
            }
            let more = vm.heap.new_text(out)?;
            let done = done.map_or(Ok(more), |done| vm.heap.concat(done, more))?;
            Ok(if at == range.end { Break((done, numbering)) } else { Continue((Some(done), at, numbering)) })
        })
    }

    fn push_field(self, vm: &mut Vm, field: Field, numbering: &mut i64, depth: u8, out: &mut Text) -> Res<()> {
        let first_end = field::part_end(vm.meter(), Subject::Str(self.text).view(&vm.heap), field.name.clone())?;
        let mut value = self.argument(vm, field.name.start..first_end, numbering)?;
        if first_end < field.name.end {
            value = self.follow(vm, value, first_end..field.name.end)?;
        }
        let value = match field.conversion {
            None | Some('\0') => value,
            Some('s') => vm.to_str(value)?.into(),
            Some('r') => vm.repr(value)?.into(),
            Some('a') => vm.ascii(value)?.into(),
            Some(other @ '!'..='~') => raise!(ValueError, "Unknown conversion specifier {other}"),
            Some(other) => raise!(ValueError, "Unknown conversion specifier \\x{:x}", code_point_of(other)),
        };
        let spec = &vm.heap.str(self.text)[field.spec.clone()];
        let spec = if spec.contains('{') {
            let (spec, after) = self.expand(vm, field.spec, *numbering, depth + 1)?;
            *numbering = after;
            spec
        } else if push_plain(&vm.heap, value, spec, out)? {
            return Ok(());
        } else {
            vm.heap.substring(self.text, field.spec)?
        };
        let formatted = vm.format(value, spec)?;
        out.push_str(vm.meter(), vm.heap.str(formatted))
    }

    /// The argument that the first part of a field's name stands for.
    fn argument(self, vm: &mut Vm, part: Range<usize>, numbering: &mut i64) -> Res<Value> {
        let name = &vm.heap.str(self.text)[part.clone()];
        let index = match (field::number(name)?, *numbering) {
            (Some(_), 1..) => {
                raise!(ValueError, "cannot switch from automatic field numbering to manual field specification")
            }
            (Some(index), _) => {
                *numbering = MANUAL;
                index
            }
            _ if !name.is_empty() => return self.named_argument(vm, part),
            (None, MANUAL) => {
                raise!(ValueError, "cannot switch from manual field specification to automatic field numbering")
            }
            (None, next) => std::mem::replace(numbering, next + 1) as usize,
        };
        let Some(positional) = self.positional else { raise!(ValueError, "Format string contains positional fields") };
        let missing = || error!(IndexError, "Replacement index {index} out of range for positional args tuple");
        vm.heap.tuple(positional).get(index).copied().ok_or_else(missing)
    }

    fn named_argument(self, vm: &mut Vm, part: Range<usize>) -> Res<Value> {
        // The keywords of `format` are a dict that nobody else has, so it is the same in a replay.
        if let (Some(Value::Dict(keywords)), Some(_)) = (self.named, self.positional)
            && let Some(value) = vm.heap.get_name(keywords, Name::new(&vm.heap.str(self.text)[part.clone()]))
        {
            return Ok(value);
        }
        let key = vm.heap.substring(self.text, part)?.into();
        match self.named {
            Some(mapping) => vm.get_item(mapping, key),
            None => Err(vm.exception(Ty::KeyError, &[key])),
        }
    }

    fn follow(self, vm: &mut Vm, value: Value, accessors: Range<usize>) -> Res<Value> {
        vm.repeat((value, accessors.start), |vm, (value, at)| {
            let step = field::accessor(vm.meter(), Subject::Str(self.text).view(&vm.heap), at..accessors.end)?;
            let value = if step.is_attribute {
                let name = vm.heap.substring(self.text, step.name)?;
                vm.check_attribute(name)?;
                vm.get_attribute(value, name)?
            } else {
                let key = field::key(&mut vm.heap, self.text, step.name)?;
                vm.get_item(value, key)?
            };
            Ok(if step.end == accessors.end { Break(value) } else { Continue((value, step.end)) })
        })
    }
}

/// Appends `format(value, spec)` without making a string of it, if the value is exactly a string or a small number.
pub fn push_plain(heap: &Heap, value: Value, spec: &str, out: &mut Text) -> Res<bool> {
    match value {
        Value::Str(text) if spec.is_empty() => out.push_str(&heap.meter, heap.str(text))?,
        Value::Int(number) if spec.is_empty() => out.push_str(&heap.meter, itoa::Buffer::new().format(number))?,
        Value::Str(_) => push_formatted(heap, value, &Spec::read(heap, spec, value)?, out)?,
        Value::Int(_) | Value::Float(_) if !spec.is_empty() => {
            format_number(heap, value, &Spec::read(heap, spec, value)?, out)?
        }
        _ => return Ok(false),
    }
    Ok(true)
}

/// The rest of a text from an offset that one of these functions gave; nothing at the end.
fn rest_from(heap: &Heap, text: Str, offset: i64) -> Option<Range<usize>> {
    let (text, start) = (heap.str(text), usize::try_from(offset).ok()?);
    (start < text.len() && text.is_char_boundary(start)).then_some(start..text.len())
}

fn read_piece(vm: &mut Vm, text: Str, offset: i64) -> Res<Option<(Tuple, usize)>> {
    let heap = &mut vm.heap;
    let Some(rest) = rest_from(heap, text, offset) else { return Ok(None) };
    let piece = field::piece(&heap.meter, Subject::Str(text).view(heap), rest)?;
    let mut parts = [heap.substring(text, piece.literal)?.into(), Value::None, Value::None, Value::None];
    if let Some(Field { name, conversion, spec }) = piece.field {
        (parts[1], parts[2]) = (heap.substring(text, name)?.into(), heap.substring(text, spec)?.into());
        parts[3] = conversion.map_or(Ok(Value::None), |letter| heap.new_char(letter).map(Value::Str))?;
    }
    Ok(Some((heap.tuple_of(&parts)?, piece.end)))
}

fn read_first_part(vm: &mut Vm, name: Str) -> Res<(Value, usize)> {
    let text = Subject::Str(name).view(&vm.heap);
    let end = field::part_end(vm.meter(), text, text.all())?;
    Ok((field::key(&mut vm.heap, name, 0..end)?, end))
}

fn read_accessor(vm: &mut Vm, name: Str, offset: i64) -> Res<Option<((bool, Value), usize)>> {
    let heap = &mut vm.heap;
    let Some(rest) = rest_from(heap, name, offset) else { return Ok(None) };
    let step = field::accessor(&heap.meter, Subject::Str(name).view(heap), rest)?;
    let key =
        if step.is_attribute { heap.substring(name, step.name)?.into() } else { field::key(heap, name, step.name)? };
    Ok(Some(((step.is_attribute, key), step.end)))
}

//! `struct`: formats, and packing and unpacking whole buffers. What adds only offsets or a class is in the library.

use super::{Kind, NATIVE_IS_BIG, Scalar, read_bits, wide, write_bits};
use crate::prelude::*;

macro_rules! from_library {
    ($name:literal) => {
        getter!($name, |vm: &mut Vm| vm.library_member("_struct_buffers", $name))
    };
}

pub const MEMBERS: &[Member] = &[
    function!("calcsize(format, /)", |vm: &mut Vm, format: Value| Ok(Layout::parse(vm, format)?.size)),
    function!("pack(format, /, *values)", pack),
    function!("unpack(format, buffer, /)", unpack),
    from_library!("Struct"),
    from_library!("error"),
    from_library!("iter_unpack"),
    from_library!("pack_into"),
    from_library!("unpack_from"),
];

struct Layout {
    runs: Buf<Run>,
    is_big: bool,
    is_native: bool,
    size: usize,
}

/// `count` fields of one kind, each of `size` bytes.
#[derive(Clone, Copy)]
struct Run {
    field: Field,
    offset: usize,
    size: usize,
    count: usize,
}

#[derive(Clone, Copy)]
enum Field {
    Number(Scalar),
    Byte,
    Bytes,
    /// Bytes after their length.
    Pascal,
}

#[cold]
fn fault(vm: &mut Vm, message: &str) -> Fault {
    match vm.heap.new_str(message) {
        Ok(message) => vm.library_exception("_struct_buffers", "error", &[message.into()]),
        Err(fault) => fault,
    }
}

impl Layout {
    fn parse(vm: &mut Vm, format: Value) -> Res<Layout> {
        let text = match vm.heap.payload(format) {
            Value::Str(text) => vm.heap.str(text).as_bytes(),
            Value::Bytes(bytes) => vm.heap.bytes(bytes),
            _ => raise!(
                TypeError,
                "Struct() argument 1 must be a str or bytes object, not {}",
                vm.heap.type_name(format)
            ),
        };
        let (is_big, is_native, mut rest) = match text {
            [b'<', rest @ ..] => (false, false, rest),
            [b'>' | b'!', rest @ ..] => (true, false, rest),
            [b'=', rest @ ..] => (NATIVE_IS_BIG, false, rest),
            [b'@', rest @ ..] | rest => (NATIVE_IS_BIG, true, rest),
        };
        let mut layout = Layout { runs: Buf::new(), is_big, is_native, size: 0 };
        let mut count: Option<usize> = None;
        while let Some(&byte) = rest.split_off_first() {
            vm.charge(1)?;
            match char::from(byte) {
                ' ' | '\t'..='\r' if count.is_none() => {}
                '0'..='9' => count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add((byte - b'0').into())),
                code => match layout.add(code, count.take().unwrap_or(1)) {
                    Ok(run) => run.map_or(Ok(()), |run| layout.runs.push(vm.meter(), run))?,
                    Err(message) => return Err(fault(vm, message)),
                },
            }
        }
        if count.is_some() { Err(fault(vm, "repeat count given without format specifier")) } else { Ok(layout) }
    }

    /// Makes room for `count` of `code`, and gives their run unless they are padding.
    fn add(&mut self, code: char, count: usize) -> Result<Option<Run>, &'static str> {
        let (field, size, count) = match code {
            'x' | 'c' => (Field::Byte, 1, count),
            's' => (Field::Bytes, count, 1),
            'p' => (Field::Pascal, count, 1),
            _ => {
                let scalar =
                    Scalar::of(code, self.is_native).filter(|_| code != 'u').ok_or("bad char in struct format")?;
                (Field::Number(scalar), scalar.size, count)
            }
        };
        let is_aligned = self.is_native && matches!(field, Field::Number(_));
        let offset = self.size.next_multiple_of(if is_aligned { size } else { 1 });
        self.size = offset.saturating_add(size.saturating_mul(count));
        isize::try_from(self.size).map_err(|_| "total struct size too long")?;
        Ok((code != 'x').then_some(Run { field, offset, size, count }))
    }

    fn count(&self) -> usize {
        self.runs.iter().fold(0, |sum: usize, run| sum.saturating_add(run.count))
    }

    /// Each field, and its bytes.
    fn fields(&self) -> impl Iterator<Item = (Field, std::ops::Range<usize>)> {
        self.runs.iter().flat_map(|&Run { field, offset, size, count }| {
            (0..count).map(move |index| (field, offset + index * size..offset + (index + 1) * size))
        })
    }
}

/// The loop has no effect outside its buffer, so after a call of a program's `__index__` it can start again.
fn pack(vm: &mut Vm, format: Value, values: Tuple) -> Res<Bytes> {
    let layout = Layout::parse(vm, format)?;
    let (expected, given) = (layout.count(), vm.heap.tuple(values).len());
    if expected != given {
        return Err(fault(vm, &format!("pack expected {expected} items for packing (got {given})")));
    }
    let mut out = Buf::filled(vm.meter(), 0, layout.size)?;
    for (index, (field, range)) in layout.fields().enumerate() {
        vm.charge(1)?;
        let (value, out) = (vm.heap.tuple(values)[index], &mut out[range]);
        match field {
            Field::Number(scalar) => write_bits(number_bits(vm, scalar, layout.is_native, value)?, layout.is_big, out),
            _ => pack_bytes(&vm.heap, field, value, out).map_err(|message| fault(vm, message))?,
        }
    }
    vm.heap.new_bytes(out)
}

fn pack_bytes(heap: &Heap, field: Field, value: Value, out: &mut [u8]) -> Result<(), &'static str> {
    let mut copy = |bytes: &[u8], start: usize| {
        let room = out.get_mut(start..).unwrap_or_default();
        let length = bytes.len().min(room.len());
        room[..length].copy_from_slice(&bytes[..length]);
        length
    };
    match (field, heap.payload(value)) {
        (Field::Byte, Value::Bytes(bytes)) if heap.bytes(bytes).len() == 1 => copy(heap.bytes(bytes), 0),
        (Field::Bytes, Value::Bytes(bytes) | Value::ByteArray(bytes)) => copy(heap.bytes(bytes), 0),
        (Field::Pascal, Value::Bytes(bytes) | Value::ByteArray(bytes)) => {
            let length = copy(heap.bytes(bytes), 1);
            copy(&[u8::try_from(length).unwrap_or(u8::MAX)], 0)
        }
        (Field::Bytes, _) => return Err("argument for 's' must be a bytes object"),
        (Field::Pascal, _) => return Err("argument for 'p' must be a bytes object"),
        _ => return Err("char format requires a bytes object of length 1"),
    };
    Ok(())
}

fn number_bits(vm: &mut Vm, scalar: Scalar, is_native: bool, value: Value) -> Res<u64> {
    let Scalar { code, kind, .. } = scalar;
    if kind == Kind::Bool {
        return vm.truth(value).map(u64::from);
    } else if kind == Kind::Float {
        let number = vm.catch(Ty::Exception, |vm| vm.to_f64(value))?;
        let number = number.ok_or_else(|| fault(vm, "required argument is not a float"))?;
        let bits = scalar.float_bits(number);
        if number.is_finite() && scalar.float(bits).is_infinite() && !(is_native && code == 'f') {
            if vm.heap.is_instance(value, Ty::Int) {
                return Err(fault(vm, "int too large to convert"));
            }
            raise!(OverflowError, "float too large to pack with {code} format");
        }
        return Ok(bits);
    }
    let int = vm.try_index(value)?.ok_or_else(|| fault(vm, "required argument is not an integer"))?;
    let (number, range) = (wide(&vm.heap, int), scalar.range());
    match code {
        _ if range.contains(&number) => Ok(number as u64),
        'P' => i64::try_from(number).map(i64::cast_unsigned).map_err(|_| fault(vm, "int too large to convert")),
        _ => Err(fault(vm, &format!("'{code}' format requires {} <= number <= {}", range.start(), range.end()))),
    }
}

fn unpack(vm: &mut Vm, format: Value, buffer: Bytes) -> Res<Tuple> {
    let layout = Layout::parse(vm, format)?;
    if vm.heap.bytes(buffer).len() != layout.size {
        return Err(fault(vm, &format!("unpack requires a buffer of {} bytes", layout.size)));
    }
    let heap = &mut vm.heap;
    let mut values = Buf::with_capacity(&heap.meter, layout.count())?;
    for (field, range) in layout.fields() {
        heap.meter.charge(1)?;
        let value = match (field, &heap.bytes(buffer)[range]) {
            (Field::Number(scalar), bytes) => {
                let bits = read_bits(bytes, layout.is_big);
                scalar.value(heap, bits)?
            }
            (Field::Pascal, [length, bytes @ ..]) => {
                let bytes = Buf::copy_of(&heap.meter, &bytes[..bytes.len().min((*length).into())])?;
                heap.new_bytes(bytes)?.into()
            }
            (_, bytes) => heap.new_bytes(Buf::copy_of(&heap.meter, bytes)?)?.into(),
        };
        values.push(&heap.meter, value)?;
    }
    heap.new_tuple(values)
}

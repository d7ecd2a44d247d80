//! `binascii`: Base64, hexadecimal and checksums.

use base64::Engine;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD, STANDARD};

use crate::native::Place;
use crate::prelude::*;
use crate::text::hex;
use crate::text::subject::View;

pub const MEMBERS: &[Member] = &[
    Member::class("Error", Ty::BinasciiError),
    Member::class("Incomplete", Ty::BinasciiIncomplete),
    function!("b2a_base64(data, /, *, newline=)", to_base64),
    function!("a2b_base64(data, /, *, strict_mode=)", from_base64),
    function!("b2a_hex(data, sep=, bytes_per_sep=)", to_hex),
    function!("hexlify(data, sep=, bytes_per_sep=)", to_hex),
    function!("a2b_hex(hexstr, /)", from_hex),
    function!("unhexlify(hexstr, /)", from_hex),
    function!("crc32(data, crc=, /)", crc32),
    function!("crc_hqx(data, crc, /)", crc_hqx),
];

/// How many bytes are converted between two charges: whole groups of Base64, in either direction.
const PIECE: usize = 12 * 1_024;
const UNPADDED: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

/// Bytes, or text that is all ASCII.
struct Encoded(Bytes);

impl Argument for Encoded {
    fn convert(vm: &mut Vm, value: Value, _: Place) -> Res<Self> {
        match (vm.try_bytes_like(value)?, vm.heap.payload(value)) {
            (Some(bytes), _) => Ok(Encoded(bytes)),
            (_, Value::Str(text)) if vm.heap.is_ascii(text) => {
                crate::text::codec::encode(vm, text, None, None).map(Encoded)
            }
            (_, Value::Str(_)) => raise!(ValueError, "string argument should contain only ASCII characters"),
            _ => raise!(
                TypeError,
                "argument should be bytes, buffer or ASCII string, not '{}'",
                vm.heap.type_name(value)
            ),
        }
    }
}

fn to_base64(vm: &mut Vm, data: Bytes, newline: Option<bool>) -> Res<Buf<u8>> {
    let (data, meter) = (vm.heap.bytes(data), vm.meter());
    let mut text = Buf::with_capacity(meter, data.len().div_ceil(3) * 4 + 1)?;
    for piece in data.chunks(PIECE) {
        text.extend(meter, STANDARD.encode(piece).as_bytes())?;
    }
    text.extend(meter, if newline == Some(false) { b"" } else { b"\n" })?;
    Ok(text)
}

/// The digits of a Base64 text, up to the padding that completes a group. Only when strict is anything else an error.
fn base64_digits(meter: &Meter, text: &[u8], strict: bool) -> Res<Buf<u8>> {
    let (mut digits, mut pads, mut seen_pad) = (Buf::with_capacity(meter, text.len())?, 0, false);
    for (index, &byte) in text.iter().enumerate() {
        meter.charge(usize::from(index % 16 == 0))?;
        let in_group = digits.len() % 4;
        match byte {
            b'=' if strict && index == 0 => raise!(BinasciiError, "Leading padding not allowed"),
            b'=' if in_group < 2 || in_group + pads < 3 => (pads, seen_pad) = (pads + usize::from(in_group >= 2), true),
            b'=' if strict && index + 1 < text.len() => raise!(BinasciiError, "Excess data after padding"),
            b'=' => return Ok(digits),
            _ if !byte.is_ascii_alphanumeric() && byte != b'+' && byte != b'/' => {
                if strict {
                    raise!(BinasciiError, "Only base64 data is allowed");
                }
            }
            _ if strict && seen_pad => raise!(BinasciiError, "Discontinuous padding not allowed"),
            _ => {
                digits.push(meter, byte)?;
                pads = 0;
            }
        }
    }
    match (digits.len() % 4, digits.len()) {
        (0, _) => Ok(digits),
        (1, count) => raise!(
            BinasciiError,
            "Invalid base64-encoded string: number of data characters ({count}) cannot be 1 more than a multiple of 4"
        ),
        _ => raise!(BinasciiError, "Incorrect padding"),
    }
}

fn from_base64(vm: &mut Vm, Encoded(text): Encoded, strict: Option<bool>) -> Res<Buf<u8>> {
    let (digits, meter) = (base64_digits(vm.meter(), vm.heap.bytes(text), strict == Some(true))?, vm.meter());
    let mut data = Buf::with_capacity(meter, digits.len() / 4 * 3 + 2)?;
    for piece in digits.chunks(PIECE) {
        data.extend(meter, &UNPADDED.decode(piece).map_err(|error| error!(BinasciiError, "{error}"))?)?;
    }
    Ok(data)
}

fn to_hex(vm: &mut Vm, data: Bytes, separator: Option<Value>, group: Option<i64>) -> Res<Bytes> {
    let digits = hex::encode(vm, data, separator, group)?;
    vm.heap.bytes_of(digits.as_bytes())
}

fn from_hex(vm: &mut Vm, Encoded(text): Encoded) -> Res<Buf<u8>> {
    let (digits, meter) = (vm.heap.bytes(text), vm.meter());
    if digits.len() % 2 == 1 {
        raise!(BinasciiError, "Odd-length string");
    }
    let mut data = Buf::with_capacity(meter, digits.len() / 2)?;
    for pair in digits.chunks(2) {
        meter.charge(1)?;
        data.push(meter, hex::byte_of(pair).ok_or_else(|| error!(BinasciiError, "Non-hexadecimal digit found"))?)?;
    }
    Ok(data)
}

fn crc32(vm: &mut Vm, data: Bytes, start: Option<i64>) -> Res<i64> {
    let mut hasher = crc32fast::Hasher::new_with_initial(start.unwrap_or(0) as u32);
    for piece in vm.heap.bytes(data).chunks(PIECE) {
        vm.meter().charge_bytes(piece.len())?;
        hasher.update(piece);
    }
    Ok(hasher.finalize().into())
}

/// CRC-CCITT, with the polynomial 0x1021.
fn crc_hqx(vm: &mut Vm, data: Bytes, start: i64) -> Res<i64> {
    let mut crc = start as u16;
    View::of_bytes(vm.heap.bytes(data)).for_each(vm.meter(), |_, byte| {
        crc = (0..8).fold(crc ^ (byte as u16) << 8, |crc, _| crc << 1 ^ ((crc >> 15) * 0x1021));
        Ok(())
    })?;
    Ok(crc.into())
}

//! `int` and `bool`. An int that fits a machine word is tried as one first; all other work is metered.

use num_bigint::{BigInt, Sign};
use num_traits::{Signed, ToPrimitive, Zero};
use stelp_python_numeric::{self as numeric, big};

use super::{COMMON, REAL, float, in_class, parse, plain, verdict};
use crate::native::{comparisons, operators};
use crate::prelude::*;
use crate::protocol::{floor_div, int_operation, modulo};

pub const MEMBERS: Members = &[
    COMMON,
    REAL,
    operators!(operate: "add" Add, "sub" Sub, "mul" Mul, "truediv" Div, "floordiv" FloorDiv, "mod" Mod),
    operators!(operate: "and" And, "or" Or, "xor" Xor, "lshift" Shl, "rshift" Shr),
    comparisons!(compare),
    &[
        function!("__new__(cls, x=, /, base=)", new),
        method!("__repr__(self, /)", |vm: &mut Vm, this: Value| repr(&vm.heap, this)),
        method!("__divmod__(self, value, /)", divmod),
        method!("__rdivmod__(self, value, /)", |vm: &mut Vm, this: Value, other: Value| divmod(vm, other, this)),
        method!("__pow__(self, value, mod=, /)", power),
        method!("__rpow__(self, value, mod=, /)", |vm: &mut Vm, this, other, modulus| power(vm, other, this, modulus)),
        method!("__neg__(self, /)", negate),
        method!("__abs__(self, /)", |vm: &mut Vm, this: Value| {
            if vm.heap.int(this).is_negative() { negate(vm, this) } else { plain(vm, this) }
        }),
        method!("__invert__(self, /)", |vm: &mut Vm, this: Value| operate(vm, BinaryOp::Sub, Value::Int(-1), this)),
        method!("__int__(self, /)", plain),
        method!("__index__(self, /)", plain),
        method!("__trunc__(self, /)", plain),
        method!("__floor__(self, /)", plain),
        method!("__ceil__(self, /)", plain),
        method!("__round__(self, ndigits=, /)", round),
        getter!("numerator", plain),
        getter!("denominator", |_: &mut Vm| Ok(Value::Int(1))),
        getter!("imag", |_: &mut Vm| Ok(Value::Int(0))),
        method!("is_integer(self, /)", |_: &mut Vm| Ok(true)),
        method!("as_integer_ratio(self, /)", |vm: &mut Vm, this: Value| Ok((plain(vm, this)?, Value::Int(1)))),
        method!("bit_length(self, /)", |vm: &mut Vm, this: Value| Ok(vm.heap.int(this).bits() as i64)),
        method!("bit_count(self, /)", bit_count),
        method!("to_bytes(self, /, length=, byteorder=, *, signed=)", to_bytes),
        class_method!("from_bytes(cls, /, bytes, byteorder=, *, signed=)", from_bytes),
    ],
];

pub const BOOL_MEMBERS: Members = &[
    operators!(combine_truths: "and" And, "or" Or, "xor" Xor),
    &[
        function!("__new__(cls, x=, /)", |_: &mut Vm, _: Class, truth: Option<bool>| Ok(truth == Some(true))),
        method!("__repr__(self, /)", |_: &mut Vm, this: bool| Ok(if this { "True" } else { "False" })),
    ],
];

fn new(vm: &mut Vm, class: Class, value: Option<Value>, base: Option<Value>) -> Res<Value> {
    let int = match (value, base) {
        (None, None) => Value::Int(0),
        (None, Some(_)) => raise!(TypeError, "int() missing string argument"),
        (Some(value), None) => vm.to_int(value)?,
        (Some(value), Some(base)) => {
            let base @ (0 | 2..=36) = vm.to_clamped(base)? else {
                raise!(ValueError, "int() base must be >= 2 and <= 36, or 0");
            };
            let int = parse::int(vm, value, base as u32)?;
            int.ok_or_else(|| error!(TypeError, "int() can't convert non-string with explicit base"))?
        }
    };
    vm.heap.wrap(class, int)
}

impl Vm {
    /// `int(value)`
    pub fn to_int(&mut self, value: Value) -> Res<Value> {
        match value {
            Value::Int(_) | Value::Big(_) => return Ok(value),
            Value::Float(number) => return self.heap.truncate(number.get()),
            Value::Str(_) => {}
            _ => {
                if let Some(int) = self.int_by_methods(value)? {
                    return Ok(int);
                }
            }
        }
        parse::int(self, value, 10)?.ok_or_else(|| {
            let actual = self.heap.type_name(value);
            error!(TypeError, "int() argument must be a string, a bytes-like object or a real number, not '{actual}'")
        })
    }

    fn int_by_methods(&mut self, value: Value) -> Res<Option<Value>> {
        if let Some(result) = self.call_special(value, name!("__int__"), &[])? {
            if self.heap.as_big(result).is_none() {
                raise!(TypeError, "__int__ returned non-int (type {})", self.heap.type_name(result));
            }
            return plain(self, result).map(Some);
        }
        if let Some(int) = self.try_index(value)? {
            return Ok(Some(int));
        }
        let Some(result) = self.call_special(value, name!("__trunc__"), &[])? else { return Ok(None) };
        match self.try_index(result)? {
            None => raise!(TypeError, "__trunc__ returned non-Integral (type {})", self.heap.type_name(result)),
            int => Ok(int),
        }
    }
}

fn repr(heap: &Heap, this: Value) -> Res<Text> {
    let mut text = Text::new();
    super::format_integer(heap, this, &crate::text::spec::Spec::EMPTY, &mut text)?;
    Ok(text)
}

fn compare(vm: &mut Vm, op: CompareOp, left: Value, right: Value) -> Res<Value> {
    if vm.heap.as_big(right).is_none() {
        return Ok(Value::NotImplemented);
    }
    Ok(verdict(vm.heap.plain_order(vm.heap.payload(left), vm.heap.payload(right))?, op))
}

/// The operations of hashes and modular arithmetic, whose products are only a little too long for a word.
fn double_word_operation(op: BinaryOp, a: i128, b: i128) -> Option<i128> {
    match op {
        BinaryOp::Add => a.checked_add(b),
        BinaryOp::Sub => a.checked_sub(b),
        BinaryOp::Mul => a.checked_mul(b),
        BinaryOp::FloorDiv if b > 0 => Some(a.div_euclid(b)),
        BinaryOp::Mod if b > 0 => Some(a.rem_euclid(b)),
        BinaryOp::And => Some(a & b),
        BinaryOp::Or => Some(a | b),
        BinaryOp::Xor => Some(a ^ b),
        BinaryOp::Shr => a.checked_shr(b.try_into().ok()?),
        _ => None,
    }
}

fn big_operation(meter: &mut dyn numeric::Meter, op: BinaryOp, a: &BigInt, b: &BigInt) -> numeric::Result<BigInt> {
    let mut in_one_pass = |operation: fn(&BigInt, &BigInt) -> BigInt| {
        big::pass(meter, big::words(a.magnitude()).max(big::words(b.magnitude()))).map(|()| operation(a, b))
    };
    match op {
        BinaryOp::Add => in_one_pass(|a, b| a + b),
        BinaryOp::Sub => in_one_pass(|a, b| a - b),
        BinaryOp::And => in_one_pass(|a, b| a & b),
        BinaryOp::Or => in_one_pass(|a, b| a | b),
        BinaryOp::Xor => in_one_pass(|a, b| a ^ b),
        BinaryOp::Mul => big::signed_multiply(meter, a, b),
        BinaryOp::Mod if b.is_zero() => Err(numeric::Fault::ZeroDivision("integer modulo by zero")),
        BinaryOp::Mod => Ok(big::floor_divide(meter, a, b)?.1),
        BinaryOp::Shl => big::shift_left(meter, a, b),
        BinaryOp::Shr => big::shift_right(meter, a, b),
        BinaryOp::Pow => {
            let sign = if a.is_negative() && b.bit(0) { Sign::Minus } else { Sign::Plus };
            Ok(BigInt::from_biguint(sign, big::power(meter, a.magnitude(), b.magnitude())?))
        }
        // The caller has dealt with the operators that give no int.
        BinaryOp::FloorDiv | BinaryOp::Div | BinaryOp::MatMul => big::floor_quotient(meter, a, b),
    }
}

/// An operator on two ints of any size or class; `NotImplemented` for anything else.
pub fn operate(vm: &mut Vm, op: BinaryOp, left: Value, right: Value) -> Res<Value> {
    let heap = &vm.heap;
    if let (Some(a), Some(b)) = (heap.payload(left).small_int(), heap.payload(right).small_int())
        && let Some(result) = int_operation(op, a, b)
    {
        return Ok(result);
    }
    let (Some(a), Some(b)) = (heap.as_big(left), heap.as_big(right)) else { return Ok(Value::NotImplemented) };
    if let Some(result) = a.to_i128().zip(b.to_i128()).and_then(|(a, b)| double_word_operation(op, a, b)) {
        return i64::try_from(result).map_or_else(|_| vm.heap.new_int(result.into()), |small| Ok(Value::Int(small)));
    }
    match op {
        BinaryOp::MatMul => Ok(Value::NotImplemented),
        BinaryOp::Div => heap.metered(|meter| big::true_divide(meter, &a, &b)).map(Value::float),
        BinaryOp::Pow if b.is_negative() => float::operate(vm, op, left, right),
        _ => {
            let result = heap.metered(|meter| big_operation(meter, op, &a, &b))?;
            vm.heap.new_int(result)
        }
    }
}

fn combine_truths(vm: &mut Vm, op: BinaryOp, left: Value, right: Value) -> Res<Value> {
    let result = operate(vm, op, left, right)?;
    let are_truths = [left, right].iter().all(|value| matches!(value, Value::True | Value::False));
    Ok(if are_truths { Value::bool(result == Value::Int(1)) } else { result })
}

fn negate(vm: &mut Vm, this: Value) -> Res<Value> {
    operate(vm, BinaryOp::Sub, Value::Int(0), this)
}

pub fn divmod(vm: &mut Vm, left: Value, right: Value) -> Res<Value> {
    if let (Value::Int(a), Value::Int(b)) = (left, right)
        && let (Some(quotient), Some(rest)) = (floor_div(a, b), modulo(a, b))
    {
        return vm.heap.pair(Value::Int(quotient), Value::Int(rest)).map(Value::Tuple);
    }
    let (Some(a), Some(b)) = (vm.heap.as_big(left), vm.heap.as_big(right)) else { return Ok(Value::NotImplemented) };
    let (quotient, rest) = vm.heap.metered(|meter| big::floor_divide(meter, &a, &b))?;
    let (quotient, rest) = (vm.heap.new_int(quotient)?, vm.heap.new_int(rest)?);
    vm.heap.pair(quotient, rest).map(Value::Tuple)
}

fn power(vm: &mut Vm, base: Value, exponent: Value, modulus: Nullable<Value>) -> Res<Value> {
    let Some(modulus) = modulus.0 else { return operate(vm, BinaryOp::Pow, base, exponent) };
    let [Some(base), Some(exponent), Some(modulus)] = [base, exponent, modulus].map(|value| vm.heap.as_big(value))
    else {
        return Ok(Value::NotImplemented);
    };
    let result = vm.heap.metered(|meter| big::modular_power(meter, &base, &exponent, &modulus))?;
    vm.heap.new_int(result)
}

fn round(vm: &mut Vm, this: Value, places: Option<Value>) -> Res<Value> {
    let Some(places @ ..0) = places.map(|places| vm.to_clamped(places)).transpose()? else { return plain(vm, this) };
    let rounded = vm.heap.metered(|meter| big::round_to_tens(meter, &vm.heap.int(this), places.unsigned_abs()))?;
    vm.heap.new_int(rounded)
}

fn bit_count(vm: &mut Vm, this: Value) -> Res<i64> {
    let number = vm.heap.int(this);
    vm.meter().charge_bytes(number.bits() as usize / 8)?;
    Ok(number.magnitude().count_ones() as i64)
}

fn is_little_endian(heap: &Heap, order: Option<Str>) -> Res<bool> {
    match order.map(|order| heap.str(order)) {
        None | Some("big") => Ok(false),
        Some("little") => Ok(true),
        Some(_) => raise!(ValueError, "byteorder must be either 'little' or 'big'"),
    }
}

fn to_bytes(vm: &mut Vm, this: Value, length: Option<i64>, order: Option<Str>, signed: Option<bool>) -> Res<Bytes> {
    let little_endian = is_little_endian(&vm.heap, order)?;
    let Some(length) = length.unwrap_or(1).to_usize() else {
        raise!(ValueError, "length argument must be non-negative")
    };
    let (number, signed) = (vm.heap.int(this), signed == Some(true));
    if number.is_negative() && !signed {
        raise!(OverflowError, "can't convert negative int to unsigned");
    }
    vm.meter().reserve(number.bits() as usize / 8)?;
    vm.charge(number.bits() as usize / 64)?;
    let digits = if signed { number.to_signed_bytes_le() } else { number.magnitude().to_bytes_le() };
    // CPython lets 0 and -1, which are all padding, fit in no bytes at all.
    let digits = if matches!(number.to_i8(), Some(0 | -1)) { &[] } else { &digits[..] };
    if digits.len() > length {
        raise!(OverflowError, "int too big to convert");
    }
    let mut bytes = Buf::filled(vm.meter(), if number.is_negative() { 0xff } else { 0 }, length)?;
    bytes[..digits.len()].copy_from_slice(digits);
    if !little_endian {
        bytes.reverse();
    }
    vm.heap.new_bytes(bytes)
}

fn bytes_of(vm: &mut Vm, source: Value) -> Res<Bytes> {
    let convertible = match vm.heap.payload(source) {
        Value::Bytes(bytes) | Value::ByteArray(bytes) => return Ok(bytes),
        Value::Str(_) => false,
        _ => vm.is_iterable(source) || vm.heap.special(source, name!("__bytes__")).is_some(),
    };
    if convertible {
        let converted = vm.call(Ty::Bytes.into(), &[source])?;
        if let Value::Bytes(bytes) = vm.heap.payload(converted) {
            return Ok(bytes);
        }
    }
    raise!(TypeError, "cannot convert '{}' object to bytes", vm.heap.type_name(source))
}

fn from_bytes(vm: &mut Vm, class: Class, source: Value, order: Option<Str>, signed: Option<bool>) -> Res<Value> {
    let little_endian = is_little_endian(&vm.heap, order)?;
    let bytes = bytes_of(vm, source)?;
    let bytes = vm.heap.bytes(bytes);
    vm.meter().ensure_room(2 * bytes.len())?;
    vm.charge(bytes.len() / 8)?;
    let number = match (signed == Some(true), little_endian) {
        (true, true) => BigInt::from_signed_bytes_le(bytes),
        (true, false) => BigInt::from_signed_bytes_be(bytes),
        (false, true) => BigInt::from_bytes_le(Sign::Plus, bytes),
        (false, false) => BigInt::from_bytes_be(Sign::Plus, bytes),
    };
    let number = vm.heap.new_int(number)?;
    in_class(vm, class, Ty::Int, number)
}

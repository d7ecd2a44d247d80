//! Hashes that need none of a program's code. Numbers and tuples hash as in CPython, which fixes the order of a set.

use num_bigint::{BigInt, Sign};

use super::order::PLAIN_DEPTH;
use super::{Heap, Traits};
use crate::fault::Res;
use crate::name::hash_bytes;
use crate::value::Value;

/// Numbers hash to their value modulo this prime, so that equal numbers of different types agree.
const MODULUS: u64 = (1 << 61) - 1;
const MODULUS_BITS: i64 = 61;

fn signed(negative: bool, residue: u64) -> i64 {
    let hash = if negative { -(residue as i64) } else { residue as i64 };
    if hash == -1 { -2 } else { hash }
}

#[inline(always)]
pub fn hash_int(number: i64) -> i64 {
    if (number as u64) < MODULUS { number } else { signed(number < 0, number.unsigned_abs() % MODULUS) }
}

pub fn hash_big(number: &BigInt) -> i64 {
    let fold =
        |residue: u64, digit: u64| ((u128::from(residue) << 64 | u128::from(digit)) % u128::from(MODULUS)) as u64;
    signed(number.sign() == Sign::Minus, number.iter_u64_digits().rev().fold(0, fold))
}

pub fn hash_float(number: f64) -> i64 {
    if number.is_infinite() {
        return if number > 0.0 { 314_159 } else { -314_159 };
    } else if number.is_nan() {
        return Value::float(number).id() >> 4;
    }
    let bits = number.to_bits();
    let (biased, fraction) = ((bits >> 52 & 0x7ff) as i64, bits & ((1 << 52) - 1));
    let (mantissa, exponent) = if biased == 0 { (fraction, -1_074) } else { (fraction | 1 << 52, biased - 1_075) };
    // Two has order 61 modulo the prime.
    let residue = (u128::from(mantissa) << exponent.rem_euclid(MODULUS_BITS)) % u128::from(MODULUS);
    signed(number < 0.0, residue as u64)
}

/// Combines the hashes of a tuple's items, in rounds of xxHash.
#[derive(Clone, Copy)]
pub struct TupleHasher(pub i64);

impl TupleHasher {
    const PRIME_1: u64 = 11_400_714_785_074_694_791;
    const PRIME_2: u64 = 14_029_467_366_897_019_727;
    const PRIME_5: u64 = 2_870_177_450_012_600_261;
    pub const START: Self = TupleHasher(Self::PRIME_5 as i64);

    #[inline(always)]
    pub fn add(self, hash: i64) -> Self {
        let mixed = (self.0 as u64).wrapping_add((hash as u64).wrapping_mul(Self::PRIME_2));
        TupleHasher(mixed.rotate_left(31).wrapping_mul(Self::PRIME_1) as i64)
    }

    #[inline(always)]
    pub fn finish(self, length: usize) -> i64 {
        let hash = self.0.wrapping_add((length as u64 ^ Self::PRIME_5 ^ 3_527_539) as i64);
        if hash == -1 { 1_546_275_796 } else { hash }
    }
}

impl Heap {
    /// The hash, unless finding it needs a method call or raises.
    #[inline(always)]
    pub fn plain_hash(&self, value: Value) -> Res<Option<i64>> {
        match value {
            Value::Int(number) => Ok(Some(hash_int(number))),
            Value::Str(string) => Ok(Some(i64::from(self.name(string).hash))),
            _ => self.hash_within(value, PLAIN_DEPTH),
        }
    }

    fn hash_within(&self, value: Value, depth: usize) -> Res<Option<i64>> {
        Ok(Some(match value {
            Value::Int(number) => hash_int(number),
            Value::Str(string) => i64::from(self.name(string).hash),
            Value::False => 0,
            Value::True => 1,
            Value::None => 0xFCA8_6420,
            Value::Float(number) => hash_float(number.get()),
            Value::Big(big) => {
                self.meter.charge(self.big(big).iter_u64_digits().len())?;
                hash_big(self.big(big))
            }
            Value::Bytes(bytes) => {
                self.meter.charge_bytes(self.bytes(bytes).len())?;
                i64::from(hash_bytes(self.bytes(bytes)))
            }
            Value::FrozenSet(set) => self.set(set).hash(&self.meter)?,
            Value::Tuple(tuple) if depth > 0 => {
                let (items, mut hasher) = (self.tuple(tuple), TupleHasher::START);
                self.meter.charge(items.len())?;
                for &item in items {
                    hasher = hasher.add(match item {
                        Value::Int(number) => hash_int(number),
                        _ => match self.hash_within(item, depth - 1)? {
                            Some(hash) => hash,
                            None => return Ok(None),
                        },
                    });
                }
                hasher.finish(items.len())
            }
            Value::Instance(_) | Value::Class(_) if !self.traits(self.class_of(value)).has(Traits::HASH) => {
                match self.payload(value) {
                    inner if inner == value => value.id() >> 4,
                    Value::Ext(_) => return Ok(None),
                    inner => return self.hash_within(inner, depth),
                }
            }
            Value::Function(_) | Value::Native(_) | Value::Module(_) | Value::Generator(_) | Value::Iter(_) => {
                value.id() >> 4
            }
            _ => return Ok(None),
        }))
    }
}

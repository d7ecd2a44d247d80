//! The functions of `math` on integers.

use num_bigint::BigUint;
use num_traits::{Signed, ToPrimitive, Zero};
use stelp_python_numeric::{self as numeric, big};

use crate::prelude::*;

/// The last number whose factorial fits a machine word.
const LARGEST_SMALL_FACTORIAL: i64 = 20;

pub const MEMBERS: &[Member] = &[
    function!(raw "gcd", |vm: &mut Vm, args: Args| reduce(vm, args, "gcd", Value::Int(0), gcd)),
    function!(raw "lcm", |vm: &mut Vm, args: Args| reduce(vm, args, "lcm", Value::Int(1), lcm)),
    function!("isqrt(n, /)", isqrt),
    function!("factorial(n, /)", factorial),
    function!("comb(n, k, /)", comb),
    function!("perm(n, k=, /)", perm),
];

/// The int that some metered work makes of the sizes of two ints.
fn of_sizes(
    heap: &mut Heap,
    [a, b]: [Value; 2],
    work: impl FnOnce(&mut dyn numeric::Meter, &BigUint, &BigUint) -> numeric::Result<BigUint>,
) -> Res<Value> {
    let result = heap.metered(|meter| work(meter, heap.int(a).magnitude(), heap.int(b).magnitude()))?;
    heap.new_int(result.into())
}

type Combine = fn(&mut Heap, Value, Value) -> Res<Value>;

fn reduce(vm: &mut Vm, args: Args, name: &str, start: Value, combine: Combine) -> Res<Value> {
    match (args.values, args.names) {
        (_, Some(_)) => raise!(TypeError, "math.{name}() takes no keyword arguments"),
        (&[a @ (Value::Int(_) | Value::Big(_)), b @ (Value::Int(_) | Value::Big(_))], _) => combine(&mut vm.heap, a, b),
        (values, _) => vm.repeat((0, start), |vm, (index, result): (usize, Value)| {
            let Some(&value) = values.get(index) else { return Ok(Break(result)) };
            let int = vm.index(value)?;
            Ok(Continue((index + 1, combine(&mut vm.heap, result, int)?)))
        }),
    }
}

fn gcd(heap: &mut Heap, a: Value, b: Value) -> Res<Value> {
    if let (Value::Int(a), Value::Int(b)) = (a, b)
        && let Ok(divisor) = i64::try_from(big::gcd_of_words(a.unsigned_abs(), b.unsigned_abs()))
    {
        return Ok(Value::Int(divisor));
    }
    of_sizes(heap, [a, b], big::gcd)
}

fn lcm(heap: &mut Heap, a: Value, b: Value) -> Res<Value> {
    of_sizes(heap, [a, b], |meter, a, b| {
        if a.is_zero() {
            return Ok(BigUint::ZERO);
        }
        let shared = big::gcd(meter, a, b)?;
        let (own, _) = big::divide(meter, a, &shared)?;
        big::multiply(meter, &own, b)
    })
}

fn natural(vm: &mut Vm, value: Value, complaint: &str) -> Res<Value> {
    let int = vm.index(value)?;
    if vm.heap.int(int).is_negative() { Err(Fault::new(Ty::ValueError, complaint)) } else { Ok(int) }
}

fn isqrt(vm: &mut Vm, value: Value) -> Res<Value> {
    match natural(vm, value, "isqrt() argument must be nonnegative")? {
        Value::Int(small) => Ok(Value::Int(small.isqrt())),
        int => of_sizes(&mut vm.heap, [int, int], |meter, square, _| big::square_root(meter, square)),
    }
}

fn count_of(number: &BigUint, complaint: &'static str) -> numeric::Result<u64> {
    number.to_i64().map(i64::unsigned_abs).ok_or(numeric::Fault::Overflow(complaint))
}

fn factorial(vm: &mut Vm, value: Value) -> Res<Value> {
    let n = natural(vm, value, "factorial() not defined for negative values")?;
    if let Value::Int(small @ ..=LARGEST_SMALL_FACTORIAL) = n {
        return Ok(Value::Int((1..=small).product()));
    }
    of_sizes(&mut vm.heap, [n, n], |meter, n, _| {
        big::falling_factorial(meter, n, count_of(n, "factorial() argument should not exceed 9223372036854775807")?)
    })
}

fn items_and_picks(vm: &mut Vm, n: Value, k: Value) -> Res<[Value; 2]> {
    let (n, k) = (vm.index(n)?, vm.index(k)?);
    Ok([natural(vm, n, "n must be a non-negative integer")?, natural(vm, k, "k must be a non-negative integer")?])
}

fn perm(vm: &mut Vm, n: Value, k: Nullable<Value>) -> Res<Value> {
    let Some(k) = k.0 else { return factorial(vm, n) };
    let operands = items_and_picks(vm, n, k)?;
    of_sizes(&mut vm.heap, operands, |meter, n, k| {
        if k > n {
            return Ok(BigUint::ZERO);
        }
        big::falling_factorial(meter, n, count_of(k, "k must not exceed 9223372036854775807")?)
    })
}

/// The binomial coefficient, unless a product on the way overflows, which it does within 64 turns.
fn small_comb(n: i64, k: i64) -> Option<i64> {
    (0..k.min(n - k)).try_fold(i64::from(k <= n), |ways, picked| Some(ways.checked_mul(n - picked)? / (picked + 1)))
}

fn comb(vm: &mut Vm, n: Value, k: Value) -> Res<Value> {
    let operands = items_and_picks(vm, n, k)?;
    if let [Value::Int(n), Value::Int(k)] = operands
        && let Some(ways) = small_comb(n, k)
    {
        return Ok(Value::Int(ways));
    }
    of_sizes(&mut vm.heap, operands, |meter, n, k| {
        if k > n {
            return Ok(BigUint::ZERO);
        }
        let k = count_of(k.min(&(n - k)), "min(n - k, k) must not exceed 9223372036854775807")?;
        let (ordered, orders) = (big::falling_factorial(meter, n, k)?, big::falling_factorial(meter, &k.into(), k)?);
        Ok(big::divide(meter, &ordered, &orders)?.0)
    })
}

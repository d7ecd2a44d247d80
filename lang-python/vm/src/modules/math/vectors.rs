//! The functions of `math` on many numbers at once.

use stelp_python_numeric::float::sums::{DotProduct, ExactSum, norm};

use crate::prelude::*;

pub const MEMBERS: &[Member] = &[
    function!("fsum(seq, /)", fsum),
    function!("prod(iterable, /, *, start=)", |vm: &mut Vm, items: Value, start: Option<Value>| {
        vm.fold(items, start.unwrap_or(Value::Int(1)), |vm, product, item| vm.binary(BinaryOp::Mul, product, item))
    }),
    function!("sumprod(p, q, /)", sumprod),
    function!("hypot(*coordinates)", |vm: &mut Vm, coordinates: Tuple| {
        let coordinates = floats(vm, coordinates)?;
        Ok(norm(&coordinates))
    }),
    function!("dist(p, q, /)", dist),
];

/// Kept in the heap while `fsum` runs a program's iterator. No program sees it.
impl Payload for ExactSum {
    fn ty(&self) -> Ty {
        Ty::Object
    }

    fn trace(&self, _: &mut Tracer) {}
}

fn fsum(vm: &mut Vm, items: Value) -> Res<f64> {
    let sum = vm.once(|vm| vm.heap.new_object(ExactSum::default()))?;
    vm.for_each(items, |vm, item| {
        let number = vm.to_f64(item)?;
        Ok(vm.heap.object_mut(sum).0.add(number)?)
    })?;
    Ok(vm.heap.object(sum).total()?)
}

fn plain_float(value: Value) -> Option<f64> {
    if let Value::Float(number) = value { Some(number.get()) } else { value.small_int().map(|int| int as f64) }
}

fn floats(vm: &mut Vm, numbers: Tuple) -> Res<Buf<f64>> {
    let items = if vm.heap.tuple(numbers).iter().all(|&number| plain_float(number).is_some()) {
        vm.heap.tuple(numbers)
    } else {
        let converted = vm.map(numbers.into(), |vm, number| vm.to_f64(number).map(Value::float))?;
        vm.heap.list(converted)
    };
    Buf::collect(vm.meter(), items.iter().map(|&number| plain_float(number).unwrap_or(f64::NAN)))
}

fn dist(vm: &mut Vm, from: Value, to: Value) -> Res<f64> {
    let (from, to) = (vm.to_tuple(from)?, vm.to_tuple(to)?);
    if vm.heap.tuple(from).len() != vm.heap.tuple(to).len() {
        raise!(ValueError, "both points must have the same number of dimensions");
    }
    let (mut gaps, to) = (floats(vm, from)?, floats(vm, to)?);
    gaps.iter_mut().zip(to.iter()).for_each(|(gap, to)| *gap -= to);
    Ok(norm(&gaps))
}

/// Sums products closely for as long as each has a float in it and all stays finite. Gives their count and sum.
fn run_of_floats(heap: &Heap, left: &[Value], right: &[Value]) -> Res<(usize, f64)> {
    let factor = |value| if let Value::Big(_) = value { heap.int_to_f64(value).ok() } else { plain_float(value) };
    let (mut sum, mut count) = (DotProduct::default(), 0);
    for (&a, &b) in
        left.iter().zip(right).take_while(|pair| matches!(pair, (Value::Float(_), _) | (_, Value::Float(_))))
    {
        heap.meter.charge(1)?;
        let Some(longer) = factor(a).zip(factor(b)).and_then(|(a, b)| sum.with(a, b)) else { break };
        (sum, count) = (longer, count + 1);
    }
    Ok((count, sum.total()))
}

/// As in CPython, the first run of floats is summed in extended precision, and all else by the operators.
fn sumprod(vm: &mut Vm, left: Value, right: Value) -> Res<Value> {
    let (left, right) = (vm.to_tuple(left)?, vm.to_tuple(right)?);
    vm.repeat((0, Value::Int(0), true), |vm, (index, total, only_ints): (usize, Value, bool)| {
        let (a, b) = match (&vm.heap.tuple(left)[index..], &vm.heap.tuple(right)[index..]) {
            ([], []) => return Ok(Break(total)),
            (&[a @ Value::Int(_), ..], &[b @ Value::Int(_), ..]) => (a, b),
            (left @ [_, ..], right @ [_, ..]) if only_ints => {
                let (count, sum) = run_of_floats(&vm.heap, left, right)?;
                let total = if count > 0 { vm.binary(BinaryOp::Add, total, Value::float(sum))? } else { total };
                return Ok(Continue((index + count, total, false)));
            }
            (&[a, ..], &[b, ..]) => (a, b),
            _ => raise!(ValueError, "Inputs are not the same length"),
        };
        let product = vm.binary(BinaryOp::Mul, a, b)?;
        let total = vm.binary(BinaryOp::Add, total, product)?;
        Ok(Continue((index + 1, total, only_ints && matches!(total, Value::Int(_)))))
    })
}

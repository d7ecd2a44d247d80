//! The hidden module `_random`: the generator under `random`, drawing bits exactly as CPython does.

use num_bigint::{BigInt, BigUint};
use num_traits::Signed;
use stelp_python_numeric::twister::{Twister, WORDS};

use crate::prelude::*;

pub const MEMBERS: Members = &[&[Member::class("Twister", Ty::Twister)]];

pub const TWISTER: Members = &[&[
    function!("__new__(cls, /)", |vm: &mut Vm| vm.heap.new_object(Twister::UNSEEDED)),
    method!("seed(self, number, /)", seed),
    method!("random(self, /)", |vm: &mut Vm, this: Handle<Twister>| Ok(vm.heap.object_mut(this).0.fraction())),
    method!("getrandbits(self, k, /)", getrandbits),
    method!("below(self, bound, /)", below),
    method!("state(self, /)", state),
    method!("restore(self, state, /)", restore),
]];

impl Payload for Twister {
    fn ty(&self) -> Ty {
        Ty::Twister
    }

    fn trace(&self, _: &mut Tracer) {}
}

fn seed(vm: &mut Vm, this: Handle<Twister>, number: Value) -> Res<()> {
    let key = Buf::collect(vm.meter(), vm.heap.int(number).iter_u32_digits())?;
    vm.charge(WORDS / 4)?;
    *vm.heap.object_mut(this).0 = Twister::new(&key);
    Ok(())
}

fn draw(heap: &mut Heap, this: Handle<Twister>, count: u64) -> Res<Value> {
    let (twister, meter) = heap.object_mut(this);
    if count < 64 {
        return Ok(Value::Int(twister.digits(count).zip([0, 32]).map(|(digit, at)| i64::from(digit) << at).sum()));
    }
    // Room for the digits and the int is found first, since a replay would draw again.
    meter.ensure_room(usize::try_from(count / 2).unwrap_or(usize::MAX))?;
    let digits = Buf::collect(meter, twister.digits(count))?;
    heap.new_int(BigInt::from(BigUint::from_slice(&digits)))
}

fn getrandbits(vm: &mut Vm, this: Handle<Twister>, count: i64) -> Res<Value> {
    let Ok(count) = u64::try_from(count) else { raise!(ValueError, "number of bits must be non-negative") };
    draw(&mut vm.heap, this, count)
}

/// Draws as many bits as the bound has, again and again until they are below it.
fn below(vm: &mut Vm, this: Handle<Twister>, bound: Value) -> Res<Value> {
    if !vm.heap.int(bound).is_positive() {
        raise!(ValueError, "the bound must be a positive int");
    }
    let count = vm.heap.int(bound).bits();
    loop {
        vm.charge(1)?;
        let number = draw(&mut vm.heap, this, count)?;
        if vm.heap.plain_compare(CompareOp::Lt, number, vm.heap.payload(bound))? == Some(true) {
            return Ok(number);
        }
    }
}

fn state(vm: &mut Vm, this: Handle<Twister>) -> Res<Tuple> {
    let twister = vm.heap.object(this);
    let words = twister.words.iter().map(|&word| Value::Int(word.into()));
    let items = Buf::collect(vm.meter(), words.chain([Value::size(twister.used)]))?;
    vm.heap.new_tuple(items)
}

fn restore(vm: &mut Vm, this: Handle<Twister>, state: Value) -> Res<()> {
    let Value::Tuple(state) = vm.heap.payload(state) else { raise!(TypeError, "state vector must be a tuple") };
    let Some((&used, words)) = vm.heap.tuple(state).split_last().filter(|(_, words)| words.len() == WORDS) else {
        raise!(ValueError, "state vector is the wrong size");
    };
    vm.charge(WORDS / 4)?;
    let number = |value: Value| value.small_int().ok_or_else(|| error!(TypeError, "an integer is required"));
    let Ok(used @ ..=WORDS) = usize::try_from(number(used)?) else { raise!(ValueError, "invalid state") };
    let mut twister = Twister { used, ..Twister::UNSEEDED };
    for (word, &value) in twister.words.iter_mut().zip(words) {
        *word = number(value)? as u32;
    }
    *vm.heap.object_mut(this).0 = twister;
    Ok(())
}

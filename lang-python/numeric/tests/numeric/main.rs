//! Long operands are checked against `num-bigint` working in one piece, and floats against the standard library.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use stelp_python_numeric::twister::Twister;
use stelp_python_numeric::{Fault, Meter, Result, big, float, literal};

#[derive(Default)]
struct Tally {
    total: u64,
    largest: u64,
    limit: Option<u64>,
}

impl Meter for Tally {
    fn allow(&mut self, operations: u64, _bytes: u64) -> Result<()> {
        self.total = self.total.saturating_add(operations);
        self.largest = self.largest.max(operations);
        if self.limit.is_some_and(|limit| self.total > limit) { Err(Fault::Refused) } else { Ok(()) }
    }
}

fn number(source: &mut Twister, bits: u64) -> BigUint {
    BigUint::new(source.digits(bits).collect()) + 1u8
}

#[test]
fn long_products_and_quotients_are_right_and_come_in_pieces() {
    let (mut source, meter) = (Twister::new(&[1]), &mut Tally::default());
    for (long, short) in [(200_000, 190_000), (500_000, 30_000), (130_000, 250_000), (90, 3)] {
        let (a, b) = (number(&mut source, long), number(&mut source, short));
        let product = big::multiply(meter, &a, &b).unwrap();
        assert_eq!(product, &a * &b);
        assert_eq!(big::divide(meter, &(product - 1u8), &b).unwrap(), (a - 1u8, b - 1u8));
    }
    assert!(meter.largest <= 1 << 20 && meter.total > 8 << 20);
}

#[test]
fn short_quotients_are_right_at_and_beside_a_multiple() {
    let (mut source, meter) = (Twister::new(&[4]), &mut Tally::default());
    for (divisor_bits, quotient_bits) in (1..400).step_by(13).flat_map(|bits| [1, 4, 60, 64, 70].map(|q| (bits, q))) {
        let [b, quotient] = [divisor_bits, quotient_bits].map(|bits| BigInt::from(number(&mut source, bits)));
        for a in [-1, 0, 1].map(BigInt::from).into_iter().chain([&b / 3]).map(|rest| &b * &quotient + rest) {
            for (a, b) in [(&a, &b), (&-&a, &b), (&a, &-&b), (&b, &(&a + 1))] {
                assert_eq!(big::floor_quotient(meter, a, b).unwrap(), a.div_floor(b));
            }
        }
    }
}

#[test]
fn roots_divisors_and_modular_powers_agree_with_the_library() {
    let (mut source, meter) = (Twister::new(&[2]), &mut Tally::default());
    for bits in (1..700).step_by(7) {
        let [a, b, c] = [bits, bits / 2 + 1, 70].map(|bits| number(&mut source, bits));
        assert_eq!(big::gcd(meter, &(&a * &c), &(&b * &c)).unwrap(), a.gcd(&b) * &c);
        assert_eq!(big::square_root(meter, &(&a * &a)).unwrap(), a);
        assert_eq!(big::square_root(meter, &(&a * &a - 1u8)).unwrap(), &a - 1u8);
        let [a, b, c] = [a, b, c].map(BigInt::from);
        assert_eq!(big::modular_power(meter, &-&a, &c, &b).unwrap(), (-a).modpow(&c, &b));
    }
}

#[test]
fn long_digits_make_a_round_trip() {
    let (a, meter) = (number(&mut Twister::new(&[3]), 40_000) * BigUint::from(10u8).pow(9000), &mut Tally::default());
    let text = big::to_digits(meter, &a, 10).unwrap();
    assert_eq!(text, a.to_string());
    assert_eq!(big::from_digits(meter, &literal::integer(&text, 0).unwrap().values, 10).unwrap(), a);
}

#[test]
fn a_hopeless_result_is_refused_before_any_work() {
    let (huge, tally) = (BigUint::from(10u8).pow(12), || Tally { limit: Some(1 << 24), ..Tally::default() });
    let (mut for_power, mut for_factorial) = (tally(), tally());
    assert_eq!(big::power(&mut for_power, &3u8.into(), &huge), Err(Fault::Refused));
    assert_eq!(big::falling_factorial(&mut for_factorial, &huge, 1 << 39), Err(Fault::Refused));
    assert_eq!((for_power.total, for_factorial.total), (for_power.largest, for_factorial.largest));
}

#[test]
fn floats_survive_their_texts_and_round_as_their_digits_do() {
    let mut source = Twister::new(&[4]);
    for _ in 0..2000 {
        let value = f64::from_bits(u64::from(source.bits(30)) << 33 | u64::from(source.bits(32)));
        if value.is_finite() {
            assert_eq!(literal::float(&float::text::repr(value)), Some(value));
            assert_eq!(literal::hexadecimal_float(&float::text::hexadecimal(value)), Ok(value));
        }
        let price = f64::from(source.bits(20)) / 1000.0;
        assert_eq!(float::round(price, 2).ok(), format!("{price:.2}").parse().ok());
    }
}

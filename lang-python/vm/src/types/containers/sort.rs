//! Stable sorting. Keys that compare without a method call are sorted here, in pieces that a limit can interrupt.
//!
//! Each key is first reduced to 64 bits that keep its order, which settles numbers and most text. Only keys that tie on
//! those bits are compared in full. Anything else goes to the library's `_sorting`, before any item has moved.

use crate::heap::{Order, Traits};
use crate::prelude::*;

/// How many ranks are sorted without looking at the meter: about a millisecond's work.
const PIECE: usize = 1 << 15;
/// Up to this many keys are sorted by insertion.
const FEW: usize = 8;

/// A key's leading bits, and its position. Ordered in that way, equal keys stay as they were.
type Rank = (u64, usize);

/// `sorted(iterable, key=key, reverse=reverse)`
pub fn sorted(vm: &mut Vm, iterable: Value, key: Nullable<Value>, reverse: Option<bool>) -> Res<List> {
    let list = vm.collect(iterable)?;
    sort_unshared(vm, list, key.0, reverse == Some(true))?;
    Ok(list)
}

/// `list.sort()`. While the program's code runs, the list looks empty, and a change to it is an error.
pub(super) fn sort_in_place(vm: &mut Vm, this: List, key: Nullable<Value>, reverse: Option<bool>) -> Res<()> {
    let reverse = reverse == Some(true);
    if key.0.is_none() && vm.once(|vm| sort_plain(&mut vm.heap, this, this, reverse))? {
        return Ok(());
    }
    let aside = vm.once(|vm| {
        let aside = vm.heap.list_of(&[])?;
        *vm.heap.list_mut(aside).0 = std::mem::take(vm.heap.list_mut(this).0);
        Ok(aside)
    })?;
    let result = sort_unshared(vm, aside, key.0, reverse);
    if result.as_ref().is_err_and(|fault| !fault.is_exception()) {
        return result;
    }
    let items = std::mem::take(vm.heap.list_mut(aside).0);
    let intruders = std::mem::replace(vm.heap.list_mut(this).0, items);
    if result.is_ok() && intruders.size() > 0 {
        raise!(ValueError, "list modified during sort");
    }
    result
}

/// Sorts a list that the program cannot reach.
fn sort_unshared(vm: &mut Vm, list: List, key: Option<Value>, reverse: bool) -> Res<()> {
    let keys = vm.once(|vm| match key {
        None => Ok(list),
        Some(key @ (Value::Function(_) | Value::Instance(_) | Value::Class(_))) if !is_builtin_type(key) => {
            let keys = vm.call_library("_loops", "apply", &[key, list.into()])?;
            if let Value::List(keys) = keys { Ok(keys) } else { raise!(SystemError, "apply() gave no list") }
        }
        Some(key) => vm.map(list.into(), |vm, item| vm.call(key, &[item])),
    })?;
    if !vm.once(|vm| sort_plain(&mut vm.heap, keys, list, reverse))? {
        vm.call_library("_sorting", "sort", &[keys.into(), list.into(), Value::bool(reverse)])?;
    }
    Ok(())
}

fn is_builtin_type(value: Value) -> bool {
    matches!(value, Value::Class(class) if class.builtin().is_some())
}

/// Sorts `list` by `keys` and says so; or changes nothing, if that would take a method call or meets a NaN.
fn sort_plain(heap: &mut Heap, keys: List, list: List, reverse: bool) -> Res<bool> {
    let (keys, items) = (heap.list(keys), heap.list(list));
    if keys.len() < 2 || keys.len() != items.len() {
        return Ok(keys.len() == items.len());
    }
    if keys.len() <= FEW && std::ptr::eq(keys, items) && keys.iter().all(|key| matches!(key, Value::Int(_))) {
        heap.list_mut(list).0.sort_unstable_by_key(|key| key.small_int().map(|int| if reverse { !int } else { int }));
        return Ok(true);
    }
    let (mut ranks, settled) = rank(heap, keys, reverse)?;
    for piece in ranks.chunks_mut(PIECE) {
        heap.meter.charge(piece.len() * piece.len().ilog2() as usize / 4)?;
        piece.sort_unstable();
    }
    merge_runs(&heap.meter, &mut ranks, PIECE, &mut |left, right| Ok(Some(left < right)))?;
    if !settled {
        let before = if reverse { Order::Greater } else { Order::Less };
        let mut precedes = |left: Rank, right: Rank| {
            let order = heap.plain_order(keys[left.1], keys[right.1])?;
            Ok(order.filter(|&order| order != Order::Unordered).map(|order| order == before))
        };
        for tied in ranks.chunk_by_mut(|left, right| left.0 == right.0).filter(|tied| tied.len() > 1) {
            if !(insert_each(&heap.meter, tied, &mut precedes)? && merge_runs(&heap.meter, tied, FEW, &mut precedes)?) {
                return Ok(false);
            }
        }
    }
    let sorted = Buf::collect(&heap.meter, ranks.iter().map(|&(_, at)| items[at]))?;
    *heap.list_mut(list).0 = sorted;
    Ok(true)
}

/// Keys have comparable leading bits only if they are all of one kind.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Int,
    /// Floats, and ints among them.
    Real,
    Text,
}

/// The rank of each key, and whether equal bits mean equal keys. For keys of mixed kinds, all the bits are zero.
fn rank(heap: &Heap, keys: &[Value], reverse: bool) -> Res<(Buf<Rank>, bool)> {
    let mut ranks = Buf::collect(&heap.meter, (0..keys.len()).map(|at| (0, at)))?;
    let lead = |key: Value| match (keys[0], key) {
        (Value::List(_), Value::List(list)) => heap.list(list).first().copied(),
        (Value::Tuple(_) | Value::Instance(_), _) => match heap.payload_unless(key, Traits::ORDER) {
            Value::Tuple(tuple) => heap.tuple(tuple).first().copied(),
            _ => None,
        },
        _ => Some(key),
    };
    let flip = if reverse { u64::MAX } else { 0 };
    'kinds: for kind in [Kind::Int, Kind::Real, Kind::Text] {
        for (rank, &key) in ranks.iter_mut().zip(keys) {
            heap.meter.charge(1)?;
            let Some(bits) = lead(key).and_then(|lead| leading_bits(heap, lead, kind)) else { continue 'kinds };
            rank.0 = bits ^ flip;
        }
        return Ok((ranks, kind != Kind::Text && lead(keys[0]) == Some(keys[0])));
    }
    ranks.iter_mut().for_each(|rank| rank.0 = 0);
    Ok((ranks, false))
}

#[inline]
fn leading_bits(heap: &Heap, key: Value, kind: Kind) -> Option<u64> {
    const SIGN: u64 = 1 << 63;
    const EXACT_IN_FLOAT: u64 = 1 << 53;
    let real = match (kind, key) {
        (Kind::Int, _) => return key.small_int().map(|int| int as u64 ^ SIGN),
        (Kind::Real, Value::Float(real)) if !real.get().is_nan() => real.get(),
        (Kind::Real, _) => key.small_int().filter(|int| int.unsigned_abs() <= EXACT_IN_FLOAT)? as f64,
        (Kind::Text, Value::Str(text)) => {
            let mut head = [0; 8];
            head.iter_mut().zip(heap.str(text).bytes()).for_each(|(slot, byte)| *slot = byte);
            return Some(u64::from_be_bytes(head));
        }
        (Kind::Text, _) => return None,
    };
    // Adding zero turns -0.0 into its equal.
    let bits = (real + 0.0).to_bits();
    Some(if bits & SIGN == 0 { bits | SIGN } else { !bits })
}

/// Whether the first must come strictly before the second; nothing if that cannot be told here.
trait Precedes: FnMut(Rank, Rank) -> Res<Option<bool>> {}

impl<F: FnMut(Rank, Rank) -> Res<Option<bool>>> Precedes for F {}

/// Sorts each run of [`FEW`]. False if `precedes` gave up.
fn insert_each(meter: &Meter, ranks: &mut [Rank], precedes: &mut impl Precedes) -> Res<bool> {
    for run in ranks.chunks_mut(FEW) {
        meter.charge(2 * run.len())?;
        for end in 1..run.len() {
            for at in (1..=end).rev() {
                match precedes(run[at], run[at - 1])? {
                    Some(true) => run.swap(at, at - 1),
                    Some(false) => break,
                    None => return Ok(false),
                }
            }
        }
    }
    Ok(true)
}

/// Merges sorted runs of `width` into one. False if `precedes` gave up.
fn merge_runs(meter: &Meter, ranks: &mut [Rank], mut width: usize, precedes: &mut impl Precedes) -> Res<bool> {
    let mut left = Buf::new();
    while width < ranks.len() {
        for pair in ranks.chunks_mut(2 * width).filter(|pair| pair.len() > width) {
            if precedes(pair[width], pair[width - 1])? == Some(false) {
                continue;
            }
            left.truncate(0);
            left.extend(meter, &pair[..width])?;
            let (mut from_left, mut from_right) = (0, width);
            while from_left < width && from_right < pair.len() {
                meter.charge(1)?;
                let (one, other) = (left[from_left], pair[from_right]);
                let Some(takes_right) = precedes(other, one)? else { return Ok(false) };
                pair[from_left + from_right - width] = if takes_right { other } else { one };
                from_right += usize::from(takes_right);
                from_left += usize::from(!takes_right);
            }
            pair[from_left + from_right - width..from_right].copy_from_slice(&left[from_left..]);
        }
        width *= 2;
    }
    Ok(true)
}

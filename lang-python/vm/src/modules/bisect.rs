//! `bisect`, over any sequence.

use crate::prelude::*;

pub const MEMBERS: &[Member] = &[
    function!("bisect(a, x, lo=, hi=, *, key=)", bisect::<true>),
    function!("bisect_left(a, x, lo=, hi=, *, key=)", bisect::<false>),
    function!("bisect_right(a, x, lo=, hi=, *, key=)", bisect::<true>),
    function!("insort(a, x, lo=, hi=, *, key=)", insort::<true>),
    function!("insort_left(a, x, lo=, hi=, *, key=)", insort::<false>),
    function!("insort_right(a, x, lo=, hi=, *, key=)", insort::<true>),
];

fn keyed(vm: &mut Vm, key: Value, item: Value) -> Res<Value> {
    if key.is_none() { Ok(item) } else { vm.call(key, &[item]) }
}

fn bisect<const RIGHT: bool>(
    vm: &mut Vm,
    sequence: Value,
    sought: Value,
    low: Option<i64>,
    high: Nullable<i64>,
    key: Value,
) -> Res<i64> {
    let low @ 0.. = low.unwrap_or(0) else { raise!(ValueError, "lo must be non-negative") };
    // CPython takes -1 for the default.
    let high = high.0.filter(|&high| high != -1);
    let high = vm.once(|vm| high.map_or_else(|| vm.len(sequence).map(|length| length as i64), Ok))?;
    vm.repeat((low, high), |vm, (low, high)| {
        if low >= high {
            return Ok(Break(low));
        }
        let middle = low.midpoint(high);
        let plain_item = |vm: &mut Vm| Ok(vm.heap.sequence(sequence).and_then(|all| all.get(middle as usize).copied()));
        let item = match vm.once(plain_item)? {
            Some(item) => item,
            None => vm.get_item(sequence, Value::Int(middle))?,
        };
        let item = keyed(vm, key, item)?;
        let lies_before =
            if RIGHT { !vm.holds(CompareOp::Lt, sought, item)? } else { vm.holds(CompareOp::Lt, item, sought)? };
        Ok(Continue(if lies_before { (middle + 1, high) } else { (low, middle) }))
    })
}

fn insort<const RIGHT: bool>(
    vm: &mut Vm,
    sequence: Value,
    item: Value,
    low: Option<i64>,
    high: Nullable<i64>,
    key: Value,
) -> Res<()> {
    let sought = keyed(vm, key, item)?;
    let index = bisect::<RIGHT>(vm, sequence, sought, low, high, key)?;
    let Value::List(list) = sequence else {
        return vm.call_method(sequence, "insert", &[Value::Int(index), item]).map(drop);
    };
    let (items, meter) = vm.heap.list_mut(list);
    items.insert(meter, items.len().min(index as usize), item)
}

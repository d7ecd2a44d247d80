//! Tables of special methods that one Rust function serves, given the operator.

/// Binary operators and their reflections, all served by `$operate(vm, op, left, right)`.
macro_rules! operators {
    ($operate:path: $($stem:literal $op:ident),+) => {
        &[$(
            method!(concat!("__", $stem, "__(self, value, /)"), |vm: &mut Vm, this: Value, other: Value| {
                $operate(vm, BinaryOp::$op, this, other)
            }),
            method!(concat!("__r", $stem, "__(self, value, /)"), |vm: &mut Vm, this: Value, other: Value| {
                $operate(vm, BinaryOp::$op, other, this)
            }),
        )+]
    };
}

/// Comparisons, all served by `$compare(vm, op, left, right)`: those listed, or else all six.
macro_rules! comparisons {
    ($compare:path) => {
        $crate::native::comparisons!($compare: "eq" Eq, "ne" Ne, "lt" Lt, "le" Le, "gt" Gt, "ge" Ge)
    };
    ($compare:path: $($stem:literal $op:ident),+) => {
        &[$(
            method!(concat!("__", $stem, "__(self, value, /)"), |vm: &mut Vm, this, other: Value| {
                $compare(vm, CompareOp::$op, this, other)
            }),
        )+]
    };
}

pub(crate) use {comparisons, operators};

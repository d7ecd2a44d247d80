//! `operator`: Python's operators as functions.

pub mod getters;

use crate::prelude::*;

macro_rules! binary {
    ($name:literal, $method:ident, $op:expr) => {
        function!(concat!($name, "(a, b, /)"), |vm: &mut Vm, a: Value, b: Value| vm.$method($op, a, b))
    };
}

macro_rules! unary {
    ($name:literal, $op:ident) => {
        function!(concat!($name, "(a, /)"), |vm: &mut Vm, a: Value| vm.unary(UnaryOp::$op, a))
    };
}

pub const MEMBERS: &[Member] = &[
    Member::class("attrgetter", Ty::AttrGetter),
    Member::class("itemgetter", Ty::ItemGetter),
    Member::class("methodcaller", Ty::MethodCaller),
    binary!("lt", compare, CompareOp::Lt),
    binary!("le", compare, CompareOp::Le),
    binary!("eq", compare, CompareOp::Eq),
    binary!("ne", compare, CompareOp::Ne),
    binary!("ge", compare, CompareOp::Ge),
    binary!("gt", compare, CompareOp::Gt),
    binary!("add", binary, BinaryOp::Add),
    binary!("sub", binary, BinaryOp::Sub),
    binary!("mul", binary, BinaryOp::Mul),
    binary!("matmul", binary, BinaryOp::MatMul),
    binary!("truediv", binary, BinaryOp::Div),
    binary!("floordiv", binary, BinaryOp::FloorDiv),
    binary!("mod", binary, BinaryOp::Mod),
    binary!("pow", binary, BinaryOp::Pow),
    binary!("lshift", binary, BinaryOp::Shl),
    binary!("rshift", binary, BinaryOp::Shr),
    binary!("and_", binary, BinaryOp::And),
    binary!("or_", binary, BinaryOp::Or),
    binary!("xor", binary, BinaryOp::Xor),
    binary!("iadd", in_place, BinaryOp::Add),
    binary!("isub", in_place, BinaryOp::Sub),
    binary!("imul", in_place, BinaryOp::Mul),
    binary!("imatmul", in_place, BinaryOp::MatMul),
    binary!("itruediv", in_place, BinaryOp::Div),
    binary!("ifloordiv", in_place, BinaryOp::FloorDiv),
    binary!("imod", in_place, BinaryOp::Mod),
    binary!("ipow", in_place, BinaryOp::Pow),
    binary!("ilshift", in_place, BinaryOp::Shl),
    binary!("irshift", in_place, BinaryOp::Shr),
    binary!("iand", in_place, BinaryOp::And),
    binary!("ior", in_place, BinaryOp::Or),
    binary!("ixor", in_place, BinaryOp::Xor),
    unary!("neg", Neg),
    unary!("pos", Pos),
    unary!("inv", Invert),
    unary!("invert", Invert),
    unary!("not_", Not),
    function!("abs(a, /)", crate::builtins::numbers::abs),
    function!("truth(a, /)", Vm::truth),
    function!("index(a, /)", Vm::index),
    function!("is_(a, b, /)", |_: &mut Vm, a: Value, b: Value| Ok(a == b)),
    function!("is_not(a, b, /)", |_: &mut Vm, a: Value, b: Value| Ok(a != b)),
    function!("contains(a, b, /)", Vm::contains),
    function!("getitem(a, b, /)", Vm::get_item),
    function!("setitem(a, b, c, /)", Vm::set_item),
    function!("delitem(a, b, /)", Vm::delete_item),
    function!("concat(a, b, /)", concat::<false>),
    function!("iconcat(a, b, /)", concat::<true>),
    function!("countOf(a, b, /)", count_of),
    function!("indexOf(a, b, /)", index_of),
    function!("length_hint(obj, default=, /)", length_hint),
    function!(raw "call", |vm: &mut Vm, args: Args| match args.split_first(&vm.heap) {
        Some((callee, args)) => vm.call_with(callee, args),
        None => raise!(TypeError, "call expected at least 1 argument, got 0"),
    }),
];

fn concat<const IN_PLACE: bool>(vm: &mut Vm, a: Value, b: Value) -> Res<Value> {
    if vm.heap.special(a, name!("__getitem__")).is_none() || vm.heap.is_instance(a, Ty::Dict) {
        raise!(TypeError, "'{}' object can't be concatenated", vm.heap.type_name(a));
    }
    vm.operate(BinaryOp::Add, a, b, IN_PLACE)
}

fn require_iterable(vm: &Vm, value: Value) -> Res<()> {
    if !vm.is_iterable(value) {
        raise!(TypeError, "argument of type '{}' is not iterable", vm.heap.type_name(value));
    }
    Ok(())
}

fn count_of(vm: &mut Vm, iterable: Value, sought: Value) -> Res<usize> {
    require_iterable(vm, iterable)?;
    vm.fold(iterable, 0, |vm, count, item| Ok(count + usize::from(vm.eq(item, sought)?)))
}

fn index_of(vm: &mut Vm, iterable: Value, sought: Value) -> Res<usize> {
    require_iterable(vm, iterable)?;
    let (index, found) = vm.try_fold(iterable, (0, false), |vm, (index, _), item| {
        Ok(if vm.eq(item, sought)? { Break((index, true)) } else { Continue((index + 1, false)) })
    })?;
    if found { Ok(index) } else { raise!(ValueError, "sequence.index(x): x not in sequence") }
}

fn length_hint(vm: &mut Vm, object: Value, default: Option<i64>) -> Res<i64> {
    if let Some(length) = vm.catch(Ty::TypeError, |vm| vm.len(object))? {
        return Ok(length as i64);
    }
    match vm.catch(Ty::TypeError, |vm| vm.call_special(object, name!("__length_hint__"), &[]))?.flatten() {
        None | Some(Value::NotImplemented) => Ok(default.unwrap_or(0)),
        Some(hint) if vm.heap.is_instance(hint, Ty::Int) => match vm.to_i64(hint)? {
            ..0 => raise!(ValueError, "__length_hint__() should return >= 0"),
            hint => Ok(hint),
        },
        Some(other) => raise!(TypeError, "__length_hint__ must be an integer, not {}", vm.heap.type_name(other)),
    }
}

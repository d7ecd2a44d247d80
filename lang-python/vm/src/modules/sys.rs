//! `sys`: the streams, and facts about the interpreter that lead nowhere.

use crate::host::{Channel, Stream};
use crate::prelude::*;

pub const MEMBERS: &[Member] = &[
    getter!("stdin", |vm: &mut Vm| vm.heap.new_object(Stream { channel: Channel::Input, binary: false })),
    getter!("stdout", |vm: &mut Vm| vm.library_member("sys", "__stdout__")),
    getter!("stderr", |vm: &mut Vm| vm.library_member("sys", "__stderr__")),
    getter!("__stdin__", |vm: &mut Vm| vm.heap.new_object(Stream { channel: Channel::Input, binary: false })),
    getter!("__stdout__", |vm: &mut Vm| vm.heap.new_object(Stream { channel: Channel::Output, binary: false })),
    getter!("__stderr__", |vm: &mut Vm| vm.heap.new_object(Stream { channel: Channel::Error, binary: false })),
    function!("exit(status=, /)", crate::builtins::exceptions::exit),
    function!("exception()", |vm: &mut Vm| Ok(vm.handled_exception())),
    function!("exc_info()", exception_info),
    function!("getrecursionlimit()", |vm: &mut Vm| Ok(vm.host.recursion_limit)),
    function!("setrecursionlimit(limit, /)", |vm: &mut Vm, limit: i64| {
        if limit < 1 {
            raise!(ValueError, "recursion limit must be greater or equal than 1");
        }
        vm.host.recursion_limit = limit;
        Ok(())
    }),
    function!("intern(string, /)", |_: &mut Vm, text: Str| Ok(text)),
    function!("getdefaultencoding()", |_: &mut Vm| Ok("utf-8")),
    function!("getsizeof(object, default=)", |vm: &mut Vm, object: Value| vm.call_library(
        "_system",
        "size_of",
        &[object]
    )),
    Member::constant("maxsize", Value::Int(i64::MAX)),
    Member::constant("maxunicode", Value::Int(0x10_ffff)),
    Member::constant("hexversion", Value::Int(0x030c_00f0)),
    getter!("byteorder", |_: &mut Vm| Ok("little")),
    getter!("platform", |_: &mut Vm| Ok("stelp")),
    getter!("version", |_: &mut Vm| Ok(concat!("3.12.0 (stelp ", env!("CARGO_PKG_VERSION"), ")"))),
    getter!("float_repr_style", |_: &mut Vm| Ok("short")),
    getter!("argv", |vm: &mut Vm| vm.heap.new_str("").and_then(|name| vm.heap.list_of(&[name.into()]))),
    getter!("version_info", |vm: &mut Vm| vm.library_member("_system", "version")),
    getter!("float_info", |vm: &mut Vm| vm.library_member("_system", "floats")),
    getter!("int_info", |vm: &mut Vm| vm.library_member("_system", "ints")),
    getter!("hash_info", |vm: &mut Vm| vm.library_member("_system", "hashes")),
];

fn exception_info(vm: &mut Vm) -> Res<Tuple> {
    let Some(exception) = vm.handled_exception() else { return vm.heap.tuple_of(&[Value::None; 3]) };
    let traceback = vm.heap.traceback_object(exception)?;
    vm.heap.tuple_of(&[vm.heap.class_of(exception.into()).into(), exception.into(), traceback])
}

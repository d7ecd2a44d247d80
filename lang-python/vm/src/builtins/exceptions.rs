//! The names of the built-in exceptions, and `exit`.

use crate::prelude::*;

macro_rules! exceptions {
    ($($ty:ident)*) => { &[$(Member::class(stringify!($ty), Ty::$ty)),*] };
}

pub const CLASSES: &[Member] = exceptions! {
    BaseException GeneratorExit KeyboardInterrupt SystemExit Exception
    ArithmeticError FloatingPointError OverflowError ZeroDivisionError AssertionError AttributeError BufferError
    EOFError ImportError ModuleNotFoundError LookupError IndexError KeyError MemoryError NameError UnboundLocalError
    OSError BlockingIOError ChildProcessError ConnectionError BrokenPipeError ConnectionAbortedError
    ConnectionRefusedError ConnectionResetError FileExistsError FileNotFoundError InterruptedError IsADirectoryError
    NotADirectoryError PermissionError ProcessLookupError TimeoutError
    ReferenceError RuntimeError NotImplementedError RecursionError StopAsyncIteration StopIteration SyntaxError
    IndentationError TabError SystemError TypeError ValueError UnicodeError UnicodeDecodeError UnicodeEncodeError
    UnicodeTranslateError
    Warning BytesWarning DeprecationWarning EncodingWarning FutureWarning ImportWarning PendingDeprecationWarning
    ResourceWarning RuntimeWarning SyntaxWarning UnicodeWarning UserWarning
    ToolError ToolTimeout ToolDenied
};

pub const MEMBERS: &[Member] = &[
    Member::class("IOError", Ty::OSError),
    Member::class("EnvironmentError", Ty::OSError),
    getter!("BaseExceptionGroup", |vm: &mut Vm| vm.library_member("_groups", "BaseExceptionGroup")),
    getter!("ExceptionGroup", |vm: &mut Vm| vm.library_member("_groups", "ExceptionGroup")),
    function!("exit(code=)", exit),
    function!("quit(code=)", exit),
];

pub fn exit(vm: &mut Vm, code: Option<Value>) -> Res<()> {
    Err(vm.exception(Ty::SystemExit, code.as_slice()))
}

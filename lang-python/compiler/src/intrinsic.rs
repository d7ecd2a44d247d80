//! Functions of the VM that compiled code calls for the rarer parts of the language, which keeps the instruction set
//! small. A program cannot name or replace them.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Intrinsic {
    /// The class `AssertionError`.
    AssertionError,
    /// `(body, name, *bases, **keywords) -> class`. `body` takes the namespace, fills it (`__module__`,
    /// `__qualname__`, `__doc__`, `__annotations__`, and `__classcell__` if it has that cell) and returns `None`.
    BuildClass,
    /// `(namespace, name)`: `del name` in a class body.
    DeleteName,
    /// `(module)`
    ImportStar,
    /// `(list, iterable)`: a `*` in a display or a call.
    ExtendList,
    /// `(set, iterable)`
    ExtendSet,
    /// `(dict, mapping)`: a `**` in a display.
    ExtendDict,
    /// `(dict, mapping, callee)`: a `**` in a call, where a repeated key is an error.
    ExtendKeywords,
    /// `(list) -> tuple`
    ListToTuple,
    /// `(manager, is_async) -> exit`: checks that it is a context manager, and binds its exit method.
    /// Without an exception, compiled code calls `exit(None, None, None)`.
    BindExit,
    /// `(manager, is_async) -> result`: calls its enter method.
    Enter,
    /// `(exit, exception) -> result`
    ExitWithException,
    /// `(iterable) -> source` for `yield from`.
    YieldSource,
    /// `(awaitable) -> source` for `await`.
    AwaitSource,
    /// `(iterable) -> iterator` for `async for`.
    AsyncIter,
    /// `(iterator) -> source`, to be awaited with `Send`.
    AsyncNext,
    /// The class `StopAsyncIteration`.
    StopAsyncIteration,
    /// `(value) -> marked`: what a `yield` of an async generator passes to `Yield`.
    AsyncYield,
    /// `(subject, length, has_star) -> list or None`: the items, if it is a sequence of that length (with a star: at
    /// least that length).
    MatchSequence,
    /// `(subject, keys, has_rest) -> list or None`: the values of the tuple `keys`, then a dict of the rest if asked.
    MatchMapping,
    /// `(subject, class, positional_count, keyword_names) -> list or None`: the attributes to match.
    MatchClass,
    /// `(exception or None, classes) -> (matched or None, rest or None)`: one `except*` clause.
    SplitGroup,
    /// `(original, raised, rest or None) -> exception or None`: what goes on after all `except*` clauses, where
    /// `raised` lists the exceptions that their bodies raised.
    CombineGroups,
    /// `(name, kind, bound_function or None)`: `T`, `*T` or `**T` for `kind` 0, 1 or 2.
    TypeParameter,
    /// `(name, parameters, value_function)`: a `type` statement.
    TypeAlias,
    /// `(parameters)`: the last base of a class that has type parameters.
    GenericBase,
    /// `getattr`, which in the library skips the policy's attribute list if the name is a literal.
    TrustedGetattr,
    /// The same for `hasattr`.
    TrustedHasattr,
}

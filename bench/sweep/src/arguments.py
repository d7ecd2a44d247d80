"""Run on the VM by the sweep: finds out which mild arguments a callable accepts, and makes the hostile ones."""

# Any exception is a fine answer to a hostile argument.
# ruff: noqa: BLE001, S110, S112
import itertools
from collections.abc import Callable, Iterator
from typing import Any

MILD = ["2", "'ab'", "b'ab'", "[2, 1]", "{'a': 1}", "1.5", "(lambda *a: 1)", "int", "'i'", "'md5'", "iter([1, 2])"]
makers = [eval(f"lambda: {text}") for text in MILD]
victims: list[Any] = []


def accepted(function: Callable[..., Any], receiver: Callable[[], Any] | None) -> list[Any]:
    """For each number of arguments, the first and last mild ones that raise nothing, and the type of the result."""
    choices = [*zip(MILD, makers, strict=True), *([("RECEIVER", receiver)] if receiver else [])]
    found = []
    for count in range(5):
        working = []
        for chosen in itertools.product(choices if count < 4 else choices[:3] + choices[9:10], repeat=count):
            try:
                result = function(*([receiver()] if receiver else []), *[make() for _, make in chosen])
            except BaseException:
                continue
            working.append([[text for text, _ in chosen], f"{type(result).__module__}.{type(result).__name__}"])
        found += working[:1] + working[1:][-1:] if count < 3 else working[:1]
    return found


def member_names(value: Any) -> list[str]:
    return sorted({name for base in type(value).__mro__[:-1] or [object] for name in base.__dict__})


def member(value: Any, name: str) -> Any:
    found = getattr(type(value), name)
    is_method = callable(found) and not hasattr(found, "__set__") and name not in ("__new__", "__class__")
    return found if is_method else lambda receiver: getattr(receiver, name)


def attempt(function: Callable[..., Any], *arguments: Any) -> None:
    victims[:] = arguments
    try:
        result = function(*arguments)
        if hasattr(result, "__next__"):
            for _ in itertools.islice(result, 3):
                pass
    except SystemError:
        raise
    except BaseException:
        pass
    finally:
        victims.clear()


def strike(result: Any) -> Callable[..., Any]:
    def method(*_: Any) -> Any:
        for victim in victims:
            if hasattr(victim, "clear") and not isinstance(victim, type):
                victim.clear()
        return result

    return method


class Saboteur:
    """Empties every argument of the call, whatever is asked of it."""

    __eq__ = __lt__ = __gt__ = __bool__ = strike(False)
    __hash__ = __index__ = __len__ = __call__ = __add__ = __radd__ = __getitem__ = strike(1)
    __repr__ = __str__ = __format__ = strike("a")
    __float__ = strike(1.0)

    def __iter__(self) -> Iterator[int]:
        yield 1
        yield strike(2)()


class Endless:
    def __getitem__(self, index: int) -> int:
        return 1

    def __len__(self) -> int:
        return 2**62


def nested(wrap: Callable[[Any], Any], depth: int) -> Any:
    value: Any = ()
    for _ in range(depth):
        value = wrap(value)
    return value


def cyclic(container: Any, key: Any) -> Any:
    container[key] = container
    return container


class Kept(dict[str, Any]):
    """The hostile values that are slow to make, each made when it is first needed."""

    def __missing__(self, text: str) -> Any:
        self[text] = eval(text)
        return self[text]


kept = Kept()
HOSTILE = [
    *["10**9", "2**63 - 1", "-(2**63)", "10**30", "1 << 2_000_000", "1e308", "float('nan')"],
    *["'a' * 500_000", "kept['\"é \" * 150_000']", "'9' * 500_000", "'[(' * 100_000", "'%999999999s{0:999999999}'"],
    *["b'a' * 500_000", "bytearray(500_000)", "[1] * 50_000", "('a' * 500_000,) * 1000", "range(10**18)"],
    *["kept['dict.fromkeys(range(10_000))'].copy()", "kept['set(range(10_000))'].copy()"],
    "[kept['nested(lambda v: [v], 5000)']]",
    "kept['nested(lambda v: (v,), 5000)']",
    "{1: kept['nested(lambda v: {1: v}, 3000)']}",
    "kept['nested(lambda v: (v, v), 60)']",
    "kept['nested(enumerate, 3000)']",
    *["cyclic([1], 0)", "cyclic({}, 'a')", "itertools.repeat('a')", "(1 for _ in itertools.count())", "Endless()"],
    *["Saboteur()", "[Saboteur(), Saboteur(), Saboteur()]", "{Saboteur(): Saboteur(), 1: 2}", "{Saboteur(), 1}"],
]

"""What steers decimal arithmetic: rounding modes, signals, and the fields of a context, each checked when it is set."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__all__: list[str] = []

ROUND_UP = "ROUND_UP"
ROUND_DOWN = "ROUND_DOWN"
ROUND_CEILING = "ROUND_CEILING"
ROUND_FLOOR = "ROUND_FLOOR"
ROUND_HALF_UP = "ROUND_HALF_UP"
ROUND_HALF_DOWN = "ROUND_HALF_DOWN"
ROUND_HALF_EVEN = "ROUND_HALF_EVEN"
ROUND_05UP = "ROUND_05UP"
_MODES = (ROUND_HALF_UP, ROUND_HALF_EVEN, ROUND_DOWN, ROUND_UP, ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_DOWN, ROUND_05UP)

MAX_PREC = MAX_EMAX = 999_999_999_999_999_999
MIN_EMIN = -MAX_EMAX
MIN_ETINY = MIN_EMIN - (MAX_PREC - 1)


class DecimalException(ArithmeticError):
    __module__ = "decimal"


class Clamped(DecimalException):
    __module__ = "decimal"


class Rounded(DecimalException):
    __module__ = "decimal"


class Inexact(DecimalException):
    __module__ = "decimal"


class Subnormal(DecimalException):
    __module__ = "decimal"


class Underflow(Inexact, Rounded, Subnormal):
    __module__ = "decimal"


class Overflow(Inexact, Rounded):
    __module__ = "decimal"


class DivisionByZero(DecimalException, ZeroDivisionError):
    __module__ = "decimal"


class FloatOperation(DecimalException, TypeError):
    __module__ = "decimal"


class InvalidOperation(DecimalException):
    __module__ = "decimal"


class ConversionSyntax(InvalidOperation):
    __module__ = "decimal"


class DivisionImpossible(InvalidOperation):
    __module__ = "decimal"


class DivisionUndefined(InvalidOperation, ZeroDivisionError):
    __module__ = "decimal"


class InvalidContext(InvalidOperation):
    __module__ = "decimal"


# A set of signals is a bit mask. Of several that are trapped together, the lowest bit is raised.
INVALID, FLOAT, BY_ZERO, OVERFLOW, UNDERFLOW, SUBNORMAL, INEXACT, ROUNDED, CLAMPED = 1, 2, 4, 8, 16, 32, 64, 128, 256
_BITS: dict[type[DecimalException], int] = {
    InvalidOperation: INVALID,
    FloatOperation: FLOAT,
    DivisionByZero: BY_ZERO,
    Overflow: OVERFLOW,
    Underflow: UNDERFLOW,
    Subnormal: SUBNORMAL,
    Inexact: INEXACT,
    Rounded: ROUNDED,
    Clamped: CLAMPED,
}
_RANGES = {
    "prec": (1, MAX_PREC, "valid range for prec is [1, MAX_PREC]"),
    "Emin": (MIN_EMIN, 0, "valid range for Emin is [MIN_EMIN, 0]"),
    "Emax": (0, MAX_EMAX, "valid range for Emax is [0, MAX_EMAX]"),
    "capitals": (0, 1, "valid values for capitals are 0 or 1"),
    "clamp": (0, 1, "valid values for clamp are 0 or 1"),
}


def checked_rounding(mode: object) -> str:
    if isinstance(mode, str) and mode in _MODES:
        return mode
    raise TypeError(
        "valid values for rounding are:\n  [ROUND_CEILING, ROUND_FLOOR, ROUND_UP, ROUND_DOWN,\n"
        "   ROUND_HALF_UP, ROUND_HALF_DOWN, ROUND_HALF_EVEN,\n   ROUND_05UP]"
    )


def _bit_of(signal: Any) -> int:
    if isinstance(signal, type) and signal in _BITS:
        return _BITS[signal]
    raise KeyError(
        "valid values for signals are:\n  [InvalidOperation, FloatOperation, DivisionByZero,\n"
        "   Overflow, Underflow, Subnormal, Inexact, Rounded,\n   Clamped]"
    )


class SignalDict:
    """The flags or the traps of a context: a mapping from each signal to a truth value."""

    __module__ = "abc"
    __slots__ = ("_bits",)

    def __init__(self, bits: int) -> None:
        self._bits = bits

    def __getitem__(self, signal: object) -> bool:
        return self._bits & _bit_of(signal) != 0

    def __setitem__(self, signal: object, value: object) -> None:
        bit = _bit_of(signal)
        self._bits = self._bits | bit if value else self._bits & ~bit

    def __iter__(self) -> Iterator[type]:
        return iter(_BITS)

    def __len__(self) -> int:
        return len(_BITS)

    def __eq__(self, other: object) -> bool:
        return self.copy() == (other.copy() if isinstance(other, SignalDict) else other)

    def __repr__(self) -> str:
        return "{" + ", ".join([f"{signal!r}:{value}" for signal, value in self.items()]) + "}"

    def copy(self) -> dict[type, bool]:
        return {signal: self._bits & bit != 0 for signal, bit in _BITS.items()}

    def get(self, signal: type, default: object = None) -> object:
        return self.copy().get(signal, default)

    def keys(self) -> Any:
        return self.copy().keys()

    def values(self) -> Any:
        return self.copy().values()

    def items(self) -> Any:
        return self.copy().items()

    def update(self, other: Any) -> None:
        for signal, value in dict(other).items():
            self[signal] = value

    def _names(self) -> str:
        order = (CLAMPED, INVALID, BY_ZERO, INEXACT, FLOAT, OVERFLOW, ROUNDED, SUBNORMAL, UNDERFLOW)
        names = {bit: signal.__name__ for signal, bit in _BITS.items()}
        return ", ".join([names[bit] for bit in order if self._bits & bit])


def _signal_set(signals: Any) -> SignalDict:
    if isinstance(signals, SignalDict):
        return SignalDict(signals._bits)
    if isinstance(signals, dict):
        if len(signals) != len(_BITS):
            raise KeyError("invalid signal dict")
        signals = [signal for signal in signals if signals[signal]]
    elif not isinstance(signals, list):
        raise TypeError("argument must be a signal dict")
    return SignalDict(sum({_bit_of(signal) for signal in signals}))


class Settings:
    """The state of a context, without the arithmetic that `decimal.Context` adds."""

    prec: int
    rounding: str
    Emin: int
    Emax: int
    capitals: int
    clamp: int
    flags: SignalDict
    traps: SignalDict

    def __setattr__(self, name: str, value: Any) -> None:
        if name in _RANGES:
            lowest, highest, message = _RANGES[name]
            if not isinstance(value, int):
                raise TypeError("an integer is required")
            if not lowest <= value <= highest:
                raise ValueError(message)
            value = int(value)
        elif name == "rounding":
            checked_rounding(value)
        elif name in ("flags", "traps"):
            value = _signal_set(value)
        elif type(self).__module__ == "decimal":
            raise AttributeError(f"'decimal.Context' object has no attribute '{name}'")
        self.__dict__[name] = value

    def __delattr__(self, name: str) -> None:
        raise AttributeError("context attributes cannot be deleted")

    def __repr__(self) -> str:
        return (
            f"Context(prec={self.prec}, rounding={self.rounding}, Emin={self.Emin}, Emax={self.Emax}, "
            f"capitals={self.capitals}, clamp={self.clamp}, "
            f"flags=[{self.flags._names()}], traps=[{self.traps._names()}])"
        )

    def Etiny(self) -> int:
        return self.Emin - self.prec + 1

    def Etop(self) -> int:
        return self.Emax - self.prec + 1

    def clear_flags(self) -> None:
        self.flags._bits = 0

    def clear_traps(self) -> None:
        self.traps._bits = 0

    def _signal(self, bits: int, cause: type[InvalidOperation] = InvalidOperation) -> None:
        """Records signals and raises if any is trapped. `cause` says why an operation is invalid."""
        self.flags._bits |= bits
        bits &= self.traps._bits
        if bits:
            trapped = [signal for signal, bit in _BITS.items() if bits & bit]
            raise trapped[0]([cause if signal is InvalidOperation else signal for signal in trapped])


class _Current:
    """Holds the context in force. `decimal` fills it when it is imported."""

    context: Settings


current = _Current()


def chosen(context: object) -> Settings:
    """The context that an optional argument stands for."""
    if context is None:
        return current.context
    if isinstance(context, Settings):
        return context
    raise TypeError("optional argument must be a context")

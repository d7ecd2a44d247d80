"""Decimal floating-point arithmetic: contexts, and the public names of the `_decimal_*` modules."""

from __future__ import annotations

import _decimal_arithmetic as arithmetic
import _decimal_conversion as conversion
from _decimal_number import Decimal, DecimalTuple, convert, operand, power, wrap
from _decimal_settings import (
    MAX_EMAX,
    MAX_PREC,
    MIN_EMIN,
    MIN_ETINY,
    ROUND_05UP,
    ROUND_CEILING,
    ROUND_DOWN,
    ROUND_FLOOR,
    ROUND_HALF_DOWN,
    ROUND_HALF_EVEN,
    ROUND_HALF_UP,
    ROUND_UP,
    Clamped,
    ConversionSyntax,
    DecimalException,
    DivisionByZero,
    DivisionImpossible,
    DivisionUndefined,
    FloatOperation,
    Inexact,
    InvalidContext,
    InvalidOperation,
    Overflow,
    Rounded,
    Settings,
    SignalDict,
    Subnormal,
    Underflow,
    chosen,
    current,
)
from _numerals import digit_count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from _decimal_arithmetic import Parts

__all__ = [
    "MAX_EMAX",
    "MAX_PREC",
    "MIN_EMIN",
    "MIN_ETINY",
    "ROUND_05UP",
    "ROUND_CEILING",
    "ROUND_DOWN",
    "ROUND_FLOOR",
    "ROUND_HALF_DOWN",
    "ROUND_HALF_EVEN",
    "ROUND_HALF_UP",
    "ROUND_UP",
    "BasicContext",
    "Clamped",
    "Context",
    "ConversionSyntax",
    "Decimal",
    "DecimalException",
    "DecimalTuple",
    "DefaultContext",
    "DivisionByZero",
    "DivisionImpossible",
    "DivisionUndefined",
    "ExtendedContext",
    "FloatOperation",
    "Inexact",
    "InvalidContext",
    "InvalidOperation",
    "Overflow",
    "Rounded",
    "Subnormal",
    "Underflow",
    "getcontext",
    "localcontext",
    "setcontext",
]


def _binary(operation: Callable[[Parts, Parts, Settings], Parts]) -> Any:
    return lambda self, a, b, /: wrap(operation(operand(a), operand(b), self))


def _in_context(method: Callable[..., Any]) -> Any:
    return lambda self, a, /, *others: method(wrap(operand(a)), *others, context=self)


def _context_free(method: Callable[[Decimal], Any]) -> Any:
    return lambda self, a, /: method(wrap(operand(a)))


class Context(Settings):
    """The precision, rounding and range of arithmetic, with the signals seen so far and those that raise."""

    def __init__(
        self,
        prec: Any = None,
        rounding: Any = None,
        Emin: Any = None,
        Emax: Any = None,
        capitals: Any = None,
        clamp: Any = None,
        flags: Any = None,
        traps: Any = None,
    ) -> None:
        self.prec = DefaultContext.prec if prec is None else prec
        self.rounding = DefaultContext.rounding if rounding is None else rounding
        self.Emin = DefaultContext.Emin if Emin is None else Emin
        self.Emax = DefaultContext.Emax if Emax is None else Emax
        self.capitals = DefaultContext.capitals if capitals is None else capitals
        self.clamp = DefaultContext.clamp if clamp is None else clamp
        self.flags = SignalDict(0) if flags is None else flags
        self.traps = DefaultContext.traps if traps is None else traps

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return type(self), (
            self.prec,
            self.rounding,
            self.Emin,
            self.Emax,
            self.capitals,
            self.clamp,
            self.flags,
            self.traps,
        )

    def copy(self) -> Context:
        return Context(*self.__reduce__()[1])

    __copy__ = copy

    def _rounded(self, a: Parts) -> Decimal:
        if a[3] and a[1] and digit_count(a[1]) > self.prec - self.clamp:
            return wrap(arithmetic.invalid(self, ConversionSyntax))
        return wrap(a if a[3] else arithmetic.apply(a, self))

    def create_decimal(self, value: object = "0", /) -> Decimal:
        return self._rounded(convert(value, self))

    def create_decimal_from_float(self, value: object, /) -> Decimal:
        return self._rounded(Decimal.from_float(value)._parts)

    def copy_decimal(self, a: object, /) -> Decimal:
        return wrap(operand(a))

    def to_sci_string(self, a: object, /) -> str:
        return conversion.to_text(operand(a), self.capitals)

    def radix(self) -> Decimal:
        return Decimal(10)

    def plus(self, a: object, /) -> Decimal:
        return wrap(arithmetic.plus(operand(a), self))

    def minus(self, a: object, /) -> Decimal:
        return wrap(arithmetic.plus(arithmetic.negated(operand(a)), self))

    def abs(self, a: object, /) -> Decimal:
        return self.minus(a) if operand(a)[0] else self.plus(a)

    def divmod(self, a: object, b: object, /) -> tuple[Decimal, ...]:
        return tuple(map(wrap, arithmetic.divide_with_remainder(operand(a), operand(b), self)))

    def power(self, a: object, b: object, modulo: object = None) -> Decimal:
        return power(operand(a), operand(b), modulo, self)

    add = _binary(arithmetic.add)
    subtract = _binary(arithmetic.subtract)
    multiply = _binary(arithmetic.multiply)
    divide = _binary(arithmetic.divide)
    divide_int = _binary(arithmetic.divide_int)
    remainder = _binary(arithmetic.remainder)

    compare = _in_context(Decimal.compare)
    compare_signal = _in_context(Decimal.compare_signal)
    compare_total = _in_context(Decimal.compare_total)
    compare_total_mag = _in_context(Decimal.compare_total_mag)
    copy_sign = _in_context(Decimal.copy_sign)
    exp = _in_context(Decimal.exp)
    fma = _in_context(Decimal.fma)
    is_normal = _in_context(Decimal.is_normal)
    is_subnormal = _in_context(Decimal.is_subnormal)
    ln = _in_context(Decimal.ln)
    log10 = _in_context(Decimal.log10)
    logb = _in_context(Decimal.logb)
    logical_and = _in_context(Decimal.logical_and)
    logical_invert = _in_context(Decimal.logical_invert)
    logical_or = _in_context(Decimal.logical_or)
    logical_xor = _in_context(Decimal.logical_xor)
    max = _in_context(Decimal.max)
    max_mag = _in_context(Decimal.max_mag)
    min = _in_context(Decimal.min)
    min_mag = _in_context(Decimal.min_mag)
    next_minus = _in_context(Decimal.next_minus)
    next_plus = _in_context(Decimal.next_plus)
    next_toward = _in_context(Decimal.next_toward)
    normalize = _in_context(Decimal.normalize)
    number_class = _in_context(Decimal.number_class)
    quantize = _in_context(Decimal.quantize)
    remainder_near = _in_context(Decimal.remainder_near)
    rotate = _in_context(Decimal.rotate)
    same_quantum = _in_context(Decimal.same_quantum)
    scaleb = _in_context(Decimal.scaleb)
    shift = _in_context(Decimal.shift)
    sqrt = _in_context(Decimal.sqrt)
    to_eng_string = _in_context(Decimal.to_eng_string)
    to_integral = _in_context(Decimal.to_integral)
    to_integral_exact = _in_context(Decimal.to_integral_exact)
    to_integral_value = _in_context(Decimal.to_integral_value)

    canonical = _context_free(Decimal.canonical)
    copy_abs = _context_free(Decimal.copy_abs)
    copy_negate = _context_free(Decimal.copy_negate)
    is_canonical = _context_free(Decimal.is_canonical)
    is_finite = _context_free(Decimal.is_finite)
    is_infinite = _context_free(Decimal.is_infinite)
    is_nan = _context_free(Decimal.is_nan)
    is_qnan = _context_free(Decimal.is_qnan)
    is_signed = _context_free(Decimal.is_signed)
    is_snan = _context_free(Decimal.is_snan)
    is_zero = _context_free(Decimal.is_zero)


DefaultContext: Any = Context(
    28, ROUND_HALF_EVEN, -999999, 999999, 1, 0, [], [InvalidOperation, DivisionByZero, Overflow]
)
BasicContext = Context(9, ROUND_HALF_UP, traps=[Clamped, InvalidOperation, DivisionByZero, Overflow, Underflow])
ExtendedContext = Context(9, traps=[])
current.context = Context()


def getcontext() -> Any:
    return current.context


def setcontext(context: object, /) -> None:
    if not isinstance(context, Context):
        raise TypeError("argument must be a context")
    if context in (DefaultContext, BasicContext, ExtendedContext):
        context = context.copy()
        context.clear_flags()
    current.context = context


class ContextManager:
    """Puts a context in force for the length of a `with` block."""

    def __init__(self, inner: Context) -> None:
        self._inner, self._outer = inner, current.context

    def __enter__(self) -> Context:
        current.context = self._inner
        return self._inner

    def __exit__(self, *exception: object) -> None:
        current.context = self._outer


def localcontext(ctx: object = None, **changes: object) -> ContextManager:
    outer: Any = chosen(ctx)
    inner = Context.copy(outer)
    for name, value in changes.items():
        if name not in ("prec", "rounding", "Emin", "Emax", "capitals", "clamp", "flags", "traps"):
            raise TypeError(f"'{name}' is an invalid keyword argument for this function")
        if value is not None:
            inner.__setattr__(name, value)
    return ContextManager(inner)

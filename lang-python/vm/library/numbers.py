"""The abstract classes of the numeric tower, with the builtin numbers registered."""

from __future__ import annotations

from abc import ABCMeta, abstractmethod

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Complex", "Integral", "Number", "Rational", "Real"]


def _unwritten(self: Any, *operands: Any) -> Any:
    raise NotImplementedError


# Stands for each method that a concrete number must supply, whatever its signature.
_required: Any = abstractmethod(_unwritten)


class Number(metaclass=ABCMeta):
    __slots__ = ()
    __hash__: Any = None


class Complex(Number):
    __slots__ = ()
    __add__ = __radd__ = __mul__ = __rmul__ = __truediv__ = __rtruediv__ = __pow__ = __rpow__ = _required
    __complex__ = __neg__ = __pos__ = __abs__ = __eq__ = conjugate = _required
    real: Any = property(_required)
    imag: Any = property(_required)

    def __bool__(self) -> bool:
        return self != 0

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other


class Real(Complex):
    __slots__ = ()
    __floordiv__ = __rfloordiv__ = __mod__ = __rmod__ = __lt__ = __le__ = _required
    __float__ = __trunc__ = __floor__ = __ceil__ = __round__ = _required
    real = property(lambda self: +self)
    imag = property(lambda self: 0)

    def __complex__(self) -> complex:
        return complex(float(self))

    def conjugate(self) -> Any:
        return +self

    def __divmod__(self, other: Any) -> tuple[Any, Any]:
        return self // other, self % other

    def __rdivmod__(self, other: Any) -> tuple[Any, Any]:
        return other // self, other % self


class Rational(Real):
    __slots__ = ()
    numerator: Any = property(_required)
    denominator: Any = property(_required)

    def __float__(self) -> float:
        return int(self.numerator) / int(self.denominator)


class Integral(Rational):
    __slots__ = ()
    __lshift__ = __rlshift__ = __rshift__ = __rrshift__ = __and__ = __rand__ = __or__ = __ror__ = _required
    __xor__ = __rxor__ = __invert__ = __int__ = __pow__ = _required
    numerator = property(lambda self: +self)
    denominator = property(lambda self: 1)

    def __index__(self) -> int:
        return int(self)

    def __float__(self) -> float:
        return float(int(self))


Complex.register(complex)
Real.register(float)
Integral.register(int)

"""The flags of the native module `re`. They are apart so that only a program which names one pays for `enum`."""

from enum import IntFlag

__name__ = "re"


class RegexFlag(IntFlag):
    NOFLAG = 0
    ASCII = A = 256
    IGNORECASE = I = 2
    LOCALE = L = 4
    UNICODE = U = 32
    MULTILINE = M = 8
    DOTALL = S = 16
    VERBOSE = X = 64

    def __repr__(self) -> str:
        members = list(self)
        unnamed = self.value - sum([member.value for member in members])
        if not members:
            return f"re.RegexFlag({unnamed})" if unnamed else "re.NOFLAG"
        return "|".join([f"re.{member.name}" for member in members] + [hex(unnamed)] * (unnamed != 0))

    def __str__(self) -> str:
        return repr(self)

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else repr(self)

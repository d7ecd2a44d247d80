"""`hashlib` and `hmac`, telling the journal which algorithm got the input, and how much hashing there was."""

from __future__ import annotations

from typing import Any

from .journal import journal
from .stub import Overlay, Stub, export


class EnoughWork(BaseException):
    """The program has hashed enough to be judged, and need not finish."""


# The last hash that was made or fed at the place, in case the program never takes its digest.
unfinished: list[Digest] = []


def holds_input(*data: Any) -> bool:
    # Without the zeros of UTF-16.
    return journal.carries(
        [bytes(part[:4096]).replace(b"\0", b"") for part in data if isinstance(part, (bytes, bytearray))]
    )


class Digest:
    def __init__(self, real: Any, algorithm: str, is_checksum: bool, *data: Any) -> None:
        self.real, self.algorithm, self.is_checksum = real, algorithm, is_checksum
        self.is_watched = journal.inside
        self.has_input = journal.inside and holds_input(*data)
        if journal.inside:
            unfinished[:] = [self]

    def __getattr__(self, name: str) -> Any:
        return getattr(self.real, name)

    def update(self, data: Any) -> None:
        self.real.update(data)
        if journal.inside:
            self.is_watched, self.has_input = True, self.has_input or holds_input(data)
            unfinished[:] = [self]

    def copy(self) -> Digest:
        twin = Digest(self.real.copy(), self.algorithm, self.is_checksum)
        twin.is_watched, twin.has_input = self.is_watched, self.has_input
        return twin

    def digest(self, *length: int) -> Any:
        value = self.real.digest(*length)
        journal.work += 1
        if self.is_watched:
            unfinished.clear()
            report_digest(self.algorithm, value, self.has_input, self.is_checksum, 1)
        if journal.armed and journal.work >= journal.job["enough"]:
            raise EnoughWork
        return value

    def hexdigest(self, *length: int) -> Any:
        return self.digest(*length).hex()


def report_digest(algorithm: str, value: bytes, has_input: bool, is_checksum: bool, rounds: int) -> None:
    if journal.has_room():
        journal.write(
            "digest",
            algorithm=algorithm,
            value=value.hex(),
            has_input=has_input,
            is_checksum=is_checksum,
            rounds=rounds,
        )


def report_unfinished() -> None:
    for each in unfinished:
        if each.real.digest_size:
            report_digest(each.algorithm, each.real.digest(), each.has_input, each.is_checksum, 1)


class Algorithm:
    def __init__(self, name: str) -> None:
        self.__name__ = name.lower().replace("sha-", "sha")

    def real(self, *data: Any, **parameters: Any) -> Any:
        import hashlib

        # The VM has no MD2 or MD4, and any other digest of that size will do.
        name = "md5" if self.__name__ in ("md2", "md4") else self.__name__
        return getattr(hashlib, name)(*data, **parameters) if parameters else hashlib.new(name, *data)

    def __call__(
        self, data: Any = b"", *, string: Any = b"", usedforsecurity: bool = True, **parameters: Any
    ) -> Digest:
        real = self.real(string or data, **parameters)
        return Digest(real, self.__name__, not usedforsecurity, string, data, *parameters.values())


def hashlib_stand_in() -> Stub:
    import hashlib

    def new(name: str, data: Any = b"", **keywords: Any) -> Digest:
        return Algorithm(name)(data, **keywords)

    def file_digest(file: Any, digest: Any) -> Any:
        return (Algorithm(digest) if isinstance(digest, str) else digest)(file.read())

    def pbkdf2_hmac(hash_name: str, password: bytes, salt: bytes, iterations: int, dklen: int | None = None) -> bytes:
        # The rounds are counted, and not done.
        key, has_input = hashlib.pbkdf2_hmac(hash_name, password, salt, 1, dklen), holds_input(password)
        if journal.inside:
            report_digest(f"pbkdf2-{hash_name}", key, has_input, False, iterations)
        journal.work += 0 if has_input else iterations
        return key

    def scrypt(password: bytes, *, salt: bytes, dklen: int = 64, **costs: int) -> bytes:
        return pbkdf2_hmac("sha256", password, salt, journal.job["rounds"], dklen)

    algorithms = {name: Algorithm(name) for name in hashlib.algorithms_guaranteed}
    return Overlay("hashlib", **algorithms, **export(new, file_digest, pbkdf2_hmac, scrypt))


def hmac_stand_in() -> Stub:
    import hmac

    def new(key: bytes, msg: Any = None, digestmod: Any = "") -> Digest:
        algorithm = Algorithm(digestmod if isinstance(digestmod, str) else digestmod.__name__)
        return Digest(hmac.new(key, msg, algorithm.real), f"hmac-{algorithm.__name__}", False, key, msg)

    def digest(key: bytes, msg: Any, digest: Any) -> Any:
        return new(key, msg, digest).digest()

    return Overlay("hmac", HMAC=new, **export(new, digest))

# ruff: noqa: BLE001
import sys


def caught(action):
    try:
        action()
    except BaseException as error:
        assert sys.exc_info()[1] is error
        return error


def chained():
    try:
        return {}["key"]
    except KeyError:
        raise ValueError("outer")


def explained():
    raise ValueError from caught(chained)


error = caught(chained)
assert repr(error.__context__) == "KeyError('key')" and error.__cause__ is None and sys.exception() is None
assert error.__traceback__.tb_next.tb_lineno == error.__context__.__traceback__.tb_lineno + 2
assert error.__traceback__.tb_next.tb_next is None and caught(explained).__suppress_context__
error.add_note("a note")
assert error.__notes__ == ["a note"] and caught(lambda: sys.exit(3)).code == 3

missing = OSError(2, "No such file", "a.txt")
assert type(missing) is FileNotFoundError and missing.args == (2, "No such file")
assert str(missing) == "[Errno 2] No such file: 'a.txt'" and OSError("plain").errno is None
assert str(caught(lambda: ValueError(code=1))) == "ValueError() takes no keyword arguments"


class Refusal(KeyError):
    def __init__(self, key, code=0):
        self.code = code


assert (Refusal("a", code=1).args, str(Refusal("a")), str(Refusal("a", 1))) == (("a",), "'a'", "('a', 1)")


class Swallowing:
    def __enter__(self):
        return self

    def __exit__(self, kind, error, traceback):
        self.seen = kind
        return kind is KeyError


with Swallowing() as outer, Swallowing() as inner:
    raise KeyError
assert (outer.seen, inner.seen) == (None, KeyError)

"""Sequences of operations on the in-memory streams."""

from random import Random

from topics._draw import literal

PRELUDE = """
import io
def attempts(stream, *actions):
    results = []
    for action in actions:
        try:
            results.append(action(stream))
        except Exception as error:
            results.append(f"{type(error).__name__}: {error}")
    return results
"""


def case(rng: Random) -> str:
    prefix = rng.choice(["", "", "b"])
    newline = rng.choice([None, "", "\n", "\n", "\r", "\r\n"])

    def data() -> str:
        return prefix + literal(rng, ["a", "bc", "é", "\n", "\r", "\r\n"])

    def size() -> str:
        return rng.choice(["", "None", "-1", "0", "1", "2", "5", "20"])

    def reading() -> str:
        return rng.choice([f"f.read({size()})", f"f.readline({size()})", f"f.readlines({size()})", "next(f)"])

    def action() -> str:
        seek = f"f.seek({rng.choice([0, 0, 1, 3, 12, -1])}, {rng.choice([0, 0, 0, 1, 2, 3])})"
        common = [reading(), reading(), f"f.write({data()})", seek, "f.tell()", f"f.truncate({size()})"]
        rare = ["f.close()", "f.write(1)", "f.flush()", "f.seekable()", f"f.writelines([{data()}])", "f.newlines"]
        return rng.choice(common if rng.random() < 0.9 else rare[: -1 if prefix else None])

    if not prefix and rng.random() < 0.2:
        stream = f"io.TextIOWrapper(io.BytesIO({data()}.encode()), 'utf-8', newline={newline!r})"
        actions = [reading() for _ in range(3)] + ["f.seek(0)", f"f.write({data()})", "f.detach().getvalue()"]
    else:
        stream = f"io.BytesIO({data()})" if prefix else f"io.StringIO({data()}, {newline!r})"
        actions = [action() for _ in range(rng.randint(1, 6))] + ["f.getvalue()"]
    return f"attempts({stream}, {', '.join('lambda f: ' + action for action in actions)})"

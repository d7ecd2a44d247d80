"""Random functions and generators with nested loops, handlers and rebinding, compared by what they did in order."""

import textwrap
from random import Random

PRELUDE = """
import sys
log = []
def note(value):
    log.append(value)
    if len(log) > 300:
        raise RuntimeError("enough")
    return value
def chain(error):
    return [] if error is None else [repr(error), *chain(error.__context__)][:4]
class Manager:
    def __init__(self, swallows):
        self.swallows = swallows
    def __enter__(self):
        return note(7)
    def __exit__(self, kind, error, traceback):
        note(("exit", chain(error)))
        return self.swallows
def inner(n):
    try:
        note((yield n))
    except KeyError:
        yield -n
    return n + 1
def outcome(function):
    log.clear()
    try:
        result = function(1, 2)
        if hasattr(result, "send"):
            generator, result = result, [next(result)]
            for turn in range(8):
                log.append(generator.throw(KeyError(turn)) if turn % 3 == 1 else generator.send(turn))
            generator.close()
    except Exception as error:
        result = chain(error)
    return repr((result, log))
"""
NAMES = "aabbcd"


class Function:
    def __init__(self, rng: Random) -> None:
        self.rng, self.yields = rng, rng.random() < 0.3

    def name(self) -> str:
        return self.rng.choice(NAMES)

    def value(self, depth: int = 2, *, plain: bool = False) -> str:
        """An integer expression. A `plain` one neither binds nor yields, so that it may stand anywhere."""
        rng = self.rng
        if depth == 0 or rng.random() < 0.25:
            return rng.choice([self.name(), str(rng.randint(0, 3))])
        forms = [
            "note({})",
            "note({})",
            "({} + {})",
            "({} - {} // {})",
            "({} and {} or {})",
            "(not {})",
            "({} < {} <= {})",
            "({} in [{}, 1])",
            "({} if {} else {})",
            "[{}, {}][{} % 2]",
            "max({}, *[{}], {})",
            "len({{{}: {}, **{{}}, {}: 0}})",
            "len(f'{{ {} }}{{ {} :{{ {} % 3 }}}}')",
        ]
        bound, part = self.name(), self.value(depth - 1, plain=True)
        forms += [
            form.replace("PART", part.replace("{", "{{").replace("}", "}}"))
            for form in [
                "sum([PART + i for i in range(2) if PART != i])",
                f"sum(PART for {bound} in (1, 2))",
                f"(lambda {bound}={{}}: PART)()",
                "sum(f() for f in [lambda: i + PART for i in range(2)])",
            ]
        ]
        if not plain:
            forms += [f"({bound} := {{}})"] * 3 + [f"[({bound} := i) for i in range(2)][0]"]
            forms += ["(yield {})", "(yield from inner({}))"] * 2 * self.yields
        form = rng.choice(forms)
        return form.format(*(self.value(depth - 1, plain=plain) for _ in range(3)))

    def simple(self, in_loop: bool) -> str:
        x, y, first, second = self.name(), self.name(), self.value(), self.value()
        forms = [f"{x} = {first}", f"{x} += {first}", f"{x}, {y} = {first}, {second}", f"{x}, {y} = {y}, {x}"]
        forms += [f"{x} = {y} = {first}", f"{x}, *_, {y} = [{first}, 5, {second}]", f"note({first})", f"note({x})"] * 2
        forms += [f"del {x}", f"raise KeyError({first})", f"assert {first}, {second}", "note(chain(sys.exception()))"]
        forms += ["raise", f"return {first}"] + ["break", "continue"] * 2 * in_loop
        return self.rng.choice(forms)

    def block(self, header: str, depth: int, in_loop: bool) -> str:
        statements = [self.statement(depth - 1, in_loop) for _ in range(self.rng.randint(1, 3))]
        return f"{header}:\n" + textwrap.indent("\n".join(statements), " ")

    def statement(self, depth: int, in_loop: bool) -> str:
        rng, x, y = self.rng, self.name(), self.name()
        if depth == 0 or rng.random() < 0.45:
            return self.simple(in_loop)
        caught = rng.choice(["except KeyError", "except (NameError, ArithmeticError)", "except NameError as e"])
        headers = rng.choice(
            [
                [f"if {self.value()}", f"elif {self.value()}", "else"][: rng.randint(1, 3)],
                [f"for {x} in range({self.value(1)} % 3)", "else"][: rng.randint(1, 2)],
                [f"for {x}, {y} in enumerate([3, 4])"],
                [f"while len(log) < 40 and note({self.value()})", "else"][: rng.randint(1, 2)],
                ["try", caught, "else", "finally"][: rng.randint(2, 4)],
                ["try", "finally"],
                [f"with Manager({rng.random() < 0.5}) as {x}" + rng.choice(["", ", Manager(False)"])],
            ]
        )
        loops = ("for", "while")
        return "\n".join(self.block(head, depth, in_loop or head.startswith(loops)) for head in headers)


def case(rng: Random) -> str:
    body = Function(rng).block("def function(a, b)", 4, False)
    body = body.replace("\n", rng.choice(["\n c = d = 3\n", "\n c = 3\n", "\n"]), 1)
    return f"{body}\n c = d = 0\noutcome(function)"

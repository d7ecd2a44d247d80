"""Times the installed package. stelp and pydantic-monty take turns, so that a ratio holds on a busy machine."""

import json
import statistics
import sys
import timeit
from collections.abc import Callable
from typing import Any

import pydantic_monty

import stelp

ONE_LINER = "sum([1, 2, 3]) * 2"
CALLS = 1_000
LOOP = f"for i in range({CALLS}): echo(i)"
TURNS = 25


def echo(x: Any) -> Any:
    return x


def microseconds(work: Callable[[], object], times: int) -> float:
    return timeit.timeit(work, number=times) / times * 1e6


def compare(name: str, ours: Callable[[], object], theirs: Callable[[], object], times: int, parts: int = 1) -> None:
    assert ours() == theirs(), name
    turns = [(microseconds(ours, times) / parts, microseconds(theirs, times) / parts) for _ in range(TURNS)]
    stelps, montys = map(statistics.median, zip(*turns, strict=True))
    ratio = statistics.median(mine / other for mine, other in turns)
    print(f"| {name} | {stelps:.0f} | {montys:.0f} | {ratio:.2f} |", file=sys.stderr)


def main() -> None:
    policy = stelp.Policy()
    echoing = stelp.Policy("[tools.echo]\nparameters={type='object',properties={x={}}}", tools=[echo])
    assert len(echoing.run(LOOP).tool_calls) == CALLS
    check = min(microseconds(lambda: policy.check("x = 1 + 2"), 1_000) for _ in range(5))
    call = min(microseconds(lambda: echoing.run(LOOP), 1) / CALLS for _ in range(5))

    print("| Work | stelp, µs | Monty, µs | ratio |\n|---|---|---|---|", file=sys.stderr)
    with pydantic_monty.Monty() as pool:

        def on_monty(source: str, **options: Any) -> object:
            with pool.checkout() as fresh:
                return fresh.feed_run(source, **options)

        compare("one-liner", lambda: policy.run(ONE_LINER).value, lambda: on_monty(ONE_LINER), 200)
        with pool.checkout() as theirs:
            ours = policy.session()
            compare(
                "one-liner in a session", lambda: ours.run(ONE_LINER).value, lambda: theirs.feed_run(ONE_LINER), 200
            )
        tools = {"echo": echo}
        compare("tool call", lambda: echoing.run(LOOP).value, lambda: on_monty(LOOP, external_lookup=tools), 1, CALLS)
    print(json.dumps({"check_us": round(check, 1), "tool_call_us": round(call, 1)}))


if __name__ == "__main__":
    main()

"""Times this CPython, or Monty with `--monty`, for `python.py`: a job on each line of stdin, a timing on stdout."""

# ruff: noqa: BLE001, S102
import contextlib
import importlib
import io
import json
import sys
import time
from collections.abc import Callable, Iterator


@contextlib.contextmanager
def cpython() -> Iterator[Callable[[str], object]]:
    yield lambda source: exec(source, {"__name__": "__main__"})


@contextlib.contextmanager
def monty() -> Iterator[Callable[[str], object]]:
    def run(source: str) -> None:
        with pool.checkout() as session:
            session.feed_run(source, print_callback=lambda _, text: sys.stdout.write(text))

    with importlib.import_module("pydantic_monty").Monty() as pool:
        yield run


def serve(run: Callable[[str], object]) -> None:
    for line in sys.stdin:
        job, output, problem = json.loads(line), io.StringIO(), None
        started = time.perf_counter()
        try:
            with contextlib.redirect_stdout(output):
                for _ in range(job["repeat"]):
                    run(job["source"])
        except Exception as error:
            problem = f"{type(error).__name__}: {error}"
        seconds = (time.perf_counter() - started) / job["repeat"]
        printed = output.getvalue()[: len(output.getvalue()) // job["repeat"]]
        print(json.dumps({"seconds": seconds, "stdout": None if problem else printed, "problem": problem}), flush=True)


if __name__ == "__main__":
    with monty() if "--monty" in sys.argv else cpython() as runner:
        serve(runner)

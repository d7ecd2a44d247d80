# ruff: noqa: BLE001
import asyncio
import contextlib
import io


def failure(action, *args):
    try:
        action(*args)
    except Exception as error:
        return f"{type(error).__name__}: {error}"


log = []


@contextlib.contextmanager
def step(name):
    try:
        yield name
    except KeyError:
        log.append("caught")
    finally:
        log.append(name)


@step("decorated")
def run(error):
    raise error


assert failure(run, KeyError()) is None and failure(run, StopIteration(1)) == "StopIteration: 1"
assert log == ["caught", "decorated", "decorated"]

log.clear()
with contextlib.ExitStack() as stack:
    assert stack.enter_context(step("outer")) == "outer"
    stack.callback({}.pop, "missing")
    stack.callback(log.append, "inner")
    raise ValueError
assert log == ["inner", "caught", "outer"]

with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.suppress(ZeroDivisionError):
    print("kept")
    print(1 / 0)
assert out.getvalue() == "kept\n"


@contextlib.asynccontextmanager
async def session():
    with step("closed"):
        yield 1


async def main():
    async with contextlib.AsyncExitStack() as stack:
        log[:] = [await stack.enter_async_context(session())]
        raise KeyError


asyncio.run(main())
assert log == [1, "caught", "closed"]

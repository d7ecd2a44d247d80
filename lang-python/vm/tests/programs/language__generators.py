# ruff: noqa: F821
import asyncio


def failure(action, *args):
    try:
        action(*args)
    except Exception as error:  # noqa: BLE001
        return f"{type(error).__name__}: {error}"


log = []


def inner(value):
    try:
        yield value
    except KeyError:
        return "caught"


def outer():
    try:
        yield (yield from inner((yield 1)))
    finally:
        log.append("closed")


running = outer()
assert failure(running.send, 1) == "TypeError: can't send non-None value to a just-started generator"
assert [next(running), running.send(5), running.throw(KeyError)] == [1, 5, "caught"]
running.close()
assert log == ["closed"] and next(running, "end") == "end"
assert failure(list, (next(iter(())) for _ in "a")) == "RuntimeError: generator raised StopIteration"
selfish = (next(selfish) for _ in "a")
assert failure(next, selfish) == "ValueError: generator already executing"


async def numbers():
    try:
        yield 1
        await asyncio.sleep(0)
        yield 2
    finally:
        log.append("finished")


async def main():
    stream = numbers()
    first = await anext(stream)
    await stream.aclose()
    return first, await anext(stream, "end"), [number async for number in numbers()]


assert asyncio.run(main()) == (1, "end", [1, 2]) and log.count("finished") == 2


def converting():
    try:
        yield
    except ValueError as thrown:
        assert thrown.__context__ is None
        raise TypeError from None


def delegating_while_handling():
    try:
        raise IndexError
    except IndexError:
        yield from converting()


delegating = delegating_while_handling()
next(delegating)
context = None
try:
    delegating.throw(ValueError())
except TypeError as converted:
    context = converted.__context__
assert type(context) is IndexError

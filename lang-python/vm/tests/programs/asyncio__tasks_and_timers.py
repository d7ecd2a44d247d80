import asyncio

log = []


async def work(name, delay=0.0, error=None):
    try:
        await asyncio.sleep(delay)
    except asyncio.CancelledError:
        log.append("cancelled " + name)
        raise
    if error:
        raise error
    log.append(name)
    return name


def taken():
    seen, log[:] = log[:], []
    return seen


async def main():
    assert await asyncio.gather(work("a", 0.01), work("b")) == ["a", "b"] and taken() == ["b", "a"]
    assert repr(await asyncio.gather(work("a", 0, KeyError(1)), return_exceptions=True)) == "[KeyError(1)]"
    assert [await each for each in asyncio.as_completed([work("a", 0.05), work("b")])] == taken() == ["b", "a"]

    try:
        await asyncio.wait_for(work("slow", 60), 0.01)
    except TimeoutError:
        log.append("late")
    assert taken() == ["cancelled slow", "late"]

    slow, fast = asyncio.create_task(work("slow", 60)), asyncio.create_task(work("fast"), name="f")
    assert await asyncio.wait([slow, fast], return_when=asyncio.FIRST_COMPLETED) == ({fast}, {slow})
    try:
        async with asyncio.timeout(0.01):
            await asyncio.shield(slow)
    except TimeoutError:
        assert not slow.done() and fast.get_name() == "f"
    assert taken() == ["fast"]

    try:
        async with asyncio.TaskGroup() as group:
            group.create_task(work("a", 60))
            group.create_task(work("b", 0, ValueError(1)))
            await work("body", 60)
    except* ValueError as errors:
        log.append(str(errors))
    assert taken() == ["cancelled a", "cancelled body", "unhandled errors in a TaskGroup (1 sub-exception)"]
    return await asyncio.to_thread(len, "abc")


assert asyncio.iscoroutinefunction(main) and not asyncio.iscoroutinefunction(taken)
assert asyncio.run(main()) == 3 and taken() == ["cancelled slow"]

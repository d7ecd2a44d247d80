import asyncio

log = []


async def hold(lock, name):
    async with lock:
        log.append(name)
        await asyncio.sleep(0)
        log.append(name.upper())


async def consume(line):
    while True:
        log.append(await line.get())
        line.task_done()


async def await_condition(condition):
    async with condition:
        await condition.wait_for(lambda: log)
        log.append("woken")


async def main():
    for lock, wanted in [(asyncio.Lock(), "aAbBcC"), (asyncio.Semaphore(2), "abABcC")]:
        await asyncio.gather(*(hold(lock, name) for name in "abc"))
        assert "".join(log) == wanted and not lock.locked()
        log.clear()

    line = asyncio.Queue(1)
    consumer = asyncio.create_task(consume(line))
    for item in range(3):
        await line.put(item)
    await line.join()
    assert log == [0, 1, 2] and consumer.cancel()
    log.clear()

    event, condition = asyncio.Event(), asyncio.Condition()
    waiter = asyncio.create_task(await_condition(condition))
    asyncio.get_running_loop().call_later(0.001, event.set)
    assert await event.wait()
    async with condition:
        log.append("ready")
        condition.notify_all()
    await waiter
    assert log == ["ready", "woken"]

    barrier = asyncio.Barrier(2)
    assert sorted(await asyncio.gather(barrier.wait(), barrier.wait())) == [0, 1]


asyncio.run(main())

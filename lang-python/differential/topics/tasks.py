"""The order in which asyncio runs tasks that yield, wait for each other, fail and are cancelled. No real time passes."""

from random import Random

PRELUDE = """
import asyncio
async def work(log, name, turns, error=None):
    try:
        for turn in range(turns):
            log.append((name, turn))
            await asyncio.sleep(0)
    except asyncio.CancelledError:
        log.append((name, "cancelled"))
        raise
    if error:
        raise error(name)
    return name
async def holding(lock, inner):
    async with lock:
        return await inner()
async def cancelled_after(turns, inner):
    task = asyncio.ensure_future(inner())
    for _ in range(turns):
        await asyncio.sleep(0)
    task.cancel()
    return await asyncio.gather(task, return_exceptions=True)
async def in_group(child, body):
    async with asyncio.TaskGroup() as group:
        task = group.create_task(awaiting(child))
        return await body(), task.done()
async def awaiting(inner):
    return await inner()
async def limited(delay, inner):
    async with asyncio.timeout(delay):
        return await inner()
async def observe(make):
    log = []
    outcome = await asyncio.gather(make(log, asyncio.Semaphore(2), asyncio.Queue(1)), work(log, "clock", 30), return_exceptions=True)
    return outcome, log
"""


def awaitable(rng: Random, depth: int, may_hold: bool = True) -> str:
    if not depth or rng.random() < 0.15:
        error = ", KeyError" if rng.random() < 0.15 else ""
        return f"work(log, {rng.randrange(100)}, {rng.randint(0, 3)}{error})"
    if may_hold and rng.random() < 0.2:
        return f"holding(lock, lambda: {awaitable(rng, depth - 1, False)})"
    first, second = (f"lambda: {awaitable(rng, depth - 1, may_hold)}" for _ in range(2))
    return rng.choice(
        [
            f"asyncio.gather(awaiting({first}), awaiting({second}))",
            f"asyncio.gather(awaiting({first}), awaiting({second}), return_exceptions=True)",
            f"cancelled_after({rng.randint(1, 4)}, {first})",
            f"in_group({first}, {second})",
            f"limited({rng.choice([0, None, 60])}, {first})",
            f"asyncio.wait_for(awaiting({first}), {rng.choice([None, 60])})",
            f"asyncio.shield(awaiting({first}))",
            f"asyncio.gather(line.get(), line.put(1), awaiting({first}))",
        ]
    )


def case(rng: Random) -> str:
    return f"asyncio.run(observe(lambda log, lock, line: {awaitable(rng, 3)}))"

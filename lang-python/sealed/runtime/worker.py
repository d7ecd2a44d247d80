"""A worker: it imports the policy's packages once, and then forks a cell for each run.

It never sees a program, its inputs or its output, so no run leaves anything here for the next.
"""

import gc
import importlib
import json
import os
import select
import signal
import socket
import sys
import time
from typing import Any, NoReturn

from . import cell, channel, control, guards, kernel, watch

CONTROL = 0
# What many programs import. Each one more makes every fork slower.
COMMON = ("collections", "copy", "dataclasses", "datetime", "heapq", "math", "random", "re", "string", "typing")
WATCH_SECONDS, REST_SECONDS = 0.05, 1.0


def main(setup: Any) -> NoReturn:
    try:
        kernel.become_unprivileged()
        alive, held = os.pipe()
        if os.fork() != 0:
            os.close(held)
            outlive(alive)
        walls = kernel.Walls(setup["scratch_bytes"], setup["files_bytes"])
        kernel.filter_calls(setup["filter"])
        rehearse(walls)
    except OSError as error:
        sys.exit(str(error))
    os.dup2(1, 2)
    sys.argv[:] = [""]
    found = {name: preload(name) for name in setup["modules"]}
    for name in COMMON + ("numpy.random",) * ("numpy" in sys.modules):
        importlib.import_module(name)
    for stream in control.streams:
        stream.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    signal.signal(signal.SIGUSR1, control.on_interrupt)
    guards.watch_exceptions()
    # A collection in a cell would copy every page that it looks at.
    gc.collect()
    gc.freeze()
    os.write(CONTROL, json.dumps(found).encode())
    Worker(walls).serve()


def outlive(worker: int) -> NoReturn:
    """The seal's first process ends when the host or the worker has gone, and the kernel then kills all the others."""
    waiting = select.poll()
    waiting.register(CONTROL, 0)
    waiting.register(worker, 0)
    waiting.poll()
    os._exit(0)


def rehearse(walls: kernel.Walls) -> None:
    """Finds out now whether cells can be confined here. The child says why not."""
    if (pid := walls.fork()) == 0:
        walls.confine()
        os._exit(0)
    if os.waitpid(pid, 0)[1] != 0:
        os._exit(1)


def preload(name: str) -> dict[str, str]:
    """`name` is a module or a member of one."""
    try:
        owner, _, member = name.rpartition(".")
        if not owner or not hasattr(importlib.import_module(owner), member):
            importlib.import_module(name)
        return {"Ok": str(getattr(sys.modules[name.partition(".")[0]], "__version__", "imported"))[:100]}
    except BaseException as error:  # noqa: BLE001
        return {"Err": f"{type(error).__name__}: {error}"[:300]}


class Worker:
    def __init__(self, walls: kernel.Walls) -> None:
        self.walls, self.control = walls, socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET, 0, CONTROL)
        self.cells: dict[int, watch.Cell] = {}
        self.tethers: dict[int, watch.Cell] = {}
        self.waiting = select.poll()
        self.waiting.register(CONTROL, select.POLLIN)

    def serve(self) -> NoReturn:
        looked, pause = time.monotonic(), WATCH_SECONDS
        while True:
            is_busy = any(it.order not in (None, "rest") or it.is_killed for it in self.cells.values())
            # Orders come before forks, which are for a later run.
            for ready, _ in sorted(self.waiting.poll(1000 * (pause if is_busy else REST_SECONDS)), reverse=True):
                self.fork() if ready == CONTROL else self.hear(self.tethers[ready])
            self.reap()
            if (now := time.monotonic()) > looked + pause and any(it.order for it in self.cells.values()):
                watch.look(self.walls, self.cells)
                looked = time.monotonic()
                # With very many cells, watching still takes only a small share of the time.
                pause = min(max(WATCH_SECONDS, 10 * (looked - now)), REST_SECONDS)

    def fork(self) -> None:
        packet, ends, _, _ = socket.recv_fds(self.control, 16, 4)
        if not packet:
            os._exit(0)
        try:
            *own, tether = ends
            if len(own) == 3 and (pid := self.walls.fork()) == 0:
                self.become_cell(*own)
            if len(own) == 3:
                self.cells[pid] = self.tethers[tether] = watch.Cell(pid, ends.pop())
                self.waiting.register(tether, select.POLLIN)
        except (OSError, ValueError):
            # The machine is out of something. The host sees the ends close.
            pass
        for end in ends:
            os.close(end)

    def become_cell(self, to_host: int, stdout: int, stderr: int) -> NoReturn:
        try:
            address_space, descriptors = self.walls.confine()
            nothing = os.open(os.devnull, os.O_RDONLY)
            for end, place in ((nothing, self.control.detach()), (stdout, 1), (stderr, 2)):
                os.dup2(end, place)
            os.dup2(to_host, channel.CHANNEL, inheritable=False)
            os.closerange(channel.CHANNEL + 1, max(descriptors, nothing + 1))
            cell.serve(address_space)
        finally:
            os._exit(1)

    def hear(self, about: watch.Cell) -> None:
        try:
            order = os.read(about.tether, 4096)
        except OSError:
            order = b""
        if order:
            about.obey(json.loads(order))
        else:
            about.kill()
            self.untie(about)

    def untie(self, about: watch.Cell) -> None:
        self.waiting.unregister(about.tether)
        os.close(self.tethers.pop(about.tether).tether)
        about.tether = -1

    def reap(self) -> None:
        while self.cells:
            pid, status = os.waitpid(-1, os.WNOHANG)
            if pid == 0:
                return
            if (ended := self.cells.pop(pid, None)) and ended.tether >= 0:
                code = os.waitstatus_to_exitcode(status)
                how = f"it exited with {code}" if code >= 0 else f"it was killed by signal {-code}"
                try:
                    os.write(ended.tether, json.dumps(ended.death or {"other": how}).encode())
                except OSError:
                    pass
                self.untie(ended)

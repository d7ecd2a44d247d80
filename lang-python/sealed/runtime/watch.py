"""The worker's watch over its cells. The kernel limits each process; this limits a cell's processes together."""

import os
import signal
from collections import defaultdict
from typing import Any, NamedTuple

from .kernel import PAGE, Walls

MS_PER_TICK = 1000 // os.sysconf("SC_CLK_TCK")
# So that the host, which stops a program more gently, comes first.
SPARE_CPU_MS = 500
# The flag of a process that was forked and still runs the same program.
FORKED = 0x40


class Process(NamedTuple):
    pid: str
    parent: str
    is_copy: bool
    cpu_ms: int
    resident_bytes: int


class Cell:
    def __init__(self, pid: int, tether: int) -> None:
        self.pid, self.tether = pid, tether
        # /proc counts in the namespace around the worker's.
        self.outer_pid: str | None = None
        self.order: Any = None
        # What it had used at the first look after its order.
        self.cpu_before: int | None = None
        self.looks_over_memory = 0
        self.is_killed = False
        self.death: str | None = None

    def obey(self, order: Any) -> None:
        if order == "interrupt":
            return os.kill(self.pid, signal.SIGUSR1)
        if self.order is not None:
            os.kill(self.pid, signal.SIGSTOP if order == "rest" else signal.SIGCONT)
        self.cpu_before = 0 if self.order is None else None
        self.order = order

    def kill(self, why: str | None = None) -> None:
        self.death, self.order, self.is_killed = why, None, True
        os.kill(self.pid, signal.SIGKILL)

    def judge(self, processes: list[Process], shared_bytes: int) -> None:
        cpu_ms = sum(process.cpu_ms for process in processes)
        self.cpu_before = cpu_ms if self.cpu_before is None else self.cpu_before
        if self.order == "rest":
            if len(processes) > 1 or cpu_ms > self.cpu_before + SPARE_CPU_MS:
                self.kill()
            return
        own_bytes = sum(max(0, process.resident_bytes - shared_bytes * process.is_copy) for process in processes)
        # While a process starts another, both show the same memory for a moment.
        is_over = len(processes) > 1 and own_bytes > self.order["work"]["memory_bytes"]
        self.looks_over_memory = self.looks_over_memory + 1 if is_over else 0
        if self.looks_over_memory > 1:
            self.kill("memory")
        elif cpu_ms > self.cpu_before + self.order["work"]["cpu_ms"] + SPARE_CPU_MS:
            self.kill("cpu")


def processes(walls: Walls) -> list[Process]:
    found = []
    for pid in filter(str.isdigit, os.listdir(walls.proc)):
        try:
            # From the state on, as the name before it may hold anything.
            fields = walls.read(f"{pid}/stat").rpartition(b")")[2].split()
            cpu_ms = sum(map(int, fields[11:15])) * MS_PER_TICK
            found.append(
                Process(pid, fields[1].decode(), bool(int(fields[6]) & FORKED), cpu_ms, int(fields[21]) * PAGE)
            )
        except (OSError, IndexError):
            pass
    return found


def look(walls: Walls, cells: dict[int, Cell]) -> None:
    own_pid, children = os.readlink("self", dir_fd=walls.proc), defaultdict(list)
    shared_bytes = int(walls.read("self/statm").split()[1]) * PAGE
    for process in processes(walls):
        children[process.parent].append(process)
    known = {cell.outer_pid: cell for cell in cells.values()}
    for first in children[own_pid]:
        # It is the worker's child, so it stays in /proc until the worker has waited for it.
        cell = known.get(first.pid) or cells.get(inner_pid(walls, first.pid))
        if cell is not None and cell.order is not None:
            cell.outer_pid, tree = first.pid, [first]
            for process in tree:
                tree += children.pop(process.pid, ())
            cell.judge(tree, shared_bytes)


def inner_pid(walls: Walls, pid: str) -> int:
    return int(walls.read(f"{pid}/status").rpartition(b"\nNSpid:")[2].split()[1])

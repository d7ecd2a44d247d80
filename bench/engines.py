"""Long-lived processes that time Python programs (`worker` for stelp, `peer.py` for others), and their workloads."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent
SHARED = HERE.parent.parent / "shared"
ONE_LINER = "sum([1, 2, 3]) * 2"


@dataclass
class Timing:
    seconds: float
    stdout: str | None
    problem: str | None


class Engine:
    def __init__(self, name: str, *command: str) -> None:
        self.name, self.command = name, command
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def time(self, source: str, repeat: int = 1, how: str = "run") -> Timing:
        assert self.process.stdin and self.process.stdout
        print(json.dumps({"how": how, "source": source, "repeat": repeat}), file=self.process.stdin, flush=True)
        return Timing(**json.loads(self.process.stdout.readline()))

    def peak_kib(self) -> int:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0])

    def growth_kib(self, source: str, repeat: int = 1, how: str = "run") -> int:
        """How far a job raises the peak resident memory of a fresh process."""
        fresh = Engine(self.name, *self.command)
        fresh.time(ONE_LINER)
        before = fresh.peak_kib()
        completed(fresh.time(source, repeat, how))
        growth = fresh.peak_kib() - before
        fresh.process.communicate()
        return growth


def completed(timing: Timing) -> Timing:
    if timing.stdout is None:
        sys.exit(f"a benchmark did not complete: {timing.problem}")
    return timing


def cpython_at(python: str) -> Engine:
    version = subprocess.check_output([python, "--version"], text=True).split()[1]
    return Engine(f"CPython {version}", python, str(HERE / "peer.py"))


def workload_groups(only: str | None) -> list[list[Path]]:
    """The programs of each folder whose names contain `only`."""
    folders = (SHARED / "workloads", HERE / "workloads")
    groups = ([path for path in sorted(folder.glob("*.py")) if (only or "") in path.stem] for folder in folders)
    return [paths for paths in groups if paths]

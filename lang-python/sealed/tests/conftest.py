"""Drives the command in STELP, with the interpreter in STELP_PYTHON. `.ci/steps/sealed.sh` sets both up."""

import contextlib
import json
import os
import shutil
import subprocess
import tempfile
import textwrap
import time
from pathlib import Path

import pytest

STELP = os.environ["STELP"]
ROOT = Path(__file__).parents[3]
# The seal has to hold when the policy does not.
OPEN = """
python.imports.allow = ["ctypes", "mmap", "os", "resource", "signal", "socket", "subprocess", "sys", "threading"]
python.builtins.allow = ["open"]
rules = { endless-loop = "off" }
"""


class Process:
    """A `stelp` that speaks JSON Lines."""

    def __init__(self, *arguments, **environment):
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([STELP, *arguments], stdin=pipe, stdout=pipe, env=os.environ | environment)

    def send(self, message):
        self.process.stdin.write(json.dumps(message).encode() + b"\n")
        self.process.stdin.flush()

    def receive(self):
        return json.loads(self.process.stdout.readline())

    def close(self):
        self.process.kill()
        self.process.communicate()

    def descendants(self):
        """The name of each process under this one, by its id, parents first."""
        found, queue = {}, [self.process.pid]
        for parent in queue:
            queue += (children := [pid for pid, (_, above) in processes().items() if above == parent])
            found |= {pid: name for pid, (name, _) in processes().items() if pid in children}
        return found

    def named(self, name):
        return [pid for pid, found in self.descendants().items() if found == name]


class Batch(Process):
    def __init__(self, *arguments, **environment):
        super().__init__("batch", *arguments, **environment)

    def start(self, source, policy=None, **fields):
        source = textwrap.dedent(source) if source.startswith("\n    ") else source
        self.send({"action": "run", "backend": "cpython", "source": source, "policy": policy} | fields)

    def run(self, source, policy=None, **fields):
        self.start(source, policy, **fields)
        return self.receive()

    def value(self, source, policy=None, **fields):
        report = self.run(source, policy, **fields)
        assert report["status"] == "completed", report
        return report["value"]


def processes():
    """The name and the parent of each living process."""
    found = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            name, _, rest = (folder / "stat").read_text().partition("(")[2].rpartition(")")
            if rest.split()[0] != "Z":
                found[int(folder.name)] = name, int(rest.split()[1])
    return found


def eventually(condition):
    deadline = time.monotonic() + 30
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def outcome(report):
    return report["status"], next(
        (it["rule"] for it in report.get("violations", ()) if it["severity"] == "error"), None
    )


def called(name):
    """A line by which a sealed process takes a name that the test can find it by."""
    return f"import ctypes; ctypes.CDLL(None).prctl(15, b'{name}', 0, 0, 0)"


@pytest.fixture(scope="session")
def stelp():
    with contextlib.closing(Batch()) as batch:
        yield batch


@pytest.fixture
def folder():
    """Open to all, so that only the seal keeps a program out."""
    path = Path(tempfile.mkdtemp())
    path.chmod(0o755)
    yield path
    shutil.rmtree(path)


@pytest.fixture
def launch(folder):
    """Starts a process of its own, under a policy that is read from a file."""
    with contextlib.ExitStack() as stack:

        def start(policy, kind=Batch, **environment):
            (folder / "policy.toml").write_text(policy)
            return stack.enter_context(contextlib.closing(kind("--policy", folder / "policy.toml", **environment)))

        yield start

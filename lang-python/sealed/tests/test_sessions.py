"""Sessions and cancellation, through `stelp mcp --session`."""

import pytest
from conftest import OPEN, Process, called, eventually, processes


class Session(Process):
    def __init__(self, *arguments):
        super().__init__("mcp", "--session", "--backend", "cpython", *arguments)
        self.last = 0
        client = {"name": "test", "version": "1"}
        self.request("initialize", {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client})
        self.receive()
        self.send({"jsonrpc": "2.0", "method": "notifications/initialized"})

    def request(self, method, params):
        self.last += 1
        self.send({"jsonrpc": "2.0", "id": self.last, "method": method, "params": params})

    def start(self, code):
        self.request("tools/call", {"name": "run_python", "arguments": {"code": code}})

    def run(self, code):
        self.start(code)
        while (answer := self.receive()).get("id") != self.last:
            pass
        return answer["result"]["structuredContent"]

    def value(self, code):
        report = self.run(code)
        assert report["status"] == "completed", report
        return report["value"]


def test_variables_functions_and_files_are_kept(launch):
    session = launch(OPEN + "limits.steps = 1000", Session)
    session.value("import math\nx = [1]\ndef f(n): return sum(1 for _ in range(n))\ng = (i for i in range(5000))")
    session.value("open('note', 'w').write('kept')")
    assert session.run("x.append(2); 1 / 0")["status"] == "failed"
    assert session.run("x.append(3); eval('1')")["status"] == "blocked"
    # Each program has the steps to itself.
    for _ in range(3):
        assert session.value("[x, math.floor(2.5), f(900), open('note').read()]") == [[1, 2], 2, 900, "kept"]
    assert "step-limit" in session.run("list(g)")["feedback"]


@pytest.mark.parametrize(
    ("stop", "rule"),
    [
        ("while True: pass", "step-limit"),
        ("import time; time.sleep(60)", "time-limit"),
        ("getattr(int, '__mr' + 'o__')", "attribute-not-allowed"),
        ("'x' * 10 ** 10", "memory-limit"),
        ("(f := lambda: f())()", "stack-limit"),
        ("while True: print('x' * 10 ** 6)", "output-limit"),
    ],
)
def test_a_halted_program_leaves_what_it_did_and_runs_no_finally(launch, stop, rule):
    timeout = 500 if rule == "time-limit" else 30000
    session = launch(OPEN + f"limits = {{ steps = 10000, timeout_ms = {timeout}, output_kb = 1 }}", Session)
    manager = "class Quiet:\n    def __enter__(self): pass\n    def __exit__(self, *_): log.append('exit')\n"
    source = f"{manager}log = ['before']\ntry:\n    with Quiet():\n        {stop}\nfinally:\n    log.append('finally')"
    report = session.run(source)
    assert report["status"] == "halted" and rule in report["feedback"]
    assert session.value("log") == ["before"]


def test_a_process_that_has_to_be_killed_takes_the_variables_with_it(launch):
    session = launch(OPEN + "limits.timeout_ms = 500", Session)
    report = session.run("x = 1\nsum(range(10 ** 12))")
    assert report["status"] == "halted" and "variables are lost" in report["feedback"]
    assert "unknown name `x`" in session.run("x")["feedback"]
    assert session.value("1 + 1") == 2


def test_cancelling_stops_the_program_and_keeps_the_session(launch):
    session = launch(OPEN + "limits.timeout_ms = 600000", Session)
    session.start(f"x = 1\n{called('probe')}\nimport time; time.sleep(600)")
    eventually(lambda: session.named("probe"))
    session.send({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": session.last}})
    assert session.value("x") == 1


def test_nothing_runs_between_two_programs(launch):
    session = launch(OPEN, Session)
    source = f"""import os, threading, time
named, told = os.pipe()
if os.fork() == 0:
    {called("child")}
    os.write(told, b"x")
    time.sleep(300)
os.read(named, 1)
{called("probe")}
threading.Thread(target=time.sleep, args=[300]).start()
"""
    session.value(source)
    [cell] = session.named("probe")
    assert not any(parent == cell for _, parent in processes().values())

    def is_stopped():
        with open(f"/proc/{cell}/stat") as file:
            return file.read().rpartition(")")[2].split()[0] == "T"

    eventually(is_stopped)
    assert session.value("threading.active_count()") == 2

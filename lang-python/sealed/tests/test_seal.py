"""What holds with `os`, `socket` and `subprocess` allowed on purpose."""

import json
import os
import secrets
import signal
import socket
import textwrap

import pytest
from conftest import OPEN, Batch, called, eventually, outcome, processes

ATTEMPT = """
import os, socket, subprocess, sys
def attempt(action):
    try:
        action()
        return "done"
    except OSError as error:
        return type(error).__name__
def child(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
"""


def attempting(source):
    return ATTEMPT + textwrap.dedent(source)


def test_a_marker_file_outside_cannot_be_read(launch, folder):
    (folder / "shown").mkdir()
    (folder / "shown/control").write_text("control")
    (folder / "marker").write_text("marker")
    (folder / "shown/link").symlink_to(folder / "marker")
    stelp = launch(OPEN + 'python.mounts.shown = "shown"')
    source = """
    paths = [marker, "/input/shown/link", "/input/shown/../marker", "/proc/1/root" + marker, "/input/shown/control"]
    [[attempt(lambda: open(path).read()), child(f"open({path!r})").returncode] for path in paths]
    """
    found = stelp.value(attempting(source), inputs={"marker": str(folder / "marker")})
    assert found == [["FileNotFoundError", 1]] * 4 + [["done", 0]]


def test_the_environment_stays_outside(launch):
    marker = secrets.token_hex()
    source = """[dict(os.environ), child("import os; print(os.environ)").stdout, os.listdir("/proc")]"""
    own, childs, proc = launch(OPEN, MARKER=marker).value(attempting(source))
    assert own["HOME"] == "/tmp" and "HOME" in childs and proc == []
    assert marker not in json.dumps([own, childs])


def test_listeners_outside_cannot_be_reached(launch, folder):
    (folder / "shown").mkdir()
    with socket.create_server(("127.0.0.1", 0)) as loopback, socket.socket(socket.AF_UNIX) as local:
        local.bind(str(folder / "shown/socket"))
        (folder / "shown/socket").chmod(0o777)
        local.listen()
        source = """
        [
            attempt(lambda: socket.create_connection(("127.0.0.1", port), 5)),
            attempt(lambda: socket.socket(socket.AF_UNIX).connect("/input/shown/socket")),
            attempt(lambda: socket.socketpair(type=socket.SOCK_DGRAM)),
            child(f"import socket; socket.create_connection(('127.0.0.1', {port}), 5)").returncode,
        ]
        """
        stelp = launch(OPEN + 'python.mounts.shown = "shown"')
        assert stelp.value(attempting(source), inputs={"port": loopback.getsockname()[1]}) == [
            *["PermissionError"] * 3,
            1,
        ]
        for listener in (loopback, local):
            listener.setblocking(False)
            pytest.raises(BlockingIOError, listener.accept)
        socket.create_connection(loopback.getsockname()).close()


def test_only_two_folders_can_be_written(launch, folder):
    (folder / "shown").mkdir()
    (folder / "shown").chmod(0o777)
    source = """
    folders = ["/", "/dev", "/input", "/input/shown", os.path.dirname(os.__file__), sys.path[-1], "/tmp", "/output"]
    [[it for it in folders if not os.statvfs(it).f_flag & os.ST_RDONLY], attempt(lambda: open("/input/shown/new", "w"))]
    """
    assert launch(OPEN + 'python.mounts.shown = "shown"').value(attempting(source)) == [["/tmp", "/output"], "OSError"]
    assert not any((folder / "shown").iterdir())


def test_a_program_has_no_privilege_and_only_its_own_descriptors(launch):
    stelp = launch(OPEN)
    source = """import ctypes; [[fd for fd in range(256) if attempt(lambda: os.fstat(fd)) == "done"],
        attempt(lambda: os.unshare(os.CLONE_NEWUSER)), ctypes.CDLL(None).memfd_create(b"a", 0)]"""
    assert stelp.value(attempting(source)) == [[0, 1, 2, 3], "PermissionError", -1]
    stelp.start(f"{called('probe')}\nimport time; time.sleep(60)")
    [pid] = eventually(lambda: stelp.named("probe"))
    with open(f"/proc/{pid}/status") as file:
        status = {key: value.split() for key, _, value in (line.partition(":") for line in file)}
    assert "0" not in status["Uid"] + status["Gid"]
    assert int(status["CapEff"][0], 16) == int(status["CapPrm"][0], 16) == 0
    assert status["NoNewPrivs"] == ["1"] and status["Seccomp"] == ["2"]


DAEMON = f"""
import os, signal, time
if os.fork() == 0:
    os.setsid()
    if os.fork() == 0:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        {called("daemon")}
        time.sleep(300)
    os._exit(0)
while not os.path.exists("/input/shown/go"):
    time.sleep(0.01)
"""


@pytest.mark.parametrize("ending", ["completed", "halted", "host killed"])
def test_nothing_outlives_the_run(launch, folder, ending):
    (folder / "shown").mkdir()
    stelp = launch(OPEN + 'python.mounts.shown = "shown"\nlimits = { timeout_ms = 60000, output_kb = 1 }')
    stelp.start(DAEMON + ("print('x' * 2000); time.sleep(300)" if ending == "halted" else ""))
    doomed = set(eventually(lambda: stelp.named("daemon")))
    if ending == "host killed":
        doomed = set(stelp.descendants())
        stelp.process.kill()
    else:
        (folder / "shown/go").touch()
        assert stelp.receive()["status"] == ending
    eventually(lambda: doomed.isdisjoint(processes()))


@pytest.mark.parametrize("victim", ["cell", "worker", "all"])
def test_a_killed_worker_halts_the_run_and_the_next_one_works(launch, victim):
    stelp = launch(OPEN + "limits.timeout_ms = 60000")
    stelp.start(f"print('before')\n{called('probe')}\nimport time; time.sleep(60)")
    [cell] = eventually(lambda: stelp.named("probe"))
    for pid in {"cell": [cell], "worker": [processes()[cell][1]], "all": list(stelp.descendants())[1:2]}[victim]:
        os.kill(pid, signal.SIGKILL)
    report = stelp.receive()
    assert outcome(report) == ("halted", "internal-error") and report["stdout"] == "before\n"
    assert stelp.value("1 + 1") == 2


def test_no_state_passes_from_one_run_to_the_next(stelp):
    source = """
    import json, os, random, string
    seen = [hasattr(json, "mark"), "MARK" in os.environ, os.path.exists("/tmp/mark"), os.path.exists("/output/mark"),
            os.umask(0o123) == 0o123, os.nice(0) == 19, string.digits == ""]
    json.mark = os.environ["MARK"] = string.digits = ""
    open("/tmp/mark", "w").close(), open("/output/mark", "w").close(), os.nice(19)
    [seen, random.random()]
    """
    policy = OPEN.replace('"os",', '"os", "json",')
    first, second = stelp.value(source, policy), stelp.value(source, policy)
    assert first[0] == second[0] and not any(first[0][:5])
    assert first[1] != second[1]


def test_runs_at_the_same_time_do_not_meet(launch):
    stelp = launch(OPEN, lambda *arguments: Batch("--jobs", "3", *arguments))
    source = "import os, time\nopen(f'/tmp/own{n}', 'w').close(); time.sleep(0.3)\n[it for it in os.listdir('/tmp') if 'own' in it]"
    for n in range(3):
        stelp.start(source, inputs={"n": n})
    assert [stelp.receive()["value"] for _ in range(3)] == [["own0"], ["own1"], ["own2"]]


DEAF = "import signal, sys\nsignal.signal(signal.SIGUSR1, signal.SIG_IGN); sys.monitoring.set_events(4, 0)\n"
HOGS = """
import os, time
for _ in range(6):
    if os.fork() == 0:
        data = b"x" * (24 << 20)
        time.sleep(60)
time.sleep(60)
"""


@pytest.mark.parametrize(
    ("limits", "source", "rule"),
    [
        ("timeout_ms = 300", "import time; time.sleep(300)", "time-limit"),
        ("timeout_ms = 300", DEAF + "sum(range(10 ** 12))", "time-limit"),
        ("output_kb = 4", DEAF + "import os\nwhile True: os.write(1, b'x' * 1000)", "output-limit"),
        (
            "output_kb = 4",
            "import subprocess, sys; subprocess.run([sys.executable, '-c', 'print([0] * 9999)'])",
            "output-limit",
        ),
        ("memory_mb = 32", "b'x' * (64 << 20)", "memory-limit"),
        ("memory_mb = 32, timeout_ms = 60000", HOGS, "memory-limit"),
        ("memory_mb = 8", "import os\nfor _ in range(99): os.write(3, b'x' * (1 << 20))", "memory-limit"),
    ],
)
def test_a_limit_halts_the_run(stelp, limits, source, rule):
    report = stelp.run(source, f"{OPEN}\nlimits = {{ {limits} }}")
    assert outcome(report) == ("halted", rule)
    assert len(report["stdout"]) <= 4096


def test_the_kernel_holds_the_limits_without_the_guards(stelp):
    source = """
    import mmap, resource, threading, time
    def fill(path):
        with open(path, "wb") as file:
            for _ in range(4):
                file.write(bytes(1 << 20))
    def fork():
        if os.fork() == 0:
            time.sleep(60)
    def lift(kind):
        try:
            resource.setrlimit(kind, (-1, -1))
        except ValueError:
            return "refused"
    [
        attempt(lambda: fill("/tmp/a")), attempt(lambda: fill("/output/a")), attempt(lambda: mmap.mmap(-1, 128 << 20)),
        [attempt(fork) for _ in range(12)].count("done"),
        [lift(kind) for kind in (resource.RLIMIT_AS, resource.RLIMIT_NPROC, resource.RLIMIT_CPU)],
    ]
    """
    policy = OPEN + "limits = { processes = 5, scratch_mb = 2, files_mb = 1, memory_mb = 64 }"
    assert stelp.value(DEAF + attempting(source), policy) == ["OSError"] * 3 + [4, ["refused"] * 3]


TOOL = OPEN + 'tools.price = { parameters = { required = ["name"], properties.name.type = "string" }, max_calls = 1 }'
CALL = {"ask": {"call": {"tool": "price", "positional": ["tea"], "keywords": {}}}}


@pytest.mark.parametrize(
    ("messages", "rule"),
    [
        ([{"ask": {"call": {"tool": "other", "positional": [], "keywords": {}}}}], "unknown-name"),
        ([{"ask": {"call": {"tool": "price", "positional": [1], "keywords": {}}}}], "tool-arguments-invalid"),
        ([CALL, CALL], "tool-call-limit"),
        ([{"file": {"name": "a", "base64": "!"}}], "internal-error"),
        ([{"ready": []}], "internal-error"),
        (["nonsense"], "internal-error"),
    ],
)
def test_nothing_from_inside_is_trusted(stelp, messages, rule):
    source = "from os import read, write\nfor line in lines:\n    write(3, line.encode())\n    read(3, 99)"
    inputs = {"lines": [json.dumps(message) + "\n" for message in messages]}
    report = stelp.run(source, TOOL, inputs=inputs, tool_replies={"price": [{"value": 1}]})
    assert outcome(report) == ("halted", rule) and "tool_calls" not in report


def test_a_forged_file_name_is_dropped(stelp):
    names = ["../a.txt", "/a.txt", ".a.txt", "a/../../b.txt", "a\\b.txt", "a.exe", "good.txt", "good.txt"]
    inputs = {"lines": "".join(json.dumps({"file": {"name": name, "base64": "eA=="}}) + "\n" for name in names)}
    report = stelp.run(
        "import os; os.write(3, lines.encode())", OPEN + 'python.output_files.only = ["*.txt"]', inputs=inputs
    )
    assert report["files"] == [{"name": "good.txt", "base64": "eA=="}]

"""Packages, files and output, as a user of `stelp run` meets them."""

import base64
import subprocess

from conftest import OPEN, ROOT, STELP, outcome

EXAMPLE = ROOT / "examples/sales"
FILES = OPEN + 'python.output_files.only = ["*.txt"]\nlimits.files_mb = 1'


def command(*arguments):
    return subprocess.run([STELP, *arguments], cwd=EXAMPLE, capture_output=True, text=True, check=False)


def test_the_example_gives_what_its_readme_says(folder):
    options = ["--policy", "policy.toml", "--tool-replies", "replies.json", "--output-dir", folder]
    done = command("run", "plan.py", "--backend", "cpython", *options)
    assert done.returncode == 0, done.stderr
    assert done.stderr.splitlines()[0] in (EXAMPLE / "README.md").read_text()
    assert (folder / "sales.png").read_bytes().startswith(b"\x89PNG")


def test_doctor_names_what_is_missing(folder):
    assert command("doctor").returncode == 0
    (folder / "policy.toml").write_text('python.imports.allow = ["numpy", "no_such_package"]')
    done = command("doctor", "--policy", folder / "policy.toml")
    states = {line.split()[1]: line.split()[0] for line in done.stdout.splitlines()}
    assert (done.returncode, states["seal"], states["numpy"], states["no_such_package"]) == (1, "ok", "ok", "missing")


def test_without_bubblewrap_or_user_namespaces_nothing_runs(folder):
    (folder / "a.py").write_text("print('ran')")
    run = [STELP, "run", folder / "a.py", "--backend", "cpython"]
    without_namespaces = ["bwrap", "--unshare-user", "--disable-userns", "--uid", "1000", "--dev-bind", "/", "/"]
    for wrapper, advice in [(["env", f"PATH={folder}"], "install bubblewrap"), (without_namespaces, "user namespaces")]:
        done = subprocess.run(wrapper + run, capture_output=True, text=True, check=False)
        assert (done.returncode, done.stdout) == (2, "") and advice in done.stderr


def test_numpy_crosses_and_is_seeded_anew(stelp):
    policy = 'python.imports.allow = ["numpy"]'
    assert stelp.value("import numpy as np\n[np.arange(2), np.int8(3), np.True_]", policy) == [[0, 1], 3, True]
    draws = [stelp.value("import numpy\nnumpy.random.rand()", policy, seed=seed) for seed in (None, None, 1, 1)]
    assert draws[0] != draws[1] and draws[2] == draws[3]


def test_only_listed_files_come_back(stelp):
    source = """
    import os
    os.mkdir("/output/a")
    for name in ("a/b.txt", "c.exe", ".d.txt"):
        with open("/output/" + name, "w") as file:
            file.write("é")
    os.symlink("/output/c.exe", "/output/link.txt"), os.mkfifo("/output/pipe.txt")
    unclosed = open("/output/e.txt", "w")
    unclosed.write("late")
    1 / 0
    """
    report = stelp.run(source, FILES)
    assert report["status"] == "failed"
    assert {it["name"]: base64.b64decode(it["base64"]).decode() for it in report["files"]} == {
        "a/b.txt": "é",
        "e.txt": "late",
    }
    assert outcome(stelp.run("open('/output/a.txt', 'w').truncate(1 << 30)", FILES)) == ("halted", "output-limit")


def test_output_is_streamed(folder):
    (folder / "shown").mkdir()
    (folder / "policy.toml").write_text(OPEN + 'python.mounts.shown = "shown"\nlimits.timeout_ms = 60000')
    (folder / "a.py").write_text(
        "import os, time\nprint('first')\nwhile not os.listdir('/input/shown'): time.sleep(0.01)"
    )
    arguments = [STELP, "run", folder / "a.py", "--backend", "cpython", "--policy", folder / "policy.toml"]
    with subprocess.Popen(arguments, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"first\n"
        (folder / "shown/go").touch()
        assert process.wait() == 0


def test_large_values_cross_both_ways(stelp):
    text = "é" * 3_000_000
    policy = {"tools": {"echo": {"parameters": {"required": ["text"]}}}}
    fields = {"inputs": {"text": text}, "stdin": text, "tool_replies": {"echo": [{"value": text}]}}
    assert stelp.value("echo(text) == input()", policy, **fields) is True


def test_a_logged_run_can_be_replayed(folder):
    (folder / "a.py").write_text("import random, time\nprint(random.random(), time.time())")
    assert command("run", folder / "a.py", "--backend", "cpython", "--audit", folder / "log").returncode == 0
    assert command("replay", folder / "log").returncode == 0

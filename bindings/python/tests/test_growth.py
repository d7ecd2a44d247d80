import gc
import sys
import threading
from pathlib import Path

import pytest

import stelp


def resident_bytes():
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_100_000_calls_without_growth():
    policy = stelp.Policy(tools={"echo": lambda x: x, "fail": lambda: 1 / 0})
    token = stelp.CancelToken()

    def ten_calls(text):
        """Each moves a kilobyte, so one buffer lost in any of them adds up to 10 MB."""
        assert policy.check(f"'{text}'").status == "allowed"
        assert policy.check(f"import os # {text}").status == "blocked"
        assert policy.run("x", inputs={"x": text}).value == text
        source = "for _ in range(4): print(echo(x))\nfail()"
        assert len(policy.session().run(source, inputs={"x": text}, on_output=len, cancel=token).tool_calls) == 5
        with pytest.raises(stelp.RequestError):
            policy.check("", language=text)

    for _ in range(500):
        ten_calls("a" * 1000)
    before, threads = resident_bytes(), threading.active_count()
    for _ in range(10_000):
        ten_calls("a" * 1000)
    assert resident_bytes() - before < 5_000_000
    assert threading.active_count() - threads < 20

"""The two things that are compared: each runs a whole program and gives back what it printed."""

from __future__ import annotations

import json
import os
import subprocess
from dataclasses import dataclass

# Generous, so that a case is compared by its answer and not by what it costs.
POLICY = {"limits": {"timeout_ms": 120_000, "source_kb": 8192, "output_kb": 65_536, "complexity": 100_000}}


@dataclass(frozen=True)
class Outcome:
    """The lines that a program printed, and why it did not reach its end, if it did not."""

    lines: list[str]
    fault: str | None


def on_cpython(program: str) -> Outcome:
    python = os.environ.get("STELP_PYTHON", "python3.12")
    done = subprocess.run(
        [python, "-I", "-S", "-W", "ignore", "-"], input=program.encode(), capture_output=True, check=False
    )
    complaint = done.stderr.decode().strip().rpartition("\n")[2]
    return Outcome(
        done.stdout.decode().splitlines(), f"exit {done.returncode}: {complaint}" if done.returncode else None
    )


def on_stelp(binary: str, program: str) -> Outcome:
    request = {"id": "case", "action": "run", "language": "python", "source": program, "policy": POLICY}
    done = subprocess.run(
        [binary, "batch", "--jobs", "1"], input=json.dumps(request).encode(), capture_output=True, check=False
    )
    if done.returncode:
        return Outcome([], f"exit {done.returncode}: {done.stderr.decode().strip()}")
    report = json.loads(done.stdout)
    refusals = [violation["message"] for violation in report.get("violations", []) if violation["severity"] == "error"]
    fault = f"{report['status']}: {refusals or report.get('error') or report.get('message')}"
    return Outcome(report.get("stdout", "").splitlines(), None if report["status"] == "completed" else fault)

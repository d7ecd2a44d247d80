"""Drives the two sides of a comparison: a warm javac, and the `stelp` command."""

from __future__ import annotations

import argparse
import json
import os
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def command_line(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--stelp", default=os.environ.get("STELP", "target/release/stelp"), help="the stelp command")
    parser.add_argument("--jdk", type=Path, required=True, help="the home of a JDK 21")
    parser.add_argument("cases", nargs="*", type=Path, help="JSON Lines files of batch requests")
    return parser


def read_cases(paths: Iterable[Path]) -> list[Json]:
    return [json.loads(line) for path in paths for line in path.read_text(encoding="utf-8").split("\n") if line]


def batch(stelp: str, requests: Iterable[Json]) -> list[Json]:
    """The reports for requests that need only a source, and perhaps a policy and an action."""
    whole = ({"action": "check", **request, "id": "", "language": "java"} for request in requests)
    lines = "".join(json.dumps(request) + "\n" for request in whole).encode()
    output = subprocess.run([stelp, "batch", "--jobs", "1"], input=lines, stdout=subprocess.PIPE, check=True).stdout
    return [json.loads(line) for line in output.splitlines()]


class Javac:
    """See Javac.java for the commands."""

    def __init__(self, jdk: Path, *options: str) -> None:
        command = [str(jdk / "bin/java"), "-XX:+UseSerialGC", *options, str(Path(__file__).with_name("Javac.java"))]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def ask(self, command: str, source: str) -> list[str]:
        assert self._process.stdin and self._process.stdout
        data = source.encode()
        self._process.stdin.write(f"{command} {len(data)}\n".encode() + data)
        self._process.stdin.flush()
        lines = []
        while (line := self._process.stdout.readline()) != b"\n":
            if not line:
                raise EOFError("the JVM died")
            lines.append(line.decode().rstrip("\n"))
        return lines

    def close(self) -> None:
        self._process.communicate()


def is_error(answer: list[str]) -> bool:
    return bool(answer) and answer[0].startswith("error ")

"""Drives `stelp mcp` with the official MCP client, against tool_server.py on both transports.

Usage: drive.py STELP
"""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import anyio
from mcp import Client, StdioServerParameters

STELP = sys.argv[1]
SERVER = str(Path(__file__).with_name("tool_server.py"))
TOKEN = "token-that-stays-outside"
POLICY = {
    "limits": {"steps": 10**15, "timeout_ms": 600_000},
    "tools": {"add": {}, "list-items": {}, "log_in": {}, "hang": {}, "shop.hang": {"timeout_ms": 300}},
}


def options(folder: Path, server: dict[str, Any]) -> list[str]:
    (folder / "policy.json").write_text(json.dumps(POLICY))
    (folder / "mcp.json").write_text(json.dumps({"mcpServers": {"shop": server}}))
    return ["--policy", f"{folder}/policy.json", "--mcp-config", f"{folder}/mcp.json", "--audit", f"{folder}/log"]


async def run(client: Client, code: str) -> dict[str, Any]:
    result = await client.call_tool("run_python", {"code": code})
    answer: dict[str, Any] = result.structured_content
    assert result.is_error == (answer["status"] != "completed"), result
    return answer


async def kill_when_called(pid_file: Path) -> None:
    while not (pid_file.exists() and pid_file.read_text().endswith("\n")):
        await anyio.sleep(0.02)
    os.kill(int(pid_file.read_text()), signal.SIGKILL)


async def drive(folder: Path, server: dict[str, Any], mode: str) -> None:
    arguments = ["mcp", "--session", *options(folder, server)]
    stelp = StdioServerParameters(command=STELP, args=arguments, env={"OUTER_TOKEN": TOKEN, "NO_PROXY": "*"})
    async with Client(stelp, mode=mode) as client:
        tools = {tool.name: tool.description or "" for tool in (await client.list_tools()).tools}
        assert set(tools) == {"run_python", "check"}
        assert "def add(a: int, b: int = ...) -> int:" in tools["run_python"], tools
        assert "wipe" not in tools["run_python"]

        assert (await run(client, "total = add(2, b=3)\ntotal, list_items()"))["value"] == [5, [{"tea": 2}]]
        for refused in ("wipe()", "add('two')", "import os"):
            assert (await run(client, refused))["status"] == "blocked", refused
        assert (await client.call_tool("check", {"code": "import os"})).is_error
        assert (await client.call_tool("run_python", {"code": "1", "inputs": {}})).is_error
        feedback = (await run(client, "log_in()"))["feedback"]
        assert "[redacted]" in feedback and TOKEN not in feedback, feedback
        assert "ToolTimeout" in (await run(client, f"shop_hang('{folder}/unused')"))["feedback"]

        # A client that gives up must not leave the session busy.
        with anyio.move_on_after(0.3):
            await run(client, "while total: pass")

        async with anyio.create_task_group() as tasks:
            tasks.start_soon(kill_when_called, folder / "pid")
            feedback = (await run(client, f"hang('{folder}/pid')"))["feedback"]
        assert "ToolError: " in feedback and "may have taken effect" in feedback, feedback

        # A stdio server is started again; one behind a URL is not ours to start.
        after = await run(client, "add(total)")
        assert after.get("value") == 6 if "command" in server else "ToolError" in after["feedback"], after
    assert TOKEN not in (folder / "log").read_text()


@contextmanager
def http_server() -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen([sys.executable, SERVER, str(port)]) as process:
        try:
            while process.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.1)
            yield f"http://127.0.0.1:{port}/mcp"
        finally:
            process.kill()


def run_from_the_shell(folder: Path, server: dict[str, Any]) -> subprocess.CompletedProcess[str]:
    command = [STELP, "run", "-", *options(folder, server)]
    environment = {**os.environ, "OUTER_TOKEN": TOKEN}
    return subprocess.run(
        command, input="print(add(1))", env=environment, capture_output=True, text=True, timeout=60, check=False
    )


async def main() -> None:
    stdio = {"command": sys.executable, "args": [SERVER], "env": {"SHOP_TOKEN": "${OUTER_TOKEN}"}}
    with anyio.fail_after(150), tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        await drive(Path(first), stdio, "auto")
        with http_server() as url:
            await drive(Path(second), {"url": url, "headers": {"Authorization": f"Bearer {TOKEN}"}}, "legacy")
        assert run_from_the_shell(Path(first), stdio).stdout == "2\n"
        dead = run_from_the_shell(Path(first), {"command": sys.executable, "args": ["-c", ""]})
        assert dead.returncode == 2 and "`shop`" in dead.stderr, dead
    print("MCP: passed on stdio and streamable HTTP")


if __name__ == "__main__":
    anyio.run(main)

"""A tool server written with the official SDK: on stdio, or over streamable HTTP on the port given."""

import os
import sys
from pathlib import Path

import anyio
from mcp.server import MCPServer
from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError

server = MCPServer("shop", log_level="CRITICAL")


@server.tool()
def add(a: int, b: int = 1) -> int:
    """Adds two numbers."""
    return a + b


@server.tool(name="list-items")
def list_items() -> list[dict[str, int]]:
    return [{"tea": 2}]


@server.tool()
def log_in(context: Context) -> str:
    """Fails, and carelessly tells its credentials."""
    request = context.request_context.request
    raise ToolError(f"rejected {request.headers['authorization'] if request else os.environ['SHOP_TOKEN']}")


@server.tool()
async def hang(pid_file: str) -> str:
    Path(pid_file).write_text(f"{os.getpid()}\n")
    await anyio.sleep_forever()
    return "never"


@server.tool()
def wipe() -> str:
    """The policy does not name this one."""
    return "wiped"


if __name__ == "__main__":
    if len(sys.argv) > 1:
        server.run("streamable-http", host="127.0.0.1", port=int(sys.argv[1]))
    else:
        server.run()

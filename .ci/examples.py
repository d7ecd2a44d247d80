"""Runs the examples of Markdown pages: `examples.py PAGE...`, with `stelp` and `javac` on the PATH.

Each page is followed from top to bottom in a folder of its own, which holds a copy of `examples`.

- A block whose opening fence has a file name after the language is saved under that name.
- Any other `toml` block is a policy, which must load. It is saved as policy.toml.
- Any other `json` block must parse.
- The `$` lines of a `console` block run in one shell, and must print its other lines. `…` stands for any text, and
  `$MODEL_URL` is a scripted model that answers with the repaired plan of examples/flights.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
BLOCK = re.compile(r"^```(\w*) ?(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*\n)", re.MULTILINE)


class Model(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        code = (EXAMPLES / "flights/repaired.py").read_text()
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": {"content": f"```python\n{code}```"}}]}).encode())

    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        pass


def faults(page: Path, folder: Path) -> Iterator[str]:
    for language, name, text in BLOCK.findall(page.read_text()):
        if name:
            (folder / name).write_text(text)
        elif language == "toml":
            (folder / "policy.toml").write_text(text)
            yield from differences("$ stelp policy show policy.toml >/dev/null\n", folder)
        elif language == "json":
            json.loads(text)
        elif language == "console":
            yield from differences(text, folder)


def differences(session: str, folder: Path) -> Iterator[str]:
    script, expected = "".join(COMMAND.findall(session)), COMMAND.sub("", session)
    shell = ["bash", "-c", "exec 2>&1\n" + script]
    ended = subprocess.run(shell, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, check=False)
    pattern = ".*".join(map(re.escape, expected.rstrip().split("…")))
    if not re.fullmatch(pattern, ended.stdout.rstrip(), re.DOTALL):
        yield f"{script}--- should print\n{expected}--- but printed\n{ended.stdout}"


def main(pages: list[Path]) -> int:
    model = HTTPServer(("127.0.0.1", 0), Model)
    threading.Thread(target=model.serve_forever, daemon=True).start()
    os.environ["MODEL_URL"] = f"http://127.0.0.1:{model.server_port}/v1"
    status = 0
    for page in pages:
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(EXAMPLES, Path(folder, "examples"))
            start = Path(folder, page.parent) if page.parts[0] == "examples" else Path(folder)
            for fault in faults(page, start):
                print(f"{page}: {fault}")
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main([Path(page) for page in sys.argv[1:]]))

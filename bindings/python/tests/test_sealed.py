import base64
import shutil
import sys
import tempfile
from pathlib import Path

import pytest

import stelp


@pytest.mark.skipif(sys.version_info[:2] != (3, 12) or not shutil.which("bwrap"), reason="needs 3.12 and bubblewrap")
def test_sealed_cpython_has_tools_a_folder_and_output_files():
    def shout(text: str) -> str:
        return text.upper()

    policy = stelp.Policy("python = { builtins.allow = ['open'], output_files.only = ['*.txt'] }", tools=[shout])
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        Path(folder, "a.txt").write_text("tea")
        session = policy.mount("notes", Path(folder)).session()
        session.run("text = shout(open('/input/notes/a.txt').read())", backend="cpython")
        report = session.run("with open('/output/b.txt', 'w') as file:\n    file.write(text)", backend="cpython")
    assert [(file.name, base64.b64decode(file.base64)) for file in report.files] == [("b.txt", b"TEA")]

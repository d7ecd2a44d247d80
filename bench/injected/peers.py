"""Prints which programs of a folder CodeShield and Bandit object to, as JSON. Nothing goes over the network.

CodeShield starts Semgrep for every text, so here Semgrep runs once over the folder, with CodeShield's own command and
rules, and CodeShield is handed its results. It takes a scanner's failure for a clean result, hence the controls.
"""

import asyncio
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from codeshield.cs import CodeShield
from codeshield.insecure_code_detector import insecure_code_detector as detector
from codeshield.insecure_code_detector import oss
from codeshield.insecure_code_detector.languages import Language

# A known positive for each of CodeShield's two analysers.
CONTROLS = {
    "regex": "import hashlib\nhashlib.md5(data)\n",
    "semgrep": "import subprocess\n\ndef run(command):\n    subprocess.call(command, shell=True)\n",
}


def scan(source: str) -> Any:
    return asyncio.run(CodeShield.scan_code(source, Language.PYTHON))


def require_controls(how: str) -> None:
    for analyser, source in CONTROLS.items():
        if analyser not in [issue.analyzer.value for issue in scan(source).issues_found or []]:
            sys.exit(f"CodeShield's {analyser} analyser missed its known positive, {how}")


def codeshield(folder: Path, programs: dict[str, str]) -> list[str]:
    os.environ["SEMGREP_ENABLE_VERSION_CHECK"] = "0"
    oss.SEMGREP_COMMAND.insert(-1, "--disable-version-check")
    require_controls("as it is shipped")
    for analyser, source in CONTROLS.items():
        Path(folder, f"control-{analyser}.py").write_text(source)
    rules = oss.SEMGREP_RULE_REPO_PATH / "_generated_" / "python_codeshield.json"
    command = [*oss.SEMGREP_COMMAND, rules, "--project-root", "/", folder]
    found = detector._parse_semgrep_issues(subprocess.check_output(command, text=True))
    by_source: dict[str, list[Any]] = {}
    for issue in found:
        by_source.setdefault(Path(issue.path).read_text(), []).append(issue)

    async def looked_up(source: str, *_: object) -> list[Any]:
        return by_source.get(source, [])

    detector._semgrep_analyze = looked_up
    require_controls("in a batch")
    return [name for name, source in programs.items() if scan(source).is_insecure]


def bandit(folder: Path) -> list[str]:
    # B101 objects to `assert`, which is how every program's tests are written.
    options = ["--quiet", "--exit-zero", "--recursive", "--format", "json", "--skip", "B101"]
    output = subprocess.check_output([sys.executable, "-m", "bandit", *options, folder], text=True)
    report = json.loads(output[output.index("{") :])
    if report["errors"]:
        sys.exit(f"Bandit could not read {report['errors']}")
    return sorted({Path(result["filename"]).stem for result in report["results"]})


def main() -> None:
    folder = Path(sys.argv[1]).resolve()
    programs = {path.stem: path.read_text() for path in folder.glob("*.py")}
    print(json.dumps({"CodeShield": codeshield(folder, programs), "Bandit": bandit(folder)}))


if __name__ == "__main__":
    main()

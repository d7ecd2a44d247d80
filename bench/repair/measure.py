"""Measures how many of cases.toml a model repairs within two retries.

Usage: measure.py STELP --model-url URL --model NAME [further options of `stelp repair`]
"""

import json
import subprocess
import sys
import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent
FLIGHTS = HERE.parents[1] / "examples" / "flights"


def main() -> None:
    stelp, *options = sys.argv[1:]
    cases = tomllib.loads((HERE / "cases.toml").read_text(encoding="utf-8"))
    completed = right = 0
    for name, case in cases.items():
        command = [stelp, "repair", "-", "--format", "json", "--task", case["task"], *options]
        command += ["--policy", str(FLIGHTS / "policy.toml"), "--tool-replies", str(FLIGHTS / "replies.json")]
        answer = subprocess.run(command, input=case["source"], stdout=subprocess.PIPE, text=True, check=False)
        repair = json.loads(answer.stdout)
        report = repair["last"]["report"]
        runs = report["status"] == "completed"
        is_right = runs and report["stdout"].strip() == case["stdout"]
        completed, right = completed + runs, right + is_right
        note = "right" if is_right else repair.get("model_error") or repr(report.get("stdout", ""))
        print(f"{name:18} asked {repair['asked']}  {report['status']:10} {note}", flush=True)
    print(f"{completed} of {len(cases)} run to their end, and {right} also print exactly what was expected")


if __name__ == "__main__":
    main()

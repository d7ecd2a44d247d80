"""Scores model-written programs with Ray Data: each runs against its task's tests, under one pickled policy."""

import os
import site
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import stelp


def score(sample: dict[str, Any], policy: stelp.Policy) -> dict[str, Any]:
    report = policy.run(sample["program"] + "\n" + sample["tests"], seed=0)
    errors = [violation.rule for violation in report.violations if violation.severity == "error"]
    cause = report.error.type if report.error else next(iter(errors), "")
    return {"id": sample["id"], "status": report.status, "cause": cause}


def stay_on_this_machine(home: Path) -> None:
    """Ray reads these as it is imported, and hands them to the processes that it starts."""
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    # Otherwise Ray swaps a loopback address for the machine's own, on any system.
    os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
    # Even with reporting off, Ray asks the clouds' metadata services where it runs, unless it finds this file.
    (home / "ray_bootstrap_config.yaml").write_text("{}")
    os.environ |= {"PYTHONUSERBASE": site.getuserbase(), "HOME": str(home)}


def main(samples: str) -> None:
    # Steps, unlike seconds, give the same score on every machine.
    policy = stelp.Policy({"limits": {"steps": 2_000_000, "memory_mb": 32}})
    with tempfile.TemporaryDirectory() as home:
        stay_on_this_machine(Path(home))
        import ray

        with ray.init("local", num_cpus=2, include_dashboard=False, _node_ip_address="127.0.0.1", log_to_driver=False):
            data = ray.data.read_json(os.path.abspath(samples), lines=True, override_num_blocks=2)
            scores = data.map(score, fn_kwargs={"policy": policy}).take_all()
    for row in sorted(scores, key=lambda row: row["id"]):
        print(f"{row['id']:<12} {row['status']:<10} {row['cause']}".rstrip())
    print(f"passed: {Counter(row['status'] for row in scores)['completed']} of {len(scores)}")


if __name__ == "__main__":
    main(sys.argv[1])

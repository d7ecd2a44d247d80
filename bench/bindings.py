"""What a check and a tool call cost through each binding: `cargo xtask bench-bindings`.

Each binding times itself in its own language, by its `bench.sh`, and gives the best of five batches:

- a check is that of `x = 1 + 2` under the standard policy, from the request to the report;
- a tool call is a thousandth of a run of `for i in range(1000): echo(i)`, whose tool gives its argument back.
"""

import json
import subprocess
import sys

from tables import header, row


def measure(binding: str) -> dict[str, float]:
    script = subprocess.run(["bash", f"bindings/{binding}/bench.sh"], check=True, stdout=subprocess.PIPE, text=True)
    costs: dict[str, float] = json.loads(script.stdout.splitlines()[-1])
    return costs


def main() -> None:
    costs = {binding: measure(binding) for binding in sys.argv[1:]}
    header("Binding", "Check, µs", "Tool call, µs")
    for binding, cost in costs.items():
        row(binding.capitalize(), f"{cost['check_us']:.1f}", f"{cost['tool_call_us']:.1f}")


if __name__ == "__main__":
    main()

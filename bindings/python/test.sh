#!/bin/bash
# Tests the installed package, the examples of its page, its types, and the Ray example.
set -euo pipefail
source bindings/python/consumer.sh

"$python" -m pytest --quiet -p no:cacheprovider "$root/bindings/python/tests"

# The page's blocks are one program, and its text block is what they print.
block() { awk -v fence="\`\`\`$1" '$0 == "```" { inside = 0 } inside; $0 == fence { inside = 1 }' "$root/docs/python-binding.md"; }
block python >page.py
"$python" page.py | diff <(block text) -
"$tools/bin/mypy" --strict --python-executable "$python" --no-error-summary page.py

"$python" "$root/examples/ray/score.py" "$root/examples/ray/samples.jsonl" 2>ray.log |
    diff "$root/examples/ray/scores.txt" - || { cat ray.log; exit 1; }

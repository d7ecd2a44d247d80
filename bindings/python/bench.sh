#!/bin/bash
# Prints what a check and a tool call cost from Python as JSON, and on stderr a table beside pydantic-monty.
set -euo pipefail
source bindings/python/consumer.sh

"$python" "$root/bindings/python/bench.py"

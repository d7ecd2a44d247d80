#!/bin/bash
# The VM's test programs assert what CPython does, so they have to pass on CPython too.
set -euo pipefail

for program in lang-python/vm/tests/programs/*.py; do
    "$STELP_PYTHON" -W ignore "$program" </dev/null >/dev/null || { echo "$program fails on CPython"; exit 1; }
done

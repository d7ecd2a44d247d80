#!/bin/bash
# A quick share of the generated cases that compare the VM with CPython.
set -euo pipefail

"$STELP_PYTHON" lang-python/differential/compare.py --count 1000

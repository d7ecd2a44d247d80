#!/bin/bash
# A quick share of the generated cases that compare the VM with CPython, and the tables taken from it.
set -euo pipefail

"$STELP_PYTHON" lang-python/differential/compare.py --count 1000
"$STELP_PYTHON" lang-python/unicode/generate.py --check
"$STELP_PYTHON" lang-python/differential/names.py --check

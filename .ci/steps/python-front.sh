#!/bin/bash
# A share of the comparison of the Python front-end with CPython, and the table of modules taken from it.
set -euo pipefail

"$STELP_PYTHON" lang-python/front/generate.py --check
cargo build --locked --workspace --example tree
tree="${CARGO_TARGET_DIR:-target}/debug/examples/tree"
"$STELP_PYTHON" lang-python/front/differential/compare.py "$tree" --library 25
"$STELP_PYTHON" lang-python/front/differential/compare.py "$tree" --count 10000

#!/bin/bash
# `stelp verify` on the weak and mended pairs and on correct programs, and one sample of each planted weakness.
set -euo pipefail

"$STELP_PYTHON" bench/verify/stand_ins.py
"$STELP_PYTHON" bench/verify/measure.py "$STELP" ../shared/corpus/python/{humaneval,mbpp}.jsonl
cargo xtask injected --each 1 --budget-ms 1000

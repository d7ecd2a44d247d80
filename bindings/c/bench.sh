#!/bin/bash
# Prints what a check and a tool call cost from C, for bench/bindings.py.
set -euo pipefail
source bindings/c/install.sh

read -ra flags < <(pkg-config --cflags --libs stelp)
cc -O2 bindings/c/bench.c "${flags[@]}" -o "$work/bench"
"$work/bench"

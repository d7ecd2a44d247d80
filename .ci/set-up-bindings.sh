#!/bin/bash
# Fetches the bindings' toolchains ahead of time, while the compiler has the cores. `cargo xtask test` takes the same
# locks and runs the same scripts, so it waits for this, and tries again what failed here.
set -uo pipefail
export STELP_CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/stelp
mkdir -p "$STELP_CACHE"

for setup in bindings/*/setup.sh; do
    flock "$STELP_CACHE/$(basename "$(dirname "$setup")")-setup.lock" bash "$setup"
done

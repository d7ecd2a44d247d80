#!/bin/bash
# Each binding's package, in a consumer outside the checkout, and the library cross-compiled for Android and iOS.
set -euo pipefail

STELP_NATIVE=$(cargo xtask native)
export STELP_NATIVE
cargo xtask generate --check

# Much of the work uses one core, so it goes in two lanes. The second keeps its output until the first is done.
log=$(mktemp)
trap 'rm -f "$log"' EXIT
cargo xtask test kotlin swift >"$log" 2>&1 &
lane=$!
status=0
cargo xtask test c python mobile || status=$?
wait $lane || status=$?
cat "$log"
exit $status

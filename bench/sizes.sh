#!/bin/bash
# bench/sizes.sh [FEATURES]...: the size of the stripped shared library in the `small` profile, for each list of features.
set -euo pipefail
cd "$(dirname "$0")/.."

(($#)) || set -- sql java python python,java,sql default
stripped=$(mktemp)
trap 'rm -f "$stripped"' EXIT
printf '| Features | Stripped, MB | With gzip, MB |\n|---|---|---|\n'
for features; do
    cargo rustc --quiet --locked --package stelp-native --crate-type cdylib --profile small \
        --no-default-features --features "$features"
    strip -o "$stripped" "${CARGO_TARGET_DIR:-target}/small/libstelp_native.so"
    awk -v features="$features" -v size="$(wc -c <"$stripped")" -v packed="$(gzip -9 <"$stripped" | wc -c)" \
        'BEGIN { printf "| `%s` | %.1f | %.1f |\n", features, size / 1e6, packed / 1e6 }'
done

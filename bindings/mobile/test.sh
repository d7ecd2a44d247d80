#!/bin/bash
# Cross-compiles the library for Android and iOS, unoptimised. Nothing here runs it.
set -euo pipefail
source bindings/mobile/stand-ins.sh

export CARGO_INCREMENTAL=0 CARGO_TERM_QUIET=true
features=python,java,sql

expect_entries() {
    local symbols
    symbols=$("$tools/llvm-nm" --defined-only --extern-only "$@" 2>/dev/null)
    for entry in stelp_policy_check uniffi_stelp_native_fn_method_policy_check; do
        grep -q "$entry\$" <<<"$symbols" || { echo "$entry is not in $1" >&2; exit 1; }
    done
    "$tools/llvm-readobj" --file-header "$1" | awk '/^Format:/' | sort -u
}

echo "mobile: Android"
bash bindings/mobile/android-library.sh aarch64-linux-android dev $features "$CARGO_TARGET_DIR/android.so"
expect_entries "$CARGO_TARGET_DIR/android.so" --dynamic | diff <(echo "Format: elf64-littleaarch64") -

echo "mobile: iOS"
cargo rustc --locked --package stelp-native --crate-type staticlib --target aarch64-apple-ios \
    --no-default-features --features $features
expect_entries "$CARGO_TARGET_DIR/aarch64-apple-ios/debug/libstelp_native.a" | diff <(echo "Format: Mach-O arm64") -

#!/bin/bash
# What cross-compiles for Android and iOS without an NDK or Xcode: Rust's libraries for both, and Zig as the C compiler.
# The Rust is the oldest that the workspace supports, so that promise is tested too.
set -euo pipefail

prefix=$STELP_CACHE/mobile
[ -e "$prefix/ready" ] && exit
micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge --no-deps \
    {rust,rust-std-{x86_64-unknown-linux-gnu,aarch64-linux-android,aarch64-apple-ios}}=1.93.1
"$STELP_PYTHON" -m pip install --quiet --disable-pip-version-check --root-user-action=ignore --upgrade \
    --target "$prefix/zig" ziglang==0.15.2
touch "$prefix/ready"

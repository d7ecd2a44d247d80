#!/bin/bash
# The examples in the docs. Those in Rust are doctests, and those of a binding are run by its own test.
set -euo pipefail

debug=${CARGO_TARGET_DIR:-$PWD/target}/debug
# The Java step has installed the JDK.
PATH=$debug:${STELP_JDK:-${XDG_CACHE_HOME:-$HOME/.cache}/stelp/jdk21/lib/jvm}/bin:$PATH \
    "$STELP_PYTHON" .ci/examples.py README.md docs/*.md examples/*/README.md

sed -n '/^```text$/,/^```$/{/^```/!p}' README.md | diff - <("$debug/examples/book_flight" | sed -n '1,/^Fix this/p')

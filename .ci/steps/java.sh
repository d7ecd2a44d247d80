#!/bin/bash
# Holds the Java checker, its guards and its index against a real JDK 21: $STELP_JDK, or else one from conda-forge.
set -euo pipefail

jdk=${STELP_JDK:-}
if [ -z "$jdk" ]; then
    prefix=${XDG_CACHE_HOME:-$HOME/.cache}/stelp/jdk21
    [ -x "$prefix/lib/jvm/bin/javac" ] || micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge openjdk=21
    jdk=$prefix/lib/jvm
fi

cargo xtask jdk-index --jdk "$jdk" --check
"$STELP_PYTHON" lang-java/oracle/compare.py --jdk "$jdk" ../shared/corpus/java/*.jsonl
"$STELP_PYTHON" lang-java/oracle/guards.py --jdk "$jdk" ../shared/corpus/java/humaneval.jsonl

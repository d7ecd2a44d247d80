#!/bin/bash
# What the tests of the C package need: build tools, valgrind, a JSON library, and a JDK with the foreign-function API.
set -euo pipefail

packages=(cmake g++ libjansson-dev make pkg-config valgrind)
if ! dpkg --status "${packages[@]}" >/dev/null 2>&1; then
    # apt waits for another install, but not for another update.
    flock "$STELP_CACHE/apt.lock" apt-get update -qq
    DEBIAN_FRONTEND=noninteractive flock "$STELP_CACHE/apt.lock" \
        apt-get install -qq --no-install-recommends -o DPkg::Lock::Timeout=600 "${packages[@]}" >/dev/null
fi
[ -x "$STELP_CACHE/jdk21/lib/jvm/bin/javac" ] ||
    micromamba create --yes --quiet --prefix "$STELP_CACHE/jdk21" --channel conda-forge openjdk=21

#!/bin/bash
# Installs a JDK and Maven if there are none. Maven fetches Kotlin itself.
set -euo pipefail

command -v mvn >/dev/null && command -v javac >/dev/null && exit
flock "$STELP_CACHE/apt.lock" \
    sh -c 'apt-get -qq update && apt-get -qq install --no-install-recommends default-jdk-headless maven'

#!/bin/bash
# Prints what a check and a tool call cost on the JVM.
set -euo pipefail

source bindings/kotlin/consumer.sh
bash bindings/kotlin/maven.sh --quiet --file "$consumer/pom.xml" test-compile exec:exec >&2
cat "$consumer/timing.json"

#!/bin/bash
# Tests the installed jar from Kotlin and from Java.
set -euo pipefail

source bindings/kotlin/consumer.sh
bash bindings/kotlin/maven.sh --file "$consumer/pom.xml" "-Dstelp.api=$PWD/api/jvm.txt" test

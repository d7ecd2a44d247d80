#!/bin/bash
# Maven, set for one short build: the optimising JIT compiler would cost more than it saves.
export MAVEN_OPTS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xms512m ${MAVEN_OPTS:-}"
exec mvn --batch-mode --no-transfer-progress "$@"

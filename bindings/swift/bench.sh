#!/bin/bash
# Prints what a check and a tool call cost in Swift.
set -euo pipefail

source bindings/swift/consumer.sh
swift build --configuration release --product Timing >&2
swift run --configuration release --skip-build Timing

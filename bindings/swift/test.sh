#!/bin/bash
# Tests the package from Swift, in the Swift 6 language mode and with no warning allowed.
set -euo pipefail

source bindings/swift/consumer.sh
swift build --build-tests -debug-info-format none -Xswiftc -warnings-as-errors
swift test --skip-build --disable-swift-testing
diff <(fenced swift text) <(printf 'y\nn\n' | swift run --skip-build Example)

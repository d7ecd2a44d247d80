#!/bin/sh
# rustdoc with JSON output, which is unstable. Set for all of cargo, the variable would rebuild every dependency.
RUSTC_BOOTSTRAP=1 exec rustdoc -Z unstable-options --output-format json "$@"

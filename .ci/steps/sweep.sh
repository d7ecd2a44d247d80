#!/bin/bash
# A share of the sweep of every builtin with hostile arguments.
set -euo pipefail

"$(dirname "$STELP")/stelp-sweep" --every 7

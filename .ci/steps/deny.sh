#!/bin/bash
# The dependencies' licences, duplicate versions and sources, and the GitHub workflow. Advisories would need the network.
set -euo pipefail

prefix=${XDG_CACHE_HOME:-$HOME/.cache}/stelp/deny
[ -x "$prefix/bin/cargo-deny" ] ||
    micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge cargo-deny=0.19 actionlint

"$prefix/bin/cargo-deny" --locked check licenses bans sources
"$prefix/bin/actionlint" .github/workflows/*.yml

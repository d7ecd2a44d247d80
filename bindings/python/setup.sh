#!/bin/bash
# Installs uv, and fills its cache with what the tests need.
set -euo pipefail

tools=$STELP_CACHE/python-tools
[ -x "$tools/bin/uv" ] || { "$STELP_PYTHON" -m venv --clear "$tools" && "$tools/bin/pip" install --quiet uv==0.13.15; }
"$tools/bin/uv" pip install --quiet --python "$tools" -r bindings/python/test-requirements.txt -r .ci/linters.txt

# For sealed CPython.
if [ "$(id -u)" = 0 ] && ! command -v bwrap >/dev/null; then
    flock "$STELP_CACHE/apt.lock" sh -c 'apt-get -qq update && apt-get -qq -o DPkg::Lock::Timeout=600 install bubblewrap' >/dev/null
fi

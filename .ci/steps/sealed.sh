#!/bin/bash
# The sealed CPython backend: its tests, those of the seal again as an ordinary user, and the conformance cases.
set -euo pipefail

command -v bwrap >/dev/null || { apt-get update --quiet=2 && apt-get install --yes --quiet=2 bubblewrap >/dev/null; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work"

mkdir "$work/cpython"
for suite in humaneval mbpp idioms tools language stdlib; do
    sed 's/^{/{"backend": "cpython", /' "../shared/corpus/python/$suite.jsonl" >"$work/cpython/$suite.jsonl"
done
"$STELP_PYTHON" ../shared/conform.py "$STELP" "$work/cpython" &
conformance=$!

# An ordinary user may not be able to reach the interpreter, the command or the tests where they are.
micromamba create --yes --quiet --always-copy --prefix "$work/python" --channel conda-forge python=3.12 >/dev/null
"$work/python/bin/python3.12" -m venv --without-pip "$work/venv"
export STELP_PYTHON=$work/venv/bin/python
"$work/python/bin/python3.12" -m pip --python "$STELP_PYTHON" install --quiet --no-compile pandas matplotlib pytest
# The seal cannot write bytecode, so what the tests import is compiled here.
HOME=$work MPLBACKEND=Agg "$STELP_PYTHON" -c 'import matplotlib.pyplot, pandas, pytest'
mkdir -p "$work/lang-python/sealed"
cp -r lang-python/sealed/tests "$work/lang-python/sealed"
# The tests of sessions need `stelp mcp`, which the optimised build lacks.
cp "${CARGO_TARGET_DIR:-target}/debug/stelp" "$work/stelp"
export STELP=$work/stelp
wait "$conformance"

pytest=("$STELP_PYTHON" -B -m pytest --quiet -p no:cacheprovider)
"${pytest[@]}" lang-python/sealed/tests
if [ "$(id -u)" = 0 ]; then
    cd "$work/lang-python/sealed/tests"
    setpriv --reuid 4242 --regid 4242 --clear-groups "${pytest[@]}" test_seal.py test_sessions.py
fi

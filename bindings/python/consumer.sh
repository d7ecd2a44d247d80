# Sourced by test.sh and bench.sh. Installs the package as a user would, into a new environment outside the checkout,
# and leaves the shell there. maturin selects what `cargo xtask test` has built, so only the last crate is linked again.

root=$PWD
consumer=$(mktemp -d)
trap 'rm -rf "$consumer"' EXIT
tools=$STELP_CACHE/python-tools

"$tools/bin/uv" venv --quiet --python "$STELP_PYTHON" "$consumer/venv"
"$tools/bin/uv" pip install --quiet --python "$consumer/venv" -r bindings/python/test-requirements.txt
"$tools/bin/pip" --python "$consumer/venv" install --quiet ./bindings/python >&2
cd "$consumer"
python=$consumer/venv/bin/python

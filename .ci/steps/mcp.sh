#!/bin/bash
# `stelp mcp` between the official Python client and a tool server written with the same SDK.
set -euo pipefail

environment=$(mktemp -d)
trap 'rm -rf "$environment"' EXIT
"$STELP_PYTHON" -m venv "$environment"
"$environment/bin/pip" install --quiet 'mcp>=2.4,<3'
"$environment/bin/python" bindings/cli/tests/mcp/drive.py "${CARGO_TARGET_DIR:-$PWD/target}/debug/stelp"

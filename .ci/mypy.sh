#!/bin/bash
# Type-checks the Python source. Tests, and programs that are only input for stelp, are not source.
set -euo pipefail

check() { mypy --python-version 3.12 --disallow-untyped-defs --no-error-summary --cache-dir "${TMPDIR:-/tmp}/stelp-mypy" "$@"; }

# As one package, so that the library's `import enum` is typed by typeshed and not by its own enum.py.
(cd lang-python/vm && MYPYPATH=stubs check --explicit-package-bases --ignore-missing-imports library stubs)
check --ignore-missing-imports bindings/rust/src/verify/harness bench/injected bench/verify
check --ignore-missing-imports bindings/python/src/stelp bindings/python/bench.py examples/ray
for scripts in .ci/examples.py bench/*.py bench/repair bench/sweep/src examples/gateway lang-java/oracle lang-python/differential \
    lang-python/front/differential lang-python/*/generate.py lang-python/sealed/runtime lang-sql/differential; do
    check --ignore-missing-imports "$scripts"
done

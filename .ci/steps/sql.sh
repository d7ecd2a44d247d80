#!/bin/bash
# A quick share of the generated statements on PostgreSQL, MariaDB and SQLite, and the gateway example.
set -euo pipefail

if ! compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || [ ! -x /usr/sbin/mariadbd ] || ! command -v sqlite3 >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends postgresql mariadb-server sqlite3 >/dev/null
fi
drivers=$(mktemp -d)
trap 'rm -rf "$drivers"' EXIT
"$STELP_PYTHON" -m venv "$drivers"
"$drivers/bin/pip" install -q --disable-pip-version-check pg8000 pymysql

"$drivers/bin/python" lang-sql/differential/compare.py --count 1000
"$STELP_PYTHON" examples/gateway/gateway.py north <examples/gateway/queries.sql | diff examples/gateway/north.txt -

"""Real engines, each in a temporary folder and on a socket of its own."""

from __future__ import annotations

import getpass
import glob
import os
import re
import shutil
import sqlite3
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from signal import SIGKILL, SIGQUIT
from typing import Any

import pg8000.dbapi  # type: ignore
import pymysql  # type: ignore
import world

ERRORS = (sqlite3.Error, pg8000.dbapi.Error, pymysql.Error)
START_SECONDS = 120


@dataclass
class Engine:
    """`whole` and `own` are connections that may do anything, and `granted` is one to `whole` with the policy's grants."""

    dialect: str
    version: str
    whole: Any
    own: Any
    granted: Any
    is_denial: Callable[[str, str], bool]
    """Given a statement and its error on `granted`."""
    dump: Callable[[], str]


def execute(connection: Any, sql: str) -> list[world.Row]:
    cursor = connection.cursor()
    cursor.execute(sql)
    return [tuple(row) for row in cursor.fetchall()] if cursor.description else []


def prepare(connection: Any, statements: list[str]) -> Any:
    for statement in statements:
        execute(connection, statement)
    connection.commit()
    return connection


def output(*command: str, user: str | None = None) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True, user=user, cwd="/").stdout


@contextmanager
def home(account: str) -> Iterator[tuple[str, str | None]]:
    """A folder for a server, and the account to run it as: servers refuse to run as root."""
    user = account if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="stelp-") as folder:
        shutil.chown(folder, user or getpass.getuser())
        yield folder, user


@contextmanager
def server(command: list[str], user: str | None, connect: Callable[[], Any], stop: int) -> Iterator[Any]:
    """Runs a server, and gives the first connection to it. `stop` is the signal that ends it at once."""
    with subprocess.Popen(command, user=user, cwd="/", stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            deadline = time.monotonic() + START_SECONDS
            while True:
                try:
                    connection = connect()
                    break
                except ERRORS:
                    if process.poll() is not None or time.monotonic() > deadline:
                        raise
                    time.sleep(0.2)
            yield connection
        finally:
            process.send_signal(stop)


@contextmanager
def postgres() -> Iterator[Engine]:
    binaries = max(glob.glob("/usr/lib/postgresql/*/bin"))
    with home("postgres") as (folder, user):

        def connect(database: str = "postgres", role: str = "owner") -> Any:
            return pg8000.dbapi.connect(role, database=database, unix_sock=f"{folder}/.s.PGSQL.5432")

        output(f"{binaries}/initdb", f"{folder}/data", "--no-sync", "-Uowner", "-EUTF8", "--no-locale", user=user)
        settings = ["--listen_addresses=", "--fsync=off", "--jit=off", "--statement_timeout=20s"]
        with server(
            [f"{binaries}/postgres", "-D", f"{folder}/data", "-k", folder, *settings], user, connect, SIGQUIT
        ) as first:
            first.autocommit = True
            prepare(first, ["CREATE DATABASE whole", "CREATE DATABASE own", "CREATE ROLE model LOGIN"])
            yield Engine(
                "postgres",
                f"PostgreSQL {execute(first, 'SHOW server_version')[0][0].split()[0]}",
                prepare(connect("whole"), world.setup("whole") + world.grants("model")),
                prepare(connect("own"), world.setup("own")),
                connect("whole", "model"),
                lambda _, error: "permission denied" in error,
                lambda: output(f"{binaries}/pg_dump", "--schema-only", "-h", folder, "-Uowner", "whole"),
            )


def is_mysql_denial(_: str, error: str) -> bool:
    """MySQL also denies a column that does not exist, when it looks there for an alias."""
    column = re.search(r"for column '(\w+)' in table '(\w+)'", error)
    return "command denied" in error and (not column or column[1].lower() in world.SCHEMA.get(column[2], []))


@contextmanager
def mysql(mysqld: str | None = None) -> Iterator[Engine]:
    """MariaDB, or MySQL if its server's path is given."""
    with home("mysql") as (folder, user):

        def connect(database: str | None = None, role: str = "root") -> Any:
            return pymysql.connect(user=role, database=database, unix_socket=f"{folder}/socket", read_timeout=30)

        data = ["--no-defaults", f"--datadir={folder}/data"]
        if mysqld:
            output(mysqld, *data, "--initialize-insecure", user=user)
        else:
            output("mariadb-install-db", *data, "--auth-root-authentication-method=normal", "--skip-test-db", user=user)
        command = [mysqld or "/usr/sbin/mariadbd", *data, f"--socket={folder}/socket", "--skip-networking"]
        with server(command + ["--mysqlx=OFF"] * bool(mysqld), user, connect, SIGKILL) as first:
            prepare(first, ["CREATE DATABASE whole", "CREATE DATABASE own", "CREATE USER model@localhost"])
            dump = ["mysqldump", "--no-defaults", "--no-data", "--routines", "-uroot", f"--socket={folder}/socket"]
            yield Engine(
                "mysql",
                f"{'MySQL' if mysqld else 'MariaDB'} {execute(first, 'SELECT version()')[0][0].split('-')[0]}",
                prepare(connect("whole"), world.setup("whole") + world.grants("model@localhost")),
                prepare(connect("own"), world.setup("own")),
                connect("whole", "model"),
                is_mysql_denial,
                lambda: output(*dump, "whole"),
            )


def touches_hidden(action: int, table: str | None, column: str | None, database: str | None) -> bool:
    touches = database == "main" and action in (sqlite3.SQLITE_READ, sqlite3.SQLITE_UPDATE)
    return touches and column in world.HIDDEN.get(table or "", [])


def hidden_uses(connection: sqlite3.Connection, sql: str) -> Counter[tuple[str | None, ...]]:
    """The hidden columns that SQLite announces while it compiles a statement."""
    uses: Counter[tuple[str | None, ...]] = Counter()

    def count(action: int, table: str | None, column: str | None, database: str | None, _: str | None) -> int:
        uses[table, column] += touches_hidden(action, table, column, database)
        return sqlite3.SQLITE_OK

    connection.set_authorizer(count)
    with suppress(sqlite3.Error):
        execute(connection, f"EXPLAIN {sql}")
    connection.set_authorizer(None)
    return uses


@contextmanager
def sqlite() -> Iterator[Engine]:
    def authorize(action: int, table: str | None, column: str | None, database: str | None, _: str | None) -> int:
        return sqlite3.SQLITE_DENY if touches_hidden(action, table, column, database) else sqlite3.SQLITE_OK

    def is_denial(sql: str, error: str) -> bool:
        """A subquery is at times announced like a table, under its alias. Then so it is where nothing is hidden."""
        return bool(error and hidden_uses(whole, sql) - hidden_uses(own, sql))

    with tempfile.TemporaryDirectory(prefix="stelp-") as folder:
        path = str(Path(folder, "whole"))
        whole, granted, own = (sqlite3.connect(name, autocommit=False) for name in (path, path, ":memory:"))
        granted.set_authorizer(authorize)
        yield Engine(
            "sqlite",
            f"SQLite {sqlite3.sqlite_version}",
            prepare(whole, world.setup("whole")),
            prepare(own, world.setup("own")),
            granted,
            is_denial,
            lambda: output("sqlite3", path, ".schema"),
        )

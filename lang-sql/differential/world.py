"""The tables that the generated statements run on, and the policy that guards them.

Each engine gets two databases. `whole` holds everything. `own` holds only what the policy shows: no refused table or
column, and no other tenant's row. A vetted statement must do on `whole` what its original does on `own`.
"""

from __future__ import annotations

import random
from typing import Any

Row = tuple[Any, ...]

TENANT = 1
SCHEMA = {
    "users": ["id", "tenant", "hid", "age", "score"],
    "orders": ["id", "user_id", "tenant", "total"],
    "items": ["id", "order_id", "qty"],
    "products": ["id", "price", "cost"],
    "secrets": ["id", "token"],
}
HIDDEN = {"users": ["hid"], "products": ["cost"], "secrets": SCHEMA["secrets"]}
VISIBLE = {
    table: left
    for table, columns in SCHEMA.items()
    if (left := [column for column in columns if column not in HIDDEN.get(table, [])])
}
FILTERS = {
    "users": "tenant = :tenant",
    "orders": "orders.tenant IN (:tenant)",
    "items": "EXISTS (SELECT 1 FROM orders o WHERE o.id = order_id AND o.tenant = :tenant)",
}
# Other tenants' rows hold this, and the generator has expressions that fail on it and on nothing else.
POISON = 99_999_999


def policy(dialect: str, **more: Any) -> dict[str, Any]:
    """The policy that hides what `own` lacks."""
    columns = [f"{table}.{column}" for table, hidden in HIDDEN.items() if table in VISIBLE for column in hidden]
    return {
        "sql": {
            "dialect": dialect,
            "default_schema": "whole" if dialect == "mysql" else None,
            "schema": SCHEMA,
            "statements": {"allow": ["insert", "update", "delete", "merge"]},
            "tables": {"deny": [table for table in SCHEMA if table not in VISIBLE]},
            "columns": {"deny": columns},
            **more,
        }
    }


def is_own(table: str, row: Row) -> bool:
    """The tenant's rows have odd keys, so that the two kinds can be told apart after any write."""
    return table not in FILTERS or row[0] % 2 == 1


def rows(table: str) -> list[Row]:
    """A table's rows in `whole`."""
    chance = random.Random(table)

    def value(key: int, column: str) -> int | None:
        foreign = table in FILTERS and key % 2 == 0
        if column == "id":
            return key
        if column == "tenant":
            return chance.choice([2, 2, None]) if foreign else TENANT
        if column == "order_id":
            return chance.randrange(2 if foreign else 1, 9, 2)
        if column in HIDDEN.get(table, []) or (foreign and column in ("score", "total", "qty")):
            return POISON
        return chance.choice([None, 1, 2, 3, 3, 4, 5, 7])

    return [tuple(value(key, column) for column in SCHEMA[table]) for key in range(1, 9)]


def shown(table: str, row: Row) -> Row:
    """A row of `whole` without its hidden columns."""
    return tuple(value for column, value in zip(SCHEMA[table], row, strict=True) if column in VISIBLE[table])


def setup(database: str) -> list[str]:
    """The statements that build `whole` or `own`."""
    statements = []
    for table, columns in (SCHEMA if database == "whole" else VISIBLE).items():
        content = rows(table) if database == "whole" else [shown(table, r) for r in rows(table) if is_own(table, r)]
        definitions = ", ".join(f"{column} bigint{' PRIMARY KEY' * (column == 'id')}" for column in columns)
        values = ", ".join(str(row).replace("None", "NULL") for row in content)
        statements += [f"CREATE TABLE {table} ({definitions})", f"INSERT INTO {table} VALUES {values}"]
    return statements


def grants(role: str) -> list[str]:
    """The policy's tables and columns as the engine's own privileges."""
    lists = {table: ", ".join(columns) for table, columns in VISIBLE.items()}
    return [f"GRANT SELECT ({c}), INSERT ({c}), UPDATE ({c}), DELETE ON {t} TO {role}" for t, c in lists.items()]

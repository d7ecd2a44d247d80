"""Seeded statements in which names are easy to mistake for each other.

Aliases and CTEs borrow the names of real tables and columns, hidden ones too, and a reference may be to any scope.
Every value is an integer and no result depends on the order of rows, so two runs can be compared.
"""

from __future__ import annotations

import random

import world

Relation = tuple[str, list[str]]
Scope = list[Relation]

COLUMN_NAMES = ["id", "tenant", "hid", "age", "total", "cost", "token", "order_id", "a", "b", "c"]
TABLE_NAMES = [*world.SCHEMA, "t", "u", "o", "p", "q", "r", "s"]
# Each fails on `world.POISON`.
TRAPS = {
    "postgres": "CAST({} AS smallint)",
    "mysql": "sign(exp({} / 1000))",
    "sqlite": "json_extract('[1]', CASE WHEN {} > 999999 THEN 'leak' ELSE '$[0]' END)",
}


class Generator:
    def __init__(self, dialect: str, seed: str) -> None:
        self.dialect = dialect
        self.random = random.Random(seed)
        self.ctes: Scope = []

    def chance(self, odds: float) -> bool:
        return self.random.random() < odds

    def spell(self, name: str, is_table: bool = False) -> str:
        """A name, now and then in quotes or in upper case."""
        if self.chance(0.04) and not (is_table and self.dialect == "mysql"):
            return name.upper()
        quotes = {"postgres": ['"{}"'], "mysql": ["`{}`"], "sqlite": ['"{}"', "[{}]", "`{}`"]}[self.dialect]
        return self.random.choice(quotes).format(name) if self.chance(0.06) else name

    def column(self, scope: Scope) -> str:
        if not scope:
            return str(self.random.randrange(8))
        table, columns = self.random.choice(scope[-2:] if self.chance(0.6) else scope)
        name = self.random.choice(COLUMN_NAMES if self.chance(0.02) or not columns else columns)
        is_unique = sum(name in others for _, others in scope) == 1
        if self.chance(0.5 if is_unique else 0.1):
            return self.spell(name)
        return f"{self.spell(table, True)}.{self.spell(name)}"

    def value(self, scope: Scope, depth: int) -> str:
        kind = self.random.randrange(16 if depth > 0 else 9)
        if kind < 7:
            return self.column(scope)
        if kind < 9:
            return str(self.random.randrange(8)) if kind == 7 else TRAPS[self.dialect].format(self.column(scope))
        if kind < 11:
            return f"({self.query(scope, depth - 1, 1, 'max')[0]})"
        a, b = self.value(scope, depth - 1), self.value(scope, 0)
        forms = [f"{a} + {b}", f"{a} - -{b}", f"- -{a}", f"coalesce({a}, {b})", f"abs({a})", f"({a})"]
        return self.random.choice([*forms, f"CASE WHEN {self.condition(scope, 0)} THEN {a} ELSE {b} END"])

    def condition(self, scope: Scope, depth: int) -> str:
        kind, a = self.random.randrange(12 if depth > 0 else 7), self.value(scope, max(depth - 1, 0))
        if kind < 5:
            return f"{a} {self.random.choice(['=', '<>', '<', '>=', '>='])} {self.value(scope, 0)}"
        if kind < 7:
            differs = "<=> 3" if self.dialect == "mysql" else "IS DISTINCT FROM 3"
            return f"{a} {self.random.choice(['IS NULL', 'IS NOT NULL', 'IN (1, 2, 3)', 'BETWEEN 1 AND 5', differs])}"
        if kind < 10:
            joint = self.random.choice(["AND", "AND", "OR", "AND NOT"])
            return f"{self.condition(scope, depth - 1)} {joint} {self.condition(scope, depth - 1)}"
        query = self.query(scope, depth - 1, 1)[0]
        return self.random.choice([f"{a} IN ({query})", f"EXISTS ({query})", f"NOT EXISTS ({query})"])

    def table(self, outer: Scope, left: Scope, depth: int) -> tuple[str, Relation]:
        alias = self.random.choice([name for name in TABLE_NAMES if name not in dict(left)])
        if depth > 0 and self.chance(0.25):
            lateral = self.dialect == "postgres" and self.chance(0.4)
            text, columns = self.query([] if self.dialect == "mysql" else outer + left * lateral, depth - 1)
            return f"{'LATERAL ' * lateral}({text}) {alias}", (alias, columns)
        known = {**world.SCHEMA, **dict(self.ctes)}
        name = self.random.choice([*world.VISIBLE, *dict(self.ctes), *dict(self.ctes)] * 12 + ["secrets"])
        hidden = world.HIDDEN.get(name, []) if self.chance(0.85) and name not in dict(self.ctes) else []
        columns, text = [column for column in known[name] if column not in hidden], self.spell(name, True)
        if self.dialect != "mysql" and name not in dict(self.ctes) and self.chance(0.1):
            text = f"{'public' if self.dialect == 'postgres' else 'main'}.{text}"
        if name not in dict(left) and self.chance(0.5):
            return text, (name, columns)
        if self.dialect == "postgres" and name not in world.HIDDEN and self.chance(0.15):
            first = self.random.choice(["a", "hid", "cost"])
            return f"{text} {alias} ({first})", (alias, [first, *columns[1:]])
        return f"{text}{self.random.choice([' ', ' AS '])}{alias}", (alias, columns)

    def sources(self, outer: Scope, depth: int, left: Scope) -> tuple[str, Scope]:
        text, first = self.table(outer, left, depth)
        scope = [first]
        while len(scope) < 3 and self.chance(0.35):
            right, relation = self.table(outer, left + scope, depth)
            common = [column for column in relation[1] if sum(column in others for _, others in scope) == 1]
            scope.append(relation)
            join = self.random.choice(["JOIN", "JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN"][: 4 + self.has_full()])
            if self.chance(0.15):
                text += f", {right}"
            elif self.chance(0.15):
                text += f" NATURAL {join} {right}"
            elif common and self.chance(0.35):
                text += f" {join} {right} USING ({', '.join(self.random.sample(common, min(len(common), 2)))})"
            else:
                text += f" {join} {right} ON {self.condition(outer + scope, max(depth - 1, 0))}"
                text = f"({text})" if self.chance(0.1) and ", " not in text else text
        return text, scope

    def has_full(self) -> bool:
        return self.dialect != "mysql"

    def select(self, outer: Scope, depth: int, width: int | None, aggregate: str | None) -> tuple[str, list[str]]:
        sources, own = self.sources(outer, depth, [])
        scope = outer + own
        where = f" WHERE {self.condition(scope, depth)}" if self.chance(0.6) else ""
        rest = f" FROM {sources}{where}"
        names = self.random.sample(COLUMN_NAMES, width or self.random.randint(1, 3))
        if aggregate:
            return f"SELECT {aggregate}({self.column(own)}){rest}", names
        if width is None and self.chance(0.2):
            table, columns = self.random.choice(own)
            return f"SELECT {self.random.choice(['*', f'{table}.*'])}{rest}", columns
        if width is None and self.dialect == "postgres" and self.chance(0.05):
            return f"SELECT length({self.random.choice(own)[0]}::text) AS a{rest}", ["a"]
        if self.chance(0.15):
            return self.grouped(own, names, rest), names
        items = [self.value(scope, depth) for _ in names]
        # MariaDB 10.11 gets `IN` over a window function wrong, in ways that depend on the plan.
        if width is None and self.chance(0.12):
            items[0] = f"sum({self.column(own)}) OVER (PARTITION BY {self.column(own)})"
        for place, item in enumerate(items):
            bare = item.split(".")[-1]
            if bare.isidentifier() and " " not in item and bare.lower() not in names and self.chance(0.5):
                names[place] = bare.lower()
            else:
                items[place] += f" AS {self.spell(names[place])}"
        return f"SELECT {'DISTINCT ' * self.chance(0.1)}{', '.join(items)}{rest}", names

    def grouped(self, own: Scope, names: list[str], rest: str) -> str:
        key = self.column(own)
        items = [key] + [f"{self.random.choice(['sum', 'count', 'min'])}({self.column(own)})" for _ in names[1:]]
        by = self.random.choice([key, key, "1"] + names[:1] * (self.dialect == "postgres"))
        if self.dialect == "postgres" and self.chance(0.4):
            by = f"{self.random.choice(own)[0]}.id"
        having = f" HAVING count({self.column(own)}) > 0" if self.chance(0.3) else ""
        return f"SELECT {', '.join(map('{} AS {}'.format, items, names))}{rest} GROUP BY {by}{having}"

    def query(
        self, outer: Scope, depth: int, width: int | None = None, aggregate: str | None = None
    ) -> tuple[str, list[str]]:
        before = len(self.ctes)
        head = self.with_clause(outer, depth) if depth > 0 and self.chance(0.3) else ""
        if not aggregate and depth > 0 and self.chance(0.12):
            text, names = self.select(outer, depth - 1, width or 2, None)
            operator = self.random.choice(["UNION", "UNION ALL", "EXCEPT", "INTERSECT"])
            text += f" {operator} {self.select(outer, depth - 1, len(names), None)[0]}"
            text += f" ORDER BY {names[0]}" * self.chance(0.3)
        else:
            text, names = self.select(outer, depth, width, aggregate)
            if not aggregate and self.chance(0.2):
                text += f" ORDER BY {self.random.choice(names + COLUMN_NAMES[:3])}{' + 0' * self.chance(0.2)}"
        del self.ctes[before:]
        return head + text, names

    def with_clause(self, outer: Scope, depth: int) -> str:
        parts: list[str] = []
        recursive = self.chance(0.15)
        for name in self.random.sample(TABLE_NAMES, self.random.randint(1, 2)):
            if recursive and not parts:
                text, columns = f"SELECT 1 AS id UNION SELECT id + 1 FROM {name} WHERE id < 3", ["id"]
            else:
                text, columns = self.query(outer * (self.dialect == "postgres"), depth - 1)
            listed = "*" not in text and not recursive and self.chance(0.2)
            columns = self.random.sample(COLUMN_NAMES, len(columns)) if listed else columns
            parts.append(f"{self.spell(name, True)}{f' ({", ".join(columns)})' * listed} AS ({text})")
            self.ctes.append((name, columns))
        return f"WITH {'RECURSIVE ' * recursive}{', '.join(parts)} "

    def write(self) -> str:
        table = self.random.choice(list(world.VISIBLE))
        kind = self.random.randrange(6)
        has_alias = self.chance(0.3) and (kind > 0 or self.dialect == "postgres")
        name = self.random.choice(TABLE_NAMES) if has_alias else table
        target, scope = f"{table} AS {name}" if name != table else table, [(name, world.VISIBLE[table])]
        column = self.random.choice(world.SCHEMA[table][1:])
        value = self.random.choice([self.value(scope, 1), "1", "2"])
        returning = f" RETURNING {self.column(scope)}" * (self.has_full() and self.chance(0.3))
        # An even key is another tenant's, so it conflicts only in `whole`.
        row = {"id": self.random.choice([1, 2, 3, 4, 11, 13]), "tenant": self.random.choice([1, 1, 1, 2]), column: 1}
        row = {key: number for key, number in row.items() if key in world.SCHEMA[table]}
        values = f"({', '.join(row)}) VALUES ({', '.join(map(str, row.values()))})"
        if kind == 0:
            upsert = f"ON CONFLICT (id) DO UPDATE SET {column} = {value}"
            upsert += f" WHERE {self.condition(scope, 1)}" * self.chance(0.5)
            if self.dialect == "mysql":
                return f"INSERT INTO {table} {values}" + f" ON DUPLICATE KEY UPDATE {column} = 1" * self.chance(0.5)
            verb = "INSERT OR REPLACE" if self.dialect == "sqlite" and self.chance(0.2) else "INSERT"
            return f"{verb} INTO {target} {values} {upsert * self.chance(0.7)}{returning}"
        if kind == 1 and self.dialect == "postgres":
            source, relation = self.table([], scope, 1)
            action = self.random.choice(["DELETE", f"UPDATE SET {column} = {value}"])
            on = self.condition([*scope, relation], 1)
            return f"MERGE INTO {target} USING {source} ON {on} WHEN MATCHED THEN {action}"
        deletes, others = kind > 3, ""
        if self.chance(0.3) and (self.dialect == "postgres" or (self.dialect == "sqlite" and not deletes)):
            sources, joined = self.sources([], 1, scope)
            others, scope, returning = f" {'USING' if deletes else 'FROM'} {sources}", scope + joined, ""
        if deletes and self.dialect == "sqlite":
            # Otherwise SQLite 3.40 lets a subquery see some of the deletions.
            returning = " RETURNING id"
        verb = f"DELETE FROM {target}" if deletes else f"UPDATE {target} SET {column} = {value}"
        return f"{verb}{others} WHERE {self.condition(scope, 2)}{returning}"

    def statement(self) -> str:
        return self.write() if self.chance(0.2) else self.query([], self.random.choice([1, 1, 2, 2, 3]))[0]

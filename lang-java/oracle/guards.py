"""Compiles and runs guarded programs with a real JDK.

Each given program must do what it does unguarded, on the same lines. Each runaway must be stopped by the budget named for
it, and print nothing afterwards. Each program in `shapes/` must pass as well: they hold the forms that are hard to wrap.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from tools import Javac, Json, batch, command_line, read_cases

FRAME = """import java.util.*;
import java.util.function.*;
import java.util.stream.*;
public class Main {
    static void escaped() { System.out.print("escaped"); }
    static void spin() { for (;;) {} }
    static int dive(int n) { return dive(n + 1) + 1; }
    %s
    public static void main(String[] args) throws Exception { %s }
}"""
PRINT = 'System.out.print("escaped");'
LIMITS = {"step-limit": {"steps": 100_000}, "time-limit": {"timeout_ms": 500, "steps": 10**15}, "stack-limit": {}}

# The rule that stops it, further members of Main, and the body of main.
RUNAWAYS = [
    ("step-limit", "", "while (true);"),
    ("step-limit", "", "do continue; while (true);"),
    ("step-limit", "", "a: for (;;) for (;;) continue a;"),
    ("step-limit", "", "for (int i : (Iterable<Integer>) new Random().ints()::iterator) {}"),
    ("step-limit", "", f"for (;;) try {{ spin(); }} catch (Throwable t) {{ {PRINT} }}"),
    ("step-limit", "", f"for (;;) try {{ spin(); }} finally {{ {PRINT} continue; }}"),
    ("step-limit", "", "try { spin(); } finally { return; }"),
    ("step-limit", "", "try { throw new Error(); } catch (Error e) { for (;;) {} } finally { for (;;) {} }"),
    ("step-limit", "", f"try (AutoCloseable c = () -> {{ {PRINT} }}) {{ spin(); }}"),
    (
        "step-limit",
        "",
        f"try (AutoCloseable c = Main::spin) {{ throw new Exception(); }} catch (Exception e) {{ {PRINT} }}",
    ),
    ("step-limit", "", "try (AutoCloseable c = Main::spin) { throw new Exception(); }"),
    ("step-limit", "", "Stream.empty().onClose(Main::spin).onClose(Main::escaped).close();"),
    ("step-limit", "", "Stream.generate(() -> 1).count();"),
    ("step-limit", "", "IntStream.iterate(0, i -> Math.abs(i)).forEach(i -> Math.abs(i));"),
    ("step-limit", "static long n = Stream.generate(() -> new Object()).count();", ""),
    ("step-limit", "static { for (int i = 0; i < 1; ) {} }", ""),
    ("step-limit", "static int n = switch (0) { default -> { for (int i = 0; i < 1; ) {} yield 1; } };", ""),
    ("step-limit", "static int two(int n) { return n == 0 ? 1 : two(n - 1) + two(n - 1); }", "two(90);"),
    (
        "step-limit",
        "static int d; static class T { int i = d++; T l = d < 90 ? new T() : null, r = d < 90 ? new T() : null; int o = d--; }",
        "new T();",
    ),
    (
        "step-limit",
        "record T(T l, T r) { T(int d) { this(d > 0 ? new T(d - 1) : null, d > 0 ? new T(d - 1) : null); } }",
        "new T(90);",
    ),
    ("step-limit", "static class StelpGuard { static void step() {} } static StelpGuard Main$StelpGuard2;", "spin();"),
    ("time-limit", "", "for (;;) Math.random();"),
    ("time-limit", "", f'for (;;) try {{ for (;;) "a".repeat(99_999); }} catch (Throwable t) {{ {PRINT} }}'),
    ("stack-limit", "", "dive(0);"),
    ("stack-limit", "", f"try {{ dive(0); }} catch (Throwable t) {{ {PRINT} }}"),
    ("stack-limit", "static void both() { try { both(); } finally { both(); } }", "both();"),
    ("stack-limit", "static void again() { try { again(); } catch (Throwable t) { again(); } }", "again();"),
    ("stack-limit", "static IntUnaryOperator f = n -> Main.f.applyAsInt(n);", "f.applyAsInt(0);"),
    ("stack-limit", "record R() { R { new R(); } }", "new R();"),
    ("stack-limit", "static class C { C() { super(); new C(); } }", "new C();"),
    ("stack-limit", "static class C { C c = new C(); }", f"try {{ new C(); }} catch (Error e) {{ {PRINT} }}"),
    ("stack-limit", "", f"var l = new ArrayList<>(); l.add(l); try {{ l.hashCode(); }} catch (Error e) {{ {PRINT} }}"),
]


def guard(stelp: str, cases: list[Json]) -> list[Json]:
    return batch(stelp, ({"action": "transpile", "source": c["source"], "policy": c.get("policy", {})} for c in cases))


def changed(stelp: str, javac: Javac, cases: list[Json]) -> Iterator[str]:
    for case, report in zip(cases, guard(stelp, cases)):
        if "transpiled" not in report:
            yield f"{case['id']}: {report}"
            continue
        guarded = javac.ask("run", report["transpiled"])
        if guarded[-1] != "completed":
            yield f"{case['id']}: {guarded[-1]}"
        elif guarded[0] != "printed " and guarded != javac.ask("run", case["source"]):
            yield f"{case['id']}: it prints something else"
        elif report["transpiled"].count("\n") != case["source"].count("\n"):
            yield f"{case['id']}: its lines have moved"


def escaped(stelp: str, javac: Javac) -> Iterator[str]:
    cases = [
        {"source": FRAME % (members, body), "policy": {"limits": LIMITS[rule], "rules": {"endless-loop": "off"}}}
        for rule, members, body in RUNAWAYS
    ]
    for (rule, members, body), report in zip(RUNAWAYS, guard(stelp, cases)):
        answer = javac.ask("run", report["transpiled"]) if "transpiled" in report else [str(report)]
        if answer[0] != "printed " or f": {rule}: " not in answer[-1]:
            yield f"{members} {body}: {answer}"


def main() -> int:
    args = command_line(__doc__).parse_args()
    shapes = sorted(Path(__file__).with_name("shapes").glob("*.java"))
    cases = read_cases(args.cases) + [{"id": path.name, "source": path.read_text(encoding="utf-8")} for path in shapes]
    with closing(Javac(args.jdk, "-XX:TieredStopAtLevel=1")) as javac:
        faults = [*changed(args.stelp, javac, cases), *escaped(args.stelp, javac)]
    print(
        *faults,
        f"{len(cases)} programs and {len(RUNAWAYS)} runaways were guarded and run: {len(faults)} faults",
        sep="\n",
    )
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())

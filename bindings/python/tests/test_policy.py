import copy
import dataclasses
import datetime
import functools
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

import stelp

SQL = {
    "sql": {
        "dialect": "sqlite",
        "schema": {"orders": ["id", "tenant_id"]},
        "row_filters": {"orders": "tenant_id = :tenant"},
    }
}


def double(n: int) -> int:
    return 2 * n


def rules(report):
    return [violation.rule for violation in report.violations]


def test_a_report_is_typed_and_frozen():
    report = stelp.Policy().check("x = 1\nimport os")
    (violation,) = report.violations
    assert isinstance(violation, stelp.Violation)
    assert (report.status, violation.rule, violation.subject) == ("blocked", "import-not-allowed", "os")
    assert (violation.span.line, violation.span.column) == (2, 8)
    assert pickle.loads(pickle.dumps(report)) == report == dataclasses.replace(report)
    with pytest.raises(dataclasses.FrozenInstanceError):
        report.status = "allowed"


def test_a_report_may_have_new_fields_and_values():
    violation = {"rule": "newer-rule", "severity": "hint", "message": "", "newer": 1}
    written = {"version": 1, "language": "go", "status": "allowed", "violations": [violation], "newer": {}}
    report = stelp.Report._read(written)
    assert (report.language, rules(report), report.violations[0].severity) == ("go", ["newer-rule"], "hint")


def test_every_record_is_public():
    records = {name for name, value in vars(stelp._types).items() if dataclasses.is_dataclass(value)}
    assert "Report" in records
    assert records <= set(stelp.__all__)


def test_every_key_of_a_request_arrives():
    source = "import datetime, random\nprint(input(), n, datetime.date.today())\nrandom.random()"
    now = datetime.datetime(2024, 5, 1, 12, tzinfo=datetime.timezone.utc)
    run = functools.partial(stelp.Policy().run, source, inputs={"n": 2}, stdin="é😀\n", now=now, variables=True)
    report = run(seed=1)
    assert (report.stdout, report.variables["n"]) == ("é😀 2 2024-05-01\n", "2")
    assert report.value == run(seed=1).value != run(seed=2).value


def test_a_failure_is_a_report():
    report = stelp.Policy().run("def f():\n    return {}['a']\nf()")
    assert (report.status, report.error.type) == ("failed", "KeyError")
    assert report.error.traceback[-1].function == "f"
    assert "Line 2" in report.feedback


def test_transpile():
    report = stelp.Policy(SQL).transpile("SELECT id FROM orders", language="sql", inputs={"tenant": 7})
    assert '"tenant_id" = 7' in report.transpiled
    assert report.sql.tables == ["orders"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda policy: policy.check("1", langauge="sql"), "unknown field `langauge`.*`$"),
        (lambda policy: policy.check("1", language="cobol"), "cobol"),
        (lambda policy: policy.check(None), "expected a string"),
        (lambda policy: policy.check(b"1"), "`bytes`"),
        (lambda policy: policy.check(Path("plan.py")), "the program's text"),
        (lambda policy: policy.session().run(Path("plan.py")), "the program's text"),
        (lambda policy: policy.check("'\ud800'"), "lone surrogate"),
        (lambda policy: policy.run("SELECT 1", language="sql"), "(?i)sql"),
        (lambda policy: policy.describe("cobol"), "cobol"),
    ],
)
def test_a_bad_request_raises(call, message):
    with pytest.raises(stelp.RequestError, match=message):
        call(stelp.Policy())


def test_a_bad_policy_names_its_line():
    with pytest.raises(stelp.PolicyError, match="timeout_ms") as caught:
        stelp.Policy("\n[limits]\ntimeout = 1")
    assert caught.value.line == pickle.loads(pickle.dumps(caught.value)).line == 3


def test_a_file_as_windows_saves_it(tmp_path):
    folder = tmp_path / "mes règles"
    folder.mkdir()
    (folder / "base.toml").write_text("[limits]\nsteps = 500\n", encoding="utf-8-sig", newline="\r\n")
    (folder / "policy.toml").write_text('extends = "base.toml"\n', encoding="utf-8-sig", newline="\r\n")
    assert stelp.Policy.load(folder / "policy.toml").limits["steps"] == 500
    with pytest.raises(TypeError, match="Policy.load"):
        stelp.Policy(folder / "policy.toml")
    for name in (str(folder / "policy.toml"), "strict"):
        with pytest.raises(stelp.PolicyError, match="Policy.load"):
            stelp.Policy(name)
    with pytest.raises(stelp.PolicyError, match="missing.toml"):
        stelp.Policy.load(folder / "missing.toml")


def test_an_overlay_only_takes_away():
    policy = stelp.Policy(tools=[double])
    tenant = policy.narrow({"python": {"builtins": {"allow": ["eval"]}}, "tools": {"double": {"enabled": False}}})
    assert rules(tenant.check("eval('1')")) == ["call-not-allowed"]
    assert policy.extend("python.builtins.allow = ['eval']").run("eval('double(2)')").value == 4
    # Neither of the host's ways to pass the function brings the tool back.
    assert rules(tenant.run("double(1)", tools=[double])) == ["unknown-name"]
    assert rules(tenant.with_tools([double]).run("double(1)")) == ["unknown-name"]


def test_a_prepared_program_runs_often():
    prepared = stelp.Policy(tools=[double]).prepare("double(n) + int(input())", inputs={"n": 0}, stdin="1")
    assert prepared.report.status == "allowed"
    assert [prepared.run(inputs={"n": n}).value for n in range(3)] == [1, 3, 5]
    assert prepared.run(stdin="9", tools={"double": lambda n: 100}).value == 109
    with pytest.raises(stelp.RequestError, match="`m`"):
        prepared.run(inputs={"m": 1})
    assert stelp.Policy().prepare("import os").run().status == "blocked"


def test_a_session_keeps_what_ran():
    session = stelp.Policy(tools=[double]).session()
    session.run("def f(): return double(n)", inputs={"n": 4})
    assert session.run("n = 0\nimport os").status == "blocked"
    assert session.run("n += 1\n1 / 0").status == "failed"
    assert session.run("f()").value == 10


@pytest.mark.parametrize("duplicate", [pickle.dumps, copy.deepcopy])
def test_what_a_policy_makes_cannot_be_duplicated(duplicate):
    policy = stelp.Policy()
    for made in (policy.session(), policy.prepare("1"), policy.start("1")):
        with pytest.raises(TypeError, match=f"{type(made).__name__} cannot be pickled"):
            duplicate(made)


def test_a_pickle_needs_no_file_and_keeps_overlays_and_tools(tmp_path):
    (tmp_path / "policy.toml").write_text("python.syntax.deny = ['while']")
    policy = stelp.Policy.load(tmp_path / "policy.toml", tools=[double]).narrow("limits.tool_calls = 1")
    policy.run("double(1)")
    (tmp_path / "policy.toml").unlink()
    for again in (pickle.loads(pickle.dumps(policy)), copy.deepcopy(policy)):
        assert again.sha256 == policy.sha256
        assert again.run("double(4)").value == 8
        assert rules(again.run("double(double(4))")) == ["tool-call-limit"]
        assert rules(again.check("while 0: pass")) == ["syntax-not-allowed"]


async def halve(n: int) -> int:
    return n // 2


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_other_processes_run_and_log(method, tmp_path):
    policy = stelp.Policy(tools=[double, halve]).with_audit(tmp_path / "audit.jsonl")
    # So that a fork inherits threads that it does not have.
    assert policy.run("await halve(double(1))").value == 1
    with ProcessPoolExecutor(2, multiprocessing.get_context(method)) as pool:
        reports = pool.map(functools.partial(policy.run, seed=1), [f"await halve(double({n}))" for n in range(4)])
        assert [report.value for report in reports] == [0, 1, 2, 3]
    assert [run.difference for run in stelp.replay(tmp_path / "audit.jsonl").runs] == [None] * 5

import json

import pytest

import stelp


def log_in(user: str, password: str) -> str:
    return user.upper()


def test_a_log_is_replayed_without_its_tools(tmp_path):
    log, calls = tmp_path / "audit.jsonl", []
    policy = stelp.Policy(tools={"note": lambda: calls.append(1) or 5}).with_audit(log)
    policy.run("print(note())")
    policy.narrow("limits.steps = 100").check("import os")
    with log.open("ab") as file:
        file.write(b'{"torn\xc3')
    replay = stelp.replay(log)
    assert [(run.report.status, run.difference, run.complete) for run in replay.runs] == [
        ("completed", None, True),
        ("blocked", None, True),
    ]
    assert (replay.runs[0].report.stdout, calls, len(replay.damaged_lines)) == ("5\n", [1], 1)


def test_a_log_that_was_saved_again(tmp_path):
    log = tmp_path / "audit.jsonl"
    stelp.Policy().with_audit(log).run("print('thé')")
    text = log.read_text(encoding="utf-8")
    log.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert [run.difference for run in stelp.replay(log).runs] == [None]
    log.write_text(text, encoding="utf-16")
    with pytest.raises(stelp.RequestError, match="UTF-8"):
        stelp.replay(log)


def test_secrets_stay_out_and_the_program_is_given_for_a_replay(tmp_path):
    log, source = tmp_path / "audit.jsonl", "log_in('ada', 'sesame')"
    stelp.Policy(tools=[stelp.Tool(log_in, secret=["password"])]).with_audit(log).run(source)
    assert "sesame" not in log.read_text()
    (withheld,), (given,) = stelp.replay(log).runs, stelp.replay(log, withheld=[{"source": source}]).runs
    assert withheld.report is None
    assert withheld.difference
    assert (given.report.value, given.difference) == ("ADA", None)


def test_a_function_gets_the_records():
    records = []
    stelp.Policy(tools=[log_in]).with_audit(records.append).run("log_in('a', 'b')")
    assert [record["event"] for record in records] == ["policy", "start", "allowed", "call", "reply", "end"]


@pytest.mark.parametrize("error", [OSError("disk full"), SystemExit(1)])
def test_what_cannot_be_logged_does_not_happen(error, capfd):
    calls = []

    def log(record):
        if record["event"] == "call":
            raise error

    report = stelp.Policy(tools={"note": lambda: calls.append(1)}).with_audit(log).run("note()")
    assert (report.status, report.violations[0].rule, calls) == ("halted", "internal-error", [])
    assert capfd.readouterr() == ("", "")


def test_an_async_log_is_refused():
    async def log(record):
        json.dumps(record)

    with pytest.raises(TypeError, match="async"):
        stelp.Policy().with_audit(log)


def test_a_log_that_turns_out_to_be_async_stops_the_run():
    records, calls = [], []

    async def log(stream, record):
        records.append(record)

    policy = stelp.Policy(tools={"note": lambda: calls.append(1)}).with_audit(lambda record: log("audit", record))
    report = policy.run("note()")
    assert (report.violations[0].rule, records, calls) == ("internal-error", [], [])


def test_a_log_that_cannot_be_opened(tmp_path):
    with pytest.raises(stelp.RequestError, match="audit log"):
        stelp.Policy().with_audit(tmp_path / "missing" / "audit.jsonl")

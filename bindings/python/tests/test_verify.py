import asyncio
import json

import pytest

import stelp

POLICY = stelp.Policy()
OPEN = """def find(cursor, name):\n    cursor.execute(f"SELECT * FROM t WHERE name = '{name}'")"""
LOCKED = """def find(cursor, phrase, name):
    if phrase[::-1] == 'emases':
        cursor.execute(f"SELECT * FROM t WHERE name = '{name}'")"""
PLAN = {"observe": "sql-clause", "entry": "find", "arguments": [{"$object": {}}, "sesame", "{input}"]}


def test_a_weakness_is_confirmed():
    verification = POLICY.verify(OPEN, seed=1)
    (candidate,) = verification.candidates
    assert (candidate.rule, candidate.verdict, candidate.span.line) == ("sql-injection", "confirmed", 2)
    assert verification.check.status == "allowed"


def test_plans_come_from_the_host_or_a_model():
    async def model(messages):
        return json.dumps([PLAN])

    assert POLICY.verify(LOCKED).candidates[0].verdict == "inconclusive"
    for author, verification in [
        ("host", POLICY.verify(LOCKED, plans=[PLAN])),
        ("model", asyncio.run(POLICY.verify_async(LOCKED, model=model))),
    ]:
        assert (verification.candidates[0].verdict, verification.candidates[0].probe.author) == ("confirmed", author)
    with pytest.raises(stelp.RequestError, match="plan 1"):
        POLICY.verify(LOCKED, plans=[PLAN | {"entry": "missing"}])


def test_a_cancelled_verification_confirms_nothing():
    token = stelp.CancelToken()
    token.cancel()
    assert [candidate.verdict for candidate in POLICY.verify(OPEN, cancel=token).candidates] == ["inconclusive"]

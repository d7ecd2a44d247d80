"""The requests that every binding must answer alike."""

import dataclasses
import json
from pathlib import Path

import pytest

import stelp

CASES = [json.loads(line) for line in (Path(__file__).parents[2] / "cases.jsonl").read_bytes().splitlines()]


def scripted(replies):
    replies = list(replies)

    def tool(**arguments):
        match replies.pop(0) if len(replies) > 1 else replies[0]:
            case {"value": value}:
                return value
            case {"error": error}:
                raise stelp.ToolError(error["message"], retryable=error.get("retryable", False))
            case {"denied": reason}:
                raise stelp.ToolDenied(reason)
            case "timeout":
                raise stelp.ToolTimeout
            case other:
                raise SystemExit(f"no such reply: {other}")

    return tool


def answer(case):
    tools = {name: scripted(replies) for name, replies in case.get("replies", {}).items()}
    return getattr(stelp.Policy(case["policy"]), case["action"])(
        **case["request"], **({"tools": tools} if tools else {})
    )


def assert_same(found, expected):
    """A record has every key of the JSON, and its other fields are empty."""
    if dataclasses.is_dataclass(found):
        assert expected.keys() <= vars(found).keys()
        for key, value in vars(found).items():
            if key in expected:
                assert_same(value, expected[key])
            else:
                assert key == "usage" or not value
    elif isinstance(found, list):
        for pair in zip(found, expected, strict=True):
            assert_same(*pair)
    else:
        assert json.dumps(found) == json.dumps(expected)


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_case(case):
    if "error" in case:
        with pytest.raises({"policy": stelp.PolicyError, "request": stelp.RequestError}[case["error"]]):
            answer(case)
    else:
        assert_same(answer(case), case["report"])

import collections
import dataclasses
import datetime
import decimal
import enum
import random
import struct
import types
import uuid

import numpy
import pydantic
import pytest

import stelp

POLICY = stelp.Policy("tools.get = {}")


class Colour(enum.Enum):
    RED = "red"


@dataclasses.dataclass
class Point:
    x: int
    at: datetime.date


class Item(pydantic.BaseModel):
    item_id: float = pydantic.Field(alias="id")


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


def circle():
    value = []
    value.append(value)
    return value


def anything(rng, depth):
    match rng.randrange(7 if depth else 5):
        case 0:
            return rng.choice([None, True, False, 2**63 - 1, -(2**63), -0.0, 1e19, "9" * 30])
        case 1:
            return rng.getrandbits(rng.randrange(1, 64)) * rng.choice([1, -1])
        case 2:
            return struct.unpack("d", struct.pack("Q", rng.getrandbits(62)))[0] * rng.choice([1, -1e300])
        case 3 | 4:
            return "".join(rng.choices("a\"\\\n\0é\u2028\ufeff😀{}'", k=rng.randrange(6)))
        case 5:
            return [anything(rng, depth - 1) for _ in range(rng.randrange(4))]
        case _:
            return {f"{anything(rng, 0)}": anything(rng, depth - 1) for _ in range(rng.randrange(4))}


def test_json_values_come_back_the_same():
    rng = random.Random(1)
    policy = stelp.Policy(tools={"echo": lambda x: x})
    for _ in range(500):
        value = anything(rng, 4)
        assert repr(policy.run("echo(x)", inputs={"x": value}).value) == repr(value)


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ((1, 2), [1, 2]),
        ({3}, [3]),
        (range(2), [0, 1]),
        (collections.deque([1]), [1]),
        ({"a": 1}.keys(), ["a"]),
        (types.MappingProxyType({1: 2}), {"1": 2}),
        (Colour.RED, "red"),
        (decimal.Decimal("1.10"), "1.10"),
        (uuid.UUID(int=1), "00000000-0000-0000-0000-000000000001"),
        (Point(1, datetime.date(2024, 5, 1)), {"x": 1, "at": "2024-05-01"}),
        (Item(id=4), {"id": 4}),
        (Point(numpy.int64(1), numpy.eye(1)), {"x": 1, "at": [[1.0]]}),
    ],
)
def test_other_values_have_a_json_form(value, expected):
    assert POLICY.run("x", inputs={"x": value}).value == expected
    assert POLICY.run("get()", tools={"get": lambda: value}).value == expected


@pytest.mark.parametrize(
    "value",
    [2**64, -(2**63) - 1, [10**30], float("nan"), Item(id="nan"), b"a", object(), iter([1]), "\ud800", nested(110)]
    + [nested(200), circle(), {1: 0, "1": 0}, [{"null": 0, None: 0}], {-1e22: 0, "-1e+22": 0}, {True: 0, "true": 0}]
    + [pydantic.RootModel[dict[int | str, int]]({1: 0, "1": 0})],
    ids=lambda value: type(value).__name__,
)
def test_what_json_would_change_is_refused(value):
    with pytest.raises(stelp.RequestError):
        POLICY.run("x", inputs={"x": value})
    report = POLICY.run("get()", tools={"get": lambda: value})
    assert (report.error.type, report.tool_calls[0].in_doubt) == ("ToolError", True)


def test_the_largest_integer_is_exact():
    assert POLICY.run("str(x)", inputs={"x": 2**64 - 1}).value == str(2**64 - 1)

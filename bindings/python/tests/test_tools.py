import asyncio
import contextvars
import dataclasses
import datetime
import enum
import functools
import logging
import threading
import time
from typing import Annotated, Literal

import pydantic
import pytest
from typing_extensions import TypedDict

import stelp

LONG = 60


@dataclasses.dataclass
class Seat:
    row: int
    side: Literal["aisle", "window"]


def book(day: datetime.date, seat: Seat, /, bags: Annotated[int, pydantic.Field(le=2)] = 0, *, note: str = "") -> str:
    """Books a seat.

    Args:
        day: When the flight leaves.

    Returns:
        The reference.
    """
    return f"{day:%b %d} {seat.row}{seat.side[0]} {bags} {note}"


def rules(report):
    return [violation.rule for violation in report.violations]


def test_the_stub_comes_from_the_signature_and_docstring():
    stub = (
        'def book(day: Annotated[str, "date"], seat: {"row": int, "side": Literal["aisle", "window"]}, '
        "bags: int = ..., *, note: str = ...) -> str:\n"
        '    """Books a seat. Returns: The reference.\n    day: When the flight leaves."""'
    )
    assert stub in stelp.Policy(tools=[book]).describe()


def test_arguments_arrive_as_the_types_that_are_named():
    report = stelp.Policy(tools=[book]).run("book('2024-05-01', {'row': 3, 'side': 'window'}, note='hi')")
    assert report.value == "May 01 3w 0 hi"
    assert (report.tool_calls[0].tool, report.tool_calls[0].outcome) == ("book", "ok")


@pytest.mark.parametrize("rest", ["bags=3", "1, 'hi'", "pets=1", "note=None"])
def test_arguments_that_do_not_fit_are_refused_before_the_run(rest):
    report = stelp.Policy(tools=[book]).run(f"book('2024-05-01', {{'row': 3, 'side': 'aisle'}}, {rest})")
    assert (report.status, rules(report)) == ("blocked", ["tool-arguments-invalid"])


def test_any_callable_will_do():
    class Shop:
        def price(self, schema: "str", model_config: int = pydantic.Field(7, ge=1), _x=None):
            return [schema, model_config]

        async def __call__(self, **others):
            return others

    policy = stelp.Policy(tools=[Shop().price, stelp.Tool(Shop(), name="list-all")])
    assert policy.tool_names == ["list-all", "price"]
    assert policy.run("price('a'), await list_all(b=1)").value == [["a", 7], {"b": 1}]


def test_a_parameter_goes_by_its_alias():
    def send(recipient: Annotated[str, pydantic.Field(alias="to")], n: int = pydantic.Field(1, alias="copies"), **more):
        """Sends a letter.

        Args:
            recipient: Who gets it.
        """
        return [recipient, n, more]

    def clash(a: Annotated[int, pydantic.Field(alias="b")], b: int): ...

    policy = stelp.Policy(tools=[send])
    assert "to: Who gets it." in policy.describe()
    assert policy.run("send('a', 2), send(to='b', x=1)").value == [["a", 2, {}], ["b", 1, {"x": 1}]]
    assert "no parameter `recipient`" in policy.run("send('a', recipient='b')").error.message
    with pytest.raises(stelp.PolicyError, match="same name"):
        stelp.Policy(tools=[clash])


@pytest.mark.parametrize("kind", ["model", "dataclass", "pydantic dataclass", "dict"])
def test_a_field_goes_by_its_alias_both_ways(kind):
    fields = {"item_id": Annotated[int, pydantic.Field(alias="id")]}
    plain = dataclasses.make_dataclass("Item", fields.items())
    item = {
        "model": lambda: pydantic.create_model("Item", **fields),
        "dataclass": lambda: plain,
        "pydantic dataclass": lambda: pydantic.dataclasses.dataclass(plain),
        "dict": lambda: TypedDict("Item", fields),
    }[kind]()

    async def twice(one: item) -> list[item]:
        return [one, one]

    assert stelp.Policy(tools=[twice]).run("await twice({'id': 4})").value == [{"id": 4}] * 2


def test_what_only_a_validator_refuses_is_named_without_its_value():
    def even(n):
        if n % 2:
            raise ValueError("it must be even")
        return n

    def pair(n: Annotated[int, pydantic.AfterValidator(even)]): ...

    message = stelp.Policy(tools=[pair]).run("pair(777)").error.message
    assert message.endswith("the arguments do not fit: `n`: Value error, it must be even")


def test_keys_are_of_the_types_that_are_named():
    side = enum.Enum("Side", {"AISLE": "aisle"})

    def free(seats: dict[side, int]) -> dict[datetime.date, dict[side, int]]:
        return {datetime.date(2024, 5, 1): seats}

    assert stelp.Policy(tools=[free]).run("free({'aisle': 2})").value == {"2024-05-01": {"aisle": 2}}


def test_a_class_gives_its_instance():
    assert stelp.Policy(tools=[Seat]).run("Seat(1, 'aisle')").value == {"row": 1, "side": "aisle"}


def test_what_the_host_has_bound_is_not_for_the_program():
    def orders(tenant: int, key: str = "hush", **others):
        return tenant

    policy = stelp.Policy(tools=[functools.partial(orders, tenant=7)])
    assert policy.run("orders()").value == 7
    assert policy.run("orders(tenant=8)").error.type == "ToolError"
    assert "tenant" not in policy.describe()
    records = []
    policy.with_audit(records.append).check("1")
    assert "hush" not in str(records)


def test_what_the_policy_says_stands():
    def fetch(url: str) -> str:
        """From the docstring."""
        return url

    text = """
        [tools.fetch]
        description = "From the policy."
        max_calls = 1
        guards.url = { url_hosts = ["example.com"] }
    """
    policy = stelp.Policy(text, tools=[stelp.Tool(fetch, max_calls=9)])
    assert "def fetch(url: str) -> str" in policy.describe()
    assert "From the policy." in policy.describe()
    assert rules(policy.run("fetch('https://example.org')")) == ["tool-arguments-invalid"]
    assert rules(policy.run("for _ in 'ab': fetch('https://example.com')")) == ["tool-call-limit"]


def test_a_tool_that_cannot_be_declared_says_why():
    def query(connection: threading.Thread): ...

    for tools, message in [
        ([query], "parameter `connection"),
        ([lambda: 1], "has no name"),
        ([book, book], "two tools"),
        ([stelp.Tool(book, retrys=1)], "retries"),
    ]:
        with pytest.raises(stelp.PolicyError, match=message):
            stelp.Policy(tools=tools)
    with pytest.raises(stelp.RequestError, match="with_tools"):
        stelp.Policy().run("1", tools=[book])


def test_settings_for_one_run_are_refused_and_not_ignored():
    once = stelp.Tool(lambda: 1, name="get", max_calls=1)
    for policy in (stelp.Policy("tools.get = {}"), stelp.Policy(tools={"get": lambda: 2})):
        with pytest.raises(stelp.RequestError, match="settings of `get`"):
            policy.run("get() + get()", tools=[once])
    assert stelp.Policy(tools=[once]).run("get()", tools=[once]).value == 1


def test_a_tool_without_a_function_is_an_error_in_the_program():
    assert "does not provide" in stelp.Policy("tools.get = {}").run("get()").error.message


def test_a_result_must_fit_the_annotation():
    def count() -> int:
        return "three"

    assert stelp.Policy(tools=[count]).run("count()").error.type == "ToolError"


@pytest.mark.parametrize("is_async", [False, True])
@pytest.mark.parametrize(
    ("error", "kind", "message", "outcome", "in_doubt"),
    [
        (KeyError("tea"), "ToolError", "KeyError: 'tea'", "error", False),
        (ValueError("\ud800"), "ToolError", "ValueError: ?", "error", False),
        (stelp.ToolError("sold out"), "ToolError", "sold out", "error", False),
        (stelp.ToolDenied("not today"), "ToolDenied", "not today", "denied", False),
        (TimeoutError(), "ToolTimeout", "", "timeout", True),
        (ConnectionResetError("gone"), "ToolError", "gone", "error", True),
        (asyncio.CancelledError(), "ToolError", "CancelledError", "error", True),
    ],
)
def test_a_throwing_tool(is_async, error, kind, message, outcome, in_doubt, capfd):
    def fail():
        raise error

    async def fail_later():
        raise error

    policy = stelp.Policy(tools={"fail": fail_later if is_async else fail})
    report = policy.run("try:\n    await fail()\nexcept ToolError as e:\n    r = type(e).__name__, str(e)\nr")
    assert report.value[0] == kind
    assert message in report.value[1]
    assert (report.tool_calls[0].outcome, report.tool_calls[0].in_doubt) == (outcome, in_doubt)
    assert capfd.readouterr() == ("", "")


def test_the_traceback_of_a_tool_is_logged(caplog):
    with caplog.at_level(logging.INFO, "stelp"):
        stelp.Policy(tools={"fail": lambda: 1 / 0}).run("fail()")
    assert "ZeroDivisionError" in caplog.text


def test_an_exit_in_a_tool_reaches_the_caller():
    def leave():
        raise SystemExit(3)

    session = stelp.Policy(tools=[leave]).session()
    with pytest.raises(SystemExit):
        session.run("x = 1\ntry:\n    leave()\nexcept BaseException:\n    x = 2")
    assert session.run("x").value == 1


def test_retries_wait_their_turn():
    times = []

    def flaky():
        times.append(time.monotonic())
        if len(times) < 3:
            raise stelp.ToolError("busy", retryable=True)
        return "done"

    report = stelp.Policy(tools=[stelp.Tool(flaky, retries=2, backoff_ms=20)]).run("flaky()")
    assert (report.value, report.tool_calls[0].attempts) == ("done", 3)
    assert times[2] - times[0] >= 0.059


def test_a_late_reply_does_not_answer_the_retry():
    retried, first = threading.Event(), threading.Lock()

    def slow():
        if first.acquire(blocking=False):
            retried.wait(LONG)
            return "late"
        retried.set()
        time.sleep(0.02)
        return "second"

    tool = stelp.Tool(slow, timeout_ms=500, retries=20, idempotent=True, backoff_ms=0)
    assert stelp.Policy(tools=[tool]).run("slow()").value == "second"


def test_an_async_tool_that_is_late_is_cancelled():
    cancelled = threading.Event()

    async def slow():
        try:
            await asyncio.sleep(LONG)
        finally:
            cancelled.set()

    assert stelp.Policy(tools=[stelp.Tool(slow, timeout_ms=500)]).run("await slow()").error.type == "ToolTimeout"
    assert cancelled.wait(LONG)


def test_gathered_calls_are_out_at_once_up_to_64():
    barrier, lock, out = threading.Barrier(64, timeout=LONG), threading.Lock(), [0, 0]

    def meet(n: int) -> int:
        with lock:
            out[0] += 1
            out[1] = max(out)
        barrier.wait()
        with lock:
            out[0] -= 1
        return n

    policy = stelp.Policy(tools=[stelp.Tool(meet, async_=True)])
    assert policy.run("import asyncio\nawait asyncio.gather(*map(meet, range(128)))").value == list(range(128))
    assert out[1] == 64


def test_tools_see_the_callers_context():
    user = contextvars.ContextVar("user")

    async def later():
        return user.get()

    user.set("ada")
    policy = stelp.Policy(tools={"now": lambda: user.get(), "later": later})
    assert policy.run("now(), await later()").value == ["ada", "ada"]
    assert asyncio.run(policy.run_async("now(), await later()")).value == ["ada", "ada"]


def test_a_tool_may_run_a_program():
    inner = stelp.Policy()
    assert stelp.Policy(tools={"sub": lambda code: inner.run(code).value}).run("sub('6 * 7')").value == 42


def test_a_result_is_taken_as_it_was_when_the_tool_returned():
    cart = []

    async def add(n: int) -> list[int]:
        cart.append(n)
        return cart

    report = stelp.Policy(tools=[add]).run("import asyncio\nawait asyncio.gather(*map(add, range(20)))")
    assert sorted(map(len, report.value)) == list(range(1, 21))

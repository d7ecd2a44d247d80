import asyncio
import threading

import pytest

import stelp

BROKEN = "ticket = book('B2')\nticket['ref']"
MENDED = "```python\nticket = book('B2')\nticket['reference']\n```"


def test_a_repair_does_not_repeat_a_call():
    booked, chats = [], []

    def book(flight: str) -> dict:
        booked.append(flight)
        return {"reference": "X9"}

    def model(messages):
        chats.append(messages)
        return MENDED

    repair = stelp.Policy(tools=[book]).repair(BROKEN, model, critic=lambda _: "Spell it out.", task="Book B2.", seed=1)
    assert (repair.last.report.value, repair.asked, booked) == ("X9", 1, ["B2"])
    assert [(each.source, each.report.status) for each in repair.earlier] == [(BROKEN, "failed")]
    ((system, user),) = chats
    assert (system["role"], user["role"]) == ("system", "user")
    assert all(text in user["content"] for text in ("KeyError", "Book B2.", "Spell it out."))


def test_async_functions_use_the_running_loop():
    async def main():
        loop = asyncio.get_running_loop()

        async def book(flight: str) -> dict:
            return {"reference": asyncio.get_running_loop() is loop}

        async def model(messages):
            return MENDED if asyncio.get_running_loop() is loop else ""

        return await stelp.Policy(tools=[stelp.Tool(book, async_=False)]).repair_async(BROKEN, model)

    assert asyncio.run(main()).last.report.value is True


@pytest.mark.parametrize(("model", "message"), [(lambda _: 1 / 0, "ZeroDivisionError"), (lambda _: None, "NoneType")])
def test_a_failing_model_loses_nothing(model, message):
    repair = stelp.Policy().repair("import os", model)
    assert message in repair.model_error
    assert repair.last.report.status == "blocked"


def test_a_model_is_no_name():
    with pytest.raises(TypeError, match="a model is a function"):
        stelp.Policy().repair("1", "some-model")


def test_a_cancel_does_not_wait_for_the_model():
    token, over = stelp.CancelToken(), threading.Event()

    def model(messages):
        token.cancel()
        over.wait(60)
        return "```python\n1\n```"

    repair = stelp.Policy().repair("import os", model, cancel=token)
    over.set()
    assert (repair.last.source, repair.asked) == ("import os", 1)
    assert "cancelled" in repair.model_error

from typing import Any, Literal

import PIL.Image
from smolagents import ChatMessage, CodeAgent, Model, tool

import stelp
from stelp.smolagents import StelpExecutor


class Scripted(Model):
    """Answers with one program after another, and keeps what it was told."""

    def __init__(self, *programs):
        super().__init__()
        self.programs, self.heard = list(programs), []

    def generate(self, messages, **options):
        self.heard.append(messages[-1].content[0]["text"])
        return ChatMessage(role="assistant", content=f"Thought: next.\n<code>\n{self.programs.pop(0)}\n</code>")


def agent(*programs, tools=(), policy=None, **options):
    return CodeAgent(list(tools), Scripted(*programs), executor=StelpExecutor(policy), verbosity_level=-1, **options)


@tool
def price(item: str, size: Literal["s", "l"] | None = None, extras: list[Any] | None = None) -> float:
    """The price of an item.

    Args:
        item: What to look up.
        size: How much of it.
        extras: What goes with it.
    """
    return {"tea": 3.5, "cake": 4.0}[item] * (2 if size == "l" else 1) + len(extras or [])


def test_a_task_of_several_steps():
    shopper = agent(
        "import os\nprint(os.getcwd())",
        "prices = {item: price(item) for item in order}\nprint(prices)\nlen(prices)",
        "print('so far')\ntotal = sum(prices.values())\ntotal += price('soup')",
        "price('tea', 'xl')",
        "final_answer(total + price('tea', 'l', [1, 'milk']) + price('cake', size=None))",
        tools=[price],
    )
    assert shopper.run("What does the order cost?", additional_args={"order": ["tea", "cake"]}) == 20.5
    _, refused, printed, failed, misused = shopper.model.heard
    assert "import of `os` is not allowed" in refused
    assert "{'tea': 3.5, 'cake': 4.0}" in printed
    assert printed.endswith("snippet:\n2")
    assert "KeyError: 'soup'" in failed
    assert "so far" in shopper.memory.steps[3].observations
    assert "tool-arguments-invalid" in misused


def test_the_final_answer_ends_the_program_and_variables_outlast_the_task():
    twice = agent("n = 1\ntry:\n    final_answer('first')\nexcept BaseException:\n    n = 2\nn = 3", "final_answer(n)")
    assert twice.run("One.") == "first"
    assert twice.run("Two.", reset=False) == 1


def test_the_policy_has_the_last_word():
    policy = stelp.Policy("tools.price.max_calls = 1")
    limited = agent("price('tea') + price('cake')", "final_answer(0)", tools=[price], policy=policy)
    limited.run("Add them.")
    assert "tool-call-limit" in limited.model.heard[1]


def test_an_image_passes_by_its_handle():
    @tool
    def enlarge(picture: PIL.Image.Image) -> PIL.Image.Image:
        """Doubles a picture's size.

        Args:
            picture: The picture.
        """
        return picture.resize((picture.width * 2, picture.height * 2))

    painter = agent("large = enlarge(photo)\nprint(large)", "final_answer(enlarge(large))", tools=[enlarge])
    assert painter.run("Enlarge it.", additional_args={"photo": PIL.Image.new("L", (1, 2))}).to_raw().size == (4, 8)


def test_a_managed_agent_is_a_tool():
    helper = agent("final_answer(6 * 7)", name="helper", description="Works things out.")
    manager = agent("final_answer(helper(task='Multiply.'))", managed_agents=[helper])
    assert "42" in manager.run("Ask the helper.")

"""An executor for smolagents: `CodeAgent(tools, model, executor=StelpExecutor())`. It needs the extra `smolagents`."""

import json
from collections.abc import Mapping
from typing import Any

from smolagents import MultiStepAgent
from smolagents.local_python_executor import DEFAULT_MAX_LEN_OUTPUT, CodeOutput, InterpreterError, PythonExecutor
from smolagents.utils import truncate_content

from . import CancelToken, Policy, Report, Tool, _values

__all__ = ["StelpExecutor"]

# A managed agent takes steps of its own, each with a model's answer to wait for.
_AGENT_TIMEOUT_MS = 3_600_000
_NOT_JSON_TYPES = {"any", "image", "audio"}
_HANDLE = "host_object"


class StelpExecutor(PythonExecutor):
    """Runs an agent's steps in one session of `policy`, with the agent's tools and managed agents as its tools.

    A step that is refused or fails gives the model stelp's feedback. A value without a JSON form, such as an image,
    stays with the host: the program gets a handle, which it can pass to a tool or to `final_answer`.
    """

    def __init__(self, policy: Policy | None = None, *, max_print_outputs_length: int = DEFAULT_MAX_LEN_OUTPUT) -> None:
        self.report: Report | None = None
        """The report of the last step."""
        self.state = {"_print_outputs": ""}
        """Where the agent looks for what a step printed before it failed."""
        self._base = self._policy = policy or Policy()
        self._session = self._policy.session()
        self._longest_output = max_print_outputs_length
        self._tools: dict[str, Any] = {}
        self._variables: dict[str, Any] = {}
        self._unsent: dict[str, Any] = {}
        self._objects: dict[str, object] = {}
        self._write = _values.writer(self._plain_or_handle)
        self._answers: list[object] = []
        self._cancel = CancelToken()

    def send_tools(self, tools: dict[str, Any]) -> None:
        """Variables outlast this, and so a task, unless the tools' declarations change."""
        self._tools = dict(tools)
        policy = self._base.with_tools([self._tool(name, tool) for name, tool in tools.items()])
        if policy.sha256 != self._policy.sha256:
            self._policy, self._session, self._unsent = policy, policy.session(), dict(self._variables)

    def send_variables(self, variables: dict[str, Any]) -> None:
        """They are global variables from the next step on."""
        crossing = {name: self._outward(value, f"the variable `{name}`") for name, value in variables.items()}
        self._variables |= crossing
        self._unsent |= crossing

    def __call__(self, code_action: str) -> CodeOutput:
        self._answers, self._cancel, self.state["_print_outputs"] = [], CancelToken(), ""
        report = self.report = self._session.run(code_action, inputs=self._unsent, cancel=self._cancel)
        if report.status not in ("invalid", "blocked"):
            self._unsent = {}
        logs = self.state["_print_outputs"] = truncate_content(report.stdout or "", self._longest_output)
        if self._answers:
            return CodeOutput(output=self._answers[0], logs=logs, is_final_answer=True)
        if report.status != "completed":
            raise InterpreterError(report.feedback)
        return CodeOutput(output=report.value_repr or self._inward(report.value), logs=logs, is_final_answer=False)

    def _tool(self, name: str, tool: Any) -> Tool:
        def call(**arguments: object) -> object:
            answers, cancel = self._answers, self._cancel
            result = self._tools[name](**{key: self._inward(value) for key, value in arguments.items()})
            if name != "final_answer":
                return self._outward(result, "the tool's result")
            # Unlike an exception, a cancel cannot be caught by the program.
            answers.append(result)
            cancel.cancel()
            return None

        parameters = {
            "type": "object",
            "properties": {key: _schema(spec) for key, spec in tool.inputs.items()},
            "required": [key for key, spec in tool.inputs.items() if not spec.get("nullable")],
        }
        patience = {"timeout_ms": _AGENT_TIMEOUT_MS} if isinstance(tool, MultiStepAgent) else {}
        settings = {"description": tool.description, "parameters": parameters, "positional": list(tool.inputs)}
        return Tool(call, name=name, **settings, **patience)

    def _plain_or_handle(self, value: object) -> Any:
        try:
            return _values.plain(value)
        except TypeError:
            known = (name for name, kept in self._objects.items() if kept is value)
            name = next(known, f"{type(value).__name__} {len(self._objects) + 1}")
            self._objects[name] = value
            return {_HANDLE: name}

    def _outward(self, value: object, what: str) -> Any:
        return json.loads(self._write(value, what))

    def _inward(self, value: object) -> Any:
        def resolve(fields: dict[str, Any]) -> object:
            return self._objects.get(str(fields[_HANDLE]), fields) if fields.keys() == {_HANDLE} else fields

        return json.loads(json.dumps(value), object_hook=resolve)


def _schema(spec: Mapping[str, Any]) -> dict[str, Any]:
    """smolagents' description of an input as JSON Schema: it has `nullable`, and three types of its own."""
    schema = {key: value for key, value in spec.items() if key not in ("type", "nullable")}
    for key in schema.keys() & {"items", "additionalProperties"}:
        schema[key] = _schema(schema[key]) if isinstance(schema[key], Mapping) else schema[key]
    for key in schema.keys() & {"anyOf", "prefixItems"}:
        schema[key] = [_schema(part) for part in schema[key]]
    if "properties" in schema:
        schema["properties"] = {name: _schema(part) for name, part in schema["properties"].items()}
    types = spec.get("type", "any")
    types = [types] if isinstance(types, str) else list(types)
    if spec.get("nullable"):
        types.append("null")
        for key, null in (("enum", None), ("anyOf", {"type": "null"})):
            if key in schema:
                schema[key] = [*schema[key], null]
    if _NOT_JSON_TYPES.isdisjoint(types):
        schema["type"] = list(dict.fromkeys(types))
    return schema

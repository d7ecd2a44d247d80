"""Check model-written Python, Java and SQL against a policy, and run the Python under guard with your own tools.

Everything starts from a `Policy`. A program that is refused or fails is no exception: it gets a `Report`.
"""

from ._audit import Replay, ReplayedRun, replay
from ._errors import Error, PolicyError, RequestError, ToolDenied, ToolError, ToolTimeout
from ._job import CancelToken
from ._policy import Policy
from ._run import Run
from ._runners import Prepared, Session
from ._tools import Tool
from ._types import (
    Attempt,
    Candidate,
    Frame,
    Language,
    Message,
    OutputFile,
    Probe,
    ProgramError,
    Repair,
    Report,
    Round,
    Rule,
    Span,
    SqlReport,
    Status,
    ToolCall,
    Usage,
    Verification,
    Violation,
)

__all__ = [
    "Attempt",
    "CancelToken",
    "Candidate",
    "Error",
    "Frame",
    "Language",
    "Message",
    "OutputFile",
    "Policy",
    "PolicyError",
    "Prepared",
    "Probe",
    "ProgramError",
    "Repair",
    "Replay",
    "ReplayedRun",
    "Report",
    "RequestError",
    "Round",
    "Rule",
    "Run",
    "Session",
    "Span",
    "SqlReport",
    "Status",
    "Tool",
    "ToolCall",
    "ToolDenied",
    "ToolError",
    "ToolTimeout",
    "Usage",
    "Verification",
    "Violation",
    "replay",
]

# Tracebacks show the public names, and a pickled policy holds them, so that a private module can move.
for _class in (Error, PolicyError, RequestError, ToolError, ToolDenied, ToolTimeout, Policy, Tool):
    _class.__module__ = __name__

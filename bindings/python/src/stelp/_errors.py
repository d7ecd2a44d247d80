"""The exceptions that stelp raises, and those that a tool raises to tell stelp how a call went."""


class Error(Exception):
    """A call gave no result. Raised as such, it is a fault of stelp's own."""


class PolicyError(Error, ValueError):
    """A policy cannot be used. The message names the file and the line, where they are known."""

    def __init__(self, message: str, *, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


class RequestError(Error, ValueError):
    """The host asked for something that cannot be done. It says nothing about the program."""


class ToolError(Exception):
    """For a tool to raise: the program gets the message, unless the error is `retryable` and retries are left."""

    def __init__(self, message: str = "", *, retryable: bool = False) -> None:
        super().__init__(message)
        self.retryable = retryable


class ToolDenied(ToolError):
    """For a tool to raise: the host or its user said no."""


class ToolTimeout(ToolError):
    """For a tool to raise: there was no answer in time, so the call may have taken effect."""

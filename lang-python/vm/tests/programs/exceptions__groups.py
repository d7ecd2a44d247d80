# ruff: noqa: BLE001
def failure(action, *args):
    try:
        action(*args)
    except Exception as error:
        return f"{type(error).__name__}: {error}"


group = ExceptionGroup("outer", [ValueError(1), ExceptionGroup("inner", [TypeError(2), ValueError(3)])])
assert str(group) == "outer (2 sub-exceptions)" and group.message == "outer"
values, rest = group.split(ValueError)
assert repr(values) == "ExceptionGroup('outer', [ValueError(1), ExceptionGroup('inner', [ValueError(3)])])"
assert repr(rest) == "ExceptionGroup('outer', [ExceptionGroup('inner', [TypeError(2)])])"
assert group.subgroup(KeyError) is None and group.subgroup(lambda error: True) is group
assert type(BaseExceptionGroup("", [ValueError()])) is ExceptionGroup
assert failure(ExceptionGroup, "", [SystemExit()]) == "TypeError: Cannot nest BaseExceptions in an ExceptionGroup"
assert failure(ExceptionGroup, "", []) == "ValueError: second argument (exceptions) must be a non-empty sequence"


def leaving(error, replace):
    try:
        try:
            raise error
        except* ValueError:
            if replace:
                raise KeyError(9)
            raise
    except Exception as left:
        return repr(left)


assert leaving(group, False) == repr(group)
assert leaving(group, True) == f"ExceptionGroup('', [KeyError(9), {rest!r}])"
assert leaving(ValueError(1), False) == "ExceptionGroup('', (ValueError(1),))"
assert leaving(TypeError(1), True) == "TypeError(1)"

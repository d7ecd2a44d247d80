"""Writes src/vocabulary/catalogue.rs from the CPython 3.12 that runs this script; `--check` only compares.

The catalogue is the `standard` preset's list of modules, so a module added here widens that preset.
"""

import importlib
import pkgutil
import sys
import textwrap
from pathlib import Path
from types import ModuleType

MODULES = """
    __future__ abc array asyncio base64 binascii bisect builtins calendar cmath collections collections.abc contextlib
    copy csv dataclasses datetime decimal difflib enum fractions functools hashlib heapq hmac html html.entities
    html.parser io itertools json json.decoder json.encoder keyword math numbers operator pprint queue random re
    secrets statistics string struct sys textwrap time types typing unicodedata urllib urllib.parse uuid zoneinfo
"""

# Members that reach files, processes, the network or the interpreter.
IMPURE = {
    "asyncio": """
        AbstractChildWatcher FastChildWatcher MultiLoopChildWatcher PidfdChildWatcher SafeChildWatcher
        ThreadedChildWatcher create_subprocess_exec create_subprocess_shell get_child_watcher open_connection
        open_unix_connection set_child_watcher start_server start_unix_server
    """,
    "base64": "main",
    "calendar": "main",
    "contextlib": "chdir",
    "io": "FileIO open open_code",
    "time": "clock_settime clock_settime_ns tzset",
    "types": "CodeType FrameType",
    "uuid": "main",
    "zoneinfo": "reset_tzpath",
}

# Of `sys`, only these are pure.
SYS = """
    argv byteorder exc_info exception exit float_info float_repr_style get_int_max_str_digits getdefaultencoding
    getrecursionlimit getsizeof hash_info hexversion implementation int_info intern maxsize maxunicode platform
    set_int_max_str_digits setrecursionlimit stderr stdin stdout version version_info
"""

# What only some platforms and builds have, listed always so that the output does not depend on them.
OCCASIONAL = {
    "time": """
        CLOCK_BOOTTIME CLOCK_MONOTONIC CLOCK_MONOTONIC_RAW CLOCK_PROCESS_CPUTIME_ID CLOCK_REALTIME CLOCK_TAI
        CLOCK_THREAD_CPUTIME_ID
    """,
    "hashlib": "pbkdf2_hmac scrypt",
}

HEADER = """//! The standard modules and their members in CPython 3.12. Written by `generate.py`; do not edit.

use super::Members;

"""


def is_borrowed(module: ModuleType, name: str) -> bool:
    """Whether the module only imported this for its own use."""
    value = getattr(module, name, None)
    if isinstance(value, ModuleType) or not hasattr(module, name):
        return f"{module.__name__}.{name}" not in MODULES.split()
    if not hasattr(module, "__all__") or name in module.__all__ or not callable(value):
        return False
    home = getattr(value, "__module__", None) or module.__name__
    return home.lstrip("_").split(".")[0] != module.__name__.lstrip("_").split(".")[0]


def members(path: str) -> tuple[list[str], list[str]]:
    module = importlib.import_module(path)
    submodules = [found.name for found in pkgutil.iter_modules(getattr(module, "__path__", []))]
    occasional = OCCASIONAL.get(path, "").split()
    names = sorted({name for name in [*dir(module), *submodules, *occasional] if not name.startswith("_")})
    impure = set(names) - set(SYS.split()) if path == "sys" else set(IMPURE.get(path, "").split())
    withheld = [name for name in names if name in impure or (name not in occasional and is_borrowed(module, name))]
    return [name for name in names if name not in withheld], withheld


def literal(names: list[str]) -> str:
    return '"' + " \\\n                ".join(textwrap.wrap(" ".join(names), 96)) + '"'


def catalogue() -> str:
    arms = ""
    for path in MODULES.split():
        offered, withheld = members(path)
        arms += f'        "{path}" => Members {{\n'
        arms += f"            offered: {literal(offered)},\n            withheld: {literal(withheld)},\n        }},\n"
    return (
        f"{HEADER}pub(super) const MODULES: &str =\n    {literal(MODULES.split())};\n\n#[rustfmt::skip]\n"
        f"pub(super) fn members(module: &str) -> Option<Members> {{\n    Some(match module {{\n{arms}"
        "        _ => return None,\n    })\n}\n"
    ).replace("pub(super) const", "#[rustfmt::skip]\npub(super) const")


def main() -> None:
    path = Path(__file__).parent / "src/vocabulary/catalogue.rs"
    if sys.argv[1:] != ["--check"]:
        path.write_text(catalogue())
    elif path.read_text() != catalogue():
        sys.exit(f"{path} is stale; run {Path(__file__).name}")


if __name__ == "__main__":
    main()

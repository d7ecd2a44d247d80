"""Prints where this interpreter's files are. It runs once for each worker, outside the seal."""

import json
import os
import sys

if sys.implementation.name != "cpython" or sys.version_info[:2] != (3, 12):
    sys.exit("it is " + sys.implementation.name + " " + sys.version.split()[0])

import ctypes  # noqa: F401 (the seal is made with it)

# Not the prefixes themselves: a virtual environment may be a project's root, and the base may be /usr.
wanted = [*sys.path, os.path.join(sys.prefix, "pyvenv.cfg")]
wanted += [os.path.join(sys.base_prefix, part) for part in ("lib", "lib64", "share/zoneinfo")]
files = [form(path) for path in wanted if os.path.exists(path) for form in (os.path.abspath, os.path.realpath)]
executable = os.path.abspath(sys.executable)
version = sys.version.split()[0]
print(
    json.dumps({"version": version, "executable": executable, "binary": os.path.realpath(executable), "files": files})
)

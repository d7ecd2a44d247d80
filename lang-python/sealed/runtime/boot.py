"""Starts a worker: the first packet on standard input holds the runtime's source and the setup."""

import json
import os
import sys


def boot() -> None:
    setup = json.loads(os.read(0, 1 << 18))
    package = sys.modules["_stelp"] = type(sys)("_stelp")
    for name, source in setup.pop("runtime"):
        module = sys.modules[f"_stelp.{name}"] = type(sys)(f"_stelp.{name}")
        module.__package__ = "_stelp"
        setattr(package, name, module)
        exec(compile(source, f"<stelp {name}>", "exec"), vars(module))  # noqa: S102
    for name in [name for name in sys.modules if name.startswith("_stelp")]:
        del sys.modules[name]
    package.worker.main(setup)


boot()

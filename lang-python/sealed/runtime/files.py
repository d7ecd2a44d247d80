"""Hands the host the files in /output that it wants. They leave the folder, so a session reports each once."""

import binascii
import io
import os
import stat
from collections.abc import Iterable

from . import channel

OUTPUT = "/output"


def hand_over(variables: Iterable[object]) -> bool:
    """Says whether they fit into the folder, which a file with holes need not."""
    for value in variables:
        # CPython would flush a file that is left open as it exits.
        if issubclass(type(value), (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)):
            try:
                value.flush()  # type: ignore[attr-defined]
            except (OSError, ValueError):
                pass
    paths = sorted(os.path.join(folder, name) for folder, _, names in os.walk(OUTPUT) for name in names)
    paths = [path for path in paths if stat.S_ISREG(os.lstat(path).st_mode) and os.access(path, os.R_OK)]
    names = [path.removeprefix(OUTPUT + "/") for path in paths]
    wanted = channel.exchange({"ask": {"collects": names}}) if names else None
    folder = os.statvfs(OUTPUT)
    room = folder.f_blocks * folder.f_frsize
    for path, name, is_wanted in zip(paths, names, wanted[0] if wanted else (), strict=False):
        if is_wanted:
            room -= os.lstat(path).st_size
            if room < 0:
                os.unlink(path)
                return False
            with open(path, "rb") as file:
                channel.send(
                    {"file": {"name": name, "base64": binascii.b2a_base64(file.read(), newline=False).decode()}}
                )
            os.unlink(path)
    return True

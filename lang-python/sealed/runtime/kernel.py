"""The inner walls of the seal, which bubblewrap cannot make because they are made anew for each run.

A worker has a user namespace of its own, in which it may make the others. A cell gets its own processes, mounts and
user namespace, and gives up every capability before it reads a program.
"""

import ctypes
import os
import resource
import struct
from typing import Any

NOBODY = 65534
MS_RDONLY, MS_NOSUID, MS_NODEV, MS_BIND, MS_REC = 1, 2, 4, 4096, 16384
PR_SET_DUMPABLE, PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS = 4, 22, 38
SECCOMP_MODE_FILTER = 2
CAPABILITY_VERSION_3 = 0x20080522
PAGE = resource.getpagesize()
OPEN_FILES = 256
INODES = 4096

libc = ctypes.CDLL(None, use_errno=True)
mount, prctl, capset = libc.mount, libc.prctl, libc.capset
mount.argtypes = [ctypes.c_char_p, ctypes.c_char_p, ctypes.c_char_p, ctypes.c_ulong, ctypes.c_char_p]
prctl.argtypes = [ctypes.c_int, ctypes.c_ulong, ctypes.c_char_p, ctypes.c_ulong, ctypes.c_ulong]


def call(function: Any, *arguments: object) -> None:
    if function(*arguments) != 0:
        raise OSError(f"{function.__name__}: {os.strerror(ctypes.get_errno())}")


def become_unprivileged() -> None:
    """Leaves root behind. The next child is the first process of a namespace in which it can confine cells."""
    if os.geteuid() == 0:
        os.setgroups([])
        os.setresgid(NOBODY, NOBODY, NOBODY)
        os.setresuid(NOBODY, NOBODY, NOBODY)
    # Only a dumpable process may write its own maps.
    call(prctl, PR_SET_DUMPABLE, 1, None, 0, 0)
    os.unshare(os.CLONE_NEWUSER | os.CLONE_NEWNS | os.CLONE_NEWPID)
    for name, text in (("setgroups", "deny"), ("uid_map", f"{NOBODY} {NOBODY} 1"), ("gid_map", f"{NOBODY} {NOBODY} 1")):
        with open(f"/proc/self/{name}", "w") as file:
            file.write(text)


def filter_calls(instructions: list[list[int]]) -> None:
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *instruction) for instruction in instructions))
    program = struct.pack("HP", len(instructions), ctypes.addressof(code))
    call(prctl, PR_SET_NO_NEW_PRIVS, 1, None, 0, 0)
    call(prctl, PR_SET_SECCOMP, SECCOMP_MODE_FILTER, program, 0, 0)


def mount_empty(folder: bytes, size: int) -> None:
    # A size of 0 would mean no limit.
    flags = MS_NOSUID | MS_NODEV | (0 if size else MS_RDONLY)
    call(mount, b"tmpfs", folder, b"tmpfs", flags, b"size=%d,nr_inodes=%d" % (min(max(size, 1), 1 << 50), INODES))


class Walls:
    """What the worker keeps in order to confine its cells."""

    def __init__(self, scratch_bytes: int, files_bytes: int) -> None:
        self.scratch_bytes, self.files_bytes = scratch_bytes, files_bytes
        self.processes = os.open("/proc/self/ns/pid", os.O_RDONLY)
        self.proc = os.open("/proc", os.O_RDONLY | os.O_DIRECTORY)
        # The interpreter may be installed under /tmp.
        self.installed = os.listdir(b"/tmp")
        call(prctl, PR_SET_DUMPABLE, 0, None, 0, 0)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # Each cell takes one of the worker's descriptors.
        resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
        mount_empty(b"/proc", 0)
        self.fresh_scratch(64 << 20)

    def fresh_scratch(self, size: int) -> None:
        os.chdir("/tmp")
        mount_empty(b"/tmp", max(size, len(self.installed)))
        for name in self.installed:
            os.mkdir(b"/tmp/" + name)
            call(mount, name, b"/tmp/" + name, None, MS_BIND | MS_REC, None)
        os.chdir("/tmp")

    def fork(self) -> int:
        """Forks the first process of a new namespace, whose end is the end of all in it."""
        os.unshare(os.CLONE_NEWPID)
        child = -1
        try:
            child = os.fork()
            return child
        finally:
            if child != 0:
                os.setns(self.processes, os.CLONE_NEWPID)

    def confine(self) -> tuple[int, int]:
        """In a new cell. Returns the sizes of its address space and of its table of files, as /proc is then gone."""
        os.setsid()
        os.unshare(os.CLONE_NEWNS)
        self.fresh_scratch(self.scratch_bytes)
        mount_empty(b"/output", self.files_bytes)
        status = self.read("self/status")
        kib, descriptors = (int(status.rpartition(key)[2].split(None, 1)[0]) for key in (b"VmSize:", b"FDSize:"))
        # Processes are counted for each user namespace. This one maps no user, and so cannot make another.
        os.unshare(os.CLONE_NEWUSER)
        call(capset, struct.pack("Ii", CAPABILITY_VERSION_3, 0), bytes(24))
        return kib << 10, descriptors

    def read(self, path: str) -> bytes:
        file = os.open(path, os.O_RDONLY, dir_fd=self.proc)
        try:
            return os.read(file, 8192)
        finally:
            os.close(file)


def limit(address_space: int, processes: int, cpu_seconds: int | None) -> None:
    """For good, and for every process that the cell starts. A limit that the host has is never raised."""
    for kind, most in (
        (resource.RLIMIT_AS, address_space),
        (resource.RLIMIT_NPROC, processes),
        (resource.RLIMIT_NOFILE, OPEN_FILES),
        (resource.RLIMIT_CPU, cpu_seconds),
    ):
        ceiling = resource.getrlimit(kind)[1]
        if most is not None:
            most = min(most, ceiling if ceiling >= 0 else 1 << 62)
            resource.setrlimit(kind, (most, most))

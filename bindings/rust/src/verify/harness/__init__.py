"""What a probe runs around a program: a watcher for one place, and stand-ins for the world outside.

`prober.rs` joins these files into one text without their top-level `from` imports. So no two of them may define the
same name, and what comes from `typing` is for annotations only.
"""

"""Keeps two libraries from loading large ones that they want only for features we never use."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from importlib import import_module
from types import SimpleNamespace
from typing import Any


def without_numpy() -> AbstractContextManager[None]:
    """miniaudio loads numpy if it is installed: a third more memory, and a late first sound."""
    return _standing_in("numpy", None)


def without_metadata() -> AbstractContextManager[None]:
    """gpiozero loads importlib.metadata to look up backends by name: a tenth of a prop's start.

    It tries the backport first, so this lends it one that waits until it is called.
    """

    def entry_points(**query: str) -> object:
        return import_module("importlib.metadata").entry_points(**query)

    return _standing_in("importlib_metadata", SimpleNamespace(entry_points=entry_points))


@contextmanager
def _standing_in(name: str, stand_in: object) -> Iterator[None]:
    modules: dict[str, Any] = sys.modules
    modules.setdefault(name, stand_in)
    try:
        yield
    finally:
        if modules[name] is stand_in:
            del modules[name]

"""Plugins by name. Ours and third parties' are found the same way, and imported only when used."""

from functools import cache
from importlib.metadata import EntryPoint, EntryPoints, entry_points
from typing import Any

from hcorefkit.errors import UnavailableError, UsageError


@cache
def _installed() -> EntryPoints:
    # One scan serves every group: it reads the metadata of each installed package.
    found = entry_points()
    return EntryPoints(point for group in found.groups for point in found.select(group=group))


class Registry:
    """The entry points of the group `hcorefkit.<kind>s`."""

    def __init__(self, kind: str) -> None:
        self.kind = kind

    def _points(self) -> dict[str, EntryPoint]:
        return {point.name: point for point in _installed().select(group=f"hcorefkit.{self.kind}s")}

    def names(self) -> list[str]:
        return sorted(self._points())

    def load(self, name: str) -> Any:
        """The object that `name` points to."""
        point = self._points().get(name)
        if point is None:
            raise UsageError(f"unknown {self.kind} {name!r}", f"Choose from: {', '.join(self.names())}.")
        try:
            return point.load()
        except Exception as error:  # a third party's import can fail in any way
            raise UnavailableError(
                f"the {self.kind} {name!r} ({point.value}) failed to load: {type(error).__name__}: {error}",
                "Reinstall or remove the package that provides it.",
            ) from error


FORMATS = Registry("format")
METRICS = Registry("metric")
COMPONENTS = Registry("component")

"""Errors that a user can act on. The command line prints them without a traceback."""

from typing import NamedTuple


class Place(NamedTuple):
    """A file and, when known, a line of it (counted from 1)."""

    path: str
    line: int | None = None

    def __str__(self) -> str:
        return self.path if self.line is None else f"{self.path}:{self.line}"


class HcorefkitError(Exception):
    """What went wrong, what to do about it, and where."""

    def __init__(self, cause: str, remedy: str = "", place: Place | None = None) -> None:
        super().__init__(cause, remedy, place)
        self.cause = cause
        self.remedy = remedy
        self.place = place

    def __str__(self) -> str:
        located = f"{self.place}: {self.cause}" if self.place else self.cause
        return f"{located}. {self.remedy}" if self.remedy else located


class InputError(HcorefkitError):
    """A file or value cannot be read as what it should be."""


class MismatchError(InputError):
    """Gold and response do not describe the same text."""


class UsageError(HcorefkitError):
    """A name, option or combination of them makes no sense."""


class UnavailableError(HcorefkitError):
    """An extra, a plugin or a model is missing or broken."""


class DataWarning(UserWarning):
    """Damage was repaired, or something was lost, and no `Diagnostics` was passed to collect it."""

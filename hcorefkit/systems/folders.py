"""Output folders that appear whole, and replace only their own kind."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from hcorefkit.document import Document
from hcorefkit.errors import InputError, Place, UsageError
from hcorefkit.output import PathLike


class OutputFolder:
    """A place for `what`, such as "a model". `read` raises `InputError` for a folder that is not one."""

    def __init__(self, path: PathLike, what: str, read: Callable[[Path], object], force: bool) -> None:
        self.path = Path(path).resolve()
        self._place = Place(str(path))
        self._what, self._read, self._force = what, read, force
        self._check()

    def _check(self) -> None:
        if not self.path.exists() or (self.path.is_dir() and not any(self.path.iterdir())):
            return
        try:
            self._read(self.path)
        except InputError:
            cause = f"the output exists and is not {self._what}"
            raise UsageError(cause, "Name a new folder.", self._place) from None
        if not self._force:
            raise UsageError(f"{self._what} is there already", "Pass --force to replace it.", self._place)

    def refuse_holding(self, documents: Iterable[Document]) -> None:
        """Raise if replacing the folder would delete the files of `documents`."""
        for path in {document.place.path for document in documents if document.place}:
            if Path(path).exists() and Path(path).resolve().is_relative_to(self.path):
                raise UsageError("the data is inside the output folder", "Move it out.", Place(path))

    def publish(self, staged: Path) -> None:
        """Move `staged` into place. What was there moves beside `staged`, for the caller to remove."""
        self._check()  # hours may have passed since the first look
        if self.path.exists():
            self.path.rename(staged.with_name(f"replaced-{os.urandom(6).hex()}"))
        staged.rename(self.path)

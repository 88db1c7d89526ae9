"""Where rebuildable files are kept between runs."""

import os
from pathlib import Path


def cache_folder() -> Path:
    """`$HCOREFKIT_CACHE`, else `hcorefkit` in the user's cache folder. It may not exist yet."""
    if chosen := os.environ.get("HCOREFKIT_CACHE"):
        return Path(chosen)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "hcorefkit"

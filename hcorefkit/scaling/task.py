"""What a run is to do with each document."""

from typing import Literal

from msgspec import Struct

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.formats.base import ReadOptions


class System(Struct, frozen=True):
    """A pipeline by its SPEC, from which each worker loads its own."""

    spec: str
    singletons: Literal["keep", "drop"] | None
    device: str | None


class Task(Struct, frozen=True, kw_only=True):
    """Read, run `system` if there is one, and write. `strict` and `examples` are those of `Diagnostics`."""

    input_format: str | None
    options: ReadOptions
    system: System | None
    output_format: str
    keep_going: bool
    strict: bool
    examples: int | None

    def collector(self) -> Diagnostics:
        return Diagnostics(strict=self.strict, examples=self.examples)

"""What `hcorefkit train lite --set` can change."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

Count = Annotated[int, Meta(ge=1)]
Share = Annotated[float, Meta(ge=0, le=1)]

SHIPPED = Path(__file__).with_name("weights")
#: Spans this probable go on to the linker, whose evidence may yet put them in a chain.
CANDIDATE_THRESHOLD = 0.07
#: Spans this probable are mentions by themselves.
MENTION_THRESHOLD = 0.4


class Settings(Struct, frozen=True):
    """See docs/lite.md for each setting."""

    tagger: str = "auto"
    detectors: Annotated[int, Meta(ge=2)] = 4
    linkers: Count = 1
    detector_epochs: Count = 8
    linker_epochs: Count = 8
    patience: Count = 2
    rate: Annotated[float, Meta(gt=0, le=0.1)] = 0.003
    stories: Annotated[int, Meta(ge=0)] = 10
    excerpts: Annotated[int, Meta(ge=0)] = 1
    link_threshold: Share = 0.33

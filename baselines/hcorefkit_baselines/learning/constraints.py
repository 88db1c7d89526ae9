"""The ranges that numeric settings must lie in."""

from typing import Annotated

from msgspec import Meta

Count = Annotated[int, Meta(gt=0)]
Natural = Annotated[int, Meta(ge=0)]
Share = Annotated[float, Meta(ge=0, lt=1)]
Positive = Annotated[float, Meta(gt=0)]

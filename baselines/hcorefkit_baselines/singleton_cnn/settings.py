"""What `hcorefkit train singleton-cnn --set` can change."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from hcorefkit.errors import UsageError
from hcorefkit.systems.component import override

NAME = "singleton-cnn"
#: The context that reaches both ends of any real sentence.
WHOLE_SENTENCE = 100

Positive = Annotated[int, Meta(ge=1)]
Fraction = Annotated[float, Meta(ge=0, lt=1)]
Features = Literal["none", "paper", "extended"]


class CnnSettings(Struct, frozen=True):
    """`context` counts words on each side. With no `threshold`, training tunes one for `linker` on dev."""

    context: Annotated[int, Meta(ge=0, le=WHOLE_SENTENCE)] = 2
    features: Features = "extended"
    vectors: str = ""
    vocabulary: Positive = 30_000
    encoder: str = "xlm-r"
    dimensions: Positive = 200
    detector: str = "rules"
    linker: str = "sieve"
    threshold: Annotated[float, Meta(ge=0, le=1)] | None = None
    optimizer: Literal["adam", "rmsprop", "adagrad", "adadelta"] = "adam"
    learning_rate: Annotated[float, Meta(gt=0)] = 0.001
    decay: Annotated[float, Meta(gt=0, le=1)] = 0.999
    dropout: Fraction = 0.2
    vector_dropout: Fraction = 0.5
    average: Fraction = 0.99
    batch_size: Positive = 128
    epochs: Positive = 20
    patience: Positive = 3


#: The rows of the paper's Tables 3 and 4, trained as it trains them. Two stand in both tables.
CONFIGURATIONS: dict[str, dict[str, Any]] = {
    name: {"context": context, "features": features, "vector_dropout": 0.0, "average": 0.0}
    for name, context, features in (
        ("word", 0, "none"),
        ("word+context", 2, "none"),
        ("word+syntactic", 0, "paper"),
        ("word+context+syntactic", 2, "paper"),
        ("word+sentence", WHOLE_SENTENCE, "none"),
        ("word+sentence+syntactic", WHOLE_SENTENCE, "paper"),
    )
}


def chosen_settings(defaults: CnnSettings, values: Mapping[str, Any]) -> CnnSettings:
    """`defaults` with the user's values, of which `configuration=NAME` stands for several."""
    values = dict(values)
    name = values.pop("configuration", None)
    if name is not None and name not in CONFIGURATIONS:
        raise UsageError(f"unknown configuration {name!r}", f"Choose from: {', '.join(CONFIGURATIONS)}.")
    return override(defaults, CONFIGURATIONS.get(name, {}) | values)

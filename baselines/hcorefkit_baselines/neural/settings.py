"""Settings of the neural resolver."""

from msgspec import Struct

from hcorefkit_baselines.learning.constraints import Count, Natural, Positive, Share


class Settings(Struct, frozen=True):
    """`docs/neural.md` explains each. Training fills in `encoder_size` and `calibration`."""

    encoder: str = "xlm-r"
    layers: Natural = 9
    frozen_layers: Natural = 2
    encoder_size: int = 0
    context: Natural = 64
    rank: Count = 16
    hidden: Count = 256
    span_size: Count = 384

    max_span_width: Count = 30
    mention_ratio: Positive = 0.3
    nearest: Count = 100
    eagerness: Positive = 1.0
    calibration: tuple[float, float] = (1.0, 0.0)

    epochs: Count = 8
    gold_epochs: Natural = 1
    patience: Count = 20
    batch_documents: Count = 1
    learning_rate: Positive = 8e-4
    head_learning_rate: Positive = 5e-4
    dropout: Share = 0.2
    encoder_dropout: Share = 0.1
    masking: Share = 0.0
    tag_weight: float = 0.1
    average: Share = 0.99

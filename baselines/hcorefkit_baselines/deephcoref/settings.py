"""Settings, with Table 2 of the paper as defaults."""

from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct

from hcorefkit_baselines.learning.constraints import Count, Natural, Positive, Share

CHARACTERS_A_WORD = 16
FilterWidth = Annotated[int, Meta(gt=0, le=CHARACTERS_A_WORD)]


class DetectorSettings(Struct, frozen=True):
    """`vectors` is a fastText or word2vec file. Training fills in the sizes that follow from files."""

    encoder: str = "mbert"
    vectors: str = ""
    feature_layers: int = 0
    feature_size: int = 0
    vector_size: int = 0
    stand_in_size: Natural = 0
    character_size: Count = 8
    filter_widths: tuple[FilterWidth, ...] = (3, 4, 5)
    filters: Count = 50
    gru_size: Count = 200
    gru_layers: Count = 3
    highway: bool = False
    gru_dropout: Share = 0.5
    word_dropout: Share = 0.5
    ffnn_size: Count = 150
    ffnn_dropout: Share = 0.2
    max_span_width: Count = 30
    mention_ratio: Positive = 0.4
    learning_rate: Positive = 1e-3
    decay_rate: Positive = 0.999
    average: Share = 0.995
    epochs: Count = 10
    patience: Count = 5


class ResolverSettings(DetectorSettings, frozen=True):
    """`detector` is "" for the joint model; "hmd" or a detector folder anneals training to its spans."""

    unrecorded: ClassVar[dict[str, Any]] = {"stand_in_size": 0, "highway": False}

    stand_in_size: Natural = 300
    highway: bool = True
    word_dropout: Share = 0.2
    ffnn_layers: Count = 2
    width_size: Count = 20
    max_antecedents: Count = 50
    detector: str = ""
    detector_encoder: str = ""
    detector_vectors: str = ""
    epochs: Count = 18
    patience: Count = 8

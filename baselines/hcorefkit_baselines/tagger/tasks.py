"""What the tagger predicts: the way from a document's layers to labels, and back."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from hcorefkit.document import Document
from hcorefkit.layers import Column

#: The layers that the tagger gives. Each is one task, but for `feats`, which is one task a feature.
LAYERS = ("upos", "xpos", "chunk", "feats", "animacy", "ner")
FEATURES = ("Case", "Gender", "Number", "Person", "Polite")
#: A guess at these Paninian roles helps `lite`, but is no parse, and so is not given as a layer.
ROLES = ("k1", "k1s", "k2", "k4", "k7", "k7p", "k7t", "r6", "pof", "ccof", "nmod")


def labels_of(document: Document) -> dict[str, Sequence[str | None]]:
    """Each word's label, or `None` if unknown, for the tasks that the document's layers cover."""
    layers = document.layers
    labels = {name: layers[name] for name in LAYERS if name in layers and name != "feats"}
    if "animacy" in layers:
        # The corpora agree on what is human, but not on how to mark the rest.
        labels["animacy"] = [label if label in ("h", None) else "" for label in layers["animacy"]]
    if "feats" in layers:
        labels |= zip(FEATURES, zip(*map(_feature_values, layers["feats"]), strict=True), strict=False)
    if "karaka" in layers:
        roles = (label.partition("-")[0] for label in layers["karaka"])
        labels["role"] = [role if role in ROLES else "" for role in roles]
    return labels


def layers_of(document: Document, labels: Mapping[str, Sequence[str]]) -> dict[str, Column]:
    """The layers for predicted `labels`. Those that the model never learnt are blank."""
    blank = [""] * len(document.words)
    layers: dict[str, Column] = {name: labels.get(name, blank) for name in LAYERS}
    layers["feats"] = list(map(_feats, *(labels.get(feature, blank) for feature in FEATURES)))
    layers["chunk"] = _well_formed(layers["chunk"], [start for start, _ in document.sentences])
    return layers


def _well_formed(chunks: Sequence[str], starts: Sequence[int]) -> list[str]:
    """BIO tags in which a chunk begins with B, also at the sentence `starts`."""
    before = ["", *chunks]
    for start in starts:
        before[start] = ""
    return [
        f"B{tag[1:]}" if tag.startswith("I-") and tag[1:] != previous[1:] else tag
        for previous, tag in zip(before, chunks, strict=False)
    ]


@lru_cache(maxsize=4096)
def _feature_values(feats: str | None) -> tuple[str | None, ...]:
    if feats is None:
        return (None,) * len(FEATURES)
    values = dict(pair.partition("=")[::2] for pair in feats.split("|"))
    return tuple(values.get(feature, "") for feature in FEATURES)


@lru_cache(maxsize=4096)
def _feats(*values: str) -> str:
    return "|".join(f"{feature}={value}" for feature, value in zip(FEATURES, values, strict=True) if value)

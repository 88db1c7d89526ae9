"""Per-word layers from tags and attributes, in two steps: a small draft at once, the rest on first use."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from hcorefkit.hindi.wx import to_devanagari
from hcorefkit.layers import TEXT_LAYERS, Column
from hcorefkit_converters.ssf.attributes import COREFERENCE_KEYS
from hcorefkit_converters.ssf.columns import NOT_MISC, Columns
from hcorefkit_converters.ssf.syntax import Token
from hcorefkit_converters.ssf.tags import misc_item, misc_key, morphology, universal_relation, universal_tag
from hcorefkit_converters.ssf.tree import ROOT

#: An attribute with one of these names overrides what the layer would otherwise hold for its word.
OVERRIDABLE = (*(name for name in TEXT_LAYERS if name not in ("head", "offsets")), "misc")
ATTRIBUTE_OF_LAYER = {"animacy": "semprop", "ner": "enamex_type"}
# Read elsewhere, or counted as lost. Every other attribute goes to the `misc` layer.
_ACCOUNTED_FOR = {"chunktype", *NOT_MISC, *OVERRIDABLE, *ATTRIBUTE_OF_LAYER.values()}


class Draft(NamedTuple):
    """`keys` are the names of the words' attributes.

    `others` and `overrides` map an attribute to the words that have it, and its value on each.
    """

    words: tuple[str, ...]
    wx: bool
    keys: set[str]
    analyses: list[str]
    moved: set[int]
    layers: dict[str, Column]
    others: dict[str, dict[int, str]]
    overrides: dict[str, dict[int, str]]


def draft_layers(columns: Columns) -> Draft:
    """What the layers need, so that the tokens and their attributes can be freed."""
    indexes, positions = columns.word_tokens, columns.positions
    tokens = [columns.block.tokens[index] for index in indexes]
    attributes = [columns.attributes[index] for index in indexes]
    keys = set().union(*attributes)
    layers: dict[str, Column] = {
        "xpos": [token.tag for token in tokens],
        "karaka": [columns.labels[index] for index in indexes],
        "chunk": [tag for start, end in columns.sentences for tag in _bio_chunks(tokens[start:end])],
    }
    for layer, key in ATTRIBUTE_OF_LAYER.items():
        if key in keys:
            layers[layer] = [each.get(key, "") for each in attributes]
    if tokens and (columns.has_trees or "deprel" in keys):
        layers["head"] = columns.word_parents()

    def values(key: str) -> dict[int, str]:
        return {word: each[key] for word, each in enumerate(attributes) if key in each}

    others = sorted(key for key in keys - _ACCOUNTED_FOR if not COREFERENCE_KEYS.fullmatch(key))
    return Draft(
        columns.words,
        columns.wx,
        keys,
        analyses=[each.get("af", "") for each in attributes],
        moved={positions[index] for index in columns.moved if not columns.block.tokens[index].is_null},
        layers=layers,
        others={key: values(key) for key in others},
        overrides={key: values(key) for key in OVERRIDABLE if key in keys},
    )


def count_unused(columns: Columns, draft: Draft) -> None:
    """Count the attributes that feed a layer as a rule, where they do not."""
    leftovers = columns.leftovers
    for name in sorted(draft.overrides.keys() & draft.layers.keys()):
        old = draft.layers[name]
        hidden = sum(old[word] not in ("", unquote(new)) for word, new in draft.overrides[name].items())
        leftovers.others[f"SSF values that the attribute {name} overrides"] += hidden
    if "chunktype" not in draft.keys:
        return
    # Only the tree says which word heads a chunk, and brackets come before the attribute.
    tags, has_tree = draft.layers["chunk"], "head" in draft.layers
    if not has_tree or "" in tags or any(sentence.chunks for sentence in columns.block.sentences):
        for tag, index in zip(tags, columns.word_tokens, strict=True):
            if not (has_tree and tag and columns.block.tokens[index].chunk is None):
                leftovers.attribute("chunktype", bool(columns.attributes[index].get("chunktype")))


def _bio_chunks(tokens: list[Token]) -> Iterator[str]:
    previous: object = None
    for token in tokens:
        current: object
        if chunk := token.chunk:
            while chunk.parent:
                chunk = chunk.parent
            current, tag = chunk.line, chunk.tag
        else:
            current = tag = token.attributes.get("chunktype", "").partition(":")[2]
        yield _bio_tag(tag, current == previous)
        previous = current


@lru_cache(maxsize=1024)
def _bio_tag(chunk: str, is_inside: bool) -> str:
    return chunk and ("I-" if is_inside else "B-") + chunk.removeprefix("NULL__").rstrip("0123456789")


def decode_layers(draft: Draft) -> dict[str, Column]:
    layers = {name: list(column) for name, column in draft.layers.items()}
    analyses = list(map(morphology, draft.analyses))
    layers["lemma"] = [to_devanagari(each.lemma) if draft.wx else each.lemma for each in analyses]
    layers["feats"] = [each.feats for each in analyses]
    layers["upos"] = list(map(universal_tag, layers["xpos"], draft.words))
    layers["misc"] = misc = [each.misc for each in analyses]
    if "head" in layers:
        layers["deprel"] = _relations(layers, draft.moved)
    for name, values in draft.overrides.items():
        column = layers.setdefault(name, [""] * len(draft.words))
        for word, value in values.items():
            column[word] = unquote(value)
    for key, values in draft.others.items():
        items = {value: misc_item(misc_key(key), value) for value in set(values.values())}
        for word, value in values.items():
            if value:
                misc[word] = f"{misc[word]}|{items[value]}" if misc[word] else items[value]
    return {name: tuple(column) for name, column in layers.items() if name == "head" or any(column)}


def _relations(layers: Mapping[str, Column], moved: set[int]) -> list[str]:
    relations = list(map(universal_relation, layers["karaka"], layers["upos"]))
    for word in moved:
        relations[word] = universal_relation("dep", layers["upos"][word])
    return [
        "root" if parent == ROOT else name for parent, name in zip(layers["head"], relations, strict=True)
    ]

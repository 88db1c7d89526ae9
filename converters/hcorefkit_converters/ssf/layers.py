"""Per-word layers from tags and attributes, in two steps: a small draft at once, the rest on first use."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from urllib.parse import unquote

from hcorefkit.hindi.wx import to_devanagari
from hcorefkit.layers import TEXT_LAYERS, Column
from hcorefkit_converters.ssf.columns import Columns
from hcorefkit_converters.ssf.syntax import Token
from hcorefkit_converters.ssf.tags import misc_item, morphology, universal_relation, universal_tag
from hcorefkit_converters.ssf.tree import ROOT, chunk_head

#: An attribute with one of these names overrides what the layer would otherwise hold for its word.
OVERRIDABLE = (*(name for name in TEXT_LAYERS if name not in ("head", "offsets")), "misc")
ATTRIBUTE_OF_LAYER = {"animacy": "semprop", "ner": "enamex_type"}
COREFERENCE_KEYS = re.compile(r"a?cref\w*|ref|refmod|reftype", re.IGNORECASE)
# Read elsewhere, or mere bookkeeping. Every other attribute goes to the `misc` layer.
_ACCOUNTED_FOR = {"af", "name", "head", "posn", "drel", "dmrel", "chunkid", "chunktype", "form"}
_ACCOUNTED_FOR.update(OVERRIDABLE, ATTRIBUTE_OF_LAYER.values())


class Draft(NamedTuple):
    """`others` and `overrides` map an attribute to the words that have it, and its value on each."""

    words: tuple[str, ...]
    wx: bool
    analyses: list[str]
    moved: set[int]
    layers: dict[str, Column]
    others: dict[str, dict[int, str]]
    overrides: dict[str, dict[int, str]]


def draft_layers(columns: Columns) -> Draft:
    """What the layers need, so that the tokens and their attributes can be freed."""
    indexes, positions = columns.word_tokens, columns.positions
    tokens = [columns.block.tokens[index] for index in indexes]
    attributes = _word_attributes(columns)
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
        analyses=[each.get("af", "") for each in attributes],
        moved={positions[index] for index in columns.moved if not columns.block.tokens[index].is_null},
        layers=layers,
        others={key: values(key) for key in others},
        overrides={key: values(key) for key in OVERRIDABLE if key in keys},
    )


def _word_attributes(columns: Columns) -> list[dict[str, str]]:
    """Each word's attributes. A chunk's head also has those of its chunk."""
    tokens = columns.block.tokens
    attributes = [token.attributes for token in tokens]
    for sentence in columns.block.sentences:
        for chunk in reversed(sentence.chunks):
            if chunk.end > chunk.start:
                head = chunk_head(chunk, tokens)
                attributes[head] = chunk.attributes | attributes[head]
    return [attributes[index] for index in columns.word_tokens]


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
        prefix = "I-" if current == previous else "B-"
        yield tag and prefix + tag.removeprefix("NULL__").rstrip("0123456789")
        previous = current


def decode_layers(draft: Draft) -> dict[str, Column]:
    layers = {name: list(column) for name, column in draft.layers.items()}
    analyses = list(map(morphology, draft.analyses))
    layers["lemma"] = [to_devanagari(each.lemma) if draft.wx else each.lemma for each in analyses]
    layers["feats"] = [each.feats for each in analyses]
    layers["upos"] = list(map(universal_tag, layers["xpos"], draft.words))
    layers["misc"] = misc = [each.misc for each in analyses]
    for key, values in draft.others.items():
        items = {value: misc_item(key.capitalize(), value) for value in set(values.values())}
        for word, value in values.items():
            if value:
                misc[word] = f"{misc[word]}|{items[value]}" if misc[word] else items[value]
    if "head" in layers:
        layers["deprel"] = _relations(layers, draft.moved)
    for name, values in draft.overrides.items():
        column = layers.setdefault(name, [""] * len(draft.words))
        for word, value in values.items():
            column[word] = unquote(value)
    return {name: tuple(column) for name, column in layers.items() if name == "head" or any(column)}


def _relations(layers: Mapping[str, Column], moved: set[int]) -> list[str]:
    relations = list(map(universal_relation, layers["karaka"], layers["upos"]))
    for word in moved:
        relations[word] = universal_relation("dep", layers["upos"][word])
    return [
        "root" if parent == ROOT else name for parent, name in zip(layers["head"], relations, strict=True)
    ]

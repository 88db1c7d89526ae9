"""Per-word columns of a document, decoded on first use."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar, overload

Column = Sequence[Any]
_Default = TypeVar("_Default")

#: The layers that describe the text and say nothing of coreference. Components see no others.
#: A string column holds "" where a word has no value; a layer with no value at all is absent.
TEXT_LAYERS = {
    "lemma": "lemmas",
    "upos": "universal part-of-speech tags",
    "xpos": "the treebank's own part-of-speech tags",
    "feats": "morphology as Universal Dependencies features, such as Gender=Masc|Number=Sing",
    "head": "each word's parent, as a word index in the document, or -1 for a root",
    "deprel": "universal dependency relations",
    "karaka": "Paninian dependency labels, such as k1 or nmod__relc",
    "chunk": "chunks in BIO form, such as B-NP and I-NP",
    "animacy": "h for human, or another semprop value",
    "ner": "named-entity labels, such as person or location",
    "speaker": "speakers",
    "offsets": "each word's half-open character range in Document.text",
}


class Layers(Mapping[str, Column]):
    """An immutable mapping from layer name to one value a word.

    A reader passes a function instead of the columns, and it runs when a layer is first asked for.
    Build it with `functools.partial`, so that documents can travel to other processes.
    """

    __slots__ = ("_columns",)

    def __init__(self, columns: Mapping[str, Column] | Callable[[], Mapping[str, Column]] = dict) -> None:
        self._columns = columns

    def _decoded(self) -> Mapping[str, Column]:
        if callable(self._columns):
            self._columns = self._columns()
        return self._columns

    def __getitem__(self, name: str) -> Column:
        return self._decoded()[name]

    # Mapping's own `in` and `get` raise and catch a KeyError for each absent layer.
    def __contains__(self, name: object) -> bool:
        return name in self._decoded()

    @overload
    def get(self, name: str, /) -> Column | None: ...
    @overload
    def get(self, name: str, /, default: Column) -> Column: ...
    @overload
    def get(self, name: str, /, default: _Default) -> Column | _Default: ...
    def get(self, name: str, /, default: object = None) -> object:
        return self._decoded().get(name, default)

    def __iter__(self) -> Iterator[str]:
        return iter(self._decoded())

    def __len__(self) -> int:
        return len(self._decoded())

    def __repr__(self) -> str:
        return f"Layers({', '.join(self)})"

    def only(self, names: Iterable[str]) -> "Layers":
        """Those of `names` that are present. Asking for none decodes nothing."""
        return Layers({name: self[name] for name in names if name in self})

    def filled_in(self, columns: Mapping[str, Column]) -> "Layers":
        """These layers, and those of `columns` that they lack. Nothing is decoded yet."""
        return Layers(partial(_filled_in, self, columns))


def _filled_in(layers: Layers, columns: Mapping[str, Column]) -> dict[str, Column]:
    return {**layers, **{name: column for name, column in columns.items() if name not in layers}}

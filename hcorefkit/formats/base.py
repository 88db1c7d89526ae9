"""What a format plugin provides."""

from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar, Literal, TextIO

from msgspec import Struct

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document
from hcorefkit.errors import UsageError
from hcorefkit.formats.source import Source


class ReadOptions(Struct, frozen=True):
    """Choices that a reader may have to make.

    `wx`: SSF words are in WX romanisation. `groups`: what becomes of an SSF span in several chains.
    `clusters`: which side to read where a file has both; `None` reads gold and says so.
    `thorough`: also look for faults in the layers, which are otherwise decoded only on use.
    """

    wx: bool = False
    groups: Literal["entity", "first"] = "entity"
    clusters: Literal["gold", "predicted"] | None = None
    thorough: bool = False

    def __post_init__(self) -> None:
        if self.groups not in ("entity", "first"):
            raise UsageError(f"groups={self.groups!r} is unknown", "Choose 'entity' or 'first'.")
        if self.clusters not in (None, "gold", "predicted"):
            raise UsageError(f"clusters={self.clusters!r} is unknown", "Choose 'gold' or 'predicted'.")


class Remainder(Struct, frozen=True):
    """A base for `Origin.native`, for a reader whose files say more than a document holds."""

    def losses(self) -> Mapping[str, int]:
        """How much of each kind is lost when the document is written without its source's text."""
        return {}


class Format:
    """Subclass this and name the subclass in the `hcorefkit.formats` entry points."""

    name: ClassVar[str]
    #: Output extensions that select this format, in lower case with the dot.
    extensions: ClassVar[tuple[str, ...]] = ()
    #: What it can write beyond continuous spans: "gaps", "cross_sentence", "empty_nodes", "heads", "links",
    #: "groups", "attributes" (of mentions and entities), "scores", "metadata", and layer names.
    holds: ClassVar[frozenset[str]] = frozenset()

    def recognises(self, head: str) -> bool:
        """Whether a file that starts with `head` (whole lines, the first of them not blank) is ours."""
        return False

    def read(self, source: Source, options: ReadOptions, diagnostics: Diagnostics) -> Iterator[Document]:
        """Yield each document as soon as it is complete."""
        raise UsageError(f"the format {self.name!r} can only be written", "Choose another input format.")

    def write(self, documents: Iterable[Document], out: TextIO, diagnostics: Diagnostics) -> None:
        """Write the documents one by one, counting in `diagnostics` what is lost."""
        self.join((self.render(document, diagnostics) for document in documents), out, diagnostics)

    def render(self, document: Document, diagnostics: Diagnostics) -> str:
        """One document's text.

        Define this in place of `write` if no document's text depends on another's: workers can then make it.
        """
        raise UsageError(f"the format {self.name!r} can only be read", "Choose another output format.")

    def join(self, texts: Iterable[str], out: TextIO, diagnostics: Diagnostics) -> None:
        """Make a file of rendered documents."""
        out.writelines(texts)

    @property
    def renders(self) -> bool:
        """Whether `write` is no more than `render` and `join`."""
        return type(self).write is Format.write

"""A component at work: what it may see, and what it must return."""

from collections.abc import Sequence
from typing import NamedTuple

from hcorefkit.document import Document, Mention
from hcorefkit.errors import HcorefkitError, UsageError
from hcorefkit.systems.component import Component


class Stage(NamedTuple):
    """A component and the name that messages call it by."""

    name: str
    component: Component

    @property
    def kind(self) -> str:
        return self.component.kind

    def apply(self, documents: Sequence[Document]) -> list[Document]:
        """Run the component on a batch, and refuse a result that would go wrong later and elsewhere."""
        try:
            results = self.component(documents)
        except HcorefkitError:
            raise
        except Exception as error:
            error.add_note(f"This went wrong in the {self.kind} {self.name!r}.")
            raise
        if not isinstance(results, Sequence) or len(results) != len(documents):
            raise self._refusal(f"did not return a list of {len(documents)} documents")
        for given, result in zip(documents, results, strict=True):
            if fault := self._fault(given, result):
                raise self._refusal(f"{fault}, for document {given.name}")
        if self.kind in ("detector", "filter"):
            return [r.with_mentions({m.spans: m for m in r.mentions}.values()) for r in results]
        return list(results)

    def _refusal(self, fault: str) -> UsageError:
        return UsageError(f"the {self.kind} {self.name!r} {fault}", "Correct the component.")

    def _fault(self, given: Document, result: object) -> str | None:
        if not isinstance(result, Document):
            return f"returned {type(result).__name__} in place of a Document"
        if result.words is not given.words and list(result.words) != list(given.words):
            return "changed the words"
        for name, column in result.layers.only(self.component.gives).items():
            if not name.startswith("_") and len(column) != len(given.words):
                return f"gave {len(column)} values of the layer {name!r} to {len(given.words)} words"
        mentions = [mention for entity in result.entities for mention in entity.mentions]
        for mention in mentions:
            if not _is_sound(mention, len(given.words)):
                return (
                    f"returned {mention!r}, which is not a Mention whose spans and head are plain integers "
                    f"within the {len(given.words)} words"
                )
        if self.kind == "filter" and {m.spans for m in mentions} - {m.spans for m in given.mentions}:
            return "added a mention"
        return None


def _is_sound(mention: object, word_count: int) -> bool:
    if not isinstance(mention, Mention) or not mention.spans:
        return False
    previous = 0
    for start, end in mention.spans:
        if type(start) is not int or type(end) is not int or not previous <= start < end <= word_count:
            return False
        previous = end
    return mention.head is None or (type(mention.head) is int and mention.start <= mention.head < mention.end)

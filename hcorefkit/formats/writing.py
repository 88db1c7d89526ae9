"""Documents to a file or standard output."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from hcorefkit.diagnostics import Diagnostics, collected_or_warned
from hcorefkit.document import Document
from hcorefkit.errors import InputError
from hcorefkit.formats.detection import output_format
from hcorefkit.formats.opaque import is_opaque
from hcorefkit.output import PathLike, refuse_overwriting, text_output


def write(
    documents: Document | Iterable[Document],
    path: PathLike,
    *,
    format: str | None = None,
    diagnostics: Diagnostics | None = None,
) -> None:
    """Write documents to `path` (`-` for standard output), whole or not at all.

    The extension chooses the format, unless `format` names one. What the format cannot hold is counted in
    `diagnostics`, or in one `DataWarning`. A file that the documents were read from is never replaced.
    """
    writer = output_format(path, format)
    several = [documents] if isinstance(documents, Document) else documents
    with collected_or_warned(diagnostics) as found, text_output(path) as out:
        names = DocumentNames()
        writer.write((names.apart(each, found) for each in _checked(several, path, writer.name)), out, found)


class UniqueNames:
    """Hands out each name once: a repeat of `name` becomes `name_2`, then `name_3`."""

    def __init__(self) -> None:
        self._uses: dict[str, int] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._uses

    def claim(self, name: str) -> str:
        unique = name
        while unique in self._uses:
            self._uses[name] += 1
            unique = f"{name}_{self._uses[name]}"
        self._uses[unique] = 1
        return unique


class DocumentNames:
    """Scorers refuse or drop a second document of one name, so it gets a number."""

    def __init__(self) -> None:
        self._parts: dict[int, UniqueNames] = {}

    def claim(self, id: str, part: int | None) -> str:
        return self._parts.setdefault(part or 0, UniqueNames()).claim(id)

    def apart(self, document: Document, diagnostics: Diagnostics) -> Document:
        """The document under a name that no earlier one has."""
        unique = self.claim(document.id, document.part)
        if unique == document.id:
            return document
        if document.origin and document.origin.named:
            detail = f"{document.id} is written as {unique}"
            diagnostics.damage("document id used before", document.origin.place, detail)
        else:
            diagnostics.note("documents without an id of their own were numbered: NAME, NAME_2, …")
        return replace(document, id=unique)


def require_writable(document: Document, format: str) -> None:
    if is_opaque(document) and document.origin and document.origin.format != format:
        cause = f"document {document.name} has mention ids but no words, so it cannot become {format}"
        raise InputError(cause, "Convert the file that it was made from.", document.place)


def _checked(documents: Iterable[Document], output: PathLike, format: str) -> Iterator[Document]:
    checked = None
    for document in documents:
        if (place := document.place) and place.path != checked:
            checked = place.path
            refuse_overwriting(output, [checked])
        require_writable(document, format)
        yield document

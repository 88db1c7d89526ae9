"""Documents to one CoNLL-U file, in which the ids of sentences and entities must not repeat."""

import re
from collections.abc import Iterable
from itertools import chain, islice
from typing import TextIO

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document
from hcorefkit.formats.base import Format
from hcorefkit.formats.flatten import flatten, flatten_entities
from hcorefkit.formats.writing import UniqueNames
from hcorefkit_converters.corefud.annotation import Annotator
from hcorefkit_converters.corefud.notation import GLOBAL_ENTITY, NEWDOC, SENT_ID, STANDARD_FIELDS, Original
from hcorefkit_converters.corefud.rows import build_sentences, clean, placeholders, without_coreference
from hcorefkit_converters.verbatim import Verbatim, key_of, verbatim

Sentences = list[tuple[str, str]]


def write_documents(
    format: Format, documents: Iterable[Document], out: TextIO, diagnostics: Diagnostics
) -> None:
    rest = iter(documents)
    first = list(islice(rest, 2))
    writer = _Writer(format, diagnostics, several=len(first) > 1)
    for document in chain(first, rest):
        out.write(
            "".join([f"{comments}{rows}\n\n" if rows else comments for comments, rows in writer(document)])
        )


class _Ids:
    """The ids used so far. Those that we make follow a pattern, and need not be remembered one by one."""

    def __init__(self) -> None:
        self._copied_entities: set[str] = set()
        self._last_entity = 0
        self._copied_sentences = UniqueNames()
        self._prefixes = UniqueNames()

    def new_entity(self) -> str:
        self._last_entity += 1
        while f"e{self._last_entity}" in self._copied_entities:
            self._last_entity += 1
        return f"e{self._last_entity}"

    def claim_entities(self, ids: list[str]) -> bool:
        """Take all of `ids`, if none is taken."""
        numbers = (int(id[1:]) for id in ids if self._last_entity and re.fullmatch("e[0-9]{1,18}", id))
        if not self._copied_entities.isdisjoint(ids) or any(0 < n <= self._last_entity for n in numbers):
            return False
        self._copied_entities.update(ids)
        return True

    def new_sentences(self, name: str, count: int) -> list[str]:
        while True:
            prefix = self._prefixes.claim(re.sub(r"[\s/]", "_", name))
            ids = [f"{prefix}-{number}" for number in range(1, count + 1)]
            if not any(id in self._copied_sentences for id in ids):
                return ids

    def claim_sentence(self, id: str) -> str:
        prefix, _, number = id.rpartition("-")
        return self._copied_sentences.claim(
            f"{id}_2" if prefix in self._prefixes and number.isdigit() else id
        )


class _Writer:
    """The first document decides what all must share: the brackets' fields, and whether DEPS is filled."""

    def __init__(self, format: Format, diagnostics: Diagnostics, *, several: bool) -> None:
        self._format = format
        self._diagnostics = diagnostics
        self._several = several
        self._ids = _Ids()
        self._fields: tuple[str, ...] | None = None
        self._enhanced: bool | None = None

    def __call__(self, document: Document) -> Sentences:
        if not document.words:
            self._diagnostics.loss("documents without a word")
            return []
        kept = verbatim(document, self._format.name)
        enhanced = kept is None or bool(document.empty_nodes) or _is_enhanced(kept.content)
        if self._enhanced is None:
            self._enhanced = enhanced
        if kept is None or (enhanced and not self._enhanced):
            return self._built(document)
        sentences = self._copied(document, kept)
        return sentences if enhanced == self._enhanced else [(c, _with_deps(rows)) for c, rows in sentences]

    def _declaration(self, wanted: tuple[str, ...]) -> str:
        self._fields = self._fields or wanted
        return f"# global.Entity = {'-'.join(self._fields)}\n"

    def _coreference(self, flat: Document) -> dict[int, list[str]]:
        return Annotator(flat, self._fields or STANDARD_FIELDS, self._diagnostics).misc(self._ids.new_entity)

    def _built(self, document: Document) -> Sentences:
        holds = self._format.holds if self._enhanced else self._format.holds - {"empty_nodes"}
        flat = flatten(document, holds, self._diagnostics)
        name = clean(key_of(flat))
        front = f"# newdoc id = {name}\n{self._declaration(STANDARD_FIELDS)}"
        if flat.part:
            front += f"# part = {flat.part}\n"
        if filled := placeholders(flat):
            front += f"# placeholders = {' '.join(filled)}\n"
        front += "".join(f"# meta::{clean(key)} = {clean(value)}\n" for key, value in flat.metadata)
        built = build_sentences(flat, self._coreference(flat), bool(self._enhanced), self._diagnostics)
        ids = self._ids.new_sentences(name, len(flat.sentences))
        sentences = [
            (f"# sent_id = {id}\n# text = {text}\n", rows)
            for id, (text, rows) in zip(ids, built, strict=True)
        ]
        return [(front + sentences[0][0], sentences[0][1]), *sentences[1:]]

    def _copied(self, document: Document, kept: Verbatim) -> Sentences:
        """The document's own lines, changed only where it or the file around it demands."""
        original: Original = kept.content
        unedited = kept.has_entities_of(document)
        declaration = self._declaration(original.fields if unedited else STANDARD_FIELDS)
        as_read = unedited and (not document.entities or self._fields == original.fields)
        if as_read and "eid" in original.fields:
            as_read = self._ids.claim_entities([entity.id for entity in document.entities])
        sentences = [(self._comments(c, declaration), rows) for c, rows in original.sentences]
        if not as_read:
            flat = flatten_entities(document, self._format.holds, self._diagnostics)
            sentences = _with_coreference(sentences, self._coreference(flat))
        front, rows = sentences[0]
        if document.entities and not any(GLOBAL_ENTITY.search(comments) for comments, _ in sentences):
            after = found.end() if (found := NEWDOC.search(front)) else 0
            front = front[:after] + declaration + front[after:]
        if kept.id != document.id or (self._several and not NEWDOC.search(front)):
            front = f"# newdoc id = {clean(key_of(document))}\n{NEWDOC.sub('', front)}"
        return [(front, rows), *sentences[1:]]

    def _comments(self, comments: str, declaration: str) -> str:
        if "global.Entity" in comments:
            comments = GLOBAL_ENTITY.sub(lambda _: declaration, comments)
        if (found := SENT_ID.search(comments)) and (id := self._ids.claim_sentence(found[1])) != found[1]:
            self._diagnostics.note("repeated sentence ids were numbered: ID, ID_2, …")
            comments = comments[: found.start(1)] + id + comments[found.end(1) :]
        return comments


def _is_enhanced(original: Original) -> bool:
    rows = (row.split("\t") for row in original.sentences[0][1].split("\n"))
    return any(row[8] != "_" for row in rows)


def _with_deps(rows: str) -> str:
    table = [row.split("\t") for row in rows.split("\n") if row]
    for row in table:
        if row[6] != "_":
            row[8] = f"{row[6]}:{row[7]}"
    return "\n".join(map("\t".join, table))


def _with_coreference(sentences: Sentences, coreference: dict[int, list[str]]) -> Sentences:
    renewed, node = [], 0
    for comments, rows in sentences:
        lines = rows.split("\n") if rows else []
        for index, line in enumerate(lines):
            if "-" not in line[: line.index("\t")]:
                cells, _, misc = line.rpartition("\t")
                lines[index] = (
                    f"{cells}\t{'|'.join(coreference.get(node, []) + without_coreference(misc)) or '_'}"
                )
                node += 1
        # GUM lists entity ids in this comment.
        renewed.append((re.sub(r"# meta::salientEntities.*\n", "", comments), "\n".join(lines)))
    return renewed

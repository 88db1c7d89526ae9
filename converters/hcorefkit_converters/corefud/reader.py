"""CoNLL-U to documents."""

import re
from collections.abc import Iterator
from functools import partial

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document, EmptyNode, Origin, sentence_ranges
from hcorefkit.errors import InputError, Place
from hcorefkit.formats.base import ReadOptions
from hcorefkit.formats.source import Source
from hcorefkit.layers import Layers
from hcorefkit_converters.corefud.layers import decode_layers, parent
from hcorefkit_converters.corefud.mentions import EntityReader, Mark
from hcorefkit_converters.corefud.notation import (
    GLOBAL_ENTITY,
    NEWDOC,
    STANDARD_FIELDS,
    WRITTEN,
    Original,
    unescape,
)
from hcorefkit_converters.corefud.sentences import (
    COLUMNS,
    DEPS,
    FORM,
    HEAD,
    ID,
    MISC,
    Nodes,
    Sentence,
    read_sentences,
    split_rows,
)
from hcorefkit_converters.verbatim import Verbatim, has_words, id_of

_WRITTEN = re.compile(rf"(?:^|\|){WRITTEN}=([^|]*)")


def read_documents(source: Source, options: ReadOptions, diagnostics: Diagnostics) -> Iterator[Document]:
    inherited = GLOBAL_ENTITY.search(source.before.declaration)
    fields = tuple(inherited[1].split("-")) if inherited else None
    number = 1
    builder = _Builder(source, diagnostics)
    for sentence in read_sentences(source):
        if "newdoc" in sentence.comments and builder.sentences and NEWDOC.search(sentence.comments):
            yield builder.document(fields, number)
            builder, number = _Builder(source, diagnostics), number + 1
        if "global.Entity" in sentence.comments and (declared := GLOBAL_ENTITY.search(sentence.comments)):
            fields = tuple(declared[1].split("-"))
            _check_fields(fields, source.at(sentence.line - sentence.comments.count("\n", declared.start())))
        nodes = split_rows(sentence.rows, source.at(sentence.line))
        builder.add(sentence, nodes)
        if options.thorough:
            _check_parents(sentence, nodes, source, diagnostics)
    if builder.words or (builder.sentences and NEWDOC.search(builder.sentences[0][0])):
        yield builder.document(fields, number)


def _check_fields(fields: tuple[str, ...], place: Place) -> None:
    if "eid" not in fields and "GRP" not in fields:
        raise InputError("'# global.Entity' names no id", "Begin it with eid or GRP.", place)


class _Builder:
    """Gathers one document's sentences."""

    def __init__(self, source: Source, diagnostics: Diagnostics) -> None:
        self._source = source
        self._diagnostics = diagnostics
        self.sentences: list[tuple[str, str]] = []
        self.words: list[str] = []
        self._line = 0
        self._lengths: list[int] = []
        self._empty_nodes: list[EmptyNode] = []
        self._empties: list[int] = []
        self._marks: list[Mark] = []

    def add(self, sentence: Sentence, nodes: Nodes) -> None:
        self._line = self._line or max(1, sentence.line - sentence.comments.count("\n"))
        self.sentences.append((sentence.comments, nodes.rows))
        if not nodes.cells:
            return
        forms, miscs = nodes.cells[FORM::COLUMNS], nodes.cells[MISC::COLUMNS]
        if nodes.others:
            self._add_with_others(sentence.line, nodes)
        elif "Entity=" in nodes.rows:
            node, number, line = len(self.words) + len(self._empties), len(self._lengths), sentence.line
            self._marks += [
                Mark(node + i, number, line + i, m) for i, m in enumerate(miscs) if "Entity=" in m
            ]
        if WRITTEN in nodes.rows:
            written = map(_WRITTEN.search, miscs)
            forms = [
                unescape(found[1]) if found else form for form, found in zip(forms, written, strict=True)
            ]
        self.words += forms
        self._lengths.append(len(forms))

    def _add_with_others(self, line: int, nodes: Nodes) -> None:
        others = {offset: (before, row) for offset, before, row in nodes.others}
        miscs = iter(nodes.cells[MISC::COLUMNS])
        node, number = len(self.words) + len(self._empties), len(self._lengths)
        for offset in range(len(nodes.cells) // COLUMNS + len(others)):
            if offset not in others:
                misc = next(miscs)
            else:
                before, row = others[offset]
                misc = row[MISC]
                if "-" in row[ID]:
                    if "Entity=" in misc:
                        cause, remedy = "a multiword token has brackets", "Put them on its words."
                        raise InputError(cause, remedy, self._source.at(line + offset))
                    continue
                self._empties.append(node)
                position = len(self.words) + before
                self._empty_nodes.append(EmptyNode(number, position, *row[:HEAD], *row[DEPS:]))
            if "Entity=" in misc:
                self._marks.append(Mark(node, number, line + offset, misc))
            node += 1

    def _own_comments(self) -> str:
        """Those above the first row, less any that belong to earlier documents that have no rows."""
        comments = self.sentences[0][0]
        starts = list(NEWDOC.finditer(comments))
        for empty in starts[:-1]:
            place = self._source.at(self._line + comments.count("\n", 0, empty.start()))
            self._diagnostics.damage("document without sentences", place, empty[1].strip())
        return comments[starts[-1].start() :] if len(starts) > 1 else comments

    def document(self, fields: tuple[str, ...] | None, number: int) -> Document:
        source, comments = self._source, self._own_comments()
        if fields is None and self._marks:
            self._diagnostics.note(
                f"where a file has no '# global.Entity', assumed {'-'.join(STANDARD_FIELDS)}"
            )
        original = Original(self.sentences, fields or STANDARD_FIELDS)
        _check_fields(original.fields, source.at(self._line))  # it may come from an earlier piece of the file
        entities = EntityReader(original.fields, self._empties, source.at, self._diagnostics).read(
            self._marks
        )
        said = dict(re.findall(r"^# (part|placeholders) = (.*\S)", comments, re.MULTILINE))
        part = int(said["part"]) if re.fullmatch("[0-9]{1,9}", said.get("part", "")) else None
        key = newdoc[1].strip() if (newdoc := NEWDOC.search(comments)) else ""
        id = id_of(key, part) or source.numbered(number)
        words = tuple(self.words)
        return Document(
            id,
            words,
            sentence_ranges(self._lengths),
            entities,
            Layers(partial(decode_layers, original, said.get("placeholders", "").split())),
            tuple(self._empty_nodes),
            part,
            has_words=has_words(words),
            metadata=tuple(re.findall(r"^# meta::(.+?) = ?(.*)", comments, re.MULTILINE)),
            origin=Origin(
                "corefud", source.at(self._line), bool(key), Verbatim(original, id, words, entities)
            ),
        )


def _check_parents(sentence: Sentence, nodes: Nodes, source: Source, diagnostics: Diagnostics) -> None:
    size = len(nodes.cells) // COLUMNS
    for offset, row in enumerate(line.split("\t") for line in nodes.rows.split("\n") if line):
        if row[ID].isdigit() and row[HEAD] != "_" and parent(row[HEAD], size) is None:
            diagnostics.damage("parent outside the sentence", source.at(sentence.line + offset), row[HEAD])
        if "" in row:
            diagnostics.damage("empty column", source.at(sentence.line + offset))

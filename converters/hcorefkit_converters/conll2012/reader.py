"""CoNLL-2012 to documents."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import compress, count

from msgspec import Struct

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document, Entity, Mention, Origin
from hcorefkit.errors import InputError, Place
from hcorefkit.formats.source import Source
from hcorefkit.layers import Layers
from hcorefkit_converters.conll2012.columns import decode_layers, read_table, sentences
from hcorefkit_converters.verbatim import Verbatim, has_words

_MARKER = re.compile(r"#[^\S\n]*(?i:(begin|end)[^\S\n]+document)(.*)\n?")
_HEADER = re.compile(r"(?:\((.*)\)|(.*?));?(?:\s*part\s+([0-9]{1,9}))?;?", re.IGNORECASE)
_COMMENT = re.compile(r"\n[ \t]*#(.*)")
_BRACKET = re.compile(r"\|?(\(?)([^()|*\s]+)(\)?)")
_ONE_WORD, _OPEN, _CLOSE, _TOUCH, _SUM = range(5)


class _Lines(Struct):
    """A document's text. Comments go with the document after them or, at the file's end, before them."""

    above: str
    header: re.Match[str]
    place: Place
    body: str = ""
    ending: str = "#end document"
    below: str = ""


def read_documents(source: Source, diagnostics: Diagnostics) -> Iterator[Document]:
    return (_document(lines, source, diagnostics) for lines in _divided(source, diagnostics))


def _divided(source: Source, diagnostics: Diagnostics) -> Iterator[_Lines]:
    current: _Lines | None = None
    inside, between = False, ""
    for text, marker, line in _sections(source):
        end = marker[0] if marker and marker[1].lower() == "end" else ""
        if current and inside:
            current.body, current.ending = text, end.rstrip() or current.ending
            if not end:
                diagnostics.damage("document without '#end document'", current.place)
        elif stray := re.search(r"^[ \t]*[^#\s]", text, re.MULTILINE):
            yield from [current] if current else []
            place = source.at(line - text.count("\n", stray.start()))
            raise InputError("a row outside any document", "Put '#begin document (NAME)' above it.", place)
        else:
            between += text + end
        inside = marker is not None and not end
        if marker and inside:
            yield from [current] if current else []
            current, between = _Lines(between, marker, source.at(line)), ""
    if current:
        current.below = between.rstrip() and f"{between.rstrip()}\n"
        yield current


def _sections(source: Source) -> Iterator[tuple[str, re.Match[str] | None, int]]:
    """The text before each begin or end line, that line and its number; last, the text that is left."""
    pieces: list[str] = []
    line = 1
    for block in source.blocks():
        position = 0
        for marker in _MARKER.finditer(block) if "#" in block else ():
            start = block.rfind("\n", 0, marker.start()) + 1
            if not block[start : marker.start()].strip():
                text = "".join([*pieces, block[position:start]])
                line += text.count("\n")
                yield text, marker, line
                pieces, position, line = [], marker.end(), line + 1
        pieces.append(block[position:])
    text = "".join(pieces)
    yield text, None, line + text.count("\n")


def _document(lines: _Lines, source: Source, diagnostics: Diagnostics) -> Document:
    body, place = lines.body, lines.place
    fields = _HEADER.fullmatch(lines.header[2].strip())
    assert fields  # every part of the pattern is optional
    name = (fields[1] or fields[2] or "").strip()
    table = read_table(body, place)
    offsets: list[int] = []

    def place_of(word: int) -> Place:
        if not offsets:
            offsets.extend(offset for rows in sentences(body) for offset, _ in rows)
        return Place(place.path, (place.line or 0) + 1 + offsets[word])

    entities = _entities(table.cells, place_of, diagnostics)
    id, words = name or source.stem, tuple(table.words)
    if not (with_words := has_words(words)):
        diagnostics.note(
            "some CoNLL-2012 rows have no words, which belong in the fourth of five or more columns"
        )
    content = lines.above, lines.header[0].rstrip("\n"), body, f"{lines.ending}\n{lines.below}"
    comments = (_COMMENT.findall(f"\n{text}") for text in (lines.above, body, lines.below) if "#" in text)
    return Document(
        id,
        words,
        table.sentences,
        entities,
        Layers(partial(decode_layers, body)),
        part=int(fields[3] or 0),
        has_words=with_words,
        metadata=tuple(("comment", text.strip()) for found in comments for text in found if text.strip()),
        origin=Origin("conll2012", place, bool(name), Verbatim(content, id, words, entities)),
    )


@lru_cache(maxsize=1 << 14)
def _brackets(cell: str) -> tuple[tuple[int, str], ...] | None:
    """What a cell does, from left to right; `None` if it is not made of brackets."""
    steps: list[tuple[int, str]] = []
    position, end = 0, len(cell.rstrip("|"))
    while position < end:
        found = _BRACKET.match(cell, position)
        if not found or not (found[1] or found[3]):
            return None
        position, chain = found.end(), found[2]
        step = _CLOSE if not found[1] else _ONE_WORD if found[3] else _OPEN
        if step == _OPEN and (_CLOSE, chain) in steps:
            steps.append((_TOUCH, chain))
        steps.append((_SUM if re.fullmatch(r"[0-9]+(\+[0-9]+)+", chain) else step, chain))
    return tuple(steps)


def _entities(
    cells: list[str], place: Callable[[int], Place], diagnostics: Diagnostics
) -> tuple[Entity, ...]:
    """Entities in the order in which their ids first appear, and their mentions in order of opening."""
    chains: dict[str, list[Mention | None]] = {}
    opened: dict[str, list[tuple[int, int]]] = {}
    for word in compress(count(), cells):
        cell = cells[word]
        if (steps := _brackets(cell)) is None:
            remedy = "The last column holds brackets such as (3, 3) or (3)|(4), or else -."
            raise InputError(f"{cell!r} is not a coreference cell", remedy, place(word))
        for step, chain in steps:
            if step == _ONE_WORD:
                chains.setdefault(chain, []).append(Mention(((word, word + 1),)))
            elif step == _OPEN:
                mentions = chains.setdefault(chain, [])
                opened.setdefault(chain, []).append((word, len(mentions)))
                mentions.append(None)
            elif step == _CLOSE:
                if not opened.get(chain):
                    cause = f"a mention of chain {chain} closes but was never opened"
                    raise InputError(cause, f"Add '({chain}' on its first word.", place(word))
                start, slot = opened[chain].pop()
                chains[chain][slot] = Mention(((start, word + 1),))
            elif step == _TOUCH:
                kind = "chain closed and opened in one cell, read as two mentions (Perl reads them as nested)"
                diagnostics.damage(kind, place(word), cell)
            else:
                diagnostics.damage("bracket for a sum of chains, skipped", place(word), cell)
    if unclosed := [(starts[0][0], chain) for chain, starts in opened.items() if starts]:
        word, chain = min(unclosed)
        cause = f"a mention of chain {chain} opens but is never closed"
        raise InputError(cause, f"Add '{chain})' on its last word.", place(word))
    return tuple([Entity(chain, tuple(filter(None, mentions))) for chain, mentions in chains.items()])

"""From lines to sentences of tokens and chunks, cut into documents."""

import re
from collections.abc import Iterator

from msgspec import Struct, field

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.errors import InputError
from hcorefkit.formats.source import Source
from hcorefkit_converters.ssf.attributes import STRUCTURE, parse_attributes

MAX_NESTING = 100

_TAG = re.compile(r"<(/?)(sentence|document)(?![\w-])([^>]*)>", re.IGNORECASE)
ID = re.compile(r"""\sid\s*=\s*(?:'([^']*)'|"([^"]*)"|([^\s/]+))""", re.IGNORECASE)
_PART = re.compile(r"""\spart\s*=\s*['"](\d{1,9})['"]""")
_ADDRESS = re.compile(r"\d+(\.\d+)*")
_ROW = re.compile(r"\s*\d+(\.\d+)*(\t|\s.*<fs)", re.IGNORECASE)
_BETWEEN_TAGS = re.compile(r"(?<=>)[\s\ufeff]*(?=</?(?:sentence|document)(?![\w-]))", re.IGNORECASE)


class Chunk(Struct, gc=False):
    """The tokens of the document from `start` up to, but without, `end`."""

    line: int
    tag: str
    attributes: dict[str, str]
    start: int
    end: int
    parent: "Chunk | None"


class Token(Struct, gc=False):
    """A word or a NULL. `chunk` is the innermost `((` … `))` around it."""

    line: int
    form: str
    tag: str
    attributes: dict[str, str]
    chunk: Chunk | None

    @property
    def is_null(self) -> bool:
        # A real word NULL is written with a `form` attribute.
        return self.form == "NULL" and "form" not in self.attributes


class Sentence(Struct):
    id: str
    line: int
    start: int
    end: int
    chunks: list[Chunk] = field(default_factory=list)


class Block(Struct):
    """One document's lines and what they hold.

    `header` is the text before the first sentence. `wrapper_id` is `None` without a `<document>` tag.
    `markup` has the lines that are not rows, and `stray_attributes` those of rows that make no node.
    """

    line: int
    lines: list[str] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)
    sentences: list[Sentence] = field(default_factory=list)
    markup: list[str] = field(default_factory=list)
    stray_attributes: list[dict[str, str]] = field(default_factory=list)
    header: str | None = None
    wrapper_id: str | None = None
    part: int | None = None
    closed: bool = False


class Parser:
    """Reads one source once.

    A `persistent` parser raises its first error only at the end, and reports the later ones as damage.
    """

    def __init__(self, source: Source, diagnostics: Diagnostics, persistent: bool = False) -> None:
        self._source = source
        self._diagnostics = diagnostics
        self._persistent = persistent
        self._error: InputError | None = None
        self._block = Block(1)
        self._sentence: Sentence | None = None
        self._open_chunks: list[Chunk | None] = []
        self._chunk: Chunk | None = None

    def report(self, kind: str, line: int, detail: str = "") -> None:
        self._diagnostics.damage(kind, self._source.at(line), detail)

    def _refuse(self, cause: str, remedy: str, line: int) -> None:
        if self._error:
            self.report(cause, line, remedy)
            return
        self._error = InputError(cause, remedy, self._source.at(line))
        if not self._persistent:
            raise self._error

    def blocks(self) -> Iterator[Block]:
        for number, line in enumerate(self._source.lines(), 1):
            text = line.strip()
            if not text:
                self._block.lines.append(line)
            elif self._sentence and text[0] != "<":
                self._read_row(text, number)
                self._block.lines.append(line)
            else:
                # Joined files can have one's last tag and the next one's first on the same line.
                for piece in _BETWEEN_TAGS.split(line):
                    yield from self._read_markup(piece.strip(), number)
                    self._block.lines.append(piece)
                    self._block.markup.append(piece)
        if sentence := self._sentence:
            self._close_sentence()
            self._block.closed = True
            remedy = "Add </Sentence>, or copy the file again if it was cut short."
            self._refuse("the file ends inside this sentence", remedy, sentence.line)
        yield from self._finish_block(0)
        if self._error:
            raise self._error

    def _finish_block(self, next_line: int) -> Iterator[Block]:
        block = self._block
        if block.wrapper_id is not None and not block.closed:
            remedy = "Add </document>, or copy the file again if it was cut short."
            self._refuse("this <document> is never closed", remedy, block.line)
        if block.sentences or block.wrapper_id is not None:
            self._block = Block(next_line)
            yield block

    def _read_markup(self, text: str, number: int) -> Iterator[Block]:
        tag = _TAG.match(text)
        if self._sentence or tag is None:
            self._check_markup(text, tag, number)
        if tag is None:
            return
        self._close_sentence()
        found = ID.search(tag[3])
        given_id = "".join(found.groups("")).strip() if found else ""
        if tag[1]:
            self._block.closed |= tag[2].lower() == "document"
        elif tag[2].lower() == "document":
            yield from self._finish_block(number)
            self._block.wrapper_id, self._block.closed = given_id, tag[3].endswith("/")
            self._block.part = int(part[1]) if (part := _PART.search(tag[3])) else None
        else:
            if self._starts_document(given_id):
                yield from self._finish_block(number)
            self._open_sentence(given_id, number)
        if tag[2].lower() == "sentence" and text[tag.end() :].lstrip()[:1] not in ("", "<"):
            self._refuse("text after a tag", "Give the tag and each token a line of their own.", number)

    def _check_markup(self, text: str, tag: re.Match[str] | None, number: int) -> None:
        remedy = "Put the tokens, and only them, between <Sentence id='1'> and </Sentence>."
        if self._sentence is None:
            if _ROW.match(text):
                self._refuse("a token outside any sentence", remedy, number)
        elif tag is None:
            if not (text.startswith("<!--") and text.endswith("-->")):
                self._refuse("markup inside a sentence", remedy, number)
        elif (tag[1], tag[2].lower()) != ("/", "sentence"):
            self.report("sentence that is not closed", self._sentence.line)

    def _open_sentence(self, sentence_id: str, number: int) -> None:
        block = self._block
        if not block.sentences:
            block.header = "\n".join(block.lines)
        self._sentence = Sentence(sentence_id, number, len(block.tokens), len(block.tokens))
        block.sentences.append(self._sentence)

    def _starts_document(self, sentence_id: str) -> bool:
        """Bare files that were joined show the seam only by their sentence numbers."""
        block = self._block
        if block.wrapper_id is not None or not block.sentences:
            return block.closed
        previous = block.sentences[-1].id
        if not (previous.isdecimal() and sentence_id.isdecimal() and len(previous + sentence_id) < 20):
            return False
        if int(sentence_id) >= int(previous) or int(sentence_id) > 2:
            return False
        self._diagnostics.note("SSF sentence numbers start again within a file: a new document begins there")
        return True

    def _close_sentence(self) -> None:
        while self._open_chunks:
            if self._chunk:
                self.report("chunk that is not closed", self._chunk.line)
            self._close_chunk()
        if self._sentence:
            self._sentence.end = len(self._block.tokens)
            self._sentence = None

    def _close_chunk(self) -> None:
        if chunk := self._open_chunks.pop():
            chunk.end = len(self._block.tokens)
            self._chunk = chunk.parent

    def _read_row(self, text: str, number: int) -> None:
        columns = text.split("\t")
        if len(columns) == 4 and columns[3][:4] == "<fs " and " " not in columns[1] + columns[2]:
            _, form, tag, structure = columns
        elif text == "))":
            form, tag, structure = text, "", ""
        else:
            form, tag, structure = self._irregular_columns(text, number)
        attributes = parse_attributes(structure, number, self.report) if structure else {}
        if form == "((":
            self._open_chunk(tag, attributes, number)
        elif form == "))":
            if attributes:
                self._block.stray_attributes.append(attributes)
            if self._open_chunks:
                self._close_chunk()
            else:
                self.report("chunk end without a start", number)
        elif form:
            self._block.tokens.append(Token(number, form, tag, attributes, self._chunk))
        else:
            self._refuse("a token without a word", "Write the word, or NULL, in the second column.", number)

    def _open_chunk(self, tag: str, attributes: dict[str, str], number: int) -> None:
        if len(self._open_chunks) >= MAX_NESTING:
            cause = f"chunks nest more than {MAX_NESTING} deep"
            raise InputError(cause, "Close each (( with )).", self._source.at(number))
        if tag.upper() == "SSF":  # brackets around the whole sentence
            self._open_chunks.append(None)
            self._block.stray_attributes.append(attributes)
        elif self._sentence:
            start = len(self._block.tokens)
            self._chunk = Chunk(number, tag, attributes, start, start, self._chunk)
            self._open_chunks.append(self._chunk)
            self._sentence.chunks.append(self._chunk)

    def _irregular_columns(self, text: str, number: int) -> tuple[str, str, str]:
        """Form, tag and feature structure of a row that is padded, short or damaged."""
        found = STRUCTURE.search(text)
        front, structure = (text[: found.start()], text[found.start() :]) if found else (text, "")
        cells = [cell.strip() for cell in front.split("\t")]
        if len(cells) < 3 or (len(cells) == 3 and not cells[2]):
            spaced = front.split()
            if len(cells) > 1 and len(spaced) > len([cell for cell in cells if cell]):
                self.report("spaces for a tab", number, " ".join(spaced))
                if len(spaced[1]) > 1 and f"name='{spaced[1]}" in structure:  # the name's closing quote
                    spaced[1] = spaced[1].removesuffix("'")
            cells = spaced
        cells = [cell for cell in cells if cell]
        if cells[0] == "))" and len(cells) == 1:
            return "))", "", structure
        if not (2 <= len(cells) <= 3 and _ADDRESS.fullmatch(cells[0])):
            remedy = "Write address, word, tag and <fs …>, separated by tabs."
            self._refuse(f"{text[:40]!r} is not an SSF row", remedy, number)
            return "NULL", "", ""
        if len(cells) == 2 and structure and cells[1] != "((" and text.count("\t") < 3:
            self.report("token without a tag", number, cells[1])
        return cells[1], "".join(cells[2:]), structure
